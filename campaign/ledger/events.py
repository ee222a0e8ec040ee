"""Everything that can happen to the ledger. These classes are the stored format.

An event with a `scenario` is an effect of that scenario. In an edit, an absent field is unchanged.
"""

from typing import Annotated, ClassVar, Literal

from campaign.ledger.things import GAME, DispatchKind, LienKind
from combat.facts import (
    WORKING,
    AssetId,
    CharacterId,
    DispatchId,
    Event,
    LienId,
    Number,
    ScenarioId,
    Text,
    ThingId,
    WorldId,
)
from combat.rulebook import Condition, Rulebook, WorldCondition


class GameEvent(Event):
    subject_field = "game"
    game: ClassVar[str] = GAME


class CampaignFounded(GameEvent):
    creates = True
    title: Text


class RulebookAdopted(GameEvent):
    rulebook: Rulebook


class SessionStarted(GameEvent):
    """`date` is the real evening's."""

    version = 2
    number: Number
    title: Text | None = None
    year: Number | None = None
    date: Text | None = None


class SessionEdited(GameEvent):
    """Placed directly after the session's start. An empty `title` clears it."""

    number: Number
    title: Text | None = None
    year: Number | None = None
    date: Text | None = None


class CharacterEvent(Event):
    subject_field = "character"
    character: CharacterId


class CharacterAdded(CharacterEvent):
    creates = True
    name: Text
    player: Text | None = None
    tags: tuple[Text, ...]


class CharacterEdited(CharacterEvent):
    """An empty `player` clears it."""

    player: Text | None = None
    tagged: tuple[Text, ...]
    untagged: tuple[Text, ...]


class CharacterHarmed(CharacterEvent):
    condition: Condition
    scenario: ScenarioId | None = None


class CharacterHealed(CharacterEvent):
    pass


class CharacterReleased(CharacterEvent):
    pass


class AssetEvent(Event):
    subject_field = "asset"
    asset: AssetId


class AssetAdded(AssetEvent):
    creates = True
    name: Text
    holder: CharacterId
    scales: tuple[Text, ...]
    points: Number
    requires: Text | None = None
    tags: tuple[Text, ...]
    single_use: bool
    secret: bool


class AssetEdited(AssetEvent):
    """An empty `requires` clears it."""

    scales: tuple[Text, ...] | None = None
    points: Number | None = None
    requires: Text | None = None
    single_use: bool | None = None
    tagged: tuple[Text, ...]
    untagged: tuple[Text, ...]


class AssetTransferred(AssetEvent):
    giver: CharacterId
    holder: CharacterId
    scenario: ScenarioId | None = None


class AssetDestroyed(AssetEvent):
    scenario: ScenarioId | None = None


class AssetSpent(AssetEvent):
    scenario: ScenarioId


class LienEvent(Event):
    subject_field = "lien"
    lien: LienId


class LienCreated(LienEvent):
    creates = True
    title: Text
    kind: LienKind
    bearer: CharacterId
    owed_to: CharacterId | None = None
    significant: bool
    secret: bool
    world: WorldId | None = None
    scenario: ScenarioId | None = None


class LienEdited(LienEvent):
    kind: LienKind | None = None
    significant: bool | None = None
    world: WorldId | None = None


class LienTransferred(LienEvent):
    """`character` takes the place of `giver` on one side of the Lien."""

    side: Literal["bearer", "owed_to"]
    character: CharacterId
    giver: CharacterId | None = None


class LienDischarged(LienEvent):
    scenario: ScenarioId | None = None


class WorldEvent(Event):
    subject_field = "world"
    world: WorldId


class WorldAdded(WorldEvent):
    creates = True
    name: Text
    distance: int | float


class WorldEdited(WorldEvent):
    distance: int | float | None = None
    condition: WorldCondition | None = None


class WorldHarmed(WorldEvent):
    """The world keeps the worse of this condition and its own, which is `already` if it was as bad."""

    condition: WorldCondition
    already: WorldCondition | None = None
    scenario: ScenarioId


class SideRouted(Event):
    scenario: ScenarioId
    targets: tuple[CharacterId, ...]


class ThingRenamed(Event):
    subject_field = "thing"
    thing: ThingId
    name: Text
    previous: Text | None = None


class SecretRevealed(Event):
    subject_field = "thing"
    thing: ThingId


class SecretConcealed(Event):
    subject_field = "thing"
    thing: ThingId


class DispatchIssued(Event):
    """Holds the year and the distance that it was issued with, to tell whether it has been re-dated.

    A correction lists in `reopened` every scenario whose resolution it strikes.
    """

    subject_field = "dispatch"
    creates = True
    dispatch: DispatchId
    kind: DispatchKind
    scenario: ScenarioId | None = None
    reopened: Annotated[tuple[ScenarioId, ...] | None, WORKING] = None
    year: Number | None = None
    distance: int | float | None = None
