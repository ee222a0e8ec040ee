"""Finding a file's tables, their kinds and their columns."""

import re
import shlex
from pathlib import Path

import pytest

from tests.sheets.rosters import listed
from tests.support import refused

CAST = "Name,House,Description,Species,GM notes\nVey,Ardent,A pilot.,Human,A spy\nLark,Ardent,A cook.,Crow,\n"
LOG = "name,attacker_1,attacker_2,defender_1,attacker_outcome\nThe Ford,Ines,Bo,Oru,win\n"


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Name", "characters"),
        ("Name,Status,World,Points", "characters"),
        ("Number,Name,Race", "characters"),
        ("Name,Faction,Leader", "characters"),
        ("Name,Leader", "factions"),
        ("NAME,Owner,points", "assets"),
        ("Title,Debtor,owed_to", "liens"),
        ("Name,Distance", "worlds"),
        ("Number,Title,Date", "sessions"),
        ("Name,Attacker,Defender,Winner", "battles"),
        ("name,attacker_1,defender_1", "battles"),
        ("Character,Description", "characters"),
        ("Character,Asset", "roster"),
        ("NPC,House", "characters"),
        ("Faction,Description", "factions"),
        ("Person,Faction", "characters"),
        ("World,Description", "worlds"),
        ("Session,Title", "sessions"),
        ("Session,Battle,Attacker,Defender,World", "battles"),
        ("Name,Party", "characters"),
        ("Character,Scale,Points,Requires", "characters"),
        ("Character,Item,Points,Requires", "assets"),
        ("Item,Owner,World", "assets"),
        ("Attacker,Defender,Outcome,Session,World", "battles"),
        ("Item,Who has it", "assets"),
        ("Name,Who has it", "assets"),
        ("Thing,Owned by", "assets"),
        ("Promise,Who owes", "liens"),
        ("Who,Notes", "characters"),
        ("Name,Who has met them", "characters"),
        ("Name,Player,Held by", "characters"),
        ("World,Held by", "worlds"),
        ("Name,Type\nVey,Character", "characters"),
    ],
)
def test_the_headings_give_the_kind(c, tmp_path, header, kind):
    (tmp_path / "in.csv").write_text(header)
    assert c.import_layout(tmp_path / "in.csv")["sheets"][0]["kind"] == kind


@pytest.mark.parametrize(
    "text",
    [
        CAST.replace(",", "\t"),
        "sep=;\n" + CAST.replace(",", ";"),
        "Our cast,,,,\nTitle,Ash and Salt\n\n" + CAST,
        "\n".join(
            f"| {line.replace(',', ' | ')} |" for line in CAST.replace("\n", "\n---,:--,---,---,---\n", 1).splitlines()
        ),
        CAST + "0,,,FALSE,0\n" * 3,
    ],
)
def test_a_cast_as_people_save_it_gives_the_clean_result(c, bring, text):
    bring(text)
    assert listed(c, "characters", "name about")[4:] == [("Vey", "A pilot."), ("Lark", "A cook.")]
    assert listed(c, "factions", "name members") == [("Ardent", ["C5", "C6"])]


def test_a_title_beside_a_name_is_only_another_column(c, bring):
    assert bring("Title,Name\nAdmiral,Vey")["columns"] == {"Title": None, "Name": "name"}


def test_columns_are_mapped_set_and_switched_off(c, bring):
    columns = {"tags": ["Species", "House"], "secret-note": "E", "about": []}
    result = bring(CAST, columns=columns, values={"player": "Sam"})
    assert listed(c, "characters", "player tags about")[4] == ("Sam", ["Ardent", "Human"], None)
    assert result["columns"]["Description"] is None
    assert [note["text"] for note in c.show("Vey")["annotations"]] == ["A spy"]
    assert c.seen_by().show("Vey")["annotations"] == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": {"about": "Bio"}}, ["no column headed “Bio”", "“Species”"]),
        ({"columns": {"colour": "Species"}}, ["no field “colour”", "secret-note"]),
        ({"columns": {"about": ["Species", "House"]}}, ["takes one"]),
        ({"columns": {"about": "Species", "tags": "Species"}}, ["both about and tags"]),
        ({"values": {"conditions": "sleepy"}}, ["set for conditions", "sleepy"]),
        ({"kind": "ships"}, ["no kind called"]),
        ({"sheet": "Cast"}, ["no visible sheet"]),
    ],
)
def test_an_option_that_does_not_fit_is_refused(c, bring, options, words):
    with refused(c, *words):
        bring(CAST, **options)


@pytest.mark.parametrize(
    ("text", "added"),
    [(LOG, "The Ford"), ("Person\tRace, or kind\nVey\tLeader\n", "Vey"), ("Item,Who has it\nKnife,Ines\n", "Knife")],
)
def test_a_missing_column_is_refused_with_the_headings_and_a_command_that_works(c, myriad, text, added):
    Path("my list.txt").write_text(text)
    said = myriad(["import", "my list.txt"], status=1).err
    assert all(f"“{heading}”" in said for heading in text.splitlines()[0].split("\t" if "\t" in text else ","))
    assert added in myriad(shlex.split(re.search("`myriad (.*?)`", said)[1])).out


def test_a_page_can_choose_columns_from_the_layout_and_is_told_no_flags(c, tmp_path):
    (path := tmp_path / "log.csv").write_text(LOG)
    page = c.acting(terminal=False)
    layout = page.import_layout(path)
    (sheet,) = layout["sheets"]
    assert sheet["lacks"] == [["by"], ["against"], ["result", "winner"]] and sheet["examples"]["defender_1"] == ["Oru"]
    assert layout["warnings"] and not [warning for warning in layout["warnings"] if "--" in warning]
    page.import_sheet(
        path, columns={"by": ["attacker_1", "attacker_2"], "against": "defender_1", "result": "attacker_outcome"}
    )
    assert c.show("The Ford")["winners"] == ["C1", "C3"]


def test_a_sheet_is_chosen_by_its_name_or_its_kind_and_the_rest_are_reported(c, bring):
    book = {"Read me": "Bring snacks", "Planets": "Name\nBrine", "Old cast": "Name\nVey"}
    assert "not “Old cast”" in bring(book)["warnings"][1]
    assert listed(c, "worlds", "name") == [("Brine",)]
    assert bring(book, sheet="old cast")["changes"][0]["type"] == "character"


def test_a_character_heading_makes_a_roster_whatever_the_sheets_are_called(c, bring):
    bring({"Worlds": "Name\nBrine", "Characters": "Character,Asset\nVey,Knife"})
    assert listed(c, "assets", "name") == [("Knife",)] and listed(c, "worlds", "name") == []


def test_a_full_stop_in_a_heading_leaves_no_mark_on_a_page(c, bring):
    (warning,) = bring("Name,Misc. notes\nVey,A spy", campaign=c.acting(terminal=False))["warnings"]
    assert warning == "Column B, “Misc. notes”, is unknown, and was not read."


@pytest.mark.parametrize("about", ["a." * 9_000, "a;b\n" * 50 + "c", "a\tb|c\n\nd\te"], ids=range(3))
def test_the_text_of_a_cell_does_not_decide_the_separator(c, bring, about):
    bring(f'Name,About\nVey,"{about}"')
    assert c.show("Vey")["about"] == about
