"""Read a roster's cells by the rules of `character add` and `asset add`."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from campaign.ledger import limits
from combat.refusal import Refusal
from combat.rulebook import Rulebook

T = TypeVar("T")

# Not three decimals: 1.000 is a thousand in some countries.
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.([0-9]{1,2}|[0-9]{4,20}))?(E[+-]?[0-9]{1,2})?")
_AS_A_NUMBER = str.maketrans("−–,e", "--.E")
_FORMULA_ERROR = re.compile(r"#N/A|#[A-Z/0]{3,12}[!?]|Err:[0-9]{3}")
_FAULTS_NAMED = 10
_INVISIBLE = dict.fromkeys((0x200B, 0xFEFF))
_ANSWERS = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


class Row(NamedTuple):
    """None, or no tags or scales, is an empty cell."""

    number: int
    character: str
    player: str | None
    tags: tuple[str, ...]
    asset: str | None
    scales: tuple[str, ...]
    points: int | None
    requires: str | None
    asset_tags: tuple[str, ...]
    single_use: bool | None
    secret: bool | None


def bad_cell(number: int, column: str, message: str, hint: str) -> Refusal:
    return Refusal(f"In row {number}, column {column}: {message}", hint, code="bad_file")


def read_rows(table: Iterable[tuple[int, dict[str, str]]], rulebook: Rulebook) -> list[Row]:
    """Names several bad rows at once, so that they can be mended together."""
    rows, faults = [], []
    for number, cells in table:
        try:
            rows.append(_read_row(number, cells, rulebook))
        except Refusal as fault:
            faults.append(fault)
            if len(faults) == _FAULTS_NAMED:
                break
    if faults:
        raise Refusal(
            "\n".join(f.cause for f in faults), " ".join(dict.fromkeys(f.advice for f in faults)), code="bad_file"
        )
    return rows


def _read_row(number: int, cells: dict[str, str], rulebook: Rulebook) -> Row:
    def cell(column: str, read: Callable[[str], T]) -> T | None:
        text = unicodedata.normalize("NFC", cells.get(column, "")).translate(_INVISIBLE).strip()
        try:
            if _FORMULA_ERROR.fullmatch(text):
                raise Refusal(
                    f"Its formula gives no value ({text}).",
                    "Correct it and save again, or type the value.",
                    code="bad_file",
                )
            return read(text) if text else None
        except Refusal as refusal:
            raise bad_cell(number, column, refusal.cause, refusal.advice) from None

    row = Row(
        number,
        cell("Character", limits.name) or "",
        cell("Player", lambda text: limits.label(text, "player's name")),
        cell("Tags", _tags) or (),
        cell("Asset", limits.name),
        cell("Scale", lambda text: _scales(text, rulebook)) or (),
        cell("Points", _points),
        cell("Requires", _requirement),
        cell("Asset tags", _tags) or (),
        cell("Single-use", _answer),
        cell("Secret", _answer),
    )
    if not row.character:
        raise bad_cell(number, "Character", "It is empty.", "Repeat the character's name on each of their rows.")
    if not row.asset and any((row.scales, row.points, row.requires, row.asset_tags, row.single_use, row.secret)):
        raise bad_cell(number, "Asset", "It is empty, but the row describes an Asset.", "Name the Asset.")
    return row


def _items(text: str, separators: str) -> list[str]:
    return [item for item in re.split(separators, limits.text(text, "cell")) if item.strip()]


def _tags(text: str) -> tuple[str, ...]:
    return limits.tags(_items(text, r"[,;\r\n]"))


def _requirement(text: str) -> str | None:
    if len(tags := _tags(text)) > 1:
        raise Refusal(f"An Asset can require one tag, not {len(tags)}.", "Keep one.", code="bad_file")
    return next(iter(tags), None)


def _scales(text: str, rulebook: Rulebook) -> tuple[str, ...]:
    words = dict.fromkeys(limits.word(item, "scale") for item in _items(text, r"[,;/|&+\s]"))
    scales = tuple(word for word in words if word != "and" or word in rulebook.scales)
    for scale in scales:
        rulebook.ladder(scale)
    return scales


def _points(text: str) -> int:
    number = unicodedata.normalize("NFKC", text).translate(_AS_A_NUMBER)
    if not (_NUMBER.fullmatch(number) and float(number).is_integer()):
        raise Refusal(
            f"“{text[:40]}” is not a whole number of points.",
            "Write one such as 2 or -1, or leave it empty.",
            code="bad_file",
        )
    return limits.points(int(float(number)))


def _answer(text: str) -> bool:
    if text.casefold() not in _ANSWERS:
        raise Refusal(f"“{text[:40]}” is neither yes nor no.", "Write yes or no, or leave it empty.", code="bad_file")
    return _ANSWERS[text.casefold()]
