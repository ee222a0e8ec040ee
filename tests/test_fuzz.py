"""Whatever a file holds, it is accepted or refused, and a refusal leaves nothing behind."""

import csv
import io
import itertools
import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign import Campaign, Refusal
from campaign.api.rulebooks import load_rulebook
from campaign.cli import catalogue
from campaign.cli.batch import run_batch
from campaign.cli.wiring import COMMANDS
from campaign.demo import demo
from tests.backups import entries_of, resealed
from tests.rosters import ROSTER, ROWS, save_ods, save_xlsx

STANDARD = (Path(__file__).parents[1] / "combat/rulebooks/standard.toml").read_text(encoding="utf-8")
NUMBERS = [0, 1, 2, 7, 30, -1, 999, 2**31, 2**63, 10**30]
WORDS = [
    "",
    " ",
    "C1",
    "A1",
    "L1",
    "W1",
    "S1",
    "S2",
    "D1",
    "G1",
    "E2",
    "C999",
    "C",
    "x",
    "local",
    "\0",
    "{0}",
    "’",
    "%s",
]
_fresh = itertools.count()


def spliced(content):
    """The bytes with a few stretches replaced."""
    edit = st.tuples(st.integers(0, len(content)), st.integers(0, 12), st.binary(max_size=4))

    def apply(edits):
        result = content
        for at, length, new in edits:
            result = result[:at] + new + result[at + length :]
        return result

    return st.lists(edit, min_size=1, max_size=3).map(apply)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The demo campaign and its backup."""
    folder = tmp_path_factory.mktemp("played")
    demo(str(folder / "demo.myriad"))
    with Campaign(folder / "demo.myriad") as campaign:
        campaign.backup(folder / "demo.jsonl")
    return folder / "demo.myriad", (folder / "demo.jsonl").read_bytes()


def try_restoring(content, folder):
    """The restored campaign's seal, or None if it was refused."""
    (folder / "in.jsonl").write_bytes(content)
    target = folder / f"restored-{next(_fresh)}.myriad"
    try:
        restored = Campaign.restore(folder / "in.jsonl", target)
    except Refusal:
        assert not list(folder.glob(f"{target.name}*"))
        return None
    with restored:
        assert restored.verify()["ok"]
        restored.log(all=True)
        for kind in ("characters", "assets", "liens", "worlds", "scenarios", "dispatches"):
            with suppress(Refusal):
                restored.list(kind)
        return restored.status()["seal"]


@settings(max_examples=40)
@given(data=st.data())
def test_a_backup_with_bytes_changed_is_refused_or_gives_the_same_history(played, tmp_path, data):
    last = json.loads(played[1].splitlines()[-1])
    seal = try_restoring(data.draw(spliced(played[1])), tmp_path)
    assert seal in (None, f"E{last['end']}:{last['seal'][:12]}")


