"""Open a scenario, declare win conditions, and take sides."""

from collections.abc import Iterable, Sequence
from typing import Literal

from campaign.ledger import limits
from campaign.ledger.checks import alive
from campaign.ledger.headings import PACTS, name_key
from campaign.ledger.things import Character, Lien
from campaign.play import checks, departures, effect_checks, ledger, mediation, pool_counts
from campaign.play.draft import Draft
from combat import events as ev
from combat import pools
from combat.effects import AssetTags, Effect, fitting_ratings, listed_rating
from combat.refusal import Refusal, listing, named
from combat.rulebook import SCENE, Ladder
from combat.scenario import Scenario, WinCondition
from combat.spelling import action, flag, prose


def open_scenario(
    draft: Draft,
    scale: str,
    title: str | None,
    world: str | None,
    under: str | None,
    secret: bool,
    by: str | None = None,
    *,
    counted: bool = True,
) -> str:
    """Open a scenario. Under a war it is at the war's world, unless it is given another, or the empty one."""
    rulebook, scenario = draft.game.rulebook, draft.new_id("S")
    if under and world is None:
        world = draft.lien(under).world
    if counted and scale != SCENE and world is None:
        rungs = draft.rulebook(rulebook).ladder(scale).rungs
        if any(rung.leaves_world for rung in rungs):
            draft.warnings.append(
                f"{scenario} is at no world, so none is harmed. To name one, undo and add {flag('world')}."
            )
    opened = ev.ScenarioOpened(
        scenario=scenario,
        scale=scale,
        title=title,
        world=world or None,
        under=under,
        by=by,
        secret=secret,
        rulebook=rulebook,
    )
    ledger.enter(draft, opened)
    return scenario


def edit_scenario(draft: Draft, edited: ev.ScenarioEdited, harmed: str | None) -> None:
    """Change a scenario's world or war. `harmed` is the world that its outcome has harmed, if any."""
    s = edited.scenario
    if harmed and edited.world not in (None, harmed):
        site = flag("world", edited.world) if edited.world else flag("no_world")
        raise Refusal(
            f"The outcome of {s} harmed {named(harmed)}, so a new world changes the outcome.",
            f"Use {action('amend', s, site, reason=prose('WHY'))}.",
            code="against_rules",
        )
    if edited.scale:
        draft.rulebook(draft.scenario(s).rulebook).ladder(edited.scale)
    if not changes_anything(draft.scenario(s), edited):
        raise ledger.unchanged(s, action("show", s))
    ledger.enter(draft, edited)


def changes_anything(scenario: Scenario, edited: ev.ScenarioEdited) -> bool:
    fields = ("world", "under", "scale")
    return any(getattr(edited, field) not in (None, getattr(scenario, field) or "") for field in fields)


def warn_of_liens_elsewhere(draft: Draft, liens: Iterable[Lien], world: str) -> None:
    """Warn of Liens that stay at another world, since a Lien's world does not follow its scenario's."""
    draft.warnings += [
        f"The Lien {named(lien.id)} ({lien.id}) still concerns {named(lien.world)}. "
        f"{action('lien_edit', lien.id, world=world, all_along=True)} changes that."
        for lien in liens
        if lien.world and lien.world != world
    ]


