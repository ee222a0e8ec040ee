"""Keeping the ledger: play sessions, characters, Assets, Liens and worlds."""

from typing import get_args

from campaign import results
from campaign.api.base import Base
from campaign.api.context import Names, several
from campaign.ledger import events as ev
from campaign.ledger import limits
from campaign.ledger.things import LienKind
from campaign.play import ledger
from combat.refusal import Refusal
from combat.rulebook import WorldCondition


class Keeping(Base):
    def session_start(self, title: str | None = None, *, year: int | None = None) -> results.SessionReceipt:
        """Without `year`, the in-game year is the last play session's."""
        with self._writing() as desk:
            started = ledger.start_session(
                desk.draft, limits.optional_label(title, "title"), None if year is None else limits.year(year)
            )
            return {"number": started.number, "title": started.title, "year": started.year, **desk.receipt()}

    def character_add(self, name: str, *, player: str | None = None, tags: Names = ()) -> results.CharacterReceipt:
        with self._writing() as desk:
            added = ev.CharacterAdded(
                character=desk.draft.new_id("C"),
                name=limits.name(name),
                player=limits.optional_label(player, "player's name"),
                tags=limits.tags(several(tags)),
            )
            return desk.character_receipt(ledger.enter(desk.draft, added))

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
            return desk.character_receipt(ledger.edit(desk.draft, edited))

    def character_heal(self, who: str) -> results.CharacterReceipt:
        with self._writing() as desk:
            return desk.character_receipt(ledger.enter(desk.draft, ev.CharacterHealed(character=desk.who(who))))

    def character_release(self, who: str) -> results.CharacterReceipt:
        with self._writing() as desk:
            return desk.character_receipt(ledger.enter(desk.draft, ev.CharacterReleased(character=desk.who(who))))

    def character_kill(self, who: str) -> results.CharacterReceipt:
        with self._writing() as desk:
            return desk.character_receipt(
                ledger.enter(desk.draft, ev.CharacterHarmed(character=desk.who(who), condition="dead"))
            )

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
            return desk.asset_receipt(ledger.add_asset(desk.draft, added))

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
            return desk.asset_receipt(ledger.edit(desk.draft, edited))

    def asset_transfer(self, asset: str, *, to: str) -> results.AssetReceipt:
        with self._writing() as desk:
            return desk.asset_receipt(ledger.transfer_asset(desk.draft, desk.find(asset, "A"), desk.who(to)))

    def asset_destroy(self, asset: str) -> results.AssetReceipt:
        with self._writing() as desk:
            return desk.asset_receipt(ledger.enter(desk.draft, ev.AssetDestroyed(asset=desk.find(asset, "A"))))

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
            return desk.lien_receipt(ledger.enter(desk.draft, created))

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
            return desk.lien_receipt(ledger.edit(desk.draft, edited))

    def lien_transfer(self, lien: str, *, bearer: str | None = None, owed_to: str | None = None) -> results.LienReceipt:
        with self._writing() as desk:
            owed = desk.find(lien, "L")
            if bool(bearer) == bool(owed_to):
                raise Refusal("A transfer moves one side of a Lien.", "Give either --bearer or --owed-to.")
            to = desk.who(bearer or owed_to or "")
            return desk.lien_receipt(ledger.transfer_lien(desk.draft, owed, "bearer" if bearer else "owed_to", to))

    def lien_discharge(self, lien: str) -> results.LienReceipt:
        with self._writing() as desk:
            return desk.lien_receipt(ledger.enter(desk.draft, ev.LienDischarged(lien=desk.find(lien, "L"))))

    def world_add(self, name: str, *, distance: float = 0) -> results.WorldReceipt:
        with self._writing() as desk:
            world = desk.draft.new_id("W")
            return desk.world_receipt(
                ledger.enter(
                    desk.draft, ev.WorldAdded(world=world, name=limits.name(name), distance=limits.distance(distance))
                )
            )

    def world_edit(
        self, world: str, *, distance: float | None = None, condition: str | None = None
    ) -> results.WorldReceipt:
        with self._writing() as desk:
            edited = ev.WorldEdited(
                world=desk.find(world, "W"),
                distance=None if distance is None else limits.distance(distance),
                condition=limits.one_of(condition, get_args(WorldCondition), "condition") if condition else None,
            )
            return desk.world_receipt(ledger.edit(desk.draft, edited))

    def rename(self, thing: str, new_name: str) -> results.ThingReceipt:
        with self._writing() as desk:
            return desk.thing_receipt(ledger.rename(desk.draft, desk.find(thing, "CALWS"), limits.name(new_name)))

    def reveal(self, thing: str) -> results.ThingReceipt:
        """A scenario's Liens are revealed with it."""
        with self._writing() as desk:
            secret = desk.find(thing, "ALS", lambda each: getattr(each, "secret", False))
            return desk.thing_receipt(ledger.reveal(desk.draft, secret))


def _clearable(value: str | None, what: str) -> str | None:
    return None if value is None else limits.optional_label(value, what) or ""


def _scales(scales: Names) -> tuple[str, ...]:
    return tuple(dict.fromkeys(limits.word(scale, "scale") for scale in several(scales)))
