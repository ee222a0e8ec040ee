"""A closed scenario as a story tells it: who declared what against whom, and how it came out."""

from campaign.ledger import battles
from campaign.ledger.events import DispatchIssued
from campaign.store.journal.entry import Entry
from campaign.views.dispatches.deeds import narration, scene_facts, stated_rating
from campaign.views.documents.acts import acts_of
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.counts import Count
from combat.scenario import Scenario
from reports.documents.evening import Act, Attack, Battle
from reports.voice.advisory import SceneFacts

_FORCE = ("dealt_", "dead", "world", "routed")


def account(view: ViewerFilter, s: Scenario, entry: Entry) -> Battle:
    """Tell a scenario by one of its resolutions. Of one that was struck, only the attack and its winner are told."""
    resolution = battles.resolution(entry.events)
    assert resolution
    pools, resolved = resolution
    request, won = resolved.request, {win.by: win.rating for win in resolved.wins}
    attacks = tuple(_attack(view, count, won.get(count.by)) for count in pools.counts if count.targets)
    battle, struck = battles.battle(pools, resolved), not view.transaction.story.counts(entry.number)
    actor, counterpart = request.actor, request.counterpart
    if battle and (struck or request.method in ("recorded", "stalemate")):
        actor, counterpart = (battle.one, battle.other) if battle.decided else (None, None)
    if struck:
        told = _setting(view, s, "struck")._replace(attacks=attacks)
        return told._replace(actor=view.name(actor), counterpart=view.name(counterpart)) if battle else told
    acts, issued = acts_of(view, entry), entry.first(DispatchIssued)
    told = _setting(view, s, request.method)._replace(
        attacks=attacks,
        terms=request.text or "",
        violent=stated_rating(pools, request) is not None or any(act.kind.startswith(_FORCE) for act in acts),
        acts=acts,
        story=narration(view, s, entry),
        dispatch=issued.dispatch if issued else "",
    )
    if request.method == "scene" and (scene := scene_facts(view, s, resolved)):
        return _scene(told, s, scene)
    return told._replace(actor=view.name(actor), counterpart=view.name(counterpart))


def abandoned(view: ViewerFilter, s: Scenario) -> Battle:
    attacks = (Attack(view.name(w.by), tuple(map(view.name, w.targets)), w.text) for w in s.win_conditions)
    return _setting(view, s, "abandoned")._replace(attacks=tuple(attacks))


def _setting(view: ViewerFilter, s: Scenario, method: str) -> Battle:
    return Battle(
        method,
        s.scale,
        title=s.name or "",
        world=view.name(s.world),
        war=view.name(view.ref(s.under)),
        actor=view.name(s.scene.by) if s.scene else "",
        counterpart=(view.name(s.scene.counterpart) or s.scene.opponent) if s.scene else "",
        secret=s.secret,
    )


def _attack(view: ViewerFilter, count: Count, won: int | None) -> Attack:
    defenders = (who for who in count.preventers if who not in count.targets)
    targets, allies, joined = (tuple(map(view.name, each)) for each in (count.targets, count.pursuers[1:], defenders))
    return Attack(view.name(count.by), targets, count.text, allies, joined, won)


def _scene(told: Battle, s: Scenario, scene: SceneFacts) -> Battle:
    """Add a scene's result, its best beat, and what befell an opponent who is not in the ledger."""
    best = max(reversed(s.beats), key=lambda beat: (abs(beat.change), beat.kind == "clever"), default=None)
    result, takes = scene.outcome(told.terms), scene.opponent_takes
    dealt = (Act(f"dealt_{takes}", told.actor, told.counterpart),) * (takes != "none")
    return told._replace(result=result, beat=best.text if best else told.terms, acts=(*told.acts, *dealt))
