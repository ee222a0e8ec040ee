"""Keeping the ledger and correcting the past from the table of forms, with no JavaScript."""

import io
import re
import zipfile

import pytest

from campaign import Campaign
from campaign.cli.catalogue import COMMANDS as TERMINAL
from campaign.web.app import table_pages
from campaign.web.forms import actions, commands
from tests.web.support import Table, boxes, entries, serving, slap

# The writing commands that have a form of their own outside the table of forms: a page, and the action on it.
ELSEWHERE = {
    "open": ("/scenarios/new", "declare"),
    "declare": ("/scenarios/new", "declare"),
    "go_ahead": ("/scenarios/{id}", "go-ahead"),
    "scene_open": ("/scenes/new", "set"),
    "scene_beat": ("/scenarios/{id}", "beat"),
    "scene_close": ("/scenarios/{id}", "close"),
    "import": ("/import", "import"),
    "rules_adopt": ("/import", "rules"),
    "voice_adopt": ("/import", "voice"),
    "overturn": ("/impact/{id}", "overturn"),
    "link_rename": ("/links", "rename"),
}
NO_FORM = {
    "batch": "It is a file of command lines. Each of its commands has a form.",
}


def test_every_writing_command_has_a_form_or_a_reason_to_lack_one():
    writing = {re.sub("[ -]", "_", words) for words, each in TERMINAL.items() if each.declaration.past}
    with_a_form = {*commands.command_forms(), *actions.IN_A_SCENARIO, *ELSEWHERE}
    assert writing - with_a_form == NO_FORM.keys()
    assert set(ELSEWHERE.values()) <= {(page.path, do) for page in table_pages() for do in page.actions}


def links(phone):
    return {href.replace("&amp;", "&") for href in re.findall(r'<a [^>]*href="(/[^"#]*)', phone.page.text)}


@pytest.mark.parametrize("player", [None, "Ann"])
def test_every_link_leads_somewhere_and_every_form_is_reached(table, c, player):
    c.session_start("Dusk", year=100)
    c.faction_add("The Weir", leader="Ines")
    c.world_add("Brine", distance=3, ruler="Oru")
    c.lien_add("Salt War", bearer="Ines", owed_to="Oru", kind="war", world="Brine", due_year=300)
    c.lien_add("A favour", bearer="Oru", owed_to="Ines", secret=True)
    c.fight("local", "seize him", by="Ines", against="Oru", result="won", capture="Oru", hurt="Oru", under="L1")
    c.note_add("Watch him", on="Oru", by="Ines")
    c.character_retire("Bo")
    c.undo(c.asset_add("Slip", holder="Bo")["entry"])
    phone, waiting, seen, offered = table.phone(player), {"/", "/log?all=yes"}, set(), set()
    while waiting:
        seen.add(path := waiting.pop())
        waiting |= {link for link in links(phone.go(path)) if "?as=" not in link} - seen
        offered |= phone.forms & set(commands.command_forms())
    players = {"asset_transfer", "lien_add", "lien_discharge", "note_add", "note_edit", "note_remove", "tell"}
    assert offered == (players if player else set(commands.command_forms()))


def test_a_new_campaign_is_begun_from_the_board(location):
    with Campaign(location) as c, serving(c) as address:
        gm = Table(c, address).phone()
        assert {"/forms/character_add", "/forms/session_start", "/links"} <= links(gm)
        gm.go("/forms/character_add").send("character_add", name="Ines", player="Ann", fields="Species = Human")
        assert gm.page.url.path == "/characters/C1" and c.show("C1")["fields"] == {"Species": "Human"}
        gm.go("/forms/session_start").send("session_start", title="Dusk", year="100")
        assert "Play session 1: Dusk" in gm.text
        assert "Ann" in gm.go("/links").send("issue", player="Ann", address=address).text
        gm.http.close()


def test_starting_a_session_reads_out_what_has_come_to_pass(table, c):
    c.session_start(year=100)
    c.lien_add("The toll", bearer="Ines", due_year=105)
    c.lien_add("Hush money", bearer="Oru", due_year=105, secret=True)
    gm = table.phone().go("/forms/session_start").send("session_start", year="110")
    assert gm.page.url.path == "/sessions/P2" and "/recap?session=1" in links(gm)
    for text in (gm.text, gm.go("/sessions/P2").text):
        assert text.index("The toll") < text.index("not to be read out") < text.index("Hush money")


