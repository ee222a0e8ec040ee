"""No count is too large to recall, and each is true."""

import random

import pytest

from tests.api.test_voice import beat, recalled


def test_two_rivals_are_remembered_for_ever_and_counted_rightly(c):
    chance, winners, rivalries = random.Random(1), [], []
    with c.batch():
        for _ in range(120):
            winners.append(chance.choice(("Ines", "Oru")))
            beat(c, winners[-1], "Oru" if winners[-1] == "Ines" else "Ines")
    memories = [recalled(c, f"S{number}") for number in range(1, 121)]
    assert sum(map(bool, memories)) == 119
    for number, memory in enumerate(memories[1:], 2):
        if len(memory) == 6:  # only a rivalry has two names and three numbers
            _, one, other, meetings, *score = memory
            assert (meetings, score) == (number, [winners[:number].count(who) for who in (one, other)])
            rivalries.append(number)
    assert len({30, 40, 50, 60, 70, 80, 90, 100, 110, 120} - set(rivalries)) <= 2  # a first defeat is rarer


@pytest.mark.parametrize("under", [None, "War"])
@pytest.mark.parametrize("change", ["conceal", "overturn"])
def test_a_long_count_goes_with_any_battle_that_it_counts_and_is_then_made_again(c, change, under):
    c.lien_add("War", kind="war", bearer="Oru", owed_to="Ines")
    with c.batch():
        last = [beat(c, under=under) for _ in range(25)][-1]
    assert recalled(c, last)[-3] == 25
    getattr(c, change)("S2", **{"conceal": {}, "overturn": {"reason": "no"}}[change])
    assert recalled(c, last) is None and recalled(c, beat(c, under=under))[-3] == 25


def test_a_reveal_drops_no_line_and_is_counted_from_then_on(c):
    secret = beat(c, secret=True)
    with c.batch():
        last = [beat(c) for _ in range(23)][-1]
    c.reveal(secret)
    assert (recalled(c, last)[-3], recalled(c, beat(c))[-3]) == (23, 25)


def test_an_heir_is_not_credited_with_the_wins_of_the_dead(c):
    c.lien_add("War", kind="war", bearer="Oru", owed_to="Ines")
    beat(c, under="War"), beat(c, under="War")
    c.character_kill("Ines")
    c.character_succeed("Ines", heir="Kade")
    assert recalled(c, beat(c, "Kade", under="War")) == ("S2", "War", "Oru", "Kade", 3, 0, 1)
