"""A whole fight in one command. It is two entries: the declaration, and then the resolution."""

from collections.abc import Sequence

from campaign.play import bargaining, counting, declaring, landing, resolving
from campaign.play.draft import Draft
from combat.counts import Request
from combat.effects import Effect
from combat.refusal import Refusal


def declare_deal(
    draft: Draft,
    scenario: str,
    terms: str,
    by: Sequence[str],
    against: Sequence[str],
    rating: int | None,
    effects: Sequence[Effect],
) -> None:
    """The win condition is the part of the deal that could have been imposed."""

    def imposable(effect: Effect) -> bool:
        try:
            landing.check_imposed(draft, draft.scenario(scenario), [effect], against)
        except Refusal:
            return False
        return True

    declaring.declare(draft, scenario, terms, by, against, rating, list(filter(imposable, effects)))
    bargaining.propose(draft, scenario, terms, by[0], None, None, None, effects)


def accept_deal(draft: Draft, scenario: str, proposer: str) -> None:
    for who in draft.scenario(scenario).participants:
        if who != proposer:
            bargaining.accept(draft, scenario, who)


def resolve_if_met(draft: Draft, scenario: str) -> None:
    if any(count.met for count in counting.count(draft, draft.scenario(scenario), draft.entry - 1).counts):
        resolving.resolve(draft, scenario, Request(method="mechanical"))
