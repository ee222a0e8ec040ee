"""What happened on an evening, in story order, with every name already fit for its reader."""

from collections.abc import Container
from typing import NamedTuple


class Act(NamedTuple):
    """One thing that was done. `retelling.ACTS` lists the kinds, and shows what each makes of the other fields.

    `thing` is the id of what it changed. It is never shown, and ties a release to its capture.
    """

    kind: str
    who: str
    what: str = ""
    other: str = ""
    thing: str = ""


class Attack(NamedTuple):
    """A win condition, by whoever declared it. `won` is the rating that was imposed, if any was."""

    by: str
    targets: tuple[str, ...]
    aim: str
    allies: tuple[str, ...] = ()
    defenders: tuple[str, ...] = ()
    won: int | None = None


class Battle(NamedTuple):
    """A closed scenario. `method` is a resolution's, or else abandoned or struck.

    `actor` proposed the terms, won without a count, or played the scene. A scene's `result` is the player's.
    It is told `again` when it was judged anew, and as `revealed` when it came out on a later evening.
    """

    method: str
    scale: str = "local"
    attacks: tuple[Attack, ...] = ()
    title: str = ""
    world: str = ""
    war: str = ""
    actor: str = ""
    counterpart: str = ""
    terms: str = ""
    violent: bool = False
    result: str = ""
    beat: str = ""
    acts: tuple[Act, ...] = ()
    story: tuple[tuple[str | None, str], ...] = ()
    secret: bool = False
    again: bool = False
    revealed: bool = False
    dispatch: str = ""


class Business(NamedTuple):
    """What one entry did outside a battle. It may follow from the battle `after`, and have a stated `reason`."""

    acts: tuple[Act, ...]
    after: str = ""
    reason: str = ""


class Remark(NamedTuple):
    """A note, when it was written or when it was `revealed`. It is `on` some things, or a letter `to` someone."""

    by: str | None
    text: str
    revealed: bool = False
    to: tuple[str, ...] = ()
    on: tuple[str, ...] = ()


class Ruling(NamedTuple):
    """A correction: a battle was overturned, amended, retried, moved or entered late.

    `changes` are the sentences of its stored difference. With none stored, it has the acts that it `undid`, and those
    that stand `instead`. `battle` is empty if it concerns some other entry. The rest name further battles.
    """

    verb: str
    battle: str = ""
    reason: str = ""
    changes: tuple[str, ...] = ()
    undid: tuple[Act, ...] = ()
    instead: tuple[Act, ...] = ()
    struck: tuple[str, ...] = ()
    lowered: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()


Matter = Battle | Business | Remark | Ruling


class Order(NamedTuple):
    """A battle that has yet to occur."""

    world: str
    year: int


class Debt(NamedTuple):
    title: str
    bearer: str
    owed_to: str | None


class Outlook(NamedTuple):
    """What stood when the evening ended. `prisoners` pairs each with their captor, if known."""

    dying: tuple[str, ...] = ()
    unfinished: tuple[str, ...] = ()
    disputed: tuple[str, ...] = ()
    overdue: tuple[Debt, ...] = ()
    prisoners: tuple[tuple[str, str | None], ...] = ()
    wars: tuple[str, ...] = ()
    orders: tuple[Order, ...] = ()


class Evening(NamedTuple):
    """A play session. It has no `outlook` in the book, where the next chapter follows.

    `secrets` index the matters that say more than the public's copy does, and `public_outlook` is how that copy ends.
    The public's copy itself has neither.
    """

    number: int
    title: str | None = None
    year: int | None = None
    matters: tuple[Matter, ...] = ()
    outlook: Outlook | None = None
    secrets: Container[int] = ()
    public_outlook: Outlook | None = None
