import pytest

from tests.frigate import brawl, frigate_affair, reasons
from tests.support import refused

pytestmark = pytest.mark.every_store


def logged(c, *thing, **filters):
    return [entry["id"] for entry in c.log(*thing, **filters)["entries"]]


def causes(c, thing):
    return "\n".join(cause["text"] for cause in c.why(thing)["causes"])


def test_the_log_is_a_clean_story_and_all_marks_what_was_struck(c):
    c.acting(author="Mara").undo(latest=True, reason="wrong campaign")
    assert logged(c) == ["E1", "E2", "E3", "E4"]
    struck, undo = c.log(all=True)["entries"][4:]
    assert (struck["struck"], undo["struck"]) == (True, False)
    assert struck["struck_note"] == "undone by Mara in E6: wrong campaign"


def test_the_log_filters_by_thing_author_play_session_and_text(c):
    e = frigate_affair(c)
    started = c.session_start()["entry"]
    c.fight("local", "humiliate him", by="Bo", against="Oru")
    rated = c.acting(author="Mara").rate("S3", "Bo", 2, reason="as bad as a beating")["entry"]
    assert logged(c, "L1") == [e.harried, e.paid]
    assert logged(c, author="mara") == logged(c, search="HUMILIATE beating") == [rated]
    assert logged(c, session=1) == [started, "E16", rated]


def test_a_rename_does_not_split_the_history(c):
    e = frigate_affair(c)
    before = logged(c, "Frigate")
    renamed = c.rename("Frigate", "Vengeance")["entry"]
    assert logged(c, "Vengeance") == logged(c, "Frigate") == [*before, renamed]
    assert "Vengeance" in causes(c, "L1") and "without Vengeance" in reasons(c, "S1")[0]
    assert c.show("A2", at=e.built)["name"] == "Frigate"


def test_at_shows_the_record_then_and_corrected_leaves_out_what_is_struck_today(c):
    e = frigate_affair(c)
    overturn = c.overturn("S1", reason="seen", cascade=True)["entry"]
    c.undo()
    c.redo()
    assert [c.show("Frigate", at=at)["holder"] for at in (e.built, e.paid, overturn, "E16")] == ["C2", "C1"] * 2
    assert c.show("Frigate", at=e.paid, corrected=True)["holder"] == "C2"
    assert [lien["status"] for lien in c.list("liens", at=e.harried)["items"]] == ["active"]
    assert c.list("liens", at=e.harried, corrected=True)["items"] == []


def test_the_past_is_read_only_at_an_entry_that_exists(c):
    for options, cause in [({"at": "E99"}, "no entry"), ({"corrected": True}, "--at"), ({"at": "E2"}, "until E5")]:
        with refused(c, cause):
            c.show("C4", **options)


def test_an_old_battle_loads_unchanged_after_the_rules_change(c, monkeypatch):
    c.asset_add("Sword", holder="Ines", points=5)
    c.fight("local", "kill", by="Ines", against="Oru", kill="Oru")
    before = c.show("S1")
    c.rules_adopt("lethal")
    monkeypatch.setattr("combat.mechanics.impose", None)
    c.rebuild()
    assert c.show("S1") == before and c.show("Oru")["conditions"] == ["dead"]


def test_why_follows_each_asset_back_to_the_declarations(c):
    frigate_affair(c)
    told = causes(c, "L1")
    chain = ["S2 is resolved", "harry the barge", "+2 for Frigate", "S1 is resolved", "take the keys", "+2 for ambush"]
    assert sorted(chain, key=told.index) == chain


def test_why_leaves_out_an_asset_that_added_nothing_and_admitted_nobody(c):
    c.asset_add("Trinket", holder="Ines")
    c.asset_add("Raft", holder="Ines", scales=["fleet", "local"])
    c.fight("fleet", "scout", rating=0, by="Ines", against="Oru")
    c.fight("local", "scuffle", rating=0, by="Ines", against="Oru")
    assert "+0 for Raft" in causes(c, "S1")
    assert "Trinket" not in causes(c, "S1") and "+0" not in causes(c, "S2")


def test_why_says_how_a_kept_battle_got_an_asset_whose_transfer_is_struck(c):
    frigate_affair(c)
    c.overturn("S1", reason="seen", keep="S2")
    told = causes(c, "S2")
    assert all(w in told for w in ("Stands by ruling: E15", "passes from Oru to Ines", "Since struck, by E15"))


