"""A dispute at the table: who hears of it, what each player is told of the ruling, and a whole evening with one."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import refused
from tests.web.support import press, unfold, watch


@pytest.fixture
def won(table, c):
    """Ines took Oru's Pike (S1) in play session 1. In the next she has given it to Bo."""
    c.asset_edit("Sabre", points=4, all_along=True)
    c.asset_add("Pike", holder="Oru", points=1)
    c.session_start()
    c.fight("local", "take the pike", by="Ines", against="Oru", take="Pike", rating=3)
    c.session_start()
    return c.asset_transfer("Pike", to="Bo")["entry"]


def since(phone, c):
    """Have a phone ask as a page does that has been open from now on."""
    phone.http.headers["Myriad-Since"] = str(c.status()["entries"])
    return phone


def test_a_dispute_reaches_a_facilitators_open_page_and_the_winners_desk(table, c, won):
    gm = table.phone().go("/reports")
    c.dispute("S1", by="Oru", reason="it was a fake")
    assert watch(gm).json()["changed"]
    for page in (gm.go("/reports").part("news"), table.phone("Ann").part("outstanding")):
        assert page == "The outcome of “take the pike” is disputed by Oru."
    assert "disputed" not in table.phone("Cy").text
    c.session_start()
    assert gm.go("/reports").part("news") == "" and "it was a fake" in gm.go("/").text


def test_a_correction_is_told_to_whoever_gained_and_lost_by_it_in_one_evening(table, c, won):
    cy = since(table.phone("Cy"), c)
    c.acting(cascade=True).amend("S1", no_effects=True, reason="it was nailed down")
    assert "it was nailed down. Read what that changes for you." in cy.go("/calendar").part("news")
    told = "The outcome of “take the pike” was corrected: it was nailed down. Pike goes back from Bo to Oru."
    assert told in " ".join(c.seen_by("Bo").report_briefing()["text"].split())
    assert told in cy.go("/").text and told in table.phone("Ben").text
    assert "nailed" not in c.seen_by("Kade").report_briefing()["text"]
    c.undo()
    assert "nailed" not in cy.go("/").text


def test_an_objector_is_told_that_the_outcome_was_upheld(table, c, won):
    c.dispute("S1", by="Oru", reason="it was a fake")
    ben = since(table.phone("Ben"), c).go("/calendar")
    c.uphold("S1", reason="it was real")
    assert watch(ben).json()["changed"]
    for path in ("/calendar", "/"):
        assert "The outcome of “take the pike” was upheld: it was real." in ben.go(path).text
    assert "upheld" not in table.phone("Cy").part("briefing")


def test_the_correction_of_a_secret_battle_is_told_to_no_outsider(table, c):
    c.asset_add("Pike", holder="Oru", points=0)
    c.fight("local", "CANARY", by="Ines", against="Oru", take="Pike", secret=True)
    c.asset_transfer("Pike", to="Bo")
    cy = since(table.phone("Cy"), c)
    c.overturn("S1", reason="CANARY again", cascade=True)
    assert not re.search("CANARY|overturned|corrected", cy.go("/").text + cy.go("/briefing").text)
    assert "was overturned: CANARY again" in table.phone("Ben").text


def test_a_gift_is_news_to_its_receiver_alone(table, c):
    c.asset_add("Needle", holder="Ines", secret=True)
    ben, cy = since(table.phone("Ben"), c), since(table.phone("Cy"), c)
    ann = table.phone("Ann").go("/forms/asset_transfer?of=A2")
    assert "It passes in secret" in ann.text and 'name="secret"' not in ann.page.text
    ann.send("asset_transfer", to="C2")
    assert ben.go("/log").part("news") == "Ines has given Oru Needle. secret" and cy.go("/log").part("news") == ""


def test_a_player_disputes_a_battle_of_their_dead_character(table, c, won):
    c.character_kill("Oru")
    c.character_succeed("Oru", heir="Kade")
    table.phone("Ben").go("/scenarios/S1").send("dispute", reason="he never had it")
    assert c.show("S1")["objections"][0]["by"] == "C2"


@pytest.mark.parametrize("whose", ["C1", "C2"])
def test_rewording_one_of_a_deals_win_conditions_leaves_it_a_deal(table, c, whose):
    c.declare(c.open("local")["id"], "arrest him", by="Ines", against="Oru", rating=2)
    c.declare("S1", "slip away", by="Oru", against="Ines", rating=1)
    c.propose("S1", "he pays a fine", by="Ines", lien="The fine")
    c.accept("S1", by="Oru")
    table.phone().go(f"/forms/amend?of=S1&whose={whose}").change("amend", text="new", reason="a slip").change("preview")
    s = c.show("S1")
    assert (s["method"], s["proposal"]["terms"], s["liens"]) == ("mediated", "he pays a fine", ["L1"])
    assert [w["by"] for w in s["win_conditions"] if w["text"] == "new"] == [whose]


