"""Long work shows a bar on a terminal, and nowhere else."""

import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest


def on_a_terminal(words, patience=0):
    """What a command draws on standard error, when work counts as long after `patience` seconds."""
    script = f"from campaign.cli import main, output; output._PATIENCE = {patience}; exit(main.run({words.split()}))"
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    argv = [sys.executable, "-c", script]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        drawn = b""
        with suppress(OSError):  # Linux's way to end a terminal's output
            while piece := os.read(screen, 4096):
                drawn += piece
        os.close(screen)
        assert json.load(process.stdout)
    assert process.returncode == 0, drawn
    return drawn.decode()


@pytest.fixture
def played(myriad, c):
    c.asset_add("Sabre", holder="Ines", scales="local", points=3)
    c.fight("local", "floor him", by="Ines", against="Oru", hurt="Oru")
    myriad("backup old.jsonl")


@pytest.mark.parametrize(
    "words, label",
    [
        ("verify", "Checking the seals"),
        ("rebuild", "the history"),
        ("backup new.jsonl", "Writing the backup"),
        ("restore old.jsonl --campaign new.myriad", "Indexing the history"),
        ("publish site --format html", "Publishing"),
        ("impact E6", "Tracing what rests on it"),
    ],
)
def test_long_work_shows_progress_and_leaves_standard_output_alone(played, words, label):
    assert label in on_a_terminal(f"{words} --json")


def test_short_work_shows_none(played):
    assert on_a_terminal("verify --json", patience=3600) == ""


def test_a_pipe_is_shown_none(played, myriad, monkeypatch):
    monkeypatch.setattr("campaign.cli.output._PATIENCE", 0)
    assert myriad("verify").err == ""
