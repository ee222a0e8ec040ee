"""The Jinja2 environment for the templates that ship, and what the plain text ones need."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, Template
from jinja2.bccache import Bucket

from reports import escapes

WIDTH = 88
_WIDEST_COLUMN, _NARROWEST_WRAP = 64, 30


def fill(text: str, indent: str = "") -> str:
    """Wrap each line of a text for the terminal."""
    lines = escapes.visible(text).split("\n")
    wrap = textwrap.TextWrapper(WIDTH, indent, indent, break_long_words=False, break_on_hyphens=False)
    return "\n".join(wrap.fill(line) for line in lines)


def _footer(left: str, right: str) -> str:
    """Set two texts at the two ends of a line, or on two lines if they must."""
    room = WIDTH - len(right)
    return left.ljust(room) + right if len(left) + 2 <= room else f"{fill(left)}\n{right.rjust(WIDTH)}"


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Align the cells. The last column wraps, beneath the others if they leave it no room."""
    from rich.cells import cell_len

    leading = zip(*(row[:-1] for row in rows), strict=True)
    rooms = [min(max(map(cell_len, column)), _WIDEST_COLUMN) for column in leading]
    margin, lines = sum(rooms) + 2 * len(rooms), []
    for *cells, last in rows:
        start = "".join(cell + " " * (room - cell_len(cell)) + "  " for cell, room in zip(cells, rooms, strict=True))
        if cell_len(start + last) <= WIDTH or margin + _NARROWEST_WRAP <= WIDTH:
            lines.append((start + fill(last, " " * margin).lstrip()).rstrip())
        else:
            lines += [start.rstrip(), *filter(None, [fill(last, " " * (rooms[0] + 4))])]
    return "\n".join(lines)


class _Compiled(FileSystemBytecodeCache):
    """Keeps compiled templates where it can, since compiling a dispatch's is a thirtieth of a `fight`."""

    @classmethod
    def in_temporary_folder(cls) -> "_Compiled | None":
        with suppress(OSError, RuntimeError):  # there is none, or it is not the user's alone
            return cls(pattern="myriad-%s.cache")
        return None

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=lambda name: ".html" in (name or ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_Compiled.in_temporary_folder(),
    )
    environment.filters |= {"fill": fill, "footer": _footer, "md": escapes.markdown}
    return environment


@cache
def template(name: str) -> Template:
    return _environment().get_template(name)
