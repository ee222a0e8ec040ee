"""When the ledger refuses an event. Live play and the judging of old entries both ask here."""

from campaign.ledger import events as ev
from campaign.ledger.headings import called, given_name, name_key
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import NOUNS, Asset, Character, Lien, World
from combat.facts import Event
from combat.refusal import Refusal, named
from combat.spelling import action


def check(event: Event, ledger: Ledger) -> None:
    match event:
        case ev.CharacterAdded() | ev.WorldAdded() | ev.ThingRenamed():
            name_is_free(event, ledger)
        case ev.SessionStarted() if event.number <= (ledger.game.session or 0):
            raise Refusal(
                f"Play session {event.number} has already been started.",
                f"{action('status')} shows it.",
                code="already_exists",
            )
        case ev.SessionEdited() if event.number != ledger.game.session:
            raise Refusal(
                f"There is no play session {event.number}.",
                f"{action('list', 'sessions')} shows them.",
                code="not_found",
            )
        case ev.CharacterHarmed():
            alive(ledger, event.character)
        case ev.CharacterHealed() if not {"hurt", "critical"} & set(alive(ledger, event.character).conditions):
            raise Refusal(
                f"{named(event.character)} is neither hurt nor critical.",
                "Healing clears those two conditions, and never `maimed`.",
                code="wrong_state",
            )
        case ev.CharacterReleased() if "captured" not in ledger.character(event.character).conditions:
            raise Refusal(f"{named(event.character)} is not captured.", _look(event.character), code="wrong_state")
        case ev.AssetAdded() | ev.AssetEdited():
            for scale in event.scales or ():
                ledger.rulebook_in_force.ladder(scale)
        case ev.AssetTransferred():
            _transfer(event, held(ledger, event.asset))
        case ev.AssetDestroyed():
            held(ledger, event.asset)
        case ev.LienCreated():
            _two_parties(event.bearer, event.owed_to)
        case ev.LienTransferred():
            _lien_transfer(event, active(ledger, event.lien))
        case ev.LienDischarged():
            active(ledger, event.lien)
        case ev.SecretRevealed() if not getattr(ledger.get(event.thing), "secret", False):
            raise Refusal(f"{named(event.thing)} is not secret.", "Everyone can already see it.", code="no_change")


def alive(ledger: Ledger, who: str) -> Character:
    character = ledger.character(who)
    if "dead" in character.conditions:
        raise Refusal(f"{named(who)} is dead.", f"{action('why', who)} shows how it happened.", code="wrong_state")
    return character


def held(ledger: Ledger, thing: str) -> Asset:
    asset = ledger.asset(thing)
    if asset.status != "held":
        raise Refusal(
            f"{named(thing)} has been {asset.status}.", f"{action('why', thing)} shows how.", code="wrong_state"
        )
    return asset


def active(ledger: Ledger, thing: str) -> Lien:
    lien = ledger.lien(thing)
    if lien.status != "active":
        raise Refusal(f"{named(thing)} has been discharged.", f"{action('why', thing)} shows how.", code="wrong_state")
    return lien


def _look(thing: str) -> str:
    return f"{action('show', thing)} shows how things stand."


def name_is_free(event: Event, ledger: Ledger) -> None:
    subject, name = event.subject or "", given_name(event) or ""
    for other in ledger.many([t for t in ledger.filed(called(name)) if t != subject and t[0] == subject[0]]):
        if isinstance(other, Character | World) and name_key(other.name) == name_key(name):
            raise Refusal(
                f"The name “{name}” is taken by {NOUNS[subject[0]]} {other.id}.",
                f"Choose another, or first {action('rename', other.id, 'NEW_NAME')}.",
                code="already_exists",
            )


def _transfer(event: ev.AssetTransferred, asset: Asset) -> None:
    if asset.holder != event.giver:
        raise Refusal(
            f"{named(asset.id)} is held by {named(asset.holder)}, not by {named(event.giver)}.",
            _look(asset.id),
            code="wrong_state",
        )
    if event.holder == event.giver:
        raise Refusal(f"{named(event.holder)} already holds {named(asset.id)}.", "Name someone else.", code="no_change")


def _two_parties(bearer: str, owed_to: str | None) -> None:
    if bearer == owed_to:
        raise Refusal(
            f"{named(bearer)} can't owe a Lien to themselves.", "Name two different characters.", code="against_rules"
        )


def _lien_transfer(event: ev.LienTransferred, lien: Lien) -> None:
    role = "borne by" if event.side == "bearer" else "owed to"
    party, other = (lien.bearer, lien.owed_to) if event.side == "bearer" else (lien.owed_to, lien.bearer)
    if party != event.giver:
        raise Refusal(
            f"{named(lien.id)} is {role} {named(party) if party else 'nobody'}.", _look(lien.id), code="wrong_state"
        )
    if party == event.character:
        raise Refusal(f"{named(lien.id)} is already {role} {named(party)}.", "Name someone else.", code="no_change")
    _two_parties(event.character, other)
