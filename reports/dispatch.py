"""Lay out a dispatch with a Jinja2 template."""

import textwrap
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from reports import escaping

WIDTH = 88
FORMATS = {"text": "dispatch.txt.j2", "markdown": "dispatch.md.j2"}


def fill(text: str, indent: str = "") -> str:
    """Wrap each line of a text for the terminal."""
    lines = escaping.visible(text).split("\n")
    wrap = textwrap.TextWrapper(WIDTH, indent, indent, break_long_words=False, break_on_hyphens=False)
    return "\n".join(wrap.fill(line) for line in lines)


def _footer(left: str, right: str) -> str:
    """Two texts at the two ends of a line, or on two lines if they must."""
    room = WIDTH - len(right)
    return left.ljust(room) + right if len(left) + 2 <= room else f"{fill(left)}\n{right.rjust(WIDTH)}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=lambda name: ".html" in (name or ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"fill": fill, "footer": _footer, "md": escaping.markdown}
    return environment


def render(wording: Mapping[str, Any], form: str) -> list[str]:
    """The dispatch, in the parts in which it is sent."""
    return [_environment().get_template(FORMATS[form]).render(wording).strip()]


def fragment(wording: Mapping[str, Any]) -> Markup:
    """The dispatch as an HTML article, for a page that has `directorate.css`."""
    return Markup(escaping.visible(_environment().get_template("dispatch.html.j2").render(wording)))
