"""An entry in the making."""

from collections.abc import Callable, Iterable, Sequence

from campaign.ledger.ledger import Ledger
from campaign.ledger.projection import apply
from campaign.ledger.things import Thing
from combat.facts import Event
from combat.rulebook import Rulebook


class Draft(Ledger):
    """Collects one entry's events, and reads as the ledger would with them applied."""

    def __init__(self, ledger: Ledger, entry: int, last_number: Callable[[str], int]) -> None:
        self.entry = entry
        self.events: list[Event] = []
        self.warnings: list[str] = []
        self._ledger = ledger
        self._last_number = last_number
        self._issued: dict[str, int] = {}
        self._changed: dict[str, Thing | None] = {}

    def add(self, event: Event) -> None:
        self.events.append(event)
        if subject := event.subject:
            self._changed[subject] = apply(None if event.creates else self.get(subject), event, self.entry)

    def new_id(self, kind: str) -> str:
        self._issued[kind] = self._issued.get(kind, 0) + 1
        return f"{kind}{self._last_number(kind) + self._issued[kind]}"

    def get(self, thing: str) -> Thing | None:
        return self._changed[thing] if thing in self._changed else self._ledger.get(thing)

    def many(self, things: Sequence[str]) -> list[Thing]:
        found = (self._changed.get(thing.id, thing) for thing in self._ledger.many(things))
        return [thing for thing in found if thing]

    def filed(self, heading: str) -> Iterable[str]:
        return self._ledger.filed(heading)

    def stands(self, entry: int) -> bool:
        return entry == self.entry or self._ledger.stands(entry)

    def as_of(self, entry: int) -> Ledger:
        return self._ledger.as_of(entry)

    def rulebook(self, entry: int) -> Rulebook:
        return self._ledger.rulebook(entry)
