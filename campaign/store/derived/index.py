"""The derived tables that say which entries touch which things, and where things are filed."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import BigInteger, Connection, bindparam, func, select

from campaign.ledger.headings import cast, naming, tellings
from campaign.store.derived.index_keys import entry_headings, resolutions, touches_of
from campaign.store.engines.database import chunks
from campaign.store.journal.entry import Entry
from campaign.store.journal.journal import Journal
from campaign.store.tables import event_state, events, headings, insert_rows, touches

_PAGE = 32
_FILED = (
    select(headings.c.thing, func.min(headings.c.entry))
    .where(headings.c.heading == bindparam("heading"))
    .group_by(headings.c.thing)
)
_FILED_BETWEEN = select(headings.c.heading, headings.c.thing).where(
    headings.c.heading.between(bindparam("first"), bindparam("last")),
    func.substr(headings.c.thing, 1, 1).in_(bindparam("kinds")),
)
_ANY_FILED = select(headings.c.thing).where(headings.c.heading == bindparam("heading")).limit(1)
# Ids sort as text, so their numbers are in order only among ids of one length.
_FILED_DOWN = (
    select(headings.c.thing)
    .distinct()
    .where(headings.c.heading == bindparam("heading"), headings.c.thing.between(bindparam("first"), bindparam("last")))
    .where(func.length(headings.c.thing) == bindparam("length"))
    .order_by(headings.c.thing.desc())
    .limit(_PAGE)
)
_UNDER_KEY = select(touches.c.entry).where(touches.c.key == bindparam("key"))
_AFTER = _UNDER_KEY.where(touches.c.entry > bindparam("after", type_=BigInteger)).order_by(touches.c.entry)
_NEWEST = _UNDER_KEY.where(touches.c.entry < bindparam("below")).order_by(touches.c.entry.desc()).limit(_PAGE)
_AMONG = _UNDER_KEY.where(touches.c.entry.in_(bindparam("entries")))
_BETWEEN = select(touches.c.key, touches.c.entry).where(touches.c.key.between(bindparam("first"), bindparam("last")))
_CHANGES = (
    select(touches.c.key, touches.c.entry, events.c.topic, event_state)
    .join_from(touches, events, events.c.id == touches.c.event)
    .where(touches.c.key.in_(bindparam("keys")))
    .order_by(touches.c.key, touches.c.entry, touches.c.event)
)
# The keys that `newest` reads.
_RECENT = ("voice:", "fought:", "reorders")


class Index:
    """Finds the entries under a key, and the things under a heading. Both tables only grow, whatever is struck."""

    def __init__(self, connection: Connection, journal: Journal) -> None:
        self.connection = connection
        self._journal = journal
        self._filed: dict[str, dict[str, int]] = {}
        self._newly_filed: dict[str, list[tuple[str, int]]] = {}
        self._new: set[str] = set()
        self._touching_new: dict[str, list[int]] = {}
        self._new_touches: list[dict[str, object]] = []
        self._first_added: int | None = None
        self._added: dict[str, list[int]] = {}
        self._pages: dict[tuple[str, int], Sequence[int]] = {}

    def add(self, entry: Entry, first_event: int, new_things: Iterable[str]) -> None:
        number = entry.number
        self._new.add(str(number))
        self._first_added = self._first_added or number
        for thing in new_things:  # nothing is yet filed under a new id, or indexed by it
            self._new.add(thing)
            self._filed.update({heading: {} for heading in _headings(thing)})
        for heading, thing in self.take_in(entry):
            self._newly_filed.setdefault(heading, []).append((thing, number))
        for key, touching, event in touches_of(entry, first_event, self.filed):
            self._new_touches.append({"key": key, "entry": touching, "event": event})
            if key.startswith(_RECENT):
                self._added.setdefault(key, []).append(touching)
            if self._is_new(key):
                self._touching_new.setdefault(key, []).append(touching)

    def take_in(self, entry: Entry) -> list[tuple[str, str]]:
        """File an entry's things under the headings that have been read, and give each heading with its thing."""
        pairs = list(entry_headings(entry))
        for heading, thing in pairs:
            if heading in self._filed:
                self._filed[heading].setdefault(thing, entry.number)
        return pairs

    def _is_new(self, key: str) -> bool:
        """Whether a key is about a thing or an entry of this transaction, so that no query is needed."""
        kind, about, *_ = *key.split(":"), ""
        return about in self._new and kind in ("names", "then", "pools", "rests", "replaces", "keeps")

    def flush(self) -> None:
        self._journal.flush()
        rows = [
            {"heading": heading, "thing": thing, "entry": entry}
            for heading, filed in self._newly_filed.items()
            for thing, entry in filed
        ]
        insert_rows(self.connection, headings, rows)
        insert_rows(self.connection, touches, self._new_touches)
        self._newly_filed, self._new_touches = {}, []

    def filed(self, heading: str) -> dict[str, int]:
        """Each thing under a heading, with the entry that first put it there."""
        if heading not in self._filed:
            found: dict[str, int] = dict(self.connection.execute(_FILED, {"heading": heading}).all())
            for thing, entry in self._newly_filed.get(heading, ()):
                found.setdefault(thing, entry)
            self._filed[heading] = found
        return self._filed[heading]

    def newest_filed(self, heading: str, kind: str, below: int) -> Iterator[int]:
        """The numbers of the things of one kind under a heading, downwards. It reads a page at a time."""
        self.flush()
        if self.connection.scalar(_ANY_FILED, {"heading": heading}) is None:  # which spares a query for each length
            return
        while below > 1:
            last = f"{kind}{below - 1}"
            first = 10 ** (len(last) - 2)
            span = {"heading": heading, "first": f"{kind}{first}", "last": last, "length": len(last)}
            page = [int(thing[1:]) for thing in self.connection.scalars(_FILED_DOWN, span)]
            yield from page
            below = page[-1] if len(page) == _PAGE else first

    def filed_from(self, prefix: str, kinds: str) -> set[tuple[str, str]]:
        """Every heading that starts with the prefix, paired with each thing of these kinds that is under it."""
        span = {"first": prefix, "last": prefix + "\U0010ffff", "kinds": list(kinds)}
        found = self.connection.execute(_FILED_BETWEEN, span).all()
        pending = ((h, t) for h, filed in self._newly_filed.items() if h.startswith(prefix) for t, _ in filed)
        return {(heading, thing) for heading, thing in (*found, *pending) if thing[0] in kinds}

    def touching(self, key: str, after: int = 0) -> list[int]:
        if self._is_new(key):
            return sorted({entry for entry in self._touching_new.get(key, ()) if entry > after})
        self.flush()
        return list(dict.fromkeys(self.connection.scalars(_AFTER, {"key": key, "after": after})))

    def newest(self, key: str) -> Iterator[int]:
        """The entries under a key, the last written first. It reads a page at a time, and flushes nothing."""
        assert key.startswith(_RECENT)
        yield from reversed(self._added.get(key, ()))
        below = self._first_added or self._journal.head.entry + 1
        while True:
            if (key, below) not in self._pages:
                self._pages[key, below] = self.connection.scalars(_NEWEST, {"key": key, "below": below}).all()
            page = self._pages[key, below]
            yield from page
            if len(page) < _PAGE:
                return
            below = page[-1]

    def pages_below(self, key: str, below: int) -> Iterator[tuple[Sequence[int], range]]:
        """The entries under a key, downwards, a page at a time. Each page is all that there are in its span."""
        self.flush()
        while below > 1:
            page = self.connection.scalars(_NEWEST, {"key": key, "below": below}).all()
            span = range(page[-1] if len(page) == _PAGE else 1, below)
            yield page, span
            below = span.start

    def among(self, key: str, entries: Sequence[int]) -> list[int]:
        """Pick out the entries that are under a key."""
        if entries:
            self.flush()
        found = (self.connection.scalars(_AMONG, {"key": key, "entries": page}) for page in chunks(entries))
        return [entry for page in found for entry in page]

    def between(self, first: str, last: str) -> list[tuple[str, int]]:
        """Each key in a span, with each entry under it."""
        self.flush()
        return [(key, entry) for key, entry in self.connection.execute(_BETWEEN, {"first": first, "last": last})]

    def changes(self, things: Iterable[str]) -> Iterator[tuple[str, int, str, bytes]]:
        """Each thing's own events in order, struck or not: its id, the entry, the topic and the bytes."""
        self.flush()
        keys: Sequence[str] = [f"changes:{thing}" for thing in things]
        for page in chunks(keys):
            for key, entry, topic, state in self.connection.execute(_CHANGES, {"keys": page}).all():
                yield key.removeprefix("changes:"), entry, topic, state

    def forget(self) -> None:
        """Let go of what has been read."""
        self._filed.clear()
        self._pages.clear()


def _headings(thing: str) -> list[str]:
    """List the headings of a new thing that a command is likely to ask about at once."""
    kinds = "E" + {"C": "ALCW", "S": "LD", "W": "LS"}.get(thing[0], "")
    return (
        [naming(kind, thing) for kind in kinds]
        + [tellings(thing)]
        + [cast(thing), resolutions(thing)] * (thing[0] == "S")
    )
