"""Random campaigns, with undos, redos and overturns mixed in.

MYRIAD_TEST_EXAMPLES=500 plays more of them, and `pytest -s` prints how often each thing happened.
Each follows from its seed alone, which under Hypothesis it would not: that also draws on the constants of
whichever modules other tests have imported.
"""

import os
import random
import shutil
from collections import Counter

import pytest

from campaign import Campaign
from campaign.ledger.events import SecretConcealed, ThingRenamed
from campaign.store.journal.entry import EntriesUndone
from combat.events import PoolsCounted, ScenarioResolved
from tests.machine import brute_force, intrigue_moves, moves, politics_moves, secret_moves, story_moves
from tests.machine.record import Record

EXAMPLES = int(os.environ.get("MYRIAD_TEST_EXAMPLES", "32"))
SHARES = 4  # so that several cores can play
SPARE = 96  # campaigns that are played only while some rare thing has not yet happened
STEPS = 50


class RandomCampaign:
    def __init__(self, path, tally):
        self.path, self.tally = path, tally
        self.campaign, self.record = Campaign(path), Record(path)
        self.t = moves.Table(self.campaign, self.record, tally)
        self.t.folder, self.checked = path.parent, 0

    def run(self, seed):
        """Play one campaign. If it fails, its file is left and its commands are told."""
        self.t.rng = random.Random(seed)
        try:
            for step in (self.begin, *[self.step] * STEPS):
                step()
                self.the_derived_tables_equal_a_fresh_fold()
                self.whatever_stands_names_what_exists_and_is_sound_or_kept()
        except Exception as failure:
            failure.add_note("\n".join([f"Campaign {seed}, in {self.path}:", *self.t.transcript]))
            raise
        finally:
            self.campaign.close()
        self.path.unlink()

    def begin(self):
        self.past = self.t.pick((0, 6, 12, 12))
        self.political = self.t.pick((0, 8, 8))
        self.secretive = self.t.pick((1, 5))
        moves.cast(self.t)
        for _ in range(10):
            moves.move(self.t)

    def step(self):
        steps = {self.play: 10, self.overturn: 5, self.undo: 2, self.undo_older: 2, self.redo: 2, self.read: 1}
        steps[self.change_the_past] = self.past
        steps[self.politics] = self.political
        steps[self.secrets] = steps[self.intrigue] = self.secretive
        try:
            self.t.rng.choices(list(steps), list(steps.values()))[0]()
        except moves.NobodyFits:
            return

    def play(self):
        """Then asks about the dependences that a random target would seldom hit."""
        known = len(self.record.acts)
        moves.move(self.t)
        moves.move(self.t)
        for act in list(self.record.acts.values())[known:]:
            if act.first(ThingRenamed):
                self.impact(act.number)
            elif (pools := act.first(PoolsCounted)) and pools.judged_at < act.number - 1:
                counted = {line.asset for tally in pools.tallies for line in tally.lines if not line.excluded}
                for older in self.record.standing:
                    if (
                        older.is_play
                        and older.events[0].subject in counted - {None}
                        and not older.first(SecretConcealed)
                    ):
                        self.impact(older.number)

    def politics(self):
        """Then asks what rests on something that it names."""
        for _ in range(3):
            politics_moves.move(self.t)
        if self.t.chance(0.15):
            politics_moves.check_calendar(self.t)
        last = self.record.acts[len(self.record.acts)]
        named = {thing for event in last.events for thing in event.things()}
        earlier = [act for act in self.record.standing if act.is_play and act.events[0].subject in named]
        self.impact(self.t.pick(act for act in earlier if not act.first(SecretConcealed)).number)

    def secrets(self):
        secret_moves.conceal_and_correct(self.t)
        secret_moves.check_who_knows_what(self.t)
        secret_moves.search_for_markers(self.t, self.path.parent, everywhere=self.t.chance(0.15))

    def intrigue(self):
        for _ in range(3):
            intrigue_moves.move(self.t)
        secret_moves.check_who_knows_what(self.t)
        secret_moves.search_for_markers(self.t, self.path.parent, everywhere=self.t.chance(0.1))

    def change_the_past(self):
        """One undo takes a command back, decisions too, and a redo restores it in its place."""
        before, known = self.state(), len(self.record.acts)
        story_moves.change_the_past(self.t)
        if len({act.header.command for act in list(self.record.acts.values())[known:]}) == 1 and self.t.chance(0.3):
            after = self.state()
            assert self.t.run("undo") and self.state() == before
            assert self.t.run("redo") and self.state() == after
            self.tally["changes to the past undone and redone"] += 1

    def state(self):
        """A scenario remembers that it has lost a resolution, which matters only if the loss still stands."""
        things = self.record.derived_things()
        things |= {s: things[s]._replace(reopened=False) for s in things if s[0] == "S"}
        return things, self.record.kept(), [a.number for a in self.record.in_order(self.record.version()) if a.is_play]

    def target(self):
        plays = [act for act in self.record.standing if act.is_play and not act.first(SecretConcealed)]
        resolutions = [act for act in plays if act.first(ScenarioResolved)]
        return self.t.pick(resolutions if self.t.chance(0.3) else plays).number

    def impact(self, target, keep=()):
        findings, _ = brute_force.overturn(self.record, target, keep)
        self.t.transcript.append(f"impact E{target} keeping {keep}")
        affected = self.campaign.impact(target, keep=[f"E{number}" for number in keep])["affected"]
        assert brute_force.as_findings(affected) == findings
        assert all(a["reason"] and "\0" not in a["reason"] for a in affected)
        self.tally.update(["impacts", *(f"verdict {found.verdict}" for found in findings)])
        for found in findings:
            pools = self.record.acts[found.entry].first(PoolsCounted)
            self.tally["verdict on a reopened resolution"] += bool(pools and pools.judged_at < found.entry - 1)
            self.tally["verdict on a kept entry"] += found.entry in self.record.kept()
        return findings

    def overturn(self):
        t, keep = self.t, []
        impacts = {target: self.impact(target) for target in (self.target(), self.target(), self.target())}
        target = t.pick([target for target, found in impacts.items() if 0 < len(found) < 10] or impacts)
        findings = impacts[target]
        resolved, places = self.record.acts[target].first(ScenarioResolved), self.record.version().places
        if resolved and t.now.scenario(resolved.scenario).retrial:
            assert not t.run("overturn", target, reason="a mistake", cascade=True) and "being retried" in t.refusal
            return
        act = self.record.acts[target]
        if act.header.retrial and not t.now.get(act.events[0].subject):  # a step that never counted, of a struck battle
            assert not t.run("overturn", target, reason="a mistake") and "does not exist" in t.refusal
            return
        while keepable := [
            f.entry
            for f in findings
            if f.verdict == "broken" and f.keepable and places[f.entry] > max([(), *map(places.get, keep)])
        ]:
            if t.chance(0.4):
                break
            keep.append(t.pick(keepable[:2]))
            findings = self.impact(target, keep)
        drop = [f.entry for f in findings[-1:] if f.verdict != "broken" and t.chance(0.2)]
        findings, left_out = brute_force.overturn(self.record, target, keep, drop)
        broken = [f.entry for f in findings if f.verdict == "broken" and f.entry not in keep + drop]
        cascade, before = t.chance(0.5), self.state()
        decisions = {"reason": "a mistake", "keep": [f"E{number}" for number in keep]}
        if broken and t.chance(0.2):
            assert not t.run("overturn", target, strike=[f"E{n}" for n in drop + broken[1:]], **decisions)
        strike = [f"E{number}" for number in drop + ([] if cascade else broken)]
        receipt = t.run("overturn", target, strike=strike, cascade=cascade, **decisions)
        assert receipt["struck"] == [f"E{number}" for number in sorted(left_out)]
        assert receipt["kept"] == decisions["keep"]
        self.tally["keeps"] += len(keep)
        if t.chance(0.3):
            after = self.state()
            assert t.run("undo") and self.state() == before
            if t.chance(0.6):
                assert t.run("redo") and self.state() == after

    def undo(self):
        for _ in range(self.t.pick((1, 1, 3))):
            last = self.t.pick([act for act in self.record.standing if act.is_play or act.ruling][-1:])
            command = [act.number for act in self.record.standing if act.header.command == last.header.command]
            receipt = self.undo_and_perhaps_redo()
            assert receipt["struck"] == [f"E{number}" for number in command] if receipt else not last.is_play

    def undo_older(self):
        if overturn := self.t.maybe([act for act in self.record.standing if act.ruling], 0.4):
            self.tally["older overturns undone"] += bool(self.undo_and_perhaps_redo(overturn.number))
        else:
            target = self.target()
            broken = {found.entry for found in self.impact(target) if found.verdict == "broken"}
            mended = broken and broken <= self.record.kept(self.record.version(last=target - 1))
            whole = self.goes_with_a_ruling(target)
            assert bool(self.undo_and_perhaps_redo(target)) != bool(broken) or whole or mended

    def goes_with_a_ruling(self, entry):
        command = self.record.acts[entry].header.command
        return any(act.ruling and act.header.command == command for act in self.record.acts.values())

    def undo_and_perhaps_redo(self, *entry):
        before = self.state()
        receipt = self.t.run("undo", *entry)
        if receipt and self.t.chance(0.4):
            assert self.t.run("redo", *(entry if self.t.chance(0.5) else ())) and self.state() == before
        return receipt

    def redo(self):
        struck = self.record.struck
        undos = [undo for act in self.record.acts.values() if (undo := act.first(EntriesUndone))]
        entry = self.t.pick(sorted(struck.intersection(number for undo in undos for number in undo.struck)))
        if self.t.chance(0.4):
            self.t.run("redo")
        elif not self.t.run("redo", entry) and "can't be restored" in self.t.refusal:
            assert self.goes_with_a_ruling(entry) or brute_force.unsound(
                self.record, self.record.version(struck - {entry})
            )

    def read(self):
        c, t = self.campaign, self.t
        for thing in t.rng.sample([thing for thing in t.now.things if thing != "G1"], min(8, len(t.now.things) - 1)):
            t.transcript.append(f"reading {thing}")
            assert c.show(thing)["id"] == thing and c.why(thing)["causes"]
        for s in t.now.every("S")[-6:]:
            t.transcript.append(f"replaying {s.id}")
            assert c.replay(s.id, rules="lethal")["steps"]
        assert len(c.log(all=True)["entries"]) == len(self.record.acts)
        order = self.record.version().places
        assert [int(entry["id"][1:]) for entry in c.log(all=True, story=True)["entries"]] == sorted(
            order, key=order.get
        )
        then = t.pick(self.record.acts)
        ledger = self.record.fold(self.record.version(last=self.record.read_through(then)))
        scenarios = sorted(ledger.every("S"), key=lambda s: int(s.id[1:]))
        assert [(s["id"], s["state"]) for s in c.list("scenarios", at=then)["items"]] == [
            (s.id, s.state) for s in scenarios
        ]
        sessions = [0, *(session["number"] for session in c.list("sessions")["items"])]
        by_session = [s["id"] for number in sessions for s in c.list("scenarios", session=number)["items"]]
        assert sorted(by_session) == sorted(s.id for s in t.now.every("S"))
        assert all(c.report_digest(number)["text"] for number in sessions) and c.list("dispatches")
        politics_moves.check_calendar(t)
        politics_moves.check_estates(t)
        politics_moves.check_lines(t)
        assert c.audit()["differences"] == []
        assert c.verify()["ok"]

    def the_derived_tables_equal_a_fresh_fold(self):
        assert not self.record.catch_up()
        assert self.record.derived_things() == self.record.fold().things
        assert {n for (n,) in self.record.rows("SELECT entry FROM standing WHERE struck_by")} == self.record.struck

    def whatever_stands_names_what_exists_and_is_sound_or_kept(self):
        if self.checked < len(self.record.acts):
            unsound = brute_force.unsound(self.record, self.record.version())
            assert not [number for number, view in unsound.items() if view.absent or number not in self.record.kept()]
            for act in list(self.record.acts.values())[self.checked :]:
                if pools := act.first(PoolsCounted):
                    self.tally[f"resolved {act.first(ScenarioResolved).request.method}"] += 1
                    self.tally["resolved on the Assets of its day"] += pools.judged_at < act.number - 1
            self.checked = len(self.record.acts)


