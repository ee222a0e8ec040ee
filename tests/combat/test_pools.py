"""Who stands where, and what counts for them."""

import pytest

from tests.support import refused


def margins(scenario):
    return [w["margin"] for w in scenario["win_conditions"]]


def lines(scenario, who):
    tally = next(tally for tally in scenario["tallies"] if tally["character"] == who)
    return {line["label"]: line["why_not"] or line["points"] for line in tally["lines"]}


def brawl(c, scale="local", **declared):
    c.open(scale)
    return c.declare("S1", "win", **{"by": "Ines", "against": "Oru", "rating": 1} | declared)


def test_each_asset_counts_or_says_why_not(c):
    c.asset_add("Chaos", holder="Ines", scales="local", points=1, requires="auxiliary")
    c.asset_add("Signet", holder="Ines", points=2)
    c.asset_add("Frigate", holder="Ines", scales="fleet", points=3)
    c.asset_add("Badge", holder="Ines", points=4, requires="Bureaucrat")
    c.asset_add("Grenade", holder="Ines", points=5, single_use=True)
    c.asset_add("Needle", holder="Ines", points=6, secret=True)
    c.asset_add("Hound", holder="Ines", points=7)
    brawl(c)
    s = c.withhold("S1", "Hound")
    assert lines(s, "C1") == {
        "Chaos": 1,
        "Signet": 2,
        "Frigate": "not a Local Asset",
        "Badge": "needs the tag Bureaucrat",
        "Grenade": "single-use, and not used",
        "Needle": "secret, and not used",
        "Hound": "withheld",
    }
    assert margins(s) == [3]
    assert [margins(c.use("S1", name)) for name in ("Grenade", "Needle", "Hound")] == [[8], [14], [21]]
    with refused(c, "not a Local Asset"):
        c.use("S1", "Frigate")


def test_assets_are_read_when_the_scenario_is_resolved_and_never_again(c):
    brawl(c)
    c.asset_add("Knife", holder="Ines", points=1)
    c.resolve("S1")
    c.asset_transfer("Knife", to="Oru")
    assert margins(c.show("S1")) == [1]


def test_a_total_never_falls_below_zero(c):
    brawl(c, by=["Ines", "Bo"])
    c.advantage("S1", "Ines", "high ground", points=2)
    assert margins(c.advantage("S1", "Bo", "drunk", points=-5)) == [2]


@pytest.mark.parametrize("ending", ["mechanical", "stalemate", "ruling", "mediated", "abandoned"])
def test_a_used_single_use_asset_is_spent_however_the_scenario_is_resolved(c, ending):
    c.asset_add("Grenade", holder="Ines", points=1, single_use=True)
    c.asset_add("Spare", holder="Ines", points=1, single_use=True)
    brawl(c)
    c.use("S1", "Grenade")
    c.propose("S1", "peace", by="Ines")
    {
        "mechanical": lambda: c.resolve("S1"),
        "stalemate": lambda: c.resolve("S1", stalemate=True),
        "ruling": lambda: c.adjudicate("S1", for_="Oru", reason="so"),
        "mediated": lambda: c.accept("S1", by="Oru"),
        "abandoned": lambda: c.abandon("S1"),
    }[ending]()
    assert c.show("Ines")["assets"] == (["A1", "A2"] if ending == "abandoned" else ["A2"])


def test_a_use_does_not_pass_to_the_next_holder(c):
    c.asset_add("Grenade", holder="Ines", points=3, single_use=True)
    brawl(c)
    c.use("S1", "Grenade")
    c.asset_transfer("Grenade", to="Oru")
    assert margins(c.resolve("S1", stalemate=True)) == [0]
    assert c.show("Grenade")["status"] == "held"


@pytest.mark.parametrize("scale", ["regional", "global", "fleet"])
def test_a_large_battle_admits_only_those_with_an_asset_of_its_scale(c, scale):
    c.asset_add("Signet", holder="Ines", points=5)
    c.open(scale)
    with refused(c, f"Ines has no {scale.title()} Asset"):
        c.declare("S1", "win", by="Ines", against="Oru", rating=1)
    c.asset_add("Token force", holder="Ines", scales=scale)
    assert margins(c.declare("S1", "win", by="Ines", against="Oru", rating=1)) == [5]
    with refused(c, "Kade has no"):
        c.join("S1", "Kade", against="Ines")


def test_having_no_fleet_is_no_shield(c):
    c.asset_add("Skiff", holder="Ines", scales="fleet", points=1)
    c.asset_add("Signet", holder="Oru", points=9)
    brawl(c, "fleet")
    c.advantage("S1", "Oru", "forewarned", points=3)
    assert c.resolve("S1")["win_conditions"][0]["against"] == 0


def test_admission_is_checked_again_at_resolution(c):
    c.asset_add("Skiff", holder="Ines", scales="fleet")
    brawl(c, "fleet", rating=0)
    c.asset_destroy("Skiff")
    with refused(c, "no Fleet Asset"):
        c.resolve("S1")
    assert c.adjudicate("S1", for_="Ines", reason="she had sailed")["method"] == "ruling"


def test_a_secret_fleet_admits_only_once_used(c):
    c.asset_add("Ghost", holder="Ines", scales="fleet", points=2, secret=True)
    with refused(c, "only once used"):
        c.fight("fleet", "win", by="Ines", against="Oru", rating=2)
    assert c.fight("fleet", "win", by="Ines", against="Oru", rating=2, use="Ghost")["state"] == "resolved"


