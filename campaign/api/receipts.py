"""Word what a command has stored. Nothing here writes."""

from collections.abc import Sequence
from typing import NamedTuple, cast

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


def thing_receipt(thing: str, stored: Stored) -> results.ThingReceipt:
    """Give a thing of any kind as `show` does, with the receipt. The functions below each hold it to one kind."""
    view = stored.view
    if thing[0] == "S":
        return scenario_receipt(thing, stored)
    state = view.state(thing)
    shown = notes.note_result(view, state) if isinstance(state, Note) else thing_result(view, thing)
    return cast(results.ThingReceipt, {**shown, **receipt(stored)})


def party_receipt(who: str, stored: Stored) -> results.PartyReceipt:
    result = thing_receipt(who, stored)
    assert result["type"] == "character" or result["type"] == "faction"
    return result


def character_receipt(character: str, stored: Stored) -> results.CharacterReceipt:
    result = thing_receipt(character, stored)
    assert result["type"] == "character"
    return result


def faction_receipt(faction: str, stored: Stored) -> results.FactionReceipt:
    result = thing_receipt(faction, stored)
    assert result["type"] == "faction"
    return result


def asset_receipt(asset: str, stored: Stored) -> results.AssetReceipt:
    result = thing_receipt(asset, stored)
    assert result["type"] == "asset"
    return result


def lien_receipt(lien: str, stored: Stored) -> results.LienReceipt:
    result = thing_receipt(lien, stored)
    assert result["type"] == "lien"
    return result


def world_receipt(world: str, stored: Stored) -> results.WorldReceipt:
    result = thing_receipt(world, stored)
    assert result["type"] == "world"
    return result


def note_receipt(note: str, stored: Stored) -> results.NoteReceipt:
    result = thing_receipt(note, stored)
    assert result["type"] == "note"
    return result


def scenario_receipt(scenario: str, stored: Stored) -> results.ScenarioReceipt:
    """A step that was entered late shows the pools of its own day."""
    view, step = stored.view, stored.entries[0]
    state = cast(Scenario, view.state(scenario))
    late = step.number if stored.late and step.header.place and not state.retrial else None
    return {**with_offers(view, scenario_result(view, state, late)), **receipt(stored)}
