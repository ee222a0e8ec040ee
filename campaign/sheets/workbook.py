"""A program that reads a workbook on standard input, and prints its sheets as JSON, with null for a hidden one.

It has a process to itself because calamine lays a sheet out in full. A tiny file with one distant cell
can ask it for gigabytes, and if it doesn't get them it aborts, which Python can't catch.

Calamine reads the values. It gives a formula that failed, or was never calculated, as an empty cell, and
it knows nothing hidden, nor merged cells in ods, so errors, merges and what is hidden are looked up in the XML.
"""

import io
import json
import posixpath
import sys
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from string import ascii_uppercase
from typing import IO, Any, NoReturn
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

MAX_MEMORY = 1_000_000_000
MAX_UNPACKED = 200_000_000
MAX_CELLS = 5_000_000
MAX_CHARACTERS = 40_000_000
# With this exit status, it has printed why: words that follow the file's name, and a hint.
REFUSED = 3
SAVE_AFRESH = "Copy its cells into a new workbook, or save the sheet as CSV."
# It starts the text of a failed formula. XML has no such character.
FAILED = "\uffff"

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"

# A row and a column, counted from 0.
Place = tuple[int, int]

# Its rows, the numbers of those that are hidden, the places of its hidden columns, and the row's number and the
# column's place of each cell that is stored as a number with three decimals.
Sheet = tuple[list[list[str]], list[int], list[int], list[tuple[int, int]]]


@dataclass
class Markup:
    """What calamine leaves out of a sheet: formulas' errors, the ends of each merge, and what is hidden."""

    errors: dict[Place, str] = field(default_factory=dict)
    merges: list[tuple[Place, Place]] = field(default_factory=list)
    hidden: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


def _ods_markup(package: ZipFile) -> dict[str, Markup]:
    sheets, markup, top, columns, marked = {}, Markup(), 0, 0, 0
    for _, element in ElementTree.iterparse(package.open("content.xml")):
        if element.tag == f"{_TABLE}table":
            sheets[element.get(f"{_TABLE}name", "")], markup, top, columns = markup, Markup(), 0, 0
        elif element.tag == f"{_TABLE}table-column":
            first, columns = columns, columns + _number(element, "columns-repeated")
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                markup.hidden_columns.append(range(first, columns))
        elif element.tag == f"{_TABLE}table-row":
            height, left = _number(element, "rows-repeated"), 0
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                markup.hidden.append(range(top, top + height))
            for cell in element:
                width, span = _number(cell, "columns-repeated"), _number(cell, "rows-spanned")
                failed = cell.get(f"{_CALC}value-type") == "error"
                if failed or span > 1:
                    marked += height * width
                    _within(marked, MAX_CELLS)
                    for row, column in product(range(top, top + height), range(left, left + width)):
                        markup.merges.append(((row, column), (row + span - 1, column)))
                        if failed:
                            markup.errors[row, column] = cell.findtext("{*}p") or "#ERROR!"
                left += width
            top += height
            element.clear()
    return sheets


