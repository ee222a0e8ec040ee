"""Keep backups while the table is open, on a thread of its own, so that no failure holds up play."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from campaign import Campaign
from campaign.api.table import TableReadings
from campaign.background import in_background
from campaign.backup_folder import BackupFolder, Kept
from combat.refusal import Refusal

DAILY = timedelta(days=1)
RETRY = timedelta(minutes=5)


class BackupState(NamedTuple):
    """When the `latest` backup was made, in UTC, and why the last attempt failed if it did."""

    latest: str | None = None
    failure: str | None = None


def folder_beside(campaign: Campaign) -> Path | None:
    """The folder for a campaign file's backups. A campaign on a server has none."""
    file = TableReadings(campaign).file
    return file and file.with_name(f"{file.name}-backups")


class BackupKeeper:
    """Backs up a campaign that has changed: at first, when a play session starts, and daily."""

    def __init__(self, campaign: Campaign, folder: Path, report: Callable[[str], None]) -> None:
        self._campaign, self._readings, self._folder, self._report = campaign, TableReadings(campaign), folder, report
        self._due: datetime | None = None
        self._session_entry: int | None = None
        self.state = BackupState()

    def running(self, every: float = 1.0) -> AbstractContextManager[None]:
        """Keep backups while the block runs. One that has begun is finished before the block ends."""

        def watch(stopped: threading.Event) -> None:
            self.check(datetime.now(UTC))
            while not stopped.wait(every):
                self.check(datetime.now(UTC))

        return in_background("backups", watch)

    def check(self, now: datetime) -> None:
        """Make a backup if one is due. A failure is reported once, and tried again after a pause."""
        try:
            session_entry = self._readings.position()["session_entry"]
            if self._due is None or now >= self._due or session_entry != self._session_entry:
                self._session_entry = session_entry
                self._back_up(now)
                self._due = now + DAILY
        except (Refusal, OSError) as error:
            failure = error.message if isinstance(error, Refusal) else f"{self._folder}: {error.strerror or error}."
            if self.state.failure is None:
                self._report(f"A backup failed, and will be tried again. {failure}")
            self.state, self._due = self.state._replace(failure=failure), now + RETRY

    def _back_up(self, now: datetime) -> None:
        with self._campaign.reading():
            at = self._readings.position()
            folder = BackupFolder(self._folder, at["founding"])
            kept = folder.kept()
            self.state = self.state._replace(latest=_time(kept))
            covered = any(each.session == at["session"] and each.entries >= at["session_entry"] for each in kept)
            session = None if covered else at["session"]
            if session or not kept or kept[-1].seal != at["seal"]:
                self._campaign.backup(path := folder.new_name(now, at["entries"], session))
                self.state = self.state._replace(latest=_time(folder.kept()))
                folder.prune(path)
        self.state = self.state._replace(failure=None)


def _time(kept: list[Kept]) -> str | None:
    return kept[-1].time.strftime("%Y-%m-%dT%H:%M:%SZ") if kept else None
