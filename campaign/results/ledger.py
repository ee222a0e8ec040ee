"""The ledger's things, and what writing to it returns."""

from typing import Literal, TypedDict


class Receipt(TypedDict):
    """`entry` is the last that the command wrote, and `issued` any dispatch that it issued."""

    entry: str
    summary: str
    warnings: list[str]
    issued: str | None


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
    number: int
    title: str | None
    year: int | None


class SessionReceipt(Session, Receipt):
    pass
