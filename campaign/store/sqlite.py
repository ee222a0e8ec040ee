"""A campaign in one SQLite file, with a rollback journal.

People copy, sync and replace that file. So a writer opens it afresh by name, and so does a reader if it has
changed at all. No lock is held between transactions.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from campaign.store import sqlite_files as files
from campaign.store.database import LOCK_SECONDS, NOTHING_STORED, Database
from campaign.store.revision import VERSION_TABLE
from campaign.store.snapshots import MovableConnection, Readers
from campaign.store.sqlite_files import Stamp, side_file, stamp_of
from combat.refusal import Refusal
from combat.spelling import action, flag, prose

# EXTRA also syncs the journal's removal, which is the commit. macOS empties the drive's cache only for `fullfsync`.
_SETTINGS = "PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; PRAGMA foreign_keys=ON; PRAGMA trusted_schema=OFF"
# A writer keeps this many changed pages (49 MB) in memory. Until it has more, only its commit touches the file.
_UNSPILLED_PAGES = 12_000
# A reader may keep others waiting for about as long as making way for them would take.
_PATIENCE_SECONDS = 0.25
_BYTES_COPIED_A_SECOND = 200e6


class SqliteFile(Database):
    def __init__(self, location: str, name: str | None = None) -> None:
        super().__init__()
        self.name = name or location
        self.path = Path(os.path.abspath(os.path.expanduser(location)))  # noqa: PTH100, PTH111
        self.engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)
        self._readers = Readers(self.busy)
        self._idle: dict[object, sqlite3.Connection] = {}  # the last reader's, by the state in which it saw the file
        self._upgraded: tuple[object, sqlite3.Connection] | None = None

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(self.path.name + suffix)

    @property
    def read_only(self) -> bool:
        return not (os.access(self.path, os.W_OK) and os.access(self.path.resolve().parent, os.W_OK))

    def _connect(self) -> MovableConnection:
        return MovableConnection(vars(self._current).pop("reused", None) or self._open())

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
            raise self._closed_to_us() from error
        connection = sqlite3.connect(
            files.uri(self.path, mode), uri=True, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.executescript(f"{_SETTINGS}; PRAGMA cache_spill={_UNSPILLED_PAGES}")
            if mode == "mode=rw":
                files.leave_wal_mode(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _mode(self) -> str:
        stray = files.has_stray_wal(self.path)
        if not self.read_only:
            if stray:
                files.set_wal_aside(self.path)
            return "mode=rw"
        # `immutable` ignores a -wal. Without it, reading a file in WAL mode would make one and leave it behind.
        alone = stray or (files.in_wal_mode(self.path) and not side_file(self.path, "-wal").exists())
        return "mode=ro&immutable=1" if alone else "mode=ro"

    def begin(self, connection: Connection, write: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
        connection.exec_driver_sql("PRAGMA schema_version").all()  # a reader has no lock until it reads

    @contextmanager
    def _begun(self, write: bool) -> Iterator[Connection]:
        with self._writing() if write else self._reading() as connection:
            yield connection

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        opened = stamp_of(self.path)
        if opened and self.read_only and self.path.is_file():
            raise self._read_only()
        with self.engine.connect() as connection:
            self.begin(connection, write=True)
            locked, file = self._locked_stamp(connection), _movable(connection).file
            try:
                yield connection
            except Exception:
                self._check_unchanged(opened, locked, file)  # which would be the real cause
                raise
            # A turn is quicker than SQLite's sleeping and trying again. After a spill, the readers wait for us.
            with nullcontext() if files.has_spilled(self.path) else self._readers.turn():
                self._check_unchanged(opened, locked, file)
                connection.commit()
            if not self._is_still(opened):
                raise self._replaced()

    def _check_unchanged(self, opened: Stamp | None, locked: Stamp | None, file: sqlite3.Connection) -> None:
        overwritten = self._overwritten(locked) and file.in_transaction and not files.has_spilled(self.path)
        if overwritten or not self._is_still(opened):
            raise self._replaced()

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._readers.turn() as end_turn:
            state = stamp_of(self.path), stamp_of(side_file(self.path, "-wal"))
            self._current.reused = self._idle.pop(state, None)
            self._close_idle()
            with self.engine.connect() as connection:
                connection.info["state"], movable = state, _movable(connection)
                self.begin(connection, write=False)
                if self._upgraded and self._upgraded[0] == state and self.read_only:
                    movable.move_to(self._upgraded[1])
                    yield connection
                    return
                locked = self._locked_stamp(connection)
                with self._watched(connection, locked, end_turn):
                    yield connection
                # Windows lets nobody replace a file that is open.
                if locked and not connection.info.get("copied") and os.name != "nt":
                    movable.kept, self._idle[state] = True, movable.file

    @contextmanager
    def _watched(self, connection: Connection, locked: Stamp | None, end_turn: Callable[[], None]) -> Iterator[None]:
        notes = connection.info

        def copied() -> None:
            if not self._overwritten(locked):  # from now on the file may change
                notes["copied"] = True
            end_turn()

        try:
            with self._readers.making_way(
                _movable(connection),
                after_seconds=max(_PATIENCE_SECONDS, (locked.size if locked else 0) / _BYTES_COPIED_A_SECOND),
                writer_waits=lambda: side_file(self.path, "-journal").exists(),
                copied=copied,
            ):
                yield
        finally:
            if not notes.get("copied") and self._overwritten(locked):
                raise self._replaced()

    def _locked_stamp(self, connection: Connection) -> Stamp | None:
        """The file as it must stay while it is locked. In WAL mode, others may rightly write to it meanwhile."""
        return None if connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal" else stamp_of(self.path)

    def _is_still(self, opened: Stamp | None) -> bool:
        now = stamp_of(self.path)
        return bool(opened and now and now.identity == opened.identity)

    def _overwritten(self, locked: Stamp | None) -> bool:
        """In place, by something such as `cp` that knows nothing of locks."""
        return self._is_still(locked) and stamp_of(self.path) != locked

    def upgrade_privately(self, connection: Connection, upgrade: Callable[[], None]) -> bool:
        """The snapshot serves later readers too, until the file changes."""
        if not self.read_only:
            return False
        movable, snapshot = _movable(connection), None
        with movable.lock:
            if movable.target is movable.file:  # otherwise it has made way, and has a snapshot for this once
                movable.move_to(snapshot := self._snapshot(movable))
                connection.info["copied"] = True
                self._forget_upgraded()
                self._upgraded = None, snapshot  # of no state of the file, until it is whole
        movable.target.execute("BEGIN")
        upgrade()
        movable.target.commit()
        if snapshot:
            self._upgraded = connection.info["state"], snapshot
        return True

    def _snapshot(self, movable: MovableConnection) -> sqlite3.Connection:
        try:
            return movable.snapshot()
        except sqlite3.Error as error:
            raise Refusal(
                f"{self.name} is read-only and needs upgrading, and no temporary copy can be made: {error}.",
                "Free some space in the temporary folder, or work on a copy that you can write to.",
                code="unavailable",
            ) from error

    def _forget_upgraded(self) -> None:
        if self._upgraded:
            self._upgraded[1].close()
            self._upgraded = None

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.popitem()[1].close()

    def close(self) -> None:
        self._close_idle()
        self._forget_upgraded()
        super().close()

    def _replaced(self) -> Refusal:
        return Refusal(
            f"{self.name} was replaced, moved or deleted while this command was using it.",
            f"{NOTHING_STORED} See {action('log')} for what the file holds now, and try again.",
            code="unavailable",
        )

    def _read_only(self) -> Refusal:
        return Refusal(
            f"{self.name} is read-only.", "Make it and its folder writable, or work on a copy.", code="unavailable"
        )

    def _closed_to_us(self) -> Refusal:
        return Refusal(f"{self.name} can't be opened.", "Check its permissions, and its folder's.", code="unavailable")

    def explain(self, error: DBAPIError) -> Refusal:
        code = getattr(error.orig, "sqlite_errorcode", 0)
        if code == sqlite3.SQLITE_READONLY_DBMOVED:
            return self._replaced()
        if str(error.orig) == f"no such table: {VERSION_TABLE}":
            return self.not_a_campaign()
        match code & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                return self.not_a_campaign()
            case sqlite3.SQLITE_READONLY:
                return self._read_only()
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return self._closed_to_us()
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return self.busy()
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return Refusal(
                    f"The disk that holds {self.name} is full or failing ({error.orig}).",
                    f"{NOTHING_STORED} The campaign is intact: free some space and try again.",
                    code="unavailable",
                )
        return Refusal(
            f"{self.name} is damaged ({error.orig}).",
            f"{NOTHING_STORED} Try {action('verify')} and {action('rebuild')}, or restore a backup.",
            code="damaged",
        )

    @contextmanager
    def creating(self) -> Iterator[Database]:
        exists = Refusal(
            f"{self.name} already exists, and is never overwritten.",
            f"Choose another with {flag('campaign')}.",
            code="already_exists",
        )
        if os.path.lexists(self.path):
            raise exists
        draft = SqliteFile(str(self._beside(f".{os.urandom(4).hex()}.new")), self.name)
        try:
            draft.path.touch(exist_ok=False)
            yield draft
            self._become(draft.path)
        except FileExistsError:
            raise exists from None
        except OSError as error:
            raise Refusal(
                f"{self.name} can't be created: {error.strerror}.",
                "Choose a folder that you can write to, with some space free.",
                code="unavailable",
            ) from error
        finally:
            draft.close()
            files.remove(draft.path)

    def _become(self, draft: Path) -> None:
        try:
            self.path.touch(exist_ok=False)
            files.remove(self.path, files.SIDE_FILES)  # left by a deleted namesake, and SQLite would apply them
            draft.replace(self.path)
        except FileExistsError:
            raise
        except BaseException:
            claimed = stamp_of(self.path)
            if claimed and not claimed.size:
                files.remove(self.path)
            raise
        with suppress(OSError):  # not every system can sync a folder
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def keep_safety_copy(self, revision: str) -> str:
        copy = self._beside(suffix := f".schema-{revision}.bak")
        if self.path.name.endswith(suffix):
            raise Refusal(
                f"{self.name} is a safety copy, and opening it would upgrade it.",
                "Copy it under another name first.",
                code="invalid_argument",
            )
        partial = self._beside(".bak.partial")
        try:
            files.remove(partial)
            partial.touch(mode=self.path.stat().st_mode & 0o777)  # it holds the same secrets
            with closing(self._open()) as source, closing(sqlite3.connect(partial)) as target:
                target.execute("PRAGMA fullfsync=ON")
                source.backup(target)
            partial.replace(copy)
        except (OSError, sqlite3.Error) as error:
            raise Refusal(
                f"{self.name} needs upgrading, and its safety copy can't be written: {error}.",
                "The campaign has not been changed. Free some space, or move it to a folder that you can write to.",
                code="unavailable",
            ) from error
        finally:
            files.remove(partial)
        return copy.name


def _movable(connection: Connection) -> MovableConnection:
    return cast(MovableConnection, connection.connection.dbapi_connection)
