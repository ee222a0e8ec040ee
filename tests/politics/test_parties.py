"""Factions, succession, retirement, captors, and what players may do for themselves."""

import pytest

from campaign.api.table import TableReadings
from tests.support import refused


@pytest.fixture
def house(c):
    return c.faction_add("House Vane", leader="Ines", members="Bo")["id"]


def test_a_leader_knows_a_factions_secrets_and_acts_for_it(c, house):
    c.asset_add("Vault", holder=house, secret=True)
    assert [len(c.seen_by(who).list("assets")["items"]) for who in ("Ines", "Bo")] == [1, 0]
    with refused(c, "not your character"):
        c.seen_by("Bo").lien_add("A tithe", bearer=house)
    assert c.seen_by("Ines").lien_add("A tithe", bearer=house)["bearer"] == house
    c.character_edit("Ines", player="Sam")
    assert TableReadings(c).seat(c.link_issue("Sam")["links"][0]["url"].rpartition("/")[2])["characters"] == [
        "C1",
        house,
    ]
    assert c.faction_edit(house, drop="Ines")["leader"] is None
    assert c.seen_by("Ines").list("assets")["items"] == []


def test_editing_a_faction_as_a_character_returns_the_faction(c, house):
    edited = c.character_edit(house, tags="Loyalist")
    assert (edited["type"], edited["tags"]) == ("faction", ["Loyalist"])


def test_a_faction_has_no_player_no_conditions_and_no_faction_for_a_member(c, house):
    scores = {"abilities": (3, 3), "opponent_abilities": (1, 1), "risk": "deadly"}
    for act in (
        lambda: c.character_kill(house),
        lambda: c.character_edit(house, player="Sam"),
        lambda: c.faction_add("League", members=house),
        lambda: c.fight("local", "seize it", by="Oru", against=house, capture=house),
        lambda: c.scene_open("Riot", by="Oru", opponent="House Vane", **scores),
    ):
        with refused(c, "House Vane is a faction"):
            act()
    with refused(c, "not a faction"):
        c.faction_edit("Oru", members="Bo")
    with refused(c, "is taken"):
        c.character_add("house vane")


def test_factions_are_listed_apart_and_by_their_members(c, house):
    c.world_add("Brine", ruler=house)
    assert [len(c.list(kind)["items"]) for kind in ("characters", "factions")] == [4, 1]
    assert [each["id"] for each in c.list("characters", faction=house)["items"]] == ["C1", "C3"]
    assert [each["id"] for each in c.list("factions", member="Bo")["items"]] == [house]
    assert [each["id"] for each in c.list("worlds", ruler=house)["items"]] == c.show(house)["worlds"] == ["W1"]
    assert c.show("Bo")["factions"] == [house]


def test_an_heir_takes_everything_and_learns_its_secrets(c, house):
    c.character_edit("Ines", player="Sam")
    c.asset_add("Needle", holder="Ines", secret=True)
    c.asset_add("Vault", holder=house, secret=True)
    c.asset_add("Locket", holder="Ines")
    c.asset_add("Own knife", holder="Kade", secret=True)
    c.lien_add("Owed", bearer="Oru", owed_to="Ines")
    c.lien_add("Between", bearer="Kade", owed_to="Ines")
    c.lien_add("Pledge", bearer="Oru", owed_to="Bo", guarantor="Ines", secret=True)
    c.world_add("Brine", ruler="Ines")
    heir = c.character_succeed("Ines", heir="Kade", except_="Locket")
    assert (heir["assets"], heir["owed"], heir["guarantees"]) == (["A1", "A4"], ["L1"], ["L3"])
    assert (heir["player"], heir["worlds"], c.show(house)["leader"]) == ("Sam", ["W1"], "C4")
    assert (c.show("Between")["status"], c.show("Ines")["assets"]) == ("discharged", ["A3"])
    assert heir["disclosed"] == [{"id": thing, "to": ["C4"]} for thing in ("A1", "A2", "L3")]
    assert "Needle" not in c.seen_by().show(heir["entry"])["summary"]


def test_overturning_a_killing_reaches_the_succession(c):
    c.asset_add("Seal", holder="Oru")
    c.fight("local", "run him through", by="Ines", against="Oru", kill="Oru", agreed=True)
    entry = c.character_succeed("Oru", heir="Bo")["entry"]
    assert [(each["id"], each["verdict"]) for each in c.impact("S1")["affected"]] == [(entry, "broken")]
    for thing in ("Seal", "Bo"):
        assert any("run him through" in cause["text"] for cause in c.why(thing)["causes"])
    c.overturn("S1", reason="he parried", cascade=True)
    assert c.show("Seal")["holder"] == "C2"


def test_nobody_inherits_what_the_giver_turns_out_not_to_have_had(c):
    c.world_add("Brine")
    crowned = c.world_edit("Brine", ruler="Oru")["entry"]
    c.character_succeed("Oru", heir="Bo")
    c.undo(crowned)
    assert (c.show("Brine")["ruler"], c.show("Oru")["heir"]) == (None, c.show("Bo")["id"])


