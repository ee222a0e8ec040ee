"""A briefing for a player who has been away: what changed, what they learned, what they have, and what waits."""

from collections.abc import Iterator

from campaign import results
from campaign.difference_lines import difference_lines
from campaign.ledger.things import Note, in_id_order, is_overdue
from campaign.store.story.timeline import Timeline
from campaign.views.documents.sessions import Session, Sessions
from campaign.views.documents.sources import ReportSources
from campaign.views.history.own_changes import OwnChange, knowledge_then, own_changes, ruling_for
from campaign.views.history.sentences import due_terms
from campaign.views.scenarios.pools import open_choices
from campaign.views.scenarios.scenarios import terms_of
from campaign.views.things import things
from campaign.views.things.captors import captor
from campaign.views.things.information import information_owed, information_words
from campaign.views.things.revelations import revelation
from campaign.views.visibility.disclosures import secrets_at_stake
from campaign.views.visibility.known_things import KnownThings
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat import consent
from combat.refusal import listing
from combat.scenario import Scenario
from reports.documents.document import Block, Document, Heading, Outline, Paragraph, Text

# The most entries that a desk looks back over, so that it stays quick in a campaign that keeps no play sessions.
_LATEST = 500


def default_session(sessions: Sessions) -> Session:
    """Find the latest play session that has an entry besides its start."""
    played = (each for each in reversed(sessions.all) if sessions.entries_in(each)[1:] or sessions.filed_during(each))
    return next(played, sessions.all[0])


def period(session: Session) -> str:
    return f"since play session {session.number} began" if session.number else "since the beginning"


def section(heading: str, lines: list[Text], otherwise: str) -> Iterator[Block]:
    yield Heading(heading)
    yield Outline([(0, line) for line in lines]) if lines else Paragraph(otherwise)


def briefing(sources: ReportSources, since: Session) -> tuple[Document, list[results.Change]]:
    """Make the viewer's briefing, and give its changes as a difference too."""
    view, own = sources.view, in_id_order(sources.view.viewer or ())
    news, changes = _news(view, min(sources.sessions.entries_in(since)))
    blocks: list[Block] = [
        Paragraph(
            f"The Directorate notes your absence, which was foreseen. This is what concerns you {period(since)}."
        ),
        *news,
        *section("What you hold, owe and are owed", list(_holdings(view, own)), "Nothing is entered in your name."),
        *section("What waits for you", list(_waiting(view, own)), "Nothing, so far."),
    ]
    title = f"For {listing(map(view.name, own)) or 'the public'}"
    return Document("Briefing", "briefing", title, blocks), changes


def latest_changes(view: ViewerFilter) -> list[Block]:
    """Give the part of a briefing that a player's desk does not have in its own form."""
    sessions = Sessions(view.transaction)
    return _news(view, max(min(sessions.entries_in(default_session(sessions))), view.at - _LATEST))[0]


def _news(view: ViewerFilter, first: int) -> tuple[list[Block], list[results.Change]]:
    """Tell what has changed for the viewer and what they have learned, since just before an entry was written."""
    then = view.transaction.timeline(view.transaction.story_as_of(max(first - 1, 1)))
    knew = knowledge_then(view, then)
    changes = list(own_changes(view, knew, then))
    changed = (" ".join([*_lines(each.items), *each.causes]) for each in changes)
    lines: list[Text] = [*_rulings(view, first, changes), *changed]
    blocks = [
        *section("What changed for you", lines, "Nothing. Do not grow used to it."),
        *section("What you learned", list(_learned(view, knew, then)), "Nothing that you did not know."),
    ]
    return blocks, [item for each in changes for item in each.items]


def _rulings(view: ViewerFilter, first: int, told: list[OwnChange]) -> Iterator[str]:
    """Tell of each ruling since an entry, newest first, with what it changed that is not already `told`.

    That is the viewer's battles, and whatever they have gained and lost again since then.
    """
    said = {line for each in told for line in (*each.causes, *(item["text"] for item in each.items))}
    for entry in view.transaction.entries(range(view.at, first - 1, -1)):
        if ruling := ruling_for(view, entry):
            untold = [line for line in (*_lines(ruling.items), *ruling.kept) if line not in said]
            if untold or ruling.headline not in said:
                yield " ".join([ruling.headline, *untold])


def _lines(items: list[results.Change]) -> list[str]:
    """Word a thing's changes. That an Asset is missing says all that is known of its holder."""
    missing = any((item["field"], item["after"]) == ("status", "missing") for item in items)
    return difference_lines([item for item in items if not (missing and item["field"] == "holder")])


def _learned(view: ViewerFilter, knew: KnownThings, then: Timeline) -> Iterator[str]:
    own = view.viewer or frozenset()
    for thing in secrets_at_stake(view.transaction, then):
        state = view.transaction.get(thing)
        news = (view.sees(thing) and not knew.sees(thing)) or (view.knows(thing) and not knew.knows(thing))
        if news and not (isinstance(state, Note) and state.by in own):
            tellers = [told.by for _, told in view.tellings(thing) if told.by and not own.isdisjoint(told.to)]
            named = listing(view.name(who) for who in dict.fromkeys(tellers) if who != getattr(state, "by", None))
            source = (
                " Everyone knows it now." if view.public().knows(thing) else named and f" You have it from {named}."
            )
            yield revelation(view, thing) + source


def _holdings(view: ViewerFilter, own: list[str]) -> Iterator[str]:
    for who in own:
        assets = things.assets_of(view, who)
        yield from (f"{view.name(who)} holds {asset.name}: {things.asset_note(asset)}." for asset in assets)
    for prisoner in map(view.transaction.character, in_id_order(view.transaction.prisoners())):
        if (held_by := captor(view, prisoner)) in own:
            yield f"{view.name(held_by)} holds {prisoner.name} prisoner."
    liens = {lien.id: lien for who in own for lien in things.liens_of(view, who)}
    yield from (f"“{lien.name}”: {things.lien_note(view, lien)}." for lien in liens.values())


def _waiting(view: ViewerFilter, own: list[str]) -> Iterator[str]:
    for lien in filter(due_terms, things.liens_borne(view, own)):
        late = "overdue: it fell " * is_overdue(lien, view.transaction.game)
        yield f"“{lien.name}” is {late}{due_terms(lien)}."
    yield from (information_words(view, owed) for owed in information_owed(view))
    for s in view.transaction.many(view.refs(view.transaction.loose_ends())):
        if isinstance(s, Scenario) and not set(own).isdisjoint(s.participants):
            yield from (f"“{view.name(s.id)}”: {awaited}." for awaited in _awaited(view, s, own))


def _awaited(view: ViewerFilter, s: Scenario, own: list[str]) -> Iterator[str]:
    if s.retrial:
        yield "it is being tried again"
    if not s.closed:
        terms = terms_of(view, s)
        if terms and not set(own).isdisjoint(consent.awaited(s, terms)):
            yield f"{view.name(terms.by)} offers “{terms.terms}”, and waits for your answer"
        else:
            yield f"it is still {s.state}"
        for claim in s.claims:
            if not set(own).isdisjoint(consent.opponents_of(s, claim.character)):
                yield f"{view.name(claim.character)} claims {claim.points:+} for “{claim.reason}”, which you can answer"
    yield from (f"{view.name(winner)} may {words}" for winner, _, words in open_choices(view, s) if winner in own)
