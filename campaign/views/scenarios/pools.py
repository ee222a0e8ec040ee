"""Pools, win conditions and ladders as results: the arithmetic, explained."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from campaign import results
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import Asset, Lien, in_id_order
from campaign.play import outcomes
from campaign.views.history.sentences import lien_origin, lien_terms
from campaign.views.visibility.known_things import Moment
from campaign.views.visibility.viewer_filter import UNDISCLOSED, ViewerFilter
from combat import pools
from combat.counts import Count, Line, Tally, Win
from combat.effects import EFFECTS, Effect, still_allowed
from combat.refusal import a
from combat.rulebook import Ladder
from combat.scenario import Scenario
from combat.spelling import flag

_INFORMS = {"both": "information for both sides", "winner": "information for the winner"}


def effect_results(
    view: ViewerFilter, effects: Iterable[Effect], actor: str | None = None, counterpart: str | None = None
) -> list[results.Effect]:
    return [
        {
            "kind": e.kind,
            "by": e.parties(actor, counterpart)[0],
            "to": e.parties(actor, counterpart)[1],
            "target": view.ref(e.target),
            "title": e.title,
            "fate": e.fate,
            "text": view.spell(e.words_between(actor, counterpart)) + _which_lien(view, e),
        }
        for e in effects
    ]


def _which_lien(view: ViewerFilter, effect: Effect) -> str:
    """Say which Lien an effect means, since Liens can share a title."""
    lien = view.state(effect.target) if effect.target and view.sees(effect.target) else None
    if not isinstance(lien, Lien):
        return ""
    return f" ({lien.id}: {lien_terms(view, lien)}{lien_origin(view, lien)})"


def margin_result(count: Count) -> results.Margin:
    return {
        "by": count.by,
        "rating": count.rating,
        "basis": count.basis,
        "for": count.pursuing,
        "against": count.preventing,
        "margin": count.margin,
    }


def tally_result(view: ViewerFilter, scale: str, tally: Tally, moment: Moment) -> results.Tally:
    """Give one participant's advantages. Secret Assets that the viewer does not know of are summed into one line.

    The `moment` is where it was counted.
    """
    view.ledger.many([line.asset for line in tally.lines if line.asset])
    lines: list[results.PoolLine] = []
    hidden: list[int] = []
    for line in tally.lines:
        if line.excluded not in (None, "withheld") and not view.uncounted:
            continue
        if line.asset and line.excluded and view.spent_in_secret(line.asset):
            continue  # the last pool to list it would tell when
        if view.sees_line(line, tally.character, moment):
            lines.append(
                {
                    "asset": line.asset,
                    "entry": f"E{line.entry}" if line.entry else None,
                    "label": view.name(line.asset) or line.reason or "",
                    "points": line.points,
                    "why_not": _why_not(view, scale, line, tally.admitted),
                }
            )
        elif tally.admitted and not line.excluded:
            hidden.append(line.points)
    if hidden:
        lines.append({"asset": None, "entry": None, "label": UNDISCLOSED, "points": sum(hidden), "why_not": None})
    return {"character": tally.character, "admitted": tally.admitted, "total": tally.total, "lines": lines}


def _why_not(view: ViewerFilter, scale: str, line: Line, admitted: bool) -> str | None:
    if line.excluded is None or line.asset is None:
        return None if admitted else f"no {scale.title()} Asset admits its holder"
    asset = view.state(line.asset)
    assert isinstance(asset, Asset)
    return {
        "scale": f"not {a(scale)} Asset",
        "tag": f"needs the tag {asset.requires}" if asset.requires else "needed a tag that its holder lacked",
        "unused": f"{'single-use' if asset.single_use else 'secret'}, and not used",
        "withheld": "withheld",
    }[line.excluded]


def win_condition_result(
    view: ViewerFilter, scenario: Scenario, ladder: Ladder, count: Count, wins: Sequence[Win]
) -> results.WinCondition:
    declared = scenario.declared_by(count.by)
    win = next((win for win in wins if win.by == count.by), None)
    rating = count.rating
    parties = (count.by, count.targets[0]) if count.targets[1:] else ()
    return {
        "by": count.by,
        "declaration": f"E{count.declaration}",
        "text": count.text,
        "effects": effect_results(view, view.effects(scenario.id, count.effects), *parties),
        "given": count.given,
        "rating": rating,
        "rung": ladder.rungs[rating].name if count.listed and rating is not None and rating <= ladder.top else None,
        "basis": count.basis,
        "ruling": declared.ruling if declared else None,
        "suggestions": pools.suggestions(declared, count.listed) if declared else {},
        "pursuers": in_id_order(count.pursuers),
        "preventers": in_id_order(count.preventers),
        "targets": in_id_order(count.targets),
        "first_target": count.targets[0],
        "for": count.pursuing,
        "against": count.preventing,
        "margin": count.margin,
        "reach": ladder.reach(count.margin),
        "met": count.met,
        "achieved": win is not None,
        "choices": known_choices(view, view.ledger, scenario, win) if win and scenario.outcome else [],
        "may_settle": may_settle(view, scenario, ladder, win) if win else [],
    }


def open_choices(view: ViewerFilter, scenario: Scenario) -> Iterator[tuple[str, str, str]]:
    """Yield each winner who has a choice left, the flag that makes it, and what it does. It lasts one evening."""
    outcome, place = scenario.outcome, view.timeline.story.place
    for win in outcome.wins if outcome and place(outcome.entry) >= place(view.ledger.game.session_entry) else ():
        yield from ((win.by, *choice_words(choice)) for choice in known_choices(view, view.ledger, scenario, win))


def choice_words(choice: str) -> tuple[str, str]:
    """The flag that makes a winner's choice, and what it does."""
    if choice == "world_fate":
        return flag(choice, "FATE"), "choose the world's fate"
    return flag(choice), EFFECTS[choice].words


def known_choices(view: ViewerFilter, ledger: Ledger, scenario: Scenario, win: Win) -> list[str]:
    """List what a winner has still to choose, without the end of a war that the viewer does not know of."""
    return [each for each in outcomes.choices(ledger, scenario, win) if each != "end_war" or view.ref(scenario.under)]


def may_settle(view: ViewerFilter, scenario: Scenario, ladder: Ladder, win: Win) -> list[str]:
    kinds = still_allowed(ladder, win.rating, scenario.outcome.done_by(win) if scenario.outcome else win.effects)
    at_war = view.ref(scenario.under) and getattr(view.ledger.get(scenario.under or ""), "status", None) == "active"
    needs = {"world_fate": scenario.world, "end_war": at_war}
    waived = scenario.outcome.waived if scenario.outcome else ()
    return [kind for kind in kinds if needs.get(kind, True) and (win.by, kind) not in waived]


def ladder_result(ladder: Ladder) -> list[results.Rung]:
    return [
        {
            "rating": rung.rating,
            "name": rung.name,
            "meaning": rung.meaning,
            "allows": ladder.allowed_at(rung.rating),
            "gives": [
                *(["a significant Lien" if rung.significant else "a Lien"] if rung.gives_lien else []),
                *([f"the world is {rung.leaves_world}"] if rung.leaves_world else []),
                *([_INFORMS[rung.informs]] if rung.informs else []),
            ],
        }
        for rung in ladder.rungs
    ]
