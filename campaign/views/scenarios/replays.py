"""A replay as a result."""

from collections.abc import Collection, Sequence

from campaign import results
from campaign.history import replay
from campaign.history.impact import trace
from campaign.ledger.headings import MOVED_IN_SECRET
from campaign.store.journal.entry import Entry
from campaign.views.history import entries
from campaign.views.scenarios.pools import margin_result
from campaign.views.scenarios.scenarios import scenario_result, what_if_result
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.counts import Line
from combat.events import PoolsCounted
from combat.projection import counts_once_closed
from combat.refusal import Refusal, listing
from combat.scenario import Scenario


def replay_result(view: ViewerFilter, scenario: Scenario, imagined: replay.WhatIf | None) -> results.Replay:
    steps: list[results.Step] = [
        {
            "entry": f"E{entry.number}",
            "author": entries.author(view, entry),
            "summary": entries.summary(view, entry)
            + _shift(view, entry, shift)
            + _lapsed(view, scenario, entry)
            + _filed(view, entry),
            "state": state.state,
            "margins": [margin_result(count) for count in pools.counts],
            "balance": state.balance if state.scene else None,
        }
        for entry, state, pools, shift in replay.steps(view.transaction, scenario.id)
        if view.events(entry)
    ]
    return {
        "scenario": scenario_result(view, scenario),
        "steps": steps,
        "what_if": what_if_result(view, imagined) if imagined else None,
        "names": view.names(margin["by"] for step in steps for margin in step["margins"]),
    }


def check_traces_no_thief(view: ViewerFilter, without: Collection[int], assets: Collection[str]) -> None:
    """Refuse a viewer a what-if that takes a missing Asset away. The pool that shrank would be the thief's."""
    transaction, reached = view.transaction, set(assets)
    if view.viewer is not None and without and transaction.filed(MOVED_IN_SECRET):
        changed = transaction.story_with(transaction.struck | dict.fromkeys(without, 0))
        left_out = transaction.entries(sorted({*without, *trace(transaction, transaction.story, changed).left_out}))
        reached.update(event.subject for entry in left_out for event in entry.events if event.subject)
    if any(view.lost_track_of(thing) for thing in reached if thing[0] == "A"):
        raise Refusal("Something undisclosed stands in the way.", "Ask a facilitator.", code="undisclosed")


def _shift(view: ViewerFilter, entry: Entry, shift: Sequence[tuple[str, Line, bool]]) -> str:
    """Say why the margins move at a step that does not itself move them."""
    moves = [
        f"{view.name(line.asset) or f'“{line.reason}”'} "
        f"{'counts' if counts else 'does not count'} for {view.name(who)} ({line.points:+})"
        for who, line, counts in shift
        if view.sees_line(line, who, entry.number)
    ]
    if not moves:
        return ""
    if not entry.first(PoolsCounted):
        return f" (By now, {listing(moves)}.)"
    ruling = "".join(f" It stands by ruling: E{by}." for by in rulings(view, entry.number)[-1:])
    return f" (In the pools as recorded, {listing(moves)}.{ruling})"


def _filed(view: ViewerFilter, entry: Entry) -> str:
    note, reason = entries.place_note(view, entry), entries.reason(view, entry)
    return f" ({note}{f' Reason: {reason}' if reason else ''})" if note else ""


def _lapsed(view: ViewerFilter, scenario: Scenario, entry: Entry) -> str:
    place = view.timeline.story.place
    late = scenario.outcome and place(entry.number) > place(scenario.outcome.entry) and entry.kind == "play"
    return " (No effect: said while it was reopened.)" if late and not counts_once_closed(entry.events[0]) else ""


def rulings(view: ViewerFilter, entry: int) -> list[int]:
    """The standing overturns that kept an entry."""
    return [by for by in view.transaction.keepers(entry) if view.transaction.stands(by) and view.sees_entry(by)]
