"""Whom a link to the table admits."""

from campaign import results
from campaign.ledger.headings import name_key
from campaign.play.policy import with_factions
from campaign.store.links import Holder, Links
from campaign.views.visibility.viewer_filter import ViewerFilter


def seat(view: ViewerFilter, token: str) -> results.Seat | None:
    """Find whom the last part of a link admits, if anyone."""
    transaction = view.transaction
    if (link := Links(transaction).opened_by(token)) is None:
        return None
    cast, player, key = transaction.cast(), link.holder.player, link.holder.key[0]
    played = (c.id for c in cast if c.player and name_key(c.player) == key)
    own = with_factions(transaction, played) if player else None
    return {
        "player": player,
        "facilitator": link.holder.facilitator,
        "characters": [c.id for c in cast if own is None or c.id in own],
        "cast": {
            c.id: {
                "name": c.name,
                "player": c.player,
                "conditions": list(c.conditions),
                "faction": c.is_faction,
                "retired": c.retired,
                "leader": c.leader,
            }
            for c in cast
        },
        "title": transaction.game.title,
        "entries": transaction.head,
    }


def has_a_link(view: ViewerFilter, *, facilitator: str) -> bool:
    working = (link.holder for link in Links(view.transaction).all() if not link.revoked)
    return any(holder.facilitator and holder.key == Holder(facilitator=facilitator).key for holder in working)