def test_the_latest_sessions_page_tells_each_player_what_they_may_know_has_come_to_pass(table, c):
    assert c.came_to_pass(0) == {"items": []}
    c.session_start(year=100)
    c.world_add("Brine", distance=4)
    c.lien_add("The toll", bearer="Ines", due_year=105)
    c.lien_add("Hush money", bearer="Oru", due_year=105, secret=True)
    c.fight("local", "the ambush", by="Oru", against="Bo", result="won", world="Brine", secret=True)
    assert c.session_start(year=110)["came_to_pass"] == c.came_to_pass(2)["items"]
    ann, ben = table.phone("Ann").go("/sessions/P2"), table.phone("Ben").go("/sessions/P2")
    assert "The toll" in ann.text and not re.search("Hush|ambush|in secret", ann.text)
    assert "Hush money" in ben.text and "“the ambush” occurs at Brine" in ben.text
    assert "Come to pass" not in ben.go("/sessions/P1").text


def test_an_edit_changes_only_what_its_reader_changed(table, c):
    c.asset_edit("Sabre", tags=["old", "sharp"], fields={"Maker": "Oru\nand son", "Age": "9"}, about="Plain")
    gm = table.phone().go("/forms/asset_edit?of=A1")
    c.asset_edit("Sabre", points=5)
    gm.send("asset_edit", points="2", tags="sharp, bright", fields="Maker = Oru\n  and son\nEdge = keen", about="")
    sabre = c.show("A1")
    assert (sabre["points"], sabre["tags"], sabre["about"]) == (5, ["bright", "sharp"], None)
    assert sabre["fields"] == {"Maker": "Oru\nand son", "Edge": "keen"}


def test_an_edit_leaves_alone_a_text_that_the_page_cannot_show_as_it_is(table, c):
    about = c.asset_edit("Sabre", about="Plain\u202e")["about"]
    gm = table.phone().go("/forms/asset_edit?of=A1")
    gm.send("asset_edit", points="3", about=re.search(r'name="about"[^>]*>([^<]*)', gm.page.text)[1])
    assert (c.show("A1")["points"], c.show("A1")["about"]) == (3, about)


def test_emptying_one_of_a_liens_dates_spares_the_other(table, c):
    c.lien_add("The toll", bearer="Ines", due_year=105, due_session=4)
    table.phone().go("/forms/lien_edit?of=L1").send("lien_edit", kind="debt", due_year="", due_session="4")
    assert (c.show("L1")["due_year"], c.show("L1")["due_session"]) == (None, 4)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"points": "two"}, "not a whole number"), ({"fields": "Maker"}, "has no “=”"), ({"holder": ""}, "is empty")],
)
def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(table, c, typed, cause):
    gm, before = table.phone().go("/forms/asset_add"), entries(c)
    gm.send("asset_add", 422, **{"name": "Ring", "holder": "C1", "about": "Plain gold"} | typed)
    assert cause in gm.text and 'value="Ring"' in gm.page.text and "Plain gold</textarea>" in gm.page.text
    assert entries(c) == before


def test_undo_and_redo_say_what_they_take_back_and_take_back_nothing_else(table, c):
    gm, before = table.phone().go("/log"), entries(c)
    assert re.search("different now .*Sabre.* Taken back: .*Sabre", gm.send("undo").text) and entries(c) == before
    c.world_add("Brine")
    assert re.search("Taken back: .*Brine", gm.send("preview", 422).part("summary")) and c.show("W1")
    gm.send("preview")
    assert not c.list("worlds")["items"] and c.show("A1")
    assert re.search("Put back: .*Brine", gm.send("redo").part("summary"))
    gm.send("preview")
    assert c.show("W1")["name"] == "Brine"


@pytest.fixture
def won(table, c):
    """In the second play session, Ines won S1 by her Sabre alone."""
    c.session_start()
    c.session_start()
    return c.fight("local", "beat him", by="Ines", against="Oru", rating=2)["resolution"]


