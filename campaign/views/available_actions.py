"""What a viewer can do in a scenario now: whatever its state allows and the policy grants."""

from collections.abc import Iterable, Iterator

from campaign import results
from campaign.play import policy, versions
from campaign.views.viewer_filter import ViewerFilter

# Besides the participants, a facilitator acts as nobody, or as any character who is not yet in the scenario.
FACILITATOR, NEWCOMER = "facilitator", "newcomer"
# A method, who could call it, and what it would be about.
Possible = Iterator[tuple[str, Iterable[str], str | None]]


def available_actions(view: ViewerFilter, s: results.Scenario) -> list[results.AvailableAction]:
    voices = [*s["participants"], FACILITATOR, NEWCOMER] if view.viewer is None else view.refs(view.viewer)
    available: list[results.AvailableAction] = []
    for method, callers, about in _possible(view, s, [who for who in voices if who != FACILITATOR]):
        by = [who for who in callers if who in voices]
        if by and policy.grants(method, view.viewer):
            seen = versions.bearing_on(method, s["version"])
            available.append({"action": method, "about": about, "by": by, "seen": seen})
    return available


def _possible(view: ViewerFilter, s: results.Scenario, characters: list[str]) -> Possible:
    state, inside, alone = s["state"], s["participants"], [FACILITATOR]
    if state == "open":
        yield from ((method, alone, None) for method in ("scene_beat", "scene_close") if "scene" in s)
        yield from () if "scene" in s else _in_play(view, s, characters)
        yield ("answer", alone, None) if s["called"] else ("call", inside + alone, None)
        yield "pause", inside + alone, None
        yield "abandon", alone, None
    elif state == "paused":
        yield "resume", alone, None
        yield "answer", alone if s["called"] else (), None
    elif state == "resolved":
        yield from (("settle", [w["by"]], None) for w in s["win_conditions"] if w["may_settle"])
        yield from (("waive", [w["by"]], None) for w in s["win_conditions"] if w["choices"])
        objectors = {each["by"] or FACILITATOR for each in s["objections"]}
        yield "uphold", alone if objectors else (), None
        yield "dispute", [who for who in inside + alone if who not in objectors], None
        yield from ((method, alone, None) for method in ("impact", "overturn"))
    if "scene" not in s and (state == "resolved" or (state == "open" and s["dispatch"])):
        yield from ((method, alone, None) for method in ("retry", "amend"))
    if state in ("open", "resolved"):
        yield "narrate", inside + alone, None
    if inside and (state == "paused" or (state == "open" and "scene" not in s)):
        yield "adjudicate", alone, None


def _in_play(view: ViewerFilter, s: results.Scenario, characters: list[str]) -> Possible:
    inside, wins, alone = s["participants"], s["win_conditions"], [FACILITATOR]
    yield "declare", characters, None
    yield from ((method, inside, None) for method in ("propose", "claim", "use", "withhold"))
    for w in wins:
        pools = w["pursuers"] + w["preventers"]
        yield "join", [who for who in characters if who not in pools], w["by"]
        yield "rate", pools + alone, w["by"]
        yield "forbid", alone, w["by"]
    for claim in s["claims"]:
        opponents = _opponents(wins, claim["character"])
        yield "confirm", opponents + alone, claim["id"]
        yield "decline", dict.fromkeys([*opponents, claim["character"], FACILITATOR]), claim["id"]
    if proposal := s["proposal"]:
        yield "accept", proposal["awaited"] or inside, proposal["id"]
        yield "reject", inside, proposal["id"]
    if any(w["met"] for w in wins):
        yield "resolve", alone, None
        yield "go_ahead", () if s["obstacle"] else s["go_aheads_awaited"], None
    yield "resolve", alone, "stalemate"
    yield "advantage", alone if inside else (), None
    targets = {w["targets"][0] for w in wins if len(w["targets"]) == 1}
    bound = {who for who in targets if "dead" not in getattr(view.state(who), "conditions", ())}
    yield "leave", [who for who in inside if who not in bound], None


def _opponents(wins: list[results.WinCondition], who: str) -> list[str]:
    sides = [(w["pursuers"], w["preventers"]) for w in wins] + [(w["preventers"], w["pursuers"]) for w in wins]
    return list(dict.fromkeys(other for own, others in sides if who in own for other in others))
