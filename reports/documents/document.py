"""A report as plain data, written once and laid out in any format. All text in it is unescaped."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from reports.english import listing


class Ref(NamedTuple):
    """Words that link to a page, where the reader has that page. `to` is a thing's id or a page's key."""

    text: str
    to: str


class Flag(str):
    """Words that must be plain at a glance."""


Text = str | Ref | list[str | Ref]


class Heading(NamedTuple):
    text: Text


class Division(NamedTuple):
    """The start of a book's part or chapter. A `Ref` to its key leads there."""

    text: str
    key: str


class Paragraph(NamedTuple):
    text: Text


class Quote(NamedTuple):
    label: str
    text: str


class Callout(NamedTuple):
    tone: Literal["note", "warning"]
    title: str
    text: str


class Facts(NamedTuple):
    rows: Sequence[tuple[str, Text]]


class Table(NamedTuple):
    """A titled table, left out altogether if it has no rows. `rows` may be read only once.

    A terminal has no room for the `extra` columns.
    """

    title: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Text]]
    extra: Sequence[str] = ()


class Outline(NamedTuple):
    """A list, each item with its depth from 0."""

    items: Sequence[tuple[int, Text]]


class Enclosure(NamedTuple):
    """A dispatch, as the variables of its template."""

    wording: Mapping[str, Any]


class Pager(NamedTuple):
    """Where a page is among several, and the way to the others."""

    position: str
    turns: Sequence[Ref]


class Moment(NamedTuple):
    """A scenario on the timeline. `era` labels its play session; `method` is None until it is closed."""

    scenario: Ref
    scale: str
    era: str
    method: str | None
    rating: int | None


class Timeline(NamedTuple):
    moments: Sequence[Moment]


class Pools(NamedTuple):
    """One win condition: each pool as its members' names and totals, and the rungs from 0 up."""

    pursuing: Sequence[tuple[str, int]]
    preventing: Sequence[tuple[str, int]]
    rungs: Sequence[str]
    rating: int | None


class Debts(NamedTuple):
    """How many Liens each bearer owes to each other character."""

    owed: Mapping[tuple[Ref, Ref], int]


class Branch(NamedTuple):
    depth: int
    thing: Ref
    verdict: str


class Tree(NamedTuple):
    """Branches in reading order, from a root of depth 0. A tree that stands `alone` has no text, so is drawn whole.

    `ids` has the letters of the ids that are written beside names. With none, only names are written.
    """

    branches: Sequence[Branch]
    alone: bool = False
    ids: str = ""


# Only HTML draws a picture, so a report never relies on one alone.
Picture = Timeline | Pools | Debts | Tree
Block = Division | Heading | Paragraph | Quote | Callout | Facts | Table | Outline | Enclosure | Pager | Picture
Property = str | int | float | bool | Ref | Sequence[str | Ref] | None


class Document(NamedTuple):
    """One report or page.

    `form` is one of `phrases.FORMS`. `properties`, and a group's own `fields`, become a note's front matter.
    """

    key: str
    form: str
    title: str
    blocks: Iterable[Block]
    stamp: str = ""
    properties: Mapping[str, Property] = {}
    fields: Mapping[str, str] = {}


FACILITATORS_COPY, CLEARED_FOR = "Facilitator's copy", "Cleared for "


def whose_copy(readers: Sequence[str] | None) -> str:
    """Word the line that says whose copy a document is. The facilitator is None, and the public has no names."""
    return FACILITATORS_COPY if readers is None else CLEARED_FOR + (listing(readers) or "the public")


PUBLIC_COPY = whose_copy([])


class Letterhead(NamedTuple):
    """The head of a report.

    `audience` says whose secrets the reader is shown. `seal` is that of the last entry which they can see.
    """

    campaign: str
    audience: str
    seal: str


def facts(*rows: tuple[str, Text | None]) -> Facts:
    """Make a block of those of the rows that have a value."""
    return Facts([(label, value) for label, value in rows if value])


def series(items: Iterable[str | Ref]) -> list[str | Ref]:
    """Put commas between the items."""
    return [span for item in items for span in (", ", item)][1:]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
