"""What is to come, and what has come to pass."""

import pytest

from tests.support import refused

pytestmark = pytest.mark.every_store


@pytest.fixture
def c(c):
    c.session_start(year=100)
    c.world_add("Brine", distance=10)
    return c


def battle(c, **options):
    return c.fight("local", "glare", by="Ines", against="Oru", rating=0, **{"world": "Brine", **options})["id"]


def dates(items):
    return [(item["id"], item["kind"], item["year"]) for item in items]


def years(c):
    return [item["year"] for item in c.calendar()["items"]]


def test_the_overdue_come_first_then_those_by_session_then_the_rest_by_year(c):
    battle(c)
    for terms in ({"due_year": 115}, {"due_session": 9}, {"due_year": 99}, {"due_session": 3}, {"due_year": 100}):
        c.lien_add("A loan", bearer="Oru", **terms)
    assert dates(c.calendar()["items"]) == [
        ("L3", "due", 99),
        ("L4", "due", None),
        ("L2", "due", None),
        ("L5", "due", 100),
        ("S1", "occurs", 110),
        ("L1", "due", 115),
        ("S1", "confirmed", 120),
    ]
    assert c.status()["calendar"] == c.calendar()["items"][1:6]
    assert [each["id"] for each in c.list("liens", overdue=True)["items"]] == ["L3"]


def test_each_thing_comes_to_pass_once(c):
    battle(c)
    c.lien_add("Both", bearer="Oru", due_year=112, due_session=2)
    told = [dates(c.session_start(year=year)["came_to_pass"]) for year in (105, 110, 104, 113, 120, 130)]
    assert told == [[("L1", "due", 112)], [("S1", "occurs", 110)], [], [], [("S1", "confirmed", 120)], []]


def test_a_battle_with_no_distance_no_world_or_no_outcome_has_no_item(c):
    c.world_add("Throne")
    battle(c, world="Throne")
    battle(c, world=None)
    c.overturn(battle(c), reason="miscounted")
    assert years(c) == []


def test_the_calendar_follows_every_correction_of_a_battles_dates(c):
    c.world_add("Far", distance=50)
    c.session_start(year=103)
    s = battle(c)
    c.world_edit("Brine", distance=1)
    assert years(c) == [113, 123]
    c.world_edit("Brine", distance=20, all_along=True)
    assert years(c) == [123, 143]
    c.session_edit(2, year=105)
    assert years(c) == [125, 145]
    c.session_start(year=130)
    c.move(s, session=1)
    assert years(c) == [140]
    c.scenario_edit(s, world="Far")
    assert years(c) == [150, 200]
    assert all(str(year) in c.dispatch(s)["text"] for year in years(c))


def test_a_battle_that_is_judged_again_or_has_a_stated_year_keeps_its_own_dates(c):
    s = battle(c)
    c.session_start(year=105)
    c.overturn(s, reason="miscounted")
    c.resolve(s)
    for year in (40, 90):
        battle(c, result="won", year=year)
    assert dates(c.calendar()["items"]) == [(s, "occurs", 110), ("S3", "confirmed", 110), (s, "confirmed", 120)]


def test_secret_items_stand_apart_and_are_hidden_from_others(c, myriad):
    battle(c, secret=True, title="The Hush")
    battle(c, title="The Parade")
    assert [item["id"] for item in c.seen_by("Bo").calendar()["items"]] == ["S2", "S2"]
    aloud, _, apart = myriad("session start --year 110").out.partition("not to be read out")
    assert "Parade" in aloud and "Hush" not in aloud and "Hush" in apart


def test_terms_can_be_changed_and_cleared(c):
    c.lien_add("A loan", bearer="Oru", due_year=90, due_session=5, guarantor="Bo")
    edited = c.lien_edit("L1", undated=True, due_session=7, guarantor="")
    assert [edited[key] for key in ("due_year", "due_session", "guarantor", "overdue")] == [None, 7, None, False]
    assert "own Lien" in c.lien_edit("L1", guarantor="Oru")["warnings"][0]
    with refused(c, "from 1 to"):
        c.lien_edit("L1", due_session=0)


def test_the_status_shows_what_is_running(c, myriad):
    c.lien_add("The Salt War", kind="invasion", bearer="Oru", owed_to="Ines")
    c.lien_add("The Quiet War", kind="war", bearer="Oru", owed_to="Ines", secret=True)
    assert [[war["id"] for war in reader.status()["wars"]] for reader in (c, c.seen_by())] == [["L1", "L2"], ["L1"]]
    assert "The Salt War" in myriad("status").out
