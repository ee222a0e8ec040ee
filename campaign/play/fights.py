"""A whole fight in one command. It is two entries: the declaration, and then the resolution."""

from collections.abc import Collection, Sequence

from campaign.play import declarations, effect_checks, mediation, pool_counts, resolutions
from campaign.play.draft import Draft
from combat.counts import Request, Result
from combat.effects import Effect
from combat.events import TermsProposed
from combat.refusal import named
from combat.scenario import Scenario
from combat.spelling import action, flag, prose


def declare_deal(
    draft: Draft,
    scenario: str,
    terms: str,
    by: Sequence[str],
    against: Sequence[str],
    rating: int | None,
    effects: Sequence[Effect],
) -> None:
    """Declare, as the win condition, the part of a deal that could have been imposed."""
    imposable = effect_checks.imposable(draft, draft.scenario(scenario), effects, against)
    declarations.declare(draft, scenario, terms, by, against, rating, imposable)
    mediation.propose(draft, TermsProposed(scenario=scenario, by=by[0], terms=terms, effects=tuple(effects)))
    if rating is not None:
        _warn_of_what_the_rung_gives(draft, scenario, rating, {effect.kind for effect in effects})


def _warn_of_what_the_rung_gives(draft: Draft, scenario: str, rating: int, agreed: Collection[str]) -> None:
    """Warn that a deal does only what it names, and not what its rung would give."""
    state = draft.scenario(scenario)
    rung = draft.ladder(state).rungs[rating]
    imposed = f"A deal does only what it names. Imposed, {rung.name} ({rating}) would have"
    if rung.gives_lien and "lien" not in agreed:
        weight = "significant " * rung.significant
        draft.warnings.append(
            f"{imposed} given the {weight}Lien “{rung.gives_lien}”. "
            f"To agree on that, undo this and add {flag('lien', prose('TITLE'))}."
        )
    if rung.leaves_world and state.world and "world_fate" not in agreed:
        harm = action("world_edit", state.world, condition=rung.leaves_world)
        draft.warnings.append(f"{imposed} left {named(state.world)} {rung.leaves_world}. {harm} does that.")


def accept_deal(draft: Draft, scenario: str, proposer: str) -> None:
    for who in draft.scenario(scenario).participants:
        if who != proposer:
            mediation.accept(draft, scenario, who)


def resolve_if_met(draft: Draft, scenario: str) -> None:
    if any(count.met for count in pool_counts.count(draft, draft.scenario(scenario), draft.entry - 1).counts):
        resolutions.resolve(draft, scenario, Request(method="mechanical"))


def record_result(draft: Draft, scenario: str, result: Result, year: int | None, effects: Sequence[Effect]) -> None:
    resolutions.resolve(draft, scenario, as_stated(draft.scenario(scenario), result, year, effects))


def as_stated(scenario: Scenario, result: Result, year: int | None, effects: Sequence[Effect]) -> Request:
    """Ask for a result as stated, from the declarer's side. Effects favour the winner, or in a draw the declarer."""
    declared = scenario.win_conditions[0]
    sides = (declared.by, declared.targets[0])
    actor, counterpart = sides[::-1] if result == "lost" else sides
    return Request(
        method="recorded", actor=actor, counterpart=counterpart, effects=tuple(effects), result=result, year=year
    )
