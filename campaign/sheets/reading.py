"""How a file is to be read. The terminal's flags and the page's menus both edit this, and nothing else."""

import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from campaign.sheets.kinds import Kind, label_of
from combat.spelling import flag


class Reading(NamedTuple):
    """What the person who imports a file says about it. Whatever they leave out is worked out from the file.

    `header_row` is 0 if no row has headings. For each field, `columns` gives its headings, `values` one value for
    every row, and `maps` what to read in place of each of some cells. They are at a `terminal`, or else on a page.
    """

    file: str
    kind: Kind | None = None
    sheet: str | None = None
    header_row: int | None = None
    columns: Mapping[str, Sequence[str]] = {}
    values: Mapping[str, str] = {}
    maps: Mapping[str, Mapping[str, str]] = {}
    no_split: bool = False
    each_row: bool = False
    hidden_rows: bool = False
    add_missing: str | None = None
    skip_rows: Collection[int] = ()
    encoding: str | None = None
    terminal: bool = True

    def called(self, field: str) -> str:
        """Name a field in a sentence: by what is typed for it, or by its label on the page."""
        return field if self.terminal else f"“{label_of(field)}”"

    def words(self) -> Iterator[str]:
        """The arguments that ask for this reading."""
        yield shlex.quote(self.file)
        for name in ("kind", "sheet", "header_row", "add_missing", "encoding"):
            if (value := getattr(self, name)) is not None:
                yield flag(name, shlex.quote(value.name if isinstance(value, Kind) else str(value)))
        yield from (column_flag(field, heading) for field, given in self.columns.items() for heading in given)
        yield from (flag("set", shlex.quote(f"{field}={value}")) for field, value in self.values.items())
        yield from (map_flag(field, *pair) for field, cells in self.maps.items() for pair in cells.items())
        yield from (flag(name) for name in ("no_split", "each_row", "hidden_rows") if getattr(self, name))
        yield from (flag("skip_row", number) for number in sorted(self.skip_rows))


def column_flag(field: str, heading: str) -> str:
    return flag("column", shlex.quote(f"{field}={heading}"))


def map_flag(field: str, cell: str, value: str) -> str:
    return flag("map", shlex.quote(f"{field}:{cell}={value}"))
