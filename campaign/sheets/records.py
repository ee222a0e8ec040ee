"""The campaign's things as the values of their kind's fields. An export writes these, and an import compares them."""

import re
from collections.abc import Iterator
from typing import Any

from campaign.history.places import fought
from campaign.ledger.events import LienCreated, Secrecy, SecretConcealed
from campaign.ledger.things import GAME, WARS, Asset, Character, Lien, World
from campaign.sheets.kinds import ASSETS, BATTLES, CHARACTERS, FACTIONS, LIENS, SESSIONS, WORLDS, Kind
from campaign.store.story.order import END
from campaign.store.story.timeline import PlaySession
from campaign.views import notes
from campaign.views.things.captors import captor
from campaign.views.things.thing_results import visible
from campaign.views.visibility.scenario_names import scenario_name
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat import pools
from combat.events import ScenarioResolved
from combat.facts import Event
from combat.scenario import Scenario

# By field. Other things are given by their ids.
Values = dict[str, Any]

_KINDS: dict[type, Kind] = {Asset: ASSETS, Lien: LIENS, World: WORLDS, Scenario: BATTLES, PlaySession: SESSIONS}
_MARK_LENGTH = 10
_MYRIAD_ID = re.compile(r"([CALWS][1-9][0-9]{0,8})-([0-9a-f]+)")


def kind_of(state: object) -> Kind:
    if isinstance(state, Character):
        return FACTIONS if state.is_faction else CHARACTERS
    return _KINDS[type(state)]


