"""Apply an event to its subject. Each thing's state is the fold of its own events and no others.

That is what lets any thing be worked out alone, at any entry, in any version of the history. Like
the scenario's projection, this runs no rule and refuses nothing.
"""

from collections.abc import Callable, Iterable
from typing import Any

from campaign.ledger import events as ev
from campaign.ledger.things import GAME, Asset, Character, Dispatch, Game, Lien, Thing, World, folded
from combat import projection
from combat.facts import Event
from combat.rulebook import Condition, worse


def apply(thing: Thing | None, event: Event, entry: int) -> Thing | None:
    kind = type(event)
    if create := _CREATE.get(kind):
        return create(event, entry)
    if change := _CHANGE.get(kind):
        return change(thing, event, entry) if thing else None
    return projection.apply(thing, event, entry)  # type: ignore[arg-type]


def _retagged(tags: tuple[str, ...], edit: ev.CharacterEdited | ev.AssetEdited) -> tuple[str, ...]:
    gone = folded((*edit.tagged, *edit.untagged))
    return tuple(sorted([*(tag for tag in tags if tag.casefold() not in gone), *edit.tagged], key=str.casefold))


def _edits(edit: Event, *fields: str) -> dict[str, Any]:
    """The fields that an edit sets. The empty string stands for clearing one."""
    values = ((field, getattr(edit, field)) for field in fields)
    return {field: None if value == "" else value for field, value in values if value is not None}


def _conditioned(c: Character, gained: Iterable[Condition], lost: Iterable[Condition]) -> Character:
    conditions = {*c.conditions, *gained}.difference(lost)
    if "dead" in conditions:
        conditions.discard("critical")
    return c._replace(conditions=tuple(sorted(conditions)))


def _worsened(world: World, e: ev.WorldHarmed, _: int) -> World:
    return world._replace(condition=worse(world.condition, e.condition))


def _renamed(thing: Any, e: ev.ThingRenamed, _: int) -> Any:
    former = tuple(name for name in dict.fromkeys((*thing.former, thing.name)) if name not in (None, e.name))
    return thing._replace(name=e.name, former=former)


_CREATE: dict[type[Event], Callable[[Any, int], Thing]] = {
    ev.CampaignFounded: lambda e, entry: Game(GAME, e.title, entry),
    ev.CharacterAdded: lambda e, _: Character(e.character, e.name, e.player, e.tags),
    ev.AssetAdded: lambda e, _: Asset(
        e.asset, e.name, e.holder, e.scales, e.points, e.requires, e.tags, e.single_use, e.secret
    ),
    ev.LienCreated: lambda e, _: Lien(
        e.lien, e.title, e.kind, e.bearer, e.owed_to, e.significant, e.secret, e.world, e.scenario
    ),
    ev.WorldAdded: lambda e, _: World(e.world, e.name, e.distance),
    ev.DispatchIssued: lambda e, entry: Dispatch(e.dispatch, entry, e.kind, e.scenario),
}

_CHANGE: dict[type[Event], Callable[[Any, Any, int], Thing]] = {
    ev.RulebookAdopted: lambda game, e, entry: game._replace(rulebook=entry),
    ev.SessionStarted: lambda game, e, entry: game._replace(
        session=e.number, session_entry=entry, session_title=e.title, year=e.year
    ),
    ev.CharacterEdited: lambda c, e, _: c._replace(tags=_retagged(c.tags, e), **_edits(e, "player")),
    ev.CharacterHarmed: lambda c, e, _: _conditioned(c, (e.condition,), ()),
    ev.CharacterHealed: lambda c, e, _: _conditioned(c, (), ("hurt", "critical")),
    ev.CharacterReleased: lambda c, e, _: _conditioned(c, (), ("captured",)),
    ev.AssetEdited: lambda a, e, _: a._replace(
        tags=_retagged(a.tags, e), **_edits(e, "scales", "points", "requires", "single_use")
    ),
    ev.AssetTransferred: lambda a, e, _: a._replace(holder=e.holder),
    ev.AssetDestroyed: lambda a, e, _: a._replace(status="destroyed"),
    ev.AssetSpent: lambda a, e, _: a._replace(status="spent") if a.status == "held" else a,
    ev.LienEdited: lambda lien, e, _: lien._replace(**_edits(e, "kind", "significant", "world")),
    ev.LienTransferred: lambda lien, e, _: lien._replace(**{e.side: e.character}),
    ev.LienDischarged: lambda lien, e, _: lien._replace(status="discharged"),
    ev.WorldEdited: lambda world, e, _: world._replace(**_edits(e, "distance", "condition")),
    ev.WorldHarmed: _worsened,
    ev.ThingRenamed: _renamed,
    ev.SecretRevealed: lambda thing, e, _: thing._replace(secret=False),
}
