"""Short readings for the table's pages, which are read again at every change."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from campaign import results
from campaign.history import places
from campaign.ledger.headings import naming, sort_key
from campaign.ledger.things import WARS, Character
from campaign.play import checks, pool_counts
from campaign.views.dispatches import dispatches
from campaign.views.history.sentences import lien_origin
from campaign.views.scenarios.pools import margin_result
from campaign.views.scenarios.scenarios import ledger_of, terms_of
from campaign.views.search_terms import SearchTerms
from campaign.views.things import briefs, things
from campaign.views.visibility.scenario_names import scenario_name
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat import consent
from combat.scenario import Scenario
from reports.documents.document import Debts, Ref

# How many of a character's debtors and creditors have their own debts drawn too.
_NEIGHBOURS = 8


def position(view: ViewerFilter) -> results.Position:
    """Say where the history stands."""
    transaction = view.transaction
    return {
        "founding": transaction.entry(1).seal,
        "entries": transaction.head,
        "seal": transaction.entry(transaction.head).seal,
        "session": transaction.game.session,
        "session_entry": transaction.game.session_entry,
    }


def headlines(
    view: ViewerFilter, closed: bool, of: Collection[str] | None, before: int | None, terms: SearchTerms | None = None
) -> Iterator[results.Headline]:
    """List the scenarios in brief, newest first. They may be those `of` some characters, a world or a war."""
    transaction = view.transaction
    ids: Iterable[str]
    if not closed:
        ids = (s for s in reversed(transaction.unfinished_scenarios()) if before is None or int(s[1:]) < before)
    elif of is None:
        ids = transaction.newest_ids("S", before)
    else:
        ids = transaction.newest_filed("S", [naming("S", each) for each in of], before)
    for s in view.existing(ids):
        assert isinstance(s, Scenario)
        concerned = (
            of is None or any(each in of for each in (*s.participants, s.world, s.under)) or view.opener(s) in of
        )
        listed = s.closed if closed else not s.closed or s.retrial
        if listed and concerned and (terms is None or briefs.holds(view, s, terms)):
            yield _headline(view, s)


def _headline(view: ViewerFilter, s: Scenario) -> results.Headline:
    counts = () if s.closed else pool_counts.count(ledger_of(view, s), s, view.at).counts
    return {
        "id": s.id,
        "name": scenario_name(s),
        "scale": s.scale,
        "state": s.state,
        "participants": list(s.participants),
        "margins": [margin_result(count) for count in counts],
        "terms": not s.closed and terms_of(view, s) is not None,
        "claims": 0 if s.closed else len(s.claims),
        "dispatch": dispatches.latest(view, s.id) if s.outcome else None,
        "retrial": s.retrial is not None,
        "agreed": (s.retrial is not None or not s.closed) and _agreed(view, s.id),
    }


def _agreed(view: ViewerFilter, scenario: str) -> bool:
    there = at_next_step(view, scenario)
    s = there.ledger.get(scenario)
    if there.past is None or not isinstance(s, Scenario) or s.state != "open":
        return False
    if (terms := checks.with_live_terms(there.ledger, s).proposal) and not consent.awaited(s, terms):
        return True
    pools = pool_counts.count(there.ledger, s, view.at)
    ready = set(consent.go_aheads(s, consent.fingerprint(s, pools.tallies, pools.counts)))
    return bool(ready) and ready.issuperset(consent.speakers(pools.counts))


def at_next_step(view: ViewerFilter, scenario: str) -> ViewerFilter:
    """Give the same reader, where a scenario's next step goes. Things keep today's names."""
    transaction = view.transaction
    destination = places.next_step(transaction, view.timeline, transaction.scenario(scenario))
    if not destination.gap:
        return view
    there = view.of(places.ledger_at(transaction, view.timeline, destination))
    there.naming = transaction
    return there


def holdings(view: ViewerFilter, who: str) -> Iterator[results.Holding]:
    for asset in sorted(things.assets_of(view, who), key=lambda asset: sort_key(view.name(asset.id))):
        if view.spent_in_secret(asset.id):
            continue  # whether it is still held at a place in the past would tell when
        kind = "dormant" if asset.secret or asset.single_use else "asset"
        name, note, scales = view.name(asset.id), things.asset_note(asset), list(asset.scales)
        yield {"id": asset.id, "name": name, "character": who, "kind": kind, "scales": scales, "note": note}
    for lien in things.liens_of(view, who):
        kind, note = "war" if lien.kind in WARS else "lien", things.lien_note(view, lien) + lien_origin(view, lien)
        yield {"id": lien.id, "name": view.name(lien.id), "character": who, "kind": kind, "scales": [], "note": note}


def worlds(view: ViewerFilter) -> dict[str, str]:
    """Give each world's name, by its id. `list` gives all their battles and Liens too."""
    return view.names(thing.id for thing in view.transaction.many(view.transaction.ids("W")))


def wars_of(view: ViewerFilter, people: Iterable[str]) -> list[str]:
    """List the wars that are being waged by or against these characters, or by or against their factions."""
    sides = {*people}
    sides |= {each.id for who in sides for each in view.ledger.naming(Character, who) if who in each.members}
    wars = view.refs(view.transaction.active_wars())
    return [war for war in wars if not sides.isdisjoint(view.transaction.lien(war).parties)]


def debts_around(view: ViewerFilter, who: str) -> Debts:
    """Find who owes someone and whom they owe, and what those owe each other."""

    def owing(party: str) -> dict[str, tuple[str, str]]:
        debts = (lien for lien in things.liens_of(view, party) if lien.is_a_debt)
        return {lien.id: (lien.bearer, lien.owed_to) for lien in debts if lien.owed_to}

    drawn = owing(who)
    others = Counter(party for pair in drawn.values() for party in pair if party != who)
    near = [party for party, _ in others.most_common(_NEIGHBOURS)]
    for party in near if near[1:] else ():
        drawn |= {lien: pair for lien, pair in owing(party).items() if set(pair) <= set(near)}
    return Debts(Counter((Ref(view.name(a), a), Ref(view.name(b), b)) for a, b in drawn.values()))
