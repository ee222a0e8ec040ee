import pytest

from tests.frigate import brawl, frigate_affair, ledger, reasons, verdicts
from tests.support import refused

pytestmark = pytest.mark.every_store


def margin(c, scenario):
    return c.show(scenario)["win_conditions"][0]["margin"]


def test_a_dispute_changes_nothing_else_and_an_upholding_ends_it(c, myriad):
    frigate_affair(c)
    before = ledger(c)[:4]
    assert c.dispute("S1", reason="the ambush was seen")["disputed"]
    assert "the ambush was seen" in myriad("status").out
    upheld = c.uphold("S1", reason="the sentry slept")
    assert (upheld["disputed"], upheld["issued"], ledger(c)[:4]) == (False, "D3", before)
    assert "the ambush was seen" not in myriad("status").out


def test_only_an_undisputed_resolution_is_disputed_and_only_a_disputed_one_upheld(c):
    frigate_affair(c)
    c.open("local")
    c.dispute("S1", reason="unfair")
    for command, s, cause in [
        (c.dispute, "S3", "S3 is open"),
        (c.overturn, "S3", "S3 is open"),
        (c.dispute, "S1", "already disputed"),
        (c.uphold, "S2", "not disputed"),
        (c.overturn, "E99", "no entry E99"),
        (c.overturn, "E1", "never struck"),
    ]:
        with refused(c, cause):
            command(s, reason="why")


@pytest.mark.parametrize(
    ("decisions", "cause"),
    [
        ({}, "S2: margin 2 → 0"),
        ({"strike": "S2"}, "E14: It names"),
        ({"keep": "E4", "cascade": True}, "E4 is not in the impact"),
        ({"keep": "S2", "strike": "E14"}, "E14 is not in the impact"),
        ({"keep": "S2", "strike": "S2"}, "both kept and struck"),
        ({"keep": "E14", "strike": "S2"}, "E14 can't be kept"),
    ],
)
def test_a_missing_or_impossible_decision_stores_nothing(c, decisions, cause):
    frigate_affair(c)
    with refused(c, cause):
        c.overturn("S1", reason="seen", **decisions)


def test_an_overturn_is_one_entry_and_one_dispatch_however_much_it_strikes(c):
    e = frigate_affair(c)
    done = c.overturn("S1", reason="the ambush was seen", cascade=True)
    assert (done["entry"], done["issued"], done["struck"]) == ("E15", "D3", [e.taken, e.harried, e.paid])
    assert [c.dispatch(d)["superseded_by"] for d in ("D1", "D2", "D3")] == ["D3", "D3", None]
    assert all(words in c.dispatch("D3")["text"] for words in ("D1", "D2", "the ambush was seen"))


def test_a_kept_battle_applies_its_effects_as_facts(c):
    e = frigate_affair(c)
    assert c.overturn("S1", reason="seen", keep="S2")["kept"] == [e.harried]
    assert (c.show("Frigate")["holder"], margin(c, "S2"), c.show("L1")["status"]) == ("C2", 2, "discharged")


def test_a_kept_battle_is_asked_about_again_only_if_its_totals_change(c):
    trinket = c.asset_add("Trinket", holder="Kade", scales="fleet")["entry"]
    cannon = c.asset_add("Cannon", holder="Ines", scales="fleet", points=1)["entry"]
    c.asset_add("Shield", holder="Kade", scales="fleet", points=1)
    frigate_affair(c)
    c.overturn("S1", reason="seen", keep="S2")
    assert verdicts(c, trinket) == []
    assert verdicts(c, cannon)[0] == ("S2", "broken")


def test_a_kept_entry_is_asked_about_again_if_it_gains_a_reason_for_refusal(c):
    cause = c.lien_add("Bet", bearer="Oru")["entry"]
    c.asset_add("Seal", holder="Ines")
    first = c.asset_transfer("Seal", to="Oru")["entry"]
    second = c.acting(because=cause).asset_transfer("Seal", to="Bo")["entry"]
    c.overturn(cause, reason="no bet", keep=second)
    assert reasons(c, first) == ["Seal is held by Ines, not by Oru"]


