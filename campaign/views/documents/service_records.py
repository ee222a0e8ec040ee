"""The service record of a character or a faction."""

from collections import Counter
from collections.abc import Iterator

from campaign import results
from campaign.ledger.headings import naming
from campaign.ledger.things import WARS, Character, Lien
from campaign.views.documents.blocks import engagement_table, history_table, lien_table, thing_page, timeline
from campaign.views.documents.sessions import Session
from campaign.views.documents.sources import ReportSources
from campaign.views.things import things
from reports.documents.document import Block, Document, Paragraph, Property, Table, Text, counted


def service_record(sources: ReportSources, who: Character, since: Session | None = None) -> Document:
    """Make a character's record. Holdings and Liens are today's; `since` shortens the engagements and the history."""
    transaction, start = sources.transaction, since.start if since else ()
    today = things.party_result(sources.view, who)
    taken_part = sources.engagements.among(transaction.filed(naming("S", who.id)))
    fought = [each for each in taken_part if who.id in each.participants and each.place >= start]
    period = f"Since play session {since.number}, the" if since else "The"
    assets = [(asset, sources.ref(asset), today["notes"][asset]) for asset in today["assets"]]
    particulars = [
        ("Player", who.player),
        ("Tags", ", ".join(who.tags)),
        *_standing(sources, today),
        ("Rules", sources.refs(today["worlds"])),
        ("Succeeded by", sources.maybe(who.heir)),
        ("Promises", _promises(sources, who.id)),
    ]
    body: list[Block] = [
        Paragraph(f"{period} subject has taken part in {counted(len(fought), 'engagement')}."),
        timeline(fought),
        Table("Assets held", ("Id", "Asset", "Terms"), assets),
        *_lien_tables(sources, today),
        engagement_table(sources, fought),
        history_table(sources, sources.summaries.about(who.id, start)),
    ]
    properties: dict[str, Property] = {"player": who.player, "labels": who.tags, "conditions": who.conditions}
    if today["type"] == "faction":
        properties |= {"leader": sources.maybe(who.leader), "members": [sources.ref(each) for each in who.members]}
    elif today["factions"]:
        properties |= {"factions": [sources.ref(each) for each in today["factions"]]}
    stamp = "Deceased" if "dead" in who.conditions else "Retired" * who.retired
    return thing_page(sources, who, "character", stamp=stamp, particulars=particulars, body=body, properties=properties)


def _lien_tables(sources: ReportSources, party: results.Holder) -> Iterator[Table]:
    """Tabulate someone's active Liens, with their pacts and wars apart from their debts."""
    borne, owed = ([sources.transaction.lien(lien) for lien in liens] for liens in (party["liens"], party["owed"]))
    yield lien_table(sources, "Liens borne", (lien for lien in borne if lien.kind not in ("pact", *WARS)))
    yield lien_table(sources, "Liens owed to the subject", (lien for lien in owed if lien.kind not in WARS))
    yield lien_table(sources, "Pacts and wars", (lien for lien in (*borne, *owed) if lien.kind in ("pact", *WARS)))
    yield lien_table(sources, "Liens guaranteed", map(sources.transaction.lien, party["guarantees"]))


def _standing(sources: ReportSources, party: results.Character | results.Faction) -> list[tuple[str, Text | None]]:
    if party["type"] == "faction":
        return [("Leader", sources.maybe(party["leader"])), ("Members", sources.refs(party["members"]))]
    return [
        ("Condition", ", ".join(party["conditions"]).capitalize() or "Fit for duty"),
        ("Held by", sources.maybe(party["captor"])),
        ("Factions", sources.refs(party["factions"])),
    ]


def _promises(sources: ReportSources, who: str) -> str:
    """Count how someone's Liens ended. A broken one counts against whoever broke it, and nobody else."""
    ended = (lien for lien in sources.transaction.naming(Lien, who) if lien.how)
    borne = (lien for lien in ended if (lien.breaker == who if lien.how == "broken" else lien.is_borne_by(who)))
    endings = Counter(lien.how for lien in borne if sources.view.sees(lien.id))
    return (
        f"{endings['paid']:,} kept, {endings['broken']:,} broken, {endings['forgiven']:,} forgiven" if endings else ""
    )