def test_why_tells_a_settlement_and_its_battle_once(c):
    c.asset_add("Sword", holder="Ines", points=2)
    c.fight("local", "beat him", rating=2, by="Ines", against="Oru")
    c.settle("S1", hurt="Oru")
    for thing in ("S1", "Oru"):
        assert [causes(c, thing).count(words) for words in ("settles S1", "S1 is resolved", "is hurt")] == [1, 1, 1]


def test_why_gives_a_scenes_score_and_a_stated_cause(c):
    brawl(c, clever=True)
    c.acting(because="S1").lien_add("Damages", bearer="Bo")
    assert all(words in causes(c, "Damages") for words in ("stated cause", "5 against 3", "+4 for abilities 2 and 2"))


def test_replay_gives_the_margin_after_each_step(c):
    frigate_affair(c)
    assert [step["margins"][0]["margin"] for step in c.replay("S1")["steps"]] == [0, 2, 2]


def test_replay_says_why_a_margin_moves_between_steps(c):
    frigate_affair(c)
    c.overturn("S1", reason="seen", keep="S2")
    declared, resolved = c.replay("S2")["steps"]
    assert (declared["margins"][0]["margin"], resolved["margins"][0]["margin"]) == (0, 2)
    assert "as recorded, Frigate counts for Ines (+2). It stands by ruling: E15." in resolved["summary"]
    c.fight("local", "slap", rating=1, by="Bo", against="Oru")
    c.asset_add("Sword", holder="Bo", points=1)
    c.narrate("S3", "He draws.")
    assert "By now, Sword counts for Bo (+1)" in c.replay("S3")["steps"][-1]["summary"]


def test_a_what_if_follows_the_chain_and_stores_nothing(c):
    e = frigate_affair(c)
    for options, outcome in [({"without": e.ambush}, (0, False)), ({"give": {"Ines": 1}}, (3, True))]:
        imagined = c.replay("S2", **options)["what_if"]["win_conditions"][0]
        assert (imagined["margin"], imagined["achieved"]) == outcome
    assert c.replay("S2")["what_if"] is None and c.status()["entries"] == 14
    with refused(c, "Bo is not a participant"):
        c.replay("S2", give={"Bo": 1})
    with refused(c, "never have been opened"):
        c.replay("S2", without="E12")


def test_a_what_if_reaches_a_scene(c):
    brawl(c)
    assert c.replay("S1", give={"Oru": 2})["what_if"]["result"] == -1


def test_another_rulebook_rates_a_listed_win_condition_again(c):
    c.rules_adopt("lethal")
    c.asset_add("Sword", holder="Ines", points=4)
    c.fight("local", "slap", rating=1, by="Ines", against="Bo")
    c.fight("local", "kill", by="Ines", against="Oru", kill="Oru")
    c.fight("local", "deal", by="Ines", against="Bo", agreed=True)
    imagined = c.replay("S2", rules="standard")["what_if"]["win_conditions"][0]
    assert (imagined["rating"], imagined["achieved"]) == (5, False)
    assert (c.audit()["judged"], c.audit()["differences"]) == (2, [])
    (difference,) = c.audit(rules="standard")["differences"]
    assert difference["id"] == "S2" and "needs a margin of 5" in difference["reason"]


def test_audit_reads_the_stored_pools_and_skips_what_is_struck(c):
    frigate_affair(c)
    c.overturn("S1", reason="seen", keep="S2")
    assert (c.audit()["judged"], c.audit()["differences"]) == (1, [])


def test_search_and_what_ifs_follow_a_rename(c):
    c.asset_add("Flagship", holder="Oru")
    c.asset_add("Sabre", holder="Ines", points=2)
    taken = c.fight("local", "board her", by="Ines", against="Oru", take="Flagship")["entry"]
    c.rename("Flagship", "Widow")
    assert taken in [entry["id"] for entry in c.log(search="flagship")["entries"]]
    assert c.replay("S1", give={"Oru": 1})["what_if"]["tallies"][1]["lines"][0]["label"] == "Widow"


def test_a_newer_resolution_is_named_as_the_obstacle_and_lapsed_talk_is_marked(c):
    c.fight("local", "glare", by="Ines", against="Oru", rating=0)
    overturn = c.overturn("S1", reason="wrong")["entry"]
    c.advantage("S1", "Ines", "afterthought")
    again = c.resolve("S1")["entry"]
    with refused(c, f"resolved again, in {again}"):
        c.undo(overturn)
    c.undo()
    assert "Restored: E7 (the resolution of S1)" in c.show(c.undo(overturn)["entry"])["summary"]
    assert "No effect" in c.replay("S1")["steps"][-1]["summary"]
