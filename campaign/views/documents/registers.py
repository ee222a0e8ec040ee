"""The register of Liens, as a document or as a spreadsheet."""

from collections.abc import Iterator, Sequence

from campaign.ledger.things import Lien
from campaign.views.documents.blocks import debts, figure, lien_table
from campaign.views.documents.sources import ReportSources
from reports.documents.document import Block, Document, Paragraph, counted

REGISTER = "Who owes what"
_COLUMNS = (
    "id title kind bearer owed_to significant secret world source status due_year due_session guarantor how parties"
)


def register(sources: ReportSources, liens: Sequence[Lien]) -> Document:
    active = [lien for lien in liens if lien.status == "active"]
    tally = f"{counted(len(active), 'Lien')} in force and {len(liens) - len(active):,} discharged"
    blocks: list[Block] = [
        Paragraph(f"The Directorate holds {tally}." if liens else "Nobody owes anything. This will be corrected."),
        debts(sources, active),
        lien_table(sources, "In force", active),
        lien_table(sources, "Discharged", (lien for lien in liens if lien.status != "active")),
    ]
    return Document("Liens", "register", REGISTER, blocks)


def register_rows(sources: ReportSources) -> Iterator[Sequence[str]]:
    """Give the register as the rows of a spreadsheet, headings first."""
    yield _COLUMNS.split()
    for lien in sources.every(Lien):
        flags = ("yes" if flag else "no" for flag in (lien.significant, lien.secret))
        yield (
            lien.id,
            lien.name,
            lien.kind,
            sources.name(lien.bearer),
            sources.name(lien.owed_to),
            *flags,
            sources.name(lien.world),
            sources.view.ref(lien.source) or "",
            lien.status,
            *map(figure, (lien.due_year, lien.due_session)),
            sources.name(lien.guarantor),
            lien.how or "",
            "; ".join(map(sources.name, lien.parties)),
        )
