"""Everything that can happen in a scenario. These classes are the stored format."""

from typing import Literal

from combat.counts import Count, Request, Tally, Win
from combat.effects import Effect
from combat.facts import Event
from combat.rulebook import Consequence
from combat.scenes import Scene, ScoreLine


class ScenarioEvent(Event):
    subject_field = "scenario"
    scenario: str


class ScenarioOpened(ScenarioEvent):
    """`rulebook` is the entry that adopted the rules which judge this scenario for ever."""

    creates = True
    scale: str
    title: str | None = None
    world: str | None = None
    under: str | None = None
    by: str | None = None
    secret: bool
    rulebook: int


class WinConditionDeclared(ScenarioEvent):
    by: str
    text: str
    targets: tuple[str, ...]
    effects: tuple[Effect, ...]
    given: int | None = None
    rating: int | None = None


class PoolJoined(ScenarioEvent):
    character: str
    declarer: str
    side: Literal["for", "against"]


class ScenarioLeft(ScenarioEvent):
    character: str


class AdvantageChanged(ScenarioEvent):
    character: str
    points: int
    reason: str


class AdvantageClaimed(ScenarioEvent):
    character: str
    points: int
    reason: str


class ClaimAnswered(ScenarioEvent):
    """By an opponent, or by a facilitator if `by` is absent."""

    claim: int
    confirmed: bool
    by: str | None = None


class AssetUsed(ScenarioEvent):
    asset: str
    by: str


class AssetWithheld(ScenarioEvent):
    asset: str
    by: str


class RatingSuggested(ScenarioEvent):
    declaration: int
    by: str
    rating: int


class RatingSet(ScenarioEvent):
    declaration: int
    rating: int
    reason: str


class WinConditionForbidden(ScenarioEvent):
    declaration: int
    reason: str


class TermsProposed(ScenarioEvent):
    by: str
    counterpart: str | None = None
    terms: str
    why: str | None = None
    giving_up: str | None = None
    effects: tuple[Effect, ...]


class TermsAccepted(ScenarioEvent):
    proposal: int
    by: str


class TermsRejected(ScenarioEvent):
    proposal: int
    by: str


class GoAheadGiven(ScenarioEvent):
    """Consent to a mechanical resolution, good while the pools have this fingerprint."""

    by: str
    pools: str


class FacilitatorCalled(ScenarioEvent):
    by: str | None = None


class CallAnswered(ScenarioEvent):
    pass


class StoryTold(ScenarioEvent):
    text: str
    by: str | None = None


class ScenarioPaused(ScenarioEvent):
    """Has no text on purpose: a pause concerns real people, and the record is permanent."""


class ScenarioResumed(ScenarioEvent):
    pass


class ScenarioAbandoned(ScenarioEvent):
    pass


class SceneSet(ScenarioEvent):
    scene: Scene
    lines: tuple[ScoreLine, ...]


class BeatPlayed(ScenarioEvent):
    kind: str
    text: str
    change: int


class PoolsCounted(Event):
    """The working of the resolution in the same entry, on the ledger as it stood after `judged_at`."""

    scenario: str
    scale: str
    rulebook: int
    judged_at: int
    tallies: tuple[Tally, ...]
    counts: tuple[Count, ...]


class ScenarioResolved(ScenarioEvent):
    """`wins` were imposed; `effects` were agreed, ruled or taken in a scene."""

    request: Request
    wins: tuple[Win, ...]
    effects: tuple[Effect, ...]
    spent: tuple[str, ...]
    consequences: tuple[Consequence, Consequence] | None = None


class WinSettled(ScenarioEvent):
    resolution: int
    by: str
    effects: tuple[Effect, ...]


class ResolutionDisputed(ScenarioEvent):
    resolution: int
    reason: str
    by: str | None = None


class ResolutionUpheld(ScenarioEvent):
    resolution: int
    reason: str


class ScenarioReopened(ScenarioEvent):
    """Goes with the striking of a resolution. Without `judged_at`, today's ledger judges it."""

    judged_at: int | None = None
