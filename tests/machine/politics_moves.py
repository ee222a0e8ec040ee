"""Random politics, and plain answers to hold the calendar, the status and the pools' lines to."""

from contextlib import suppress

from campaign.ledger.projection import apply
from campaign.ledger.things import parties
from campaign.play import pool_counts
from combat.events import PoolsCounted, ScenarioResolved
from tests.machine.moves import NobodyFits


def people(t, *but):
    return [who for who in t.living(*but) if not t.now.character(who).is_faction]


def faction(t):
    if existing := t.maybe([each for each in t.now.every("C") if each.is_faction], 0.6):
        who = t.pick(people(t, existing.leader))
        change = {"drop": who} if who in existing.members else {t.pick(("leader", "members")): who}
        t.play("faction_edit", existing.id, all_along=t.chance(0.1), **change)
    else:
        t.play("faction_add", t.free("C", ("House Vane", "The Guild")), leader=t.pick(people(t)))


def describe(t):
    kind, letter = t.pick((("character", "C"), ("asset", "A"), ("lien", "L"), ("world", "W")))
    words = {"about": f"as of {len(t.record.acts)}", "fields": {t.pick("ab"): t.pick(("", "x", "y"))}}
    t.play(f"{kind}_edit", t.pick(t.now.every(letter)).id, **words)


def note(t):
    if old := t.maybe([each for each in t.now.every("E") if not each.removed], 0.5):
        t.play(*t.pick([("note_edit", old.id, f"as of {len(t.record.acts)}"), ("note_remove", old.id)]))
    else:
        on = t.pick(thing for thing in t.now.things if thing[0] in "CALWS")
        t.play("note_add", t.marked("a rumour"), on=on, by=t.maybe(t.living(), 0.5), secret=t.chance(0.3))


def promise(t):
    game, bearer = t.now.game, t.pick(t.living())
    dates = {"due_year": (game.year or 0) + t.pick(range(-1, 9)), "due_session": (game.session or 1) + t.pick(range(3))}
    terms = {name: date for name, date in dates.items() if t.chance(0.6)}
    if lien := t.maybe([each.id for each in t.liens() if each.due_year or each.due_session], 0.2):
        t.play("lien_discharge", lien, how=t.pick(("paid", "broken")))
    else:
        t.play("lien_add", t.marked("A promise"), bearer=bearer, guarantor=t.maybe(t.living(bearer), 0.5), **terms)


def chart(t):
    world = t.pick(t.now.every("W"))
    change = {"ruler": t.pick(t.living(world.ruler))} if t.chance(0.3) else {"distance": world.distance + 2.4}
    t.play("world_edit", world.id, all_along=t.chance(0.5), **change)


def evening(t):
    t.play("session_start", year=(t.now.game.year or 4100) + t.pick(range(5)))


def succeed(t):
    who = t.maybe([each.id for each in t.now.every("C") if "dead" in each.conditions], 0.7) or t.pick(t.living())
    who = t.maybe([each.id for each in t.now.every("C") if each.heir], 0.4) or who
    second, excepted = t.now.character(who).heir, [a.id for a in t.assets(who)[: t.pick((0, 1, 1))]]
    played = t.play("character_succeed", who, heir=t.pick(people(t, who)), except_=excepted)
    t.tally["second successions"] += bool(played and second)


def retire(t):
    retired = t.maybe([each.id for each in t.now.every("C") if each.retired], 0.9)
    t.play("character_recall" if retired else "character_retire", retired or t.pick(people(t)))


def waive(t):
    wins = [(s, win) for s in t.now.every("S") if s.outcome for win in s.outcome.wins]
    s, win = t.pick((s, win) for s, win in wins if s.outcome.still_to_choose(win))
    t.play("waive", s.id, by=win.by)


def object_too(t):
    s = t.pick(s for s in t.now.every("S") if s.outcome and s.outcome.dispute)
    t.play("dispute", s.id, reason="and another thing", by=t.pick(s.participants))


def counter_offer(t):
    s = t.pick(s for s in t.battles("open") if s.proposal and s.proposal.counterpart)
    t.play("propose", s.id, by=s.proposal.counterpart, amend=True)


def party_scene(t):
    like = t.pick(s for s in t.now.every("S") if s.scene)
    t.play("scene_open", like=like.id, by=t.pick(people(t, like.scene.counterpart)), abilities=(2, 1))


WEIGHTS = {
    faction: 3, describe: 2, note: 4, promise: 4, chart: 4, evening: 3, succeed: 4, retire: 1, waive: 4,
    object_too: 2, counter_offer: 2, party_scene: 2,
}  # fmt: skip


def move(t):
    with suppress(NobodyFits):
        t.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))[0](t)


def check_calendar(t):
    """Against the dates that each battle's own dispatch prints, and every Lien."""
    c, year = t.campaign, t.now.game.year
    expected = {(lien.id, "due", lien.due_year) for lien in t.liens() if lien.due_year is not None or lien.due_session}
    for s in (c.show(s.id) for s in t.now.every("S") if s.outcome and s.world):
        words = " ".join(c.dispatch(s["advisory"])["text"].split())
        for kind, label in (("occurs", "To occur "), ("confirmed", "Light will confirm ")):
            date = words.partition(label)[2].partition(" ")[0]
            if date.isdigit() and int(date) > max(s["year"], year or 0):
                expected.add((s["id"], kind, int(date)))
    items = [(item["id"], item["kind"], item["year"]) for item in c.calendar()["items"]]
    assert sorted(items, key=str) == sorted(expected, key=str)
    t.tally.update(f"calendar item {kind}" for _, kind, _ in items)


def check_estates(t):
    held = {asset.holder for asset in t.assets()} | {world.ruler for world in t.now.every("W")}
    held |= {who for lien in t.liens() for who in (lien.guarantor, *parties(lien))}
    held |= {each.leader for each in t.now.every("C")}
    dead = {each.id for each in t.now.every("C") if "dead" in each.conditions}
    assert {end["id"] for end in t.campaign.status()["loose_ends"] if end["kind"] == "estate"} == dead & held


def check_lines(t):
    """Each battle shows the lines of a full count on the record as it stood when that battle was judged."""
    for s in [s for s in t.battles("resolved") if s.outcome.method != "recorded"][-4:]:
        act = t.record.acts[s.outcome.entry]
        retrial = getattr(t.record.fold(t.record.version(last=act.number - 1)).get(s.id), "retrial", None)
        command = [each for each in t.record.acts.values() if each.header.command == act.header.command]
        ruling = command[-1].ruling  # a lowering is judged without what the rest of its command strikes
        is_lowering = ruling and set(ruling.lowered).intersection(act.first(ScenarioResolved).replaces)
        last = command[-1].number if is_lowering else act.number
        then = t.record.fold(t.record.version(last=last, retrial=retrial and retrial.entry)).before(act.number)
        state = then.get(s.id)
        for event in act.events[: act.events.index(act.first(ScenarioResolved))]:
            state = apply(state, event, act.number) if event.subject == s.id else state
        counted = pool_counts.count(then, state, act.number - 1).tallies
        expected = [
            {(x.asset, x.points, not each.admitted or bool(x.excluded)) for x in each.lines} for each in counted
        ]
        shown = t.campaign.show(s.id)["tallies"]
        assert [{(x["asset"], x["points"], bool(x["why_not"])) for x in each["lines"]} for each in shown] == expected
        t.tally["abridged resolutions read"] += act.first(PoolsCounted).abridged
