"""Conceal things, correct what they rest on, and search what each viewer can read for the marker words of secrets.

Who may read a marker is worked out from the stored events alone, generously: whoever a secret ever named may.
"""

import re
import shutil
import zipfile
from contextlib import suppress

import msgspec

from campaign import Refusal
from campaign.ledger.events import AssetTransferred, LienCreated, SecretConcealed, SecretTold, TransferConcealed
from campaign.ledger.things import parties
from campaign.store.journal.entry import EntriesUndone
from tests.machine import moves, story_moves
from tests.machine.brute_force import ids_in

MARKER = re.compile(r"zq\d+x")
LISTS = ("characters", "factions", "assets", "liens", "worlds", "scenarios", "dispatches", "notes")


def conceal_and_correct(t):
    """Struck things are concealed too. Half the time it is a battle's Lien, which the most corrections reach."""
    made = [(act, event) for act in t.record.acts.values() for event in act.events if event.creates]
    spoils = [(act, event) for act, event in made if isinstance(event, LienCreated) and event.scenario]
    act, event = t.maybe(spoils, 0.5) or t.pick(each for each in made if each[1].subject[0] in "ALSE")
    battle = getattr(event, "scenario", None)
    t.run("conceal", t.maybe([battle], 0.2) or event.subject)
    for correction in t.rng.sample(("overturn", "overturn", "move", "amend", "resolve", "resolve", "undo"), 3):
        known = len(t.record.acts)
        with suppress(moves.NobodyFits):
            _correct(t, correction, act, event.subject, battle and t.now.get(battle))
        t.tally[f"a concealment met {correction}"] += len(t.record.acts) > known


def _correct(t, correction, act, thing, battle):
    if correction == "overturn":
        named = {name for event in act.events for name in event.things()}
        causes = [
            each.number for each in t.record.standing if any(e.creates and e.subject in named for e in each.events)
        ]
        t.run("overturn", t.maybe(causes, 0.2) or act.number, reason="a slip", cascade=True)
    elif correction == "move" and thing[0] != "E":
        t.run("move", battle.id if battle else thing, session=t.now.game.session or 0)
    elif correction == "undo":
        t.run("undo")
    elif battle and battle.win_conditions and not battle.retrial:
        if correction == "amend":
            story_moves.amend(t, battle)
        elif battle.state == "open":
            t.pick((moves.impose, moves.rule, moves.mediate))(t, battle.id)


def undone(record):
    found = set()
    for act in record.acts.values():
        strike = act.events[0]
        found -= set(getattr(strike, "restored", ()))
        found |= set(strike.struck) if isinstance(strike, EntriesUndone) else set()
    return found


def hidden_markers(record, viewer):
    """The markers that the public, or one character, must not be able to read."""
    gone, struck = undone(record), record.struck
    secret, named, carriers, sources, said = {}, {}, {}, {}, {}
    for act in record.acts.values():
        for event in (event for event in act.events if event.subject):
            stored, thing = msgspec.to_builtins(event), event.subject
            markers = MARKER.findall(str(stored))
            for marker in markers:
                said.setdefault(marker, set()).update([] if act.number in gone else [thing])
            if act.number in gone:
                continue
            named.setdefault(thing, set()).update(ids_in(stored))
            if event.creates:
                secret.setdefault(thing, getattr(event, "secret", False))
            if isinstance(event, LienCreated):
                sources[thing] = event.scenario
                for marker in markers:
                    earlier = carriers.setdefault(marker, set())
                    secret[thing] |= bool(earlier) and thing not in earlier and all(map(secret.get, earlier))
                    earlier.add(thing)
    for act in record.standing:
        if told := act.first(SecretTold):
            named.setdefault(told.thing, set()).update(told.to)
    for thing, events in record.secrecy.items():
        for number, event in events:
            concealing = isinstance(event, SecretConcealed)
            secret[thing] = concealing if number not in (gone if concealing else struck) else secret.get(thing)
    own = {viewer} | {faction for faction, names in named.items() if faction[0] == "C" and viewer in names}

    def hidden(thing):
        return secret.get(thing) and own.isdisjoint({*named.get(thing, ()), *named.get(sources.get(thing), ())})

    return {marker for marker, things in said.items() if all(map(hidden, carriers.get(marker) or things))}


UNMODELLED = "unmodelled"


def status_for(t, who, thing):
    """A plain model of who knows what today: "known", "missing" or None.

    It leaves to the markers what only a later concealment of a scenario hides.
    """
    state, acts = t.now.get(thing), t.record.in_order(t.record.version())
    own = {who} | {each.id for each in t.now.every("C") if who and each.leader == who}
    heard = [told for act in acts if (told := act.first(SecretTold)) and told.thing == thing and own & set(told.to)]
    if thing[0] == "A":
        return _status_of_asset(t, who, own, thing, acts, heard)
    if thing[0] == "S":
        inside = {*state.participants, *(state.outcome.parties if state.outcome else ())}
    elif thing[0] == "L":
        source = state.source and t.now.get(state.source)
        if source and source.secret and not state.secret:
            return UNMODELLED
        inside = own if source and source.secret and status_for(t, who, source.id) else set(parties(state))
    elif state.removed:
        return None
    elif any(other[0] in "ALS" for other in state.on):
        return UNMODELLED
    else:
        inside = {state.by} - {None}
    return "known" if not state.secret or heard or own & inside else None


