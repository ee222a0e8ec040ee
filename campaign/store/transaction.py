"""The campaign within one transaction: today's ledger, and the way to add to it."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property

from sqlalchemy import Connection

from campaign.ledger.events import RulebookAdopted
from campaign.ledger.ledger import Ledger
from campaign.ledger.projection import apply
from campaign.ledger.things import GAME, Game, Thing
from campaign.play.draft import Draft
from campaign.store import seals
from campaign.store.application import Chronicle
from campaign.store.entry import Entry, EntryBegun, Strike, standing_changes
from campaign.store.index import Index
from campaign.store.journal import Journal, damaged
from campaign.store.standings import Standing
from campaign.store.states import States
from campaign.store.timeline import Changes, Except, Timeline
from combat.facts import Event
from combat.rulebook import Rulebook

# Told what is being done, how much is done, and how much there is.
Progress = Callable[[str, int, int], None]
_FLUSH_EVERY = 2_000


class Transaction(Ledger):
    """Everything appended through one instance is one command."""

    def __init__(self, chronicle: Chronicle, connection: Connection, progress: Progress | None = None) -> None:
        self.connection = connection
        self.progress: Progress = progress or (lambda *_: None)
        self.journal = Journal(chronicle, connection)
        self.index = Index(connection, self.journal)
        self.standing = Standing(connection)
        self.states = States(connection)
        self._rulebooks: dict[int, Rulebook] = {}

    @property
    def head(self) -> int:
        return self.journal.head.entry

    def get(self, thing: str) -> Thing | None:
        return self.states.get(thing)

    def many(self, things: Sequence[str]) -> list[Thing]:
        return self.states.many(things)

    def filed(self, heading: str) -> Iterable[str]:
        return self.index.filed(heading)

    def stands(self, entry: int) -> bool:
        return entry <= self.head and entry not in self.standing.struck

    def as_of(self, entry: int) -> Ledger:
        return self.today.at(entry)

    def rulebook(self, entry: int) -> Rulebook:
        if entry not in self._rulebooks:
            adopted = self.journal.entry(entry).first(RulebookAdopted)
            if adopted is None:
                raise damaged(entry)
            self._rulebooks[entry] = adopted.rulebook
        return self._rulebooks[entry]

    def ids(self, kind: str) -> list[str]:
        """Every id of this kind ever given out."""
        return [f"{kind}{number}" for number in range(1, self.states.last_number(kind) + 1)]

    @cached_property
    def changes(self) -> Changes:
        return Changes(self.index)

    @cached_property
    def today(self) -> Timeline:
        return self.timeline(self.standing.struck)

    def timeline(self, struck: Container[int], hidden: Callable[[Event], bool] | None = None) -> Timeline:
        return Timeline(self.changes, struck, self.rulebook, hidden)

    def remembered(self, thing: str) -> Thing | None:
        """A thing as it is; or, if its creation is struck, as it would be with that one entry back."""
        if state := self.get(thing):
            return state
        self.changes.fetch([thing])
        struck = Except(self.standing.struck, self.changes.entries[thing][:1])
        return self.timeline(struck).state(thing, self.head)

    def keepers(self, entry: int) -> Sequence[int]:
        """The overturns, struck or not, that kept an entry. While one stands, it stands by ruling."""
        return self.index.touching(f"keeps:{entry}") if entry < self.head else ()

    @cached_property
    def _command(self) -> int:
        return self.standing.latest_command() + 1

    def draft(self) -> Draft:
        return Draft(self, self.head + 1, self.states.last_number)

    def append(
        self,
        events: Sequence[Event],
        author: str,
        *,
        reason: str | None = None,
        because: int | None = None,
        request_key: str | None = None,
    ) -> Entry:
        number, first_event = self.head + 1, self.journal.head.event + 1
        for event in events:
            if subject := event.subject:
                self.states.put(subject, apply(None if event.creates else self.get(subject), event, number))
        game = self.get(GAME)
        header = EntryBegun(
            entry=number,
            command=self._command,
            author=author,
            time=seals.now(),
            session=game.session if isinstance(game, Game) else None,
            reason=reason,
            because=because,
            request_key=request_key,
            nonce=seals.nonce(),
        )
        entry = self.journal.append(header, events)
        self.index.add(entry, first_event)
        self.standing.add(entry)
        self._forget_the_past()
        if isinstance(events[0], Strike):
            self._restate(standing_changes(events[0], number))
        if number % _FLUSH_EVERY == 0:
            self.flush()
        return entry

    def _restate(self, changes: dict[int, int | None]) -> None:
        """Fold again whatever the struck and restored entries changed."""
        self.standing.change(changes)
        entries = self.journal.entries(sorted(changes))
        subjects = {subject for entry in entries for event in entry.events if (subject := event.subject)}
        self.changes.fetch(subjects)
        for subject in subjects:
            self.states.put(subject, self.today.state(subject, self.head))

    def flush(self) -> None:
        self.index.flush()
        self.standing.flush()
        self.states.flush()

    def forget(self) -> None:
        """Let go of what has been read, so that a pass over the whole campaign stays small."""
        self._forget_the_past()
        self.index.forget()
        self.states.forget()

    def _forget_the_past(self) -> None:
        vars(self).pop("changes", None)
        vars(self).pop("today", None)
