"""Whose turn it is among the wordings: one on from the last public dispatch, so that a secret one leaves no trace."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from campaign.ledger.events import DispatchIssued
from campaign.store.entry import Entry
from campaign.store.index_keys import DISPATCHES, series_key
from campaign.store.memories import Memories
from campaign.store.story import Place
from combat.events import ScenarioResolved
from combat.facts import Event

if TYPE_CHECKING:
    from campaign.store.transaction import Transaction


def with_turn_and_memory(
    transaction: "Transaction", events: Sequence[Event], place: Place, remembers: bool
) -> Sequence[Event]:
    """An entry's events, with the turn and the memory of its dispatch, if it issues one."""
    issued = next((event for event in events if isinstance(event, DispatchIssued)), None)
    if issued is None:
        return events
    of_series, of_any = (_last_public(transaction, key) for key in (series_key(issued, events), DISPATCHES))
    remembers &= issued.kind == "resolution"
    worded = issued.replace(
        turn=of_series.turn + 1 if of_series else 0,
        serial=of_any.serial + 1 if of_any else 0,
        memory=Memories(transaction, events, issued, place).most_telling() if remembers else None,
    )
    return [worded if event is issued else event for event in events]


def _last_public(transaction: "Transaction", key: str) -> DispatchIssued | None:
    for number in transaction.index.newest(key):
        striker = transaction.standing.struck.get(number)
        if striker is None or transaction.journal.entry(striker).ruling:  # superseded, but not withdrawn
            entry = transaction.journal.entry(number)
            if is_public(transaction, entry):
                return entry.first(DispatchIssued)
    return None


def is_public(transaction: "Transaction", entry: Entry) -> bool:
    """Whether everyone may read the dispatch of an entry. A test holds this to the viewer filter."""
    issued = entry.first(DispatchIssued)
    about = [issued.scenario] if issued else []
    while entry.ruling:
        entry = transaction.journal.entry(entry.ruling.about)
    act = entry.first(ScenarioResolved) or entry.events[0]
    states = [transaction.remembered(thing) for thing in (*about, act.subject) if thing]
    states += [transaction.remembered(thing) for state in states for thing in getattr(state, "on", ())]
    return not any(getattr(state, "secret", False) or getattr(state, "removed", False) for state in states)
