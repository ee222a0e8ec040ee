"""One request from someone whom a link admits."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from campaign import Campaign, Refusal, results
from campaign.web.forms import Form
from campaign.web.responses import render
from combat.refusal import listing


class Visit:
    """`campaign` is the campaign as this visitor may read and write it, and pages use no other."""

    def __init__(self, request: Request, campaign: Campaign, seat: results.Seat) -> None:
        self.request, self.seat = request, seat
        self.facilitator = seat["player"] is None
        self.mine = seat["characters"]
        self.campaign = campaign if self.facilitator else campaign.acting(author=seat["player"]).seen_by(*self.mine)
        self.query = Form(request.query_params.multi_items())
        self.form = Form()
        self.refusal: Refusal | None = None
        self.notes: Sequence[str] = ()
        self._refilled = False

    @property
    def here(self) -> str:
        url = self.request.url
        return f"{url.path}?{url.query}" if url.query else url.path

    @property
    def subject(self) -> str:
        """The id in the page's address."""
        return str(self.request.path_params["id"])

    @property
    def living(self) -> list[str]:
        cast = self.seat["cast"]
        return sorted((who for who in cast if "dead" not in cast[who]["conditions"]), key=self.name)

    def name(self, who: str) -> str:
        return self.seat["cast"][who]["name"] if who in self.seat["cast"] else who

    def options(self, characters: Iterable[str]) -> list[tuple[str, str]]:
        return [(who, self.name(who)) for who in characters]

    def names(self, characters: Iterable[str]) -> str:
        return listing(map(self.name, characters))

    def unplayed(self, characters: Iterable[str]) -> list[str]:
        """Those for whom only a facilitator can speak."""
        return [who for who in characters if who in self.seat["cast"] and not self.seat["cast"][who]["player"]]

    def scenario(self) -> results.Scenario:
        shown = self.campaign.show(self.subject)
        if shown["type"] != "scenario":
            raise Refusal(f"{self.subject} is not a scenario.", "Check the address.")
        return shown

    def typed(self, form: str) -> Form:
        """What was sent in one of the page's forms, if that has just been refused."""
        if self.form.text("form") != form:
            return Form()
        self._refilled = True
        return self.form

    @property
    def stranded(self) -> list[str]:
        """What was typed into a refused form that the page, as rendered so far, no longer has."""
        return [] if self._refilled else self.form.prose()

    def page(self, template: str, watching: Iterable[str] = (), **values: Any) -> Response:
        """The page is fetched again whenever something that it is `watching` changes."""
        watched = " ".join(dict.fromkeys(watching))
        status = 422 if self.refusal else 200
        return render(template, status, visit=self, watched=watched, key=secrets.token_urlsafe(12), **values)
