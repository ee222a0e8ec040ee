"""Lay out a document as text, Markdown or HTML."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import compress
from typing import Any, get_args

from markupsafe import Markup

from reports import escapes
from reports.direction import set_apart
from reports.documents import picture_layout
from reports.documents.document import Block, Division, Document, Flag, Letterhead, Picture, Pools, Table, Text
from reports.environment import columns, template
from reports.voice import dispatch, phrases

# Where a thing's or a page's key leads, or None if the reader has no such page.
Address = Callable[[str], str | None]

_PICTURES = {kind.__name__ for kind in get_args(Picture)}
_SPACES = re.compile(r"\s\s+|[\n\t]")
# An archive repeats the same names and labels on page after page.
_REMEMBERED = 2_048
_html_name = lru_cache(_REMEMBERED)(html.escape)


def render(document: Document, head: Letterhead, form: str) -> str:
    """Lay out a report that stands alone, with no links but to its own divisions."""
    if form == "text":
        document = document._replace(blocks=(_narrow(b) if isinstance(b, Table) else b for b in document.blocks))
        return _page("txt", document, head, spans=_plain, columns=_columns, enclose=_enclosed("text"))
    if form == "markdown":
        return as_markdown(document, head)
    blocks = list(document.blocks)
    anchors = {block.key: f"#{block.key}" for block in blocks if isinstance(block, Division)}
    return as_html(document._replace(blocks=blocks), head, anchors.get)


def as_html(document: Document, head: Letterhead, address: Address, **site: Any) -> str:
    """Lay out a document as a web page.

    `site` gives an archive's `menu` and `stylesheet`, and says whether this is the page for `searching`.
    """
    return _page(
        "html",
        document,
        head,
        spans=lambda text: Markup(_html(address, text)),
        rows=partial(_html_rows, address),
        enclose=dispatch.fragment,
        draw=partial(draw, address=address),
        **{"menu": "", "searching": False, **site},
    )


def draw(picture: Picture, address: Address) -> Markup:
    """Draw a picture as an HTML figure, for any page that has `directorate.css` and `pictures.css`."""
    kind = type(picture).__name__.lower()
    macro = getattr(template("pictures.html.j2").module, kind)
    return Markup(macro(getattr(picture_layout, kind)(picture), address))


def as_markdown(document: Document, head: Letterhead, address: Address | None = None) -> str:
    """Lay out a document as Markdown. Given the addresses of notes, it has Obsidian's wikilinks and callouts."""
    note = address or (lambda key: None)
    return _page(
        "md",
        document,
        head,
        spans=lambda text: escapes.line_starts(_markdown(note, text, "|").strip()),
        rows=partial(_markdown_rows, note),
        vault=address is not None,
        enclose=_enclosed("markdown"),
    )


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(escapes.cell, row) for row in rows)
    return text.getvalue().removesuffix("\n")


def _page(suffix: str, document: Document, head: Letterhead, **tools: Any) -> str:
    form, closing = phrases.FORMS[document.form]
    page = template(f"document.{suffix}.j2").render(
        title=document.title,
        stamp=document.stamp,
        blocks=_named(document.blocks),
        form=form,
        book=document.form == "book",
        closing=closing,
        head=head,
        pictures=_PICTURES,
        **tools,
    )
    return escapes.visible(page)


def _named(blocks: Iterable[Block]) -> Iterator[tuple[str, Block]]:
    """Each block that has something to show, with the name of its kind."""
    for block in blocks:
        if isinstance(block, Table):
            if rows := list(block.rows):
                yield "Table", block._replace(rows=rows)
        elif block[0] or isinstance(block, Pools):
            yield type(block).__name__, block


def _narrow(table: Table) -> Table:
    shown = [column not in table.extra for column in table.columns]
    rows = (list(compress(row, shown)) for row in table.rows)
    return Table(table.title, list(compress(table.columns, shown)), rows)


def _enclosed(form: str) -> Callable[[Any], str]:
    return lambda wording: dispatch.render(wording, form)[0]


def _plain(text: Text) -> str:
    """Put a text on one line, so that it can't pass for the lines around it."""
    if isinstance(text, list):
        return "".join(map(_plain, text))
    return _SPACES.sub(" ", escapes.visible(text if isinstance(text, str) else text.text))


def _columns(rows: Iterable[Sequence[Text]]) -> str:
    return columns([[_plain(cell) for cell in row] for row in rows])


@lru_cache(_REMEMBERED)
def _html_words(words: str) -> str:
    """Escape words for HTML. Arabic or Hebrew is set apart, or a number after it would be drawn before it."""
    return set_apart(html.escape(words))


def _html(address: Address, text: Text) -> str:
    if isinstance(text, list):
        return "".join([_html(address, span) for span in text])
    if isinstance(text, str):
        return f'<strong class="flag">{_html_words(text)}</strong>' if isinstance(text, Flag) else _html_words(text)
    href = address(text.to)
    return f'<a href="{href}">{_html_name(text.text)}</a>' if href else f"<bdi>{_html_name(text.text)}</bdi>"


def _html_rows(address: Address, rows: Iterable[Sequence[Text]]) -> Markup:
    lines = ("</td><td>".join([_html(address, cell) for cell in row]) for row in rows)
    return Markup("\n".join(f"<tr><td>{line}</td></tr>" for line in lines))


@lru_cache(_REMEMBERED)
def _markdown_words(words: str) -> str:
    return escapes.inline(_SPACES.sub(" ", escapes.visible(words)))


def _markdown(address: Address, text: Text, bar: str) -> str:
    """Write a text as Markdown. `bar` parts a wikilink's target from its words; in a table it needs a backslash."""
    if isinstance(text, list):
        return "".join([_markdown(address, span, bar) for span in text])
    if isinstance(text, str):
        return f"**{_markdown_words(text)}**" if isinstance(text, Flag) else _markdown_words(text)
    note, inert = address(text.to), _markdown_words(text.text)
    if not note:
        return inert
    # A wikilink's own words have no escapes, so a name that needs any stands before its link.
    return f"[[{note}{bar}{inert}]]" if inert == text.text else f"{inert} ([[{note}{bar}{text.to}]])"


def _markdown_rows(address: Address, rows: Iterable[Sequence[Text]]) -> str:
    lines = (" | ".join([_markdown(address, cell, "\\|") for cell in row]) for row in rows)
    return "\n".join(f"| {line} |" for line in lines)
