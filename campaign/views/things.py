"""Characters, Assets, Liens and worlds as results."""

from campaign import results
from campaign.ledger.things import WARS, Asset, Character, Lien, World
from campaign.views.sentences import asset_terms, lien_terms
from campaign.views.viewer_filter import ViewerFilter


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
        lien_terms(view, lien.bearer, lien.owed_to),
        "secret" if lien.secret else "",
    ]
    return ", ".join(filter(None, marks))


def assets_of(view: ViewerFilter, who: str) -> list[Asset]:
    return [asset for asset in view.ledger.assets_of(who) if view.sees(asset.id)]


def liens_of(view: ViewerFilter, who: str) -> list[Lien]:
    """The active ones that they bear or are owed."""
    return [
        lien
        for lien in view.ledger.naming(Lien, who)
        if lien.status == "active" and who in (lien.bearer, lien.owed_to) and view.sees(lien.id)
    ]


def character_result(view: ViewerFilter, character: Character) -> results.Character:
    who = character.id
    assets, liens = assets_of(view, who), liens_of(view, who)
    return {
        "type": "character",
        "id": who,
        "name": character.name,
        "former_names": list(character.former),
        "player": character.player,
        "tags": list(character.tags),
        "conditions": list(character.conditions),
        "assets": [asset.id for asset in assets],
        "liens": [lien.id for lien in liens if lien.bearer == who],
        "owed": [lien.id for lien in liens if lien.owed_to == who],
        "notes": {a.id: asset_note(a) for a in assets} | {lien.id: lien_note(view, lien) for lien in liens},
        "names": {a.id: a.name for a in assets} | {lien.id: lien.name for lien in liens},
    }


def asset_result(view: ViewerFilter, asset: Asset) -> results.Asset:
    return {
        "type": "asset",
        "id": asset.id,
        "name": asset.name,
        "former_names": list(asset.former),
        "holder": asset.holder,
        "points": asset.points,
        "scales": list(asset.scales),
        "requires": asset.requires,
        "tags": list(asset.tags),
        "single_use": asset.single_use,
        "secret": asset.secret,
        "status": asset.status,
        "note": asset_note(asset),
        "names": view.names([asset.holder]),
    }


def lien_result(view: ViewerFilter, lien: Lien) -> results.Lien:
    fought = view.ledger.fought_at(lien.id) if lien.kind in WARS else []
    battles = view.refs(scenario.id for scenario in fought)
    return {
        "type": "lien",
        "id": lien.id,
        "title": lien.name,
        "former_names": list(lien.former),
        "kind": lien.kind,
        "bearer": lien.bearer,
        "owed_to": lien.owed_to,
        "significant": lien.significant,
        "secret": lien.secret,
        "world": lien.world,
        "source": view.ref(lien.source),
        "status": lien.status,
        "battles": battles,
        "note": lien_note(view, lien),
        "names": view.names([lien.bearer, lien.owed_to, lien.world, lien.source, *battles]),
    }


def world_result(world: World) -> results.World:
    return {
        "type": "world",
        "id": world.id,
        "name": world.name,
        "former_names": list(world.former),
        "distance": world.distance,
        "condition": world.condition,
    }
