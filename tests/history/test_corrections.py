"""Late entry, corrections all along, moves, retrials, amendments, play sessions and concealing, rule by rule."""

import json

import pytest

from campaign import Refusal
from campaign.api.table import TableReadings
from tests.support import refused

pytestmark = pytest.mark.every_store


@pytest.fixture
def war(c):
    """Session 1: Ines beats Oru (S1, L1). Session 2: he pays, and she beats Kade (S2, L2). Session 3: Oru dies."""
    c.session_start(year=4100)
    c.world_add("Brine", distance=10)
    for name, holder, points in (("Skiff", "Ines", 4), ("Frigate", "Oru", 1), ("Barge", "Kade", 1)):
        c.asset_add(name, holder=holder, scales="fleet", points=points)
    c.fight("fleet", "harry the frigate", rating=2, by="Ines", against="Oru", world="Brine")
    c.session_start(year=4110)
    c.lien_discharge("L1")
    c.fight("fleet", "maul the barge", rating=3, by="Ines", against="Kade")
    c.session_start(year=4120)
    c.character_kill("Oru")
    return c


OPENED, RESOLVED, PAID, DIED = "E11", "E12", "E14", "E18"


def story(c, **filters):
    return [entry["id"] for entry in c.log(story=True, **filters)["entries"]]


def verdicts(receipt):
    return [(each["id"], each["verdict"]) for each in receipt["affected"]]


def shove(c, **options):
    return c.fight("local", "a shove", rating=0, **{"by": "Ines", "against": "Kade"} | options)


def test_a_late_battle_is_in_its_own_evening_and_tonight_lists_it_as_a_correction(war):
    late = shove(war.acting(session=1, reason="the slip was lost"), by="Oru")
    assert (late["session"], late["year"], late["affected"]) == (1, 4100, [])
    then, tonight = (" ".join(war.report_digest(number)["text"].split()) for number in (1, 3))
    assert "2 engagements" in then and "Reason: the slip was lost" in then
    assert "no engagement" in tonight and "a shove" in tonight.partition("Objections and corrections")[2]
    assert "FILED LATE" in war.dispatch("S3")["text"] and "during play session 3" in war.show(late["entry"])["placed"]
    assert all("Filed late" in json.dumps(told) for told in (war.why("S3"), war.replay("S3")))
    assert [s["id"] for s in war.list("scenarios", at=DIED)["items"]] == ["S1", "S2"]


def test_what_is_typed_after_one_entry_stays_in_order_and_never_splits_a_fight(war):
    end = war.acting(session=1).lien_add("Last", bearer="Bo")["entry"]
    typed = [war.acting(after=OPENED).lien_add(title, bearer="Bo")["entry"] for title in ("One", "Two")]
    assert story(war, session=1)[-5:] == [OPENED, RESOLVED, *typed, end]


def test_a_late_command_is_judged_by_the_rulebook_of_its_day(war):
    war.rules_adopt("lethal")
    assert (shove(war.acting(session=2))["rulebook"], shove(war)["rulebook"]) == ("standard", "lethal")


