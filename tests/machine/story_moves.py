"""Random changes to the past: late entry, corrections all along, moves, retrials and amendments."""

from contextlib import contextmanager, suppress

from campaign.ledger.events import CharacterSucceeded, SessionStarted
from combat.events import ScenarioOpened, ScenarioResolved, WinConditionDeclared
from tests.machine import moves, politics_moves


@contextmanager
def playing(t, there, **place):
    t.place, t.there, t.now = place, there, there()
    try:
        yield
    finally:
        t.place, t.there, t.now = {}, t.record.fold, t.record.fold()


def session_starts(t):
    return {act.first(SessionStarted).number: act.number for act in t.record.standing if act.first(SessionStarted)}


def some_place(t):
    """The flags for a place, and an entry that it comes shortly before."""
    story, starts = t.record.in_order(t.record.version()), session_starts(t)
    if starts and t.chance(0.4):
        later = t.pick(starts)
        return {"session": max([0, *(number for number in starts if number < later)])}, starts[later]
    at = t.pick(range(min(12, len(story) - 2), len(story) - 1))
    whole_fight = story[at].first(ScenarioOpened) and story[at].first(WinConditionDeclared)
    if whole_fight:  # its resolution would come first
        raise moves.NobodyFits
    places = t.record.version().places
    place = (*places[story[at].number], len(t.record.acts) + 1)  # it follows whatever was put there already
    return {"after": f"E{story[at].number}"}, t.pick([act.number for act in story if places[act.number] > place][:1])


def late_play(t):
    place, following = some_place(t)
    with playing(t, lambda: t.record.fold().before(following), **place):
        t.pick([moves.fight] * 3 + [moves.change_asset] * 4 + [*LATE, recorded_fight])(t)


LATE = [moves.add_asset, moves.add_character, moves.change_character, moves.change_lien, moves.tend, moves.scene]
LATE += [moves.batch, moves.settle, moves.contest, moves.rename]


def late_battle(t):
    """Only its opening names a place."""
    place, _ = some_place(t)
    if opened := t.run_at(place, "open", "local"):
        s = opened["id"]

        def there():
            version = t.record.version()
            last = t.record.fold().scenario(s).last_step
            return t.record.fold(
                version._replace(counted={n for n in version.counted if version.places[n] <= version.places[last]})
            )

        with playing(t, there):
            moves.declare(t, s)
            moves.play_on(t, s)


def late_step(t):
    """Someone was in an old battle too."""
    s = t.pick(t.battles("resolved"))
    w = t.pick(s.win_conditions)
    t.run_at({"after": f"E{w.entry}"}, "join", s.id, t.pick(t.living(*s.participants)), against=w.by)


def recorded_fight(t):
    by, result = t.pick(t.living()), t.pick(("won", "lost", "drawn"))
    effects, text = {"lien": t.marked("Reparations")} if t.chance(0.6) else {}, t.marked("as stated")
    t.play("fight", t.pick(moves.SCALES), text, by=by, against=t.pick(t.living(by)), result=result, **effects)


def all_along(t):
    edits = [("asset_edit", a.id, {"points": t.pick(range(5))}) for a in t.now.every("A")]
    edits += [("character_edit", c.id, {"tags": t.pick(moves.TAGS)}) for c in t.now.every("C")]
    edits += [("lien_edit", lien.id, {"kind": t.pick(("war", "debt"))}) for lien in t.now.every("L")]
    edits += [("world_edit", w.id, {"distance": t.pick(range(99))}) for w in t.now.every("W")]
    command, thing, changes = t.pick(edits)
    t.run(command, thing, all_along=True, **changes)


def edit_scenario(t):
    site = {"no_world": True} if t.chance(0.3) else {"world": t.pick(t.now.every("W")).id}
    t.run("scenario_edit", t.pick(t.now.every("S")).id, **site)


def move(t):
    entries = [act.number for act in t.record.standing if act.is_play and (act.events[0].subject or "S")[0] in "CALW"]
    things = [thing.id for kind in "SSSCA" for thing in t.now.every(kind)]
    t.run("move", t.pick(things if t.chance(0.7) else entries), **some_place(t)[0])


def old_battle(t):
    return t.pick(s for s in t.battles("resolved", "open") if not s.retrial and (s.outcome or s.reopened))


