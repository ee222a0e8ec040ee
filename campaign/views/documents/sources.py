"""What every report draws on: names, play sessions, entries and engagements, as the viewer knows them."""

from collections.abc import Iterable
from functools import cached_property

from campaign.store.journal.seals import shortened
from campaign.views.documents.engagements import Engagements
from campaign.views.documents.sessions import Sessions
from campaign.views.documents.summaries import Summaries
from campaign.views.visibility.copies import audience
from campaign.views.visibility.viewer_filter import ViewerFilter
from reports.documents.document import Letterhead, Ref, Text, series


class ReportSources:
    def __init__(self, view: ViewerFilter) -> None:
        self.view, self.transaction = view, view.transaction
        self.place = view.timeline.story.place
        self.names: dict[str, str] = {}
        self.sessions = Sessions(view.transaction)
        self.summaries = Summaries(view, self.name, self.sessions)
        self.engagements = Engagements(view, self.name, self.sessions)
        self._former: dict[str, tuple[str, ...]] = {}

    def name(self, thing: str) -> str:
        if thing not in self.names:
            self.names[thing] = self.view.name(thing)
        return self.names[thing]

    def ref(self, thing: str) -> Ref:
        return Ref(self.name(thing), thing)

    def former(self, thing: str) -> tuple[str, ...]:
        """The earlier names of something that the viewer can see."""
        if thing not in self._former:
            state = self.view.state(thing) if thing[0] in "CALWS" else None
            self._former[thing] = getattr(state, "former", ())
        return self._former[thing]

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
