"""The reports: a play session's digest, a war's chronicle, the register of Liens and a service record."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from campaign.ledger.headings import naming
from campaign.ledger.things import Character, Lien
from campaign.views import things
from campaign.views.report_sources import Engagement, Files, Minute, Session, engagement_rows, linked
from campaign.views.thing_results import visible
from reports.document import Block, Document, Heading, Paragraph, Property, Quote, Ref, Table, Text, counted, facts
from reports.pictures import Debts, Timeline

REGISTER = "Who owes what"


def engagement_table(files: Files, engagements: Iterable[Engagement], title: str = "Engagements") -> Table:
    return Table(title, ("Id", "Engagement", "Scale", "Between", "Outcome"), engagement_rows(files, engagements))


def minute_table(title: str, minutes: Iterable[Minute]) -> Table:
    return Table(title, ("Entry", "Record"), ((f"E{minute.number}", linked(minute)) for minute in minutes))


def history_table(files: Files, minutes: Iterable[Minute]) -> Table:
    """What changed the ledger, without the talk that led to it."""
    rows = ((f"E{m.number}", files.when(m.number), linked(m)) for m in minutes if m.kind not in ("talk", "story"))
    return Table("History", ("Entry", "When", "Record"), rows)


def lien_table(files: Files, title: str, liens: Iterable[Lien]) -> Table:
    def row(lien: Lien) -> Sequence[Text]:
        owed: list[str | Ref] = [" to ", files.ref(lien.owed_to)] if lien.owed_to else []
        return lien.id, Ref(lien.name, lien.id), lien_kind(lien), [files.ref(lien.bearer), *owed]

    return Table(title, ("Id", "Lien", "Kind", "Who owes whom"), map(row, liens))


def lien_kind(lien: Lien) -> str:
    return ", ".join([lien.kind.title(), *["significant"] * lien.significant, *["secret"] * lien.secret])


def timeline(engagements: Iterable[Engagement]) -> Timeline:
    return Timeline([each.moment for each in engagements])


def debts(files: Files, liens: Iterable[Lien]) -> Debts:
    owed = ((lien.bearer, lien.owed_to) for lien in liens if lien.status == "active")
    return Debts(Counter((files.party(bearer), files.party(to)) for bearer, to in owed if to))


def digest(files: Files, session: Session) -> Document:
    minutes = files.minutes(session.entries)
    named = files.engagements(thing for minute in minutes for thing in minute.things)
    fought = [each for each in named if each.entry in session.entries]

    def of(*kinds: str) -> list[Minute]:
        return [minute for minute in minutes if minute.kind in kinds]

    year = "" if session.year is None else f" in the year {session.year}"
    opening = f"The Directorate records {counted(len(fought), 'engagement')}{year}. Nothing came as a surprise."
    blocks: list[Block] = [
        Paragraph(opening if fought else f"The Directorate records no engagement{year}. The lull was scheduled."),
        timeline(fought),
        engagement_table(files, fought),
        minute_table("Outcomes", of("resolution")),
        minute_table("Entered in the ledger", of("ledger")),
        minute_table("Objections and corrections", of("review")),
        minute_table("As told by those present", of("story")),
    ]
    properties = {"session": session.number, "title": session.title, "year": session.year}
    return Document(session.ref.to, "digest", session.name, blocks, properties=properties)


def lien_page(files: Files, lien: Lien) -> Document:
    return _lien_document(files, lien, "lien", [history_table(files, files.about(lien.id))])


def chronicle(files: Files, war: Lien) -> Document:
    return _lien_document(files, war, "chronicle", _campaigning(files, war))


def _lien_document(files: Files, lien: Lien, form: str, body: Iterable[Block]) -> Document:
    bearer, (owed_to, world, source) = files.ref(lien.bearer), map(files.maybe, (lien.owed_to, lien.world, lien.source))

    def blocks() -> Iterator[Block]:
        parties = ("Borne by", bearer), ("Owed to", owed_to)
        yield facts(("Id", lien.id), ("Kind", lien_kind(lien)), *parties, ("World", world), ("Arose from", source))
        yield from body

    properties = identity(lien.id, lien.name, lien.former) | {"kind": lien.kind, "status": lien.status}
    properties |= {"bearer": bearer, "owed_to": owed_to, "world": world, "source": source}
    properties |= {"significant": lien.significant, "secret": lien.secret}
    return Document(
        lien.id, form, lien.name, blocks(), "In force" if lien.status == "active" else "Discharged", properties
    )


def _campaigning(files: Files, war: Lien) -> Iterator[Block]:
    battles = files.engagements(battle.id for battle in files.books.fought_at(war.id))
    course = "continues, as expected" if war.status == "active" else "has ended, on schedule"
    yield Paragraph(f"The {war.kind.title()} {course}. It has required {counted(len(battles), 'engagement')}.")
    yield timeline(battles)
    for battle in battles:
        s, session = files.books.scenario(battle.moment.scenario.id), files.session_of(battle.entry)
        place: list[str | Ref] = [" at ", files.ref(s.world)] if s.world else []
        year = "" if session.year is None else f", logged {session.year}"
        yield Heading([files.ref(s.id), f" ({s.id})"])
        yield Paragraph([s.scale.title(), *place, f"{year}. {battle.verdict}."])
        if s.outcome:
            decided = files.minutes([s.outcome.entry, *(settled.entry for settled in s.outcome.settlements)])
            yield from (Paragraph(linked(minute)) for minute in decided)
        yield from (Quote(f"As told by {files.name(told.by)}" if told.by else "As told", told.text) for told in s.story)
    yield history_table(files, files.minutes(files.books.index.touching(f"changes:{war.id}")))


def all_liens(files: Files) -> list[Lien]:
    return [files.books.lien(lien) for lien in visible(files.lens, "L")]


def register(files: Files, liens: Sequence[Lien]) -> Document:
    active = [lien for lien in liens if lien.status == "active"]
    tally = f"{counted(len(active), 'Lien')} in force and {len(liens) - len(active):,} discharged"
    blocks: list[Block] = [
        Paragraph(f"The Directorate holds {tally}." if liens else "Nobody owes anything. This will be corrected."),
        debts(files, active),
        lien_table(files, "In force", active),
        lien_table(files, "Discharged", (lien for lien in liens if lien.status != "active")),
    ]
    return Document("Liens", "register", REGISTER, blocks)


def register_rows(files: Files, liens: Iterable[Lien]) -> Iterator[Sequence[str]]:
    """For a spreadsheet."""
    yield "id", "title", "kind", "bearer", "owed_to", "significant", "secret", "world", "source", "status"
    for lien in liens:
        bearer, owed_to, world = (files.name(each) if each else "" for each in (lien.bearer, lien.owed_to, lien.world))
        flags = ("yes" if flag else "no" for flag in (lien.significant, lien.secret))
        yield (
            lien.id,
            lien.name,
            lien.kind,
            bearer,
            owed_to,
            *flags,
            world,
            files.lens.ref(lien.source) or "",
            lien.status,
        )


def service_record(files: Files, who: Character, since: Session | None = None) -> Document:
    """Holdings and Liens are today's. `since` shortens the engagements and the history."""
    books, start = files.books, since.entries.start if since else 0
    today = things.character_result(files.lens, who)
    taken_part = files.engagements(books.filed(naming("S", who.id)))
    fought = [each for each in taken_part if who.id in each.participants and each.entry >= start]
    period = f"Since play session {since.number}, the" if since else "The"
    assets = [(asset, files.ref(asset), today["notes"][asset]) for asset in today["assets"]]
    blocks: list[Block] = [
        facts(
            ("Id", who.id),
            ("Player", who.player),
            ("Tags", ", ".join(who.tags)),
            ("Condition", ", ".join(who.conditions).capitalize() or "Fit for duty"),
            ("Formerly", ", ".join(who.former)),
        ),
        Paragraph(f"{period} subject has taken part in {counted(len(fought), 'engagement')}."),
        timeline(fought),
        Table("Assets held", ("Id", "Asset", "Terms"), assets),
        lien_table(files, "Liens borne", map(books.lien, today["liens"])),
        lien_table(files, "Liens owed to the subject", map(books.lien, today["owed"])),
        engagement_table(files, fought),
        history_table(files, files.about(who.id, start)),
    ]
    properties = identity(who.id, who.name, who.former)
    properties |= {"player": who.player, "labels": list(who.tags), "conditions": list(who.conditions)}
    return Document(who.id, "character", who.name, blocks, "Deceased" * ("dead" in who.conditions), properties)


def identity(thing: str, name: str, former: Iterable[str]) -> dict[str, Property]:
    """Obsidian offers a note under each of its aliases."""
    return {"id": thing, "name": name, "aliases": list(dict.fromkeys([name, *former]))}
