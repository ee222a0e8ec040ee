"""What a dispatch says will happen: the slots that its facts call for, filled."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reports.english import counted, listing
from reports.voice import phrases
from reports.voice.advisory import Advisory, Contest, Deed, SceneFacts
from reports.voice.choice import Speaker
from reports.voice.light import years_for
from reports.voice.slots import RUNGS, SCALES

_VIOLENT = {"hurt", "maimed", "critical", "captured", "dead", "destroyed", "routed", "world"}


class Forecast(NamedTuple):
    """What a dispatch foretells. `verdict` follows the opening, and says how the order fared."""

    verdict: str
    lines: list[str]
    closing: str


def series(facts: Advisory) -> str:
    """Name a dispatch's series: its rung, else its method, else its kind.

    Those of one series take turns at the slots.
    """
    if facts.kind != "resolution":
        return facts.kind
    if facts.method == "mechanical":
        return f"{facts.scale} {max(contest.rating or 0 for contest in facts.contests if contest.achieved)}"
    return f"{facts.scale} {facts.rating}" if facts.method == "recorded" and facts.rating is not None else facts.method


def lag(facts: Advisory, trips: int = 1) -> int:
    """Whole years for light to make the trip, to the nearest."""
    return years_for(facts.distance or 0, trips)


def opening(facts: Advisory, say: Speaker) -> str:
    if not facts.world:
        return say("opening.scene_nowhere" if facts.scene else "opening.nowhere")
    slot = "scene" if facts.scene else "distant" if lag(facts) else "near"
    return say(f"opening.{slot}", world=facts.world, years=counted(lag(facts), "year"))


def tell(facts: Advisory, say: Speaker) -> Forecast:
    if facts.scene and facts.method == "scene":
        told = _scene(facts, facts.scene, say)
    else:
        told = _counted(facts, say) if facts.method == "mechanical" else _uncounted(facts, say)
    return told._replace(lines=told.lines + effects(facts.deeds))


def effects(deeds: Sequence[Deed]) -> list[str]:
    fates = {deed.subject: deed for deed in deeds if deed.kind == "world"}  # only a world's last fate is news
    told = [deed for deed in deeds if deed.kind != "world" or fates[deed.subject] is deed]
    return [phrases.DEEDS[deed.kind].format(**deed._asdict()) for deed in told]


def _counted(facts: Advisory, say: Speaker) -> Forecast:
    won = [contest for contest in facts.contests if contest.achieved]
    lines, used = [], set()
    for contest in won:
        slot = _rung_slot(facts, contest)
        repeated = (slot, contest.rung) in used and facts.choice.edition
        used.add((slot, contest.rung))
        names = {"by": contest.by, "target": contest.target, "world": facts.world or "the world"}
        meaning = (contest.meaning or "").removesuffix(".")
        lines.append(say("mechanical.likewise" if repeated else slot, meaning=meaning, **names))
        defenders = contest.defenders if contest.rating else contest.other_targets + contest.defenders
        if contest.rating and contest.other_targets:
            lines.append(say("sides.victims", victims=listing(contest.other_targets), target=contest.target))
        lines += _sides(say, contest.by, contest.allies, contest.target, defenders)
    highest = max(won, key=lambda contest: contest.rating or 0)
    heading = _rung_slot(facts, highest).rpartition(".")[0]
    return Forecast(say("mechanical.won" if highest.rating else "mechanical.drawn"), lines, say(f"{heading}.closing"))


def _rung_slot(facts: Advisory, contest: Contest) -> str:
    outcome = "won" if contest.rating else "drawn"
    # A facilitator's rating may carry effects that its rung's forecast would deny.
    if not contest.rung or (contest.basis == "ruled" and facts.choice.edition):
        return f"off_the_list.{outcome}"
    heading = RUNGS.get((facts.scale, contest.rung))
    return f"{heading}.forecast" if heading else f"house_rung.{outcome}"


def _sides(say: Speaker, by: str, allies: Sequence[str], target: str, defenders: Sequence[str]) -> list[str]:
    lines = [say("sides.allies", allies=listing(allies), by=by)] if allies else []
    return lines + ([say("sides.defenders", allies=listing(defenders), target=target)] if defenders else [])


def _uncounted(facts: Advisory, say: Speaker) -> Forecast:
    by, target = facts.actor or "", facts.counterpart or "the other side"
    heading, slot = facts.method, facts.scale if facts.scale in SCALES else "other"
    if facts.method == "recorded":
        slot = "drawn" if facts.rating == 0 else facts.result or "drawn"
    elif facts.method == "mediated" and is_violent(facts.rating, facts.deeds):
        heading = "agreed_violence"
    declarer, opponent = (target, by) if facts.result == "lost" else (by, target)
    key = f"stalemate.{slot}" if heading == "ruling" and not facts.actor else f"{heading}.{slot}"
    lines = [say(key, by=declarer, target=opponent, world=facts.world or "the world")]
    if facts.method == "ruling" and facts.actor and facts.counterpart:
        lines.append(say("ruling.loser", target=target))
    lines += _sides(say, by, facts.allies, target, facts.defenders)
    if facts.method == "mediated" and facts.others:
        others = listing(facts.others) if facts.choice.edition else ", ".join(facts.others)
        lines.append(say("mediated.others", others=others))
    return Forecast(say(f"{heading}.verdict"), lines, say(f"{heading}.closing"))


def _scene(facts: Advisory, scene: SceneFacts, say: Speaker) -> Forecast:
    outcome = scene.outcome(facts.text)
    lines = [say(f"scene.{outcome}.forecast", by=scene.player, target=scene.opponent)]
    if scene.opponent_takes != "none":
        lines += effects([Deed(scene.opponent_takes, scene.opponent)])
    return Forecast(say("scene.verdict"), lines, say(f"scene.{outcome}.closing"))


def is_violent(rating: int | None, deeds: Iterable[Deed]) -> bool:
    """Tell whether a deal does harm, or was given a rating."""
    return rating is not None or any(deed.kind in _VIOLENT for deed in deeds)
