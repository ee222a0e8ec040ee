"""Turn effects into ledger events."""

from collections.abc import Sequence

from campaign.ledger import events as ev
from campaign.ledger.limits import MAX_NAME
from campaign.ledger.things import LienKind
from campaign.play.draft import Draft
from combat.effects import HARMS, Effect
from combat.rulebook import worse
from combat.scenario import Scenario


def enact(
    draft: Draft,
    scenario: Scenario,
    effects: Sequence[Effect],
    actor: str,
    counterpart: str | None,
    losers: Sequence[str],
    rung_title: str | None = None,
) -> None:
    """Effects favour the actor. `rung_title` is the default title of the Lien that a rung gives."""
    s = scenario.id
    for effect in effects:
        target = effect.target or ""
        match effect.kind:
            case "take" | "yield":
                giver, holder = draft.asset(target).holder, actor if effect.kind == "take" else counterpart
                draft.add(ev.AssetTransferred(asset=target, giver=giver, holder=holder or "", scenario=s))
            case "destroy":
                draft.add(ev.AssetDestroyed(asset=target, scenario=s))
            case "lien" | "fief":
                _create_lien(draft, scenario, effect, counterpart or "", actor, rung_title)
            case "owe":
                _create_lien(draft, scenario, effect, actor, counterpart, rung_title)
            case "discharge" | "end_war":
                draft.add(ev.LienDischarged(lien=effect.target or scenario.under or "", scenario=s))
            case "rout":
                draft.add(ev.SideRouted(scenario=s, targets=tuple(losers)))
            case "world" | "world_fate":
                assert scenario.world and effect.fate
                own = draft.world(scenario.world).condition
                already = own if worse(own, effect.fate) == own else None
                draft.add(ev.WorldHarmed(world=scenario.world, condition=effect.fate, already=already, scenario=s))
            case harm:  # a test enacts every kind, so one that is forgotten fails here
                draft.add(ev.CharacterHarmed(character=target, condition=HARMS[harm], scenario=s))


def _create_lien(
    draft: Draft, scenario: Scenario, effect: Effect, bearer: str, owed_to: str | None, rung_title: str | None
) -> None:
    world = draft.world(scenario.world).name if scenario.world else None
    if effect.kind == "fief":
        default = f"Fief of {world}" if world else "Fief by conquest"
    else:
        default = f"{rung_title} at {world}" if world else rung_title or ""
    kind: LienKind = "fief" if effect.kind == "fief" else "debt"
    old = next(
        (lien for lien in draft.old_liens if (lien.kind, lien.bearer, lien.owed_to) == (kind, bearer, owed_to)), None
    )
    if old:
        draft.old_liens.remove(old)
    draft.add(
        ev.LienCreated(
            lien=old.lien if old else draft.new_id("L"),
            title=effect.title or default[:MAX_NAME],
            kind=kind,
            bearer=bearer,
            owed_to=owed_to,
            significant=bool(effect.significant),
            secret=bool(old and old.secret) or getattr(draft.today.get(scenario.id), "secret", scenario.secret),
            world=scenario.world,
            scenario=scenario.id,
        )
    )
