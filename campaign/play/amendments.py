"""Amend a battle: the steps that correct it, and the request by which it is then resolved again."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from campaign.ledger import limits
from campaign.play import advantages, checks, declarations, fights, lowering, mediation, pool_counts, ratings
from campaign.play.draft import Draft
from campaign.play.resolutions import judge, working
from combat import events as ev
from combat.counts import Count, Request, Result
from combat.effects import ON_ASSETS, Effect
from combat.mechanics import OutOfReach
from combat.refusal import Refusal, listing, named
from combat.scenario import Scenario, WinCondition
from combat.spelling import action, flag, prose


class Amendment(NamedTuple):
    """What a facilitator says should have been. Whatever is None or empty stays as it was.

    `effects` take the place of the old ones. If `dropping`, they are those of the old ones that are left.
    `whose` win condition is meant may be left unsaid if there is only one. A ruling is in favour of `by`.
    """

    reason: str
    whose: str | None
    by: str | None
    to: str | None
    text: str | None
    rating: int | None
    effects: Sequence[Effect] | None
    dropping: bool
    pursuers: Sequence[str]
    preventers: Sequence[str]
    gifts: Mapping[str, int]
    used: Sequence[str]
    withheld: Sequence[str]
    result: Result | None
    year: int | None
    within_reach: bool

    @property
    def makes_a_ruling(self) -> bool:
        """Whether it says who gets what, so that a deal or a stalemate becomes a ruling."""
        return self.effects is not None or bool(self.by or self.to or self.pursuers or self.preventers)


def check_recorded(old: ev.ScenarioResolved, what: str) -> None:
    if old.request.method != "recorded":
        raise Refusal(
            f"{old.scenario} was not recorded as stated, so it takes no {what}.",
            f"{action('retry', old.scenario)} lets it be ruled on."
            if what == "result"
            else f"To fight it afresh, {action('overturn', old.scenario)}. To date it, {action('move', old.scenario)}.",
            code="invalid_argument",
        )


def favoured(old: ev.ScenarioResolved, result: Result | None) -> str | None:
    """Say whom the effects favour, given any new result of a recorded battle."""
    request = old.request
    return (request.counterpart if _turns(request, result) else request.actor) or next((w.by for w in old.wins), None)


def _turns(old: Request, result: Result | None) -> bool:
    return result is not None and (result == "lost") != (old.result == "lost")


def old_effects(scenario: Scenario, old: ev.ScenarioResolved, by: str | None) -> Sequence[Effect]:
    """List the effects from which an amendment may drop some."""
    return _win_condition(scenario, old, by).effects if _is_declared(old) else old.request.effects


def _is_declared(old: ev.ScenarioResolved) -> bool:
    """Whether a battle's effects are those of its win conditions, and not those of terms or a ruling."""
    return old.request.method in ("mechanical", "stalemate")


def _win_condition(scenario: Scenario, old: ev.ScenarioResolved, by: str | None) -> WinCondition:
    declarers = [win.by for win in old.wins] or [w.by for w in scenario.win_conditions]
    if by and not scenario.declared_by(by) and len(declarers) == 1 and old.request.method != "mechanical":
        by = None  # they are only the one for whom it is ruled
    if by is None and len(declarers) != 1:
        raise Refusal(
            f"{scenario.id} has the win conditions of {listing(map(named, declarers)) or 'nobody'}.",
            f"Say whose is amended, with {flag('whose')}.",
            code="ambiguous",
        )
    return checks.win_condition(scenario, by or declarers[0])


