"""The whole history as JSON Lines: an opening line, a line for each entry, what was announced, and a closing line.

An event's stored bytes are JSON already, so they go into their line as they are, and come out of it
again undecoded. Nothing is serialised twice, and every seal survives.
"""

import codecs
import hashlib
from collections.abc import Iterator
from typing import Annotated, Any, BinaryIO

import msgspec

from campaign.store.backups import announcements
from campaign.store.backups.checks import BackupChecks
from campaign.store.engines.database import chunks
from campaign.store.journal.journal import Sealed
from campaign.store.rebuild import rebuild
from campaign.store.tables import LARGEST
from campaign.store.transaction import Transaction
from combat.refusal import Refusal
from combat.spelling import action, flag

FORMAT = "myriad-chronicle backup"
VERSION = 2  # adds what was announced. A backup with none of that is written as version 1.
MAX_LINE = 32_000_000

_FLUSH_EVERY = 1_000


class _Event(msgspec.Struct, forbid_unknown_fields=True):
    type: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z]{1,60}\.[0-9]{1,9}\Z")]
    data: msgspec.Raw


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    entry: Annotated[int, msgspec.Meta(ge=0, le=LARGEST)]
    seal: str
    events: list[_Event]


def lines(transaction: Transaction) -> Iterator[bytes]:
    head, announced = transaction.journal.head, list(announcements.lines(transaction.connection))
    if announced:
        yield _line({"format": FORMAT, "version": VERSION, "entries": head.entry, "announced": len(announced)})
    else:
        yield _line({"format": FORMAT, "version": 1, "entries": head.entry})
    for page in chunks(range(1, head.entry + 1)):
        for sealed in transaction.journal.sealed(page):
            events = [_Event(topic, msgspec.Raw(state)) for topic, state in sealed.events]
            line = _line(_Entry(sealed.number, sealed.seal, events))
            if len(line) >= MAX_LINE:
                raise Refusal(
                    f"E{sealed.number} is over {MAX_LINE // 10**6} MB, the limit for a line of a backup.",
                    "Copy the campaign's file instead.",
                    code="over_limit",
                )
            yield line
        transaction.progress("Writing the backup", page[-1], head.entry)
    yield from (line + b"\n" for line in announced)
    yield _line(_closing(head.entry, head.seal, announced))


def _closing(entries: int, seal: str, announced: list[bytes]) -> dict[str, object]:
    """Give the closing line's fields. No seal covers what was announced, so that has a digest of its own."""
    digest = {"announced": hashlib.sha256(b"\n".join(announced)).hexdigest()} if announced else {}
    return {"end": entries, "seal": seal, **digest}


def _line(record: object) -> bytes:
    return msgspec.json.encode(record) + b"\n"


class Backup:
    """A backup being read. Its opening line is checked at once, before any campaign is made."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name, self._number = file, name, 1
        opening = _fields(file.readline(1_000).removeprefix(codecs.BOM_UTF8))
        version, entries = opening.get("version"), opening.get("entries")
        if opening.get("format") != FORMAT:
            raise Refusal(
                f"{name} is not a Myriad Chronicle backup: it lacks the opening line.",
                f"Name a file written by {action('backup')}, in UTF-8. "
                f"A campaign's own file is opened with {flag('campaign')}.",
                code="bad_file",
            )
        if type(version) is int and version > VERSION:
            raise Refusal(
                f"{name} was made by a newer release.",
                "Upgrade myriad-chronicle. No campaign was created.",
                code="newer_release",
            )
        announced = opening.get("announced", 0)
        counted = type(entries) is int and 0 < entries <= LARGEST and type(announced) is int and announced >= 0
        if not counted or version != (VERSION if announced else 1):
            raise self._unsound("the opening line has been altered")
        self._entries: int = opening["entries"]
        self._announced: int = announced

    def fill(self, transaction: Transaction) -> None:
        """Store every entry in an empty campaign, checking each on the way in."""
        journal, checks = transaction.journal, BackupChecks()
        for number in range(1, self._entries + 1):
            sealed = self._append(transaction, number)
            try:
                entry = sealed.decode()
            except Refusal as refusal:
                raise self._unsound(f"E{number} can't be read. {refusal.message.rstrip('.')}") from None
            if flaw := checks.flaw(entry):
                raise self._unsound(f"E{number} {flaw}")
            if number % _FLUSH_EVERY == 0:
                journal.flush()
                transaction.progress("Reading the backup", number, self._entries)
        announced = [self._restore_announced(transaction, checks) for _ in range(self._announced)]
        if _fields(self._next()) != _closing(self._entries, journal.head.seal, announced):
            raise self._unsound("the closing line is cut off, or does not match the lines before it")
        if self._next():
            raise self._unsound("there is more after the closing line")
        journal.flush()
        rebuild(transaction)

    def _append(self, transaction: Transaction, number: int) -> Sealed:
        line = self._next()
        if not line:
            raise self._unsound(f"it is cut off after {number - 1:,} of its {self._entries:,} entries")
        try:
            stated = msgspec.json.decode(line.decode(), type=_Entry)
        except (ValueError, RecursionError):
            raise self._unsound(f"E{number} is cut off, missing or altered") from None
        if stated.entry != number:
            raise self._unsound(f"E{stated.entry} stands where E{number} should")
        sealed = transaction.journal.append_stored([(event.type, bytes(event.data)) for event in stated.events])
        if sealed.seal != stated.seal:
            raise self._unsound(f"E{number} does not match its seal, so it has been altered")
        return sealed

    def _restore_announced(self, transaction: Transaction, checks: BackupChecks) -> bytes:
        line = self._next().strip()
        try:
            announcements.restore(transaction.connection, line, checks)
        except (ValueError, RecursionError):
            raise self._unsound("the record of what was announced is cut off or altered") from None
        return line

    def _next(self) -> bytes:
        """The next line that is not blank, or nothing at the end."""
        while True:
            line = self._file.readline(MAX_LINE)
            self._number += 1
            if len(line) == MAX_LINE:
                raise self._unsound(f"the line is over the limit of {MAX_LINE // 10**6} MB")
            if not line.isspace():
                return line

    def _unsound(self, cause: str) -> Refusal:
        return Refusal(
            f"{self._name}, line {self._number}: {cause}.",
            f"No campaign was created. Use another copy, exactly as {action('backup')} wrote it.",
            code="damaged",
        )


def _fields(line: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(line, type=dict[str, Any])
    except (ValueError, RecursionError):
        return {}
