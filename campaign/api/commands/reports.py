"""Dispatches, reports and the published archive. Each is the public copy, unless another is asked for."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from campaign import files, results
from campaign.api.base import CampaignBase, Location
from campaign.api.declarations import Param, reading
from campaign.api.parameters import (
    ScenarioName,
    Who,
    WithSecrets,
)
from campaign.ledger import limits
from campaign.ledger.things import WARS, Lien
from campaign.play.checks import outcome_of
from campaign.play.policy import FACILITATOR
from campaign.views.dispatches import dispatches
from campaign.views.visibility import copies
from campaign.views.visibility.lookup import find
from combat.refusal import Refusal
from combat.spelling import action, flag

if TYPE_CHECKING:
    from campaign.views.documents.sessions import Session
    from campaign.views.documents.sources import ReportSources
    from reports.documents.document import Document

_FORMATS = ("text", "markdown", "html")


Format = Annotated[str, Param("text (the default), markdown or html.", "FORMAT")]


class ReportCommands(CampaignBase):
    _heading = "Reports"

    @reading("S1 --format discord", everyday=True)
    def dispatch(
        self,
        thing: Annotated[str, Param("A dispatch, or a scenario for its latest.", "S|D")],
        *,
        format: Annotated[str, Param("text (the default), markdown, html or discord.", "FORMAT")] = "text",
        template: Annotated[
            Location | None,
            Param("Your own layout. Default: MYRIAD_TEMPLATE.", "FILE", source=True, environment="MYRIAD_TEMPLATE"),
        ] = None,
        with_secrets: Annotated[bool | None, Param("The facilitator's copy, with every secret.")] = None,
    ) -> results.Dispatch:
        """Print a dispatch of the Prescience Directorate.

        As text on the screen it is the facilitator's copy. In any other format, or in a file, it is the public's.
        """
        from campaign.views.dispatches.dispatch_results import dispatch_result

        form = limits.one_of(format, (*_FORMATS, "discord"), "format")
        with self._view() as view:
            copy = view if with_secrets is None and form == "text" else copies.handed_on(view, bool(with_secrets))
            dispatch = dispatches.named(copy, copies.cleared(copy, find(view, thing, "SD", struck=True)))
            result = dispatch_result(copy, dispatch, form, _path(template, "template") if template else None)
            result["audience"] = copies.audience(copy)
            return result

    @reading("3 --format markdown", long=True)
    def report_digest(
        self,
        session: Annotated[int | None, Param("The play session. Default: the latest.", "N")] = None,
        *,
        format: Format = "text",
        with_secrets: WithSecrets = False,
    ) -> results.Report:
        """Print what happened in a play session."""
        from campaign.views.documents.digests import digest

        return self._report("digest", format, with_secrets, lambda sources: digest(sources, _session(sources, session)))

    @reading("3 --format markdown", everyday=True)
    def report_recap(
        self,
        session: Annotated[int | None, Param("The play session. Default: the latest.", "N")] = None,
        *,
        format: Format = "text",
        with_secrets: WithSecrets = False,
    ) -> results.Report:
        """Print a play session as a short story."""
        from campaign.views.documents.recaps import recap_result

        form = limits.one_of(format, _FORMATS, "format")
        with self._view() as view:
            return recap_result(copies.handed_on(view, with_secrets), session, form)

    @reading("--format html --output book.html", long=True)
    def report_chronicle(
        self,
        lien: Annotated[str | None, Param("A War, Invasion or Blockade. Default: the whole campaign.", "LIEN")] = None,
        *,
        since: Annotated[int | None, Param("Start the book at this play session.", "N")] = None,
        format: Format = "text",
        with_secrets: WithSecrets = False,
    ) -> results.Report:
        """Print the book of the campaign, or one war battle by battle."""
        from campaign.views.documents.book import book_of
        from campaign.views.documents.lien_reports import lien_page

        def write_book(sources: ReportSources) -> Document:
            return book_of(sources, None if since is None else _session(sources, since))

        if lien is None:
            return self._report("chronicle", format, with_secrets, write_book)
        if since is not None:
            raise Refusal(
                "A war's chronicle is told from its start.",
                f"Leave out {flag('since')}, or name no war for the book of the campaign.",
                code="invalid_argument",
            )

        def write(sources: ReportSources) -> Document:
            war = sources.transaction.lien(copies.cleared(sources.view, found))
            if war.kind not in WARS:
                raise Refusal(
                    f"{sources.view.cite(war.id)} is a {war.kind}. Only a War, Invasion or Blockade has a chronicle.",
                    f"{action('why', war.id)} tells how it came about.",
                    code="invalid_argument",
                )
            return lien_page(sources, war)

        with self._view() as view:
            found = find(view, lien, "L", lambda each: getattr(each, "kind", "") in WARS)
        return self._report("chronicle", format, with_secrets, write)

    @reading("--format csv --output liens.csv", long=True)
    def report_liens(
        self,
        *,
        format: Annotated[str, Param("text (the default), markdown, html or csv.", "FORMAT")] = "text",
        with_secrets: WithSecrets = False,
    ) -> results.Report:
        """Print the register of Liens."""
        from campaign.views.documents import registers
        from campaign.views.documents.sources import ReportSources
        from reports.documents.layout import as_csv

        if limits.one_of(format, (*_FORMATS, "csv"), "format") != "csv":
            return self._report(
                "liens", format, with_secrets, lambda sources: registers.register(sources, sources.every(Lien))
            )
        with self._view() as view:
            sources = ReportSources(copies.handed_on(view, with_secrets))
            text = as_csv(registers.register_rows(sources))
            return copies.report(sources.view, "liens", registers.REGISTER, "csv", text)

    @reading("Ilse --since 2 --as Ilse", long=True)
    def report_record(
        self,
        who: Who,
        *,
        since: Annotated[int | None, Param("From this play session on.", "N")] = None,
        format: Format = "text",
        with_secrets: WithSecrets = False,
    ) -> results.Report:
        """Print a character's service record."""
        from campaign.views.documents.service_records import service_record

        def write(sources: ReportSources) -> Document:
            character = sources.transaction.character(find(sources.view, who, "C"))
            return service_record(sources, character, None if since is None else _session(sources, since))

        return self._report("record", format, with_secrets, write)

    @reading("--as Sam --since 3")
    def report_briefing(
        self,
        *,
        since: Annotated[
            int | None, Param("From this play session on. Default: the latest with an entry.", "N")
        ] = None,
        each_player: Annotated[
            Location | None, Param("Write a file for each player into this folder.", "FOLDER", facilitators_only=True)
        ] = None,
        format: Format = "text",
    ) -> results.Briefing:
        """Print what changed for a player, what they learned, and what waits for them.

        With no reader it is the facilitator's preparation, and holds every secret.
        """
        from campaign.api import briefings
        from campaign.views.documents.briefings import default_session
        from campaign.views.documents.sources import ReportSources

        form = limits.one_of(format, _FORMATS, "format")
        with self._view(long=since is not None or each_player is not None) as view:
            sources = ReportSources(view)
            start = default_session(sources.sessions) if since is None else _session(sources, since)
            if each_player is None:
                return briefings.briefing(sources, start, form)
            return briefings.hand_out(view, start, form, _path(each_player, "folder"))

    @reading("S4 --format html --output dispute.html", who=FACILITATOR, long=True)
    def report_dispute(self, scenario: ScenarioName, *, format: Format = "text") -> results.Report:
        """Print a scenario's replay, arithmetic and impact on one page."""
        from campaign.views.documents.scenario_reports import dispute_packet

        def write(sources: ReportSources) -> Document:
            outcome_of(state := sources.transaction.scenario(find(sources.view, scenario, "S")))
            return dispute_packet(sources, state)

        return self._report("dispute", format, True, write)

    def _report(
        self, kind: str, format: str, with_secrets: bool, write: Callable[[ReportSources], Document]
    ) -> results.Report:
        from campaign.views.documents.sources import ReportSources
        from reports.documents.layout import render

        form = limits.one_of(format, _FORMATS, "format")
        with self._view() as view:
            document = write(sources := ReportSources(copies.handed_on(view, with_secrets)))
            text = render(document, sources.letterhead(), form)
            return copies.report(sources.view, kind, document.title, form, text)

    @reading("archive --format html", document=False, long=True, alone=True, everyday=True)
    def publish(
        self,
        folder: Annotated[Location, Param("Where to write it. Your own files there are left alone.", "FOLDER")],
        *,
        format: Annotated[str, Param("html or obsidian.", "FORMAT")],
        with_secrets: WithSecrets = False,
    ) -> results.Publication:
        """Publish the campaign as a static site or an Obsidian vault."""
        from campaign.views.archive.publication import publish
        from campaign.views.documents.sources import ReportSources
        from reports.archive import site
        from reports.archive.folder import Folder

        form = limits.one_of(format, list(site.FRONT_PAGES), "format")
        root = _path(folder, "folder")
        with self._view() as view:
            sources = ReportSources(copies.handed_on(view, with_secrets))
            target, head = Folder(root, public=sources.view.viewer == frozenset()), sources.letterhead()
            try:
                publish(sources, target, form)
            except OSError as error:
                raise Refusal(
                    f"Publishing stopped at {error.filename2 or error.filename or root}: {error.strerror}.",
                    "Put that right and publish again. Until then, the folder may hold pages from an earlier run.",
                    code="unavailable",
                ) from None
        return {
            "folder": str(root),
            "format": form,
            "audience": head.audience,
            "start": str(root / site.FRONT_PAGES[form]),
            "written": target.written,
            "unchanged": target.unchanged,
            "removed": target.removed,
            "left": [{"path": path, "why": why} for path, why in sorted(target.left.items())],
        }


def _path(location: Location, what: str) -> Path:
    limits.text(os.fspath(location), f"{what}'s name")
    return files.path_of(os.fspath(location))


def _session(sources: ReportSources, number: int | None) -> Session:
    latest = sources.sessions.all[-1]
    found = latest if number is None else next((each for each in sources.sessions.all if each.number == number), None)
    if found is None:
        hint = f"The latest is {latest.number}." if latest.number else f"{action('session_start')} starts the first."
        raise Refusal(f"There is no play session {number}.", hint, code="not_found")
    return found
