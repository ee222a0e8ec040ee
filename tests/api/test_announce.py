"""`announce`, against the stand-in for Discord."""

import threading
from functools import partialmethod
from pathlib import Path

import pytest

from campaign import Refusal
from campaign.announcer import announcing
from campaign.discord import Webhook
from tests.discord_server import TOKEN, Discord


@pytest.fixture
def discord(monkeypatch):
    monkeypatch.setattr(Webhook, "__init__", partialmethod(Webhook.__init__, timeout=1, sleep=lambda _: None))
    with Discord() as server:
        monkeypatch.setenv("MYRIAD_WEBHOOK", server.address)
        yield server


def fight(c, **more):
    return c.fight("local", "a glare", by="Ines", against="Oru", rating=0, **more)["id"]


def copies(c, *things):
    return [text for thing in things for text in c.seen_by().dispatch(thing, format="discord")["messages"]]


def imported(c, folder):
    (folder / "log.csv").write_text("Title,Attacker,Defender,Result\nOld,Ines,Oru,draw")
    c.import_sheet(folder / "log.csv")


def test_a_battle_recorded_by_hand_is_posted_and_an_imported_one_is_not_even_corrected(c, discord, tmp_path):
    fight(c, result="drawn"), imported(c, tmp_path)
    c.overturn("S2", reason="it never was")
    c.announce(since="D1")
    assert discord.channel == copies(c, "D1")


def test_it_posts_what_is_public_and_due_and_keeps_it_true(c, discord, location, myriad, tmp_path):
    fight(c), fight(c), fight(c, secret=True), imported(c, tmp_path), fight(c)
    assert "--since" in myriad("announce").out
    assert "D5" in myriad("announce --since D2 --dry-run").out
    assert discord.requests == []
    myriad("announce --since D2")
    assert discord.channel == copies(c, "D2", "D5")
    assert c.announce()["announced"] == []
    assert "myriad announce" in myriad("conceal S2").out.replace("\n", " ")
    for _ in range(3):
        c.narrate("S5", "A long stare. " * 70)
    c.announce()
    assert discord.channel == copies(c, "D5") and len(discord.channel) > 1
    c.announce("S4"), c.announce("recap")
    assert discord.channel[:-1] == copies(c, "D5", "D4") and "Before the first session" in discord.channel[-1]
    myriad("announce S3", status=1)
    assert TOKEN.encode() not in Path(location).read_bytes()


def test_failures_skip_nothing(c, discord):
    c.announce()
    fight(c), fight(c)
    discord.faults += [(429, {}, {"Retry-After": "1"}), (502, None, {}), None, "silence"]
    with pytest.raises(Refusal, match="did not confirm"):
        c.announce()
    assert "spare copy" in c.announce()["warnings"][0]
    assert discord.channel == copies(c, "D1", "D2", "D2")
    fight(c)
    discord.gone = True
    with pytest.raises(Refusal, match="deleted") as refusal:
        c.announce()
    assert TOKEN not in refusal.value.message + refusal.value.hint


def test_a_run_cut_off_between_posting_and_noting_is_reported(c, discord, monkeypatch):
    fight(c), fight(c)
    post = Webhook.post

    def cut_off(hook, text):
        post(hook, text)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Webhook, "post", cut_off)
        c.announce(since="D1")
    assert "D1" in c.announce()["warnings"][0]
    assert discord.channel == copies(c, "D1", "D1", "D2")


def test_the_announcer_posts_new_dispatches_and_outlives_a_failure(c, discord):
    fight(c)
    discord.faults += [(500, None, {})] * 5
    reports, failed = [], threading.Event()
    with announcing(c, lambda text: (reports.append(text), failed.set()), every=0.01):
        fight(c)
        assert failed.wait(20)
        fight(c)
    assert discord.channel == copies(c, "D2", "D3")
    assert len(reports) == 1 and TOKEN not in reports[0]
