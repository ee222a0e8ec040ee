"""Characters, Assets, Liens, worlds and play sessions, and how they are named."""

import unicodedata

import pytest

from campaign import Refusal
from tests.support import refused

pytestmark = pytest.mark.every_store


def test_healing_clears_hurt_and_critical_but_never_maimed(c):
    c.fight(
        "local",
        "all of it",
        by="Ines",
        against="Oru",
        agreed=True,
        hurt="Oru",
        maim="Oru",
        critical="Oru",
        capture="Oru",
    )
    assert [(end["kind"], end["id"]) for end in c.status()["loose_ends"]] == [("dying", "C2")]
    assert c.character_heal("Oru")["conditions"] == ["captured", "maimed"]
    assert c.character_release("Oru")["conditions"] == ["maimed"]
    with refused(c, "neither hurt nor critical"):
        c.character_heal("Oru")
    assert c.status()["loose_ends"] == []


def test_death_clears_critical(c):
    c.fight("local", "stab", by="Ines", against="Oru", agreed=True, critical="Oru")
    assert c.character_kill("Oru")["conditions"] == ["dead"]
    with refused(c, "Oru is dead"):
        c.character_kill("Oru")


def test_an_edit_changes_only_what_it_names(c):
    edited = c.character_edit("Ines", player="Sam", tags="House Vane", untag="AUXILIARY")
    assert (edited["player"], edited["tags"]) == ("Sam", ["House Vane"])
    assert c.character_edit("Ines", player="")["player"] is None
    c.asset_add("Skiff", holder="Ines", scales="Fleet", points=2, requires="Pilot")
    skiff = c.asset_edit("Skiff", points=0, requires="")
    assert (skiff["scales"], skiff["points"], skiff["requires"]) == (["fleet"], 0, None)
    assert c.asset_edit("Skiff", scales=())["scales"] == []
    with refused(c, "change nothing"):
        c.asset_edit("Skiff", points=0)


def test_a_destroyed_asset_cannot_be_moved(c):
    c.asset_add("Skiff", holder="Ines")
    assert c.asset_transfer("Skiff", to="Oru")["holder"] == "C2"
    assert (c.asset_destroy("Skiff")["status"], c.show("Oru")["assets"]) == ("destroyed", [])
    with refused(c, "has been destroyed"):
        c.asset_transfer("Skiff", to="Bo")


@pytest.mark.parametrize("kind", ["debt", "war", "invasion", "blockade", "fief"])
def test_a_lien_of_any_kind_is_transferred_and_discharged(c, kind):
    assert c.lien_add("Tribute", bearer="Oru", owed_to="Ines", kind=kind.title())["kind"] == kind
    c.lien_transfer("Tribute", bearer="Bo")
    c.lien_transfer("Tribute", owed_to="Kade")
    assert (c.show("Oru")["liens"], c.show("Bo")["liens"], c.show("Kade")["owed"]) == ([], ["L1"], ["L1"])
    with refused(c, "on both sides"):
        c.lien_transfer("Tribute", bearer="Kade")
    assert c.lien_edit("Tribute", significant=True)["significant"]
    assert (c.lien_discharge("Tribute")["status"], c.show("Bo")["liens"]) == ("discharged", [])


def test_a_play_session_keeps_the_year_unless_given_another(c):
    c.session_start(year=4112)
    second = c.session_start("Again")
    assert (second["number"], second["year"], c.show(c.character_add("Dan")["entry"])["session"]) == (2, 4112, 2)


def test_a_thing_is_named_in_any_letter_case_or_unicode_form(c):
    c.character_add("Zoë  Straße")
    for spelling in ("c5", "ZOË STRASSE", unicodedata.normalize("NFD", "zoë"), " zo "):
        assert c.show(spelling)["name"] == "Zoë Straße"
    with refused(c, "taken"):
        c.character_add(unicodedata.normalize("NFD", "ZOË STRASSE"))


def test_a_whole_name_beats_a_prefix_and_an_ambiguous_one_lists_the_candidates(c):
    c.character_add("Bodil")
    assert c.show("bo")["id"] == "C3"
    with refused(c, "Bo (C3)", "Bodil (C5)"):
        c.show("B")


def test_an_unknown_name_is_refused_with_the_nearest(c):
    with refused(c, "No character is called “Inez”", "Ines (C1)"):
        c.character_kill("Inez")
    with refused(c, "A1 is not the id of any character"):
        c.character_kill("A1")


def test_a_former_name_works_until_something_else_takes_it(c):
    c.rename("Ines", "Empress")
    assert c.show("Ines")["id"] == "C1"
    c.character_add("Ines")
    assert c.show("Ines")["id"] == "C5"
    c.rename("C5", "Pretender")
    assert c.show("Ines")["id"] == "C5"


def test_the_past_answers_to_a_things_name_then_and_to_its_name_today(c):
    assert c.rename("Ines", "Empress")["summary"] == "Ines (C1) is renamed “Empress”."
    assert c.show("Empress", at="E5")["name"] == c.show("Ines", at="E5")["name"] == "Ines"
    with refused(c, "Kade (C4) did not exist until E5"):
        c.show("Kade", at="E4")