def not_yet_met(tally):
    wanted = ["verdict broken", "verdict review", "verdict holds", "keeps", "resolved on the Assets of its day"]
    wanted += [
        f"resolved {method}" for method in ("mechanical", "mediated", "ruling", "stalemate", "scene", "recorded")
    ]
    wanted += [f"a change to the past found {verdict}" for verdict in ("broken", "review", "holds")]
    wanted += ["played move", "played amend", "retrials resolved", "changes to the past undone and redone"]
    wanted += [f"played {what}" for what in ("faction_add", "note_add", "character_succeed")]
    wanted += ["played tell", *(f"a secret was {status}" for status in ("known", "missing", "unknown"))]
    wanted += ["battles lowered", "estates restated", "second successions"]
    wanted += ["calendar item due", "abridged resolutions read", "hidden markers sought", "archives searched"]
    wanted += [f"a concealment met {correction}" for correction in ("overturn", "move", "amend", "resolve", "undo")]
    return [what for what in wanted if not tally[what]]


@pytest.mark.parametrize("share", range(SHARES))
def test_random_campaigns_keep_every_promise(tmp_path, blank_file, share):
    tally = Counter()
    for seed in range(share, EXAMPLES + SPARE, SHARES):
        if seed >= EXAMPLES and not not_yet_met(tally):
            break
        RandomCampaign(shutil.copy(blank_file, tmp_path / f"{seed}.myriad"), tally).run(seed)
    print(*(f"{count:7} {what}" for what, count in sorted(tally.items())), sep="\n")
    assert not_yet_met(tally) == []
    played, refused = (sum(n for what, n in tally.items() if what.startswith(word)) for word in ("played", "refused"))
    assert played > 4 * refused
