"""The facilitator's own pages: the board, setting a scene, and overturning."""

from collections.abc import Iterator

from starlette.responses import Response

from campaign import results
from campaign.web.live import EVERYTHING
from campaign.web.visit import Visit

_ON_THE_BOARD = 200
_IN_THE_TREE = 300


def board(visit: Visit) -> Response:
    status = visit.campaign.status()
    return visit.page(
        "board",
        [EVERYTHING],
        session=status["session"],
        ends=[end for end in status["loose_ends"] if end["kind"] != "open"][:_ON_THE_BOARD],
        in_play=visit.campaign.headlines(most=_ON_THE_BOARD),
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
    impact = _weighed(visit)
    tree = list(_in_reading_order(impact))
    return visit.page("impact", impact=impact, tree=tree[:_IN_THE_TREE], unlisted=len(tree[_IN_THE_TREE:]))


def overturn(visit: Visit) -> results.Strike | Response:
    """Only what was chosen on the page is struck: anything that has broken since is sent back for a decision."""
    form = visit.form
    if form.flag("preview"):
        return impact_page(visit)
    broken = [each for each in _weighed(visit)["affected"] if each["verdict"] == "broken"]
    return visit.campaign.overturn(
        visit.subject,
        reason=form.text("reason"),
        keep=[each["entry"] for each in broken if each["kept"]],
        strike=[each["entry"] for each in broken if form.has(each["entry"], "strike")],
        cascade=form.flag("cascade"),
    )


def _weighed(visit: Visit) -> results.Impact:
    """Keeping one dependant can save later ones, which then need no decision. So they are kept one by one."""
    keep: list[str] = []
    while True:
        impact = visit.campaign.impact(visit.subject, keep=keep)
        open_to_it = (d["entry"] for d in impact["affected"] if d["verdict"] == "broken" and d["keepable"])
        wanted = [entry for entry in open_to_it if entry not in keep and visit.form.has(entry, "keep")]
        if not wanted:
            return impact
        keep.append(min(wanted, key=lambda entry: int(entry[1:])))


def _in_reading_order(impact: results.Impact) -> Iterator[results.Dependant]:
    children: dict[str, list[results.Dependant]] = {}
    for each in reversed(impact["affected"]):
        children.setdefault(each["parent"], []).append(each)
    waiting = children.pop(impact["id"], [])
    while waiting:
        yield (each := waiting.pop())
        waiting += children.pop(each["id"], [])