def test_a_late_scenario_stays_in_the_past_until_it_is_resolved_and_again_after_an_undo(war):
    war.asset_add("Dreadnought", holder="Kade", scales="fleet", points=9)
    s = war.acting(session=1).open("fleet")["id"]
    assert war.declare(s, "probe", rating=1, by="Ines", against="Kade")["win_conditions"][0]["margin"] == 3
    assert TableReadings(war).headlines()[0]["margins"][0]["margin"] == 3
    war.resolve(s)
    war.undo()
    assert war.show(war.resolve(s)["entry"])["session"] == 1
    assert war.show(war.narrate(s, "It is remembered.")["entry"])["session"] == 3


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (lambda c: shove(c.acting(session=9)), ("no play session 9", "The latest is 3")),
        (lambda c: shove(c.acting(after="E99")), ("no entry E99",)),
        (lambda c: c.acting(session=1, after="E3"), ("one place",)),
        (
            lambda c: c.acting(session=0).asset_destroy("Skiff"),
            ("did not exist yet", "play session 1", "myriad move Skiff"),
        ),
        (lambda c: c.acting(session=1).character_add("Ines"), ("is taken",)),
        (lambda c: c.acting(session=1, because="S2").lien_add("Grudge", bearer="Bo"), ("comes later",)),
        (lambda c: c.acting(session=1).rules_adopt("lethal"), ("can't be placed",)),
        (lambda c: c.acting(session=1).conceal("Skiff"), ("can't be placed",)),
        (lambda c: c.acting(session=1).asset_destroy("Skiff"), ("needs a decision", "S2", "--cascade")),
        (lambda c: c.seen_by("Ines").acting(session=1).open("local"), ("Only a facilitator",)),
        (lambda c: c.move("S2"), ("needs a place",)),
        (lambda c: c.move(RESOLVED, session=2), ("can't move alone", "myriad move S1")),
        (lambda c: c.move("L1", session=2), ("can't move alone",)),
        (lambda c: c.move("E13", session=0), ("never move",)),
        (lambda c: c.move("S1", after=RESOLVED), ("follow itself",)),
        (lambda c: c.acting(cascade=True).move("S2", session=0), ("could not have happened there", "--keep")),
        (lambda c: c.amend("S1", rating=4, reason="wishful"), ("Within reach: Fleet engagement (3)",)),
        (lambda c: c.amend("S1", result="lost", reason="wishful"), ("not recorded as stated",)),
        (lambda c: c.session_start(number=2), ("already been started",)),
        (lambda c: c.session_start(after=RESOLVED), ("Play session 2 has already",)),
        (lambda c: c.session_start(date="14/3/2026"), ("not a date",)),
        (lambda c: shove(c, year=4000), ("--result",)),
    ],
)
def test_a_refusal_gives_its_cause_and_stores_nothing(war, command, words):
    with refused(war, *words):
        command(war)


def test_nothing_follows_a_struck_entry_and_a_name_must_be_free_now_as_well(war):
    war.character_add("Vey")
    with refused(war, "is taken"):
        war.acting(session=1).character_add("Vey")
    struck = war.undo()["struck"][0]
    with refused(war, "is struck"):
        shove(war.acting(after=struck))


def test_a_dry_run_shows_what_would_break_and_stores_nothing(war):
    seal, dry = war.status()["seal"], war.acting(dry_run=True)
    receipts = [
        dry.acting(session=1).asset_destroy("Skiff"),
        dry.overturn("S1", reason="no"),
        dry.undo(RESOLVED),
        shove(dry),
    ]
    assert [verdicts(each) for each in receipts] == [[("S2", "broken")], [(PAID, "broken")], [(PAID, "broken")], []]
    assert {(each["entry"], each["issued"]) for each in receipts} == {(None, None)}
    assert war.status()["seal"] == seal and shove(war)["id"] == "S3"


@pytest.mark.parametrize("take_back", [None, "E19", "E20"])
def test_one_undo_takes_back_a_late_entry_with_its_decisions(war, take_back):
    receipt = war.acting(session=1, cascade=True).asset_destroy("Skiff")
    assert (receipt["entry"], war.dispatch(receipt["issued"])["kind"], war.show("S2")["state"]) == (
        "E20",
        "correction",
        "open",
    )
    war.undo(take_back)
    assert (war.show("Skiff")["status"], war.show("S2")["state"]) == ("held", "resolved")
    war.redo(take_back)
    assert (war.show("Skiff", at_session=1)["status"], war.show("S2")["state"]) == ("destroyed", "open")


def test_a_batch_is_weighed_once_and_a_lines_own_session_wins(war, myriad, tmp_path):
    lines = [
        "asset destroy Skiff",
        "asset add Sloop --holder Ines --scale fleet --points 5",
        "lien add Fee --bearer Bo --session 2",
    ]
    (tmp_path / "slips.txt").write_text("\n".join(lines))
    assert "Nothing was stored" in myriad("batch slips.txt --session 1 --dry-run").out
    stored = json.loads(myriad("batch slips.txt --session 1 --json").out)
    assert verdicts(stored) == [("S2", "holds")]
    assert [war.show(line["entry"])["session"] for line in stored["lines"]] == [1, 1, 2]


