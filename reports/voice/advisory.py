"""The facts of a dispatch, with every name already fit for its reader."""

from typing import NamedTuple

from reports.voice.choice import FORMAT_1, Choice
from reports.voice.memory import Memory


class Contest(NamedTuple):
    """A win condition. `rung` and `meaning` are None off the list. `allies` and `defenders` joined the two pools."""

    by: str
    target: str
    text: str
    rating: int | None
    rung: str | None
    meaning: str | None
    basis: str
    pursuing: int
    preventing: int
    achieved: bool
    other_targets: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    defenders: tuple[str, ...] = ()


class Deed(NamedTuple):
    """Something done to a character, an Asset, a Lien or a world."""

    kind: str
    subject: str
    detail: str = ""
    receiver: str = ""


class LienFacts(NamedTuple):
    id: str
    title: str
    bearer: str
    owed_to: str | None
    significant: bool


class Postscript(NamedTuple):
    by: str
    deeds: tuple[Deed, ...]
    liens: tuple[LienFacts, ...]
    seal: str


class SceneFacts(NamedTuple):
    """The facts of a scene.

    `opponent_takes` is the consequence for an opponent who is not in the ledger. `played_by` names each beat's.
    """

    player: str
    opponent: str
    risk: str
    score: int
    opposition: int
    interactive: bool
    beats: tuple[str, ...]
    opponent_takes: str
    played_by: tuple[str, ...] = ()

    def outcome(self, finish: str | None) -> str:
        """Say how it ended for the player. An interactive scene ends on a clever `finish`, or else in balance."""
        if self.interactive:
            return "wit" if finish else "balanced"
        return "level" if self.score == self.opposition else "won" if self.score > self.opposition else "lost"


class Advisory(NamedTuple):
    """The facts of one dispatch.

    `kind` is resolution, upholding or correction. `struck` and `retained` pair an id with a summary. `late` is the real
    date on which it was filed into the past. An amendment `cites` the dispatch that it supersedes.

    `difference` says what a correction or an amendment changed. A battle that was lowered is carried out `in_part`.

    Where advantages were not counted, `allies` stood with the actor, `defenders` with the counterpart, and `others`
    with neither. `rating` is one that was stated with a deal or a recorded battle. A recorded battle's actor is its
    winner, else its declarer, and its `result` (won, lost or drawn) is the declarer's. A drawn ruling has no actor.
    """

    id: str
    kind: str
    seal: str
    year: int | None
    distance: float | None
    author: str
    reason: str | None = None
    scenario: str | None = None
    title: str = ""
    scale: str = ""
    world: str | None = None
    war: str | None = None
    method: str = ""
    contests: tuple[Contest, ...] = ()
    actor: str | None = None
    counterpart: str | None = None
    others: tuple[str, ...] = ()
    text: str | None = None
    why: str | None = None
    giving_up: str | None = None
    scene: SceneFacts | None = None
    deeds: tuple[Deed, ...] = ()
    liens: tuple[LienFacts, ...] = ()
    story: tuple[tuple[str | None, str], ...] = ()
    postscripts: tuple[Postscript, ...] = ()
    struck: tuple[tuple[str, str], ...] = ()
    retained: tuple[tuple[str, str], ...] = ()
    cites: tuple[str, ...] = ()
    disputed: bool = False
    kept: bool = False
    superseded: bool = False
    superseded_by: str | None = None
    withdrawn: bool = False
    restricted: bool = False
    result: str | None = None
    late: str | None = None
    redated: bool = False
    judged_again: bool = False
    allies: tuple[str, ...] = ()
    defenders: tuple[str, ...] = ()
    rating: int | None = None
    choice: Choice = FORMAT_1
    memory: Memory | None = None
    lowered: tuple[tuple[str, str], ...] = ()
    difference: str = ""
    in_part: bool = False
    retried: bool = False
