"""Mediation, ratings, and the facilitator's part in a scenario."""

from typing import Annotated, Unpack

from campaign import results
from campaign.api.base import CampaignBase
from campaign.api.context import CommandContext
from campaign.api.declarations import Param, command
from campaign.api.effects import named_effects, read_effects
from campaign.api.names import Acts, several
from campaign.api.parameters import (
    Reason,
    ScenarioName,
)
from campaign.api.receipts import (
    scenario_receipt,
)
from campaign.history.places import Destination
from campaign.ledger import limits
from campaign.play import counter_offers, interruptions, mediation, ratings, resolutions
from campaign.play.policy import CHARACTER, PARTICIPANT
from campaign.play.versions import Part
from campaign.views.visibility.lookup import find_entry
from combat.effects import Effect, Effects
from combat.events import RetrialAbandoned, TermsProposed
from combat.refusal import Refusal, either
from combat.spelling import flag

Participant = Annotated[str, Param("A participant.", "WHO")]
ProposalSeen = Annotated[str | int | None, Param("Refuse if these are no longer the terms.", "E")]
Counterpart = Annotated[str | None, Param("The other side of any Lien or yielded Asset. Default: the target.", "WHO")]
Declarer = Annotated[str, Param("Whose win condition.", "DECLARER")]
Speaker = Annotated[str | None, Param("A character. Without it, the facilitator.", "WHO")]