def test_assets_and_liens_may_share_a_name_but_worlds_may_not(c):
    c.asset_add("Knife", holder="Ines")
    c.asset_add("Knife", holder="Oru")
    with refused(c, "A1, held: Ines", "A2, held: Oru"):
        c.asset_destroy("Knife")
    c.world_add("Oru")
    with refused(c, "taken by world W1"):
        c.world_add("ORU")


def test_wildcards_in_a_name_are_plain_characters(c):
    c.character_add("100% _real_")
    assert c.show("100% _")["id"] == "C5"
    with refused(c, "Nothing is called"):
        c.show("%%")


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda c: c.character_add("x" * 201), "the limit is 200"),
        (lambda c: c.character_add("s12"), "looks like an id"),
        (lambda c: c.character_add(" \t"), "empty"),
        (lambda c: c.character_add("a\0b"), "not text"),
        (lambda c: c.character_add("a\udcffb"), "not text"),
        (lambda c: c.fight("local", "x" * 20_001, by="Ines", against="Oru"), "the limit is 20,000"),
        (lambda c: c.asset_add("Big", holder="Ines", points=1001), "1,000"),
        (lambda c: c.asset_add("Big", holder="Ines", points=-1001), "1,000"),
        (lambda c: c.asset_add("Odd", holder="Ines", scales="orbital"), "local, regional, global and fleet"),
        (lambda c: c.lien_add("Odd", bearer="Ines", kind="favour"), "debt, war"),
        (lambda c: c.world_add("Near", distance=-1), "light-years"),
        (lambda c: c.world_add("Far", distance=float("nan")), "light-years"),
        (lambda c: c.session_start(year=10**30), "year"),
        (lambda c: c.show("C99999999999999999999"), "Nothing is called"),
        (lambda c: c.log(session=10**30), "session"),
        (lambda c: c.list("ships"), "characters, assets"),
        (lambda c: c.list("worlds", holder="Ines"), "--holder does not apply"),
        (lambda c: c.list("liens", status="paid"), "active or discharged"),
    ],
)
def test_bad_input_is_refused_with_its_cause(c, act, cause):
    with refused(c, cause):
        act(c)


def test_input_at_the_limits_is_taken(c):
    c.asset_add("ﷺ" * 200, holder="Ines", points=1000)
    assert c.show("ﷺ" * 200)["id"] == "A1"
    assert c.fight("local", "x" * 20_000, by="Ines", against="Oru", rating=5)["state"] == "resolved"


def test_lists_take_filters(c):
    c.asset_add("Skiff", holder="Ines", scales="fleet")
    c.asset_add("Knife", holder="Ines", scales="local")
    c.asset_transfer("Knife", to="Oru")
    c.fight("local", "slap", by="Ines", against="Oru", rating=1)
    c.fight("local", "glare", by="Ines", against="Bo", rating=0)

    def ids(what, **filters):
        return [item["id"] for item in c.list(what, **filters)["items"]]

    assert ids("assets", holder="Ines") == ids("assets", scale="Fleet") == ["A1"]
    assert ids("scenarios", state="open") == ids("scenarios", participant="Oru") == ["S1"]
    assert ids("scenarios", last=1) == ["S2"]
    assert ids("characters", tag="auxiliary") == ["C1"]


def test_a_stated_cause_and_an_author_are_kept_with_the_entry(c):
    resolution = c.fight("local", "glare", by="Ines", against="Bo", rating=0)["entry"]
    entry = c.show(c.acting(author="Sam", because="S1").lien_add("A grudge", bearer="Bo")["entry"])
    assert (entry["author"], entry["because"]) == ("Sam", resolution)


def test_a_batch_is_one_command_stored_whole_or_not_at_all(c):
    with pytest.raises(Refusal), c.batch():
        c.character_add("Dan")
        c.character_add("dan")
    with c.batch():
        assert c.character_add("Dan")["id"] == "C5"
        c.asset_add("Knife", holder="Da")
    assert c.undo()["struck"] == ["E6", "E7"]


def test_autocorrected_punctuation_is_the_same_name(c):
    c.character_add("O’Brien–Tal")
    assert c.show("o'brien-tal")["id"] == "C5"


def test_an_asset_that_needs_a_tag_its_holder_lacks_is_noted(c):
    assert c.asset_add("Gun", holder="Ines", requires="auxiliary")["warnings"] == []
    assert "lacks the tag auxilary" in c.asset_add("Gun", holder="Ines", requires="auxilary")["warnings"][0]


def test_among_many_namesakes_those_in_force_are_offered_first(c):
    with c.batch():
        for number in range(1, 16):
            c.lien_add("A favour", bearer="Oru")
            if number != 14:
                c.lien_discharge(f"L{number}")
    with refused(c, "could be A favour (L14, active", "3 more", "myriad list liens"):
        c.show("A favour")
