"""What to type next: the likeliest of the available actions."""

from collections.abc import Callable, Iterator

from campaign import results
from campaign.views.scenarios.pools import choice_words
from combat import scenes
from combat.rulebook import SceneRules
from combat.spelling import action, command_line, flag, for_terminal, prose

Steps = Iterator[tuple[str, str]]
_TEXT, _WHY = prose("TEXT"), prose("WHY")


def next_steps(scenario: results.Scenario, rules: SceneRules, typed: Callable[[str], str]) -> list[results.Suggestion]:
    return [{"command": command_line(step, typed), "why": for_terminal(why)} for step, why in _steps(scenario, rules)]


def _who_may(scenario: results.Scenario, method: str, about: str | None = None) -> list[str]:
    offered = (each for each in scenario["actions"] if (each["action"], each["about"]) == (method, about))
    return [who for each in offered for who in each["by"]]


def _steps(scenario: results.Scenario, rules: SceneRules) -> Steps:
    s = scenario["id"]
    if _who_may(scenario, "resume"):
        yield action("resume", s), "a facilitator lets play go on"
        yield action("adjudicate", s, for_="WHO", reason=_WHY), "or rules on it"
    elif scenario["state"] == "resolved":
        yield from _resolved(scenario)
    elif _who_may(scenario, "scene_beat"):
        for kind, size in scenes.settling_beats(rules, scenario["balance"]):
            settles = "settles it" if size == abs(scenario["balance"]) else "brings it closer"
            yield action("scene_beat", s, kind, _TEXT, size=size), settles
        if scenario["balance"] == 0:
            yield action("scene_close", s), "end it"
        else:
            yield action("scene_close", s, reason=_WHY), "a clever finish"
    elif _who_may(scenario, "declare") or _who_may(scenario, "propose"):
        yield from _open(scenario)


def _resolved(scenario: results.Scenario) -> Steps:
    s = scenario["id"]
    if _who_may(scenario, "uphold"):
        yield action("impact", s), "see what rests on it, and how to overturn it"
        yield action("uphold", s, reason=_WHY), "or let it stand"
    for w in scenario["win_conditions"]:
        for choice, words in map(choice_words, w["choices"] if w["by"] in _who_may(scenario, "settle") else ()):
            yield action("settle", s, flag("by", w["by"]), choice), f"{scenario['names'][w['by']]} may {words}"
    for who in _who_may(scenario, "waive"):
        yield action("waive", s, by=who), "or decline"
    yield action("dispatch", s), "read the Directorate's dispatch"


def _open(scenario: results.Scenario) -> Steps:
    s, names, wins = scenario["id"], scenario["names"], scenario["win_conditions"]
    if not wins:
        yield (
            action("declare", s, prose("WHAT THEY WANT"), by="WHO", against="WHO"),
            f"with {flag('rating', 'N')}, or an effect that the ladder allows",
        )
        return
    for claim in scenario["claims"]:
        if _who_may(scenario, "confirm", claim["id"]):
            yield action("confirm", s, claim["id"]), f"or decline the claim of {names[claim['character']]}"
    proposal = scenario["proposal"]
    if proposal and (accepters := _who_may(scenario, "accept", proposal["id"])):
        who = proposal["by"] if proposal["by"] in accepters and not proposal["awaited"] else accepters[0]
        why = f"{names[who]} agrees, or may reject or counter" if proposal["awaited"] else "resolve it on these terms"
        yield action("accept", s, by=who), why
    met = [w["by"] for w in wins if w["met"]]
    if not _who_may(scenario, "resolve"):
        for who in _who_may(scenario, "go_ahead"):
            yield action("go_ahead", s, by=who), f"{names[who]} agrees to settle it by the numbers"
    elif not scenario["obstacle"]:
        yield action("resolve", s), f"impose what {' and '.join(names[who] for who in met)} declared"
    elif len(met) > 1:
        yield from ((action("resolve", s, only=who), f"impose only what {names[who]} declared") for who in met)
    for w in wins:
        if w["basis"] == "unrated":
            if _who_may(scenario, "rate", w["by"]):
                why = f"all in its pools suggest one rating; or set it with {flag('reason')}"
                yield action("rate", s, w["by"], "N", by="WHO"), why
        elif not met and w["reach"] is not None and w["basis"] != "impossible" and not scenario["obstacle"]:
            pools = [flag("by", w["by"]), *(flag("against", who) for who in w["targets"])]
            rung = scenario["ladder"][w["reach"]]["name"]
            if w["by"] in _who_may(scenario, "declare"):
                yield action("declare", s, _TEXT, *pools, rating=w["reach"]), f"{rung} is within reach"
    if not met and _who_may(scenario, "advantage"):
        yield action("advantage", s, "WHO", prose("REASON")), "change the pools"
    if not proposal and _who_may(scenario, "propose"):
        yield action("propose", s, prose("TERMS"), by="WHO"), "offer a deal, which needs no margin"
    if not met and _who_may(scenario, "resolve", "stalemate"):
        yield action("resolve", s, stalemate=True), "nobody gets their way"
