"""Short readings for the table's pages, which are read again at every change."""

from collections.abc import Collection, Iterator

from campaign import results
from campaign.ledger.events import CharacterAdded, CharacterEdited, ThingRenamed
from campaign.ledger.headings import naming
from campaign.ledger.things import WARS, Character, in_id_order, parties
from campaign.play import pool_counts
from campaign.store.database import chunks
from campaign.store.entry import Strike
from campaign.views import dispatches, entries, things
from campaign.views.viewer_filter import Lens, scenario_name
from combat.scenario import Scenario

_TRACED = 200
_SWEEPING = Strike | CharacterAdded | CharacterEdited | ThingRenamed


def cast(lens: Lens) -> list[Character]:
    return [each for each in lens.books.many(lens.books.ids("C")) if isinstance(each, Character)]


def changes(lens: Lens, after: int) -> results.Changes:
    """A change to an Asset or a Lien is also one to those whose it is."""
    head, found = lens.books.head, set[str]()
    sweeping = not 0 <= head - after <= _TRACED
    for entry in () if sweeping else lens.books.journal.entries(range(after + 1, head + 1)):
        sweeping = sweeping or any(isinstance(event, _SWEEPING) for event in lens.events(entry))
        found.update(entries.things(lens, entry))
    for thing in lens.books.many([thing for thing in found if thing[0] in "AL"]):
        found.update(parties(thing))
    return {"entries": head, "things": in_id_order(found), "sweeping": sweeping}


def headlines(lens: Lens, closed: bool, of: Collection[str] | None, before: int | None) -> Iterator[results.Headline]:
    """Newest first."""
    books = lens.books
    if not closed:
        ids = in_id_order(thing for thing in books.states.loose_ends(books.head + 1) if thing[0] == "S")
    elif of is None:
        ids = books.ids("S")
    else:
        ids = in_id_order(thing for who in of for thing in books.filed(naming("S", who)))
    for page in chunks([s for s in reversed(ids) if before is None or int(s[1:]) < before], 20):
        for s in books.many(page):
            assert isinstance(s, Scenario)
            concerned = of is None or any(who in of for who in s.participants) or lens.opener(s) in of
            if s.closed == closed and concerned and lens.sees(s.id):
                yield _headline(lens, s)


def _headline(lens: Lens, s: Scenario) -> results.Headline:
    counts = () if s.closed else pool_counts.count(lens.books, s, lens.at).counts
    return {
        "id": s.id,
        "name": scenario_name(s),
        "scale": s.scale,
        "state": s.state,
        "participants": list(s.participants),
        "margins": [
            {"by": c.by, "rating": c.rating, "for": c.pursuing, "against": c.preventing, "margin": c.margin}
            for c in counts
        ],
        "terms": not s.closed and s.proposal is not None,
        "claims": 0 if s.closed else len(s.claims),
        "dispatch": dispatches.latest(lens, s.id) if s.outcome else None,
    }


def holdings(lens: Lens, who: str) -> Iterator[results.Holding]:
    for asset in things.assets_of(lens, who):
        kind = "dormant" if asset.secret or asset.single_use else "asset"
        note, scales = things.asset_note(asset), list(asset.scales)
        yield {"id": asset.id, "name": asset.name, "character": who, "kind": kind, "scales": scales, "note": note}
    for lien in things.liens_of(lens, who):
        kind, note = "war" if lien.kind in WARS else "lien", things.lien_note(lens, lien)
        yield {"id": lien.id, "name": lien.name, "character": who, "kind": kind, "scales": [], "note": note}
