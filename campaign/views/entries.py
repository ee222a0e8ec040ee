"""Entries as the log shows them."""

from collections.abc import Iterable, Iterator, Sequence

from campaign import results
from campaign.ledger.headings import name_key
from campaign.store.database import chunks
from campaign.store.entry import EntriesOverturned, EntriesRedone, Entry, Strike
from campaign.views.sentences import tell
from campaign.views.viewer_filter import Lens
from combat.events import PoolsCounted, ScenarioReopened, ScenarioResolved
from combat.refusal import Refusal, listing

UNDISCLOSED = "undisclosed"
_RETOLD = 3
# A strike's summary stands on the page of each thing that it concerns, so it must not grow with them.
_NAMED = 12


def summary(lens: Lens, entry: Entry) -> str:
    events = lens.events(entry)
    reopened = [event.scenario for event in events if isinstance(event, ScenarioReopened)]
    if len(reopened) > _NAMED:
        events = [event for event in events if not isinstance(event, ScenarioReopened)]
    told = [_strike(lens, event) if isinstance(event, Strike) else tell(lens, event) for event in events]
    if len(reopened) > _NAMED:
        told.append(f"{_some(reopened[:_NAMED], len(reopened))} are open again.")
    return " ".join(filter(None, told))


def _some(first: Iterable[str], count: int) -> str:
    return listing([*first, *[f"{count - _NAMED:,} more"] * (count > _NAMED)])


def _strike(lens: Lens, strike: Strike) -> str:
    def seen(numbers: Sequence[int]) -> list[int]:
        return list(filter(lens.sees_entry, numbers))

    def ids(numbers: Sequence[int]) -> str:
        run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
        return f"E{numbers[0]} to E{numbers[-1]}" if run else _some((f"E{n}" for n in numbers[:_NAMED]), len(numbers))

    def labelled(numbers: Sequence[int]) -> str:
        return _some((_labelled(lens, entry) for entry in lens.books.journal.entries(numbers[:_NAMED])), len(numbers))

    if isinstance(strike, EntriesOverturned):
        verb, main = "Overturns", seen([strike.overturned])
        rest = {"Also struck": [n for n in strike.struck if n != strike.overturned], "Kept": strike.kept}
    elif isinstance(strike, EntriesRedone):
        verb, main, rest = "Restores", seen(strike.restored), {"Struck again": strike.struck}
    else:
        verb, main, rest = "Undoes", seen(strike.struck), {"Restored": strike.restored}
    retold = " ".join(_retold(lens, entry) for entry in lens.books.journal.entries(main[:_RETOLD]))
    opening = f"{verb} {ids(main)} [{retold}{' …' if len(main) > _RETOLD else ''}]." if main else "A correction."
    return " ".join(
        [opening, *(f"{word}: {labelled(seen(numbers))}." for word, numbers in rest.items() if seen(numbers))]
    )


def _labelled(lens: Lens, entry: Entry) -> str:
    resolved = entry.first(ScenarioResolved) if lens.sees_whole(entry) else None
    return f"E{entry.number}" + (f" (the resolution of {resolved.scenario})" if resolved else "")


def _retold(lens: Lens, entry: Entry) -> str:
    overturn = entry.first(EntriesOverturned)
    if overturn is None:
        return summary(lens, entry)
    return f"the overturn of E{overturn.overturned}" if lens.sees_whole(entry) else "a correction"


def author(lens: Lens, entry: Entry) -> str:
    return entry.header.author if lens.sees_whole(entry) else UNDISCLOSED


def reason(lens: Lens, entry: Entry) -> str | None:
    return entry.header.reason if lens.sees_whole(entry) else None


def cause(lens: Lens, entry: Entry) -> int | None:
    """The stated cause, unless it is secret: naming it would tie two things together."""
    because = entry.header.because
    known = because and lens.sees_whole(entry) and lens.sees_whole(lens.books.journal.entry(because))
    return because if known else None


def things(lens: Lens, entry: Entry) -> list[str]:
    found: set[str] = set()
    for event in lens.events(entry):
        found.update(event.things())
        if isinstance(event, PoolsCounted):
            found.update(tally.character for tally in event.tallies)
    return lens.refs(found)


def entry_result(lens: Lens, entry: Entry) -> results.Entry:
    header, journal = entry.header, lens.books.journal
    struck = not lens.ledger.stands(entry.number)
    by = lens.books.standing.struck.get(entry.number) if struck else None
    because = cause(lens, entry)
    return {
        "type": "entry",
        "id": f"E{entry.number}",
        "kind": entry.kind,
        "author": author(lens, entry),
        "time": header.time,
        "session": header.session,
        "summary": summary(lens, entry),
        "reason": reason(lens, entry),
        "because": f"E{because}" if because else None,
        "things": things(lens, entry),
        "struck": struck,
        "struck_by": f"E{by}" if by else None,
        "struck_note": _struck_note(lens, journal.entry(by)) if by else None,
        "seal": entry.seal,
    }


def _struck_note(lens: Lens, striker: Entry) -> str:
    why = reason(lens, striker)
    verb = "overturned" if striker.kind == "overturn" else "undone"
    return f"{verb} by {author(lens, striker)} in E{striker.number}" + (f": {why}" if why else "")


def story(lens: Lens, numbers: Sequence[int], everything: bool = False) -> Iterator[Entry]:
    """The visible entries among these. The clean story leaves out what is struck, and undos and redos."""
    books = lens.books
    wanted = numbers if everything else [number for number in numbers if lens.ledger.stands(number)]
    for done, page in enumerate(chunks(wanted)):
        for entry in books.journal.entries(page):
            if (everything or entry.kind not in ("undo", "redo")) and lens.events(entry):
                yield entry
        books.progress("Reading the log", done * len(page), len(wanted))


def concerning(lens: Lens, thing: str) -> list[int]:
    """The entries that name a thing in a part that the viewer sees, and those that struck them."""
    books = lens.books
    naming = books.index.touching(f"names:{thing}")
    if lens.viewer is not None:
        naming = [entry.number for entry in books.journal.entries(naming) if thing in things(lens, entry)]
    return sorted({*naming, *filter(None, map(books.standing.struck.get, naming))})


def _searchable(lens: Lens, entry: results.Entry) -> str:
    """The log uses today's names, but a reader may remember an older one."""
    former = (name for thing in entry["things"] for name in getattr(lens.state(thing), "former", ()))
    return name_key(" ".join([entry["summary"], entry["reason"] or "", *former]))


def log(
    lens: Lens,
    thing: str | None,
    everything: bool,
    search: str | None,
    by: str | None,
    session: int | None,
    last: int | None,
) -> list[results.Entry]:
    numbers: Sequence[int] = concerning(lens, thing) if thing else range(1, lens.at + 1)
    if session is not None:
        if not 1 <= session <= lens.at:
            raise Refusal(f"There is no play session {session}.", "`myriad status` shows the current one.")
        numbers = sorted(set(numbers).intersection(lens.books.standing.in_session(session)))
    words, found = name_key(search or "").split(), list[results.Entry]()
    for entry in story(lens, numbers[::-1], everything):
        if last is not None and len(found) >= last:
            break
        result = entry_result(lens, entry)
        text = _searchable(lens, result) if words else ""
        if all(word in text for word in words) and (by is None or name_key(by) == name_key(result["author"])):
            found.append(result)
    return found[::-1]
