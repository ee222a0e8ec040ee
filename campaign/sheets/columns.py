"""Which column of a table is what."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from dataclasses import field as attribute
from functools import cached_property

from campaign.sheets import headings
from campaign.sheets.cells import folded, tidy
from campaign.sheets.grids import Grid
from campaign.sheets.headings import Line, key, known, nameable
from campaign.sheets.kinds import CHARACTERS, FIELD_PREFIX, NOTE, OWN, ROSTER, SECRET, Field, Kind
from campaign.sheets.reading import Reading
from campaign.sheets.secrecy import says_what_is_secret
from combat.refusal import Refusal, listing
from combat.spelling import flag
from reports.escapes import unguarded

# As a secret note's heading, it stands for every column that is not read otherwise.
THE_REST = "*"


@dataclass(eq=False)
class Table:
    """A sheet's rows under its header. Each column is known by its place, counted from 0.

    `read` has the columns that feed the kind's fields, and `own` those that are the group's own fields.
    The `rest` make one secret note, and the `unread` hold something too. `values` are given to every row, and `maps`
    go by folded cells. `doubts` must be settled before it is imported. A `title` is shown only among several sheets.
    """

    reading: Reading
    grid: Grid
    title: str | None
    kind: Kind
    header: int
    headings: list[str]
    lines: list[Line]
    read: dict[int, Field] = attribute(default_factory=dict)
    own: dict[int, str] = attribute(default_factory=dict)
    rest: list[int] = attribute(default_factory=list)
    values: dict[Field, str] = attribute(default_factory=dict)
    maps: dict[Field, dict[str, str]] = attribute(default_factory=dict)
    unread: list[int] = attribute(default_factory=list)
    doubts: list[Refusal] = attribute(default_factory=list)
    id_place: int | None = None
    is_guessed: bool = False

    @property
    def of(self) -> str:
        return f" of “{self.title}”" if self.title else ""

    def label(self, place: int) -> str:
        return self.headings[place][:80] if place < len(self.headings) and self.headings[place] else letter(place)

    def name(self, place: int) -> str:
        """What a reading calls a column: its heading, or its letter if it has none of its own."""
        heading = self.headings[place]
        return heading if heading and self._headed[heading] == 1 else letter(place)

    @cached_property
    def _headed(self) -> Counter[str]:
        return Counter(self.headings)

    def places(self, *fields: str) -> list[int]:
        return [place for place, field in self.read.items() if field.name in fields]

    def labels(self, *fields: str) -> list[str]:
        return list(map(self.label, self.places(*fields)))

    def cells(self, place: int) -> Iterator[str]:
        """Those of a column that hold something."""
        return (line[place] for _, line in self.lines if place < len(line) and line[place].strip())

    def is_read(self, place: int) -> bool:
        return place in self.read or place in self.own or place in self.rest

    def is_private(self, place: int) -> bool:
        return self.read.get(place) is NOTE or place in self.rest

    def readings(self) -> dict[str, str | None]:
        """Each column's name, and what it is read as."""
        meant = {place: field.name for place, field in self.read.items()} | dict.fromkeys(self.own, "fields")
        meant |= dict.fromkeys(self.rest, NOTE.name)
        meant |= {} if self.id_place is None else {self.id_place: "id"}
        return {self.name(place): meant.get(place) for place in sorted({*meant, *self.unread})}

    def lacks(self) -> list[tuple[str, ...]]:
        """The needed fields that nothing feeds."""
        fed = {field.name for field in (*self.read.values(), *self.values)}
        return [group for group in self.kind.needs if fed.isdisjoint(group)]


