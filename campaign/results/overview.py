"""Results that can hold any kind of thing."""

from typing import TypedDict

from campaign.results.history import Entry
from campaign.results.ledger import (
    Asset,
    AssetReceipt,
    Character,
    CharacterReceipt,
    Lien,
    LienReceipt,
    Session,
    World,
    WorldReceipt,
)
from campaign.results.reports import Dispatch
from campaign.results.scenarios import Scenario, ScenarioReceipt

Thing = Character | Asset | Lien | World | Scenario
Shown = Thing | Dispatch | Entry
ThingReceipt = CharacterReceipt | AssetReceipt | LienReceipt | WorldReceipt | ScenarioReceipt


Listed = Shown | Session


class Listing(TypedDict):
    items: list[Listed]


class LooseEnd(TypedDict):
    """`kind` is call, paused, open, dispute, retrial, dying or choice."""

    kind: str
    id: str
    text: str
    command: str


class Status(TypedDict):
    title: str
    session: Session | None
    rulebook: str
    entries: int
    seal: str
    loose_ends: list[LooseEnd]
