"""The preview of a change to the past: its difference, its decisions, its place, and what is then stored."""

import re

import pytest
from playwright.sync_api import expect

from campaign.difference_lines import difference_lines
from campaign.web.server import consequences
from tests.web.support import entries, press


@pytest.fixture
def won(table, c):
    """By a Sabre worth 4, Ines took Oru's Pike (S1) in play session 1, and with both she beat Kade (S2) in the next."""
    c.asset_edit("Sabre", points=4, all_along=True)
    c.asset_add("Pike", holder="Oru", points=1)
    c.asset_add("Wall", holder="Kade", points=1)
    c.session_start()
    first = c.fight("local", "take the pike", by="Ines", against="Oru", take="Pike", rating=3)["resolution"]
    c.session_start()
    return first, c.fight("local", "storm the wall", by="Ines", against="Kade", rating=4)["resolution"]


def blunted(table):
    return table.phone().go("/forms/asset_edit?of=A1").change("asset_edit", points="2", all_along="yes")


def ratings(c):
    return [c.show(s)["rating"] for s in ("S1", "S2")]


def told(receipt, tense="would be"):
    return " ".join([f"What {tense} different now", *difference_lines(receipt["difference"])])


def test_a_preview_leads_with_the_difference_then_the_battles_by_title_and_evening(table, c, won):
    gm = blunted(table)
    dry = c.acting(dry_run=True).asset_edit("Sabre", points=2, all_along=True)
    assert gm.part("preview").startswith(f"Nothing is stored yet {told(dry)} What is broken")
    assert gm.part(f"dependant-{won[0]}").startswith("Play session 1 broken take the pike")
    assert gm.part(f"dependant-{won[1]}").startswith("Play session 2 broken storm the wall")
    assert not re.search(r"\bE\d", gm.part("preview").split("What it records")[0])
    assert 'href="/assets/A2"' in gm.page.text and "Nothing later rests" not in gm.text
    assert re.search(r'<figure class="tree">.*broken depth-\d"><a href="/scenarios/S2"', gm.page.text, re.DOTALL)


def test_the_picture_of_the_chain_names_things_and_shows_no_id(table, won):
    picture = re.search(r'<figure class="tree">.*?</figure>', blunted(table).page.text, re.DOTALL)[0]
    words = re.sub("<[^>]*>", "", picture)
    assert "take the pike" in words and not re.search(r"\b[A-Z]\d+\b", words)


def test_one_tap_lowers_the_chain_and_the_confirmation_says_what_was_previewed(table, c, won):
    gm, before = blunted(table), entries(c)
    assert "Lower to rating 1" in gm.part(f"dependant-{won[0]}") and "Lower all that can be" in gm.text
    gm.change("preview", rest="lower")
    dry = c.acting(dry_run=True, lower_rest=True).asset_edit("Sabre", points=2, all_along=True)
    assert gm.shown("preview") == {won[0]: ["lower"], won[1]: ["lower"]} and entries(c) == before
    assert gm.part("difference") == told(dry) and "Lower all" not in gm.text
    gm.change("preview")
    assert ratings(c) == [1, 1] and c.show("Pike")["holder"] == "C2"
    assert gm.part("changed") == told(dry, "is") and "lowered to rating 1 storm the wall" in gm.part("corrected")
    assert "It is stored" not in gm.go("/assets/A1").text
    assert "Pike" in gm.go("/log").send("undo").part("difference")
    assert "Pike" in gm.send("preview").part("changed") and ratings(c) == [3, 4]
    assert gm.send("redo").part("difference") == told(dry)


def test_what_a_battle_lowers_to_follows_the_earlier_choices(table, c, won):
    gm = blunted(table).change("preview", preview="yes", **{won[0]: "keep"})
    assert "Lower to rating 2" in gm.part(f"dependant-{won[1]}") and "Pike" not in gm.part("difference")
    assert "Lower all the others that can be" in gm.text
    gm.change("preview", rest="lower").change("preview")
    assert ratings(c) == [3, 2]


def test_choices_whose_difference_was_not_shown_are_shown_before_they_are_stored(table, c, won):
    gm, before = blunted(table), entries(c)
    gm.change("preview", 422, **dict.fromkeys(won, "lower"))
    assert "not what you were shown" in gm.text and entries(c) == before
    gm.change("preview")
    assert ratings(c) == [1, 1]


def test_a_battle_that_broke_since_is_not_lowered_unseen(table, c, won):
    gm = blunted(table).change("preview", rest="lower")
    third = c.fight("local", "floor him", by="Ines", against="Bo", rating=4)["resolution"]
    before = entries(c)
    assert "broken floor him" in gm.change("preview", 422).part(f"dependant-{third}")
    assert "“floor him” needs a decision" in gm.change("preview", 422).text and entries(c) == before


def test_decisions_on_battles_past_the_end_of_the_list_are_carried(table, c, won, monkeypatch):
    monkeypatch.setattr(consequences, "_LISTED", 1)
    gm = blunted(table).change("preview", rest="lower")
    assert "And 1 more, 1 of them to lower." in gm.text
    gm.change("preview")
    assert ratings(c) == [1, 1]


def test_a_line_of_the_difference_about_a_secret_is_marked(table, c, won):
    c.conceal("Pike")
    marked = re.findall(r'href="([^"]*)"><span>[^<]*<span class="tag alarm">secret', blunted(table).page.text)
    assert marked == ["/assets/A2"]