def test_a_correction_all_along_gives_way_to_a_later_edit_and_moves_with_its_thing(war):
    later = war.asset_edit("Barge", points=7)["entry"]
    receipt = war.asset_edit("Barge", points=0, all_along=True)
    assert verdicts(receipt) == [("S2", "holds")] and later in receipt["warnings"][0]
    war.move("Barge", session=0)
    assert [war.show("Barge", **point)["points"] for point in ({"at_session": 0}, {"at": DIED}, {})] == [0, 1, 7]


def test_a_moved_battle_is_judged_and_dated_at_its_new_place(war):
    war.asset_edit("Skiff", points=2)
    with refused(war, "could not have happened there"):
        war.move("S2", session=3)
    move = war.acting(keep="S2").move("S2", session=3)
    assert (move["session"], war.show("S2")["kept"], war.show("S2")["year"]) == (3, True, 4120)
    assert "Logged 4120" in war.dispatch("D2")["text"] and "RE-DATED" in war.dispatch("D2")["text"]
    with refused(war, "can't itself be overturned"):
        war.overturn(move["entry"], reason="no")
    war.undo()
    assert war.show("S2")["session"] == 2 and "RE-DATED" not in war.dispatch("D2")["text"]


def test_dates_follow_a_correction_but_not_a_plain_edit(war):
    war.world_edit("Brine", distance=50)
    assert war.dispatch("S1")["wording"]["dates"] == "Logged 4100 · To occur 4110 · Light will confirm 4120"
    war.world_edit("Brine", distance=20, all_along=True)
    assert "run backwards" in war.session_edit(1, year=4111)["warnings"][0]
    assert war.dispatch("S1")["wording"]["dates"] == "Logged 4111 · To occur 4131 · Light will confirm 4151"


def test_an_amendment_keeps_its_lien_and_what_named_the_old_resolution(war):
    war.rename("L1", "The Brine debt")
    grudge = war.acting(because="S1").lien_add("A grudge", bearer="Bo")["entry"]
    war.dispute("S1", reason="it was 3")
    amended = war.amend("S1", rating=3, reason="the slip said 3")
    assert verdicts(amended) == [(grudge, "review")] and not amended["disputed"]
    assert [war.show("L1")[key] for key in ("title", "significant", "status")] == ["The Brine debt", True, "discharged"]
    old, new = war.dispatch("D1"), war.dispatch("S1")
    assert (old["superseded_by"], old["wording"]["dates"]) == (new["id"], new["wording"]["dates"]) and "D1" in new[
        "text"
    ]
    assert "the slip said 3" in " ".join(war.report_digest(3)["text"].split())
    assert {grudge, PAID} == {each["id"] for each in war.impact("S1")["affected"]} - {"E19"}


def test_a_settlement_stands_while_the_new_outcome_allows_it(war):
    war.asset_add("Lanterns", holder="Ines", scales="global", points=5)
    s = war.fight("global", "burn it", rating=5, by="Ines", against="Kade", world="Brine")["id"]
    settled = war.settle(s, fief=True)["entry"]
    war.amend(s, rating=4, reason="less")
    assert len(war.dispatch(s)["wording"]["postscripts"]) == 1
    with refused(war, settled, "needs a rating of 4"):
        war.amend(s, rating=2, reason="less still")
    war.acting(session=0).world_add("Kessary")
    with refused(war, "myriad amend S3 --world Kessary"):
        war.scenario_edit(s, world="Kessary")
    assert war.acting(cascade=True).amend(s, world="Kessary", reason="the other one")["world"] == "W2"
    assert [world["condition"] for world in war.list("worlds")["items"]] == ["intact", "collapsed"]


def test_overturning_an_amended_battle_reopens_it_as_amended(war):
    first = war.amend("S2", rating=2, reason="once")["entry"]
    assert "(L2) goes with the old outcome" in war.amend("S2", rating=1, reason="twice")["warnings"][0]
    with refused(war, "can't be taken back"):
        war.undo(first)
    war.overturn("S2", reason="never")
    assert (war.show("S2")["state"], war.show("S2")["win_conditions"][0]["rating"]) == ("open", 1)
    assert war.amend("S2", rating=3, reason="after all")["session"] == 2


