"""Find the roster's table in a CSV file or a workbook: its sheet, its separator and its header."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import count, islice
from typing import NamedTuple

from campaign import files
from campaign.sheets import workbook
from combat.refusal import Refusal, listing

MAX_ROWS = 50_000
MAX_COLUMNS = 20_000
COLUMNS = ("Character", "Player", "Tags", "Asset", "Scale", "Points", "Requires", "Asset tags", "Single-use", "Secret")

_HEADER_WITHIN = 50
_SECONDS = 60
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HINT = f"The header needs Character, and may have {listing(COLUMNS[1:])}."

# A row's number, counted as a spreadsheet does, and its cells.
Line = tuple[int, list[str]]


class Table(NamedTuple):
    """Each row has its number, and its cells that hold something, by column."""

    rows: list[tuple[int, dict[str, str]]]
    warnings: list[str]


def read_table(name: str, encoding: str | None) -> Table:
    content = files.read(name, "roster")
    if content.startswith(_WORKBOOKS):
        sheets = {title: rows for title, rows in _sheets(content, name).items() if _header(_filled(rows))}
        first, *others = list(sheets) or [""]
        warnings = [f"Only the sheet “{first}” was read, not “{other}”." for other in others]
        return _table(name, sheets.get(first, []), warnings)
    text, warnings = files.decode(content, name, encoding)
    return _table(name, _records(text), warnings)


def _sheets(content: bytes, name: str) -> dict[str, list[list[str]]]:
    hint = "Copy the roster's cells into a new workbook, or save its sheet as CSV."
    try:
        reader = [sys.executable, "-P", workbook.__file__]
        done = subprocess.run(reader, input=content, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(
            f"{name} takes over {_SECONDS} seconds to unpack, which is the limit.", hint, code="over_limit"
        ) from None
    if done.returncode == workbook.UNREADABLE:
        raise Refusal(
            f"{name} can't be read as an xlsx or ods workbook: {json.loads(done.stdout)}.", hint, code="bad_file"
        )
    if done.returncode:
        raise Refusal(
            f"{name} is damaged, or unpacks past a limit: {workbook.MAX_UNPACKED // 10**6} MB,"
            f" {workbook.MAX_CELLS:,} cells in a sheet, or {workbook.MAX_CHARACTERS:,} characters.",
            hint,
            code="bad_file",
        )
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets


def _records(text: str) -> Iterator[list[str]]:
    # Not `csv.Sniffer`, which gives up on a single column, on padded cells and on Excel's "sep=;" line.
    headers = {separator: _header_by(separator, text) for separator in ",;\t|"}
    separator = max(headers, key=lambda each: len(_columns(headers[each][1])))
    # Space typed after a closing quotation mark is all that the strict reader refuses needlessly.
    tidy = re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(tidy, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if number >= headers[separator][0]:
                raise Refusal(
                    f"In row {number}, a quotation mark is unclosed or out of place, or a cell is too long ({error}).",
                    'A cell that starts with " must end with one, and any inside it are doubled.',
                    code="bad_file",
                ) from None
            yield []  # a title is free text


def _header_by(separator: str, text: str) -> Line:
    start = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator, skipinitialspace=True)
    return _header(_filled(start)) or (0, [])


def _filled(records: Iterable[list[str]]) -> Iterator[Line]:
    for number, cells in enumerate(records, 1):
        if len(cells) > MAX_COLUMNS:
            raise Refusal(
                f"Row {number} has over {MAX_COLUMNS:,} columns, which is the limit.", _HINT, code="over_limit"
            )
        if "".join(cells).strip() not in ("", "```"):  # a table copied from a chat ends with its fence
            yield number, cells


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold()).removesuffix("s")


_KNOWN = {_key(column): column for column in COLUMNS} | {
    "charactername": "Character",
    "charactertag": "Tags",
    "playername": "Player",
    "assetname": "Asset",
}


def _columns(cells: list[str]) -> dict[int, str]:
    return {place: _KNOWN[key] for place, cell in enumerate(cells) if (key := _key(cell)) in _KNOWN}


def _header(lines: Iterable[Line]) -> Line | None:
    """Of the first rows that name a Character column, the one that names the most columns."""
    headers = (line for line in islice(lines, _HEADER_WITHIN) if "Character" in _columns(line[1]).values())
    return max(headers, key=lambda line: len(set(_columns(line[1]).values())), default=None)


def _table(name: str, records: Iterable[list[str]], warnings: list[str]) -> Table:
    lines = list(islice(_filled(records), MAX_ROWS + _HEADER_WITHIN + 1))
    if (header := _header(lines)) is None:
        raise Refusal(
            f"{name} has no header with a Character column in its first {_HEADER_WITHIN} rows.", _HINT, code="bad_file"
        )
    body, headings = lines[lines.index(header) + 1 :], header[1]
    if len(body) > MAX_ROWS:
        raise Refusal(
            f"{name} has over {MAX_ROWS:,} rows, which is the limit.", "Split it into several files.", code="over_limit"
        )
    columns = _columns(headings)
    for column in COLUMNS:
        if len(places := [_letter(place) for place in columns if columns[place] == column]) > 1:
            raise Refusal(
                f"In row {header[0]}, columns {listing(places)} are each headed {column}.", "Keep one.", code="bad_file"
            )
    rows, used = [], {place for place, heading in enumerate(headings) if heading.strip()}
    for number, cells in body:
        filled = {place: cell.strip() for place, cell in enumerate(cells) if cell.strip()}
        if max(filled) >= len(headings):
            raise Refusal(
                f"In row {number}, column {_letter(max(filled))} is beyond the header's last.",
                'Put a cell that holds the separator in quotation marks, as in "Local, Regional".',
                code="bad_file",
            )
        used.update(filled)
        if cells != headings:
            rows.append((number, {columns[place]: cell for place, cell in filled.items() if place in columns}))
    return Table(rows, warnings + [_unknown(place, headings[place]) for place in sorted(used - columns.keys())])


def _unknown(place: int, heading: str) -> str:
    if not (heading := " ".join(heading[:80].split())):
        return f"Column {_letter(place)} has no heading, and was not read."
    near = "".join(f" Did you mean {_KNOWN[key]}?" for key in get_close_matches(_key(heading), _KNOWN, n=1))
    return f"Column {_letter(place)}, “{heading}”, is unknown, and was not read.{near}"


def _letter(place: int) -> str:
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
