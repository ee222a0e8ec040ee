"""Gather an evening, as its reader knows it, for the Directorate to tell as a story."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign import results
from campaign.history.places import find_session, fought, lost_resolutions
from campaign.ledger import events as le
from campaign.ledger.things import WARS, Character, Lien, Note, World, is_overdue
from campaign.store.journal.entry import Entry
from campaign.store.story.order import END, Place, just_before
from campaign.store.story.timeline import PlaySession
from campaign.views.documents import battle_accounts
from campaign.views.documents.acts import acts_of
from campaign.views.documents.rulings import ruling_of
from campaign.views.history import entries
from campaign.views.things import calendar
from campaign.views.things.captors import captor
from campaign.views.visibility.copies import report
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.events import ScenarioAbandoned, ScenarioEvent, ScenarioResolved, WinSettled
from combat.scenario import Scenario
from reports.documents import recap
from reports.documents.evening import Act, Battle, Business, Debt, Evening, Matter, Order, Outlook, Remark, Ruling
from reports.documents.retelling import label_of
from reports.voice.light import years_for


def recap_result(view: ViewerFilter, number: int | None, form: str) -> results.Report:
    told = recap.recap(evening(view, number))
    text = "\n\n".join(recap.render(told, form))
    return report(view, "recap", told.heading, form, text)


class War(NamedTuple):
    """A war, which was not running before the place `since`, nor after `until`."""

    lien: str
    since: Place
    until: Place


def all_wars(view: ViewerFilter) -> list[War]:
    transaction, found = view.transaction, []
    for entry in transaction.entries(transaction.entries_beginning_wars()):
        for lien in {event.subject or "" for event in entry.events if isinstance(event, le.LienEvent)}:
            places = [transaction.story.place(number) for number, _ in transaction.today.events(lien)]
            running = getattr(transaction.get(lien), "status", None) == "active"
            found.append(War(lien, places[0], END if running else places[-1]))
    return found


def evening(view: ViewerFilter, number: int | None = None, wars: Sequence[War] | None = None) -> Evening:
    """Gather a play session's story, and what it left hanging.

    By default it is the latest; or the one before, if the latest has nothing to tell yet. Many can share `all_wars`.
    """
    timeline, wars = view.transaction.today, all_wars(view) if wars is None else wars
    *earlier, latest = timeline.sessions
    gathered = Gathering(view, latest if number is None else find_session(timeline, number))
    if number is None and earlier and earlier[-1].number and not any(map(recap.weight, gathered.evening.matters)):
        gathered = Gathering(view, earlier[-1])
    session = gathered.session
    named = gathered.named() + [war.lien for war in wars if war.since < session.end <= war.until]
    outlook = _outlook(view, session, named, gathered.fought)
    public = _outlook(gathered.public, session, named, gathered.fought) if gathered.public else None
    return gathered.evening._replace(outlook=outlook, public_outlook=public)


class Gathering:
    """Reads one play session's `entries` into an `evening`.

    It also notes the battles `fought`, and the `rulings` in full. Unless the reader is the `public`, each matter is
    compared with theirs.
    """

    def __init__(self, view: ViewerFilter, session: PlaySession) -> None:
        self._view, self.session = view, session
        self.public = None if view.viewer == frozenset() else view.public()
        transaction, story = view.transaction, view.transaction.story
        written = list(transaction.entries(story.between(session.start, session.end, transaction.head)))
        told = [entry for entry in written if not _is_talk(entry)]
        transaction.many(list({thing for entry in told for event in entry.events for thing in event.things()}))
        self._standing = [entry for entry in written if story.counts(entry.number)]
        self.entries = [entry for entry in told if story.counts(entry.number)]
        self.fought: list[Scenario] = []
        self.rulings: list[Ruling] = []
        self._matters: list[Matter] = []
        self._last_battle: str | None = None  # the scenario of the last matter, if that is a battle
        secrets = set()
        for entry in told:
            if matter := _matter(view, session, entry):
                self._add(entry, matter)
                if self.public and matter != _matter(self.public, session, entry):
                    secrets.add(len(self._matters) - 1)
        self.evening = Evening(session.number, session.title, session.year, tuple(self._matters), secrets=secrets)

    def named(self) -> list[str]:
        seen = (event for entry in self._standing if entry.kind == "play" for event in self._view.events(entry))
        return self._view.refs({thing for event in seen for thing in event.things()})

    def _add(self, entry: Entry, matter: Matter) -> None:
        """Add a matter to the evening. A winner's further choice joins its battle, if nothing came between."""
        view, act, last = self._view, entry.act, self._matters[-1] if self._matters else None
        settled = isinstance(act, WinSettled) and act.scenario == self._last_battle and view.sees_whole(entry)
        if settled and isinstance(last, Battle) and isinstance(matter, Business):
            fates = {each.what for each in matter.acts if each.kind == "dealt_world"}
            standing = (each for each in last.acts if each.kind != "dealt_world" or each.what not in fates)
            self._matters[-1] = last._replace(acts=(*standing, *matter.acts))
            return
        self._last_battle = None
        if isinstance(act, ScenarioResolved) and isinstance(matter, Battle) and matter.method != "struck":
            self._last_battle = act.scenario
            self.fought.append(view.transaction.scenario(act.scenario))
        if entry.ruling and isinstance(matter, Ruling):
            self.rulings.append(matter)
            if entry.kind == "correction" and _is_in(view, self.session, entry.ruling.about):
                matter = matter._replace(changes=(), instead=())  # what now stands has been told at its place
        self._matters.append(matter)


