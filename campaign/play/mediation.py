"""Ending a scenario by consent or by ruling: terms, go-aheads and adjudication."""

from collections.abc import Sequence

from campaign.play import checks, effect_checks, pool_counts
from campaign.play.draft import Draft
from campaign.play.resolutions import judge, resolve
from combat import consent
from combat import events as ev
from combat.counts import Request
from combat.effects import Effect
from combat.refusal import Refusal, listing, named
from combat.scenario import Proposal, Scenario
from combat.spelling import action, flag, prose


def other_party(scenario: Scenario, actor: str, to: str | None) -> str | None:
    if to == actor:
        raise Refusal(
            f"{named(actor)} can't be their own counterpart.",
            f"Name the other side with {flag('to')}.",
            code="against_rules",
        )
    return to or consent.counterpart_of(scenario, actor)


def propose(draft: Draft, terms: ev.TermsProposed) -> None:
    """Put terms on the table. If they name no counterpart, it is their proposer's opponent."""
    scenario, by = checks.in_play(draft, terms.scenario), terms.by
    checks.participant(scenario, by)
    checks.participant(scenario, terms.counterpart or by)
    counterpart = other_party(scenario, by, terms.counterpart)
    offer = Request(method="mediated", actor=by, counterpart=counterpart, effects=terms.effects)
    effect_checks.check_agreed(draft, scenario, offer)
    draft.add(terms.replace(counterpart=counterpart))


def on_the_table(draft: Draft, scenario_id: str, by: str, expected: int | None = None) -> Proposal:
    scenario, s = checks.in_play(draft, scenario_id), scenario_id
    checks.participant(scenario, by)
    if scenario.proposal and not checks.with_live_terms(draft, scenario).proposal:
        raise Refusal(
            f"The terms in {s} have lapsed, because an Asset that they name has changed hands.",
            f"Offer new ones: {action('propose', s, prose('TERMS'), by='WHO')}.",
            code="wrong_state",
        )
    if scenario.proposal is None:
        raise Refusal(
            f"No terms are on the table in {s}.",
            f"Offer some: {action('propose', s, prose('TERMS'), by='WHO')}.",
            code="wrong_state",
        )
    if expected not in (None, scenario.proposal.entry):
        raise Refusal(
            f"The terms on the table are E{scenario.proposal.entry}, not E{expected}.",
            f"Read them with {action('show', s)}, then answer again.",
            code="stale",
        )
    return scenario.proposal


def accepters(draft: Draft, scenario: Scenario, proposal: Proposal) -> Sequence[str]:
    """List who may accept: those who have not, or anyone if only the resolution is left."""
    return consent.awaited(scenario, proposal) or (scenario.participants if draft.may_resolve else ())


def accept(draft: Draft, scenario_id: str, by: str, expected: int | None = None) -> None:
    scenario = checks.in_play(draft, scenario_id)
    proposal = on_the_table(draft, scenario_id, by, expected)
    waiting = consent.awaited(scenario, proposal)
    if by not in accepters(draft, scenario, proposal):
        hint = f"They wait for {named(waiting[0]) if waiting else 'a facilitator'}."
        raise Refusal(f"{named(by)} has already accepted these terms.", hint, code="no_change")
    if by not in proposal.accepted:  # else all have accepted, and only the resolution is left
        draft.add(ev.TermsAccepted(scenario=scenario.id, proposal=proposal.entry, by=by))
    conclude_if_agreed(draft, scenario.id)


def conclude_if_agreed(draft: Draft, scenario_id: str) -> None:
    scenario = checks.with_live_terms(draft, draft.scenario(scenario_id))
    proposal = scenario.proposal
    if proposal and not consent.awaited(scenario, proposal):
        for party in (proposal.by, proposal.counterpart or proposal.by):
            checks.participant(scenario, party)
        resolve(draft, scenario.id, consent.agreement(proposal))


def reject(draft: Draft, scenario_id: str, by: str, expected: int | None) -> None:
    proposal = on_the_table(draft, scenario_id, by, expected)
    draft.add(ev.TermsRejected(scenario=scenario_id, proposal=proposal.entry, by=by))


def go_ahead(draft: Draft, scenario_id: str, by: str) -> None:
    """Consent to counting advantages. Once each pool has given it, the scenario is resolved."""
    scenario = checks.in_play(draft, scenario_id)
    checks.participant(scenario, by)
    pools, request = pool_counts.count(draft, scenario, draft.entry - 1), Request(method="mechanical")
    judge(draft, scenario, pools, request)
    fingerprint = consent.fingerprint(scenario, pools.tallies, pools.counts)
    ready, speakers = set(consent.go_aheads(scenario, fingerprint)), consent.speakers(pools.counts)
    awaited = [who for who in speakers if who not in ready and who != by]
    hint = f"It waits for {listing(map(named, awaited))}." if awaited else "A facilitator can resolve it."
    if by not in speakers:
        raise Refusal(
            f"{named(by)} only joined, and a pool's go-ahead comes from its declarer or its targets.",
            hint,
            code="against_rules",
        )
    if by in ready and (awaited or not draft.may_resolve):
        raise Refusal(f"{named(by)} has already given the go-ahead.", hint, code="no_change")
    if by not in ready:
        draft.add(ev.GoAheadGiven(scenario=scenario.id, by=by, pools=fingerprint))
    if not awaited:
        resolve(draft, scenario.id, request)


def ruling(scenario: Scenario, winner: str, to: str | None, reason: str, effects: Sequence[Effect]) -> Request:
    if scenario.state != "paused":
        checks.battle(scenario)
    counterpart = other_party(scenario, winner, to)
    return Request(method="ruling", actor=winner, counterpart=counterpart, text=reason, effects=tuple(effects))
