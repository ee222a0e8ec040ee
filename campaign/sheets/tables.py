"""Which sheets of a file are read, what kind each is, and where its header is."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from campaign.sheets import headings
from campaign.sheets.columns import Table, lay_out
from campaign.sheets.grids import MAX_ROWS, Grid, read_grids
from campaign.sheets.headings import HEADER_WITHIN, Line, key, known
from campaign.sheets.kinds import (
    ASSETS,
    BATTLES,
    CHARACTERS,
    IN_ORDER,
    KINDS,
    LIENS,
    NOTE,
    OWN,
    ROSTER,
    SECRET,
    SESSIONS,
    SYNONYMS,
    Kind,
)
from campaign.sheets.reading import Reading
from campaign.sheets.remarks import Remark
from combat.refusal import Refusal, listing
from combat.spelling import flag

_NAMED = {key(word): kind for kind in IN_ORDER for word in (kind.name, *SYNONYMS[kind].split())}
# These headings show a sheet's kind, though their column is only suggested.
_SHOWING = {ASSETS: "who (has|holds|owns|carries)( it)?|(held|owned|carried) by", LIENS: "who owes( it)?"}


def find_kind(name: str) -> Kind:
    kind = (_NAMED | {ROSTER.name: ROSTER}).get(key(name))
    if kind is None:
        raise Refusal(f"There is no kind called “{name[:80]}”.", f"Choose {listing(KINDS, 'or')}.", code="not_found")
    return kind


def read_tables(reading: Reading) -> tuple[list[Table], list[str], list[Remark]]:
    """The tables to import, the titles of all a workbook's sheets, and any warnings."""
    grids, warnings = read_grids(reading)
    titles, name = [grid.title for grid in grids if not grid.is_text], PurePath(reading.file).name
    filled = [grid for grid in _chosen(grids, reading, name) if grid.lines]
    rosters = [grid for grid in filled if _roster_header(grid, reading)] if _may_be(ROSTER, reading) else []
    named = [grid for grid in filled if key(grid.title) in _NAMED and reading.kind in (None, _NAMED[key(grid.title)])]
    read = rosters[:1] or named or sorted(filled, key=lambda grid: not _has_header(grid, reading))[:1]
    if not read:
        raise Refusal(f"{name} has no header and no rows.", "Check that it was saved.", code="bad_file")
    if len(read) > 1 and reading.skip_rows:
        raise Refusal(
            f"Several sheets of {name} would be read, so a row's number is not enough.",
            f"Import one at a time, with {flag('sheet', 'NAME')}.",
            code="ambiguous",
        )
    others = [grid for grid in grids if grid.lines and grid not in read]
    were = f"sheet{'s' * (len(read) > 1)} {_quoted(read)} {'were' if len(read) > 1 else 'was'}"
    warnings += [Remark(f"Only the {were} read, not “{other.title}”.") for other in others]
    tables = [_table(grid, ROSTER if rosters else reading.kind, reading, len(read) > 1) for grid in read]
    if sum(len(table.lines) for table in tables) > MAX_ROWS:
        raise Refusal(
            f"{name} has over {MAX_ROWS:,} rows, which is the limit.", "Split it into several files.", code="over_limit"
        )
    return tables, titles, warnings


def _quoted(grids: Sequence[Grid]) -> str:
    return listing(f"“{grid.title}”" for grid in grids)


def _chosen(grids: list[Grid], reading: Reading, name: str) -> list[Grid]:
    if reading.sheet is None:
        return grids
    wanted = reading.sheet.strip().casefold()
    if chosen := [grid for grid in grids if grid.title.strip().casefold() == wanted]:
        return chosen
    text = any(grid.is_text for grid in grids)
    hint = f"It is one table, so leave out {flag('sheet')}." if text else f"It has {_quoted(grids)}."
    raise Refusal(f"{name} has no visible sheet called “{reading.sheet[:80]}”.", hint, code="not_found")


def _may_be(kind: Kind, reading: Reading) -> bool:
    if reading.kind:
        return reading.kind is kind
    return _given(reading) <= known(kind).keys()


def _given(reading: Reading) -> set[str]:
    """The keys of the fields that the reading names. Saying who sees a column never changes what the rows are."""
    return {key(field) for field in (*reading.columns, *reading.values)} - {key(f.name) for f in (NOTE, OWN, SECRET)}


