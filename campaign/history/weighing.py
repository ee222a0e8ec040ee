"""Weigh a change to the past under a facilitator's decisions, and refuse those that don't fit it."""

from collections.abc import Sequence
from itertools import combinations

from campaign.history.decisions import Decision, Decisions
from campaign.history.impact import Dependant, Impact, label, trace
from campaign.store.story.order import Story
from campaign.store.transaction import Transaction
from combat.refusal import Refusal, listing, named
from combat.spelling import flag

_LISTED = 20
_DONE = {"keep": "kept", "lower": "lowered", "strike": "struck"}


def weigh(transaction: Transaction, today: Story, changed: Story, decisions: Decisions[int]) -> Impact:
    """Work out the impact of a change, refusing any decision that does not belong to it."""
    for (one, these), (other, those) in combinations(decisions.given().items(), 2):
        for entry in sorted(set(these).intersection(those)):
            raise Refusal(
                f"{label(transaction.entry(entry))} can't be both {_DONE[one]} and {_DONE[other]}.",
                "Give it one decision.",
                code="invalid_argument",
            )
    impact = trace(transaction, today, changed, decisions)
    listed = {dependant.entry: dependant for dependant in impact.affected}
    for decision, entries in decisions.given().items():
        for entry in entries:
            if entry not in listed:
                affected = listing(each.id for each in impact.affected[:_LISTED]) or "nothing"
                raise Refusal(
                    f"{label(transaction.entry(entry))} is not in the impact, so there is nothing to decide about it.",
                    f"With these decisions it lists: {affected}.",
                    code="not_found",
                )
            _check_possible(listed[entry], decision)
    return impact


def _check_possible(dependant: Dependant, decision: Decision) -> None:
    if decision == "keep" and not dependant.keepable:
        raise Refusal(
            f"{dependant.id} can't be kept. {dependant.reason}.",
            "Strike it, or keep what it names.",
            code="has_dependants",
        )
    if decision == "lower" and dependant.not_lowerable:
        raise Refusal(
            f"{dependant.id} can't be lowered. {dependant.not_lowerable}",
            "Keep it or strike it." if dependant.verdict == "broken" else "It needs no decision.",
            code="has_dependants",
        )


def check_decided(transaction: Transaction, impact: Impact) -> None:
    if undecided := impact.undecided:
        lower = (
            f"{flag('lower_rest')} lowers each battle to what was within reach. "
            if any(not each.not_lowerable for each in undecided)
            else ""
        )
        raise Refusal(
            f"What rests on it needs a decision:{lines(transaction, undecided)}",
            f"{lower}Add {flag('keep', 'ID')} or {flag('strike', 'ID')} for each, {flag('keep_rest')} to keep all "
            f"that can be kept, or {flag('cascade')} to strike all that are left.",
            code="has_dependants",
        )


def lines(transaction: Transaction, dependants: Sequence[Dependant]) -> str:
    """List dependants for a refusal, a battle by its title and its evening."""
    today = transaction.today

    def told(each: Dependant) -> str:
        session = today.session_at(today.story.place(each.entry)).number
        battle = f"“{named(each.id)}”{f', play session {session}' * bool(session)}, " * (each.id[0] == "S")
        return f"{battle}{each.id}: {each.reason}"

    more = [f"and {len(dependants) - _LISTED:,} more"] if len(dependants) > _LISTED else []
    return "".join(f"\n  {line}" for line in [*map(told, dependants[:_LISTED]), *more])
