"""What follows a resolution: a winner's settling, a dispute, an upholding."""

from collections.abc import Sequence
from typing import Any

from campaign.ledger.ledger import Ledger
from campaign.play import checks, effect_checks, pool_counts
from campaign.play.dispatches import issue_dispatch
from campaign.play.draft import Draft
from campaign.play.effects import impose
from campaign.play.ledger import enter
from combat.counts import Win
from combat.effects import CONCESSIONS, ON_ASSETS, Effect, assets_in, prices
from combat.events import ChoicesWaived, ResolutionDisputed, ResolutionUpheld, WinSettled
from combat.refusal import Refusal, listing, named
from combat.scenario import Scenario
from combat.spelling import action, flag


def winner(scenario: Scenario, by: str | None) -> Win:
    wins = checks.outcome_of(checks.battle(scenario)).wins
    if not wins:
        raise Refusal(
            f"No win condition was imposed in {scenario.id}, so there is no rating to settle within.",
            "A deal or a ruling has only the effects that it named. "
            f"Enter more with {action('lien_add')} and the like.",
            code="wrong_state",
        )
    chosen = [win for win in wins if by in (None, win.by)]
    if len(chosen) != 1:
        winners = listing(named(win.by) for win in wins)
        raise Refusal(
            f"{scenario.id} was won by {winners}.", f"Say which winner settles, with {flag('by')}.", code="ambiguous"
        )
    return chosen[0]


def settle(draft: Draft, scenario_id: str, by: str | None, effects: Sequence[Effect]) -> None:
    scenario = draft.scenario(scenario_id)
    win = winner(scenario, by)
    if not effects:
        raise Refusal(
            "No effect was named.",
            f"{action('show', scenario.id)} shows what the rating allows.",
            code="invalid_argument",
        )
    resolution = checks.outcome_of(scenario).entry
    settled = WinSettled(scenario=scenario.id, resolution=resolution, by=win.by, effects=tuple(effects))
    check_settlement(settled, draft)
    fiefs = (lien for lien in draft.liens_from(scenario.id) if lien.kind == "fief" and lien.status == "active")
    if any(effect.kind == "fief" for effect in effects) and (kept := next(fiefs, None)):
        draft.warnings.append(f"{scenario.id} has already given a Fief, {kept.id}, which is still in force.")
    draft.add(settled)
    impose(draft, scenario, win, effects, on_the_list=True)


def check_settlement(event: WinSettled, ledger: Ledger) -> None:
    """Refuse a settlement that goes beyond the rating achieved, counting what the win has already done."""
    scenario = ledger.scenario(event.scenario)
    win, ladder = winner(scenario, event.by), ledger.ladder(scenario)
    outcome = checks.outcome_of(scenario)
    done = outcome.done_by(win)
    everything = (*done, *event.effects)
    needed = prices(ladder, everything, pool_counts.asset_tags(ledger, everything))[len(done) :]
    allowed = listing(words for rating in range(win.rating + 1) for words in ladder.allowed_at(rating))
    hint = f"A rating of {win.rating} allows, over the whole win: {allowed or 'nothing'}."
    hint += " Taking and destroying count together." * any(effect.kind in ON_ASSETS for effect in done)
    for effect, price in zip(event.effects, needed, strict=True):
        if effect in done or (effect.kind == "world_fate" and any(e.kind == "world_fate" for e in done)):
            raise Refusal(
                f"{named(win.by)} has already chosen that.",
                f"{action('show', scenario.id)} shows the outcome.",
                code="no_change",
            )
        if (win.by, effect.kind) in outcome.waived:
            raise Refusal(
                f"{named(win.by)} has waived that.",
                f"{action('log', scenario.id)} shows the entry to undo.",
                code="wrong_state",
            )
        if effect.kind not in CONCESSIONS and (price is None or price > win.rating):
            cost = "is off the list" if price is None else f"needs a rating of {price}"
            besides = ", on top of what the win has done," if done else ""
            raise Refusal(
                f"To {effect.words}{besides} {cost}; {named(win.by)} achieved {win.rating}.", hint, code="out_of_reach"
            )
    effect_checks.check_imposed(ledger, scenario, event.effects, win.preventers)
    for asset in assets_in(event.effects):
        then = pool_counts.judging_ledger(ledger.before(outcome.entry), scenario).get(asset)
        if getattr(then, "holder", None) not in win.preventers:
            raise Refusal(
                f"The losers of {scenario.id} did not hold {named(asset)} when it was fought.",
                "A win reaches only what they held then. Fight for it afresh.",
                code="against_rules",
            )


def choices(ledger: Ledger, scenario: Scenario, win: Win) -> list[str]:
    """List what a winner has still to choose or waive. The war is no choice where there is none, or it is over."""
    at_war = scenario.under and getattr(ledger.get(scenario.under), "status", None) == "active"
    return [choice for choice in checks.outcome_of(scenario).still_to_choose(win) if choice != "end_war" or at_war]


def waive(draft: Draft, scenario_id: str, by: str, wanted: Sequence[str], remaining: Sequence[Any]) -> None:
    """Decline the `wanted` choices or, with none, all those `remaining` to the winner."""
    scenario = draft.scenario(scenario_id)
    outcome = checks.outcome_of(scenario)
    if not remaining or not set(wanted).issubset(remaining):
        raise Refusal(
            f"{named(by)} has {'no such choice' if remaining else 'nothing'} left to waive in {scenario.id}.",
            f"{action('show', scenario.id)} shows any that remain.",
            code="wrong_state",
        )
    waived = tuple(choice for choice in remaining if choice in wanted or not wanted)
    draft.add(ChoicesWaived(scenario=scenario.id, resolution=outcome.entry, by=by, choices=waived))


def waive_information(draft: Draft, scenario_id: str, creditors: Sequence[str]) -> None:
    """Let go the information that is owed to someone. `creditors` are those who are owed it and may be meant."""
    outcome = checks.outcome_of(draft.scenario(scenario_id))
    if not creditors:
        raise Refusal(
            f"There is no such debt of information from {scenario_id}.",
            f"{action('status')} lists any that is owed. It lapses when the next play session starts.",
            code="wrong_state",
        )
    if creditors[1:]:
        raise Refusal(
            f"{listing(map(named, creditors))} are each owed information.",
            f"Say who waives it, with {flag('by')}.",
            code="ambiguous",
        )
    draft.add(ChoicesWaived(scenario=scenario_id, resolution=outcome.entry, by=creditors[0], choices=("information",)))


def dispute(draft: Draft, scenario_id: str, reason: str, by: str | None) -> None:
    resolution = checks.outcome_of(draft.scenario(scenario_id)).entry
    enter(draft, ResolutionDisputed(scenario=scenario_id, resolution=resolution, reason=reason, by=by))


def uphold(draft: Draft, scenario_id: str, reason: str) -> None:
    scenario = draft.scenario(scenario_id)
    resolution = checks.outcome_of(scenario).entry
    enter(draft, ResolutionUpheld(scenario=scenario_id, resolution=resolution, reason=reason))
    issue_dispatch(draft, "upholding", scenario)
