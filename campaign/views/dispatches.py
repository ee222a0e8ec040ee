"""Which dispatches there are, and how each stands."""

from typing import NamedTuple

from campaign.ledger.events import DispatchIssued
from campaign.ledger.headings import naming
from campaign.ledger.things import Dispatch, in_id_order
from campaign.store.entry import Entry
from campaign.views.viewer_filter import ViewerFilter


class Standing(NamedTuple):
    """An overturn supersedes a dispatch, and an undo withdraws it."""

    dispatch: Dispatch
    overturn: Entry | None
    withdrawn: bool

    def superseded_by(self, view: ViewerFilter) -> str | None:
        correction = self.overturn.first(DispatchIssued) if self.overturn else None
        return view.ref(correction.dispatch) if correction else None


def standing(view: ViewerFilter, dispatch_id: str) -> Standing:
    dispatch = view.state(dispatch_id)
    assert isinstance(dispatch, Dispatch)
    if view.ledger.stands(dispatch.entry):
        return Standing(dispatch, None, False)
    journal, striker = view.transaction.journal, view.transaction.standing.struck.get(dispatch.entry)
    if view.ledger is view.transaction and striker:
        overturns = [journal.entry(striker)]
    else:
        corrections = view.ledger.naming(Dispatch, dispatch.scenario or "")
        overturns = [journal.entry(correction.entry) for correction in corrections]
    for entry in overturns:
        if entry.kind == "overturn" and dispatch.entry in journal.struck_in(entry.number):
            return Standing(dispatch, entry, False)
    return Standing(dispatch, None, True)


def issued(view: ViewerFilter, ids: list[str]) -> list[str]:
    """Those of the ids that the viewer can read at this point, superseded ones included."""
    known = [each for each in view.ledger.many(ids) if isinstance(each, Dispatch)]
    if view.viewer is not None:  # whether they may read one depends on its scenario
        view.transaction.many([each.scenario for each in known if each.scenario])
    found = (standing(view, thing) for thing in ids if view.sees(thing))
    return [each.dispatch.id for each in found if each.dispatch.entry <= view.at and not each.withdrawn]


def about(view: ViewerFilter, scenario: str) -> list[str]:
    return issued(view, in_id_order(view.ledger.filed(naming("D", scenario))))


def latest(view: ViewerFilter, scenario: str) -> str | None:
    return next(reversed(about(view, scenario)), None)
