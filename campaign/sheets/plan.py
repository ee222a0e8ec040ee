"""Carry out an import: each row becomes commands, in an order that gives it what it needs."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product

from campaign.ledger import limits
from campaign.ledger.headings import name_key
from campaign.ledger.things import NOUNS
from campaign.play.draft import Draft
from campaign.sheets import commands, endings
from campaign.sheets.cells import Setting, StrangeCell
from campaign.sheets.changes import ChangeList
from campaign.sheets.columns import Table
from campaign.sheets.commands import MethodCall
from campaign.sheets.comparisons import same, words
from campaign.sheets.edits import Edit, changed_since
from campaign.sheets.findings import Findings, Spot, rows_in_words
from campaign.sheets.kinds import ASSETS, BATTLES, CHARACTERS, FACTIONS, IN_ORDER, KINDS, SESSIONS, WORLDS, Field, Kind
from campaign.sheets.matches import Matcher
from campaign.sheets.names import Names
from campaign.sheets.places import Places
from campaign.sheets.reading import Reading, map_flag
from campaign.sheets.records import Records, Values, kind_of
from campaign.sheets.rows import Row, read_rows
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import Refusal, listing
from combat.spelling import action, flag

# Runs a command, and gives the id of the thing that it concerns, and its warnings.
Run = Callable[[MethodCall], tuple[str, list[str]]]
# Where a new thing's cell for one of these is empty, it gets a number that nobody wrote.
_FILLED_IN = {"points", "distance", "session"}


class Plan:
    """An import's rows, read and matched to things. `carry_out` writes them, going past bad rows to find them all."""

    def __init__(
        self,
        view: ViewerFilter,
        tables: Sequence[Table],
        left_out: Container[Spot],
        reading: Reading,
        pinned: int | None,
    ) -> None:
        self.findings = Findings()
        self._transaction, self._reading = view.transaction, reading
        self._records = Records(view)
        self.names = Names(self._records, tables)
        setting = Setting(view.transaction.rulebook_in_force, self.names.is_known, reading.no_split)
        read = [row for table in tables for row in read_rows(table, setting, left_out, self.findings)]
        maps = {(field.name, cell) for table in tables for field, cells in table.maps.items() for cell in cells}
        for name, cell in sorted(maps - setting.mapped):
            holds = f"is read as {reading.called(name)} holds “{cell[:80]}”"
            self.findings.warn(f"No cell that {holds}, so its map did nothing.")
        self.row_count = len({row.spot for row in read})
        matcher = Matcher(self._records, self.names, self.findings, reading.each_row)
        self._rows: dict[Kind, list[Row]] = {}
        for kind in IN_ORDER:
            self._rows[kind] = matcher.match(kind, [row for row in read if row.kind is kind])
            self.names.list_rows(self._rows[kind])
        self._sessions = {session.number: session for session in view.timeline.sessions}
        self._session_rows = {row.values["number"]: row for row in self._rows[SESSIONS]}
        self._places = Places(self._rows, self._sessions, pinned)
        self.changes = ChangeList(self.names, reading.terminal)
        self._later: dict[Row, Values] = {}
        self._told: set[str] = set()
        self._filled_in: dict[tuple[Table, str], dict[Spot, int]] = {}
        # The play session at whose end imported endings wait, and the entry that its next battle follows.
        self._before_endings: tuple[int, int] | None = None

    def carry_out(self, run: Run | None) -> None:
        """Run each row's commands. With no `run` it only pretends, and new things get the ids that they would have."""
        self._runner = run or _pretence(self._transaction.draft())
        rows = [row for kind in IN_ORDER for row in self._rows[kind]]
        if any(row.in_a_roster for row in rows):
            rows.sort(key=lambda row: row.spot.number)
        parties = [row for row in rows if row.kind in (CHARACTERS, FACTIONS) or row.in_a_roster]
        self._enter_all(parties, "Importing characters")
        self._enrol(parties)
        self._enter_all([row for row in rows[len(parties) :] if row.kind is not BATTLES], "Importing")
        if run:
            self._put_off_endings()
        self._enter_all(self._rows[BATTLES], "Importing battles")
        last = self._places.last(rows)
        for row, name in product(parties, commands.TIES):
            if row.thing and name in self._later.get(row, {}) and row.spot not in self.findings.bad:
                with self._blaming(row, row.columns(name)):
                    self._tie(row, row.thing, CHARACTERS.by_name[name], last)
        for row in rows[::-1]:  # so that nobody dies before their Assets and Liens are settled
            if row.thing and row in self._later and row.spot not in self.findings.bad:
                with self._blaming(row):
                    self._run(row, commands.last(row.kind, row.thing, self._later[row]), last)

        self._point_out_what_was_filled_in()
        self._point_out_lacking_tags()

    def _tie(self, row: Row, thing: str, field: Field, session: int | None) -> None:
        """Give someone their captor or heir. An export lists every character, so there anyone else is a faction."""
        other = self._find(row, field, self._later[row][field.name], FACTIONS if row.id else self._kind_to_add(field))
        self._run(row, [commands.tie(thing, field.name, other)], session)

    def _put_off_endings(self) -> None:
        """Move the imported endings that would bar this file's battles: see `endings`."""
        needs: dict[str, tuple[int, Row]] = {}
        own = self._places.own
        for row in (row for row in self._rows[BATTLES] if not row.thing):
            own = max(own, row.values.get("session", 0))
            session = row.values.get("session", own)
            named = [("C", name) for name in (*row.values["by"], *row.values["against"])]
            for letter, name in [*named, *([("L", row.values["under"])] if "under" in row.values else [])]:
                for thing in self.names.candidates(letter, name):
                    if thing not in needs or needs[thing][0] < session:
                        needs[thing] = session, row
        barring = {e: t for t in needs for e in endings.imported_endings(self._transaction, t, needs[t][0])}
        if not barring:
            return
        session, row = max((needs[thing] for thing in barring.values()), key=lambda need: need[0])
        with self._blaming(row):
            entries = self._transaction.today.story.in_order(barring)
            self._run(row, [MethodCall("move", (entry,), {"session": session}) for entry in entries], session)
            self._before_endings = session, endings.entry_before(self._transaction, entries)
            names = listing(map(self.names.name, dict.fromkeys(barring.values())))
            self.findings.warn(
                f"The end that was imported for {names} now follows these battles, in play session {session}."
            )

    def _point_out_what_was_filled_in(self) -> None:
        for (table, name), rows in self._filled_in.items():
            taken = listing(map(str, sorted(set(rows.values()))), "or")
            column = listing(table.labels(name))
            self.findings.warn(
                f"Column {column} is empty in {rows_in_words(list(rows))}, and was taken as {taken}.",
                f"{map_flag(name, '', 'VALUE')} gives its empty cells another value.",
            )

    def _point_out_lacking_tags(self) -> None:
        """An Asset does not count for a holder who lacks the tag that it requires."""
        given = {row.thing: row.values.get("tags", ()) for row in self._rows[CHARACTERS]}
        for row in self._rows[ASSETS]:
            changed, state = self._later.get(row, {}), self._transaction.get(row.thing) if row.thing else None
            holder, tag = (changed.get(name) or getattr(state, name, None) for name in ("holder", "requires"))
            if holder and tag and not changed.keys().isdisjoint(("holder", "requires")):
                tags = (*getattr(self._transaction.get(holder), "tags", ()), *given.get(holder, ()))
                if tag.casefold() not in map(str.casefold, tags):
                    lacks = f"{self.names.name(holder)} lacks the tag “{tag}”, so {row.name} will not count for them."
                    self.findings.warn(
                        f"In {row.spot}, {lacks}", f"{map_flag('requires', tag, 'TAG')} reads it as another."
                    )

    def _enter_all(self, rows: Sequence[Row], work: str) -> None:
        for done, row in enumerate(rows, 1):
            if row.spot not in self.findings.bad:
                with self._blaming(row):
                    self._enter(row)
            self._transaction.progress(work, done, len(rows))

    @contextmanager
    def _blaming(self, row: Row, columns: Sequence[str] = ()) -> Iterator[None]:
        """A refusal makes the row bad. Unless it is known, the column is whichever holds a name that it mentions."""
        try:
            yield
        except Refusal as refusal:
            if refusal.code in ("damaged", "unavailable", "newer_release"):
                raise
            is_named = columns or isinstance(refusal, StrangeCell)
            self.findings.refuse(row.spot, columns if is_named else _mentioned(row, refusal.cause), refusal)

    def _run(self, row: Row, batch: Iterable[MethodCall], session: int | None = None) -> str:
        thing = ""
        for command in batch:
            self._start(session, row)
            waiting, after = self._before_endings or (None, None)
            is_a_battles = row.spot.table.kind is BATTLES and row.kind is not SESSIONS
            if is_a_battles and waiting == (self._places.own if session is None else session):
                thing, warnings = self._runner(command._replace(after=after))
                self._before_endings = waiting, self._transaction.head
            else:
                thing, warnings = self._runner(command._replace(session=session))
            for warning in () if row.in_a_roster or command.method == "asset_add" else warnings:
                if warning not in self._told:
                    self._told.add(warning)
                    self.findings.warn(f"In {row.spot}: {warning}")
        return thing

    def _start(self, session: int | None, needed_by: Row) -> None:
        """Add a play session that is missing."""
        if session is not None and session not in self._places.sessions:
            self._add(self._session_rows.get(session) or Row(needed_by.spot, SESSIONS, {"number": session}), None)

    def _enter(self, row: Row) -> None:
        if row.kind is SESSIONS:
            self._enter_session(row)
        elif row.thing is None:
            self._add(row, self._places.of_row(row))
        elif (state := self._transaction.get(row.thing)) is None:
            self.findings.warn(f"What {row.spot} holds, {row.name}, was struck, and is not brought back.")
        elif kind_of(state) is not row.kind:
            if row.in_a_roster and len(row.values) == 1:  # a faction holds Assets too
                return
            cause = f"{row.name} is already a {kind_of(state).type}, so it can't be a {row.kind.type}."
            raise Refusal(
                cause,
                f"Name it differently, or first {action('rename', row.thing, 'NEW_NAME')}.",
                code="already_exists",
            )
        elif (wanted := self._with_ids(row, add=row.kind is not BATTLES)) is not None:
            self._edit(row, Edit(self._records, self.findings, row, wanted, state))

    def _enter_session(self, row: Row) -> None:
        number = row.values["number"]
        if number not in self._places.sessions:
            self._add(row, None)
        elif session := self._sessions.get(number):
            held = self._records.values(session)
            changed = {}
            for name, value in row.values.items():
                if value != held[name] and value in self._records.ever_of_session(number, name):
                    since = changed_since(self._reading.called(name), words(None, value), words(None, held[name]))
                    self.findings.warn(f"In {row.spot}, play session {number} {since}")
                elif value != held[name]:
                    changed[name] = value
            self._run(row, commands.edits(SESSIONS, number, changed, {}))
            self.changes.edited(row, changed, held, {}, {})

    def _add(self, row: Row, session: int | None) -> None:
        self._start(session, row)
        wanted = self._with_ids(row, add=True)
        if wanted is None:
            return
        if "party" in wanted and wanted.get("kind") != "pact":
            advice = f"{flag('set', 'kind=pact')} makes each row one, and {flag('column', 'party=')} leaves it unread."
            self.findings.fault(row.spot, row.columns("party"), "Only a pact has further parties.", advice)
            return
        wanted = {
            name: v
            for name, v in wanted.items()
            if name not in commands.LAST or not same(row.kind.by_name[name], v, None)
        }
        thing = self._run(row, [commands.add(row, wanted)], session)
        if row.kind is SESSIONS:
            self._places.started(wanted["number"])
        else:
            row.thing, self._later[row] = thing, wanted
            twin = None if row.kind is BATTLES else self.names.add(thing, row.name)
            if twin and not row.id:
                accents = f"“{row.name}” is new, and differs from “{twin}” only by accents or a full stop."
                self.findings.warn(f"In {row.spot}, {accents}")
            self._run(row, commands.notes_and_narration(row.kind, thing, wanted), session)
        for name in _FILLED_IN.intersection(row.blanks):
            self._filled_in.setdefault((row.spot.table, name), {})[row.spot] = (
                self._places.own if name == "session" else 0
            )
        self.changes.added(row, wanted)

    def _edit(self, row: Row, edit: Edit) -> None:
        self._later[row] = edit.changed
        self._run(row, edit.calls())
        reworded = {"secret-note": edit.reworded[1]} if edit.reworded else {}
        about = {"about": None} if edit.withdraws_about else {}
        own = dict.fromkeys(edit.withdrawn) | edit.own
        self.changes.edited(row, about | edit.changed | reworded, edit.held, own, edit.held_own)

    def _enrol(self, rows: Sequence[Row]) -> None:
        """Characters join their factions once those that the file lists are in, many to a command."""
        joining: dict[str, list[Row]] = {}
        for row in rows:
            for name in () if row.spot in self.findings.bad else self._later.get(row, {}).get("faction", ()):
                with self._blaming(row, _holding(row, "faction", name)):
                    joining.setdefault(self._find(row, CHARACTERS.by_name["faction"], name, FACTIONS), []).append(row)
        for faction, members in joining.items():
            already = set(getattr(self._transaction.get(faction), "members", ()))
            new = [row for row in dict.fromkeys(members) if row.thing not in already]
            for first in range(0, len(new), limits.MAX_ITEMS):
                self._join(faction, new[first : first + limits.MAX_ITEMS])

    def _join(self, faction: str, rows: Sequence[Row]) -> None:
        """If they are refused together, each is tried alone to find whose row is bad."""
        try:
            self._run(rows[0], [commands.join(faction, rows)])
        except Refusal:
            for row in rows:
                with self._blaming(row, row.columns("faction")):
                    self._run(row, [commands.join(faction, [row])])

    def _with_ids(self, row: Row, add: bool) -> Values | None:
        """The row's values, with an id for each name; `add` adds what is missing. None if a name is bad."""
        wanted, faults = dict(row.values), len(self.findings.faults)
        for name, value in row.values.items():
            field = row.kind.by_name[name]
            if not field.id_prefix or name == "winner":
                continue
            things = []
            for text in value if field.many else [value]:
                with self._blaming(row, _holding(row, name, text)):
                    if add and name not in ("faction", *commands.TIES):
                        things.append(self._find(row, field, text, self._kind_to_add(field)))
                    else:
                        things.append(self.names.find(field.id_prefix, text) or text)
            wanted[name] = tuple(dict.fromkeys(things)) if field.many else next(iter(things), None)
        if row.kind is BATTLES and row.spot not in self.findings.bad:
            with self._blaming(row, row.columns("winner") + row.columns("result")):
                wanted["result"] = commands.stated_result(wanted, lambda text: self.names.find("C", text))
                wanted.pop("winner", None)
        return wanted if len(self.findings.faults) == faults else None

    def _kind_to_add(self, field: Field) -> Kind | None:
        if self._reading.add_missing is None or field.id_prefix == "L":
            return None
        if field.id_prefix == "W":
            return WORLDS
        return CHARACTERS if field.name in ("leader", "heir") else KINDS[f"{self._reading.add_missing}s"]

    def _find(self, row: Row, field: Field, name: str, kind_to_add: Kind | None) -> str:
        """What a name in a cell means, added if need be."""
        letter = field.id_prefix
        if thing := self.names.find(letter, name):
            return thing
        if (spot := self.names.spots.get((letter, name_key(name)))) in self.findings.bad:
            raise Refusal(f"“{name}” is missing, because {spot} is bad.", "", code="not_found")
        several = re.split(r"[,;&]| and ", name)
        if several[1:] and all(self.names.is_known(letter, each.strip()) for each in several):
            advice = "Part them with commas." if field.many else "Give each a row of their own, or keep one."
            refusal = Refusal(f"“{name}” names {len(several)}, where one is wanted.", advice, code="bad_file")
            raise StrangeCell(refusal, field, name)
        if kind_to_add is None:
            noun = "character or faction" if letter == "C" else NOUNS[letter]
            adding = f"{flag('add_missing', 'character')} or {flag('add_missing', 'faction')} adds whoever is missing"
            advice = "Import the Liens first." if letter == "L" else f"{adding}, and any missing world."
            near = self.names.nearest(letter, name)
            cause = f"No {noun} is called “{name}”." + (f" Did you mean {listing(near, 'or')}?" if near else "")
            refusal = Refusal(cause, advice, code="not_found")
            raise StrangeCell(refusal, field, name, next(iter(near), ""))
        added = Row(row.spot, kind_to_add, {"name": name})
        self._add(added, self._places.of_name(letter, name, row))
        self.names.list_rows([added])
        return added.thing or ""


def _pretence(draft: Draft) -> Run:
    return lambda command: (draft.new_id(command.creates) if command.creates else "", [])


def _holding(row: Row, field: str, text: str) -> list[str]:
    """Of the columns that feed a field, those that hold a text."""
    table = row.spot.table
    places = [place for place, cell in row.cells.items() if place in table.read and text in cell]
    return [table.label(place) for place in places if table.read[place].name == field] or row.columns(field)


def _mentioned(row: Row, cause: str) -> list[str]:
    table = row.spot.table
    mentioned = [
        table.label(place)
        for place, cell in row.cells.items()
        if place in table.read and len(cell) < len(cause) and re.search(rf"(?<!\w){re.escape(cell)}(?!\w)", cause, re.I)
    ]
    return mentioned or row.columns(row.kind.first.name)
