"""What has changed for one reader's own things since an earlier record, and why, as far as they may know."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign import results
from campaign.history import difference
from campaign.ledger.changes import REFERRING, Change, compare
from campaign.ledger.events import CharacterSucceeded
from campaign.ledger.things import Asset, Character, Lien, Thing, World
from campaign.play.policy import with_factions
from campaign.store.journal.entry import Entry
from campaign.store.story.order import END
from campaign.store.story.timeline import Past, Timeline
from campaign.views.history import entries
from campaign.views.history.difference import change_result, of_ruling, ruling_on
from campaign.views.history.sentences import sentence
from campaign.views.visibility.known_things import KnownThings
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.events import ResolutionUpheld, ScenarioResolved, WinSettled
from combat.scenario import Scenario


class OwnChange(NamedTuple):
    """The changes to one thing, and their causes as sentences."""

    items: list[results.Change]
    causes: list[str]


class OwnRuling(NamedTuple):
    """What was ruled and why, the changes that it made to the viewer's things, and their battles that it let stand."""

    headline: str
    items: list[results.Change]
    kept: list[str]


def knowledge_then(view: ViewerFilter, then: Timeline) -> KnownThings:
    """Give what the viewer's characters knew in an earlier record, with the factions that they led in it."""
    own = view.viewer or frozenset()
    named = (who for who in own if view.transaction.character(who).leader not in own)
    return KnownThings(view.transaction, with_factions(then.at(END), named), then)


def own_changes(view: ViewerFilter, knew: KnownThings, then: Timeline) -> Iterator[OwnChange]:
    """Yield the changes to the viewer's characters and factions, and to what they hold, bear, are owed or rule."""
    transaction, own = view.transaction, {*(view.viewer or ()), *(knew.viewer or ())}
    by_thing: dict[str, list[Change]] = {}
    for change in difference.between(transaction, then, transaction.today):
        by_thing.setdefault(change.thing, []).append(change)
    for thing, changes in by_thing.items():
        was, now, through = then.state(thing), transaction.get(thing), changes[0].through
        was_own = not own.isdisjoint(_owners(was)) and knew.sees(thing)
        if not (was_own or (not own.isdisjoint(_owners(now)) and view.knows(thing))):
            continue
        if not view.sees(thing):
            yield OwnChange([_lost(was, now, own)], [])
            continue
        if thing[0] == "A" and view.lost_track_of(thing):
            changes = list(compare(_AsKnown(view, then), _AsKnown(view, transaction.today), {thing: through}))
        if items := [item for change in changes if (item := change_result(view, change.replace(through=())))]:
            yield OwnChange(items, list(dict.fromkeys(filter(None, (_cause(view, thing, n) for n in through)))))


def ruling_for(view: ViewerFilter, entry: Entry) -> OwnRuling | None:
    """Tell of a standing correction or upholding, if it is of the viewer's own battle or changed their own things."""
    upheld, own = entry.first(ResolutionUpheld), view.viewer or frozenset()
    about = entry.ruling.about if entry.ruling else upheld and upheld.resolution
    if not (about and view.transaction.stands(entry.number) and view.sees_whole(entry)):
        return None

    def is_own(item: results.Change) -> bool:
        values = (each for each in (item["before"], item["after"]) if item["field"] in REFERRING)
        people = [*_concerned(view.state(item["id"])), *(each for each in values if isinstance(each, str))]
        return not own.isdisjoint(people)

    items, target = list(filter(is_own, of_ruling(view, entry))), view.transaction.entry(about)
    kept = view.transaction.entries(entry.ruling.kept if entry.ruling else ())
    standing = [f"The outcome of {_battle(view, each)} stands by ruling." for each in kept if _fought(view, each)]
    verb = "upheld" if upheld else "overturned" if entry.kind == "overturn" else "corrected"
    resolved = target.first(ScenarioResolved) if view.sees_whole(target) else None
    # A correction is also about a battle that is only entered late or moved. That corrects the record, not its outcome.
    if resolved and (verb != "corrected" or (resolved.replaces and ruling_on(view, target) == entry)):
        outcomes = [target, *view.transaction.entries(resolved.replaces)]
        news, fought = f"The outcome of {_battle(view, target)} was {verb}", any(_fought(view, e) for e in outcomes)
    else:
        news, fought = "The record was corrected", False
    if not (items or standing or fought):
        return None
    reason = upheld.reason if upheld else entries.reason(view, entry)
    return OwnRuling(sentence(f"{news}: {reason}" if reason else news), items, standing)