class MediationCommands(CampaignBase):
    _heading = "Mediation"

    @command(
        'S1 "he comes quietly" --by Ines --capture Oru --yield Signet',
        who=CHARACTER,
        stale=Part.TERMS | Part.DECLARATIONS,
    )
    def propose(
        self,
        scenario: ScenarioName,
        terms: Annotated[str | None, Param("What would happen. --amend can do without.", "TERMS")] = None,
        *,
        by: Participant,
        to: Counterpart = None,
        why: Annotated[str | None, Param("Why they want it.", "TEXT")] = None,
        giving_up: Annotated[str | None, Param("What they give up.", "TEXT")] = None,
        amend: Annotated[bool, Param("Start from the terms on the table. Effects keep their parties.")] = False,
        drop: Annotated[
            Acts, Param("With --amend: a kind, thing, title or place in the list to leave out.", "EFFECT")
        ] = (),
        proposal: ProposalSeen = None,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        """Put terms on the table, replacing any that are there."""
        with self._command() as context:
            s, proposer = context.scenario(scenario), context.own(by)
            counterpart, wanted = context.maybe(to, "C"), _effects(context, s, proposer, effects)
            if amend:
                expected = find_entry(context.view, proposal) if proposal else None
                old = mediation.on_the_table(context.draft, s, proposer, expected)
                counterpart = counter_offers.counterpart(context.draft.scenario(s), old, proposer, counterpart)
                dropped = {place for word in several(drop) for place in named_effects(context, s, old.effects, word)}
                wanted = counter_offers.amended(old, proposer, counterpart, dropped, wanted)
                terms = terms or old.terms
                if proposer == old.by:
                    why = old.why if why is None else why
                    giving_up = old.giving_up if giving_up is None else giving_up
            elif terms is None or drop or proposal:
                raise Refusal(
                    "New terms need their own words, and have nothing to drop.",
                    f"Say what would happen, or start from those on the table with {flag('amend')}.",
                    code="invalid_argument",
                )
            proposed = TermsProposed(
                scenario=s,
                by=proposer,
                counterpart=counterpart,
                terms=limits.text(terms, "proposal"),
                why=limits.optional_text(why, "reason"),
                giving_up=limits.optional_text(giving_up, "concession"),
                effects=tuple(limits.few(wanted, "effects")),
            )
            mediation.propose(context.draft, proposed)
            return scenario_receipt(s, context.finish())

    @command("S1 --by Oru", who=CHARACTER, stale=Part.POOLS | Part.TERMS)
    def accept(
        self, scenario: ScenarioName, *, by: Participant, proposal: ProposalSeen = None
    ) -> results.ScenarioReceipt:
        """Accept the terms. The last acceptance resolves the scenario."""
        with self._command() as context:
            s, expected = context.scenario(scenario), find_entry(context.view, proposal) if proposal else None
            mediation.accept(context.draft, s, context.own(by), expected)
            return scenario_receipt(s, context.finish())

    @command("S1 --by Oru", who=CHARACTER, stale=Part.TERMS)
    def reject(
        self, scenario: ScenarioName, *, by: Participant, proposal: ProposalSeen = None
    ) -> results.ScenarioReceipt:
        """Take the terms off the table."""
        with self._command() as context:
            s, expected = context.scenario(scenario), find_entry(context.view, proposal) if proposal else None
            mediation.reject(context.draft, s, context.own(by), expected)
            return scenario_receipt(s, context.finish())

    @command('S1 Ines 3 --reason "a brand never fades"', who=CHARACTER, stale=Part.DECLARATIONS)
    def rate(
        self,
        scenario: ScenarioName,
        declarer: Declarer,
        rating: Annotated[int, Param("0 to 5.", "N")],
        *,
        by: Annotated[str | None, Param("A participant who suggests it.", "WHO")] = None,
        reason: Annotated[
            str | None, Param("A facilitator's reason for setting it.", "TEXT", facilitators_only=True)
        ] = None,
    ) -> results.ScenarioReceipt:
        """Suggest a rating for a win condition, or set one."""
        with self._command() as context:
            if bool(by) == bool(reason):
                raise either(
                    "A rating is either a suggestion or a facilitator's.", flag("by", "WHO"), flag("reason", "TEXT")
                )
            s, whose = context.scenario(scenario), context.who(declarer)
            why = limits.text(reason, "reason") if reason else None
            if why:
                ratings.set_rating(context.draft, s, whose, rating, why)
            else:
                ratings.suggest_rating(context.draft, s, whose, rating, context.own(by or ""))
            return scenario_receipt(s, context.finish(why))

    @command('S1 Ines --reason "nobody can drain a sun"', stale=Part.DECLARATIONS)
    def forbid(self, scenario: ScenarioName, declarer: Declarer, *, reason: Reason) -> results.ScenarioReceipt:
        """Rule a win condition impossible."""
        with self._command() as context:
            s, why = context.scenario(scenario), limits.text(reason, "reason")
            ratings.forbid(context.draft, s, context.who(declarer), why)
            return scenario_receipt(s, context.finish(why))

    @command('S1 --for Oru --reason "both walk away" --lien "An apology"', stale=Part.DECLARATIONS)
    def adjudicate(
        self,
        scenario: ScenarioName,
        *,
        for_: Annotated[str, Param("Whom the effects favour.", "WHO")],
        reason: Reason,
        to: Counterpart = None,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        """Resolve an open or paused scenario by ruling."""
        with self._command() as context:
            s, winner, why = context.scenario(scenario), context.who(for_), limits.text(reason, "reason")
            loser, wanted = context.maybe(to, "C"), _effects(context, s, winner, effects)
            ruling = mediation.ruling(context.draft.scenario(s), winner, loser, why, wanted)
            resolutions.resolve(context.draft, s, ruling)
            return scenario_receipt(s, context.finish(why))

    @command('S1 "She does not look back." --by Ines', who=PARTICIPANT, retrial="outcome")
    def narrate(
        self, scenario: ScenarioName, text: Annotated[str, Param("The story.", "TEXT")], *, by: Speaker = None
    ) -> results.ScenarioReceipt:
        """Add story to a scenario and its dispatch, before or after the end."""
        with self._command() as context:
            s = context.scenario(scenario)
            interruptions.narrate(context.draft, s, limits.text(text, "narration"), context.speaker(by, s))
            return scenario_receipt(s, context.finish())

    @command("S1 --by Oru", who=PARTICIPANT)
    def call(self, scenario: ScenarioName, *, by: Speaker = None) -> results.ScenarioReceipt:
        """Ask for a facilitator, without stopping play."""
        return self._take_step(
            scenario, lambda context, s: interruptions.call(context.draft, s, context.speaker(by, s))
        )

    @command("S1")
    def answer(self, scenario: ScenarioName) -> results.ScenarioReceipt:
        """Mark a call for a facilitator as answered."""
        return self._take_step(scenario, lambda context, s: interruptions.answer_call(context.draft, s))

    @command("S1", who=PARTICIPANT)
    def pause(self, scenario: ScenarioName) -> results.ScenarioReceipt:
        """Stop a tense scenario until a facilitator comes. It records no text."""
        return self._take_step(scenario, lambda context, s: interruptions.pause(context.draft, s))

    @command("S1")
    def resume(self, scenario: ScenarioName) -> results.ScenarioReceipt:
        """Let a paused scenario go on."""
        return self._take_step(scenario, lambda context, s: interruptions.resume(context.draft, s))

    @command("S1", retrial="outside")
    def abandon(self, scenario: ScenarioName) -> results.ScenarioReceipt:
        """Close a scenario with no outcome and no dispatch."""
        with self._command() as context:
            s = context.scenario(scenario)
            if context.transaction.scenario(s).retrial:
                context.go(Destination())
                context.draft.add(RetrialAbandoned(scenario=s))
            else:
                interruptions.abandon(context.draft, s)
            return scenario_receipt(s, context.finish())


def _effects(context: CommandContext, scenario: str, actor: str, effects: Effects) -> list[Effect]:
    return read_effects(context, effects, actor, set(context.draft.scenario(scenario).participants) - {actor})
