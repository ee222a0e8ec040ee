"""Keeping the ledger: play sessions, characters, Assets, Liens and worlds."""

from typing import Any, get_args

from campaign import results
from campaign.api.base import Base
from campaign.api.desk import Desk, Names, several
from campaign.ledger import events as ev
from campaign.ledger import limits
from campaign.ledger.things import Lien, LienKind, folded
from campaign.play.checks import record
from combat.facts import Event
from combat.refusal import Refusal, named
from combat.rulebook import WorldCondition


class Keeping(Base):
    def session_start(self, title: str | None = None, *, year: int | None = None) -> results.SessionReceipt:
        """Without `year`, the in-game year is the last play session's."""
        with self._writing() as desk:
            game = desk.books.game
            started = ev.SessionStarted(
                number=(game.session or 0) + 1,
                title=limits.optional_label(title, "title"),
                year=game.year if year is None else limits.year(year),
            )
            record(desk.draft, started)
            return {"number": started.number, "title": started.title, "year": started.year, **desk.receipt()}

    def character_add(self, name: str, *, player: str | None = None, tags: Names = ()) -> results.CharacterReceipt:
        with self._writing() as desk:
            added = ev.CharacterAdded(
                character=desk.draft.new_id("C"),
                name=limits.name(name),
                player=limits.optional_label(player, "player's name"),
                tags=limits.tags(several(tags)),
            )
            return _enter(desk, added)

    def character_edit(
        self, who: str, *, player: str | None = None, tags: Names = (), untag: Names = ()
    ) -> results.CharacterReceipt:
        """`tags` are added and `untag` removed. An empty `player` clears it."""
        with self._writing() as desk:
            edited = ev.CharacterEdited(
                character=desk.who(who),
                player=_clearable(player, "player's name"),
                tagged=limits.tags(several(tags)),
                untagged=limits.tags(several(untag)),
            )
            return _edit(desk, edited)

    def character_heal(self, who: str) -> results.CharacterReceipt:
        with self._writing() as desk:
            return _enter(desk, ev.CharacterHealed(character=desk.who(who)))

    def character_release(self, who: str) -> results.CharacterReceipt:
        with self._writing() as desk:
            return _enter(desk, ev.CharacterReleased(character=desk.who(who)))

    def character_kill(self, who: str) -> results.CharacterReceipt:
        with self._writing() as desk:
            return _enter(desk, ev.CharacterHarmed(character=desk.who(who), condition="dead"))

    def asset_add(
        self,
        name: str,
        *,
        holder: str,
        scales: Names = (),
        points: int = 0,
        requires: str | None = None,
        tags: Names = (),
        single_use: bool = False,
        secret: bool = False,
    ) -> results.AssetReceipt:
        with self._writing() as desk:
            added = ev.AssetAdded(
                asset=desk.draft.new_id("A"),
                name=limits.name(name),
                holder=desk.who(holder),
                scales=_scales(scales),
                points=limits.points(points),
                requires=limits.optional_label(requires, "tag"),
                tags=limits.tags(several(tags)),
                single_use=single_use,
                secret=secret,
            )
            if added.requires and added.requires.casefold() not in folded(desk.books.character(added.holder).tags):
                lack = f"{named(added.holder)} lacks the tag {added.requires}, so it does not count for them."
                desk.draft.warnings.append(lack)
            return _enter(desk, added)

    def asset_edit(
        self,
        asset: str,
        *,
        scales: Names | None = None,
        points: int | None = None,
        requires: str | None = None,
        tags: Names = (),
        untag: Names = (),
        single_use: bool | None = None,
    ) -> results.AssetReceipt:
        """`scales` replaces the Asset's, and with none it counts at every scale. An empty `requires` clears it."""
        with self._writing() as desk:
            edited = ev.AssetEdited(
                asset=desk.find(asset, "A"),
                scales=None if scales is None else _scales(scales),
                points=None if points is None else limits.points(points),
                requires=_clearable(requires, "tag"),
                single_use=single_use,
                tagged=limits.tags(several(tags)),
                untagged=limits.tags(several(untag)),
            )
            return _edit(desk, edited)

    def asset_transfer(self, asset: str, *, to: str) -> results.AssetReceipt:
        with self._writing() as desk:
            held = desk.books.asset(desk.find(asset, "A"))
            return _enter(desk, ev.AssetTransferred(asset=held.id, giver=held.holder, holder=desk.who(to)))

    def asset_destroy(self, asset: str) -> results.AssetReceipt:
        with self._writing() as desk:
            return _enter(desk, ev.AssetDestroyed(asset=desk.find(asset, "A")))

    def lien_add(
        self,
        title: str,
        *,
        bearer: str,
        owed_to: str | None = None,
        kind: str = "debt",
        significant: bool = False,
        world: str | None = None,
        secret: bool = False,
    ) -> results.LienReceipt:
        with self._writing() as desk:
            created = ev.LienCreated(
                lien=desk.draft.new_id("L"),
                title=limits.name(title, "title"),
                kind=limits.one_of(kind, get_args(LienKind), "kind of Lien"),
                bearer=desk.who(bearer),
                owed_to=desk.maybe(owed_to, "C"),
                significant=significant,
                secret=secret,
                world=desk.maybe(world, "W"),
            )
            return _enter(desk, created)

    def lien_edit(
        self, lien: str, *, kind: str | None = None, significant: bool | None = None, world: str | None = None
    ) -> results.LienReceipt:
        with self._writing() as desk:
            edited = ev.LienEdited(
                lien=desk.find(lien, "L"),
                kind=limits.one_of(kind, get_args(LienKind), "kind of Lien") if kind else None,
                significant=significant,
                world=desk.maybe(world, "W"),
            )
            return _edit(desk, edited)

    def lien_transfer(self, lien: str, *, bearer: str | None = None, owed_to: str | None = None) -> results.LienReceipt:
        with self._writing() as desk:
            owed = desk.books.lien(desk.find(lien, "L"))
            if bool(bearer) == bool(owed_to):
                raise Refusal("A transfer moves one side of a Lien.", "Give either --bearer or --owed-to.")
            moved = ev.LienTransferred(
                lien=owed.id,
                side="bearer" if bearer else "owed_to",
                character=desk.who(bearer or owed_to or ""),
                giver=owed.bearer if bearer else owed.owed_to,
            )
            return _enter(desk, moved)

    def lien_discharge(self, lien: str) -> results.LienReceipt:
        with self._writing() as desk:
            return _enter(desk, ev.LienDischarged(lien=desk.find(lien, "L")))

    def world_add(self, name: str, *, distance: float = 0) -> results.WorldReceipt:
        with self._writing() as desk:
            world = desk.draft.new_id("W")
            return _enter(desk, ev.WorldAdded(world=world, name=limits.name(name), distance=limits.distance(distance)))

    def world_edit(
        self, world: str, *, distance: float | None = None, condition: str | None = None
    ) -> results.WorldReceipt:
        with self._writing() as desk:
            edited = ev.WorldEdited(
                world=desk.find(world, "W"),
                distance=None if distance is None else limits.distance(distance),
                condition=limits.one_of(condition, get_args(WorldCondition), "condition") if condition else None,
            )
            return _edit(desk, edited)

    def rename(self, thing: str, new_name: str) -> results.ThingReceipt:
        with self._writing() as desk:
            found = desk.find(thing, "CALWS")
            previous = getattr(desk.books.get(found), "name", None)
            return _edit(desk, ev.ThingRenamed(thing=found, name=limits.name(new_name), previous=previous))

    def reveal(self, thing: str) -> results.ThingReceipt:
        """A scenario's Liens are revealed with it."""
        with self._writing() as desk:
            secret = desk.find(thing, "ALS", lambda each: getattr(each, "secret", False))
            liens = [lien.id for lien in desk.books.under(f"from:{secret}", Lien) if lien.secret]
            return _enter(desk, *(ev.SecretRevealed(thing=each) for each in (secret, *liens)))


def _enter(desk: Desk, *events: Event) -> Any:
    for event in events:
        record(desk.draft, event)
    return desk.done(events[0].subject or "")


def _edit(desk: Desk, edit: Event) -> Any:
    thing = edit.subject or ""
    record(desk.draft, edit)
    if desk.draft.get(thing) == desk.books.get(thing):
        raise Refusal(f"That would change nothing about {thing}.", f"`myriad show {thing}` shows it as it is.")
    return desk.done(thing)


def _clearable(value: str | None, what: str) -> str | None:
    return None if value is None else limits.optional_label(value, what) or ""


def _scales(scales: Names) -> tuple[str, ...]:
    return tuple(dict.fromkeys(limits.word(scale, "scale") for scale in several(scales)))