def test_going_back_from_a_preview_keeps_its_decisions(table, c, won):
    gm = table.phone().go("/forms/amend?of=S1").change("amend", keeps=[], reason="a slip")
    gm.change("preview", back="yes", **{won: "strike"}).change("amend", keeps=[], reason="another slip")
    assert gm.shown("preview") == {won: ["strike"]}
    gm.change("preview")
    assert c.show("Pike")["holder"] == "C2"


def test_an_amendment_that_falls_short_is_refused_beside_the_box_that_lowers_it(table, c, won):
    gm = table.phone().go("/forms/amend?of=S1").change("amend", 422, reason="a slip", **{"give-C1": "-1"})
    assert re.search(r'(?s)name="within_reach".*?id="field-fault".*?“If it falls short, lower it', gm.page.text)


def test_agreeing_to_a_rating_says_what_it_allows(table, c):
    c.declare(c.open("local")["id"], "make him kneel", by="Ines", against="Oru", rating=5, fief=True)
    assert re.search("A win there lets them kill.*Agree to 5", table.phone("Ben").text)


def test_a_secret_that_is_not_yet_stored_is_marked_in_a_preview(table, c, won):
    gm = table.phone().go("/forms/asset_add").send("asset_add", name="Pin", holder="C1", secret="yes", late_session="1")
    assert "Pin is now on record. secret" in gm.text


def add_character(gm, name, player):
    gm.goto("/forms/character_add")
    gm.get_by_label("Name", exact=True).fill(name)
    gm.get_by_label("Player", exact=True).fill(player)
    press(gm, "Add a character")
    expect(gm.get_by_role("heading", name=name, level=1)).to_be_visible()


def declare(phone, against, wish, rating, take=None):
    phone.get_by_role("link", name="New fight").tap()
    press(phone, against)
    phone.get_by_label("What do you want?").fill(wish)
    phone.locator(f"[name=rating][value='{rating}']").tap()
    if take:
        unfold(phone, "Effects on the ledger")
        phone.locator("#fold-declare-take > summary").tap()
        phone.locator("#fold-declare-take").get_by_role("checkbox", name=take).tap()
    press(phone, "Declare")


def test_two_facilitators_and_three_phones_play_an_evening_with_a_dispute(screen, c):
    c.asset_edit("Sabre", points=4, all_along=True)
    c.asset_add("Pike", holder="Oru", points=1)
    alex, fran = screen(facilitator="Alex"), screen(facilitator="Fran")
    ann, ben, cy = screen("Ann"), screen("Ben"), screen("Cy")
    alex.get_by_role("link", name="Start the first play session").tap()
    press(alex, "Start a play session")
    add_character(fran, "Mira", "Cy")

    declare(ann, "Oru", "take the pike", 3, take="Pike")
    press(ann, "Go ahead")
    expect(ben.get_by_text("You lose Pike.")).to_be_visible()
    press(ben, "Go ahead")
    expect(ann.get_by_role("heading", name="ADVISORY D1")).to_be_visible()
    declare(ann, "Bo", "end the feud", 5)
    press(ann, "Go ahead")
    press(cy, "Go ahead")

    ben.goto("/scenarios/S1")
    unfold(ben, "Dispute the outcome")
    ben.get_by_label("What is wrong with it").fill("the pike was at home")
    press(ben, "Lodge the dispute")
    fran.get_by_role("link", name="is disputed by Oru").tap()
    unfold(fran, "Correct or annotate the record")
    fran.get_by_role("link", name="Amend the outcome").tap()
    fran.get_by_role("checkbox", name="take Pike").tap()
    fran.get_by_label("Why, for the record").fill("it was at")
    press(fran, "See what it would do")
    expect(fran.locator("#chain")).to_contain_text("end the feud")
    fran.get_by_role("radio", name="Lower to rating 4").tap()
    expect(fran.locator("#difference")).to_contain_text("falls from rating 5 to 4")
    fran.get_by_label("Why, for the record").fill("it was at home")
    press(fran, "See what it would do")
    expect(fran.get_by_role("radio", name="Lower to rating 4")).to_be_checked()
    add_character(alex, "Vesk", "Ann")
    press(fran, "Amend the battle")

    expect(ben.get_by_role("link", name="was corrected: it was at home")).to_be_visible()
    cy.goto("/")
    expect(cy.locator("#briefing")).to_contain_text("“end the feud” falls from rating 5 to 4")
    assert (c.show("Pike")["holder"], c.show("S2")["rating"]) == ("C2", 4)
    alex.goto("/")
    press(alex, "Undo my latest…")
    press(alex, "Undo")
    expect(alex.get_by_role("region", name="It is stored")).to_contain_text("Vesk is no longer on record.")
    assert "Vesk" not in str(c.list("characters")) and c.show("S2")["rating"] == 4
    assert {each["author"] for each in c.log(session=1, all=True)["entries"]} == {"Alex", "Fran", "Ann", "Ben", "Cy"}


