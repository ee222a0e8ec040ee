"""The rules that every page keeps, as far as they can be seen without a browser."""

import html
import re

import pytest

from tests.web.evening import MOTTO, pages_of, play_an_evening
from tests.web.support import boxes, entries, slap, watch


def offered(phone, name):
    """The values that a page's menus, boxes and buttons of one name offer."""
    menus = "".join(re.findall(rf'(?s)<select name="{name}".*?</select>', phone.page.text))
    picks = re.findall(rf'(?:checkbox"|<button) name="{name}" value="(\w+)"', phone.page.text)
    return {*re.findall(r'value="(\w+)"', menus), *picks}


def stakes(phone):
    found = re.findall(r'(?s)class="stakes".*?<strong>(.*?)</strong>', phone.page.text)
    return [html.unescape(re.sub("<[^>]*>", "", each)) for each in found]


def beside(phone):
    """The name of the field that has the refusal beside it, and what that says."""
    tag = re.search(r'<[^>]*(?:name|data-key)="(\w+)"[^>]*aria-invalid', phone.page.text)
    message = re.search(r'(?s)id="field-fault"[^>]*>(.*?)</p>', phone.page.text)
    return tag[1], html.unescape(message[1])


@pytest.mark.parametrize("player", ["Ben", None])
def test_every_page_keeps_the_rules(table, c, player):
    play_an_evening(c)
    phone = table.phone(player)
    for path in pages_of(player):
        page = phone.go(path).page.text
        own_words = re.sub(r'(?s)<article class="dispatch.*?</article>', "", page)
        text = html.unescape(re.sub("<[^>]*>", " ", own_words))
        assert not re.search(r"myriad |--[a-z]|[a-z]_[a-z]|<bdi", text), path
        if player:
            assert not re.findall(r"\b[CALWSE]\d+\b|[Ss]cenario", text), path
        for place in re.finditer(MOTTO, page):
            before = page[: place.start()]
            in_a_tag = before.rfind("<") > before.rfind(">")
            assert in_a_tag or re.search(r'(<bdi>|dir="auto"[^>]*>)$', before), path
        for link in re.findall(r'(?s)<a [^>]*href="/(?:scenarios/S3|assets/A2|liens/L3)"[^>]*>.*?</(?:li|h3|a)>', page):
            assert "secret" in link or 'class="row"' not in link, path
        for row in re.findall(r'(?s)<a class="row" href="/scenarios/S4">.*?</a>', page):
            assert "retrial" in row, path
        news = "offers you terms" if player else "A facilitator is called to"
        assert path == "/" or path.startswith("/scenarios/S2") or news in phone.text, path
        assert 'data-waiting="0"' not in page, path


def test_a_go_ahead_says_what_it_would_do_to_each_side(table, c):
    c.asset_add("Home Guard", holder="Oru", points=0)
    c.asset_add("Flare", holder="Ines", single_use=True, points=1)
    c.declare(c.open("local")["id"], "rob him", by="Ines", against="Oru", take="Home Guard", hurt="Oru")
    c.use("S1", "Flare")
    for path in ("/", "/scenarios/S1"):
        (lost,), (won,) = stakes(table.phone("Ben").go(path)), stakes(table.phone("Ann").go(path))
        assert lost.startswith("Ines wins “rob him”. You are hurt. You lose Home Guard.") and "Flare" not in lost
        assert won == "You win “rob him”. You gain Home Guard. You spend Flare."


def test_a_go_ahead_tells_of_what_the_rung_gives_and_leaves_to_the_winner(table, c):
    c.asset_add("Army", holder="Ines", scales="regional", points=9)
    c.world_add("Brine")
    top = c.rules_export()["ladders"]["regional"][-1]["rating"]
    c.declare(c.open("regional", world="Brine")["id"], "conquer", by="Ines", against="Oru", rating=top)
    (told,) = stakes(table.phone("Ben"))
    assert re.search("Ines may then capture you, kill you, .* or rout", told)
    c.declare("S1", "probe", by="Ines", against="Oru", rating=1)
    assert "You owe Ines information." in stakes(table.phone("Ben"))[0]


def test_terms_say_what_they_would_do_and_name_no_secret(table, c):
    c.asset_add("CANARY", holder="Ines", secret=True)
    c.lien_add("The toll", bearer="Oru", owed_to="Ines")
    slap(c)
    c.propose("S1", "a bargain", by="Ines", yield_="CANARY", discharge="L1", fief=True, maim="Oru")
    ben = table.phone("Ben")
    assert stakes(ben)[0] == (
        "You are maimed. You gain an undisclosed Asset. You are no longer bound by “The toll”. "
        "You become a Fief, ruled by Ines."
    )
    assert "CANARY" not in ben.page.text and re.search("Reject Counter Accept", ben.text)
    ben.send("accept-S1")
    assert c.show("S1")["state"] == "resolved"


