"""What importing returns."""

from typing import Literal, TypedDict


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
