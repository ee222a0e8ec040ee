"""The difference: how today's ledger in one version of the history differs from today's ledger in another."""

from collections.abc import Iterator, Sequence

from campaign.history.places import fought
from campaign.ledger.changes import LISTED, Change, compare
from campaign.store.journal.entry import Entry
from campaign.store.story.order import END
from campaign.store.story.timeline import Timeline
from campaign.store.transaction import Transaction
from combat.events import ScenarioResolved
from combat.scenario import Scenario


def between(transaction: Transaction, before: Timeline, after: Timeline) -> list[Change]:
    """List the changes to every thing. It reads only the entries in which the two stories differ."""
    through: dict[str, list[int]] = {}
    redated: set[str] = set()
    for number, entry in _differing(transaction, before, after):
        resolved, moved = entry.first(ScenarioResolved), before.counts(number) and after.counts(number)
        for thing in {event.subject for event in entry.events if event.subject and event.subject[0] in LISTED}:
            through.setdefault(thing, []).append(number)
            if thing[0] == "S" and (moved or (resolved and resolved.replaces)):
                redated.add(thing)
    through = {thing: sorted(set(entries)) for thing, entries in through.items()}
    dates = (change for s in redated for change in _redating(transaction, before, after, s, through[s]))
    return sorted([*compare(before.at(END), after.at(END), through), *dates], key=lambda change: change.order)


def _differing(transaction: Transaction, before: Timeline, after: Timeline) -> Iterator[tuple[int, Entry]]:
    """Give each entry in which two stories differ, by number, with the entries that hold its events."""
    versions = before.story.differing_versions(after.story, transaction.head)
    for entry in transaction.entries([number for number in versions if number <= transaction.head]):
        yield versions[entry.number], entry
    for entry in after.imagined:
        yield after.story.credited(entry.number) or entry.number, entry


def _redating(
    transaction: Transaction, before: Timeline, after: Timeline, scenario: str, through: Sequence[int]
) -> Iterator[Change]:
    old, new = (_date(transaction, timeline, scenario) for timeline in (before, after))
    for field in old.keys() & new.keys():
        if old[field] != new[field]:
            yield Change(thing=scenario, field=field, before=old[field], after=new[field], through=tuple(through))


def _date(transaction: Transaction, timeline: Timeline, scenario: str) -> dict[str, int | None]:
    state = timeline.state(scenario)
    if not isinstance(state, Scenario):
        return {}
    session = timeline.session_at(timeline.story.place(fought(transaction, timeline, state)))
    return {"session": session.number or None, "year": state.dated(session.year)}
