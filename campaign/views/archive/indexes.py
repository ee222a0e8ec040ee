"""Everything that has a page in the archive, and the ways in: the front page, the lists and the search."""

from collections.abc import Iterable, Iterator, Sequence

from campaign import results
from campaign.ledger.things import Asset, Character, Dispatch, Lien, World
from campaign.views.documents import registers
from campaign.views.documents.blocks import debts, engagement_table, figure, lien_table, timeline
from campaign.views.documents.book_lists import TO_COME
from campaign.views.documents.sources import ReportSources
from campaign.views.things import calendar, things
from campaign.views.things.thing_results import visible
from combat.scenario import Scenario
from reports.archive.search import Card, card
from reports.archive.site import CALENDAR, FACTIONS, FOLDERS, HOME
from reports.documents.document import Block, Document, Flag, Heading, Paragraph, Ref, Table, Text, counted, facts
from reports.voice.wording import KINDS

_ON_THE_FRONT_PAGE = 8
# Past this many entries, what has been listed is let go, and fetched again for its page.
_KEPT_IN_MEMORY = 25_000
_COLUMNS = {
    "C": ("Id", "Character", "Particulars"),
    "A": ("Id", "Asset", "Holder", "Terms"),
    "W": ("Id", "World", "Particulars"),
    "D": ("Id", "Dispatch", "When", "Concerning"),
}


def dispatch_title(dispatch: str, kind: str) -> str:
    return f"{KINDS[kind].title()} {dispatch}"


