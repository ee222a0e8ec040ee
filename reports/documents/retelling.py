"""Put battles, acts and corrections into sentences. All are in the past tense, so no verb has to agree with a name."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reports.documents.evening import Act, Attack, Battle, Ruling
from reports.english import clipped, counted, listing

_MOST_NAMED, _LABEL_WORDS, _REASON_WORDS = 4, 14, 25


class Kind(NamedTuple):
    """A kind of act: how much it matters, what is said of whoever did it, and the noun by which it is counted.

    One that `ends` an earlier act matters as much as that did. One of no weight is only ever counted.
    """

    weight: int
    words: str
    noun: str
    ends: bool = False


ACTS = {
    "dealt_dead": Kind(100, "killed {what}", "death"),
    "dead": Kind(100, "died", "death"),
    "dealt_world": Kind(90, "left {what} {other}", "world's fate"),
    "world": Kind(90, "ended up {other}", "world's fate"),
    "succeeded": Kind(85, "succeeded {what}", "succession"),
    "rules": Kind(85, "became ruler of {what}", "change of ruler"),
    "unruled": Kind(60, "ceased to have a ruler", "change of ruler"),
    "war": Kind(80, "broke out between {what} and {other}", "new war"),
    "waged": Kind(80, "began {what}", "new war"),
    "peace": Kind(80, "came to an end", "ended war"),
    "revealed": Kind(78, "came out that {what}", "revelation"),
    "fief": Kind(75, "bent the knee to {other} ({what})", "Fief"),
    "pact": Kind(72, "made the pact {what}", "pact"),
    "pact_broken": Kind(76, "broke the pact {what}, betraying {other}", "broken pact"),
    "pact_ended": Kind(50, "saw the end of their pact {what}", "ended pact", ends=True),
    "imposed_heavily": Kind(70, "imposed the heavy debt {what} on {other}", "new debt"),
    "owed_heavily": Kind(70, "took on the heavy debt {what} to {other}", "new debt"),
    "leads": Kind(66, "became leader of {what}", "change of leader"),
    "dealt_critical": Kind(65, "left {what} dying", "injury"),
    "critical": Kind(65, "lay dying", "injury"),
    "broken": Kind(60, "broke the promise {what} to {other}", "broken promise", ends=True),
    "dealt_captured": Kind(55, "took {what} prisoner", "capture"),
    "captured": Kind(55, "became a prisoner", "capture"),
    "told": Kind(48, "let {other} into the secret of {what}", "shared secret"),
    "learned": Kind(48, "learned the secret of {what}", "shared secret"),
    "retired": Kind(42, "retired", "retirement"),
    "recalled": Kind(42, "came out of retirement", "return"),
    "dealt_maimed": Kind(40, "maimed {what}", "injury"),
    "maimed": Kind(40, "suffered a lasting injury", "injury"),
    "dealt_routed": Kind(35, "routed {what}", "rout"),
    "routed": Kind(35, "fled the field", "rout"),
    "released": Kind(35, "went free", "release", ends=True),
    "dealt_destroyed": Kind(32, "destroyed {what}, held by {other}", "lost Asset", ends=True),
    "destroyed": Kind(30, "lost {what} for good", "lost Asset", ends=True),
    "took": Kind(32, "took {what} from {other}", "transfer", ends=True),
    "gave": Kind(25, "handed {what} to {other}", "transfer", ends=True),
    "passed": Kind(25, "passed from {what} to {other}", "transfer", ends=True),
    "inherited": Kind(25, "inherited {what}", "inheritance"),
    "missed": Kind(30, "found {what} missing", "lost Asset", ends=True),
    "upheld": Kind(28, "upheld the outcome of {what}", "ruling"),
    "dropped": Kind(28, "ended there, with no new outcome", "abandoned battle"),
    "founded": Kind(26, "founded {what}", "new faction"),
    "imposed": Kind(24, "imposed the debt {what} on {other}", "new debt"),
    "owed": Kind(22, "took on the debt {what} to {other}", "new debt"),
    "paid": Kind(20, "paid off {what} to {other}", "ended debt", ends=True),
    "forgiven": Kind(20, "let {other} off {what}", "ended debt", ends=True),
    "discharged": Kind(20, "got clear of {what}, owed to {other}", "ended debt", ends=True),
    "took_over": Kind(20, "took the place of {other} in {what}", "transfer", ends=True),
    "joined": Kind(18, "joined {what}", "change of allegiance"),
    "left": Kind(18, "left {what}", "change of allegiance"),
    "dealt_hurt": Kind(16, "hurt {what}", "injury"),
    "hurt": Kind(15, "took a wound", "injury"),
    "spent": Kind(12, "used up {what}", "lost Asset"),
    "healed": Kind(10, "recovered", "cure"),
    "saved": Kind(65, "pulled through", "cure"),
    "character": Kind(0, "", "new character"),
    "faction": Kind(0, "", "new faction"),
    "asset": Kind(0, "", "new Asset"),
    "charted": Kind(0, "", "new world"),
    "edited": Kind(0, "", "edit"),
}
_DEATHS = ("dealt_dead", "dead")
_ATTACKED = {
    "local": ("attacked", "went for", "set upon"),
    "regional": ("marched on", "attacked", "took the field against"),
    "global": ("came down on", "attacked", "opened fire on"),
    "fleet": ("sailed against", "attacked", "bore down on"),
}
_SCENES = {
    "won": "won",
    "lost": "lost",
    "level": "came out level",
    "wit": "ended it by a clever stroke",
    "balanced": "traded fortunes until they were even",
}
_UNDECIDED = {
    "stalemate": "got no further than a stalemate",
    "ruling": "got a ruling that favoured nobody",
    "recorded": "fought to a draw",
    "abandoned": "let the matter drop",
    "struck": "got an outcome that was later struck from the record",
}
_WON_HOW = {"ruling": " on a ruling", "struck": ", in an outcome that was later struck from the record"}

# Who, and what they did.
Clause = tuple[str, str]


def sentences(clauses: Iterable[Clause]) -> list[str]:
    """Make one sentence of each run of clauses about the same person."""
    return [f"{_joined(who, [words for _, words in run])}." for who, run in groupby(clauses, key=lambda each: each[0])]


def _joined(who: str, deeds: Sequence[str]) -> str:
    return f"{who} {', '.join([*deeds[:-1], 'and ' * (len(deeds) > 1) + deeds[-1]])}"


def act_clauses(acts: Iterable[Act], first: str = "") -> list[Clause]:
    """Word acts, those of `first` before the others', and deaths last. The same deed to several is told once."""
    alike: dict[tuple[str, str, str], list[str]] = {}
    for act in sorted(acts, key=lambda act: (act.kind in _DEATHS, act.who != first)):
        alike.setdefault((act.kind, act.who, act.other), []).append(act.what)
    return [
        (who, ACTS[kind].words.format(what=named(list(dict.fromkeys(things))), other=other or "nobody in particular"))
        for (kind, who, other), things in alike.items()
        if ACTS[kind].words
    ]