@pytest.mark.parametrize(("decision", "state"), [("keep", "resolved"), ("strike", "open")])
def test_a_late_entry_shows_its_impact_and_waits_for_a_decision(table, c, won, decision, state):
    gm, before = table.phone().go("/forms/asset_destroy?of=A1"), entries(c)
    assert "broken beat him" in gm.send("asset_destroy", late_session="1").text
    assert "needs a decision" in gm.send("preview", 422).text and entries(c) == before
    gm.change("preview", preview="yes", **{won: decision}).change("preview")
    assert (c.show("A1")["status"], c.show("S1")["state"]) == ("destroyed", state)


@pytest.mark.parametrize(
    ("method", "of", "typed", "thing", "expected"),
    [
        ("faction_add", "", {"name": "Guild", "leader": "C2"}, "C6", {"members": ["C2"]}),
        ("faction_edit", "C5", {"leader": "C1", "members": ["C1", "C4"]}, "C5", {"members": ["C1", "C4"]}),
        ("character_edit", "C2", {"player": ""}, "C2", {"player": None}),
        ("character_succeed", "C1", {"heir": "C4", "except_": "C5"}, "A1", {"holder": "C4"}),
        ("character_kill", "C4", {}, "C4", {"conditions": ["dead"]}),
        ("asset_edit", "A1", {"points": "3", "all_along": "yes"}, "A1", {"points": 3}),
        ("lien_transfer", "L1", {"bearer": "C3"}, "L1", {"bearer": "C3"}),
        ("lien_discharge", "L1", {"reason": "peace"}, "L1", {"status": "discharged"}),
        ("world_add", "", {"name": "Far", "distance": "2.5"}, "W2", {"distance": 2.5}),
        ("world_edit", "W1", {"distance": "1", "condition": "intact", "ruler": "C2"}, "W1", {"ruler": "C2"}),
        ("rename", "S1", {"new_name": "The stairs"}, "S1", {"name": "The stairs"}),
        ("conceal", "A1", {}, "A1", {"secret": True}),
        ("scenario_edit", "S1", {"under": "L1"}, "L1", {"battles": ["S1"]}),
        ("move", "S1", {"session": "1"}, "S1", {"session": 1}),
        ("session_edit", "P2", {"year": "120", "date": "2026-03-14"}, "S1", {"year": 120}),
    ],
)
def test_a_form_does_what_its_method_does(table, c, won, method, of, typed, thing, expected):
    early = c.acting(session=0)
    early.faction_add("The Weir", leader="Ines", members="Bo")
    early.world_add("Brine")
    early.lien_add("Salt War", bearer="Ines", owed_to="Oru", kind="war")
    gm = table.phone().go(f"/forms/{method}?of={of}")
    action, data = gm.filled(method)
    assert all(f'name="{name}"' in gm.page.text for name in typed)
    if "preview" in gm.post(action, data | typed).forms:
        gm.send("preview")
    assert c.show(thing).items() >= expected.items()


def test_a_scene_is_set_late_under_a_war(table, c, won):
    c.acting(session=0).lien_add("Salt War", bearer="Ines", owed_to="Oru", kind="war")
    sides = {"by": "C1", "abilities": "3 2", "opponent": "A guard", "opponent_abilities": "2 1", "risk": "benign"}
    table.phone().go("/scenes/new").send("set", title="The gate", under="L1", late_session="1", **sides).send("preview")
    assert (c.show("S2")["under"], c.show("S2")["session"]) == ("L1", 1)


def test_a_winner_waives_what_is_left_to_choose(table, c):
    c.world_add("Brine")
    c.asset_add("Lanterns", holder="Ines", scales="global", points=9)
    assert c.fight("global", "raze it", by="Ines", against="Oru", rating=5, world="W1")["win_conditions"][0]["choices"]
    table.phone("Ann").go("/scenarios/S1").send("waive-C1")
    assert not c.show("S1")["win_conditions"][0]["choices"]


def test_an_undo_that_would_break_later_play_is_not_offered(table, c, won):
    gm = table.phone().go("/entries/E9").send("undo")
    assert "broken beat him" in gm.text and '<button class="primary">Undo' not in gm.page.text


