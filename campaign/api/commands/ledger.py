"""Keeping the ledger: characters, Assets, Liens and worlds."""

from typing import Annotated, cast, get_args

from campaign import results
from campaign.api.base import CampaignBase
from campaign.api.declarations import THINGS, Param, command
from campaign.api.descriptions import changed_words, clearable, new_words
from campaign.api.names import NameLookup, several
from campaign.api.parameters import (
    About,
    AllAlong,
    AssetName,
    MaybeReason,
    NewName,
    NoWorld,
    OwnFields,
    Secret,
    Who,
    WorldName,
)
from campaign.api.receipts import (
    asset_receipt,
    character_receipt,
    lien_receipt,
    party_receipt,
    thing_receipt,
    world_receipt,
)
from campaign.ledger import checks, limits
from campaign.ledger import events as ev
from campaign.ledger.things import Ending, LienKind
from campaign.play import ledger, policy, secrets
from campaign.play.policy import CHARACTER
from campaign.views.visibility import spoils
from campaign.views.visibility.lookup import find, in_force
from combat.effects import Names
from combat.refusal import Refusal, either
from combat.rulebook import WorldCondition
from combat.spelling import flag

_KINDS = "debt, war, invasion, blockade, fief or pact."


Tags = Annotated[
    Names,
    Param(
        "A class, House or group; on an Asset, capital or unsecured.",
        "T",
        flag="tag",
        label="Tags, with commas between",
        cleared_by="untag",
    ),
]
LienName = Annotated[str, Param("The Lien.", "LIEN")]
Player = Annotated[str | None, Param("Who plays them.", "NAME")]
Untag = Annotated[Names, Param("A tag to remove.", "T")]
Requires = Annotated[
    str | None,
    Param("A tag that its holder needs for it to count.", "TAG", label="Counts only for a holder with the tag"),
]
DueYear = Annotated[
    int | None, Param("The year in which it falls due.", "N", label="Due in the year", cleared_by="undated")
]
DueSession = Annotated[
    int | None, Param("The play session in which it falls due.", "N", label="Due in play session", cleared_by="undated")
]
Guarantor = Annotated[str | None, Param("Who stands behind it. They know it even if it is secret.", "WHO")]
Ruler = Annotated[str | None, Param("The character or faction that rules it.", "WHO")]


def _may_end(names: NameLookup, name: str) -> None:
    """Refuse a Lien that the viewer can neither pay nor let go."""
    lien = checks.active(names.draft, name)
    if not (lien.is_a_debt and lien.bearer in (names.view.viewer or ()) and names.draft.assets_of(lien.bearer)):
        policy.ending(lien, None, names.view.viewer)


def _own_held_asset(names: NameLookup, name: str) -> str:
    asset = names.asset(name, names.view.viewer or ())
    policy.check_own(names.draft.asset(asset).holder, names.view.viewer)
    return checks.held(names.draft, asset).id


