"""Spreadsheets in and out."""

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated, Any

from campaign import results
from campaign.api.base import CampaignBase, Location
from campaign.api.context import CommandContext
from campaign.api.declarations import Param, command, python_only, reading
from campaign.api.names import several
from campaign.api.parameters import (
    WithSecrets,
)
from campaign.api.receipts import (
    receipt,
)
from campaign.ledger import limits
from campaign.play import declarations, fights, ledger
from campaign.play.policy import FACILITATOR
from campaign.views.visibility import copies
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.counts import Result
from combat.effects import Names
from combat.facts import Event
from combat.refusal import Refusal
from combat.spelling import action, flag

if TYPE_CHECKING:
    from campaign.sheets.columns import Table
    from campaign.sheets.commands import MethodCall
    from campaign.sheets.findings import Fault, Spot
    from campaign.sheets.plan import Plan
    from campaign.sheets.reading import Reading


_KINDS = "characters, factions, assets, liens, worlds, sessions or battles"


class _BadRows(Exception):
    """Rolls an import back, to try it again without them."""


class ImportCommands(CampaignBase):
    _heading = "Data in and out"

    @command("cast.xlsx --dry-run", everyday=True)
    def import_sheet(
        self,
        path: Annotated[Location, Param("A CSV, TSV, xlsx or ods file.", "FILE")],
        *,
        kind: Annotated[str | None, Param(f"What it lists: roster, {_KINDS}.", "KIND")] = None,
        sheet: Annotated[str | None, Param("The one sheet of a workbook to read.", "NAME")] = None,
        header_row: Annotated[int | None, Param("The row with the headings, or 0 if none has.", "N")] = None,
        columns: Annotated[
            Mapping[str, Names] | None,
            Param("Say which column holds a field. Repeat it for a list.", "FIELD=HEADING", flag="column"),
        ] = None,
        values: Annotated[
            Mapping[str, Names] | None, Param("Give every row one value.", "FIELD=VALUE", flag="set")
        ] = None,
        maps: Annotated[
            Mapping[str, str] | None, Param("Read one cell's text as another.", "FIELD:CELL=VALUE", flag="map")
        ] = None,
        no_split: Annotated[bool, Param("Read a list's cell as one item, commas and all.")] = False,
        each_row: Annotated[bool, Param("Make each row a thing of its own, even if two are alike.")] = False,
        add_missing: Annotated[
            str | None, Param("Add whoever is missing, and any missing world.", "character|faction")
        ] = None,
        skip_rows: Annotated[Iterable[int], Param("Leave out this row.", "N", flag="skip-row")] = (),
        skip_bad: Annotated[bool, Param("Leave out bad rows, and store the rest.")] = False,
        hidden_rows: Annotated[bool, Param("Read the rows that the sheet hides.")] = False,
        encoding: Annotated[str | None, Param("The text's encoding, such as cp1251.", "NAME")] = None,
    ) -> results.SheetsImported:
        """Add and update things, play sessions and battles from a spreadsheet.

        Columns are matched by their headings, and --dry-run shows how. Importing a file again changes nothing. Other
        columns are not read: --column "secret-note=*" keeps them all for facilitators, and --column field=HEADING
        shows one to players.
        """
        from campaign.sheets import hints, layouts
        from campaign.sheets.findings import in_order
        from campaign.sheets.remarks import Remark
        from campaign.sheets.rows import rows_left_out
        from campaign.sheets.tables import read_tables

        reading = _reading(path, kind, sheet, header_row, columns, values, maps, self._acting.terminal)._replace(
            no_split=no_split,
            each_row=each_row,
            add_missing=add_missing and limits.one_of(add_missing, ("character", "faction"), "kind of party"),
            skip_rows=set(skip_rows),
            hidden_rows=hidden_rows,
            encoding=encoding,
        )
        if skip_bad:
            self._outside_a_batch(f"import {flag('skip_bad')}")
        tables, _, warnings = read_tables(reading)
        hints.check_columns(tables, reading)
        left_out, why = rows_left_out(tables, reading)
        warnings += why
        faults = list["Fault"]()
        while True:
            try:
                plan, stored = self._attempt(tables, reading, left_out, skip_bad)
                break
            except _BadRows as bad:
                faults += bad.args[0]
                left_out |= {spot for fault in faults for spot in fault.spots}
        warnings += [warning for table in tables for warning in hints.unread_columns(table)] + plan.findings.warnings
        warnings += [Remark(f"Left out {fault}") for fault in in_order(faults)]
        return {
            **stored,
            "dry_run": self._acting.dry_run,
            "rows": plan.row_count,
            "columns": {heading: field for table in tables for heading, field in table.readings().items()},
            "sheets": [layouts.sheet_layout(table) for table in tables],
            "changes": plan.changes.listed,
            "skipped": sorted(spot.number for spot in left_out),
            "warnings": self._remarks(warnings),
        }

    @python_only(who=FACILITATOR)
    def import_layout(
        self,
        path: Location,
        *,
        kind: str | None = None,
        sheet: str | None = None,
        header_row: int | None = None,
        columns: Mapping[str, Names] | None = None,
        values: Mapping[str, Names] | None = None,
        maps: Mapping[str, str] | None = None,
        no_split: bool = False,
        each_row: bool = False,
        skip_rows: Iterable[int] = (),
        hidden_rows: bool = False,
        encoding: str | None = None,
        look_through: bool = False,
    ) -> results.Layout:
        """How `import_sheet` would read a file, even if a row is bad or a needed field has no column.

        With `look_through`, it also finds the cells that can't be read and the names that are not in the ledger.
        """
        from campaign.sheets import hints, layouts
        from campaign.sheets.kinds import KINDS
        from campaign.sheets.plan import Plan
        from campaign.sheets.rows import rows_left_out
        from campaign.sheets.tables import read_tables

        reading = _reading(path, kind, sheet, header_row, columns, values, maps, self._acting.terminal)._replace(
            no_split=no_split, each_row=each_row, skip_rows=set(skip_rows), hidden_rows=hidden_rows, encoding=encoding
        )
        tables, titles, warnings = read_tables(reading)
        doubts = [(doubt.cause, "") for table in tables for doubt in table.doubts]
        unread = [warning for table in tables for warning in hints.unread_columns(table)]
        layout: results.Layout = {
            "sheets": [layouts.sheet_layout(table) for table in tables],
            "titles": titles,
            "kinds": list(KINDS),
            "faults": [],
            "menus": {},
            "warnings": self._remarks([*doubts, *warnings, *unread]),
        }
        if look_through and not any(table.doubts or table.lacks() for table in tables):
            with self._view() as view:
                plan = Plan(view, tables, rows_left_out(tables, reading)[0], reading, None)
                plan.carry_out(None)
                faults = plan.findings.grouped()
                layout["faults"] = [layouts.sheet_fault(view, fault) for fault in faults]
                layout["menus"] = layouts.menus(view, tables, plan.names, faults)
        return layout

    @reading("campaign.xlsx --with-secrets", document=False, long=True)
    def export(
        self,
        path: Annotated[Location, Param("A new xlsx or CSV file.", "FILE")],
        *,
        kind: Annotated[str | None, Param(f"Needed for CSV: {_KINDS}.", "KIND")] = None,
        with_secrets: WithSecrets = False,
    ) -> results.Exported:
        """Write the ledger, play sessions and battles to a spreadsheet.

        If the campaign has any secret, say whose copy it is. It can be edited and imported again. It holds no history,
        so it is not a backup.
        """
        from campaign import files
        from campaign.sheets import exports

        name = os.fspath(path)
        suffix = PurePath(name).suffix.casefold()
        kinds = exports.kinds_for(name, suffix, kind)
        with self._view() as view:
            if view.viewer is None and not with_secrets:
                exports.check_has_no_secret(view)
            reader = copies.handed_on(view, with_secrets)
            audience = copies.audience(reader)
            exporter, title, progress = exports.Exporter(reader), view.ledger.game.title, view.transaction.progress
            sheets = {each: exporter.sheet(each) for each in kinds}
        content = exports.as_csv(sheets[kinds[0]]) if suffix == ".csv" else exports.as_xlsx(sheets, title, progress)
        files.write_new(name, [content], public=reader.viewer == frozenset())
        caution = "This is not a backup: it holds no history.", f"{action('backup', 'FILE')} makes one."
        return {
            "file": name,
            "audience": audience,
            "rows": {each.name: len(rows) - 1 for each, rows in sheets.items()},
            "warnings": self._remarks([*exporter.warnings, caution]),
        }

    def _remarks(self, warnings: Iterable[tuple[str, str]]) -> list[str]:
        with self._view() as view:
            return [view.remark(cause, advice) for cause, advice in warnings]

    def _attempt(
        self, tables: list["Table"], reading: "Reading", left_out: set["Spot"], skip_bad: bool
    ) -> tuple["Plan", results.BatchReceipt]:
        from campaign.sheets.plan import Plan

        outer = self._batch.transaction
        pretend = bool(self._acting.dry_run and outer and not outer.dry_run)  # nothing in a batch can be taken back
        with self.batch(), self._view() as view:
            head = view.transaction.head
            plan = Plan(view, tables, left_out, reading, self._own_session(view))
            if not (skip_bad and plan.findings.faults):
                plan.carry_out(None if pretend else self._runner)
            if plan.findings.faults:
                raise _BadRows(plan.findings.faults) if skip_bad else plan.findings.refusal(reading.terminal)
            if outer:
                stored = view.transaction.head > head and not view.transaction.dry_run
                return plan, {"entry": f"E{view.transaction.head}" if stored else None, "issued": None, "affected": []}
            return plan, self.batch_receipt()

    def _own_session(self, view: ViewerFilter) -> int | None:
        """The play session that the import is placed in, if it is placed."""
        if not self._acting.is_placed:
            return None
        gap = CommandContext(view, self._acting).destination.gap
        return view.timeline.session_at((*gap, view.transaction.head + 1)).number

    def _runner(self, command: "MethodCall") -> tuple[str, list[str]]:
        actor = copy.copy(self)
        actor._acting = self._acting._replace(imported=True, uncounted=False)
        if command.session is not None or command.after or command.method.startswith(("session_", "conceal")):
            actor._acting = actor._acting._replace(session=command.session, after=command.after)
        receipt: Mapping[str, Any] = getattr(actor, command.method)(*command.arguments, **command.keywords)
        return receipt.get("id", ""), receipt.get("warnings", [])

    def _battle(
        self,
        scale: str,
        title: str,
        *,
        by: Sequence[str],
        against: Sequence[str],
        result: Result,
        rating: int | None = None,
        year: int | None = None,
        world: str | None = None,
        under: str | None = None,
        secret: bool = False,
    ) -> dict[str, Any]:
        """Record a battle as `fight` does with a stated result, from ids, and with none of its costly receipt."""
        with self._command() as context:
            pursuers, targets = context.group(by), context.group(against)
            site, war = world and context.find(world, "W"), context.maybe(under, "L")
            name = None if limits.ID.fullmatch(title) else limits.name(title, "title")
            context.draft.rulebook_in_force.ladder(scale)
            s = declarations.open_scenario(context.draft, scale, name, site, war, secret, counted=False)
            declarations.declare(context.draft, s, title, pursuers, targets, rating, (), counted=False)
            context.commit()
            fights.record_result(context.draft, s, result, None if year is None else limits.year(year), ())
            return {"id": s, "warnings": [context.view.remark(warning) for warning in context.finish().warnings]}

    def _import_fact(self, event: Event) -> results.Receipt:
        """Record one fact that in play comes only of something else, such as a wound or the spending of an Asset."""
        with self._command() as context:
            for thing in event.things():
                context.find(thing, thing[0])  # which refuses one that did not exist yet
            ledger.enter(context.draft, event)
            return receipt(context.finish())