def _status_of_asset(t, who, own, asset, acts, heard):
    did = {act.number: t.now.before(act.number).events_of(act) for act in acts}  # a succession's may have changed

    def name(number):
        events = did.get(number, t.record.acts[number].events) if number else ()
        moves = (e for e in events if isinstance(e, AssetTransferred) and e.asset == asset)
        return next(((e.scenario or number, e.holder) for e in moves), None)

    events = [(number, event) for number, each in did.items() for event in each if event.subject == asset]
    if any(isinstance(event, TransferConcealed) for _, event in events):
        return UNMODELLED
    secrecy = [event for _, event in events if type(event).__name__.startswith("Secret")]
    concealed = bool(secrecy) and isinstance(secrecy[-1], SecretConcealed)
    moves = [(number, event) for number, event in events if isinstance(event, AssetTransferred) and event.secret]
    ends = [*(t.now.before(number).get(asset) for number, _ in moves), t.now.get(asset)]
    told = {name(each.since) for each in heard}
    if secrecy and not concealed:  # the holder that was revealed stays known, wherever the transfer is moved
        revealed = next(number for number, event in reversed(events) if event is secrecy[-1])
        then = (name(act.number) for act in reversed(t.record.in_order(t.record.version(last=revealed))))
        told.add(next(filter(None, then), None))
    knows = [
        not (end.secret or concealed)
        or end.holder in own
        or name(number) in told
        or bool(move and own & {move.giver, move.holder})
        for (number, move), end in zip([(None, None), *moves], ends, strict=True)
    ]
    if not any(knows):
        return None
    return "known" if knows[-1] or (moves[-1][1].scenario and status_for(t, who, moves[-1][1].scenario)) else "missing"


def check_who_knows_what(t):
    """Hold one viewer to the plain model, and a facilitator's list of who knows a secret."""
    who = t.maybe([each.id for each in t.now.every("C")], 0.9)
    c = t.campaign.seen_by(*filter(None, [who]))
    for thing in [s.id for kind in "ALSE" for s in t.now.every(kind) if s.secret]:
        if (expected := status_for(t, who, thing)) == UNMODELLED or getattr(t.now.get(thing), "removed", False):
            continue
        t.transcript.append(f"showing {thing} as {who}")
        try:
            found = "missing" if c.show(thing).get("status") == "missing" else "known"
        except Refusal:
            found = None
        assert found == expected
        whole = t.campaign.show(thing)
        if who and (known_to := whole.get("note", whole).get("known_to") if thing[0] == "E" else whole.get("known_to")):
            assert (who in [each["who"] for each in known_to]) == (expected == "known")
        t.tally[f"a secret was {expected or 'unknown'}"] += 1


def search_for_markers(t, folder, everywhere):
    who = t.maybe([each.id for each in t.now.every("C")], 0.5)
    search(t, folder, who, hidden_markers(t.record, who), everywhere)


def search(t, folder, who, hidden, everywhere):
    c = t.campaign.seen_by(*filter(None, [who]))
    t.transcript.append(f"searching as {who}")
    for where, output in (_everything if everywhere else _log_and_lists)(t, c, folder):
        assert not hidden.intersection(MARKER.findall(str(output))), where
    t.tally["hidden markers sought"] += len(hidden)


def _log_and_lists(t, c, folder):
    then = t.pick(t.record.acts)
    yield "log", c.log(all=True)
    yield from ((f"{kind} at {then}", c.list(kind, at=then)) for kind in ("assets", "liens", "scenarios"))


def _everything(t, c, folder):
    yield from _log_and_lists(t, c, folder)
    yield "status", (c.status(), c.calendar(), c.report_liens())
    yield "briefing", c.report_briefing()
    for item in (item for kind in LISTS for item in c.list(kind)["items"]):
        yield item["id"], (item, c.why(item["id"]))
        if item["type"] == "scenario":
            yield f"replay {item['id']}", c.replay(item["id"])
        elif item["type"] == "character":
            yield f"record {item['id']}", c.report_record(item["id"])
    for number in (0, *(session["number"] for session in c.list("sessions")["items"])):
        yield f"session {number}", (c.report_digest(number), c.report_recap(number))
    c.export(folder / "export.xlsx")
    with zipfile.ZipFile(folder / "export.xlsx") as workbook:
        yield "export", [workbook.read(name) for name in workbook.namelist()]
    (folder / "export.xlsx").unlink()
    c.publish(folder / "site", format=t.pick(("html", "obsidian")))
    yield from ((page, (page.name, page.read_bytes())) for page in (folder / "site").rglob("*") if page.is_file())
    shutil.rmtree(folder / "site")
    t.tally["archives searched"] += 1
