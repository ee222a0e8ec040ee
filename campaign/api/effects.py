"""Effects as callers name them."""

from collections.abc import Collection
from typing import Any, TypedDict, cast

from campaign.api.desk import Desk, Names, several
from campaign.ledger import limits
from combat.effects import FATES, HARMS, Effect, EffectKind
from combat.refusal import Refusal, named
from combat.rulebook import WorldCondition


class Effects(TypedDict, total=False):
    """The keyword arguments that match the command line's effects. The last three are concessions."""

    hurt: Names
    maim: Names
    critical: Names
    capture: Names
    kill: Names
    take: Names
    destroy: Names
    lien: Names
    fief: bool
    rout: bool
    end_war: bool
    world_fate: str | None
    yield_: Names
    owe: Names
    discharge: Names


def read_effects(desk: Desk, given: Effects, actor: str | None, others: Collection[str]) -> list[Effect]:
    """Among Assets of one name, prefer the actor's to yield, and the `others`' to take or destroy."""
    values: dict[str, Any] = dict(given)
    effects = [Effect(kind=kind, target=who) for kind in HARMS for who in desk.group(values.get(kind))]
    assets: dict[str, EffectKind] = {}
    for key in ("take", "destroy", "yield_"):
        kind, holders = cast(EffectKind, key.rstrip("_")), [actor] if key == "yield_" else others
        for name in several(values.get(key)):
            asset = desk.find(name, "A", lambda a: getattr(a, "holder", None) in holders)  # noqa: B023
            if assets.setdefault(asset, kind) != kind:
                raise Refusal(f"{named(asset)} is named by both --{assets[asset]} and --{kind}.", "Choose one.")
    effects += [Effect(kind=kind, target=asset) for asset, kind in assets.items()]
    for kind in ("lien", "owe"):
        effects += [Effect(kind=kind, title=limits.name(title, "title")) for title in several(values.get(kind))]
    liens = dict.fromkeys(desk.find(name, "L") for name in several(values.get("discharge")))
    effects += [Effect(kind="discharge", target=lien) for lien in liens]
    effects += [Effect(kind=kind) for kind in ("fief", "rout", "end_war") if values.get(kind)]
    if fate := values.get("world_fate"):
        effects.append(Effect(kind="world_fate", fate=cast(WorldCondition, limits.one_of(fate, FATES, "fate"))))
    return list(limits.few(effects, "effects"))
