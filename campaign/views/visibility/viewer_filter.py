"""The viewer filter. Every output reads names, ids and events through a `ViewerFilter`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from campaign.ledger.headings import called, given_name, name_key
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import NOUNS, Described, Dispatch, Game, Note, Thing, in_id_order
from campaign.play.secrets import liens_ever_made
from campaign.store.engines.database import growing_chunks
from campaign.store.story.timeline import Past, Timeline
from campaign.store.transaction import Transaction
from campaign.views.visibility.knowledge import Knowledge
from campaign.views.visibility.known_things import SOMEONE, SOMETHING
from campaign.views.visibility.scenario_names import scenario_name
from combat.effects import ON_ASSETS, Effect
from combat.facts import Event
from combat.refusal import Refusal, mentions, spell
from combat.scenario import Scenario
from combat.spelling import for_page, for_terminal

UNDISCLOSED = "undisclosed"
# Names that every shell passes on unchanged inside double quotes.
_TYPABLE = re.compile(r"(?![0-9]+$)\w[\w '’.-]{0,39}")
W = TypeVar("W", bound=Described | Note)


class ViewerFilter(Knowledge):
    """Today's ledger or a `past` one, in the names and words that the viewer may read."""

    def __init__(self, transaction: Transaction, viewer: frozenset[str] | None, past: Past | None = None) -> None:
        super().__init__(transaction, viewer)
        self.past = past
        self.ledger: Ledger = past or transaction
        self.naming = self.ledger  # the ledger whose names are used
        self.terminal = True  # hints are worded as commands to type, and not for a page
        self.uncounted = True  # a pool also lists the Assets that did not count
        # For a page: how many of a thing's notes and battles to give, the newest. It then leaves out the Assets
        # that had no bearing on a resolved scenario, which are found only by reading all that its participants held.
        self.newest: int | None = None
        self._typed: dict[str, str] = {}

    @property
    def timeline(self) -> Timeline:
        return self.past.timeline if self.past else self.transaction.today

    @property
    def at(self) -> int:
        """The last entry that had been written."""
        return min(self.transaction.head, self.past.timeline.story.last) if self.past else self.transaction.head

    def of(self, past: Past) -> "ViewerFilter":
        """Give the same reader, at another point."""
        other = ViewerFilter(self.transaction, self.viewer, past)
        other.terminal, other.uncounted = self.terminal, self.uncounted
        return other

    def public(self) -> "ViewerFilter":
        """Give the same point, as the public knows it."""
        return ViewerFilter(self.transaction, frozenset(), self.past)

    def reaches(self, entry: int) -> bool:
        """Whether an entry, struck or not, is within the part of the history that is being read."""
        return entry <= self.at and (self.past is None or self.timeline.story.place(entry) <= self.past.place)

    def session_of(self, entry: int) -> Game:
        """The campaign at an entry's place, which gives its play session and year."""
        game, place = self.ledger.game, self.timeline.story.place
        if place(game.session_entry) <= place(entry):  # the usual case, which needs no other session
            return game
        session = self.timeline.session_at(place(entry))
        return game._replace(session=session.number or None, year=session.year)

    def state(self, thing: str) -> Thing | None:
        """Give a thing's state in order to name it, even if it is struck or not yet made."""
        return self.as_known(self.naming.get(thing) or self.transaction.remembered(thing), self.naming)

    def get(self, thing: str) -> Thing | None:
        """Give a thing as the viewer knows it at the point that is being read."""
        return self.as_known(self.ledger.get(thing), self.ledger)

    def _today(self, thing: str) -> Thing | None:
        return self.as_known(self.transaction.get(thing))

    def knows_in(self, asset: str, scenario: str) -> bool:
        """Whether the viewer knew where an Asset was whenever a scenario named it, or saw it change hands there."""
        if not self.lost_track_of(asset):
            return self.sees(asset)
        moves = (transfer for _, transfer in self._transfers(asset))
        naming = (entry for entry, event in self.transaction.events_of(scenario) if asset in event.things())
        return any(move.scenario == scenario for move in moves) or all(self.knows_at(asset, n) for n in naming)

    def effects(self, scenario: str, effects: Iterable[Effect]) -> list[Effect]:
        """Mask a scenario's effects. While it has a Lien that the viewer may not know, any title may be that one's.

        The end of a war that they may not know of is the discharge of an undisclosed Lien.
        """
        effects = [
            e.replace(target=SOMETHING) if e.kind in ON_ASSETS and not self.knows_in(e.target or "", scenario) else e
            for e in effects
        ]
        if self.viewer is not None and any(effect.kind == "end_war" for effect in effects):
            war = getattr(self.state(scenario), "under", None)
            if war and not self.sees(war):
                effects = [Effect(kind="discharge", target=war) if e.kind == "end_war" else e for e in effects]
        if self.viewer is None or not any(effect.title for effect in effects):
            return effects
        liens = liens_ever_made(self.transaction, scenario)
        known = [lien for lien in liens if self.could_see(lien)]
        if known == liens:
            return effects
        titles = {None, *(title for lien in known if self.sees(lien.id) for title in (lien.name, *lien.former))}
        return [effect if effect.title in titles else effect.replace(title=UNDISCLOSED) for effect in effects]

    def was_called(self, thing: str, name: str) -> bool:
        """Whether the viewer may know that a thing had this name, as they may not if its giving was undone."""
        return self.viewer is None or any(
            given_name(event) == name and self.sees_entry(entry) for entry, event in self.transaction.events_of(thing)
        )

    def present(self, thing: W) -> W:
        """Give a thing today's note, description and fields, which a viewer is shown whichever point is read."""
        if self.viewer is None:
            return thing
        today, words = (
            self._today(thing.id),
            {"text": ""} if isinstance(thing, Note) else {"about": None, "details": ()},
        )
        current: dict[str, Any] = {field: getattr(today, field, nothing) for field, nothing in words.items()}
        return thing._replace(**current)  # type: ignore[return-value]

    def words(self, event: Event) -> list[tuple[str, str]]:
        """The description and the fields that an event gives, each after its label. A viewer gets those that stand."""
        about, details = getattr(event, "about", None), getattr(event, "details", ())
        if self.viewer is not None and (about or details):
            today = self._today(event.subject or "")
            about = about if about == getattr(today, "about", None) else None
            details = [field for field in details if field in getattr(today, "details", ())]
        return [("about", about)] * isinstance(about, str) + list(details)

    def ref(self, thing: str | None) -> str | None:
        """Give an id if the viewer sees its thing, and else None."""
        return thing if thing and self.sees(thing) else None

    def refs(self, things: Iterable[str]) -> list[str]:
        return in_id_order(filter(self.sees, things))

    def existing(self, things: Iterable[str]) -> Iterator[Thing]:
        """Fetch, as they are needed, those of the things that exist for the viewer, as they know them."""
        found = (thing for page in growing_chunks(things) for thing in self.ledger.many(page))
        return (self.as_known(thing, self.ledger) for thing in found if self.sees(thing.id))

    def name(self, thing: str | None) -> str:
        """Give a thing's name as the viewer may read it. With no thing, it is empty."""
        if not thing:
            return ""
        if thing == SOMEONE:
            return "persons unknown"
        state = self.state(thing) if self.sees(thing) else None
        if state is None:
            return f"an undisclosed {NOUNS[thing[0]]}"
        if isinstance(state, Dispatch | Game):
            return thing
        if isinstance(state, Note):
            return f"the note {thing}"
        return scenario_name(state) if isinstance(state, Scenario) else state.name

    def cite(self, thing: str) -> str:
        """Give a thing's name with its id."""
        return f"{self.name(thing)} ({thing})" if self.sees(thing) and thing[0] != "E" else self.name(thing)

    def names(self, things: Iterable[str | None]) -> dict[str, str]:
        """Name each thing that the viewer knows. A character or a world has one even if it is undisclosed."""
        named = (thing for thing in in_id_order(filter(None, things)) if thing[0] in "CW" or self.sees(thing))
        return {thing: self.name(thing) for thing in named}

    def typed(self, thing: str) -> str:
        """Say what to type for a thing: its name if nothing else has it and it is safe in a shell, or else its id."""
        if thing not in self._typed:
            transaction, name = self.transaction, getattr(self._today(thing), "name", "")
            namesakes = (other for other in transaction.filed(called(name)) if other != thing and self.sees(other))
            others = (getattr(self._today(other), "name", None) or "" for other in namesakes)
            usable = self.sees(thing) and _TYPABLE.fullmatch(name) and name_key(name) not in map(name_key, others)
            self._typed[thing] = thing if not usable else name if name.isalnum() else f'"{name}"'
        return self._typed[thing]

    def spell(self, text: str) -> str:
        return spell(text, self.name)

    def worded(self, refusal: Refusal) -> Refusal:
        """Spell out the names in a refusal. One that turns on a secret gives no cause."""
        if not all(map(self.knows, mentions(refusal.cause + refusal.advice))):
            return Refusal("Something undisclosed stands in the way.", "Ask a facilitator.", code="undisclosed")
        worded = type(refusal)(self.spell(refusal.cause), self.spell(refusal.advice), code=refusal.code)
        worded.hint = for_terminal(worded.advice, typed=self.typed if self.terminal else str)
        return worded

    def remark(self, cause: str, advice: str = "") -> str:
        """Word a warning or an obstacle for its reader."""
        told = self.worded(Refusal(cause, advice, code="refused"))
        message, hint = (told.message, told.hint) if self.terminal else for_page(told.cause, told.advice)
        return f"{message} {hint}" if advice and hint else message