def test_undoing_an_overturn_restores_all_cancels_its_keeps_and_withdraws_its_correction(c):
    e = frigate_affair(c)
    c.dispute("S1", reason="seen")
    before = ledger(c)
    c.overturn("S1", reason="seen", keep="S2")
    c.undo()
    assert ledger(c) == before and c.dispatch("D1")["superseded_by"] is None
    assert [d["id"] for d in c.list("dispatches")["items"]] == ["D1", "D2"]
    assert verdicts(c, "S1") == [("S2", "broken"), (e.paid, "broken")]


@pytest.mark.parametrize("played_since", [False, True])
def test_an_entry_that_mended_a_kept_battle_can_be_undone(c, played_since):
    c.asset_add("Sword", holder="Ines", points=1)
    c.fight("local", "slap", rating=2, by="Ines", against="Oru")
    ambush = c.advantage("S1", "Ines", "ambush")["entry"]
    c.resolve("S1")
    c.overturn(ambush, reason="seen", keep="S1")
    mended = c.asset_edit("Sword", points=2, all_along=True)["entry"]
    if played_since:
        c.world_add("Halcyon")
    assert c.undo(mended if played_since else None)["struck"] == [mended]
    assert (c.show("Sword")["points"], c.show("S1")["state"]) == (1, "resolved")


def test_a_keep_is_not_cancelled_while_the_entry_still_needs_it(c):
    sword = c.asset_add("Sword", holder="Ines", points=1)["entry"]
    c.fight("local", "slap", rating=2, by="Ines", against="Oru")
    c.advantage("S1", "Ines", "mud", points=-2)
    ambush = c.advantage("S1", "Ines", "ambush", points=2)["entry"]
    c.rate("S1", "Ines", 1, reason="only a slap")
    c.resolve("S1")
    overturn = c.overturn(ambush, reason="seen", keep="S1")["entry"]
    c.undo(sword)  # her total is 0 either way, so the battle is not asked about
    with refused(c, "can't be taken back", "S1"):
        c.undo(overturn)


def test_an_overturn_stays_while_a_scenario_that_it_reopened_has_a_newer_resolution(c):
    frigate_affair(c)
    overturn = c.overturn("S1", reason="seen", cascade=True)["entry"]
    c.resolve("S2", stalemate=True)
    with refused(c, "S2: It was resolved again, in E16"):
        c.undo(overturn)


def test_what_an_overturn_struck_returns_only_by_undoing_it(c):
    e = frigate_affair(c)
    overturn = c.overturn("S1", reason="seen", cascade=True)["entry"]
    with refused(c, "can't itself be overturned"):
        c.overturn(overturn, reason="no")
    c.undo()
    c.redo()
    with refused(c, f"myriad undo {overturn}"):
        c.redo(e.taken)


def test_a_reopened_scenario_is_judged_on_the_assets_of_its_day_plus_new_talk(c):
    frigate_affair(c)
    c.asset_add("Dreadnought", holder="Ines", scales="fleet", points=9)
    c.asset_destroy("Barge")
    c.overturn("S1", reason="seen", cascade=True)
    assert margin(c, "S2") == 0
    c.advantage("S2", "Ines", "the sun behind her", points=2)
    assert c.resolve("S2")["liens"] == ["L2"]
    assert c.show("S2", at="E17")["state"] == "open"
    c.undo()
    assert margin(c, "S2") == 2


def test_a_scenario_reopened_with_only_its_dispute_after_it_is_judged_on_todays_ledger(c):
    c.fight("local", "scuffle", rating=0, by="Ines", against="Oru")
    c.dispute("S1", reason="unfair")
    c.overturn("S1", reason="unfair")
    c.asset_add("Sword", holder="Ines", points=3)
    assert margin(c, "S1") == 3


def test_undo_then_redo_of_an_overturn_leaves_its_scenario_on_the_same_ledger(c):
    c.fight("local", "scuffle", rating=0, by="Ines", against="Oru")
    overturn = c.overturn("S1", reason="unfair")["entry"]
    c.asset_add("Sword", holder="Ines", points=3)
    c.undo(overturn)
    c.redo()
    assert margin(c, "S1") == 3


