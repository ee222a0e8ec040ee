"""The derived table of which entries stand."""

from collections.abc import Sequence
from functools import cached_property

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from campaign.store.entry import Entry
from campaign.store.tables import standing

_STRIKEABLE = standing.c.kind.in_(("play", "overturn"))
_STANDS = standing.c.struck_by.is_(None)


def standing_row(entry: Entry) -> dict[str, object]:
    return {"entry": entry.number, "command": entry.header.command, "kind": entry.kind, "session": entry.header.session}


class Standing:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._pending: list[dict[str, object]] = []

    def add(self, entry: Entry) -> None:
        self._pending.append(standing_row(entry))

    def flush(self) -> None:
        if self._pending:
            self._connection.execute(insert(standing), self._pending)
            self._pending = []

    def change(self, changes: dict[int, int | None]) -> None:
        self.flush()
        if changes:
            statement = update(standing).where(standing.c.entry == bindparam("e")).values(struck_by=bindparam("by"))
            self._connection.execute(statement, [{"e": entry, "by": by} for entry, by in changes.items()])
            vars(self).pop("struck", None)

    @cached_property
    def struck(self) -> dict[int, int]:
        """Each struck entry, with the entry that struck it."""
        query = select(standing.c.entry, standing.c.struck_by).where(standing.c.struck_by > 0)
        return dict(self._connection.execute(query).all())

    def _entries(self, *conditions: ColumnElement[bool], last: int | None = None) -> list[int]:
        self.flush()
        query = select(standing.c.entry).where(*conditions).order_by(standing.c.entry.desc()).limit(last)
        return list(self._connection.scalars(query))[::-1]

    def latest(self, count: int) -> Sequence[int]:
        """The last few standing entries, other than undos, redos and the founding."""
        return self._entries(_STANDS, _STRIKEABLE, last=count)

    def latest_command(self) -> int:
        self.flush()
        return self._connection.scalar(select(standing.c.command).order_by(standing.c.entry.desc()).limit(1)) or 0

    def of_command(self, command: int) -> list[int]:
        return [entry for entry in self._entries(standing.c.command == command) if entry not in self.struck]

    def in_session(self, session: int) -> list[int]:
        return self._entries(standing.c.session == session)

    def struck_by(self, striker: int) -> list[int]:
        return sorted(entry for entry, by in self.struck.items() if by == striker)
