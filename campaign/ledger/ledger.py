"""The ledger at one point in one version of the history."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from campaign.ledger.headings import naming
from campaign.ledger.things import GAME, LETTERS, Asset, Character, Game, Lien, Thing, World, in_id_order
from combat.refusal import Refusal, named
from combat.rulebook import Ladder, Rulebook
from combat.scenario import Scenario
from combat.spelling import action

T = TypeVar("T", bound=Thing)


class Ledger(ABC):
    @abstractmethod
    def get(self, thing: str) -> Thing | None: ...

    @abstractmethod
    def many(self, things: Sequence[str]) -> list[Thing]:
        """Fetch together those of the things that exist."""

    @abstractmethod
    def filed(self, heading: str) -> Iterable[str]:
        """Everything ever filed under a heading: see `headings`."""

    @abstractmethod
    def stands(self, entry: int) -> bool: ...

    @abstractmethod
    def replacements(self, resolution: int) -> Iterable[int]:
        """The entries, standing or not, that were written to take a resolution's place."""

    @abstractmethod
    def before(self, entry: int) -> "Ledger":
        """The same history, just before an entry's place."""

    @abstractmethod
    def rulebook(self, entry: int) -> Rulebook:
        """The rulebook that an entry adopted, whether or not that entry stands."""

    def remembered(self, thing: str) -> Thing | None:
        """A thing as it is or, where the ledger knows its history, as it was before its creation was struck."""
        return self.get(thing)

    def successor(self, entry: int) -> int | None:
        """The entry if it stands, or else the amendment that stands for it."""
        return entry if self.stands(entry) else next(filter(self.stands, self.replacements(entry)), None)

    def find(self, kind: type[T], thing: str) -> T:
        found = self.get(thing)
        if found is None:
            raise Refusal(
                f"{named(thing)} does not exist.", f"{action('log', all=True)} shows what was struck.", code="not_found"
            )
        return cast(T, found)

    def character(self, thing: str) -> Character:
        return self.find(Character, thing)

    def asset(self, thing: str) -> Asset:
        return self.find(Asset, thing)

    def lien(self, thing: str) -> Lien:
        return self.find(Lien, thing)

    def world(self, thing: str) -> World:
        return self.find(World, thing)

    def scenario(self, thing: str) -> Scenario:
        return self.find(Scenario, thing)

    @property
    def game(self) -> Game:
        return self.find(Game, GAME)

    @property
    def rulebook_in_force(self) -> Rulebook:
        return self.rulebook(self.game.rulebook)

    def ladder(self, scenario: Scenario) -> Ladder:
        return self.rulebook(scenario.rulebook).ladder(scenario.scale)

    def under(self, heading: str, kind: type[T]) -> list[T]:
        """The existing things of one kind under a heading, in id order."""
        return self._fetch(kind, self.filed(heading))

    def _fetch(self, kind: type[T], things: Iterable[str]) -> list[T]:
        return [thing for thing in self.many(in_id_order(things)) if isinstance(thing, kind)]

    def naming(self, kind: type[T], thing: str) -> list[T]:
        """List the things of one kind whose events have ever named a thing. Their states say whether they still do."""
        return self.under(naming(LETTERS[kind], thing), kind)

    def at_stake(self, kind: str, thing: str) -> Iterable[str]:
        """The ids of a thing's held Assets (A), active Liens (L) or open scenarios (S), and perhaps of others."""
        return self.filed(naming(kind, thing))

    def open_scenarios(self, who: str) -> list[Scenario]:
        return [s for s in self._fetch(Scenario, self.at_stake("S", who)) if not s.closed and who in s.participants]

    def active_liens(self, thing: str) -> list[Lien]:
        """List the active Liens at a world, or of which someone is a party or the guarantor."""
        active = (lien for lien in self._fetch(Lien, self.at_stake("L", thing)) if lien.status == "active")
        return [lien for lien in active if thing in (*lien.parties, lien.guarantor, lien.world)]

    def liens_from(self, scenario: str) -> list[Lien]:
        return [lien for lien in self.naming(Lien, scenario) if lien.source == scenario]

    def fought_at(self, site: str) -> list[Scenario]:
        """The scenarios at a world, or under a war."""
        return [scenario for scenario in self.naming(Scenario, site) if site in (scenario.world, scenario.under)]

    def assets_of(self, holder: str) -> list[Asset]:
        return [a for a in self._fetch(Asset, self.at_stake("A", holder)) if a.holder == holder and a.status == "held"]
