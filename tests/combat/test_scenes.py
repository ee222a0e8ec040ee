"""Scene combat, plain and interactive."""

import pytest

from tests.support import refused

EVEN = {"by": "Ines", "opponent": "Oru", "risk": "precarious", "abilities": (2, 2), "opponent_abilities": (2, 2)}


def scene(c, **changes):
    return c.scene_open("Duel", **EVEN | changes)


def conditions(c):
    return c.show("Ines")["conditions"], c.show("Oru")["conditions"]


@pytest.mark.parametrize(
    ("circumstance", "score", "opposition"),
    [
        ({}, 4, 4),
        ({"hinderers": 2}, 4, 6),
        ({"helpers": 3}, 7, 4),
        ({"tactical": "advantage"}, 6, 4),
        ({"tactical": "disadvantage"}, 2, 4),
        ({"surprise": "player"}, 5, 4),
        ({"surprise": "opposition"}, 3, 4),
        ({"equipment": "player"}, 6, 4),
        ({"equipment": "opposition"}, 4, 6),
        ({"cover": "player"}, 5, 4),
        ({"cover": "opposition"}, 4, 5),
        ({"cover": ["player", "opposition", "Player"]}, 5, 5),
        ({"clever": True}, 5, 4),
        ({"skills": [1, 2]}, 6, 4),
        ({"skills": [2, 3]}, 7, 4),
        ({"skills": [1, 1, 2]}, 5, 4),
        ({"skills": [-1, -2]}, 3, 4),
        ({"opponent_skills": [0, 1]}, 4, 5),
    ],
    ids=str,
)
def test_each_circumstance_changes_its_side_and_is_itemised(c, circumstance, score, opposition):
    s = scene(c, **circumstance)
    assert (s["score"], s["opposition"], s["result"]) == (score, opposition, score - opposition)
    assert sum(line["points"] for line in s["scene"]["lines"] if line["side"] == "player") == score
    assert (s["scale"], s["state"], s["method"]) == ("scene", "resolved", "scene")


RISKS = [("benign", [], ["hurt"]), ("precarious", ["hurt"], ["maimed"])]
RISKS += [("dangerous", ["maimed"], ["critical"]), ("deadly", ["critical"], ["dead"])]


@pytest.mark.parametrize(("risk", "ordinary", "calamitous"), RISKS)
@pytest.mark.parametrize("edge", [-1, 0, 1])
def test_the_loser_takes_the_calamity_and_a_tie_hurts_both(c, risk, ordinary, calamitous, edge):
    scene(c, risk=risk, abilities=(2, 2 + edge))
    assert conditions(c) == {-1: (calamitous, []), 0: (ordinary, ordinary), 1: ([], calamitous)}[edge]


def test_an_opponent_is_in_the_ledger_only_on_an_id_or_a_whole_name(c):
    near_miss = scene(c, opponent="Or", clever=True)
    assert near_miss["scene"]["opponent_id"] is None
    assert "--opponent C2" in near_miss["warnings"][0]
    assert conditions(c) == ([], [])
    assert "Or will be maimed" in " ".join(c.dispatch("S1")["text"].split())
    assert scene(c, opponent="c2", clever=True)["scene"]["opponent"] == "Oru"


def test_a_scene_never_counts_advantages(c):
    c.asset_add("Rifle", holder="Ines", points=5)
    assert scene(c)["result"] == 0


SIZES = {"grant": [-1, -2, -3], "thwart": [1, 2, 3], "clever": [1, 2], "blunder": [-1, -2, -3], "setback": [1, 2]}


@pytest.mark.parametrize(("kind", "change"), [(kind, change) for kind in SIZES for change in SIZES[kind]])
def test_each_beat_moves_the_balance_by_its_size(c, kind, change):
    scene(c, interactive=True)
    assert c.scene_beat("S1", kind, "it happens", size=abs(change))["balance"] == change


@pytest.mark.parametrize("kind", SIZES)
def test_a_beat_of_the_wrong_size_is_refused_with_what_is_allowed(c, kind):
    scene(c, interactive=True)
    for size in (0, -1, len(SIZES[kind]) + 1):
        with refused(c, "Its size is 1"):
            c.scene_beat("S1", kind, "it happens", size=size)


def test_a_free_beat_changes_nothing(c):
    scene(c, interactive=True, clever=True)
    assert c.scene_beat("S1", "free", "she opens the door")["balance"] == 1
    with refused(c, "Its size is 0"):
        c.scene_beat("S1", "free", "she opens the vault", size=2)


def test_the_balance_says_who_is_owed_what_and_which_beats_settle_it(c):
    s = scene(c, interactive=True, hinderers=3)
    assert s["scene"]["owed"] == "Ines is owed 3 harm"
    assert [step["command"] for step in s["next"] if step["why"] == "settles it"] == [
        'myriad scene beat S1 thwart "TEXT" --size 3'
    ]


def test_a_scene_closes_in_balance_with_only_the_effects_named(c):
    scene(c, interactive=True, risk="deadly", hinderers=1)
    assert c.scene_beat("S1", "clever", "sand in the eyes", size=2)["balance"] == 1
    with refused(c, "Ines is owed 1 success"):
        c.scene_close("S1")
    assert c.scene_beat("S1", "grant", "she lunges")["state"] == "open"
    c.scene_close("S1", hurt="Oru", lien="His sword")
    assert (conditions(c), c.show("L1")["bearer"]) == (([], ["hurt"]), "C2")
    assert [step["balance"] for step in c.replay("S1")["steps"]] == [-1, 1, 0, 0]


def test_a_clever_finish_ends_a_scene_out_of_balance(c):
    scene(c, interactive=True, hinderers=2)
    assert [end["id"] for end in c.status()["loose_ends"]] == ["S1"]
    assert c.scene_close("S1", reason="she cuts the rope")["ruling"] == "she cuts the rope"
    assert "she cuts the rope" in c.dispatch("S1")["text"]


def test_scenes_and_battles_refuse_each_others_commands(c):
    scene(c, interactive=True)
    c.open("local")
    for act in (
        lambda: c.declare("S1", "win", by="Ines", against="Oru", rating=1),
        lambda: c.advantage("S1", "Ines", "luck"),
        lambda: c.resolve("S1"),
        lambda: c.adjudicate("S1", for_="Ines", reason="so"),
    ):
        with refused(c, "is a scene", "scene beat"):
            act()
    for act in (lambda: c.scene_beat("S2", "free", "nothing"), lambda: c.scene_close("S2")):
        with refused(c, "not a scene", "declare"):
            act()


def test_an_unknown_risk_or_beat_is_refused_with_the_choices(c):
    with refused(c, "benign, precarious, dangerous and deadly"):
        scene(c, risk="spicy")
    scene(c, interactive=True)
    with refused(c, "free, grant, thwart"):
        c.scene_beat("S1", "dodge", "she ducks")


def test_a_ruling_on_a_paused_scene_is_not_told_as_a_clever_finish(c):
    scene(c, interactive=True)
    c.pause("S1")
    c.adjudicate("S1", for_="Oru", reason="enough")
    assert c.dispatch("S1")["wording"]["quotes"] == [{"label": "The ruling", "text": "enough"}]


def test_an_overturned_plain_scene_still_has_its_correction(c):
    scene(c)
    c.overturn("S1", reason="wrong scores")
    assert c.dispatch("S1")["kind"] == "correction"
