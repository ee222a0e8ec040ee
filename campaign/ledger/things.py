"""The state of each kind of thing."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from combat.facts import PartyId, ScenarioId, WorldId, references
from combat.rulebook import Condition, WorldCondition
from combat.scenario import Scenario

LienKind = Literal["debt", "war", "invasion", "blockade", "fief"]
DispatchKind = Literal["resolution", "upholding", "correction"]

WARS = ("war", "invasion", "blockade")
GAME = "G1"


class Character(NamedTuple):
    id: str
    name: str
    player: str | None
    tags: tuple[str, ...]
    conditions: tuple[Condition, ...] = ()
    former: tuple[str, ...] = ()


class Asset(NamedTuple):
    id: str
    name: str
    holder: PartyId
    scales: tuple[str, ...]
    points: int
    requires: str | None
    tags: tuple[str, ...]
    single_use: bool
    secret: bool
    status: Literal["held", "spent", "destroyed"] = "held"
    former: tuple[str, ...] = ()


class Lien(NamedTuple):
    id: str
    name: str
    kind: LienKind
    bearer: PartyId
    owed_to: PartyId | None
    significant: bool
    secret: bool
    world: WorldId | None
    source: ScenarioId | None
    status: Literal["active", "discharged"] = "active"
    former: tuple[str, ...] = ()


class World(NamedTuple):
    id: str
    name: str
    distance: int | float
    condition: WorldCondition = "intact"
    former: tuple[str, ...] = ()


class Dispatch(NamedTuple):
    id: str
    entry: int
    kind: DispatchKind
    scenario: ScenarioId | None


class Game(NamedTuple):
    """The campaign as a whole. `rulebook` and `session_entry` are entry numbers."""

    id: str
    title: str
    rulebook: int
    session: int | None = None
    session_entry: int = 0
    session_title: str | None = None
    year: int | None = None
    date: str | None = None


Named = Character | Asset | Lien | World | Scenario
Thing = Named | Dispatch | Game

KINDS: dict[str, type[Thing]] = {
    "C": Character,
    "A": Asset,
    "L": Lien,
    "W": World,
    "S": Scenario,
    "D": Dispatch,
    "G": Game,
}
NOUNS = {"C": "character", "A": "Asset", "L": "Lien", "W": "world", "S": "scenario", "D": "dispatch", "E": "entry"}


LETTERS: dict[type, str] = {kind: letter for letter, kind in KINDS.items()}


def parties(thing: Thing) -> list[str]:
    """Those who know an Asset or a Lien even if it is secret."""
    return [who for _, reference, who in references(thing) if reference.knows]


def in_id_order(ids: Iterable[str]) -> list[str]:
    return sorted(set(ids), key=lambda thing: (thing[0], int(thing[1:])))


def folded(tags: Iterable[str]) -> set[str]:
    return {tag.casefold() for tag in tags}