def _fought(view: ViewerFilter, entry: Entry) -> bool:
    """Whether an entry resolves a battle in which the viewer takes part, or did as it was then recorded."""
    resolved = entry.first(ScenarioResolved)
    if not (resolved and view.sees_whole(entry)):
        return False
    fighters = [*_concerned(view.state(resolved.scenario)), *entries.things(view, entry)]
    return not (view.viewer or frozenset()).isdisjoint(fighters)


def _concerned(state: Thing | None) -> Sequence[str | None]:
    return state.participants if isinstance(state, Scenario) else _owners(state)


def _owners(state: Thing | None) -> Sequence[str | None]:
    match state:
        case Character():
            return [state.id]
        case Asset():
            return [state.holder]
        case Lien():
            return state.parties
        case World():
            return [state.ruler]
    return []


class _AsKnown(Past):
    """The end of a story, with each Asset as the viewer knows it."""

    def __init__(self, view: ViewerFilter, timeline: Timeline) -> None:
        super().__init__(timeline, END)
        self._view = view

    def many(self, things: Sequence[str]) -> list[Thing]:
        return [self._view.as_known(thing, self) for thing in super().many(things)]


def _lost(was: Thing | None, now: Thing | None, own: set[str]) -> results.Change:
    """Tell of a thing that was the viewer's and has passed out of their sight, with nothing of what it is today."""
    assert isinstance(was, Character | Asset | Lien | World)
    if now is None:
        text = f"“{was.name}” is no longer on record."
        return {"id": was.id, "field": "exists", "before": True, "after": False, "text": text}
    field = next((role for role in ("holder", "bearer", "owed_to") if getattr(was, role, None) in own), "parties")
    before = list(getattr(was, field)) if field == "parties" else getattr(was, field)
    return {"id": was.id, "field": field, "before": before, "after": None, "text": f"“{was.name}” is no longer yours."}


def _cause(view: ViewerFilter, thing: str, number: int) -> str | None:
    """Say why an entry changed a thing: the battle or the reason behind it, or the correction that struck it."""
    transaction, entry = view.transaction, view.transaction.entry(number)
    if not (view.sees_whole(entry) and any(event.subject == thing for event in view.events(entry))):
        return None
    battle, reason = _battle(view, entry), entries.reason(view, entry)
    if (striker := transaction.struck.get(number)) is not None:
        if not view.sees_why_struck(number, striker):
            return None
        reason = entries.reason(view, transaction.entry(striker))
        fate = "corrected" if transaction.successor(number) else "set aside"
        cause = f"The outcome of {battle} was {fate}" if battle else "The record was corrected"
    elif battle:
        cause = f"That came of {battle}"
    elif (succeeded := entry.first(CharacterSucceeded)) and thing != succeeded.character:
        cause = f"It went with the estate of {view.name(succeeded.character)}"
    elif (stated := entries.cause(view, entry)) and (battle := _battle(view, transaction.entry(stated))):
        cause = f"That followed from {battle}"
    elif entry.header.place:
        cause = "The record was corrected"
    else:
        return reason and sentence(f"The reason given: {reason}")
    return sentence(f"{cause}: {reason}") if reason else f"{cause}."


def _battle(view: ViewerFilter, entry: Entry) -> str | None:
    outcome = entry.first(ScenarioResolved) or entry.first(WinSettled)
    return f"“{view.name(outcome.scenario)}”" if outcome else None
