"""A table's rows as values, with everything that must not be misread in silence."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as attribute
from typing import Any

from campaign.ledger import limits
from campaign.sheets.cells import ColumnReader, Setting, StrangeCell, answer, check_is_a_value, folded, tidy
from campaign.sheets.columns import Table, letter
from campaign.sheets.findings import Findings, Spot
from campaign.sheets.kinds import ASSETS, CHARACTERS, NOTE, NOTE_MARK, RESULTS, ROSTER, SECRET, Field, Kind
from campaign.sheets.reading import Reading
from campaign.sheets.remarks import Remark
from campaign.sheets.secrecy import is_backwards
from combat.refusal import Refusal, listing
from combat.spelling import flag
from reports.escapes import unguarded

_LISTED = 60
_BOXES = ("false", "☐")
_UNTICKED = re.compile(r"false|☐|0([.,]0+)?", re.IGNORECASE)
_TOTAL = r"(grand |sub[- ]?)?(totals?|sum)"
_TOTAL_ALONE = re.compile(rf"{_TOTAL} ?(:.*|\(.*\))", re.IGNORECASE)
_TOTAL_OF_FIGURES = re.compile(rf"{_TOTAL}( (points|pts|assets|characters|battles|rows))?|.* total:?", re.IGNORECASE)
_FIGURE = re.compile(r"[-+−]?[0-9]+(?![0-9]*[^\W\d])")
_OF_THE_CHARACTER = {"character": "name", "player": "player", "tags": "tags"}
_OF_THE_ASSET = {"character": "holder", "asset": "name", "asset-tags": "tags"} | {
    name: name for name in ("scale", "points", "requires", "single-use", "secret")
}


@dataclass(eq=False)
class Row:
    """What is said of one thing. `values` lacks the empty cells, and names other things as the cells do.

    `own` has the group's own fields, `id` is its Myriad id, and `thing` is what it is in this campaign, once known.
    `notes` has the ids of the secret notes that it was exported with, and `blanks` the fields whose cell is empty.
    """

    spot: Spot
    kind: Kind
    values: dict[str, Any]
    own: dict[str, str] = attribute(default_factory=dict)
    cells: Mapping[int, str] = attribute(default_factory=dict)
    id: str | None = None
    thing: str | None = None
    by_id: bool = False
    notes: Sequence[str] = ()
    blanks: Sequence[str] = ()

    @property
    def name(self) -> str:
        return str(self.values[self.kind.first.name])

    @property
    def in_a_roster(self) -> bool:
        return self.spot.table.kind is ROSTER

    def columns(self, name: str) -> list[str]:
        if self.in_a_roster:
            names = _OF_THE_ASSET if self.kind is ASSETS else _OF_THE_CHARACTER
            name = next((column for column in names if names[column] == name), name)
        return self.spot.table.labels(name)


def rows_left_out(tables: Sequence[Table], reading: Reading) -> tuple[set[Spot], list[Remark]]:
    """The rows that are skipped or hidden, and warnings of them."""
    numbers = {number for table in tables for number, _ in table.lines}
    warnings = [Remark(f"There is no row {n} to leave out.") for n in sorted({*reading.skip_rows} - numbers)]
    left_out = {Spot(tables[0], number) for number in numbers.intersection(reading.skip_rows)}
    for table in () if reading.hidden_rows else tables:
        hidden = {number: line for number, line in table.lines if number in table.grid.hidden}
        left_out |= {Spot(table, number) for number in hidden}
        warnings += [Remark(cause, f"{flag('hidden_rows')} reads hidden rows.") for cause in _as_hidden(table, hidden)]
    return left_out, warnings


def _as_hidden(table: Table, lines: Mapping[int, list[str]]) -> list[str]:
    """A sentence for each hidden row, with its name, or one for them all if they are many."""
    if len(lines) > _LISTED:
        return [f"Rows {listing(map(str, lines))}{table.of} are hidden, and were left out."]
    places = table.places(table.kind.first.name)
    names = {n: "".join(f" ({line[p][:80]})" for p in places if line[p].strip()) for n, line in lines.items()}
    return [f"Row {n}{table.of}{name} is hidden, and was left out." for n, name in names.items()]


def read_rows(table: Table, setting: Setting, left_out: Container[Spot], findings: Findings) -> Iterator[Row]:
    """The rows that are not bad."""
    filled = {Spot(table, number): _filled(table, number, line) for number, line in table.lines}
    filled = {spot: texts for spot, texts in filled.items() if spot not in left_out and not _is_blank(table, texts)}
    lengths = {number: len(line) for number, line in table.lines}
    full = max((place + 1 for place, heading in enumerate(table.headings) if heading), default=0)
    some_are_full = any(lengths[spot.number] >= full for spot in filled)
    said = {
        spot: {place for place, text in texts.items() if text.casefold() not in _BOXES}
        for spot, texts in filled.items()
    }
    some_are_fuller = any(len(places) > 1 for places in said.values())
    readers = {place: _reader(table, setting, field, place) for place, field in table.read.items()}
    for place, reader in readers.items():
        reader.settle(texts[place] for texts in filled.values() if place in texts)
    fixed = {field: _fixed(table, setting, field, text) for field, text in table.values.items()}
    pointed_out = set[str]()
    for spot, texts in filled.items():
        is_exported = table.id_place in texts
        first = min(texts)
        is_divider = len(said[spot]) == 1 and some_are_fuller and not is_exported
        ends_a_list = table.kind is not ROSTER and full > 1 and len(filled) > 1 and spot == next(reversed(filled))
        if not is_exported and _is_a_total(list(texts.values()), ends_a_list):
            findings.fault(spot, [table.label(first)], f"“{texts[first][:40]}” starts a row of totals.", "")
        elif max(texts) >= len(table.headings):
            advice = 'Put a cell that holds the separator in quotation marks, as in "Local, Regional".'
            findings.fault(spot, [letter(max(texts))], "It is beyond the header's last column.", advice)
        elif table.kind is not ROSTER and not is_exported and not any(map(table.is_read, said[spot])):
            findings.warn(f"Nothing in {spot} is in a column that is read, so it was passed over.")
        elif (
            any(folded(texts.get(place, "")) == "missing" for place in table.places("status")) and table.kind is ASSETS
        ):
            findings.warn(f"The Asset in {spot} is missing, so the row does not say where it is, and was left.")
        elif row := _read_row(spot, texts, fixed, readers, findings, is_divider):
            empty = (field for place, field in table.read.items() if place < lengths[spot.number])
            row.blanks = [] if row.id else [field.name for field in empty if field.name not in row.values]
            _point_out_splits(spot, readers, pointed_out, findings)
            if is_divider:
                findings.warn(
                    f"Only the name is filled in {spot}, “{row.name}”, which may be a divider.",
                    f"If so, leave it out with {flag('skip_row', spot.number)}.",
                )
            elif some_are_full and lengths[spot.number] < full:
                findings.warn(
                    f"There are {lengths[spot.number]} cells in {spot} ({row.name}), and {full} in the header. "
                    "Check that none has slipped into another's column."
                )
            yield from _of_a_roster(row, findings) if table.kind is ROSTER else [row]


def _reader(table: Table, setting: Setting, field: Field, place: int | None) -> ColumnReader:
    backwards = field is SECRET and place is not None and is_backwards(table.headings[place])
    maps = table.maps.get(field, {})
    if field is SECRET and not backwards and any(is_backwards(label) for label in table.labels(SECRET.name)):
        maps = {cell: value for cell, value in maps.items() if answer(cell) is None}  # those are the other column's
    return ColumnReader(setting, field, maps, table.kind is ROSTER, backwards)


def _point_out_splits(spot: Spot, readers: Mapping[int, ColumnReader], told: set[str], findings: Findings) -> None:
    for reader in readers.values():
        new = {name: cell for name, cell in reader.split_off.items() if name not in told}
        reader.split_off.clear()
        if new and reader.field.name != "winner":
            told.update(new)
            cell, names = next(iter(new.values()))[:80], listing(f"“{name}”" for name in new)
            findings.warn(
                f"In {spot}, “{cell}” was split, which makes the new name{'s' * (len(new) > 1)} {names}.",
                f"If it is one name, add {flag('no_split')}.",
            )


def _filled(table: Table, number: int, line: list[str]) -> dict[int, str]:
    """A row's cells that hold something. An exported row's text is kept exactly."""
    if table.id_place is not None and "".join(line[table.id_place : table.id_place + 1]).strip():
        cells = map(str.strip, map(unguarded, line) if table.grid.is_text else line)
    else:
        cells = map(tidy, line)
    texts = {place: text for place, text in enumerate(cells) if text}
    for place, field in table.read.items() if table.grid.decimals else ():
        if field.is_a_number and (number, place) in table.grid.decimals:
            texts[place] += "0"  # a stored 4.246 is never four thousand
    return texts


def _is_blank(table: Table, texts: Mapping[int, str]) -> bool:
    """Tick boxes and formulas are filled down far past a table's end. In a lone column, a 0 is a name."""
    return not texts or (len(table.headings) > 1 and all(map(_UNTICKED.fullmatch, texts.values())))


