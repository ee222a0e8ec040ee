"""The page of each thing in the published archive, one at a time."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from campaign.ledger.headings import naming
from campaign.ledger.things import Asset, Character, Dispatch, Lien, World
from campaign.store.engines.database import chunks
from campaign.views.archive.indexes import Indexes, dispatch_title
from campaign.views.dispatches import dispatches
from campaign.views.dispatches.facts import advisory
from campaign.views.documents import digests, lien_reports, recaps, scenario_reports, service_records
from campaign.views.documents.blocks import engagement_table, history_table, lien_table, thing_page, timeline
from campaign.views.documents.correction_trees import correction_tree
from campaign.views.documents.sessions import Session
from campaign.views.documents.sources import ReportSources
from campaign.views.scenarios.scenarios import scenario_result
from campaign.views.things import things
from combat.events import PoolsCounted
from combat.scenario import Scenario
from reports.documents.document import Block, Document, Enclosure, Paragraph, Property, facts
from reports.documents.recap import recap
from reports.voice.wording import word

# An impact can cost as much as the history after it, so only the newest disputes have theirs traced.
TRACED_DISPUTES = 10
_CHUNK, _FORGET_EVERY, _SESSIONS_AT_ONCE = 250, 2_000, 50


class Archive:
    def __init__(self, sources: ReportSources, indexes: Indexes) -> None:
        self._sources, self._view, self._transaction = sources, sources.view, sources.transaction
        self._view.uncounted = False
        self._indexes = indexes
        self._wanted: set[str] = set()

    def documents(self, wanted: set[str]) -> Iterator[Document]:
        """Make the pages with these keys, then every index."""
        sources, indexes = self._sources, self._indexes
        self._wanted = set(wanted)
        if 2 * len(wanted) > len(indexes.names):
            sources.summaries.read_everything()
        for number, session in enumerate(indexes.sessions, 1):
            if len(wanted) > _FORGET_EVERY and number % _SESSIONS_AT_ONCE == 0:
                self._transaction.forget()
            if self._take(session.ref.to):
                yield digests.digest(sources, session)
            if self._take(session.recap.to):
                yield self._recap(session)
        for kind in "SDALWC":
            yield from self._pages(kind, len(wanted))
        yield from indexes.documents()

    def _take(self, key: str) -> bool:
        """Tell whether a page is still wanted, and cross it off."""
        wanted = key in self._wanted
        self._wanted.discard(key)
        return wanted

    @cached_property
    def _wars(self) -> list[recaps.War]:
        return recaps.all_wars(self._view)

    def _recap(self, session: Session) -> Document:
        told = recap(recaps.evening(self._view, session.number, self._wars))
        blocks = [*map(Paragraph, told.paragraphs), Paragraph(["The full account is in ", session.ref, "."])]
        properties = {"session": session.number, "title": session.title, "year": session.year}
        return Document(session.recap.to, "recap", told.heading, blocks, properties=properties)

    def _pages(self, kind: str, total: int) -> Iterator[Document]:
        ids = [thing for thing in self._indexes.ids[kind] if thing in self._wanted]
        # A character's or a world's page draws on a share of the whole campaign.
        for number, page in enumerate(chunks(ids, 1 if kind in "CW" else _CHUNK)):
            if total > _FORGET_EVERY and number % (_FORGET_EVERY // _CHUNK) == 0:
                self._transaction.forget()
            self._fetch(page)
            for thing in filter(self._take, page):
                yield from self._documents(thing)
            self._transaction.progress("Publishing", total - len(self._wanted), total)

    def _fetch(self, ids: Sequence[str]) -> None:
        """Load these things, their resolutions and what those name, in three queries instead of several each."""
        transaction = self._transaction
        resolutions = [s.outcome.entry for s in transaction.many(ids) if isinstance(s, Scenario) and s.outcome]
        events = [event for entry in transaction.entries(resolutions) for event in entry.events]
        tallies = (tally for event in events if isinstance(event, PoolsCounted) for tally in event.tallies)
        named = {line.asset for tally in tallies for line in tally.lines} | {event.subject for event in events}
        transaction.many(list(filter(None, named)))

    def _documents(self, thing: str) -> Iterator[Document]:
        sources = self._sources
        match state := self._view.state(thing):
            case Scenario():
                yield from self._scenario(state)
            case Dispatch():
                yield self._dispatch(thing)
            case Asset():
                yield self._asset(state)
            case Lien():
                yield lien_reports.lien_page(sources, state)
            case World():
                yield self._world(state)
            case Character():
                yield service_records.service_record(sources, state)

    def _scenario(self, scenario: Scenario) -> Iterator[Document]:
        result, enclosed = scenario_result(self._view, scenario), list[Block]()
        if result["advisory"]:
            filed = self._dispatch(result["advisory"])
            enclosed += [block for block in filed.blocks if isinstance(block, Enclosure)]
            yield from [filed] * self._take(filed.key)
        if self._view.viewer is None and scenario.id in self._indexes.disputed[-TRACED_DISPUTES:]:
            enclosed += scenario_reports.dependants(self._sources, scenario)
        yield scenario_reports.scenario_page(self._sources, result, enclosed)

    def _dispatch(self, dispatch: str) -> Document:
        sources, said = self._sources, advisory(self._view, dispatch)
        scenario, later = sources.maybe(said.scenario), sources.maybe(said.superseded_by)
        blocks: list[Block] = [
            facts(("Concerning", scenario), ("Cites", sources.refs(said.cites)), ("Superseded by", later)),
            Enclosure(word(said).plain()),
        ]
        if said.kind == "correction":
            entry = self._transaction.entry(dispatches.standing(self._view, dispatch).dispatch.entry)
            blocks += [correction_tree(sources, entry)] if entry.ruling else []
        properties = {"id": said.id, "kind": said.kind, "scenario": scenario, "year": said.year, "seal": said.seal}
        title = dispatch_title(said.id, said.kind)
        return Document(said.id, "dispatch", title, blocks, "Superseded" * said.superseded, properties)

    def _asset(self, asset: Asset) -> Document:
        sources, holder = self._sources, self._sources.maybe(asset.holder)
        terms: dict[str, Property] = {
            "points": asset.points,
            "scales": asset.scales,
            "labels": asset.tags,
            "secret": asset.secret,
        }
        held = "Holder" if asset.status == "held" else "Last holder"
        return thing_page(
            sources,
            asset,
            "asset",
            stamp=asset.status.title(),
            particulars=[(held, holder), ("Terms", things.asset_note(asset))],
            body=[history_table(sources, sources.summaries.about(asset.id))],
            properties={"holder": holder, "status": asset.status, **terms},
        )

    def _world(self, world: World) -> Document:
        sources, ruler, condition = self._sources, self._sources.maybe(world.ruler), world.condition.title()
        fought = sources.engagements.among(self._transaction.filed(naming("S", world.id)))
        liens = (lien for lien in self._indexes.liens if lien.world == world.id)
        return thing_page(
            sources,
            world,
            "world",
            stamp=condition,
            particulars=[("Distance", f"{world.distance:,} light-years"), ("Condition", condition), ("Ruler", ruler)],
            body=[timeline(fought), lien_table(sources, "Liens", liens), engagement_table(sources, fought)],
            properties={"distance": world.distance, "condition": world.condition, "ruler": ruler},
        )
