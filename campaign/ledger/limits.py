"""The limits on what users enter, and the tidying of what is within them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from campaign.ledger.headings import name_key
from combat.refusal import Refusal, listing

MAX_NAME = 200
MAX_TEXT = 20_000
MAX_PARTICIPANTS = 500
MAX_POINTS = 1_000
MAX_ITEMS = 1_000
MAX_YEARS = 1_000_000_000
MAX_SESSIONS = 1_000_000
MAX_FIELDS = 100
MAX_FIELD_TEXT = 5_000

ID = re.compile(r"[CALWSDE][0-9]{1,9}", re.IGNORECASE | re.ASCII)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

C = TypeVar("C", bound=str)
N = TypeVar("N", bound=float)
T = TypeVar("T")


def text(value: str, what: str, limit: int = MAX_TEXT) -> str:
    if len(value) > limit:
        raise Refusal(
            f"The {what} has {len(value):,} characters; the limit is {limit:,}.", "Shorten it.", code="over_limit"
        )
    if _UNSTORABLE.search(value):
        raise Refusal(f"The {what} holds bytes that are not text.", "Type it again, as UTF-8.", code="invalid_argument")
    if not value.strip():
        raise Refusal(f"The {what} is empty.", "Give it a word or two.", code="invalid_argument")
    return value.strip().replace("\r\n", "\n")


def optional_text(value: str | None, what: str) -> str | None:
    return text(value, what) if value and value.strip() else None


def label(value: str, what: str) -> str:
    """Check and tidy one short line, such as a tag or a player's name."""
    return " ".join(text(value, what, MAX_NAME).split())


def optional_label(value: str | None, what: str) -> str | None:
    return label(value, what) if value and value.strip() else None


def name(value: str, what: str = "name") -> str:
    tidy = label(value, what)
    if ID.fullmatch(tidy):
        raise Refusal(
            f"“{tidy}” looks like an id, so it can't be a {what}.",
            f"Add a word, as in “Unit {tidy}”.",
            code="invalid_argument",
        )
    return tidy


def tags(values: Iterable[str]) -> tuple[str, ...]:
    tidy = [label(value, "tag") for value in few(list(values), "tags")]
    return tuple(tag for _, tag in sorted({tag.casefold(): tag for tag in reversed(tidy)}.items()))


def details(fields: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """Check and tidy a group's own fields. Of two with one name the last wins, and a blank value becomes empty."""
    tidy = {}
    for given, value in few(list(fields.items()), "fields", 2 * MAX_FIELDS):  # an edit may replace them all
        field = label(given, "field's name")
        tidy[name_key(field)] = field, text(value, f"field “{field}”", MAX_FIELD_TEXT) if value.strip() else ""
    return tuple(tidy.values())


def few(values: Sequence[T], what: str, limit: int = MAX_ITEMS) -> Sequence[T]:
    if len(values) > limit:
        raise Refusal(
            f"That makes {len(values):,} {what}; the limit is {limit:,}.", "Split them up.", code="over_limit"
        )
    return values


def points(value: int, what: str = "Points", lowest: int = -MAX_POINTS) -> int:
    return _within(value, lowest, MAX_POINTS, f"{what} must be from {lowest:,} to {MAX_POINTS:,}")


def year(value: int) -> int:
    return _within(value, -MAX_YEARS, MAX_YEARS, f"A year must be within ±{MAX_YEARS:,}")


def session(value: int) -> int:
    return _within(value, 1, MAX_SESSIONS, f"A play session's number is from 1 to {MAX_SESSIONS:,}")


def distance(value: float) -> int | float:
    _within(value, 0, MAX_YEARS, f"A distance is from 0 to {MAX_YEARS:,} light-years")
    return int(value) if value == int(value) else value


def _within(value: N, lowest: int, highest: int, rule: str) -> N:
    if not lowest <= value <= highest:
        raise Refusal(f"{rule}, not {value:,}.", "Check the number.", code="over_limit")
    return value


def word(value: str, what: str) -> str:
    """Check and tidy one of the rulebook's words, in any letter case."""
    return label(value, what).casefold()


def one_of(value: str, choices: Sequence[C], what: str) -> C:
    wanted = word(value, what)
    for choice in choices:
        if choice == wanted:
            return choice
    raise Refusal(f"There is no {what} called “{value}”.", f"Choose {listing(choices, 'or')}.", code="not_found")
