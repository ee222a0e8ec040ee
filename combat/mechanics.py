"""The mechanical resolution: every rated win condition whose margin meets its rating is imposed."""

from collections.abc import Sequence

from combat.counts import Count, Win
from combat.effects import with_gifts
from combat.refusal import Refusal, listing, named
from combat.rulebook import Ladder
from combat.spelling import action, flag, prose

_NOTHING = "Nothing is within reach."


class OutOfReach(Refusal):
    """No win condition meets its rating. `reach` says what the first could have had."""

    reach = _NOTHING


def impose(
    scenario: str, ladder: Ladder, counts: Sequence[Count], only: Sequence[str], has_world: bool
) -> tuple[Win, ...]:
    """Work out the wins, refusing if there are none or they clash. `only` picks among the declarers."""
    considered = [count for count in counts if not only or count.by in only]
    if not considered:
        raise Refusal(
            f"Nobody has declared a win condition in {scenario}.",
            f"Declare one with {action('declare', scenario, prose('TEXT'), by='WHO', against='WHO')}.",
            code="wrong_state",
        )
    wins = tuple(_win(ladder, count, has_world) for count in considered if count.met)
    if not wins:
        raise _out_of_reach(scenario, ladder, considered)
    _check_clashes(scenario, wins)
    return wins


def _win(ladder: Ladder, count: Count, has_world: bool) -> Win:
    assert count.rating is not None
    on_a_rung = count.listed and count.rating <= ladder.top
    choices = ("fief", "world_fate", "end_war") if has_world else ("fief", "end_war")
    return Win(
        by=count.by,
        target=count.targets[0],
        text=count.text,
        rating=count.rating,
        effects=with_gifts(ladder, count.rating, count.effects, has_world) if on_a_rung else count.effects,
        preventers=count.preventers,
        choices=tuple(c for c in choices if c in ladder.allows and ladder.allows[c] <= count.rating),
        informs=ladder.rungs[count.rating].informs if on_a_rung else None,
    )


def _check_clashes(scenario: str, wins: Sequence[Win]) -> None:
    """Refuse wins that give one Asset to two winners, or one world two fates."""
    claims: dict[str, tuple[str, str | None]] = {}
    for win in wins:
        for effect in win.effects:
            if effect.kind not in ("take", "destroy", "world_fate"):
                continue
            prize = named(effect.target) if effect.target else "the world's fate"
            end = win.by if effect.kind == "take" else effect.fate
            rival, rival_end = claims.setdefault(prize, (win.by, end))
            if rival_end != end:
                raise Refusal(
                    f"The win conditions of {named(rival)} and {named(win.by)} clash over {prize}.",
                    f"Pick one: {action('resolve', scenario, only=rival)} or `{flag('only', win.by)}`.",
                    code="ambiguous",
                )


def shortfall(count: Count) -> str:
    if count.basis == "impossible":
        return f"“{count.text}” was ruled impossible."
    if count.rating is None:
        return f"“{count.text}” is off the list and has no rating yet."
    return (
        f"“{count.text}” needs a margin of {count.rating}; "
        f"{named(count.by)} has {count.margin} ({count.pursuing} against {count.preventing})."
    )


def _out_of_reach(scenario: str, ladder: Ladder, counts: Sequence[Count]) -> OutOfReach:
    count, terms, reach = counts[0], f"offer terms with {action('propose', scenario)}", _NOTHING
    if count.basis == "unrated":
        everyone = listing(map(named, (*count.pursuers, *count.preventers)))
        hint = (
            f"{everyone} can each suggest the same rating with {action('rate', scenario, count.by, 'N', by='WHO')}, "
            f"or a facilitator can set one with {flag('reason')}. Or {terms}."
        )
    elif (rung := ladder.reach(count.margin)) is None:
        hint = f"{reach} Find an advantage, {terms}, or use {action('resolve', scenario, stalemate=True)}."
    else:
        reach = f"Within reach: {ladder.rungs[rung].name} ({rung})."
        hint = f"{reach} Declare that, or {terms}."
    refusal = OutOfReach(" ".join(map(shortfall, counts)), hint, code="out_of_reach")
    refusal.reach = reach
    return refusal
