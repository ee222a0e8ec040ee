"""The form that amends a battle starts from it, and changes only what was changed."""

import pytest

from campaign.api.declarations import DECLARED
from campaign.web.forms.amendments import Amending
from campaign.web.forms.commands import command_form


@pytest.fixture
def battle(table, c):
    c.asset_edit("Sabre", points=9)
    c.asset_add("Pike", holder="Oru", points=1)
    c.asset_add("Pin", holder="Ines", points=1, secret=True)
    c.world_add("Brine")
    c.lien_add("Salt War", bearer="Ines", owed_to="Oru", kind="war")
    c.open("local", world="Brine", under="Salt War")
    c.declare("S1", "beat him", by="Ines", against="Oru", hurt="Oru", take="Pike", lien="Toll")
    c.join("S1", "Kade", against="Ines")
    c.rate("S1", "Ines", 4, reason="a hard thing")
    c.resolve("S1")
    return opened(table)


def opened(table, query=""):
    return table.phone().go(f"/forms/amend?of=S1{query}")


def amend(gm, **typed):
    return gm.change("amend", reason="a slip", **typed).change("preview")


def all_but(gm, kind):
    return [box for box in gm.shown("amend")["keeps"] if box.split()[1] != kind]


def facts(c):
    s = c.show("S1")
    w = s["win_conditions"][0]
    return {
        **{key: s[key] for key in ("world", "under", "rating", "method")},
        **{key: w[key] for key in ("text", "by", "pursuers", "preventers", "first_target", "margin")},
        "effects": sorted(effect["kind"] for effect in w["effects"]),
        "pike": c.show("Pike")["holder"],
        "liens": [(lien["id"], lien["title"]) for lien in c.list("liens")["items"]],
    }


def test_it_starts_from_the_battle(battle):
    filled = {name: values for name, values in battle.shown("amend").items() if any(values)}
    assert len(filled.pop("keeps")) == 3
    assert filled == {
        "text": ["beat him"],
        "rating": ["4"],
        "world": ["W1"],
        "under": ["L1"],
        "pursuing_lead": ["C1"],
        "preventing_lead": ["C2"],
        "preventer": ["C4"],
    }
    assert "<details" in battle.page.text and " open>" not in battle.page.text


@pytest.mark.parametrize(
    ("typed", "changed"),
    [
        ({"text": "thrash him"}, {"text": "thrash him"}),
        ({"rating": "5"}, {"rating": 5}),
        ({"world": ""}, {"world": None}),
        ({"under": ""}, {"under": None}),
        ({"give-C2": "2"}, {"margin": 6}),
        ({"withhold": "A2"}, {"margin": 9}),
        ({"use": "A3"}, {"margin": 9}),
        ({"pursuer": "C3"}, {"pursuers": ["C1", "C3"]}),
        ({"preventer": []}, {"preventers": ["C2"]}),
        ({"capture": "C2"}, {"effects": ["capture", "hurt", "lien", "take"]}),
        ({"hurt": ["C2", "C4"]}, {"effects": ["hurt", "hurt", "lien", "take"]}),
    ],
)
def test_one_change_changes_nothing_else(battle, c, typed, changed):
    before = facts(c)
    amend(battle, **typed)
    assert {key: value for key, value in facts(c).items() if value != before[key]} == changed


def test_dropping_one_effect_or_swapping_it_keeps_the_others(battle, table, c):
    before = facts(c)
    amend(battle, keeps=all_but(battle, "lien"), lien="Tithe")
    assert "Pike" not in battle.part("changed")
    assert facts(c) == before | {"liens": [("L1", "Salt War"), ("L2", "Tithe")]}
    gm = opened(table)
    amend(gm, keeps=all_but(gm, "take"))
    assert (facts(c)["effects"], facts(c)["pike"], facts(c)["rating"]) == (["hurt", "lien"], "C2", 4)


def test_every_effect_can_be_dropped(battle, c):
    amend(battle, keeps=[])
    assert (facts(c)["effects"], facts(c)["rating"], c.show("Oru")["conditions"]) == ([], 4, [])


