"""Advantages, Assets in play, ratings, story, and the pausing of a scenario."""

from campaign.ledger.checks import held
from campaign.ledger.things import folded
from campaign.play import checks, pool_counts
from campaign.play.draft import Draft
from combat import consent, pools
from combat import events as ev
from combat.refusal import Refusal, a, named
from combat.scenario import Scenario


def advantage(draft: Draft, scenario_id: str, who: str, reason: str, points: int) -> None:
    scenario = checks.in_play(draft, scenario_id)
    if scenario.win_conditions and who not in scenario.participants:
        draft.warnings.append(f"{named(who)} is in no pool of {scenario.id}, so this counts only once they join.")
    draft.add(ev.AdvantageChanged(scenario=scenario.id, character=who, points=points, reason=reason))


def claim(draft: Draft, scenario_id: str, who: str, reason: str, points: int) -> None:
    checks.participant(checks.in_play(draft, scenario_id), who)
    draft.add(ev.AdvantageClaimed(scenario=scenario_id, character=who, points=points, reason=reason))


def answer_claim(draft: Draft, scenario_id: str, entry: int, by: str | None, confirmed: bool) -> None:
    scenario = checks.in_play(draft, scenario_id)
    claimed = next((each for each in scenario.claims if each.entry == entry), None)
    if claimed is None:
        raise Refusal(
            f"E{entry} is not a claim that waits in {scenario.id}.", f"`myriad show {scenario.id}` lists any that do."
        )
    who = claimed.character
    if by and by not in consent.opponents_of(scenario, who) and (confirmed or by != who):
        raise Refusal(
            f"{named(by)} is not an opponent of {named(who)}.", "An opponent or a facilitator answers a claim."
        )
    draft.add(ev.ClaimAnswered(scenario=scenario.id, claim=entry, confirmed=confirmed, by=by))
    if confirmed:
        advantage(draft, scenario.id, who, claimed.reason, claimed.points)


def use(draft: Draft, scenario_id: str, thing: str) -> None:
    scenario = checks.in_play(draft, scenario_id)
    holder, excluded = _standing_of(draft, scenario, thing)
    if excluded is None:
        raise Refusal(
            f"{named(thing)} already counts in {scenario.id}.", "Only secret, single-use or withheld Assets need using."
        )
    asset = pool_counts.judging_ledger(draft, scenario).asset(thing)
    if scenario.secret and asset.single_use and not asset.secret:
        draft.warnings.append(
            f"{named(thing)} is public: everyone will see that it is spent, though not when or where."
        )
    draft.add(ev.AssetUsed(scenario=scenario.id, asset=thing, by=holder))


def withhold(draft: Draft, scenario_id: str, thing: str) -> None:
    scenario = checks.in_play(draft, scenario_id)
    holder, excluded = _standing_of(draft, scenario, thing, must_fit=False)
    if excluded == "withheld":
        raise Refusal(f"{named(thing)} is already withheld.", f"`myriad use {scenario.id} {thing}` brings it back.")
    draft.add(ev.AssetWithheld(scenario=scenario.id, asset=thing, by=holder))


def _standing_of(draft: Draft, scenario: Scenario, thing: str, must_fit: bool = True) -> tuple[str, str | None]:
    """An Asset's holder, and why it does not count for them at present."""
    then = pool_counts.judging_ledger(draft, scenario)
    if then.get(thing) is None:
        raise Refusal(
            f"{scenario.id} was reopened, and is judged on the Assets of its day. {named(thing)} is newer.",
            f"Record what it is worth with `myriad advantage {scenario.id}`.",
        )
    asset = held(then, thing)
    excluded = pools.exclusion(scenario, asset.holder, folded(then.character(asset.holder).tags), asset)
    if must_fit and excluded in ("scale", "tag"):
        cause = f"is not {a(scenario.scale)} Asset" if excluded == "scale" else f"needs the tag {asset.requires}"
        raise Refusal(f"{named(thing)} {cause}, so it can't count here.", f"`myriad show {thing}` shows its terms.")
    return asset.holder, excluded


def suggest_rating(draft: Draft, scenario_id: str, declarer: str, rating: int, by: str) -> None:
    scenario = checks.in_play(draft, scenario_id)
    w = checks.win_condition(scenario, declarer)
    draft.ladder(scenario).check_rating(rating)
    if by not in (*w.pursuers, *pools.preventers(scenario, w)):
        raise Refusal(
            f"{named(by)} is in neither pool of that win condition.",
            "Only those in its pools suggest a rating. A facilitator sets one with --reason.",
        )
    draft.add(ev.RatingSuggested(scenario=scenario.id, declaration=w.entry, by=by, rating=rating))


def set_rating(draft: Draft, scenario_id: str, declarer: str, rating: int, reason: str) -> None:
    scenario = checks.in_play(draft, scenario_id)
    declaration = checks.win_condition(scenario, declarer).entry
    draft.ladder(scenario).check_rating(rating)
    draft.add(ev.RatingSet(scenario=scenario.id, declaration=declaration, rating=rating, reason=reason))


def forbid(draft: Draft, scenario_id: str, declarer: str, reason: str) -> None:
    declaration = checks.win_condition(checks.in_play(draft, scenario_id), declarer).entry
    draft.add(ev.WinConditionForbidden(scenario=scenario_id, declaration=declaration, reason=reason))


def narrate(draft: Draft, scenario_id: str, text: str, by: str | None) -> None:
    checks.unpaused(draft.scenario(scenario_id))
    draft.add(ev.StoryTold(scenario=scenario_id, text=text, by=by))


def call(draft: Draft, scenario_id: str, by: str | None) -> None:
    if checks.unpaused(checks.unclosed(draft.scenario(scenario_id))).called:
        raise Refusal(f"A facilitator has already been called to {scenario_id}.", "The call is on their board.")
    draft.add(ev.FacilitatorCalled(scenario=scenario_id, by=by))


def answer_call(draft: Draft, scenario_id: str) -> None:
    if not checks.unpaused(draft.scenario(scenario_id)).called:
        raise Refusal(f"Nobody has called a facilitator to {scenario_id}.", "`myriad status` lists the calls.")
    draft.add(ev.CallAnswered(scenario=scenario_id))


def pause(draft: Draft, scenario_id: str) -> None:
    checks.unpaused(checks.unclosed(draft.scenario(scenario_id)))
    draft.add(ev.ScenarioPaused(scenario=scenario_id))


def resume(draft: Draft, scenario_id: str) -> None:
    if checks.unclosed(draft.scenario(scenario_id)).state != "paused":
        raise Refusal(f"{scenario_id} is not paused.", f"`myriad show {scenario_id}` says what to do next.")
    draft.add(ev.ScenarioResumed(scenario=scenario_id))


def abandon(draft: Draft, scenario_id: str) -> None:
    checks.unpaused(draft.scenario(scenario_id))
    checks.record(draft, ev.ScenarioAbandoned(scenario=scenario_id))
