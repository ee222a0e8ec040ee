"""Set a scene, play its beats, and close it."""

from collections.abc import Sequence

from campaign.ledger.ledger import Ledger
from campaign.play import checks
from campaign.play.declarations import enter, open_scenario
from campaign.play.draft import Draft
from campaign.play.resolutions import resolve
from combat import scenes
from combat.counts import Request
from combat.effects import Effect
from combat.events import BeatPlayed, SceneSet
from combat.refusal import Refusal, a, named
from combat.rulebook import SCENE
from combat.scenario import Scenario
from combat.scenes import Scene
from combat.spelling import action


def open_scene(
    draft: Draft,
    title: str,
    scene: Scene,
    world: str | None,
    under: str | None,
    secret: bool,
    like: Scenario | None = None,
) -> str:
    rules = draft.rulebook_in_force.scenes
    scenes.risk_of(rules, scene.risk)
    if scene.by == scene.counterpart:
        raise Refusal(
            f"{named(scene.by)} can't be their own opponent.",
            "Name the toughest of the opposition.",
            code="against_rules",
        )
    for who in filter(None, (scene.by, scene.counterpart)):
        enter(draft, who)
    scenario = open_scenario(draft, SCENE, title, world, under, secret)
    draft.add(
        SceneSet(
            scenario=scenario,
            scene=scene,
            lines=scenes.score(rules, scene),
            like=(like.like or like.id) if like else None,
        )
    )
    if not scene.interactive:
        close(draft, scenario, None, ())
    return scenario


def scene_of(scenario: Scenario) -> Scene:
    if scenario.scene is None:
        raise Refusal(
            f"{scenario.id} is {a(scenario.scale)} scenario, not a scene.",
            f"It takes {action('declare')}, `advantage`, `propose`, `resolve` and `adjudicate`.",
            code="wrong_state",
        )
    return scenario.scene


def running(ledger: Ledger, scenario_id: str) -> Scene:
    scenario = ledger.scenario(scenario_id)
    scene = scene_of(scenario)
    checks.unpaused(checks.unclosed(scenario))
    return scene


def beat(draft: Draft, scenario_id: str, kind: str, text: str, size: int | None) -> None:
    running(draft, scenario_id)
    change = scenes.beat_change(draft.rulebook(draft.scenario(scenario_id).rulebook).scenes, kind, size)
    draft.add(BeatPlayed(scenario=scenario_id, kind=kind, text=text, change=change))


def close(draft: Draft, scenario_id: str, reason: str | None, effects: Sequence[Effect]) -> None:
    scene = running(draft, scenario_id)
    request = Request(
        method="scene", actor=scene.by, counterpart=scene.counterpart, text=reason, effects=tuple(effects)
    )
    resolve(draft, scenario_id, request)
