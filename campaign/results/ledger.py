"""The ledger's things, and what writing to it returns."""

from typing import Literal, TypedDict

from campaign.results.receipts import Receipt


class Character(TypedDict):
    """`liens` are borne and `owed` are owed to them. `notes` describes each Asset and Lien in a line."""

    type: Literal["character"]
    id: str
    name: str
    former_names: list[str]
    player: str | None
    tags: list[str]
    conditions: list[str]
    assets: list[str]
    liens: list[str]
    owed: list[str]
    notes: dict[str, str]
    names: dict[str, str]


class Asset(TypedDict):
    type: Literal["asset"]
    id: str
    name: str
    former_names: list[str]
    holder: str
    points: int
    scales: list[str]
    requires: str | None
    tags: list[str]
    single_use: bool
    secret: bool
    status: str
    note: str
    names: dict[str, str]


class Lien(TypedDict):
    type: Literal["lien"]
    id: str
    title: str
    former_names: list[str]
    kind: str
    bearer: str
    owed_to: str | None
    significant: bool
    secret: bool
    world: str | None
    source: str | None
    status: str
    battles: list[str]
    note: str
    names: dict[str, str]


class World(TypedDict):
    type: Literal["world"]
    id: str
    name: str
    former_names: list[str]
    distance: float
    condition: str


class CharacterReceipt(Character, Receipt):
    pass


class AssetReceipt(Asset, Receipt):
    pass


class LienReceipt(Lien, Receipt):
    pass


class WorldReceipt(World, Receipt):
    pass


class Session(TypedDict):
    """`id` is P and its number, as in the archive. `date` is the real evening's."""

    type: Literal["session"]
    id: str
    number: int
    title: str | None
    year: int | None
    date: str | None


class SessionReceipt(Session, Receipt):
    pass