def test_a_player_with_two_characters_answers_for_both(table, c):
    c.character_edit("Bo", player="Ben")
    c.declare(c.open("local")["id"], "slap them", by="Ines", against=["Oru", "Bo"], rating=1)
    ben = table.phone("Ben").go("/scenarios/S1").send("go-ahead-S1")
    assert "by the numbers, as Bo?" in ben.text
    assert "Waiting for the go-ahead of Ines." in ben.send("go-ahead-S1").text
    c.propose("S1", "peace", by="Ines")
    ben.go("/scenarios/S1").send("accept").send("accept")
    assert c.show("S1")["state"] == "resolved"


def test_no_menu_offers_a_faction_or_the_retired_where_the_rules_refuse_them(table, c):
    c.faction_add("The Weir", leader="Ines", members="Oru")
    c.character_retire("Bo")
    gm = table.phone()
    assert offered(gm.go("/scenes/new"), "by") == {"C1", "C2", "C4"}
    assert offered(gm.go("/links"), "who") == {"C4"}
    assert offered(gm.go("/forms/character_succeed?of=C1"), "except_") == {"A1", "C5"}
    assert offered(gm.go("/forms/character_succeed?of=C2"), "except_") == set()
    assert offered(gm.go("/scenarios/new?by=C2"), "against") == {"C1", "C2", "C4", "C5"}
    assert offered(gm.go("/scenarios/new?by=C2&against=C5"), "kill") == set()
    c.declare(c.open("local")["id"], "shout", by="Oru", against="The Weir", rating=0)
    assert "Nobody plays" not in table.phone("Ben").text


def test_a_factions_war_is_offered_when_its_members_fight(table, c):
    c.faction_add("The Weir", leader="Bo", members="Ines")
    c.lien_add("Salt War", bearer="The Weir", owed_to="Kade", kind="war")
    c.lien_add("Far War", bearer="Bo", owed_to="Kade", kind="war")
    ann = table.phone("Ann").go("/scenarios/new?against=C2")
    assert offered(ann, "under") == {"L1"}
    ann.send("declare", text="slap him", rating=1, under="L1")
    assert c.show("S1")["under"] == "L1"


@pytest.mark.parametrize("also", [{}, {"fief": "yes"}, {"to": "C3"}])
def test_a_counter_offer_is_taken_with_the_boxes_that_it_starts_with(table, c, also):
    c.declare(c.open("local")["id"], "slap them", by="Ines", against=["Oru", "Bo"], rating=1)
    c.propose("S1", "kneel", by="Ines", fief=True)
    ben = table.phone("Ben").go("/scenarios/S1")
    ben.send("propose", terms="on one knee", keeps=list(boxes(ben).values()), **also)
    assert [effect["kind"] for effect in c.show("S1")["proposal"]["effects"]] == ["fief"]


def test_an_open_fight_shows_that_a_participant_has_died(table, c):
    c.declare(c.open("local")["id"], "kill him", by="Ines", against="Oru", rating=5)
    c.character_kill("Oru")
    for phone in (table.phone("Ann"), table.phone()):
        assert all("Oru has died" in phone.go(path).text for path in ("/", "/scenarios", "/scenarios/S1"))


def test_a_call_reaches_any_page_and_leaves_the_board_once_it_is_ruled_on(table, c):
    here, gm = slap(c), table.phone().go("/reports")
    c.call("S1", by="Oru")
    assert watch(gm).json()["changed"]
    gm.go(here).send("rate-C1", rating=2, reason="he is wary")
    assert "Nobody needs you" in gm.go("/").text and c.show("S1")["win_conditions"][0]["rating"] == 2
    c.undo()
    assert c.show("S1")["called"]


def test_a_war_is_waged_and_ended(table, c):
    gm = table.phone().go("/forms/lien_add?kind=war")
    assert not re.search("(?i)bearer|owed", gm.text)
    gm.send("lien_add", title="Salt War", kind="war", bearer="C1", owed_to="C2")
    for path in ("/liens/L1", "/characters/C1", "/characters/C2", "/forms/lien_edit?of=L1", "/"):
        assert not re.search(r"(?i)borne|bears|bearer|owed|discharge", gm.go(path).text), path
    assert "End the war" in gm.go("/forms/lien_discharge?of=L1").text
    assert not re.search("(?i)discharge", gm.send("lien_discharge").text) and c.show("L1")["status"] != "active"


