"""Word what a command has stored. Nothing here writes."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar, cast

from campaign import results
from campaign.api.offers import with_offers
from campaign.ledger.events import DispatchIssued
from campaign.ledger.things import Note
from campaign.store.journal.entry import Entry
from campaign.store.story.order import Story
from campaign.views import notes
from campaign.views.history.command_summaries import summary
from campaign.views.scenarios.scenarios import scenario_result
from campaign.views.things.thing_results import thing_result
from campaign.views.visibility import disclosures
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.scenario import Scenario

R = TypeVar("R", bound=results.ThingReceipt)


class Stored(NamedTuple):
    """The entries that a command wrote, and what it reached. `late` says that its caller gave it a place.

    `before` is the story without the command. It and the `difference` are None for one command of a batch.
    """

    view: ViewerFilter
    entries: Sequence[Entry]
    warnings: Sequence[str]
    late: bool
    before: Story | None = None
    difference: list[results.Change] | None = None
    affected: Sequence[results.Dependant] = ()
    corrects: bool = False

    @property
    def issued(self) -> str | None:
        """The correction that lowered anything, or else the first dispatch. None in a dry run, or if it is unseen."""
        lowering = (entry for entry in self.entries if entry.ruling and entry.ruling.lowered)
        issued = next(filter(None, (entry.first(DispatchIssued) for entry in (*lowering, *self.entries))), None)
        return self.view.ref(issued.dispatch) if issued and not self.view.transaction.dry_run else None

    @property
    def disclosed(self) -> results.Disclosed:
        """The secrets that somebody comes to know by the command. A player is not told."""
        if self.before is None or self.view.viewer is not None:
            return {}
        found = disclosures.between(self.view.transaction, self.before)
        return {"disclosed": found, "disclosed_lines": [disclosures.words(self.view, each) for each in found]}


def receipt(stored: Stored) -> results.Receipt:
    view = stored.view
    result: results.Receipt = {
        "entry": cast(str, None if view.transaction.dry_run else f"E{stored.entries[-1].number}"),
        "summary": summary(view, stored.entries, stored.affected),
        "warnings": [view.remark(warning) for warning in stored.warnings],
        "issued": stored.issued,
    }
    if view.viewer is None:
        result["affected"], result["corrects"] = list(stored.affected), stored.corrects
    if stored.difference is not None:
        result["difference"] = stored.difference
    result.update(cast(results.Receipt, stored.disclosed))
    return result


def batch_receipt(stored: Stored, wrote: bool) -> results.BatchReceipt:
    transaction = stored.view.transaction
    return {
        "entry": f"E{transaction.head}" if wrote and not transaction.dry_run else None,
        "issued": stored.issued,
        "affected": list(stored.affected) if stored.view.viewer is None else [],
        "corrects": stored.corrects,
        "difference": stored.difference or [],
        **stored.disclosed,
    }


def thing_receipt(thing: str, stored: Stored) -> R:  # type: ignore[type-var]
    """Give the thing as `show` does, with the receipt. Its type is whichever the command declares."""
    view = stored.view
    if thing[0] == "S":
        return cast(R, scenario_receipt(thing, stored))
    state = view.state(thing)
    shown = notes.note_result(view, state) if isinstance(state, Note) else thing_result(view, thing)
    return cast(R, {**shown, **receipt(stored)})


def scenario_receipt(scenario: str, stored: Stored) -> results.ScenarioReceipt:
    """A step that was entered late shows the pools of its own day."""
    view, step = stored.view, stored.entries[0]
    state = cast(Scenario, view.state(scenario))
    late = step.number if stored.late and step.header.place and not state.retrial else None
    return {**with_offers(view, scenario_result(view, state, late)), **receipt(stored)}
