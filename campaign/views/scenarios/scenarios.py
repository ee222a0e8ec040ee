"""A scenario as a result."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from campaign import results
from campaign.history import places
from campaign.ledger.events import DispatchIssued
from campaign.ledger.headings import naming
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import in_id_order
from campaign.play import checks, pool_counts, versions
from campaign.play.resolutions import check_admission, judge
from campaign.store.journal.entry import Entry
from campaign.store.story.order import END
from campaign.store.story.timeline import Past
from campaign.views.dispatches import dispatches
from campaign.views.history import entries
from campaign.views.history.sentences import tell
from campaign.views.notes import annotations_of, authors
from campaign.views.scenarios.pools import effect_results, ladder_result, tally_result, win_condition_result
from campaign.views.visibility.knowers import people_in, spread_of
from campaign.views.visibility.known_things import Moment
from campaign.views.visibility.scenario_names import scenario_name
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat import consent, scenes
from combat.counts import Request
from combat.events import PoolsCounted, ScenarioEvent, ScenarioResolved
from combat.refusal import Refusal
from combat.scenario import Proposal, Scenario

if TYPE_CHECKING:
    from campaign.history.replay import WhatIf


def scenario_result(view: ViewerFilter, scenario: Scenario, late_step: int | None = None) -> results.Scenario:
    """A resolved scenario shows the working that it stored. Any other is counted now, or just after a `late_step`."""
    outcome = scenario.outcome
    day = view.timeline.after(late_step) if late_step and not scenario.closed else None
    if day and isinstance(then_open := day.get(scenario.id), Scenario) and not then_open.closed:
        result = _unresolved(view, day, _as_known_today(then_open, scenario))
    elif outcome is None:
        result = _unresolved(view, ledger_of(view, scenario), scenario)
    else:
        resolution = view.transaction.entry(outcome.entry)
        result = _result(view, scenario, _working(view, resolution), resolution.first(ScenarioResolved), outcome.entry)
        decided = view.transaction.entries([outcome.entry, *(settled.entry for settled in outcome.settlements)])
        effects = (event for entry in decided for event in view.events(entry) if not isinstance(event, ScenarioEvent))
        result["outcome"] = list(filter(None, (tell(view, event) for event in effects)))
        result["resolution"] = f"E{outcome.entry}"
        result["advisory"] = next(e.dispatch for e in resolution.events if isinstance(e, DispatchIssued))
        result["kept"] = any(map(view.ledger.stands, view.transaction.keepers(outcome.entry)))
    result["liens"] = view.refs(lien.id for lien in view.ledger.liens_from(scenario.id))
    result["names"] |= view.names(result["liens"])
    result["dispatch"] = dispatches.latest(view, scenario.id)
    first = places.fought(view.transaction, view.timeline, scenario)
    then = view.session_of(first)
    result["session"], result["year"] = then.session, scenario.dated(then.year)
    result["judged_again"] = outcome is not None and outcome.entry != first
    result["placed"] = (
        entries.place_note(view, view.transaction.entry(first)) if first in view.timeline.story.places else None
    )
    if scenario.retrial:
        _add_retrial(view, result, scenario)
    return result


def _working(view: ViewerFilter, resolution: Entry) -> PoolsCounted:
    """The Assets that had no bearing are not stored. They are read from the record as it stood when this was judged."""
    stored, transaction, number = resolution.first(PoolsCounted), view.transaction, resolution.number
    assert stored
    if not (stored.abridged and view.uncounted and view.newest is None):
        return stored
    just_now = number == transaction.head == stored.judged_at + 1 and not resolution.header.place
    if just_now and not any((event.subject or " ")[0] == "A" for event in resolution.events):
        return pool_counts.unabridged(transaction, stored)
    return pool_counts.unabridged(
        transaction.timeline(transaction.story_as_of(number)).before(stored.judged_at + 1), stored
    )


def ledger_of(view: ViewerFilter, scenario: Scenario) -> Ledger:
    """The ledger on which an open scenario is counted, which for one in the past is the ledger there."""
    destination = places.next_step(view.transaction, view.timeline, scenario._replace(retrial=None))
    return places.ledger_at(view.transaction, view.timeline, destination) if destination.gap else view.ledger


def terms_of(view: ViewerFilter, scenario: Scenario) -> Proposal | None:
    """The terms that are on the table in an open scenario."""
    return scenario.proposal and checks.with_live_terms(ledger_of(view, scenario), scenario).proposal


def _unresolved(view: ViewerFilter, ledger: Ledger, scenario: Scenario) -> results.Scenario:
    scenario = checks.with_live_terms(ledger, scenario)
    pools = pool_counts.count(ledger, scenario, view.at)
    result = _result(
        view,
        scenario,
        pools if view.uncounted else pool_counts.abridged(pool_counts.judging_ledger(ledger, scenario), pools),
        None,
        ledger.place if isinstance(ledger, Past) else END,
    )
    result["obstacle"] = _obstacle(view, ledger, scenario, pools)
    return result


def _add_retrial(view: ViewerFilter, result: results.Scenario, scenario: Scenario) -> None:
    """Add the scenario as its retrial now has it."""
    assert scenario.retrial
    ledger = places.ledger_at(
        view.transaction, view.timeline, places.next_step(view.transaction, view.timeline, scenario)
    )
    state = ledger.get(scenario.id)
    if not isinstance(state, Scenario):
        return
    retrial = _unresolved(view, ledger, _as_known_today(state, scenario))
    retrial["session"], retrial["year"] = result["session"], result["year"]
    result["retrial"], result["retrial_reason"] = retrial, scenario.retrial.reason


def _as_known_today(earlier: Scenario, today: Scenario) -> Scenario:
    return earlier._replace(name=today.name, former=today.former, secret=today.secret)


def what_if_result(view: ViewerFilter, imagined: WhatIf) -> results.Scenario:
    there = view.of(imagined.ledger)
    there.naming = view.transaction  # it is shown beside what happened, so under the same names
    result = _result(there, imagined.scenario, imagined.pools, imagined.resolved, imagined.ledger.place)
    if resolved := imagined.resolved:
        effects = [*resolved.effects, *(effect for win in resolved.wins for effect in win.effects)]
        result["state"], result["outcome"] = (
            "resolved",
            [effect["text"] for effect in effect_results(there, there.effects(imagined.scenario.id, effects))],
        )
    else:
        result["obstacle"] = there.remark(imagined.refusal or "")
    return result


def _obstacle(view: ViewerFilter, ledger: Ledger, scenario: Scenario, pools: PoolsCounted) -> str | None:
    """What stands in the way of a mechanical resolution, other than a margin."""
    try:
        if scenario.state == "open":
            check_admission(scenario, pools)
            if any(count.met for count in pools.counts):
                judge(ledger, scenario, pools, Request(method="mechanical"))
    except Refusal as refusal:
        return view.remark(refusal.cause, refusal.advice)
    return None


def _result(
    view: ViewerFilter, s: Scenario, pools: PoolsCounted, resolved: ScenarioResolved | None, moment: Moment
) -> results.Scenario:
    moment = moment if s.judged_at is None else s.judged_at + 1
    ladder = None if s.scene else view.ledger.ladder(s)
    wins = resolved.wins if resolved else ()
    participants = in_id_order([*s.participants, *(tally.character for tally in pools.tallies)])
    speakers = [*(told.by for told in s.story), *(claim.character for claim in s.claims)]
    suggesters = [who for w in s.win_conditions for who, _ in w.suggestions]
    objections, notes, party = s.outcome.objections if s.outcome else (), annotations_of(view, s.id), _party(view, s)
    speakers += [*(each.by for each in objections), *authors(notes), *(each["by"] for each in party)]
    proposal = _proposal(view, s) if not resolved or resolved.request.method == "mediated" else None
    bargainers = [proposal["by"], proposal["to"], *proposal["accepted"]] if proposal else []
    ready = set(consent.go_aheads(s, consent.fingerprint(s, pools.tallies, pools.counts)))
    parties = (resolved.request.actor, resolved.request.counterpart) if resolved else (None, None)
    spread = spread_of(view, s.id)
    result: results.Scenario = {
        "type": "scenario",
        "id": s.id,
        "title": s.name,
        "name": scenario_name(s),
        "former_names": list(s.former),
        "scale": s.scale,
        "state": s.state,
        "method": resolved.request.method if resolved else None,
        "rating": max((win.rating for win in wins), default=None),
        "world": s.world,
        "under": view.ref(s.under),
        "secret": s.secret,
        "rulebook": view.ledger.rulebook(s.rulebook).name,
        "participants": participants,
        "win_conditions": [win_condition_result(view, s, ladder, c, wins) for c in pools.counts] if ladder else [],
        "tallies": [tally_result(view, s.scale, tally, moment) for tally in pools.tallies],
        "ladder": ladder_result(ladder) if ladder else [],
        "needs_asset": bool(ladder and ladder.needs_asset),
        "proposal": proposal,
        "claims": [
            {"id": f"E{c.entry}", "character": c.character, "points": c.points, "reason": c.reason} for c in s.claims
        ],
        "go_aheads": in_id_order(ready),
        "go_aheads_awaited": [] if s.closed else in_id_order(set(consent.speakers(pools.counts)) - ready),
        "called": s.called,
        "story": [{"id": f"E{told.entry}", "by": told.by, "text": told.text} for told in s.story],
        "resolution": None,
        "ruling": resolved.request.text if resolved and resolved.request.method != "mediated" else None,
        "between": [who for who in parties if who],
        "effects": effect_results(view, view.effects(s.id, resolved.effects if resolved else ()), *parties),
        "outcome": [],
        "liens": [],
        "dispatch": None,
        "advisory": None,
        "disputed": bool(objections),
        "objections": [{"id": f"E{each.entry}", "by": each.by, "reason": each.reason} for each in objections],
        "annotations": notes,
        "told": spread["told"],
        "party": party,
        "kept": False,
        "judged_at": f"E{s.judged_at}" if s.judged_at else None,
        "version": versions.version(s, pools),
        "session": None,
        "year": None,
        "winners": in_id_order(s.outcome.winners if s.outcome and resolved else ()),
        "placed": None,
        "judged_again": False,
        "retrial": None,
        "retrial_reason": None,
        "obstacle": None,
        "actions": [],
        "next": [],
        "names": view.names(
            [
                *participants,
                *speakers,
                *suggesters,
                *bargainers,
                *(s.outcome.winners if s.outcome else ()),
                s.world,
                s.under,
            ]
        ),
    }
    if "known_to" in spread:
        result["known_to"] = spread["known_to"]
    result["names"] |= view.names(people_in(spread))
    _add_scene(view, result, s, resolved.consequences if resolved else None)
    return result


def _party(view: ViewerFilter, scenario: Scenario) -> list[results.PartyScene]:
    """The scenes that were played like one another, if the viewer knows of more than this one."""
    first = scenario.like or scenario.id
    related = view.ledger.many(in_id_order([first, *view.ledger.filed(naming("S", first))])) if scenario.scene else []
    party: list[results.PartyScene] = [
        {
            "id": s.id,
            "by": s.scene.by,
            "state": s.state,
            "score": scenes.total(s.lines, "player"),
            "opposition": scenes.total(s.lines, "opposition"),
            "balance": s.balance,
        }
        for s in related
        if isinstance(s, Scenario) and s.scene and first in (s.id, s.like) and view.sees(s.id)
    ]
    return party if len(party) > 1 else []


def _proposal(view: ViewerFilter, scenario: Scenario) -> results.Proposal | None:
    if (p := scenario.proposal) is None:
        return None
    return {
        "id": f"E{p.entry}",
        "by": p.by,
        "to": p.counterpart,
        "terms": p.terms,
        "why": p.why,
        "giving_up": p.giving_up,
        "effects": effect_results(view, view.effects(scenario.id, p.effects), p.by, p.counterpart),
        "accepted": in_id_order(p.accepted),
        "awaited": in_id_order(consent.awaited(scenario, p)),
    }


def _add_scene(view: ViewerFilter, result: results.Scenario, s: Scenario, consequences: Sequence[str] | None) -> None:
    if (scene := s.scene) is None:
        return
    result["score"], result["opposition"] = (scenes.total(s.lines, "player"), scenes.total(s.lines, "opposition"))
    result["result"], result["balance"] = scenes.result(s.lines), s.balance
    balances = list(accumulate((beat.change for beat in s.beats), initial=result["result"]))[1:]
    result["scene"] = {
        "by": scene.by,
        "opponent": view.name(scene.counterpart) or scene.opponent,
        "opponent_id": scene.counterpart,
        "risk": scene.risk,
        "interactive": scene.interactive,
        "lines": [{"side": line.side, "label": line.label, "points": line.points} for line in s.lines],
        "beats": [
            {"id": f"E{beat.entry}", "kind": beat.kind, "text": beat.text, "change": beat.change, "balance": balance}
            for beat, balance in zip(s.beats, balances, strict=True)
        ],
        "owed": scenes.balance_words(s.balance, view.name(scene.by)),
        "consequences": list(consequences) if consequences else None,
    }