def test_an_amended_deal_stays_a_deal_until_it_is_given_an_effect_or_a_winner(war):
    deal = war.fight("local", "a price", by="Ines", against="Kade", agreed=True, lien="Tribute")
    for rating in (2, 1):
        amended = war.amend(deal["id"], rating=rating, reason="a slip")
        assert (amended["method"], amended["winners"], amended["liens"]) == ("mediated", [], deal["liens"])
        assert (amended["proposal"]["terms"], amended["win_conditions"][0]["rating"]) == ("a price", rating)
    amended = war.amend(deal["id"], by="Ines", reason="it was imposed")
    assert (amended["method"], amended["liens"]) == ("ruling", deal["liens"])


def test_one_of_a_deals_win_conditions_is_reworded_by_saying_whose(c):
    c.declare(c.open("local")["id"], "arrest him", by="Ines", against="Oru", rating=2)
    c.declare("S1", "slip away", by="Oru", against="Ines", rating=1)
    c.propose("S1", "he pays a fine", by="Ines", lien="The fine")
    c.accept("S1", by="Oru")
    with refused(c, "--whose"):
        c.amend("S1", text="bolt", reason="a slip")
    with refused(c, "Bo"):
        c.amend("S1", whose="Bo", text="bolt", reason="a slip")
    amended = c.amend("S1", whose="Oru", text="bolt", reason="a slip")
    assert (amended["method"], [w["text"] for w in amended["win_conditions"]]) == ("mediated", ["arrest him", "bolt"])
    assert c.amend("S1", by="Ines", text="seize him", reason="it was imposed")["method"] == "ruling"


def test_an_amended_stalemate_stays_one(c):
    c.resolve(c.fight("local", "floor him", by="Ines", against="Oru", rating=2)["id"], stalemate=True)
    assert c.amend("S1", rating=3, reason="a slip")["method"] == "stalemate"
    assert c.amend("S1", hurt="Oru", reason="she did win")["method"] == "ruling"


@pytest.mark.parametrize(("result", "conditions"), [("lost", []), ("drawn", ["dead"])])
def test_a_result_that_favours_the_other_side_drops_the_old_effects(c, result, conditions):
    c.fight("local", "a duel", by="Ines", against="Oru", result="won", kill="Oru")
    c.amend("S1", result=result, reason="upside down")
    assert [c.show(who)["conditions"] for who in ("Ines", "Oru")] == [[], conditions]


def test_a_step_that_is_entered_late_shows_the_pools_of_its_day(c):
    c.session_start()
    c.fight("local", "floor him", by="Ines", against="Oru", rating=2)
    c.session_start()
    c.asset_add("Sabre", holder="Ines", points=5)
    assert c.acting(session=1).advantage("S1", "Ines", "ambush")["win_conditions"][0]["for"] == 1
    assert c.show("S1")["win_conditions"][0]["for"] == 6


def test_a_retrial_counts_only_once_it_is_resolved(war):
    war.retry("S1", reason="Kade was there")
    joined = war.join("S1", "Kade", against="Ines")
    assert [s["win_conditions"][0]["margin"] for s in (joined, joined["retrial"])] == [3, 2]
    assert [end["kind"] for end in war.status()["loose_ends"]] == ["retrial", "estate"]
    assert war.narrate("S1", "Smoke.")["story"] and war.dispute("S1", reason="no")["disputed"]
    for change in (lambda: war.overturn("S1", reason="no", cascade=True), lambda: war.move("S1", session=2)):
        with refused(war, "being retried"):
            change()
    assert war.resolve("S1")["participants"] == ["C1", "C2", "C4"]
    assert "S1" in [each["id"] for each in war.impact("E10")["affected"]]  # Kade's Barge
    war.undo()
    assert war.show("S1")["retrial"]["participants"] == ["C1", "C2", "C4"]
    abandoned = war.abandon("S1")
    assert [abandoned[key] for key in ("state", "retrial", "participants")] == ["resolved", None, ["C1", "C2"]]


def test_players_may_talk_in_a_retrial_and_a_facilitator_resolves_it(war):
    war.retry("S2", reason="they would have talked")
    war.seen_by("Ines").propose("S2", "a truce", by="Ines")
    accepted = war.seen_by("Kade").accept("S2", by="Kade")
    assert accepted["method"] == "mechanical" and "waits for a facilitator" in accepted["warnings"][0]
    assert "affected" not in accepted
    assert war.accept("S2", by="Kade")["method"] == "mediated"


