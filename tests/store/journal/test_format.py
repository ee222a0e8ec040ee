"""What earlier releases stored. Later releases pass these tests with the frozen folders unchanged."""

import json
import re
import shutil
from pathlib import Path

import pytest

from campaign import Campaign
from campaign.store import revision
from campaign.store.journal import catalogue
from tests import frozen_campaign
from tests.stores import contents, copy_in_format_1

FROZEN = sorted((Path(__file__).parents[2] / "data").glob("format-*"))
MANUAL = Path(__file__).parents[3] / "docs" / "format.md"
# What can be done next follows today's rules, and `dispute` only repeated the first of `objections`.
UNSTORED = ("actions", "may_settle", "dispute")
each_format = pytest.mark.parametrize("folder", FROZEN, ids=lambda folder: folder.name)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def backup_entries(path):
    return path.read_bytes().splitlines()[1:-1]


@pytest.fixture
def thawed(folder, tmp_path):
    """A copy of the frozen file, which opening may upgrade."""
    return str(shutil.copy(folder / "campaign.myriad", tmp_path / "thawed.myriad"))


def as_far_as(expected, found):
    """`found` without the keys that have been added since `expected` was frozen."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return [as_far_as(*pair) for pair in zip(expected, found, strict=True)]
    return found


def without_offers(frozen):
    if isinstance(frozen, dict):
        return {key: without_offers(value) for key, value in frozen.items() if key not in UNSTORED}
    return [without_offers(item) for item in frozen] if isinstance(frozen, list) else frozen


def placed_or_not(entry):
    """The note on a retrial's step is worded for people, and may improve."""
    return {**entry, "placed": bool(entry["placed"])} if "placed" in entry else entry


def assert_reads_as_frozen(campaign, folder):
    expected = without_offers(read(folder / "expected.json"))
    for at, things in {None: expected["today"], **expected["then"]}.items():
        assert frozen_campaign.ids(campaign, at) == list(things)
        for thing, facts in things.items():
            assert as_far_as(facts, campaign.show(thing, at=at)) == facts, (thing, at)
    entries = list(map(placed_or_not, expected["entries"].values()))
    assert as_far_as(entries, list(map(placed_or_not, campaign.log(all=True)["entries"]))) == entries
    assert campaign.verify()["ok"]


@each_format
def test_a_frozen_file_reads_as_it_did_from_its_tables_and_from_its_events(folder, thawed):
    with Campaign(thawed) as campaign:
        assert_reads_as_frozen(campaign, folder)
        campaign.rebuild()
        assert_reads_as_frozen(campaign, folder)


@each_format
@pytest.mark.every_store
def test_a_frozen_backup_restores_to_the_same_campaign_and_the_same_bytes(folder, thawed, vacant):
    with Campaign.restore(folder / "backup.jsonl", place := vacant()) as campaign:
        assert_reads_as_frozen(campaign, folder)
    for table in ("events", "seals"):
        assert contents(place)[table] == contents(thawed)[table]


@pytest.mark.every_store
def test_a_database_of_format_1_is_upgraded_and_its_past_can_be_corrected(vacant, tmp_path):
    with Campaign(copy_in_format_1(vacant(), tmp_path)) as campaign:
        assert_reads_as_frozen(campaign, FROZEN[0])
        seal = campaign.status()["seal"]
        assert [session["date"] for session in campaign.list("sessions")["items"]] == [None] * 4
        assert campaign.amend("S3", rating=1, reason="misread")["session"] == 2
        assert campaign.verify(seal=seal)["ok"]


@each_format
def test_play_goes_on_in_a_frozen_file(folder, thawed):
    with Campaign(thawed) as campaign:
        seal = campaign.status()["seal"]
        campaign.overturn("S5", reason="the lanterns were never lit", cascade=True)
        campaign.undo()
        campaign.fight("local", "a shove", by="Senna", against="Vesk", rating=0, agreed=True)
        assert campaign.verify(seal=seal)["ok"]


@each_format
def test_a_seal_is_made_as_the_manual_says(folder, thawed):
    recipe = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1], recipe)
    stored, previous = contents(thawed), ""
    events = [row[-2:] for row in sorted(stored["events"])]
    for _, first, last, seal in sorted(stored["seals"]):
        assert (previous := recipe["seal"](previous, events[first - 1 : last])) == seal
    assert previous


def test_every_kind_of_event_is_in_a_frozen_campaign():
    lines = [line for folder in FROZEN for line in backup_entries(folder / "backup.jsonl")]
    frozen = {event["type"] for line in lines for event in json.loads(line)["events"]}
    assert set(map(catalogue.topic_of, catalogue.EVENTS)) - frozen == set()


def test_the_latest_schema_is_in_a_frozen_campaign(tmp_path):
    copies = [shutil.copy(folder / "campaign.myriad", tmp_path / folder.name) for folder in FROZEN]
    assert {(revision.REVISION,)} in [contents(str(copy))[revision.VERSION_TABLE] for copy in copies]


@each_format
def test_an_events_fields_change_only_with_its_version(folder):
    for topic, fields in read(folder / "fields.json").items():
        kind = catalogue.kind_of(topic)
        if topic == catalogue.topic_of(kind):
            assert frozen_campaign.fields(kind) == fields, f"Raise {kind.__name__}.version, and add an upcaster."


def test_the_manual_lists_every_event_with_its_fields():
    rows = re.findall(r"^\| `([A-Z]\w+)` \|([^|]*)\|", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert {name: re.findall(r"\w+", fields) for name, fields in rows} == {
        kind.__name__: list(kind.__struct_fields__) for kind in catalogue.EVENTS
    }
