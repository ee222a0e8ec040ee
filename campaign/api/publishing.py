"""Dispatches, reports and the published archive."""

from campaign import results
from campaign.api.base import Base
from campaign.ledger import limits
from campaign.views import dispatches
from campaign.views.finding import find
from combat.refusal import Refusal


class Publishing(Base):
    def dispatch(self, thing: str, *, format: str = "text") -> results.Dispatch:
        """A dispatch by its id, or a scenario's latest."""
        from campaign.views.advisories import dispatch_result
        from reports.dispatch import FORMATS

        with self._reading() as lens:
            found = find(lens, thing, "SD")
            dispatch = found if found[0] == "D" else dispatches.latest(lens, found)
            if dispatch is None:
                raise Refusal(f"{found} has no dispatch, since it has no resolution.", f"See `myriad show {found}`.")
            return dispatch_result(lens, dispatch, limits.one_of(format, [*FORMATS], "format"))