def test_a_battle_is_recorded_late_under_a_war_and_then_amended(table, c, won):
    c.acting(session=0).lien_add("Salt War", bearer="Bo", owed_to="Kade", kind="war")
    gm = table.phone().go("/forms/fight?of=L1")
    said = {"text": "the bridge", "scale": "local", "by": "C3", "against": "C4", "result": "won", "under": "L1"}
    gm.send("fight", **said, hurt="C4", late_session="1").send("preview")
    assert (c.show("S2")["session"], c.show("L1")["battles"], c.show("C4")["conditions"]) == (1, ["S2"], ["hurt"])
    gm.go("/forms/amend?of=S2").change("amend", result="lost", hurt="C3", reason="misheard")
    assert c.show("S2")["winners"] == ["C3"]
    gm.send("preview")
    assert (c.show("S2")["winners"], c.show("C4")["conditions"]) == (["C4"], [])


def test_a_battle_is_recorded_with_allies_behind_those_who_lead(table, c):
    gm = table.phone().go("/forms/fight")
    assert 'type="checkbox" name="hurt"' in gm.page.text
    sides = {"by": "C3", "allies": ["C1", "C3"], "against": "C4", "also_against": ["C2"]}
    gm.send("fight", text="the bridge", scale="local", result="won", hurt=["C2", "C4"], lien="Toll", **sides)
    gm.send("preview")
    (won,) = c.show("S1")["win_conditions"]
    assert (won["by"], won["pursuers"]) == ("C3", ["C1", "C3"])
    assert (won["first_target"], won["targets"]) == ("C4", ["C2", "C4"])
    assert [(lien["bearer"], lien["owed_to"]) for lien in c.list("liens")["items"]] == [("C4", "C3")]
    assert c.show("C2")["conditions"] == c.show("C4")["conditions"] == ["hurt"]


def test_an_allys_assets_count_in_a_recorded_battle(table, c):
    gm = table.phone().go("/forms/fight")
    gm.send("fight", text="beat him", scale="local", rating="2", by="C3", allies=["C1"], against="C2").send("preview")
    assert c.show("S1")["state"] == "resolved"


@pytest.mark.parametrize("sides", [{"by": "", "allies": ["C1"]}, {"by": "C3", "allies": ["C1", "C2"]}])
def test_allies_without_a_leader_or_on_both_sides_are_refused_and_stay_ticked(table, c, sides):
    gm, before = table.phone().go("/forms/fight"), entries(c)
    gm.send("fight", 422, text="the bridge", scale="local", result="won", against="C2", **sides)
    assert 'name="allies" value="C1" checked' in gm.page.text and entries(c) == before


def test_a_retrial_is_played_at_the_table(table, c, won):
    gm, ben = table.phone(), table.phone("Ben")
    gm.go("/forms/retry?of=S1").send("retry", reason="he had a shield").send("preview")
    assert "/scenarios/S1" in links(ben.go("/"))
    assert "Being retried: he had a shield" in ben.go("/scenarios/S1").text
    ben.send("claim", reason="a shield", points="1")
    gm.go("/scenarios/S1").send(next(form for form in gm.forms if form.startswith("confirm-")))
    gm.send("adjudicate", for_="C2", reason="the shield held")
    assert "Nothing is stored yet" in gm.text and c.show("S1")["winners"] == ["C1"]
    gm.send("preview")
    assert (c.show("S1")["winners"], c.show("S1")["retrial"]) == (["C2"], None)


def test_a_player_does_their_own_politics_and_nobody_elses(table, c):
    ann, ben = table.phone("Ann"), table.phone("Ben")
    ben.go("/forms/asset_transfer?of=A1", 404)
    stolen = ann.go("/forms/asset_transfer?of=A1").filled("asset_transfer", to="C2")
    assert "not your character" in ben.post(*stolen, 422).text
    ann.post(*stolen).go("/forms/lien_add").send("lien_add", title="A favour", bearer="C1", owed_to="C2")
    assert c.show("A1")["holder"] == "C2" and "lien_discharge" not in ann.forms
    ben.go("/forms/lien_discharge?of=L1").send("lien_discharge", how="forgiven")
    assert c.show("L1")["how"] == "forgiven"
    ann.go("/forms/note_add?of=C2").send("note_add", text="He is a café spy", secret="yes")
    assert "café spy" in ann.text and "café spy" in ann.go("/search?search=CAFE").text
    for path in ("/characters/C2", "/search?search=spy", "/ledger?kind=notes", "/log?search=spy"):
        assert "café" not in ben.go(path).text


