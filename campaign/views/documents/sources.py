"""What every report draws on: names, play sessions, entries and engagements, as the viewer knows them."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import TypeVar

from campaign.ledger.things import LETTERS, Described
from campaign.store.journal.seals import shortened
from campaign.views.documents.engagements import Engagements
from campaign.views.documents.sessions import Sessions
from campaign.views.documents.summaries import Summaries
from campaign.views.things.thing_results import visible
from campaign.views.visibility.copies import audience
from campaign.views.visibility.viewer_filter import ViewerFilter
from reports.documents.document import Letterhead, Ref, Text, series

T = TypeVar("T", bound=Described)


class ReportSources:
    def __init__(self, view: ViewerFilter) -> None:
        self.view, self.transaction = view, view.transaction
        self.place = view.timeline.story.place
        self.name, self.former = cache(view.name), cache(self._former)
        self.sessions = Sessions(view.transaction)
        self.summaries = Summaries(view, self.name, self.sessions)
        self.engagements = Engagements(view, self.name, self.sessions)

    def every(self, kind: type[T]) -> list[T]:
        """List the things of a kind that the viewer can see."""
        found = map(self.transaction.get, visible(self.view, LETTERS[kind]))
        return [each for each in found if isinstance(each, kind)]

    def ref(self, thing: str) -> Ref:
        return Ref(self.name(thing), thing)

    def _former(self, thing: str) -> tuple[str, ...]:
        """The earlier names of something that the viewer can see."""
        return getattr(self.view.state(thing), "former", ()) if thing[0] in "CALWS" else ()

    def title(self, thing: str) -> Text:
        """Give a thing's name with its former ones, for a list in which it may be sought by any of them."""
        former = self.former(thing)
        return [self.ref(thing), f" (formerly {', '.join(former)})"] if former else self.ref(thing)

    def maybe(self, thing: str | None) -> Ref | None:
        """Link to a thing, or give None if the viewer may not know of it."""
        return self.ref(thing) if thing and self.view.sees(thing) else None

    def refs(self, things: Iterable[str]) -> list[str | Ref]:
        return series(map(self.ref, things))

    @cached_property
    def last_entry(self) -> int:
        """The last entry that the viewer can see."""
        return self.view.latest_entry()

    def letterhead(self) -> Letterhead:
        seal = shortened(self.last_entry, self.transaction.entry(self.last_entry).seal)
        return Letterhead(self.transaction.game.title, audience(self.view), seal)
