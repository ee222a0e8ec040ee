"""Lists of things, and their filters."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile
from typing import Any, NamedTuple, get_args

from campaign import results
from campaign.history.places import find_session, fought
from campaign.ledger import limits
from campaign.ledger.headings import NOTES, name_key, naming
from campaign.ledger.things import WARS, DispatchKind, Ending, LienKind, in_id_order
from campaign.store.engines.database import growing_chunks
from campaign.views import notes
from campaign.views.dispatches import dispatches
from campaign.views.things.thing_results import thing_result
from campaign.views.things.things import session_result
from campaign.views.visibility.lookup import LISTS, find
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.events import ScenarioEvent
from combat.refusal import Refusal, listing
from combat.rulebook import Condition, WorldCondition
from combat.scenario import Scenario, State
from combat.spelling import flag


class Filter(NamedTuple):
    """A filter on one `key` of a result. Its value `names` a kind of thing, is one of `choices`, or is any text."""

    key: str
    names: str = ""
    choices: tuple[str, ...] = ()


# Factions share the characters' ids, and are listed apart.
_PLURALS = LISTS | {"P": "sessions", "F": "factions"}
_YES_OR_NO = ("true", "false")
_FILTERS: dict[str, dict[str, Filter]] = {
    "P": {},
    "F": {"member": Filter("members", "C"), "leader": Filter("leader", "C")},
    "E": {"on": Filter("on", "CALWS"), "by": Filter("by", "C"), "session": Filter("session")},
    "C": {
        "player": Filter("player"),
        "faction": Filter("factions", "C"),
        "retired": Filter("retired", choices=_YES_OR_NO),
        "tag": Filter("tags"),
        "condition": Filter("conditions", choices=get_args(Condition)),
    },
    "A": {
        "holder": Filter("holder", "C"),
        "scale": Filter("scales"),
        "tag": Filter("tags"),
        "status": Filter("status", choices=("held", "spent", "destroyed", "missing")),
    },
    "L": {
        "bearer": Filter("bearer", "C"),
        "owed_to": Filter("owed_to", "C"),
        "party": Filter("parties", "C"),
        "guarantor": Filter("guarantor", "C"),
        "overdue": Filter("overdue", choices=_YES_OR_NO),
        "how": Filter("how", choices=get_args(Ending)),
        "kind": Filter("kind", choices=get_args(LienKind)),
        "status": Filter("status", choices=("active", "discharged")),
        "world": Filter("world", "W"),
    },
    "W": {"condition": Filter("condition", choices=get_args(WorldCondition)), "ruler": Filter("ruler", "C")},
    "S": {
        "state": Filter("state", choices=get_args(State)),
        "scale": Filter("scale"),
        "world": Filter("world", "W"),
        "under": Filter("under", "L"),
        "participant": Filter("participants", "C"),
        "session": Filter("session"),
    },
    "D": {"scenario": Filter("scenario", "S"), "kind": Filter("kind", choices=get_args(DispatchKind))},
}


def filters_described() -> dict[str, tuple[Any, str, str]]:
    """Each filter's type, the word for its value, and the lists that it applies to."""
    described: dict[str, tuple[Any, str, str]] = {}
    for name in dict.fromkeys(name for filters in _FILTERS.values() for name in filters):
        uses = {_PLURALS[kind]: filters[name] for kind, filters in _FILTERS.items() if name in filters}
        first = next(iter(uses.values()))
        if first.choices == _YES_OR_NO:
            described[name] = bool | None, "", f"For {listing(uses)}."
        else:
            lists = listing(
                plural + (f" ({', '.join(use.choices)})" if use.choices else "") for plural, use in uses.items()
            )
            word = "N" if name == "session" else {"": "WORD", "C": "WHO"}.get(first.names, "NAME")
            described[name] = str | int | None, word, f"For {lists}."
    return described


def listed(
    view: ViewerFilter, what: str, filters: Mapping[str, str | int | None], before: str | int | None = None
) -> Iterator[results.Listed]:
    """List the things of one kind that pass the filters, newest first from `before` one. They are read as needed."""
    kinds = {plural: kind for kind, plural in _PLURALS.items()}
    plural = next((name for name in kinds if name.startswith(what.casefold()) and len(what) > 2), what)
    kind = kinds[limits.one_of(plural, list(kinds), "list")]
    wanted = dict(_read(view, kind, name, str(value)) for name, value in filters.items() if value is not None)
    found = _newest_first(view, kind, wanted, None if before is None else number_in(before, kind))
    return (each for each in found if all(_matches(each, by.key, value) for by, value in wanted.items()))


