"""Every page of the published archive, one at a time."""

from collections.abc import Iterator, Sequence

from campaign.ledger.headings import naming
from campaign.ledger.things import WARS, Asset, Character, Dispatch, Lien, World
from campaign.store.database import chunks
from campaign.views import reports, scenario_reports, things
from campaign.views.dispatch_facts import advisory
from campaign.views.report_sources import ReportSources
from campaign.views.scenarios import scenario_result
from campaign.views.thing_results import visible
from combat.events import PoolsCounted
from combat.scenario import Scenario
from reports.advisory import Advisory
from reports.archive import FOLDERS, HOME
from reports.document import Block, Document, Enclosure, Heading, Paragraph, Ref, Table, Text, counted, facts
from reports.pictures import Branch, Tree
from reports.wording import KINDS, word

# An impact can cost as much as the history after it, so only the newest disputes have theirs traced.
TRACED_DISPUTES = 10
_ON_THE_FRONT_PAGE = 8
_CHUNK, _FORGET_EVERY = 250, 2_000
_COLUMNS = {
    "C": ("Id", "Character", "Particulars"),
    "A": ("Id", "Asset", "Holder", "Terms"),
    "W": ("Id", "World", "Particulars"),
    "D": ("Id", "Dispatch", "Concerning"),
}


