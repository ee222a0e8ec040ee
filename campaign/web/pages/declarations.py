"""Declaring a win condition, in a new scenario or an open one: first against whom, then what."""

from starlette.responses import Response

from campaign import Refusal, results
from campaign.web.forms import options
from campaign.web.server.form import Form, effect_fields
from campaign.web.server.visit import Visit


def page(visit: Visit) -> Response:
    standing = visit.standing_scenario() if visit.request.path_params else None
    s = standing and (standing["retrial"] or standing)
    if s:
        ladders, needing_assets = {s["scale"]: s["ladder"]}, [s["scale"]] if s["needs_asset"] else []
    else:
        rules = visit.campaign.rules_export()
        ladders, needing_assets = rules["ladders"], rules["scales_needing_assets"]
    # Those who are dead today may have been alive at its place.
    people = (
        sorted(visit.seat["cast"], key=visit.by_name) if standing and visit.in_the_past(standing) else visit.in_play
    )
    voices = sorted((who for who in people if who in visit.mine), key=visit.prominence)
    if visit.facilitator and not people[1:]:
        return visit.page("no_cast", ["C"])
    if not voices:
        raise Refusal("You have no living character.", "Ask a facilitator.", code="not_permitted")
    by, against, scale = map(visit.query.text, ("by", "against", "scale"))
    by, scale = by if by in voices else voices[0], scale if scale in ladders else next(iter(ladders))
    here = [s["id"]] if s else []
    if against == by or against not in visit.seat["cast"]:
        checked = [] if s or visit.facilitator else voices  # a facilitator speaks for too many to read what each holds
        held = visit.readings.holdings(checked)
        return visit.page(
            "target",
            [*here, "C"],
            s=s,
            people=sorted(people, key=set(visit.unplayed(people)).__contains__),
            voices=voices,
            by=by,
            scales={each: _unequipped(checked, held, each) if each in needing_assets else [] for each in ladders},
            scale=scale,
            own=against == by,
        )
    holdings = visit.readings.holdings([by, against], scenario=s["id"] if s else None)
    needs_asset = scale in needing_assets
    earlier = next((w for w in s["win_conditions"] if w["by"] == by), None) if s else None
    return visit.page(
        "declare",
        [*here, by, against, "W", "L"],
        s=s,
        by=by,
        against=against,
        scale=scale,
        ladder=ladders[scale],
        holdings=holdings,
        needs_asset=needs_asset,
        barred=not s and needs_asset and _unequipped([by], holdings, scale),
        earlier=earlier,
        standing=standing,
        people=people,
        wars=options.labelled(visit, visit.readings.wars_of([by, against])),
        as_before=_as_declared(earlier, against) if earlier else Form(),
        worlds=[] if s else options.worlds(visit, {}),
    )


def _unequipped(people: list[str], holdings: list[results.Holding], scale: str) -> list[str]:
    """Pick those who hold no Asset of a scale."""
    equipped = {each["character"] for each in holdings if scale in each["scales"]}
    return [who for who in people if who not in equipped]


def _as_declared(earlier: results.WinCondition, against: str) -> Form:
    targets = earlier["targets"] if against in earlier["targets"] else []
    return Form(
        [
            ("text", earlier["text"]),
            ("rating", "" if earlier["given"] is None else earlier["given"]),
            *(("against", who) for who in targets),
            *effect_fields(earlier["effects"]),
        ]
    )


def declare(visit: Visit) -> results.ScenarioReceipt:
    """One command, so that a refused declaration leaves no empty scenario behind."""
    form = visit.form
    with visit.campaign.acting(seen=form.maybe("seen")).batch() as campaign:
        if visit.request.path_params:
            s, warnings = visit.subject, []
        else:
            opened = campaign.open(
                form.text("scale"),
                form.maybe("title"),
                world=form.maybe("world"),
                no_world=form.flag("no_world"),
                under=form.maybe("under"),
                secret=form.flag("secret"),
            )
            s, warnings = opened["id"], opened["warnings"]
        for asset in form.many("use"):
            campaign.use(s, asset)
        declared = campaign.declare(
            s,
            form.text("text"),
            by=form.text("by"),
            against=form.many("against"),
            rating=form.optional_number("rating"),
            **form.effects(),
        )
    declared["warnings"] += warnings
    return declared
