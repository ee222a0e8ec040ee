"""What `Campaign`'s methods return: plain dictionaries, exactly as `--json` prints them.

References are ids, and `names` gives a display name for each. A later release may add keys.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaign.results.whole import *  # noqa: F403
else:  # The types are built when one is first asked for. A fight only names them in annotations, and so starts sooner.

    def __dir__() -> list[str]:
        whole = import_module("campaign.results.whole")
        globals().update({name: each for name, each in vars(whole).items() if not name.startswith("_")})
        return [name for name in globals().copy() if not name.startswith("_")]

    def __getattr__(name: str) -> object:
        names = __dir__()
        if name == "__all__":
            return names
        if name not in names:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]
