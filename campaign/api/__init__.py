"""The public API. `Campaign` has a method for each command, gathered from a module per group."""

from campaign.api.carrying import Carrying
from campaign.api.fighting import Fighting
from campaign.api.inviting import Inviting
from campaign.api.keeping import Keeping
from campaign.api.negotiating import Negotiating
from campaign.api.publishing import Publishing
from campaign.api.reading import Reading
from campaign.api.revising import Revising
from campaign.api.staging import Staging


class Campaign(Keeping, Fighting, Negotiating, Staging, Reading, Revising, Publishing, Carrying, Inviting):
    """One campaign. `Campaign(path)` opens it, and `Campaign.init(title, path)` starts one.

    Things are named as on the command line. A method returns what `--json` prints, or raises
    `Refusal` and stores nothing. An instance may be shared between threads.
    """