class Archive:
    """`names` has everything that gets a page."""

    def __init__(self, sources: ReportSources) -> None:
        self._sources, self._view, self._transaction = sources, sources.view, sources.transaction
        self._view.uncounted = False
        self._ids: dict[str, list[str]] = {}
        self._rows: dict[str, dict[str, Sequence[Text]]] = {kind: {} for kind in _COLUMNS}
        self._liens: list[Lien] = []
        self._disputed: list[str] = []
        self._done = 0
        self._sessions = [each for each in sources.sessions if each.number or len(sources.entries_in(each)) > 1]
        self.names = {f"P{each.number}": each.name for each in self._sessions}
        for kind in "CWALSD":
            self._ids[kind] = []
            for thing in visible(self._view, kind, forgetting=True):
                self._note(thing)

    def _note(self, thing: str) -> None:
        self._ids[thing[0]].append(thing)
        self.names[thing] = "Dispatch" if thing[0] == "D" else self._sources.name(thing)
        match state := self._view.state(thing):
            case Lien():
                self._liens.append(state)
            case Scenario():
                self._sources.engagements([thing])
                self._disputed += [thing] * bool(state.outcome and state.outcome.dispute is not None)

    def documents(self) -> Iterator[Document]:
        sources = self._sources
        sources.read_everything()
        yield from (reports.digest(sources, session) for session in self._sessions)
        for kind in "SDALWC":
            yield from self._pages(kind)
        yield from self._indexes()
        yield Document(HOME, "archive", self._transaction.game.title, self._front_page())

    def _pages(self, kind: str) -> Iterator[Document]:
        ids = [thing for thing in self._ids[kind] if thing not in self._rows.get(kind, ())]
        # A character's or a world's page draws on a share of the whole campaign.
        for number, page in enumerate(chunks(ids, 1 if kind in "CW" else _CHUNK)):
            if number % (_FORGET_EVERY // _CHUNK) == 0:
                self._transaction.forget()
            self._fetch(page)
            for thing in page:
                yield from self._documents(thing)
                self._done += 1
            self._transaction.progress("Publishing", self._done, sum(map(len, self._ids.values())))

    def _fetch(self, ids: Sequence[str]) -> None:
        """Load these things, their resolutions and what those name, in three queries instead of several each."""
        transaction = self._transaction
        resolutions = [s.outcome.entry for s in transaction.many(ids) if isinstance(s, Scenario) and s.outcome]
        events = [event for entry in transaction.journal.entries(resolutions) for event in entry.events]
        tallies = (tally for event in events if isinstance(event, PoolsCounted) for tally in event.tallies)
        named = {line.asset for tally in tallies for line in tally.lines} | {event.subject for event in events}
        transaction.many(list(filter(None, named)))

    def _documents(self, thing: str) -> Iterator[Document]:
        sources = self._sources
        match state := self._view.state(thing):
            case Scenario():
                yield from self._scenario(state)
            case Dispatch():
                yield self._dispatch(advisory(self._view, thing))
            case Asset():
                yield self._asset(state)
            case Lien():
                yield (reports.chronicle if state.kind in WARS else reports.lien_page)(sources, state)
            case World():
                yield self._world(state)
            case Character():
                self._rows["C"][thing] = (
                    thing,
                    sources.ref(thing),
                    ", ".join(
                        (*["faction"] * state.is_faction, *state.tags, *state.conditions, *["retired"] * state.retired)
                    ),
                )
                yield reports.service_record(sources, state)

    def _scenario(self, scenario: Scenario) -> Iterator[Document]:
        result, enclosed = scenario_result(self._view, scenario), list[Block]()
        if result["advisory"]:
            filed = self._dispatch(advisory(self._view, result["advisory"]))
            enclosed += [block for block in filed.blocks if isinstance(block, Enclosure)]
            self._done += 1
            yield filed
        if self._view.viewer is None and scenario.id in self._disputed[-TRACED_DISPUTES:]:
            enclosed += scenario_reports.dependants(self._sources, scenario)
        yield scenario_reports.scenario_page(self._sources, result, enclosed)

    def _dispatch(self, said: Advisory) -> Document:
        sources, title = self._sources, f"{KINDS[said.kind].title()} {said.id}"
        scenario, later = sources.maybe(said.scenario), sources.maybe(said.superseded_by)
        blocks: list[Block] = [
            facts(("Concerning", scenario), ("Cites", sources.refs(said.cites)), ("Superseded by", later)),
            Enclosure(word(said).plain()),
        ]
        changed = [(*each, "struck") for each in said.struck] + [(*each, "kept") for each in said.retained]
        if len(changed) > 1:
            matters = [
                (scenario_reports.matter(sources, label, summary), verdict) for label, summary, verdict in changed
            ]
            blocks.append(Tree([Branch(min(place, 1), *each) for place, each in enumerate(matters)]))
        self._rows["D"][said.id] = (
            said.id,
            Ref(title + " (restricted)" * said.restricted, said.id),
            scenario or said.title,
        )
        properties = {"id": said.id, "kind": said.kind, "scenario": scenario, "year": said.year, "seal": said.seal}
        return Document(said.id, "dispatch", title, blocks, "Superseded" * said.superseded, properties)

    def _asset(self, asset: Asset) -> Document:
        sources, terms = self._sources, things.asset_note(asset)
        holder, held = sources.ref(asset.holder), asset.status == "held"
        self._rows["A"][asset.id] = (
            asset.id,
            sources.ref(asset.id),
            holder,
            terms if held else f"{terms}; {asset.status}",
        )
        blocks: list[Block] = [
            facts(("Id", asset.id), ("Holder" if held else "Last holder", holder), ("Terms", terms)),
            *reports.description(asset),
            *reports.notes_on(sources, asset.id),
            reports.history_table(sources, sources.about(asset.id)),
        ]
        properties = reports.identity(asset.id, asset.name, asset.former) | {"holder": holder, "status": asset.status}
        properties |= {"points": asset.points, "scales": asset.scales, "labels": asset.tags, "secret": asset.secret}
        return Document(asset.id, "asset", asset.name, blocks, asset.status.title(), properties, dict(asset.details))

    def _world(self, world: World) -> Document:
        sources, distance = self._sources, f"{world.distance:,} light-years"
        fought = sources.engagements(self._transaction.filed(naming("S", world.id)))
        self._rows["W"][world.id] = world.id, sources.ref(world.id), f"{distance}, {world.condition}"
        blocks: list[Block] = [
            facts(
                ("Id", world.id),
                ("Distance", distance),
                ("Condition", world.condition.title()),
                ("Ruler", sources.maybe(world.ruler)),
            ),
            *reports.description(world),
            *reports.notes_on(sources, world.id),
            reports.timeline(fought),
            reports.lien_table(sources, "Liens", (lien for lien in self._liens if lien.world == world.id)),
            reports.engagement_table(sources, fought),
        ]
        properties = reports.identity(world.id, world.name, world.former)
        properties |= {"distance": world.distance, "condition": world.condition, "ruler": sources.maybe(world.ruler)}
        return Document(world.id, "world", world.name, blocks, world.condition.title(), properties, dict(world.details))

    def _indexes(self) -> Iterator[Document]:
        sources = self._sources
        tables = {kind: self._listed("", kind, self._ids[kind]) for kind in _COLUMNS}
        tables["S"] = reports.engagement_table(sources, sources.engagements(self._ids["S"]), "")
        years = (("" if each.year is None else str(each.year), each.ref) for each in self._sessions)
        tables["P"] = Table("", ("Year", "Play session"), years)
        for kind, table in tables.items():
            count = len(self._sessions if kind == "P" else self._ids[kind])
            yield Document(FOLDERS[kind], "index", FOLDERS[kind], [Paragraph(f"On file: {count:,}."), table])
        yield reports.register(sources, self._liens)

    def _listed(self, title: str, kind: str, ids: Sequence[str]) -> Table:
        return Table(title, _COLUMNS[kind], (self._rows[kind][thing] for thing in ids))

    def _front_page(self) -> Iterator[Block]:
        sources, fought = self._sources, self._sources.engagements(self._ids["S"])
        counts = {kind: len(ids) for kind, ids in self._ids.items()} | {
            "P": sum(bool(session.number) for session in self._sessions)
        }
        yield facts(*((folder, Ref(f"{counts[kind]:,}", folder)) for kind, folder in FOLDERS.items()))
        if fought:
            yield Heading("The course of events")
            yield Paragraph(f"The Directorate has foreseen {counted(len(fought), 'engagement')} to date.")
            yield reports.timeline(fought)
        if (debts := reports.debts(sources, self._liens)).owed:
            yield Heading("Obligations")
            yield Paragraph(["Every debt is entered in the ", Ref("register of Liens", "Liens"), "."])
            yield debts
        disputed = set(self._disputed)
        pending = [e for e in fought if e.verdict in ("Open", "Paused") or e.moment.scenario.id in disputed]
        yield reports.engagement_table(sources, pending[-_ON_THE_FRONT_PAGE:], "Awaiting a decision")
        yield self._listed("Latest dispatches", "D", self._ids["D"][: -_ON_THE_FRONT_PAGE - 1 : -1])
