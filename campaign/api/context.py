"""Where one command is carried out: names in, entries appended, a receipt out."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from campaign import results
from campaign.api.arguments import CALLED
from campaign.ledger import limits
from campaign.ledger.events import DispatchIssued
from campaign.ledger.things import Dispatch
from campaign.play import policy, versions
from campaign.store.entry import Entry
from campaign.views import entries, lookup, things
from campaign.views.scenarios import scenario_result
from campaign.views.viewer_filter import ViewerFilter
from combat.effects import Names as Names
from combat.refusal import Refusal
from combat.scenario import Scenario
from combat.spelling import action

# Entries, by id or by number, and scenarios.
Acts = str | Iterable[str | int]
T = TypeVar("T")


def several(names: str | Iterable[T] | None, what: str = "names") -> list[str | T]:
    given: list[str | T] = [names] if isinstance(names, str) else list(names or ())
    return list(limits.few(given, what))


class CommandContext:
    def __init__(
        self, view: ViewerFilter, author: str, because: str | int | None, request_key: str | None, seen: str | None
    ) -> None:
        self.view, self.transaction = view, view.transaction
        self.draft = self.transaction.draft()
        self._author, self._request_key, self._seen = author, request_key, seen
        self._because = self._cause(because) if because else None
        self._written: list[Entry] = []
        self._warnings: list[str] = []

    def who(self, name: str) -> str:
        return lookup.find(self.view, name, "C")

    def group(self, names: Names | None) -> list[str]:
        return list(dict.fromkeys(map(self.who, several(names))))

    def own(self, name: str) -> str:
        """A character for whom the caller may speak."""
        return policy.check_own(self.who(name), self.view.viewer)

    def speaker(self, name: str | None, scenario: str) -> str | None:
        return policy.speaker(self.transaction.scenario(scenario), self.who(name) if name else None, self.view.viewer)

    def find(self, name: str, kinds: str, *preferences: lookup.Preference) -> str:
        return lookup.find(self.view, name, kinds, lookup.in_force, *preferences)

    def maybe(self, name: str | None, kinds: str) -> str | None:
        return self.find(name, kinds) if name else None

    def scenario(self, name: str, seen: str | None = None) -> str:
        """The scenario that the command acts on, if the caller may, and if it is still as they saw it."""
        state, method = self.transaction.scenario(lookup.find(self.view, name, "S")), CALLED.get()
        policy.check_scenario(method, state, self.view.viewer)
        for version in (seen, self._seen):
            if version is not None:
                versions.check_seen(self.draft, state, method, version)
        return state.id

    def commit(self, reason: str | None = None) -> None:
        """Append the draft as an entry, and start the next."""
        self._written.append(
            self.transaction.append(
                self.draft.events, self._author, reason=reason, because=self._because, request_key=self._request_key
            )
        )
        self._warnings += self.draft.warnings
        self.draft = self.transaction.draft()

    def receipt(self, reason: str | None = None) -> results.Receipt:
        if self.draft.events:
            self.commit(reason)
        last, view = self._written[-1], self.view
        issued = last.first(DispatchIssued)
        return {
            "entry": f"E{last.number}",
            "summary": " ".join(entries.summary(view, entry) for entry in self._written),
            "warnings": [view.remark(warning) for warning in self._warnings],
            "issued": view.ref(issued.dispatch) if issued else None,
        }

    def character_receipt(self, who: str) -> results.CharacterReceipt:
        receipt = self.receipt()
        return {**things.character_result(self.view, self.transaction.character(who)), **receipt}

    def asset_receipt(self, asset: str) -> results.AssetReceipt:
        receipt = self.receipt()
        return {**things.asset_result(self.view, self.transaction.asset(asset)), **receipt}

    def lien_receipt(self, lien: str) -> results.LienReceipt:
        receipt = self.receipt()
        return {**things.lien_result(self.view, self.transaction.lien(lien)), **receipt}

    def world_receipt(self, world: str) -> results.WorldReceipt:
        receipt = self.receipt()
        return {**things.world_result(self.transaction.world(world)), **receipt}

    def scenario_receipt(self, scenario: str, reason: str | None = None) -> results.ScenarioReceipt:
        receipt = self.receipt(reason)
        return {**scenario_result(self.view, self.transaction.scenario(scenario)), **receipt}

    def thing_receipt(self, thing: str) -> results.ThingReceipt:
        receipts: dict[str, Callable[[str], results.ThingReceipt]] = {
            "C": self.character_receipt,
            "A": self.asset_receipt,
            "L": self.lien_receipt,
            "W": self.world_receipt,
            "S": self.scenario_receipt,
        }
        return receipts[thing[0]](thing)

    def _cause(self, text: str | int) -> int:
        """An entry; a scenario's resolution; or the entry that made any other thing."""
        thing = lookup.find_anything(self.view, text)
        if isinstance(thing, int):
            number = thing
        else:
            state = self.view.state(thing)
            outcome = state.outcome if isinstance(state, Scenario) else state if isinstance(state, Dispatch) else None
            number = outcome.entry if outcome else self.transaction.index.touching(f"changes:{thing}")[0]
        if not self.transaction.stands(number):
            raise Refusal(
                f"E{number} is struck, so it can't be a cause.",
                f"{action('log')} lists what stands.",
                code="wrong_state",
            )
        return number
