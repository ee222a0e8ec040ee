"""The one way in which a command changes the past.

It writes its entries wherever they belong, and any strikes or moves that are its own. Then its net change is
weighed, once. The entries that lower a battle or restate an estate follow, and a last entry records what is struck,
kept or lowered on that account. A refusal rolls it all back.
"""

from collections.abc import Callable
from typing import Any

from campaign.history import difference
from campaign.history.decisions import Decisions
from campaign.history.impact import Impact
from campaign.history.places import Destination
from campaign.history.reopenings import reopen
from campaign.history.weighing import check_decided, lines, weigh
from campaign.play.dispatches import issue_dispatch
from campaign.play.draft import Draft
from campaign.store.journal.entry import EntriesCorrected, Entry
from campaign.store.story.order import Story
from campaign.store.transaction import Transaction
from combat.events import RetrialConcluded
from combat.refusal import Refusal
from combat.scenario import Scenario
from combat.spelling import action, flag

# Appends the entries that an impact has imagined, and gives the draft of the entry that comes after them.
CarryOut = Callable[[Impact], Draft]


def conclude(transaction: Transaction, carry_out: CarryOut, before: Story, decisions: Decisions[int]) -> Impact:
    """Work out what the command so far would break. A dry run is shown what needs a decision; any other is refused."""
    story = transaction.story
    impact = weigh(transaction, before, story, decisions)
    own = story.differences(before, transaction.head)
    impossible = [each for each in impact.broken if each.entry in own and each.decision not in ("keep", "lower")]
    if transaction.dry_run and (impossible or impact.undecided):
        return impact
    if impossible:
        raise Refusal(
            f"That could not have happened there:{lines(transaction, impossible)}",
            f"Choose another place, or first {action('move')} what it names."
            + f" What is moved can stand by ruling, with {flag('keep', 'ID')}." * all(e.keepable for e in impossible),
            code="has_dependants",
        )
    check_decided(transaction, impact)
    last = transaction.entry(transaction.head)
    about = transaction.entry(last.ruling.about) if last.ruling else last
    decided = bool(impact.left_out or impact.broken)
    # An amendment has stored its difference already, and an estate that passes otherwise makes that out of date.
    outdated = bool(impact.imagined and last.ruling and last.ruling.difference is not None)
    ruling = EntriesCorrected(about=about.number, **ruled(impact)) if decided or outdated else None
    draft = carry_out(impact)
    if ruling:
        draft.add(ruling)
    if decided:
        reopened = reopen(transaction, draft, impact.left_out, impact.timeline)
        issue_dispatch(draft, "correction", scenario_of(transaction, about), reopened)
    return impact


def ruled(impact: Impact, *target: int) -> dict[str, Any]:
    """Give the fields of the ruling that carries out an impact, and strikes any `target` of its own."""
    lowered = impact.decided("lower")
    return {
        "struck": tuple(sorted([*target, *impact.left_out, *lowered])),
        "restored": (),
        "kept": impact.decided("keep"),
        "lowered": lowered,
        "difference": impact.difference,
    }


def replace(transaction: Transaction, draft: Draft, scenario: str, destination: Destination, before: Story) -> None:
    """Strike the resolution whose successor has just been written. Its disputes and upholdings lapse.

    `before` is the story without this amendment, or without the end of this retrial.
    """
    old = destination.replaces or 0
    resting = transaction.entries(transaction.entries_resting_on(old))
    struck = tuple(filter(transaction.stands, (old, *(entry.number for entry in resting if entry.lapses_with == old))))
    after = transaction.story.copy()
    after.struck |= {number: number for number in struck}
    after.on_trial = {step: retrial for step, retrial in after.on_trial.items() if retrial != destination.retrial}
    changes = difference.between(transaction, transaction.timeline(before), transaction.timeline(after))
    draft.add(EntriesCorrected(about=transaction.head, struck=struck, restored=(), kept=(), difference=tuple(changes)))
    if destination.retrial:
        draft.add(RetrialConcluded(scenario=scenario, retrial=destination.retrial))


def scenario_of(transaction: Transaction, entry: Entry) -> Scenario | None:
    named = (getattr(event, "scenario", None) for event in entry.events)
    scenario = next(filter(None, named), None)
    return transaction.scenario(scenario) if scenario else None