def _has_header(grid: Grid, reading: Reading) -> bool:
    expected = headings.vocabulary(reading)
    header = headings.find_header(grid.lines, expected)
    return bool(header and headings.score(header[1], expected))


def _roster_header(grid: Grid, reading: Reading) -> Line | None:
    """Of the first rows that name both a Character and an Asset column, the one that names the most columns."""
    start, columns = grid.lines[:HEADER_WITHIN], known(ROSTER)
    if any(headings.score(cells, {headings.ID}) for _, cells in start):  # in an export those words are only cells
        return None
    given = {columns.get(name) for name in _given(reading)}
    needed = {ROSTER.first, ROSTER.first if reading.kind else ROSTER.by_name["asset"]} - given
    lines = start if reading.header_row is None else [line for line in grid.lines if line[0] == reading.header_row]
    return headings.best_header((line for line in lines if needed <= {columns.get(key(c)) for c in line[1]}), columns)


def _table(grid: Grid, kind: Kind | None, reading: Reading, among_several: bool) -> Table:
    """The kind is the one given, else one that the sheet's name or the file's suggests, else the headings' own."""
    kind = kind or _NAMED.get(key(grid.title))
    header = _header(grid, kind, reading)
    suggested = [] if headings.score(header[1], {headings.ID}) else _suggested(grid.title, PurePath(reading.file).stem)
    likeliest, is_plain = _kind_of(header[1], reading, [kind] if kind else suggested or IN_ORDER)
    table = lay_out(grid, header, likeliest, reading, among_several)
    table.is_guessed = not (kind or suggested or is_plain)
    return table


def _suggested(*names: str) -> list[Kind]:
    """The kinds that the words of the first telling name suggest. The last word says most: faction battles."""
    kinds = ([_NAMED[key(word)] for word in headings.words(name)[::-1] if key(word) in _NAMED] for name in names)
    return next(filter(None, kinds), [])


def _header(grid: Grid, kind: Kind | None, reading: Reading) -> Line:
    if reading.header_row == 0:
        return 0, [""] * max(len(cells) for _, cells in grid.lines)
    if reading.header_row is not None:
        header = next((line for line in grid.lines if line[0] == reading.header_row), None)
    else:
        header = _roster_header(grid, reading) if kind is ROSTER else None
        header = header or headings.find_header(grid.lines, headings.vocabulary(reading, [kind] if kind else IN_ORDER))
    if header is None:
        raise Refusal(
            f"Row {reading.header_row} of “{grid.title}” holds nothing, so it can't have the headings.",
            f"The first that holds something is row {grid.lines[0][0]}. {flag('header_row', 0)} says that none has.",
            code="not_found",
        )
    return header


def _kind_of(cells: Sequence[str], reading: Reading, kinds: Sequence[Kind]) -> tuple[Kind, bool]:
    """The kind with a telling heading that would read the most columns, and whether there is one.

    A list of mere names is of characters.
    """
    keys, given = {key(cell) for cell in cells}, _given(reading)

    def fit(kind: Kind) -> tuple[bool, bool, int, bool]:
        fields = {field for name, field in known(kind).items() if name in keys | given}
        by_its_noun = not keys.isdisjoint(map(key, kind.nouns)) and (kind is CHARACTERS or kind.first not in fields)
        fields |= {kind.first} if by_its_noun else set()
        telling = by_its_noun or any(field.telling for field in fields)
        if kind is SESSIONS:
            telling = "name" not in keys and kind.first in fields
        if kind is BATTLES and not telling:
            sides = (kind.by_name["by"], kind.by_name["against"])
            telling = all(any(headings.resembles(cell, side) for cell in cells) for side in sides)
        if kind in _SHOWING and not telling:
            telling = any(re.fullmatch(_SHOWING[kind], " ".join(headings.words(cell))) for cell in cells)
        has_names = kind.first in fields or any(headings.resembles(cell, kind.first) for cell in cells)
        read = len(fields | {kind.first} if has_names else fields)
        return _may_be(kind, reading), telling, read if telling else kind is CHARACTERS, telling and has_names

    best = max(kinds, key=fit)
    *_, has_names = fit(best)
    heads_characters = not keys.isdisjoint(map(key, CHARACTERS.nouns))
    if not has_names and heads_characters and CHARACTERS in kinds and _may_be(CHARACTERS, reading):
        best = CHARACTERS
    return best, fit(best)[1]
