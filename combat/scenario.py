"""A scenario's current state."""

from typing import Literal, NamedTuple

from combat.counts import Method, Win
from combat.effects import Effect
from combat.scenes import Scene, ScoreLine, result

State = Literal["open", "paused", "resolved", "abandoned"]


class WinCondition(NamedTuple):
    """What a declarer is after.

    `allies` joined for it and `defenders` against it; `ruling` is a facilitator's reason.
    """

    by: str
    entry: int
    text: str
    given: int | None
    effects: tuple[Effect, ...]
    targets: tuple[str, ...]
    allies: tuple[str, ...] = ()
    defenders: tuple[str, ...] = ()
    suggestions: tuple[tuple[str, int], ...] = ()
    ruled: int | None = None
    impossible: bool = False
    ruling: str | None = None

    @property
    def pursuers(self) -> tuple[str, ...]:
        return (self.by, *self.allies)


class Advantage(NamedTuple):
    character: str
    points: int
    reason: str
    entry: int | None


class Proposal(NamedTuple):
    entry: int
    by: str
    counterpart: str | None
    terms: str
    why: str | None
    giving_up: str | None
    effects: tuple[Effect, ...]
    accepted: tuple[str, ...]


class Story(NamedTuple):
    entry: int
    by: str | None
    text: str


class Beat(NamedTuple):
    entry: int
    kind: str
    text: str
    change: int


class Settlement(NamedTuple):
    entry: int
    by: str
    effects: tuple[Effect, ...]


class Objection(NamedTuple):
    entry: int
    by: str | None
    reason: str


class Outcome(NamedTuple):
    """How a scenario was resolved, and what followed.

    `parties` are those whom a deal or a ruling named; `waived` pairs a winner with a choice that they declined.
    `winners` are the whole winning pool. `replaces` has the resolutions that it amends, and `year` is one of its own.
    """

    entry: int
    method: Method
    wins: tuple[Win, ...]
    parties: tuple[str, ...]
    settlements: tuple[Settlement, ...] = ()
    objections: tuple[Objection, ...] = ()
    winners: tuple[str, ...] = ()
    replaces: tuple[int, ...] = ()
    year: int | None = None

    waived: tuple[tuple[str, str], ...] = ()

    @property
    def dispute(self) -> str | None:
        """The first reason given in an open dispute."""
        return self.objections[0].reason if self.objections else None

    def done_by(self, win: Win) -> tuple[Effect, ...]:
        """What a win has done so far, settling included."""
        return (*win.effects, *(e for done in self.settlements if done.by == win.by for e in done.effects))

    @property
    def information(self) -> list[tuple[str, str]]:
        """Pair each character who is left owing information with the one whom they owe, unless that one waived it."""
        owed = [(win.target, win.by) for win in self.wins if win.informs]
        owed += [(win.by, win.target) for win in self.wins if win.informs == "both"]
        return [pair for pair in dict.fromkeys(owed) if (pair[1], "information") not in self.waived]

    def still_to_choose(self, win: Win) -> list[str]:
        done = {effect.kind for effect in self.done_by(win)}
        return [choice for choice in win.choices if choice not in done and (win.by, choice) not in self.waived]


class Retrial(NamedTuple):
    entry: int
    replaces: int
    reason: str


class Scenario(NamedTuple):
    """A battle or a scene as it stands. `used` and `withheld` pair an Asset with the holder who said so.

    `revision` is the last entry that changed the pools from inside the scenario.
    `opened` and `last_step` are entries too. It is `reopened` once a resolution of it has been struck.
    """

    id: str
    name: str | None
    scale: str
    world: str | None
    under: str | None
    opener: str | None
    secret: bool
    rulebook: int
    revision: int
    opened: int
    last_step: int
    former: tuple[str, ...] = ()
    state: State = "open"
    win_conditions: tuple[WinCondition, ...] = ()
    advantages: tuple[Advantage, ...] = ()
    claims: tuple[Advantage, ...] = ()
    used: tuple[tuple[str, str], ...] = ()
    withheld: tuple[tuple[str, str], ...] = ()
    proposal: Proposal | None = None
    go_aheads: tuple[tuple[str, str], ...] = ()
    called: bool = False
    story: tuple[Story, ...] = ()
    scene: Scene | None = None
    lines: tuple[ScoreLine, ...] = ()
    beats: tuple[Beat, ...] = ()
    outcome: Outcome | None = None
    judged_at: int | None = None
    reopened: bool = False
    retrial: Retrial | None = None
    like: str | None = None

    @property
    def closed(self) -> bool:
        return self.state in ("resolved", "abandoned")

    @property
    def rating(self) -> int | None:
        """The highest rating that was achieved by counting."""
        return max((win.rating for win in self.outcome.wins), default=None) if self.outcome else None

    @property
    def balance(self) -> int:
        return result(self.lines) + sum(beat.change for beat in self.beats)

    @property
    def participants(self) -> tuple[str, ...]:
        if self.scene:
            return tuple(who for who in (self.scene.by, self.scene.counterpart) if who)
        pools = (who for w in self.win_conditions for who in (*w.pursuers, *w.targets, *w.defenders))
        return tuple(dict.fromkeys(pools))

    def dated(self, session_year: int | None) -> int | None:
        """Give the year that its outcome states, or else that of its play session."""
        return session_year if self.outcome is None or self.outcome.year is None else self.outcome.year

    def declared_by(self, character: str) -> WinCondition | None:
        return next((w for w in self.win_conditions if w.by == character), None)
