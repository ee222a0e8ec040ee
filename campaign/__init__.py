"""Myriad Chronicle's public API: `Campaign`, its refusals, and the types in `campaign.results`."""

from typing import TYPE_CHECKING

from combat.refusal import AlreadyDone, Refusal

if TYPE_CHECKING:
    from campaign.api import Campaign

__all__ = ["AlreadyDone", "Campaign", "Refusal"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `myriad --help` loads no database code.
    if name == "Campaign":
        from campaign.api import Campaign

        return Campaign
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
