"""Where the campaign stands, and its loose ends."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from campaign import results
from campaign.ledger.things import NOUNS, Character, Thing, in_id_order
from campaign.store.journal.seals import shortened
from campaign.views.history.sentences import due_terms, lien_terms
from campaign.views.scenarios.pools import open_choices
from campaign.views.scenarios.scenarios import terms_of
from campaign.views.things import calendar
from campaign.views.things.captors import captor
from campaign.views.things.information import information_owed
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import listing
from combat.scenario import Scenario
from combat.spelling import action, command_line, flag
from reports.documents.document import counted

_URGENCY = ("call", "paused", "dispute", "retrial", "dying", "open", "choice", "overdue", "estate")
_NEXT_FEW = 5


def status(view: ViewerFilter, with_calendar: bool) -> results.Status:
    transaction = view.transaction
    game, latest = transaction.game, view.latest_entry()
    ends = [end for thing in transaction.many(view.refs(transaction.loose_ends())) for end in _loose_ends(view, thing)]
    overdue = calendar.overdue(view)
    for lien in overdue:
        discharge = action("lien_discharge", lien.id, how="HOW")
        ends.append(_end(view, "overdue", lien.id, f"overdue; it fell {due_terms(lien)}", discharge))
    ends += _estates(view, transaction.estates())
    next_few = islice(calendar.upcoming(view), len(overdue), len(overdue) + _NEXT_FEW)
    owed = information_owed(view)
    return {
        "title": game.title,
        "session": {
            "type": "session",
            "id": f"P{game.session}",
            "number": game.session,
            "title": game.session_title,
            "year": game.year,
            "date": game.date,
        }
        if game.session
        else None,
        "rulebook": transaction.rulebook_in_force.name,
        "entries": latest,
        "seal": shortened(latest, transaction.entry(latest).seal),
        "loose_ends": sorted(ends, key=lambda end: _URGENCY.index(end["kind"])),
        "information": owed,
        "names": view.names(thing for each in owed for thing in (each["id"], each["from"], each["to"])),
        "wars": [_war(view, war) for war in view.refs(transaction.active_wars())],
        "prisoners": [_prisoner(view, who) for who in in_id_order(transaction.prisoners())],
        "calendar": list(next_few) if with_calendar else [],
    }


def _end(view: ViewerFilter, kind: str, thing: str, text: str, step: str) -> results.LooseEnd:
    return {"kind": kind, "id": thing, "text": f"{view.name(thing)}: {text}", "command": command_line(step, view.typed)}


def _estates(view: ViewerFilter, left: list[tuple[str, str]]) -> Iterator[results.LooseEnd]:
    estates: dict[str, Counter[str]] = {}
    for who, thing in sorted(left):
        if view.knows(thing):
            estates.setdefault(who, Counter())["faction" if thing[0] == "C" else NOUNS[thing[0]]] += 1
    for who in in_id_order(estates):
        estate = listing(counted(count, noun) for noun, count in estates[who].items())
        yield _end(view, "estate", who, f"dead, and leaves {estate}", action("character_succeed", who, heir="HEIR"))


def _war(view: ViewerFilter, thing: str) -> results.Running:
    war = view.transaction.lien(thing)
    text = f"{war.name}: {war.kind.title()}, {lien_terms(view, war)}"
    return {"id": thing, "text": text + (f", at {view.name(war.world)}" if war.world else ""), "secret": war.secret}


def _prisoner(view: ViewerFilter, who: str) -> results.Running:
    """It is secret if it names a captor whom the public does not know."""
    prisoner = view.transaction.character(who)
    held_by = captor(view, prisoner)
    secret = held_by != captor(view.public(), prisoner)
    return {"id": who, "text": prisoner.name + (f", held by {view.name(held_by)}" if held_by else ""), "secret": secret}


def _loose_ends(view: ViewerFilter, thing: Thing) -> Iterator[results.LooseEnd]:
    def end(kind: str, text: str, step: str) -> results.LooseEnd:
        return _end(view, kind, thing.id, text, step)

    s = thing.id
    if isinstance(thing, Character):
        yield end("dying", "dying, unless someone intervenes", action("character_heal", s))
        return
    assert isinstance(thing, Scenario)
    who = listing(map(view.name, thing.participants[:6])) or "nobody yet"
    if thing.retrial:
        yield end("retrial", f"being retried: {thing.retrial.reason}", action("show", s))
    if thing.called:
        yield end("call", f"a facilitator has been called to {who}", action("answer", s))
    if thing.state == "paused":
        yield end("paused", "paused, and waits for a facilitator", action("resume", s))
    elif thing.outcome is None:
        terms = "; terms are on the table" if terms_of(view, thing) else ""
        yield end("open", f"open, with {who}{terms}", action("show", s))
    elif thing.outcome.dispute is not None:
        reasons = "; ".join(each.reason for each in thing.outcome.objections)
        yield end("dispute", f"disputed: {reasons}", action("impact", s))
    for winner, choice, words in open_choices(view, thing):
        yield end("choice", f"{view.name(winner)} may {words}", action("settle", s, flag("by", winner), choice))
