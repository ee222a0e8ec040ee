"""A scenario's version names it as someone saw it. Each command minds only the parts that bear on it."""

from campaign.play import pool_counts
from campaign.play.draft import Draft
from combat import consent
from combat.events import PoolsCounted
from combat.refusal import Refusal
from combat.scenario import Scenario

# The parts in order, each with the commands that it bears on, and how a change is told.
_PARTS = (
    ({"accept", "go_ahead", "resolve"}, "The terms or the pools of {} have"),
    ({"accept", "go_ahead", "resolve", "reject", "propose"}, "The terms or the pools of {} have"),
    ({"join", "rate", "forbid", "propose", "adjudicate"}, "The win conditions of {} have"),
    ({"settle", "dispute", "uphold", "overturn", "scene_beat", "scene_close"}, "The outcome or the beats of {} have"),
)


def version(scenario: Scenario, pools: PoolsCounted) -> str:
    terms = scenario.proposal.entry if scenario.proposal else 0
    declared = ".".join(str(w.entry) for w in scenario.win_conditions) or 0
    last = scenario.outcome.entry if scenario.outcome else scenario.beats[-1].entry if scenario.beats else 0
    return f"{consent.fingerprint(scenario, pools.tallies, pools.counts)}-{terms}-{declared}-{last}"


def bearing_on(method: str, whole: str) -> str:
    """A version, less the parts that this command does not mind."""
    parts = zip(whole.split("-"), _PARTS, strict=True)
    return "-".join(part if method in methods else "" for part, (methods, _) in parts)


def check_seen(draft: Draft, scenario: Scenario, method: str, seen: str) -> None:
    """Once a scenario is closed only its outcome counts, since the rules have a plainer refusal for the rest."""
    minded = [place for place, (methods, _) in enumerate(_PARTS) if method in methods]
    if scenario.closed:
        minded = [place for place in minded if place == len(_PARTS) - 1]
    if not minded:
        return
    now = version(scenario, pool_counts.count(draft, scenario, draft.entry - 1)).split("-")
    for place in minded:
        if seen.split("-")[place : place + 1] != [now[place]]:
            raise Refusal(
                f"{_PARTS[place][1].format(scenario.id)} changed since you looked.",
                "Read them as they are now, then answer again.",
                code="stale",
            )
