"""Work out every derived table from the events alone, to fill them or to check them."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Table, delete, insert

from campaign.ledger.headings import cast
from campaign.ledger.headings import filings as filings_of
from campaign.ledger.projection import apply
from campaign.ledger.things import Thing
from campaign.store import catalogue, tables
from campaign.store.application import STREAM, Recorded
from campaign.store.database import chunks
from campaign.store.entry import EntryBegun, Strike, standing_changes
from campaign.store.index_keys import touches as touches_of
from campaign.store.journal import STRIKES, damaged, struck_after
from campaign.store.standings import standing_row
from campaign.store.states import state_row
from campaign.store.transaction import Transaction

DERIVED = (tables.standing, tables.things, tables.touches, tables.filings)
Rows = list[dict[str, Any]]


def fold(transaction: Transaction) -> dict[str, Thing | None]:
    """Every thing ever made, as the standing entries leave it. Reads no derived table."""
    struck = struck_after(strike for _, strike in transaction.journal.of_kind(*STRIKES))
    headers = set(catalogue.topics_of(EntryBegun))
    # Headers, strikes and the working of resolutions change no thing, so they are not decoded.
    inert = set(catalogue.topics_of(*(kind for kind in catalogue.EVENTS if kind.subject_field is None)))
    total, decode = transaction.head, catalogue.decode

    def project(_: object, stream: Iterable[Recorded]) -> dict[str, Thing | None]:
        things: dict[str, Thing | None] = {}
        entry = 0
        for _, _, topic, state in stream:
            if topic in headers:
                entry += 1
                if not entry % 1_000:
                    transaction.progress("Reading the history", entry, total)
            elif topic not in inert:
                event = decode(topic, state)
                subject = event.subject or ""
                before = things.get(subject)
                things[subject] = before if entry in struck else apply(before, event, entry)
        return things

    repository: Any = transaction.journal.chronicle.repository
    folded: dict[str, Thing | None] = repository.get(STREAM, projector_func=project)
    return folded


def derive(transaction: Transaction) -> Iterator[tuple[Table, Rows]]:
    """What the derived tables should hold, a page at a time."""
    yield from _indexes(transaction)
    things = fold(transaction)
    for page in chunks(list(things)):
        yield tables.things, [state_row(thing, things.pop(thing)) for thing in page]


def _indexes(transaction: Transaction) -> Iterator[tuple[Table, Rows]]:
    casts: dict[str, set[str]] = {}
    standing: Rows = []
    struck_by: dict[int, int | None] = {}
    for page in chunks(range(1, transaction.head + 1)):
        touches: Rows = []
        filings: Rows = []
        for sealed in transaction.journal.sealed(page):
            entry, number = sealed.decode(), sealed.number
            if number != len(standing) + 1:
                raise damaged(len(standing) + 1)
            standing.append(standing_row(entry))
            if isinstance(entry.events[0], Strike):
                struck_by |= standing_changes(entry.events[0], number)
            for heading, thing in {filing for event in entry.events for filing in filings_of(event)}:
                filings.append({"heading": heading, "thing": thing, "entry": number})
                if heading.startswith("cast:"):
                    casts.setdefault(heading, set()).add(thing)
            keys = touches_of(entry, sealed.first_event, lambda scenario: casts.get(cast(scenario), ()))
            touches += [{"key": key, "entry": number, "event": event} for key, event in keys]
        yield tables.touches, touches
        yield tables.filings, filings
        transaction.progress("Indexing the history", page[-1], transaction.head)
    for rows in chunks(standing):
        yield tables.standing, [row | {"struck_by": struck_by.get(row["entry"])} for row in rows]


def rebuild(transaction: Transaction) -> None:
    """Fill the derived tables again. Use a fresh `Transaction` afterwards."""
    connection = transaction.connection
    for table in (*DERIVED, tables.derived):
        connection.execute(delete(table))
    for table, rows in derive(transaction):
        if rows:
            connection.execute(insert(table), rows)
    connection.execute(insert(tables.derived), {"version": tables.DERIVED_VERSION})