def _reading(
    path: Location,
    kind: str | None,
    sheet: str | None,
    header_row: int | None,
    columns: Mapping[str, Names] | None,
    values: Mapping[str, Names] | None,
    maps: Mapping[str, str] | None,
    terminal: bool,
) -> "Reading":
    from campaign.sheets.cells import folded
    from campaign.sheets.reading import Reading
    from campaign.sheets.tables import find_kind

    headings, lists, cells = _by_field(columns), _by_field(values), dict[str, dict[str, str]]()
    given = (*(each for named in headings.values() for each in named), *(maps or {}), *(maps or {}).values())
    for text in (sheet, *headings, *lists, *given):
        limits.optional_text(text, "name of a sheet, field, column or cell")
    for name, value in (maps or {}).items():
        field, colon, cell = name.partition(":")
        if not colon or cells.setdefault(folded(field), {}).setdefault(folded(cell), value) != value:
            cause = "is mapped to two values" if colon else "does not say which field it is a cell of"
            hint = f"Give each cell once, as in {flag('map', 'result:1=won')}."
            raise Refusal(f"“{name[:80]}” {cause}.", hint, code="invalid_argument")
    fixed = {field: ", ".join(given) for field, given in lists.items()}
    chosen = find_kind(kind) if kind else None
    return Reading(os.fspath(path), chosen, sheet, header_row, headings, fixed, cells, terminal=terminal)


def _by_field(given: Mapping[str, Names] | None) -> dict[str, list[str]]:
    """Gather what was given for each field, however its name was typed."""
    gathered: dict[str, list[str]] = {}
    for field, values in (given or {}).items():
        gathered.setdefault(field.strip().casefold(), []).extend(several(values, "columns"))
    return gathered