class Indexes:
    """The archive's lists and front page.

    `names` has everything that gets a page. What is `counted_today` can change with any entry.
    """

    def __init__(self, sources: ReportSources) -> None:
        self._sources, self._view = sources, sources.view
        self.sessions = [
            each for each in sources.sessions.all if each.number or len(sources.sessions.entries_in(each)) > 1
        ]
        self.names = {page.to: page.text for each in self.sessions for page in (each.ref, each.recap)}
        self.ids: dict[str, list[str]] = {kind: [] for kind in "CWALSD"}
        self.liens: list[Lien] = []
        self.disputed: list[str] = []
        self.counted_today: list[str] = []
        self._pending: list[str] = []
        self._overturned: set[str] = set()
        self._factions: list[Character] = []
        self._rows: dict[str, Sequence[Text]] = {}
        for kind, ids in self.ids.items():
            for thing in visible(self._view, kind, forgetting=sources.transaction.head > _KEPT_IN_MEMORY):
                ids.append(thing)
                self._note(thing)

    def _note(self, thing: str) -> None:
        sources = self._sources
        match state := self._view.state(thing):
            case Dispatch():
                self.names[thing], self._rows[thing] = "Dispatch", self._dispatch_row(state)
                return
            case Scenario():
                sources.engagements.among([thing])
                disputed = bool(state.outcome and state.outcome.dispute is not None)
                self.disputed += [thing] * disputed
                self.counted_today += [thing] * (disputed or state.outcome is None)
                self._pending += [thing] * bool(disputed or state.retrial or not state.closed)
            case Lien():
                self.liens.append(state)
            case Asset():
                terms = things.asset_note(state) + f"; {state.status}" * (state.status != "held")
                self._rows[thing] = thing, sources.title(thing), sources.maybe(state.holder) or "", terms
            case World():
                self._rows[thing] = thing, sources.title(thing), f"{state.distance:,} light-years, {state.condition}"
            case Character():
                marks = *["faction"] * state.is_faction, *state.tags, *state.conditions, *["retired"] * state.retired
                self._rows[thing] = thing, sources.title(thing), ", ".join(marks)
                self._factions += [state] * state.is_faction
        self.names[thing] = sources.name(thing)
        sources.former(thing)

    def _dispatch_row(self, dispatch: Dispatch) -> Sequence[Text]:
        sources, transaction = self._sources, self._sources.transaction
        restricted = dispatch.scenario and getattr(self._view.state(dispatch.scenario), "secret", False)
        link = Ref(dispatch_title(dispatch.id, dispatch.kind) + " (restricted)" * bool(restricted), dispatch.id)
        stands = transaction.stands(dispatch.entry)
        title: Text = link if stands else [link, " ", Flag("superseded")]
        ruling = None if dispatch.scenario else transaction.entry(dispatch.entry).ruling
        concerning = "An entry in the ledger" if ruling else sources.maybe(dispatch.scenario) or ""
        if dispatch.kind == "correction" and transaction.entry(dispatch.entry).kind == "overturn":
            self._overturned.update(filter(None, (dispatch.id, dispatch.scenario if stands else None)))
        return dispatch.id, title, sources.sessions.when(dispatch.entry), concerning

    def documents(self) -> Iterator[Document]:
        for kind in "PRSDCAW":
            count = len(self.ids.get(kind, self.sessions))
            yield _index(FOLDERS[kind], f"On file: {count:,}.", self._table(kind))
        yield registers.register(self._sources, self.liens)
        yield _index(FACTIONS, f"On file: {len(self._factions):,}.", self._faction_table())
        coming = list(calendar.upcoming(self._view))
        yield _index(CALENDAR, f"Still to come: {len(coming):,}.", _calendar_table("", coming))
        yield Document(HOME, "archive", self._sources.transaction.game.title, self._front_page(coming))

    def cards(self) -> Iterator[Card]:
        """Make the search's cards: whatever the lists say of each thing, under today's names and former ones."""
        for kind in "CWSLAPR":
            for row in self._table(kind).rows:
                yield self._findable(card(row, self._sources.former))
        yield from (self._findable(card(self._rows[dispatch], lambda thing: ())) for dispatch in self.ids["D"])

    def _findable(self, made: Card) -> Card:
        """Let "overturned" find an overturn's dispatch, its battle, and any other whose outcome is struck."""
        overturned = made.key in self._overturned or "outcome struck" in made.particulars
        return made._replace(former=f"{made.former} overturned") if overturned else made

    def _table(self, kind: str) -> Table:
        sources = self._sources
        if kind == "S":
            return engagement_table(sources, sources.engagements.among(self.ids["S"]), "")
        if kind == "L":
            return lien_table(sources, "", self.liens)
        if kind in "PR":
            rows = ((figure(each.year), each.ref if kind == "P" else each.recap) for each in self.sessions)
            return Table("", ("Year", "Play session"), rows)
        return Table("", _COLUMNS[kind], map(self._rows.__getitem__, self.ids[kind]))

    def _faction_table(self) -> Table:
        sources = self._sources
        rows = (
            (each.id, sources.title(each.id), sources.maybe(each.leader) or "", sources.refs(each.members))
            for each in self._factions
        )
        return Table("", ("Id", "Faction", "Leader", "Members"), rows)

    def _front_page(self, coming: Sequence[results.CalendarItem]) -> Iterator[Block]:
        sources, fought = self._sources, self._sources.engagements.among(self.ids["S"])
        played = sum(bool(session.number) for session in self.sessions)
        counts = {folder: len(self.ids[kind]) if kind in self.ids else played for kind, folder in FOLDERS.items()}
        counts |= {FACTIONS: len(self._factions), CALENDAR: len(coming)}
        yield facts(*((key, Ref(f"{count:,}", key)) for key, count in counts.items()))
        if played:
            yield Paragraph(["The story so far ends with ", self.sessions[-1].recap, "."])
        if fought:
            yield Heading("The course of events")
            yield Paragraph(f"The Directorate has foreseen {counted(len(fought), 'engagement')} to date.")
            yield timeline(fought)
        next_up = [item for item in coming if item["kind"] in TO_COME]
        yield _calendar_table("Next in the calendar", next_up[:_ON_THE_FRONT_PAGE])
        if (owing := debts(sources, self.liens)).owed:
            yield Heading("Obligations")
            yield Paragraph(["Every debt is entered in the ", Ref("register of Liens", "Liens"), "."])
            yield owing
        latest = self.ids["D"][: -_ON_THE_FRONT_PAGE - 1 : -1]
        yield Table("Latest dispatches", _COLUMNS["D"], map(self._rows.__getitem__, latest))
        yield engagement_table(sources, sources.engagements.among(self._pending), "Awaiting a decision")


def _index(key: str, opening: str, table: Table) -> Document:
    return Document(key, "index", key, [Paragraph(opening), table])


def _calendar_table(title: str, items: Iterable[results.CalendarItem]) -> Table:
    rows = ((figure(item["year"]), Ref(item["id"], item["id"]), item["text"]) for item in items)
    return Table(title, ("Year", "File", "What is to come"), rows)
