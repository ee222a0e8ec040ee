"""Scenarios summarised for the reports, each once and kept small, so that an archive can cite it on many pages."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from campaign.history.places import fought, lost_resolutions
from campaign.store.engines.database import chunks
from campaign.store.story.order import Place
from campaign.views.documents.sessions import Sessions
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import listing
from combat.scenario import Scenario
from reports.documents.document import Moment, Ref

_METHODS = {"mediated": "Settled by agreement", "ruling": "Settled by ruling", "stalemate": "Stalemate"}


class Engagement(NamedTuple):
    """A scenario, at the place of the `entry` that dates it.

    `victors` led each win. `marks` say how its `result` was filed, and `flags` what a correction did to it.
    """

    place: Place
    entry: int
    year: int | None
    moment: Moment
    world: str | None
    pursuers: tuple[str, ...]
    opponents: tuple[str, ...]
    participants: tuple[str, ...]
    victors: tuple[str, ...]
    result: str
    marks: tuple[str, ...]
    flags: tuple[str, ...]
    secret: bool

    @property
    def id(self) -> str:
        return self.moment.scenario.to

    @property
    def verdict(self) -> str:
        return "; ".join([self.result, *self.marks])


class Engagements:
    def __init__(self, view: ViewerFilter, name: Callable[[str], str], sessions: Sessions) -> None:
        self.view, self.transaction, self.place = view, view.transaction, view.timeline.story.place
        self._name, self._sessions = name, sessions
        self._engagements: dict[str, Engagement] = {}

    def among(self, things: Iterable[str]) -> list[Engagement]:
        """The visible scenarios among these ids, in the order of events."""
        ids = {thing for thing in things if thing[0] == "S"}
        for page in chunks([thing for thing in ids if thing not in self._engagements]):
            for scenario in self.transaction.many(page):
                if isinstance(scenario, Scenario) and self.view.sees(scenario.id):
                    self._engagements[scenario.id] = self._engagement(scenario)
        return sorted(self._engagements[thing] for thing in ids if thing in self._engagements)

    def _engagement(self, s: Scenario) -> Engagement:
        outcome = s.outcome
        entry = fought(self.transaction, self.transaction.today, s)
        session, first = self._sessions.of(entry), next(iter(s.win_conditions), None)
        year = s.dated(session.year)
        era = str(year) if year is not None else f"No. {session.number}" if session.number else ""
        rating = max((win.rating for win in outcome.wins), default=None) if outcome else None
        method = outcome.method if outcome else "abandoned" if s.closed else None
        pursuers, opponents = s.participants[:1], s.participants[1:]
        if first:
            pursuers, opponents = first.pursuers, tuple(dict.fromkeys((*first.targets, *first.defenders)))
        flags = {
            "outcome struck": outcome is None and lost_resolutions(self.transaction, self.transaction.today, s),
            "kept by ruling": outcome and outcome.entry in self._kept,
        }
        return Engagement(
            self.place(entry),
            entry,
            year,
            Moment(Ref(self._name(s.id), s.id), s.scale, era, method, rating),
            s.world,
            pursuers,
            opponents,
            s.participants,
            _victors(s),
            self._result(s),
            self._marks(s, entry),
            tuple(flag for flag in flags if flags[flag]),
            s.secret,
        )

    @cached_property
    def _kept(self) -> set[int]:
        """The entries that stand by ruling."""
        return self.transaction.kept_by_ruling()

    def _result(self, s: Scenario) -> str:
        if s.outcome is None:
            return s.state.title()
        if s.outcome.method == "recorded":
            winners = listing(map(self._name, s.outcome.winners))
            return f"Recorded as won by {winners}" if winners else "Recorded with no winner"
        wins = listing(f"{self._name(win.by)} at rating {win.rating}" for win in s.outcome.wins if win.rating)
        return _METHODS.get(
            s.outcome.method, "Played as a scene" if s.scene else f"Won by {wins}" if wins else "No winner"
        )

    def _marks(self, s: Scenario, fought_in: int) -> tuple[str, ...]:
        if s.outcome is None:
            return ()
        entry = s.outcome.entry
        marks = {
            "amended": s.outcome.replaces,
            "filed late": self._sessions.is_late(entry) and not s.outcome.replaces,
            "judged again": fought_in != entry,
            "disputed": s.outcome.dispute is not None,
        }
        return tuple(mark for mark in marks if marks[mark])


def _victors(s: Scenario) -> tuple[str, ...]:
    if s.outcome is None:
        return ()
    return tuple(win.by for win in s.outcome.wins if win.rating) or s.outcome.winners[:1]
