"""Scenarios: opening, declaring, the pools, and the mechanical resolution."""

from typing import Annotated, Unpack

from campaign import results
from campaign.api.base import CampaignBase
from campaign.api.context import CommandContext
from campaign.api.declarations import Param, command
from campaign.api.effects import read_effects, read_result
from campaign.api.names import several
from campaign.api.parameters import (
    AssetName,
    NoWorld,
    ScenarioName,
    Secret,
    StatedResult,
    Under,
    Who,
    WorldName,
)
from campaign.api.receipts import (
    scenario_receipt,
)
from campaign.ledger import limits
from campaign.play import (
    advantages,
    checks,
    declarations,
    fights,
    mediation,
    outcomes,
    policy,
    pool_counts,
    resolutions,
)
from campaign.play.policy import CHARACTER, PARTICIPANT
from campaign.play.versions import Part
from campaign.views.scenarios.pools import known_choices
from campaign.views.scenarios.settling import ruled_out
from campaign.views.things.information import owed_after
from campaign.views.visibility.known_things import knowledge_of
from campaign.views.visibility.lookup import find_entry
from combat.counts import Request
from combat.effects import Effects, Names
from combat.refusal import Refusal, either, listing, named
from combat.spelling import flag

Scale = Annotated[str, Param("local, regional, global or fleet.", "SCALE")]
Wanted = Annotated[str, Param("What they want, in words.", "TEXT", label="What the declarer wanted")]
Pursuers = Annotated[Names, Param("The declarer; repeat for allies.", "WHO", label="Declared by")]
Targets = Annotated[Names, Param("The target; repeat for more.", "WHO")]
Rating = Annotated[int | None, Param("0 to 5. Default: the lowest that allows the effects.", "N")]
AdvantageReason = Annotated[str, Param("What gives the advantage.", "REASON")]
Points = Annotated[int, Param("Default: 1. May be negative.", "N")]
Claim = Annotated[str | int, Param("The entry that made the claim.", "E")]
Opponent = Annotated[str | None, Param("An opponent. Without it, the facilitator.", "WHO")]


