"""Say what does not fit in a reading, and propose one that would."""

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import PurePath

from campaign.sheets import figures, headings
from campaign.sheets.cells import answer, folded
from campaign.sheets.columns import Table, find_columns, letter, named_headings
from campaign.sheets.headings import key, known, nameable
from campaign.sheets.kinds import KINDS, NOTE, OWN, SECRET, Field, label_of
from campaign.sheets.reading import Reading, column_flag
from campaign.sheets.remarks import Remark
from combat.refusal import Refusal, listing
from combat.spelling import action, flag

_LISTED, _SAMPLE = 60, 20


def check_columns(tables: Sequence[Table], reading: Reading) -> None:
    """Refuse a reading that fits no table, and a table that is in doubt or lacks a needed field."""
    for name in (*reading.columns, *reading.values, *reading.maps):
        fields_of = known if name in reading.values or (key(name) == OWN.name and name in reading.maps) else nameable
        fitting = [table for table in tables if key(name) in fields_of(table.kind)]
        if not fitting:
            fields = dict.fromkeys(reading.called(field.name) for table in tables for field in table.kind.fields)
            unknown = (name if reading.terminal else label_of(name))[:80]
            raise Refusal(
                f"A sheet of {listing((table.kind.name for table in tables), 'or')} has no field “{unknown}”.",
                f"Its fields are {listing(fields)}. {flag('kind', 'KIND')} reads it as another kind.",
                code="not_found",
            )
        for heading in named_headings(name, reading.columns.get(name, ())):
            if not any(find_columns(table, heading) for table in fitting):
                raise Refusal(
                    f"There is no column headed “{heading[:80]}”. {_headings(fitting[0])}",
                    "Give one of those, or a column's letter.",
                    code="not_found",
                )
    for table in tables:
        for doubt in table.doubts:
            raise doubt
        if table.lacks():
            raise _lacking(table, reading)


def _headings(table: Table) -> str:
    if not table.header:
        return f"The columns{table.of} go by letter, from A to {letter(len(table.headings) - 1)}."
    hidden = dict.fromkeys(table.grid.hidden_columns, " (hidden)")
    quoted = [f"“{heading[:80]}”{hidden.get(place, '')}" for place, heading in enumerate(table.headings) if heading]
    more = [f"{len(quoted) - _LISTED} more"] if len(quoted) > _LISTED else []
    return f"Row {table.header}{table.of} has the headings {listing(quoted[:_LISTED] + more)}."


def _lacking(table: Table, reading: Reading) -> Refusal:
    """A row that may not be a header is proposed as a row, so that following the hint loses nothing."""
    kind, name = table.kind, PurePath(reading.file).name
    needed = listing(" or ".join(kind.by_name[field].heading for field in group) for group in table.lacks())
    is_headed = bool(table.header) and (reading.header_row is not None or _is_plainly_a_header(table))
    sheet = table.grid.title if table.title else reading.sheet
    better = reading._replace(kind=kind, sheet=sheet, header_row=reading.header_row if is_headed else 0)
    proposals = list(_proposals(table, is_headed))
    command = action("import_sheet", *better.words(), *proposals, dry_run=True)
    advice = [f"Say which column is which. Try {command}."]
    if table.header and not is_headed:
        advice += [
            f"That reads row {table.header} like the others, and {flag('header_row', table.header)} as headings."
        ]
    if any("=HEADING" in proposal for proposal in proposals):
        advice += [f"Where no column holds a field, {flag('set', 'FIELD=VALUE')} gives every row one value."]
    others = listing((other for other in KINDS if other != kind.name), "or")
    return Refusal(
        f"Read as {kind.name}, {name} has no header with a column for {needed}. {_headings(table)}",
        " ".join([*advice, f"If it lists something else, {flag('kind')} may be {others}."]),
        code="bad_file",
    )


def _sample(table: Table, place: int) -> list[str]:
    return [cell.strip() for cell in islice(table.cells(place), _SAMPLE)]


def _is_plainly_a_header(table: Table) -> bool:
    """Whether some heading names a field or stands over figures, and none is like the cells under it."""
    fields, shows = [field for kind in KINDS.values() for field in kind.fields], False
    for place, heading in enumerate(table.headings[:_LISTED]):
        cells, words = _sample(table, place), headings.words(heading)
        if figures.numbers(heading) or figures.dates(heading) or (words and words in map(headings.words, cells)):
            return False
        figured = [cell for cell in cells if figures.numbers(cell) or figures.dates(cell)]
        shows |= bool(heading) and 2 * len(figured) > len(cells)
        shows |= "name" in words or (bool(words) and all(headings.guess(word, fields) for word in words))
    return shows or bool(table.read)