def test_giving_away_a_secret_asset_ends_on_a_page(table, c):
    c.asset_add("Needle", holder="Oru", secret=True)
    ben = table.phone("Ben").go("/forms/asset_transfer?of=A2").send("asset_transfer", to="C3")
    assert c.show("A2")["holder"] == "C3" and "no Asset" not in ben.text and "Needle" in ben.text


def test_an_heirs_desk_has_what_they_rule_and_lead(table, c):
    c.world_add("Brine", ruler="Kade")
    c.faction_add("The Weir", leader="Kade")
    c.character_succeed("Kade", heir="Oru")
    assert "Rules and leads Brine A world The Weir A faction" in table.phone("Ben").text


def test_the_board_leads_to_what_has_come_to_pass_and_a_due_year_is_in_sight(table, c):
    c.session_start(year=100)
    gm = table.phone()
    assert 'href="/sessions/P1"' in gm.page.text
    form = gm.go("/forms/lien_add").page.text.split('id="form-lien_add"')[1]
    assert form.index('name="due_year"') < form.index("<details")


def test_a_characters_page_draws_the_debts_around_them_that_the_reader_knows(table, c):
    for bearer, owed_to in (("Ines", "Oru"), ("Oru", "Bo"), ("Bo", "Ines"), ("Kade", "Ines")):
        c.lien_add("A loan", bearer=bearer, owed_to=owed_to)
    c.lien_add("Hush money", bearer="Oru", owed_to="Kade", secret=True)

    def drawn(player):
        return set(re.findall(r"<title>(\w+ owes \w+)", table.phone(player).go("/characters/C2").page.text))

    assert drawn("Cy") == {"Ines owes Oru", "Oru owes Bo", "Bo owes Ines"}
    assert drawn("Ben") == drawn("Cy") | {"Oru owes Kade", "Kade owes Ines"}


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"points": "two"}, "points", "“two” is not a whole number. Check “Points”."),
        ({"points": "99999999"}, "points", "99,999,999"),
        ({"name": " "}, "name", "is empty"),
        ({"name": "x" * 900}, "name", "900 characters"),
        ({"name": "A7"}, "name", "looks like an id"),
        ({"holder": ""}, "holder", "is empty"),
        ({"fields": "Maker"}, "fields", "has no “=”"),
        ({"late_session": "0", "late_after": "E3"}, "late_session", "“At the end of” or “Or directly after"),
        ({"late_after": "E999"}, "late_after", "E999"),
    ],
)
def test_bad_input_gets_a_message_beside_its_field_and_is_kept(table, c, typed, field, words):
    gm, before = table.phone().go("/forms/asset_add"), entries(c)
    gm.send("asset_add", 422, **{"name": "Ring", "holder": "C1", "about": "Plain gold"} | typed)
    assert beside(gm)[0] == field and words in beside(gm)[1]
    assert "Plain gold</textarea>" in gm.page.text and entries(c) == before


def test_a_form_that_is_laid_out_by_hand_has_its_message_beside_the_field_too(table, c):
    ann = table.phone("Ann").go(slap(c)).send("claim", 422, reason=" ", points="1")
    assert beside(ann)[0] == "reason"
    sides = {"title": "The gate", "by": "C1", "risk": "benign", "opponent": "A guard", "abilities": "3 2"}
    assert beside(table.phone().go("/scenes/new").send("set", 422, opponent_abilities="2 x", **sides))[0] == (
        "opponent_abilities"
    )
    ann.go("/scenarios/new?against=C2").send("declare", 422, text="end him", rating="1", kill="C2")
    assert re.search('class="ladder" aria-invalid.*needs a rating of 5.*“How far does it go', ann.page.text)


def test_a_name_that_looks_like_a_reference_stays_as_it_was_written(table, c):
    slap(c)
    c.asset_add("Frigate S1", holder="Oru")
    c.note_add("The scenario in S1 (A1)", by="Oru")
    text = table.phone("Ben").go("/log").text
    assert "Frigate S1" in text and "“The scenario in S1 (A1)”" in text


@pytest.mark.parametrize("path", ["/", "/characters/C2", "/scenarios/S1", "/scenarios/new?against=C1"])
def test_numbers_in_names_sort_as_numbers(table, c, path):
    for name in ("Guard 10", "Guard 2"):
        c.asset_add(name, holder="Oru", points=0, single_use=True)
    slap(c)
    shown = re.findall(r"Guard \d+", table.phone("Ben").go(path).text.split("briefing")[-1])
    assert list(dict.fromkeys(shown)) == ["Guard 2", "Guard 10"]
