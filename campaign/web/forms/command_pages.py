"""The one page that shows any form that is made from a declaration, and the one action that carries it out."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starlette.responses import RedirectResponse, Response

from campaign import Campaign, Refusal
from campaign.api.table import WARS
from campaign.api.thing_offers import concerns, naming
from campaign.web.forms import options, previews
from campaign.web.forms.amendments import Amending
from campaign.web.forms.commands import LATE, PAYS, CommandForm, command_form, command_forms, has_a_layout
from campaign.web.forms.fields import Field, Options, changed, given, overtaken, restarted, starting_form
from campaign.web.server.addresses import address
from campaign.web.server.form import incomplete
from campaign.web.server.visit import Thing, Visit
from combat.refusal import listing

# What a form's menus are made from. Any change to the cast or the play sessions refreshes every page.
_OFFERED_FROM = ("C", "W", "A", "L")
_DISCLOSED = 8


class Offer(NamedTuple):
    """A command that the visitor may give, with the fields that are theirs to fill in."""

    method: str
    form: CommandForm
    label: str
    fields: Sequence[Field]
    of: str | None
    variant: str

    @property
    def plain(self) -> bool:
        """Whether it has no layout, and so no page has a place of its own for it."""
        return not has_a_layout(self.method)

    @property
    def address(self) -> str:
        return f"/forms/{self.method}" + (f"?of={self.of}" if self.of else "")

    def options(self, visit: Visit, name: str, thing: Thing) -> Options:
        """Read one field's options, for a page that lays the form out itself."""
        return menus(visit, [field for field in (*self.fields, PAYS) if field.name == name], thing)[name]


def offers(visit: Visit, thing: Thing) -> dict[str, Offer]:
    """Find what the visitor may do to a thing, by method. With the empty one, what is about nothing in particular."""
    methods = visit.readings.offered(command_forms(), thing)
    unpayable = _variant(visit, thing) == "borne" and not options.payments(visit, thing)
    return {each: _offer(visit, each, thing) for each in methods if not (unpayable and each == "lien_discharge")}


def _variant(visit: Visit, thing: Thing) -> str:
    """Choose among a method's layouts: by an Asset's secrecy, by what a Lien is to the visitor, or by the address."""
    if thing.get("type") == "asset":
        return "secret" if thing["secret"] else ""
    if thing.get("type") != "lien":
        return visit.query.text("kind") if visit.request.url.path.startswith("/forms/") and not thing else ""
    if thing["kind"] in WARS:
        return "war"
    if thing["kind"] == "pact":
        return "pact"
    return "" if visit.facilitator else "owed" if thing["owed_to"] in visit.mine else "borne"


def _offer(visit: Visit, method: str, thing: Thing) -> Offer:
    variant = _variant(visit, thing)
    form = command_form(method, variant)
    label = form.layout.label if visit.facilitator else form.layout.players_label or form.layout.label
    fields = [field for field in form.fields if visit.facilitator or not field.facilitators_only]
    if method == "amend" and thing.get("type") == "scenario":
        fields = _amending(visit, thing).fields(fields)
    return Offer(method, form, label, fields, thing.get("id"), variant)


def menus(visit: Visit, fields: Sequence[Field], thing: Thing) -> dict[str, Options]:
    """Read each field's options. Several fields may have one source, which is read once."""
    read = {source: source(visit, thing) for source in {field.options for field in fields} if source}
    return {field.name: read[field.options] for field in fields if field.options}