def _could_hold(field: Field, cells: Sequence[str]) -> bool:
    """Whether most of a column's cells suit a field. Dates, serial numbers and ticks are not names."""
    if field.is_a_number or field.holds == "date":
        suits = [bool((figures.numbers if field.is_a_number else figures.dates)(cell)) for cell in cells]
    elif field.holds == "answer":
        suits = [answer(cell) is not None for cell in cells]
    elif field.holds in ("name", "label", "thing"):
        stems = {re.sub("[0-9]+", "", cell) for cell in cells}
        is_a_series = len(stems) == 1 and stems.isdisjoint(cells)
        is_a_word = (re.search(r"[^\W\d_]", cell) and answer(cell) is None for cell in cells)
        suits = [bool(word) and not (is_a_series or figures.dates(c)) for word, c in zip(is_a_word, cells, strict=True)]
    else:
        return True
    return 2 * sum(suits) >= len(suits)


def _guess(heading: str, cells: Sequence[str], fields: Sequence[Field]) -> Field | None:
    """The field that a heading suggests and its cells suit, or else one whose words they all are."""
    spoken = (field for field in fields if cells and all(folded(cell) in (field.choices or ()) for cell in cells))
    return headings.guess(heading, [field for field in fields if _could_hold(field, cells)]) or next(spoken, None)


def _proposals(table: Table, is_headed: bool) -> Iterator[str]:
    """A likely column for each needed field. A list takes a numbered series, such as attacker_1 and attacker_2."""
    kind, lacking = table.kind, table.lacks()
    fields = [kind.by_name[name] for group in lacking for name in group]
    unread = [place for place in range(len(table.headings)) if not table.is_read(place)]
    samples = {place: _sample(table, place) for place in unread[:_LISTED] if place not in table.grid.hidden_columns}
    guesses = {p: _guess(table.headings[p] if is_headed else "", cells, fields) for p, cells in samples.items()}
    name_of = table.name if is_headed else letter
    for group in lacking:
        wanted = kind.by_name[group[0]]
        likely = [place for place, field in guesses.items() if field and field.name in group]
        spare = [p for p, cells in samples.items() if cells and not guesses[p] and _could_hold(wanted, cells)]
        varied = [place for place in spare if 3 * len(set(samples[place])) >= 2 * len(samples[place])]
        if likely and (field := guesses[likely[0]]):
            series = [place for place in likely if table.headings[place][-1:].isdigit()] if field.many else []
            yield from (column_flag(field.name, name_of(place)) for place in series or likely[:1])
        elif wanted is kind.first and varied:
            guesses[varied[0]] = wanted
            yield column_flag(wanted.name, name_of(varied[0]))
        elif wanted.name == "title":
            yield f"{flag('set', shlex.quote(f'title={kind.type.capitalize()}'))} {flag('each_row')}"
        elif spare or wanted is kind.first:
            yield column_flag(wanted.name, "HEADING" if is_headed else "LETTER")
        else:
            yield flag("set", f"{wanted.name}=VALUE")


def unread_columns(table: Table) -> Iterator[Remark]:
    """A warning for each column that holds something and is not read, with how to read it."""
    fed = {*table.read.values(), *table.values}
    free = [field for field in table.kind.fields if field not in fed or field.many]
    for count, place in enumerate(table.unread):
        heading, name = table.headings[place], table.name(place)
        column = f"Column {letter(place)}{table.of}" + (f", “{heading[:80]}”," if heading else "")
        if place in table.grid.hidden_columns:
            advice = f"To read it, name it with {column_flag('FIELD', name)}."
            yield Remark(f"{column} is hidden, and was not read.", advice)
        elif not heading:
            yield Remark(f"{column} has no heading, and was not read.")
        elif field := known(table.kind).get(key(heading)):
            yield Remark(f"{column} was not read, since {table.reading.called(field.name)} is given otherwise.")
        else:
            near = _guess(heading, _sample(table, place), free) if count < _LISTED else None
            advice, answers = _how_to_read(table, name, near), set(map(answer, table.cells(place)))
            if near is not SECRET and SECRET in free and True in answers and None not in answers:
                advice = f"If a yes means secret, {column_flag(SECRET.name, name)} hides those rows. {advice}"
            yield Remark(f"{column} is unknown, and was not read.", advice)


def _how_to_read(table: Table, heading: str, near: Field | None) -> str:
    """Say how to keep a column from players, and only then how to show it to them."""
    field, private = near or (OWN if table.kind.has_own_fields else NOTE), ""
    if NOTE in table.kind.fields:
        private = f"{column_flag(NOTE.name, heading)} keeps it for facilitators."
    if field is NOTE:
        return private
    others = (table.name(place) for place, fed in table.read.items() if fed is field)
    flags = " ".join(column_flag(field.name, each) for each in (*others, heading))
    effect = "keeps each row with a yes from players" if field is SECRET else "shows it to players"
    return f"{private} {flags} {effect}." if private else f"Nobody sees it unless {flags} {effect}."
