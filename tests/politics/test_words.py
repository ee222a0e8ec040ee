"""Descriptions, fields and notes."""

import json
from pathlib import Path

import pytest

from campaign import sort_key
from campaign.ledger import limits
from campaign.ledger.events import AssetTransferred, WorldEdited
from tests.support import refused


def texts(thing):
    return [note["text"] for note in thing["annotations"]]


@pytest.mark.parametrize(
    ("kind", "needs"),
    [("character", {}), ("faction", {}), ("world", {}), ("asset", {"holder": "Bo"}), ("lien", {"bearer": "Bo"})],
)
def test_every_kind_of_thing_has_a_description_and_fields(c, kind, needs):
    add, edit = getattr(c, f"{kind}_add"), getattr(c, f"{kind}_edit")
    added = add("Thing", about="One.\r\n\r\nTwo.", fields={"Age": "9", "Hue": "red", "Void": ""}, **needs)
    assert (added["about"], added["fields"]) == ("One.\n\nTwo.", {"Age": "9", "Hue": "red"})
    edited = edit("Thing", about="", fields={"age": "10", "HUE": "", "Rank": "first"})
    assert (edited["about"], edited["fields"]) == (None, {"age": "10", "Rank": "first"})
    assert c.show("Thing", at=added["entry"])["fields"] == added["fields"]
    with refused(c, "change nothing"):
        edit("Thing", fields={"Hue": ""})


def test_fields_have_limits(c):
    c.character_edit("Bo", fields={f"f{n}": "x" for n in range(limits.MAX_FIELDS)})
    with refused(c, "101 fields; the limit is 100"):
        c.character_edit("Bo", fields={"one more": "x"})
    with refused(c, "the limit is 5,000"):
        c.character_edit("Oru", fields={"long": "x" * 5_001})


def test_a_field_on_the_command_line_is_split_at_its_first_sign(c, myriad):
    myriad("character edit Bo --field Motto=a=b")
    assert c.show("Bo")["fields"] == {"Motto": "a=b"}
    assert "NAME=VALUE" in myriad("character edit Bo --field Motto", 2).err


def test_a_viewer_is_shown_only_the_present_words(c):
    first = c.character_add("Dan", about="OLD face", fields={"OLDKEY": "x", "Home": "OLD town"})["entry"]
    note = c.note_add("OLD note", on="Dan")["entry"]
    gone = c.note_add("OLD slip", on="Dan")["entry"]
    c.character_edit("Dan", about="new face", fields={"OLDKEY": "", "Home": "new town"})
    c.note_edit(note, "new note")
    c.note_remove(gone)
    for slip in (lambda: c.note_edit(note, "OLD typo"), lambda: c.note_add("OLD draft")):
        slip()
        c.undo()
    public = c.seen_by()
    said = [public.log(all=True), public.why("Dan"), public.why(note), public.show(note), public.list("notes", at=gone)]
    said += [public.show("Dan", at=at) for at in (first, gone, None)]
    assert "OLD" not in json.dumps(said) and public.log(all=True, search="OLD")["entries"] == []
    assert texts(public.show("Dan", at=gone)) == ["new note"]
    assert texts(c.show("Dan", at=gone)) == ["OLD note", "OLD slip"]


def test_search_finds_the_end_of_a_long_description(c):
    entry = c.character_edit("Bo", about="word " * 500 + "heron", fields={"Crest": "otter"})["entry"]
    for reader in (c, c.seen_by()):
        for word in ("heron", "otter", "crest"):
            assert [each["id"] for each in reader.log(search=word)["entries"]] == [entry]


def test_a_note_is_seen_only_with_everything_that_it_is_on(c):
    c.asset_add("Needle", holder="Ines", secret=True)
    c.note_add("on both", on=["Oru", "Needle"])
    mine = c.note_add("mine", on="Oru", by="Bo", secret=True)["id"]
    seen = {who: texts(c.seen_by(who).show("Oru")) for who in ("Ines", "Oru", "Bo")}
    assert seen == {"Ines": ["on both"], "Oru": [], "Bo": ["mine"]}
    c.reveal(mine)
    assert texts(c.seen_by().show("Oru")) == ["mine"]
    c.conceal(mine)
    assert texts(c.seen_by().show("Oru", at=mine)) == []


def test_a_note_keeps_its_place_and_shows_in_that_digest(c):
    c.session_start(year=1)
    c.session_start(year=2)
    second = c.note_add("second", on="Bo")["id"]
    first = c.acting(session=1).note_add("frist")["id"]
    c.note_edit(first, "first")
    assert [(note["id"], note["session"]) for note in c.list("notes")["items"]] == [(first, 1), (second, 2)]
    assert [note["id"] for note in c.list("notes", session=1)["items"]] == [first]
    assert [note["id"] for note in c.list("notes", on="Bo")["items"]] == [second]
    one, two = (c.report_digest(number)["text"] for number in (1, 2))
    assert "“first”" in one and "frist" not in one + two and "“first”" not in two


def test_a_note_rests_on_its_things_and_a_caused_entry_on_the_note(c):
    added = c.character_add("Dan")["entry"]
    note = c.note_add("a rumour", on="Dan")["entry"]
    edit = c.note_edit(note, "a fact")["entry"]
    caused = c.acting(because=note).character_kill("Bo")["entry"]
    assert [(each["id"], each["verdict"]) for each in c.impact(added)["affected"]] == [
        (entry, "broken") for entry in (note, edit, caused)
    ]
    with refused(c, "no note E2"):
        c.note_edit("E2", "not a note")


def test_fields_are_front_matter_and_replace_none_of_the_vaults_own(c, myriad):
    c.character_edit("Bo", about="<b>Bold</b>", fields={"Species": "Human", "tags": "x", "a: b\n": "[[c]]", "No": "no"})
    myriad("publish vault --format obsidian")
    front = Path("vault/Characters/Bo (C3).md").read_text(encoding="utf-8").split("---\n")[1].splitlines()
    assert {'"Species": "Human"', '"field tags": "x"', '"No": "no"', 'tags: ["myriad/character"]'} <= set(front)
    assert not any("[[c]]" in row for row in front)
    myriad("publish site --format html")
    assert "&lt;b&gt;Bold" in Path("site/Characters/C3.html").read_text(encoding="utf-8")


def test_a_name_is_found_without_its_accents_and_then_by_any_word(c):
    for name in ("Zoë", "Mother Sable", "Søren Sableton", "Old Zoe-Ann", "Ann Sable-Kade"):
        c.character_add(name)
    assert [c.show(text)["id"] for text in ("zoe", "soren", "sablet", "Kade")] == ["C5", "C7", "C7", "C4"]
    with refused(c, "Mother Sable", "Søren Sableton"):
        c.show("Sable")


def test_names_sort_without_case_or_accents():
    names = ["ada", "Émile", "Eve", "Łukasz", "Mo", "Øyvind", "Zed"]
    assert sorted(names[3:] + names[:3], key=sort_key) == names


def test_only_an_edit_may_hold_an_empty_id():
    """A backup's checks go by these references."""
    assert list(WorldEdited(world="W1", ruler="").things()) == ["W1"]
    assert "" in AssetTransferred(asset="A1", giver="C1", holder="").things()


def test_a_note_is_on_its_subject_and_not_on_its_author(c):
    c.note_add("She lies.", on="Ines", by="Oru")
    assert [len(c.show(who)["annotations"]) for who in ("Ines", "Oru")] == [1, 0]


def test_the_log_is_searched_without_accents(c):
    added = c.character_add("Zoë")["entry"]
    assert [entry["id"] for entry in c.log(search="zoe")["entries"]] == [added]
