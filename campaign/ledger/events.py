"""Everything that can happen to the ledger. These classes are the stored format.

An event with a `scenario` is an effect of that scenario. In an edit, an absent field is unchanged.
"""

from typing import ClassVar, Literal

from campaign.ledger.things import GAME, DispatchKind, LienKind
from combat.facts import Event
from combat.rulebook import Condition, Rulebook, WorldCondition


class GameEvent(Event):
    subject_field = "game"
    game: ClassVar[str] = GAME


class CampaignFounded(GameEvent):
    creates = True
    title: str


class RulebookAdopted(GameEvent):
    rulebook: Rulebook


class SessionStarted(GameEvent):
    number: int
    title: str | None = None
    year: int | None = None


class CharacterEvent(Event):
    subject_field = "character"
    character: str


class CharacterAdded(CharacterEvent):
    creates = True
    name: str
    player: str | None = None
    tags: tuple[str, ...]


class CharacterEdited(CharacterEvent):
    """An empty `player` clears it."""

    player: str | None = None
    tagged: tuple[str, ...]
    untagged: tuple[str, ...]


class CharacterHarmed(CharacterEvent):
    condition: Condition
    scenario: str | None = None


class CharacterHealed(CharacterEvent):
    pass


class CharacterReleased(CharacterEvent):
    pass


class AssetEvent(Event):
    subject_field = "asset"
    asset: str


class AssetAdded(AssetEvent):
    creates = True
    name: str
    holder: str
    scales: tuple[str, ...]
    points: int
    requires: str | None = None
    tags: tuple[str, ...]
    single_use: bool
    secret: bool


class AssetEdited(AssetEvent):
    """An empty `requires` clears it."""

    scales: tuple[str, ...] | None = None
    points: int | None = None
    requires: str | None = None
    single_use: bool | None = None
    tagged: tuple[str, ...]
    untagged: tuple[str, ...]


class AssetTransferred(AssetEvent):
    giver: str
    holder: str
    scenario: str | None = None


class AssetDestroyed(AssetEvent):
    scenario: str | None = None


class AssetSpent(AssetEvent):
    scenario: str


class LienEvent(Event):
    subject_field = "lien"
    lien: str


class LienCreated(LienEvent):
    creates = True
    title: str
    kind: LienKind
    bearer: str
    owed_to: str | None = None
    significant: bool
    secret: bool
    world: str | None = None
    scenario: str | None = None


class LienEdited(LienEvent):
    kind: LienKind | None = None
    significant: bool | None = None
    world: str | None = None


class LienTransferred(LienEvent):
    """`character` takes the place of `giver` on one side of the Lien."""

    side: Literal["bearer", "owed_to"]
    character: str
    giver: str | None = None


class LienDischarged(LienEvent):
    scenario: str | None = None


class WorldEvent(Event):
    subject_field = "world"
    world: str


class WorldAdded(WorldEvent):
    creates = True
    name: str
    distance: int | float


class WorldEdited(WorldEvent):
    distance: int | float | None = None
    condition: WorldCondition | None = None


class WorldHarmed(WorldEvent):
    """The world keeps the worse of this condition and its own, which is `already` if it was as bad."""

    condition: WorldCondition
    already: WorldCondition | None = None
    scenario: str


class SideRouted(Event):
    scenario: str
    targets: tuple[str, ...]


class ThingRenamed(Event):
    subject_field = "thing"
    thing: str
    name: str
    previous: str | None = None


class SecretRevealed(Event):
    subject_field = "thing"
    thing: str


class DispatchIssued(Event):
    """Holds the year and the distance of the day, so that its dates never move.

    A correction lists in `reopened` every scenario whose resolution it strikes.
    """

    subject_field = "dispatch"
    creates = True
    dispatch: str
    kind: DispatchKind
    scenario: str | None = None
    reopened: tuple[str, ...] | None = None
    year: int | None = None
    distance: int | float | None = None
