"""The eventsourcing application. A campaign is one stream, so it is the unit of consistency."""

from collections.abc import Iterator
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import ApplicationRecorder, JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from campaign.store.engines.database import Database
from campaign.store.journal.recorder import CoreRecorder

STREAM = "campaign"
PAGE = 2_000


class SealedMapper(Mapper[Any]):
    """Leaves an event as it is stored, with its sealed bytes, and never imports what a topic names."""

    def to_stored_event(self, domain_event: Any) -> Any:
        return domain_event

    def to_domain_event(self, stored_event: StoredEvent) -> StoredEvent:
        return stored_event


class Chronicle(Application[Any]):
    """The library's application, on a campaign's database.

    It uses no aggregate cache and no snapshots: one survives a rollback, the other goes stale unseen.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Ignore the process's environment, where PERSISTENCE_MODULE and its like would change the store."""
        return Environment(name, {})

    def construct_mapper(self) -> SealedMapper:
        return SealedMapper(JSONTranscoder())

    def construct_recorder(self) -> ApplicationRecorder:
        return CoreRecorder(self.database)

    def stream(self) -> Iterator[StoredEvent]:
        """Read every event, a page at a time, so that a fold's memory does not grow with the history."""
        last = 0
        while page := list[Any](self.events.get(STREAM, gt=last, limit=PAGE)):
            yield from page
            last = page[-1].originator_version
