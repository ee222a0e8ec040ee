"""One roster, and ways to save it as a workbook."""

import csv
import re
from pathlib import Path

import openpyxl
from odf import opendocument, table, text

ROSTER = Path(__file__).with_name("data") / "rosters" / "roster.csv"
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


def save_xlsx(stem, rows):
    workbook(Roster=rows).save(path := stem.with_suffix(".xlsx"))
    return path


def save_ods(stem, rows):
    """Ends, as a spreadsheet's own files do, with a million empty rows."""
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Roster")
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in map(_value, row):
            kind = {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
            line.addElement(cell := table.TableCell() if value is None else table.TableCell(**kind))
            if value is not None:
                cell.addElement(text.P(text=str(value)))
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_048_000))
    rest.addElement(table.TableCell(numbercolumnsrepeated=1024))
    document.spreadsheet.addElement(sheet)
    document.save(path := stem.with_suffix(".ods"))
    return path
