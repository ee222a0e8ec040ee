"""Mediation, ratings, and the facilitator's part in a scenario."""

from typing import Unpack

from campaign import results
from campaign.api.base import Base
from campaign.api.context import Desk
from campaign.api.effects import read_effects
from campaign.ledger import limits
from campaign.play import advantages, mediation
from campaign.views.lookup import find_entry
from combat.effects import Effect, Effects
from combat.refusal import Refusal


class Negotiating(Base):
    def propose(
        self,
        scenario: str,
        terms: str,
        *,
        by: str,
        to: str | None = None,
        why: str | None = None,
        giving_up: str | None = None,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            s, proposer = desk.scenario(scenario), desk.own(by)
            mediation.propose(
                desk.draft,
                s,
                limits.text(terms, "proposal"),
                proposer,
                desk.maybe(to, "C"),
                limits.optional_text(why, "reason"),
                limits.optional_text(giving_up, "concession"),
                _effects(desk, s, proposer, effects),
            )
            return desk.scenario_receipt(s)

    def accept(
        self, scenario: str, *, by: str, proposal: str | int | None = None, seen: str | None = None
    ) -> results.ScenarioReceipt:
        """Refused if `proposal` has been replaced, or if `seen` is no longer the scenario's `version`."""
        with self._writing(players=True) as desk:
            s, expected = desk.scenario(scenario), find_entry(desk.lens, proposal) if proposal else None
            mediation.accept(desk.draft, s, desk.own(by), expected, seen)
            return desk.scenario_receipt(s)

    def reject(self, scenario: str, *, by: str, proposal: str | int | None = None) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            s, expected = desk.scenario(scenario), find_entry(desk.lens, proposal) if proposal else None
            mediation.reject(desk.draft, s, desk.own(by), expected)
            return desk.scenario_receipt(s)

    def rate(
        self, scenario: str, declarer: str, rating: int, *, by: str | None = None, reason: str | None = None
    ) -> results.ScenarioReceipt:
        """With `by`, a participant's suggestion. With `reason`, a facilitator's rating."""
        with self._writing(players=not reason) as desk:
            if bool(by) == bool(reason):
                raise Refusal(
                    "A rating is either a suggestion or a facilitator's.", "Give either --by WHO or --reason TEXT."
                )
            s, whose, why = (
                desk.scenario(scenario),
                desk.who(declarer),
                limits.text(reason, "reason") if reason else None,
            )
            if why:
                advantages.set_rating(desk.draft, s, whose, rating, why)
            else:
                advantages.suggest_rating(desk.draft, s, whose, rating, desk.own(by or ""))
            return desk.scenario_receipt(s, why)

    def forbid(self, scenario: str, declarer: str, *, reason: str) -> results.ScenarioReceipt:
        with self._writing() as desk:
            s, why = desk.scenario(scenario), limits.text(reason, "reason")
            advantages.forbid(desk.draft, s, desk.who(declarer), why)
            return desk.scenario_receipt(s, why)

    def adjudicate(
        self, scenario: str, *, for_: str, reason: str, to: str | None = None, **effects: Unpack[Effects]
    ) -> results.ScenarioReceipt:
        with self._writing() as desk:
            s, winner, why = desk.scenario(scenario), desk.who(for_), limits.text(reason, "reason")
            mediation.adjudicate(desk.draft, s, winner, desk.maybe(to, "C"), why, _effects(desk, s, winner, effects))
            return desk.scenario_receipt(s, why)

    def narrate(self, scenario: str, text: str, *, by: str | None = None) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            advantages.narrate(
                desk.draft, s := desk.scenario(scenario), limits.text(text, "narration"), desk.speaker(by, s)
            )
            return desk.scenario_receipt(s)

    def call(self, scenario: str, *, by: str | None = None) -> results.ScenarioReceipt:
        """Ask for a facilitator, without stopping play."""
        with self._writing(players=True) as desk:
            advantages.call(desk.draft, s := desk.scenario(scenario), desk.speaker(by, s))
            return desk.scenario_receipt(s)

    def answer(self, scenario: str) -> results.ScenarioReceipt:
        with self._writing() as desk:
            advantages.answer_call(desk.draft, s := desk.scenario(scenario))
            return desk.scenario_receipt(s)

    def pause(self, scenario: str) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            desk.speaker(None, s := desk.scenario(scenario))
            advantages.pause(desk.draft, s)
            return desk.scenario_receipt(s)

    def resume(self, scenario: str) -> results.ScenarioReceipt:
        with self._writing() as desk:
            advantages.resume(desk.draft, s := desk.scenario(scenario))
            return desk.scenario_receipt(s)

    def abandon(self, scenario: str) -> results.ScenarioReceipt:
        with self._writing() as desk:
            advantages.abandon(desk.draft, s := desk.scenario(scenario))
            return desk.scenario_receipt(s)


def _effects(desk: Desk, scenario: str, actor: str, effects: Effects) -> list[Effect]:
    return read_effects(desk, effects, actor, set(desk.books.scenario(scenario).participants) - {actor})
