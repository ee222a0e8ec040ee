"""The pages that players and facilitators share."""

from typing import Any

from starlette.responses import Response

from campaign import results
from campaign.web.forms import counter_offers
from campaign.web.forms.command_pages import offers
from campaign.web.pages.facilitator import board
from campaign.web.server.addresses import title_of
from campaign.web.server.visit import Visit
from reports.voice.dispatch import fragment

_CARDS = 8
_RECENT = 5
_PAGE = 20


def home(visit: Visit) -> Response:
    if visit.facilitator:
        return board(visit)
    campaign = visit.campaign
    in_play = visit.readings.headlines(of=visit.mine)
    in_play = sorted(in_play, key=lambda s: not (s["terms"] or s["claims"]))
    closed = visit.readings.headlines(closed=True, of=visit.mine, most=_RECENT)
    shown: list[Any] = [campaign.show(s["id"]) for s in in_play[:_CARDS]]
    return visit.page(
        "home",
        [*visit.mine, *(s["id"] for s in (*in_play, *closed)), *(who for s in in_play for who in s["participants"])],
        cards=[(s["retrial"] or s, visit.in_the_past(s)) for s in shown],
        information=visit.readings.information(),
        outstanding=visit.readings.outstanding(),
        heard=visit.readings.heard(_RECENT),
        briefing=visit.readings.latest_changes() if visit.mine else [],
        more=in_play[_CARDS:],
        closed=closed,
        holdings=visit.readings.holdings(visit.mine),
    )


def scenarios(visit: Visit) -> Response:
    """List the fights: all, the visitor's own, those `at` a world or under a war, or those that a search finds."""
    query, at = visit.query, visit.query.maybe("at")
    before, words = query.optional_number("before"), query.maybe("search")
    of = visit.mine if query.flag("mine") else at
    closed = visit.readings.headlines(closed=True, of=of, before=before, words=words, most=_PAGE + 1)
    in_play = [] if before else visit.readings.headlines(of=of, words=words, most=200)
    return visit.page(
        "scenarios",
        [] if before or words else ["S", *(who for s in in_play for who in s["participants"])],
        at=title_of(visit.readings.shown(at, 0)) if at else None,
        in_play=in_play,
        closed=closed[:_PAGE],
        older=closed[_PAGE - 1]["id"][1:] if len(closed) > _PAGE else None,
    )


def scenario(visit: Visit) -> Response:
    """Show a scenario to a visitor who speaks as one character at a time, `me`. A facilitator begins as nobody."""
    campaign, standing = visit.campaign, visit.standing_scenario()
    s = standing if visit.query.flag("standing") else standing["retrial"] or standing
    unclosed = s["state"] in ("open", "paused")
    # The dead still speak of the battles that they fought.
    voices = sorted(
        visit.mine, key=lambda who: (unclosed and visit.dead(who), who not in s["participants"], visit.prominence(who))
    )
    me = visit.query.maybe("as")
    if me not in voices:
        me = None if visit.facilitator else next(iter(voices), None)
    concerned = [*s["participants"], *([me] if me and me not in s["participants"] else [])]
    settling = any(w["may_settle"] and w["by"] in visit.mine for w in s["win_conditions"])
    issued = dict.fromkeys(filter(None, (s["dispatch"], s["advisory"])))
    latest = campaign.log(s["id"], last=1)["entries"]
    return visit.page(
        "scenario",
        [s["id"], *concerned],
        s=s,
        standing=standing,
        offers=offers(visit, standing),
        me=me,
        voices=voices,
        boxes=counter_offers.boxes(s["proposal"]) if s["proposal"] else [],
        holdings=visit.readings.holdings(concerned, scenario=s["id"] if unclosed else None)
        if settling or unclosed
        else [],
        latest=_in_short(latest[0]) if latest else "",
        dispatches=[fragment(campaign.dispatch(d)["wording"]) for d in issued],
        beats=campaign.rules_export()["beats"] if "scene" in s else {},
    )


def _in_short(entry: results.Entry) -> str:
    """A correction's summary lists entries, and the page already shows the outcome that it left."""
    return "The record was corrected." if entry["kind"] == "correction" else entry["summary"]


def dispatch(visit: Visit) -> Response:
    found = visit.campaign.dispatch(visit.subject)
    return visit.page(
        "dispatch",
        [found["scenario"] or found["id"]],
        d=found,
        linked=visit.finds(found["scenario"]),
        dispatch=fragment(found["wording"]),
    )
