"""The play sessions as the reports name them, and which entries belong to each."""

from bisect import bisect_right
from functools import cached_property

from campaign.store.story.order import Place
from campaign.store.story.timeline import PlaySession
from campaign.store.transaction import Transaction
from reports.documents.document import Ref
from reports.documents.recap import session_words


class Session(PlaySession):
    """A play session, with what the reports call it."""

    @property
    def name(self) -> str:
        name = f"Play session {self.number}" if self.number else "Preliminaries"
        return f"{name}: {self.title}" if self.title else name

    @property
    def words(self) -> str:
        """What it is called within a sentence."""
        return session_words(self.number)

    @property
    def ref(self) -> Ref:
        return Ref(self.name, f"P{self.number}")

    @property
    def recap(self) -> Ref:
        return Ref(f"{self.name}, in brief", f"R{self.number}")

    @property
    def pages(self) -> tuple[str, str]:
        """The keys of its digest and its recap."""
        return self.ref.to, self.recap.to


class Sessions:
    """Today's play sessions, and the entries of each."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    @cached_property
    def all(self) -> list[Session]:
        return [Session(*session) for session in self._transaction.today.sessions]

    def of(self, entry: int) -> Session:
        return self._at(self._transaction.story.place(entry))

    def when_written(self, entry: int) -> Session:
        return self._at((entry,))

    def is_late(self, entry: int) -> bool:
        """Tell whether an entry was filed into an earlier play session than the one during which it was written."""
        earlier = entry in self._transaction.story.places and self.of(entry).number < self.when_written(entry).number
        return earlier and bool(self._transaction.entry(entry).header.place)

    def _at(self, place: Place) -> Session:
        return self.all[bisect_right(self.all, place, key=lambda session: session.start) - 1]

    def entries_in(self, session: Session) -> list[int]:
        """List a play session's entries in story order, struck or not."""
        story, head = self._transaction.story, self._transaction.head
        unplaced = (n for n in range(session.start[0], min(session.end[0], head) + 1) if n not in story.places)
        within = (n for n in unplaced if session.start <= (n,) < session.end)
        return story.in_order([*within, *self._placed[0].get(session.number, ())])

    def filed_during(self, session: Session) -> list[int]:
        """The entries that were written during a play session, and placed earlier."""
        return self._placed[1].get(session.number, [])

    @cached_property
    def _placed(self) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
        """Placed entries by the play session that they belong to, and by the one during which they were written."""
        belonging: dict[int, list[int]] = {}
        written: dict[int, list[int]] = {}
        for entry, place in sorted(self._transaction.story.places.items()):
            belonging.setdefault(self._at(place).number, []).append(entry)
            written.setdefault(self.when_written(entry).number, []).append(entry)
        return belonging, written

    def when(self, entry: int) -> str | Ref:
        session = self.of(entry)
        return Ref(f"Session\xa0{session.number}", f"P{session.number}") if session.number else ""
