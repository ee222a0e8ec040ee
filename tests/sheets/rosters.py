"""One roster, and ways to save it as a workbook."""

import csv
import re
import zipfile
from pathlib import Path

import openpyxl
from odf import opendocument, table, text

ROSTER = Path(__file__).parents[1] / "data" / "rosters" / "roster.csv"
ROWS = list(csv.reader(ROSTER.read_text(encoding="utf-8").splitlines()))


def _value(cell):
    return int(cell) if re.fullmatch(r"-?[0-9]+", cell) else cell or None


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([_value(cell) for cell in row])
    return book


def rewritten(path, part, old, new):
    """The workbook with some of its XML replaced, to spell what the libraries here don't write."""
    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    parts[part], replaced = re.subn(old.encode(), new.encode(), parts[part])
    assert replaced
    with zipfile.ZipFile(path, "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return path


def save_xlsx(stem, rows, merges=()):
    """A merge is a row and a column, counted from 0, and how many rows it covers."""
    book = workbook(Roster=rows)
    for row, column, span in merges:
        book["Roster"].merge_cells(None, row + 1, column + 1, row + span, column + 1)
    book.save(path := stem.with_suffix(".xlsx"))
    return path


def save_ods(stem, rows, merges=()):
    """Ends, as a spreadsheet's own files do, with a million empty rows."""
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Roster")
    spans = {(row, column): span for row, column, span in merges}
    covered = {(row + below, column) for row, column, span in merges for below in range(1, span)}
    for number, row in enumerate(rows):
        sheet.addElement(line := table.TableRow())
        for column, value in enumerate(map(_value, row)):
            if (number, column) in covered:
                line.addElement(table.CoveredTableCell())
                continue
            kind = {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
            line.addElement(cell := table.TableCell() if value is None else table.TableCell(**kind))
            if (number, column) in spans:
                cell.setAttribute("numberrowsspanned", spans[number, column])
            if value is not None:
                cell.addElement(text.P(text=str(value)))
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_048_000))
    rest.addElement(table.TableCell(numbercolumnsrepeated=1024))
    document.spreadsheet.addElement(sheet)
    document.save(path := stem.with_suffix(".ods"))
    return path


def listed(c, kind, keys):
    return [tuple(item[key] for key in keys.split()) for item in c.list(kind)["items"]]