def test_whoever_is_amended_out_of_a_battle_is_told(table, c):
    c.fight("local", "floor him", by="Ines", against="Oru", rating=1)
    ben = since(table.phone("Ben"), c)
    c.amend("S1", preventer="Kade", reason="it was Kade")
    assert "“floor him” was corrected: it was Kade." in ben.go("/calendar").part("news")
    assert "it was Kade" in ben.go("/").part("briefing")


def test_the_loser_of_a_battle_that_is_kept_is_told(table, c):
    lance = c.asset_add("Lance", holder="Ines", points=3)["entry"]
    c.fight("local", "floor him", by="Ines", against="Oru", rating=4)
    c.overturn(lance, reason="no such lance", keep_rest=True)
    told = "The record was corrected: no such lance. The outcome of “floor him” stands by ruling."
    assert told in table.phone("Ben").part("briefing") and "no such lance" not in table.phone("Cy").text


@pytest.mark.parametrize("secret", [True, False])
def test_news_of_a_ruling_is_marked_if_its_battle_is_secret(table, c, secret):
    c.fight("local", "floor him", by="Ines", against="Oru", rating=1, secret=secret)
    ben = since(table.phone("Ben"), c)
    c.amend("S1", text="trip him", reason="a slip")
    assert ben.go("/calendar").part("news").endswith("for you. secret" if secret else "for you.")


def test_a_briefing_gives_a_rulings_reason_once(table, c):
    c.session_start()
    given = c.asset_transfer("Sabre", to="Oru")["entry"]
    c.session_start()
    c.overturn(given, reason="never given")
    assert " ".join(c.seen_by("Ines").report_briefing()["text"].split()).count("never given") == 1


@pytest.mark.parametrize("name", ["HMS E3", "Frigate E3", "Рота E3", "HMS A1"])
def test_a_gift_whose_name_ends_like_an_id_keeps_it(table, c, name):
    c.asset_add(name, holder="Ines")
    ben = since(table.phone("Ben"), c)
    c.asset_transfer(name, to="Oru")
    assert ben.go("/calendar").part("news") == f"Ines has given Oru {name}."


def test_a_winner_cannot_settle_for_what_an_amendment_dropped(table, c):
    c.asset_edit("Sabre", points=5, all_along=True)
    for name in ("Pike", "Horn"):
        c.asset_add(name, holder="Oru", points=0)
    c.fight("local", "take the pike", by="Ines", against="Oru", take="Pike", rating=3)
    c.amend("S1", hurt="Oru", rating=3, reason="the pike was at home")
    c.amend("S1", text="cuff him", reason="a slip")
    for effect in ("take", "destroy"):
        with refused(c, "Only a facilitator"):
            c.seen_by("Ines").settle("S1", **{effect: "Pike"})
    ben, ann = since(table.phone("Ben"), c), table.phone("Ann").go("/scenarios/S1")
    offered = re.findall(r'name="(take|destroy|hurt|maim)" value="(\w+)"', ann.page.text)
    assert offered == [("maim", "C2"), ("take", "A3"), ("destroy", "A3")]
    assert "Latest: The record was corrected." in ann.text
    ann.send("settle-C1", maim="C2")
    assert ben.go("/log").part("news") == "Ines has chosen what follows from “cuff him”."
    c.settle("S1", take="Pike")
    assert c.show("Pike")["holder"] == "C1"


def test_a_lowered_win_is_settled_afresh(table, c):
    lance = c.asset_add("Lance", holder="Ines", points=3)["entry"]
    c.asset_add("Pike", holder="Oru", points=0)
    c.fight("local", "end him", by="Ines", against="Oru", kill="Oru")
    c.overturn(lance, reason="no such lance", lower_rest=True)
    assert c.seen_by("Ines").settle("S1", take="Pike")["win_conditions"][0]["rating"] == 2


def test_an_amendment_offers_to_take_only_the_losers_assets(table, c, won):
    c.asset_add("Needle", holder="Oru", secret=True)
    page = table.phone().go("/forms/amend?of=S1").page.text
    assert re.findall(r'name="take" value="\w+"><span>(.*?)<', page) == ["Pike", "Needle (secret)"]


def test_an_undo_is_previewed_with_no_entrys_number(table, c, won):
    preview = table.phone().go("/log").send("undo-latest").part("summary")
    assert "Pike" in preview and not re.search(r"E\d", preview)


def test_players_characters_are_the_first_targets(table, c):
    c.character_add("Abel")
    page = table.phone("Ann").go("/scenarios/new").page.text
    assert re.findall(r'<button name="against".*?>(.*?)<', page) == ["Bo", "Oru", "Abel", "Kade"]
