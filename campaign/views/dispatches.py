"""Which dispatches there are, and how each stands."""

from typing import NamedTuple

from campaign.ledger.events import DispatchIssued
from campaign.ledger.headings import naming
from campaign.ledger.things import Dispatch, in_id_order
from campaign.store.entry import Entry
from campaign.views.viewer_filter import Lens


class Standing(NamedTuple):
    """An overturn supersedes a dispatch, and an undo withdraws it."""

    dispatch: Dispatch
    overturn: Entry | None
    withdrawn: bool

    def superseded_by(self, lens: Lens) -> str | None:
        correction = self.overturn.first(DispatchIssued) if self.overturn else None
        return lens.ref(correction.dispatch) if correction else None


def standing(lens: Lens, dispatch_id: str) -> Standing:
    dispatch = lens.state(dispatch_id)
    assert isinstance(dispatch, Dispatch)
    if lens.ledger.stands(dispatch.entry):
        return Standing(dispatch, None, False)
    journal, striker = lens.books.journal, lens.books.standing.struck.get(dispatch.entry)
    if lens.ledger is lens.books and striker:
        overturns = [journal.entry(striker)]
    else:
        corrections = lens.ledger.naming(Dispatch, dispatch.scenario or "")
        overturns = [journal.entry(correction.entry) for correction in corrections]
    for entry in overturns:
        if entry.kind == "overturn" and dispatch.entry in journal.struck_in(entry.number):
            return Standing(dispatch, entry, False)
    return Standing(dispatch, None, True)


def issued(lens: Lens, ids: list[str]) -> list[str]:
    """Those of the ids that the viewer can read at this point, superseded ones included."""
    known = [each for each in lens.ledger.many(ids) if isinstance(each, Dispatch)]
    if lens.viewer is not None:  # whether they may read one depends on its scenario
        lens.books.many([each.scenario for each in known if each.scenario])
    found = (standing(lens, thing) for thing in ids if lens.sees(thing))
    return [each.dispatch.id for each in found if each.dispatch.entry <= lens.at and not each.withdrawn]


def about(lens: Lens, scenario: str) -> list[str]:
    return issued(lens, in_id_order(lens.ledger.filed(naming("D", scenario))))


def latest(lens: Lens, scenario: str) -> str | None:
    return next(reversed(about(lens, scenario)), None)
