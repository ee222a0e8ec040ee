"""One request from someone whom a link admits."""

import re
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import Response

from campaign import Campaign, Refusal, results, sort_key
from campaign.api.table import CALLS, Item, TableReadings
from campaign.backup_keeper import BackupState
from campaign.web.server.change_feed import EVERYTHING, NOTHING_IN_PARTICULAR
from campaign.web.server.consequences import Consequences
from campaign.web.server.direction import isolated
from campaign.web.server.faults import Fault
from campaign.web.server.form import Form
from campaign.web.server.preview import Preview
from campaign.web.server.responses import render
from campaign.web.server.wording import Wording
from combat.refusal import listing

# Whatever has a page, as `show` or `list` gives it.
Thing = Mapping[str, Any]

_NOTES = 200
_THING = re.compile("[CALWS][1-9][0-9]{0,8}")
# The forms that are not named after their method.
METHODS = {
    "suggest": "rate",
    "go-ahead": "go_ahead",
    "stalemate": "resolve",
    "beat": "scene_beat",
    "close": "scene_close",
}
# The actions that a hint may name and a page has a place for, in the scenario {}.
_BUTTONS = {
    "show": ("See the fight", "/scenarios/{}"),
    "dispatch": ("Read the dispatch", "/dispatches/{}"),
    "declare": ("Declare a win condition", "/scenarios/{}/declare"),
    "propose": ("Propose terms", "/scenarios/{}#fold-propose"),
    "advantage": ("Change an advantage", "/scenarios/{}#fold-advantage"),
    "adjudicate": ("Adjudicate", "/scenarios/{}#fold-adjudicate"),
    "uphold": ("Uphold the outcome", "/scenarios/{}#fold-uphold"),
    "overturn": ("Weigh an overturn", "/impact/{}"),
    "retry": ("Open a retrial, to declare afresh", "/forms/retry?of={}"),
    "scene_beat": ("Play a beat", "/scenarios/{}#fold-beat"),
    "join": ("Take a side", "/scenarios/{}#moves"),
    "rate": ("Rate it", "/scenarios/{}#moves"),
    "resume": ("Resume play", "/scenarios/{}#moves"),
    "abandon": ("Stop it without a winner", "/scenarios/{}#fold-end"),
}


