"""Scenes."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Unpack, get_args

from campaign import results
from campaign.api.base import CampaignBase
from campaign.api.context import Names, several
from campaign.api.effects import read_effects
from campaign.ledger import limits
from campaign.play import scenes
from campaign.views.lookup import find_exactly
from combat.effects import Effects
from combat.refusal import Refusal, named
from combat.scenes import Position, Scene, Side
from combat.spelling import flag


class SceneCommands(CampaignBase):
    def scene_open(
        self,
        title: str,
        *,
        by: str,
        opponent: str,
        risk: str,
        abilities: Sequence[int],
        opponent_abilities: Sequence[int],
        skills: Sequence[int] = (),
        opponent_skills: Sequence[int] = (),
        helpers: int = 0,
        hinderers: int = 0,
        tactical: str | None = None,
        surprise: str | None = None,
        equipment: str | None = None,
        cover: Names = (),
        clever: bool = False,
        interactive: bool = False,
        world: str | None = None,
        under: str | None = None,
        secret: bool = False,
    ) -> results.ScenarioReceipt:
        """A plain scene is resolved at once. `opponent` is a ledger character only on an id or a whole name."""
        with self._command() as context:
            known = find_exactly(context.view, name := limits.label(opponent, "opponent"), "C")
            if not known:
                with suppress(Refusal):
                    near = context.who(name)
                    context.draft.warnings.append(
                        f"“{name}” is just a name here, so nothing happens to {named(near)} in the ledger. "
                        f"If you meant them, undo this and use {flag('opponent', near)}."
                    )
            scene = Scene(
                by=context.who(by),
                opponent=context.view.name(known[0]) if known else name,
                counterpart=known[0] if known else None,
                risk=limits.word(risk, "Risk"),
                interactive=interactive,
                abilities=_pair(abilities),
                skills=_scores(skills),
                opponent_abilities=_pair(opponent_abilities),
                opponent_skills=_scores(opponent_skills),
                helpers=limits.points(helpers, "Helpers", lowest=0),
                hinderers=limits.points(hinderers, "Hinderers", lowest=0),
                tactical=limits.one_of(tactical, get_args(Position), "tactical position") if tactical else None,
                surprise=_side(surprise) if surprise else None,
                equipment=_side(equipment) if equipment else None,
                cover=tuple(dict.fromkeys(map(_side, several(cover)))),
                clever=clever,
            )
            site = context.maybe(world, "W"), context.maybe(under, "L")
            return context.scenario_receipt(
                scenes.open_scene(context.draft, limits.name(title, "title"), scene, *site, secret)
            )

    def scene_beat(self, scenario: str, kind: str, text: str, *, size: int | None = None) -> results.ScenarioReceipt:
        """Without `size`, the smallest that the kind allows."""
        with self._command() as context:
            s = context.scenario(scenario)
            scenes.beat(context.draft, s, limits.word(kind, "beat"), limits.text(text, "narration"), size)
            return context.scenario_receipt(s)

    def scene_close(
        self, scenario: str, *, reason: str | None = None, **effects: Unpack[Effects]
    ) -> results.ScenarioReceipt:
        """`reason` is what was clever enough to end a scene that is not in balance."""
        with self._command() as context:
            s = context.scenario(scenario)
            state, scene = scenes.running(context.draft, s)
            why = limits.optional_text(reason, "reason")
            scenes.close(
                context.draft, state.id, why, read_effects(context, effects, scene.by, [scene.counterpart or ""])
            )
            return context.scenario_receipt(state.id, why)


def _side(word: str) -> Side:
    sides: tuple[Side, ...] = get_args(Side)
    return limits.one_of(word, sides, "side")


def _scores(values: Sequence[int]) -> tuple[int, ...]:
    return tuple(limits.points(value, "An ability or a skill") for value in limits.few(values, "skills"))


def _pair(values: Sequence[int]) -> tuple[int, int]:
    if len(values) != 2:
        raise Refusal(f"Each side uses two abilities, not {len(values)}.", "Give two numbers.", code="invalid_argument")
    first, second = _scores(values)
    return first, second
