"""`amend` corrects anything about a battle."""

import pytest

from tests.dispute import changes, fleets, raid, weaken
from tests.support import refused


@pytest.fixture(autouse=True)
def armada(c):
    return fleets(c)


def amend(c, **flags):
    return c.amend("S1", reason="a slip", **flags)


def win(receipt, *keys):
    return [receipt["win_conditions"][0][key] for key in keys]


def test_new_words_change_nothing_else(c):
    raid(c, lien="Toll")
    receipt = amend(c, text="harry")
    assert win(receipt, "text", "rating") == ["harry", 3] and changes(receipt) == []


def test_a_gift_is_an_advantage_with_the_amendments_reason(c):
    raid(c)
    with refused(c, "needs a margin of 3", "within"):
        amend(c, give={"Bo": 1})
    with refused(c, "Kade"):
        amend(c, give={"Kade": 1})
    receipt = amend(c, give={"Bo": 1}, within_reach=True)
    assert win(receipt, "against", "rating") == [4, 2] and "a slip" in str(receipt["tallies"])


def test_a_forgotten_ally_joins_and_is_no_target(c):
    raid(c)
    receipt = amend(c, preventer=["Bo", "Oru"], within_reach=True)
    assert win(receipt, "against", "targets", "rating") == [4, ["C3"], 2] and c.show("L1")["bearer"] == "C3"
    receipt = amend(c, pursuer=["Ines", "Oru"], preventer="Bo", rating=3)
    assert win(receipt, "margin") == [4] and receipt["winners"] == ["C1", "C2"]


def test_a_new_lead_takes_over_the_win_and_old_targets_stay_targets(c):
    raid(c, 2)
    assert win(amend(c, preventer=["Oru", "Bo"]), "targets") == [["C2", "C3"]]
    receipt = amend(c, pursuer="Bo", preventer="Oru")
    assert receipt["winners"] == ["C3"] and sorted(receipt["participants"]) == ["C2", "C3"]
    assert c.show(receipt["liens"][0])["owed_to"] == "C3"


def test_pools_that_do_not_fit_are_refused(c):
    raid(c, destroy="Convoy")
    with refused(c, "Bo would be out of the battle", "destroy Convoy"):
        amend(c, preventer="Oru")
    with refused(c, "both pools"):
        amend(c, pursuer=["Ines", "Bo"])
    with refused(c, "Kade"):
        amend(c, pursuer=["Ines", "Kade"])
    assert amend(c, preventer="Oru", drop="Convoy")["rating"] == 3 and c.show("Convoy")["status"] == "held"


def test_effects_are_dropped_singly_or_all_or_replaced(c):
    raid(c, 5, "Oru", take=["Picket", "Flagship"])
    assert changes(amend(c, drop="Picket")) == [("A2", "holder", "C1", "C2")]
    assert {item[:2] for item in changes(amend(c, take="Picket"))} == {("A2", "holder"), ("A3", "holder")}
    assert changes(amend(c, no_effects=True)) == [("A2", "holder", "C1", "C2")]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"drop": "Convoy", "no_effects": True}, "only one"),
        ({"destroy": "Convoy", "no_effects": True}, "only one"),
        ({"drop": "Armada"}, "no effect"),
        ({"year": 4000}, "takes no year"),
        ({"scale": "local"}, "takes no scale"),
        ({"result": "lost"}, "takes no result"),
        ({"text": " "}, "win condition"),
        ({"world": "Brine", "no_world": True}, "world"),
    ],
)
def test_flags_that_do_not_fit_are_refused(c, flags, words):
    c.world_add("Brine", distance=2)
    raid(c, destroy="Convoy")
    with refused(c, words):
        amend(c, **flags)


def test_within_reach_changes_nothing_that_was_in_reach_and_mends_what_stands_by_ruling(c):
    raid(c, 2)
    assert changes(amend(c, within_reach=True)) == []
    weaken(c, 4, keep_rest=True)
    receipt = amend(c, within_reach=True)
    assert (receipt["rating"], receipt["kept"], c.audit()["short"]) == (1, False, [])


