"""A warning, before it is worded for a terminal or a page."""

from typing import NamedTuple


class Remark(NamedTuple):
    """A page leaves out any `advice` on what to type."""

    cause: str
    advice: str = ""
