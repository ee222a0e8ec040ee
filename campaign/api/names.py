"""Names as callers give them, and the things that they mean."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from campaign.history.places import Destination
from campaign.ledger import limits
from campaign.ledger.things import Thing
from campaign.play import policy
from campaign.play.draft import Draft
from campaign.views.history import entries
from campaign.views.visibility import lookup
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.effects import Names
from combat.refusal import Refusal, either, named
from combat.spelling import action, flag

# Entries, by id or by number, and scenarios.
Acts = str | Iterable[str | int]
T = TypeVar("T")


def several(names: str | Iterable[T] | None, what: str = "names") -> list[str | T]:
    given: list[str | T] = [names] if isinstance(names, str) else list(names or ())
    return list(limits.few(given, what))


def acts(given: Acts) -> list[str | int]:
    """As many as an impact may list."""
    return [given] if isinstance(given, str) else list(given)


class NameLookup:
    """The part of a `CommandContext` that finds things. They are named as they are called today."""

    view: ViewerFilter
    destination: Destination
    draft: Draft

    def who(self, name: str) -> str:
        return self.find(name, "C")

    def group(self, names: Names | None) -> list[str]:
        return list(dict.fromkeys(map(self.who, several(names))))

    def own(self, name: str) -> str:
        """A character for whom the caller may speak."""
        return policy.check_own(self.who(name), self.view.viewer)

    def speaker(self, name: str | None, scenario: str) -> str | None:
        return policy.speaker(self.draft.scenario(scenario), self.maybe(name, "C"), self.view.viewer)

    def find(self, name: str, kinds: str, *preferences: lookup.Preference) -> str:
        """Among namesakes, the preferences go by how each stands at the draft's place."""

        def there(preference: Callable[[Any], bool]) -> lookup.Preference:
            return lambda thing: (state := self._as_known(thing.id)) is not None and preference(state)

        found = lookup.find(self.view, name, kinds, *map(there, (bool, lookup.in_force, *preferences)))
        if kinds == "A" and self.view.spent_in_secret(found):  # at any place, or the answer would tell when
            raise Refusal(f"{named(found)} has been spent.", "Name another Asset.", code="wrong_state")
        if kinds == "A" and getattr(self._as_known(found), "status", None) == "missing":
            raise Refusal(f"{self.view.name(found)} is missing.", "Name another Asset.", code="wrong_state")
        return self._existing(found)

    def _as_known(self, thing: str) -> Thing | None:
        return self.view.as_known(self.draft.get(thing), self.draft.base)

    def asset(self, name: str, holders: Collection[str]) -> str:
        """Among namesakes, one that is held by any of the `holders`."""
        return self.find(name, "A", lambda each: getattr(each, "holder", None) in holders)

    def maybe(self, name: str | None, kinds: str) -> str | None:
        return self.find(name, kinds) if name else None

    def world(self, name: str | None, no_world: bool) -> str | None:
        """The world that was named, the empty string for none, or None if neither was said."""
        if name and no_world:
            raise either("It can't both have a world and have none.", flag("world"), flag("no_world"))
        return "" if no_world else self.maybe(name, "W")

    def who_or_cleared(self, name: str | None) -> str | None:
        """A character for an edit, in which the empty string clears one."""
        return None if name is None else self.who(name) if name.strip() else ""

    def _existing(self, thing: str) -> str:
        if self.draft.get(thing) is None:
            timeline = self.view.transaction.today
            made = timeline.creation(thing) or 0
            came, wanted = (
                timeline.session_at(place).number for place in (timeline.story.place(made), (*self.destination.gap, 0))
            )
            earlier = max((session.number for session in timeline.sessions if session.number < wanted), default=0)
            raise Refusal(
                f"{named(thing)} did not exist yet: it was entered by E{made}, in {entries.session_words(came)}.",
                f"{action('move', thing, session=earlier)} puts it earlier.",
                code="wrong_state",
            )
        return thing
