"""Who may do what. A facilitator, whose viewer is None, may do anything; a player only what is granted here."""

from collections.abc import Callable, Collection, Iterable
from enum import Enum, auto

from campaign.ledger.events import LienCreated
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import Character, Ending, Lien, Note, in_id_order
from combat.refusal import Refusal, named
from combat.scenario import Scenario
from combat.spelling import flag

Viewer = Collection[str] | None


class Grant(Enum):
    """Who may call a command, as its declaration says."""

    FACILITATOR = auto()
    VIEWER = auto()  # anyone, through the viewer filter
    CHARACTER = auto()  # a player, as a character of their own or a faction that one leads
    PARTICIPANT = auto()  # the same, if that character takes part in the scenario


FACILITATOR, VIEWER, CHARACTER, PARTICIPANT = Grant


def with_factions(ledger: Ledger, characters: Iterable[str]) -> frozenset[str]:
    """A leader knows what their faction knows, and acts for it."""
    own = set(characters)
    return frozenset(
        own | {faction.id for who in own for faction in ledger.naming(Character, who) if faction.leader == who}
    )


def grants(grant: Grant, viewer: Viewer) -> bool:
    return viewer is None or grant is not FACILITATOR


def check_grant(grant: Grant, viewer: Viewer) -> None:
    if grant is FACILITATOR:
        check_facilitator(viewer, "do that")


def check_facilitator(viewer: Viewer, deed: str) -> None:
    if viewer is not None:
        raise Refusal(f"Only a facilitator can {deed}.", "Ask one.", code="not_permitted")


def check_own(who: str, viewer: Viewer) -> str:
    if viewer is not None and who not in viewer:
        raise Refusal(
            f"{named(who)} is not your character.", "Their player, or a facilitator, can do that.", code="not_permitted"
        )
    return who


def speaker(scenario: Scenario, who: str | None, viewer: Viewer) -> str | None:
    """A facilitator may speak as nobody. A player speaks as one of their participants: by default, the first."""
    if viewer is None:
        return who
    taking_part = [each for each in scenario.participants if each in viewer]
    who = check_own(who, viewer) if who else next(iter(taking_part), None)
    if who not in taking_part:
        raise Refusal(
            f"That needs a character of yours who takes part in {scenario.id}.", "Join it first.", code="not_permitted"
        )
    return who


def check_scenario(grant: Grant, scenario: Scenario, viewer: Viewer) -> None:
    if grant is PARTICIPANT:
        speaker(scenario, None, viewer)


def check_belongs(scenario: str, first_hand: bool) -> None:
    """To have been told of a secret scenario gives no right to act in it."""
    if not first_hand:
        raise Refusal(f"You were only told of {scenario}.", "A facilitator can bring you in.", code="not_permitted")


def opener(viewer: Viewer) -> str | None:
    """The character as whom a player opens a scenario."""
    if viewer is not None and not viewer:
        raise Refusal("Only a player with a character can open a scenario.", "Ask a facilitator.", code="not_permitted")
    return min(viewer) if viewer else None


def author(ledger: Ledger, who: str | None, viewer: Viewer, knows: Callable[[str], bool]) -> str | None:
    """Choose who writes or tells something. A facilitator may do so as nobody.

    A player does it as one of theirs: by default the first in play who `knows` what it is about.
    """
    if viewer is None or who:
        return who and check_own(who, viewer)
    own = [ledger.character(each) for each in in_id_order(viewer)]
    if not own:
        raise Refusal("Only a player with a character can do that.", "Ask a facilitator.", code="not_permitted")
    return min(own, key=lambda each: (not knows(each.id), each.is_faction, "dead" in each.conditions, each.retired)).id


def check_wrote(note: Note, told: bool, viewer: Viewer) -> None:
    """A player changes only their own note, and not once it has been `told`."""
    if viewer is not None and note.by not in viewer:
        raise Refusal("That note is not yours.", "Its writer, or a facilitator, can do that.", code="not_permitted")
    if viewer is not None and told:
        raise Refusal("Only a facilitator can change that note now.", "Write another.", code="not_permitted")


def check_takes_on(lien: LienCreated, viewer: Viewer) -> None:
    """A player binds nobody else, and starts no war."""
    for who in filter(None, (lien.bearer, lien.guarantor)):
        check_own(who, viewer)
    if lien.kind != "debt":
        check_facilitator(viewer, "enter a war, a Fief or a pact")


def check_pays(lien: Lien, viewer: Viewer) -> None:
    if viewer is not None and lien.bearer not in viewer:
        raise Refusal("Only its bearer, or a facilitator, can pay a Lien.", "Ask one of them.", code="not_permitted")


def ending(lien: Lien, how: Ending | None, viewer: Viewer) -> Ending | None:
    """A player can only forgive what is owed to them, or mark it as paid."""
    if viewer is None:
        return how
    if lien.kind == "pact":
        check_facilitator(viewer, "discharge a pact")
    if lien.owed_to not in viewer or how == "broken":
        raise Refusal(
            "A player can only forgive a Lien that is owed to them, or mark it as paid.",
            f"Its bearer can hand over Assets with {flag('pay')}. Otherwise ask a facilitator.",
            code="not_permitted",
        )
    return how or "forgiven"
