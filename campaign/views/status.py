"""Where the campaign stands, and its loose ends."""

from collections.abc import Iterator

from campaign import results
from campaign.ledger.things import Character, Thing
from campaign.store.seals import shortened
from campaign.views import next_steps
from campaign.views.viewer_filter import ViewerFilter
from combat.refusal import listing
from combat.scenario import Scenario
from combat.spelling import action, command_line, flag

_URGENCY = ("call", "paused", "dispute", "retrial", "dying", "open", "choice")


def status(view: ViewerFilter) -> results.Status:
    transaction = view.transaction
    game = transaction.game
    things_at_issue = transaction.many(
        view.refs(transaction.states.loose_ends(transaction.story.place(game.session_entry)[0]))
    )
    ends = [end for thing in things_at_issue for end in _loose_ends(view, thing, game.session_entry)]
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
        "entries": transaction.head,
        "seal": shortened(transaction.head, transaction.journal.head.seal),
        "loose_ends": sorted(ends, key=lambda end: _URGENCY.index(end["kind"])),
    }


def _loose_ends(view: ViewerFilter, thing: Thing, session_entry: int) -> Iterator[results.LooseEnd]:
    def end(kind: str, text: str, step: str) -> results.LooseEnd:
        return {"kind": kind, "id": thing.id, "text": f"{view.name(thing.id)}: {text}", "command": command_line(step)}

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
        yield end(
            "open", f"open, with {who}" + ("; terms are on the table" if thing.proposal else ""), action("show", s)
        )
    else:
        if thing.outcome.dispute is not None:
            yield end("dispute", f"disputed: {thing.outcome.dispute}", action("impact", s))
        place = view.timeline.story.place
        for win in thing.outcome.wins if place(thing.outcome.entry) >= place(session_entry) else ():
            for choice, words in map(next_steps.choice_words, thing.outcome.still_to_choose(win)):
                yield end("choice", f"{view.name(win.by)} may {words}", action("settle", s, flag("by", win.by), choice))
