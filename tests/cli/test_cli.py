"""The command line: its conventions, its screens and its failures."""

import json
import os
import re
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from campaign import Campaign
from campaign.cli.catalogue import COMMANDS
from tests.conftest import MYRIAD

EVERY_COMMAND = list(COMMANDS)
NASTY = "\x1b[31m[bold]Red[/bold]\x07\x9b2J\u202e {{7*7}}"


def test_an_everyday_command_loads_neither_alembic_nor_the_orm(location, c):
    words = ["fight", "local", "glare", "--rating", "0", "--by", "Ines", "--against", "Oru", "--campaign", location]
    script = f"import sys; from campaign.cli.main import run; run({words}); print(*sys.modules)"
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "PRESCIENCE" in out
    assert not {"alembic", "sqlalchemy.orm", "starlette", "psycopg", "pydantic", "yaml"} & set(out.split())


@pytest.mark.parametrize("path", EVERY_COMMAND)
def test_every_command_has_help_with_an_example_that_parses(myriad, path):
    example = COMMANDS[path].example.removeprefix("myriad ")
    assert f"myriad {example}" in myriad(f"{path} --help").out
    assert all(param.help for param in COMMANDS[path].built.params)
    COMMANDS[path].built.make_context(path, shlex.split(example.removeprefix(path)))


@pytest.mark.parametrize(
    "words", ["fihgt", "asset", "asset sell X", "fight local", "show", "status --at", "rate S1 Ines x"]
)
def test_wrong_usage_exits_2_with_a_hint(myriad, words):
    assert "--help" in myriad(words, status=2).err


@pytest.mark.parametrize("url", ["postgresql://sam:hu@sh@db.invalid/x", "postgresql://db.invalid/x?password=hu@sh"])
def test_a_password_typed_in_the_wrong_place_is_not_echoed(myriad, url):
    for words, status in ((f"status {url}", 2), (f"show {url}", 1), (f"rules adopt {url}", 1)):
        said = myriad(words, status).err
        assert "***" in said and "hu@" not in said and "@sh" not in said


def test_the_version_is_printed(myriad):
    assert myriad("--version").out == f"myriad-chronicle {version('myriad-chronicle')}\n"


def test_a_mistyped_command_gets_a_suggestion(myriad):
    assert "'fight'" in myriad("fihgt", status=2).err


def test_a_refusal_exits_1_and_prints_nothing_else(myriad, c):
    c.fight("local", "brand", by="Ines", against="Oru")
    ran = myriad("rate S1 Ines -1 --by Ines", status=1)
    assert (ran.out, ran.err.splitlines()[0]) == ("", "Error: A rating runs from 0 to 5, not -1.")


def test_json_of_a_write_is_show_plus_the_receipt(myriad, c):
    written = json.loads(myriad("fight local glare --rating 0 --by Ines --against Oru --author Sam --json").out)
    shown = json.loads(myriad("show S1 --json").out)
    assert shown == c.show("S1") == {key: written[key] for key in shown}
    assert (written["entry"], c.show("E7")["author"]) == ("E7", "Sam")


def test_markup_and_control_characters_are_never_interpreted(myriad, c):
    outputs = [myriad(["character", "add", NASTY, "--player", NASTY, "--tag", NASTY, "--author", NASTY])]
    outputs.append(myriad(["fight", "local", NASTY, "--rating", "0", "--by", "C5", "--against", "Oru"]))
    outputs.append(myriad(["character", "add", NASTY], status=1))
    outputs.append(myriad(["show", "C5", f"--{NASTY}"], status=2))
    for words in ("show C5", "show S1", "list characters", "log", "why S1", "replay S1", "impact E6", "dispatch S1"):
        outputs += [myriad(words), myriad(f"{words} --json")]
    for ran in outputs:
        assert "[bold]Red[/bold]" in ran.out + ran.err
        assert not set("\x1b\x07\x9b\u202e") & set(ran.out + ran.err)
    assert json.loads(myriad("show C5 --json").out)["name"] == NASTY


