"""Each change of a difference as a sentence that a player can read, with no id in it."""

from textwrap import shorten
from typing import Any

from campaign.ledger.changes import REFERRING, Change
from campaign.ledger.things import WARS
from campaign.views.visibility.scenario_names import title_from
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import listing

# What is said when a field is given a value, and when it is cleared. `new` and `old` are the values, in words.
_SET = {
    "name": ("{old} is now called {new}.", ""),
    "title": ("“{old}” is now called “{new}”.", ""),
    "about": ("{it} has a new description.", "{it} has no description now."),
    "fields": ("{it} has other particulars: {new}.", "{it} has no particulars now."),
    "player": ("{it} is now played by {new}.", "{it} is no longer played by {old}."),
    "retired": ("{it} is retired.", "{it} is no longer retired."),
    "heir": ("The heir of {it} is now {new}.", "The heir of {it} is no longer {old}."),
    "leader": ("The leader of {it} is now {new}{instead}.", "The leader of {it} is no longer {old}."),
    "scales": ("{it} now counts at {new}.", "{it} now counts at every scale."),
    "requires": ("{it} now needs a holder tagged {new}.", "{it} no longer needs a holder tagged {old}."),
    "single_use": ("{it} can now be used only once.", "{it} can now be used again and again."),
    "secret": ("{it} is now secret.", "{it} is no longer secret."),
    "kind": ("{it} is now of the kind {new}, not {old}.", ""),
    "guarantor": ("{it} is now guaranteed by {new}{instead}.", "{it} is no longer guaranteed by {old}."),
    "significant": ("{it} is now significant.", "{it} is no longer significant."),
    "how": ("{it} counts as {new}.", "{it} no longer counts as {old}."),
    "due_year": ("{it} now falls due in {new}.", "{it} no longer falls due in {old}."),
    "due_session": ("{it} now falls due in play session {new}.", "{it} no longer falls due in play session {old}."),
    "bearer": ("{it} is now owed by {new}{instead}.", ""),
    "owed_to": ("{it} is now owed to {new}{instead}.", "{it} is no longer owed to {old}."),
    "parties": ("{it} is now between {new}.", ""),
    "distance": ("{it} is now {new} light-years out, not {old}.", ""),
    "condition": ("{it} is now {new}, not {old}.", ""),
    "ruler": ("{it} is now ruled by {new}{instead}.", "{it} is no longer ruled by {old}."),
    "world": ("{it} is now at {new}{instead}.", "{it} is no longer at {old}."),
    "under": ("{it} is now part of {new}{instead}.", "{it} is no longer part of {old}."),
    "method": ("{it} is now settled {new}.", "{it} is no longer settled {old}."),
    "winners": ("{it} is now won by {new}{instead}.", "{it} is no longer won by {old}."),
    "session": ("{it} now belongs to play session {new}.", "{it} now belongs before the first play session."),
    "year": ("{it} now belongs to the year {new}.", "{it} no longer has a year."),
}
_METHODS = {
    "mechanical": "by counting advantages",
    "mediated": "by agreement",
    "ruling": "by a ruling",
    "stalemate": "as a stalemate",
    "scene": "as a scene",
    "recorded": "as it was stated",
}
_STATES = {"open": "is open again", "paused": "is paused", "resolved": "is over", "abandoned": "is abandoned"}
_CONDITIONS = {"critical": "dying"}