@contextmanager
def advising_a_retrial(scenario_id: str, within_reach: bool) -> Iterator[None]:
    """Have refusals advise what an amendment can do, since their own hints name steps that it does not have."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in ("against_rules", "out_of_reach"):
            raise
        advice = refusal.advice
        if isinstance(refusal, OutOfReach) and not within_reach:
            advice = f"{refusal.reach} {flag('within_reach')} lowers it to that, or else to a stalemate."
        more = f"To declare afresh, first {action('retry', scenario_id, reason=prose('WHY'))}."
        raise Refusal(refusal.cause, f"{advice} {more}", code=refusal.code) from None


def take_steps(draft: Draft, old: ev.ScenarioResolved, amendment: Amendment, stands_by_ruling: bool) -> Request:
    """Add an amendment's steps to the draft, and give the request with which to resolve the battle after them."""
    s, before = old.scenario, draft.scenario(old.scenario)
    if amendment.within_reach:
        lowering.check_counted(old)
    if old.request.method != "mediated" or amendment.makes_a_ruling:
        draft.add(ev.TalkCleared(scenario=s))
    declarer, leads = _amend_win_condition(draft, old, amendment)
    departed = set(before.participants) - set(draft.scenario(s).participants)
    for who in filter(None, (leads.get(amendment.by or "", amendment.by), *amendment.gifts)):
        checks.participant(draft.scenario(s), who)
    for who, points in amendment.gifts.items():
        advantages.advantage(draft, s, who, amendment.reason, points)
    for assets, step in ((amendment.used, advantages.use), (amendment.withheld, advantages.withhold)):
        for asset in assets:
            step(draft, s, asset)
    ceilings = {leads.get(win.by, win.by): win.rating for win in old.wins}
    if declarer and (rating := _redeclare(draft, old, declarer, amendment)) is not None:
        ceilings[declarer] = rating
    request = _request(draft, old, amendment, declarer, leads)
    declared = (effect for w in draft.scenario(s).win_conditions for effect in w.effects)
    _check_none_on(draft, departed, declared if request.method == "mechanical" else request.effects)
    if amendment.within_reach and (stands_by_ruling or _is_refused(draft, s, request)):
        return lowering.declare_within_reach(draft, s, ceilings)
    return request


def _amend_win_condition(
    draft: Draft, old: ev.ScenarioResolved, amendment: Amendment
) -> tuple[str | None, dict[str, str]]:
    """Change a win condition's words and pools, and drop its effects. Its rating stays.

    Give its declarer, if the amendment bears on one, and the new lead for each old lead who has been displaced.
    """
    s, a = old.scenario, amendment
    drops = a.dropping and _is_declared(old)
    rewritten = bool(a.text or a.pursuers or a.preventers or drops)
    if not (rewritten or a.rating is not None or (a.effects and old.request.method == "mechanical")):
        return None, {}
    w = _win_condition(draft.scenario(s), old, a.whose)
    if not rewritten:
        return w.by, {}
    count, (pursuers, targets, defenders) = _count(draft, s, w.by), _pools(draft, draft.scenario(s), w, a)
    amended = ev.WinConditionAmended(
        scenario=s,
        by=w.by,
        text=a.text or w.text,
        pursuers=pursuers,
        targets=targets,
        defenders=defenders,
        effects=tuple(a.effects or ()) if drops else w.effects,
        given=count.rating if drops and count.basis == "ladder" else w.given,
    )
    draft.add(amended)
    if count.rating is not None and a.rating is None and _count(draft, s, pursuers[0]).rating != count.rating:
        ratings.set_rating(draft, s, pursuers[0], count.rating, "as before the amendment")
    return pursuers[0], {was: now for was, now in ((w.by, pursuers[0]), (w.targets[0], targets[0])) if was != now}


def _pools(draft: Draft, scenario: Scenario, w: WinCondition, a: Amendment) -> tuple[tuple[str, ...], ...]:
    """Give a win condition's pursuers, targets and defenders as amended."""
    pursuers, preventers = tuple(a.pursuers or w.pursuers), tuple(a.preventers or (*w.targets, *w.defenders))
    if both := set(pursuers).intersection(preventers):
        raise Refusal(
            f"{named(min(both))} can't stand in both pools of one win condition.",
            f"Give each pool whole, with {flag('pursuer')} and {flag('preventer')}.",
            code="invalid_argument",
        )
    if pursuers[0] != w.by and scenario.declared_by(pursuers[0]):
        raise Refusal(
            f"{named(pursuers[0])} has a win condition of their own in {scenario.id}.",
            "Name another lead first.",
            code="against_rules",
        )
    limits.few(list({*scenario.participants, *pursuers, *preventers}), "participants", limits.MAX_PARTICIPANTS)
    for who in (*pursuers, *preventers):
        if who not in scenario.participants:
            declarations.enter(draft, who)
    targets = tuple(who for who in preventers if who == preventers[0] or who in w.targets)
    return pursuers, targets, tuple(who for who in preventers if who not in targets)