def places(value):
    """Every container in a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@settings(max_examples=60)
@given(random=st.randoms(use_true_random=True))
def test_a_forged_backup_with_good_seals_is_refused_or_can_be_read(played, tmp_path, random):
    entries = entries_of(played[1])
    holder, key = random.choice(list(places(random.choice(entries))))
    if random.random() < 0.2:
        del holder[key]
    elif isinstance(holder[key], dict | list):
        holder[key] = random.choice([[], {}, None, random.choice(random.choice(entries))])
    else:
        holder[key] = random.choice(WORDS if isinstance(holder[key], str) else NUMBERS)
    try_restoring(resealed(entries), tmp_path)


def try_importing(campaign, path):
    before = campaign.status()["seal"]
    try:
        preview = campaign.import_roster(path, dry_run=True)
    except Refusal:
        assert campaign.status()["seal"] == before
        return
    imported = campaign.import_roster(path)
    assert imported["changes"] == preview["changes"]
    assert campaign.import_roster(path)["changes"] == []


@settings(max_examples=80)
@given(content=spliced(ROSTER.read_bytes()) | st.binary(max_size=40))
def test_a_roster_with_bytes_changed_is_imported_once_or_refused(c, tmp_path, content):
    (tmp_path / "in.csv").write_bytes(content)
    try_importing(c, tmp_path / "in.csv")


def cell(*usual):
    return st.sampled_from([*usual] * 12 + [*WORDS, *map(str, NUMBERS)][:: len(usual)])


@settings(max_examples=80)
@given(
    rows=st.lists(
        st.tuples(
            st.sampled_from(["Ines", "ORU", "Vey"]) | st.text(max_size=3),
            st.sampled_from(["Knife", "knife", "Ship"]),
            cell("", "local", "fleet, local"),
            cell("", "0", "2"),
            cell("", "yes", "no"),
        ),
        max_size=6,
    )
)
def test_any_cells_are_imported_once_or_refused(c, tmp_path, rows):
    csv.writer(text := io.StringIO()).writerows([("Character", "Asset", "Scale", "Points", "Single-use"), *rows])
    (tmp_path / "in.csv").write_bytes(text.getvalue().encode())
    try_importing(c, tmp_path / "in.csv")


@pytest.mark.parametrize("save", [save_xlsx, save_ods])
@settings(max_examples=6)
@given(at=st.floats(0, 1), new=st.binary(max_size=4))
def test_a_damaged_workbook_is_imported_or_refused(c, tmp_path, save, at, new):
    content = (path := save(tmp_path / "in", ROWS)).read_bytes()
    cut = int(at * len(content))
    path.write_bytes(content[:cut] + new + content[cut + 2 :])
    try_importing(c, path)


def examples():
    paths = [path for _, _, words in catalogue.SECTIONS for word in words.split() for path in catalogue.paths(word)]
    return [COMMANDS[path].example for path in paths if COMMANDS[path].role == "writes"]


@st.composite
def slips(draw):
    """A command's example from its help, with some words changed."""
    words = re.findall(r'"[^"]*"|\S+', draw(st.sampled_from(examples())))
    others = [*WORDS, *map(str, NUMBERS), "Ines", "Oru", "--by", "--help", "--", "-", "nan", '"', "'", "“", "\\", "#"]
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 1))] = [draw(st.sampled_from(others) | st.text(max_size=4))]
    return " ".join(words)


@pytest.fixture
def mid_fight(c):
    c.asset_add("Patience", holder="Ines", scales="fleet", points=3)
    c.lien_add("War of Ash", bearer="Oru", owed_to="Ines", kind="war")
    c.world_add("Kessary")
    c.fight("local", "take him", by="Ines", against="Oru", capture="Oru")
    return c


@settings(max_examples=300)
@given(lines=st.lists(slips(), min_size=1, max_size=2))
def test_any_batch_is_stored_whole_or_refused_by_its_line(mid_fight, lines):
    before = mid_fight.status()["seal"]
    try:
        stored = run_batch(mid_fight, "\n".join(lines), lambda *_: None)
    except Refusal as refusal:
        assert re.search(r"line [0-9]", refusal.message)
        assert mid_fight.status()["seal"] == before
    else:
        assert (mid_fight.status()["seal"] != before) == bool(stored)
        if stored:
            mid_fight.undo()


@st.composite
def rulebooks(draw):
    """The standard rulebook with a few lines dropped, doubled or given another value."""
    lines = STANDARD.splitlines()
    settable = [at for at, line in enumerate(lines) if line and not line.startswith("#")]
    values = [
        *map(json.dumps, WORDS + NUMBERS),
        "nan",
        "inf",
        "1.5",
        "true",
        "[]",
        "{}",
        "[[1]]",
        "1979-05-27",
        "9" * 5000,
    ]
    for at in draw(st.lists(st.sampled_from(settable), min_size=1, max_size=2)):
        changed = f"{lines[at].partition('=')[0]}= {draw(st.sampled_from(values))}"
        lines[at] = draw(st.sampled_from([changed, changed, "", f"{lines[at]}\n{lines[at]}"]))
    return "\n".join(lines).encode()


@settings(max_examples=150)
@given(content=rulebooks() | spliced(STANDARD.encode()))
def test_any_rulebook_is_refused_by_name_or_can_be_exported_and_read_again(tmp_path, content):
    (path := tmp_path / "house.toml").write_bytes(content)
    try:
        rulebook = load_rulebook(path)
    except Refusal as refusal:
        assert "house.toml" in refusal.message
    else:
        path.write_text(Campaign.rules_read(path)["text"], encoding="utf-8")
        assert load_rulebook(path) == rulebook


def test_a_rulebook_may_hold_joined_emoji(tmp_path):
    (path := tmp_path / "house.toml").write_text(STANDARD.replace("Narrative violence", "Art 👨\u200d🎨"), "utf-8")
    assert load_rulebook(path).scales["local"].rungs[0].name == "Art 👨\u200d🎨"
