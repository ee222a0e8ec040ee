"""What flags share: a second value, and --output."""

import json
import os
import shutil
from pathlib import Path

import pytest

from campaign.cli.catalogue import build
from campaign.cli.commands import COMMANDS
from campaign.cli.repeats import WARNINGS
from tests.cli.test_cli import EVERY_COMMAND

DOCUMENTS = [
    "dispatch S1",
    "calendar",
    "report recap",
    "voice export",
    "report digest",
    "report chronicle War",
    "report liens --format csv",
    "report record Zoë --format html",
    "report dispute S1",
    "rules export",
    "status",
    "show Zoë",
    "list characters",
    "log",
    "why S1",
    "replay S1",
    "impact S1",
    "audit",
]


@pytest.mark.parametrize("path", EVERY_COMMAND)
def test_every_single_value_flag_names_the_value_that_it_drops(path):
    command = build(path)
    flags = [param for param in command.params if param.param_type_name == "option" and not param.is_flag]
    words = [word for flag in flags for value in "78" for word in (flag.opts[0], *[value] * flag.nargs)]
    warnings = command.make_context(path, words, resilient_parsing=True).meta[WARNINGS]
    assert [each.split()[0] for each in warnings] == [flag.opts[0] for flag in flags if not flag.multiple]
    assert all("“7" in each for each in warnings)


def test_a_write_holds_the_warning_in_its_json_and_its_receipt(myriad, c):
    ran = myriad("asset add Sabre --holder=Ines --holder Kade --json")
    (warning,) = json.loads(ran.out)["warnings"]
    assert ("“Ines”" in warning, c.show("Sabre")["holder"], ran.err) == (True, "C4", "")
    assert f"Note: {warning}" in myriad("asset add Foil --holder Ines --holder Kade").out
    assert "“--single-use” was dropped" in myriad("asset edit Foil --single-use --reusable --points 1").out


def test_nothing_is_dropped_by_the_same_value_twice_or_by_a_value_that_looks_like_a_flag(myriad, c):
    ran = myriad("asset add Sabre --holder Ines --holder Ines --tag --holder --secret --secret --json")
    assert json.loads(ran.out)["warnings"] == []


def test_a_command_without_warnings_of_its_own_warns_on_standard_error(myriad, c):
    ran = myriad("log --last 3 --last 1 --json")
    assert (ran.out, "“3” was dropped" in ran.err) == (myriad("log --last 1 --json").out, True)


def test_a_refusal_names_the_dropped_value_too(myriad, c):
    assert "“Ines” was dropped" in myriad("asset add Sabre --holder Ines --holder Nobody", status=1).err


def test_a_batch_line_warns(myriad, c):
    Path("slips.txt").write_text("world add Kessary\nasset add Sabre --holder Ines --holder Kade\nworld add Ash\n")
    lines = json.loads(myriad("batch slips.txt --json").out)["lines"]
    assert [["“Ines”" in warning for warning in line["warnings"]] for line in lines] == [[], [True], []]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://sam:hush@hush@db.invalid/x",
        "postgresql://sam:hush hush@db.invalid/x",
        "postgresql://db.invalid/x?password=hush@hush",
        "host=db.invalid password = 'hush hush'",
        "sam:hush@db.invalid",
    ],
)
def test_a_dropped_address_keeps_its_password(myriad, location, url):
    for words in (["status"], ["world", "add", "Ash", "--json"]):
        ran = myriad([*words, "--campaign", url, "--campaign", location])
        assert "db.invalid" in ran.out + ran.err and "hush" not in ran.out + ran.err


def test_output_holds_what_would_have_been_printed(myriad, c):
    c.character_add("Zoë 李 \x1b[31m")
    c.lien_add("War", bearer="Zoë", owed_to="Oru", kind="war")
    c.fight("local", "glare", by="Zoë", against="Oru", rating=0)
    assert len(DOCUMENTS) == sum(command.document for command in COMMANDS.values())
    for words in DOCUMENTS:
        assert myriad(f"{words} --output saved").out == "Wrote saved.\n"
        assert Path("saved").read_bytes() == myriad(words).out.encode()
        assert json.loads(myriad(f"{words} --json --output saved").out) == {"file": "saved"}
        assert Path("saved").read_bytes() == myriad(f"{words} --json --output -").out.encode()


def test_output_never_replaces_a_campaign_a_backup_or_its_own_input(myriad, location, monkeypatch):
    for words in ("character add Ines", "character add Oru", "fight local glare --by Ines --against Oru --rating 0"):
        myriad(words)
    myriad("backup old.jsonl")
    myriad("rules export --output house.toml")
    shutil.copy(location, "other.txt")
    Path("link.txt").symlink_to(location)
    Path("herald.j2").write_text("{{ id }}")
    monkeypatch.setenv("MYRIAD_TEMPLATE", "herald.j2")
    os.mkfifo("pipe")
    before = {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}
    for words in (
        *(f"status --output {name}" for name in (location, f"{location}-journal", "link.txt", "other.txt")),
        *(f"status --output {name}" for name in ("old.jsonl", "pipe", ".", "''", "missing/folder", "n" * 300)),
        *(f"{words} house.toml --output ./house.toml" for words in ("rules export", "audit --rules")),
        "replay S1 --rules house.toml --output house.toml",
        "dispatch S1 --output herald.j2",
        "show Nobody --output house.toml",
    ):
        myriad(words, status=1)
    assert {path: path.is_file() and path.read_bytes() for path in Path().iterdir()} == before


def test_output_keeps_the_old_file_when_the_disk_fills(myriad, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path("saved").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in myriad("status --output saved", status=1).err
    assert (Path("saved").read_text(), list(Path().glob("*.partial"))) == ("old", [])


def test_output_follows_a_link_and_keeps_a_private_file_private(myriad, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("private").touch(mode=0o600)
    Path("link").symlink_to("private")
    myriad("status --output ~/link")
    assert (Path("private").read_text(), Path("private").stat().st_mode & 0o777) == (myriad("status").out, 0o600)
