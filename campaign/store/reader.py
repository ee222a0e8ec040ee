"""The questions that can be asked of a stored campaign: of its things, its entries and its story."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property
from heapq import merge
from itertools import groupby

from sqlalchemy import Connection

from campaign.ledger.events import CharacterSucceeded, DispatchIssued, RulebookAdopted
from campaign.ledger.headings import called
from campaign.ledger.ledger import Ledger
from campaign.ledger.limits import MAX_YEARS
from campaign.ledger.things import Character, Thing, in_id_order
from campaign.store.derived import index_keys
from campaign.store.derived.index import Index
from campaign.store.derived.standings import Standing
from campaign.store.derived.states import States
from campaign.store.derived.status_index import from_sortable, sortable
from campaign.store.journal import concealments
from campaign.store.journal.application import Chronicle
from campaign.store.journal.entry import Entry
from campaign.store.journal.journal import Journal, damaged
from campaign.store.story.imagined import ImaginedEvents
from campaign.store.story.lookback import Lookback
from campaign.store.story.order import END, Place, Story, story_from
from campaign.store.story.timeline import ThingEvents, Timeline
from combat.events import ScenarioResolved
from combat.facts import Event
from combat.rulebook import Rulebook


class Reader(Ledger):
    """Today's ledger, and the history behind it. The layers above use its methods, and never its parts."""

    def __init__(self, chronicle: Chronicle, connection: Connection) -> None:
        self.connection = connection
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

    def at_stake(self, kind: str, thing: str) -> Iterable[str]:
        found = self.unfinished_scenarios() if kind == "S" else self.states.candidates(f"of:{thing}")
        return [each for each in found if each[0] == kind]

    def stands(self, entry: int) -> bool:
        return entry <= self.head and entry not in self.standing.struck

    def replacements(self, resolution: int) -> Iterable[int]:
        return self.index.touching(f"replaces:{resolution}")

    def before(self, entry: int) -> Ledger:
        return self.today.before(entry)

    def rulebook(self, entry: int) -> Rulebook:
        if entry not in self._rulebooks:
            adopted = self.journal.entry(entry).first(RulebookAdopted)
            if adopted is None:
                raise damaged(entry)
            self._rulebooks[entry] = adopted.rulebook
        return self._rulebooks[entry]

    def ids(self, kind: str) -> list[str]:
        """Every id of this kind ever given out."""
        return [f"{kind}{number}" for number in range(1, self.last_number(kind) + 1)]

    def newest_ids(self, kind: str, below: int | None = None) -> Iterator[str]:
        """Every id of this kind ever given out, downwards from `below` a number."""
        return (f"{kind}{number}" for number in range(self._above(kind, below) - 1, 0, -1))

    def newest_filed(self, kind: str, headings: Iterable[str], below: int | None = None) -> Iterator[str]:
        """The same, of those ever filed under any of some headings. They are read as needed."""
        each = (self.index.newest_filed(heading, kind, self._above(kind, below)) for heading in headings)
        return (f"{kind}{number}" for number, _ in groupby(merge(*each, reverse=True)))

    def _above(self, kind: str, below: int | None) -> int:
        top = self.last_number(kind) + 1
        return top if below is None else min(below, top)

    def in_list(self, name: str, after: Thing | None = None) -> Iterator[str]:
        """Today's characters, factions, assets, worlds or wars, in their list's order. They are read as needed."""
        return self.states.status_index().in_list(name, after)

    def cast(self) -> list[Character]:
        """Every character and faction."""
        return [each for each in self.many(self.ids("C")) if isinstance(each, Character)]

    @cached_property
    def changes(self) -> ThingEvents:
        return ThingEvents(self.index, self.rulebook)

    @cached_property
    def story(self) -> Story:
        return self.story_with(self.standing.struck)

    def story_with(self, struck: dict[int, int], last: int = END[0]) -> Story:
        """The story if these were the struck entries."""
        reorderings = list(self.journal.entries(self.index.touching("reorders")))
        return story_from(struck, *self.standing.placed(), reorderings, last)

    def story_as_of(self, last: int) -> Story:
        """What the record said once an entry was written.

        An amended outcome or a restated estate is written together with the strike that calls for it.
        """
        entry = self.entry(last) if 0 < last < self.head else None
        resolved = entry and entry.first(ScenarioResolved)
        if entry and (entry.kind == "restatement" or (resolved and resolved.replaces)):
            last = (self.next_strike(entry) or entry).number
        return self.story_with(self.struck_as_of(last), last)

    def struck_as_of(self, last: int) -> dict[int, int]:
        """The entries that were struck once this one was written, and by whom, from the events alone."""
        struck = self.journal.struck_as_of(last)
        if struck and last >= self.revived.after:
            return {n: by for n, by in struck.items() if n not in self.revived.entries or by > self.revived.after}
        return struck

    @cached_property
    def revived(self) -> concealments.Revived:
        return concealments.revived(self.journal)

    @cached_property
    def today(self) -> Timeline:
        return self.timeline(self.story)

    def timeline(
        self, story: Story, also: Container[int] = (), hidden: Callable[[Event], bool] | None = None
    ) -> Timeline:
        return Timeline(self.changes, story, also, hidden)

    def imagining(self) -> ImaginedEvents:
        """The things' events, to which entries can be added without being written."""
        return ImaginedEvents(self.changes, self.head, self.last_number)

    def latest_in_story(self, count: int) -> list[int]:
        """The last few entries that count, other than undos, redos and the founding."""
        story = self.story
        return story.in_order(filter(story.counts, {*self.standing.latest(count + len(story.places)), *story.places}))[
            -count:
        ]

    def standing_backwards(self) -> Iterator[Entry]:
        """The standing entries, other than undos, redos and the founding, newest first. They are read as needed."""
        page = self.standing.latest(1)
        while page:
            yield from self.journal.entries(page[::-1])
            page = self.standing.latest(200, before=page[0])

    def remembered(self, thing: str) -> Thing | None:
        """A thing as it is; or, if its creation is struck, as it would be with that one entry back."""
        if state := self.get(thing):
            return state
        self.changes.fetch([thing])
        return self.timeline(self.story, also=self.changes.entries[thing][:1]).state(thing)

    def is_undone(self, entry: int) -> bool:
        """Whether an entry has been taken back, as opposed to standing or being struck by a ruling."""
        striker = self.standing.struck.get(entry)
        return striker is not None and self.journal.entry(striker).ruling is None

    def keepers(self, entry: int) -> Sequence[int]:
        """The overturns and corrections, struck or not, that kept an entry. While one stands, it stands by ruling."""
        return self.index.touching(f"keeps:{entry}") if entry < self.head else ()

    def entry(self, number: int) -> Entry:
        return self.journal.entry(number)

    def entries(self, numbers: Sequence[int]) -> Iterator[Entry]:
        return self.journal.entries(numbers)

    def stated(self, entry: Entry, story: Story | None = None) -> tuple[Event, ...]:
        """An entry's events. Those of a succession are its latest restatement's, in today's story or in another."""
        succeeds = isinstance(entry.events[0], CharacterSucceeded)
        version = (story or self.story).version(entry.number) if succeeds else entry.number
        return entry.events if version == entry.number else self.entry(version).events[1:]

    def _credited(self, entries: Iterable[int]) -> list[int]:
        return sorted(set(filter(None, map(self.story.credited, entries))))

    @property
    def struck(self) -> dict[int, int]:
        """Each struck entry, with the entry that struck it."""
        return self.standing.struck

    def struck_by(self, *strikers: int) -> list[int]:
        """The entries that these leave struck today."""
        return self.standing.struck_by(*strikers)

    def struck_in(self, striker: int) -> frozenset[int]:
        """The entries that a strike lists, whether or not they have come back since."""
        return self.journal.struck_in(striker)

    def latest_standing(self) -> int:
        """The last standing entry, other than undos, redos and the founding, or 0."""
        return max(self.standing.latest(1), default=0)

    def entries_of_command(self, command: int, *, rulings_only: bool = False) -> list[int]:
        """The standing entries that one command wrote."""
        return self.standing.of_command(command, rulings_only=rulings_only)

    def next_strike(self, entry: Entry) -> Entry | None:
        """The next entry of the same command that strikes or restores any, whether or not it stands."""
        number = self.standing.next_strike(entry.header.command, entry.number)
        return self.entry(number) if number else None

    def kept_by_ruling(self) -> set[int]:
        keepers = self.index.between("keeps:0", "keeps:9999999999")
        return {int(key.removeprefix("keeps:")) for key, keeper in keepers if self.stands(keeper)}

    def entries_naming(self, thing: str) -> list[int]:
        return self._credited(self.index.touching(f"names:{thing}"))

    def newest_naming(self, thing: str, below: int) -> Iterator[tuple[int, list[int]]]:
        """The entries that name a thing or leave struck one that does, downwards, each with those that name it.

        Those are itself, or the ones that it struck, or both. They are read as needed.
        A succession names what its latest restatement does.
        """
        key, struck, story = f"names:{thing}", self.struck, self.story
        restated = self._credited(self.index.among(key, list(story.versions.values())))
        for stored, span in self.index.pages_below(key, below):
            page = [*(n for n in stored if n not in story.versions), *(n for n in restated if n in span)]
            found = {entry: [entry] for entry in page}
            earlier = [entry for entry, by in struck.items() if entry < span.start <= by < span.stop]
            for entry in (*page, *self.index.among(key, earlier)):
                if struck.get(entry, 0) in span:
                    found.setdefault(struck[entry], []).append(entry)
            yield from sorted(found.items(), reverse=True)

    def entries_changing(self, thing: str) -> list[int]:
        return self._credited(self.index.touching(f"changes:{thing}"))

    def entries_resting_on(self, entry: int) -> list[int]:
        """The entries that state one as their cause, or answer it."""
        return self.index.touching(f"rests:{entry}")

    def possible_dependants(self, key: str, after: int) -> list[int]:
        """The later entries under a key that `derived.dependants` gave."""
        return self.index.touching(key, after)

    def events_of(self, thing: str) -> Iterator[tuple[int, Event]]:
        """A thing's own events in record order, struck or not, each with its entry."""
        credited = ((self.story.credited(entry), event) for entry, event in self.changes.of(thing))
        return ((entry, event) for entry, event in credited if entry)

    def preload_events(self, things: Iterable[str]) -> None:
        """Fetch the events of many things in one query."""
        self.changes.fetch(things)

    def last_number(self, kind: str) -> int:
        """The highest number ever given to a thing of this kind."""
        return self.states.last_number(kind)

    def first_filed(self, heading: str) -> dict[str, int]:
        """Each thing under a heading, with the entry that first put it there."""
        return self.index.filed(heading)

    def names_starting(self, text: str, kinds: str) -> list[tuple[str, str]]:
        """Each name, present or former, that starts so, with a thing that has had it. Names are keys, in order."""
        filed = self.index.filed_from(called(text), kinds)
        return sorted((heading.removeprefix(called("")), thing) for heading, thing in filed)

    def loose_ends(self, since: int | None = None) -> Iterable[str]:
        """The critically hurt, the unfinished scenarios, and wins with effects to choose since an entry or tonight."""
        return self.states.loose_ends(since or self.story.place(self.game.session_entry)[0])

    def unfinished_scenarios(self) -> list[str]:
        """The scenarios that are open, paused, disputed or being retried, in id order."""
        return in_id_order(thing for thing in self.loose_ends(self.head + 1) if thing[0] == "S")

    def active_wars(self) -> list[str]:
        return self.states.status_index().on("war")

    def live_secrets(self) -> list[str]:
        """The secret scenarios, and the secret Assets and Liens that are still in force."""
        return self.states.status_index().on("secret")

    def prisoners(self) -> list[str]:
        return self.states.status_index().on("captive")

    def estates(self) -> list[tuple[str, str]]:
        """Each dead character, paired with each thing that they have left."""
        return self.states.status_index().estates()

    def liens_due(self, clock: str, after: int = -MAX_YEARS - 1, until: int = MAX_YEARS) -> list[tuple[int, str]]:
        """The active Liens whose `year` or `session` is in a span, each after its date, soonest first."""
        return self.states.status_index().due(clock, after, until)

    def public_debts(self, debtor: str, creditor: str, most: int) -> list[str]:
        return self.states.liens_with(f"owes:{debtor}:{creditor}", most)

    def public_broken_liens(self, bearer: str, creditor: str, most: int) -> list[str]:
        return self.states.liens_with(f"broke:{bearer}:{creditor}", most)

    def look_back(self, place: Place) -> Lookback:
        return Lookback(self.index, self.story, place)

    def newest_dispatches(self) -> Iterator[int]:
        """The entries that issue a dispatch, struck or not, the last written first."""
        return self.index.newest(index_keys.DISPATCHES)

    def newest_in_series(self, issued: DispatchIssued, events: Sequence[Event]) -> Iterator[int]:
        """The entries that issue a dispatch of the same series as a new one, the last written first."""
        return self.index.newest(index_keys.series_key(issued, events))

    def newest_under(self, war: str) -> Iterator[int]:
        """The entries that put a scenario under a war, the last written first."""
        return self.index.newest(index_keys.under(war))

    def entries_beginning_wars(self) -> list[int]:
        return list(self.index.newest(index_keys.WARS_BEGUN))

    def resolutions_giving_information(self, after: int) -> list[int]:
        return self.index.touching("informs", after)

    def entries_giving_distances(self) -> list[int]:
        return self.index.touching("distances")

    def entries_resiting_scenarios(self) -> list[int]:
        return self.index.touching("resited")

    def undated_resolutions_at(self, world: str, after: int) -> list[int]:
        """The resolutions at a world, later than an entry, that take their year from their play session."""
        return self.index.touching(f"fought:{world}", after)

    def dated_resolutions_at(self, world: str, since: int) -> list[tuple[int, int]]:
        """The resolutions at a world that state a year, this one or later, each with that year."""
        stated = f"fought:{world}:in:"  # a word here keeps W1 from W12 where a database sorts without punctuation
        found = self.index.between(stated + sortable(since), stated + sortable(MAX_YEARS))
        return [(entry, from_sortable(key)) for key, entry in found]
