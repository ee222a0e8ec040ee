"""The rules that every page keeps, where only a browser can tell."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.evening import MOTTO, pages_of, play_an_evening
from tests.web.pages.test_archive import GAP
from tests.web.support import caught_up, press, slap, unfold

# Whether a tap on the middle of an element would land on it.
UNCOVERED = """(element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def reach(page, name):
    """Press Tab until the control of that name has the focus and is not held."""
    for _ in range(60):
        page.keyboard.press("Tab")
        focused = page.locator(":focus")
        if focused.count() and focused.evaluate("(each) => (each.labels?.[0] ?? each).textContent.trim()") == name:
            expect(focused).not_to_have_attribute("aria-disabled", "true")
            return
    pytest.fail(f"Tab never reaches {name}.")


@pytest.mark.parametrize("player", ["Ben", None])
def test_every_page_passes_an_accessibility_check_and_fits_a_phone(screen, c, player):
    play_an_evening(c)
    page, axe, faults = screen(player), Axe(), []
    own = ("/", "/briefing", "/scenarios/S2", "/assets/A2")
    for path in (each for each in pages_of(player) if player or each in own or each not in pages_of("Ben")):
        page.goto(path)
        page.evaluate("document.querySelectorAll('main details').forEach((fold) => (fold.open = true))")
        found = axe.run(page).response["violations"]
        faults += [(path, each["id"], each["nodes"][0]["html"][:120]) for each in found]
        faults += [(path, "too wide")] * page.evaluate("document.documentElement.scrollWidth > innerWidth")
    assert faults == []


def test_the_keyboard_alone_counters_accepts_and_writes_a_letter(screen, c):
    path = slap(c)
    c.propose("S1", "kneel", by="Ines")
    ben = screen("Ben", path)
    reach(ben, "Counter")
    ben.keyboard.press("Enter")
    expect(ben.get_by_label("What happens")).to_be_focused()
    ben.keyboard.type("do not ")
    reach(ben, "Offer these terms")
    ben.keyboard.press("Enter")
    expect(ben.locator("#terms")).to_contain_text("Oru offers terms")
    ann = screen("Ann")
    reach(ann, "Accept")
    ann.keyboard.press("Enter")
    expect(ann.locator(".dispatch")).to_contain_text("do not")
    ann.goto("/forms/note_add?kind=letter")
    expect(ann.get_by_label("Your letter")).to_be_focused()
    ann.keyboard.type("No hard feelings")
    reach(ann, "Oru")
    ann.keyboard.press("Space")
    ann.keyboard.press("Enter")
    expect(ben.locator("#announcer")).to_contain_text("Ines has sent you a letter")
    expect(ann.get_by_role("alert")).to_contain_text("Ines tells Oru of the note")


@pytest.mark.parametrize("path", ["/scenarios/S1", "/"])
def test_a_go_ahead_is_withdrawn_until_its_new_consequence_is_opened(screen, c, path):
    c.asset_add("Home Guard", holder="Oru", points=0)
    slap(c)
    ben = screen("Ben", path)
    go_ahead = ben.get_by_role("button", name="Go ahead")
    c.narrate("S1", "A hush falls")
    caught_up(ben, c)
    expect(go_ahead).to_be_visible()
    c.declare("S1", "rob him", by="Ines", against="Oru", take="Home Guard")
    expect(go_ahead).to_be_hidden()
    press(ben, "It has changed: read it")
    expect(ben.get_by_text("You lose Home Guard.")).to_be_in_viewport(ratio=1)
    press(ben, "Go ahead")
    expect(ben.get_by_text("Waiting for the go-ahead of Ines")).to_be_visible()


def test_whoever_went_ahead_first_sees_the_dispatch_arrive(screen, c):
    for number in range(25):
        c.asset_add(f"Trinket {number}", holder="Oru", points=0)
    ann = screen("Ann", slap(c))
    press(ann, "Go ahead")
    expect(ann.get_by_text("Waiting for the go-ahead")).to_be_visible()
    ann.evaluate("scrollTo(0, document.body.scrollHeight)")
    c.go_ahead("S1", by="Oru")
    expect(ann.get_by_role("heading", name="ADVISORY D1")).to_be_in_viewport(ratio=1)


def test_a_letter_and_a_secret_take_three_taps_and_reach_one_open_page(screen, c):
    c.asset_add("Needle", holder="Ines", secret=True)
    ann, ben, cy = screen("Ann"), screen("Ben", "/calendar"), screen("Cy", "/calendar")
    ann.get_by_role("link", name="Write a letter").tap()
    expect(ann.get_by_label("Your letter")).to_be_focused()
    ann.keyboard.type("Meet me")
    ann.get_by_role("checkbox", name="Oru").tap()
    press(ann, "Send a letter")
    expect(ben.get_by_role("link", name="Ines has sent you a letter")).to_be_visible()
    assert ann.evaluate("+sessionStorage.taps") == 3
    ann.goto("/")
    ann.get_by_role("link", name="Needle").tap()
    ann.get_by_role("checkbox", name="Oru").tap()
    press(ann, "Tell it")
    expect(ben.get_by_role("link", name="Ines has told you of “Needle”")).to_be_visible()
    expect(ben.locator("#home")).to_have_attribute("data-waiting", "2")
    assert ann.evaluate("+sessionStorage.taps") == 6
    c.session_start()
    caught_up(cy, c)
    expect(cy.locator("#news a")).to_have_count(0)


def test_a_notice_covers_nothing(screen, c):
    gm = screen(None, "/forms/world_add")
    gm.set_viewport_size({"width": 1280, "height": 720})
    gm.get_by_label("Name", exact=True).fill("Brine")
    press(gm, "Add a world")
    expect(gm.get_by_role("alert")).to_contain_text("Brine")
    for size in ({"width": 1280, "height": 720}, {"width": 360, "height": 720}):
        gm.set_viewport_size(size)
        assert all(gm.locator(each).evaluate(UNCOVERED) for each in ("#home", "h1", ".notice"))


def test_a_secret_fight_leaves_the_page_of_a_player_who_is_put_out_while_typing(screen, c):
    c.declare(c.open("local", "CANARY", secret=True)["id"], "plot", by=["Ines", "Bo"], against="Oru", rating=1)
    cy = screen("Cy", "/scenarios/S1")
    unfold(cy, "Propose terms")
    cy.get_by_label("What happens").press_sequentially("I would ra")
    c.undo(c.log("S1")["entries"][-1]["id"])
    expect(cy.locator("#missing")).to_be_visible()
    cy.keyboard.type("ther")
    expect(cy.locator("textarea")).to_have_value("I would rather")
    assert not [word for word in ("CANARY", "plot", "Ines", "Sabre") if word in cy.content()]


def test_hebrew_round_a_latin_name_reads_from_the_right(screen, c):
    c.asset_add(MOTTO, holder="Oru", points=0)
    c.declare(c.open("local")["id"], MOTTO, by="Ines", against="Oru", take=MOTTO)
    ben = screen("Ben")
    for path, where in (
        ("/", ".wish a"),
        ("/", ".stakes bdi >> nth=1"),
        ("/assets/A2", "h1"),
        ("/log", ".rows bdi >> nth=-1"),
        ("/scenarios/S1", ".wish q"),
    ):
        ben.goto(path)
        assert ben.locator(where).evaluate(GAP, ["החול", "שלום"]) > 0, (path, where)


def test_a_long_list_of_choices_is_searched_and_keeps_what_was_chosen(screen, c):
    for number in range(1, 31):
        c.character_add(f"Gárd {number}")
    ann = screen("Ann", "/scenarios/new")
    ann.get_by_role("searchbox", name="Target").fill("gard 2")
    ann.keyboard.press("Enter")
    expect(ann.locator(".targets button:visible")).to_have_count(12)
    gm = screen(None, "/forms/faction_add")
    gm.get_by_label("Name", exact=True).fill("The Watch")
    leader = gm.get_by_role("combobox", name="Leader")
    gm.get_by_role("searchbox", name="Leader").fill("30")
    expect(leader.locator("option")).to_have_text(["Nobody", "Gárd 30"])
    leader.select_option(label="Gárd 30")
    gm.get_by_role("searchbox", name="Leader").fill("oru")
    expect(leader.locator("option")).to_have_text(["Nobody", "Gárd 30", "Oru"])
    for name in ("Gárd 17", "Kade"):
        gm.get_by_role("searchbox", name="Member").fill(name)
        gm.get_by_role("checkbox", name=name).tap()
    expect(gm.locator("[name=members]:visible")).to_have_count(2)
    press(gm, "Add a faction")
    expect(gm.get_by_role("heading", name="The Watch")).to_be_visible()
    watch = c.show("The Watch")
    assert watch["leader"] == "C34" and {"C4", "C21"} <= set(watch["members"])


def test_a_player_of_two_is_offered_neither_themselves_nor_a_scale_that_they_lack(screen, c):
    c.character_edit("Bo", player="Ann")
    c.asset_add("Army", holder="Bo", scales="regional")
    ann = screen("Ann", "/scenarios/new")
    for by, targets, scales in (("Ines", ["Bo", "Oru", "Kade"], 1), ("Bo", ["Ines", "Oru", "Kade"], 2)):
        ann.get_by_label("Declared by").select_option(label=by)
        expect(ann.locator(".targets button:visible")).to_have_text(targets)
        expect(ann.locator("[name=scale]:visible")).to_have_count(scales)


def test_the_button_that_concedes_is_not_pinned_while_terms_are_written(screen, c):
    ben = screen("Ben", slap(c))
    unfold(ben, "Propose terms")
    unfold(ben, "Effects on the ledger")
    ben.get_by_label("What happens").scroll_into_view_if_needed()
    expect(ben.get_by_role("button", name="Go ahead")).not_to_be_in_viewport()


def test_the_amending_form_asks_before_it_drops_what_was_typed(screen, c):
    slap(c)
    c.declare("S1", "duck", by="Oru", against="Ines", rating=1)
    c.resolve("S1", stalemate=True)
    gm = screen(None, "/forms/amend?of=S1")
    gm.get_by_label("Its words").fill("cuff him")
    gm.once("dialog", lambda question: question.dismiss())
    gm.get_by_role("link", name="What Oru wanted").tap()
    expect(gm.get_by_label("Its words")).to_have_value("cuff him")
    gm.once("dialog", lambda question: question.accept())
    gm.get_by_role("link", name="What Oru wanted").tap()
    expect(gm.get_by_label("Its words")).to_have_value("duck")
