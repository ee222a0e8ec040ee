"""The derived tables of which entries stand, and which were placed."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import msgspec
from sqlalchemy import ColumnElement, Connection, Table, bindparam, insert, select, update

from campaign.store.database import sql
from campaign.store.entry import Entry
from campaign.store.story import Place
from campaign.store.tables import places, standing

_PLACES = sql("SELECT entry, place, retrial FROM places")
_STRUCK = sql("SELECT entry, struck_by FROM standing WHERE struck_by > 0")
_LAST_COMMAND = sql("SELECT command FROM standing ORDER BY entry DESC LIMIT 1")
_read_place = msgspec.json.Decoder(Place).decode


def standing_rows(entry: Entry) -> Iterator[tuple[Table, dict[str, object]]]:
    header = entry.header
    yield standing, {"entry": entry.number, "command": header.command, "kind": entry.kind}
    if header.place:
        yield places, {"entry": entry.number, "place": msgspec.json.encode(header.place), "retrial": header.retrial}


class Standing:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._pending: dict[Table, list[dict[str, object]]] = {}

    def add(self, entry: Entry) -> None:
        for table, row in standing_rows(entry):
            self._pending.setdefault(table, []).append(row)

    def flush(self) -> None:
        while self._pending:
            table, rows = self._pending.popitem()
            self.connection.execute(insert(table), rows)

    def placed(self) -> tuple[dict[int, Place], dict[int, int]]:
        """The places that entries were written with, and the retrial of each that is a step in one."""
        self.flush()
        rows = self.connection.execute(_PLACES).all()
        return {entry: _read_place(place) for entry, place, _ in rows}, {
            n: retrial for n, _, retrial in rows if retrial
        }

    def change(self, changes: dict[int, int | None]) -> None:
        self.flush()
        if changes:
            statement = update(standing).where(standing.c.entry == bindparam("e")).values(struck_by=bindparam("by"))
            self.connection.execute(statement, [{"e": entry, "by": by} for entry, by in changes.items()])
            vars(self).pop("struck", None)

    @cached_property
    def struck(self) -> dict[int, int]:
        """Each struck entry, with the entry that struck it."""
        return dict(self.connection.execute(_STRUCK).all())

    def _entries(self, *conditions: ColumnElement[bool], last: int | None = None) -> list[int]:
        self.flush()
        query = select(standing.c.entry).where(*conditions).order_by(standing.c.entry.desc()).limit(last)
        return list(self.connection.scalars(query))[::-1]

    def latest(self, count: int) -> Sequence[int]:
        """The last few standing entries, other than undos, redos and the founding."""
        strikeable = standing.c.kind.in_(("play", "overturn", "correction"))
        return self._entries(standing.c.struck_by.is_(None), strikeable, last=count)

    def latest_command(self) -> int:
        self.flush()
        return self.connection.scalar(_LAST_COMMAND) or 0

    def of_command(self, command: int, *, rulings_only: bool = False) -> list[int]:
        conditions = [standing.c.command == command, *[standing.c.kind != "play"] * rulings_only]
        return [entry for entry in self._entries(*conditions) if entry not in self.struck]

    def struck_by(self, *strikers: int) -> list[int]:
        return sorted(entry for entry, by in self.struck.items() if by in strikers)