def test_a_higher_rating_within_reach_rises_as_far_as_the_margin(c):
    raid(c, 1)
    assert amend(c, rating=5, within_reach=True)["rating"] == 3


def test_only_a_counted_battle_has_a_reach(c):
    raid(c, agreed=True)
    with refused(c, "not settled by counting"):
        amend(c, within_reach=True)


def test_its_war_and_its_world_are_set_and_cleared(c):
    c.world_add("Brine", distance=2)
    c.lien_add("The long war", bearer="Ines", owed_to="Bo", kind="war", world="Brine")
    raid(c, 1, world="Brine")
    assert changes(amend(c, under="The long war")) == [("S1", "under", None, "L1")]
    assert changes(amend(c, under="", no_world=True)) == [("S1", "under", "L1", None), ("S1", "world", "W1", None)]
    c.undo()
    assert changes(c.scenario_edit("S1", no_world=True)) == [("S1", "world", "W1", None)]
    assert changes(c.lien_edit("L1", no_world=True)) == [("L1", "world", "W1", None)]


def test_a_result_drops_the_effects_only_if_they_would_favour_the_other_side(c):
    c.fight("local", "bridge", by="Ines", against="Oru", result="won", take="Picket")
    amend(c, result="drawn")
    assert c.show("Picket")["holder"] == "C1"
    assert any("dropped" in warning for warning in amend(c, result="lost")["warnings"])
    assert c.show("Picket")["holder"] == "C2"


def test_a_recorded_battle_takes_another_year_and_scale(c):
    c.fight("local", "bridge", by="Ines", against="Oru", result="won", year=4190)
    receipt = amend(c, year=4109, scale="regional")
    assert (receipt["method"], receipt["year"], receipt["scale"]) == ("recorded", 4109, "regional")
    with refused(c, "orbital"):
        amend(c, scale="orbital")


@pytest.mark.parametrize("flags", [{"text": "parley"}, {"give": {"Oru": 1}}, {"withhold": "Flagship"}])
def test_a_deal_stays_one_with_its_terms(c, flags):
    c.fight("fleet", "raid", by="Ines", against="Oru", take="Picket", agreed=True)
    assert amend(c, **flags)["method"] == "mediated" and c.show("Picket")["holder"] == "C1"


@pytest.mark.parametrize("flags", [{"by": "Ines"}, {"preventer": ["Oru", "Bo"]}, {"no_effects": True}, {"hurt": "Oru"}])
def test_a_deal_becomes_a_ruling_once_its_parties_or_effects_are_touched(c, flags):
    c.fight("fleet", "raid", by="Ines", against="Oru", take="Picket", agreed=True)
    assert amend(c, **flags)["method"] == "ruling"


def test_a_stalemate_stays_one_until_an_effect_is_given(c):
    c.resolve(raid(c, 5)["id"], stalemate=True)
    assert amend(c, text="probe", give={"Ines": 2})["method"] == "stalemate"
    assert amend(c, lien="Toll")["method"] == "ruling" and c.show("Toll")["owed_to"] == "C1"


def test_a_lien_is_not_found_by_a_title_that_was_only_a_slip(c):
    raid(c, lien="Tool")
    amend(c, lien="Toll", rating=3)
    assert c.show("L1")["title"] == "Toll" and "Tool" not in str(c.show("L1"))


def test_a_refusal_gives_the_whole_name_of_the_rung_that_is_within_reach(c, tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_text(c.rules_export()["text"].replace("Narrative violence", "St. Jude's blow"), encoding="utf-8")
    c.rules_adopt(rules)
    s = c.fight("local", "glare", by="Bo", against="Kade", rating=0)["id"]
    with refused(c, "Within reach: St. Jude's blow (0). --within-reach lowers it"):
        c.amend(s, rating=3, reason="wishful")
