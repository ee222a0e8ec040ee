"""A SQLite file as the system sees it: its address, its state, and the side files that lie by it."""

import logging
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from campaign.store.revision import REVISION, VERSION_TABLE

SIDE_FILES = ("-journal", "-wal", "-shm")
_HEADER_BYTES = 20
# Never closed: on POSIX, closing any descriptor of a file drops every lock that the process has on it.
_descriptors: dict[tuple[int, int], int] = {}


class Stamp(NamedTuple):
    """Which file bears a name, and when it was last written."""

    identity: tuple[int, int]
    size: int
    written: int


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns)


def uri(path: PurePath, options: str) -> str:
    """SQLite refuses a host in a URI, so the server of a UNC path goes into the path: file:////server/share."""
    address = path.as_uri().removeprefix("file://")
    return f"file://{address if address.startswith('/') else '//' + address}?{options}"


def side_file(path: Path, suffix: str) -> Path:
    """SQLite keeps these by the file itself, not by a link to it."""
    return Path(f"{os.path.realpath(path) if os.path.islink(path) else path}{suffix}")  # noqa: PTH114


def remove(path: Path, suffixes: tuple[str, ...] = ("", *SIDE_FILES)) -> None:
    for suffix in suffixes:
        with suppress(OSError):
            path.with_name(path.name + suffix).unlink()


def has_spilled(path: Path) -> bool:
    """Whether a writer has begun to change the file itself. Until then its journal starts with zeros."""
    try:
        with side_file(path, "-journal").open("rb") as journal:
            return any(journal.read(1))
    except OSError:
        return False


def in_wal_mode(path: Path) -> bool:
    """What the file's own header says. Asked, SQLite would say yes of any file with a -wal beside it."""
    if os.name == "nt":
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
    else:
        status = path.stat()
        identity = status.st_dev, status.st_ino
        if identity not in _descriptors:
            _descriptors[identity] = os.open(path, os.O_RDONLY)
        header = os.pread(_descriptors[identity], _HEADER_BYTES, 0)
    return header[18:] == b"\2\2"


def has_stray_wal(path: Path) -> bool:
    """Whether the -wal was left by another file of this name. SQLite would apply it all the same."""
    if not side_file(path, "-wal").exists():
        return False
    try:
        last = _row(path, "mode=ro&immutable=1", "SELECT entry, seal FROM seals ORDER BY entry DESC LIMIT 1")
    except sqlite3.Error:  # no campaign, or one that is whole only with its -wal
        return False
    if not in_wal_mode(path):
        return True
    try:  # a campaign's own -wal only ever adds to its history
        return bool(last) and not _row(path, "mode=ro", "SELECT 1 FROM seals WHERE entry = ? AND seal = ?", *last)
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT


def set_wal_aside(path: Path) -> None:
    with suppress(FileNotFoundError):  # another command was quicker
        aside = side_file(path, "-wal").replace(side_file(path, "-wal.bak"))
        side_file(path, "-shm").unlink(missing_ok=True)
        logging.getLogger("campaign").warning(
            "Note: an earlier file of this name left a side file behind. It has been set aside as %r.", aside.name
        )


def leave_wal_mode(connection: sqlite3.Connection) -> None:
    """Fold a campaign's -wal into it for good. That fails at once while another program has it open."""
    if connection.execute("PRAGMA journal_mode").fetchall() == [("wal",)]:
        with suppress(sqlite3.OperationalError):  # it is used as it is, and the next transaction tries again
            if connection.execute(f"SELECT 1 FROM {VERSION_TABLE} WHERE version_num <= ?", [REVISION]).fetchall():
                connection.execute("PRAGMA journal_mode=DELETE").fetchall()


def _row(path: Path, options: str, query: str, *values: object) -> tuple[object, ...]:
    with closing(sqlite3.connect(uri(path, options), uri=True)) as connection:
        return connection.execute(query, values).fetchone() or ()
