"""What a caller says of a command besides its own arguments."""

from typing import NamedTuple

from campaign.history.decisions import Decisions


class WouldStore(Exception):
    """A command on trial has passed its checks."""


class Acting(NamedTuple):
    """See `Campaign.acting`."""

    author: str
    because: str | int | None = None
    request_key: str | None = None
    seen: str | None = None
    terminal: bool = True
    uncounted: bool = True
    session: int | None = None
    after: str | int | None = None
    reason: str | None = None
    decided: Decisions[str | int] = Decisions()
    dry_run: bool = False
    imported: bool = False
    trial: bool = False  # it only reads, and ends with `WouldStore` where it would write

    @property
    def is_placed(self) -> bool:
        return self.session is not None or self.after is not None

    def deciding(self, more: Decisions[str | int]) -> "Acting":
        return self._replace(decided=self.decided.plus(more))
