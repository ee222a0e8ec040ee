"""List who was told a secret and, for a facilitator, everyone who knows it, why and since when."""

from collections.abc import Iterable, Iterator

from campaign import results
from campaign.ledger.events import SecretTold
from campaign.ledger.headings import tellings
from campaign.ledger.things import Asset, Character, Lien, Note, in_id_order, parties
from campaign.store.transaction import Transaction
from campaign.views.visibility.known_things import KnownThings, knowledge_of
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.facts import Event
from combat.scenario import Scenario


def spread_of(view: ViewerFilter, thing: str) -> results.Spread:
    """Give the tellings of a thing that the viewer knows, and for a facilitator everyone who knows it today."""
    spread: results.Spread = {
        "told": [
            {"by": told.by, "to": who, "entry": f"E{entry}"}
            for entry, told in view.tellings(thing)
            if view.reaches(entry)
            for who in told.to
        ]
    }
    if view.viewer is None and view.past is None and view.transaction.get(thing) and not view.public().knows(thing):
        spread["known_to"] = knowers(view, thing)
    return spread


def people_in(spread: results.Spread) -> Iterator[str | None]:
    yield from (who for told in spread["told"] for who in (told["by"], told["to"]))
    yield from (knower["who"] for knower in spread.get("known_to", ()))


def who_may_know(transaction: Transaction, thing: str) -> set[str]:
    """Collect everyone who knows a secret in any version of the history, and some who never did."""
    named = {other for _, event in transaction.events_of(thing) for other in event.things()} - {thing}
    entries = transaction.entries([int(entry[1:]) for entry in transaction.filed(tellings(thing))])
    people = {who for entry in entries if (told := entry.first(SecretTold)) for who in told.to}
    people |= {who for who in named if who[0] == "C"}
    for other in named if thing[0] != "S" else ():
        people |= who_may_know(transaction, other) if other[0] in "ALS" else set()
    factions = [each.id for each in transaction.many(list(people)) if getattr(each, "is_faction", False)]
    return people | {who for each in factions for _, event in transaction.events_of(each) for who in event.things()}


def knowers(view: ViewerFilter, thing: str) -> list[results.Knower]:
    """List everyone who knows a secret as it is today. The viewer filter says who does, and this says why."""
    found: list[results.Knower] = []
    for who in in_id_order(who_may_know(view.transaction, thing)):
        if view.transaction.get(who) and knowledge_of(view.transaction, who).knows(thing):
            entry, why = _earliest_ground(view, who, thing)
            found.append({"who": who, "why": why, "entry": f"E{entry}", "session": view.session_of(entry).session})
    return found


def _earliest_ground(view: ViewerFilter, who: str, thing: str) -> tuple[int, str]:
    """Give the entry since which someone has known a secret, and why, counting the factions that they lead."""
    grounds = list(_grounds(view, who, thing))
    place = view.transaction.story.place
    for faction in view.transaction.naming(Character, who):
        if faction.leader == who and knowledge_of(view.transaction, faction.id).knows(thing):
            events = _standing(view, faction.id)
            leading = (n for n, e in events if who in (getattr(e, "leader", None), getattr(e, "heir", None)))
            since = max([_earliest_ground(view, faction.id, thing)[0], *leading], key=place)
            grounds.append((since, f"leads {view.name(faction.id)}"))
    made = view.transaction.today.creation(thing) or view.transaction.head
    return min(grounds, key=lambda ground: place(ground[0]), default=(made, "knows all that it is on"))


def _standing(view: ViewerFilter, thing: str) -> Iterator[tuple[int, Event]]:
    timeline = view.transaction.today
    return ((entry, event) for entry, event in timeline.events(thing) if timeline.counts(entry))


def _grounds(view: ViewerFilter, who: str, thing: str) -> Iterator[tuple[int, str]]:
    """Yield each reason for which someone knows a secret themselves, after the entry from which it holds."""
    state, own = view.transaction.get(thing), KnownThings(view.transaction, frozenset([who]))
    tenure = view.last_known_tenure(thing) if isinstance(state, Asset) else None
    for entry, told in own.tellings(thing):
        if who in told.to and (tenure is None or own.tenure_told(told) == tenure.key):
            yield entry, f"was told by {view.name(told.by)}" if told.by else "was told"
    first = next((entry for entry, event in _standing(view, thing) if who in event.things()), 0)
    source = None
    match state:
        case Asset() if state.holder == who:
            yield state.moved_in or first, "holds it"
        case Asset() if tenure and tenure.entry and tenure.transfer and own.witnessed(tenure.transfer):
            yield tenure.entry, "saw where it went"
        case Lien() if who in parties(state):
            yield first, "is a party to it" if who in state.parties else "guarantees it"
        case Lien():
            source = state.source
        case Scenario() if own.sees_first_hand(thing):
            yield first, "took part in it"
        case Note() if state.by == who:
            yield first, "wrote it"
    if source and view.is_secret(source) and own.sees(source):
        yield _earliest_ground(view, who, source)[0], f"knows of {view.name(source)}"


def is_seen_to_know(view: ViewerFilter, who: str, thing: str) -> bool:
    """Whether the viewer can tell that someone knows a thing. What others told them is not to be learned so."""
    theirs = knowledge_of(view.transaction, who)
    if view.viewer is None or view.public().knows(thing) or who in view.viewer:
        return theirs.knows(thing)
    state, people = view.as_known(view.transaction.get(thing)), theirs.viewer or frozenset()
    if state is None or not view.knows(thing):
        return False
    tenure = view.last_known_tenure(thing).key if isinstance(state, Asset) else None
    heard = (told for _, told in view.tellings(thing) if view.tenure_told(told) == tenure)
    evident = state.participants if isinstance(state, Scenario) else parties(state)
    return not people.isdisjoint([*evident, *(each for told in heard for each in (told.by or "", *told.to))])


def those_seen_to_know(view: ViewerFilter, people: Iterable[str], things: Iterable[str]) -> list[str]:
    """Pick the people who, as far as the viewer can tell, know all of these things."""
    hidden = [thing for thing in things if not view.public().knows(thing)]
    return [who for who in people if all(is_seen_to_know(view, who, thing) for thing in hidden)]
