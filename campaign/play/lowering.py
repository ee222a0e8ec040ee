"""Lower a counted battle to what was within reach."""

from collections.abc import Mapping

from campaign.play import effect_checks, pool_counts
from campaign.play.draft import Draft
from combat.counts import Count, Request
from combat.effects import Effect, prices
from combat.events import ScenarioResolved, WinConditionDeclared
from combat.refusal import Refusal
from combat.scenario import Scenario


def check_counted(old: ScenarioResolved) -> None:
    if old.request.method != "mechanical":
        raise Refusal(
            f"{old.scenario} was not settled by counting advantages, so it has no reach.",
            "Say what it should have been, or leave it as it is.",
            code="against_rules",
        )


def declare_within_reach(draft: Draft, scenario_id: str, ceilings: Mapping[str, int]) -> Request:
    """Declare again each win that has to fall, and give the request that resolves the battle so.

    `ceilings` has each winner's old rating. Nobody rises above theirs, and nobody else wins.
    """
    scenario = draft.scenario(scenario_id)
    pools = pool_counts.count(draft, scenario, draft.entry - 1)
    admitted = {tally.character for tally in pools.tallies if tally.admitted}
    winners = tuple(
        count.by
        for count in pools.counts
        if count.by in ceilings and count.by in admitted and _fall(draft, scenario, count, ceilings[count.by])
    )
    return Request(method="mechanical" if winners else "stalemate", only=winners, lowered=True)


def _fall(draft: Draft, scenario: Scenario, count: Count, ceiling: int) -> bool:
    """Let one win fall as far as it must, and say whether anything of it is left."""
    if count.met and (count.rating or 0) <= ceiling and _possible(draft, scenario, count) == list(count.effects):
        return True
    reach = draft.ladder(scenario).reach(count.margin)
    if reach is None or count.rating is None or not count.listed:
        return False
    declare_lower(draft, scenario, count, min(reach, ceiling))
    return True


def declare_lower(draft: Draft, scenario: Scenario, count: Count, rating: int) -> None:
    """Declare a listed win condition again at a lower rating, with the effects that this allows."""
    ladder, kept = draft.ladder(scenario), list[Effect]()
    for effect in _possible(draft, scenario, count):
        if all(price is not None and price <= rating for price in prices(ladder, [*kept, effect], count.asset_tags)):
            kept.append(effect)
    draft.add(
        WinConditionDeclared(
            scenario=scenario.id,
            by=count.by,
            text=count.text,
            targets=count.targets,
            effects=tuple(kept),
            given=rating,
            rating=rating,
        )
    )


def _possible(draft: Draft, scenario: Scenario, count: Count) -> list[Effect]:
    return effect_checks.imposable(draft, scenario, count.effects, count.preventers)
