"""The /import page, for a spreadsheet, a rulebook or phrases: upload it, say how it is read, preview it, store it."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.responses import RedirectResponse, Response

from campaign import Campaign, Refusal, results
from campaign.sheets.kinds import label_of
from campaign.web.forms import previews
from campaign.web.forms.command_pages import menus
from campaign.web.forms.commands import LATE
from campaign.web.server.authenticator import Action
from campaign.web.server.form import Form
from campaign.web.server.uploads import LIMIT, Uploads
from campaign.web.server.visit import Visit
from combat.refusal import listing
from combat.spelling import for_page

# What a column's menu says of each choice, where that is not the field's name and that players see it.
_CHOICES = {
    "field": "A field of your own: players see it",
    "secret-note": "A secret note: only facilitators see it",
    "secret": "Secret: a yes keeps the row from players",
    "id": "The Myriad id: nobody sees it",
    None: "Not read: nobody sees it",
}
# In a cell's menu or box, it has the cell read as empty.
_NOTHING = "-"


class Imports:
    """The page's address names the `file`, and any `sheet`, `kind`, `header_row` or `encoding` chosen for it."""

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
                            chosen = visit.campaign.import_layout(path, **_choices(visit, layout), look_through=True)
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
            strange=_strange_cells(visit.form, chosen),
            NOTHING=_NOTHING,
            value_names=_value_names,
            label_of=label_of,
            labelled=lambda fields: [(field, label_of(field)) for field in fields],
            choice_of=_choice,
            who_sees=_who_sees,
            choices_for=lambda sheet: [(choice, _who_sees(choice)) for choice in sheet["choices"]],
            late=LATE,
            menus=menus(visit, LATE, {}),
        )

    def _upload(self, visit: Visit) -> Response:
        return RedirectResponse(f"/import?file={self._uploads.keep(visit.form.upload)}", 303)

    def _import(self, visit: Visit) -> Response:
        form = visit.form
        with self._uploads.opened(visit.query.text("file")) as path:
            usual = visit.campaign.import_layout(path, **_reading(visit.query))
            reading = _choices(visit, usual)
            reading |= {"add_missing": form.maybe("add_missing"), "skip_bad": form.flag("skip_bad")}

            def run(campaign: Campaign) -> Mapping[str, Any]:
                receipt = campaign.import_sheet(path, **reading)
                _check_read_as_chosen(receipt, usual, form)
                return {**receipt, "summary": _summary(receipt, reading)}

            done = previews.carry_out(visit, run, previewed=True)
        visit.notes = [f"Imported {path.name}. Changes made: {len(done['changes']):,}."]
        return RedirectResponse(_where_it_went(done), 303)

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


def _where_it_went(receipt: Mapping[str, Any]) -> str:
    """The list of what the sheet was of. Of a roster or a workbook, it is the kind that changed most."""
    kinds = [sheet["kind"] for sheet in receipt["sheets"]]
    changed = Counter(f"{change['type']}s" for change in receipt["changes"])
    kind = max(["assets", "characters"] if kinds == ["roster"] else kinds, key=changed.__getitem__)
    return "/scenarios" if kind == "battles" else f"/ledger?kind={kind}"


def _reading(query: Form) -> dict[str, Any]:
    """What the address says of the reading. A header row holds only for the sheet in whose picture it was picked."""
    header_row = query.optional_number("header_row") if query.text("pictured") == query.text("sheet") else None
    return {name: query.maybe(name) for name in ("sheet", "kind", "encoding")} | {"header_row": header_row}


def _choices(visit: Visit, usual: results.Layout) -> dict[str, Any]:
    """The reading that the address and the form ask for."""
    form, sheets = visit.form, usual["sheets"]
    choices = _reading(visit.query) | {name: form.flag(name) for name in ("no_split", "each_row", "hidden_rows")}
    choices["skip_rows"] = form.numbers("skip_rows")
    choices["maps"] = {cell: "" if value == _NOTHING else value for cell, value in _maps(form).items()}
    if len(sheets) == 1:
        names = filter(form.flag, _value_names(sheets[0]))
        choices["values"] = {name.removeprefix("value-"): form.text(name) for name in names}
        choices["columns"] = _columns(sheets[0], form)
    return choices


