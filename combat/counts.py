"""The arithmetic of a scenario, in the shape in which a resolution stores it."""

from typing import Literal

from combat.effects import Effect
from combat.facts import Fact

Method = Literal["mechanical", "mediated", "ruling", "stalemate", "scene"]
Basis = Literal["ladder", "agreed", "ruled", "unrated", "impossible"]
Exclusion = Literal["scale", "tag", "unused", "withheld"]


class Line(Fact):
    """An Asset, or an advantage change with its reason and the entry that recorded it."""

    asset: str | None = None
    reason: str | None = None
    entry: int | None = None
    points: int
    excluded: Exclusion | None = None


class Tally(Fact):
    """One participant's advantages."""

    character: str
    admitted: bool
    lines: tuple[Line, ...]
    total: int


class Count(Fact):
    """One win condition weighed against its pools. `given` is the rating that its declarer named."""

    by: str
    declaration: int
    text: str
    targets: tuple[str, ...]
    effects: tuple[Effect, ...]
    asset_tags: dict[str, tuple[str, ...]]
    given: int | None = None
    listed: bool
    basis: Basis
    rating: int | None = None
    pursuers: tuple[str, ...]
    preventers: tuple[str, ...]
    pursuing: int
    preventing: int
    margin: int

    @property
    def met(self) -> bool:
        return self.rating is not None and self.margin >= self.rating


class Win(Fact):
    """A win condition that was imposed. `choices` are what its winner may still settle on."""

    by: str
    target: str
    text: str
    rating: int
    effects: tuple[Effect, ...]
    preventers: tuple[str, ...]
    choices: tuple[str, ...]


class Request(Fact):
    """How a resolution was asked for. `text` is the terms of a deal, or a facilitator's reason."""

    method: Method
    only: tuple[str, ...] = ()
    proposal: int | None = None
    actor: str | None = None
    counterpart: str | None = None
    text: str | None = None
    why: str | None = None
    giving_up: str | None = None
    effects: tuple[Effect, ...] = ()
