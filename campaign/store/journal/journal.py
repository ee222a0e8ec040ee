"""The permanent record within one transaction: entries and their seals."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent
from sqlalchemy import Connection, LargeBinary, bindparam, cast, select

from campaign.store.engines.database import chunks
from campaign.store.journal import catalogue
from campaign.store.journal.application import STREAM, Chronicle
from campaign.store.journal.entry import (
    EntriesCorrected,
    EntriesOverturned,
    EntriesRedone,
    EntriesUndone,
    Entry,
    EntryBegun,
    Strike,
    standing_changes,
)
from campaign.store.journal.seals import seal
from campaign.store.tables import event_state, event_topic, events, insert_rows, seals
from combat.facts import Event
from combat.spelling import action

STRIKES = (EntriesUndone, EntriesRedone, EntriesOverturned, EntriesCorrected)
_REMEMBERED = 2_000

_HEAD = select(seals.c.entry, seals.c.last_event, seals.c.seal).order_by(seals.c.entry.desc()).limit(1)
_ENTRIES = (
    select(seals.c.entry, seals.c.seal, seals.c.first_event, event_topic, event_state)
    .join_from(seals, events, events.c.id.between(seals.c.first_event, seals.c.last_event))
    .where(seals.c.entry.in_(bindparam("entries")))
    .order_by(seals.c.entry, events.c.id)
)
_HEADERS = catalogue.topics_of(EntryBegun)
_LAST_OF_TOPIC = select(event_state).where(events.c.topic == bindparam("topic")).order_by(events.c.id.desc()).limit(1)
# The events of some topics that begin an entry, each with its header, which comes straight before it.
# Adding "" keeps the planner from starting at the headers, of which there is one for every entry.
_header = events.alias("header")
_FIRST_EVENTS = (
    select(event_topic, event_state, cast(_header.c.state, LargeBinary))
    .join_from(events, _header, _header.c.id == events.c.id - 1)
    .where(events.c.topic.in_(bindparam("topics")), (_header.c.topic + "").in_(_HEADERS))
    .order_by(events.c.id)
)


class Head(NamedTuple):
    entry: int
    event: int
    seal: str


class Sealed(NamedTuple):
    """An entry exactly as stored: each event's topic and bytes, the header first."""

    number: int
    seal: str
    first_event: int
    events: Sequence[tuple[str, bytes]]

    def decode(self) -> Entry:
        decoded = [catalogue.decode(topic, state) for topic, state in self.events]
        if len(decoded) < 2 or not isinstance(header := decoded[0], EntryBegun) or header.entry != self.number:
            raise damaged(self.number)
        return Entry(header, tuple(decoded[1:]), self.seal)


def damaged(entry: int) -> catalogue.UnreadableEvent:
    return catalogue.UnreadableEvent(
        f"E{entry} is incomplete or out of place.",
        f"{action('verify')} names the first bad entry. Restore a backup.",
        code="damaged",
    )