def test_an_effect_that_another_dropped_meanwhile_does_not_come_back(battle, c):
    c.amend("S1", drop="take", reason="he kept it")
    amend(battle, capture="C2")
    assert facts(c)["effects"] == ["capture", "hurt", "lien"]


def test_a_battle_that_falls_short_is_refused_with_what_was_typed_until_it_may_be_lowered(table, c):
    c.fight("local", "beat him", by="Ines", against="Oru", rating=2, hurt="Oru")
    gm = opened(table).change("amend", 422, reason="a slip", **{"give-C2": "1"})
    assert gm.shown("amend")["give-C2"] == ["1"]
    amend(gm, within_reach="yes")
    assert (c.show("S1")["rating"], c.show("Oru")["conditions"]) == (1, [])


def test_going_back_keeps_what_was_typed(battle):
    typed = {"text": "thrash him", "keeps": all_but(battle, "hurt"), "pursuer": "C3", "reason": "a slip"}
    before = battle.shown("amend")
    battle.change("amend", **typed).change("preview", back="yes")
    assert "preview" not in battle.forms
    typed = {name: value if isinstance(value, list) else [value] for name, value in typed.items()}
    assert battle.shown("amend") == before | typed


def test_a_recorded_battle_has_its_year_scale_and_result(table, c):
    c.fight("local", "the bridge", by="Ines", against="Oru", result="won", year=90, hurt="Oru")
    gm = opened(table)
    assert [gm.shown("amend")[name] for name in ("year", "scale", "result")] == [["90"], ["local"], ["won"]]
    amend(gm, year="80", scale="fleet")
    assert [c.show("S1")[key] for key in ("year", "scale", "winners")] == [80, "fleet", ["C1"]]
    assert c.show("Oru")["conditions"] == ["hurt"]


def test_each_of_several_win_conditions_is_amended_from_its_own_values(table, c):
    c.asset_add("Mace", holder="Bo", points=3)
    c.open("local")
    c.declare("S1", "floor Oru", by="Ines", against="Oru", rating=2, hurt="Oru")
    c.declare("S1", "floor Kade", by="Bo", against="Kade", rating=2, hurt="Kade")
    c.resolve("S1")
    assert "whose=C3" in opened(table).page.text
    gm = opened(table, "&whose=C3")
    assert gm.shown("amend")["text"] == ["floor Kade"]
    amend(gm, keeps=[])
    assert (c.show("Oru")["conditions"], c.show("Kade")["conditions"]) == (["hurt"], [])


def test_an_effect_added_to_a_deal_leaves_each_of_the_others_running_its_own_way(table, c):
    c.declare(c.open("local")["id"], "slap him", by="Ines", against="Oru", rating=1)
    c.propose("S1", "a truce", by="Ines", yield_="Sabre", lien="Toll")
    c.propose("S1", "and more", by="Oru", amend=True, lien="Tithe")
    c.accept("S1", by="Ines")

    def owed():
        return sorted((lien["title"], lien["bearer"]) for lien in c.list("liens")["items"])

    amend(opened(table), text="cuff him")
    assert c.show("S1")["method"] == "mediated"
    amend(opened(table), hurt="C2")
    assert owed() == [("Tithe", "C1"), ("Toll", "C2")]
    assert (c.show("Sabre")["holder"], c.show("Oru")["conditions"]) == ("C2", ["hurt"])


def test_every_parameter_is_offered_for_some_battle(table, c):
    c.fight("local", "counted", by="Ines", against="Oru", rating=1)
    c.fight("local", "stated", by="Ines", against="Oru", result="won")
    c.fight("local", "agreed", by="Ines", against="Oru", agreed=True, hurt="Oru")
    forms = (Amending(c.show(s), None).fields(command_form("amend").fields) for s in ("S1", "S2", "S3"))
    offered = {field.name.partition("-")[0] for form in forms for field in form}
    by_other_means = {"scenario", "whose", "drop", "no_effects", "no_world"}
    assert DECLARED["amend"].parameters.keys() - offered == by_other_means
