"""Myriad Chronicle's public API: `Campaign`, its refusals, and the types in `campaign.results`."""

# Nothing is imported until it is used, not even `typing`: `myriad` runs this file before it can catch Ctrl-C, and
# `myriad --help` loads no database code.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from campaign.api import Campaign
    from combat.refusal import AlreadyDone, Refusal

__all__ = ["AlreadyDone", "Campaign", "Refusal"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("campaign.api" if name == "Campaign" else "combat.refusal"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
