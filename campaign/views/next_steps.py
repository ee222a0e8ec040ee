"""What to type next. Commands use ids, so that nobody's name needs quoting."""

from collections.abc import Iterator

from campaign import results
from combat import scenes
from combat.rulebook import SceneRules

_CHOICES = {"fief": ("--fief", "make the loser a Fief"), "world_fate": ("--world-fate FATE", "choose the world's fate")}


def next_steps(scenario: results.Scenario, rules: SceneRules) -> list[results.Suggestion]:
    return [{"command": f"myriad {command}", "why": why} for command, why in _steps(scenario, rules)]


def choice_words(choice: str) -> tuple[str, str]:
    """The flag that makes a winner's choice, and what it does."""
    return _CHOICES[choice]


def _steps(scenario: results.Scenario, rules: SceneRules) -> Iterator[tuple[str, str]]:
    s = scenario["id"]
    if scenario["state"] == "paused":
        yield f"resume {s}", "a facilitator lets play go on"
        yield f'adjudicate {s} --for WHO --reason "WHY"', "or rules on it"
    elif scenario["state"] == "resolved":
        yield from _resolved(scenario)
    elif scenario["state"] == "open" and "scene" in scenario:
        for kind, size in scenes.settling_beats(rules, scenario["balance"]):
            settles = "settles it" if size == abs(scenario["balance"]) else "brings it closer"
            yield f'scene beat {s} {kind} "TEXT" --size {size}', settles
        balanced = scenario["balance"] == 0
        yield ((f"scene close {s}", "end it") if balanced else (f'scene close {s} --reason "WHY"', "a clever finish"))
    elif scenario["state"] == "open":
        yield from _open(scenario)


def _resolved(scenario: results.Scenario) -> Iterator[tuple[str, str]]:
    s = scenario["id"]
    if scenario["disputed"]:
        yield f"impact {s}", "see what rests on it, and how to overturn it"
        yield f'uphold {s} --reason "WHY"', "or let it stand"
    for w in scenario["win_conditions"]:
        for flag, words in map(choice_words, w["choices"]):
            yield f"settle {s} --by {w['by']} {flag}", f"{scenario['names'][w['by']]} may {words}"
    yield f"dispatch {s}", "read the Directorate's dispatch"


def _open(scenario: results.Scenario) -> Iterator[tuple[str, str]]:
    s, names, wins = scenario["id"], scenario["names"], scenario["win_conditions"]
    if not wins:
        yield (
            f'declare {s} "WHAT THEY WANT" --by WHO --against WHO',
            "with --rating N, or an effect that the ladder allows",
        )
        return
    for claim in scenario["claims"]:
        yield f"confirm {s} {claim['id']}", f"or decline the claim of {names[claim['character']]}"
    if proposal := scenario["proposal"]:
        who = (proposal["awaited"] or [proposal["by"]])[0]
        yield f"accept {s} --by {who}", f"{names[who]} agrees, or may reject or counter"
    met = [w for w in wins if w["met"]]
    if met and not scenario["obstacle"]:
        yield f"resolve {s}", f"impose what {' and '.join(names[w['by']] for w in met)} declared"
    elif len(met) > 1:
        yield from ((f"resolve {s} --only {w['by']}", f"impose only what {names[w['by']]} declared") for w in met)
    for w in wins:
        if w["basis"] == "unrated":
            yield (f"rate {s} {w['by']} N --by WHO", "all in its pools suggest one rating; or set it with --reason")
        elif not met and w["reach"] is not None and w["basis"] != "impossible" and not scenario["obstacle"]:
            pools = f"--by {w['by']} " + " ".join(f"--against {who}" for who in w["targets"])
            rung = scenario["ladder"][w["reach"]]["name"]
            yield f'declare {s} "TEXT" {pools} --rating {w["reach"]}', f"{rung} is within reach"
    if not met:
        yield f'advantage {s} WHO "REASON"', "change the pools"
    if not proposal:
        yield f'propose {s} "TERMS" --by WHO', "offer a deal, which needs no margin"
    if not met:
        yield f"resolve {s} --stalemate", "nobody gets their way"
