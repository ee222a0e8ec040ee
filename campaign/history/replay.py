"""Replay a scenario step by step, or as it would have gone."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from campaign.history.impact import trace
from campaign.history.places import next_step
from campaign.history.verdicts import shifted
from campaign.ledger.ledger import Ledger
from campaign.ledger.projection import apply
from campaign.play import checks, pool_counts
from campaign.play.resolutions import judge
from campaign.store.journal.entry import Entry
from campaign.store.story.order import just_before
from campaign.store.story.timeline import Past
from campaign.store.transaction import Transaction
from combat import projection, scenes
from combat.counts import Line, Request
from combat.events import AssetWithheld, PoolsCounted, ScenarioResolved
from combat.pools import rerated
from combat.refusal import Refusal, named
from combat.rulebook import Rulebook
from combat.scenario import Advantage, Scenario
from combat.spelling import action

_GIFT = "what if"


class Step(NamedTuple):
    """One step of a replayed scenario. `shift` is what newly counts, or no longer does, for a reason outside it."""

    entry: Entry
    scenario: Scenario
    pools: PoolsCounted
    shift: list[tuple[str, Line, bool]]


class WhatIf(NamedTuple):
    """How a scenario would have gone: what it would have `resolved`, or else the `refusal` that says why not."""

    ledger: Past
    scenario: Scenario
    pools: PoolsCounted
    resolved: ScenarioResolved | None
    refusal: str | None


def steps(transaction: Transaction, scenario: str) -> Iterator[Step]:
    recorded, last, today = None, None, transaction.today
    numbers = dict.fromkeys(entry for entry, _ in today.events(scenario) if today.counts(entry))
    for entry in transaction.entries(list(numbers)):
        then = today.after(entry.number)
        state, own = then.get(scenario), entry.first(PoolsCounted)
        if isinstance(state, Scenario) and (entry.kind == "play" or entry.ruling):
            shift: list[tuple[str, Line, bool]] = []
            if last and not recorded:
                before = own or pool_counts.count(today.before(entry.number), last.scenario, entry.number - 1)
                shift = shifted(last.pools, before)
            recorded = own or recorded
            last = Step(entry, state, recorded or pool_counts.count(then, state, entry.number), shift)
            yield last


class _UnderOtherRules(Past):
    def __init__(self, ledger: Past, rules: Rulebook) -> None:
        super().__init__(ledger.timeline, ledger.place)
        self._rules = rules

    def rulebook(self, entry: int) -> Rulebook:
        return self._rules


def what_if(
    transaction: Transaction,
    actual: Scenario,
    without: Collection[int],
    withheld: Collection[str],
    give: Mapping[str, int],
    rules: Rulebook | None,
) -> WhatIf:
    """Judge the scenario at its resolution, or where it now stands if it has none, by counting advantages."""
    resolution = transaction.entry(actual.outcome.entry) if actual.outcome else None
    point, today = resolution.number - 1 if resolution else transaction.head, transaction.story
    if resolution:
        place = just_before(today.place(resolution.number))
    else:
        place = (*next_step(transaction, transaction.today, actual._replace(retrial=None)).gap, point + 1)
    changed = transaction.story_with(today.struck | dict.fromkeys(without, 0))
    own = trace(transaction, today, changed, until=place).timeline.at(place)
    ledger = _UnderOtherRules(own, rules) if rules else own
    scenario = own.get(actual.id)
    request = Request(method="scene" if actual.scene else "mechanical")
    for event in resolution.events if resolution else ():
        if isinstance(event, ScenarioResolved):
            request = event.request if event.request.method == request.method else request
            break
        if event.subject == actual.id:
            scenario = apply(scenario, event, point + 1)
    if not isinstance(scenario, Scenario):
        raise Refusal(
            f"Without that, {actual.id} would never have been opened.", "Leave out a later entry.", code="against_rules"
        )
    scenario = _gifted(scenario._replace(state="open"), give, ledger.rulebook(scenario.rulebook))
    scenario = _withholding(pool_counts.judging_ledger(ledger, scenario), scenario, withheld, point)
    pools = pool_counts.count(ledger, scenario, point)
    if rules and not scenario.scene:
        ladders = own.ladder(scenario), ledger.ladder(scenario)
        ratings = (rerated(count, *ladders) for count in pool_counts.count(own, scenario, point).counts)
        counts = tuple(
            count.replace(rating=again.rating, basis=again.basis, listed=again.listed)
            for count, again in zip(pools.counts, ratings, strict=True)
        )
        pools = pools.replace(counts=counts)
    try:
        return WhatIf(ledger, scenario, pools, judge(ledger, scenario, pools, request), None)
    except Refusal as refusal:
        return WhatIf(ledger, scenario, pools, None, refusal.message)


def _withholding(then: Ledger, scenario: Scenario, assets: Collection[str], point: int) -> Scenario:
    for asset in assets:
        holder = getattr(then.get(asset), "holder", "")
        if scenario.scene or holder not in scenario.participants:
            raise Refusal(
                f"{named(asset)} was in no pool of {scenario.id}.",
                f"{action('show', scenario.id)} lists what was.",
                code="against_rules",
            )
        scenario = (
            projection.apply(scenario, AssetWithheld(scenario=scenario.id, asset=asset, by=holder), point) or scenario
        )
    return scenario


def _gifted(scenario: Scenario, give: Mapping[str, int], rules: Rulebook) -> Scenario:
    for who in give:
        checks.participant(scenario, who)
    if scene := scenario.scene:
        gifts = (
            scenes.ScoreLine(side="player" if who == scene.by else "opposition", label=_GIFT, points=points)
            for who, points in give.items()
        )
        return scenario._replace(lines=(*scenes.score(rules.scenes, scene), *gifts))
    advantages = (Advantage(who, points, _GIFT, None) for who, points in give.items())
    return scenario._replace(advantages=(*scenario.advantages, *advantages))
