"""When two values of a field say the same, and how a value is put in words."""

from collections.abc import Callable, Hashable
from typing import Any

from campaign.ledger.headings import name_key
from campaign.sheets.kinds import Field

_SHOWN = 60


def normal(field: Field, value: Any) -> Hashable:
    """Without order or letter case where they mean nothing. None for what an empty cell would give."""
    if field.many:
        return frozenset(_normal(field, item) for item in value) if value else None
    is_empty = value is None or value == field.default or (not value and field.holds != "number")
    return None if is_empty else _normal(field, value)


def _normal(field: Field, value: Any) -> Hashable:
    if field.holds == "tag":
        return str(value).casefold()
    return name_key(value) if field.holds in ("name", "thing") or field.name == "player" else value


def same(field: Field, one: Any, other: Any) -> bool:
    return normal(field, one) == normal(field, other)


def missing(field: Field, wanted: Any, held: Any) -> tuple[str, ...]:
    """The items of a list that are not yet held."""
    known = {_normal(field, item) for item in held or ()}
    return tuple(dict.fromkeys(item for item in wanted if _normal(field, item) not in known))


def words(field: Field | None, value: Any, name_of: Callable[[str], str] = str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        nothing = "any" if field and field.holds == "scale" else "none"
        return ", ".join(words(field, item, name_of) for item in value) or nothing
    text = "none" if value is None else name_of(value) if field and field.id_prefix else " ".join(str(value).split())
    return text if len(text) <= _SHOWN else f"{text[: _SHOWN - 1]}…"