def test_allies_stand_together(c):
    brawl(c, by=["Ines", "Bo", "Kade"])
    s = c.declare("S1", "hit the small one", by="Oru", against="Bo", rating=1)
    assert s["win_conditions"][1]["preventers"] == ["C1", "C3", "C4"]


def test_each_win_condition_of_a_three_sided_fight_has_its_own_pools(c):
    brawl(c)
    c.declare("S1", "win", by="Oru", against="Bo", hurt="Bo")
    c.declare("S1", "win", by="Bo", against="Ines", rating=1)
    c.advantage("S1", "Ines", "sword", points=3)
    c.advantage("S1", "Oru", "club", points=2)
    s = c.resolve("S1")
    assert [(w["margin"], w["achieved"]) for w in s["win_conditions"]] == [(1, True), (2, True), (-3, False)]


def test_declaring_again_keeps_the_place_and_those_who_joined(c):
    brawl(c)
    c.declare("S1", "flee", by="Oru", against="Ines", rating=0)
    c.join("S1", "Bo", for_="Ines")
    w = c.declare("S1", "trip him", by="Ines", against=["Oru", "Kade"], rating=2)["win_conditions"][0]
    assert (w["text"], w["pursuers"], w["preventers"]) == ("trip him", ["C1", "C3"], ["C2", "C4"])


def test_nobody_stands_in_both_pools(c):
    with refused(c, "both pools"):
        c.fight("local", "win", by=["Ines", "Oru"], against="Oru", rating=1)
    brawl(c)
    with refused(c, "already stands against"):
        c.join("S1", "Oru", for_="Ines")


def test_a_joiner_or_a_declarer_can_leave_but_the_target_cannot(c):
    brawl(c, by=["Ines", "Bo"])
    assert c.leave("S1", "Bo")["participants"] == ["C1", "C2"]
    with refused(c, "is the target of Ines"):
        c.leave("S1", "Oru")
    assert c.leave("S1", "Ines")["win_conditions"] == []


def test_clashing_wins_are_refused_until_one_is_picked(c):
    c.asset_add("Signet", holder="Oru")
    brawl(c, rating=None, take="Signet")
    c.declare("S1", "mine", by="Bo", against="Oru", take="Signet")
    c.advantage("S1", "Ines", "quick", points=2)
    assert "clash over Signet" in c.advantage("S1", "Bo", "quicker", points=2)["obstacle"]
    with refused(c, "clash over Signet", "--only"):
        c.resolve("S1")
    assert [w["achieved"] for w in c.resolve("S1", only="Bo")["win_conditions"]] == [False, True]
    assert c.show("Signet")["holder"] == "C3"


def test_an_imposed_effect_lands_on_the_preventing_pool(c):
    c.asset_add("Skiff", holder="Ines", scales="fleet", points=5)
    c.asset_add("Signet", holder="Oru")
    with refused(c, "Kade is not in the preventing pool"):
        c.fight("local", "win", by="Ines", against="Oru", hurt="Kade")
    with refused(c, "Signet is not a Fleet Asset"):
        c.fight("fleet", "win", by="Ines", against="Oru", take="Signet")
    with refused(c, "concession"):
        c.fight("local", "win", by="Ines", against="Oru", yield_="Skiff")
    with refused(c, "not fought under a war"):
        c.fight("fleet", "win", by="Ines", against="Oru", end_war=True)


def test_of_two_assets_with_one_name_the_other_sides_is_taken(c):
    c.asset_add("Knife", holder="Ines", points=3)
    c.asset_add("Knife", holder="Oru", points=1)
    c.fight("local", "disarm", by="Ines", against="Oru", take="knife")
    assert c.show("Ines")["assets"] == ["A1", "A2"]


def test_the_dead_block_a_scenario_until_they_are_taken_out(c):
    brawl(c, by=["Ines", "Bo"], rating=0)
    c.character_kill("Bo")
    with refused(c, "Bo is dead"):
        c.resolve("S1")
    with refused(c, "Bo is dead"):
        c.declare("S1", "again", by="Kade", against="Bo", rating=0)
    c.leave("S1", "Bo")
    assert c.resolve("S1")["state"] == "resolved"


def test_other_conditions_only_warn(c):
    c.fight("local", "seize", by="Ines", against="Oru", capture="Oru", agreed=True)
    assert c.fight("local", "kick", by="Oru", against="Bo", rating=0)["warnings"] == ["Oru is already captured."]


def test_a_battle_is_fought_only_under_an_active_war_invasion_or_blockade(c):
    for kind in ("war", "invasion", "blockade"):
        c.lien_add(kind, kind=kind, bearer="Oru")
        assert c.show(c.open("fleet", under=kind)["under"])["battles"] == [c.list("scenarios")["items"][-1]["id"]]
    c.lien_add("Loan", bearer="Oru")
    c.lien_discharge("war")
    for lien, cause in (("Loan", "not a War"), ("war", "discharged")):
        with refused(c, cause):
            c.open("fleet", under=lien)


def test_a_scenario_takes_500_participants_and_no_more(c):
    with c.batch():
        crowd = [c.character_add(f"Extra {number}")["id"] for number in range(499)]
    assert len(brawl(c, against=crowd)["participants"]) == 500
    with refused(c, "501 participants", "500"):
        c.join("S1", "Oru", for_="Ines")


def test_withholding_the_only_fleet_says_how_to_get_back_in(c):
    c.asset_add("Skiff", holder="Ines", scales="fleet")
    brawl(c, "fleet")
    s = c.withhold("S1", "Skiff")
    assert "myriad use S1" in s["obstacle"]
    assert not any("declare" in step["command"] for step in s["next"])
