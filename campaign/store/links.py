"""Private links to the table. Only their hashes are kept, and none is part of the history."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from campaign.ledger.headings import name_key
from campaign.store import seals
from campaign.store.tables import links

_REVOKED = "revoked "  # before a digest, which then matches no token
_BY_DIGEST = select(links).where(links.c.digest == bindparam("digest"))


class Link(NamedTuple):
    """One with no player is the facilitator's."""

    digest: str
    player: str | None
    issued: str

    @property
    def revoked(self) -> bool:
        return self.digest.startswith(_REVOKED)


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Links:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self) -> list[Link]:
        return [Link(*row) for row in self._connection.execute(select(links))]

    def opened_by(self, token: str) -> Link | None:
        row = self._connection.execute(_BY_DIGEST, {"digest": _digest(token)}).first()
        return Link(*row) if row else None

    def issue(self, player: str | None) -> str:
        """A new token, in place of any that they had."""
        self._connection.execute(delete(links).where(self._held_by(player)))
        token = secrets.token_urlsafe(24)
        self._connection.execute(insert(links), {"digest": _digest(token), "player": player, "issued": seals.now()})
        return token

    def revoke(self, player: str | None) -> None:
        self._connection.execute(update(links).where(self._held_by(player)).values(digest=_REVOKED + links.c.digest))

    def _held_by(self, player: str | None) -> ColumnElement[bool]:
        theirs = [each.digest for each in self.all() if name_key(each.player or "") == name_key(player or "")]
        return links.c.digest.in_(theirs)
