"""Starting and correcting play sessions."""

from collections.abc import Mapping

from campaign.ledger import limits
from campaign.ledger.events import SessionEdited, SessionStarted
from campaign.play import ledger
from campaign.play.draft import Draft
from combat.refusal import Refusal
from combat.spelling import action

# The year of each play session that stands today, by its number.
Years = Mapping[int, int | None]


def start(draft: Draft, years: Years, number: int | None, title: str | None, year: int | None, date: str | None) -> int:
    """Start a play session. By default it takes the next number at its place, and the last session's year."""
    game = draft.game
    number = (game.session or 0) + 1 if number is None else number
    if limits.session(number) in years:
        raise Refusal(
            f"Play session {number} has already been started.",
            f"Numbers never change, and {action('list', 'sessions')} shows those that are taken. "
            f"{action('move', 'E', session=number)} puts an entry in that one.",
            code="already_exists",
        )
    later = [other for other in years if (game.session or 0) < other < number]
    if later or number < (game.session or 0):
        other = min(later, default=game.session)
        raise Refusal(
            f"Play session {number} would {'precede' if later else 'follow'} play session {other}, and "
            "numbers rise along the story.",
            f"Give a number alone, and then {action('move')} its entries into it.",
            code="against_rules",
        )
    ledger.enter(draft, SessionStarted(number=number, title=title, year=game.year if year is None else year, date=date))
    _check_order(draft, years, number)
    return number


def edit(draft: Draft, years: Years, edited: SessionEdited) -> None:
    before = draft.game
    ledger.enter(draft, edited)
    if draft.game == before:
        raise ledger.unchanged(f"play session {edited.number}", action("list", "sessions"))
    if edited.year is not None:
        _check_order(draft, years, edited.number)


def _check_order(draft: Draft, years: Years, number: int) -> None:
    year, dated = draft.game.year, {other: year for other, year in years.items() if year is not None}
    neighbours = (
        max((n for n in dated if n < number), default=None),
        min((n for n in dated if n > number), default=None),
    )
    for other in filter(None, neighbours):
        if year is not None and (year - dated[other]) * (number - other) < 0:
            draft.warnings.append(
                f"The years run backwards: play session {other} is in {dated[other]}, and {number} in {year}."
            )
