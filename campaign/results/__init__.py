"""What `Campaign`'s methods return: plain dictionaries, exactly as `--json` prints them.

References are ids, and `names` gives a display name for each. A later release may add keys.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaign.results.whole import *  # noqa: F403
else:  # The types are built when one is first asked for. A fight only names them in annotations, and so starts sooner.

    def __dir__() -> list[str]:
        return [name for name in dir(import_module("campaign.results.whole")) if not name.startswith("_")]

    def __getattr__(name: str) -> object:
        return __dir__() if name == "__all__" else getattr(import_module("campaign.results.whole"), name)
