"""Open or create a campaign, and hand out its books one transaction at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, insert, inspect, select

from campaign.store import tables
from campaign.store.application import Chronicle
from campaign.store.books import Books, Progress
from campaign.store.database import Database, database_at
from campaign.store.sqlite import not_a_campaign
from combat.refusal import Refusal


class Store:
    def __init__(self, database: Database, progress: Progress | None) -> None:
        self.database = database
        self._chronicle = Chronicle(database)
        self._progress = progress

    @classmethod
    def open(cls, location: str, progress: Progress | None = None) -> "Store":
        """An older campaign is upgraded, after a safety copy. A newer one is refused untouched."""
        store = cls(database_at(location), progress)
        try:
            with store.database.transaction(write=False) as connection:
                current = store._revision(connection) == tables.REVISION and _derived_is_current(connection)
            if not current:
                store._upgrade()
        except BaseException:
            store.database.close()
            raise
        return store

    @classmethod
    @contextmanager
    def creating(cls, location: str, progress: Progress | None = None) -> Iterator[Books]:
        """The books of a new campaign, which comes to exist only if the block succeeds."""
        from campaign.store.migrating import upgrade

        with database_at(location).creating() as database, cls(database, progress).books(write=True) as books:
            upgrade(books.connection)
            books.connection.execute(insert(tables.derived), {"version": tables.DERIVED_VERSION})
            yield books

    @contextmanager
    def books(self, *, write: bool) -> Iterator[Books]:
        with self.database.transaction(write=write) as connection:
            books = Books(self._chronicle, connection, self._progress)
            yield books
            books.flush()

    def _revision(self, connection: Connection) -> str:
        if not inspect(connection).has_table(tables.VERSION_TABLE):
            raise not_a_campaign(self.database.name)
        revision = str(connection.exec_driver_sql(f"SELECT version_num FROM {tables.VERSION_TABLE}").scalar())
        if revision not in {f"{number:04}" for number in range(1, int(tables.REVISION) + 1)}:
            raise Refusal(
                f"{self.database.name} was made by a newer release.",
                "Upgrade myriad-chronicle. The campaign has not been changed.",
            )
        return revision

    def _upgrade(self) -> None:
        from campaign.store.deriving import rebuild

        with self.books(write=True) as books:  # asked again under the lock: another process may have done it
            revision = self._revision(books.connection)
            if revision != tables.REVISION:
                from campaign.store.migrating import upgrade

                self.database.keep_safety_copy(revision)
                upgrade(books.connection)
            if not _derived_is_current(books.connection):
                rebuild(books)


def _derived_is_current(connection: Connection) -> bool:
    return bool(connection.scalar(select(tables.derived.c.version)) == tables.DERIVED_VERSION)
