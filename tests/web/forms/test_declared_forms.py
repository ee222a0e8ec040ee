"""Forms and offers are made from the declarations and the decisions, with no list of their own."""

from typing import Annotated

import pytest

from campaign import Campaign
from campaign.api.declarations import DECLARED, Param, command
from campaign.api.parameters import Who
from campaign.api.receipts import thing_receipt
from campaign.ledger import events as ev
from campaign.play import ledger
from campaign.store.store import Store
from tests.web.support import entries


@pytest.fixture
def knighting(monkeypatch):
    """A command that the table has never heard of."""

    @command("Oru")
    def character_knight(self, who: Who, *, order: Annotated[str, Param("Which.", "star|garter")] = "star"):
        with self._command() as context:
            edited = ev.CharacterEdited(character=context.who(who), player="Crown", tagged=(order,), untagged=())
            return thing_receipt(ledger.edit(context.draft, edited), context.finish())

    monkeypatch.setattr(Campaign, "character_knight", character_knight, raising=False)
    yield
    del DECLARED["character_knight"]


def test_a_new_command_has_a_form_and_is_offered_where_its_checks_pass(table, c, knighting):
    c.faction_add("The Weir")
    gm, link = table.phone(), "/forms/character_knight?of="
    assert link in gm.go("/characters/C2").page.text
    assert link not in gm.go("/characters/C5").page.text  # a faction has no player
    assert link not in table.phone("Ben").go("/characters/C2").page.text
    assert "Garter" in gm.go(link + "C2").text
    gm.send("character_knight", order="garter")
    assert c.show("C2")["tags"] == ["garter"]


def test_only_the_hurt_are_offered_healing(table, c):
    c.fight("local", "a duel", by="Ines", against=["Oru", "Bo"], result="won", maim="Oru", hurt="Bo")
    gm = table.phone()
    assert "character_heal" not in gm.go("/characters/C2").forms and "character_heal" in gm.go("/characters/C3").forms


def test_no_battle_is_offered_under_a_war_that_is_over(table, c):
    c.lien_add("Salt War", bearer="Ines", owed_to="Oru", kind="war")
    gm = table.phone()
    assert "Record a battle" in gm.go("/liens/L1").text
    c.lien_discharge("L1")
    assert "Record a battle" not in gm.go("/liens/L1").text


def test_a_notes_edit_can_be_placed(table, c):
    c.session_start()
    note = c.note_add("He toasted the Regent")["id"]
    c.session_start()
    gm = table.phone().go(f"/forms/note_edit?of={note}")
    gm.send("note_edit", text="He toasted the Empress", late_session="1").send("preview")
    assert "Empress" in c.log(session=1, story=True)["entries"][-1]["summary"]


@pytest.mark.parametrize("method", ["import_sheet", "rules_adopt", "voice_adopt", "backup"])
def test_no_form_names_a_file_on_the_server(table, c, method):
    gm, before = table.phone(), entries(c)
    gm.go(f"/forms/{method}", 404)
    action, data = gm.go("/forms/world_add").filled("world_add")
    assert "no such form" in gm.post(action, data | {"command": method}, 422).text and entries(c) == before


def test_no_everyday_page_takes_a_snapshot(table, c, monkeypatch):
    c.session_start()
    gm, asked, begin = table.phone(), [], Store.transaction

    def noting(store, *, write, long=False):
        asked.append(long)
        return begin(store, write=write, long=long)

    monkeypatch.setattr(Store, "transaction", noting)
    for path in ("/", "/ledger", "/search", "/log", "/forms/fight", "/scenes/new", "/reports"):
        gm.go(path)
    gm.go("/forms/session_edit?of=P1").send("session_edit", title="Dusk", date="2026-03-14").send("preview")
    assert asked and not any(asked)
    for searched in ("/search", "/ledger", "/scenarios", "/log"):  # these may read everything, and so hold up no writer
        asked.clear()
        gm.go(f"{searched}?search=a")
        assert any(asked)