def test_a_reopened_scenario_needs_its_effects_possible_and_its_people_alive_now(c):
    frigate_affair(c)
    c.overturn("S1", reason="seen", cascade=True)
    c.asset_destroy("Frigate")
    with refused(c, "Frigate has been destroyed"):
        c.resolve("S1")
    c.character_kill("Kade")
    with refused(c, "Kade is dead"):
        c.resolve("S2", stalemate=True)


def test_overturning_a_plain_scene_removes_it_and_an_interactive_one_reopens(c):
    brawl(c)
    healed = c.character_heal("Oru")["entry"]
    brawl(c, interactive=True)
    c.scene_close("S2", reason="a trick", hurt="Bo")
    assert verdicts(c, "S1") == [(healed, "broken")]
    assert c.overturn("S1", reason="a dream", cascade=True)["reopened"] == []
    c.overturn("S2", reason="not clever")
    assert [(s["id"], s["state"]) for s in c.list("scenarios")["items"]] == [("S2", "open")]
    assert (c.dispatch("D1")["superseded_by"], c.show("Bo")["conditions"]) == ("D3", [])


def test_a_later_settlement_spares_a_character_who_was_struck(c):
    c.asset_add("Armada", holder="Ines", scales="fleet", points=4)
    c.asset_add("Raft", holder="Bo", scales="fleet")
    c.open("fleet")
    c.declare("S1", "sweep the sky", by="Ines", against="Oru", rating=4)
    c.join("S1", "Bo", against="Ines")
    c.resolve("S1")
    c.overturn("E4", reason="never played", cascade=True)
    assert c.settle("S1", rout=True)["summary"].endswith("Routed: Oru.")


def test_digits_are_a_title_before_they_are_an_entrys_number(c):
    resolution = c.fight("local", "a shove", rating=0, by="Ines", against="Oru", title="4")["entry"]
    assert c.impact("4")["entry"] == resolution and c.impact(4)["entry"] == "E4" == c.impact("E4")["entry"]
    assert c.impact("5")["entry"] == "E5" == c.show("5")["id"]
    assert c.undo("4")["struck"] == [resolution] == c.redo("4")["restored"]
    assert c.show(c.acting(because="4").lien_add("A grudge", bearer="Oru")["entry"])["because"] == resolution
    assert c.overturn("4", reason="it never happened", cascade=True)["reopened"] == ["S1"]
    assert c.show("Bo")["id"] == "C3"


def test_an_asset_rests_on_the_only_rulebook_that_has_its_scale(c, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text(c.rules_export()["text"].replace("scales.fleet", "scales.orbital"), encoding="utf-8")
    c.asset_add("Barge", holder="Oru", scales="fleet")
    adoption = c.rules_adopt(house)["entry"]
    resting = [c.asset_add("Lance", holder="Ines", scales="orbital"), c.asset_edit("Barge", scales="orbital")]
    c.asset_add("Knife", holder="Ines", scales="local")
    affected = c.impact(adoption)["affected"]
    assert [(each["id"], each["verdict"]) for each in affected] == [(each["entry"], "broken") for each in resting]
    assert "no scale called “orbital”" in affected[0]["reason"]


def test_the_summary_of_an_overturn_does_not_grow_with_what_it_strikes(c):
    c.asset_add("Frigate", holder="Oru", scales="fleet", points=2)
    with c.batch():
        c.fight("local", "take the keys", by="Ines", against="Oru", take="Frigate", agreed=True)
        for _ in range(60):
            c.fight("fleet", "harry him", by="Ines", against="Oru", rating=1)
    overturn = c.overturn("S1", reason="he kept them", cascade=True)
    logged = c.show(overturn["entry"])["summary"]
    assert "48 more" in logged and "S60" not in logged
    assert overturn["summary"].endswith("is overturned. Of what rested on it, 60 are struck out.")
    difference, *struck = c.dispatch(overturn["issued"])["wording"]["changes"]
    assert len(overturn["reopened"]) == len(struck) == 61 and difference.endswith("more changes.")
