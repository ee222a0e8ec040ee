"""Lists of things, and their filters."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, get_args

from campaign import results
from campaign.history.places import find_session, fought
from campaign.ledger import limits
from campaign.ledger.headings import name_key, naming
from campaign.ledger.things import DispatchKind, LienKind, in_id_order
from campaign.views.lookup import LISTS, find
from campaign.views.sessions import session_results
from campaign.views.thing_results import thing_result, visible
from campaign.views.viewer_filter import ViewerFilter
from combat.events import ScenarioEvent
from combat.refusal import Refusal, listing
from combat.rulebook import Condition, WorldCondition
from combat.scenario import Scenario, State
from combat.spelling import flag


class Filter(NamedTuple):
    """Reads one `key` of a result. Its value `names` a kind of thing, is one of `choices`, or is any text."""

    key: str
    names: str = ""
    choices: tuple[str, ...] = ()


_PLURALS = LISTS | {"P": "sessions"}
_FILTERS: dict[str, dict[str, Filter]] = {
    "P": {},
    "C": {
        "player": Filter("player"),
        "tag": Filter("tags"),
        "condition": Filter("conditions", choices=get_args(Condition)),
    },
    "A": {
        "holder": Filter("holder", "C"),
        "scale": Filter("scales"),
        "tag": Filter("tags"),
        "status": Filter("status", choices=("held", "spent", "destroyed")),
    },
    "L": {
        "bearer": Filter("bearer", "C"),
        "owed_to": Filter("owed_to", "C"),
        "kind": Filter("kind", choices=get_args(LienKind)),
        "status": Filter("status", choices=("active", "discharged")),
        "world": Filter("world", "W"),
    },
    "W": {"condition": Filter("condition", choices=get_args(WorldCondition))},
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


def listed(
    view: ViewerFilter, what: str, filters: Mapping[str, str | int | None], last: int | None
) -> list[results.Listed]:
    kinds = {plural: kind for kind, plural in _PLURALS.items()}
    plural = next((name for name in kinds if name.startswith(what.casefold()) and len(what) > 2), what)
    kind = kinds[limits.one_of(plural, list(kinds), "list")]
    wanted = dict(_read(view, kind, name, str(value)) for name, value in filters.items() if value is not None)
    if kind == "P":
        sessions = session_results(view)
        return list(sessions if last is None else sessions[max(len(sessions) - last, 0) :])
    found: list[results.Listed] = []
    for thing in _candidates(view, kind, wanted)[::-1]:
        if last is not None and len(found) >= last:
            break
        result = thing_result(view, thing)
        if all(_matches(result, each.key, value) for each, value in wanted.items()):
            found.append(result)
    return found[::-1]


def _read(view: ViewerFilter, kind: str, given: str, value: str) -> tuple[Filter, str]:
    if given not in _FILTERS[kind]:
        options = listing(flag(name) for name in _FILTERS[kind])
        raise Refusal(
            f"{flag(given)} does not apply to {_PLURALS[kind]}.",
            f"They take {options or 'no filter'}.",
            code="invalid_argument",
        )
    chosen = _FILTERS[kind][given]
    if chosen.choices:
        return chosen, limits.one_of(value, chosen.choices, given)
    return chosen, find(view, value, chosen.names) if chosen.names else value


def _candidates(view: ViewerFilter, kind: str, wanted: Mapping[Filter, str]) -> list[str]:
    """Narrowed by the indexes, where a filter allows."""
    sources: list[Iterable[str]] = [
        view.ledger.filed(naming(kind, value)) for f, value in wanted.items() if f.names and kind != "D"
    ]
    if wanted.get(_FILTERS["S"]["state"]) in ("open", "paused") and view.ledger is view.transaction:
        sources.insert(0, view.transaction.states.loose_ends(view.transaction.head + 1))
    if session := wanted.get(_FILTERS["S"]["session"]):
        return _fought_in(view, session)
    if not sources:
        return list(visible(view, kind))
    ordered = in_id_order(thing for thing in sources[0] if thing[0] == kind)
    return [thing.id for thing in view.ledger.many(ordered) if view.sees(thing.id)]


def _fought_in(view: ViewerFilter, session: str) -> list[str]:
    """The scenarios with a step in a play session, struck or not, in story order."""
    if not (session.isascii() and session.isdigit() and len(session) < 10):
        raise Refusal(
            f"“{session[:40]}” is not a play session's number.", "Give one such as 3.", code="invalid_argument"
        )
    timeline, evening = view.timeline, find_session(view.timeline, int(session))
    steps = view.transaction.journal.entries(timeline.story.between(evening.start, evening.end, view.at))
    ids = {event.scenario for entry in steps for event in entry.events if isinstance(event, ScenarioEvent)}
    scenarios = [s for s in view.ledger.many(list(ids)) if isinstance(s, Scenario) and view.sees(s.id)]
    return [s.id for s in sorted(scenarios, key=lambda s: timeline.story.place(fought(view.transaction, timeline, s)))]


def _matches(result: Mapping[str, Any], key: str, wanted: str) -> bool:
    if key == "session":
        return (result[key] or 0) == int(wanted)
    values = result[key] if isinstance(result[key], list) else [result[key]]
    return any(value and name_key(value) == name_key(wanted) for value in values)
