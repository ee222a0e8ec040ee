"""The log, and what looking back or changing the past returns."""

from typing import Literal, TypedDict

from campaign.results.ledger import Receipt
from campaign.results.scenarios import Scenario, Totals


class Entry(TypedDict):
    """`kind` is founding, play, undo, redo or overturn. `things` are those that it names."""

    type: Literal["entry"]
    id: str
    kind: str
    author: str
    time: str
    session: int | None
    summary: str
    reason: str | None
    because: str | None
    things: list[str]
    struck: bool
    struck_by: str | None
    struck_note: str | None
    seal: str


class Log(TypedDict):
    entries: list[Entry]


class Cause(TypedDict):
    depth: int
    entry: str | None
    text: str


class Why(TypedDict):
    id: str
    name: str
    causes: list[Cause]


class Margin(Totals):
    by: str
    rating: int | None
    margin: int


class Step(TypedDict):
    entry: str
    author: str
    summary: str
    state: str
    margins: list[Margin]
    balance: int | None


class Replay(TypedDict):
    scenario: Scenario
    steps: list[Step]
    what_if: Scenario | None
    names: dict[str, str]


class Dependant(TypedDict):
    """`parent` is the id of the change that reached it, and `depth` its place in that tree."""

    id: str
    entry: str
    verdict: str
    reason: str
    summary: str
    parent: str
    depth: int
    keepable: bool
    kept: bool


class Impact(TypedDict):
    """`command` is the overturn that carries this out, striking whatever is broken and not kept."""

    id: str
    entry: str
    summary: str
    affected: list[Dependant]
    command: str


class Strike(Receipt):
    struck: list[str]
    restored: list[str]
    kept: list[str]
    reopened: list[str]


class Difference(TypedDict):
    id: str
    name: str
    reason: str


class Audit(TypedDict):
    rules: str | None
    judged: int
    differences: list[Difference]


class Verification(TypedDict):
    """`seal` is the latest, and `matched` the one that was given, if all is sound."""

    ok: bool
    entries: int
    seal: str | None
    matched: str | None
    first_bad: str | None
    problem: str | None
    hint: str | None


class Rebuilt(TypedDict):
    entries: int
