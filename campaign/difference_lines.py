"""A difference as lines to read, for the terminal, the table and the dispatches alike."""

from collections.abc import Sequence

from campaign import results

# A field that goes without saying once one of these others of the same thing has been told.
_IMPLIED = {
    "parties": ("bearer", "owed_to"),
    "method": ("state",),
    "rating": ("state", "method"),
    "winners": ("state", "method"),
    "year": ("session",),
}


_TOLD = 40


def in_brief(difference: Sequence[results.Change]) -> str:
    """Tell a difference as one paragraph, which counts what it has no room for."""
    lines = difference_lines(difference)
    more = [f"There are {len(lines) - _TOLD:,} more changes."] * (len(lines) > _TOLD + 1)
    return " ".join([*lines[: _TOLD if more else None], *more])


def difference_lines(difference: Sequence[results.Change]) -> list[str]:
    """List a difference's sentences, thing by thing. A new name comes first, since the rest use it."""
    things = {thing: place for place, thing in enumerate(dict.fromkeys(change["id"] for change in difference))}
    told = {(change["id"], change["field"]) for change in difference}
    lines = (
        (change["id"], change["text"])
        for change in sorted(difference, key=lambda each: (things[each["id"]], each["field"] not in ("name", "title")))
        if not any((change["id"], other) in told for other in _IMPLIED.get(change["field"], ()))
    )
    return [text for _, text in dict.fromkeys(lines)]
