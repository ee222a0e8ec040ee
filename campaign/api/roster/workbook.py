"""A program that reads a workbook on standard input, and prints its visible sheets as JSON.

It has a process to itself because calamine lays a sheet out in full. A file of 2 KB with one cell in the
far corner asks it for hundreds of gigabytes, and it then aborts, which Python can't catch.
"""

import io
import json
import sys
from contextlib import suppress
from typing import Any

MAX_MEMORY = 1_000_000_000
MAX_CELLS = 5_000_000
MAX_CHARACTERS = 40_000_000
UNREADABLE = 3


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
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        sheets = {
            sheet.name: _rows(book.get_sheet_by_name(sheet.name))
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except CalamineError as error:
        print(json.dumps(str(error)[:200]))
        sys.exit(UNREADABLE)
    if sum(len(cell) + 1 for rows in sheets.values() for row in rows for cell in row) > MAX_CHARACTERS:
        raise MemoryError
    print(json.dumps(sheets))


if __name__ == "__main__":
    main()
