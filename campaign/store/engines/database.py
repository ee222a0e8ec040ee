"""A campaign's database and its transactions, whatever the engine."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from combat.refusal import Refusal
from combat.spelling import action, flag

T = TypeVar("T")
LOCK_SECONDS = 30
NOTHING_STORED = "Nothing was stored."


def chunks(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def growing_chunks(items: Iterable[T]) -> Iterator[list[T]]:
    """Give chunks that start small and double, for a reader who may want only the first few items."""
    rest, size = iter(items), 8
    while chunk := list(islice(rest, size)):
        yield chunk
        size = min(size * 2, 500)


class Database(ABC):
    """The database that holds one campaign. Its `name` is safe to print."""

    name: str
    engine: Engine

    def __init__(self) -> None:
        self._current = threading.local()
        self._writer = threading.Lock()

    @property
    def file(self) -> Path | None:
        """The file that holds the campaign, unless a server does."""
        return None

    @contextmanager
    def transaction(self, *, write: bool, long: bool = False) -> Iterator[Connection]:
        """Begin a transaction, or join the one that this thread has open.

        A writer takes the lock before it reads. A `long` reader keeps no writer waiting, but may cost more to begin.
        """
        if joined := getattr(self._current, "connection", None):
            yield joined
            return
        with self.explaining(), self._writer if write else nullcontext(), self._begun(write, long) as connection:
            try:
                self._current.connection = connection
                yield connection
            finally:
                self._current.connection = None

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise self.explain(error) from error

    @abstractmethod
    def _begun(self, write: bool, long: bool) -> AbstractContextManager[Connection]:
        """Give a connection in a new transaction, which is committed unless the block fails."""

    def close(self) -> None:
        self.engine.dispose()

    def upgrade_privately(self, upgrade: Callable[[Connection], None]) -> bool:
        """Upgrade a private copy for later readers if the campaign is read-only, and say whether it is."""
        return False

    def busy(self) -> Refusal:
        return Refusal(
            f"Another command has been using {self.name} for over {LOCK_SECONDS} seconds.",
            f"{NOTHING_STORED} Try again when it has finished.",
            code="unavailable",
        )

    def not_a_campaign(self) -> Refusal:
        return Refusal(
            f"{self.name} is not a Myriad Chronicle campaign.",
            f"It has not been changed. Point to a campaign with {flag('campaign')}. "
            f"{action('init')} starts one, and {action('restore')} reads a backup.",
            code="bad_file",
        )

    @abstractmethod
    def explain(self, error: DBAPIError) -> Refusal:
        """Put a driver's error in the user's terms."""

    @abstractmethod
    def creating(self) -> AbstractContextManager["Database"]:
        """Give a database to fill, which becomes this one only if nothing goes wrong."""

    @abstractmethod
    def keep_safety_copy(self, revision: str) -> str:
        """Copy the campaign before a migration, under the write lock, and say where the copy is."""
