"""Nothing is stranded by those who leave a fight, and nothing that they claimed follows them."""

import pytest

from tests.support import refused


@pytest.fixture
def fight(c):
    c.declare(c.open("local")["id"], "slap him", by=["Ines", "Bo"], against="Oru", rating=0)


def totals(c):
    (w,) = c.show("S1")["win_conditions"]
    return w["for"], w["against"]


def test_a_confirmed_claim_does_not_follow_a_joiner_but_a_facilitator_s_advantage_does(c, fight):
    c.advantage("S1", "Bo", "well rested")
    for _ in range(2):
        c.confirm("S1", c.claim("S1", "Bo", "surprise", points=3)["entry"], by="Oru")
        assert totals(c) == (4, 0)
        for side, expected in (("against", (0, 1)), ("for_", (1, 0))):
            c.leave("S1", "Bo")
            c.join("S1", "Bo", **{side: "Ines"})
            assert totals(c) == expected


def test_a_pending_claim_goes_with_its_maker_and_returns_with_an_undo(c, fight):
    c.claim("S1", "Bo", "surprise")
    c.claim("S1", "Oru", "a door")
    assert [claim["reason"] for claim in c.leave("S1", "Bo")["claims"]] == ["a door"]
    c.undo()
    assert len(c.show("S1")["claims"]) == 2


def test_the_claim_of_a_target_who_is_let_go_goes_too(c, fight):
    c.claim("S1", "Oru", "a door")
    assert c.declare("S1", "slap her", by="Ines", against="Kade", rating=0)["claims"] == []


def test_a_fight_is_abandoned_when_its_last_declarer_leaves(c, fight):
    c.declare("S1", "trip him", by="Kade", against="Oru", rating=0)
    assert c.leave("S1", "Ines")["state"] == "open"
    assert c.leave("S1", "Kade")["state"] == "abandoned"
    assert c.status()["loose_ends"] == []


def test_a_retrial_outlasts_its_last_declarer(c, fight):
    c.resolve("S1")
    c.retry("S1", reason="the wrong declarer")
    c.leave("S1", "Ines")
    assert (c.show("S1")["state"], c.show("S1")["retrial"]["state"]) == ("resolved", "open")


@pytest.mark.parametrize("points", [0, -3])
def test_a_claim_is_for_a_point_or_more(c, fight, points):
    with refused(c, "from 1 to"):
        c.claim("S1", "Bo", "nothing much", points=points)
