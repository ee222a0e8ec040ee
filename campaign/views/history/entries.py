"""Entries as the log shows them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge

from campaign import results
from campaign.dates import local_date
from campaign.history.places import find_session
from campaign.ledger.events import SecretTold
from campaign.ledger.headings import name_key
from campaign.store.engines.database import growing_chunks
from campaign.store.journal.entry import EntriesCorrected, EntriesMoved, EntriesOverturned, EntriesRedone, Entry, Strike
from campaign.store.story.order import is_all_along
from campaign.views.history.sentences import tell
from campaign.views.search_terms import SearchTerms, people_and_places
from campaign.views.visibility.viewer_filter import UNDISCLOSED, ViewerFilter
from combat.events import PoolsCounted, RetrialOpened, ScenarioEvent, ScenarioReopened, ScenarioResolved
from combat.refusal import listing
from combat.scenario import Scenario

_RETOLD = 3
# A strike's summary stands on the page of each thing that it concerns, so it must not grow with them.
_NAMED = 12


def summary(view: ViewerFilter, entry: Entry) -> str:
    """Say what an entry did."""
    events = view.events(entry)
    reopened = [event.scenario for event in events if isinstance(event, ScenarioReopened)]
    if len(reopened) > _NAMED:
        events = [event for event in events if not isinstance(event, ScenarioReopened)]
    told = [
        _correction(view, entry, event) if isinstance(event, Strike | EntriesMoved) else tell(view, event)
        for event in events
    ]
    if len(reopened) > _NAMED:
        told.append(f"{_some(reopened[:_NAMED], len(reopened))} are open again.")
    return " ".join(filter(None, told))


def _some(first: Iterable[str], count: int) -> str:
    return listing([*first, *[f"{count - _NAMED:,} more"] * (count > _NAMED)])


def _correction(view: ViewerFilter, entry: Entry, strike: Strike | EntriesMoved) -> str:
    def seen(numbers: Sequence[int]) -> list[int]:
        return list(filter(view.knows_act, numbers))

    def ids(numbers: Sequence[int]) -> str:
        run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
        return f"E{numbers[0]} to E{numbers[-1]}" if run else _some((f"E{n}" for n in numbers[:_NAMED]), len(numbers))

    def labelled(numbers: Sequence[int]) -> str:
        return _some((_labelled(view, entry) for entry in view.transaction.entries(numbers[:_NAMED])), len(numbers))

    rest: dict[str, Sequence[int]] = {}
    where = ""
    if isinstance(strike, EntriesMoved):
        verb, main = "Moves", seen([move.entry for move in strike.moves if view.transaction.stands(move.entry)])
        where = f" to {session_words(view.timeline.session_at(strike.moves[0].place).number)}"
    elif isinstance(strike, EntriesCorrected):
        if entry.first(EntriesMoved):
            return ""
        verb, main = "Corrects the past with", seen([strike.about])
        rest = {"Lowered": strike.lowered, "Struck": strike.struck_outright, "Kept": strike.kept}
    elif isinstance(strike, EntriesOverturned):
        verb, main = "Overturns", seen([strike.overturned])
        also = [number for number in strike.struck_outright if number != strike.overturned]
        rest = {"Lowered": strike.lowered, "Also struck": also, "Kept": strike.kept}
    elif isinstance(strike, EntriesRedone):
        verb, main, rest = "Restores", seen(strike.restored), {"Struck again": strike.struck}
    else:
        verb, main, rest = "Undoes", seen(strike.struck), {"Restored": strike.restored}
    first = list(view.transaction.entries(main[:_RETOLD]))
    retold = " ".join(_retold(view, each) for each in [e for e in first if e.kind != "correction"] or first[:1])
    opening = f"{verb} {ids(main)} [{retold}{' …' if len(main) > _RETOLD else ''}]{where}." if main else "A correction."
    return " ".join(
        [opening, *(f"{word}: {labelled(seen(numbers))}." for word, numbers in rest.items() if seen(numbers))]
    ).strip()


def _labelled(view: ViewerFilter, entry: Entry) -> str:
    resolved = entry.first(ScenarioResolved) if view.sees_whole(entry) else None
    return f"E{entry.number}" + (f" (the resolution of {resolved.scenario})" if resolved else "")


def _retold(view: ViewerFilter, entry: Entry) -> str:
    if entry.ruling is None:
        return summary(view, entry)
    known = entry.kind == "overturn" and view.sees_whole(entry)
    return f"the overturn of E{entry.ruling.about}" if known else "a correction"


def author(view: ViewerFilter, entry: Entry) -> str:
    return entry.header.author if view.sees_whole(entry) else UNDISCLOSED


def reason(view: ViewerFilter, entry: Entry) -> str | None:
    return entry.header.reason if view.sees_whole(entry) else None


def cause(view: ViewerFilter, entry: Entry) -> int | None:
    """The stated cause, unless it is secret: naming it would tie two things together."""
    because, told = entry.header.because, entry.first(SecretTold)
    if told and not view.telling_as_known(told):  # a letter that was passed on does not say which debt it paid
        return None
    known = because and view.sees_whole(entry) and view.sees_whole(view.transaction.entry(because))
    return because if known else None


def things(view: ViewerFilter, entry: Entry) -> list[str]:
    found: set[str] = set()
    for event in view.events(entry):
        named = list(event.things())
        if isinstance(event, ScenarioEvent):  # a step may name an Asset that the viewer had lost track of
            named = [thing for thing in named if thing[0] != "A" or view.knows_at(thing, entry.number)]
        found.update(named)
        if isinstance(event, PoolsCounted):
            found.update(tally.character for tally in event.tallies)
    return view.refs(thing for thing in found if thing[0] != "E")


def entry_result(view: ViewerFilter, entry: Entry) -> results.Entry:
    header = entry.header
    by = view.timeline.story.struck.get(entry.number)
    because, striker = cause(view, entry), by if by and view.sees_why_struck(entry.number, by) else None
    return {
        "type": "entry",
        "id": f"E{entry.number}",
        "kind": entry.kind,
        "author": author(view, entry),
        "time": header.time,
        "session": view.session_of(entry.number).session,
        "summary": summary(view, entry),
        "reason": reason(view, entry),
        "because": f"E{because}" if because else None,
        "things": things(view, entry),
        "struck": by is not None,
        "struck_by": f"E{striker}" if striker else None,
        "struck_note": _struck_note(view, entry.number, striker) if by else None,
        "seal": entry.seal,
        "placed": place_note(view, entry),
    }


def session_words(number: int | None) -> str:
    return f"play session {number}" if number else "the time before the first play session"


def place_note(view: ViewerFilter, entry: Entry) -> str | None:
    """Say where an entry that was placed or moved is in the story, and when it was filed."""
    story = view.timeline.story
    if (place := story.places.get(entry.number)) is None:
        return None
    where, anchor = session_words(view.session_of(entry.number).session), place[-2]
    if 0 < anchor <= view.at and story.place(anchor) == place[:-1] and view.sees_entry(anchor):
        where += f", after E{anchor}"
    evening = view.timeline.session_at((entry.number,)).number
    when = f"on {entry.header.date or local_date(entry.header.time)}" + (
        f", during play session {evening}" if evening else ""
    )
    resolved = entry.first(ScenarioResolved) if view.sees_whole(entry) else None
    if place != entry.header.place:
        return f"Moved to {where}." if view.sees_whole(entry) else f"It belongs to {where}."
    if entry.number in story.on_trial:
        return f"Filed {when}, in a retrial that {_fate_of_retrial(view, story.on_trial[entry.number])}."
    if entry.header.retrial:
        return f"Filed {when}, in a retrial. It belongs to {where}."
    how = (
        "as an amendment" if resolved and resolved.replaces else "to apply all along" if is_all_along(place) else "late"
    )
    return f"Filed {how} {when}. It belongs to {where}."


def _fate_of_retrial(view: ViewerFilter, opening: int) -> str:
    """Say why the steps of a retrial do not count."""
    transaction, opened = view.transaction, view.transaction.entry(opening).first(RetrialOpened)
    scenario = opened and transaction.get(opened.scenario)
    if isinstance(scenario, Scenario) and scenario.retrial and scenario.retrial.entry == opening:
        return "is still open, so it does not count yet"
    return f"was {'abandoned' if transaction.stands(opening) else 'taken back'}, so it does not count"


def _struck_note(view: ViewerFilter, struck: int, known_striker: int | None) -> str:
    if known_striker is None:
        return "it no longer stands"
    striker = view.transaction.entry(known_striker)
    why = reason(view, striker)
    verb = {"overturn": "overturned", "correction": "corrected"}.get(striker.kind, "undone")
    verb = "lowered" if striker.ruling and struck in striker.ruling.lowered else verb
    return f"{verb} by {author(view, striker)} in E{striker.number}" + (f": {why}" if why else "")


def story(view: ViewerFilter, numbers: Iterable[int], everything: bool = False) -> Iterator[Entry]:
    """Read the visible entries among these, as needed. The clean story leaves out what is struck, undos and redos."""
    transaction, done = view.transaction, 0
    for page in growing_chunks(numbers if everything else filter(view.ledger.stands, numbers)):
        for entry in transaction.entries(page):
            if (everything or not entry.is_bookkeeping) and view.events(entry):
                yield entry
        done += len(page)
        transaction.progress("Reading the log", done, view.at)


def _concerning(view: ViewerFilter, thing: str, below: int) -> Iterator[int]:
    """The entries that name a thing in a part that the viewer sees, and those that struck them, newest first."""

    def known(naming: int, number: int) -> bool:
        if view.viewer is None:
            return True
        return thing in things(view, view.transaction.entry(naming)) and (
            naming == number or view.sees_why_struck(naming, number)
        )

    found = view.transaction.newest_naming(thing, below)
    return (number for number, naming in found if any(known(each, number) for each in naming))


def holds(view: ViewerFilter, entry: Entry, terms: SearchTerms) -> bool:
    """Whether a search finds an entry that the viewer knows of."""
    return terms.found_in(_searchable(view, entry), f"E{entry.number}")


def _searchable(view: ViewerFilter, entry: Entry) -> Iterator[str | None]:
    """The log uses today's names, but a reader may remember an older one. It also shortens descriptions.

    A battle's resolution is found by its title, its participants and its world too; and an untitled one by what it
    was called before any amendment.
    """
    yield from (summary(view, entry), reason(view, entry))
    yield from (name for thing in things(view, entry) for name in getattr(view.state(thing), "former", ()))
    for event in view.events(entry):
        yield from (text for _, text in view.words(event))
        if isinstance(event, ScenarioResolved) and isinstance(battle := view.state(event.scenario), Scenario):
            yield from (view.name(battle.id), *people_and_places(view, battle))
            earlier = filter(view.sees_whole, view.transaction.entries(() if battle.name else event.replaces))
            yield from (pools.counts[0].text for old in earlier if (pools := old.first(PoolsCounted)) and pools.counts)


def _newest_first(
    view: ViewerFilter, thing: str | None, session: int | None, in_story_order: bool, before: int | None
) -> Iterable[int]:
    """The numbers of the entries that a log may show, in the order of writing or of the story."""
    order = view.timeline.story
    below = view.at + 1 if before is None or in_story_order else min(before, view.at + 1)
    numbers: Iterable[int] = _concerning(view, thing, below) if thing else range(below - 1, 0, -1)
    if session is not None:
        evening = find_session(view.timeline, session)
        within = {n for n in order.between(evening.start, evening.end, view.at) if n < below}
        numbers = filter(within.__contains__, numbers) if thing else sorted(within, reverse=True)
    if not in_story_order:
        return numbers
    if thing or session is not None:
        numbers = reversed(order.in_order(numbers))
    else:
        placed = reversed(order.in_order(n for n in order.places if n < below))
        numbers = merge((n for n in numbers if n not in order.places), placed, key=order.place, reverse=True)
    return numbers if before is None else (n for n in numbers if order.place(n) < order.place(before))


def log(
    view: ViewerFilter,
    thing: str | None,
    *,
    everything: bool,
    terms: SearchTerms | None,
    by: str | None,
    session: int | None,
    in_story_order: bool,
    before: int | None,
) -> Iterator[results.Entry]:
    """Tell the entries that match, newest first. They are read as needed."""
    for entry in story(view, _newest_first(view, thing, session, in_story_order, before), everything):
        if (by is None or name_key(by) == name_key(author(view, entry))) and (not terms or holds(view, entry, terms)):
            yield entry_result(view, entry)
