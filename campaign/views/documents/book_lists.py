"""The book's lists: the people with what became of each, and the ledger as it was left."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from campaign.ledger.things import WARS, Character, Lien, World
from campaign.views.documents.acts import acts_of
from campaign.views.documents.sources import ReportSources
from campaign.views.history.sentences import lien_terms, sentence
from campaign.views.things import things
from campaign.views.things.captors import captor
from reports.documents.document import Block, Table
from reports.english import listing

# Of the calendar, what is worth a reader's time. That light will confirm a battle is not.
TO_COME = ("due", "occurs")
_CONDITIONS = {"critical": "left dying", "maimed": "maimed", "hurt": "hurt"}


def powers(sources: ReportSources) -> Iterator[Block]:
    cast, worlds = sources.every(Character), sources.every(World)
    for title, column, is_faction in (("The powers", "Faction", True), ("The people", "Name", False)):
        listed = (who for who in cast if who.is_faction == is_faction)
        rows = [(sources.title(who.id), _portrait(sources, who, _fate(sources, who, cast, worlds))) for who in listed]
        yield Table(title, (column, "What became of them"), rows)


def _portrait(sources: ReportSources, who: Character, fate: Sequence[str]) -> str:
    members = listing([sources.name(each) for each in who.members])
    player, made_up = who.player and f"played by {who.player}", members and f"made up of {members}"
    parts = ", ".join(who.tags), player, who.about, made_up, "; ".join(fate)
    return " ".join(sentence(part[0].upper() + part[1:]) for part in parts if part)


def _fate(sources: ReportSources, who: Character, cast: Sequence[Character], worlds: Sequence[World]) -> list[str]:
    fate = (
        [_death(sources, who.died_in)] if who.died_in else [_CONDITIONS[c] for c in who.conditions if c in _CONDITIONS]
    )
    if "captured" in who.conditions and not who.died_in:
        held_by = captor(sources.view, who)
        fate.append(f"a prisoner of {sources.name(held_by)}" if held_by else "a prisoner")
    ties: dict[str, Sequence[str | None]] = {
        "succeeded by": [who.heir],
        "heir to": [each.id for each in cast if each.heir == who.id],
        "led by": [who.leader],
        "leader of": [each.id for each in cast if each.leader == who.id],
        "ruler of": [each.id for each in worlds if each.ruler == who.id],
    }
    fate += ["retired"] * who.retired
    fate += [f"{tie} {listing([sources.name(each) for each in ids if each])}" for tie, ids in ties.items() if any(ids)]
    return fate or ["still standing"]


def _death(sources: ReportSources, entry: int) -> str:
    when = f"in {sources.sessions.of(entry).words}"
    killers = {act.who for act in acts_of(sources.view, sources.transaction.entry(entry)) if act.kind == "dealt_dead"}
    return f"killed by {killers.pop()} {when}" if len(killers) == 1 else f"died {when}"


def ledger(sources: ReportSources, liens: Sequence[Lien]) -> Iterator[Block]:
    worlds = [(each.name, each.condition, sources.maybe(each.ruler) or "") for each in sources.every(World)]
    yield Table("Worlds", ("World", "Condition", "Ruler"), worlds)
    held = {who: [asset.name for asset in things.assets_of(sources.view, who.id)] for who in sources.every(Character)}
    yield Table("Assets", ("Held by", "Assets"), [(who.name, _each(own)) for who, own in held.items() if own])
    borne: dict[str, list[Lien]] = {}
    for lien in liens:
        if lien.status == "active" and lien.kind not in WARS:
            borne.setdefault(sources.name(lien.bearer), []).append(lien)
    yield Table("Liens in force", ("Borne by", "Liens"), [(who, _owing(sources, own)) for who, own in borne.items()])


def _owing(sources: ReportSources, liens: Sequence[Lien]) -> str:
    """List one bearer's Liens, with those on the same terms together."""
    by_terms: dict[str, list[str]] = {}
    for lien in liens:
        owed_to = f"to {sources.name(lien.owed_to)}" if lien.owed_to else ""
        by_terms.setdefault(lien_terms(sources.view, lien) if lien.kind == "pact" else owed_to, []).append(lien.name)
    return "; ".join(f"{_each(titles)} {terms}".strip() for terms, titles in by_terms.items())


def _each(titles: Iterable[str]) -> str:
    """List names, with a count after any that several things share."""
    return ", ".join(title + f" (×{count})" * (count > 1) for title, count in Counter(titles).items())
