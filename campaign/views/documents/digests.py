"""A play session's digest."""

from campaign.store.journal.entry import Entry
from campaign.views import notes
from campaign.views.documents.blocks import engagement_table, note_blocks, summary_table, timeline
from campaign.views.documents.sessions import Session
from campaign.views.documents.sources import ReportSources
from campaign.views.documents.summaries import EntrySummary
from campaign.views.things.revelations import what_came_out
from combat.events import ScenarioResolved
from reports.documents.document import Block, Document, Paragraph, Table, counted


def digest(sources: ReportSources, session: Session) -> Document:
    transaction, numbers = sources.transaction, sources.sessions.entries_in(session)
    summaries = sources.summaries.of(numbers)
    struck = transaction.entries([number for number in numbers if not transaction.stands(number)])
    lost = [resolved.scenario for resolved in (entry.first(ScenarioResolved) for entry in struck) if resolved]
    named = sources.engagements.among([*lost, *(thing for summary in summaries for thing in summary.things)])
    fought = [each for each in named if session.start <= each.place < session.end]
    outcomes = (transaction.scenario(each.id).outcome for each in fought)
    resolutions = dict.fromkeys(outcome.entry for outcome in outcomes if outcome)

    def of(*kinds: str) -> list[EntrySummary]:
        return [summary for summary in summaries if summary.kind in kinds]

    # What was done that evening to the past: entries filed into it, and old battles judged again.
    written = sources.summaries.of(sources.sessions.filed_during(session))
    late = (each for each in written if each.filed and each.kind not in ("talk", "note"))
    filed = [
        each._replace(filed=f"It belongs to {sources.sessions.of(each.number).words}. {each.filed}")
        for each in late
        if not _is_amendment(transaction.entry(each.number))  # which has a correction of its own to tell of it
    ]
    judged_again = [summary for summary in of("resolution") if summary.number not in resolutions]
    corrections = sorted({summary.number: summary for summary in (*of("review"), *filed, *judged_again)}.items())
    revealed = what_came_out(sources.view, transaction.entries([summary.number for summary in of("ledger", "note")]))
    year = "" if session.year is None else f" in the year {session.year}"
    opening = f"The Directorate records {counted(len(fought), 'engagement')}{year}. Nothing came as a surprise."
    blocks: list[Block] = [
        Paragraph(opening if fought else f"The Directorate records no engagement{year}. The lull was scheduled."),
        timeline(fought),
        engagement_table(sources, fought),
        summary_table("Outcomes", sources.summaries.of(list(resolutions))),
        Table("What came out", ("Secret",), [(news,) for news in revealed.values()]),
        summary_table("Entered in the ledger", of("ledger")),
        summary_table("Objections and corrections", (summary for _, summary in corrections)),
        summary_table("As told by those present", of("story")),
        *note_blocks(sources, notes.notes_among(sources.view, (f"E{summary.number}" for summary in of("note")))),
    ]
    properties = {"session": session.number, "title": session.title, "year": session.year}
    properties |= {"date": session.date} if session.date else {}
    return Document(session.ref.to, "digest", session.name, blocks, properties=properties)


def _is_amendment(entry: Entry) -> bool:
    resolved = entry.first(ScenarioResolved)
    return bool(resolved and resolved.replaces)
