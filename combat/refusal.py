"""The one error that users see."""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from combat.spelling import Action, actions_in, for_terminal

_MENTION = re.compile("\0([A-Z][0-9]+)\0")

# Public, and explained in docs/api.md. A code is never renamed or reused.
Code = Literal[
    "not_permitted", "undisclosed", "stale", "already_done", "not_found", "ambiguous", "invalid_argument",
    "over_limit", "already_exists", "no_change", "wrong_state", "against_rules", "out_of_reach", "has_dependants",
    "bad_file", "unavailable", "damaged", "newer_release", "refused",
]  # fmt: skip


class Refusal(Exception):
    """A command that was not carried out. Nothing was stored.

    `message` and `hint` are worded for a terminal. `cause` and `advice` are the same texts with their
    actions and flags still marked, to be worded for a page or built into another refusal.
    """

    def __init__(self, message: str, hint: str, *, code: Code = "refused") -> None:
        message, hint = without_webhook_token(message), without_webhook_token(hint)
        self.cause, self.advice, self.code = message, hint, code
        self.message, self.hint = for_terminal(message), for_terminal(hint)
        super().__init__(self.message, self.hint)

    @property
    def actions(self) -> list[Action]:
        """What the hint suggests doing."""
        return actions_in(self.advice)

    def __str__(self) -> str:
        return self.message


class AlreadyDone(Refusal):
    """A repeat of a command that is already in the history."""


def either(cause: str, one: str, other: str) -> Refusal:
    """Make the refusal for two arguments of which only one may be given."""
    return Refusal(cause, f"Give either {one} or {other}.", code="invalid_argument")


def without_webhook_token(text: str) -> str:
    """Mask the last part of a webhook's address, which any message may echo if it was typed in the wrong place."""
    return re.sub(r"(?i)(webhooks?/+[0-9]+/+)[\w.~%-]*[\w-]", "\\1***", text)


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
