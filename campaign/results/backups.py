"""What backing up returns."""

from typing import TypedDict


class BackedUp(TypedDict):
    """`seal` is the last entry's."""

    file: str
    entries: int
    seal: str
