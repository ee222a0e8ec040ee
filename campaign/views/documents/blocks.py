"""The tables, pictures and passages that several reports share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from campaign.ledger.things import WARS, Described, Lien, Note
from campaign.views import notes
from campaign.views.documents.engagements import Engagement
from campaign.views.documents.sources import ReportSources
from campaign.views.documents.summaries import EntrySummary, linked
from campaign.views.history.sentences import due_terms
from reports.documents.document import (
    Block,
    Debts,
    Document,
    Facts,
    Flag,
    Heading,
    Property,
    Quote,
    Ref,
    Table,
    Text,
    Timeline,
    facts,
    series,
)


def figure(number: int | None) -> str:
    """Write a year or the like for a table, where there may be none."""
    return "" if number is None else str(number)


def engagement_table(sources: ReportSources, engagements: Iterable[Engagement], title: str = "Engagements") -> Table:
    columns = "Id", "Engagement", "When", "Where", "Between", "Outcome"
    return Table(title, columns, _engagement_rows(sources, engagements), extra=["When"])


def _engagement_rows(sources: ReportSources, engagements: Iterable[Engagement]) -> Iterator[Sequence[Text]]:
    for each in engagements:
        scenario, session = each.id, sources.sessions.when(each.entry)
        when = series(filter(None, (figure(each.year), session)))
        where = series([each.moment.scale.title(), *([sources.ref(each.world)] if each.world else ())])
        between = sources.refs(each.pursuers)
        if each.opponents:
            between += [" v. ", *sources.refs(each.opponents)]
        if others := [who for who in each.participants if who not in each.pursuers and who not in each.opponents]:
            between += ["; also ", *sources.refs(others)]
        outcome: list[str | Ref] = [each.verdict, *(span for flag in each.flags for span in ("; ", Flag(flag)))]
        yield scenario, sources.title(scenario), when, [*where, *[", secret"] * each.secret], between, outcome


def summary_table(title: str, summaries: Iterable[EntrySummary]) -> Table:
    return Table(title, ("Record",), ([linked(summary)] for summary in summaries))


def history_table(sources: ReportSources, summaries: Iterable[EntrySummary]) -> Table:
    """Tabulate what changed the ledger, without the talk that led to it."""
    rows = ((sources.sessions.when(m.number), linked(m)) for m in summaries if m.kind not in ("talk", "story", "note"))
    return Table("History", ("When", "Record"), rows)


def lien_table(sources: ReportSources, title: str, liens: Iterable[Lien]) -> Table:
    def row(lien: Lien) -> Sequence[Text]:
        link = " with " if lien.kind == "pact" else " against " if lien.kind in WARS else " owes "
        others = [link, *sources.refs(lien.parties[1:])] if lien.owed_to else []
        return lien.id, sources.title(lien.id), lien_kind(lien), [sources.ref(lien.bearer), *others]

    return Table(title, ("Id", "Lien", "Kind", "Parties"), map(row, liens))


def lien_kind(lien: Lien) -> str:
    marks = lien.kind.title(), "significant" * lien.significant, "secret" * lien.secret, lien.how or due_terms(lien)
    return ", ".join(filter(None, marks))


def origins(sources: ReportSources, thing: str) -> list[tuple[str, Text | None]]:
    """List a thing's former names, and the stated cause of the entry that made it."""
    return [("Formerly", ", ".join(sources.former(thing))), ("Because of", sources.summaries.cause_of(thing))]


def note_blocks(sources: ReportSources, written: Sequence[Note], page: str = "") -> Iterator[Block]:
    """Quote notes, each saying what it is on, other than the `page` that shows it."""
    if written:
        yield Heading("Notes")
    for note in written:
        others = ", ".join(sources.name(thing) for thing in note.on if thing != page)
        marks = [
            "A note" + (f" by {sources.name(note.by)}" if note.by else ""),
            others and f"on {others}",
            "secret" * note.secret,
        ]
        yield Quote(", ".join(filter(None, marks)), note.text)


def notes_on(sources: ReportSources, thing: str) -> Iterator[Block]:
    return note_blocks(sources, notes.notes(sources.view, thing), thing)


def timeline(engagements: Iterable[Engagement]) -> Timeline:
    return Timeline([each.moment for each in engagements])


def debts(sources: ReportSources, liens: Iterable[Lien]) -> Debts:
    owed = ((lien.bearer, lien.owed_to) for lien in liens if lien.status == "active" and lien.kind in ("debt", "fief"))
    return Debts(Counter((sources.ref(bearer), sources.ref(to)) for bearer, to in owed if to))


def identity(thing: str, name: str, former: Iterable[str]) -> dict[str, Property]:
    """Give the front matter that identifies a page. Obsidian offers a note under each of its aliases."""
    return {"id": thing, "name": name, "aliases": list(dict.fromkeys([name, *former]))}


def thing_page(
    sources: ReportSources,
    thing: Described,
    form: str,
    *,
    stamp: str,
    particulars: Iterable[tuple[str, Text | None]],
    body: Iterable[Block],
    properties: Mapping[str, Property],
) -> Document:
    """Make the page of a character, an Asset, a Lien or a world. The group's own words come before its `body`."""
    blocks: list[Block] = [facts(("Id", thing.id), *particulars, *origins(sources, thing.id))]
    if thing.details:
        blocks.append(Facts(thing.details))
    if thing.about:
        blocks.append(Quote("Terms" if isinstance(thing, Lien) else "Description", thing.about))
    blocks += [*notes_on(sources, thing.id), *body]
    properties = {**identity(thing.id, thing.name, thing.former), **properties}
    return Document(thing.id, form, thing.name, blocks, stamp, properties, dict(thing.details))