def _matter(view: ViewerFilter, session: PlaySession, entry: Entry) -> Matter | None:
    """Tell what one of a play session's entries adds to its story."""
    if not view.events(entry):
        return None
    act = entry.act
    state = view.state(act.subject) if act.subject and view.sees_whole(entry) else None
    if isinstance(act, ScenarioResolved) and isinstance(state, Scenario):
        return _battle(view, state, entry)
    if not view.transaction.story.counts(entry.number):
        return None
    if entry.ruling and (ruling := ruling_of(view, entry)):
        return ruling
    match act, state:
        case ScenarioAbandoned(), Scenario(reopened=True) as s:
            return Business((Act("dropped", label_of(view.name(s.id))),))
        case ScenarioAbandoned(), Scenario() as s:
            return battle_accounts.abandoned(view, s) if s.participants else None
        case le.NoteWritten() | le.SecretRevealed(), Note() as note:
            revealed = isinstance(act, le.SecretRevealed)
            told = not note.removed and (revealed or not _came_out(view, note))
            to = tuple(view.name(who) for e in view.events(entry) if isinstance(e, le.SecretTold) for who in e.to)
            by, on = view.name(note.by) if note.by else None, tuple(map(view.name, note.on))
            return Remark(by, note.text, revealed, to, on) if told else None
        case le.SecretRevealed(), Scenario() as s if s.outcome and not _is_in(view, session, s.outcome.entry):
            outcome, *later = view.transaction.entries([s.outcome.entry, *(e.entry for e in s.outcome.settlements)])
            battle = battle_accounts.account(view, s, outcome)
            settled = (act for each in later if not _is_in(view, session, each.number) for act in acts_of(view, each))
            return battle._replace(acts=(*battle.acts, *settled), revealed=True, dispatch="")
    return _business(view, entry) if entry.kind == "play" else None


def _is_in(view: ViewerFilter, session: PlaySession, entry: int) -> bool:
    return session.start <= view.transaction.story.place(entry) < session.end


def _came_out(view: ViewerFilter, note: Note) -> bool:
    """Tell whether a note has been revealed. It is then news of that evening, and not of its own."""
    steps = view.transaction.events_of(note.id)
    return any(isinstance(event, le.SecretRevealed) and view.transaction.stands(entry) for entry, event in steps)


