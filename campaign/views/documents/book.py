"""The book of the campaign, which a group prints when it ends."""

from collections.abc import Iterator

from campaign.ledger.things import WARS, Lien
from campaign.views.dispatches.facts import advisory
from campaign.views.documents import book_lists, lien_reports
from campaign.views.documents.blocks import figure
from campaign.views.documents.engagements import Engagement
from campaign.views.documents.recaps import Gathering
from campaign.views.documents.sessions import Session
from campaign.views.documents.sources import ReportSources
from campaign.views.documents.turning_points import TurningPoints
from campaign.views.things import calendar
from campaign.views.things.thing_results import visible
from reports.documents import book, recap, retelling
from reports.documents.document import Block, Document, Heading, Paragraph, Table, counted
from reports.documents.evening import Battle, Evening
from reports.english import listing
from reports.voice.wording import word

_TURNING_POINTS, _ERRATUM_CHANGES = 7, 12
_SESSIONS_AT_ONCE = 50


def book_of(sources: ReportSources, since: Session | None) -> Document:
    """Make the book. With `since` its story starts at that play session; the people and the ledger are today's."""
    view, transaction, turning = sources.view, sources.transaction, TurningPoints(sources.view)
    sessions = sources.sessions.all[sources.sessions.all.index(since) if since else 0 :]
    chapters, errata = [], list[Block]()
    for done, session in enumerate(sessions, 1):
        if done % _SESSIONS_AT_ONCE == 0:
            transaction.forget()
        gathered = Gathering(view, session)
        turning.read(gathered.entries)
        if session.number or any(map(recap.weight, gathered.evening.matters)):
            chapters.append(_chapter(sources, gathered.evening))
        errata += _errata(gathered)
        transaction.progress("Writing the chapters", done, len(sessions))
    liens = sources.every(Lien)
    wars = [lien for lien in liens if lien.kind in WARS and _ran_since(sources, lien, sessions[0])]
    after = [
        book.Part("The wars", [block for war in wars for block in _war(sources, war)]),
        book.Part("The turning points", list(_turning_points(sources, turning))),
        book.Part("The ledger as it was left", list(book_lists.ledger(sources, liens))),
        book.Part("Still in flight", _in_flight(sources)),
        book.Part("Errata", errata),
    ]
    before = book.Part("The powers and the people", list(book_lists.powers(sources)))
    names = [sources.name(thing) for kind in "CWA" for thing in visible(view, kind)] + [war.name for war in wars]
    return book.bound(transaction.game.title, before, chapters, after, names)


def _chapter(sources: ReportSources, evening: Evening) -> book.Chapter:
    """Make a chapter, with its weightiest dispatch. That does not say how or when it was filed."""
    battles, dispatch = [each for each in evening.matters if isinstance(each, Battle) and each.dispatch], None
    if battles:
        facts = advisory(sources.view, max(battles, key=recap.weight).dispatch)
        dispatch = word(facts._replace(late=None, redated=False, judged_again=False, kept=False))
    return book.Chapter(evening.number, evening.year, recap.recap(evening), dispatch)


def _errata(gathered: Gathering) -> list[Block]:
    told = [Paragraph(" ".join(retelling.ruling_sentences(each, _ERRATUM_CHANGES))) for each in gathered.rulings]
    return [Heading(f"Ruled in {recap.session_words(gathered.session.number)}"), *told] if told else []


def _ran_since(sources: ReportSources, war: Lien, first: Session) -> bool:
    ended = lien_reports.ending_of(sources, war)
    return ended is None or sources.place(ended) >= first.start


def _war(sources: ReportSources, war: Lien) -> Iterator[Block]:
    battles = lien_reports.battles_of(sources, war)
    yield Heading(war.name)
    yield lien_reports.course_of(sources, war, battles)
    yield Table("", ("Year", "Battle"), [(figure(each.year), f"{_told(sources, each)}.") for each in battles])


def _told(sources: ReportSources, battle: Engagement) -> str:
    sides = (listing([sources.name(who) for who in side]) for side in (battle.pursuers, battle.opponents))
    at = f", at {sources.name(battle.world)}" if battle.world else ""
    result = battle.result[0].lower() + battle.result[1:]
    return f"{retelling.label_of(battle.moment.scenario.text)}: {' against '.join(filter(None, sides))}{at}; {result}"


def _turning_points(sources: ReportSources, turning: TurningPoints) -> Iterator[Block]:
    points = turning.greatest(_TURNING_POINTS)
    if not points:
        yield Paragraph("No later play rests on any one battle.")
    for battle in sources.engagements.among(points):
        count, through = points[battle.id]
        means = f", through {retelling.named([sources.name(thing) for thing in through])}" if through else ""
        when = sources.sessions.of(battle.entry).words
        yield Paragraph(f"In {when}, {_told(sources, battle)}. Afterwards {counted(count, 'act')} rested on it{means}.")


def _in_flight(sources: ReportSources) -> list[Block]:
    coming = (item for item in calendar.upcoming(sources.view) if item["kind"] in book_lists.TO_COME)
    return [Table("", ("Year", "What is to come"), [(figure(item["year"]), item["text"]) for item in coming])]
