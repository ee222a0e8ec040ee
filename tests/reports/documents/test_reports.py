"""The digest, chronicle, register, service record and dispute packet."""

import csv
import io
import json
import re

import pytest

from campaign import Campaign, demo
from reports.documents import picture_layout
from reports.documents.document import Branch, Debts, Moment, Pools, Ref, Timeline, Tree
from reports.documents.layout import draw
from tests.reports.archive.test_publish import Page, published
from tests.support import refused

FORMATS = ("text", "markdown", "html")
REPORTS = {
    "digest": lambda c, form: c.report_digest(3, format=form, with_secrets=True),
    "chronicle": lambda c, form: c.report_chronicle("War of", format=form, with_secrets=True),
    "liens": lambda c, form: c.report_liens(format=form, with_secrets=True),
    "record": lambda c, form: c.report_record("Senna", format=form, with_secrets=True),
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
    assert played.report_liens(format="csv", with_secrets=True)["text"] == snapshot


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1"])
def test_no_cell_of_the_register_is_a_formula(c, title):
    c.lien_add(title, bearer=c.character_add(f"{title} Jr")["id"])
    c.lien_add(f'a, "b"; {title}', bearer="Oru")
    first, second = csv.DictReader(io.StringIO(c.report_liens(format="csv")["text"]))
    assert (first["title"], first["bearer"]) == (f"'{title}", f"'{title} Jr")
    assert second["title"] == f'a, "b";\' {title}'


def test_a_semicolon_in_a_name_starts_no_formula(c):
    c.lien_add("Toll", bearer=c.character_add("Bo;=1+1")["id"])
    assert "Bo;'=1+1" in c.report_liens(format="csv")["text"]


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_whatever_a_user_typed_stays_text(c, tmp_path, form):
    def typed(what):
        return f"<zq>[[zq]]*zq* {what}"

    words = {"about": typed("about"), "fields": {typed("field"): typed("value")}}
    c.session_start(typed("session"), year=100)
    c.world_add(typed("world"), distance=3, **words)
    c.character_add(typed("name"), player=typed("player"), tags=[typed("tag")], **words)
    c.faction_add(typed("faction"), leader="C5", **words)
    c.asset_add(typed("asset"), holder="C5", points=9, **words)
    c.lien_add(typed("war"), bearer="C5", owed_to="Oru", kind="war", world="W1", **words)
    c.fight("local", typed("aim"), by="C5", against="Oru", result="won", lien=typed("lien"), world="W1", under="L1")
    c.narrate("S1", typed("story"), by="C5")
    c.note_add(typed("note"), on="C5")
    c.dispute("S1", reason=typed("reason"))
    c.rename("C5", typed("new name"))
    reports = c.report_digest, c.report_recap, c.report_liens
    texts = [report(format=form)["text"] for report in reports]
    for report, thing in ((c.report_record, "C5"), (c.report_chronicle, "L1"), (c.report_dispute, "S1")):
        texts.append(report(thing, format=form)["text"])
    c.acting(author=typed("author")).overturn("S1", reason=typed("ruling"), cascade=True)
    texts += [c.report_chronicle(format=form)["text"], c.report_recap(format=form)["text"]]
    texts += [c.dispatch(each, format=form)["text"] for each in ("D1", "D2")]
    pages = published(c, tmp_path / "out", "html" if form == "html" else "obsidian")
    texts += [text.split("\n---\n", 1)[-1] for path, text in pages.items() if path.endswith((".md", ".html"))]
    live = ["<zq>"] if form == "html" else ["<zq>", "[[zq]]", "*zq*"]
    assert [line for text in texts for line in text.splitlines() if any(mark in line for mark in live)] == []
    assert "field" in texts[3]


def test_a_service_record_tells_how_its_liens_and_assets_ended(c, tmp_path):
    c.lien_add("The long war", bearer="Oru", owed_to="Ines", kind="war")
    c.lien_add("A promise", bearer="Oru", owed_to="Ines", guarantor="Bo")
    c.lien_add("CANARY", bearer="Oru", secret=True)
    c.asset_add("Sabre", holder="Oru")
    c.lien_discharge("L1"), c.lien_discharge("L2", how="broken"), c.lien_discharge("L3"), c.asset_destroy("A1")
    war, promise, secret, sabre = "L1) is over", "L2) is discharged", "L3) is discharged", "A1) is destroyed"
    pages = published(c, tmp_path / "out", "html")
    for who, told in {"C1": {war, promise}, "C2": {war, promise, sabre}, "C3": {promise}, "C4": set()}.items():
        for text in (c.report_record(who, format="html")["text"], pages[f"Characters/{who}.html"]):
            assert {end for end in (war, promise, secret, sabre) if end in Page(text).words} == told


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
    parties = [Ref("Someone", f"C{number}") for number in range(1000)]
    timeline = picture_layout.timeline(Timeline([Moment(party, "local", party.to, None, None) for party in parties]))
    assert len(timeline["marks"]) <= picture_layout.COLUMNS and sum(mark["count"] for mark in timeline["marks"]) == 1000
    debts = picture_layout.debts(Debts({(party, parties[0]): 1 for party in parties}))
    assert (len(debts["lines"]), debts["omitted"]) == (picture_layout.PARTIES, 1000 - picture_layout.PARTIES)
    tree = picture_layout.tree(Tree([Branch(depth, party, "broken") for depth, party in enumerate(parties)]))
    assert (len(tree["nodes"]), tree["omitted"]) == (picture_layout.BRANCHES, 1000 - picture_layout.BRANCHES)


def test_a_chain_or_debts_can_be_drawn_with_names_alone():
    raid, ines, oru = Ref("The raid", "S1"), Ref("Ines", "C1"), Ref("Oru", "C2")
    chain = Tree([Branch(0, raid, "struck"), Branch(1, Ref("Oru is hurt", "E9"), "broken")])
    drawn = "".join(draw(picture, lambda thing: f"/{thing}") for picture in (chain, Debts({(oru, ines): 2})))
    words = re.sub("<[^>]*>", "", drawn)
    assert "rests on The raid" in words and "Oru owes Ines" in words and not re.search(r"[A-Z]\d", words)