class Visit:
    """One request, and who made it. Pages use only its `campaign`, which reads and writes as this visitor may."""

    def __init__(self, request: Request, campaign: Campaign, seat: results.Seat, backups: BackupState | None) -> None:
        self.request, self.seat, self.backups = request, seat, backups
        self.facilitator = seat["player"] is None
        self.mine = seat["characters"]
        self.signature = seat["player"] or seat["facilitator"]
        campaign = campaign.acting(author=self.signature, terminal=False)
        self.campaign = campaign if self.facilitator else campaign.seen_by(*self.mine)
        self.readings = TableReadings(self.campaign)
        self.wording = Wording(self.readings.label, self.facilitator)
        self.query = Form(request.query_params.multi_items())
        self.form = Form()
        self.refusal: Refusal | None = None
        self.fault: Fault | None = None
        self.preview: Preview | None = None
        self.corrected: Consequences | None = None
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
        return sorted((who for who in self.seat["cast"] if not self.dead(who)), key=self.by_name)

    @property
    def in_play(self) -> list[str]:
        return [who for who in self.living if not self.seat["cast"][who]["retired"]]

    def dead(self, who: str) -> bool:
        return "dead" in self.seat["cast"][who]["conditions"]

    def prominence(self, who: str) -> tuple[bool, bool]:
        """Sorts characters in play before factions, and those before the retired."""
        return self.seat["cast"][who]["retired"], self.seat["cast"][who]["faction"]

    def name(self, who: str) -> str:
        return self.seat["cast"][who]["name"] if who in self.seat["cast"] else who

    def by_name(self, who: str) -> tuple[str, str]:
        return sort_key(self.name(who))

    def options(self, characters: Iterable[str]) -> list[tuple[str, str]]:
        return [(who, self.name(who)) for who in characters]

    def names(self, characters: Iterable[str]) -> Markup:
        return Markup(listing(escape(isolated(self.name(who))) for who in characters))

    def title(self, thing: str) -> str:
        """Name any thing by its id. A text that names nothing stays as it is."""
        label = self.wording.label(thing) if _THING.fullmatch(thing) else None
        return label.name if label else thing

    def secret(self, thing: str) -> bool:
        """Whether the visitor knows more of a thing, or reads more in an entry, than the public does."""
        if thing[0] == "E":
            return self.readings.tells_a_secret(int(thing[1:]))
        label = self.wording.label(thing) if thing[0] in "ALS" else None
        return bool(label and label.secret)

    def is_a_faction(self, who: str) -> bool:
        return self.seat["cast"][who]["faction"]

    def harmable(self, characters: Iterable[str], past: bool = False) -> list[str]:
        """Leave out factions, and the dead unless it is in the `past`."""
        return [who for who in characters if not self.is_a_faction(who) and (past or not self.dead(who))]

    def is_you(self, who: str) -> bool:
        """Whether "you" can mean only this character, as it does for a player who has no other in play."""
        in_play = [each for each in self.harmable(self.mine) if not self.seat["cast"][each]["retired"]]
        return not self.facilitator and in_play == [who]

    def unplayed(self, characters: Iterable[str]) -> list[str]:
        """List the characters for whom only a facilitator can speak."""
        cast = self.seat["cast"]
        return [who for who in characters if who in cast and not cast[cast[who]["leader"] or who]["player"]]

    def listed(self, what: str, **filters: Any) -> list[Any]:
        """List things of one kind, in a short reading even when an action asks."""
        with self.readings.reading():
            return self.campaign.list(what, **filters)["items"]

    def thing(self, thing: str) -> Thing:
        """Show a thing by its id, which for a play session is P and its number. A note's entry has its keys too."""
        if thing[:1] == "P" and thing[1:].isdecimal():
            sessions: list[Thing] = self.listed("sessions", last=1, before=int(thing[1:9]) + 1)
            for session in sessions:
                if session["id"] == thing:
                    return session
            raise Refusal(f"There is no play session {thing[1:]}.", "Check the address.", code="not_found")
        shown = self.campaign.show(thing)
        return {**shown.get("note", {}), **shown} if shown["type"] == "entry" else shown

    def scenario(self) -> results.Scenario:
        """Show the page's scenario as it is being played, which during a retrial is the retrial."""
        shown = self.standing_scenario()
        return shown["retrial"] or shown

    def standing_scenario(self) -> results.Scenario:
        shown = self.readings.shown(self.subject, _NOTES)
        if shown["type"] != "scenario":
            raise Refusal(f"{self.subject} is not a scenario.", "Check the address.", code="not_found")
        return shown

    def in_the_past(self, standing: results.Scenario) -> bool:
        """Whether a scenario is being retried, or was entered late."""
        return bool(standing["retrial"] or standing["placed"])

    def finds(self, thing: str | None) -> bool:
        """Whether a link to a thing would lead anywhere: it may have been struck, or have passed out of sight."""
        with suppress(Refusal):
            return bool(thing and self.campaign.show(thing))
        return False

    def may(self, s: results.Scenario, method: str, me: str | None = None, about: str | None = None) -> bool:
        """Whether a method is among the scenario's available actions, for `me` or else for the facilitator."""
        voice = "facilitator" if me is None else "newcomer" if self.facilitator and me not in s["participants"] else me
        return any((each["action"], each["about"]) == (method, about) and voice in each["by"] for each in s["actions"])

    def voice(self, s: results.Scenario, method: str, me: str | None, about: str | None = None) -> str | None:
        """Choose as whom the visitor would call a method: as `me`, or else as any other of a player's characters."""
        voices = filter(None, [me, *(() if self.facilitator else self.mine)])
        return next((who for who in voices if self.may(s, method, who, about)), None)

    def seen(self, s: results.Scenario, form: str) -> str:
        """As much of the scenario's version as bears on a form, so that the field changes only when it matters."""
        return next((each["seen"] for each in s["actions"] if each["action"] == METHODS.get(form, form)), s["version"])

    def advice(self) -> Iterator[tuple[str, str]]:
        """A label and an address for each action in the refusal's hint that is open to this visitor."""
        for method, subject in dict.fromkeys(self.refusal.actions if self.refusal else ()):
            with suppress(Refusal):
                s = self.campaign.show(subject) if subject and method in _BUTTONS else None
                if s is None or s["type"] != "scenario":
                    continue
                if method in ("show", "dispatch", *(each["action"] for each in s["actions"])):
                    label, address = _BUTTONS[method]
                    yield label, address.format(s["id"])

    def typed(self, form: str) -> Form:
        """What was sent in one of the page's forms, if that has just been refused or previewed."""
        if self.form.text("form") != form:
            return Form()
        self._refilled = True
        return self.form

    def at_fault(self, typed: Form | None, name: str, label: str, required: bool = False) -> bool:
        """Whether the refusal goes beside this field of the form in which something was `typed`."""
        return bool(self.fault and typed is self.form and self.fault.note(name, label, required))

    @cached_property
    def news(self) -> list[Item]:
        """What needs the visitor, whichever page they are on. An open page says since which entry it has been so."""
        since = self.request.headers.get("myriad-since", "")
        return self.readings.news(int(since) if re.fullmatch("[0-9]{1,9}", since) else None)

    @property
    def stranded(self) -> list[str]:
        """What was typed into a refused form that the page, as rendered so far, no longer has."""
        return [] if self._refilled else self.form.prose()

    def page(self, template: str, watching: Iterable[str] | None, **values: Any) -> Response:
        """Render a page, which is fetched again whenever something that it is `watching` changes. None stops that."""
        own = [CALLS, *(item.id for item in self.news)] if self.facilitator else self.mine
        watched = "" if watching is None else " ".join(dict.fromkeys([*watching, *own])) or NOTHING_IN_PARTICULAR
        values |= {"visit": self, "watched": watched, "key": secrets.token_urlsafe(12)}
        if self.refusal:
            self.fault = Fault(self.refusal, self.form, self.title)
            render(template, 422, **values)
            self.fault.place()
        return render(template, 422 if self.refusal else 200, **values)

    def missing(self, why: Refusal) -> Response:
        """Answer for a page that is not there. A redo or a reveal may yet bring it back, so this too is watching."""
        response = self.page("missing", [EVERYTHING], why=why)
        response.status_code = 404
        return response
