"""Lay out a document as text, Markdown or HTML."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, get_args

from markupsafe import Markup

from reports import dispatch, drawing, escaping, phrases, pictures
from reports.document import Block, Document, Letterhead, Ref, Table, Text
from reports.templating import columns, template

# Where a thing's or a page's key leads, or None if the reader has no such page.
Address = Callable[[str], str | None]

_PICTURES = {kind.__name__ for kind in get_args(pictures.Picture)}
_SPACES = re.compile(r"\s\s+|[\n\t]")


def render(document: Document, head: Letterhead, form: str) -> str:
    """A report that stands alone, with no links."""
    if form == "text":
        return _page("txt", document, head, spans=_plain, columns=_columns, enclose=_enclosed("text"))
    return (as_html if form == "html" else as_markdown)(document, head)


def as_html(document: Document, head: Letterhead, address: Address = lambda key: None, **site: Any) -> str:
    """`site` gives an archive's `menu` and `stylesheet`."""
    return _page(
        "html",
        document,
        head,
        spans=partial(_html, address),
        address=address,
        enclose=dispatch.fragment,
        draw=lambda picture: getattr(drawing, type(picture).__name__.lower())(picture),
        **{"menu": (), **site},
    )


def as_markdown(document: Document, head: Letterhead, address: Address | None = None) -> str:
    """Given the addresses of notes, it has Obsidian's wikilinks and callouts."""
    spans = partial(_markdown, address or (lambda key: None))
    return _page("md", document, head, spans=spans, vault=address is not None, enclose=_enclosed("markdown"))


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(escaping.cell, row) for row in rows)
    return text.getvalue().removesuffix("\n")


def _page(suffix: str, document: Document, head: Letterhead, **tools: Any) -> str:
    form, closing = phrases.FORMS[document.form]
    page = template(f"document.{suffix}.j2").render(
        title=document.title,
        stamp=document.stamp,
        blocks=_named(document.blocks),
        form=form,
        closing=closing,
        head=head,
        pictures=_PICTURES,
        **tools,
    )
    return escaping.visible(page)


def _named(blocks: Iterable[Block]) -> Iterator[tuple[str, Block]]:
    """Each block that has something to show, with the name of its kind."""
    for block in blocks:
        if isinstance(block, Table):
            if rows := list(block.rows):
                yield "Table", block._replace(rows=rows)
        elif block[0] or isinstance(block, pictures.Pools):
            yield type(block).__name__, block


def _enclosed(form: str) -> Callable[[Any], str]:
    return lambda wording: dispatch.render(wording, form)[0]


def _each(text: Text) -> list[str | Ref]:
    return text if isinstance(text, list) else [text]


def _plain(text: Text) -> str:
    """On one line, so that it can't pass for the lines around it."""
    return _SPACES.sub(" ", escaping.visible("".join(s if isinstance(s, str) else s.text for s in _each(text))))


def _columns(rows: Iterable[Sequence[Text]]) -> str:
    return columns([[_plain(cell) for cell in row] for row in rows])


def _html(address: Address, text: Text) -> Markup:
    parts = []
    for span in _each(text):
        if isinstance(span, str):
            parts.append(html.escape(span))
        elif href := address(span.to):
            parts.append(f'<a href="{href}">{html.escape(span.text)}</a>')
        else:
            parts.append(html.escape(span.text))
    return Markup("".join(parts))


def _markdown(address: Address, text: Text, in_table: bool = False) -> str:
    parts, bar = [], "\\|" if in_table else "|"
    for span in _each(text):
        words = span if isinstance(span, str) else span.text
        inert = escaping.inline(_SPACES.sub(" ", escaping.visible(words)))
        if isinstance(span, str) or not (note := address(span.to)):
            parts.append(inert)
        elif inert == words:
            parts.append(f"[[{note}{bar}{words}]]")
        else:  # a wikilink's own text has no escapes
            parts.append(f"{inert} ([[{note}{bar}{span.to}]])")
    line = "".join(parts).strip()
    return line if in_table else escaping.line_starts(line)
