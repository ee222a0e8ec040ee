"""What a row changes in a thing that is already there. Nothing is removed, revealed or brought back.

A value that a field once had, and no longer has, is taken for an old sheet's, and is not put back.
"""

from collections.abc import Iterator
from typing import Any

from campaign.ledger.events import NoteEdited, NoteWritten
from campaign.ledger.headings import name_key, naming
from campaign.ledger.things import Note
from campaign.sheets import commands, lists
from campaign.sheets.commands import MethodCall
from campaign.sheets.comparisons import missing, normal, same, words
from campaign.sheets.findings import Findings
from campaign.sheets.headings import key, known
from campaign.sheets.kinds import ASSETS, BATTLES, LIENS, NOTE, SECRET, Field
from campaign.sheets.records import Records, Values
from campaign.sheets.rows import Row
from campaign.views.visibility.lookup import in_force
from combat.refusal import Refusal
from combat.spelling import action, prose


def changed_since(field: str, was: str, now: str) -> str:
    """What is said of a thing whose row holds a value that it no longer has."""
    return f"has had its {field} changed from {was} to {now}, and is left so."


class Edit:
    """The difference between a row and the thing that it means.

    `changed` has the fields to set, and of a list only the items to add. `own` has the group's own fields to set.
    `reworded` is a secret note's id and its new text. What is left as it is gets a warning.
    A public text that the row now keeps for facilitators goes: the description, or the `withdrawn` own fields.
    """

    def __init__(self, records: Records, findings: Findings, row: Row, wanted: Values, state: Any) -> None:
        self.held, self.held_own = records.values(state), {name_key(k): v for k, v in records.own(state).items()}
        self.changed: Values = {}
        self.own: dict[str, str] = {}
        self.reworded: tuple[str, str] | None = None
        self._findings, self._called = findings, row.spot.table.reading.called
        self._records, self._row, self._state, self._name_of = records, row, state, records.view.name
        private = {text for place, text in row.cells.items() if row.spot.table.is_private(place)}
        private -= {wanted.get("about"), *row.own.values()}
        self.withdraws_about = self.held.get("about") in private
        self.withdrawn = [name for name, text in records.own(state).items() if text in private]
        self._check_is_not_public(wanted)
        if SECRET.name in wanted:
            self._compare_secret(wanted[SECRET.name])
        wanted = {name: value for name, value in wanted.items() if name != SECRET.name}
        if row.kind is BATTLES:
            self._compare_battle(wanted)
        elif fate := self._fate(wanted):
            self._warn(f"has been {fate}, and is left as it is.")
        else:
            for name, text in row.own.items():
                self._compare_own(name, text)
            for name, value in wanted.items():
                self._compare(row.kind.by_name[name], value)

    def calls(self) -> Iterator[MethodCall]:
        """The commands that make the change. What is withdrawn goes as if the thing had never had it."""
        kind, thing = self._row.kind, self._state.id
        if self.withdraws_about or self.withdrawn:
            cleared = {"about": "" if self.withdraws_about else None, "fields": dict.fromkeys(self.withdrawn, "")}
            yield MethodCall(f"{kind.type}_edit", (thing,), {**cleared, "all_along": True})
        yield from commands.edits(kind, thing, self.changed, self.own)
        yield from commands.notes_and_narration(kind, thing, self.changed)
        if self.reworded:
            yield MethodCall("note_edit", self.reworded)

    def _warn(self, text: str, advice: str = "") -> None:
        spot, thing = str(self._row.spot), self._state.id
        self._findings.warn(f"{spot[0].upper()}{spot[1:]}: {self._name_of(thing)} ({thing}) {text}", advice)

    def _words(self, field: Field, value: Any) -> str:
        return words(field, value, self._name_of)

    def _check_is_not_public(self, wanted: Values) -> None:
        """Refuse to keep a column such as House for facilitators, while the field that it once fed shows its text."""
        table, thing = self._row.spot.table, self._state.id
        for place, text in self._row.cells.items():
            field = known(self._row.kind).get(key(table.headings[place])) if table.is_private(place) else None
            if field and field.name not in (*wanted, "about", NOTE.name) and normal(field, self.held[field.name]):
                held = self.held[field.name] if field.many else [self.held[field.name]]
                shown = {name_key(self._name_of(each) if field.id_prefix else str(each)) for each in held}
                if not shown.isdisjoint(map(name_key, [text, *lists.items(text, quoted=False)])):
                    raise Refusal(
                        f"Players already see “{text[:40]}” as the {self._called(field.name)} "
                        f"of {self._name_of(thing)}.",
                        f"First {action('undo')} the import that showed it, then import it as a secret note.",
                        code="wrong_state",
                    )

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

    def _compare_secret(self, secret: bool) -> None:
        thing, held = self._state.id, self.held[SECRET.name]
        if held and not secret:
            self._warn("stays secret.", f"{action('reveal', thing)} reveals it.")
        elif secret and not held and self._records.was_revealed(thing):
            self._warn("has been revealed, and stays public.", f"{action('conceal', thing)} makes it secret.")
        elif secret and not held:
            self.changed[SECRET.name] = True

    def _compare_own(self, name: str, text: str) -> None:
        held = self.held_own.get(name_key(name))
        if held == text:
            return
        details = (detail for state in self._records.past(self._state.id) for detail in state.details)
        if any((name_key(was), value) == (name_key(name), text) for was, value in details):
            self._warn(changed_since(name, words(None, text), words(None, held)))
        else:
            self.own[name] = text

    def _compare(self, field: Field, value: Any) -> None:
        name, held, state = field.name, self.held[field.name], self._state
        if field.holds == "note":
            self._compare_notes(value)
        elif name == "party":
            if new := missing(field, value, state.parties):
                self._warn(f"does not bind {self._words(field, new)}, and a pact's parties are left as they are.")
        elif field.many and field.holds != "scale":
            new = missing(field, value, held)
            lost = [item for item in new if self._once_had(field, item)]
            if lost:
                self._warn(f"no longer has the {self._called(name)} {self._words(field, tuple(lost))}, and is left so.")
            if added := tuple(item for item in new if item not in lost):
                self.changed[name] = added
        elif field is self._row.kind.first:
            if self._row.by_id and value != held and value in self._records.names_ever(state):
                self._warn(f"was once called {value}, and is left so.", f"{action('rename', state.id)} renames it.")
            elif self._row.by_id and value != held:
                self.changed[name] = value
        elif same(field, value, held) or (name == "status" and not in_force(state)):
            pass
        elif name == "session":
            self._warn(f"stays in play session {held}.", f"{action('move', state.id, session=value)} moves it.")
        elif any(same(field, value, had) for had in self._records.ever(state.id, name)):
            self._warn(changed_since(self._called(name), self._words(field, value), self._words(field, held)))
        else:
            self.changed[name] = value

    def _once_had(self, field: Field, item: str) -> bool:
        if field.name == "faction":
            if item not in self._records.view.ledger.filed(naming("C", self._state.id)):
                return False
            return any(self._state.id in faction.members for faction in self._records.past(item))
        return any(not missing(field, [item], had) for had in self._records.ever(self._state.id, field.name))

    def _compare_notes(self, texts: tuple[str, ...]) -> None:
        """In this campaign's own export, one new text in place of one that was exported is an edit.

        Never of a character's note, since they would then read it.
        """
        thing = self._state.id
        held = self._records.secret_notes(thing)
        notes = self._records.view.ledger.filed(naming("E", thing))
        events = (event for note in notes for _, event in self._records.history(note))
        ever = {event.text for event in events if isinstance(event, NoteWritten | NoteEdited)}
        standing = {note.id: note for note in self._records.view.ledger.naming(Note, thing) if not note.removed}
        if ever.intersection(texts) - {note.text for note in standing.values()}:
            self._warn("has had that secret note reworded or removed, and is left so.")
        new = tuple(dict.fromkeys(text for text in texts if text not in ever))
        gone = [note for note, text in held.items() if note in self._row.notes and text not in texts]
        only_its_own_columns = not self._row.spot.table.rest and all(
            key(heading).startswith(key(NOTE.name)) for heading in self._row.columns(NOTE.name)
        )
        if self._row.by_id and only_its_own_columns and len(new) == len(gone) == 1 and standing[gone[0]].by is None:
            self.reworded = gone[0], new[0]
        elif new:
            self.changed["secret-note"] = new

    def _compare_battle(self, wanted: Values) -> None:
        s, held, why = self._state.id, self.held, prose("WHY")
        titles = map(name_key, (held["title"], *self._state.former))
        fields = [BATTLES.by_name[name] for name in wanted if name != "title"]
        differing = [field for field in fields if not same(field, wanted[field.name], held[field.name])]
        differing += [] if name_key(wanted["title"]) in titles else [BATTLES.first]
        if self._state.outcome is None:
            self._warn("has been overturned, and is left as it is.")
        elif differing:
            names = {field.name for field in differing}
            amended = {name: wanted[name] for name in ("result", "rating") if name in names}
            remedies = [action("amend", s, **amended, reason=why), action("overturn", s, reason=why)]
            remedies += [action("narrate", s, prose("TEXT"))] if "about" in names else []
            remedies += [action("rename", s, prose("TITLE"))] if "title" in names else []
            there = "; ".join(f"{self._called(each.name)}: {self._words(each, held[each.name])}" for each in differing)
            self._warn(
                f"is already recorded otherwise ({there}), and is never rewritten.", f"Use {' or '.join(remedies)}."
            )
