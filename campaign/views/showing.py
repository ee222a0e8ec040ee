"""`show`, `list` and `status`."""

from collections.abc import Iterator, Mapping
from typing import Any

from campaign import results
from campaign.ledger import limits
from campaign.ledger.filing import name_key
from campaign.ledger.things import Asset, Character, Lien, World, in_id_order
from campaign.store.database import chunks
from campaign.store.seals import shortened
from campaign.views import advice, dispatches, things
from campaign.views.finding import find
from campaign.views.lens import Lens
from campaign.views.scenarios import scenario_result
from combat.refusal import Refusal, listing
from combat.scenario import Scenario

LISTS = {"characters": "C", "assets": "A", "liens": "L", "worlds": "W", "scenarios": "S", "dispatches": "D"}

# For each list, each filter: the key of the result that it reads, and the kind of thing that it names.
_FILTERS: dict[str, dict[str, tuple[str, str | None]]] = {
    "C": {"player": ("player", None), "tag": ("tags", None), "condition": ("conditions", None)},
    "A": {"holder": ("holder", "C"), "scale": ("scales", None), "tag": ("tags", None), "status": ("status", None)},
    "L": {"bearer": ("bearer", "C"), "owed_to": ("owed_to", "C"), "kind": ("kind", None)}
    | {"status": ("status", None), "world": ("world", "W")},
    "W": {"condition": ("condition", None)},
    "S": {"state": ("state", None), "scale": ("scale", None), "world": ("world", "W"), "under": ("under", "L")}
    | {"participant": ("participants", "C")},
    "D": {"scenario": ("scenario", "S"), "kind": ("kind", None)},
}
_URGENCY = ("call", "paused", "dispute", "dying", "open", "choice")


def thing_result(lens: Lens, thing: str) -> results.Thing | results.Dispatch:
    match state := lens.ledger.get(thing):
        case Scenario():
            return scenario_result(lens, state)
        case Character():
            return things.character_result(lens, state)
        case Asset():
            return things.asset_result(lens, state)
        case Lien():
            return things.lien_result(lens, state)
        case World():
            return things.world_result(state)
    from campaign.views.advisories import dispatch_result  # loads Jinja2

    return dispatch_result(lens, thing)


def visible(lens: Lens, kind: str) -> Iterator[str]:
    """The ids of one kind that exist for the viewer, each fetched shortly before it is yielded."""
    ids = lens.books.ids(kind)
    for page in chunks(ids):
        if kind == "D":
            yield from dispatches.issued(lens, list(page))
        else:
            yield from (thing.id for thing in lens.ledger.many(page) if lens.sees(thing.id))
        lens.books.progress("Listing", int(page[-1][1:]), len(ids))


def listed(lens: Lens, what: str, filters: Mapping[str, str | None], last: int | None) -> list[results.Shown]:
    plural = next((name for name in LISTS if name.startswith(what.casefold()) and len(what) > 2), what)
    kind = LISTS[limits.one_of(plural, list(LISTS), "list")]
    wanted = {}
    for flag, value in filters.items():
        if value is None:
            continue
        if flag not in _FILTERS[kind]:
            options = listing(f"--{name.replace('_', '-')}" for name in _FILTERS[kind])
            raise Refusal(f"--{flag.replace('_', '-')} does not apply to {plural}.", f"They take {options}.")
        key, names = _FILTERS[kind][flag]
        wanted[key] = name_key(find(lens, value, names) if names else value)
    found: list[results.Shown] = []
    for thing in _candidates(lens, kind, wanted)[::-1]:
        if last is not None and len(found) >= last:
            break
        result = thing_result(lens, thing)
        if all(_matches(result, key, value) for key, value in wanted.items()):
            found.append(result)
    return found[::-1]


def _candidates(lens: Lens, kind: str, wanted: Mapping[str, str]) -> list[str]:
    """Narrowed by the indexes, where a filter allows."""
    ids: Any = None
    if wanted.get("state") in ("open", "paused") and lens.ledger is lens.books:
        ids = lens.books.states.loose_ends(lens.books.head + 1)
    for key, heading in _HEADINGS.items():
        if key in wanted and ids is None and (key != "world" or kind == "S"):
            ids = lens.ledger.filed(f"{heading}:{wanted[key].upper()}")
    if ids is None:
        return list(visible(lens, kind))
    ordered = in_id_order(thing for thing in ids if thing[0] == kind)
    return [thing.id for thing in lens.ledger.many(ordered) if lens.sees(thing.id)]


_HEADINGS = {
    "holder": "holds",
    "bearer": "party",
    "owed_to": "party",
    "under": "site",
    "world": "site",
    "participants": "part",
}


def _matches(result: Mapping[str, Any], key: str, wanted: str) -> bool:
    values = result[key] if isinstance(result[key], list) else [result[key]]
    return any(value and name_key(value) == wanted for value in values)


def status(lens: Lens) -> results.Status:
    books = lens.books
    game = books.game
    things_at_issue = books.many(lens.refs(books.states.loose_ends(game.session_entry)))
    ends = [end for thing in things_at_issue for end in _loose_ends(lens, thing, game.session_entry)]
    return {
        "title": game.title,
        "session": {"number": game.session, "title": game.session_title, "year": game.year} if game.session else None,
        "rulebook": books.rulebook(game.rulebook).name,
        "entries": books.head,
        "seal": shortened(books.head, books.journal.head.seal),
        "loose_ends": sorted(ends, key=lambda end: _URGENCY.index(end["kind"])),
    }


def _loose_ends(lens: Lens, thing: Any, session_entry: int) -> Iterator[results.LooseEnd]:
    def end(kind: str, text: str, command: str) -> results.LooseEnd:
        return {"kind": kind, "id": thing.id, "text": f"{lens.name(thing.id)}: {text}", "command": f"myriad {command}"}

    s = thing.id
    if isinstance(thing, Character):
        yield end("dying", "dying, unless someone intervenes", f"character heal {s}")
        return
    assert isinstance(thing, Scenario)
    if thing.called:
        yield end("call", "a facilitator has been called", f"answer {s}")
    if thing.state == "paused":
        yield end("paused", "paused, and waits for a facilitator", f"resume {s}")
    elif thing.outcome is None:
        who = listing(map(lens.name, thing.participants[:6])) or "nobody yet"
        yield end("open", f"open, with {who}" + ("; terms are on the table" if thing.proposal else ""), f"show {s}")
    else:
        if thing.outcome.dispute is not None:
            yield end("dispute", f"disputed: {thing.outcome.dispute}", f"impact {s}")
        for win in thing.outcome.wins if thing.outcome.entry >= session_entry else ():
            for flag, words in map(advice.choice_words, thing.outcome.still_to_choose(win)):
                yield end("choice", f"{lens.name(win.by)} may {words}", f"settle {s} --by {win.by} {flag}")
