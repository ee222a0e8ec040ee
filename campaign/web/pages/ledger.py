"""Reading the ledger: its lists, a page for each thing, the briefing, the calendar, the recap and the log."""

from starlette.responses import Response

from campaign import Refusal
from campaign.api.table import WARS
from campaign.web.forms import options
from campaign.web.forms.command_pages import offers
from campaign.web.server.addresses import address, title_of
from campaign.web.server.change_feed import EVERYTHING
from campaign.web.server.visit import Thing, Visit
from reports.documents.document import Debts
from reports.documents.layout import draw

# Each list, its heading, the command that adds to it, and what its page watches.
_LISTS = {
    "characters": ("Characters", "character_add", "C"),
    "factions": ("Factions", "faction_add", "C"),
    "assets": ("Assets", "asset_add", "A"),
    "liens": ("Liens", "lien_add", "L"),
    "wars": ("Wars", "lien_add", "L"),
    "worlds": ("Worlds", "world_add", "W"),
    "sessions": ("Sessions", "session_start", EVERYTHING),
    "notes": ("Notes", "note_add", EVERYTHING),
}
_PAGE = 50
_HISTORY = 10
_NEWEST = 20


def lists(visit: Visit) -> Response:
    """Show a page of one of the ledger's lists, or of what a search finds in it."""
    query = visit.query
    kind, words, on = query.maybe("kind") or "characters", query.maybe("search"), query.maybe("on")
    if kind not in _LISTS:
        raise Refusal("The ledger has no such list.", "Check the address.", code="not_found")
    found = visit.readings.listed(kind, after=query.maybe("from"), on=on, words=words, most=_PAGE + 1)
    return visit.page(
        "ledger",
        [] if words else [_LISTS[kind][2]],
        kinds={name: heading for name, (heading, _, _) in _LISTS.items()},
        kind=kind,
        on=title_of(visit.readings.shown(on, 0)) if on and kind == "notes" else None,
        things=found[:_PAGE],
        more=found[_PAGE - 1]["id"] if found[_PAGE:] else None,
        add=None if words else offers(visit, {}).get(_LISTS[kind][1]),
    )


def _at_this_address(visit: Visit, thing: Thing) -> Thing:
    if address(thing["id"]).split("/")[1] != visit.request.url.path.split("/")[1]:
        raise Refusal(f"{thing['id']} has its page elsewhere.", "Check the address.", code="not_found")
    return thing


def thing(visit: Visit) -> Response:
    """Show a character, a faction, an Asset, a Lien, a war or a world.

    One that names many things watches their kinds, to keep its question short.
    """
    shown = _at_this_address(visit, visit.readings.shown(visit.subject, _NEWEST + 1))
    debts = visit.readings.debts_around(shown["id"]) if shown["id"][0] == "C" else Debts({})
    neighbours = [party.to for pair in debts.owed for party in pair][:_PAGE]
    return visit.page(
        "thing",
        [shown["id"], *neighbours, *(each if len(shown["names"]) <= _PAGE else each[0] for each in shown["names"])],
        thing=_with_wars_and_pacts_apart(visit, shown),
        debts=draw(debts, address) if debts.owed else None,
        offers=offers(visit, shown),
        newest=_NEWEST,
        at_war=shown.get("kind") in WARS,
        history=visit.campaign.log(shown["id"], last=_HISTORY)["entries"][::-1],
    )


def _with_wars_and_pacts_apart(visit: Visit, shown: Thing) -> Thing:
    """Take those out of the Liens that someone bears or is owed, since nobody owes either."""
    groups: dict[str, list[str]] = {key: [] for key in ("liens", "owed", "wars", "pacts")}
    for key in ("liens", "owed"):
        for lien in shown.get(key, ()):
            kind = getattr(visit.wording.label(lien), "kind", "")
            groups["wars" if kind in WARS else "pacts" if kind == "pact" else key].append(lien)
    return {**shown, **{key: list(dict.fromkeys(liens)) for key, liens in groups.items()}}


def session(visit: Visit) -> Response:
    shown = _at_this_address(visit, visit.thing(visit.subject))
    earlier = visit.listed("sessions", before=shown["number"], last=1)
    return visit.page(
        "session",
        [EVERYTHING],
        thing=shown,
        offers=offers(visit, shown),
        last_time=earlier[0]["number"] if earlier else None,
        came_to_pass=visit.campaign.came_to_pass(shown["number"])["items"],
        history=visit.campaign.log(session=shown["number"], story=True, last=_PAGE)["entries"][::-1],
    )


def entry(visit: Visit) -> Response:
    shown = _at_this_address(visit, visit.thing(visit.subject))
    named = [visit.thing(each) for each in shown["things"][:_HISTORY] if visit.finds(each)]
    return visit.page(
        "entry",
        [EVERYTHING],
        thing=shown,
        offers=offers(visit, shown),
        named=[(each["id"], title_of(each)) for each in named],
    )


def why(visit: Visit) -> Response:
    return visit.page("why", [EVERYTHING], why=visit.campaign.why(visit.subject))


def briefing(visit: Visit) -> Response:
    """Show a player's briefing, or the facilitator's preparation."""
    since, blocks = visit.readings.briefing(visit.query.optional_number("since"))
    watching = [] if visit.query.flag("since") else [EVERYTHING]
    return visit.page("briefing", watching, since=since, blocks=blocks, sessions=options.sessions(visit, {}))


def calendar(visit: Visit) -> Response:
    return visit.page("calendar", ["S", "L", "W"], items=visit.campaign.calendar()["items"])


def recap(visit: Visit) -> Response:
    told = visit.campaign.report_recap(visit.query.optional_number("session"))
    return visit.page("recap", [EVERYTHING], heading=told["title"], paragraphs=told["text"].split("\n\n")[1:])


def log(visit: Visit) -> Response:
    """Show a page of the log, newest first."""
    query = visit.query
    entries = visit.campaign.log(
        query.maybe("of"),
        all=query.flag("all"),
        search=query.maybe("search"),
        session=query.optional_number("session"),
        story=query.flag("story"),
        last=_PAGE + 1,
        before=query.maybe("from"),
    )["entries"][::-1]
    return visit.page(
        "log",
        [] if query.maybe("search") else [EVERYTHING],
        history=entries[:_PAGE],
        more=entries[_PAGE - 1]["id"] if entries[_PAGE:] else None,
        offers=offers(visit, {}),
    )
