"""Factions, notes, succession and the calendar."""

from typing import Annotated

from campaign import results
from campaign.api import tellings
from campaign.api.base import CampaignBase
from campaign.api.declarations import THINGS, Param, command, reading
from campaign.api.descriptions import changed_words, new_words
from campaign.api.names import NameLookup, several
from campaign.api.parameters import (
    About,
    AllAlong,
    NewName,
    OwnFields,
    Who,
)
from campaign.api.receipts import faction_receipt, note_receipt, party_receipt, thing_receipt
from campaign.ledger import events as ev
from campaign.ledger import limits
from campaign.ledger.things import Note, in_id_order, stakeholders
from campaign.play import ledger, policy, succession
from campaign.play.policy import CHARACTER
from campaign.views.visibility.known_things import KnownThings
from campaign.views.visibility.lookup import find_note
from combat.effects import Names

Leader = Annotated[str | None, Param("A member who knows its secrets and acts for it.", "WHO")]
Members = Annotated[Names, Param("A character who belongs to it.", "WHO", flag="member", cleared_by="drop")]
NoteText = Annotated[str, Param("Up to 20,000 characters.", "TEXT", label="The note")]
NoteName = Annotated[str | int, Param("The note, by its entry.", "E")]


class PoliticsCommands(CampaignBase):
    _heading = "The ledger"

    @command('"House Vane" --leader Ines --member Kade')
    def faction_add(
        self,
        name: NewName,
        *,
        leader: Leader = None,
        members: Members = (),
        about: About = None,
        fields: OwnFields = None,
    ) -> results.FactionReceipt:
        """Add a House, a guild or any other party that holds, owes and fights."""
        with self._command() as context:
            head = context.maybe(leader, "C")
            added = ev.FactionAdded(
                character=context.draft.new_id("C"),
                name=limits.name(name),
                leader=head,
                members=tuple(in_id_order(filter(None, [head, *context.group(members)]))),
                **new_words(about, fields),
            )
            return faction_receipt(ledger.enter(context.draft, added), context.finish())

    @command('"House Vane" --leader Kade --drop Ines', on=("faction",))
    def faction_edit(
        self,
        name: Annotated[str, Param("The faction.", "WHO")],
        *,
        leader: Leader = None,
        members: Members = (),
        drop: Annotated[Names, Param("A member who leaves.", "WHO")] = (),
        about: About = None,
        fields: OwnFields = None,
        all_along: AllAlong = False,
    ) -> results.FactionReceipt:
        """Change a faction's leader, members or description. An empty --leader clears it."""
        with self._command() as context:
            edited = ev.FactionEdited(
                character=context.find(name, "C", lambda each: getattr(each, "is_faction", False)),
                leader=context.who_or_cleared(leader),
                joined=tuple(context.group(members)),
                dropped=tuple(context.group(drop)),
                **changed_words(about, fields),
            )
            return faction_receipt(context.edit(edited, all_along), context.finish())

    @command(
        '"He toasted the Regent." --on Oru',
        who=CHARACTER,
        on=THINGS["THING"],
        guard=lambda names, thing: tellings.check_not_missing(names, None, [thing] if thing else []),
    )
    def note_add(
        self,
        text: NoteText,
        *,
        on: Annotated[Names, Param("What it concerns. It shows there.", "THING")] = (),
        by: Annotated[str | None, Param("The character who wrote it.", "WHO")] = None,
        secret: Annotated[bool, Param("For facilitators, and whoever wrote it.")] = False,
        to: Annotated[
            Names, Param("Send it as a letter: a secret note that they are told.", "WHO", label="As a letter to")
        ] = (),
    ) -> results.NoteReceipt:
        """Write a note in this play session, or a letter."""
        with self._command() as context:
            things, readers = in_id_order(context.find(thing, "CALWS") for thing in several(on)), context.group(to)
            author = tellings.author(context, by, things)
            tellings.check_not_missing(context, author, things)
            note, text = f"E{context.draft.entry}", limits.text(text, "note")
            written = ev.NoteWritten(note=note, text=text, on=tuple(things), by=author, secret=secret or bool(readers))
            ledger.enter(context.draft, written)
            if readers:
                tellings.tell(context, note, author, readers)
            return note_receipt(note, context.finish())

    @command(
        "Cipher --to Oru --by Ines",
        who=CHARACTER,
        on=("asset", "lien", "scenario", "note"),
        guard=tellings.check_is_secret,
    )
    def tell(
        self,
        thing: Annotated[str, Param("A secret Asset, Lien, scenario or note.", "THING")],
        *,
        to: Annotated[Names, Param("Who is told. For a faction, that is its leader.", "WHO", label="Tell it to")],
        by: Annotated[str | None, Param("Who tells it.", "WHO", label="Told by")] = None,
        members: Annotated[
            bool, Param("Also tell each present member of a faction that is told.", label="And a faction's members")
        ] = False,
    ) -> results.ThingReceipt:
        """Show a secret to chosen people. Nobody else learns that it was told."""
        with self._command() as context:
            secret = context.find(thing, "ALSE", lambda each: getattr(each, "secret", False))
            tellings.tell(context, secret, tellings.author(context, by, [secret]), context.group(to), members)
            return thing_receipt(secret, context.finish())

    @command('E12 "He toasted the Empress."', who=CHARACTER, on=("note",))
    def note_edit(self, note: NoteName, text: NoteText) -> results.NoteReceipt:
        """Replace a note's text. Players are shown only the new one."""
        with self._command() as context:
            edited = ev.NoteEdited(note=_own_note(context, note), text=limits.text(text, "note"))
            return note_receipt(ledger.edit(context.draft, edited), context.finish())

    @command("E12", who=CHARACTER, on=("note",))
    def note_remove(self, note: NoteName) -> results.NoteReceipt:
        """Remove a note. Only a facilitator's log keeps it."""
        with self._command() as context:
            removed = ev.NoteRemoved(note=_own_note(context, note))
            return note_receipt(ledger.enter(context.draft, removed), context.finish())

    @command("Oru --heir Kade --except Signet", guard=lambda names, who: succession.check_leaves_any(names.draft, who))
    def character_succeed(
        self,
        who: Who,
        *,
        heir: Annotated[str, Param("Who takes their place.", "HEIR", label="The heir")],
        except_: Annotated[
            Names, Param("Something that does not pass.", "THING", label="The heir takes everything but")
        ] = (),
    ) -> results.PartyReceipt:
        """Hand someone's Assets, Liens, worlds and factions to their heir."""
        with self._command() as context:
            giver, taker = context.who(who), context.who(heir)
            kept = {context.find(thing, "CALW", lambda each: giver in stakeholders(each)) for thing in several(except_)}
            succession.succeed(context.draft, giver, taker, kept)
            context.default_cause(context.draft.character(giver).died_in)
            return party_receipt(taker, context.finish())

    @command("Oru")
    def character_retire(self, who: Who) -> results.PartyReceipt:
        """Take someone out of play, unharmed."""
        with self._command() as context:
            retired = ev.CharacterRetired(character=context.who(who))
            return party_receipt(ledger.enter(context.draft, retired), context.finish())

    @command("Oru")
    def character_recall(self, who: Who) -> results.PartyReceipt:
        """Bring someone back from retirement."""
        with self._command() as context:
            recalled = ev.CharacterRecalled(character=context.who(who))
            return party_receipt(ledger.enter(context.draft, recalled), context.finish())

    @reading("--public")
    def calendar(self) -> results.Calendar:
        """List the battles still to occur or be confirmed, and the Liens that fall due."""
        from campaign.views.things.calendar import upcoming

        with self._view() as view:
            return {"items": list(upcoming(view))}


def _own_note(context: NameLookup, name: str | int) -> str:
    note = context.find(find_note(context.view, name), "E")
    told = bool(KnownThings(context.view.transaction, None).tellings(note))
    policy.check_wrote(context.draft.find(Note, note), told, context.view.viewer)
    return note
