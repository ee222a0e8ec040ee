"""The facilitator's list of links, and the sheet of QR codes."""

from urllib.parse import urlsplit

import segno
from markupsafe import Markup
from starlette.responses import RedirectResponse, Response

from campaign import Refusal, results, sort_key
from campaign.web.server.authenticator import Action
from campaign.web.server.change_feed import links_changed, links_version
from campaign.web.server.visit import Visit

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def links_page(visit: Visit) -> Response:
    links = visit.campaign.link_list()
    return visit.page(
        "links",
        [links_version(links), "C"],
        links=sorted((link for link in links["links"] if link["player"]), key=_by_name),
        facilitators=sorted((link for link in links["links"] if link["facilitator"]), key=_by_name),
        version=links_version(links),
        unplayed=visit.unplayed(visit.harmable(visit.living)),
        address=_address(visit),
    )


def _by_name(link: results.Link) -> tuple[str, str]:
    return sort_key(link["player"] or link["facilitator"] or "")


def _address(visit: Visit) -> str:
    return str(visit.request.base_url).rstrip("/")


class Sheets:
    """Issues sheets of codes, and keeps them in memory so that reloading one does not void the copy just printed."""

    def __init__(self) -> None:
        self._issued: dict[str, list[results.IssuedLink]] = {}
        self.actions: dict[str, Action] = {
            "issue": self._issue,
            "invite": self._invite,
            "sign": self._sign,
            "revoke": _revoke,
            "rename": _rename,
            "cast": _cast,
        }

    def _issue(self, visit: Visit) -> Response:
        form = visit.form
        if not (form.flag("player") or form.flag("facilitator")):
            raise Refusal("Nobody was picked.", "Pick those who need a code.", code="invalid_argument")
        if (key := form.request_key("sheet")) not in self._issued:
            if links_changed(visit.campaign, form.many("seen")):
                raise Refusal(
                    "The links have changed since you looked, so no code was made or replaced.",
                    "Read the list as it is now, then pick again.",
                    code="stale",
                )
            self._issued[key] = visit.campaign.link_issue(
                form.many("player"), co_facilitators=form.many("facilitator"), address=form.text("address")
            )["links"]
        return _sheet(visit, self._issued[key])

    def _invite(self, visit: Visit) -> Response:
        return _sheet(visit, self._for_a_new_facilitator(visit, visit.form.text("address")))

    def _sign(self, visit: Visit) -> Response:
        """Give the visitor a link of their own, and have their browser take it up."""
        (link,) = self._for_a_new_facilitator(visit, _address(visit))
        return RedirectResponse(urlsplit(link["url"]).path, 303)

    def _for_a_new_facilitator(self, visit: Visit, address: str) -> list[results.IssuedLink]:
        """Issue a link for the name that was typed, unless that would shut out someone who has one."""
        name = visit.form.text("name")
        if (key := visit.form.request_key("sheet")) not in self._issued:
            if visit.readings.has_a_link(facilitator=name):
                raise Refusal(
                    f"{name} has a link already.",
                    "Open that one, or make a new one under Replace codes.",
                    code="already_exists",
                )
            self._issued[key] = visit.campaign.link_issue(co_facilitators=[name], address=address)["links"]
        return self._issued[key]


def _sheet(visit: Visit, links: list[results.IssuedLink]) -> Response:
    return visit.page(
        "sheet",
        None,
        cards=[(link, _code(link["url"])) for link in links],
        loopback=urlsplit(links[0]["url"]).hostname in _LOOPBACK,
    )


def _code(url: str) -> Markup:
    return Markup(segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", title="QR code"))


def _revoke(visit: Visit) -> results.Links:
    return visit.campaign.link_revoke(visit.form.many("player"), co_facilitators=visit.form.many("facilitator"))


def _rename(visit: Visit) -> results.LinkReceipt:
    return visit.campaign.link_rename(visit.form.text("player"), visit.form.text("new_name"))


def _cast(visit: Visit) -> results.PartyReceipt:
    return visit.campaign.character_edit(visit.form.text("who"), player=visit.form.text("player"))