class FightCommands(CampaignBase):
    _heading = "Fights"

    @command('fleet "Battle of the Veil" --world Kessary --under "War of Ash"', who=CHARACTER)
    def open(
        self,
        scale: Scale,
        title: Annotated[str | None, Param("The scenario's title.", "TITLE")] = None,
        *,
        world: WorldName = None,
        no_world: NoWorld = False,
        under: Under = None,
        secret: Secret = False,
    ) -> results.ScenarioReceipt:
        """Open a scenario."""
        with self._command() as context:
            return scenario_receipt(
                _open(context, scale, title, context.world(world, no_world), under, secret), context.finish()
            )

    @command('S1 "take him prisoner" --by Ines --against Oru --capture Oru', who=CHARACTER)
    def declare(
        self,
        scenario: ScenarioName,
        text: Wanted,
        *,
        by: Pursuers,
        against: Targets,
        rating: Rating = None,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        """Declare a win condition, or replace the declarer's.

        With no rating and no effects it is off the list, and needs a rating from `myriad rate`.
        """
        with self._command() as context:
            s, pursuers, targets = context.scenario(scenario), _pursuers(context, by), context.group(against)
            wanted = read_effects(context, effects, None, targets)
            declarations.declare(
                context.draft, s, limits.text(text, "win condition"), pursuers, targets, rating, wanted
            )
            _warn_of_pacts(context, pursuers, targets)
            return scenario_receipt(s, context.finish())

    @command(
        'local "take the signet" --by Ines --against Oru --take Signet',
        everyday=True,
        on=("lien",),
        guard=lambda names, war: war and checks.war(names.draft, war),
    )
    def fight(
        self,
        scale: Scale,
        text: Wanted,
        *,
        by: Pursuers,
        against: Targets,
        rating: Rating = None,
        agreed: Annotated[
            bool, Param("Everyone has agreed, so no margin is needed.", label="Both sides agreed to it")
        ] = False,
        use: Annotated[Names, Param("A secret or single-use Asset to use.", "ASSET")] = (),
        title: Annotated[str | None, Param("The scenario's title.", "TITLE")] = None,
        world: WorldName = None,
        no_world: NoWorld = False,
        under: Under = None,
        secret: Secret = False,
        result: StatedResult = None,
        year: Annotated[
            int | None,
            Param(
                "With --result: its year, if not its session's.",
                "N",
                past=True,
                label="Its own year, if it has a result",
            ),
        ] = None,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        """Open, declare and resolve a scenario in one line.

        If the margin falls short, the scenario stays open and you are told what is within reach.
        """
        stated = read_result(result)
        if (stated and agreed) or (year is not None and not stated):
            raise Refusal(
                "A battle is recorded as stated, with a result and perhaps a year, or else agreed or counted.",
                f"Give {flag('result')} without {flag('agreed')}, and {flag('year')} only with it.",
                code="invalid_argument",
            )
        with self._command() as context:
            text = limits.text(text, "win condition")
            pursuers, targets = _pursuers(context, by), context.group(against)
            winners, losers = (targets, pursuers) if stated == "lost" else (pursuers, targets)
            wanted = read_effects(context, effects, next(iter(winners), None), losers)
            s = _open(context, scale, title, context.world(world, no_world), under, secret, counted=not stated)
            for asset in several(use):
                advantages.use(context.draft, s, context.asset(asset, pursuers + targets))
            if agreed:
                fights.declare_deal(context.draft, s, text, pursuers, targets, rating, wanted)
            else:
                declarations.declare(
                    context.draft, s, text, pursuers, targets, rating, () if stated else wanted, counted=not stated
                )
            _warn_of_pacts(context, pursuers, targets)
            context.commit()
            if agreed:
                fights.accept_deal(context.draft, s, pursuers[0])
            elif stated:
                fights.record_result(context.draft, s, stated, None if year is None else limits.year(year), wanted)
            else:
                fights.resolve_if_met(context.draft, s)
            return scenario_receipt(s, context.finish())

    @command("S1 Kade --against Ines", who=CHARACTER, stale=Part.DECLARATIONS)
    def join(
        self,
        scenario: ScenarioName,
        who: Who,
        *,
        for_: Annotated[str | None, Param("Pursue their win condition.", "DECLARER")] = None,
        against: Annotated[str | None, Param("Prevent their win condition.", "DECLARER")] = None,
    ) -> results.ScenarioReceipt:
        """Add a character to a pool."""
        with self._command() as context:
            if bool(for_) == bool(against):
                raise either(
                    "A character joins one pool at a time.", flag("for_", "DECLARER"), flag("against", "DECLARER")
                )
            s, declarer = context.scenario(scenario), context.who(for_ or against or "")
            declarations.join(context.draft, s, context.own(who), declarer, "for" if for_ else "against")
            return scenario_receipt(s, context.finish())

    @command("S1 Kade", who=CHARACTER)
    def leave(self, scenario: ScenarioName, who: Who) -> results.ScenarioReceipt:
        """Take a character, and any win condition of theirs, out of a scenario."""
        return self._take_step(scenario, lambda context, s: declarations.leave(context.draft, s, context.own(who)))

    @command('S1 Ines "ambush" --points 2')
    def advantage(
        self, scenario: ScenarioName, who: Who, reason: AdvantageReason, *, points: Points = 1
    ) -> results.ScenarioReceipt:
        """Record an advantage, or a disadvantage, for this scenario."""
        with self._command() as context:
            s = context.scenario(scenario)
            advantages.advantage(
                context.draft, s, context.who(who), limits.text(reason, "reason"), limits.points(points)
            )
            return scenario_receipt(s, context.finish())

    @command('S1 Ines "high ground"', who=CHARACTER)
    def claim(
        self, scenario: ScenarioName, who: Who, reason: AdvantageReason, *, points: Points = 1
    ) -> results.ScenarioReceipt:
        """Claim an advantage, to count once it is confirmed."""
        with self._command() as context:
            s = context.scenario(scenario)
            claimed = limits.points(points, "A claim", lowest=1)
            advantages.claim(context.draft, s, context.own(who), limits.text(reason, "reason"), claimed)
            return scenario_receipt(s, context.finish())

    @command("S1 E12 --by Oru", who=PARTICIPANT)
    def confirm(self, scenario: ScenarioName, claim: Claim, *, by: Opponent = None) -> results.ScenarioReceipt:
        """Confirm a claimed advantage."""
        return self._take_step(scenario, lambda context, s: _answer_claim(context, s, claim, by, confirmed=True))

    @command("S1 E12 --by Oru", who=PARTICIPANT)
    def decline(self, scenario: ScenarioName, claim: Claim, *, by: Opponent = None) -> results.ScenarioReceipt:
        """Decline a claimed advantage."""
        return self._take_step(scenario, lambda context, s: _answer_claim(context, s, claim, by, confirmed=False))

    @command('S1 "Hidden Blade"', who=CHARACTER)
    def use(self, scenario: ScenarioName, asset: AssetName) -> results.ScenarioReceipt:
        """Bring a secret, single-use or withheld Asset into play."""
        return self._take_step(
            scenario, lambda context, s: advantages.use(context.draft, s, _own_asset(context, s, asset))
        )

    @command("S1 Patience", who=CHARACTER)
    def withhold(self, scenario: ScenarioName, asset: AssetName) -> results.ScenarioReceipt:
        """Keep an Asset out of a scenario."""
        return self._take_step(
            scenario, lambda context, s: advantages.withhold(context.draft, s, _own_asset(context, s, asset))
        )

    @command("S1", stale=Part.POOLS | Part.TERMS)
    def resolve(
        self,
        scenario: ScenarioName,
        *,
        only: Annotated[Names, Param("Pick theirs, where win conditions clash.", "DECLARER")] = (),
        stalemate: Annotated[bool, Param("Nobody gets their way.")] = False,
    ) -> results.ScenarioReceipt:
        """Impose every win condition whose margin meets its rating."""
        with self._command() as context:
            s, picked = context.scenario(scenario), tuple(context.group(only))
            checks.in_play(context.draft, s)
            if picked and stalemate:
                raise either("A stalemate achieves nobody's win condition.", flag("only"), flag("stalemate"))
            resolutions.resolve(
                context.draft, s, Request(method="stalemate" if stalemate else "mechanical", only=picked)
            )
            return scenario_receipt(s, context.finish())

    @command("S1 --by Oru", who=CHARACTER, stale=Part.POOLS | Part.TERMS)
    def go_ahead(
        self, scenario: ScenarioName, *, by: Annotated[str, Param("A declarer or a target.", "WHO")]
    ) -> results.ScenarioReceipt:
        """Agree to count advantages. It resolves once every declarer and target has."""
        return self._take_step(scenario, lambda context, s: mediation.go_ahead(context.draft, s, context.own(by)))

    @command("S1 --fief", who=CHARACTER, stale=Part.OUTCOME, retrial="outcome")
    def settle(
        self,
        scenario: ScenarioName,
        *,
        by: Annotated[str | None, Param("Which winner, if there were several.", "WHO")] = None,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        """Add what a winner may do, within the rating achieved."""
        with self._command() as context:
            s = context.scenario(scenario)
            win = outcomes.winner(context.draft.scenario(s), context.maybe(by, "C"))
            by, wanted = context.own(win.by), read_effects(context, effects, win.by, win.preventers)
            if not ruled_out(context.view, s, by).isdisjoint((effect.kind, effect.target) for effect in wanted):
                policy.check_facilitator(context.view.viewer, "give back what a correction took from this win")
            outcomes.settle(context.draft, s, by, wanted)
            return scenario_receipt(s, context.finish())

    @command("S1 --fief", who=CHARACTER, stale=Part.OUTCOME, retrial="outcome")
    def waive(
        self,
        scenario: ScenarioName,
        *,
        by: Annotated[str | None, Param("Which winner, if there are several.", "WHO")] = None,
        fief: Annotated[bool, Param("Only the Fief.")] = False,
        world_fate: Annotated[bool, Param("Only the choice of the world's fate.")] = False,
        end_war: Annotated[bool, Param("Only the ending of the war, which goes on.")] = False,
        information: Annotated[bool, Param("The information that they are owed.")] = False,
    ) -> results.ScenarioReceipt:
        """Decline a Fief, a fate, the end of a war or information, where a win allows it."""
        with self._command() as context:
            s = context.scenario(scenario)
            if information:
                by = _waive_information(context, s, by)
                if not (fief or world_fate or end_war):
                    return scenario_receipt(s, context.finish())
            win = outcomes.winner(context.draft.scenario(s), context.maybe(by, "C"))
            wanted = ["fief"] * fief + ["world_fate"] * world_fate + ["end_war"] * end_war
            known = known_choices(context.view, context.draft, context.draft.scenario(s), win)
            outcomes.waive(context.draft, s, context.own(win.by), wanted, known)
            return scenario_receipt(s, context.finish())


def _open(
    context: CommandContext,
    scale: str,
    title: str | None,
    world: str | None,
    under: str | None,
    secret: bool,
    counted: bool = True,
) -> str:
    scale = limits.word(scale, "scale")
    context.draft.rulebook_in_force.ladder(scale)
    opener = policy.opener(context.view.viewer)
    name = limits.name(title, "title") if title and title.strip() else None
    return declarations.open_scenario(
        context.draft,
        scale,
        name,
        world,
        context.maybe(under, "L"),
        secret,
        opener,
        counted=counted,
    )


def _answer_claim(context: CommandContext, s: str, claim: str | int, by: str | None, confirmed: bool) -> None:
    advantages.answer_claim(context.draft, s, find_entry(context.view, claim), context.speaker(by, s), confirmed)


def _waive_information(context: CommandContext, scenario: str, by: str | None) -> str:
    meant = [context.own(by)] if by else context.view.viewer
    owed = owed_after(context.view, context.draft.scenario(scenario))
    creditors = list(dict.fromkeys(creditor for _, creditor in owed if meant is None or creditor in meant))
    outcomes.waive_information(context.draft, scenario, creditors)
    return creditors[0]


def _warn_of_pacts(context: CommandContext, pursuers: list[str], targets: list[str]) -> None:
    """Point out each pact across the two sides that the declarer knows of. Nothing happens to it."""
    for pact in declarations.pacts_between(context.draft, pursuers, targets):
        if knowledge_of(context.transaction, pursuers[0]).sees(pact.id):
            bound = listing(named(who) for who in (*pursuers, *targets) if who in pact.parties)
            context.draft.warnings.append(f"{bound} are bound by the pact {named(pact.id)} ({pact.id}).")


def _pursuers(context: CommandContext, by: Names) -> list[str]:
    return list(dict.fromkeys(map(context.own, several(by))))


def _own_asset(context: CommandContext, scenario: str, name: str) -> str:
    state = context.draft.scenario(scenario)
    asset = context.asset(name, state.participants)
    then = pool_counts.judging_ledger(context.draft, state)
    context.own((then if then.get(asset) else context.draft).asset(asset).holder)
    return asset
