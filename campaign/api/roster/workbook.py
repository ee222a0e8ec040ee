"""A program that reads a workbook on standard input, and prints its visible sheets as JSON.

It has a process to itself because calamine lays a sheet out in full. A tiny file with one distant cell
can ask it for gigabytes, and if it doesn't get them it aborts, which Python can't catch.
"""

import io
import json
import re
import sys
import zipfile
import zlib
from contextlib import suppress
from typing import Any

MAX_MEMORY = 1_000_000_000
MAX_UNPACKED = 200_000_000
MAX_CELLS = 5_000_000
MAX_CHARACTERS = 40_000_000
UNREADABLE = 3

# Calamine gives a formula that failed, or was never calculated, as an empty cell. These make text of it.
_FORMULAS = (
    (re.compile(rb'(<c [^<>]{0,99})t="e"'), rb'\1t="str"'),
    (
        re.compile(rb'(<c r="\w+"(?: s="\d+")?)><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'),
        rb'\1 t="str"><v>#UNCALCULATED!</v></c>',
    ),
    (re.compile(rb' office:string-value=""( calcext:value-type="error")'), rb"\1"),
)


def _unpacked(content: bytes) -> io.BytesIO:
    if not content.startswith(b"PK"):
        return io.BytesIO(content)
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(result := io.BytesIO(), "w") as plain:
        if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED:
            raise MemoryError
        for name in packed.namelist():
            part = packed.read(name)
            for formula, as_text in _FORMULAS:
                part = formula.sub(as_text, part)
            plain.writestr(name, part)
    result.seek(0)
    return result


def _text(cell: object) -> str:
    """As the spreadsheet shows it: every number is stored as a float."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _rows(sheet: Any) -> list[list[str]]:
    """Cells that are merged down a column all hold the top one's value."""
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_CELLS:
        raise MemoryError
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if left <= last_column else ():
            row[left] = rows[top][left]
    return rows


def main() -> None:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # already lower, or a system that has no such limit
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    try:
        book = CalamineWorkbook.from_filelike(_unpacked(sys.stdin.buffer.read()))
        sheets = {
            sheet.name: _rows(book.get_sheet_by_name(sheet.name))
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        print(json.dumps(str(error)[:200]))
        sys.exit(UNREADABLE)
    if sum(len(cell) + 1 for rows in sheets.values() for row in rows for cell in row) > MAX_CHARACTERS:
        raise MemoryError
    print(json.dumps(sheets))


if __name__ == "__main__":
    main()
