"""What was stored of a dispatch's voice: its choice of wordings, and its memory while that still holds."""

from collections.abc import Iterable
from itertools import islice

from campaign.ledger import events as ev
from campaign.ledger.things import Lien, World
from campaign.store.journal.entry import Entry
from campaign.store.journal.journal import damaged
from campaign.store.story.lookback import Lookback
from campaign.store.transaction import Transaction
from campaign.views.dispatches.tallies import Earlier, Tallies, is_long, scenario_of
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import Refusal
from reports.voice.choice import EDITION, Choice, Phrases
from reports.voice.light import years_for
from reports.voice.memory import Memory


def choice(view: ViewerFilter, issued: ev.DispatchIssued) -> Choice:
    if not 0 <= issued.edition <= EDITION:
        raise Refusal(
            f"{issued.dispatch} is worded with the phrases of a newer release.",
            "Upgrade myriad-chronicle. The campaign has not been changed.",
            code="newer_release",
        )
    return Choice(issued.edition, issued.turn, issued.serial, own_phrases(view.transaction, issued.voice))


def own_phrases(transaction: Transaction, entry: int | None) -> Phrases | None:
    """Read the phrases that an entry adopted, whether or not it stands."""
    if entry is None:
        return None
    adopted = transaction.entry(entry).first(ev.VoiceAdopted)
    if adopted is None:
        raise damaged(entry)
    return adopted.phrases


def recollection(view: ViewerFilter, entry: Entry) -> Memory | None:
    issued = entry.first(ev.DispatchIssued)
    stored = issued.memory if issued else None
    if not (issued and stored and _holds(view, stored, entry.number, issued.scenario or stored.cites)):
        return None
    return Memory(stored.kind, stored.cites, tuple(map(view.name, stored.names)), stored.numbers)


def _holds(view: ViewerFilter, stored: ev.Memory, own: int, scenario: str) -> bool:
    """Tell whether a memory still holds: nothing in it is secret, struck, moved or amended.

    It is the same for every reader.
    """
    transaction, story = view.transaction, view.timeline.story
    for ground in stored.grounds:
        place = story.place(ground.entry)
        if not story.counts(ground.entry) or place != (ground.place or (ground.entry,)) or place > story.place(own):
            return False
    counted = [ground.thing for ground in stored.grounds]
    named = list({stored.cites, *stored.names, *counted})
    transaction.many(named)
    if not all(map(view.public().sees, named)):
        return False
    if is_long(stored):
        if not _counts_the_same(view, stored, own, scenario):
            return False
    elif story.places and _is_overtaken(view, stored, own, scenario):
        return False
    site = {"war": "under", "bombarded": "world", "in_flight": "world"}.get(stored.kind)
    if site and any(getattr(view.state(each), site, None) != stored.names[0] for each in (scenario, *counted)):
        return False
    return stored.kind != "in_flight" or _still_in_flight(view, stored, own)


def _counts_the_same(view: ViewerFilter, stored: ev.Memory, own: int, scenario: str) -> bool:
    """Tell whether a count that was too long to store is still right. It is made again if the past has changed."""
    transaction = view.transaction
    place = transaction.story.place(own)
    if not transaction.look_back(place).is_changed_since(own):
        return True
    tallies = Tallies(view.public(), scenario, place, then=own)
    tally, battle = tallies.recount(stored.kind, stored.names), Earlier(scenario, transaction.entry(own)).battle
    if stored.kind == "bombarded" or battle is None:
        return stored.numbers == (tally.battles,)
    wins, losses = tallies.score(stored.kind, stored.names, battle, None)
    return stored.numbers == (tally.battles + 1, tally.wins + wins, tally.losses + losses)


def _is_overtaken(view: ViewerFilter, stored: ev.Memory, own: int, scenario: str) -> bool:
    """Whether something public, entered later into a memory's past, makes its count wrong."""
    transaction, names = view.transaction, stored.names
    if stored.kind == "debts":
        liens = view.timeline.before(own).many([ground.thing for ground in stored.grounds])
        owed = (each for each in liens if isinstance(each, Lien) and (each.status, each.kind) == ("active", "debt"))
        return len({lien.id for lien in owed if (lien.owed_to, lien.bearer) == names}) != stored.numbers[0]
    earlier = map(transaction.entry, _counted_again(transaction.look_back(transaction.story.place(own)), stored))
    public = (e.number for e in earlier if scenario_of(e) != scenario and view.public().sees(scenario_of(e)))
    latest = islice(public, len(stored.grounds) + (stored.kind != "reversal"))
    return any(own < number <= view.at for number in latest)


def _counted_again(earlier: Lookback, stored: ev.Memory) -> Iterable[int]:
    match stored.kind:
        case "rivalry" | "reversal":
            return earlier.meetings(*stored.names)
        case "first_defeat":
            return earlier.battles_of(stored.names[0])
        case "bombarded":
            return earlier.bombardments(stored.names[0])
        case "war":
            return earlier.scenarios_under(stored.names[0])
    return ()


def _still_in_flight(view: ViewerFilter, stored: ev.Memory, own: int) -> bool:
    """Tell whether the remembered order is still on its way, since a correction may have re-dated either battle."""
    sent = stored.grounds[0].entry
    world, then, now = view.timeline.after(sent).get(stored.names[0]), _year(view, sent, own), _year(view, own, own)
    if not isinstance(world, World) or then is None or now is None:
        return False
    return now < then + years_for(world.distance, 1) == stored.numbers[0]


def _year(view: ViewerFilter, entry: int, own: int) -> int | None:
    """Find an entry's year.

    For tonight's dispatch the story is read backwards, so as not to read every play session.
    """
    transaction = view.transaction
    if view.past or own < transaction.game.session_entry:
        return view.session_of(entry).year
    for number in transaction.look_back(transaction.story.place(entry)).session_changes():
        for event in reversed(transaction.entry(number).events):
            if isinstance(event, ev.SessionStarted) or (isinstance(event, ev.SessionEdited) and event.year is not None):
                return event.year
    return None