class LedgerCommands(CampaignBase):
    _heading = "The ledger"

    @command('"Ines Vane" --player Sam --tag Auxiliary', everyday=True)
    def character_add(
        self, name: NewName, *, player: Player = None, tags: Tags = (), about: About = None, fields: OwnFields = None
    ) -> results.CharacterReceipt:
        """Add a character."""
        with self._command() as context:
            added = ev.CharacterAdded(
                character=context.draft.new_id("C"),
                name=limits.name(name),
                player=limits.optional_label(player, "player's name"),
                tags=limits.tags(several(tags)),
                **new_words(about, fields),
            )
            return character_receipt(ledger.enter(context.draft, added), context.finish())

    @command('Ines --tag "House Vane"', on=("character",))
    def character_edit(
        self,
        who: Who,
        *,
        player: Player = None,
        tags: Tags = (),
        untag: Untag = (),
        about: About = None,
        fields: OwnFields = None,
        all_along: AllAlong = False,
    ) -> results.PartyReceipt:
        """Change a character's player, tags or description. An empty --player clears it."""
        with self._command() as context:
            edited = ev.CharacterEdited(
                character=context.who(who),
                player=clearable(player, "player's name"),
                tagged=limits.tags(several(tags)),
                untagged=limits.tags(several(untag)),
                **changed_words(about, fields),
            )
            return party_receipt(context.edit(edited, all_along), context.finish())

    @command("Oru")
    def character_heal(self, who: Who) -> results.CharacterReceipt:
        """Clear `hurt` and `critical`. The maimed stay maimed."""
        with self._command() as context:
            healed = ev.CharacterHealed(character=context.who(who))
            return character_receipt(ledger.enter(context.draft, healed), context.finish())

    @command("Oru --captor Ines")
    def character_capture(
        self, who: Who, *, captor: Annotated[str, Param("Who holds them.", "WHO")]
    ) -> results.CharacterReceipt:
        """Make someone a prisoner or a hostage, with no fight."""
        with self._command() as context:
            captured = ev.CharacterHarmed(character=context.who(who), condition="captured", captor=context.who(captor))
            return character_receipt(ledger.enter(context.draft, captured), context.finish())

    @command("Oru")
    def character_release(self, who: Who) -> results.CharacterReceipt:
        """Free a prisoner."""
        with self._command() as context:
            released = ev.CharacterReleased(character=context.who(who))
            return character_receipt(ledger.enter(context.draft, released), context.finish())

    @command("Oru --because S3")
    def character_kill(self, who: Who) -> results.CharacterReceipt:
        """Record a death outside a scenario."""
        with self._command() as context:
            killed = ev.CharacterHarmed(character=context.who(who), condition="dead")
            return character_receipt(ledger.enter(context.draft, killed), context.finish())

    @command("Patience --holder Ines --scale fleet --points 3 --tag capital", everyday=True, on=THINGS["WHO"])
    def asset_add(
        self,
        name: NewName,
        *,
        holder: Annotated[str, Param("Who holds it.", "WHO")],
        points: Annotated[int, Param("The advantages that it gives. Default: 0.", "N")] = 0,
        scales: Annotated[
            Names,
            Param(
                "Where it counts. With none, at every scale.",
                "SCALE",
                flag="scale",
                label="Scales: with none, it counts at all of them",
            ),
        ] = (),
        requires: Requires = None,
        tags: Tags = (),
        single_use: Annotated[bool, Param("It counts only when used, and is then spent.", label="Single-use")] = False,
        secret: Secret = False,
        about: About = None,
        fields: OwnFields = None,
    ) -> results.AssetReceipt:
        """Give a character a new Asset."""
        with self._command() as context:
            added = ev.AssetAdded(
                asset=context.draft.new_id("A"),
                name=limits.name(name),
                holder=context.who(holder),
                scales=_scales(scales),
                points=limits.points(points),
                requires=limits.optional_label(requires, "tag"),
                tags=limits.tags(several(tags)),
                single_use=single_use,
                secret=secret,
                **new_words(about, fields),
            )
            return asset_receipt(ledger.enter(context.draft, added), context.finish())

    @command("Patience --points 4")
    def asset_edit(
        self,
        asset: AssetName,
        *,
        points: Annotated[int | None, Param("The advantages that it gives.", "N")] = None,
        scales: Annotated[
            Names | None,
            Param("Replaces its scales.", "SCALE", flag="scale", label="Scales: with none, it counts at all of them"),
        ] = None,
        any_scale: Annotated[bool, Param("Make it count at every scale.")] = False,
        requires: Requires = None,
        tags: Tags = (),
        untag: Untag = (),
        single_use: Annotated[
            bool | None, Param("Whether use spends it.", flag="single-use/reusable", label="Single-use")
        ] = None,
        about: About = None,
        fields: OwnFields = None,
        all_along: AllAlong = False,
    ) -> results.AssetReceipt:
        """Change an Asset. An empty --requires clears it."""
        with self._command() as context:
            edited = ev.AssetEdited(
                asset=context.find(asset, "A"),
                scales=(() if any_scale else None) if scales is None else _scales(scales),
                points=None if points is None else limits.points(points),
                requires=clearable(requires, "tag"),
                single_use=single_use,
                tagged=limits.tags(several(tags)),
                untagged=limits.tags(several(untag)),
                **changed_words(about, fields),
            )
            return asset_receipt(context.edit(edited, all_along), context.finish())

    @command("Patience --to Oru", who=CHARACTER, guard=_own_held_asset)
    def asset_transfer(
        self,
        asset: AssetName,
        *,
        to: Annotated[str, Param("The new holder.", "WHO")],
        secret: Annotated[
            bool, Param("Only the two know where it went. To others it is missing.", label="In secret")
        ] = False,
    ) -> results.AssetReceipt:
        """Hand an Asset to someone else."""
        with self._command() as context:
            given = _own_held_asset(context, asset)
            return asset_receipt(ledger.transfer_asset(context.draft, given, context.who(to), secret), context.finish())

    @command("Patience")
    def asset_destroy(self, asset: AssetName) -> results.AssetReceipt:
        """Record the loss of an Asset outside a scenario."""
        with self._command() as context:
            destroyed = ev.AssetDestroyed(asset=context.find(asset, "A"))
            return asset_receipt(ledger.enter(context.draft, destroyed), context.finish())

    @command(
        '"War of Ash" --kind war --bearer Oru --owed-to Ines',
        who=CHARACTER,
        everyday=True,
        on=THINGS["WHO"],
        guard=lambda names, who: who and names.own(who),
    )
    def lien_add(
        self,
        title: Annotated[str, Param("What is owed.", "TITLE")],
        *,
        bearer: Annotated[str, Param("Who owes it.", "WHO", label="Borne by")],
        owed_to: Annotated[str | None, Param("To whom.", "WHO", label="Owed to, or waged against")] = None,
        parties: Annotated[
            Names, Param("A further party to a pact.", "WHO", flag="party", label="Further parties to a pact")
        ] = (),
        kind: Annotated[str, Param(f"{_KINDS} Default: debt.", "KIND", choices=get_args(LienKind))] = "debt",
        significant: Annotated[bool, Param("A significant Lien.")] = False,
        world: WorldName = None,
        secret: Secret = False,
        due_year: DueYear = None,
        due_session: DueSession = None,
        guarantor: Guarantor = None,
        about: About = None,
        fields: OwnFields = None,
    ) -> results.LienReceipt:
        """Enter a Lien. A War, Invasion or Blockade is one, and so is a pact."""
        with self._command() as context:
            kind = limits.one_of(kind, get_args(LienKind), "kind of Lien")
            first, second = context.who(bearer), context.maybe(owed_to, "C")
            others = [who for who in context.group(parties) if who not in (first, second)]
            if kind == "pact" and others and not second:
                second = others.pop(0)
            created = ev.LienCreated(
                lien=context.draft.new_id("L"),
                title=limits.name(title, "title"),
                kind=cast(LienKind, kind),
                bearer=first,
                owed_to=second,
                others=tuple(others),
                significant=significant,
                secret=secret,
                world=context.maybe(world, "W"),
                due_year=None if due_year is None else limits.year(due_year),
                due_session=None if due_session is None else limits.session(due_session),
                guarantor=context.maybe(guarantor, "C"),
                **new_words(about, fields),
            )
            policy.check_takes_on(created, context.view.viewer)
            return lien_receipt(ledger.enter(context.draft, created), context.finish())

    @command("L1 --significant")
    def lien_edit(
        self,
        lien: LienName,
        *,
        kind: Annotated[str | None, Param(_KINDS, "KIND", choices=get_args(LienKind))] = None,
        significant: Annotated[bool | None, Param("Its weight.", flag="significant/ordinary")] = None,
        world: WorldName = None,
        no_world: NoWorld = False,
        due_year: DueYear = None,
        due_session: DueSession = None,
        guarantor: Guarantor = None,
        undated: Annotated[bool, Param("Clear the dates that are not given.")] = False,
        about: About = None,
        fields: OwnFields = None,
        all_along: AllAlong = False,
    ) -> results.LienReceipt:
        """Change a Lien's terms. An empty --guarantor clears it."""
        unset: ev.Cleared | None = "" if undated else None
        with self._command() as context:
            edited = ev.LienEdited(
                lien=context.find(lien, "L"),
                kind=limits.one_of(kind, get_args(LienKind), "kind of Lien") if kind else None,
                significant=significant,
                world=context.world(world, no_world),
                due_year=unset if due_year is None else limits.year(due_year),
                due_session=unset if due_session is None else limits.session(due_session),
                guarantor=context.who_or_cleared(guarantor),
                **changed_words(about, fields),
            )
            return lien_receipt(context.edit(edited, all_along), context.finish())

    @command("L1 --owed-to Kade", guard=lambda names, lien: checks.active(names.draft, lien))
    def lien_transfer(
        self,
        lien: LienName,
        *,
        bearer: Annotated[str | None, Param("Who now owes it.", "WHO", label="A new bearer")] = None,
        owed_to: Annotated[str | None, Param("To whom it is now owed.", "WHO", label="Or now owed to")] = None,
    ) -> results.LienReceipt:
        """Move one side of a Lien to someone else."""
        with self._command() as context:
            owed = context.find(lien, "L")
            if bool(bearer) == bool(owed_to):
                raise either("A transfer moves one side of a Lien.", flag("bearer"), flag("owed_to"))
            to, state = context.who(bearer or owed_to or ""), context.draft.lien(owed)
            giver = state.bearer if bearer else state.owed_to
            moved = ev.LienTransferred(lien=owed, side="bearer" if bearer else "owed_to", character=to, giver=giver)
            return lien_receipt(ledger.enter(context.draft, moved), context.finish())

    @command("L1 --pay Signet", who=CHARACTER, guard=_may_end)
    def lien_discharge(
        self,
        lien: LienName,
        *,
        how: Annotated[str | None, Param("How it ended.", "paid|forgiven|broken")] = None,
        by: Annotated[
            str | None, Param("With --how broken: who broke it.", "WHO", facilitators_only=True, label="Broken by")
        ] = None,
        pay: Annotated[
            Names, Param("An Asset of its bearer's that passes to its creditor.", "ASSET", label="Paid with")
        ] = (),
        reason: MaybeReason = None,
    ) -> results.LienReceipt:
        """Mark a Lien as over, or call a debt in."""
        with self._command() as context:
            viewer, paid = context.view.viewer, several(pay)
            ending = limits.one_of(how, get_args(Ending), "ending") if how else None
            side = "bearer" if paid else "owed_to"
            owed = context.find(lien, "L", lambda each: getattr(each, side, None) in (viewer or ()))
            state = context.draft.lien(owed)
            if paid and (by or ending not in (None, "paid")):
                raise Refusal(
                    "A Lien that is paid with Assets is neither forgiven nor broken.",
                    f"Give {flag('pay')} without {flag('how')} and {flag('by')}.",
                    code="invalid_argument",
                )
            if paid:
                policy.check_pays(state, viewer)
                assets = dict.fromkeys(context.asset(asset, [state.bearer]) for asset in paid)
                ledger.pay(context.draft, owed, assets, context.view.is_secret(owed))
            else:
                ending = policy.ending(state, ending, viewer)
                ledger.enter(context.draft, ev.LienDischarged(lien=owed, how=ending, by=context.maybe(by, "C")))
            return lien_receipt(owed, context.finish(limits.optional_text(reason, "reason")))

    @command("Kessary --distance 41")
    def world_add(
        self,
        name: NewName,
        *,
        distance: Annotated[
            float, Param("From the capital. Default: 0.", "LIGHT_YEARS", label="Distance, in light-years")
        ] = 0,
        ruler: Ruler = None,
        about: About = None,
        fields: OwnFields = None,
    ) -> results.WorldReceipt:
        """Add a world. Its distance sets the light-lag in dispatches."""
        with self._command() as context:
            added = ev.WorldAdded(
                world=context.draft.new_id("W"),
                name=limits.name(name),
                distance=limits.distance(distance),
                ruler=context.maybe(ruler, "C"),
                **new_words(about, fields),
            )
            return world_receipt(ledger.enter(context.draft, added), context.finish())

    @command("Kessary --condition intact")
    def world_edit(
        self,
        world: Annotated[str, Param("The world.", "W")],
        *,
        distance: Annotated[
            float | None, Param("From the capital.", "LIGHT_YEARS", label="Distance, in light-years")
        ] = None,
        condition: Annotated[
            str | None,
            Param(
                "intact, disrupted, bombarded, collapsed, occupied, depopulated or destroyed.",
                "WORD",
                choices=get_args(WorldCondition),
            ),
        ] = None,
        ruler: Ruler = None,
        about: About = None,
        fields: OwnFields = None,
        all_along: AllAlong = False,
    ) -> results.WorldReceipt:
        """Change a world. An empty --ruler clears it."""
        with self._command() as context:
            edited = ev.WorldEdited(
                world=context.find(world, "W"),
                distance=None if distance is None else limits.distance(distance),
                condition=limits.one_of(condition, get_args(WorldCondition), "condition") if condition else None,
                ruler=context.who_or_cleared(ruler),
                **changed_words(about, fields),
            )
            return world_receipt(context.edit(edited, all_along), context.finish())

    @command('Ines "Empress Ines"')
    def rename(
        self,
        thing: Annotated[str, Param("A character, Asset, Lien, world or scenario.", "THING")],
        new_name: Annotated[str, Param("The old name works until something else takes it.", "NEW_NAME")],
    ) -> results.ThingReceipt:
        """Rename a thing. Its history stays with it."""
        with self._command() as context:
            return thing_receipt(
                ledger.rename(context.draft, context.find(thing, "CALWS"), limits.name(new_name)), context.finish()
            )

    @command("A7", past="today", on=("asset", "lien", "scenario", "note"))
    def reveal(
        self, thing: Annotated[str, Param("A secret Asset, Lien, scenario or note.", "THING")]
    ) -> results.ThingReceipt:
        """Make a secret public."""
        with self._command() as context:
            secret = find(
                context.view, thing, "ALSE", lambda each: getattr(each, "secret", False), in_force, struck=True
            )
            coming_out = spoils.coming_out(context.view, secret)
            secrets.reveal(context.draft, secret, context.view.is_secret(secret), coming_out)
            return thing_receipt(secret, context.finish())

    @command("S4", past="today", on=("asset", "lien", "scenario", "note"))
    def conceal(
        self, thing: Annotated[str, Param("An Asset, a Lien, a scenario or a note.", "THING")]
    ) -> results.ThingReceipt:
        """Make something secret, as if it had always been."""
        with self._command() as context:
            public = find(
                context.view, thing, "ALSE", in_force, lambda each: not getattr(each, "secret", False), struck=True
            )
            moved = spoils.ever_moved(context.transaction, public)
            secrets.conceal(context.draft, public, context.view.public().sees(public), moved)
            return thing_receipt(public, context.finish())


def _scales(scales: Names) -> tuple[str, ...]:
    return tuple(dict.fromkeys(limits.word(scale, "scale") for scale in several(scales)))
