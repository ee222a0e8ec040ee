"""What is to come, and what is running."""

from typing import TypedDict


class CalendarItem(TypedDict):
    """`kind` is occurs, confirmed or due. A Lien that is dated only by play session has no `year`."""

    kind: str
    id: str
    year: int | None
    text: str
    secret: bool


class Calendar(TypedDict):
    items: list[CalendarItem]


class Running(TypedDict):
    """A war or a prisoner."""

    id: str
    text: str
    secret: bool