def tell_change(view: ViewerFilter, change: Change) -> str:
    it = _subject(view, change)
    old: Any = change.before
    new: Any = change.after
    match change.field:
        case "exists":
            return _existence(view, change, it)
        case "holder":
            giver, holder = (view.name(who) or "nobody known" for who in (old, new))
            return f"{it} {'goes back' if change.reverted else 'passes'} from {giver} to {holder}."
        case "bearer" | "owed_to" if _kind(view, change) in (*WARS, "pact"):
            return f"{it} is now between {_words(view, 'parties', change.parties)}."
        case "points":
            return f"{it} now gives {new:+}, not {old:+}."
        case "rating":
            if None in (old, new):
                return f"{it} achieves rating {new}." if old is None else f"{it} no longer achieves rating {old}."
            return f"{it} {'falls' if new < old else 'rises'} from rating {old} to {new}."
        case "state":
            return f"{it} {_STATES.get(new, 'has changed')}."
        case "status":
            return _status(view, change, it)
        case "conditions":
            return _conditions(it, old, new)
        case "tags" | "members":
            gained, lost = ([each for each in one if each not in other] for one, other in ((new, old), (old, new)))
            changes = (("now include", gained), ("no longer include", lost))
            told = (f"{verb} {_words(view, change.field, tuple(items))}" for verb, items in changes if items)
            return f"The {change.field} of {it} {' and '.join(told) or 'are in another order'}."
    has_value = bool(new) or (new == 0 and new is not False)
    was = _words(view, change.field, old)
    sentence = _SET[change.field][0 if has_value else 1]
    return sentence.format(
        it=it, old=was, new=_words(view, change.field, new), instead=f", not {was}" if old and has_value else ""
    )


def _kind(view: ViewerFilter, change: Change) -> str:
    return getattr(view.state(change.thing), "kind", "")


def _subject(view: ViewerFilter, change: Change) -> str:
    name, kind = view.name(change.thing), _kind(view, change)
    if change.thing[0] == "L":
        return f"The {kind if kind in (*WARS, 'pact') else 'Lien'} “{name}”"
    if change.thing[0] == "S":
        name = title_from(change.aim) if change.aim and not getattr(view.state(change.thing), "name", None) else name
        return f"The {'scene' if getattr(view.state(change.thing), 'scene', None) else 'fight'} “{name}”"
    return name


def _words(view: ViewerFilter, field: str, value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name} “{shorten(text, 80, placeholder='…')}”" for name, text in value.items())
    if isinstance(value, tuple):
        return listing(_words(view, field, each) for each in value)
    if value and field in REFERRING:
        return view.name(value)
    return _METHODS.get(value, "") if field == "method" else value.title() if field == "scales" else str(value)


def _binding(view: ViewerFilter, change: Change) -> str:
    """Say whom a Lien binds, as an aside."""
    names = [view.name(who) for who in change.parties]
    if not names:
        return ""
    if _kind(view, change) in (*WARS, "pact"):
        return f", between {listing(names)}," if names[1:] else f", waged by {names[0]},"
    return f", owed by {' to '.join(names[:2])},"


def _existence(view: ViewerFilter, change: Change, it: str) -> str:
    state = view.state(change.thing)
    if change.thing[0] == "L":
        return f"{it}{_binding(view, change)} {'is entered' if change.after else 'no longer exists'}."
    noun = {"A": "Asset", "W": "world"}.get(change.thing[0]) or "faction" * getattr(state, "is_faction", False)
    it = f"The {noun} {it}" if noun else it
    return f"{it} is {'now' if change.after else 'no longer'} on record."


def _status(view: ViewerFilter, change: Change, it: str) -> str:
    if change.thing[0] == "A":
        return f"{it} is no longer {change.before}." if change.after == "held" else f"{it} is {change.after}."
    ended = "is over" if _kind(view, change) in (*WARS, "pact") else "is discharged"
    return f"{it}{_binding(view, change)} {'is in force again' if change.after == 'active' else ended}."


def _conditions(it: str, old: tuple[str, ...], new: tuple[str, ...]) -> str:
    if "dead" in new and "dead" not in old:
        return f"{it} is dead."
    gained, lost = (
        [_CONDITIONS.get(each, each) for each in one if each not in (*other, "dead")]
        for one, other in ((new, old), (old, new))
    )
    alive = ["alive again"] * ("dead" in old and "dead" not in new)
    parts = [*alive, *[f"now {listing(gained)}"] * bool(gained), *[f"no longer {listing(lost, 'or')}"] * bool(lost)]
    return f"{it} is {', and '.join(parts)}."
