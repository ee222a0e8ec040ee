"""What each form on a scenario's page does. `Campaign` decides who may."""

import secrets
from collections.abc import Callable
from typing import Any, cast

from starlette.responses import RedirectResponse, Response

from campaign import AlreadyDone, Campaign, results
from campaign.api.declarations import DECLARED
from campaign.web.forms import counter_offers, previews
from campaign.web.forms.commands import MOVES
from campaign.web.forms.declared_fields import declared_fields
from campaign.web.forms.fields import given
from campaign.web.server.authenticator import Action
from campaign.web.server.form import Form
from campaign.web.server.visit import METHODS, Visit

Move = Callable[[Campaign, str, Form], results.ScenarioReceipt]


def _join(c: Campaign, s: str, f: Form) -> results.ScenarioReceipt:
    with c.batch():
        for asset in f.many("use"):
            c.use(s, asset)
        return c.join(s, f.text("by"), for_=f.maybe("for"), against=f.maybe("against"))


def _propose(c: Campaign, s: str, f: Form) -> results.ScenarioReceipt:
    countered = f.maybe("counters")
    shown: Any = countered and c.show(s)
    return c.propose(
        s,
        f.text("terms"),
        by=f.text("by"),
        to=f.maybe("to"),
        why=f.maybe("why") or "",
        giving_up=f.maybe("giving_up") or "",
        amend=bool(countered),
        proposal=countered,
        drop=counter_offers.dropped((shown.get("retrial") or shown).get("proposal"), f) if countered else [],
        **f.effects(),
    )


def _forwarding(method: str) -> Move:
    """Make the move that only passes on a form's fields. A scenario's page spells `for_` and the like bare."""
    fields = [
        field._replace(name=field.name.rstrip("_"), required=field.required or field.name == "proposal")
        for field in declared_fields(DECLARED[method])[1:]
    ]
    keywords = {name.rstrip("_"): name for name in DECLARED[method].parameters}

    def move(campaign: Campaign, scenario: str, form: Form) -> results.ScenarioReceipt:
        arguments = {keywords[name]: value for name, value in given(fields, form).items()}
        return cast(results.ScenarioReceipt, getattr(campaign, method)(scenario, **arguments))

    return move


_MOVES: dict[str, Move] = {
    **{name: _forwarding(METHODS.get(name, name)) for name in (*MOVES, *METHODS) if "_" not in name},
    "join": _join,
    "propose": _propose,
    "stalemate": lambda campaign, scenario, form: campaign.resolve(scenario, stalemate=True),
}


# Consent that names no version is refused.
_CONSENTS = ("accept", "go-ahead", "resolve")
# These may end a scenario, which in a retrial or a late one changes the past.
_ENDINGS = (*_CONSENTS, "stalemate", "adjudicate", "close")
# What a facilitator is called for, short of ending the scenario.
_RULINGS = ("rate", "forbid", "advantage", "confirm", "decline")
# Those who have given each kind of consent that can be taken back.
_GIVEN_BY: dict[str, Callable[[results.Scenario], list[str]]] = {
    "accept": lambda s: s["proposal"]["accepted"] if s["proposal"] else [],
    "go-ahead": lambda s: s["go_aheads"],
}


def _lapsed(name: str, visit: Visit) -> bool:
    return name in _GIVEN_BY and visit.form.text("by") not in _GIVEN_BY[name](visit.scenario())


def _changes_the_past(name: str, visit: Visit) -> bool:
    return visit.facilitator and name in _ENDINGS and visit.in_the_past(visit.standing_scenario())


def _rules_on_a_call(name: str, visit: Visit) -> bool:
    return visit.facilitator and name in _RULINGS and not visit.form.flag("by") and visit.scenario()["called"]


def _answering(ruling: Move) -> Move:
    """Make a ruling answer the call for it too, in one command, so that the call leaves the board."""

    def move(campaign: Campaign, scenario: str, form: Form) -> results.ScenarioReceipt:
        with campaign.batch():
            receipt = ruling(campaign, scenario, form)
            campaign.answer(scenario)
        return receipt

    return move


def _action(name: str, move: Move) -> Action:
    def act(visit: Visit) -> results.ScenarioReceipt | Response:
        form = visit.form
        seen = form.text("seen") if name in _CONSENTS else form.maybe("seen")

        moved = _answering(move) if _rules_on_a_call(name, visit) else move

        def carry_out(request_key: str | None = None) -> results.ScenarioReceipt:
            return previews.carry_out(
                visit,
                lambda campaign: moved(campaign.acting(seen=seen, request_key=request_key), visit.subject, form),
                previewed=_changes_the_past(name, visit),
            )

        try:
            receipt = carry_out()
        except AlreadyDone:
            if not _lapsed(name, visit):
                raise
            receipt = carry_out(secrets.token_hex(16))
        out_of_sight = name == "leave" and not visit.finds(visit.subject)
        return RedirectResponse("/", 303) if out_of_sight else receipt

    return act


IN_A_SCENARIO = {name: _action(name, move) for name, move in _MOVES.items()}