def test_someone_added_to_an_old_battle_brings_their_assets_into_its_impact(war):
    war.acting(after=OPENED).lien_add("Noise", bearer="Bo")
    s = war.open("fleet")["id"]
    declared = war.declare(s, "press", rating=1, by="Ines", against="Bo")["entry"]
    war.resolve(s)
    assert verdicts(war.acting(after=declared).join(s, "Kade", against="Ines")) == [(s, "holds")]
    assert (s, "broken") in verdicts(war.acting(dry_run=True).asset_edit("Barge", points=4, all_along=True))


def test_a_group_can_start_at_its_37th_evening_and_fill_in_the_rest(c, fixed_clock):
    c.session_start(number=37, year=4137)
    fought = shove(c)
    c.session_start(number=2, year=4102)
    c.session_start(number=1, year=4101, date="2024-03-14")
    assert c.session_start(number=3)["year"] == 4102 and c.session_start()["number"] == 38
    assert [(s["number"], s["date"]) for s in c.list("sessions")["items"]][:4] == [
        (1, "2024-03-14"),
        (2, None),
        (3, None),
        (37, "2026-01-01"),
    ]
    assert (shove(c.acting(session=2))["year"], c.show(fought["id"])["session"]) == (4102, 37)


def test_entries_whose_session_start_is_struck_belong_to_the_one_before(war):
    war.undo("E13")
    assert (war.show(PAID)["session"], war.show("S2")["year"]) == (1, 4100)


def test_a_battle_that_is_judged_again_stays_in_its_own_evening(war):
    war.overturn("S2", reason="count it again")
    again = war.resolve("S2")
    assert (again["session"], again["year"], again["judged_again"]) == (2, 4110, True)
    notice = war.dispatch("S2")["wording"]["notice"]
    assert "JUDGED AGAIN" in notice and "RE-DATED" not in notice and "Logged 4110" in war.dispatch("S2")["text"]
    assert "judged again" in war.report_digest(2)["text"] and "no engagement" in war.report_digest(3)["text"]


def test_a_battle_is_recorded_as_stated(war):
    stated = war.fight(
        "global", "the landing", by="Kade", against=["Ines", "Bo"], result="lost", lien="Fine", year=4090
    )
    assert [stated[key] for key in ("method", "winners", "year")] == ["recorded", ["C1", "C3"], 4090]
    assert (war.show("Fine")["bearer"], war.show("Brine")["condition"], war.audit()["judged"]) == ("C4", "intact", 2)
    war.session_edit(3, year=4125)
    assert "Logged 4090" in war.dispatch("S3")["text"] and "RE-DATED" not in war.dispatch("S3")["text"]
    drawn = war.amend("S3", result="drawn", reason="it was not")
    assert [drawn[key] for key in ("method", "winners")] == [
        "recorded",
        [],
    ]


def test_a_concealed_asset_counted_as_it_did_and_from_now_on_only_when_used(war):
    assert "already published" in war.conceal("Skiff")["warnings"][0]
    lines = war.seen_by().show("S1")["tallies"][0]["lines"]
    assert [(line["label"], line["points"]) for line in lines] == [("undisclosed", 4)]
    with pytest.raises(Refusal, match="Nothing is called"):
        war.seen_by().show("Skiff", at=RESOLVED)
    with refused(war, "no Fleet Asset that counts"):
        war.fight("fleet", "again", rating=1, by="Ines", against="Kade")


def test_the_flags_for_the_past_have_their_own_panel(myriad):
    options, past = myriad("asset edit --help").out.split("The past:")
    assert all(flag in past and flag not in options for flag in ("--session", "--all-along", "--cascade", "--dry-run"))
    assert "--session" not in myriad("reveal --help").out