def _value_names(sheet: results.SheetLayout) -> list[str]:
    """The boxes that give every row one value. Rows can share a title, but not a name."""
    return [f"value-{field}" for place, field in enumerate(sheet["fields"]) if place or field == "title"]


def _maps(form: Form) -> dict[str, str]:
    """What the form has each FIELD:CELL read as."""
    maps = {name.removeprefix("map:"): form.text(name).strip() for name in form.filled if name.startswith("map:")}
    if value := form.maybe("map-value"):
        maps[f"{form.text('map-field')}:{form.text('map-cell').strip()}"] = value
    return maps


def _strange_cells(form: Form, layout: results.Layout | None) -> list[tuple[str, str, str, str, str]]:
    """For each cell that is mapped or needs to be: its menu's name and label, its field and value, and its fault."""
    maps = _maps(form)
    notes = dict.fromkeys(maps, "")
    for fault in layout["faults"] if layout else ():
        if fault["field"]:
            notes.setdefault(f"{fault['field']}:{fault['cell']}", f"In {fault['where']}: {fault['cause']}")
    menus = []
    for name, note in notes.items():
        menus.append((f"map:{name}", _read_as(name), name.partition(":")[0], maps.get(name, ""), note))
    return menus


def _read_as(mapped: str) -> str:
    """The words that lead up to what a FIELD:CELL is read as."""
    field, _, cell = mapped.partition(":")
    return f"Under {label_of(field)}, read {_quoted(cell)} as"


def _quoted(cell: str) -> str:
    return f"“{cell}”" if cell else "an empty cell"


def _choice(reading: str | None) -> str | None:
    """The choice in a column's menu that has it read so."""
    return "field" if reading == "fields" else reading


def _who_sees(choice: str | None) -> str:
    return _CHOICES.get(choice) or f"{label_of(str(choice))}: players see it"


def _chosen(sheet: results.SheetLayout, form: Form) -> dict[str, str | None]:
    """What each column's menu says."""
    return {
        heading: form.maybe(f"column-{place}") if form.sent(f"column-{place}") else _choice(reading)
        for place, (heading, reading) in enumerate(sheet["columns"].items())
    }


def _columns(sheet: results.SheetLayout, form: Form) -> dict[str, list[str]]:
    """The headings of each field that the form reads otherwise than the file would be read anyway."""
    chosen, usual = _chosen(sheet, form), _chosen(sheet, Form())
    moved = {
        field for heading in usual if chosen[heading] != usual[heading] for field in (usual[heading], chosen[heading])
    }
    return {
        field: [heading for heading in chosen if chosen[heading] == field]
        for field in sheet["choices"]
        if field in moved
    }


def _check_read_as_chosen(receipt: results.SheetsImported, usual: results.Layout, form: Form) -> None:
    """Refuse to read a column otherwise than its menu says, as when the choices suggest another kind of sheet."""
    chosen = _chosen(usual["sheets"][0], form)
    for heading, reading in receipt["columns"].items() if len(usual["sheets"]) == 1 else ():
        if (choice := _choice(reading)) and choice != chosen.get(heading):
            read = f"“{heading[:80]}” would be read as “{label_of(choice)}”"
            raise Refusal(
                f"With these choices, {read}, which its menu does not say.",
                "Choose the sheet and its kind, read it again, then choose its columns.",
                code="ambiguous",
            )


def _summary(receipt: results.SheetsImported, reading: Mapping[str, Any]) -> str:
    """How each column is read. It is part of the preview, so nothing is stored by any other reading."""
    lines = [
        f"{heading} → {_who_sees(_choice(reading))}"
        for sheet in receipt["sheets"]
        for heading, reading in sheet["columns"].items()
    ]
    lines += [f"“{value}” in every row → {_who_sees(field)}" for field, value in reading.get("values", {}).items()]
    lines += [f"{_read_as(mapped)} {_quoted(value)}" for mapped, value in reading["maps"].items()]
    return "\n".join(lines)
