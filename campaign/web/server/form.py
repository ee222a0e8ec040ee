"""What a browser sent, as the arguments that `Campaign` takes."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple, cast

from campaign import Refusal, results
from combat.effects import KEYWORDS, Effects
from combat.spelling import flag

_WHOLE = re.compile(r"[+-]?\d{1,9}")
_DECIMAL = re.compile(r"[+-]?(\d{1,15}(\.\d*)?|\.\d+)([eE][+-]?\d{1,2})?")
_ENTRY = re.compile(r"E\d+")
# What a preview adds to the form that it stands for, besides a field for each entry that is decided.
_OF_THE_PREVIEW = ("previewed", "preview", "back", "rest", "decided")
_WORDS = ("text", "terms", "why", "giving_up", "reason", "about")


class Upload(NamedTuple):
    name: str
    content: bytes


class Form:
    """The fields that a browser sent. `do` names the action, and `form` which of the page's forms it came from."""

    def __init__(self, fields: Iterable[tuple[str, object]] = (), upload: Upload | None = None) -> None:
        self.upload = upload
        self._fields: dict[str, list[str]] = {}
        for name, value in fields:
            self._fields.setdefault(name, []).append(str(value).replace("\r\n", "\n"))

    def __bool__(self) -> bool:
        return bool(self._fields)

    @property
    def filled(self) -> list[str]:
        return list(filter(self.flag, self._fields))

    def text(self, name: str) -> str:
        return self._fields.get(name, [""])[-1]

    def maybe(self, name: str) -> str | None:
        return self.text(name).strip() or None

    def many(self, name: str) -> list[str]:
        return [value for value in self._fields.get(name, ()) if value.strip()]

    def sent(self, name: str) -> bool:
        return name in self._fields

    def has(self, name: str, value: object) -> bool:
        return str(value) in self._fields.get(name, ())

    @property
    def decisions(self) -> dict[str, str]:
        """What was chosen for each entry: in a field of its own, or else in `decided`."""
        unlisted = (each.partition("=") for each in self.text("decided").split())
        own = {name: self.text(name) for name in self._fields if _ENTRY.fullmatch(name)}
        return {entry: chosen for entry, _, chosen in unlisted} | own

    def as_written(self) -> list[tuple[str, str]]:
        """Every field but those that a preview added."""
        names = (name for name in self._fields if name not in _OF_THE_PREVIEW and not _ENTRY.fullmatch(name))
        return [(name, value) for name in names for value in self._fields[name]]

    def replacing(self, name: str, value: str) -> "Form":
        others = ((other, text) for other, texts in self._fields.items() if other != name for text in texts)
        return Form([*others, (name, value)], self.upload)

    def flag(self, name: str) -> bool:
        return bool(self.many(name))

    def number(self, name: str) -> int:
        return _whole(self.text(name), name)

    def decimal(self, name: str) -> float:
        text = self.text(name).strip()
        if not _DECIMAL.fullmatch(text):
            raise Refusal(f"“{text[:40]}” is not a number.", "Write it as in 12.5.", code="invalid_argument")
        return float(text)

    def optional_number(self, name: str) -> int | None:
        return self.number(name) if self.maybe(name) else None

    def numbers(self, name: str) -> list[int]:
        """Read whole numbers that are typed in one box, with any of the usual separators."""
        return [_whole(word, name) for word in re.split(r"[\s,;+/]+", self.text(name)) if word]

    def effects(self) -> Effects:
        readers = {"": self.flag, "fate": self.maybe}
        given = {keyword: readers.get(rule.takes, self.many)(keyword.rstrip("_")) for keyword, rule in KEYWORDS.items()}
        return cast(Effects, given)

    def prose(self) -> list[str]:
        """List the texts that it would be a pity to type again."""
        return [text for name in _WORDS for text in self.many(name)]

    def request_key(self, sender: str) -> str:
        """Make a key that is the same for a form sent again, even from its preview, unless it was changed."""
        if not self.maybe("key"):
            raise incomplete()
        said = sorted(item for item in self.as_written() if item[0] != "seen")
        return sha256(ascii((sender, said)).encode()).hexdigest()[:32]


def incomplete() -> Refusal:
    return Refusal("That form is incomplete.", "Send it again from this page.", code="invalid_argument")


def effect_fields(effects: Iterable[results.Effect]) -> list[tuple[str, object]]:
    """Turn effects that are already chosen into a form's fields, as the reverse of `Form.effects`."""
    return [(each["kind"], each["target"] or each["title"] or each["fate"] or "yes") for each in effects]


def _whole(text: str, name: str) -> int:
    tidy = text.strip().replace("−", "-")
    if not _WHOLE.fullmatch(tidy):
        raise Refusal(f"“{text[:40]}” is not a whole number.", f"Check {flag(name)}.", code="invalid_argument")
    return int(tidy)
