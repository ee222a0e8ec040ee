"""Whether entries from outside could have been written here. A seal can't tell: anyone can compute one.

No rule of the game is run, only what loading relies on: every reference leads to something of its kind.
"""

from collections import Counter
from collections.abc import Iterator

from campaign.ledger.events import CampaignFounded, RulebookAdopted
from campaign.ledger.things import GAME
from campaign.store.entry import Entry, EntryBegun, Strike
from combat.facts import Event

_LARGEST = 2**31 - 1
_SUBJECTS = {"character": "C", "asset": "A", "lien": "L", "world": "W", "scenario": "S", "dispatch": "D", "game": "G"}


class Coherence:
    """Shown each entry in order."""

    def __init__(self) -> None:
        self._made: Counter[str] = Counter()
        self._things: set[str] = set()
        self._strikeable: set[int] = set()
        self._command = 0

    def flaw(self, entry: Entry) -> str | None:
        """What is wrong, as words that follow the entry's id."""
        return next(self._flaws(entry), None)

    def _flaws(self, entry: Entry) -> Iterator[str]:
        header, kinds = entry.header, [type(event) for event in entry.events]
        if entry.number == 1 and kinds != [CampaignFounded, RulebookAdopted]:
            yield "does not found a campaign"
        if EntryBegun in kinds or any(issubclass(kind, Strike) for kind in kinds[1:]):
            yield "holds an event that is out of place"
        if header.command - self._command not in (0, 1) or not 0 <= (header.session or 0) <= _LARGEST:
            yield "has a command or play session that is out of order"
        self._command = header.command
        for event in entry.events:
            if event.creates:
                yield from self._creation(event)
        for event in entry.events:
            if not self._things.issuperset(event.things()):
                yield "names something that does not exist"
            if isinstance(event, Strike) and not self._strikeable.issuperset(event.struck + event.restored):
                yield "strikes or restores an entry that is missing or can't be struck"
        if entry.kind in ("play", "overturn"):
            self._strikeable.add(entry.number)

    def _creation(self, event: Event) -> Iterator[str]:
        kind = _SUBJECTS[event.subject_field or ""]
        self._made[kind] += 1
        new = f"{kind}{self._made[kind]}"
        if event.subject != new or (kind == "G" and new != GAME):
            yield "gives out an id that is not the next one"
        self._things.add(new)
