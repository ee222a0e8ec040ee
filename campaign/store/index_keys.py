"""The keys under which an entry is indexed.

changes:X     an event whose subject is X; folding these gives X at any point
names:X       the entry names X, or is a resolution whose scenario ever did
pools:C:scale a resolution that may read C's Assets at that scale (and pools:C, at any)
then:X        a resolution that may read X, or X's Assets, as they stood earlier or because of a step placed later
name:...      the entry gives a character or a world this name
scale:WORD    the entry gives an Asset this scale, which the rulebook in force must have
rests:N       the entry states entry N as its cause, or answers it
keeps:N       an overturn or a correction that kept entry N
replaces:N    an amendment of the resolution N
reorders      a move, or the end of a retrial
fought:W      a resolution whose scenario has been at W; fought:W:in:YEAR if it states its own year
resited       a correction of a scenario's world
distances     the entry gives a world its distance
request:K     the caller's key for the command
"""

from collections.abc import Callable, Iterable, Iterator

from campaign.ledger.events import AssetAdded, AssetEdited, WorldAdded, WorldEdited
from campaign.ledger.headings import called, cast, filings, given_name
from campaign.store.entry import Entry
from campaign.store.marks import sortable
from campaign.store.story import reorders
from combat.events import PoolsCounted, ScenarioEdited, ScenarioResolved
from combat.facts import Event


def resolutions(scenario: str) -> str:
    """The heading of a scenario's resolutions, struck or not."""
    return f"resolutions:{scenario}"


def entry_filings(entry: Entry) -> set[tuple[str, str]]:
    """Pairs of a heading and a thing."""
    found = {filing for event in entry.events for filing in filings(event)}
    if resolved := entry.first(ScenarioResolved):
        found.add((resolutions(resolved.scenario), f"E{entry.number}"))
    return found


def touches(entry: Entry, first_event: int, filed: Callable[[str], Iterable[str]]) -> set[tuple[str, int, int]]:
    """Each key, with an entry and the position of an event, which is 0 where the whole entry is meant."""
    header, rows, keys = entry.header, set(), set()
    if header.because:
        keys.add(f"rests:{header.because}")
    if header.request_key:
        keys.add(f"request:{header.request_key}")
    if entry.ruling:
        keys.update(f"keeps:{kept}" for kept in entry.ruling.kept)
    if reorders(entry):
        keys.add("reorders")
    if resolved := entry.first(ScenarioResolved):
        year = "" if resolved.request.year is None else f":in:{sortable(resolved.request.year)}"
        keys.update(f"fought:{thing}{year}" for thing in filed(cast(resolved.scenario)) if thing[0] == "W")
    for position, event in enumerate(entry.events, first_event + 1):
        things = list(event.things())
        keys.update(f"names:{thing}" for thing in things)
        keys.update(f"rests:{answered}" for answered in event.answers())
        keys.update(_reads(event, entry.number, filed))
        if subject := event.subject:
            rows.add((f"changes:{subject}", entry.number, position))
            if header.place and subject[0] == "S":  # it may bring someone into a resolution that is already indexed
                earlier = {int(resolution[1:]) for resolution in filed(resolutions(subject))} - {entry.number}
                rows.update((f"then:{thing}", resolution, position) for resolution in earlier for thing in things)
    return rows | {(key, entry.number, 0) for key in keys}


def _reads(event: Event, entry: int, filed: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """What judging an event reads, beyond the things that it names."""
    if (event.subject or " ")[0] in "CW" and (name := given_name(event)):
        yield called(name)
    match event:
        case AssetAdded() | AssetEdited():
            yield from (f"scale:{scale}" for scale in event.scales or ())
        case WorldAdded() | WorldEdited() if event.distance is not None:
            yield "distances"
        case ScenarioEdited() if event.world:
            yield "resited"
        case ScenarioResolved():
            yield from (f"replaces:{resolution}" for resolution in event.replaces)
        case PoolsCounted():
            # The whole cast, struck talk included: a later undo or redo can bring anyone back in.
            for thing in filed(cast(event.scenario)):
                yield f"names:{thing}"
                if event.judged_at < entry - 1:
                    yield f"then:{thing}"
                if thing[0] == "C":
                    yield from (f"pools:{thing}", f"pools:{thing}:{event.scale}")
