"""The past: a fight step by step, and overturning an entry."""

from starlette.responses import Response

from campaign import Refusal, results
from campaign.dependants import in_reading_order
from campaign.web.change_feed import EVERYTHING
from campaign.web.visit import Visit

_IN_THE_TREE = 300


def replay(visit: Visit) -> Response:
    campaign = visit.campaign
    steps = campaign.replay(visit.subject)["steps"]
    at = min(max(visit.query.optional_number("step") or 1, 1), len(steps))
    entry = steps[at - 1]["entry"]
    then = campaign.show(visit.subject, at=entry, corrected=True)
    return visit.page(
        "replay", [then["id"]], s=then, steps=steps, at=at, entry=campaign.show(entry) if visit.facilitator else None
    )


def impact_page(visit: Visit) -> Response:
    at_first, impact = _weighed(visit)
    tree, still = list(in_reading_order(impact)), {each["entry"] for each in _broken(impact)}
    doomed = {each["entry"] for each in tree if visit.form.has(each["entry"], "strike")}
    return visit.page(
        "impact",
        [EVERYTHING],
        impact=impact,
        s=visit.campaign.show(impact["id"]) if impact["id"][0] == "S" else None,
        tree=tree[:_IN_THE_TREE],
        unlisted=len(tree[_IN_THE_TREE:]),
        saved=[each["id"] for each in _broken(at_first) if each["entry"] not in still | doomed],
    )


def overturn(visit: Visit) -> results.Strike | Response:
    """The rest is sent as the entries that the page showed, so that nothing which broke since is struck unseen."""
    form = visit.form
    if form.flag("preview"):
        return impact_page(visit)
    broken, shown = _broken(_weighed(visit)[1]), set(form.text("shown").split())
    rest = [each for each in broken if not each["kept"]] if form.flag("cascade") else []
    if unseen := [each["id"] for each in rest if each["entry"] not in shown]:
        raise Refusal(
            f"More rests on it than you were shown, beginning with {unseen[0]}.",
            "Read the list as it is now, then decide again.",
            code="stale",
        )
    return visit.campaign.overturn(
        visit.subject,
        reason=form.text("reason"),
        keep=[each["entry"] for each in broken if each["kept"]],
        strike=[*form.entries_marked("strike"), *(each["entry"] for each in rest)],
    )


def _broken(impact: results.Impact) -> list[results.Dependant]:
    return [each for each in impact["affected"] if each["verdict"] == "broken"]


def _weighed(visit: Visit) -> tuple[results.Impact, results.Impact]:
    """Before and after the form's keeps. One keep can save later dependants, so they are applied one by one."""
    keep: list[str] = []
    at_first = impact = visit.campaign.impact(visit.subject)
    while True:
        open_to_it = (each["entry"] for each in _broken(impact) if each["keepable"])
        wanted = [entry for entry in open_to_it if entry not in keep and visit.form.has(entry, "keep")]
        if not wanted:
            return at_first, impact
        keep.append(min(wanted, key=lambda entry: int(entry[1:])))
        impact = visit.campaign.impact(visit.subject, keep=keep)
