"""A campaign's file read directly, put in story order, and folded into dictionaries with no index.

Here a succession passes whatever the estate holds in the fold at hand. The product's restatements are never read.
"""

import sqlite3
from contextlib import closing
from typing import NamedTuple

import msgspec

from campaign.ledger.events import CharacterSucceeded, RulebookAdopted, Secrecy
from campaign.ledger.ledger import Ledger
from campaign.ledger.projection import apply
from campaign.ledger.things import KINDS
from campaign.play import succession
from campaign.store.journal.catalogue import decode
from campaign.store.journal.entry import (
    EntriesCorrected,
    EntriesMoved,
    EntriesOverturned,
    EntryBegun,
    EstateRestated,
    Strike,
)
from combat.events import RetrialConcluded, ScenarioResolved


class Act(NamedTuple):
    number: int
    header: EntryBegun
    events: list

    def first(self, kind):
        return next((event for event in self.events if isinstance(event, kind)), None)

    @property
    def is_play(self):
        return self.number > 1 and not self.first(Strike | EstateRestated)

    @property
    def ruling(self):
        return self.first(EntriesOverturned | EntriesCorrected)


class Version(NamedTuple):
    """One version of the history: every act's place, and the acts that count."""

    places: dict
    counted: set


class Will(NamedTuple):
    excepted: set
    followed_a_death: bool


class Record:
    def __init__(self, path):
        self._path = path
        self._events, self._seals = [], []
        self.acts, self.secrecy, self._wills = {}, {}, {}
        self._today = None
        self.catch_up()

    def rows(self, query):
        with closing(sqlite3.connect(self._path)) as connection:
            return connection.execute(query).fetchall()

    def catch_up(self):
        """Read the new entries and return them, insisting that no older one has changed by a byte."""
        events = self.rows("SELECT id, topic, state FROM events ORDER BY id")
        seals = self.rows("SELECT * FROM seals ORDER BY entry")
        assert events[: len(self._events)] == self._events and seals[: len(self._seals)] == self._seals
        known = len(self.acts)
        for _, topic, state in events[len(self._events) :]:
            if isinstance(event := decode(topic, state), EntryBegun):
                assert event.entry == len(self.acts) + 1
                self.acts[event.entry], self._today = Act(event.entry, event, []), None
            else:
                self.acts[len(self.acts)].events.append(event)
                if isinstance(event, Secrecy):
                    self.secrecy.setdefault(event.thing, []).append((len(self.acts), event))
        self._events, self._seals = events, seals
        assert len(seals) == len(self.acts)
        return list(self.acts.values())[known:]

    def struck_as_of(self, last):
        struck = set()
        for act in list(self.acts.values())[:last]:
            if isinstance(strike := act.events[0], Strike):
                struck = struck.difference(strike.restored).union(strike.struck)
        return struck

    def read_through(self, number):
        """The last act that `at=` reads. An amended outcome or a restated estate comes with its command's strike."""
        act = self.acts[number]
        if not (act.first(EstateRestated) or getattr(act.first(ScenarioResolved), "replaces", ())):
            return number
        rest = (each for each in list(self.acts.values())[number:] if each.header.command == act.header.command)
        return next((each.number for each in rest if isinstance(each.events[0], Strike)), number)

    @property
    def struck(self):
        return self.struck_as_of(len(self.acts))

    @property
    def standing(self):
        struck = self.struck
        return [act for act in self.acts.values() if act.number not in struck and not act.first(EstateRestated)]

    def will(self, act):
        """What a succession left out of the estate when it was written, and whether its giver was dead."""
        if act.number not in self._wills:
            version, who = self.version(last=act.number - 1), act.events[0].character
            then = self.fold(version).before(act.number)
            excepted = {stake.id for stake in succession.estate(then, who)} - {event.subject for event in act.events}
            self._wills[act.number] = Will(excepted, "dead" in then.get(who).conditions)
        return self._wills[act.number]

    def kept(self, version=None):
        rulings = (self.acts[number].ruling for number in (version or self.version()).counted)
        return {number for ruling in rulings if ruling for number in ruling.kept}

    def derived_things(self):
        rows = self.rows("SELECT id, state FROM things WHERE state IS NOT NULL")
        return {thing: msgspec.json.decode(state, type=KINDS[thing[0]]) for thing, state in rows}

    def version(self, struck=None, last=None, retrial=None):
        """By default today's. The steps of one open `retrial` may count."""
        last = last or len(self.acts)
        struck = self.struck_as_of(last) if struck is None else struck
        standing = [act for act in list(self.acts.values())[:last] if act.number not in struck]
        places = {act.number: act.header.place or (act.number,) for act in self.acts.values()}
        concluded = {None, retrial}
        for event in (event for act in standing for event in act.events):
            if isinstance(event, EntriesMoved):
                places |= {move.entry: move.place for move in event.moves}
            elif isinstance(event, RetrialConcluded):
                concluded.add(event.retrial)
        assert len(set(places.values())) == len(places)
        counted = (act for act in standing if act.header.retrial in concluded and not act.first(EstateRestated))
        return Version(places, {act.number for act in counted})

    def in_order(self, version):
        return [self.acts[number] for number in sorted(version.counted, key=version.places.get)]

    def fold(self, version=None):
        if version is None:
            self._today = self._today or self.fold(self.version())
            return self._today
        ledger = Folded(self, version.places)
        for act in self.in_order(version):
            ledger = ledger.after(act)
        return ledger


class Folded(Ledger):
    """The ledger after one act, with a link to the ledger before it."""

    def __init__(self, record, places, previous=None, things=None, stood=frozenset(), place=()):
        self._record, self._places, self._previous, self._stood, self._place = record, places, previous, stood, place
        self.things = things or {}

    def events_of(self, act):
        """What an act would do next."""
        first = act.events[0]
        if not isinstance(first, CharacterSucceeded):
            return act.events
        if not (self.get(first.character) and self.get(first.heir)):
            return [first]
        return succession.handover(self, first.character, first.heir, self.will(act).excepted)

    def will(self, act):
        return self._record.will(act)

    def after(self, act):
        things = dict(self.things)
        for event in self.events_of(act):
            if event.subject and (state := apply(things.get(event.subject), event, act.number)):
                things[event.subject] = state
                for earlier in self._secrecy(event.subject) if event.creates else ():
                    things[event.subject] = apply(things[event.subject], earlier, act.number)
        return Folded(self._record, self._places, self, things, self._stood | {act.number}, self._places[act.number])

    def _secrecy(self, thing):
        return [event for number, event in self._record.secrecy.get(thing, ()) if number in self._stood]

    def every(self, kind):
        return [state for thing, state in self.things.items() if thing[0] == kind]

    def get(self, thing):
        return self.things.get(thing)

    def many(self, things):
        return [self.things[thing] for thing in things if thing in self.things]

    def filed(self, heading):
        return [thing for thing in self.things if thing[0] in ("CW" if heading.startswith("name:") else heading[0])]

    def stands(self, entry):
        return entry in self._stood

    def replacements(self, resolution):
        acts = self._record.acts.values()
        return [act.number for act in acts if (new := act.first(ScenarioResolved)) and resolution in new.replaces]

    def before(self, entry):
        ledger = self
        while ledger._place >= self._places[entry]:
            ledger = ledger._previous
        return ledger

    def rulebook(self, entry):
        return self._record.acts[entry].first(RulebookAdopted).rulebook
