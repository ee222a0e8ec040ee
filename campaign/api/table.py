"""The short readings that the table's pages are made of."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from campaign import results
from campaign.api.base import CampaignBase
from campaign.api.declarations import DECLARED
from campaign.api.names import several
from campaign.api.offers import with_offers
from campaign.api.thing_offers import is_offered
from campaign.ledger.things import WARS
from campaign.views import desk, labels, seats, table
from campaign.views.desk import BRIEFING, Item
from campaign.views.documents import briefings, preparations
from campaign.views.documents.sources import ReportSources
from campaign.views.history import page_changes
from campaign.views.history.entries import entry_result
from campaign.views.history.page_changes import CALLS
from campaign.views.labels import Label
from campaign.views.scenarios.impacts import shortfalls
from campaign.views.scenarios.settling import closed_choices
from campaign.views.search import search
from campaign.views.search_terms import search_terms
from campaign.views.stakes import stakes_for
from campaign.views.things import briefs
from campaign.views.things.information import information_owed
from campaign.views.things.thing_results import thing_result
from campaign.views.visibility.knowers import those_seen_to_know
from campaign.views.visibility.lookup import ANYTHING, find, find_act
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.effects import Names
from reports.documents.document import Block

__all__ = ["BRIEFING", "CALLS", "WARS", "Item", "Label", "TableReadings"]

P = ParamSpec("P")
T = TypeVar("T")


def _viewing(read: Callable[Concatenate[ViewerFilter, P], T]) -> Callable[Concatenate["TableReadings", P], T]:
    """Make a method of a function of the viewer filter. It must not be a generator, which would outlive its reading."""

    def method(self: "TableReadings", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with self._view() as view:
            return read(view, *args, **kwargs)

    return method


class TableReadings:
    """Reads a campaign as its viewer knows it. It is no part of the public API."""

    def __init__(self, campaign: CampaignBase) -> None:
        self._campaign, self._view = campaign, campaign._view

    seat = _viewing(seats.seat)
    has_a_link = _viewing(seats.has_a_link)
    position = _viewing(table.position)
    changes = _viewing(page_changes.changes)
    label = _viewing(labels.label)
    tells_a_secret = _viewing(labels.tells_a_secret)
    news = _viewing(desk.news)
    heard = _viewing(desk.heard)
    outstanding = _viewing(desk.outstanding)
    domain = _viewing(desk.domain)
    latest_changes = _viewing(briefings.latest_changes)
    information = _viewing(information_owed)
    stakes = _viewing(stakes_for)
    closed_choices = _viewing(closed_choices)
    knowing = _viewing(those_seen_to_know)
    worlds = _viewing(table.worlds)
    wars_of = _viewing(table.wars_of)
    debts_around = _viewing(table.debts_around)

    def reading(self) -> AbstractContextManager[None]:
        """Answer a page's queries as of one moment, with no snapshot. Writers wait for it, so it must be short."""
        return self._campaign._one_moment(long=False)

    @property
    def file(self) -> Path | None:
        return self._campaign._store.database.file

    def offered(self, methods: Iterable[str], thing: Mapping[str, Any]) -> list[str]:
        """Those of the methods that the viewer can call now, for a thing as it is shown or for the empty one."""
        with self.reading():
            return [method for method in methods if is_offered(self._campaign, DECLARED[method], thing)]

    def listed(
        self,
        name: str,
        *,
        after: str | None = None,
        on: str | None = None,
        words: str | None = None,
        most: int | None = None,
    ) -> list[results.Brief]:
        """A page of one of the ledger's lists, from just `after` a thing. Notes may be those `on` one."""
        terms = search_terms(words)
        with self._view(long=terms is not None) as view:
            found = briefs.listed(view, name, after=after, on=on and find(view, on, "CALWS"), terms=terms)
            return list(islice(found, most))

    def search(self, words: str, most: int, newest_entries: int) -> results.Found:
        if (terms := search_terms(words)) is None:
            return {"found": {}, "more": []}
        with self._view(long=True) as view:
            return search(view, terms, most, newest_entries)

    def shown(self, thing: str, newest: int) -> results.Shown:
        """A thing as `show` gives it, but with only its newest few notes and battles."""
        with self._view() as view:
            view.newest = newest
            return with_offers(view, thing_result(view, find(view, thing, ANYTHING)))

    def act(self, name: str) -> results.Entry:
        """An entry, or the resolution of a scenario."""
        with self._view() as view:
            return entry_result(view, view.transaction.entry(find_act(view, name)))

    def short(self, scenario: str | None = None) -> list[results.Shortfall]:
        """The audit's `short`, or one scenario's part of it. Only a facilitator has any."""
        with self._view() as view:
            return shortfalls(view, scenario) if view.viewer is None else []

    def headlines(
        self,
        *,
        closed: bool = False,
        of: Names | None = None,
        before: int | None = None,
        words: str | None = None,
        most: int = 50,
    ) -> list[results.Headline]:
        """The newest scenarios in play, or closed: `of` some characters, a world or a war, and `before` a number."""
        terms = search_terms(words)
        with self._view(long=terms is not None) as view:
            concerning = None if of is None else {find(view, each, "CWL") for each in several(of)}
            return list(islice(table.headlines(view, closed, concerning, before, terms), most))

    def holdings(self, characters: Names, *, scenario: str | None = None) -> list[results.Holding]:
        """The Assets that they hold, and the active Liens that they bear or are owed.

        With a `scenario`, as its next step would find them, which for a retrial or a late one is in the past.
        """
        with self._view() as view:
            there = table.at_next_step(view, find(view, scenario, "S")) if scenario else view
            return [each for who in several(characters) for each in table.holdings(there, find(view, who, "C"))]

    def briefing(self, since: int | None) -> tuple[int, list[Block]]:
        """The viewer's briefing or the facilitator's preparation, after the number of the session that it starts at."""
        with self._view(long=since is not None) as view:
            sources = ReportSources(view)
            start = next((each for each in sources.sessions.all if each.number == since), None)
            start = start or briefings.default_session(sources.sessions)
            if view.viewer is None:
                return start.number, list(preparations.preparation(sources, start).blocks)
            return start.number, list(briefings.briefing(sources, start)[0].blocks)