class Records:
    """Reads things as a viewer knows them, today and in their past, in the terms of a sheet."""

    def __init__(self, view: ViewerFilter) -> None:
        self.view, self._transaction = view, view.transaction
        self._mark = view.transaction.entry(1).seal[:_MARK_LENGTH]

    def myriad_id(self, state: Any) -> str:
        """A thing's id, and the start of the campaign's first seal."""
        return f"{f'N{state.number}' if isinstance(state, PlaySession) else state.id}-{self._mark}"

    def thing_with(self, myriad_id: str | None) -> str | None:
        """Find the thing that has a Myriad id, or None if the id is from another campaign."""
        parts = _MYRIAD_ID.fullmatch(myriad_id or "")
        ours = parts and parts[2] == self._mark and self._transaction.remembered(parts[1])
        return parts[1] if parts and ours else None

    def states(self, kind: Kind) -> Iterator[Any]:
        """All that the viewer sees of a kind. Of scenarios, that is all but scenes, resolved or not."""
        if kind is SESSIONS:
            yield from self.view.timeline.sessions[1:]
            return
        for state in map(self.view.get, visible(self.view, kind.id_prefix)):
            if kind_of(state) is kind and not (isinstance(state, Scenario) and state.scene):
                yield state

    def own(self, state: Any) -> dict[str, str]:
        return dict(getattr(state, "details", ()))

    def secret_notes(self, thing: str) -> dict[str, str]:
        """Each one's text, by its id."""
        return {note.id: note.text for note in notes.notes(self.view, thing) if note.secret}

    def values(self, state: Any) -> Values:
        kind = kind_of(state)
        values = plain_values(state)
        if "secret-note" in kind.by_name:
            values["secret-note"] = tuple(self.secret_notes(state.id).values())
        if kind is CHARACTERS:
            factions = self.view.ledger.naming(Character, state.id)
            values["faction"] = tuple(faction.id for faction in factions if state.id in faction.members)
            values["captor"] = captor(self.view, state)
        if kind is LIENS:
            values["session"] = self.view.session_of(self.view.timeline.creation(state.id) or 1).session or 0
        if kind is BATTLES:
            values |= self._battle(state)
        return values

    def history(self, thing: str) -> Iterator[tuple[int, Event]]:
        """A thing's events with their entries, struck or not. An import that was undone has left none."""
        for entry, event in self.view.timeline.events(thing):
            if not (self._transaction.is_undone(entry) and self._transaction.entry(entry).header.imported):
                yield entry, event

    def past(self, thing: str) -> Iterator[Any]:
        """Each state that a thing has had, also by an entry that has since been struck."""
        today = self.view.timeline
        for entry in dict.fromkeys(entry for entry, _ in self.history(thing)):
            timeline = today if today.counts(entry) else self._transaction.timeline(today.story, also={entry})
            if state := timeline.after(entry).get(thing):
                yield state

    def ever(self, thing: str, field: str) -> list[Any]:
        """Each value that a field has had."""
        past = self.past(thing)
        return [captor(self.view, state) if field == "captor" else plain_values(state)[field] for state in past]

    def names_ever(self, state: Any) -> list[str]:
        """Each name that a thing has had. Amending a battle can retitle its Lien without renaming it."""
        made = self.view.timeline.events(state.id) if getattr(state, "source", None) else ()
        titles = (event.title for _, event in made if isinstance(event, LienCreated))
        return list(dict.fromkeys([*titles, *state.former, state.name]))

    def ever_of_session(self, number: int, field: str) -> list[Any]:
        """Each title, year or date that a play session has had."""
        attribute = "session_title" if field == "title" else field
        return [getattr(game, attribute) for game in self.past(GAME) if game.session == number]

    def was_revealed(self, thing: str) -> bool:
        """Whether a thing that is public was secret earlier in the story as it stands."""
        timeline = self.view.timeline
        states = (timeline.after(entry).get(thing) for entry, _ in timeline.events(thing))
        return any(getattr(state, "secret", False) for state in states)

    def stands_concealed(self, thing: str) -> bool:
        """Whether the last word on a thing's secrecy, of those not undone, is a concealment. It may be gone itself."""
        events, is_undone = self.view.timeline.events(thing), self._transaction.is_undone
        said = [event for entry, event in events if isinstance(event, Secrecy) and not is_undone(entry)]
        return bool(said) and isinstance(said[-1], SecretConcealed)

    def as_first_recorded(self, thing: str) -> Iterator[tuple[Any, Values]]:
        """A thing and its values as the record had them when it was made, or a battle each time it was resolved.

        What was undone is left out, so that it can be imported afresh.
        """
        for entry, event in self.view.timeline.events(thing):
            records_it = isinstance(event, ScenarioResolved) if thing[0] == "S" else event.creates
            if records_it and not self._transaction.is_undone(entry):
                then = self.view.of(self._transaction.timeline(self._transaction.story_as_of(entry)).at(END))
                if state := then.ledger.get(thing):
                    yield state, Records(then).values(state)

    def fought(self, scenario: Scenario) -> int:
        return fought(self._transaction, self.view.timeline, scenario)

    def _battle(self, scenario: Scenario) -> Values:
        outcome, then = scenario.outcome, self.view.session_of(self.fought(scenario))
        by, against, result = sides(scenario)
        declared = scenario.declared_by(by[0]) if by else None
        ratings = [win.rating for win in (outcome.wins if outcome else ()) if win.rating or result == "drawn"]
        stated = declared.given if declared and outcome and outcome.method == "recorded" else None
        war = self.view.ref(scenario.under)
        narration = "\n\n".join(told.text for told in scenario.story).strip()
        return {
            "title": scenario_name(scenario),
            "by": by,
            "against": against,
            "result": result,
            "winner": {"won": by, "lost": against}.get(result or "", ()),
            "rating": max(ratings, default=stated),
            "session": then.session or 0,
            "year": scenario.dated(then.year),
            "under": war if war and self.view.ledger.lien(war).kind in WARS else None,
            "about": narration or None,
        }


def plain_values(state: Any) -> Values:
    """Give the values of a thing's fields that its state alone holds."""
    kind = kind_of(state)
    values = {field.name: getattr(state, field.keyword, None) for field in kind.fields}
    if kind.id_prefix:
        values[kind.first.name] = state.name
    if kind is CHARACTERS and state.retired:
        values["conditions"] = (*state.conditions, "retired")
    if kind is LIENS:
        values |= {"party": state.others, "status": state.how or state.status}
    return values


def sides(scenario: Scenario) -> tuple[tuple[str, ...], tuple[str, ...], str | None]:
    """Who attacked, who defended, and the attackers' result. Three sides or more are the winners against the rest.

    Where everyone won, the first to declare is given the win.
    """
    outcome = scenario.outcome
    winners = outcome.winners if outcome else ()
    everyone = tuple(dict.fromkeys((*scenario.participants, *(outcome.parties if outcome else ()))))
    by, against = everyone[:1], everyone[1:]
    if scenario.win_conditions:
        first = scenario.win_conditions[0]
        by, against = first.pursuers, pools.preventers(scenario, first)
    if not winners:
        return by, against, "drawn" if outcome else None
    if set(winners) == set(against):
        return by, against, "lost"
    rest = tuple(who for who in everyone if who not in winners)
    return (winners, rest, "won") if rest and set(winners) != set(by) else (by, against, "won")
