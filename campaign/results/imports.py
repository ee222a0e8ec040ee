"""What importing and exporting return."""

from typing import Literal, TypedDict

from campaign.results.receipts import Dependant


class RosterChange(TypedDict):
    """In a preview, a new thing's `id` is the one that it would be given now. `details` are for people."""

    row: int
    action: Literal["add", "edit"]
    type: Literal["character", "asset"]
    id: str
    name: str
    holder_name: str | None
    details: list[str]


class Imported(TypedDict):
    """`entry` is the last written: None in a preview, or if there was nothing to change."""

    entry: str | None
    dry_run: bool
    rows: int
    changes: list[RosterChange]
    warnings: list[str]


class SheetChange(TypedDict):
    """As a `RosterChange`. A play session's `id` is its number. `sheet` is None unless several were read."""

    row: int
    sheet: str | None
    action: Literal["add", "edit"]
    type: Literal["character", "faction", "world", "asset", "session", "lien", "battle"]
    id: str
    name: str
    holder_name: str | None
    details: list[str]


class SheetLayout(TypedDict):
    """How a sheet is read. `columns` has each heading, and its field, `fields`, `id` or None.

    The kind has these `fields`, of which `lists` take several columns. Of each group in `lacks`, one needs a column.
    `examples` has the first few values under each heading.
    """

    sheet: str | None
    kind: str
    header_row: int
    columns: dict[str, str | None]
    examples: dict[str, list[str]]
    fields: list[str]
    lists: list[str]
    lacks: list[list[str]]


class Layout(TypedDict):
    """`sheets` would be read, of all the `titles` in the workbook. `kinds` are those that a sheet can be read as."""

    sheets: list[SheetLayout]
    titles: list[str]
    kinds: list[str]
    warnings: list[str]


class SheetsImported(TypedDict):
    """As `Imported`. `columns` and `skipped` run over all the `sheets`. `issued` is any correction."""

    entry: str | None
    dry_run: bool
    rows: int
    columns: dict[str, str | None]
    sheets: list[SheetLayout]
    changes: list[SheetChange]
    skipped: list[int]
    warnings: list[str]
    affected: list[Dependant]
    issued: str | None


class Exported(TypedDict):
    """`rows` counts the things of each kind that were written."""

    file: str
    rows: dict[str, int]
    warnings: list[str]
