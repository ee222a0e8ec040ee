"""What every write returns."""

from typing import NotRequired, TypedDict


class Dependant(TypedDict):
    """`parent` is the id of the change that reached it, and `depth` its place in that tree."""

    id: str
    entry: str
    verdict: str
    reason: str
    summary: str
    parent: str
    depth: int
    keepable: bool
    kept: bool


class Receipt(TypedDict):
    """`entry` is the last that the command wrote, and `issued` any dispatch that it issued. A dry run has neither.

    `affected` is the impact of what it changed in the past. A player never gets it.
    """

    entry: str
    summary: str
    warnings: list[str]
    issued: str | None
    affected: NotRequired[list[Dependant]]


class BatchReceipt(TypedDict):
    """`issued` is the correction, if it struck or kept anything."""

    entry: str | None
    issued: str | None
    affected: list[Dependant]
