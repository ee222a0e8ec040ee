"""The cells of a CSV file, or of each visible sheet of a workbook."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Collection, Iterable, Iterator
from itertools import count, islice
from operator import itemgetter
from pathlib import PurePath
from typing import NamedTuple

from campaign import files
from campaign.sheets import headings, workbook
from campaign.sheets.headings import HEADER_WITHIN, Line
from campaign.sheets.reading import Reading
from campaign.sheets.remarks import Remark
from combat.refusal import Refusal

MAX_ROWS = 50_000
MAX_COLUMNS = 20_000
DITTO = "〃"

_SECONDS = 60
_SAMPLE = 20_000
# The separator is told from a file's shape alone. Prose misleads the detector, and some, such as a.a.a…, stalls it.
_WORDS = re.compile(r'(?:"[^"]*+"?|[^,;\t|"\r\n])++')
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A table that was copied from a chat or a wiki has a fence around it, or a rule under its header.
_DECORATION = re.compile(r"(```\w*)?|(?=.*---)[-: ]+")


class Grid(NamedTuple):
    """The rows that hold something, up to just past the limit. A CSV file's `title` is its name.

    `decimals` has the row and place of each cell that a workbook stores as a number such as 4.246.
    """

    title: str
    lines: list[Line]
    hidden: Collection[int] = ()
    hidden_columns: Collection[int] = ()
    decimals: Collection[tuple[int, int]] = ()
    is_text: bool = False


def read_grids(reading: Reading) -> tuple[list[Grid], list[Remark]]:
    """Read a file's visible sheets, with any warnings."""
    content, path = files.read(reading.file, "spreadsheet"), PurePath(reading.file)
    if content.startswith(_WORKBOOKS):
        grids, hidden = [], []
        for title, sheet in _sheets(content, path.name).items():
            if sheet is None:
                hidden.append(Remark(f"The sheet “{title}” is hidden, and was not read."))
            else:
                rows, hidden_rows, hidden_columns, decimals = sheet
                places = {(number, place) for number, place in decimals}
                grids.append(Grid(title, _lines(enumerate(rows, 1)), set(hidden_rows), set(hidden_columns), places))
        return grids, hidden
    text, warnings = files.text_of(content, path.name, reading.encoding)
    lines = _lines(_records(_without_blank_end(text), reading))
    return [Grid(path.stem, lines, is_text=True)], [Remark(*warning) for warning in warnings]


def _sheets(content: bytes, name: str) -> dict[str, workbook.Sheet | None]:
    hint = workbook.SAVE_AFRESH
    try:
        reader = [sys.executable, "-P", workbook.__file__]
        done = subprocess.run(reader, input=content, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(
            f"{name} takes over {_SECONDS} seconds to unpack, which is the limit.", hint, code="over_limit"
        ) from None
    if done.returncode == workbook.REFUSED:
        cause, hint = json.loads(done.stdout)
        raise Refusal(f"{name} {cause}", hint, code="bad_file")
    if done.returncode:
        raise Refusal(
            f"{name} is damaged, or unpacks past a limit: {workbook.MAX_UNPACKED // 10**6} MB,"
            f" {workbook.MAX_CELLS:,} cells in a sheet, or {workbook.MAX_CHARACTERS:,} characters.",
            hint,
            code="bad_file",
        )
    sheets: dict[str, workbook.Sheet | None] = json.loads(done.stdout)
    return sheets


def _without_blank_end(text: str) -> str:
    """Drop the lines after the last that holds something, of which there may be millions."""
    end = len(text.rstrip(" \t\r\n,;|"))
    return text[:end] + re.split("[\r\n]", text[end:], maxsplit=1)[0] if end else ""


def _records(text: str, reading: Reading) -> Iterator[Line]:
    from clevercsv import Detector

    dialect = Detector().detect(_WORDS.sub("x", text.lstrip("\r\n")[:_SAMPLE]), delimiters=",;\t|")
    separator = (dialect and dialect.delimiter) or ","  # a single column has none
    start, header = headings.find_header(_sample(text, separator), headings.vocabulary(reading)) or (0, [])
    tidy = _tidy(text, separator, dittos=not headings.score(header, {headings.ID}))
    reader = csv.reader(io.StringIO(tidy, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    start, numbers = start if reading.header_row is None else reading.header_row, count(1)
    while True:
        try:
            yield from filter(itemgetter(1), zip(numbers, reader, strict=False))
            return
        except csv.Error as error:
            number = next(numbers) - 1
            if number >= start:
                raise Refusal(
                    f"In row {number}, a quotation mark is unclosed or out of place, or a cell is too long ({error}).",
                    'A cell that starts with " must end with one, and any inside it are doubled.',
                    code="bad_file",
                ) from None
            numbers = count(number + 1)  # a title is free text


def _tidy(text: str, separator: str, dittos: bool) -> str:
    """Mend two things that people type: space after a closing quotation mark, and a lone one for "the same again".

    Two lone ones would read as a single cell that holds everything between them.
    """

    def mended(cell: re.Match[str]) -> str:
        inside = cell[1]
        if inside is None:
            return DITTO if dittos else cell[0]
        ends = {inside.strip(" ")[:1], inside.strip(" ")[-1:]}
        if dittos and separator in ends and ends <= {separator, "\r", "\n"}:
            return f"{DITTO}{inside}{DITTO}"
        return f'"{inside}"'

    if '"' not in text:
        return text
    return re.sub(rf'(?<![^{separator}\r\n]) *+"(?:((?:[^"]++|"")*+)")? *+(?![^{separator}\r\n])', mended, text)


def _sample(text: str, separator: str) -> list[Line]:
    start = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator, skipinitialspace=True)
    return list(islice(_filled(enumerate(start, 1)), HEADER_WITHIN))


def _lines(records: Iterable[Line]) -> list[Line]:
    return list(islice(_filled(records), MAX_ROWS + HEADER_WITHIN + 1))


def _filled(records: Iterable[Line]) -> Iterator[Line]:
    for number, cells in records:
        if len(cells) > MAX_COLUMNS:
            raise Refusal(
                f"Row {number} has over {MAX_COLUMNS:,} columns, which is the limit.",
                "Keep the columns that you need.",
                code="over_limit",
            )
        if not _DECORATION.fullmatch("".join(cells).strip()):
            yield number, cells
