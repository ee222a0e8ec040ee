"""Play sessions."""

import datetime
from typing import Annotated

from campaign import results
from campaign.api.base import CampaignBase
from campaign.api.context import CommandContext
from campaign.api.declarations import Param, command, python_only
from campaign.api.descriptions import clearable
from campaign.api.receipts import (
    Stored,
    receipt,
)
from campaign.history import places
from campaign.history.places import Destination
from campaign.ledger import limits
from campaign.ledger.events import SessionEdited
from campaign.play import sessions
from campaign.play.policy import VIEWER
from campaign.store.journal import seals
from campaign.store.story.order import gap_all_along
from campaign.views.things.calendar import came_to_pass
from campaign.views.things.things import session_result
from combat.refusal import Refusal

SessionYear = Annotated[
    int | None, Param("The in-game year. A new session takes the last one's.", "N", label="In-game year")
]
Evening = Annotated[
    str | datetime.date | None,
    Param("The real evening. A new session at the end takes today.", "YYYY-MM-DD", label="The evening's date"),
]


class SessionCommands(CampaignBase):
    _heading = "The ledger"

    @command('"The Succession" --year 4112', past="weighed", everyday=True)
    def session_start(
        self,
        title: Annotated[str | None, Param("The play session's title.", "TITLE")] = None,
        *,
        year: SessionYear = None,
        date: Evening = None,
        number: Annotated[
            int | None,
            Param(
                "Default: the next. A lower one goes in its place.", "N", past=True, label="Its number, if not the next"
            ),
        ] = None,
        after: Annotated[
            str | int | None,
            Param(
                "A forgotten start: what follows E belongs to it.",
                "E",
                past=True,
                label="If its start was forgotten, the entry that it follows",
            ),
        ] = None,
    ) -> results.SessionReceipt:
        """Start a play session. Its year dates the dispatches."""
        with self.acting(after=after)._command() as context:
            if number is not None and context.acting.after is None:
                context.go_to_its_own_place(
                    Destination(places.start_of_session(context.transaction.today, limits.session(number)))
                )
            evening = None if date == "" else _date(date) or (None if context.destination.gap else seals.today())
            title = limits.optional_label(title, "title")
            latest = not context.destination.gap
            started = sessions.start(context.draft, _years(context), number, title, _year(year), evening)
            return _session_receipt(started, context.finish(), read_out=latest)

    @command("3 --year 4121", past="weighed", on=("session",))
    def session_edit(
        self,
        number: Annotated[int, Param("The play session.", "N")],
        *,
        title: Annotated[str | None, Param("An empty one clears it.", "TITLE")] = None,
        year: SessionYear = None,
        date: Evening = None,
    ) -> results.SessionReceipt:
        """Correct a play session's title, year or date. Its dispatches follow."""
        with self._command() as context:
            session = places.find_session(context.transaction.today, number)
            if not number:
                raise Refusal(
                    "What came before the first play session has no title, year or date.",
                    "Give a number from 1.",
                    code="not_found",
                )
            context.go_to_its_own_place(Destination(gap_all_along(session.start)))
            edited = SessionEdited(number=number, title=clearable(title, "title"), year=_year(year), date=_date(date))
            sessions.edit(context.draft, _years(context), edited)
            return _session_receipt(number, context.finish(), read_out=False)

    @python_only(who=VIEWER)
    def came_to_pass(self, number: int) -> results.Calendar:
        """What a play session has reached, as things stand now. It is empty for any but the latest."""
        with self._view() as view:
            session = places.find_session(view.timeline, number)
            latest = session.number and session == view.timeline.sessions[-1]
            return {"items": came_to_pass(view) if latest else []}


def _years(context: CommandContext) -> sessions.Years:
    return {session.number: session.year for session in context.transaction.today.sessions[1:]}


def _session_receipt(number: int, stored: Stored, read_out: bool) -> results.SessionReceipt:
    session = session_result(places.find_session(stored.view.timeline, number))
    return {**session, **receipt(stored), "came_to_pass": came_to_pass(stored.view) if read_out else []}


def _year(year: int | None) -> int | None:
    return None if year is None else limits.year(year)


def _date(date: str | datetime.date | None) -> str | None:
    if not isinstance(date, str):
        return date.isoformat()[:10] if date else None
    try:
        return datetime.date.fromisoformat(date.strip()).isoformat()
    except ValueError:
        raise Refusal(
            f"“{date[:40]}” is not a date.", "Write the year first, as in 2026-03-14.", code="invalid_argument"
        ) from None
