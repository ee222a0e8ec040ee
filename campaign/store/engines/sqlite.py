"""A campaign in one SQLite file, with a rollback journal.

People copy, sync and replace that file. So a writer opens it afresh by name, and so does a reader if it has
changed at all. No lock is held between transactions.

No writer can commit while anyone reads the file, so a long reader copies it first, and reads that snapshot.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from campaign.files import path_of
from campaign.store.engines import sqlite_files as files
from campaign.store.engines import sqlite_leftovers as leftovers
from campaign.store.engines import sqlite_refusals as refusals
from campaign.store.engines.database import LOCK_SECONDS, Database
from campaign.store.engines.sqlite_connections import FileConnection, driver_of, temporary_database
from campaign.store.engines.sqlite_files import Stamp, side_file, stamp_of
from campaign.store.engines.sqlite_new_files import drafting, safety_copy
from campaign.store.revision import REVISION, VERSION_TABLE
from combat.refusal import Refusal
from combat.spelling import action, flag, prose

# EXTRA also syncs the journal's removal, which is the commit. macOS empties the drive's cache only for `fullfsync`.
_SETTINGS = "PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; PRAGMA foreign_keys=ON; PRAGMA trusted_schema=OFF"
# Long enough for another command to finish with a file in WAL mode.
_WAL_SECONDS = 3


class SqliteFile(Database):
    # Changed pages stay in memory, so only a commit touches the file, after checking that it is still the same one.
    _spill = "OFF"

    def __init__(self, location: str, name: str | None = None) -> None:
        super().__init__()
        self.name = name or location
        self.path = Path(os.path.abspath(path_of(location)))  # noqa: PTH100
        self.engine = create_engine("sqlite://", creator=self._open, poolclass=NullPool)
        self._snapshots = create_engine("sqlite://", creator=temporary_database, poolclass=NullPool)
        self._turn_lock = threading.Lock()
        self._idle: dict[object, Connection] = {}  # the last reader's, by the state in which it saw the file

    @property
    def file(self) -> Path:
        return self.path

    @property
    def read_only(self) -> bool:
        return not (os.access(self.path, os.W_OK) and os.access(self.path.resolve().parent, os.W_OK))

    def _open(self) -> sqlite3.Connection:
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise Refusal(
                f"There is no campaign file at {self.name}.",
                f"Start one with {action('init', prose('TITLE'))}, "
                f"or point to yours with {flag('campaign')} or MYRIAD_CAMPAIGN.",
                code="not_found",
            )
        try:
            mode = self._mode()
        except OSError as error:
            raise refusals.closed_to_us(self) from error
        connection = sqlite3.connect(
            files.uri(self.path, mode),
            uri=True,
            timeout=LOCK_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            factory=FileConnection,
        )
        try:
            connection.executescript(f"{_SETTINGS}; PRAGMA cache_spill={self._spill}")
            if mode == "mode=rw":
                _leave_wal_mode(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _mode(self) -> str:
        if not self.read_only:
            leftovers.set_strays_aside(self.path)
            return "mode=rw"
        # `immutable` ignores side files. Without it, reading a file in WAL mode would make a -wal and leave it behind.
        lacks_wal = files.in_wal_mode(self.path) and not side_file(self.path, "-wal").exists()
        alone = lacks_wal or leftovers.has_stray(self.path)
        return "mode=ro&immutable=1" if alone else "mode=ro"

    @contextmanager
    def _begun(self, write: bool, long: bool) -> Iterator[Connection]:
        if write or not long:
            with self._writing() if write else self._reading() as connection:
                yield connection
            return
        with self._snapshots.connect() as snapshot:
            with self._reading() as connection:
                self._copy(connection, snapshot)
            _begin(snapshot, write=False)
            yield snapshot

    def _copy(self, source: Connection, snapshot: Connection) -> None:
        try:
            driver_of(source).backup(driver_of(snapshot))
        except sqlite3.Error as error:
            raise refusals.no_snapshot(self, error) from error

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Wait until no other thread is reading or committing.

        SQLite gives a process one lock for all its readers, so readers that overlapped would never let go of it,
        and a writer in another process would starve.
        """
        if not self._turn_lock.acquire(timeout=LOCK_SECONDS):
            raise self.busy()
        try:
            yield
        finally:
            self._turn_lock.release()

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        if stamp_of(self.path) and self.read_only and self.path.is_file():
            raise refusals.read_only(self)
        self._wait_until_out_of_wal_mode()
        opened = stamp_of(self.path)
        with self.engine.connect() as connection:
            _begin(connection, write=True)
            locked, file = self._locked_stamp(connection), driver_of(connection)
            try:
                leftovers.mark(connection, self.path)
                yield connection
            except Exception:
                self._check_unchanged(opened, locked, file)  # which would be the real cause
                raise
            # A turn is quicker than SQLite's sleeping and trying again.
            with self._turn():
                self._check_unchanged(opened, locked, file)
                connection.commit()
            if not self._is_still(opened):
                raise refusals.replaced(self)

    def _wait_until_out_of_wal_mode(self) -> None:
        """Wait for other programs to let go of a file in WAL mode.

        A write in that mode is missing from a copy of the file, and SQLite up to 3.51.2 can lose it.
        """
        wal, deadline = side_file(self.path, "-wal"), time.monotonic() + _WAL_SECONDS
        while stamp_of(wal):
            if time.monotonic() > deadline:
                raise refusals.held_in_wal_mode(self)
            time.sleep(0.05)
            self.engine.connect().close()  # which folds it in, if nobody else has the file open

    def _check_unchanged(self, opened: Stamp | None, locked: Stamp | None, file: sqlite3.Connection) -> None:
        overwritten = self._overwritten(locked) and file.in_transaction
        if overwritten or not self._is_still(opened):
            raise refusals.replaced(self)

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._turn():
            state, locked = self._state(), None
            connection = self._idle.pop(state, None)
            self._close_idle()
            connection = connection or self.engine.connect()
            private = connection.engine is self._snapshots
            try:
                _begin(connection, write=False)
                locked = None if private else self._locked_stamp(connection)
                yield connection
            finally:
                overwritten = self._overwritten(locked)
                # Windows lets nobody replace a file that is open.
                if (private or (locked and os.name != "nt")) and not (overwritten or connection.invalidated):
                    connection.rollback()
                    self._idle[state] = connection
                else:
                    connection.close()
                if overwritten:
                    raise refusals.replaced(self)

    def _state(self) -> tuple[Stamp | None, Stamp | None]:
        return stamp_of(self.path), stamp_of(side_file(self.path, "-wal"))

    def _locked_stamp(self, connection: Connection) -> Stamp | None:
        """Stamp the file as it must stay while locked. In WAL mode, others may rightly write to it meanwhile."""
        return None if connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal" else stamp_of(self.path)

    def _is_still(self, opened: Stamp | None) -> bool:
        now = stamp_of(self.path)
        return bool(opened and now and now.identity == opened.identity)

    def _overwritten(self, locked: Stamp | None) -> bool:
        """Whether the file was changed in place, by something such as `cp` that knows nothing of locks."""
        return self._is_still(locked) and stamp_of(self.path) != locked

    def upgrade_privately(self, upgrade: Callable[[Connection], None]) -> bool:
        """Upgrade a snapshot of a read-only file. Readers are given that until the file changes."""
        if not self.read_only:
            return False
        state = self._state()
        with self.transaction(write=False, long=True) as snapshot:
            upgrade(snapshot)
            snapshot.commit()
            with self._turn():
                self._close_idle()
                self._copy(snapshot, upgraded := self._snapshots.connect())
                self._idle[state] = upgraded
        return True

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.popitem()[1].close()

    def close(self) -> None:
        self._close_idle()
        super().close()

    def explain(self, error: DBAPIError) -> Refusal:
        return refusals.explain(self, error)

    @contextmanager
    def creating(self) -> Iterator[Database]:
        with drafting(self.path, self.name) as path, closing(_Draft(str(path), self.name)) as draft:
            yield draft

    def keep_safety_copy(self, revision: str) -> str:
        return safety_copy(self.path, self.name, revision, self._open).name


class _Draft(SqliteFile):
    """A campaign that is being made. Nobody else knows its name, so a vast one may go to the disk as it grows."""

    _spill = "ON"

    def _locked_stamp(self, connection: Connection) -> None:
        return None


def _begin(connection: Connection, write: bool) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
    connection.exec_driver_sql("PRAGMA schema_version").all()  # a reader has no lock until it reads


def _leave_wal_mode(connection: sqlite3.Connection) -> None:
    """Fold a campaign's -wal into it for good. That fails at once while another program has it open."""
    if connection.execute("PRAGMA journal_mode").fetchall() == [("wal",)]:
        with suppress(sqlite3.OperationalError):  # it is used as it is, and the next transaction tries again
            if connection.execute(f"SELECT 1 FROM {VERSION_TABLE} WHERE version_num <= ?", [REVISION]).fetchall():
                connection.execute("PRAGMA journal_mode=DELETE").fetchall()
