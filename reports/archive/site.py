"""Turn documents into the files of a static site or an Obsidian vault."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice

from markupsafe import Markup

from reports import escapes
from reports.archive import search
from reports.documents import layout
from reports.documents.document import Block, Document, Heading, Letterhead, Pager, Property, Ref, Table
from reports.environment import template

FRONT_PAGES = {"obsidian": "Directorate archive.md", "html": "index.html"}
HOME, FACTIONS, CALENDAR, SEARCH = "home", "Factions", "Calendar", "Search"
# The folder for each kind of id; P is a play session, and R its recap. A folder's name is also the key of its index.
FOLDERS = {
    "P": "Sessions",
    "R": "Recaps",
    "S": "Scenarios",
    "D": "Dispatches",
    "C": "Characters",
    "A": "Assets",
    "L": "Liens",
    "W": "Worlds",
}
ROWS_A_PAGE = 250

_NEARBY_PAGES = 2
_STYLES = ("directorate.css", "archive.css", "pictures.css")
# The properties on which Obsidian itself acts.
_RESERVED = ("aliases", "alias", "tag", "cssclasses", "cssclass", "publish", "permalink")
_NAME_BYTES = 80
_PUNCTUATION = "'’,-–—&!+"
# What YAML can't hold as it is, and what would read as a link or a tag in the raw file.
_UNQUOTABLE = re.compile("[\\[<\ufeff\ufffe\uffff]")


def files(
    documents: Iterable[Document], names: Mapping[str, str], cards: Iterable[search.Card], head: Letterhead, form: str
) -> Iterator[tuple[str, str, str]]:
    """Give each file's document, path and text.

    `names` has every thing that gets a page: nothing else is ever linked.
    """
    archive = _Site(names) if form == "html" else _Vault(names)
    unsealed = head._replace(seal="")  # or every new entry would change every file
    for document in documents:
        for page in paginate(document):
            yield document.key, *archive.file(page, head if page.key == HOME else unsealed)
    if isinstance(archive, _Site):
        yield "", "directorate.css", "\n\n".join(template(name).render() for name in _STYLES)
        yield SEARCH, *archive.file(Document(SEARCH, "index", SEARCH, []), unsealed)
        yield SEARCH, "search.js", template("search.js").render()
        yield SEARCH, "search-index.js", search.index(cards, archive.path)


def paginate(document: Document) -> Iterator[Document]:
    """Cut a document into pages of bounded length, each linking to the others. The second has the key `KEY-2`."""

    def key(number: int) -> str:
        return document.key if number == 1 else f"{document.key}-{number}"

    pages = list(_fill_pages(document.blocks))
    if len(pages) == 1:
        yield document._replace(blocks=pages[0])
        return
    for number, blocks in enumerate(pages, 1):
        nearby = {1, *range(number - _NEARBY_PAGES, number + _NEARBY_PAGES + 1), len(pages)} - {number}
        turns = [Ref("Previous", key(number - 1))] * (number > 1)
        turns += [Ref(str(other), key(other)) for other in sorted(nearby) if 1 <= other <= len(pages)]
        turns += [Ref("Next", key(number + 1))] * (number < len(pages))
        pager = Pager(f"Page {number} of {len(pages)}", turns)
        page = document._replace(key=key(number), blocks=[pager, *blocks, pager])
        yield page if number == 1 else page._replace(title=f"{document.title}, page {number}", properties={}, fields={})


def _fill_pages(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    page, used = list[Block](), 0
    for block in blocks:
        for piece, size in _pieces(block):
            if page and used + size > ROWS_A_PAGE and not isinstance(page[-1], Heading) and used > ROWS_A_PAGE // 5:
                yield page
                page, used = [], 0
            page.append(piece)
            used += size
    yield page


def _pieces(block: Block) -> Iterator[tuple[Block, int]]:
    if isinstance(block, Table):
        rows = iter(block.rows)
        while some := list(islice(rows, ROWS_A_PAGE)):
            yield block._replace(rows=some), len(some)
    else:
        yield block, 1


class _Site:
    """Lays out a static site, whose files are named by id alone."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names
        self._menu = cache(self._menu_of)

    def _menu_of(self, up: str, section: str) -> Markup:
        sections = {HOME: "Archive"} | {name: name for name in (*FOLDERS.values(), FACTIONS, CALENDAR)}
        links = [(label, f"{up}{self.path(key)}", key == section) for key, label in sections.items()]
        return Markup(template("menu.html.j2").render(links=links, root=up))

    def path(self, key: str) -> str | None:
        thing, dash, page = key.partition("-")
        if thing in self._names:
            return f"{FOLDERS[thing[0]]}/{key}.html"
        if thing in FOLDERS.values():
            return f"{thing}/index{dash}{page}.html"
        if thing in (FACTIONS, CALENDAR, SEARCH):
            return f"{key.lower()}.html"
        return f"index{dash}{page}.html" if thing == HOME else None

    def file(self, page: Document, head: Letterhead) -> tuple[str, str]:
        path = self.path(page.key) or ""
        up = "../" * path.count("/")
        section = path.partition("/")[0] if up else page.key.partition("-")[0]

        @cache
        def address(key: str) -> str | None:
            found = self.path(key)
            return found and up + found

        site = {"menu": self._menu(up, section), "searching": page.key == SEARCH}
        return path, layout.as_html(page, head, address, stylesheet=f"{up}directorate.css", **site)