def test_only_a_counted_battle_is_offered_a_lowering(table, c, won):
    gift = c.asset_transfer("Pike", to="Bo")["entry"]
    offered = re.findall(r'name="(E\d+)" value="(\w+)"', blunted(table).page.text)
    assert [choice for entry, choice in offered if entry == won[0]] == ["lower", "keep", "strike"]
    assert (gift, "strike") in offered and (gift, "lower") not in offered


def test_a_move_is_not_offered_the_striking_of_what_it_moves(table, c, won):
    gm = table.phone().go("/forms/move?of=S2").change("move", session="0")
    assert re.findall(rf'name="{won[1]}" value="(\w+)"', gm.page.text) == ["lower", "keep"]
    assert "before the first play session" in gm.part("place")
    gm.change("preview", preview="yes", **{won[1]: "lower"}).change("preview")
    assert (c.show("S2")["session"], ratings(c)) == (None, [3, 3])


@pytest.mark.parametrize(
    ("typed", "place"),
    [({"late_session": "1"}, "At the end of play session 1"), ({"late_after": "S1"}, "In play session 1")],
)
def test_a_late_entry_says_where_it_will_go(table, c, won, typed, place):
    gm = table.phone().go("/forms/world_add").change("world_add", name="Brine", **typed)
    assert gm.part("place").startswith(f"Where it goes {place} , directly after this:")
    assert f'href="/entries/{won[0]}"' in gm.page.text and "Nothing later rests on it" in gm.text
    assert "Brine" in gm.part("difference") and 'href="/worlds/W1"' not in gm.page.text
    gm.change("preview")
    assert [each["id"] for each in c.log(session=1, story=True)["entries"]][-2:] == [won[0], f"E{entries(c)}"]


def test_the_end_of_a_retrial_shows_its_difference_and_can_lower(table, c, won):
    c.retry("S1", reason="he had a shield")
    gm = table.phone().go("/scenarios/S1").change("adjudicate", for_="C2", reason="it held")
    assert "Pike goes back" in gm.part("difference")
    gm.change("preview", rest="lower").change("preview")
    assert ratings(c) == [None, 3] and "Pike goes back" in gm.part("changed")


def test_a_late_import_can_lower_and_going_back_keeps_its_whole_mapping(table, c, won):
    gm = table.phone().go("/import")
    action, data = gm.filled("upload")
    sheet = b"Vessel,Skipper,Guns,Colour\nTower,Kad,2,red\nJunk,Bo,1,blue\n"
    gm.go(f"{gm.http.post(action, data=data, files={'file': ('ships.csv', sheet)}).url}&kind=assets")
    mapping = {"column-0": "name", "column-1": "holder", "column-2": "points", "column-3": "secret-note"}
    mapping |= {"value-scale": "local", "skip_rows": "3", "each_row": "yes", "late_session": "1"}
    gm.change("import", **mapping, **{"map-field": "holder", "map-cell": "Kad", "map-value": "Kade"})
    assert "Tower" in gm.part("difference") and "At the end of play session 1" in gm.part("place")
    kept = gm.change("preview", back="yes").shown("import")
    assert "preview" not in gm.forms
    assert {name: kept[name] for name in mapping} == {name: [value] for name, value in mapping.items()}
    assert kept["map:holder:Kad"] == ["Kade"]
    gm.change("import").change("preview", rest="lower").change("preview")
    assert ratings(c) == [3, 2] and "Tower" in gm.part("changed")


@pytest.mark.parametrize("path", ["/scenarios/S2", "/audit"])
def test_a_battle_that_stands_only_by_ruling_is_marked_and_can_be_lowered(table, c, won, path):
    gm = table.phone()
    assert "No battle stands only by ruling" in gm.go("/audit").text and "lower-S2" not in gm.go(path).forms
    c.acting(keep_rest=True).asset_edit("Sabre", points=2, all_along=True)
    assert c.audit()["short"][1]["reason"] in gm.go(path).text
    ann = table.phone("Ann").go("/scenarios/S2")
    assert "kept by a facilitator's ruling" in ann.text and "lower-S2" not in ann.forms
    ann.go("/audit", 403)
    assert "Lower the battle" in gm.change("lower-S2").text and ratings(c) == [3, 4]
    gm.change("preview")
    assert ratings(c) == [3, 2] and "lower-S2" not in gm.go(path).forms


def test_a_kept_battle_whose_winner_would_not_be_admitted_is_lowered_to_a_stalemate(table, c):
    fleet = c.asset_add("Lanterns", holder="Ines", scales="fleet", points=3)["entry"]
    c.fight("fleet", "run the blockade", by="Ines", against="Oru", rating=1)
    c.acting(after=fleet, keep_rest=True).asset_destroy("Lanterns")
    table.phone().go("/scenarios/S1").change("lower-S1").change("preview")
    assert (c.show("S1")["method"], c.audit()["short"]) == ("stalemate", [])


def test_in_a_browser_the_difference_follows_each_tap(screen, c, won):
    gm = screen(None, "/forms/asset_edit?of=A1")
    gm.get_by_label("Points").fill("2")
    gm.get_by_label("It has been so all along").tap()
    press(gm, "Save")
    first, second = (gm.locator(f"#dependant-{entry}") for entry in won)
    expect(gm.locator("#difference")).to_contain_text("Pike")
    first.get_by_label("Keep").tap()
    expect(gm.locator("#difference")).not_to_contain_text("Pike")
    expect(first.get_by_label("Keep")).to_be_in_viewport()
    second.get_by_label("Lower to rating 2").tap()
    expect(second.locator(".tag")).to_have_text("lowered to rating 2")
    press(gm, "Save the changes")
    expect(gm.locator("#corrected")).to_be_in_viewport()
    assert ratings(c) == [3, 2]
