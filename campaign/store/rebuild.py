"""Work out every derived table from the events alone, to fill them or to check them."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Table, delete, insert

from campaign.ledger.events import Secrecy
from campaign.ledger.projection import apply
from campaign.ledger.things import Thing
from campaign.store import tables
from campaign.store.derived.index_keys import entry_headings, touches_of
from campaign.store.derived.standings import place_row, standing_row
from campaign.store.derived.states import state_row
from campaign.store.derived.status_index import status_rows
from campaign.store.engines.database import chunks
from campaign.store.journal import catalogue
from campaign.store.journal.entry import Entry, EntryBegun
from campaign.store.journal.journal import damaged
from campaign.store.revision import DERIVED_VERSION
from campaign.store.story.order import END, Place, Story, story_from
from campaign.store.transaction import Transaction
from combat.facts import Event

DERIVED = (tables.standing, tables.places, tables.things, tables.statuses, tables.touches, tables.headings)
Rows = list[dict[str, Any]]


def fold(transaction: Transaction, story: Story) -> dict[str, Thing | None]:
    """Every thing ever made, as the story leaves it. The stream is read once, and placed entries are fitted in."""
    headers = set(catalogue.topics_of(EntryBegun))
    # Headers, strikes and the working of resolutions change no thing, so they are not decoded.
    inert = set(catalogue.topics_of(*(kind for kind in catalogue.EVENTS if kind.subject_field is None)))
    order = deque(story.in_order({*story.places, *story.versions}))
    placed = transaction.journal.entries(list(map(story.version, order)))
    out_of_turn = {*order, *story.restatements}
    things: dict[str, Thing | None] = {}
    secrecy: dict[str, Event] = {}

    def take(event: Event, entry: int) -> None:
        if subject := event.subject:
            things.setdefault(subject, None)
            if story.counts(entry):
                things[subject] = apply(things[subject], event, entry)
                if isinstance(event, Secrecy):
                    secrecy[subject] = event
                elif event.creates and subject in secrecy:  # it holds from the creation, if it was placed before that
                    things[subject] = apply(things[subject], secrecy[subject], entry)

    def take_placed(until: Place) -> None:
        while order and story.place(order[0]) < until:
            for event in next(placed).events:
                take(event, order[0])
            order.popleft()

    entry = 0
    for stored in transaction.journal.chronicle.stream():
        if stored.topic in headers:
            entry += 1
            take_placed((entry,))
            if not entry % 1_000:
                transaction.progress("Reading the history", entry, transaction.head)
        elif stored.topic not in inert and entry not in out_of_turn:
            take(catalogue.decode(stored.topic, stored.state), entry)
    take_placed(END)
    return things


def derive(transaction: Transaction) -> Iterator[tuple[Table, Rows]]:
    """What the derived tables should hold, a page at a time."""
    struck, revived = transaction.struck_as_of(transaction.head), transaction.revived
    filed: dict[str, set[str]] = {}
    placed: dict[int, Place] = {}
    steps: dict[int, int] = {}
    reorderings: list[Entry] = []
    for page in chunks(range(1, transaction.head + 1)):
        rows: dict[Table, Rows] = {table: [] for table in DERIVED}
        stored = {sealed.number: sealed for sealed in transaction.journal.sealed(page)}
        for number in page:
            if number not in stored:
                raise damaged(number)
            entry = stored[number].decode()
            rows[tables.standing].append(standing_row(entry) | {"struck_by": struck.get(number)})
            for heading, thing in entry_headings(entry):
                rows[tables.headings].append({"heading": heading, "thing": thing, "entry": number})
                if heading.startswith(("cast:", "resolutions:")):
                    filed.setdefault(heading, set()).add(thing)
            keys = touches_of(entry, stored[number].first_event, lambda heading: filed.get(heading, ()))
            rows[tables.touches] += [{"key": key, "entry": touching, "event": event} for key, touching, event in keys]
            if place := (revived.after, number) if number in revived.entries else entry.header.place:
                placed[number] = place
                rows[tables.places].append(place_row(entry, place))
            if entry.header.retrial:
                steps[number] = entry.header.retrial
            if entry.reorders:
                reorderings.append(entry)
        yield from rows.items()
        transaction.progress("Indexing the history", page[-1], transaction.head)
    filed.clear()
    things = fold(transaction, story_from(struck, placed, steps, reorderings))
    for ids in chunks(list(things)):
        yield tables.statuses, status_rows({thing: things[thing] for thing in ids})
        yield tables.things, [state_row(thing, things.pop(thing)) for thing in ids]


def rebuild(transaction: Transaction) -> None:
    """Fill the derived tables again. Use a fresh `Transaction` afterwards."""
    connection = transaction.connection
    for table in (*DERIVED, tables.derived):
        connection.execute(delete(table))
    for table, rows in derive(transaction):
        tables.insert_rows(connection, table, rows)
    connection.execute(insert(tables.derived), {"version": DERIVED_VERSION})
