"""The one search, and the order of names."""

import pytest

from campaign import sort_key
from campaign.api.table import TableReadings


def found(reader, words, *lists):
    result = reader.search(words)["found"]
    return [each["id"] for name in lists or result for each in result.get(name, ())]


@pytest.fixture
def battle(c):
    c.world_add("Kessary", distance=4)
    c.asset_add("O’Brien's Sky-Hook", holder="Ines", points=3, about="A winch, «slightly» used.")
    return c.fight("local", "hold the causeway", by="Ines", against="Oru", rating=1, world="Kessary")


@pytest.mark.parametrize(
    "words", ["obrien", "O'Brien", '"sky hook"', "“skyhook”?", "SLIGHTLY, wínch", "a1", "ines hook"]
)
def test_a_thing_is_found_whatever_the_punctuation(c, battle, words):
    assert found(c, words, "assets") == ["A1"]


def test_a_battle_is_found_by_its_fighter_and_its_world(c, battle):
    assert found(c, "oru kessary") == ["S1", battle["resolution"], "E8"]
    assert [entry["id"] for entry in c.log(search='"Oru", Kessary')["entries"]] == ["E8", battle["resolution"]]
    assert found(c, "bo kessary") == found(c, "?!") == []


def test_an_untitled_battle_is_found_by_its_earlier_wording_unless_that_was_undone(c, battle):
    def in_log(words):
        return [entry["id"] for entry in c.seen_by("Bo").log(search=words)["entries"]]

    c.amend("S1", text="burn the canary", reason="a slip")
    c.undo()
    amended = c.amend("S1", text="hold the bridge", reason="a slip")["resolution"]
    assert amended in in_log("causeway")
    assert in_log("canary") == []


def test_a_note_is_found_once_by_its_words_or_by_whom_it_is_on(c):
    note = c.note_add("Seen at the customs house.", on="Bo")["id"]
    assert found(c, "customs") == found(c, "bo customs") == [note]


def test_it_says_which_lists_have_more(c, myriad):
    for n in (10, 2, 1):
        c.character_add(f"Guard {n}")
    result = c.search("guard", most=2)
    assert [each["title"] for each in result["found"]["characters"]] == ["Guard 1", "Guard 2"]
    assert result["more"] == ["characters", "entries"]
    assert "C5  Guard 10" in myriad("search guard").out and "Nothing has" in myriad("search unicorn").out


@pytest.mark.parametrize("words", ["canary", "A1", "L1", "S2", "kade", "kade brine", "oru brine", "e"])
def test_a_search_never_confirms_a_secret(c, words):
    c.world_add("Brine", distance=1)
    war = c.lien_add("The canary war", kind="war", bearer="Kade", owed_to="Ines", secret=True)["id"]
    c.open("local", "A public brawl", under=war)
    before = found(c.seen_by("Bo"), words, "characters", "worlds", "assets", "liens", "scenarios", "notes")
    c.asset_add("Canary", holder="Kade", points=9, secret=True, about="A canary.")
    c.note_add("A canary.", on="Oru", secret=True)
    c.fight("local", "canary", by="Kade", against="Oru", hurt="Oru", world="Brine", secret=True)
    c.character_edit("Oru", about="A canary.")
    c.undo()
    bo = c.seen_by("Bo")
    assert found(bo, words, "characters", "worlds", "assets", "liens", "scenarios", "notes") == before
    assert found(c, words) and "canary" not in str(bo.search(words)).lower()
    assert words in ("kade", "e") or found(bo, words) == []


def test_secrets_are_marked_for_those_who_know_them(c):
    c.asset_add("Canary", holder="Kade", secret=True)
    marks = [each["marks"] for group in c.seen_by("Kade").search("canary")["found"].values() for each in group]
    assert marks == [["secret"], ["secret"]]


@pytest.mark.every_store
def test_numbers_in_names_sort_as_numbers(c):
    names = [
        "9 Lives",
        "10 Lives",
        "Guard",
        "Guard 2",
        "guard 2b",
        "Guard ٣",
        "Guard 007",
        "Guard 10",
        "Guardian",
        "Ölm",
    ]
    assert sorted(names[5:] + names[:5], key=sort_key) == names
    for name in names[::-1]:
        c.asset_add(name, holder="Ines")
    assert [each["title"] for each in TableReadings(c).listed("assets")] == names