class _Vault:
    """Lays out an Obsidian vault.

    A note is named `Name (ID)`, which keeps namesakes apart and is never a name that Windows reserves. Links are
    relative paths, so another archive in the same vault does not make them ambiguous.
    """

    def __init__(self, names: Mapping[str, str]) -> None:
        self._notes = {
            thing: f"{FOLDERS[thing[0]]}/" + f"{file_name(name)} ({thing})".lstrip() for thing, name in names.items()
        }
        self._notes |= {folder: f"{folder}/Index of {folder}" for folder in FOLDERS.values()}
        self._notes |= {FACTIONS: "Index of Factions", CALENDAR: "Directorate calendar"}
        self._notes[HOME] = FRONT_PAGES["obsidian"].removesuffix(".md")

    def _note(self, key: str) -> str | None:
        thing, _, page = key.partition("-")
        note = self._notes.get(thing)
        return f"{note} page {page}" if note and page else note

    def file(self, page: Document, head: Letterhead) -> tuple[str, str]:
        path = f"{self._note(page.key)}.md"
        up = "../" if "/" in path else "./"

        def address(key: str) -> str | None:
            note = self._note(key)
            return note and up + note

        properties = {"type": page.form, **page.properties, "tags": [f"myriad/{page.form}"]}
        front = "".join(f"{name}: {_yaml(value, address)}\n" for name, value in properties.items())
        taken = {*properties, *_RESERVED}
        for name, value in page.fields.items():
            while name.casefold() in taken:
                name = f"field {name}"
            taken.add(name.casefold())
            front += f"{_yaml(name, address)}: {_yaml(value, address)}\n"
        return path, f"---\n{front}---\n{layout.as_markdown(page, head, address)}"


def _yaml(value: Property, address: layout.Address) -> str:
    """Write a value as JSON, which all versions of YAML read alike: a string is quoted, so `No` stays one."""
    if isinstance(value, Ref):
        note = address(value.to)
        return f'"[[{note}|{note.rpartition("/")[2]}]]"' if note else _yaml(value.text, address)
    if isinstance(value, list | tuple):
        return f"[{', '.join(_yaml(each, address) for each in value)}]"
    return _UNQUOTABLE.sub(escapes.spelled, escapes.visible(json.dumps(value, ensure_ascii=False)))


def file_name(name: str) -> str:
    """Keep the letters, digits and harmless punctuation of a name: valid everywhere, and inside a wikilink."""
    kept = (
        character if character in _PUNCTUATION or unicodedata.category(character)[0] in "LMN" else " "
        for character in unicodedata.normalize("NFC", name)
    )
    return " ".join("".join(kept).split()).encode()[:_NAME_BYTES].decode(errors="ignore").rstrip()
