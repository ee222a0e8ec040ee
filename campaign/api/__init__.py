"""The public API. `Campaign` has a method for each command, gathered from a module per group."""

from campaign.api.fights import Fighting
from campaign.api.history import Revising
from campaign.api.imports import Carrying
from campaign.api.ledger import Keeping
from campaign.api.links import Inviting
from campaign.api.mediation import Negotiating
from campaign.api.queries import Reading
from campaign.api.reports import Publishing
from campaign.api.scenes import Staging


class Campaign(Keeping, Fighting, Negotiating, Staging, Reading, Revising, Publishing, Carrying, Inviting):
    """One campaign. `Campaign(path)` opens it, and `Campaign.init(title, path)` starts one.

    Things are named as on the command line. A method returns what `--json` prints, or raises
    `Refusal` and stores nothing. An instance may be shared between threads.
    """