def battle_clauses(battle: Battle, turn: int) -> list[Clause]:
    """Say who went for whom, where, and how it came out. `turn` varies the verb."""
    at = f" at {battle.world}" if battle.world else ""
    if not battle.attacks:
        return list(_without_an_attack(battle, at))
    clauses: list[Clause] = []
    for place, attack in enumerate(battle.attacks):
        label = label_of(battle.title if battle.title and not place else attack.aim)
        opening = f"{_verb(battle, place, turn)} {named(attack.targets)}{at * (not place)} ({label}){_sides(attack)}"
        clauses.append((attack.by, opening))
    if battle.method != "mechanical":
        return [*clauses, _uncounted(battle)]
    # Everyone is in the fight before any of it is decided.
    return clauses + [(each.by, _counted(each)) for each in sorted(battle.attacks, key=lambda a: a.won is not None)]


def _verb(battle: Battle, place: int, turn: int) -> str:
    if place:
        answered = any(earlier.by in battle.attacks[place].targets for earlier in battle.attacks[:place])
        provoked = any(battle.attacks[place].by in earlier.targets for earlier in battle.attacks[:place])
        return "struck back at" if answered and provoked else "entered the fight against"
    if battle.method == "mediated":
        return "used force on" if battle.violent and battle.actor == battle.attacks[0].by else "confronted"
    verbs = _ATTACKED.get(battle.scale, ("attacked",))
    return verbs[turn % len(verbs)]


