"""The checks by which a scenario refuses an event. Live play and the judging of old entries both ask here.

The further rules of talk, which apply only as it is spoken, are with each decision.
"""

from collections.abc import Iterable

from campaign.ledger import checks
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import WARS, Asset, Thing
from combat import events as ev
from combat.effects import assets_in
from combat.facts import Event
from combat.refusal import Refusal, named
from combat.rulebook import SCENE
from combat.scenario import Outcome, Scenario, WinCondition
from combat.spelling import action


def check(event: Event, ledger: Ledger) -> None:
    match event:
        case ev.ScenarioOpened(under=str(lien)) | ev.ScenarioEdited(under=str(lien)) if lien:
            war(ledger, lien)
        case ev.PoolJoined(declarer=who) | ev.WinConditionAmended(by=who) if not ledger.scenario(event.scenario).closed:
            win_condition(ledger.scenario(event.scenario), who)
        case ev.ScenarioAbandoned():
            unclosed(ledger.scenario(event.scenario))
        case ev.ResolutionDisputed() if any(
            each.by == event.by for each in outcome_of(ledger.scenario(event.scenario)).objections
        ):
            s = event.scenario
            raise Refusal(
                f"{s} is already disputed" + (f" by {named(event.by)}." if event.by else "."),
                f"{action('uphold', s)} or {action('overturn', s)} ends that.",
                code="no_change",
            )
        case ev.ResolutionUpheld() if outcome_of(ledger.scenario(event.scenario)).dispute is None:
            raise Refusal(
                f"{event.scenario} is not disputed.", f"{action('status')} lists the open disputes.", code="wrong_state"
            )
        case _:
            checks.check(event, ledger)


def war(ledger: Ledger, lien: str) -> str:
    """Refuse a Lien under which no battle can be fought."""
    if checks.active(ledger, lien).kind not in WARS:
        raise Refusal(
            f"{named(lien)} is not a War, Invasion or Blockade, so no battle is fought under it.",
            f"Start one with {action('lien_add', 'TITLE', kind='war', bearer='WHO', owed_to='WHO')}.",
            code="against_rules",
        )
    return lien


def unclosed(scenario: Scenario) -> Scenario:
    s = scenario.id
    if scenario.outcome:
        effect = "removes" if scenario.scene and not scenario.scene.interactive else "reopens"
        raise Refusal(
            f"{s} is already resolved, by E{scenario.outcome.entry}.",
            f"{action('dispatch', s)} shows the outcome; {action('undo')} or {action('overturn', s)} {effect} it.",
            code="wrong_state",
        )
    if scenario.closed:
        hint = f"Open another scenario. {action('undo')} takes the abandonment back."
        raise Refusal(f"{s} was abandoned.", hint, code="wrong_state")
    return scenario


def unpaused(scenario: Scenario) -> Scenario:
    s = scenario.id
    if scenario.state == "paused":
        raise Refusal(
            f"{s} is paused, and waits for a facilitator.",
            f"Use {action('resume', s)} or {action('adjudicate', s)}.",
            code="wrong_state",
        )
    return scenario


def battle(scenario: Scenario) -> Scenario:
    """Refuse a scene, where a scenario under Myriad's own rules is needed."""
    s = scenario.id
    if scenario.scale == SCENE:
        raise Refusal(
            f"{s} is a scene, which has no win conditions, advantages or terms.",
            f"It is over, and takes only {action('narrate')} and `dispute`."
            if scenario.closed
            else f"It takes {action('scene_beat', s)}, `scene close`, `narrate`, `pause` and `abandon`.",
            code="wrong_state",
        )
    return scenario


def in_play(ledger: Ledger, scenario: str) -> Scenario:
    return unpaused(unclosed(battle(ledger.scenario(scenario))))


def outcome_of(scenario: Scenario) -> Outcome:
    if scenario.outcome is None:
        raise Refusal(
            f"{scenario.id} is {scenario.state}, so it has no resolution.",
            f"{action('show', scenario.id)} says what can be done with it.",
            code="wrong_state",
        )
    return scenario.outcome


def with_live_terms(ledger: Ledger, scenario: Scenario) -> Scenario:
    """The scenario without terms that have lapsed, as they do once an Asset that they name changes hands."""
    terms = scenario.proposal
    if terms and not scenario.closed and (assets := assets_in(terms.effects)):
        then, now = (ledger.before(terms.entry).many(assets), ledger.many(assets))
        if _last_moves(then) != _last_moves(now):
            return scenario._replace(proposal=None)
    return scenario


def _last_moves(assets: Iterable[Thing]) -> list[int | None]:
    return [asset.moved_in for asset in assets if isinstance(asset, Asset)]


def win_condition(scenario: Scenario, declarer: str) -> WinCondition:
    found = scenario.declared_by(declarer)
    if found is None:
        raise Refusal(
            f"{named(declarer)} has declared no win condition in {scenario.id}.",
            f"{action('show', scenario.id)} lists those who have.",
            code="not_found",
        )
    return found


def participant(scenario: Scenario, who: str) -> None:
    if who not in scenario.participants:
        raise Refusal(
            f"{named(who)} is not a participant in {scenario.id}.",
            f"They can declare a win condition, or {action('join', scenario.id, who, for_='DECLARER')}.",
            code="against_rules",
        )