def amend(t, s=None):
    s = s or old_battle(t)
    w, method = t.pick(s.win_conditions), s.outcome.method if s.outcome else "mechanical"
    changes = [{"rating": t.pick(range(4))}, {"rating": 0}, {}, {"withhold": t.pick(t.assets()).id}]
    if method == "recorded":
        changes = [{"result": t.pick(("won", "lost", "drawn"))}, {"year": 4150}, {"scale": t.pick(moves.SCALES)}]
    elif method != "mechanical":
        changes += [{"hurt": w.targets[0]}]
    changes += [{"lien": t.marked("Tribute")}, {"no_world": True}]
    if t.chance(0.5):
        other, war = (
            t.pick(t.living(*s.participants)),
            t.maybe([each.id for each in t.liens() if each.kind == "war"], 1),
        )
        changes = [{"text": t.marked("reworded")}, {"give": {t.pick(s.participants): t.pick((-1, 1, 2))}}]
        changes += [{"pursuer": [*w.pursuers, other]}, {"pursuer": other}, {"preventer": [*w.targets, other]}]
        changes += [{"preventer": other, "no_effects": True}, {"no_effects": True}, {"drop": 1}, {"under": war or ""}]
    within_reach = method == "mechanical" and t.chance(0.5)
    whose = {t.pick(["by", "whose"]): t.maybe([w.by], 0.6)}
    t.run("amend", s.id, reason="misread", within_reach=within_reach, **whose, **t.pick(changes))


def undermine(t):
    """An Asset that helped to win a battle was worth less all along, or was never there."""
    s = t.pick(s for s in t.battles("resolved") if s.outcome.wins)
    asset = t.pick(a for a in t.assets(s.outcome.wins[0].by) if a.points > 0)
    if t.chance(0.6):
        t.run("asset_edit", asset.id, all_along=True, points=t.pick(range(asset.points)))
    else:
        made = t.pick(a for a in t.record.standing if a.events[0].creates and a.events[0].subject == asset.id)
        decided = {"lower_rest": True, "keep_rest": t.chance(0.3), "cascade": True}
        t.run("overturn", made.number, reason="never built", decided=decided)


def change_an_estate(t):
    """Someone had one more Asset when they were succeeded, which may be for the second time."""
    if not any(each.heir for each in t.now.every("C")) or t.chance(0.3):
        politics_moves.succeed(t)
    act = t.pick(act for act in t.record.standing if act.first(CharacterSucceeded))
    earlier = t.pick([each for each in t.record.in_order(t.record.version()) if each.number < act.number][-4:])
    t.run_at(
        {"after": f"E{earlier.number}"}, "asset_add", t.marked("Heirloom"), holder=act.events[0].character, points=1
    )


def retry(t):
    """Some are left open, to be met by whatever comes next."""
    s = t.maybe([s for s in t.now.every("S") if s.retrial], 0.7) or old_battle(t)
    if s.retrial or t.run("retry", s.id, reason="someone was forgotten"):
        retrial = t.now.scenario(s.id).retrial
        with playing(t, lambda: t.record.fold(t.record.version(retrial=retrial.entry)).before(retrial.replaces)):
            if t.now.get(s.id):
                moves.play_on(t, s.id)
        t.tally["retrials resolved"] += any(act.first(ScenarioResolved) for act in list(t.record.acts.values())[-3:-1])


def change_sessions(t):
    starts = session_starts(t)
    if starts and t.chance(0.3):
        t.run("session_edit", t.pick(starts), year=t.pick(range(4100, 4200)))
    elif t.chance(0.4):
        t.run("session_start", after=f"E{t.pick(t.record.in_order(t.record.version())[-15:]).number}")
    else:
        t.run("session_start", number=t.pick(set(range(1, max([0, *starts]) + 4)) - set(starts)), year=4100)


WEIGHTS = {
    late_play: 9, late_battle: 2, late_step: 2, recorded_fight: 1, all_along: 3, edit_scenario: 1, move: 4, amend: 5,
    retry: 4, change_sessions: 3, undermine: 5, change_an_estate: 2,
}  # fmt: skip


def change_the_past(t):
    with suppress(moves.NobodyFits):
        t.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))[0](t)
