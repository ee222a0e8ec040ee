"""The checks by which the ledger refuses an event. Live play and the judging of old entries both ask here."""

from campaign.ledger import events as ev
from campaign.ledger.headings import called, given_name, name_key
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import NOUNS, Asset, Character, Lien, Note, World
from combat.facts import Event
from combat.refusal import Refusal, named
from combat.spelling import action, flag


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
        case ev.FactionAdded() | ev.FactionEdited():
            _faction(event, ledger)
        case ev.CharacterEdited() if event.player:
            person(ledger, event.character, "has no player", "Its leader acts for it.")
        case ev.CharacterRetired() | ev.CharacterRecalled():
            _retirement(event, ledger)
        case ev.CharacterSucceeded():
            if alive(ledger, event.heir).id == event.character:
                raise Refusal(
                    f"{named(event.heir)} can't be their own heir.", "Name someone else.", code="against_rules"
                )
        case ev.Inherited():
            _inheritance(event, ledger)
        case ev.NoteEdited() | ev.NoteRemoved() if ledger.find(Note, event.note).removed:
            raise Refusal(f"The note {event.note} has been removed.", "Write another.", code="wrong_state")
        case ev.CharacterHarmed():
            harmable(ledger, event.character)
            alive(ledger, event.character)
            if event.captor and alive(ledger, event.captor).id == event.character:
                raise Refusal(
                    f"{named(event.captor)} can't be their own captor.", "Name someone else.", code="against_rules"
                )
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
        case ev.AssetDestroyed() | ev.AssetSpent(scenario=None):
            held(ledger, event.asset)
        case ev.LienCreated():
            _two_parties(event.bearer, event.owed_to)
            _fits_its_kind(event.kind, event.owed_to, event.others)
        case ev.LienEdited(kind=str(kind)):
            lien = ledger.lien(event.lien)
            _fits_its_kind(kind, lien.owed_to, lien.others)
        case ev.LienTransferred():
            _lien_transfer(event, active(ledger, event.lien))
        case ev.LienDischarged():
            _discharge(event, active(ledger, event.lien))


def alive(ledger: Ledger, who: str) -> Character:
    character = ledger.character(who)
    if "dead" in character.conditions:
        raise Refusal(
            f"{named(who)} is dead.",
            f"{action('why', who)} shows how it happened. If it happened later, {action('move')} that entry.",
            code="wrong_state",
        )
    return character


def person(ledger: Ledger, who: str, lack: str, hint: str) -> None:
    if ledger.character(who).is_faction:
        raise Refusal(f"{named(who)} is a faction, which {lack}.", hint, code="against_rules")


def harmable(ledger: Ledger, who: str) -> None:
    person(ledger, who, "can't be hurt, captured or killed", "Name one of its members, or go after its Assets.")


def _faction(event: ev.FactionAdded | ev.FactionEdited, ledger: Ledger) -> None:
    if isinstance(event, ev.FactionAdded):
        name_is_free(event, ledger)
    elif not ledger.character(event.character).is_faction:
        raise Refusal(
            f"{named(event.character)} is not a faction.",
            f"{action('list', 'factions')} shows them.",
            code="against_rules",
        )
    joining = event.members if isinstance(event, ev.FactionAdded) else event.joined
    for who in filter(None, (event.leader, *joining)):
        person(
            ledger, who, "can't lead or belong to another", "Name characters. A Fief can bind one faction to another."
        )
        if who in getattr(event, "dropped", ()):
            raise Refusal(f"{named(who)} can't both join and leave.", "Choose one.", code="invalid_argument")


def _retirement(event: ev.CharacterRetired | ev.CharacterRecalled, ledger: Ledger) -> None:
    retired = alive(ledger, event.character).retired
    if retired == isinstance(event, ev.CharacterRetired):
        raise Refusal(
            f"{named(event.character)} is {'already' if retired else 'not'} retired.",
            _look(event.character),
            code="no_change",
        )


def _inheritance(event: ev.Inherited, ledger: Ledger) -> None:
    thing = event.subject or ""
    if isinstance(event, ev.PactInherited):
        _party(event.giver, active(ledger, thing))
    elif getattr(ledger.get(thing), event.role) != event.giver:
        raise Refusal(
            f"{named(event.giver)} is not the {event.role} of {named(thing)}.", _look(thing), code="wrong_state"
        )
    if isinstance(event, ev.FactionInherited):
        person(ledger, event.heir, "can't lead another", f"Leave that out with {flag('except_', thing)}.")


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
            noun = "faction" if getattr(other, "is_faction", False) else NOUNS[subject[0]]
            raise Refusal(
                f"The name “{name}” is taken by {noun} {other.id}.",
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
            f"{named(bearer)} can't be on both sides of it.", "Name two different characters.", code="against_rules"
        )


def _fits_its_kind(kind: str, owed_to: str | None, others: tuple[str, ...]) -> None:
    if kind == "pact" and owed_to is None:
        raise Refusal("A pact needs two parties or more.", f"Name another with {flag('party')}.", code="against_rules")
    if kind != "pact" and others:
        raise Refusal(
            "Only a pact has more than two parties.",
            f"Give {flag('kind', 'pact')}, or enter a Lien for each pair.",
            code="against_rules",
        )


def _party(who: str, lien: Lien) -> None:
    if who not in lien.parties:
        raise Refusal(f"{named(who)} is no party to {named(lien.id)}.", _look(lien.id), code="wrong_state")


def _discharge(event: ev.LienDischarged, lien: Lien) -> None:
    if event.by and event.how != "broken":
        raise Refusal(f"{flag('by')} says who broke a Lien.", f"Add {flag('how', 'broken')}.", code="invalid_argument")
    if event.by:
        _party(event.by, lien)


def _lien_transfer(event: ev.LienTransferred, lien: Lien) -> None:
    role = "borne by" if event.side == "bearer" else "owed to"
    party, other = (lien.bearer, lien.owed_to) if event.side == "bearer" else (lien.owed_to, lien.bearer)
    if party != event.giver:
        raise Refusal(
            f"{named(lien.id)} is {role} {named(party) if party else 'nobody'}.", _look(lien.id), code="wrong_state"
        )
    if party == event.character:
        raise Refusal(f"{named(lien.id)} is already {role} {named(party)}.", "Name someone else.", code="no_change")
    if lien.kind == "pact" and event.character in lien.parties:
        raise Refusal(
            f"{named(event.character)} is already a party to {named(lien.id)}.", "Name someone else.", code="no_change"
        )
    _two_parties(event.character, other)
