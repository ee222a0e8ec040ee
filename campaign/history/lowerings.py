"""Work out the amendment that would lower a broken battle, at its own place in a changed story."""

from typing import NamedTuple

from campaign.history.places import replacing
from campaign.play import lowering, resolutions
from campaign.play.draft import Draft
from campaign.play.retrials import check_no_retrial
from campaign.store.journal.entry import Entry
from campaign.store.story.imagined import ImaginedEvents
from campaign.store.story.timeline import Past
from campaign.store.transaction import Transaction
from combat.events import ScenarioResolved, TalkCleared
from combat.refusal import Refusal
from combat.scenario import Scenario


class Lowering(NamedTuple):
    """The two entries of a lowering: the win conditions declared again, and the new outcome."""

    steps: Draft
    outcome: Draft


def lower(transaction: Transaction, events: ImaginedEvents, before: Past, resolution: Entry) -> Lowering:
    """Draft the lowering of a resolution on the ledger `before` it, or refuse."""
    old = resolution.first(ScenarioResolved)
    if old is None:
        raise Refusal("It is not a battle.", "", code="against_rules")
    lowering.check_counted(old)
    if isinstance(today := transaction.get(old.scenario), Scenario):
        check_no_retrial(today)
    steps = Draft(before, events.next_entry, events.last_number, today=transaction)
    steps.add(TalkCleared(scenario=old.scenario))
    request = lowering.declare_within_reach(steps, old.scenario, {win.by: win.rating for win in old.wins})
    if not steps.scenario(old.scenario).win_conditions:
        raise Refusal("Nobody would have declared a win condition in it.", "", code="against_rules")
    outcome = replacing(Draft(steps, steps.entry + 1, events.last_number, today=transaction), resolution)
    resolutions.resolve(outcome, old.scenario, request)
    return Lowering(steps, outcome)
