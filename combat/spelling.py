"""Actions and arguments in a text, and the one place that words them: as a command line, or for a page.

Like `named`, `action` and `flag` leave a mark, so that no rule needs to know who is reading.
"""

import re
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

_FLAG = re.compile("\0<flag (\\w+)([^\0]*)\0>")
_ACTION = re.compile("\0<action (\\w+)([^\0]*)\0>")
_WHOLE_ACTION = re.compile("\0<action (?:[^\0]|\0<flag [^\0]*\0>)*+\0>")
_THING = re.compile(r"(?<= )[CALW][0-9]+(?= |$)")
_SENTENCE = re.compile("(?<=[.?])\\s++(?![^\0]*\0>)")  # but not within an argument
_COMMANDS = {"go_ahead": "go-ahead", "import_sheet": "import"}


class Action(NamedTuple):
    """A method of `Campaign`, and its first argument if the text gave one."""

    method: str
    subject: str | None


def command_words(method: str) -> str:
    """The words by which the terminal knows a method of `Campaign`."""
    return _COMMANDS.get(method, method.replace("_", " "))


def flag(name: str, value: object = True) -> str:
    """Stand in for a keyword argument. Capitals in a value are for the reader to fill in."""
    return f"\0<flag {name}{'' if value is True else f' {value}'}\0>"


def action(method: str, /, *arguments: object, **keywords: object) -> str:
    """Stand in for a call of a method of `Campaign`."""
    words = [method, *map(str, arguments), *(flag(name, value) for name, value in keywords.items())]
    return f"\0<action {' '.join(words)}\0>"


def prose(placeholder: str) -> str:
    """An argument that the reader fills in with several words."""
    return f'"{placeholder}"'


def actions_in(text: str) -> list[Action]:
    found = _ACTION.findall(_FLAG.sub("", text))
    return [Action(method, next(iter(arguments.split()), None)) for method, arguments in found]


def flags_in(text: str) -> list[str]:
    """List the arguments that a text names by themselves, and not as part of an action."""
    return [name.rstrip("_") for name, _ in _FLAG.findall(_WHOLE_ACTION.sub("", text))]


def for_terminal(text: str, quote: str = "`", typed: Callable[[str], str] = str) -> str:
    """Word a text's actions and arguments as command lines. `typed` gives what to type for a thing's id."""

    def command(mark: re.Match[str]) -> str:
        arguments = _THING.sub(lambda thing: typed(thing[0]), mark[2])
        return f"{quote}myriad {command_words(mark[1])}{arguments}{quote}"

    return _ACTION.sub(command, _FLAG.sub(lambda mark: f"--{mark[1].rstrip('_').replace('_', '-')}{mark[2]}", text))


def command_line(marked_action: str, typed: Callable[[str], str] = str) -> str:
    return for_terminal(marked_action, "", typed)


def for_page(message: str, hint: str = "", labels: Mapping[str, str] = MappingProxyType({})) -> tuple[str, str]:
    """Word a refusal for a page, with no command line. An argument goes by the label of its field, if it has one.

    Advice on anything that the page lacks is left out, since buttons give that.
    """

    def argument(mark: re.Match[str]) -> str:
        name = mark[1].rstrip("_")
        if name not in labels:
            return name.replace("_", " ") + mark[2]
        return f"“{labels[name]}”" + (f" as{mark[2]}" if mark[2] and not mark[2].isupper() else "")

    def plain(text: str) -> str:
        return _ACTION.sub(lambda mark: command_words(mark[1]), _FLAG.sub(argument, text))

    def can_be_followed(sentence: str) -> bool:
        return not actions_in(sentence) and set(flags_in(sentence)) <= labels.keys()

    cause, *more = [message] if "\n" in message else _SENTENCE.split(message)
    advice = filter(can_be_followed, _SENTENCE.split(hint))
    return plain(" ".join([cause, *filter(can_be_followed, more)])), plain(" ".join(advice))
