"""Find the field that a refusal is about, and word the refusal by the labels on the page."""

import re
from collections.abc import Callable
from typing import NamedTuple

from campaign import Refusal
from campaign.web.server.form import Form
from combat.spelling import flags_in, for_page

# These are about the campaign or the whole form, whatever they happen to quote.
_OF_NO_FIELD = ("stale", "has_dependants", "already_done", "not_permitted", "undisclosed", "unavailable", "damaged")


class _Field(NamedTuple):
    label: str
    required: bool


class Fault:
    """A refusal of a form. The page is made once to `note` that form's fields, and again to show it beside one."""

    def __init__(self, refusal: Refusal, form: Form, name_of: Callable[[str], str]) -> None:
        self._refusal, self._form, self._name_of = refusal, form, name_of
        self._fields: dict[str, _Field] = {}
        self._blamed: str | None = None

    def note(self, name: str, label: str, required: object) -> bool:
        """Take note of a field as it is drawn, and say whether the message goes beside it. That is so only once."""
        self._fields.setdefault(name, _Field(label, bool(required)))
        here, self._blamed = name == self._blamed, None if name == self._blamed else self._blamed
        return here

    def place(self) -> None:
        if self._fields and self._refusal.code not in _OF_NO_FIELD:
            likeliest = max(self._fields, key=self._evidence)
            self._blamed = likeliest if any(self._evidence(likeliest)) else None

    @property
    def words(self) -> tuple[str, str]:
        labels = {_keyword(name): field.label for name, field in self._fields.items()}
        return for_page(self._refusal.cause, self._refusal.advice, labels)

    def _evidence(self, name: str) -> tuple[bool, ...]:
        """Weigh the signs that the refusal is about a field, the surest first."""
        field, cause, typed = self._fields[name], self._refusal.cause, self._form.many(name)
        quoted, flagged = re.findall("“([^”]+)”", cause), _keyword(name) in flags_in(self._refusal.advice)
        short = (text for text in typed if len(text.strip()) <= len(cause))  # a long one is slow to make a pattern of
        named = (rf"(?<![\w-]){re.escape(self._name_of(text.strip()))}(?!\w)" for text in short)
        mentioned = any(re.search(each, re.sub(r"(?<=\d),(?=\d)", "", cause), re.IGNORECASE) for each in named)
        return (
            field.label in quoted,
            _keyword(name) in flags_in(cause),
            flagged and bool(typed),
            flagged,
            any(each.strip() == text.strip() or each in text.split() for each in quoted for text in typed),
            any(f" {len(each):,} characters" in cause for text in typed for each in (text, text.strip())),
            cause.endswith(" is empty.") and field.required and not typed,
            any(len(each) > 3 and each in text for each in quoted for text in typed),
            mentioned,
        )


def _keyword(name: str) -> str:
    return name.removeprefix("late_").rstrip("_")
