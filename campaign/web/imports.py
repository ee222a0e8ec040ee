"""The /import page, for a spreadsheet, a rulebook or phrases: upload it, say how it is read, preview it, store it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.responses import RedirectResponse, Response

from campaign import Campaign, Refusal, results
from campaign.web import previews
from campaign.web.authenticator import Action
from campaign.web.command_pages import menus
from campaign.web.commands import LATE
from campaign.web.forms import Form
from campaign.web.uploads import LIMIT, Uploads
from campaign.web.visit import Visit
from combat.refusal import listing
from combat.spelling import for_page


class Imports:
    """The page's address names the `file`, and any `sheet`, `kind` or `encoding` that was chosen for it."""

    def __init__(self) -> None:
        self._uploads = Uploads()
        self.actions: dict[str, Action] = {
            "upload": self._upload,
            "import": self._import,
            "rules": lambda visit: self._adopt(visit, _rulebook),
            "voice": lambda visit: self._adopt(visit, _voice),
        }

    def page(self, visit: Visit) -> Response:
        name, layout, chosen, fault = None, None, None, None
        try:
            if token := visit.query.maybe("file"):
                with self._uploads.opened(token) as path:
                    name = path.name
                    if path.suffix.casefold() != ".toml":
                        layout = visit.campaign.import_layout(path, **_reading(visit.query))
                        with suppress(Refusal):  # the form's own refusal says what is wrong with its choices
                            choices = _choices(visit, layout)
                            chosen = visit.campaign.import_layout(path, **choices) if visit.form else layout
        except Refusal as refusal:
            fault = " ".join(for_page(refusal.cause, refusal.advice))
        return visit.page(
            "import",
            ["C"],
            limit=LIMIT,
            name=name,
            layout=layout,
            chosen=chosen,
            fault=fault,
            late=LATE,
            menus=menus(visit, LATE, {}),
        )

    def _upload(self, visit: Visit) -> Response:
        return RedirectResponse(f"/import?file={self._uploads.keep(visit.form.upload)}", 303)

    def _import(self, visit: Visit) -> Response:
        form = visit.form
        with self._uploads.opened(visit.query.text("file")) as path:
            reading = _choices(visit, visit.campaign.import_layout(path, **_reading(visit.query)))
            reading |= {"add_missing": form.maybe("add_missing")}
            reading |= {"skip_rows": form.numbers("skip_rows"), "skip_bad": form.flag("skip_bad")}
            done = previews.carry_out(visit, lambda campaign: campaign.import_sheet(path, **reading), previewed=True)
        visit.notes = [f"Imported {path.name}. Changes made: {len(done['changes']):,}."]
        kind = done["changes"][-1]["type"] if done["changes"] else "character"
        return RedirectResponse("/scenarios" if kind == "battle" else f"/ledger?kind={kind}s", 303)

    def _adopt(self, visit: Visit, adopt: Callable[[Campaign, Path], Mapping[str, Any]]) -> Response:
        with self._uploads.opened(visit.query.text("file")) as path:
            previews.carry_out(visit, lambda campaign: adopt(campaign, path), previewed=True)
        visit.notes = [f"Adopted {path.name}."]
        return RedirectResponse("/log", 303)


def _rulebook(campaign: Campaign, path: Path) -> Mapping[str, Any]:
    return campaign.rules_adopt(path)


def _voice(campaign: Campaign, path: Path) -> Mapping[str, Any]:
    slots = campaign.voice_adopt(path)["slots"]
    own = f"your own phrases for {listing(slots)}" if slots else "the phrases that it ships with"
    return {"summary": f"From now on, the Directorate uses {own}.", "warnings": []}


def _reading(query: Form) -> dict[str, Any]:
    return {name: query.maybe(name) for name in ("sheet", "kind", "encoding")}


def _choices(visit: Visit, usual: results.Layout) -> dict[str, Any]:
    """How the address and the form ask for the columns to be read."""
    form, sheets = visit.form, usual["sheets"]
    choices = _reading(visit.query) | {"fields": form.flag("fields")}
    if len(sheets) == 1:
        values = {field: form.text(f"value-{field}") for field in sheets[0]["fields"]}
        choices["values"] = {field: value for field, value in values.items() if value.strip()}
        choices["columns"] = _columns(sheets[0], form)
    return choices


def _columns(sheet: results.SheetLayout, form: Form) -> dict[str, list[str]]:
    """The headings of each field that the form reads otherwise than the file would be read anyway."""
    usual = sheet["columns"]
    chosen = {
        heading: form.maybe(f"column-{place}") if form.sent(f"column-{place}") else field
        for place, (heading, field) in enumerate(usual.items())
    }
    moved = {
        field for heading in usual if chosen[heading] != usual[heading] for field in (usual[heading], chosen[heading])
    }
    return {
        field: [heading for heading in chosen if chosen[heading] == field]
        for field in sheet["fields"]
        if field in moved
    }