def declare(
    draft: Draft,
    scenario_id: str,
    text: str,
    by: Sequence[str],
    against: Sequence[str],
    given: int | None,
    effects: Sequence[Effect],
    *,
    counted: bool = True,
) -> None:
    """Declare a win condition for the first of `by`; the rest join for it.

    Where nothing is `counted`, nobody needs admitting.
    """
    scenario = checks.in_play(draft, scenario_id)
    if not by or not against:
        raise Refusal(
            "A win condition needs a declarer and a target.",
            f"Name them with {flag('by')} and {flag('against')}.",
            code="invalid_argument",
        )
    if both := set(by) & set(against):
        raise Refusal(
            f"{named(min(both))} can't stand in both pools of one win condition.",
            "Pick one side.",
            code="against_rules",
        )
    limits.few(list({*scenario.participants, *by, *against}), "participants", limits.MAX_PARTICIPANTS)
    for who in (*by, *against):
        enter(draft, who)
    _heed_ruling(draft, scenario.declared_by(by[0]), text)
    for who in by if counted else ():
        _check_admitted(draft, scenario, who)
    tags = pool_counts.asset_tags(pool_counts.judging_ledger(draft, scenario), effects)
    rating = _rating(draft.ladder(scenario), given, effects, tags)
    s, declarer = scenario.id, by[0]
    draft.add(
        ev.WinConditionDeclared(
            scenario=s,
            by=declarer,
            text=text,
            targets=tuple(against),
            effects=tuple(effects),
            given=given,
            rating=rating,
        )
    )
    for who in by[1:]:
        draft.add(ev.PoolJoined(scenario=s, character=who, declarer=declarer, side="for"))
    departures.clear_claims(draft, scenario)
    before, scenario = scenario.participants, draft.scenario(s)
    preventers = pools.preventers(scenario, checks.win_condition(scenario, declarer))
    effect_checks.check_imposed(draft, scenario, effects, preventers)
    if gone := set(before) - set(scenario.participants):
        draft.warnings.append(f"This takes {listing(named(who) for who in before if who in gone)} out of {s}.")
    if counted and given is not None and rating is None:
        draft.warnings.append(f"Those effects are off the list, so the rating of {given} is only a suggestion.")
    gives_lien = rating is not None and draft.ladder(scenario).rungs[rating].gives_lien
    if counted and against[1:] and (gives_lien or any(effect.kind in ("lien", "fief") for effect in effects)):
        draft.warnings.append(f"A Lien from this win falls on the first target, {named(against[0])}, alone.")


def pacts_between(draft: Draft, one: Sequence[str], other: Sequence[str]) -> list[Lien]:
    """List the pacts in force that bind someone on each side."""
    in_force = (pact for pact in draft.under(PACTS, Lien) if (pact.kind, pact.status) == ("pact", "active"))
    return [pact for pact in in_force if set(one) & set(pact.parties) and set(other) & set(pact.parties)]


def _check_admitted(draft: Draft, scenario: Scenario, who: str) -> None:
    """Refuse someone who has no Asset of the scale. A leader is told if their faction has one."""
    try:
        pool_counts.check_admitted(scenario, pool_counts.tally(draft, scenario, who))
    except Refusal as refusal:
        led = (faction.id for faction in draft.naming(Character, who) if faction.leader == who)
        faction = next((each for each in led if pool_counts.tally(draft, scenario, each).admitted), None)
        if faction is None:
            raise
        hint = f"{named(faction)}, which {named(who)} leads, has one. Name the faction in their place."
        raise Refusal(refusal.cause, hint, code=refusal.code) from None


def _heed_ruling(draft: Draft, earlier: WinCondition | None, text: str) -> None:
    """Keep a new declaration from slipping unseen past the ruling on the one that it replaces."""
    if earlier is None or earlier.ruling is None:
        return
    if earlier.impossible and name_key(text) == name_key(earlier.text):
        raise Refusal(
            f"A facilitator ruled “{earlier.text}” impossible: {earlier.ruling}",
            "Declare something else. Only a facilitator's rating lifts the ban.",
            code="against_rules",
        )
    draft.warnings.append(f"This replaces “{earlier.text}”, and with it the facilitator's ruling: {earlier.ruling}")


def _rating(ladder: Ladder, given: int | None, effects: Sequence[Effect], tags: AssetTags) -> int | None:
    if given is not None:
        ladder.check_rating(given)
        fitting = fitting_ratings(ladder, effects, tags)
        if fitting and given < fitting[0]:
            wanted = listing(effect.words for effect in effects)
            raise Refusal(
                f"To {wanted} needs a rating of {fitting[0]} ({ladder.rungs[fitting[0]].name}), not {given}.",
                f"Give {flag('rating', fitting[0])}, or ask for less.",
                code="against_rules",
            )
    return listed_rating(ladder, given, effects, tags)


