"""What interrupts a scenario: narration, a call for a facilitator, a pause, and abandoning it."""

from campaign.play import checks, ledger
from campaign.play.draft import Draft
from combat import events as ev
from combat.refusal import Refusal
from combat.spelling import action


def narrate(draft: Draft, scenario_id: str, text: str, by: str | None) -> None:
    checks.unpaused(draft.scenario(scenario_id))
    draft.add(ev.StoryTold(scenario=scenario_id, text=text, by=by))


def call(draft: Draft, scenario_id: str, by: str | None) -> None:
    if checks.unpaused(checks.unclosed(draft.scenario(scenario_id))).called:
        raise Refusal(
            f"A facilitator has already been called to {scenario_id}.", "The call is on their board.", code="no_change"
        )
    draft.add(ev.FacilitatorCalled(scenario=scenario_id, by=by))


def answer_call(draft: Draft, scenario_id: str) -> None:
    if not draft.scenario(scenario_id).called:
        raise Refusal(
            f"Nobody has called a facilitator to {scenario_id}.",
            f"{action('status')} lists the calls.",
            code="wrong_state",
        )
    draft.add(ev.CallAnswered(scenario=scenario_id))


def pause(draft: Draft, scenario_id: str) -> None:
    checks.unpaused(checks.unclosed(draft.scenario(scenario_id)))
    draft.add(ev.ScenarioPaused(scenario=scenario_id))


def resume(draft: Draft, scenario_id: str) -> None:
    if checks.unclosed(draft.scenario(scenario_id)).state != "paused":
        raise Refusal(
            f"{scenario_id} is not paused.", f"{action('show', scenario_id)} says what to do next.", code="wrong_state"
        )
    draft.add(ev.ScenarioResumed(scenario=scenario_id))


def abandon(draft: Draft, scenario_id: str) -> None:
    checks.unpaused(draft.scenario(scenario_id))
    ledger.enter(draft, ev.ScenarioAbandoned(scenario=scenario_id))
