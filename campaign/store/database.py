"""A campaign's database and its transactions, whatever the engine."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from combat.refusal import Refusal

T = TypeVar("T")
LOCK_SECONDS = 30


def chunks(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


class Database(ABC):
    """`name` is safe to print."""

    name: str
    engine: Engine

    def __init__(self) -> None:
        self._current = threading.local()
        self._writer = threading.Lock()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Connection]:
        """One snapshot. A writer takes the lock before it reads. Nested calls join the outer one."""
        if joined := getattr(self._current, "connection", None):
            yield joined
            return
        try:
            with self._writer if write else nullcontext(), self.engine.connect() as connection:
                self.begin(connection, write)
                self._current.connection = connection
                try:
                    yield connection
                    connection.commit()
                finally:
                    self._current.connection = None
                if write:
                    self.after_commit(connection)
        except DBAPIError as error:
            raise self.explain(error) from error

    def close(self) -> None:
        self.engine.dispose()

    @abstractmethod
    def begin(self, connection: Connection, write: bool) -> None: ...

    def after_commit(self, connection: Connection) -> None:  # noqa: B027
        """Anything more that makes a write safe."""

    @abstractmethod
    def explain(self, error: DBAPIError) -> Refusal:
        """A driver's error in the user's terms."""

    @abstractmethod
    def creating(self) -> AbstractContextManager["Database"]:
        """A database to fill, which becomes this one only if nothing goes wrong."""

    @abstractmethod
    def keep_safety_copy(self, revision: str) -> None:
        """Called under the write lock, before a migration."""


def database_at(location: str) -> Database:
    from campaign.store.sqlite import SqliteFile

    return SqliteFile(location)
