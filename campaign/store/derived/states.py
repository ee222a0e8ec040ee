"""The derived table of each thing's current state."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, func, select

from campaign.ledger.things import KINDS, Character, Thing, in_id_order
from campaign.store.derived.status_index import StatusIndex, statuses_of, write_statuses
from campaign.store.engines.database import chunks
from campaign.store.tables import LARGEST, insert_rows, things
from combat.refusal import Refusal
from combat.scenario import Scenario
from combat.spelling import action

_STATES = select(things.c.id, things.c.state).where(things.c.id.in_(bindparam("ids")))
_DELETE = things.delete().where(things.c.id.in_(bindparam("ids")))
_LOOSE = select(things.c.id).where(things.c.loose >= bindparam("since"))
_LAST_NUMBER = select(func.max(things.c.number)).where(things.c.kind == bindparam("kind"))


@cache
def _decoder(kind: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(KINDS[kind])


def _loose(thing: Thing | None) -> int | None:
    if isinstance(thing, Character) and "critical" in thing.conditions:
        return LARGEST
    if isinstance(thing, Scenario):
        outcome = thing.outcome
        if not thing.closed or thing.retrial or (outcome and outcome.dispute is not None):
            return LARGEST
        if outcome and any(outcome.still_to_choose(win) for win in outcome.wins):
            return outcome.entry
    return None


def state_row(thing: str, state: Thing | None) -> dict[str, object]:
    stored = msgspec.json.encode(state) if state else None
    return {"id": thing, "kind": thing[0], "number": int(thing[1:]), "state": stored, "loose": _loose(state)}


class States:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._known: dict[str, Thing | None] = {}
        self._changed: set[str] = set()
        self._last: dict[str, int] = {}
        self._changed_liens: set[str] = set()
        self._new_statuses: dict[str, set[str]] = {}
        self._stored_statuses: dict[str, list[str]] = {}

    @property
    def loaded(self) -> int:
        return len(self._known)

    def get(self, thing: str) -> Thing | None:
        if thing not in self._known:
            self._load([thing])
        return self._known[thing]

    def many(self, wanted: Sequence[str]) -> list[Thing]:
        known = self._known
        if unknown := [thing for thing in wanted if thing not in known]:
            self._load(unknown)
        return [state for thing in wanted if (state := known[thing])]

    def _load(self, wanted: Sequence[str]) -> None:
        for page in chunks(wanted):
            found: dict[str, Thing | None] = dict.fromkeys(page)
            rows = self.connection.execute(_STATES, {"ids": page})
            for thing, state in rows.all():
                try:
                    found[thing] = _decoder(thing[0]).decode(state) if state else None
                except ValueError:
                    raise Refusal(
                        f"The working copy of {thing} is damaged.",
                        f"{action('rebuild')} makes it again from the history.",
                        code="damaged",
                    ) from None
            self._known.update(found)

    def put(self, thing: str, state: Thing | None) -> None:
        self._known[thing] = state
        self._changed.add(thing)
        if thing[0] == "L":
            self._changed_liens.add(thing)
        if thing[0] in "AL":
            for status in statuses_of(state) if state else ():
                self._new_statuses.setdefault(status, set()).add(thing)
        self._count(thing)

    def expire(self, thing: str) -> None:
        """Forget a thing that another transaction has changed or made."""
        self._known.pop(thing, None)
        if thing[0] in "AL":
            self._stored_statuses.clear()
        self._count(thing)

    def _count(self, thing: str) -> None:
        if thing[0] in self._last:
            self._last[thing[0]] = max(self._last[thing[0]], int(thing[1:]))

    def flush(self) -> None:
        changed, self._changed = list(self._changed), set()
        self._changed_liens, self._new_statuses = set(), {}
        for page in chunks(changed):
            self._stored_statuses.clear()
            self.connection.execute(_DELETE, {"ids": page})
            insert_rows(self.connection, things, [state_row(thing, self._known[thing]) for thing in page])
            write_statuses(self.connection, {thing: self._known[thing] for thing in page})

    def last_number(self, kind: str) -> int:
        """The highest number ever given to a thing of this kind."""
        if kind not in self._last:
            unsaved = (int(thing[1:]) for thing in self._changed if thing[0] == kind)
            saved = self.connection.scalar(_LAST_NUMBER, {"kind": kind})
            self._last[kind] = max([saved or 0, *unsaved])
        return self._last[kind]

    def loose_ends(self, session_entry: int) -> Iterable[str]:
        self.flush()
        return self.connection.scalars(_LOOSE, {"since": session_entry}).all()

    def status_index(self) -> StatusIndex:
        self.flush()
        return StatusIndex(self.connection)

    def candidates(self, status: str) -> set[str]:
        """Every Asset and Lien with a status, and some that have just lost it. It flushes nothing."""
        if status not in self._stored_statuses:
            self._stored_statuses[status] = StatusIndex(self.connection).on(status)
        return {*self._stored_statuses[status], *self._new_statuses.get(status, ())}

    def liens_with(self, status: str, most: int) -> list[str]:
        """Some of the Liens with a status, or all if there are no more than `most`. It flushes nothing."""
        stored = StatusIndex(self.connection).on(status, most + len(self._changed_liens))
        liens = self.many(in_id_order([*stored, *self._new_statuses.get(status, ())]))
        return [lien.id for lien in liens if status in statuses_of(lien)][-most:]

    def forget(self) -> None:
        """Let go of what has been read."""
        self.flush()
        self._known.clear()
