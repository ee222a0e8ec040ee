"""The group's data in and out: rosters, backups and restoring."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from campaign import results
from campaign.api.base import DEFAULT_LOCATION, Base, Location
from campaign.store.books import Progress
from campaign.store.seals import shortened
from campaign.store.store import Store
from combat.refusal import Refusal


class Carrying(Base):
    def backup(self, path: Location) -> results.BackedUp:
        """Write the whole history, secrets included, to a new JSON Lines file."""
        from campaign.history.verify import first_bad_entry
        from campaign.store.backup import lines

        self._outside_a_batch("backup")
        name = os.fspath(path)
        with self._looking(players=False) as lens:
            books = lens.books
            if os.path.lexists(name):
                raise _exists(name)
            if bad := first_bad_entry(books):
                raise Refusal(f"The history is damaged, so no backup was written. {bad[1].message}", bad[1].hint)
            _write_new(name, lines(books))
            return {"file": name, "entries": books.head, "seal": shortened(books.head, books.journal.head.seal)}

    @classmethod
    def restore(
        cls, backup: Location, location: Location = DEFAULT_LOCATION, *, progress: Progress | None = None
    ) -> Self:
        """Make a new campaign from a backup, with the same entries and seals. Nothing is ever overwritten."""
        from campaign.store.backup import Backup

        name = os.fspath(backup)
        try:
            file = Path(name).open("rb")  # noqa: SIM115
        except OSError as error:
            raise Refusal(f"{name} can't be read: {error.strerror}.", "Check the backup's name.") from None
        with file:
            source = Backup(file, name)
            with Store.creating(os.fspath(location), progress) as books:
                source.fill(books)
        return cls(location, progress=progress)


def _exists(name: str) -> Refusal:
    return Refusal(
        f"{name} already exists, and is never overwritten.", "Choose another name, such as one with the date."
    )


def _write_new(name: str, lines: Iterable[bytes]) -> None:
    """The file appears whole or not at all."""
    path = Path(name)
    partial = path.parent / f".backup-{os.urandom(4).hex()}.partial"
    try:
        with partial.open("xb") as file:
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
        path.touch(exist_ok=False)
        partial.replace(path)
    except FileExistsError:
        raise _exists(name) from None
    except OSError as error:
        raise Refusal(f"{name} can't be written: {error.strerror}.", "Choose another place.") from None
    finally:
        with suppress(OSError):
            partial.unlink()
