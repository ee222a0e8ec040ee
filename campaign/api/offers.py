"""What a viewer can do now in a scenario: whatever the decisions would allow and the policy grants."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from typing import Concatenate, ParamSpec, TypeVar, cast

from campaign import results
from campaign.api.declarations import DECLARED
from campaign.api.next_steps import next_steps
from campaign.history import places
from campaign.play import (
    advantages,
    checks,
    declarations,
    interruptions,
    mediation,
    outcomes,
    policy,
    pool_counts,
    ratings,
    retrials,
    scenes,
    versions,
)
from campaign.play.draft import Draft
from campaign.play.resolutions import judge
from campaign.views.scenarios.settling import ruled_out
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.counts import Request
from combat.effects import EFFECTS, Effect
from combat.events import PoolsCounted, WinSettled
from combat.refusal import Refusal
from combat.scenario import Scenario

P = ParamSpec("P")
# Stands for any text that a trial needs.
ANY_TEXT = "…"
# Besides the participants, a facilitator acts as nobody, or as any character who is not yet in the scenario.
FACILITATOR, NEWCOMER = "facilitator", "newcomer"
R = TypeVar("R", bound=results.Listed)
# A method, who could call it, and what it would be about.
Possible = Iterator[tuple[str, Iterable[str], str | None]]


def with_offers(view: ViewerFilter, result: R) -> R:
    """Add to a scenario what the viewer can do in it, and what to type next. Anything else is left as it is.

    During a retrial its steps go to that, and only what concerns the standing outcome stays with the scenario.
    """
    if result["type"] != "scenario":
        return result
    s = cast(results.Scenario, result)
    state = cast(Scenario, view.state(s["id"]))
    rules = view.ledger.rulebook(state.rulebook).scenes
    for each in filter(None, (s, s["retrial"])):
        each["actions"] = _Moves(view, each, state, retrial=each is not s).available()
        s["next"] = each["next"] = next_steps(each, rules, view.typed)
    if retrial := s["retrial"]:
        retrial["actions"] = [each for each in retrial["actions"] if DECLARED[each["action"]].retrial != "outcome"]
        kept = ("impact", *(name for name, declared in DECLARED.items() if declared.retrial == "outcome"))
        s["actions"] = [each for each in s["actions"] if each["action"] in kept]
    return result


def stands_in_the_way(view: ViewerFilter, refusal: Refusal) -> bool:
    """Whether a refusal takes away an offer. One that turns on a secret does not, since the gap would tell of it."""
    return view.viewer is None or view.worded(refusal).code != "undisclosed"


class _Moves:
    """Finds a scenario's available actions by putting each to its decision, on a draft that is thrown away.

    Where many characters could act, the decision's own function names them, so that it is not run for each.
    """

    def __init__(self, view: ViewerFilter, shown: results.Scenario, state: Scenario, retrial: bool) -> None:
        self._view, self._shown, self._standing, self._id = view, shown, state, state.id
        transaction = view.transaction
        place = places.next_step(transaction, view.timeline, state if retrial else state._replace(retrial=None))
        self._ledger = places.ledger_at(transaction, view.timeline, place) if place.gap else view.ledger
        self._may_resolve = view.viewer is None or not place.gap
        there = self._ledger.get(state.id)
        self._state = there if isinstance(there, Scenario) else state
        own = view.refs(view.viewer) if view.viewer is not None else [*shown["participants"], NEWCOMER]
        self._characters, self._voices = own, {*own, *([FACILITATOR] if view.viewer is None else [])}
        self._inside = [who for who in shown["participants"] if who in self._voices]

    def available(self) -> list[results.AvailableAction]:
        if not self._view.sees_first_hand(self._id):
            return []
        in_play = self._passes(checks.in_play, self._id)
        found: list[results.AvailableAction] = []
        for method, callers, about in chain(self._in_play() if in_play else (), self._in_any_state()):
            by = [who for who in callers if who in self._voices]
            if by and policy.grants(DECLARED[method].who, self._view.viewer):
                seen = versions.narrowed(self._shown["version"], DECLARED[method].stale)
                found.append({"action": method, "about": about, "by": by, "seen": seen})
        return found

    def _draft(self) -> Draft:
        transaction = self._view.transaction
        draft = Draft(self._ledger, transaction.head + 1, transaction.last_number, today=transaction)
        draft.may_resolve = self._may_resolve
        return draft

    def _passes(self, decision: Callable[Concatenate[Draft, P], object], *args: P.args, **kwargs: P.kwargs) -> bool:
        try:
            decision(self._draft(), *args, **kwargs)
        except Refusal as refusal:
            return not stands_in_the_way(self._view, refusal)
        return True

    def _if(
        self, callers: list[str], decision: Callable[Concatenate[Draft, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> list[str]:
        """Give the callers, if any of them is the viewer's and the decision passes."""
        return callers if not self._voices.isdisjoint(callers) and self._passes(decision, *args, **kwargs) else []

    @cached_property
    def _pools(self) -> PoolsCounted:
        return pool_counts.count(self._ledger, self._state, self._view.at)

    def _judge(self, draft: Draft, request: Request) -> None:
        judge(draft, self._state, self._pools, request)

    def _rule(self, draft: Draft, winner: str) -> None:
        request = mediation.ruling(self._state, winner, None, ANY_TEXT, ())
        checks.unclosed(self._state)  # before the pools are counted
        self._judge(draft, request)

    def _retry(self, draft: Draft) -> None:
        lost = places.lost_resolutions(self._view.transaction, self._view.timeline, self._standing)
        retrials.resolution_to_replace(self._standing, lost)

    def _can_settle(self, w: results.WinCondition) -> bool:
        """Whether any effect that the rating still allows has something to land on."""
        if not (w["may_settle"] and (outcome := self._state.outcome)):
            return False
        closed = ruled_out(self._view, self._id, w["by"])
        allowed = (effect for kind in w["may_settle"] for effect in self._effects(kind, w["preventers"]))
        effects = (effect for effect in allowed if (effect.kind, effect.target) not in closed)
        tried = (WinSettled(scenario=self._id, resolution=outcome.entry, by=w["by"], effects=(e,)) for e in effects)
        return any(self._passes(partial(outcomes.check_settlement, settled)) for settled in tried)

    def _effects(self, kind: str, losers: list[str]) -> Iterator[Effect]:
        """List the effects of a kind that the viewer could name against the losers."""
        match EFFECTS[kind].takes:
            case "C":
                yield from (Effect(kind=kind, target=who) for who in losers)
            case "A":
                held = (asset.id for who in losers for asset in self._ledger.assets_of(who))
                yield from (Effect(kind=kind, target=asset) for asset in held if self._view.knows(asset))
            case "fate":
                yield Effect(kind=kind, fate="occupied")
            case takes:
                yield Effect(kind=kind, title=ANY_TEXT if takes == "title" else None)

    def _in_play(self) -> Possible:
        s, state, inside, alone = self._id, self._state, self._inside, [FACILITATOR]
        able = [w for w in self._characters if w == NEWCOMER or self._passes(declarations.check_could_enter, state, w)]
        yield "declare", able, None
        yield from ((method, inside, None) for method in ("propose", "claim", "use", "withhold"))
        for w in state.win_conditions:
            taken = declarations.sides(w)
            yield "join", [who for who in able if who not in taken], w.by
            yield "rate", ratings.suggesters(state, w) + alone, w.by
            yield "forbid", alone, w.by
        for claim in state.claims:
            for method, confirmed in (("confirm", True), ("decline", False)):
                yield method, advantages.answerers(state, claim.character, confirmed) + alone, f"E{claim.entry}"
        if terms := state.proposal:
            accepters = [who for who in mediation.accepters(self._draft(), state, terms) if who in self._voices]
            about = f"E{terms.entry}"
            yield "accept", accepters and self._if(accepters, mediation.accept, s, accepters[0]), about
            yield "reject", inside and self._if(inside, mediation.reject, s, inside[0], None), about
        by_the_numbers, awaited = Request(method="mechanical"), self._shown["go_aheads_awaited"]
        picks = (Request(method="mechanical", only=(w["by"],)) for w in self._shown["win_conditions"] if w["met"])
        yield "resolve", next(filter(None, (self._if(alone, self._judge, pick) for pick in picks)), []), None
        yield "go_ahead", self._if(awaited, self._judge, by_the_numbers), None
        yield "resolve", self._if(alone, self._judge, Request(method="stalemate")), "stalemate"
        yield "advantage", alone if inside else (), None
        pinned = declarations.pinned(self._draft(), state)
        yield "leave", [who for who in inside if who not in pinned], None

    def _in_any_state(self) -> Possible:
        s, inside, alone = self._id, self._inside, [FACILITATOR]
        anyone, wins = inside + alone, self._shown["win_conditions"]
        yield from ((method, self._if(alone, scenes.running, s), None) for method in ("scene_beat", "scene_close"))
        yield "resume", self._if(alone, interruptions.resume, s), None
        yield "answer", self._if(alone, interruptions.answer_call, s), None
        yield "call", self._if(anyone, interruptions.call, s, None), None
        yield "pause", self._if(anyone, interruptions.pause, s), None
        yield "abandon", self._if(alone, interruptions.abandon, s), None
        yield from (("settle", [w["by"]], None) for w in wins if w["by"] in inside and self._can_settle(w))
        yield from (("waive", [w["by"]], None) for w in wins if w["choices"])
        if self._passes(lambda _: checks.outcome_of(self._state)):
            yield "uphold", self._if(alone, outcomes.uphold, s, ANY_TEXT), None
            speakers = {who: None if who == FACILITATOR else who for who in anyone}
            yield "dispute", [w for w in anyone if self._if([w], outcomes.dispute, s, ANY_TEXT, speakers[w])], None
            yield from ((method, alone, None) for method in ("impact", "overturn"))
        yield "retry", self._if(alone, self._retry), None
        yield "amend", self._if(alone, self._retry), None
        yield "narrate", self._if(anyone, interruptions.narrate, s, ANY_TEXT, None), None
        yield "adjudicate", inside and self._if(alone, self._rule, inside[0]), None
