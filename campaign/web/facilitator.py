"""The facilitator's own pages: the board, setting a scene, and overturning."""

from starlette.responses import Response

from campaign import results
from campaign.dependants import in_reading_order
from campaign.web.change_feed import EVERYTHING
from campaign.web.visit import Visit

_ON_THE_BOARD = 200
_IN_THE_TREE = 300


def board(visit: Visit) -> Response:
    status, in_play = visit.campaign.status(), visit.campaign.headlines(most=_ON_THE_BOARD)
    return visit.page(
        "board",
        [EVERYTHING],
        session=status["session"],
        ends=[end for end in status["loose_ends"] if end["kind"] != "open"][:_ON_THE_BOARD],
        in_play=in_play,
        unplayed=[s for s in in_play if s["margins"] and visit.unplayed(s["participants"])],
        closed=visit.campaign.headlines(closed=True, most=5),
    )


def heal(visit: Visit) -> results.CharacterReceipt:
    return visit.campaign.character_heal(visit.form.text("who"))


def scene_page(visit: Visit) -> Response:
    campaign = visit.campaign
    return visit.page("set_scene", risks=campaign.rules_export()["risks"], worlds=campaign.list("worlds")["items"])


def set_scene(visit: Visit) -> results.ScenarioReceipt:
    form = visit.form
    return visit.campaign.scene_open(
        form.text("title"),
        by=form.text("by"),
        opponent=form.text("opponent"),
        risk=form.text("risk"),
        abilities=form.numbers("abilities"),
        opponent_abilities=form.numbers("opponent_abilities"),
        skills=form.numbers("skills"),
        opponent_skills=form.numbers("opponent_skills"),
        helpers=form.optional_number("helpers") or 0,
        hinderers=form.optional_number("hinderers") or 0,
        tactical=form.maybe("tactical"),
        surprise=form.maybe("surprise"),
        equipment=form.maybe("equipment"),
        cover=form.many("cover"),
        clever=form.flag("clever"),
        interactive=form.flag("interactive"),
        world=form.maybe("world"),
        secret=form.flag("secret"),
    )


def impact_page(visit: Visit) -> Response:
    at_first, impact = _weighed(visit)
    tree, still = list(in_reading_order(impact)), {each["entry"] for each in _broken(impact)}
    return visit.page(
        "impact",
        impact=impact,
        s=visit.campaign.show(impact["id"]) if impact["id"][0] == "S" else None,
        tree=tree[:_IN_THE_TREE],
        unlisted=len(tree[_IN_THE_TREE:]),
        saved=[each["id"] for each in _broken(at_first) if each["entry"] not in still],
    )


def overturn(visit: Visit) -> results.Strike | Response:
    """Only what was chosen on the page is struck: anything that has broken since is sent back for a decision."""
    form = visit.form
    if form.flag("preview"):
        return impact_page(visit)
    broken = _broken(_weighed(visit)[1])
    return visit.campaign.overturn(
        visit.subject,
        reason=form.text("reason"),
        keep=[each["entry"] for each in broken if each["kept"]],
        strike=[each["entry"] for each in broken if form.has(each["entry"], "strike")],
        cascade=form.flag("cascade"),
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