class Journal:
    """Reads and appends entries. New ones wait until `flush`, so that a batch is written in a few statements."""

    def __init__(self, chronicle: Chronicle, connection: Connection) -> None:
        self.chronicle = chronicle
        self.connection = connection
        self._pending: list[Sealed] = []
        self._read: dict[int, Entry] = {}
        self._strikes: dict[int, frozenset[int]] = {}
        self._strike_log: list[tuple[int, dict[int, int | None]]] | None = None

    @cached_property
    def head(self) -> Head:
        return Head(*(self.connection.execute(_HEAD).first() or (0, 0, "")))

    def catch_up(self, most: int) -> list[Entry] | None:
        """Read the head again, and give the entries since the old one. None if they are more, or do not follow it."""
        old = self.head
        del self.head
        if self.head == old:
            return []
        if not old.entry < self.head.entry <= old.entry + most:
            return None
        stored = list(self.sealed(range(old.entry, self.head.entry + 1)))
        if len(stored) != self.head.entry - old.entry + 1 or stored[0].seal != old.seal:
            return None
        try:
            return [self._remember(sealed.decode()) for sealed in stored[1:]]
        except catalogue.UnreadableEvent:  # which is reported only to a reader who needs that entry
            return None

    def append(self, header: EntryBegun, body: Sequence[Event]) -> Entry:
        stored = [(catalogue.topic_of(type(event)), catalogue.encode(event)) for event in (header, *body)]
        return self._remember(Entry(header, tuple(body), self.append_stored(stored).seal))

    def append_stored(self, stored: Sequence[tuple[str, bytes]]) -> Sealed:
        sealed = Sealed(self.head.entry + 1, seal(self.head.seal, stored), self.head.event + 1, stored)
        self._pending.append(sealed)
        self._strike_log = None
        self.head = Head(sealed.number, self.head.event + len(stored), sealed.seal)
        return sealed

    def flush(self) -> None:
        pending, self._pending = self._pending, []
        if not pending:
            return
        self.chronicle.events.put(
            [
                StoredEvent(STREAM, position, topic, state)
                for sealed in pending
                for position, (topic, state) in enumerate(sealed.events, sealed.first_event)
            ]
        )
        rows = [
            {"entry": number, "first_event": first, "last_event": first + len(stored) - 1, "seal": digest}
            for number, digest, first, stored in pending
        ]
        insert_rows(self.connection, seals, rows)

    def entry(self, number: int) -> Entry:
        return self._read.get(number) or next(self.entries([number]))

    def entries(self, numbers: Sequence[int]) -> Iterator[Entry]:
        """The entries with these numbers, in the order given."""
        for page in chunks(numbers):
            found = {number: self._read[number] for number in page if number in self._read}
            for sealed in self.sealed([number for number in page if number not in found]):
                found[sealed.number] = self._remember(sealed.decode())
            for number in page:
                if number not in found:
                    raise damaged(number)
                yield found[number]

    def sealed(self, numbers: Sequence[int]) -> Iterator[Sealed]:
        """Read these entries undecoded, skipping any that are not stored. `numbers` should ascend."""
        for page in chunks(numbers):
            self.flush()
            rows = self.connection.execute(_ENTRIES, {"entries": list(page)}).all()
            for (number, digest, first), group in groupby(rows, lambda row: row[:3]):
                yield Sealed(number, digest, first, [row[3:] for row in group])

    def struck_as_of(self, last: int) -> dict[int, int]:
        """The entries that the strikes up to this entry leave struck, and by whom, from the events alone."""
        if self._strike_log is None:
            self._strike_log = []
            for number, strike in self.beginning_with(*STRIKES):
                assert isinstance(strike, Strike)
                self._strike_log.append((number, standing_changes(strike, number)))
        struck_by: dict[int, int | None] = {}
        for number, changes in self._strike_log:
            if number <= last:
                struck_by |= changes
        return {entry: by for entry, by in struck_by.items() if by}

    def beginning_with(self, *kinds: type[Event]) -> list[tuple[int, Event]]:
        """The entries whose first event is of one of these kinds, each with that event."""
        self.flush()
        rows = self.connection.execute(_FIRST_EVENTS, {"topics": catalogue.topics_of(*kinds)})
        return [(json.loads(header)["entry"], catalogue.decode(topic, state)) for topic, state, header in rows.all()]

    def last_with_header(self, versions: int) -> int:
        """The last entry whose header has one of the first few versions, or 0."""
        self.flush()
        newest = (self.connection.scalar(_LAST_OF_TOPIC, {"topic": topic}) for topic in _HEADERS[:versions])
        return max((json.loads(header)["entry"] for header in newest if header), default=0)

    def struck_in(self, striker: int) -> frozenset[int]:
        """The entries that an undo, a redo or an overturn lists as struck."""
        if striker not in self._strikes:
            strike = self.entry(striker).first(Strike)
            self._strikes[striker] = frozenset(strike.struck if strike else ())
        return self._strikes[striker]

    def _remember(self, entry: Entry) -> Entry:
        if len(self._read) >= _REMEMBERED:
            self._read.clear()
        self._read[entry.number] = entry
        return entry
