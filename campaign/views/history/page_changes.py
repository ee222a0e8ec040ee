"""What the latest entries concern, so that only the pages which show it are read again.

The table listens as a facilitator, so a facilitator's answer must cover every page that any player's does.
"""

from collections.abc import Iterator, Sequence

from campaign import results
from campaign.ledger import events as le
from campaign.ledger.headings import MOVED_IN_SECRET
from campaign.ledger.things import Note, Thing, in_id_order, parties
from campaign.store.journal.entry import Entry, Strike
from campaign.store.story.order import END
from campaign.views.history import entries
from campaign.views.visibility.known_things import KnownThings
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.events import FacilitatorCalled, ResolutionDisputed, ResolutionUpheld, ScenarioPaused

# Stands among the things when a facilitator has been sent for, which each of their pages tells of.
CALLS = "!"
_CALLING = FacilitatorCalled | ScenarioPaused | ResolutionDisputed
_TRACED = 200
_SWEEPING = (
    *(Strike, le.GameEvent, le.ThingRenamed, le.FactionAdded, le.FactionEdited),
    *(le.CharacterAdded, le.CharacterEdited, le.CharacterSucceeded, le.CharacterRetired, le.CharacterRecalled),
    *(le.SecretConcealed, le.SecretRevealed, le.SecretTold, ResolutionUpheld),
)


def changes(view: ViewerFilter, after: int) -> results.PageChanges:
    """List what the entries after one concern.

    If something has passed out of the viewer's sight, the change is sweeping and that thing is not named.
    """
    head = view.transaction.head
    if not 0 <= head - after <= _TRACED:
        return {"entries": head, "things": [], "sweeping": True}
    since = list(view.transaction.entries(range(after + 1, head + 1)))
    sweeping = any(isinstance(event, _SWEEPING) for entry in since for event in view.events(entry))
    sweeping = sweeping or _alters_what_is_seen(view, [entry for entry in since if entry.is_bookkeeping])
    sweeping = sweeping or _knows_otherwise(view, since, after)
    seen_before = [] if sweeping else _as_seen_before(view, since, after)
    found = {thing for entry in since for thing in entries.things(view, entry)}
    found.update(view.refs(subject for subject in _subjects(since) if subject[0] == "E"))
    now = list(map(view.as_known, view.transaction.many([thing for thing in found if thing[0] in "ALES"])))
    still_seen = [thing for thing in seen_before if view.sees(thing.id)]
    # Any change to a secret may change who knows of it, and so of the notes on it.
    sweeping |= still_seen != seen_before or any(getattr(thing, "secret", False) for thing in now)
    for thing in (*now, *still_seen):  # a change to it is also one to those whose it is, and to what a note is on
        found.update(view.refs(parties(thing)), view.refs(thing.on) if isinstance(thing, Note) else ())
    called = view.viewer is None and any(isinstance(entry.act, _CALLING) for entry in since)
    return {"entries": head, "things": [*in_id_order(found), *[CALLS] * called], "sweeping": sweeping}


def _alters_what_is_seen(view: ViewerFilter, undos: Sequence[Entry]) -> bool:
    """Tell whether undos or the like concern a thing that the viewer sees. They never see the entries themselves."""
    return any(map(view.knows, _subjects([*undos, *_listed(view, undos)])))


def _knows_otherwise(view: ViewerFilter, since: Sequence[Entry], after: int) -> bool:
    """Whether unseen entries have taken an Asset from the viewer's sight, or back, or struck a telling of theirs."""
    if view.viewer is None:
        return False
    transaction, listed = view.transaction, _listed(view, since)
    told = {each.thing for entry in listed if (each := view.telling_as_known(entry.first(le.SecretTold)))}
    moved = set(_subjects([*since, *listed])).intersection(transaction.filed(MOVED_IN_SECRET))
    if not (told or moved):
        return False
    then = KnownThings(transaction, view.viewer, transaction.timeline(transaction.story_as_of(after)))
    return any(then.tellings(thing) != view.tellings(thing) for thing in told) or any(
        view.sees(asset) and then.as_known(then.record.get(asset)) != view.as_known(transaction.get(asset))
        for asset in moved
    )


def _listed(view: ViewerFilter, since: Sequence[Entry]) -> list[Entry]:
    """The entries that these strike or restore."""
    strikes = filter(None, (entry.first(Strike) for entry in since))
    return list(view.transaction.entries(sorted({n for strike in strikes for n in (*strike.struck, *strike.restored)})))


def _as_seen_before(view: ViewerFilter, since: Sequence[Entry], after: int) -> list[Thing]:
    """The earlier state of each changed thing that may since have left a page, if the viewer could see that state.

    Those are the things that they don't see now, and Liens, since an edit does not name the guarantor whom it releases.
    """
    transaction = view.transaction
    new = {event.subject for entry in since for event in entry.events if event.creates}
    changed = {*_subjects([*since, *_listed(view, since)])} - new
    doubtful = [thing for thing in changed if thing[0] == "L" or not view.sees(thing)]
    earlier = transaction.timeline(transaction.story_as_of(after)).at(END).many(doubtful) if doubtful else []
    return [
        thing for thing in earlier if view.could_see(thing, after) and not (isinstance(thing, Note) and thing.removed)
    ]


def _subjects(some: Sequence[Entry]) -> Iterator[str]:
    return (event.subject for entry in some for event in entry.events if event.subject)
