"""The table's routes."""

from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

import reports
from campaign import Campaign, Refusal
from campaign.web.forms import actions, command_pages
from campaign.web.pages import declarations, downloads, facilitator, history, ledger, search, shared
from campaign.web.pages.imports import Imports
from campaign.web.pages.links import Sheets, links_page
from campaign.web.server.authenticator import Authenticator, NotAdmitted, Page
from campaign.web.server.change_feed import ChangeFeed
from campaign.web.server.cookie import LinkCookie
from campaign.web.server.guards import MAX_BODY, MAX_BODY_WITH_A_FILE, Allowances, Guards
from campaign.web.server.responses import compile_templates, render, turn_away

# Stated, since Python would ask the system, and Windows' registry may call a script plain text.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
STATIC = (
    *(Path(reports.__file__).with_name("templates") / name for name in ("directorate.css", "pictures.css")),
    *(path for path in (Path(__file__).parent / "static").iterdir() if path.suffix in MEDIA_TYPES),
)


def table_pages() -> list[Page]:
    commands = {"command": command_pages.carry_out}
    imports, reserved = Imports(), partial(Page, facilitators_only=True)
    return [
        Page("/", shared.home, {"heal": facilitator.heal} | commands),
        Page("/search", search.page),
        Page("/ledger", ledger.lists, slow=True),
        *(Page(f"/{kind}/{{id}}", ledger.thing, commands) for kind in ("characters", "assets", "liens", "worlds")),
        Page("/sessions/{id}", ledger.session, slow=True),
        Page("/entries/{id}", ledger.entry, commands),
        Page("/why/{id}", ledger.why, slow=True),
        Page("/briefing", ledger.briefing, slow=True, long=True),
        Page("/calendar", ledger.calendar, slow=True),
        Page("/recap", ledger.recap, slow=True, long=True),
        Page("/log", ledger.log, commands, slow=True),
        Page("/reports", downloads.page, {"download": downloads.download}, slow=True),
        Page("/forms/{id}", command_pages.page, commands, slow=True),
        Page("/dispatches/{id}", shared.dispatch),
        Page("/scenarios", shared.scenarios),
        Page("/scenarios/new", declarations.page, {"declare": declarations.declare}, moves_on=True),
        Page("/scenarios/{id}", shared.scenario, actions.IN_A_SCENARIO | commands),
        Page("/scenarios/{id}/declare", declarations.page, {"declare": declarations.declare}, moves_on=True),
        Page("/scenarios/{id}/replay", history.replay),
        reserved("/scenes/new", facilitator.scene_page, {"set": facilitator.set_scene}, moves_on=True),
        reserved("/impact/{id}", history.impact_page, {"overturn": history.overturn}, moves_on=True, long=True),
        reserved("/audit", history.audit, commands, long=True),
        reserved("/import", imports.page, imports.actions, long=True),
        reserved("/links", links_page, Sheets().actions),
    ]


def application(campaign: Campaign, feed: ChangeFeed) -> ASGIApp:
    compile_templates()
    allowances, cookie = Allowances(), LinkCookie(campaign)
    authenticator = Authenticator(campaign, feed, allowances, cookie)
    routes = [
        Route("/join/{token}", authenticator.join),
        Route("/join", authenticator.join, methods=["GET", "POST"]),
        Route("/changes", authenticator.changes),
        Route("/health", authenticator.health),
        *(_route(page, authenticator) for page in table_pages()),
        *(Route(f"/static/{path.name}", partial(_static, path)) for path in STATIC),
    ]
    handlers = dict.fromkeys((NotAdmitted, Refusal, HTTPException, ClientDisconnect), _turned_away)
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guards, allowances, cookie), Middleware(RequestBodyLimitMiddleware, MAX_BODY)],
        exception_handlers=handlers,
        lifespan=feed.running,
    )


def _route(page: Page, authenticator: Authenticator) -> Route:
    limit = MAX_BODY_WITH_A_FILE if "upload" in page.actions else None
    return Route(page.path, partial(authenticator.serve, page), methods=["GET", "POST"], max_body_size=limit)


async def _static(path: Path, request: Request) -> Response:
    return FileResponse(path, media_type=MEDIA_TYPES[path.suffix], headers={"Cache-Control": "max-age=600"})


async def _turned_away(request: Request, error: Exception) -> Response:
    match error:
        case NotAdmitted():
            hint = "Scan your QR code, or open your private link."
            return render("unadmitted", 403, message="The Directorate was not expecting you.", hint=hint)
        case Refusal():
            return turn_away(400, error.cause, error.advice)
        case HTTPException():
            return turn_away(error.status_code, error.detail, "Nothing was stored.")
    return Response(status_code=400)  # the phone has gone
