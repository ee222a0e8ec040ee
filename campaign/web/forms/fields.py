"""A form's fields: what each starts as, and the arguments that it gives once filled in."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from campaign import Refusal
from campaign.web.server.form import Form, incomplete
from campaign.web.server.visit import Thing, Visit
from reports.escapes import visible

Options = Sequence[tuple[object, str]]
Source = Callable[[Visit, Thing], Options]
# `words` are typed with commas between them, and `pairs` as lines of NAME = VALUE. `titles` have a box each.
Kind = Literal[
    "line", "prose", "number", "decimal", "date", "switch", "menu", "picks", "titles", "words", "pairs", "hidden"
]


class Field(NamedTuple):
    """One field of a form, which is named after its method's parameter.

    Fields with the same `fold` are put away together, under those words.
    In an edit, `removal` is the keyword that takes away what was emptied, and a `lasting` field can't be emptied.
    """

    name: str
    label: str
    kind: Kind = "line"
    options: Source | None = None
    required: bool = False
    blank: str = "None"
    fold: str = ""
    facilitators_only: bool = False
    removal: str = ""
    lasting: bool = False
    focus: bool = False
    whole: bool = False  # a menu of whole numbers
    follows: str = ""  # picks that have no keyword, and go after the one that this earlier field gave

    @property
    def merges(self) -> bool:
        """Whether an edit sends only what it adds and removes, and so spares another's edit of the same field."""
        return self.kind == "pairs" or (self.kind in ("words", "picks") and bool(self.removal))

    def typed_as(self, value: Any) -> list[str]:
        """A thing's value, as a browser would send it."""
        if value is None or value is False:
            return []
        match self.kind:
            case "switch":
                return ["yes"]
            case "picks" | "titles" | "words" if isinstance(value, str):
                return [value]
            case "picks" | "titles":
                return list(value)
            case "words":
                return [", ".join(value)]
            case "pairs":
                return ["\n".join(f"{name} = {text}".replace("\n", "\n  ") for name, text in value.items())]
        return [str(value)]

    def read(self, form: Form) -> Any:
        """Read the field's value, which is None if it is empty."""
        if not form.flag(self.name):
            return None
        if self.kind == "number" or self.whole:
            return form.number(self.name)
        match self.kind:
            case "decimal":
                return form.decimal(self.name)
            case "switch":
                return True
            case "picks" | "titles":
                return form.many(self.name)
            case "words":
                return [word.strip() for word in form.text(self.name).split(",") if word.strip()]
            case "pairs":
                return _pairs(form.text(self.name))
        return form.maybe(self.name)


def starting_form(fields: Iterable[Field], values: Mapping[str, Any]) -> Form:
    """Fill in a form. Its `was` keeps the fields as shown, so that an edit changes only what its reader changed."""
    typed = [(field.name, text) for field in fields for text in field.typed_as(values.get(field.name))]
    return Form([*typed, ("was", json.dumps([(name, visible(text)) for name, text in typed]))])


def given(fields: Iterable[Field], form: Form) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for field in fields:
        value = field.read(form)
        if value is not None and field.follows:
            arguments[field.follows] = [arguments[field.follows], *value]
        elif value is not None:
            arguments[field.name] = value
        elif field.required:
            raise _empty(field)
    return arguments


def changed(fields: Sequence[Field], form: Form) -> dict[str, Any]:
    was, arguments = as_it_started(form), dict[str, Any]()
    for field in fields:
        old, new = field.read(was), field.read(form)
        if new is None and (field.required or (field.lasting and old is not None)):
            raise _empty(field)
        if new != old or field.required:
            arguments |= _change(field, old, new)
    # A switch that clears several fields spares those that are given with it.
    spared = [field for field in fields if arguments.get(field.removal) is True]
    return arguments | given(spared, form)


def overtaken(fields: Iterable[Field], form: Form, present: Form) -> list[Field]:
    """The fields in which this edit would overwrite a change that was made since its form started."""
    was, now = as_it_started(form), as_it_started(present)
    sending = (field for field in fields if field.required or field.read(form) != field.read(was))
    return [field for field in sending if not field.merges and field.read(now) not in map(field.read, (was, form))]


def restarted(fields: Iterable[Field], form: Form, present: Form) -> Form:
    """The form as it was typed, but as if these fields had started from their present values."""
    names = {field.name for field in fields}
    kept = [(name, text) for name, text in as_it_started(form).as_written() if name not in names]
    renewed = [(name, text) for name, text in as_it_started(present).as_written() if name in names]
    return form.replacing("was", json.dumps([*kept, *renewed]))


def _change(field: Field, old: Any, new: Any) -> dict[str, Any]:
    match field.kind:
        case "pairs":
            old, new = old or {}, new or {}
            edited = {name: text for name, text in new.items() if old.get(name) != text}
            return {field.name: dict.fromkeys(old.keys() - new.keys(), "") | edited}
        case "words" | "picks" if field.merges:
            old, new = old or [], new or []
            added, removed = [each for each in new if each not in old], [each for each in old if each not in new]
            return {field.name: added, field.removal: removed}
        case "words" | "picks" | "titles":
            return {field.name: new or []}
        case "switch":
            return {field.name: bool(new)}
    if new is None:
        return {field.removal: True} if field.removal else {field.name: ""}
    return {field.name: new}


def as_it_started(form: Form) -> Form:
    try:
        return Form((str(name), text) for name, text in json.loads(form.text("was")))
    except (ValueError, TypeError, RecursionError):
        raise incomplete() from None


def _empty(field: Field) -> Refusal:
    mend = "Pick at least one." if field.kind == "picks" else "Fill it in."
    return Refusal(f"“{field.label}” is empty.", mend, code="invalid_argument")


def _pairs(text: str) -> dict[str, str]:
    """Read lines of NAME = VALUE. An indented line goes on from the last."""
    pairs = {}
    for line in filter(str.strip, text.replace("\n  ", "\r").split("\n")):
        name, equals, value = line.replace("\r", "\n").partition("=")
        if not equals:
            raise Refusal(
                f"The line “{line[:40]}” has no “=”.", "Write each field as Species = Human.", code="invalid_argument"
            )
        pairs[name.strip()] = value.strip()
    return pairs
