"""Scene combat: two scores, their difference, and the beats that play it out."""

from typing import Literal

from combat.effects import HARMS, Effect
from combat.facts import (
    CharacterId,
    Fact,
    Number,
    Text,
)
from combat.refusal import Refusal, listing
from combat.rulebook import Consequence, Risk, SceneRules

Side = Literal["player", "opposition"]
Position = Literal["advantage", "disadvantage"]


class Scene(Fact):
    """A scene as the Director sets it. `counterpart` is the opponent, if they are in the ledger."""

    by: CharacterId
    opponent: Text
    counterpart: CharacterId | None = None
    risk: Text
    interactive: bool
    abilities: tuple[Number, Number]
    skills: tuple[Number, ...]
    opponent_abilities: tuple[Number, Number]
    opponent_skills: tuple[Number, ...]
    helpers: Number
    hinderers: Number
    tactical: Position | None = None
    surprise: Side | None = None
    equipment: Side | None = None
    cover: tuple[Side, ...]
    clever: bool


class ScoreLine(Fact):
    side: Side
    label: Text
    points: Number


def score(rules: SceneRules, scene: Scene) -> tuple[ScoreLine, ...]:
    """Every number that goes into the two scores."""
    worth = rules.modifiers
    lines = [
        *_base("player", scene.abilities, scene.skills),
        *_base("opposition", scene.opponent_abilities, scene.opponent_skills),
    ]
    circumstances: list[tuple[object, Side, str, int]] = [
        (scene.helpers, "player", f"allies who can help ({scene.helpers})", scene.helpers * worth.helper),
        (scene.hinderers, "opposition", f"further opponents ({scene.hinderers})", scene.hinderers * worth.hinderer),
        (scene.tactical == "advantage", "player", "tactical advantage", worth.tactical_advantage),
        (scene.tactical == "disadvantage", "player", "tactical disadvantage", worth.tactical_disadvantage),
        (scene.surprise == "player", "player", "springs a surprise", worth.surprising),
        (scene.surprise == "opposition", "player", "is surprised", worth.surprised),
        (scene.equipment, scene.equipment or "player", "better equipment", worth.equipment),
        ("player" in scene.cover, "player", "adequate cover", worth.cover),
        ("opposition" in scene.cover, "opposition", "adequate cover", worth.cover),
        (scene.clever, "player", "an inspired description", worth.clever),
    ]  # fmt: skip
    lines += [ScoreLine(side=side, label=label, points=n) for holds, side, label, n in circumstances if holds]
    return tuple(lines)


def _base(side: Side, abilities: tuple[int, int], skills: tuple[int, ...]) -> list[ScoreLine]:
    lines = [ScoreLine(side=side, label=f"abilities {abilities[0]} and {abilities[1]}", points=sum(abilities))]
    if skills:
        mean = (2 * sum(skills) + len(skills)) // (2 * len(skills))  # halves round up
        lines.append(ScoreLine(side=side, label=f"mean of skills {listing(map(str, skills))}", points=mean))
    return lines


def total(lines: tuple[ScoreLine, ...], side: Side) -> int:
    return sum(line.points for line in lines if line.side == side)


def result(lines: tuple[ScoreLine, ...]) -> int:
    return total(lines, "player") - total(lines, "opposition")


def risk_of(rules: SceneRules, name: str) -> Risk:
    if name not in rules.risks:
        raise Refusal(f"There is no Risk called “{name}”.", f"The Risks are {listing(rules.risks)}.", code="not_found")
    return rules.risks[name]


def consequences(rules: SceneRules, scene: Scene, outcome: int) -> tuple[Consequence, Consequence]:
    """What the player and the opposition each take from a plain scene with this result."""
    risk = risk_of(rules, scene.risk)
    winner = rules.tie if outcome == 0 else "player" if outcome > 0 else "opposition"
    match winner:
        case "player":
            return "none", risk.calamitous
        case "opposition":
            return risk.calamitous, "none"
        case "ordinary":
            return risk.ordinary, risk.ordinary
        case "calamitous":
            return risk.calamitous, risk.calamitous
    return "none", "none"


def harms(scene: Scene, taken: tuple[Consequence, Consequence]) -> tuple[Effect, ...]:
    """The consequences that reach the ledger: an opponent outside it is just a name."""
    return tuple(
        Effect(kind=kind, target=who)
        for who, consequence in zip((scene.by, scene.counterpart), taken, strict=True)
        for kind, condition in HARMS.items()
        if who and condition == consequence
    )


def beat_change(rules: SceneRules, kind: str, size: int | None) -> int:
    """How far a beat moves the balance."""
    if kind not in rules.beats:
        raise Refusal(f"There is no beat called “{kind}”.", f"The beats are {listing(rules.beats)}.", code="not_found")
    changes = {abs(change): change for change in rules.beats[kind]}
    if size is None or (size == 1 and set(changes) == {0}):
        return changes[min(changes)]
    if size not in changes:
        raise Refusal(
            f"A {kind} beat can't be of size {size}.",
            f"Its size is {listing(map(str, sorted(changes)), 'or')}; the kind gives the sign.",
            code="against_rules",
        )
    return changes[size]


def settling_beats(rules: SceneRules, balance: int) -> list[tuple[str, int]]:
    """Each kind of beat that moves the balance towards 0, at the largest size that does not cross it."""
    sizes = {
        kind: [abs(change) for change in changes if change * balance < 0 and abs(change) <= abs(balance)]
        for kind, changes in rules.beats.items()
    }
    return [(kind, max(options)) for kind, options in sizes.items() if options]


def balance_words(balance: int, player: str) -> str:
    if balance > 0:
        return f"{player} is owed {balance} {'success' if balance == 1 else 'successes'}"
    if balance < 0:
        return f"{player} is owed {-balance} harm" + (" (a minor injury)" if balance == -1 else "")
    return "nothing is owed either way"
