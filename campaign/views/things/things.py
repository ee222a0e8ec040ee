"""Characters, Assets, Liens, worlds and play sessions as results."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from campaign import results
from campaign.ledger.headings import naming
from campaign.ledger.things import WARS, Asset, Character, Lien, World, is_overdue
from campaign.store.story.timeline import PlaySession
from campaign.views.history.sentences import asset_terms, due_terms, lien_terms
from campaign.views.notes import authors, words_on
from campaign.views.things.captors import captor
from campaign.views.visibility.knowers import people_in, spread_of
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.scenario import Scenario


def asset_note(asset: Asset) -> str:
    marks = [
        asset_terms(asset.scales, asset.points),
        f"requires {asset.requires}" if asset.requires else "",
        *asset.tags,
        "single-use" if asset.single_use else "",
        "secret" if asset.secret else "",
    ]
    return ", ".join(filter(None, marks))


def lien_note(view: ViewerFilter, lien: Lien) -> str:
    marks = [
        f"significant {lien.kind}" if lien.significant else lien.kind,
        lien_terms(view, lien),
        due_terms(lien),
        "overdue" if is_overdue(lien, view.ledger.game) else "",
        f"guaranteed by {view.name(lien.guarantor)}" if lien.guarantor else "",
        "secret" if lien.secret else "",
    ]
    return ", ".join(filter(None, marks))


def assets_of(view: ViewerFilter, who: str) -> list[Asset]:
    return [
        asset
        for asset in view.ledger.assets_of(who)
        if view.sees(asset.id) and view.as_known(asset, view.ledger) is asset
    ]


def liens_of(view: ViewerFilter, who: str) -> list[Lien]:
    """List the active Liens that someone bears, is owed or is a party to."""
    return [lien for lien in _binding(view, who) if who in lien.parties]


def liens_borne(view: ViewerFilter, people: Iterable[str]) -> list[Lien]:
    """List, once each, the active Liens that any of these bear."""
    return list({lien.id: lien for who in people for lien in liens_of(view, who) if lien.is_borne_by(who)}.values())


def _binding(view: ViewerFilter, thing: str) -> list[Lien]:
    """The active Liens that concern a party or a world."""
    return [lien for lien in view.ledger.active_liens(thing) if view.sees(lien.id)]


def _battles(view: ViewerFilter, site: str) -> list[str]:
    """The scenarios at a world, or under a war."""
    if view.newest is None:
        return view.refs(scenario.id for scenario in view.ledger.fought_at(site))
    filed = view.existing(view.transaction.newest_filed("S", [naming("S", site)]))
    return view.refs(
        islice((s.id for s in filed if isinstance(s, Scenario) and site in (s.world, s.under)), view.newest)
    )


def party_result(view: ViewerFilter, party: Character) -> results.Character | results.Faction:
    holder = _holder(view, party)
    if party.is_faction:
        holder["names"] |= view.names(party.members)
        return {"type": "faction", **holder, "leader": party.leader, "members": list(party.members)}
    factions = [faction.id for faction in view.ledger.naming(Character, party.id) if party.id in faction.members]
    held_by = captor(view, party)
    holder["names"] |= view.names([*factions, held_by])
    return {"type": "character", **holder, "factions": factions, "captor": held_by}


def _holder(view: ViewerFilter, party: Character) -> results.Holder:
    who, words = party.id, words_on(view, party)
    assets, liens = assets_of(view, who), _binding(view, who)
    worlds = [world.id for world in view.ledger.naming(World, who) if world.ruler == who]
    return {
        "id": who,
        "name": party.name,
        "former_names": list(party.former),
        "player": party.player,
        "tags": list(party.tags),
        "conditions": list(party.conditions),
        "retired": party.retired,
        "heir": party.heir,
        "assets": [asset.id for asset in assets],
        "liens": [lien.id for lien in liens if lien.is_borne_by(who)],
        "owed": [lien.id for lien in liens if lien.is_owed_to(who)],
        "guarantees": [lien.id for lien in liens if lien.guarantor == who],
        "worlds": worlds,
        **words,
        "notes": {a.id: asset_note(a) for a in assets} | {lien.id: lien_note(view, lien) for lien in liens},
        "names": {a.id: a.name for a in assets}
        | {lien.id: lien.name for lien in liens}
        | view.names([*worlds, party.heir, *authors(words["annotations"])]),
    }


def asset_result(view: ViewerFilter, asset: Asset) -> results.Asset:
    words, spread = words_on(view, asset), spread_of(view, asset.id)
    holder = None if asset.status == "missing" else asset.holder
    return {
        "type": "asset",
        "id": asset.id,
        "name": asset.name,
        "former_names": list(asset.former),
        "holder": holder,
        "points": asset.points,
        "scales": list(asset.scales),
        "requires": asset.requires,
        "tags": list(asset.tags),
        "single_use": asset.single_use,
        "secret": asset.secret,
        "status": asset.status,
        "note": asset_note(asset),
        **words,
        **spread,
        "names": view.names([holder, *people_in(spread), *authors(words["annotations"])]),
    }


def lien_result(view: ViewerFilter, lien: Lien) -> results.Lien:
    battles, words = _battles(view, lien.id) if lien.kind in WARS else [], words_on(view, lien)
    spread = spread_of(view, lien.id)
    return {
        "type": "lien",
        "id": lien.id,
        "title": lien.name,
        "former_names": list(lien.former),
        "kind": lien.kind,
        "bearer": lien.bearer,
        "owed_to": lien.owed_to,
        "parties": list(lien.parties),
        "significant": lien.significant,
        "secret": lien.secret,
        "world": lien.world,
        "source": view.ref(lien.source),
        "status": lien.status,
        "due_year": lien.due_year,
        "due_session": lien.due_session,
        "guarantor": lien.guarantor,
        "overdue": is_overdue(lien, view.ledger.game),
        "how": lien.how,
        "broken_by": lien.breaker,
        **words,
        **spread,
        "battles": battles,
        "note": lien_note(view, lien),
        "names": view.names(
            [
                *lien.parties,
                lien.world,
                lien.source,
                lien.guarantor,
                *battles,
                *people_in(spread),
                *authors(words["annotations"]),
            ]
        ),
    }


def world_result(view: ViewerFilter, world: World) -> results.World:
    liens, words = _binding(view, world.id), words_on(view, world)
    battles = _battles(view, world.id)
    return {
        "type": "world",
        "id": world.id,
        "name": world.name,
        "former_names": list(world.former),
        "distance": world.distance,
        "condition": world.condition,
        "ruler": world.ruler,
        "liens": [lien.id for lien in liens],
        "scenarios": battles,
        **words,
        "notes": {lien.id: lien_note(view, lien) for lien in liens},
        "names": view.names([world.ruler, *(lien.id for lien in liens), *battles, *authors(words["annotations"])]),
    }


def session_result(session: PlaySession) -> results.Session:
    return {
        "type": "session",
        "id": f"P{session.number}",
        "number": session.number,
        "title": session.title,
        "year": session.year,
        "date": session.date,
    }
