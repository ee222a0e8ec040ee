"""Any thing, at any entry, in any version of the history, from that thing's own events."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from campaign.ledger.ledger import Ledger
from campaign.ledger.projection import apply
from campaign.ledger.things import Thing
from campaign.store import catalogue
from campaign.store.index import Index
from combat.facts import Event
from combat.rulebook import Rulebook


class Changes:
    """Each thing's events, fetched once and decoded when first needed. Timelines share one."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.entries: dict[str, list[int]] = {}
        self._events: dict[str, list[Event | tuple[str, bytes]]] = {}

    def fetch(self, things: Iterable[str]) -> None:
        if new := {thing for thing in things if thing not in self.entries}:
            for thing in new:
                self.entries[thing], self._events[thing] = [], []
            for thing, entry, topic, state in self.index.changes(new):
                self.entries[thing].append(entry)
                self._events[thing].append((topic, state))

    def of(self, thing: str) -> Iterator[tuple[int, Event]]:
        """A thing's events, struck or not, each with its entry."""
        self.fetch([thing])
        return ((entry, self.event(thing, place)) for place, entry in enumerate(self.entries[thing]))

    def event(self, thing: str, place: int) -> Event:
        event = self._events[thing][place]
        if isinstance(event, tuple):
            event = self._events[thing][place] = catalogue.decode(*event)
        return event


@dataclass(frozen=True)
class Except:
    """What is in one collection of entries and not in another, without a copy of either."""

    entries: Container[int]
    exceptions: Container[int]

    def __contains__(self, entry: object) -> bool:
        return entry in self.entries and entry not in self.exceptions


class Timeline:
    """The history without the `struck` entries, and without any event that is `hidden` from its reader.

    That set may grow while the timeline is in use, but only by entries later than any yet asked for.
    """

    def __init__(
        self,
        changes: Changes,
        struck: Container[int],
        rulebook: Callable[[int], Rulebook],
        hidden: Callable[[Event], bool] | None = None,
    ) -> None:
        self._hidden = hidden
        self.changes = changes
        self.struck = struck
        self.rulebook = rulebook
        self._states: dict[str, list[Thing | None]] = {}

    def state(self, thing: str, at: int) -> Thing | None:
        changes = self.changes
        if thing not in self._states:
            changes.fetch([thing])
            self._states[thing] = [None]
        entries, states = changes.entries[thing], self._states[thing]
        wanted = bisect_right(entries, at)
        while (place := len(states) - 1) < wanted:
            entry, state = entries[place], states[-1]
            if entry not in self.struck:
                event = changes.event(thing, place)
                state = state if self._hidden and self._hidden(event) else apply(state, event, entry)
            states.append(state)
        return states[wanted]

    def at(self, entry: int) -> "Past":
        return Past(self, entry)


class Past(Ledger):
    """The ledger just after an entry."""

    def __init__(self, timeline: Timeline, entry: int) -> None:
        self._timeline = timeline
        self.entry = entry

    def get(self, thing: str) -> Thing | None:
        return self._timeline.state(thing, self.entry)

    def many(self, things: Sequence[str]) -> list[Thing]:
        self._timeline.changes.fetch(things)
        return [state for thing in things if (state := self._timeline.state(thing, self.entry))]

    def filed(self, heading: str) -> Iterable[str]:
        filed = self._timeline.changes.index.filed(heading)
        return [thing for thing, since in filed.items() if since <= self.entry]

    def stands(self, entry: int) -> bool:
        return entry <= self.entry and entry not in self._timeline.struck

    def as_of(self, entry: int) -> Ledger:
        return Past(self._timeline, entry)

    def rulebook(self, entry: int) -> Rulebook:
        return self._timeline.rulebook(entry)
