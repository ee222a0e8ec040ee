"""The digest, chronicle, register, service record and dispute packet."""

import csv
import io
import json

import pytest

from campaign import Campaign, demo
from reports import picture_layout
from reports.pictures import Branch, Debts, Moment, Party, Pools, Timeline, Tree
from tests.support import refused

FORMATS = ("text", "markdown", "html")
REPORTS = {
    "digest": lambda c, form: c.report_digest(3, format=form),
    "chronicle": lambda c, form: c.report_chronicle("War of", format=form),
    "liens": lambda c, form: c.report_liens(format=form),
    "record": lambda c, form: c.report_record("Senna", format=form),
    "dispute": lambda c, form: c.report_dispute("S5", format=form),
}


@pytest.fixture
def played(fixed_clock, tmp_path):
    with Campaign.init(demo.TITLE, tmp_path / "demo.myriad") as c:
        demo.play(c)
        c.dispute("S5", reason="the Lanterns were in dock")
        yield c


@pytest.mark.parametrize("report", REPORTS)
def test_each_report_in_each_format(played, report, snapshot):
    for form in FORMATS:
        assert REPORTS[report](played, form)["text"].split("</head>")[-1] == snapshot(name=form)


def test_the_register_as_csv(played, snapshot):
    assert played.report_liens(format="csv")["text"] == snapshot


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1"])
def test_no_cell_of_the_register_is_a_formula(c, title):
    c.lien_add(title, bearer=c.character_add(f"{title} Jr")["id"])
    c.lien_add(f'a, "b"; {title}', bearer="Oru")
    first, second = csv.DictReader(io.StringIO(c.report_liens(format="csv")["text"]))
    assert (first["title"], first["bearer"]) == (f"'{title}", f"'{title} Jr")
    assert second["title"] == f'a, "b";\' {title}'


def test_a_digest_holds_its_own_session_and_nothing_struck(c):
    c.session_start("First")
    c.lien_add("Early debt", bearer="Oru")
    c.session_start("Second")
    c.lien_add("Slip of the pen", bearer="Oru")
    c.undo()
    c.lien_add("Late debt", bearer="Oru")
    first, latest = c.report_digest(1)["text"], c.report_digest()["text"]
    assert "Early debt" in first and "Late debt" not in first
    assert "Late debt" in latest and "Early debt" not in latest and "Slip" not in latest


def test_with_no_play_session_the_digest_is_of_everything(c):
    assert "Kade (C4)" in c.report_digest()["text"]
    with refused(c, "no play session 1", "session start"):
        c.report_digest(1)


def test_since_starts_a_service_record_at_that_session(c):
    for title in ("Old quarrel", "New quarrel"):
        c.session_start()
        c.fight("local", title.lower(), title=title, by="Ines", against="Oru", rating=0)
    whole, recent = c.report_record("Oru")["text"], c.report_record("Oru", since=2)["text"]
    assert "Old quarrel" in whole and "“old quarrel”" in whole
    assert "New quarrel" in recent and "old quarrel" not in recent.lower()
    with refused(c, "no play session 3", "latest is 2"):
        c.report_record("Oru", since=3)


def test_only_a_war_has_a_chronicle(c):
    c.lien_add("Tarsis", bearer="Oru")
    with refused(c, "Tarsis (L1) is a debt"):
        c.report_chronicle("Tarsis")
    c.lien_add("Tarsis", bearer="Oru", kind="blockade")
    assert "The Blockade continues" in c.report_chronicle("Tarsis")["text"]


def test_a_dispute_packet_is_the_facilitators_and_needs_a_resolution(played):
    with refused(played, "Only a facilitator"):
        played.seen_by("Ilse").report_dispute("S5")
    with refused(played, "S9"):
        played.report_dispute("S9")


@pytest.mark.parametrize("form", FORMATS)
def test_a_secret_changes_nothing_in_the_publics_reports(c, form):
    c.session_start()
    c.lien_add("The War", bearer="Oru", owed_to="Ines", kind="war")

    def reports():
        public = c.seen_by()
        found = public.report_digest(format=form), public.report_chronicle("L1", format=form)
        return (
            *found,
            public.report_record("Ines", format=form),
            *(public.report_liens(format=f) for f in (form, "csv")),
        )

    before = reports()
    c.asset_add("CANARY", holder="Ines", secret=True)
    c.lien_add("CANARY", bearer="Oru", owed_to="Ines", secret=True)
    c.fight("local", "CANARY", by="Ines", against="Oru", rating=0, under="L1", secret=True)
    assert reports() == before
    assert "CANARY" in c.seen_by("Ines").report_record("Ines", format=form)["text"]


def test_the_commands_print_the_reports(myriad, c):
    c.lien_add("Tarsis", bearer="Oru", kind="war")
    c.fight("local", "glare", by="Ines", against="Oru", rating=0)
    for words, form in {
        "digest --public": "DIGEST",
        "chronicle Tarsis --as Oru": "CHRONICLE",
        "liens": "REGISTER",
        "record Oru": "SERVICE RECORD",
        "dispute S1": "DISPUTE PACKET",
    }.items():
        assert myriad(f"report {words}").out.startswith(f"PRESCIENCE DIRECTORATE · {form}")
    assert json.loads(myriad("report liens --format CSV --json").out)["format"] == "csv"
    assert "text, markdown or html" in myriad("report digest --format csv", 1).err


@pytest.mark.parametrize(("pursuing", "preventing"), [(0, 0), (2, 0), (6, 2), (1, 3), (1003, 1000), (1000, 1)])
def test_the_pool_in_the_picture_reaches_exactly_the_rungs_that_its_margin_does(pursuing, preventing):
    drawn = picture_layout.pools(Pools([("a", pursuing)], [("b", preventing)], "uvwxyz", 2))
    top = min((y for _, _, y, _ in drawn["sides"][1][3]), default=drawn["ground"])
    assert [rating for rating, _, y in drawn["rungs"] if top <= y] == list(range(min(pursuing - preventing, 5) + 1))
    assert top >= 0 and drawn["ground"] < 300


def test_pictures_stay_small_however_long_the_campaign():
    parties = [Party(f"C{number}", "Someone") for number in range(1000)]
    timeline = picture_layout.timeline(Timeline([Moment(party, "local", party.id, None, None) for party in parties]))
    assert len(timeline["marks"]) <= picture_layout.COLUMNS and sum(mark["count"] for mark in timeline["marks"]) == 1000
    debts = picture_layout.debts(Debts({(party, parties[0]): 1 for party in parties}))
    assert (len(debts["lines"]), debts["omitted"]) == (picture_layout.PARTIES, 1000 - picture_layout.PARTIES)
    tree = picture_layout.tree(Tree([Branch(depth, party, "broken") for depth, party in enumerate(parties)]))
    assert (len(tree["nodes"]), tree["omitted"]) == (picture_layout.BRANCHES, 1000 - picture_layout.BRANCHES)
