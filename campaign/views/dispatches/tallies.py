"""Count the earlier meetings of two rivals, battles of a war, or bombardments of a world.

A long count starts from the last dispatch that told it, so a fight costs no more in a long campaign. If the past
has been changed since then, everything is counted again.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from campaign.ledger import battles
from campaign.ledger.battles import Battle
from campaign.ledger.events import DispatchIssued, Memory, MemoryKind, Secrecy, SecretRevealed
from campaign.ledger.things import Lien
from campaign.store.journal.entry import Entry
from campaign.store.story.order import Place
from campaign.views.visibility.viewer_filter import ViewerFilter

COUNTED = ("rivalry", "war", "bombarded")
# A memory stores at most so many of the battles that it counts.
MOST_GROUNDS = 20


class Earlier(NamedTuple):
    """A public scenario, and one of its entries."""

    scenario: str
    entry: Entry

    @property
    def battle(self) -> Battle | None:
        resolution = battles.resolution(self.entry.events)
        return battles.battle(*resolution) if resolution else None

    @property
    def memory(self) -> Memory | None:
        issued = self.entry.first(DispatchIssued)
        return issued.memory if issued else None


class Tally(NamedTuple):
    """How many battles there were, and how many went to each of two sides.

    `latest` are the battles since a dispatch last told a long count, with that one, newest first.
    """

    battles: int
    wins: int
    losses: int
    latest: list[Earlier]


class Tallies:
    """Counts what the public knew before a scenario's place. Given an entry, it counts as they knew it `then`."""

    def __init__(self, public: ViewerFilter, scenario: str, place: Place, then: int | None = None) -> None:
        self._public, self._transaction = public, public.transaction
        self._scenario, self._place, self._then = scenario, place, then
        self._earlier = public.transaction.look_back(place)
        self.count = cache(self._count)

    def _count(self, kind: MemoryKind, names: tuple[str, ...]) -> Tally:
        latest, told = [], None
        for earlier in self._newest(kind, names):
            latest.append(earlier)
            if told := _told_count(earlier.memory, kind, names):
                break
        if told and not self._earlier.is_changed_since(latest[-1].entry.number):
            since = self._sum(kind, names, latest[:-1])
            return Tally(told.battles + since.battles, told.wins + since.wins, told.losses + since.losses, latest)
        whole = self.recount(kind, names)
        return whole._replace(latest=latest if told else whole.latest)

    def recount(self, kind: MemoryKind, names: tuple[str, ...]) -> Tally:
        return self._sum(kind, names, self._battles_of(names[0]) if kind == "war" else self._newest(kind, names))

    def score(self, kind: MemoryKind, names: tuple[str, ...], battle: Battle, entry: int | None) -> tuple[int, int]:
        """Say whose a battle was: (1, 0) for the first of two sides, (0, 1) for the second, or (0, 0).

        A war's party has the credit for an enemy's defeat only while they are its party, so an heir starts at none.
        """
        one, other = names[-2:]
        won, lost = one in battle.winners, other in battle.winners
        if kind == "war":
            war = self._transaction.before(entry).get(names[0]) if entry else None
            parties = war.parties if isinstance(war, Lien) else (one, other)
            won |= one in parties and other in battle.losers
            lost |= other in parties and one in battle.losers
        return int(won and not lost), int(lost and not won)

    def public(self, numbers: Iterator[int]) -> Iterator[Earlier]:
        """The other public scenarios that these entries belong to. Most callers need only the first."""
        size = 1
        while page := list(self._transaction.entries(list(islice(numbers, size)))):
            found = [Earlier(scenario_of(entry), entry) for entry in page]
            self._transaction.many([earlier.scenario for earlier in found])
            yield from (each for each in found if each.scenario != self._scenario and self._was_public(each.scenario))
            size = min(size * 5, MOST_GROUNDS)

    def _was_public(self, scenario: str) -> bool:
        if not self._public.sees(scenario) or self._then is None:
            return self._public.sees(scenario)
        steps, then = self._transaction.events_of(scenario), self._then
        later = (e for entry, e in steps if entry > then and isinstance(e, Secrecy) and self._transaction.stands(entry))
        return not isinstance(next(later, None), SecretRevealed)

    def _newest(self, kind: MemoryKind, names: tuple[str, ...]) -> Iterator[Earlier]:
        if kind == "rivalry":
            return self.public(self._earlier.meetings(*names))
        if kind == "bombarded":
            return self.public(self._earlier.bombardments(names[0]))
        found = self.public(self._earlier.resolutions_under(names[0]))
        return (each for each in found if each.battle and self._transaction.scenario(each.scenario).under == names[0])

    def _battles_of(self, war: str) -> list[Earlier]:
        """List a war's battles by their scenarios, which finds one that was put under it after it was resolved."""
        transaction, story = self._transaction, self._transaction.story
        named = dict.fromkeys(each.scenario for each in self.public(transaction.newest_under(war)))
        scenarios = map(transaction.scenario, named)
        resolutions = {s.outcome.entry: s.id for s in scenarios if s.outcome and s.under == war}
        before = story.in_order(number for number in resolutions if story.place(number) < self._place)
        found = (Earlier(resolutions[entry.number], entry) for entry in transaction.entries(before[::-1]))
        return [earlier for earlier in found if earlier.battle]

    def _sum(self, kind: MemoryKind, names: tuple[str, ...], among: Iterable[Earlier]) -> Tally:
        found = list(among)
        fought = ((each.battle, each.entry.number) for each in found if kind != "bombarded")
        scores = [self.score(kind, names, battle, entry) for battle, entry in fought if battle]
        return Tally(len(found), sum(wins for wins, _ in scores), sum(losses for _, losses in scores), found)


def _told_count(memory: Memory | None, kind: MemoryKind, names: tuple[str, ...]) -> Tally | None:
    """Read a long count from a battle's memory, with that battle in it."""
    if not (memory and memory.kind == kind and set(memory.names) == set(names) and is_long(memory)):
        return None
    if kind == "bombarded":
        return Tally(memory.numbers[0] + 1, 0, 0, [])
    count, wins, losses = memory.numbers
    return Tally(count, wins, losses, []) if memory.names == names else Tally(count, losses, wins, [])


def is_long(memory: Memory) -> bool:
    """Tell whether a memory counts more earlier battles than it can store."""
    return memory.kind in COUNTED and memory.numbers[0] - (memory.kind != "bombarded") > MOST_GROUNDS


def scenario_of(entry: Entry) -> str:
    scenario: str = next(filter(None, (getattr(event, "scenario", None) for event in entry.events)))
    return scenario
