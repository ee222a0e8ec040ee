"""A campaign in one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from campaign.store.database import LOCK_SECONDS, NOTHING_STORED, Database
from combat.refusal import Refusal

_CHECKPOINT_SECONDS = 0.25


class SqliteFile(Database):
    def __init__(self, location: str, name: str | None = None) -> None:
        super().__init__()
        self.name = name or location
        self.path = Path(os.path.abspath(os.path.expanduser(location)))  # noqa: PTH100, PTH111
        self.engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1)

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(self.path.name + suffix)

    def _connect(self) -> sqlite3.Connection:
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise Refusal(
                f"There is no campaign file at {self.name}.",
                'Start one with `myriad init "TITLE"`, or point to yours with --campaign or MYRIAD_CAMPAIGN.',
            )
        mode = "mode=rw"
        if not (os.access(self.path, os.W_OK) and os.access(self.path.resolve().parent, os.W_OK)):
            # Without `immutable`, reading would need, and leave behind, files beside the campaign.
            mode = "mode=ro" if self._beside("-wal").exists() else "mode=ro&immutable=1"
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?{mode}",
            uri=True,
            timeout=LOCK_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            connection.executescript("PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA trusted_schema=OFF")
        except sqlite3.Error:
            connection.close()  # or its side files would stay behind
            raise
        return connection

    def begin(self, connection: Connection, write: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    def after_commit(self, connection: Connection, write: bool) -> None:
        """Move what has been written into the file itself, even while another process holds it open.

        A reader of an older snapshot holds that up. A writer waits a moment for it, and no
        longer: the reader finishes the job when it gets here.
        """
        deadline = time.monotonic() + _CHECKPOINT_SECONDS
        with suppress(DBAPIError):  # the entry is already durable, and the next command tries again
            while time.monotonic() < deadline:
                busy, written, moved = connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").one()
                if not busy and (moved == written or not write):
                    return
                time.sleep(0.005)

    def explain(self, error: DBAPIError) -> Refusal:
        code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
        match code:
            case sqlite3.SQLITE_NOTADB:
                return self.not_a_campaign()
            case sqlite3.SQLITE_READONLY:
                return Refusal(f"{self.name} is read-only.", "Make it and its folder writable, or work on a copy.")
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return Refusal(f"{self.name} can't be opened.", "Check its permissions, and its folder's.")
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return self.busy()
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return Refusal(
                    f"The disk that holds {self.name} is full or failing ({error.orig}).",
                    f"{NOTHING_STORED} The campaign is intact: free some space and try again.",
                )
        return Refusal(
            f"{self.name} is damaged ({error.orig}).",
            f"{NOTHING_STORED} Try `myriad verify` and `myriad rebuild`, or restore a backup.",
        )

    @contextmanager
    def creating(self) -> Iterator[Database]:
        exists = Refusal(f"{self.name} already exists, and is never overwritten.", "Choose another with --campaign.")
        if os.path.lexists(self.path):
            raise exists
        draft = SqliteFile(str(self._beside(f".{os.urandom(4).hex()}.new")), self.name)
        try:
            draft.path.touch(exist_ok=False)
            with closing(draft._connect()) as connection:
                connection.execute("PRAGMA journal_mode=WAL")
            yield draft
            with draft.engine.connect() as last:
                last.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            draft.close()
            self.path.touch(exist_ok=False)
            for suffix in ("-wal", "-shm"):  # left by a deleted namesake, and SQLite would apply them
                self._beside(suffix).unlink(missing_ok=True)
            draft.path.replace(self.path)
        except FileExistsError:
            raise exists from None
        except DBAPIError as error:
            raise self.explain(error) from error
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise Refusal(
                f"{self.name} can't be created: {cause}.",
                "Choose a folder that you can write to, with some space free.",
            ) from error
        finally:
            draft.close()
            _remove(draft.path)

    def keep_safety_copy(self, revision: str) -> str:
        copy = self._beside(suffix := f".schema-{revision}.bak")
        if self.path.name.endswith(suffix):
            raise Refusal(
                f"{self.name} is a safety copy, and opening it would upgrade it.", "Copy it under another name first."
            )
        partial = self._beside(".bak.partial")
        try:
            _remove(partial)
            partial.touch(mode=self.path.stat().st_mode & 0o777)  # it holds the same secrets
            with closing(self._connect()) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
            partial.replace(copy)
        except (OSError, sqlite3.Error) as error:
            _remove(partial)
            raise Refusal(
                f"{self.name} needs upgrading, and its safety copy can't be written: {error}.",
                "The campaign has not been changed. Free some space, or move it to a folder that you can write to.",
            ) from error
        return copy.name


def _remove(scratch: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        with suppress(OSError):
            scratch.with_name(scratch.name + suffix).unlink()
