"""Handing everything that someone has to their heir."""

from collections.abc import Collection, Iterator

from campaign.ledger import events as ev
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import Asset, Character, Lien, World, stakeholders
from campaign.play.draft import Draft
from campaign.play.ledger import enter
from combat.facts import Event
from combat.refusal import Refusal, named
from combat.spelling import action

Stake = Asset | Lien | World | Character


def estate(ledger: Ledger, who: str) -> list[Stake]:
    """List someone's Assets, the Liens that they bear, are owed or guarantee, and what they rule or lead."""
    named_them: list[Stake] = [
        *ledger.naming(Asset, who),
        *ledger.naming(Lien, who),
        *ledger.naming(World, who),
        *ledger.naming(Character, who),
    ]
    return [thing for thing in named_them if who in stakeholders(thing)]


def succeed(draft: Draft, who: str, heir: str, excepted: Collection[str]) -> None:
    if strays := sorted(set(excepted) - {stake.id for stake in estate(draft, who)}):
        raise Refusal(
            f"{named(strays[0])} is no part of what {named(who)} leaves.",
            f"{action('show', who)} lists what is.",
            code="invalid_argument",
        )
    check_leaves_any(draft, who, excepted)
    for event in handover(draft, who, heir, excepted):
        enter(draft, event)


def check_leaves_any(ledger: Ledger, who: str, excepted: Collection[str] = ()) -> None:
    """Refuse a second succession that would pass nothing."""
    first = ledger.character(who).heir
    if first and all(stake.id in excepted for stake in estate(ledger, who)):
        raise Refusal(
            f"{named(first)} has already succeeded {named(who)}, and nothing more would pass.",
            f"{action('show', first)} shows what they have.",
            code="no_change",
        )


def handover(ledger: Ledger, who: str, heir: str, excepted: Collection[str]) -> tuple[Event, ...]:
    """List the events of a succession. The first one of a character also gives their player to the heir."""
    giver, successor = ledger.character(who), ledger.character(heir)
    second = giver.heir is not None
    events: list[Event] = [ev.CharacterSucceeded(character=who, heir=heir, second=second)]
    events += [
        event for stake in estate(ledger, who) if stake.id not in excepted for event in _passing(stake, who, heir)
    ]
    if giver.player and not (second or successor.player or successor.is_faction):
        events.append(ev.CharacterEdited(character=heir, player=giver.player, tagged=(), untagged=()))
    return tuple(events)


def _passing(stake: Stake, who: str, heir: str) -> Iterator[Event]:
    match stake:
        case Asset():
            yield ev.AssetTransferred(asset=stake.id, giver=who, holder=heir, secret=stake.secret)
        case World():
            yield ev.WorldInherited(world=stake.id, giver=who, heir=heir)
        case Character():
            yield ev.FactionInherited(character=stake.id, giver=who, heir=heir)
        case Lien() if set(stake.parties) == {who, heir}:
            yield ev.LienDischarged(lien=stake.id)
        case Lien():
            if stake.kind == "pact" and who in stake.parties:
                yield ev.PactInherited(lien=stake.id, giver=who, heir=heir)
            elif who in stake.parties:
                yield ev.LienTransferred(
                    lien=stake.id, side="bearer" if stake.bearer == who else "owed_to", character=heir, giver=who
                )
            if stake.guarantor == who:
                yield ev.GuaranteeInherited(lien=stake.id, giver=who, heir=heir)
