"""The battles whose orders, or whose light, are still on their way.

A battle's dates follow from its place in the story, and change when that is corrected, so none is stored. The index
gives each world's resolutions, and their places give their years; only those that are asked for are then read.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from campaign.history.places import fought
from campaign.ledger.events import WorldAdded, WorldEdited
from campaign.ledger.limits import MAX_YEARS
from campaign.store.story.order import Place
from campaign.store.transaction import Transaction
from combat.events import ScenarioEdited, ScenarioResolved
from combat.scenario import Scenario
from reports.voice.light import years_for

_TRIPS = {1: "occurs", 2: "confirmed"}
_BEFORE_ALL = -MAX_YEARS - 1
_FIRST_PAGE, _LARGEST_PAGE = 5, 200
# A year of arrival, the resolution's place, the trips that light makes, and the resolution.
_Expected = tuple[int, Place, int, int]


class Arrival(NamedTuple):
    year: int
    kind: str
    scenario: Scenario


class BattlesInFlight:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction, self._timeline = transaction, transaction.today
        self._place = transaction.story.place
        self._distances: dict[str, list[tuple[Place, float]]] = {}
        standing = filter(transaction.story.counts, transaction.entries_giving_distances())
        for entry in transaction.entries(transaction.story.in_order(standing)):
            for event in entry.events:
                if isinstance(event, WorldAdded | WorldEdited) and event.distance is not None:
                    self._distances.setdefault(event.world, []).append((self._place(entry.number), event.distance))

    def after(self, year: int | None) -> Iterator[Arrival]:
        """List the arrivals later than a year, soonest first."""
        since = _BEFORE_ALL if year is None else year
        expected = {
            (logged + lag, self._place(entry), trips, entry)
            for world, entry, logged in self._candidates(since)
            for trips in _TRIPS
            for lag in [years_for(self._distance(world, entry), trips)]
            if lag and logged + lag > since
        }
        given = set[tuple[str, int]]()
        for when, _, trips, entry in self._fetched(sorted(expected)):
            scenario = self._scenario(entry)
            if scenario and (scenario.id, trips) not in given and self._arrival(scenario, trips) == when:
                given.add((scenario.id, trips))
                yield Arrival(when, _TRIPS[trips], scenario)

    def _fetched(self, expected: list[_Expected]) -> Iterator[_Expected]:
        """Preload the battles in ever larger pages, since most callers want only a few and the archive wants all."""
        start, size = 0, _FIRST_PAGE
        while page := expected[start : start + size]:
            entries = self._transaction.entries([entry for *_, entry in page])
            resolutions = filter(None, (entry.first(ScenarioResolved) for entry in entries))
            self._transaction.many([resolved.scenario for resolved in resolutions])
            yield from page
            start, size = start + size, min(2 * size, _LARGEST_PAGE)

    def _candidates(self, since: int) -> Iterator[tuple[str, int, int]]:
        """List the resolutions that may date a battle, each with its world and year. Some will prove to be struck."""
        transaction, moved = self._transaction, self._transaction.story.places
        for world, distances in self._distances.items():
            furthest = years_for(max(distance for _, distance in distances), 2)
            recent = (s for s in self._timeline.sessions if s.year is not None and s.year + furthest > since)
            if furthest and (first := next(recent, None)):
                earliest = min([first.start[0], *(entry for entry, place in moved.items() if place >= first.start)])
                for entry in transaction.undated_resolutions_at(world, after=earliest - 1):
                    if (year := self._year(entry)) is not None:
                        yield world, entry, year
            yield from ((world, *dated) for dated in transaction.dated_resolutions_at(world, since - furthest))
        for edit in transaction.entries(transaction.entries_resiting_scenarios()):
            scenario = self._resolved(edit.first(ScenarioEdited))
            if scenario and scenario.world and (dated := self._dated(scenario)):
                yield scenario.world, *dated

    def _scenario(self, entry: int) -> Scenario | None:
        return self._resolved(self._transaction.entry(entry).first(ScenarioResolved))

    def _resolved(self, event: ScenarioResolved | ScenarioEdited | None) -> Scenario | None:
        scenario = self._transaction.get(event.scenario) if event else None
        return scenario if isinstance(scenario, Scenario) and scenario.outcome else None

    def _dated(self, scenario: Scenario) -> tuple[int, int] | None:
        """The entry whose place is the battle's, and the year in which it was logged."""
        entry = fought(self._transaction, self._timeline, scenario)
        year = scenario.dated(self._year(entry))
        return None if year is None else (entry, year)

    def _arrival(self, scenario: Scenario, trips: int) -> int | None:
        dated = self._dated(scenario)
        lag = years_for(self._distance(scenario.world, dated[0]), trips) if dated and scenario.world else 0
        return dated[1] + lag if dated and lag else None

    def _year(self, entry: int) -> int | None:
        return self._timeline.session_at(self._place(entry)).year

    def _distance(self, world: str, entry: int) -> float:
        distances = self._distances.get(world, [])
        known = bisect_right(distances, self._place(entry), key=lambda change: change[0])
        return distances[known - 1][1] if known else 0
