"""What a row changes in a thing that is already there. Nothing is removed, revealed or brought back."""

from typing import Any

from campaign.ledger.events import NoteEdited, NoteWritten
from campaign.ledger.headings import name_key, naming
from campaign.ledger.things import Note
from campaign.sheets.comparisons import missing, same, words
from campaign.sheets.kinds import ASSETS, BATTLES, LIENS, Field
from campaign.sheets.records import Records, Values
from campaign.sheets.remarks import Remark
from campaign.sheets.rows import Row
from campaign.views.lookup import in_force
from combat.spelling import action, prose

# Play changes these. So a value that one has had before is taken for an old sheet's, and is not put back.
_OF_PLAY = ("owed-to", "leader", "ruler", "guarantor", "condition")


class Edit:
    """`changed` has the fields to set, and of a list only the items to add. `own` has the group's own fields to set.

    `reworded` is a secret note's id and its new text. The `warnings` say what was left as it is.
    """

    def __init__(self, records: Records, row: Row, wanted: Values, state: Any) -> None:
        self.held, self.held_own = records.values(state), {name_key(k): v for k, v in records.own(state).items()}
        self.changed: Values = {}
        self.own: dict[str, str] = {}
        self.reworded: tuple[str, str] | None = None
        self.warnings: list[Remark] = []
        self._records, self._row, self._state, self._name_of = records, row, state, records.view.name
        if row.kind is BATTLES:
            self._compare_battle(wanted)
        elif fate := self._fate(wanted):
            self._warn(f"has been {fate}, and is left as it is.")
        else:
            self.own = {name: text for name, text in row.own.items() if self.held_own.get(name_key(name)) != text}
            for name, value in wanted.items():
                self._compare(row.kind.by_name[name], value)

    def _warn(self, text: str, advice: str = "") -> None:
        spot, thing = str(self._row.spot), self._state.id
        self.warnings.append(Remark(f"{spot[0].upper()}{spot[1:]}: {self._name_of(thing)} ({thing}) {text}", advice))

    def _fate(self, wanted: Values) -> str | None:
        """What has become of an Asset or a Lien, if the row does not know of it."""
        if self._row.kind not in (ASSETS, LIENS):
            return None
        side, state = self._row.kind.fields[1].name, self._state
        ended = ("spent", "destroyed") if self._row.kind is ASSETS else (state.status, self.held["status"])
        if not in_force(state) and wanted.get("status") not in ended:
            return str(state.status)
        if wanted[side] != self.held[side] and wanted[side] in self._records.ever(state.id, side):
            return f"passed to {self._name_of(self.held[side])}"
        return None

    def _compare(self, field: Field, value: Any) -> None:
        name, held, state = field.name, self.held[field.name], self._state
        if field.holds == "note":
            self._compare_notes(value)
        elif field.many and field.holds != "scale":
            new = missing(field, value, held)
            lost = [item for item in new if self._once_had(field, item)]
            if lost:
                self._warn(f"no longer has the {name} {words(field, tuple(lost), self._name_of)}, and is left so.")
            if added := tuple(item for item in new if item not in lost):
                self.changed[name] = added
        elif field is self._row.kind.first:
            if self._row.by_id and value != held and value in state.former:
                self._warn(f"was once called {value}, and is left so.", f"{action('rename', state.id)} renames it.")
            elif self._row.by_id and value != held:
                self.changed[name] = value
        elif same(field, value, held) or (name == "status" and not in_force(state)):
            pass
        elif name == "secret" and held:
            self._warn("stays secret.", f"{action('reveal', state.id)} reveals it.")
        elif name == "secret" and (not self._row.by_id or True in self._records.ever(state.id, name)):
            self._warn("stays public, as it is already known.", f"{action('conceal', state.id)} makes it secret.")
        elif name == "session":
            self._warn(f"stays in play session {held}.", f"{action('move', state.id, session=value)} moves it.")
        elif name in _OF_PLAY and value in self._records.ever(state.id, name):
            was, now = (words(field, each, self._name_of) for each in (value, held))
            self._warn(f"has had its {name} changed from {was} to {now}, and is left so.")
        else:
            self.changed[name] = value

    def _once_had(self, field: Field, item: str) -> bool:
        if field.name == "faction":
            if item not in self._records.view.ledger.filed(naming("C", self._state.id)):
                return False
            return any(self._state.id in faction.members for faction in self._records.past(item))
        return field.name == "conditions" and any(item in had for had in self._records.ever(self._state.id, field.name))

    def _compare_notes(self, texts: tuple[str, ...]) -> None:
        """In this campaign's own export, one new text in place of one old is an edit.

        Never of a character's note, since they would then read it.
        """
        timeline, thing = self._records.view.timeline, self._state.id
        naming_it = self._records.view.ledger.naming(Note, thing)
        notes = {note.id: note for note in naming_it if thing in note.on}
        ever = {
            event.text
            for note in notes
            for entry, event in timeline.events(note)
            if isinstance(event, NoteWritten | NoteEdited) and timeline.counts(entry)
        }
        new = tuple(dict.fromkeys(text for text in texts if text not in ever))
        gone = [note for note, text in self._records.secret_notes(thing).items() if text not in texts]
        if self._row.by_id and len(new) == len(gone) == 1 and notes[gone[0]].by is None:
            self.reworded = gone[0], new[0]
        elif new:
            self.changed["secret-note"] = new

    def _compare_battle(self, wanted: Values) -> None:
        s, held, why = self._state.id, self.held, prose("WHY")
        titles = map(name_key, (held["title"], *self._state.former))
        fields = [BATTLES.by_name[name] for name in wanted if name not in ("title", "winner")]
        differing = [field for field in fields if not same(field, wanted[field.name], held[field.name])]
        differing += [] if name_key(wanted["title"]) in titles else [BATTLES.first]
        if self._state.outcome is None:
            self._warn("has been overturned, and is left as it is.")
        elif differing:
            names = {field.name for field in differing}
            amended = {name: wanted[name] for name in ("result", "rating") if name in names}
            commands = [action("amend", s, **amended, reason=why), action("overturn", s, reason=why)]
            commands += [action("narrate", s, prose("TEXT"))] if "about" in names else []
            commands += [action("rename", s, prose("TITLE"))] if "title" in names else []
            there = "; ".join(f"{field.name}: {words(field, held[field.name], self._name_of)}" for field in differing)
            self._warn(
                f"is already recorded otherwise ({there}), and is never rewritten.", f"Use {' or '.join(commands)}."
            )