def number_in(given: str | int, kind: str) -> int:
    """Read the number of the id at which a page ends. The thing need not exist, so this tells nothing of it."""
    letter = "C" if kind == "F" else kind
    if number := re.fullmatch(f"{letter}?([0-9]{{1,9}})", str(given).strip(), re.IGNORECASE):
        return int(number[1])
    raise Refusal(
        f"“{str(given)[:40]}” is not an id in the list of {_PLURALS[kind]}.",
        f"Give one such as {letter}12.",
        code="invalid_argument",
    )


def _newest_first(
    view: ViewerFilter, kind: str, wanted: Mapping[Filter, str], below: int | None
) -> Iterator[results.Listed]:
    if kind == "P":
        played = (each for each in view.timeline.sessions[:0:-1] if below is None or each.number < below)
        yield from (session_result(each) for each in played if view.reaches(each.entry))
        return
    done, total = 0, view.transaction.last_number("C" if kind == "F" else kind)
    for page in growing_chunks(_candidates(view, kind, wanted, below)):
        if kind == "E":
            yield from (notes.note_result(view, note) for note in notes.notes_among(view, page)[::-1])
        elif kind == "D":
            yield from (thing_result(view, dispatch) for dispatch in dispatches.issued(view, page))
        else:
            things = (each for each in view.ledger.many(page) if getattr(each, "is_faction", False) == (kind == "F"))
            yield from (thing_result(view, each.id) for each in things if view.sees(each.id))
        done += len(page)
        view.transaction.progress("Listing", done, total)


def _read(view: ViewerFilter, kind: str, given: str, value: str) -> tuple[Filter, str]:
    if given not in _FILTERS[kind]:
        options = listing(flag(name) for name in _FILTERS[kind])
        raise Refusal(
            f"{flag(given)} does not apply to {_PLURALS[kind]}.",
            f"They take {options or 'no filter'}.",
            code="invalid_argument",
        )
    chosen = _FILTERS[kind][given]
    if given == "session" and not (value.isascii() and value.isdigit() and len(value) < 10):
        raise Refusal(f"“{value[:40]}” is not a play session's number.", "Give one such as 3.", code="invalid_argument")
    if given == "session":
        find_session(view.timeline, int(value))
    if chosen.choices:
        return chosen, limits.one_of(value, chosen.choices, given)
    return chosen, find(view, value, chosen.names) if chosen.names else value


def _candidates(view: ViewerFilter, kind: str, wanted: Mapping[Filter, str], below: int | None) -> Iterable[str]:
    """Give the ids that may match, the last of the list first, narrowed by the indexes where a filter allows."""
    transaction, values = view.transaction, {each.key: value for each, value in wanted.items()}
    named = [] if kind in "CFD" else [value for each, value in wanted.items() if each.names]
    if kind == "E":
        place = view.timeline.story.place
        written = (int(note[1:]) for note in transaction.filed(naming("E", named[0]) if named else NOTES))
        numbers = view.timeline.story.in_order(n for n in written if below is None or place(n) < place(below))
        return (f"E{number}" for number in reversed(numbers))
    if kind == "S" and "session" in values:
        fought = _fought_in(view, values["session"])[::-1]
        return fought if below is None else list(dropwhile(f"S{below}".__ne__, fought))[1:]
    few: Iterable[str]
    if values.get("state") in ("open", "paused") and view.past is None:
        few = transaction.unfinished_scenarios()
    elif named and values.get("status") in ("held", "active"):
        few = view.ledger.at_stake(kind, named[0])
    elif named:
        return transaction.newest_filed(kind, [naming(kind, named[0])], below)
    elif values.get("kind") in WARS and view.past is None:
        few = transaction.in_list("wars")
    else:
        return transaction.newest_ids("C" if kind == "F" else kind, below)
    return (thing for thing in reversed(in_id_order(few)) if below is None or int(thing[1:]) < below)


def _fought_in(view: ViewerFilter, session: str) -> list[str]:
    """The scenarios with a step in a play session, struck or not, in story order."""
    timeline, evening = view.timeline, find_session(view.timeline, int(session))
    steps = view.transaction.entries(timeline.story.between(evening.start, evening.end, view.at))
    ids = {event.scenario for entry in steps for event in entry.events if isinstance(event, ScenarioEvent)}
    scenarios = [s for s in view.ledger.many(list(ids)) if isinstance(s, Scenario) and view.sees(s.id)]
    return [s.id for s in sorted(scenarios, key=lambda s: timeline.story.place(fought(view.transaction, timeline, s)))]


def _matches(result: Mapping[str, Any], key: str, wanted: str) -> bool:
    if key == "session":
        return (result[key] or 0) == int(wanted)
    values = result[key] if isinstance(result[key], list) else [result[key]]
    return any(value is not None and name_key(str(value)) == name_key(wanted) for value in values)
