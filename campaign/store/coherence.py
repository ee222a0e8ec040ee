"""Whether entries from outside could have been written here. A seal can't tell: anyone can compute one.

No rule of the game is run. This checks what reading relies on: that each reference leads to something
of its kind.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from campaign.ledger.events import CampaignFounded, RulebookAdopted
from campaign.ledger.things import GAME
from campaign.store.entry import Entry, EntryBegun, Strike
from combat.counts import Win
from combat.effects import HARMS, ON_ASSETS, Effect
from combat.events import PoolsCounted, ScenarioOpened, ScenarioResolved, WinConditionDeclared
from combat.facts import Event, Fact
from combat.rulebook import SCENE, Rulebook

_LARGEST = 2**31 - 1
# The kinds of id that a field may hold. E is the number of this entry or an earlier one.
_KINDS = {
    field: kinds
    for kinds, fields in {
        "C": "actor bearer by character counterpart declarer giver holder only owed_to preventers pursuers targets",
        "A": "asset asset_tags spent",
        "L": "lien under",
        "W": "world",
        "S": "scenario reopened",
        "D": "dispatch",
        "CALWS": "thing",
        "E": "because claim declaration entry judged_at kept overturn overturned proposal resolution",
    }.items()
    for field in fields.split()
}
_TARGETS: dict[str, str] = {**dict.fromkeys(HARMS, "C"), **dict.fromkeys(ON_ASSETS, "A"), "discharge": "L"}
_NESTED = frozenset({"counts", "effects", "lines", "request", "scene", "tallies", "wins"})


@cache
def _references(fact: type[Fact]) -> list[str]:
    return [field for field in fact.model_fields if field in _KINDS or field in _NESTED]


class Coherence:
    """Shown each entry in order."""

    def __init__(self) -> None:
        self._made: Counter[str] = Counter()
        self._things: set[str] = set()
        self._strikeable: set[int] = set()
        self._rulebooks: dict[int, Rulebook] = {}
        self._rungs: dict[str, int] = {}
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
        for event in (header, *entry.events):
            yield from self._dangling(event, entry.number)
            yield from self._premises(event, entry)
        if entry.kind in ("play", "overturn"):
            self._strikeable.add(entry.number)

    def _creation(self, event: Event) -> Iterator[str]:
        kind = _KINDS.get(event.subject_field or "", GAME[0])
        self._made[kind] += 1
        self._things.add(new := f"{kind}{self._made[kind]}")
        if event.subject != new:
            yield "gives out an id that is not the next one"

    def _exists(self, thing: str | None, kinds: str) -> bool:
        return thing is not None and thing in self._things and thing[0] in kinds

    def _dangling(self, fact: Fact, number: int) -> Iterator[str]:
        for field in _references(type(fact)):
            value: Any = getattr(fact, field)
            for item in value if isinstance(value, tuple | dict) else () if value is None else (value,):
                if field in _NESTED:
                    yield from self._dangling(item, number)
                elif not (0 < item <= number if _KINDS[field] == "E" else self._exists(item, _KINDS[field])):
                    yield f"names as its “{field}” something that does not exist"
        kinds = _TARGETS.get(fact.kind) if isinstance(fact, Effect) else "C" if isinstance(fact, Win) else None
        if isinstance(fact, Effect | Win) and (kinds or fact.target) and not self._exists(fact.target, kinds or "CALW"):
            yield "names as its “target” something that does not exist"

    def _premises(self, event: Event, entry: Entry) -> Iterator[str]:
        match event:
            case Strike() if not self._strikeable.issuperset(event.struck + event.restored):
                yield "strikes or restores an entry that is missing or can't be struck"
            case WinConditionDeclared(targets=()):
                yield "declares a win condition against nobody"
            case RulebookAdopted():
                self._rulebooks[entry.number] = event.rulebook
            case ScenarioOpened() | PoolsCounted():
                rulebook = self._rulebooks.get(event.rulebook)
                if rulebook is None or event.scale not in (*rulebook.scales, SCENE):
                    yield "names a rulebook or a scale that was never adopted"
                elif event.scale != SCENE:
                    self._rungs[event.scenario] = len(rulebook.scales[event.scale].rungs)
            case ScenarioResolved():
                counted = entry.first(PoolsCounted)
                declarers = {count.by for count in counted.counts} if counted else set()
                if not declarers.issuperset(win.by for win in event.wins) or (
                    event.request.method == "mechanical" and not event.wins
                ):
                    yield "has a resolution that does not match its working"
        rated = event.counts if isinstance(event, PoolsCounted) else getattr(event, "wins", (event,))
        for rating in filter(None, (getattr(each, "rating", None) for each in rated)):
            if not 0 <= rating < self._rungs.get(getattr(event, "scenario", ""), 0):
                yield "has a rating that is not on its ladder"