def _sides(attack: Attack) -> str:
    sides = [
        f"{named(who)} {how}"
        for who, how in ((attack.allies, "joining the attack"), (attack.defenders, "defending"))
        if who
    ]
    return f", with {' and '.join(sides)}" if sides else ""


def _counted(attack: Attack) -> str:
    if attack.won is None:
        return "failed"
    return "fought it out with no winner" if not attack.won else "won" if attack.won < 4 else "won outright"


def _uncounted(battle: Battle) -> Clause:
    attack = battle.attacks[0]
    if battle.method == "mediated":
        if battle.terms == attack.aim and battle.actor == attack.by:
            return attack.by, "prevailed by agreement"
        return (
            battle.actor,
            f"offered the terms that settled it ({label_of(battle.terms, _REASON_WORDS)})",
        )
    if not battle.actor:
        return attack.by, _UNDECIDED[battle.method]
    how = _WON_HOW.get(battle.method, "")
    alone = battle.actor == attack.by and len(battle.attacks) == 1
    return battle.actor, f"won{how}" if alone or not battle.counterpart else f"beat {battle.counterpart}{how}"


def _without_an_attack(battle: Battle, at: str) -> Iterator[Clause]:
    title = f" in {label_of(battle.title)}" if battle.title else ""
    other = battle.counterpart or "the other side"
    if not battle.actor:
        yield label_of(battle.title) if battle.title else "A scenario", f"closed{at} with no winner"
    elif battle.method == "mediated":
        yield battle.actor, f"came to terms with {other}{at}{title} ({label_of(battle.terms, _REASON_WORDS)})"
    elif battle.method == "ruling":
        yield battle.actor, f"won a ruling against {other}{at}{title}"
    else:
        yield battle.actor, f"faced {other}{at}{title}"
        yield battle.actor, _SCENES.get(battle.result) or _UNDECIDED[battle.method]


def ruling_sentences(ruling: Ruling, most: int) -> list[str]:
    """Say what was ruled and why, then at most so many of the things that it changed, and count the rest."""
    what = f"the outcome of {label_of(ruling.battle)}" if ruling.battle else "an entry in the ledger"
    reason = f" ({label_of(ruling.reason, _REASON_WORDS)})" if ruling.reason else ""
    further = (("also struck", ruling.struck), ("lowered", ruling.lowered), ("kept", ruling.kept))
    deeds = [f"{verb} {named([label_of(title) for title in titles])}" for verb, titles in further if titles]
    told = sentences(("A ruling", deed) for deed in [f"{ruling.verb} {what}{reason}", *deeds])
    changes = list(ruling.changes)
    for lead, acts in (("It is no longer so that", ruling.undid), ("The record now has it that", ruling.instead)):
        weightiest = sorted(acts, key=lambda act: -ACTS[act.kind].weight)
        changes += [f"{lead} {each}" for act in weightiest for each in sentences(act_clauses([act]))]
    changes = list(dict.fromkeys(changes))
    if len(changes) > most + 1:
        changes[most:] = [f"That ruling made {counted(len(changes) - most, 'further change')} to the ledger."]
    return told + changes


def named(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], counted(len(names) - _MOST_NAMED + 1, "other")]
    return listing(names) or "the other side"


def label_of(text: str, most: int = _LABEL_WORDS) -> str:
    """Quote a title, an aim or a reason within a sentence."""
    return f"“{clipped(text, most).removesuffix('.')}”"