def _number(element: ElementTree.Element, of: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{of}", 1)))


def _parts(package: ZipFile) -> dict[str, str]:
    """Each file's name in the package, by its usual spelling."""
    return {name.replace("\\", "/").casefold(): name for name in package.namelist()}


def _xlsx_markup(package: ZipFile, titles: list[str]) -> dict[str, Markup]:
    names = _parts(package)

    def part(path: str) -> IO[bytes]:
        return package.open(names[posixpath.normpath(posixpath.join("/xl", path))[1:].casefold()])

    paths = {
        link.get("Id"): link.get("Target", "") for link in ElementTree.parse(part("_rels/workbook.xml.rels")).iter()
    }
    return {
        sheet.attrib["name"]: _xlsx_sheet(part(paths[link]))
        for sheet in ElementTree.parse(part("workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id") and sheet.get("name") in titles
    }


def _xlsx_sheet(sheet: IO[bytes]) -> Markup:
    """A row or a cell that doesn't give its place follows the one before."""
    row, markup = 0, Markup()
    for _, element in ElementTree.iterparse(sheet):
        if element.tag.endswith("}col") and _is_hidden(element, "width"):
            markup.hidden_columns.append(range(int(element.get("min", 1)) - 1, int(element.get("max", 0))))
        elif element.tag.endswith("}row"):
            row, column, namespace = int(element.get("r", row + 1)), 0, element.tag.removesuffix("row")
            if _is_hidden(element, "ht"):
                markup.hidden.append(range(row - 1, row))
            for cell in element:
                column = _column(cell.get("r", "")) or column + 1
                kind, value = cell.get("t", "n"), cell.findtext(f"{namespace}v")
                if kind == "e" or (kind == "n" and not value and cell.find(f"{namespace}f") is not None):
                    markup.errors[row - 1, column - 1] = value or "#UNCALCULATED!"
            element.clear()
        elif element.tag.endswith("}mergeCell"):
            first, _, last = element.get("ref", "").partition(":")
            markup.merges.append((_place(first), _place(last or first)))
    return markup


def _is_hidden(element: ElementTree.Element, size: str) -> bool:
    """Whether a row or a column is marked as hidden, or has been dragged shut."""
    return element.get("hidden") in ("1", "true") or float(element.get(size, 1)) == 0


def _column(reference: str) -> int:
    """28 for AB7."""
    number = 0
    for letter in reference.rstrip("0123456789").upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def _place(reference: str) -> Place:
    return int(reference.upper().lstrip(ascii_uppercase)) - 1, _column(reference) - 1


def _within(size: int, limit: int) -> None:
    if size > limit:
        raise MemoryError


def _text(cell: object) -> str:
    """As the spreadsheet shows it: every number is stored as a float."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _extent(sheet: Any, markup: Markup) -> tuple[int, int]:
    height, width = (max(places) + 1 for places in zip(sheet.end or (0, 0), *markup.errors, strict=True))
    _within(height * width, MAX_CELLS)
    return height, width


def _rows(sheet: Any, markup: Markup) -> list[list[Any]]:
    """Cells that are merged down a column all hold the top one's value."""
    height, width = _extent(sheet, markup)
    rows = [row + [""] * (width - len(row)) for row in sheet.to_python(skip_empty_area=False)]
    rows += [[""] * width for _ in range(height - len(rows))]
    for (top, left), error in markup.errors.items():
        rows[top][left] = FAILED + error
    for (top, left), (bottom, _) in markup.merges:
        for row in rows[top + 1 : bottom + 1] if left < width else ():
            row[left] = rows[top][left]
    return rows


def _sheet(sheet: Any, markup: Markup) -> Sheet:
    cells = _rows(sheet, markup)
    rows = [list(map(_text, row)) for row in cells]
    decimals = [
        (number, place)
        for number, row in enumerate(cells, 1)
        for place, cell in enumerate(row)
        if isinstance(cell, float) and str(cell)[-4:-3] == "."
    ]

    def within(spans: list[range], size: int) -> list[int]:
        return [place for span in spans for place in range(max(span.start, 0), min(span.stop, size))]

    hidden = [row + 1 for row in within(markup.hidden, len(rows))]
    return rows, hidden, within(markup.hidden_columns, len(rows[0])), decimals


def _is_locked(content: bytes, package: ZipFile | None) -> bool:
    """With a password, an xlsx file is a stream inside another container, and an ods file's manifest says so."""
    if package is None:
        return "EncryptedPackage".encode("utf-16-le") in content
    manifest = "META-INF/manifest.xml"
    return manifest in package.namelist() and b":encryption-data" in package.read(manifest)


def _refuse(cause: str, hint: str) -> NoReturn:
    print(json.dumps([cause, hint]))
    sys.exit(REFUSED)


def _sheets(content: bytes) -> dict[str, Sheet | None]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    package = ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    if package:
        _within(sum(part.file_size for part in package.infolist()), MAX_UNPACKED)
        if damaged := package.testzip():
            raise BadZipFile(f"{damaged} is damaged")
    if _is_locked(content, package):
        _refuse("is locked with a password.", "Save a copy without one.")
    if package is None or _parts(package).keys().isdisjoint(("content.xml", "xl/workbook.xml")):
        _refuse(
            "is not an xlsx or ods workbook, so there is no telling which of its rows and columns are hidden.",
            "Open it in your spreadsheet program, and use Save As to make an xlsx or ods copy.",
        )
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    titles = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    sheets = {title: book.get_sheet_by_name(title) for title in titles}
    for sheet in sheets.values():  # before the slower reading of the XML
        _extent(sheet, Markup())
    markup = _ods_markup(package) if "content.xml" in package.namelist() else _xlsx_markup(package, titles)
    read = {title: _sheet(sheet, markup.get(title, Markup())) for title, sheet in sheets.items()}
    return {sheet.name: read.get(sheet.name) for sheet in worksheets}


def main() -> None:
    from python_calamine import CalamineError

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # already lower, or a system that has no such limit
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    try:
        sheets = _sheets(sys.stdin.buffer.read())
    except (CalamineError, BadZipFile, zlib.error, ElementTree.ParseError) as error:
        _refuse(f"can't be read as an xlsx or ods workbook: {str(error)[:200]}.", SAVE_AFRESH)
    rows = (row for sheet in sheets.values() if sheet for row in sheet[0])
    _within(sum(len(cell) + 1 for row in rows for cell in row), MAX_CHARACTERS)
    print(json.dumps(sheets))


if __name__ == "__main__":
    main()