@pytest.mark.parametrize("correct", ["amend", "overturn", "late"])
def test_a_concealed_battle_stays_secret_when_a_correction_takes_its_lien(war, correct):
    war.conceal("S2")
    past = war.acting(cascade=True)
    if correct == "late":
        past.acting(session=1).asset_destroy("Skiff")
    else:
        getattr(past, correct)("S2", reason="miscounted", **({"rating": 1} if correct == "amend" else {}))
    public = war.seen_by()
    assert [each["id"] for each in public.list("scenarios")["items"]] == ["S1"]
    assert "maul" not in json.dumps(public.log(all=True)) and war.verify()["ok"]


def test_a_revealed_battle_is_amended_in_public(war):
    war.fight("fleet", "in the dark", rating=1, by="Ines", against="Kade", secret=True)
    war.reveal("S3")
    war.amend("S3", reason="miscounted", rating=2)
    assert war.show("L3")["secret"] is False


@pytest.mark.parametrize("session", [1, 3])
@pytest.mark.parametrize("then", ["undo", "overturn"])
def test_an_amended_battle_moves_with_its_old_outcome(war, session, then):
    amended = war.amend("S2", reason="miscounted", rating=2)["entry"]
    war.move("S2", session=session)
    if then == "undo":
        war.undo(amended)
    else:
        war.overturn("S2", reason="again")
        war.amend("S2", reason="and again", rating=3)
    assert war.show("S2")["session"] == session


def test_the_record_never_shows_two_outcomes_of_one_battle(war):
    correction = int(war.amend("S1", reason="miscounted", rating=3)["entry"][1:])
    for at in range(correction - 2, correction + 1):
        told = "significant" in json.dumps(war.show("S1", at=at)["outcome"])
        assert told == war.show("L1", at=at)["significant"]


@pytest.mark.parametrize(
    "command",
    [
        lambda c: c.asset_edit("Skiff", points=5, all_along=True),
        lambda c: c.session_start(number=9),
        lambda c: c.session_edit(1, title="First"),
        lambda c: c.amend("S1", reason="miscounted", rating=3),
        lambda c: c.retry("S1", reason="miscounted"),
    ],
)
def test_a_place_is_refused_where_it_would_be_ignored(war, command):
    with refused(war, "own place"):
        command(war.acting(session=2))


def test_a_dry_run_issues_and_revokes_no_link(war):
    war.character_edit("Ines", player="ann")
    war.acting(dry_run=True).link_issue("ann")
    assert not any(link["issued"] for link in war.link_list()["links"])
    war.link_issue("ann")
    war.acting(dry_run=True).link_revoke("ann")
    assert any(link["issued"] for link in war.link_list()["links"])
    war.link_revoke("ann")
    with refused(war, "revoked"):
        war.link_issue()


def test_an_amendment_says_what_it_will_not_do(war):
    with refused(war, "Kade"):
        war.amend("S1", reason="miscounted", by="Kade")
    with refused(war, "Within reach", "myriad retry S1"):
        war.amend("S1", reason="miscounted", rating=4)
    war.fight("fleet", "a deal", by="Ines", against="Kade", agreed=True, lien="A favour")
    assert "stays in favour of Ines" in war.amend("S3", reason="misheard", by="Kade")["warnings"][0]


def test_a_new_world_names_the_lien_that_it_leaves_behind(war):
    war.acting(session=0).world_add("Ash")
    assert "myriad lien edit L1 --world W2 --all-along" in war.scenario_edit("S1", world="Ash")["warnings"][0]
    with refused(war, "change nothing"):
        war.scenario_edit("S1", under="")
    assert war.amend("S1", reason="misheard", world="Ash")["warnings"] == []


def test_a_battle_is_taken_out_of_its_war(war):
    war.lien_add("The Salt War", kind="war", bearer="Kade", owed_to="Ines")
    shove(war, under="The Salt War")
    assert war.scenario_edit("S3", under="")["under"] is None


def test_the_dispatch_of_an_amended_battle_is_its_outcome(war):
    amended = war.acting(cascade=True).amend("S1", reason="miscounted", rating=1)
    assert verdicts(amended) == [(PAID, "broken")]
    assert war.dispatch("S1")["id"] == amended["issued"] == amended["dispatch"]


def test_a_correction_that_only_keeps_speaks_of_nothing_struck(war):
    kept = war.acting(session=1, keep="S2").asset_destroy("Skiff")
    assert "struck" not in " ".join(war.dispatch(kept["issued"])["wording"]["paragraphs"])
