"""The methods of `Campaign`, in a module for each group of commands. `whole.py` gathers them."""

import campaign


def __getattr__(name: str) -> object:
    """`Campaign` can be imported from here too. It is found on demand, so that one group loads without the rest."""
    if name != "Campaign":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return campaign.Campaign
