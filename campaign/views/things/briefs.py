"""The ledger's lists with each thing in brief. They are read as needed, so that a page costs what it shows."""

from collections.abc import Iterable, Iterator
from heapq import merge

from campaign import results
from campaign.ledger.headings import MOVED_IN_SECRET, NOTES, naming
from campaign.ledger.things import WARS, Asset, Character, Described, Lien, Note, Thing, World, is_overdue
from campaign.store.derived.list_orders import position
from campaign.store.story.timeline import PlaySession
from campaign.views.search_terms import SearchTerms, people_and_places
from campaign.views.things import things
from campaign.views.things.lists import number_in
from campaign.views.visibility.lookup import find
from campaign.views.visibility.scenario_names import title_from
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.refusal import listing
from combat.scenario import Scenario

LISTS = ("characters", "factions", "worlds", "assets", "liens", "wars", "scenarios", "notes", "sessions")
_NAMED, _NOTE_TITLE = 6, 120
_UNREMARKABLE = ("held", "intact", "resolved")


def listed(
    view: ViewerFilter, name: str, *, after: str | None = None, on: str | None = None, terms: SearchTerms | None = None
) -> Iterator[results.Brief]:
    """List named things by name and the rest newest first, from just `after` one. Notes may be those `on` a thing."""
    if name == "sessions":
        below = number_in(after, "P") if after else None
        played = (each for each in view.timeline.sessions[:0:-1] if below is None or each.number < below)
        return (
            brief for brief in map(_session, played) if not terms or terms.found_in([brief["title"], brief["detail"]])
        )
    found = view.existing(_ids(view, name, after, on))
    if name == "notes":
        found = (note for note in found if isinstance(note, Note) and not note.removed and on in (None, *note.on))
    return (brief(view, thing) for thing in found if not terms or holds(view, thing, terms))


def _ids(view: ViewerFilter, name: str, after: str | None, on: str | None) -> Iterable[str]:
    transaction = view.transaction
    if kind := {"notes": "E", "liens": "L", "scenarios": "S"}.get(name):
        below = number_in(after, kind) if after else None
        if kind == "E":
            return transaction.newest_filed(kind, [naming(kind, on) if on else NOTES], below)
        return transaction.newest_ids(kind, below)
    last = view.state(find(view, after, "CALW", struck=True)) if after else None
    ids = transaction.in_list(name, last)
    return _in_known_order(view, ids, last) if name == "assets" and view.viewer is not None else ids


def _in_known_order(view: ViewerFilter, ids: Iterator[str], last: Thing | None) -> Iterator[str]:
    """Put each missing Asset where the name that the viewer knows belongs, and not where a new one does."""

    def place(asset: str) -> str:
        state = view.get(asset)
        return (state and position(state)) or ""

    moved = view.transaction.many(list(view.transaction.filed(MOVED_IN_SECRET)))
    renamed = {each.id for each in moved if getattr(each, "former", ()) and view.sees(each.id)}
    if not renamed:
        return ids
    later = sorted((asset for asset in renamed if last is None or place(asset) > place(last.id)), key=place)
    return merge((asset for asset in ids if asset not in renamed and view.sees(asset)), later, key=place)


def holds(view: ViewerFilter, thing: Thing, terms: SearchTerms) -> bool:
    """Whether a search finds a thing that the viewer knows of, by the words, people and worlds that they may read."""
    return terms.found_in(_words(view, thing), thing.id)


def _words(view: ViewerFilter, thing: Thing) -> Iterator[str | None]:
    if isinstance(thing, Described):
        yield from (thing.name, *thing.former, thing.about, *(text for field in thing.details for text in field))
    match thing:
        case Character():
            yield from (
                thing.player,
                *thing.tags,
                *map(view.name, view.refs([*thing.members, thing.leader or thing.id])),
            )
        case Asset():
            yield _detail(view, thing)
        case Lien():
            yield from (_detail(view, thing), view.name(view.ref(thing.world)))
        case World():
            yield view.name(thing.ruler)
        case Note():
            yield from (thing.text, *map(view.name, (thing.by, *thing.on)))
        case Scenario():
            yield from (view.name(thing.id), *thing.former, thing.scale, *people_and_places(view, thing))
            yield from (each.text for each in thing.win_conditions)
            yield from (each.text for each in thing.story)
            yield from (each.text for each in thing.beats)
            yield from (each.reason for each in thing.advantages)
            yield thing.proposal.terms if thing.proposal else None
            yield thing.scene.opponent if thing.scene else None


def brief(view: ViewerFilter, thing: Thing) -> results.Brief:
    marks: list[str | None] = []
    match thing:
        case Character():
            kind, marks = "faction" if thing.is_faction else "character", [*thing.conditions, "retired" * thing.retired]
        case Asset():
            kind, marks = "asset", [thing.status]
        case Lien():
            kind, marks = thing.kind, ["overdue" * is_overdue(thing, view.ledger.game), _ending(thing)]
        case World():
            kind, marks = "world", [thing.condition]
        case Scenario():
            kind, marks = "scene" if thing.scene else f"{thing.scale} fight", [thing.state]
        case _:
            kind = "note"
    secret = not view.public().sees(thing.id) or getattr(thing, "secret", False)
    return {
        "id": thing.id,
        "kind": kind,
        "title": title_from(thing.text, _NOTE_TITLE) if isinstance(thing, Note) else view.name(thing.id),
        "detail": _detail(view, thing),
        "marks": [mark for mark in ("secret" * secret, *marks) if mark and mark not in _UNREMARKABLE],
    }


def _ending(lien: Lien) -> str | None:
    return None if lien.status == "active" else "ended" if lien.kind in WARS else lien.how or lien.status


def _detail(view: ViewerFilter, thing: Thing) -> str:
    parts: Iterable[str | None] = ()
    match thing:
        case Character(is_faction=True):
            parts = [f"Led by {view.name(thing.leader) or 'nobody'}"]
        case Character():
            parts = thing.player and f"Played by {thing.player}", *thing.tags
        case Asset():
            parts = view.name(thing.holder), things.asset_note(thing)
        case Lien():
            parts = [things.lien_note(view, thing)]
        case World():
            parts = f"{thing.distance:,} light-years out", thing.ruler and f"ruled by {view.name(thing.ruler)}"
        case Scenario():
            parts = listing(map(view.name, thing.participants[:_NAMED])), thing.world and f"at {view.name(thing.world)}"
        case Note():
            parts = [f"By {view.name(thing.by) or 'the facilitator'}"]
    return " · ".join(filter(None, parts))


def _session(session: PlaySession) -> results.Brief:
    return {
        "id": f"P{session.number}",
        "kind": "session",
        "title": f"Play session {session.number}" + (f": {session.title}" if session.title else ""),
        "detail": " · ".join(str(each) for each in (session.year, session.date) if each is not None),
        "marks": [],
    }