def test_a_closed_pipe_is_a_quiet_exit_and_the_entry_is_kept(location, c):
    reader, writer = os.pipe()
    os.close(reader)
    for words in (["character", "add", "Dan"], ["log"], ["--help"]):
        argv = [MYRIAD, *words, *["--campaign", location] * (words != ["--help"])]
        done = subprocess.run(argv, stdout=writer, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (0, b"")
    os.close(writer)
    assert c.show("Dan")["id"] == "C5"


def test_the_demo_is_harmless_to_run_twice_and_its_suggestions_work(myriad, monkeypatch):
    monkeypatch.delenv("MYRIAD_CAMPAIGN")
    first = myriad("demo").out
    stored = Path("demo.myriad").read_bytes()
    assert "PRESCIENCE DIRECTORATE" in myriad("demo").out
    assert Path("demo.myriad").read_bytes() == stored
    suggestions = [line.split("#")[0].strip().removeprefix("myriad") for line in first.splitlines()[-3:]]
    assert all(myriad(words).out for words in suggestions)
    with Campaign("demo.myriad") as demo:
        scenarios = demo.list("scenarios")["items"]
        assert {s["scale"] for s in scenarios} == {"local", "regional", "global", "fleet", "scene"}
        assert {s["method"] for s in scenarios} >= {"mechanical", "mediated", "ruling", "scene", None}
        assert demo.verify()["ok"]


def test_the_demo_never_overwrites_a_campaign(myriad, location):
    assert "another campaign" in myriad(["demo", "--campaign", location], status=1).err


SCREENS = [
    "status",
    "show S9",
    "show S2",
    "show S8",
    "show Ilse",
    "show L2",
    "list scenarios",
    "list liens",
    "advantage S9 Senna 'a hidden door'",
    "propose S9 'house arrest' --by Ilse --why 'she has a war to run' --owe 'Parole'",
    "fight local 'shoot him' --by Senna --against Vesk --kill Vesk",
    "scene open Ambush --by Ilse --opponent Hound --risk deadly --abilities 2 2 --opponent-abilities 3 3 --interactive",
    "rules adopt lethal",
]


def test_screens_read_as_they_should(fixed_clock, myriad, monkeypatch, snapshot):
    monkeypatch.setenv("MYRIAD_CAMPAIGN", "demo.myriad")
    myriad("demo")
    assert "\n".join(f"$ myriad {words}\n{myriad(words).out}" for words in SCREENS) == snapshot


def test_the_help_is_one_screen_that_names_every_command(myriad, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    shown = myriad("--help").out
    assert len(shown.splitlines()) <= 60
    named = set(re.findall(r"[\w-]+", shown))
    assert [words for words in COMMANDS if not named.issuperset(words.split())] == []


def test_a_correction_is_summed_up_in_plain_words(c, myriad):
    def summary(words):
        return next(line for line in myriad(words).out.splitlines() if re.match(r"E\d+  ", line)).split("  ", 1)[1]

    c.asset_add("Sabre", holder="Ines", points=3)
    c.fight("local", "floor him", title="The Duel", by="Ines", against="Oru", rating=3)
    c.session_start()
    assert summary("amend S1 --rating 2 --reason slip") == "The outcome of “The Duel” is corrected."
    assert summary("undo") == "Taken back: The outcome of “The Duel” is corrected. (E10 and 2 more)"
    assert summary("redo") == "Put back: The outcome of “The Duel” is corrected. (E10 and 2 more)"
    lowered = summary("asset edit Sabre --points 1 --all-along --lower-rest")
    assert lowered == "Sabre (A1) is edited: points 1. Of what rested on it, 1 is lowered."
    assert summary("overturn S1 --reason unfair") == "The outcome of “The Duel” is overturned."
    assert re.fullmatch(r"Moved to play session 1: Kade .*\(E5\)", summary("move Kade --session 1"))
    assert re.fullmatch(r"Overturned: Bo .*\(E4\)", summary("overturn E4 --reason twice"))
