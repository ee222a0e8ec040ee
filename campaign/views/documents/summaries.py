"""Entries summarised for the reports, each once and kept small, so that an archive can cite it on many pages."""

import re
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from campaign.ledger import events as le
from campaign.ledger.headings import naming
from campaign.ledger.things import Asset, Lien, parties
from campaign.store.engines.database import chunks
from campaign.store.journal.entry import Entry
from campaign.store.story.order import Place
from campaign.views.documents.plain_entries import plainly
from campaign.views.documents.sessions import Sessions
from campaign.views.history import entries
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat import events as ce
from reports.documents.document import Ref, Text

_ID = re.compile(r"(?<![\[!])\b([CALWSD][0-9]+)\b")  # a [ or a ! before a wikilink would change its meaning
# These name only the Lien or the Asset, and belong in the story of its parties too.
_ENDINGS = (le.LienDischarged, le.AssetDestroyed, le.AssetSpent)
_READ_AT_ONCE = 5_000

Kind = Literal["talk", "story", "resolution", "review", "note", "ledger"]


class EntrySummary(NamedTuple):
    """A standing entry. Talk changes no ledger; a review is a dispute, a retrial or a correction.

    `filed` says when and why it was entered, if that was in a later play session than its own.
    """

    number: int
    kind: Kind
    summary: str
    things: Collection[str]
    cause: Ref | None
    filed: str


class Summaries:
    def __init__(self, view: ViewerFilter, name: Callable[[str], str], sessions: Sessions) -> None:
        self.view, self.transaction, self.place = view, view.transaction, view.timeline.story.place
        self._name, self._sessions = name, sessions
        self._summaries: dict[int, EntrySummary | None] = {}
        self._by_thing: dict[str, list[EntrySummary]] | None = None

    def of(self, numbers: Sequence[int]) -> list[EntrySummary]:
        """Summarise those of the entries that stand and that the viewer can see."""
        if unread := [number for number in numbers if number not in self._summaries]:
            self._summaries.update(dict.fromkeys(unread))
            for entry in self.transaction.entries(list(filter(self.transaction.story.counts, unread))):
                self._summaries[entry.number] = self._summary(entry)
        return [summary for number in numbers if (summary := self._summaries[number])]

    def about(self, thing: str, since: Place = ()) -> list[EntrySummary]:
        """Summarise the entries about a thing. One that names it only in a secret part is not about it."""
        if self._by_thing is not None:
            return [summary for summary in self._by_thing.get(thing, ()) if self.place(summary.number) >= since]
        touching = {*self.transaction.entries_naming(thing), *(self._endings(thing) if thing[0] == "C" else ())}
        numbers = [n for n in self.transaction.story.in_order(sorted(touching)) if self.place(n) >= since]
        return [summary for summary in self.of(numbers) if thing in summary.things]

    def cause_of(self, thing: str) -> Ref | None:
        """Give the stated cause of the first entry about a thing."""
        if self._by_thing is not None:
            return next((summary.cause for summary in self._by_thing.get(thing, ())), None)
        numbers = self.transaction.story.in_order(self.transaction.entries_naming(thing))
        return next((each.cause for n in numbers for each in self.of([n]) if thing in each.things), None)

    def read_everything(self) -> None:
        """Read the whole history in one pass, after which `about` needs no query."""
        transaction, self._by_thing = self.transaction, {}
        for done, page in enumerate(chunks(transaction.story.in_order(range(1, transaction.head + 1)), _READ_AT_ONCE)):
            transaction.forget()
            for part in chunks(page):
                events = [event for entry in transaction.entries(part) for event in entry.events]
                transaction.many(list({thing for event in events for thing in event.things()}))
                for summary in self.of(part):
                    for thing in summary.things:
                        self._by_thing.setdefault(thing, []).append(summary)
            transaction.progress("Reading the history", done * _READ_AT_ONCE + len(page), transaction.head)

    def _summary(self, entry: Entry) -> EntrySummary | None:
        view, number = self.view, entry.number
        if entry.is_bookkeeping or not view.events(entry):
            return None
        told, filed, reason = plainly(view, entry), "", entries.reason(view, entry)
        why = f" Reason: {reason}" if reason else ""
        if self._sessions.is_late(number):
            filed = f"Entered during {self._sessions.when_written(number).words}.{why}"
        elif not entry.ruling:  # a ruling's own words give its reason
            told += why
        named = dict.fromkeys(map(sys.intern, [*entries.things(view, entry), *self._parties_to_endings(entry)]))
        things = frozenset(named) if entry.ruling else tuple(named)  # an overturn may name thousands
        return EntrySummary(number, self._kind(entry), told, things, self._cause(entry), filed) if told else None

    def _parties_to_endings(self, entry: Entry) -> Iterator[str]:
        for event in self.view.events(entry):
            if isinstance(event, _ENDINGS) and isinstance(ended := self.view.get(event.subject or ""), Asset | Lien):
                yield from self.view.refs(parties(ended))

    def _endings(self, who: str) -> Iterator[int]:
        """The entries that discharged a character's Liens, or destroyed or spent their Assets."""
        own = [thing for kind in "AL" for thing in self.transaction.filed(naming(kind, who))]
        self.transaction.preload_events(own)
        for thing in own:
            yield from (entry for entry, event in self.transaction.events_of(thing) if isinstance(event, _ENDINGS))

    def _cause(self, entry: Entry) -> Ref | None:
        """The battle or other thing that the stated cause concerns, or else the play session that tells of it."""
        because = entries.cause(self.view, entry)
        if because is None:
            return None
        cause = self.transaction.entry(because)
        act = cause.first(ce.ScenarioResolved) or cause.events[0]
        if act.subject and act.subject[0] in "CALWS" and self.view.sees(act.subject):
            return Ref(self._name(act.subject), act.subject)
        session = self._sessions.of(because)
        return Ref(f"an event of {session.words}", session.ref.to)

    def _kind(self, entry: Entry) -> Kind:
        events = self.view.events(entry)
        if (events[0].subject or " ")[0] == "E":
            return "note"
        if entry.first(ce.ChoicesWaived):
            return "ledger"
        if entry.ruling or entry.lapses_with or entry.first(ce.RetrialOpened) or entry.first(ce.RetrialAbandoned):
            return "review"
        if any(isinstance(event, ce.ScenarioResolved) for event in events):
            return "resolution"
        if isinstance(events[0], ce.StoryTold):
            return "story"
        return "talk" if all(isinstance(event, ce.ScenarioEvent) for event in events) else "ledger"


def linked(summary: EntrySummary) -> Text:
    """Give an entry's summary, with a link on the id of each thing that it concerns, and on its cause."""
    spans = [Ref(part, part) if part in summary.things else part for part in _ID.split(summary.summary) if part]
    spans += [" Because of ", summary.cause, "."] if summary.cause else []
    return [*spans, f" {summary.filed}"] if summary.filed else spans