def page(visit: Visit) -> Response:
    thing = _thing(visit, visit.query.maybe("of"))
    offer = offers(visit, thing).get(visit.subject)
    if offer is None:
        raise Refusal("That form is not open to you just now.", "Go back to see what is.", code="not_found")
    fields = [*offer.fields, *(LATE if offer.form.late and visit.facilitator else ())]
    fields += [PAYS] if offer.method in ("tell", "note_add") and not visit.facilitator else []
    asked = {name: visit.query.maybe(name) for name in ("kind", "by", "to", PAYS.name)}
    filled = {**asked, **naming(offer.form.declared, thing)}
    values = _present(visit, offer, thing) if offer.form.layout.edits or offer.method == "rename" else filled
    return visit.page(
        "command",
        [*([offer.of] if offer.of else []), *(_OFFERED_FROM if visit.facilitator else "W")],
        offer=offer,
        thing=thing,
        fields=fields,
        menus=menus(visit, fields, thing),
        start=starting_form(fields, values),
    )


def carry_out(visit: Visit) -> Response:
    """Call a form's method. Whether the visitor may is for `Campaign` to say, as it is in the terminal."""
    form, method = visit.form, visit.form.text("command")
    if method not in command_forms():
        raise Refusal("There is no such form.", "Send it again from this page.", code="invalid_argument")
    thing = _thing(visit, form.maybe("of"))
    offer = _offer(visit, method, thing)
    declared, layout = offer.form.declared, offer.form.layout
    if not concerns(declared, thing):
        raise incomplete()
    arguments = _edit(visit, offer, thing) if layout.edits else given(offer.fields, form)
    if method == "undo" and not thing:
        arguments["latest" if form.flag("latest") else "mine"] = True
    subject = naming(declared, thing).values() if declared.subject and declared.subject.positional else ()

    def run(campaign: Campaign) -> Any:
        return getattr(campaign, method)(*subject, **arguments)

    in_the_past = any(p.param and p.param.past for p in declared.parameters.values() if p.name in arguments)
    receipt = previews.carry_out(visit, run, previewed=layout.previewed or in_the_past, decides=not declared.alone)
    disclosed = receipt.get("disclosed_lines", [])[:_DISCLOSED]
    visit.notes = [*([] if visit.corrected else [receipt["summary"]]), *disclosed, *receipt["warnings"]]
    return RedirectResponse(_next_page(visit, receipt, thing), 303)


def _amending(visit: Visit, battle: Thing) -> Amending:
    return Amending(battle, visit.query.maybe("whose"))


def _present(visit: Visit, offer: Offer, thing: Thing) -> Mapping[str, Any]:
    if offer.method == "amend":
        return _amending(visit, thing).present()
    return {**thing, "new_name": thing.get("name") or thing.get("title")}


def _edit(visit: Visit, offer: Offer, thing: Thing) -> dict[str, Any]:
    """Read what an edit changed. It overwrites another's change only once its writer has been shown that."""
    present = starting_form(offer.fields, _present(visit, offer, thing))
    if fields := overtaken(offer.fields, visit.form, present):
        visit.form = restarted(fields, visit.form, present)
        labels = {str(value): label for menu in menus(visit, fields, thing).values() for value, label in menu}
        now = {field.label: listing(labels.get(text, text) for text in present.many(field.name)) for field in fields}
        raise Refusal(
            "It has changed since you looked. "
            + " ".join(f"“{label}” is now {f'“{text}”' if text else 'empty'}." for label, text in now.items()),
            "What you typed is kept: send it again to replace that.",
            code="stale",
        )
    arguments = changed(offer.fields, visit.form)
    return _amending(visit, thing).arguments(arguments, visit.form) if offer.method == "amend" else arguments


def _thing(visit: Visit, thing: str | None) -> Thing:
    """Show the thing that a form is about. One that is about nothing in particular has the empty one."""
    return visit.thing(thing) if thing else {}


def _next_page(visit: Visit, receipt: Mapping[str, Any], thing: Thing) -> str:
    if receipt.get("type") == "note" and receipt["told"]:
        return address(receipt["id"])
    if receipt.get("type") == "note":
        return address(receipt["on"][0]) if receipt["on"] else "/ledger?kind=notes"
    if "id" in receipt:
        return address(receipt["id"]) if receipt["id"][0] != "A" or visit.finds(receipt["id"]) else "/"
    return "/log" if visit.request.url.path.startswith("/forms/") else visit.here
