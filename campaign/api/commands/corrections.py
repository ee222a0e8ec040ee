"""Correcting the past: moving, retrying and amending."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Annotated, Unpack

from campaign import results
from campaign.api.base import CampaignBase
from campaign.api.context import CommandContext
from campaign.api.declarations import THINGS, Param, command
from campaign.api.effects import named_effects, read_effects, read_result
from campaign.api.names import Acts, NameLookup, acts, several
from campaign.api.parameters import (
    After,
    InSession,
    NoWorld,
    Reason,
    ScenarioName,
    StatedResult,
    Under,
    WorldName,
)
from campaign.api.receipts import (
    receipt,
    scenario_receipt,
)
from campaign.history import places
from campaign.history.places import Destination
from campaign.ledger import limits
from campaign.ledger.events import WorldHarmed
from campaign.play import amendments, checks, declarations, resolutions, retrials
from campaign.play.versions import Part
from campaign.store.story.order import AT_THE_END, gap_before
from campaign.views.visibility import lookup
from combat.effects import Effect, Effects, Names
from combat.events import PoolsCounted, RetrialOpened, ScenarioEdited, ScenarioResolved, TalkCleared
from combat.refusal import Refusal
from combat.spelling import flag


def _to_replace(context: NameLookup, s: str) -> Destination:
    transaction = context.view.transaction
    scenario = transaction.scenario(s)
    old = retrials.resolution_to_replace(scenario, places.lost_resolutions(transaction, transaction.today, scenario))
    return Destination(gap_before(transaction.story.place(old)), replaces=old)


def _movable(context: NameLookup, thing: str) -> None:
    from campaign.history import moves

    moves.move(context.view.transaction, context.draft, lookup.find_anything(context.view, thing), AT_THE_END)


class CorrectionCommands(CampaignBase):
    _heading = "Changing the past"

    @command("Bo --session 0", on=(*THINGS["THING"], "entry"), guard=_movable)
    def move(
        self,
        thing: Annotated[str | int, Param("A scenario, an entry, or a thing for its creation.", "S|E|THING")],
        *,
        session: InSession = None,
        after: After = None,
    ) -> results.MoveReceipt:
        """Move something to another place in the story.

        Say where with --session or --after.
        """
        from campaign.history import moves

        with self.acting(session=session, after=after)._command() as context:
            if not context.acting.is_placed:
                raise Refusal(
                    "A move needs a place.",
                    f"Give {flag('session', 'N')} or {flag('after', 'E')}.",
                    code="invalid_argument",
                )
            target, gap = lookup.find_anything(context.view, thing), context.destination.gap
            if str(target).startswith("D"):
                raise Refusal("A dispatch moves with its scenario.", "Name that.", code="invalid_argument")
            context.go(Destination())
            moved = moves.move(context.transaction, context.draft, target, gap)
            stored = context.finish()
            return {
                "id": target if isinstance(target, str) else f"E{target}",
                "moved": [f"E{entry}" for entry in moved],
                "session": context.view.session_of(moved[0]).session,
                **receipt(stored),
            }

    @command("S3 --world Kessary", past="weighed", retrial="outside")
    def scenario_edit(
        self, scenario: ScenarioName, *, world: WorldName = None, no_world: NoWorld = False, under: Under = None
    ) -> results.ScenarioReceipt:
        """Correct a scenario's world or its war, all along."""
        with self._command() as context:
            s, transaction = context.scenario(scenario), context.transaction
            steps = transaction.entries(list(filter(transaction.stands, transaction.entries_changing(s))))
            harmed = next((harm.world for step in steps if (harm := step.first(WorldHarmed))), None)
            context.go_all_along(s)
            war = under and context.find(under, "L")
            edited = ScenarioEdited(scenario=s, world=context.world(world, no_world), under=war)
            declarations.edit_scenario(context.draft, edited, harmed)
            if edited.world:
                declarations.warn_of_liens_elsewhere(context.draft, transaction.liens_from(s), edited.world)
            return scenario_receipt(s, context.finish())

    @command('S3 --reason "Kade was there"', past="weighed", stale=Part.OUTCOME, retrial="outside", guard=_to_replace)
    def retry(self, scenario: ScenarioName, *, reason: Reason) -> results.ScenarioReceipt:
        """Try an old battle again, step by step.

        It takes allies, advantages, terms and rulings as it did then. The old outcome stays in force until the retrial
        is resolved. `myriad abandon` ends it with no change.
        """
        with self._command() as context:
            s, why = context.scenario(scenario), limits.text(reason, "reason")
            old = _to_replace(context, s)
            context.go_to_its_own_place(Destination())
            context.draft.add(RetrialOpened(scenario=s, replaces=old.replaces or 0, reason=why))
            context.commit(why)
            context.go(old._replace(retrial=context.transaction.head))
            context.draft.add(TalkCleared(scenario=s))
            return scenario_receipt(s, context.finish())

    @command(
        'S3 --rating 3 --reason "the slip said 3"',
        past="weighed",
        stale=Part.OUTCOME,
        retrial="outside",
        everyday=True,
        guard=_to_replace,
    )
    def amend(
        self,
        scenario: ScenarioName,
        *,
        reason: Reason,
        whose: Annotated[str | None, Param("Whose win condition, if there were several.", "DECLARER")] = None,
        by: Annotated[str | None, Param("As `--whose`, but a deal becomes a ruling for them.", "DECLARER")] = None,
        rating: Annotated[int | None, Param("The right rating.", "N")] = None,
        within_reach: Annotated[bool, Param("Lower it to what was within reach, if it falls short.")] = False,
        text: Annotated[str | None, Param("The win condition's words.", "TEXT", label="Its words")] = None,
        give: Annotated[Mapping[str, int] | None, Param("Add N to their advantages.", "WHO=N")] = None,
        use: Annotated[Names, Param("An Asset that was used.", "ASSET")] = (),
        withhold: Annotated[Names, Param("An Asset that was not there.", "ASSET")] = (),
        pursuer: Annotated[Names, Param("The pursuing pool, whole, its lead first.", "WHO")] = (),
        preventer: Annotated[Names, Param("The preventing pool, whole, its lead first.", "WHO")] = (),
        to: Annotated[str | None, Param("The other side of a ruling.", "WHO", label="Ruled against")] = None,
        drop: Annotated[Acts, Param("Drop an effect, by its thing, title, kind or place.", "EFFECT")] = (),
        no_effects: Annotated[bool, Param("Drop all its effects.")] = False,
        world: WorldName = None,
        no_world: NoWorld = False,
        under: Under = None,
        result: StatedResult = None,
        year: Annotated[int | None, Param("The year of a battle that was recorded as stated.", "N")] = None,
        scale: Annotated[str | None, Param("The scale of a battle that was recorded as stated.", "SCALE")] = None,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        """Correct anything about an old battle, and keep everything after it in place.

        Effects that you give replace all the old ones. It keeps its play session, and its Liens keep their ids.
        """
        with self._command() as context:
            s, why, stated = context.scenario(scenario), limits.text(reason, "reason"), read_result(result)
            destination = _to_replace(context, s)
            entry = context.transaction.entry(destination.replaces or 0)
            old = entry.first(ScenarioResolved)
            assert old
            for what, given in (("result", stated), ("year", year), ("scale", scale)):
                if given is not None:
                    amendments.check_recorded(old, what)
            site, war = context.world(world, no_world), under and context.find(under, "L")
            _resite(
                context, ScenarioEdited(scenario=s, world=site, under=war, scale=scale and limits.word(scale, "scale"))
            )
            context.go_to_its_own_place(destination)
            if site:
                replaced = {made.lien for made in context.draft.old_liens}
                settled = (lien for lien in context.transaction.liens_from(s) if lien.id not in replaced)
                declarations.warn_of_liens_elsewhere(context.draft, settled, site)
            who, pools = context.maybe(by, "C"), (context.group(pursuer), context.group(preventer))
            parties = {*context.draft.scenario(s).participants, *pools[0], *pools[1]}
            declarer = checks.win_condition(context.draft.scenario(s), context.who(whose)).by if whose else who
            actor = (declarer if old.request.method == "mechanical" else who) or amendments.favoured(old, stated)
            wanted = read_effects(context, effects, actor, parties - {actor})
            left = _after_dropping(context, old, declarer, acts(drop), no_effects, bool(wanted))
            amendment = amendments.Amendment(
                reason=why,
                whose=declarer,
                by=who,
                to=context.maybe(to, "C"),
                text=None if text is None else limits.text(text, "win condition"),
                rating=rating,
                effects=wanted or left,
                dropping=left is not None,
                pursuers=pools[0],
                preventers=pools[1],
                gifts={context.who(name): limits.points(points) for name, points in (give or {}).items()},
                used=[context.asset(name, parties) for name in several(use)],
                withheld=[context.asset(name, parties) for name in several(withhold)],
                result=stated,
                year=year and limits.year(year),
                within_reach=within_reach,
            )
            kept = any(map(context.transaction.stands, context.transaction.keepers(entry.number)))
            with amendments.advising_a_retrial(s, within_reach):
                request = amendments.take_steps(context.draft, old, amendment, kept)
                if context.draft.events:
                    context.commit()
                if request.method == "mediated":  # the acceptance that closed the deal goes with the old resolution
                    for last_word in takewhile(lambda event: not isinstance(event, PoolsCounted), entry.events):
                        context.draft.add(last_word)
                resolutions.resolve(context.draft, s, request)
            return scenario_receipt(s, context.finish(why))


def _resite(context: CommandContext, edit: ScenarioEdited) -> None:
    """Correct a battle's world, war or scale all along, if an amendment gives it another."""
    if declarations.changes_anything(context.draft.scenario(edit.scenario), edit):
        context.go_all_along(edit.scenario)
        declarations.edit_scenario(context.draft, edit, None)
        context.commit()


def _after_dropping(
    context: CommandContext, old: ScenarioResolved, by: str | None, words: list[str | int], every: bool, given: bool
) -> list[Effect] | None:
    """List the effects that are left, or give None if none is dropped."""
    if bool(words) + every + given > 1:
        raise Refusal(
            f"Give only one of these: new effects, {flag('drop')} or {flag('no_effects')}.",
            "Effects that you give replace all the old ones.",
            code="invalid_argument",
        )
    if not words:
        return [] if every else None
    effects = amendments.old_effects(context.draft.scenario(old.scenario), old, by)
    dropped = {place for word in words for place in named_effects(context, old.scenario, effects, word)}
    return [effect for place, effect in enumerate(effects) if place not in dropped]
