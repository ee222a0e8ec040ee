"""A Lien's page, and a war's chronicle."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from campaign.ledger.events import LienDischarged
from campaign.ledger.things import WARS, Lien, is_overdue
from campaign.views.documents.blocks import history_table, lien_kind, thing_page, timeline
from campaign.views.documents.engagements import Engagement
from campaign.views.documents.sources import ReportSources
from campaign.views.documents.summaries import linked
from reports.documents.document import (
    Block,
    Document,
    Facts,
    Heading,
    Paragraph,
    Property,
    Quote,
    Ref,
    Text,
    counted,
    facts,
)
from reports.english import listing

_MOST_VICTORS = 4


def lien_page(sources: ReportSources, lien: Lien) -> Document:
    """Make a Lien's page. That of a war is its chronicle."""
    if lien.kind not in WARS:
        return _lien_document(sources, lien, "lien", [history_table(sources, sources.summaries.about(lien.id))])
    battles = battles_of(sources, lien)
    document = _lien_document(sources, lien, "chronicle", _battles(sources, lien, battles))
    return document._replace(blocks=[course_of(sources, lien, battles), *document.blocks])


def _lien_document(sources: ReportSources, lien: Lien, form: str, body: Iterable[Block]) -> Document:
    bearer = sources.ref(lien.bearer)
    owed_to, guarantor, world, source = map(sources.maybe, (lien.owed_to, lien.guarantor, lien.world, lien.source))
    particulars: list[tuple[str, Text | None]] = [("Kind", lien_kind(lien))]
    if lien.kind in ("pact", *WARS):
        particulars += [("Parties", sources.refs(lien.parties))]
    else:
        particulars += [("Borne by", bearer), ("Owed to", owed_to)]
    particulars += [("Guarantor", guarantor), ("Broken by", sources.maybe(lien.broken_by))]
    particulars += [("World", world), ("Arose from", source)]
    properties: dict[str, Property] = {"kind": lien.kind, "status": lien.status}
    properties |= {"bearer": bearer, "owed_to": owed_to, "world": world, "source": source}
    properties |= {"significant": lien.significant, "secret": lien.secret}
    terms: dict[str, Property] = {
        "due_year": lien.due_year,
        "due_session": lien.due_session,
        "guarantor": guarantor,
        "how": lien.how,
        "parties": [sources.ref(who) for who in lien.parties] if lien.kind == "pact" else None,
    }
    properties |= {name: value for name, value in terms.items() if value is not None}
    in_force = "Overdue" if is_overdue(lien, sources.transaction.game) else "In force"
    stamp = in_force if lien.status == "active" else "Discharged"
    return thing_page(sources, lien, form, stamp=stamp, particulars=particulars, body=body, properties=properties)


def battles_of(sources: ReportSources, war: Lien) -> list[Engagement]:
    return sources.engagements.among(battle.id for battle in sources.transaction.fought_at(war.id))


def ending_of(sources: ReportSources, war: Lien) -> int | None:
    """Find the entry that ended a war, if it is over."""
    story, steps = sources.transaction.story, sources.transaction.today.events(war.id)
    return next((entry for entry, event in steps if isinstance(event, LienDischarged) and story.counts(entry)), None)


def course_of(sources: ReportSources, war: Lien, battles: Sequence[Engagement]) -> Facts:
    """Give a war's sides, the tally of its battles by whoever led each win, and how it ended or stands."""
    transaction = sources.transaction
    began = transaction.today.creation(war.id)
    assert began
    first = transaction.today.after(began).lien(war.id).parties
    sides = [
        sources.name(now) if then in (None, now) else f"{sources.name(then)} (then {sources.name(now)})"
        for then, now in zip_longest(first, war.parties)
    ]
    wins = Counter(listing([sources.name(who) for who in battle.victors]) for battle in battles)
    undecided = wins.pop("", 0)
    tally = [f"{count:,} to {who}" for who, count in wins.most_common(_MOST_VICTORS)]
    others = sum(count for _, count in wins.most_common()[_MOST_VICTORS:])
    tally += [f"{others:,} to others"] * bool(others)
    tally += [f"{undecided:,} with no winner"] * bool(undecided)
    ended = ending_of(sources, war)
    return facts(
        ("Sides", " against ".join(sides)),
        ("Battles", f"{len(battles):,}: {listing(tally)}" if battles else "None"),
        ("Began", _when(sources, began)),
        ("Ended", _when(sources, ended) + _how_it_ended(sources, ended)) if ended else ("Stands", "Still being fought"),
    )


def _when(sources: ReportSources, entry: int) -> str:
    session = sources.sessions.of(entry)
    return f"In {session.words}" + ("" if session.year is None else f" ({session.year})")


def _how_it_ended(sources: ReportSources, ended: int) -> str:
    discharged = sources.transaction.entry(ended).first(LienDischarged)
    battle = sources.view.ref(discharged.scenario if discharged else None)
    return f", with “{sources.name(battle)}”" if battle else ""


def _battles(sources: ReportSources, war: Lien, battles: Sequence[Engagement]) -> Iterator[Block]:
    course = "continues, as expected" if war.status == "active" else "has ended, on schedule"
    yield Paragraph(f"The {war.kind.title()} {course}. It has required {counted(len(battles), 'engagement')}.")
    yield timeline(battles)
    for battle in battles:
        s = sources.transaction.scenario(battle.id)
        place: list[str | Ref] = [" at ", sources.ref(s.world)] if s.world else []
        year = "" if battle.year is None else f", logged {battle.year}"
        yield Heading([sources.ref(s.id), f" ({s.id})"])
        yield Paragraph([s.scale.title(), *place, f"{year}. {'; '.join([battle.result, *battle.flags])}."])
        if s.outcome:
            decided = sources.summaries.of([s.outcome.entry, *(settled.entry for settled in s.outcome.settlements)])
            yield from (Paragraph(linked(summary._replace(filed=""))) for summary in decided)
        yield from (
            Quote(f"As told by {sources.name(told.by)}" if told.by else "As told", told.text) for told in s.story
        )
    own = sources.summaries.of(list(dict.fromkeys(entry for entry, _ in sources.transaction.today.events(war.id))))
    yield history_table(sources, (summary._replace(filed="") for summary in own))