def test_a_counter_offer_starts_from_the_terms_on_the_table(table, c):
    path = slap(c)
    c.propose("S1", "kneel", by="Ines", hurt="Oru", capture="Oru", lien="Fealty")
    ben = table.phone("Ben").go(path)
    kept = [value for label, value in boxes(ben).items() if label != "capture Oru"]
    assert "kneel</textarea>" in ben.page.text and ben.page.text.count(" checked") == 3
    ben.send("propose", terms="kneel, but go free", keeps=kept)
    assert {effect["kind"] for effect in c.show("S1")["proposal"]["effects"]} == {"hurt", "owe"}


def test_a_player_reads_the_recap_and_the_calendar_without_others_secrets(table, c):
    c.session_start("Dusk", year=100)
    c.note_add("The tide turned", by="Ines")
    c.lien_add("The toll", bearer="Ines", due_year=105)
    c.lien_add("Hush money", bearer="Ines", due_year=105, significant=True, secret=True)
    ben = table.phone("Ben")
    assert "The tide turned" in ben.go("/recap?session=1").text and "Hush" not in ben.text
    assert "The toll" in ben.go("/calendar").text and "Hush" not in ben.text


def test_a_download_holds_only_what_its_reader_may_see(table, c, tmp_path):
    c.lien_add("Hush money", bearer="Ines", secret=True)
    gm, ben = table.phone(), table.phone("Ben")

    def fetched(phone, report, **typed):
        return phone.go("/reports").send(f"download-{report}", **typed).page

    register = fetched(gm, "liens", format="csv", with_secrets="yes")
    assert register.headers["content-disposition"] == 'attachment; filename="liens-with-secrets.csv"'
    assert "Hush" in register.text
    assert "Hush" not in fetched(gm, "liens", format="csv").text + fetched(ben, "liens", format="csv").text
    assert (
        "archive/index.html" in zipfile.ZipFile(io.BytesIO(fetched(ben, "archive", format="html").content)).namelist()
    )
    assert "Hush" in fetched(gm, "record", of="C1", format="text", with_secrets="yes").text
    (tmp_path / "b.jsonl").write_bytes(fetched(gm, "backup").content)
    with Campaign.restore(tmp_path / "b.jsonl", tmp_path / "b.myriad") as restored:
        assert restored.status()["seal"] == c.status()["seal"]
    assert "Only a facilitator" in ben.post(*gm.go("/reports").filled("download-backup"), 422).text


def test_a_players_note_is_by_the_character_that_the_form_shows(table, c):
    c.faction_add("Ardent", leader="Ines")
    offered = [
        re.findall(r'<option[^>]* value="(\w*)"', table.phone(who).go("/forms/note_add").page.text)
        for who in ("Ann", None)
    ]
    assert offered[0] == ["C1", "C5"] and offered[1][0] == ""


def test_a_battle_recorded_as_stated_says_who_won_and_shows_no_count(table, c):
    c.fight("fleet", "hold the gate", by="Ines", against="Oru", result="lost")
    page = table.phone().go("/scenarios/S1").text
    assert "Ines against Oru. Won by Oru." in page and "Margin" not in page


@pytest.mark.parametrize(("rating", "stays_open"), [(2, False), (3, True)])
def test_the_preview_of_a_battle_says_if_it_would_stay_open(table, rating, stays_open):
    typed = {"text": "floor him", "scale": "local", "by": "C1", "against": "C2", "rating": rating}
    preview = table.phone().go("/forms/fight").send("fight", **typed).text
    assert ("not yet settled. Ines: 2 against 0, needs 3: 1 short." in preview) is stays_open


def test_the_list_of_wars_adds_a_war(table):
    link = re.search(r'href="([^"]*)">Declare a war', table.phone().go("/ledger?kind=wars").page.text)[1]
    assert 'value="war" selected' in table.phone().go(link).page.text
