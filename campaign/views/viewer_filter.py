"""The viewer filter. Every output reads names, ids and events through a `ViewerFilter`."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from campaign.ledger.events import AssetSpent, DispatchIssued, SecretConcealed
from campaign.ledger.headings import called, name_key, naming
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import (
    NOUNS,
    Asset,
    Described,
    Dispatch,
    Game,
    Lien,
    Note,
    Thing,
    in_id_order,
    parties,
)
from campaign.store.entry import EntriesMoved, Entry, Strike
from campaign.store.story import END
from campaign.store.timeline import Past, Timeline
from campaign.store.transaction import Transaction
from campaign.views.scenario_names import scenario_name
from combat.effects import Effect
from combat.events import AssetWithheld, ScenarioResolved, WinConditionDeclared
from combat.facts import Event
from combat.refusal import Refusal, mentions, spell
from combat.scenario import Scenario
from combat.spelling import for_page, for_terminal

UNDISCLOSED = "undisclosed"
# Names that every shell passes on unchanged inside double quotes.
_TYPABLE = re.compile(r"(?![0-9]+$)\w[\w '’.-]{0,39}")
W = TypeVar("W", bound=Described | Note)


class ViewerFilter:
    """Today's ledger or a `past` one, as the `viewer`'s characters know it. A facilitator's viewer is None.

    Who knows a secret is decided by today's state, whichever point is being read.
    """

    def __init__(self, transaction: Transaction, viewer: frozenset[str] | None, past: Past | None = None) -> None:
        self.transaction = transaction
        self.viewer = viewer
        self.past = past
        self.ledger: Ledger = past or transaction
        self.naming = self.ledger
        self.terminal = True
        self.uncounted = True
        self._typed: dict[str, str] = {}
        self._strikes: dict[tuple[int, bool], bool] = {}

    @property
    def timeline(self) -> Timeline:
        return self.past.timeline if self.past else self.transaction.today

    @property
    def at(self) -> int:
        """The last entry that had been written."""
        return min(self.transaction.head, self.past.timeline.story.last) if self.past else self.transaction.head

    def of(self, past: Past) -> "ViewerFilter":
        """The same reader, at another point."""
        other = ViewerFilter(self.transaction, self.viewer, past)
        other.terminal, other.uncounted = self.terminal, self.uncounted
        return other

    def public(self) -> "ViewerFilter":
        """The same point, as the public knows it."""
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
        """For naming: a thing that is struck, or not yet made, is still remembered."""
        return self.naming.get(thing) or self.transaction.remembered(thing)

    def sees(self, thing: str) -> bool:
        if self.viewer is None or thing[0] in "CWG":
            return True
        state = self.transaction.remembered(thing)
        if isinstance(state, Note) and (state.removed or not self.transaction.stands(state.entry)):
            return False
        return state is not None and self.could_see(state)

    def could_see(self, state: Thing, last: int = END[0]) -> bool:
        """Whether the viewer would know of a thing as it was after the entry `last`. Other things are as of today."""
        if self.viewer is None:
            return True
        match state:
            case Note():
                return (not state.secret or state.by in self.viewer) and all(map(self.sees, state.on))
            case Dispatch():
                if state.kind == "correction" and not self.sees_whole(self.transaction.journal.entry(state.entry)):
                    return False
                return state.scenario is None or self.sees(state.scenario)
            case Asset(secret=True):
                return not self.viewer.isdisjoint(parties(state))
            case Lien(secret=True):
                party = not self.viewer.isdisjoint(parties(state))
                return party or self._sees_through_source(state)
            case Scenario(secret=True):
                named = state.outcome.parties if state.outcome else ()
                return (
                    not self.viewer.isdisjoint((*state.participants, *named)) or self.opener(state, last) in self.viewer
                )
        return True

    def _sees_through_source(self, lien: Lien) -> bool:
        """Whoever knows a scenario knows its Liens, unless one was concealed while the scenario is public."""
        if lien.source is None or not self.sees(lien.source):
            return False
        transaction = self.transaction
        concealed = (entry for entry, event in transaction.changes.of(lien.id) if isinstance(event, SecretConcealed))
        return getattr(transaction.get(lien.source), "secret", False) or not any(map(transaction.stands, concealed))

    def effects(self, scenario: str, effects: Iterable[Effect]) -> list[Effect]:
        """A scenario's effects, without the title of any Lien of its own that the viewer may not know.

        The end of a war that they may not know of is the discharge of an undisclosed Lien.
        """
        effects = list(effects)
        if self.viewer is not None and any(effect.kind == "end_war" for effect in effects):
            war = getattr(self.state(scenario), "under", None)
            if war and not self.sees(war):
                effects = [Effect(kind="discharge", target=war) if e.kind == "end_war" else e for e in effects]
        if self.viewer is None or not any(effect.title for effect in effects):
            return effects
        liens = (self.transaction.remembered(lien) for lien in self.transaction.filed(naming("L", scenario)))
        hidden = (lien.id for lien in liens if isinstance(lien, Lien) and not self.sees(lien.id))
        titles = {getattr(event, "title", None) for lien in hidden for _, event in self.transaction.changes.of(lien)}
        return [
            effect.replace(title=UNDISCLOSED) if effect.title and effect.title in titles else effect
            for effect in effects
        ]

    def opener(self, scenario: Scenario, last: int = END[0]) -> str | None:
        """The character as whom a player opened a scenario.

        The opening names any one of that player's characters. So the first declarer takes their place, and
        until there is one they count only while the same player has them.
        """
        if scenario.opener is None:
            return None
        (opened, _), *steps = self.transaction.changes.of(scenario.id)
        for entry, event in steps:
            if isinstance(event, WinConditionDeclared) and entry <= last:
                return event.by
        then, now = (
            getattr(ledger.get(scenario.opener), "player", None)
            for ledger in (self.transaction.today.after(opened), self.transaction)
        )
        return scenario.opener if name_key(then or "") == name_key(now or "") else None

    def present(self, thing: W) -> W:
        """A viewer is shown today's text of a note, a description or a field, whichever point is being read."""
        if self.viewer is None:
            return thing
        today, words = (
            self.transaction.get(thing.id),
            {"text": ""} if isinstance(thing, Note) else {"about": None, "details": ()},
        )
        current: dict[str, Any] = {field: getattr(today, field, nothing) for field, nothing in words.items()}
        return thing._replace(**current)  # type: ignore[return-value]

    def words(self, event: Event) -> list[tuple[str, str]]:
        """The description and the fields that an event gives, each after its label. A viewer gets those that stand."""
        about, details = getattr(event, "about", None), getattr(event, "details", ())
        if self.viewer is not None and (about or details):
            today = self.transaction.get(event.subject or "")
            about = about if about == getattr(today, "about", None) else None
            details = [field for field in details if field in getattr(today, "details", ())]
        return [("about", about)] * isinstance(about, str) + list(details)

    def hides_spending(self, event: Event) -> bool:
        """An Asset that was spent in a secret scenario is seen to be spent today, but not when or where."""
        return isinstance(event, AssetSpent) and event.scenario is not None and not self.sees(event.scenario)

    def spent_in_secret(self, asset: str) -> bool:
        if self.viewer is None or getattr(self.transaction.get(asset), "status", None) != "spent":
            return False
        return any(
            self.transaction.stands(entry) and self.hides_spending(event)
            for entry, event in self.transaction.changes.of(asset)
        )

    def ref(self, thing: str | None) -> str | None:
        return thing if thing and self.sees(thing) else None

    def refs(self, things: Iterable[str]) -> list[str]:
        return in_id_order(filter(self.sees, things))

    def name(self, thing: str) -> str:
        state = self.state(thing) if self.sees(thing) else None
        if state is None:
            return f"an undisclosed {NOUNS[thing[0]]}"
        if isinstance(state, Dispatch | Game):
            return thing
        if isinstance(state, Note):
            return f"the note {thing}"
        return scenario_name(state) if isinstance(state, Scenario) else state.name

    def cite(self, thing: str) -> str:
        """A name with its id."""
        return f"{self.name(thing)} ({thing})" if self.sees(thing) and thing[0] != "E" else self.name(thing)

    def names(self, things: Iterable[str | None]) -> dict[str, str]:
        return {thing: self.name(thing) for thing in self.refs(filter(None, things))}

    def typed(self, thing: str) -> str:
        """What to type for a thing: its name if nothing else has it and it is safe in a shell, or else its id."""
        if thing not in self._typed:
            transaction, name = self.transaction, getattr(self.transaction.get(thing), "name", "")
            namesakes = (other for other in transaction.filed(called(name)) if other != thing and self.sees(other))
            others = (getattr(transaction.get(other), "name", None) or "" for other in namesakes)
            usable = self.sees(thing) and _TYPABLE.fullmatch(name) and name_key(name) not in map(name_key, others)
            self._typed[thing] = thing if not usable else name if name.isalnum() else f'"{name}"'
        return self._typed[thing]

    def spell(self, text: str) -> str:
        return spell(text, self.name)

    def worded(self, refusal: Refusal) -> Refusal:
        """A refusal with its names spelled. One that turns on a secret gives no cause."""
        if not all(map(self.sees, mentions(refusal.cause + refusal.advice))):
            return Refusal("Something undisclosed stands in the way.", "Ask a facilitator.", code="undisclosed")
        worded = type(refusal)(self.spell(refusal.cause), self.spell(refusal.advice), code=refusal.code)
        worded.hint = for_terminal(worded.advice, typed=self.typed)
        return worded

    def remark(self, cause: str, advice: str = "") -> str:
        """A warning or an obstacle, as its reader is told it."""
        told = self.worded(Refusal(cause, advice, code="refused"))
        message, hint = (told.message, told.hint) if self.terminal else for_page(told.cause, told.advice)
        return f"{message} {hint}" if advice and hint else message

    def events(self, entry: Entry) -> list[Event]:
        """The events of an entry that the viewer may know of."""
        if self.viewer is None:
            return list(entry.events)
        return [
            event
            for event in entry.events
            if (self._sees_strike(entry, whole=False) if isinstance(event, Strike) else self._sees_event(event))
        ]

    def sees_whole(self, entry: Entry) -> bool:
        """Whether the act itself is known, and so who made it and why, and not just its public effects."""
        if self.viewer is None:
            return True
        act = entry.first(ScenarioResolved) or entry.events[0]
        return self._sees_strike(entry, whole=True) if isinstance(act, Strike) else self._sees_event(act)

    def sees_entry(self, number: int) -> bool:
        if self.viewer is None:
            return True
        entry = self.transaction.journal.entry(number)
        return (entry.first(Strike) is not None and self._sees_strike(entry, whole=False)) or bool(self.events(entry))

    def _sees_strike(self, entry: Entry, whole: bool) -> bool:
        """Remembered, since each entry that it lists asks again."""
        if (entry.number, whole) not in self._strikes:
            strike = entry.first(Strike)
            assert strike
            listed = [*strike.struck, *strike.restored, *([entry.ruling.about] if entry.ruling else ())]
            if whole:
                targets = [entry.ruling.about] if entry.ruling else listed
                seen = all(map(self.sees_whole, self.transaction.journal.entries(targets)))
            else:
                seen = any(map(self.events, self.transaction.journal.entries(listed)))
            self._strikes[entry.number, whole] = seen
        return self._strikes[entry.number, whole]

    def _sees_event(self, event: Event) -> bool:
        if self.hides_spending(event) or (isinstance(event, AssetWithheld) and not self.sees(event.asset)):
            return False
        if isinstance(event, EntriesMoved):
            return any(self.sees_entry(move.entry) for move in event.moves)
        if isinstance(event, DispatchIssued):
            return self.sees(event.dispatch)
        return self.sees(event.subject or getattr(event, "scenario"))  # noqa: B009
