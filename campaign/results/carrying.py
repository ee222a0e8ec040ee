"""What importing, batches and backing up return."""

from typing import TypedDict


class BackedUp(TypedDict):
    """`seal` is the last entry's."""

    file: str
    entries: int
    seal: str