def letter(place: int) -> str:
    return (letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def lay_out(grid: Grid, header: Line, kind: Kind, reading: Reading, among_several: bool) -> Table:
    """Work out which column of a sheet feeds which field. Among several sheets, each takes what fits it."""
    number, cells = header
    lines = [line for line in grid.lines if line[0] > number and line[1] != cells]
    headed = [" ".join(cell.replace("\0", "").split()) for cell in cells]
    table = Table(reading, grid, grid.title if among_several else None, kind, number, headed, lines)
    if kind is not ROSTER:
        table.id_place = next((place for place, heading in enumerate(headed) if key(heading) == headings.ID), None)
    fields, said, keeps_the_rest = nameable(kind), set[Field](), False
    for name, given in reading.columns.items():
        field, named = fields.get(key(name)), named_headings(name, given)
        found = [find_columns(table, heading) for heading in named]
        keeps_the_rest |= field is NOTE and THE_REST in given
        if field and all(found) and (named or THE_REST not in given):
            said.add(field)
            _feed(table, field, list(dict.fromkeys(place for places in found for place in _only_one(table, places))))
    for name, pairs in reading.maps.items():
        if field := fields.get(key(name)):
            table.maps.setdefault(field, {}).update({folded(cell): tidy(value) for cell, value in pairs.items()})
    fields = known(kind)
    table.values = {fields[key(name)]: value for name, value in reading.values.items() if key(name) in fields}
    if both := said & table.values.keys():
        raise Refusal(
            f"{reading.called(min(field.name for field in both))} is given both a column and one value for every row.",
            f"Give it either {flag('column')} or {flag('set')}.",
            code="invalid_argument",
        )
    _match(table, said | table.values.keys())
    _sort_the_rest(table, keeps_the_rest)
    return table


def named_headings(field: str, given: Sequence[str]) -> list[str]:
    """Of what is given for a field, the headings."""
    return [heading for heading in given if heading.strip() and (heading, key(field)) != (THE_REST, key(NOTE.name))]


def find_columns(table: Table, wanted: str) -> list[int]:
    """Find the places of the columns with a heading, or else of the one with a letter."""
    exact = " ".join(wanted.split())
    letters = map(letter, range(len(table.headings)))
    for spelled, form in ((table.headings, exact), (map(key, table.headings), key(wanted)), (letters, exact.upper())):
        if places := [place for place, heading in enumerate(spelled) if heading == form]:
            return places
    return []


def _only_one(table: Table, places: Sequence[int]) -> Sequence[int]:
    """Columns that share a heading put the table in doubt, and none of them is read."""
    if len(places) <= 1:
        return places
    cause = f"columns {listing(map(letter, places))} are each headed {table.label(places[0])}"
    advice = f"Keep one. Or choose by letter, as in {flag('column', f'FIELD={letter(places[0])}')}."
    table.doubts.append(Refusal(f"In row {table.header}{table.of}, {cause}.", advice, code="bad_file"))
    return []


def _feed(table: Table, field: Field, places: Sequence[int]) -> None:
    called = table.reading.called
    if len(places) > 1 and not (field.many or field is SECRET):
        lists = listing(called(each.name) for each in table.kind.fields if each.many) or "lists"
        raise Refusal(
            f"{called(field.name)} is given {len(places)} columns, and takes one.",
            f"Only {lists} can be fed from several.",
            code="invalid_argument",
        )
    for place in places:
        if place in table.read:
            both = f"both {called(table.read[place].name)} and {called(field.name)}"
            raise Refusal(
                f"Column {table.label(place)} is given to {both}.", "Give it to one field.", code="invalid_argument"
            )
        table.read[place] = field


def _match(table: Table, settled: set[Field]) -> None:
    """Read columns by their headings. Of a field's headings the best is taken, so a Title beside a Name is not read.

    Of the hidden columns, only one that makes rows secret is read, since to leave it out would publish them.
    """
    shown = [place for place in range(len(table.headings)) if place not in table.grid.hidden_columns]
    if table.id_place is not None and table.kind.has_own_fields and OWN not in settled:
        _feed(table, OWN, [place for place in shown if place not in table.read and _is_marked(table.headings[place])])
    keys = {place: key(table.headings[place]) for place in shown if place not in table.read}
    for field in table.kind.fields:
        if field in settled:
            continue
        found = [[place for place in keys if keys[place] == key(name)] for name in _headings_of(table.kind, field)]
        if field is table.kind.first:  # a first row that says NPC, over others that do too, is no heading
            found = [[place for place in places if not _recurs(table, place)] for places in found]
        best = sorted({place for places in found for place in places}) if table.kind is ROSTER else None
        places = [*_only_one(table, best or next(filter(None, found), []))]
        if field.holds == "note":
            places += [place for place in keys if re.fullmatch(f"{key(field.name)}[0-9]+", keys[place])]
        _feed(table, field, places)
    if SECRET not in settled:
        unread = (place for place in range(len(table.headings)) if place not in table.read)
        cells = {place: set(table.cells(place)) for place in unread if not _is_marked(table.headings[place])}
        _feed(table, SECRET, [p for p in cells if says_what_is_secret(table.kind, table.headings[p], cells[p])])
    table.own = _own_names(table, sorted(place for place, field in table.read.items() if field is OWN))
    table.read = {place: table.read[place] for place in sorted(table.read) if place not in table.own}


def _is_marked(heading: str) -> bool:
    return heading.casefold().startswith(FIELD_PREFIX.casefold())


def _headings_of(kind: Kind, field: Field) -> list[str]:
    """The headings that are read as a field, best first."""
    own = list(filter(None, (field.name, field.alias)))
    if field is not kind.first or kind is ROSTER:
        return own
    return [*kind.nouns[:2], field.name, *kind.nouns[2:], field.alias] if kind is CHARACTERS else [*own, *kind.nouns]


def _recurs(table: Table, place: int) -> bool:
    heading = table.headings[place]
    return key(heading) == "npc" and heading in map(str.strip, table.cells(place))


def _own_names(table: Table, places: Sequence[int]) -> dict[int, str]:
    """What the group's own field in each of these columns is called."""
    names, namesakes = {}, dict[str, list[int]]()
    for place in places:
        name = table.headings[place] or letter(place)
        if _is_marked(name):
            name = (unguarded(name) if table.grid.is_text else name)[len(FIELD_PREFIX) :]
        names[place] = name
        namesakes.setdefault(name.casefold(), []).append(place)
    for sharing in namesakes.values():
        _only_one(table, sharing)
    return names


def _sort_the_rest(table: Table, keep: bool) -> None:
    """Every other column that has a heading or holds something is unread, unless it is kept for the secret note."""
    used = {place for _, cells in table.lines for place, cell in enumerate(cells) if cell and cell.strip()}
    for place, heading in enumerate(table.headings):
        if (heading or place in used) and not (place in table.read or place in table.own or place == table.id_place):
            (table.rest if keep and place not in table.grid.hidden_columns else table.unread).append(place)
