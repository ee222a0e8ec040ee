"""What `Campaign`'s methods return: plain dictionaries, exactly as `--json` prints them.

References are ids, and `names` gives a display name for each. A later release may add keys.
"""

from typing import Literal, NotRequired, TypedDict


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


class Effect(TypedDict):
    kind: str
    target: str | None
    text: str


class PoolLine(TypedDict):
    """An Asset or an advantage change. `why_not` is set if it does not count."""

    asset: str | None
    entry: str | None
    label: str
    points: int
    why_not: str | None


class Tally(TypedDict):
    character: str
    admitted: bool
    total: int
    lines: list[PoolLine]


_Totals = TypedDict("_Totals", {"for": int, "against": int})


class WinCondition(_Totals):
    """`basis` is ladder, agreed, ruled, unrated or impossible. `met` is margin ≥ rating."""

    by: str
    declaration: str
    text: str
    effects: list[Effect]
    rating: int | None
    rung: str | None
    basis: str
    ruling: str | None
    suggestions: dict[str, int]
    pursuers: list[str]
    preventers: list[str]
    targets: list[str]
    margin: int
    reach: int | None
    met: bool
    achieved: bool
    choices: list[str]


class Rung(TypedDict):
    rating: int
    name: str
    meaning: str
    allows: list[str]
    gives: list[str]


class Proposal(TypedDict):
    id: str
    by: str
    to: str | None
    terms: str
    why: str | None
    giving_up: str | None
    effects: list[Effect]
    accepted: list[str]
    awaited: list[str]


class Claim(TypedDict):
    id: str
    character: str
    points: int
    reason: str


class Story(TypedDict):
    id: str
    by: str | None
    text: str


class ScoreLine(TypedDict):
    side: str
    label: str
    points: int


class Beat(TypedDict):
    id: str
    kind: str
    text: str
    change: int
    balance: int


class Scene(TypedDict):
    """`consequences` are the player's and the opposition's, in a plain scene."""

    by: str
    opponent: str
    opponent_id: str | None
    risk: str
    interactive: bool
    lines: list[ScoreLine]
    beats: list[Beat]
    owed: str
    consequences: list[str] | None


class Suggestion(TypedDict):
    command: str
    why: str


class Scenario(TypedDict):
    """`version` names the terms and pools as shown here: see `Campaign.accept`.

    `dispatch` is its latest, and `advisory` the one that its standing resolution issued.
    `judged_at` is set while a reopened scenario is judged on the Assets as of that entry.
    """

    type: Literal["scenario"]
    id: str
    title: str | None
    name: str
    former_names: list[str]
    scale: str
    state: str
    method: str | None
    world: str | None
    under: str | None
    secret: bool
    rulebook: str
    participants: list[str]
    win_conditions: list[WinCondition]
    tallies: list[Tally]
    ladder: list[Rung]
    proposal: Proposal | None
    claims: list[Claim]
    go_aheads: list[str]
    called: bool
    story: list[Story]
    resolution: str | None
    ruling: str | None
    outcome: list[str]
    liens: list[str]
    dispatch: str | None
    advisory: str | None
    disputed: bool
    dispute: str | None
    kept: bool
    judged_at: str | None
    version: str
    obstacle: str | None
    next: list[Suggestion]
    names: dict[str, str]
    scene: NotRequired[Scene]
    score: NotRequired[int]
    opposition: NotRequired[int]
    result: NotRequired[int]
    balance: NotRequired[int]


class Dispatch(TypedDict):
    """`messages` is the text in the parts in which it is sent: one, except for Discord."""

    type: Literal["dispatch"]
    id: str
    kind: str
    scenario: str | None
    entry: str
    seal: str
    title: str
    text: str
    messages: list[str]
    superseded: bool
    superseded_by: str | None
    withdrawn: bool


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


Thing = Character | Asset | Lien | World | Scenario
Shown = Thing | Dispatch | Entry


class CharacterReceipt(Character, Receipt):
    pass


class AssetReceipt(Asset, Receipt):
    pass


class LienReceipt(Lien, Receipt):
    pass


class WorldReceipt(World, Receipt):
    pass


class ScenarioReceipt(Scenario, Receipt):
    pass


ThingReceipt = CharacterReceipt | AssetReceipt | LienReceipt | WorldReceipt | ScenarioReceipt


class Session(TypedDict):
    number: int
    title: str | None
    year: int | None


class SessionReceipt(Session, Receipt):
    pass


class Listing(TypedDict):
    items: list[Shown]


class Log(TypedDict):
    entries: list[Entry]


class LooseEnd(TypedDict):
    """`kind` is call, paused, open, dispute, dying or choice."""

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


class Rules(TypedDict):
    """A rulebook as TOML, and the parts of it from which players and Directors pick."""

    name: str
    text: str
    ladders: dict[str, list[Rung]]
    risks: list[str]
    beats: dict[str, list[int]]


class Adoption(TypedDict):
    entry: str | None
    name: str
    changes: list[str]


class Cause(TypedDict):
    depth: int
    entry: str | None
    text: str


class Why(TypedDict):
    id: str
    name: str
    causes: list[Cause]


class Margin(_Totals):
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
    ok: bool
    entries: int
    seal: str | None
    first_bad: str | None
    problem: str | None
    hint: str | None


class Rebuilt(TypedDict):
    entries: int