def _count(draft: Draft, scenario_id: str, by: str) -> Count:
    counts = pool_counts.count(draft, draft.scenario(scenario_id), draft.entry - 1).counts
    return next(count for count in counts if count.by == by)


def _redeclare(draft: Draft, old: ev.ScenarioResolved, by: str, a: Amendment) -> int | None:
    """Declare again with an amendment's rating and, if it was counted, its new effects. Give the rating, if so."""
    s, counted = old.scenario, old.request.method == "mechanical"
    w, effects = checks.win_condition(draft.scenario(s), by), a.effects if counted and not a.dropping else None
    if a.rating is None and not effects:
        return None
    if a.rating is not None:
        draft.ladder(draft.scenario(s)).check_rating(a.rating)
    was = _count(draft, s, by)
    if a.within_reach and was.listed and not effects and (a.rating or 0) < (was.rating or 0):
        lowering.declare_lower(draft, draft.scenario(s), was, a.rating or 0)
    elif effects or (w.ruled is None and was.listed):
        admitted = counted and not (a.within_reach or old.request.lowered)
        declarations.declare(draft, s, w.text, [by], w.targets, a.rating, effects or w.effects, counted=admitted)
    count = _count(draft, s, by)
    if a.rating is None or (count.basis, count.rating) == ("ladder", a.rating):
        return count.rating
    ratings.set_rating(draft, s, by, a.rating, "amended")
    return a.rating


def _request(
    draft: Draft, old: ev.ScenarioResolved, a: Amendment, declarer: str | None, leads: Mapping[str, str]
) -> Request:
    """Ask again by the old method, or else by a ruling."""
    scenario, request = draft.scenario(old.scenario), old.request
    effects = request.effects if a.effects is None else tuple(a.effects)
    if request.result:
        if a.effects is None and effects and _turns(request, a.result):
            dropped, effects = listing(effect.words for effect in effects), ()
            draft.warnings.append(f"The old result's effects favoured the other side, and are dropped: {dropped}.")
        return fights.as_stated(
            scenario, a.result or request.result, request.year if a.year is None else a.year, effects
        )
    if request.method == "mechanical":
        return request.replace(only=tuple(leads.get(who, who) for who in request.only))
    if request.method != "ruling" and not a.makes_a_ruling:
        return request

    def present(who: str | None) -> str | None:
        return leads.get(who, who) if who and who not in scenario.participants else who

    actor, counterpart, by = present(request.actor), present(request.counterpart), leads.get(a.by or "", a.by)
    given = bool(a.effects) and not a.dropping
    if actor and by not in (None, actor) and not given:
        draft.warnings.append(
            f"With no effects given it stays in favour of {named(actor)}. "
            f"To rule for {named(by or '')}, name what they get, or use {action('retry', scenario.id)}."
        )
    elif by not in (None, actor) or (given and not actor):
        actor, counterpart = by or declarer or _win_condition(scenario, old, None).by, None
    if actor is None:
        return Request(method="ruling", text=a.reason)
    counterpart = mediation.other_party(scenario, actor, a.to or counterpart)
    return Request(method="ruling", actor=actor, counterpart=counterpart, text=a.reason, effects=effects)


def _check_none_on(draft: Draft, departed: Collection[str], effects: Iterator[Effect] | Sequence[Effect]) -> None:
    for effect in effects:
        holder = getattr(draft.get(effect.target or ""), "holder", None) if effect.kind in ON_ASSETS else None
        for who in {effect.target, effect.actor, effect.counterpart, holder}.intersection(departed):
            raise Refusal(
                f"{named(who or '')} would be out of the battle, and an effect still falls on them: {effect.words}.",
                f"Add {flag('drop', 'EFFECT')} or {flag('no_effects')}, or give the right effects.",
                code="invalid_argument",
            )


def _is_refused(draft: Draft, scenario_id: str, request: Request) -> bool:
    scenario = draft.scenario(scenario_id)
    try:
        judge(draft, scenario, working(draft, scenario, draft.entry, request), request)
    except Refusal:
        return True
    return False
