"""The one error that users see."""

import re
from collections.abc import Callable, Iterable

_MENTION = re.compile("\0([A-Z][0-9]+)\0")


class Refusal(Exception):
    """A command that was not carried out. Nothing was stored."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return self.message


class AlreadyDone(Refusal):
    """A repeat of a command that is already in the history."""


def named(thing: str) -> str:
    """Stand in for a thing's name until `spell` knows who is reading.

    The rules work on ids. Leaving names out keeps a secret's name from a reader who may not
    know it, and lets two refusals be compared across a rename. Users' text never holds NUL.
    """
    return f"\0{thing}\0"


def spell(text: str, name_of: Callable[[str], str]) -> str:
    return _MENTION.sub(lambda mention: name_of(mention[1]), text)


def mentions(text: str) -> list[str]:
    return _MENTION.findall(text)


def a(word: str) -> str:
    """A scale's name with its article: "a Fleet", "an Orbital"."""
    return f"{'an' if word[0] in 'aeiou' else 'a'} {word.title()}"


def listing(words: Iterable[str], last: str = "and") -> str:
    """Join words as "a, b and c"."""
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
