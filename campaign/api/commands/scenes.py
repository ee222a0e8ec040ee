"""Scenes."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Unpack, get_args

from campaign import results
from campaign.api.base import CampaignBase
from campaign.api.context import CommandContext
from campaign.api.declarations import Param, command
from campaign.api.effects import read_effects
from campaign.api.names import several
from campaign.api.parameters import (
    NoWorld,
    ScenarioName,
    Under,
    WorldName,
)
from campaign.api.receipts import (
    scenario_receipt,
)
from campaign.ledger import limits
from campaign.play import scenes
from campaign.play.versions import Part
from campaign.views.visibility.lookup import find, find_exactly
from combat.effects import Effects, Names
from combat.refusal import Refusal, named
from combat.scenes import Position, Scene, Side
from combat.spelling import flag

_SIDE = "player|opposition"


class SceneCommands(CampaignBase):
    _heading = "Scenes and house rules"

    @command("Escape --by Ines --opponent Guard --risk precarious --abilities 2 3 --opponent-abilities 2 2")
    def scene_open(
        self,
        title: Annotated[str | None, Param("The scene's title.", "TITLE")] = None,
        *,
        by: Annotated[str, Param("The player's character.", "WHO")],
        opponent: Annotated[
            str | None, Param("The toughest opponent: any name, or a character's whole name or id.", "NAME")
        ] = None,
        risk: Annotated[str | None, Param("benign, precarious, dangerous or deadly.", "RISK")] = None,
        abilities: Annotated[Sequence[int], Param("The player's two abilities.", "N N")],
        opponent_abilities: Annotated[Sequence[int], Param("The opponent's two.", "N N")] = (),
        skills: Annotated[Sequence[int], Param("A skill that the player applies.", "N", flag="skill")] = (),
        opponent_skills: Annotated[
            Sequence[int], Param("One that the opponent applies.", "N", flag="opponent-skill")
        ] = (),
        helpers: Annotated[int, Param("Allies who can help.", "N")] = 0,
        hinderers: Annotated[int | None, Param("Further opponents who can hinder.", "N")] = None,
        tactical: Annotated[str | None, Param("The player's position.", "advantage|disadvantage")] = None,
        surprise: Annotated[str | None, Param("Who springs it.", _SIDE)] = None,
        equipment: Annotated[str | None, Param("Whose is better.", _SIDE)] = None,
        cover: Annotated[Names, Param("Who has adequate cover.", _SIDE)] = (),
        clever: Annotated[bool, Param("The player's description was inspired.")] = False,
        interactive: Annotated[bool, Param("Play the result out in beats.")] = False,
        world: WorldName = None,
        no_world: NoWorld = False,
        under: Under = None,
        secret: Annotated[bool | None, Param("Known only to those whom it concerns.", flag="secret/no-secret")] = None,
        like: Annotated[str | None, Param("Take the title, Risk, setting and opposition from this scene.", "S")] = None,
    ) -> results.ScenarioReceipt:
        """Set a scene. A plain one is resolved at once."""
        with self._command() as context:
            first = context.transaction.scenario(find(context.view, like, "S")) if like else None
            faced = _opponent(context, opponent) if opponent is not None else None
            if first:
                old = scenes.scene_of(first)
                title, risk, faced = title or first.name, risk or old.risk, faced or (old.opponent, old.counterpart)
                opponent_abilities = opponent_abilities or old.opponent_abilities
                opponent_skills = opponent_skills or old.opponent_skills
                hinderers = old.hinderers if hinderers is None else hinderers
                equipment = equipment or (old.equipment if old.equipment == "opposition" else None)
                cover = cover or [side for side in old.cover if side == "opposition"]
                if world is None and not no_world:
                    world, no_world = first.world, first.world is None and under is None
                under = first.under if under is None else under
                secret = first.secret if secret is None else secret
            if title is None or risk is None or faced is None:
                raise Refusal(
                    f"A scene needs a title, {flag('opponent')}, {flag('risk')} and {flag('opponent_abilities')}.",
                    f"Give them, or take them from another scene with {flag('like', 'S')}.",
                    code="invalid_argument",
                )
            scene = Scene(
                by=context.who(by),
                opponent=faced[0],
                counterpart=faced[1],
                risk=limits.word(risk, "Risk"),
                interactive=interactive,
                abilities=_pair(abilities),
                skills=_scores(skills),
                opponent_abilities=_pair(opponent_abilities),
                opponent_skills=_scores(opponent_skills),
                helpers=limits.points(helpers, "Helpers", lowest=0),
                hinderers=limits.points(hinderers or 0, "Hinderers", lowest=0),
                tactical=limits.one_of(tactical, get_args(Position), "tactical position") if tactical else None,
                surprise=_side(surprise) if surprise else None,
                equipment=_side(equipment) if equipment else None,
                cover=tuple(dict.fromkeys(map(_side, several(cover)))),
                clever=clever,
            )
            site = context.world(world, no_world), context.maybe(under, "L")
            return scenario_receipt(
                scenes.open_scene(context.draft, limits.name(title, "title"), scene, *site, bool(secret), first),
                context.finish(),
            )

    @command('S1 grant "she clears the gap" --size 2', stale=Part.OUTCOME)
    def scene_beat(
        self,
        scenario: ScenarioName,
        kind: Annotated[str, Param("free, grant, thwart, clever, blunder or setback.", "KIND")],
        text: Annotated[str, Param("What happened.", "TEXT")],
        *,
        size: Annotated[int | None, Param("Default: 1. The kind gives the sign.", "N")] = None,
    ) -> results.ScenarioReceipt:
        """Play a beat of an interactive scene."""
        with self._command() as context:
            s = context.scenario(scenario)
            scenes.beat(context.draft, s, limits.word(kind, "beat"), limits.text(text, "narration"), size)
            return scenario_receipt(s, context.finish())

    @command("S1 --hurt Ines", stale=Part.OUTCOME)
    def scene_close(
        self,
        scenario: ScenarioName,
        *,
        reason: Annotated[str | None, Param("What was clever enough to end it out of balance.", "TEXT")] = None,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        """End an interactive scene, with only the effects that you name."""
        with self._command() as context:
            s = context.scenario(scenario)
            scene, why = scenes.running(context.draft, s), limits.optional_text(reason, "reason")
            scenes.close(context.draft, s, why, read_effects(context, effects, scene.by, [scene.counterpart or ""]))
            return scenario_receipt(s, context.finish(why))


def _opponent(context: CommandContext, given: str) -> tuple[str, str | None]:
    """Their name, and their id if they are in the ledger."""
    name = limits.label(given, "opponent")
    if known := find_exactly(context.view, name, "C"):
        return context.view.name(known[0]), known[0]
    with suppress(Refusal):
        near = context.who(name)
        context.draft.warnings.append(
            f"“{name}” is just a name here, so nothing happens to {named(near)} in the ledger. "
            f"If you meant them, undo this and use {flag('opponent', near)}."
        )
    return name, None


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