def _is_a_total(texts: list[str], ends_a_list: bool) -> bool:
    label, figures = texts[0][:80], [text for text in texts[1:] if not _UNTICKED.fullmatch(text) or text == "0"]
    if ends_a_list and re.fullmatch(f"{_TOTAL}:?", label, re.IGNORECASE):
        return True
    if not all(map(_FIGURE.match, figures)):
        return False
    return bool(_TOTAL_ALONE.fullmatch(label) or (figures and _TOTAL_OF_FIGURES.fullmatch(label)))


def _fixed(table: Table, setting: Setting, field: Field, text: str) -> Any:
    try:
        return _reader(table, setting, field, None).read(tidy(text))
    except Refusal as refusal:
        cause = f"The value that is set for {table.reading.called(field.name)} can't be read: {refusal.cause}"
        raise Refusal(cause, refusal.advice or "Give it another.", code="invalid_argument") from None


def _read_row(
    spot: Spot,
    texts: Mapping[int, str],
    fixed: Mapping[Field, Any],
    readers: Mapping[int, ColumnReader],
    findings: Findings,
    is_divider: bool,
) -> Row | None:
    table = spot.table
    values = {field.name: value for field, value in fixed.items() if value not in (None, ())}
    myriad_id, *notes = ("" if table.id_place is None else texts.get(table.id_place, "")).split(NOTE_MARK)
    row = Row(spot, table.kind, values, cells=texts, id=myriad_id or None, notes=notes)
    unread, noted = set(), []
    unfilled = (table.places(field.name) for field, maps in table.maps.items() if "" in maps)
    mapped = {places[0]: "" for places in unfilled if places and texts.keys().isdisjoint(places)}
    for place, text in (mapped | dict(texts)).items():
        field = table.read.get(place)
        try:
            if place in table.own:
                check_is_a_value(text, bool(row.id))
                row.own[table.own[place]] = limits.text(text, "cell")
            elif place in table.rest:
                check_is_a_value(text, bool(row.id))
                noted.append(f"{table.label(place)}: {text}")
            elif field is SECRET:
                _take_secret(row, readers[place].read(text, bool(row.id)))
            elif field:
                value = readers[place].read(text, bool(row.id))
                if value not in (None, ()):
                    values[field.name] = (*values.get(field.name, ()), *value) if field.many else value
        except Refusal as refusal:
            findings.refuse(spot, [table.label(place)], refusal)
            unread.add(field.name if field else "")
    try:
        if noted:
            values[NOTE.name] = (*values.get(NOTE.name, ()), limits.text("\n".join(noted), "secret note"))
    except Refusal as refusal:
        findings.refuse(spot, [table.label(place) for place in table.rest], refusal)
    lacking = [group for group in table.kind.needs if values.keys().isdisjoint(group) and unread.isdisjoint(group)]
    if lacking and is_divider and table.kind.first.name in values:
        findings.fault(spot, table.labels(*lacking[0]), "It is empty. The row has only a name, like a divider.", "")
    elif lacking and all(map(_FIGURE.match, texts.values())) and spot.number == table.lines[-1][0]:
        findings.fault(spot, table.labels(*lacking[0]), "It is empty. The row has only figures, like totals.", "")
    else:
        for group in lacking:
            findings.refuse(spot, table.labels(*group), _empty(table, group, texts))
    return None if spot in findings.bad else row


