"""The closed table of stored events. Nothing is ever imported because a campaign file names it."""

import json
from collections.abc import Callable
from typing import Any

from campaign.ledger import events as ledger
from campaign.store import entry
from combat import events as combat
from combat.facts import Event
from combat.refusal import Refusal

# A class's name is its stored name. To change a stored shape, raise the class's `version` and add
# an upcaster from the old one; the stored bytes, and so the seals, stay as they are.
EVENTS: tuple[type[Event], ...] = (
    entry.EntryBegun, entry.EntriesUndone, entry.EntriesRedone, entry.EntriesOverturned,
    ledger.CampaignFounded, ledger.RulebookAdopted, ledger.SessionStarted,
    ledger.CharacterAdded, ledger.CharacterEdited, ledger.CharacterHarmed, ledger.CharacterHealed,
    ledger.CharacterReleased,
    ledger.AssetAdded, ledger.AssetEdited, ledger.AssetTransferred, ledger.AssetDestroyed, ledger.AssetSpent,
    ledger.LienCreated, ledger.LienEdited, ledger.LienTransferred, ledger.LienDischarged,
    ledger.WorldAdded, ledger.WorldEdited, ledger.WorldHarmed,
    ledger.SideRouted, ledger.ThingRenamed, ledger.SecretRevealed, ledger.DispatchIssued,
    combat.ScenarioOpened, combat.WinConditionDeclared, combat.PoolJoined, combat.ScenarioLeft,
    combat.AdvantageChanged, combat.AdvantageClaimed, combat.ClaimAnswered, combat.AssetUsed, combat.AssetWithheld,
    combat.RatingSuggested, combat.RatingSet, combat.WinConditionForbidden,
    combat.TermsProposed, combat.TermsAccepted, combat.TermsRejected, combat.GoAheadGiven,
    combat.FacilitatorCalled, combat.CallAnswered, combat.StoryTold,
    combat.ScenarioPaused, combat.ScenarioResumed, combat.ScenarioAbandoned,
    combat.SceneSet, combat.BeatPlayed,
    combat.PoolsCounted, combat.ScenarioResolved, combat.WinSettled,
    combat.ResolutionDisputed, combat.ResolutionUpheld, combat.ScenarioReopened,
)  # fmt: skip

# (name, version) → a function that turns that version's JSON into the next version's.
UPCASTERS: dict[tuple[str, int], Callable[[dict[str, Any]], dict[str, Any]]] = {}


def topic_of(kind: type[Event]) -> str:
    return f"{kind.__name__}.{kind.version}"


def topics_of(*kinds: type[Event]) -> list[str]:
    """Every version under which these events may be stored."""
    return [f"{kind.__name__}.{version}" for kind in kinds for version in range(1, kind.version + 1)]


CURRENT = {topic_of(kind): kind for kind in EVENTS}
_BY_NAME = {kind.__name__: kind for kind in EVENTS}


class UnreadableEvent(Refusal):
    pass


def kind_of(topic: str) -> type[Event]:
    kind = CURRENT.get(topic) or _BY_NAME.get(topic.partition(".")[0])
    if kind is None or topic not in topics_of(kind):
        raise UnreadableEvent(
            f"This campaign holds an event, {topic[:60]!r}, that was made by a newer release.",
            "Upgrade myriad-chronicle. The campaign has not been changed.",
        )
    return kind


def encode(event: Event) -> bytes:
    return event.model_dump_json(exclude_none=True).encode()


def decode(topic: str, state: bytes) -> Event:
    try:
        if kind := CURRENT.get(topic):
            return kind.model_validate_json(state)
        kind, shape = kind_of(topic), json.loads(state)
        for version in range(int(topic.partition(".")[2]), kind.version):
            shape = UPCASTERS[kind.__name__, version](shape)
        return kind.model_validate(shape)
    except ValueError:
        raise UnreadableEvent(
            f"A stored {topic.partition('.')[0]} event is damaged.",
            "`myriad verify` names the first bad entry. Restore a backup or a copy of the campaign.",
        ) from None
