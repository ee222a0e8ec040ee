"""A campaign's file read directly, and folded into dictionaries with no index."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

import msgspec

from campaign.ledger.events import RulebookAdopted
from campaign.ledger.ledger import Ledger
from campaign.ledger.projection import apply
from campaign.ledger.things import KINDS
from campaign.store.catalogue import decode
from campaign.store.entry import EntriesOverturned, EntryBegun, Strike


class Act(NamedTuple):
    number: int
    header: EntryBegun
    events: list

    def first(self, kind):
        return next((event for event in self.events if isinstance(event, kind)), None)

    @property
    def is_play(self):
        return self.number > 1 and not self.first(Strike)


class Record:
    def __init__(self, path):
        self._path = path
        self._events, self._seals = [], []
        self.acts = {}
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
                self.acts[event.entry] = Act(event.entry, event, [])
            else:
                self.acts[len(self.acts)].events.append(event)
        self._events, self._seals = events, seals
        assert len(seals) == len(self.acts)
        return list(self.acts.values())[known:]

    @property
    def struck(self):
        struck = set()
        for act in self.acts.values():
            if strike := act.first(Strike):
                struck = struck.difference(strike.restored).union(strike.struck)
        return struck

    @property
    def standing(self):
        struck = self.struck
        return [act for act in self.acts.values() if act.number not in struck]

    @property
    def kept(self):
        return {number for act in self.standing if (o := act.first(EntriesOverturned)) for number in o.kept}

    def derived_things(self):
        rows = self.rows("SELECT id, state FROM things WHERE state IS NOT NULL")
        return {thing: msgspec.json.decode(state, type=KINDS[thing[0]]) for thing, state in rows}

    def fold(self, without=None):
        struck, ledger = self.struck if without is None else without, Folded(self)
        for act in self.acts.values():
            ledger = ledger.after(act, act.number not in struck)
        return ledger


class Folded(Ledger):
    """The ledger after one entry, with a link to the ledger before it."""

    def __init__(self, record, before=None, things=None, stood=frozenset()):
        self._record, self._before, self._stood = record, before, stood
        self.things = things or {}
        self.entry = before.entry + 1 if before else 0

    def after(self, act, stands):
        if not stands:
            return Folded(self._record, self, self.things, self._stood)
        things = dict(self.things)
        for event in act.events:
            if event.subject and (state := apply(things.get(event.subject), event, act.number)):
                things[event.subject] = state
        return Folded(self._record, self, things, self._stood | {act.number})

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
        return ()

    def before(self, entry):
        return self.as_of(entry - 1)

    def as_of(self, entry):
        ledger = self
        while ledger.entry > entry:
            ledger = ledger._before
        return ledger

    def rulebook(self, entry):
        return self._record.acts[entry].first(RulebookAdopted).rulebook
