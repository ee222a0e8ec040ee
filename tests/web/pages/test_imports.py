"""A file's way in, and out, through the browser."""

import io
import re

import openpyxl
import pytest

from campaign import files
from campaign.web.server import guards
from tests.web.support import entries

SHIPS = "Vessel,Description,Skipper,Guns\nPatience,A cutter,Oru,3\nWidow,A barge,Zoë,1\n".encode()


def upload(phone, name, content, status=200):
    action, data = phone.go("/import").filled("upload")
    phone.page = phone.http.post(action, data=data, files={"file": (name, content)})
    assert phone.page.status_code == status, phone.text
    return phone


def test_a_groups_own_sheet_is_read_by_the_columns_chosen_and_previewed(table, c):
    gm, before = upload(table.phone(), "our ships.csv", SHIPS), entries(c)
    assert "at most 20 MB" in gm.text and '<details id="fold-reading" open>' in gm.page.text
    gm.go(f"{gm.page.url}&kind=assets")
    assert "Patience · Widow" in gm.text and "Choose the column that holds “Holder”" in gm.text
    chosen = {"column-0": "name", "column-1": "", "column-2": "holder", "column-3": "points", "value-scale": "global"}
    assert "Zoë" in gm.send("import", 422, **chosen).text.split("Another file")[1]
    assert "Row 2: add asset Patience" in gm.send("import", **chosen, add_missing="character").text
    assert entries(c) == before
    assert "Changes made: 3" in gm.send("preview").text and gm.page.url.query == b"kind=assets"
    ship = c.show("Patience")
    assert (ship["holder"], ship["points"], ship["scales"], ship["about"]) == ("C2", 3, ["global"], None)


def test_an_export_that_is_uploaded_again_changes_nothing_and_a_players_has_no_secret(table, c):
    c.asset_add("Stiletto", holder="Ines", secret=True)
    gm, ben = table.phone(), table.phone("Ben")
    workbook = gm.go("/reports").send("download-export", format="xlsx", with_secrets="yes").page.content
    assert "Stiletto" in str(list(openpyxl.load_workbook(io.BytesIO(workbook))["Assets"].values))
    assert "It would make no changes" in upload(gm, "ledger.xlsx", workbook).send("import").text
    theirs = ben.go("/reports").send("download-export", format="csv", kind="assets").page.text
    assert "Sabre" in theirs and "Stiletto" not in theirs


def test_house_rules_are_previewed_and_adopted(table, c):
    gm = table.phone()
    rules = gm.go("/reports").send("download-rules").page.text.replace('"standard"', '"ours"', 1)
    upload(gm, "rules.toml", rules.encode()).send("rules")
    assert c.status()["rulebook"] == "standard"
    gm.send("preview")
    assert c.status()["rulebook"] == "ours"


def test_the_phrases_are_downloaded_previewed_and_adopted(table, c):
    gm = table.phone()
    phrases = gm.go("/reports").send("download-voice").page.text.replace("The Directorate", "The Bureau")
    assert "your own phrases" in upload(gm, "voice.toml", phrases.encode()).send("voice").text
    assert not c.voice_export()["own"]
    gm.send("preview")
    assert c.voice_export()["own"]


@pytest.mark.parametrize(("name", "content"), [("C:\\Users\\me\\ships.xlsx", b"PK\3\4torn"), ("../ships.xlsx", b"")])
def test_a_file_that_cannot_be_read_is_named_as_its_owner_knows_it(table, tmp_path, name, content):
    page = upload(table.phone(), name, content).page.text
    fault = page.split('id="fault"')[1].split("</p>")[0]
    assert "ships.xlsx" in fault and "/ships.xlsx" not in fault


@pytest.mark.parametrize(("over", "status"), [(1, 422), (2 * guards.MAX_BODY, 413)])
def test_a_file_over_the_limit_is_refused_with_the_limit(table, over, status):
    assert "limit of 20 MB" in upload(table.phone(), "big.csv", b"x" * (files.MAX_BYTES + over), status).text


def test_only_the_facilitator_can_upload(table):
    for phone in (table.phone("Ann"), table.nobody()):
        assert phone.http.post("/import", data={"do": "upload", "key": "k"}, files={"file": SHIPS}).status_code == 403


def test_each_sheet_of_an_export_is_offered_alone(table, c, tmp_path):
    offered = table.phone().go("/reports").page.text.split('name="kind"')[1].split("</select>")[0]
    assert set(re.findall(r'value="(\w+)"', offered)) == c.export(tmp_path / "all.xlsx")["rows"].keys()


@pytest.mark.parametrize("choice", [{"column-2": "points"}, {"column-2": "field"}])
@pytest.mark.parametrize(("holder", "status"), [("Oru", 200), ("Nobody", 422)])
def test_the_notes_on_columns_follow_the_choices(table, choice, holder, status):
    gm = upload(table.phone(), "ships.csv", f"Name,Holder,Guns\nPatience,{holder},3\n".encode())
    assert "“Guns”, is unknown" in gm.go(f"{gm.page.url}&kind=assets").text
    assert "was not read" not in gm.send("import", status, **choice).text
    assert gm.send("import", status).text.count("“Guns”, is unknown") == 1


CAST = b"Name,Description,Homeworld,Plot,Aside\nVey,A turncoat,Brine,Sold the codes,Dies soon\n"


def test_each_menu_says_who_will_see_its_column_and_one_not_read_is_not_stored(table, c):
    gm = upload(table.phone(), "cast.csv", CAST)
    menu = gm.page.text.split('name="column-2"')[1].split("</select>")[0]
    assert all(" see" in text or "from players" in text for text in re.findall(">([^<]+)</option>", menu))
    chosen = {"column-1": "", "column-2": "field", "column-3": "secret-note"}
    assert "Plot → A secret note: only facilitators see it" in gm.send("import", **chosen).text
    gm.send("preview")
    seen = c.seen_by().show("Vey")
    assert (seen["about"], seen["fields"], seen["annotations"]) == (None, {"Homeworld": "Brine"}, [])
    assert [note["text"] for note in c.show("Vey")["annotations"]] == ["Sold the codes"]


