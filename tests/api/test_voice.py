"""The Directorate's wordings, memory and recap, through `Campaign`."""

import re
import shutil
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from campaign import Campaign, Refusal
from campaign.ledger import battles
from campaign.play import dispatches
from campaign.views.dispatches.facts import advisory
from reports.voice import choice as voice
from reports.voice import forecast
from tests import frozen_campaign


def beat(c, winner="Ines", loser="Oru", **more):
    return c.fight("local", "a bout", by=winner, against=loser, result="won", **more)["id"]


def words(c, thing):
    wording = c.dispatch(thing)["wording"]
    return [*wording["paragraphs"], wording["closing"], wording["memory"]]


def recalled(c, thing):
    with c._view() as view:
        memory = advisory(view, c.dispatch(thing)["id"]).memory
    return memory and (memory.cites, *memory.names, *memory.numbers)


def test_new_dispatches_use_the_latest_edition():
    assert dispatches.EDITION == voice.EDITION


def test_thirty_of_one_rung_do_not_repeat_themselves(c):
    c.asset_add("Sabre", holder="Ines", points=3)
    with c.batch():
        fights = [c.fight("local", "a slap", by="Ines", against="Oru", rating=1)["id"] for _ in range(30)]
    said = [set(re.split(r"(?<=[.?!]) ", " ".join(words(c, s)[:-1]))) for s in fights]
    assert max(Counter(sentence for each in said for sentence in each).values()) <= 8
    assert not any(one & other for one, other in pairwise(said))


def test_words_outlast_later_play_an_undo_and_new_phrases(c, tmp_path):
    other = c.fight("local", "a bout", by="Bo", against="Kade", result="won")
    s = beat(c)
    before, file = words(c, s), tmp_path / "voice.toml"
    c.undo(other["entry"])
    file.write_text('[recorded]\nclosing = ["So be it."]', encoding="utf-8-sig")
    assert c.voice_adopt(file)["slots"] == c.voice_export()["own"] == ["recorded.closing"]
    assert (words(c, beat(c))[-2], words(c, s)) == ("So be it.", before)
    file.write_text('[recorded]\nwon = ["{winer}"]')
    with pytest.raises(Refusal, match=r"recorded\.won"):
        c.voice_adopt(file)


def test_a_format_1_dispatch_has_the_first_releases_words(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "data/format-1/campaign.myriad", tmp_path / "old.myriad")
    with Campaign(tmp_path / "old.myriad") as c, c._view() as view:
        told = [advisory(view, each) for each in view.transaction.ids("D")]
    assert {(each.choice, each.memory) for each in told} == {(voice.FORMAT_1, None)}


def test_secret_battles_leave_no_trace(c, tmp_path, location):
    shutil.copy(location, tmp_path / "twin.myriad")
    with Campaign(tmp_path / "twin.myriad") as twin:
        for winner, loser in [("Ines", "Oru")] * 3 + [("Oru", "Ines")] * 2:
            beat(twin, loser, winner, secret=True)
            plain, shadowed = (" ".join(words(each, beat(each, winner, loser))) for each in (c, twin))
            assert re.sub(r"S\d+", "S", plain) == re.sub(r"S\d+", "S", shadowed)


def test_the_index_and_the_wording_agree_on_series(tmp_path):
    with Campaign.init("All", tmp_path / "all.myriad") as c:
        frozen_campaign.play(c)
        with c._view() as view:
            for each in view.transaction.ids("D"):
                entry, facts = view.transaction.journal.entry(view.state(each).entry), advisory(view, each)
                resolution = battles.resolution(entry.events)
                assert (battles.series(*resolution) if resolution else facts.kind) == forecast.series(facts)


def test_a_rivalry_a_first_defeat_and_a_reversal(c):
    fights = [beat(c), beat(c), beat(c), beat(c, "Oru", "Ines"), beat(c)]
    assert [recalled(c, s) for s in fights] == [
        None,
        ("S1", "Ines", "Oru", 2, 2, 0),
        ("S2", "Ines", "Oru", 3, 3, 0),
        ("S3", "Ines", 3),
        ("S4", "Ines", "Oru"),
    ]


def test_a_turned_asset(c):
    c.asset_add("Sabre", holder="Oru", points=3)
    beat(c, take="Sabre")
    assert recalled(c, c.fight("local", "a cut", by="Ines", against="Oru", rating=2)["id"]) == ("S1", "Sabre", "Oru")


