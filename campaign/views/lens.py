"""The viewer filter. Every output reads names, ids and events through a `Lens`."""

from collections.abc import Iterable

from campaign.ledger.events import DispatchIssued
from campaign.ledger.ledger import Ledger
from campaign.ledger.things import NOUNS, Asset, Dispatch, Game, Lien, Thing, in_id_order
from campaign.store.books import Books
from campaign.store.entry import EntriesOverturned, Entry, Strike
from combat.events import AssetWithheld, ScenarioResolved
from combat.facts import Event
from combat.refusal import Refusal, mentions, spell
from combat.scenario import Scenario

_TITLE = 60


class Lens:
    """The ledger after entry `at`, as the `viewer`'s characters know it. A facilitator's viewer is None.

    Who knows a secret is decided by today's state, whichever point is being read.
    """

    def __init__(
        self, books: Books, viewer: frozenset[str] | None, at: int | None = None, ledger: Ledger | None = None
    ) -> None:
        self.books = books
        self.viewer = viewer
        self.ledger = ledger or books
        self.naming = self.ledger
        self._at = at

    @property
    def at(self) -> int:
        return self.books.head if self._at is None else self._at

    def state(self, thing: str) -> Thing | None:
        """For naming: a thing that is struck, or not yet made, is still remembered."""
        return self.naming.get(thing) or self.books.remembered(thing)

    def sees(self, thing: str) -> bool:
        if self.viewer is None or thing[0] in "CWG":
            return True
        match state := self.books.remembered(thing):
            case Dispatch():
                if state.kind == "correction" and not self.sees_whole(self.books.journal.entry(state.entry)):
                    return False
                return state.scenario is None or self.sees(state.scenario)
            case Asset(secret=True):
                return state.holder in self.viewer
            case Lien(secret=True):
                party = not self.viewer.isdisjoint((state.bearer, state.owed_to))
                return party or (state.source is not None and self.sees(state.source))
            case Scenario(secret=True):
                parties = state.outcome.parties if state.outcome else ()
                return not self.viewer.isdisjoint((*state.participants, *parties, state.opener))
        return state is not None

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
        return scenario_name(state) if isinstance(state, Scenario) else state.name

    def cite(self, thing: str) -> str:
        """A name with its id."""
        return f"{self.name(thing)} ({thing})" if self.sees(thing) else self.name(thing)

    def names(self, things: Iterable[str | None]) -> dict[str, str]:
        return {thing: self.name(thing) for thing in self.refs(filter(None, things))}

    def spell(self, text: str) -> str:
        return spell(text, self.name)

    def worded(self, refusal: Refusal) -> tuple[str, str]:
        """A refusal's message and hint. One that turns on a secret gives no cause."""
        if not all(map(self.sees, mentions(refusal.message + refusal.hint))):
            return "Something undisclosed stands in the way.", "Ask a facilitator."
        return self.spell(refusal.message), self.spell(refusal.hint)

    def events(self, entry: Entry) -> list[Event]:
        """The events of an entry that the viewer may know of."""
        return [event for event in entry.events if self.viewer is None or self._sees_event(event)]

    def sees_whole(self, entry: Entry) -> bool:
        """Whether the act itself is known, and so who made it and why, and not just its public effects."""
        if self.viewer is None:
            return True
        act = entry.first(ScenarioResolved) or entry.events[0]
        if isinstance(act, Strike):
            targets = [act.overturned] if isinstance(act, EntriesOverturned) else [*act.struck, *act.restored]
            return all(map(self.sees_whole, self.books.journal.entries(targets)))
        return self._sees_event(act)

    def sees_entry(self, number: int) -> bool:
        return self.viewer is None or bool(self.events(self.books.journal.entry(number)))

    def _sees_event(self, event: Event) -> bool:
        if isinstance(event, Strike):
            return any(map(self.sees_entry, (*event.struck, *event.restored)))
        if isinstance(event, AssetWithheld) and not self.sees(event.asset):
            return False
        if isinstance(event, DispatchIssued):
            return self.sees(event.dispatch)
        return self.sees(event.subject or getattr(event, "scenario"))  # noqa: B009


def scenario_name(scenario: Scenario) -> str:
    """Its title, or else the start of its first win condition."""
    if scenario.name or not scenario.win_conditions:
        return scenario.name or f"{scenario.scale.title()} scenario"
    return title_from(scenario.win_conditions[0].text)


def title_from(win_condition: str) -> str:
    words = " ".join(win_condition.split())
    return words if len(words) <= _TITLE else words[: _TITLE - 1].rstrip() + "…"