def _take_secret(row: Row, secret: bool | None) -> None:
    """Note whether the row is secret. Among several columns, one yes is enough."""
    if secret is not None and SECRET in row.kind.fields:
        row.values[SECRET.name] = secret or row.values.get(SECRET.name, False)
    elif secret:
        raise _cannot_be_secret(row.kind)


def _cannot_be_secret(kind: Kind) -> Refusal:
    return Refusal(
        f"It marks the row as secret, but players see all {kind.name}.",
        f"Leave the row out until they may know of it. If it means something else, add {flag('column', 'secret=')}.",
        code="bad_file",
    )


def _empty(table: Table, group: tuple[str, ...], texts: Mapping[int, str]) -> Refusal:
    """A map can fill every empty cell of a column, which suits any but the names."""
    refusal, places = Refusal("It is empty.", _how_to_fill(table.kind, group), code="bad_file"), table.places(*group)
    if not places or table.read[places[0]].holds == "name":
        return refusal
    return StrangeCell(refusal, table.read[places[0]], texts.get(places[0], ""))


def _how_to_fill(kind: Kind, group: tuple[str, ...]) -> str:
    if kind is ROSTER:
        return "Repeat the character's name on each of their rows."
    if "result" in group:
        return f"A battle needs its winner, or its result: {', '.join(dict.fromkeys(RESULTS.values()))}."
    return f"Each row of {kind.name} needs its {kind.by_name[group[0]].heading}."


def _of_a_roster(row: Row, findings: Findings) -> Iterator[Row]:
    """A character's row, and then their Asset's. Any secret note and the group's own fields go to the last."""
    character, asset = (
        {names[name]: value for name, value in row.values.items() if name in names}
        for names in (_OF_THE_CHARACTER, _OF_THE_ASSET)
    )
    note = {name: value for name, value in row.values.items() if name == NOTE.name}
    if "name" in asset:
        yield Row(row.spot, CHARACTERS, character, {}, row.cells)
        yield Row(row.spot, ASSETS, asset | note, row.own, row.cells, blanks=row.blanks)
    elif asset.get(SECRET.name):
        refusal = _cannot_be_secret(CHARACTERS)
        findings.fault(row.spot, row.columns(SECRET.name), refusal.cause, f"Name its Asset. {refusal.advice}")
    elif any(value for name, value in asset.items() if name != "holder"):
        findings.fault(row.spot, ["Asset"], "It is empty, but the row describes an Asset.", "Name the Asset.")
    else:
        yield Row(row.spot, CHARACTERS, character | note, row.own, row.cells)