def test_debts_and_a_broken_lien(c):
    for title in ("Loan", "Oath", "Hush"):
        c.lien_add(title, bearer="Oru", owed_to="Ines", secret=title == "Hush")
    assert recalled(c, beat(c)) == ("L2", "Ines", "Oru", 2)
    c.lien_discharge("Oath", how="broken")
    assert recalled(c, beat(c)) == ("L2", "Ines", "Oru", "Oath")


def test_a_war_a_bombardment_and_an_order_in_flight(c):
    c.lien_add("War", kind="war", bearer="Oru", owed_to="Ines")
    beat(c, under="War")
    assert recalled(c, beat(c, under="War")) == ("S1", "War", "Oru", "Ines", 2, 0, 2)
    c.session_start(year=100)
    c.world_add("Brine", distance=40)
    c.asset_add("Guns", holder="Bo", scales="global", points=9)
    first, second = (c.fight("global", "fire", by="Bo", against="Kade", rating=3, world="Brine")["id"] for _ in "12")
    assert recalled(c, second) == (first, "Brine", 1)
    c.session_start(year=110)
    later = beat(c, "Ines", "Bo", world="Brine")
    assert recalled(c, later) == (second, "Brine", 140)
    c.session_edit(1, year=90)
    assert recalled(c, later) is None


@pytest.mark.parametrize("change", ["conceal", "overturn", "move"])
def test_the_line_goes_with_anything_that_it_counts(c, change):
    c.session_start()
    first, _, third = beat(c), beat(c), beat(c)
    assert words(c, third)[-1].endswith("(See S2.)")
    getattr(c, change)(first, **{"conceal": {}, "overturn": {"reason": "no"}, "move": {"session": 0}}[change])
    assert words(c, third)[-1] == ""


def test_a_late_battle_remembers_only_what_came_before_its_place(c):
    c.session_start()
    beat(c)
    c.session_start()
    beat(c, "Oru", "Ines")
    assert recalled(c, beat(c.acting(session=1))) == ("S1", "Ines", "Oru", 2, 2, 0)
    assert recalled(c, beat(c)) == ("S2", "Ines", "Oru")


def test_a_longer_history_costs_a_fight_no_more_statements(c):
    c.lien_add("War", kind="war", bearer="Oru", owed_to="Ines")

    def statements_after(count):
        with c.batch():
            for _ in range(count):
                beat(c, under="War", lien="Damages")
        seen = []

        def note(_connection, _cursor, statement, parameters, *_):
            seen.append((statement.partition("user_version=")[0], len(parameters)))

        event.listen(Engine, "before_cursor_execute", note)
        try:
            beat(c, under="War")
        finally:
            event.remove(Engine, "before_cursor_execute", note)
        return seen

    assert statements_after(40) == statements_after(159)  # the 41st and the 201st, each just after a round number


def test_the_recap_is_public_and_has_no_ids(c):
    c.session_start("Knives")
    c.narrate(beat(c, kill="Oru"), "It was quick.", by="Ines")
    beat(c, "Bo", "Kade", secret=True, maim="Kade")
    c.session_start()
    text = " ".join(c.report_recap()["text"].split())
    assert "killed Oru" in text and "It was quick." in text
    assert not re.search(r"\b[SDLCE]\d|Bo\b", text)
    assert "Bo" in c.seen_by("Bo").report_recap(1)["text"]


def test_an_agreed_rating_says_what_the_rung_would_have_given(c, myriad):
    c.world_add("Brine")
    c.asset_add("Guns", holder="Ines", scales="global", points=9)
    deal = "fight global shells --by Ines --against Oru --world Brine --agreed --rating 3"
    told = " ".join(myriad(deal).out.split())
    assert "“Bombardment damages”" in told and '--lien "TITLE"' in told
    myriad(re.search(r"myriad (world edit \w+ --condition bombarded)", told)[1])
    assert "would have given" not in myriad(f"{deal} --lien Repairs").out


def test_rating_0_has_no_winner_wherever_it_is_told(c, myriad):
    fought = c.fight("local", "a glare", by="Ines", against="Oru", rating=0)
    assert fought["win_conditions"][0]["achieved"]
    for command in ("show S1", "log", "report dispute S1", "report digest", "replay S1"):
        told = " ".join(myriad(command).out.split())
        assert "no winner" in told.casefold() and not re.search("achieves|is achieved|: achieved", told)