def _battle(view: ViewerFilter, s: Scenario, entry: Entry) -> Battle | None:
    """Tell a battle where its outcome took effect. One that was struck leaves the attack, where it was made."""
    lost = lost_resolutions(view.transaction, view.transaction.today, s)
    if view.transaction.story.counts(entry.number):
        return battle_accounts.account(view, s, entry)._replace(again=bool(lost))
    return battle_accounts.account(view, s, entry) if lost[:1] == [entry.number] else None


def _business(view: ViewerFilter, entry: Entry) -> Business | None:
    """Tell what was done outside a battle."""
    settled, because = entry.first(WinSettled) if view.sees_whole(entry) else None, entries.cause(view, entry)
    cause = settled or (view.transaction.entry(because).first(ScenarioResolved) if because else None)
    acts, reason = acts_of(view, entry), None if entry.header.place else entries.reason(view, entry)
    return Business(acts, view.name(cause.scenario) if cause else "", reason or "") if acts else None


def _is_talk(entry: Entry) -> bool:
    """Tell whether an entry is only a step on the way to an outcome, with no stated cause."""
    steps = (isinstance(event, ScenarioEvent) and not isinstance(event, ScenarioAbandoned) for event in entry.events)
    return all(steps) and not entry.header.because


def _orders(view: ViewerFilter, session: PlaySession, scenarios: Sequence[Scenario]) -> Iterator[Order]:
    transaction = view.transaction
    for s in scenarios:
        if view.sees(s.id) and s.world and s.outcome and not s.scene and session.year is not None:
            world = transaction.today.after(fought(transaction, transaction.today, s)).get(s.world)
            logged = session.year if s.outcome.year is None else s.outcome.year
            arrives = logged + years_for(world.distance if isinstance(world, World) else 0, 1)
            if arrives > session.year:
                yield Order(view.name(s.world), arrives)


def _outlook(view: ViewerFilter, session: PlaySession, named: list[str], told: Sequence[Scenario]) -> Outlook:
    """Gather the wars, and what the evening touched, as it left them.

    The latest adds whatever else is pending today.
    """
    transaction = view.transaction
    if session.end == END:
        overdue = (lien.id for lien in calendar.overdue(view))
        named = [*named, *transaction.loose_ends(transaction.head), *transaction.prisoners(), *overdue]
    ledger = transaction if session.end == END else transaction.today.at(just_before(session.end))
    things = ledger.many(view.refs(thing for thing in named if thing[0] in "CLS"))
    living = [each for each in things if isinstance(each, Character) and "dead" not in each.conditions]
    scenarios = [each for each in things if isinstance(each, Scenario)]
    liens = [each for each in things if isinstance(each, Lien) and each.status == "active"]
    owed = [lien for lien in liens if lien.kind not in ("pact", *WARS)]
    reopened = (transaction.scenario(s.id) for s in scenarios if not s.closed)
    settled = {s.id for s in reopened if s.reopened and s.closed}  # judged again on a later evening
    captors = ((who, captor(view, who)) for who in living if "captured" in who.conditions)
    return Outlook(
        dying=tuple(view.name(who.id) for who in living if "critical" in who.conditions),
        unfinished=tuple(view.name(s.id) for s in scenarios if not s.closed and s.id not in settled),
        disputed=tuple(view.name(s.id) for s in scenarios if s.outcome and s.outcome.dispute is not None),
        overdue=tuple(_debt(view, lien) for lien in owed if is_overdue(lien, ledger.game)),
        prisoners=tuple((view.name(who.id), view.name(by) if by else None) for who, by in captors),
        wars=tuple(view.name(lien.id) for lien in liens if lien.kind in WARS),
        orders=tuple(_orders(view, session, told)),
    )


def _debt(view: ViewerFilter, lien: Lien) -> Debt:
    return Debt(view.name(lien.id), view.name(lien.bearer), view.name(lien.owed_to) if lien.owed_to else None)
