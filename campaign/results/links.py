"""Players' links to the table."""

from typing import TypedDict


class Link(TypedDict):
    """`player` is None for the facilitator. `characters` are names. `issued` is None without a working link.

    `revoked` is true from a revocation until the next link is issued.
    """

    player: str | None
    characters: list[str]
    issued: str | None
    revoked: bool


class Links(TypedDict):
    links: list[Link]


class IssuedLink(Link):
    """The only time that `url` can be read: the campaign keeps just a hash."""

    url: str


class IssuedLinks(TypedDict):
    links: list[IssuedLink]