def test_an_exports_own_field_can_be_marked_not_read(table, c):
    gm = upload(table.phone(), "cast.csv", b"Name,Field: Age,Field: Plot,Myriad id\nVey,40,A spy,C9-abc\n")
    gm.send("import", **{"column-2": ""}).send("preview")
    assert c.show("Vey")["fields"] == {"Age": "40"}


def test_a_column_is_never_read_otherwise_than_its_menu_says(table):
    gm = upload(table.phone(), "cast.csv", b"Name,*,Aside\nVey,A spy,Dies soon\n")
    assert "“Aside” would be read as “Secret note”" in gm.send("import", 422, **{"column-1": "secret-note"}).text


def test_only_the_reading_that_was_previewed_is_stored(table, c):
    alike = "The same long opening. " * 4
    gm = upload(table.phone(), "cast.csv", f"Name,Known,Plot\nVey,{alike}A cook,{alike}A spy\n".encode())
    action, data = gm.send("import", **{"column-1": "about"}).filled("preview")
    before = entries(c)
    answer = gm.http.post(action, data={**data, "column-1": "", "column-2": "about"})
    assert "Plot → About: players see it" in answer.text and entries(c) == before


def test_the_header_row_is_picked_from_a_picture_of_the_sheet(table, c):
    gm = upload(table.phone(), "names.csv", b"Mara Quill\nTeo Brandt\n")
    assert re.findall(r'name="header_row" value="(\d)"', gm.page.text) == ["1", "2", "0"]
    gm.go(f"{gm.page.url}&header_row=0").send("import", **{"column-0": "name"}).send("preview")
    assert "Mara Quill" in gm.text and "Teo Brandt" in gm.text and gm.page.url.path == "/ledger"


def test_each_strange_cell_has_one_menu_for_all_its_rows(table, c):
    log = b"Battle,Attacker,Defender,Outcome\nFord,Ines,Oru,1\nWeir,Ines,Oru,1\nLocks,Oru,Inez V.,-1\n"
    gm = upload(table.phone(), "log.csv", log)
    assert gm.page.text.count('<select name="map:result:1"') == 1 and "row 2 and row 3, Outcome" in gm.text
    maps = {"map:result:1": "won", "map:result:-1": "lost"}
    assert "--" not in gm.send("import", 422, **maps).text and '<select name="map:against:Inez V."' in gm.page.text
    gm.send("import", **maps, **{"map:against:Inez V.": "Ines"}).send("preview")
    assert gm.page.url.path == "/scenarios"
    assert [each["winners"] for each in c.list("scenarios")["items"]] == [["C1"]] * 3


def test_any_cell_can_be_mapped_and_columns_with_one_heading_told_apart(table, c):
    gm = upload(table.phone(), "cast.csv", b"Name,Name,House\nV,Vey,Independent\n")
    assert "are each headed Name" in gm.text
    gm.send("import", **{"column-1": "name", "map-field": "faction", "map-cell": "independent", "map-value": "-"})
    gm.send("preview")
    assert c.show("Vey")["factions"] == []


KEYS = re.compile(r"\b(secret-note|owed-to|due-year|due-session|asset-tags|single-use|points:|scales:|by:)")
DEBTS = b"Title,Bearer,Owed to,Due year,Secret note\nThe dowry,Oru,Ines,soon,Forged\n"


def test_the_page_and_its_preview_call_each_field_by_its_label(table):
    gm = upload(table.phone(), "debts.csv", DEBTS)
    assert "Under Due year, read “soon” as" in gm.text and not KEYS.search(gm.text)
    gm.send("import", **{"map:due-year:soon": "4120", "map-field": "owed-to", "map-cell": "Nobody", "map-value": "-"})
    assert "Under Due year, read “soon” as “4120”" in gm.text and "read “Nobody” as an empty cell" in gm.text
    assert "Owed to: Ines" in gm.text and "Due year: 4120; Secret note: Forged" in gm.text
    assert "No cell that is read as “Owed to”" in gm.text and not KEYS.search(gm.text)


@pytest.mark.parametrize(
    ("choice", "said"),
    [
        ({"column-1": "owed-to"}, "“Owed to” is given 2 columns, and takes one. Only “Party” and “Secret note” can"),
        ({"value-due-session": "soon"}, "The value that is set for “Due session” can"),
        ({"column-3": "due-session", "value-due-session": "3"}, "“Due session” is given both a column and one value"),
        ({"value-owed-to": "Ines"}, "since “Owed to” is given otherwise"),
    ],
)
def test_a_refusal_calls_each_field_by_its_label(table, choice, said):
    gm = upload(table.phone(), "debts.csv", DEBTS).send("import", 422, **choice)
    assert not KEYS.search(gm.text)
    assert all(sentence in gm.text for sentence in said.split(". "))


def test_what_is_left_as_it_is_and_a_battles_sides_go_by_their_labels(table, c):
    log = b"Title,By,Against,Result\nFord,Ines,Oru,won\n"
    c.lien_edit(c.lien_add("The dowry", bearer="Oru", owed_to="Ines", due_year=4120)["id"], due_year=4130)
    gm = upload(table.phone(), "debts.csv", DEBTS.replace(b"soon", b"4120")).send("import")
    assert "has had its “Due year” changed from 4120 to 4130" in gm.text
    assert "Attacker: Ines" in upload(gm, "battles.csv", log).send("import").text and not KEYS.search(gm.text)