def test_an_heir_is_someone_else_and_alive(c):
    c.character_kill("Bo")
    c.asset_add("Seal", holder="Kade")
    for words, options in (("own heir", {"heir": "Oru"}), ("dead", {"heir": "Bo"})):
        with refused(c, words):
            c.character_succeed("Oru", **options)
    with refused(c, "no part of what Oru leaves"):
        c.character_succeed("Oru", heir="Ines", except_="Seal")


@pytest.mark.every_store
def test_a_secret_estate_is_a_loose_end_only_to_those_who_see_it(c):
    c.lien_add("Hush money", bearer="Oru", owed_to="Ines", secret=True)
    c.character_kill("Oru")
    kinds = [[end["kind"] for end in c.seen_by(who).status()["loose_ends"]] for who in ("Ines", "Bo")]
    assert kinds == [["estate"], []]


def test_the_retired_enter_no_scenario_until_recalled(c):
    c.character_retire("Bo")
    s = c.declare(c.open("local")["id"], "glare", by="Ines", against="Oru", rating=0)["id"]
    with refused(c, "retired", "character recall Bo"):
        c.join(s, "Bo", for_="Ines")
    assert not c.character_recall("Bo")["retired"]
    c.join(s, "Bo", for_="Ines")


def test_a_captor_is_on_the_other_side_and_is_as_secret_as_the_capture(c):
    s = c.declare(c.open("local", secret=True)["id"], "seize him", by="Ines", against="Oru", capture="Oru")["id"]
    c.propose(s, "I come quietly", by="Oru", capture="Oru")
    c.accept(s, by="Ines")
    assert [reader.show("Oru")["captor"] for reader in (c, c.seen_by("Bo"))] == ["C1", None]
    assert "Ines" in c.status()["prisoners"][0]["text"] and "Ines" not in c.seen_by().status()["prisoners"][0]["text"]
    assert c.character_release("Oru")["captor"] is None


def test_a_player_gives_owes_forgives_and_writes_only_as_themselves_and_only_now(c):
    c.session_start()
    c.session_start()
    c.asset_add("Ring", holder="Ines")
    c.lien_add("Loan", bearer="Oru", owed_to="Ines")
    note, ines, oru = c.seen_by("Ines").note_add("mine"), c.seen_by("Ines"), c.seen_by("Oru")
    assert note["by"] == "C1"
    for act in (
        lambda: oru.asset_transfer("Ring", to="Oru"),
        lambda: oru.lien_discharge("Loan"),
        lambda: oru.lien_add("Forged", bearer="Ines", owed_to="Oru"),
        lambda: oru.lien_add("Backed", bearer="Oru", guarantor="Ines"),
        lambda: oru.lien_add("War", bearer="Oru", owed_to="Ines", kind="war"),
        lambda: oru.note_add("forged", by="Ines"),
        lambda: oru.note_edit(note["id"], "forged"),
        lambda: oru.note_remove(note["id"]),
        lambda: c.seen_by().note_add("nobody's"),
        lambda: ines.lien_discharge("Loan", how="broken"),
        lambda: ines.acting(session=1).note_add("long ago"),
        lambda: ines.acting(session=1).lien_add("Old", bearer="Ines"),
    ):
        with refused(c, "acilitator"):
            act()
    assert ines.asset_transfer("Ring", to="Oru")["holder"] == "C2"
    assert ines.lien_discharge("Loan")["how"] == "forgiven"
    assert ines.note_remove(note["id"])["removed"]
    gift = c.asset_add("Needle", holder="Ines", secret=True)["id"]
    assert ines.asset_transfer(gift, to="Oru")["holder"] == "C2"


def test_a_service_record_counts_promises_kept_and_broken(c):
    for how in ("paid", "paid", "broken", "forgiven"):
        c.lien_discharge(c.lien_add("A promise", bearer="Oru")["id"], how=how)
    c.lien_discharge(c.lien_add("A secret one", bearer="Oru", secret=True)["id"], how="broken")
    assert "2 kept, 2 broken" in c.report_record("Oru", with_secrets=True)["text"]
    assert "2 kept, 1 broken" in c.seen_by().report_record("Oru")["text"]


def test_a_leader_is_told_of_a_fight_that_their_faction_could_make(c):
    c.asset_add("Armada", holder=c.faction_add("House Vane", leader="Ines", members="Bo")["id"], scales="fleet")
    with refused(c, "Ines has no Fleet Asset", "House Vane, which Ines leads, has one"):
        c.fight("fleet", "a raid", by="Ines", against="Oru", rating=0)
    with refused(c, "Bo has no Fleet Asset", "If they have none"):
        c.fight("fleet", "a raid", by="Bo", against="Oru", rating=0)