def enter(draft: Draft, who: str) -> None:
    """Check that someone may enter a scenario. The dead and the retired can't; other conditions only warn."""
    character = alive(draft, who)
    if character.retired:
        raise Refusal(
            f"{named(who)} has retired.",
            f"{action('character_recall', who)} brings them back. If they retired later, {action('move')} that entry.",
            code="wrong_state",
        )
    if conditions := character.conditions:
        draft.warnings.append(f"{named(who)} is already {listing(conditions)}.")


def check_could_enter(draft: Draft, scenario: Scenario, who: str) -> None:
    """Refuse someone who could not declare or join, whatever they chose."""
    enter(draft, who)
    check_admissible(draft, scenario, who)


def check_admissible(draft: Draft, scenario: Scenario, who: str) -> None:
    """Refuse someone who would not be admitted, even by using an Asset that does not count yet."""
    if draft.ladder(scenario).needs_asset:
        counted, then = pool_counts.tally(draft, scenario, who), pool_counts.judging_ledger(draft, scenario)
        dormant = (line.asset for line in counted.lines if line.excluded in ("unused", "withheld"))
        if not any(asset and then.asset(asset).scales for asset in dormant):
            pool_counts.check_admitted(scenario, counted)


def sides(w: WinCondition) -> dict[str, str]:
    """Say who already stands for or against a win condition, and so can't join it."""
    return dict.fromkeys((*w.targets, *w.defenders), "against") | dict.fromkeys(w.pursuers, "for")


def pinned(draft: Draft, scenario: Scenario) -> dict[str, WinCondition]:
    """Find who can't leave, and a win condition that is aimed at each. Only death frees them."""
    return {
        who: w
        for w in reversed(scenario.win_conditions)
        for who in w.targets
        if w.targets == (who,) or any(effect.target == who for effect in w.effects)
        if "dead" not in draft.character(who).conditions
    }


def join(draft: Draft, scenario_id: str, who: str, declarer: str, side: Literal["for", "against"]) -> None:
    scenario = checks.in_play(draft, scenario_id)
    w = checks.win_condition(scenario, declarer)
    if stands := sides(w).get(who):
        raise Refusal(
            f"{named(who)} already stands {stands} the win condition of {named(declarer)}.",
            f"Nobody stands in both pools. To change sides, first {action('leave', scenario.id, who)}.",
            code="against_rules",
        )
    limits.few(list({*scenario.participants, who}), "participants", limits.MAX_PARTICIPANTS)
    enter(draft, who)
    _check_admitted(draft, scenario, who)
    ledger.enter(draft, ev.PoolJoined(scenario=scenario.id, character=who, declarer=declarer, side=side))


def leave(draft: Draft, scenario_id: str, who: str) -> None:
    """Take someone out of a scenario, with their win condition."""
    scenario = checks.in_play(draft, scenario_id)
    checks.participant(scenario, who)
    if w := pinned(draft, scenario).get(who):
        raise Refusal(
            f"{named(who)} is the target of {named(w.by)}, and can't just walk away.",
            f"{named(w.by)} can declare something else or leave, or anyone can propose terms.",
            code="against_rules",
        )
    draft.add(ev.ScenarioLeft(scenario=scenario.id, character=who))
    departures.clear_claims(draft, scenario)
    remaining = draft.scenario(scenario.id)
    draft.warnings += [
        f"This withdraws “{w.text}”." for w in scenario.win_conditions if not remaining.declared_by(w.by)
    ]
    if not remaining.win_conditions and not draft.today.scenario(scenario.id).retrial:
        draft.add(ev.ScenarioAbandoned(scenario=scenario.id))
        return
    try:
        mediation.conclude_if_agreed(draft, scenario.id)
    except Refusal as obstacle:
        draft.warnings.append(f"All who remain have accepted, but the terms can't be met: {obstacle.cause}")
