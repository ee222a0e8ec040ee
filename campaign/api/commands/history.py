"""Checking the past, and changing it."""

from typing import Annotated

from campaign import results
from campaign.api.base import CampaignBase, Location
from campaign.api.context import CommandContext, find_decisions
from campaign.api.declarations import Param, command, reading
from campaign.api.names import NameLookup, acts
from campaign.api.parameters import (
    Cascade,
    Keep,
    KeepRest,
    Lower,
    LowerRest,
    MaybeReason,
    Reason,
    ScenarioName,
)
from campaign.api.parameters import Strike as Struck
from campaign.api.receipts import (
    receipt,
    scenario_receipt,
)
from campaign.api.toml_files import load_rulebook
from campaign.history.decisions import Decisions
from campaign.history.places import Destination, fought
from campaign.ledger import limits
from campaign.play import outcomes
from campaign.play.policy import FACILITATOR, PARTICIPANT
from campaign.play.versions import Part
from campaign.store.journal.entry import Ruling, Strike
from campaign.store.journal.seals import shortened
from campaign.views.visibility.lookup import find_act, find_undone, means_entry
from combat.events import ScenarioReopened
from combat.refusal import Refusal
from combat.spelling import flag

Act = Annotated[str | int, Param("An entry, or a scenario for its resolution.", "S|E")]


def _undoable(context: NameLookup, entry: str) -> None:
    from campaign.history import strikes

    transaction = context.view.transaction
    strikes.strikeable(transaction, int(entry[1:]) if entry else strikes.latest_command(transaction, None, False))


def _redoable(context: NameLookup, entry: str) -> None:
    from campaign.history import strikes

    strikes.undo_to_reverse(context.view.transaction, int(entry[1:]) if entry else None)


class HistoryCommands(CampaignBase):
    _heading = "Changing the past"

    @command("", past="today", alone=True, everyday=True, guard=_undoable)
    def undo(
        self,
        entry: Annotated[str | int | None, Param("An older entry, if nothing would break without it.", "E")] = None,
        *,
        mine: Annotated[bool, Param("Your own latest command, if nothing rests on it.")] = False,
        latest: Annotated[bool, Param("The latest command, even if it is another author's.")] = False,
        reason: MaybeReason = None,
    ) -> results.Strike:
        """Strike the latest command, if it is yours. Repeated, it walks back."""
        from campaign.history import strikes

        with self._command() as context:
            if (entry is not None) + mine + latest > 1:
                raise Refusal(
                    "An undo takes back one thing.",
                    f"Give an entry, {flag('mine')} or {flag('latest')}, and no other.",
                    code="invalid_argument",
                )
            if entry is None:
                number = strikes.latest_command(context.transaction, None if latest else context.acting.author, mine)
            else:
                number = find_act(context.view, entry)
            strikes.undo(context.transaction, context.carry_out, number, whole=entry is None)
            return _strike(context, reason)

    @command("E12", past="today", alone=True, guard=_redoable)
    def redo(
        self, entry: Annotated[str | int | None, Param("Any undone entry.", "E")] = None, *, reason: MaybeReason = None
    ) -> results.Strike:
        """Restore what the latest undo struck, even after new play."""
        from campaign.history import strikes

        with self._command() as context:
            number = None if entry is None else find_undone(context.view, entry)
            strikes.redo(context.transaction, context.carry_out, number)
            return _strike(context, reason)

    @command('S3 --reason "the ambush was seen"', who=PARTICIPANT, stale=Part.OUTCOME, retrial="outcome")
    def dispute(
        self, scenario: ScenarioName, *, reason: Reason, by: Annotated[str | None, Param("Who objects.", "WHO")] = None
    ) -> results.ScenarioReceipt:
        """Mark a resolution as contested. Nothing else changes."""
        with self._command() as context:
            s, why = context.scenario(scenario), limits.text(reason, "reason")
            outcomes.dispute(context.draft, s, why, context.speaker(by, s))
            return scenario_receipt(s, context.finish(why))

    @command('S3 --reason "the sentry was asleep"', stale=Part.OUTCOME, retrial="outcome")
    def uphold(self, scenario: ScenarioName, *, reason: Reason) -> results.ScenarioReceipt:
        """End a dispute with the outcome intact."""
        with self._command() as context:
            s, why = context.scenario(scenario), limits.text(reason, "reason")
            outcomes.uphold(context.draft, s, why)
            return scenario_receipt(s, context.finish(why))

    @reading("S3 --lower-rest", who=FACILITATOR)
    def impact(
        self,
        target: Act,
        *,
        keep: Keep = (),
        lower: Lower = (),
        strike: Struck = (),
        lower_rest: LowerRest = False,
        keep_rest: KeepRest = False,
    ) -> results.Impact:
        """Show what rests on a battle or an entry, and what striking it would change. It stores nothing."""
        from campaign.history.strikes import weigh_overturn
        from campaign.views.scenarios.impacts import impact_result

        decided = Decisions(acts(keep), acts(lower), acts(strike), lower_rest, keep_rest)
        with self._view() as view:
            number = find_act(view, target)
            return impact_result(view, number, weigh_overturn(view.transaction, number, find_decisions(view, decided)))

    @command(
        'S3 --reason "the ambush was seen" --lower-rest',
        past="today",
        stale=Part.OUTCOME,
        retrial="outside",
        alone=True,
    )
    def overturn(
        self,
        target: Act,
        *,
        reason: Reason,
        keep: Keep = (),
        lower: Lower = (),
        strike: Struck = (),
        lower_rest: LowerRest = False,
        keep_rest: KeepRest = False,
        cascade: Cascade = False,
    ) -> results.Strike:
        """Strike an old battle or entry, and keep the rest of the campaign."""
        from campaign.history import strikes

        deciding = self.acting(
            keep=keep, lower=lower, strike=strike, lower_rest=lower_rest, keep_rest=keep_rest, cascade=cascade
        )
        with deciding._command() as context:
            if means_entry(context.view, target, "S"):
                self._without_a_scenario()
            else:
                context.scenario(str(target))
                context.go(Destination())
            number, why = find_act(context.view, target), limits.text(reason, "reason")
            decisions = find_decisions(context.view, context.acting.decided)
            strikes.overturn(context.transaction, context.carry_out, number, decisions)
            return _strike(context, why)

    @reading("--rules lethal", who=FACILITATOR, long=True)
    def audit(
        self,
        *,
        rules: Annotated[
            Location | None, Param("Judge by this rulebook, not each one's own.", "RULES", source=True)
        ] = None,
    ) -> results.Audit:
        """Judge old resolutions again. List those that stand only by ruling, and those that would differ."""
        from campaign.history.audit import audit
        from campaign.views.scenarios.impacts import shortfalls

        rulebook = load_rulebook(rules) if rules else None
        with self._view() as view:
            judged, differences = 0, list[results.Difference]()
            for scenario, reason in audit(view.transaction, rulebook):
                judged += 1
                if reason:
                    differences.append({"id": scenario, "name": view.name(scenario), "reason": view.spell(reason)})
            differences.sort(
                key=lambda each: view.timeline.story.place(
                    fought(view.transaction, view.timeline, view.transaction.scenario(each["id"]))
                )
            )
            return {
                "rules": rulebook.name if rulebook else None,
                "judged": judged,
                "short": shortfalls(view),
                "differences": differences,
            }

    @reading("--seal E412:9f3c1a7be04d", who=FACILITATOR, document=False, long=True, alone=True)
    def verify(
        self, *, seal: Annotated[str | None, Param("A seal that somebody holds, from a dispatch.", "E:SEAL")] = None
    ) -> results.Verification:
        """Check the seals, and the working tables against the history."""
        from campaign.history import verify

        held = None if seal is None else verify.read_seal(seal)
        with self._view() as view:
            transaction = view.transaction
            entry, problem = verify.first_bad_entry(transaction) or verify.cut_short(transaction) or (None, None)
            problem = (
                problem
                or (verify.held_seal_problem(transaction, *held) if held else None)
                or verify.derived_problem(transaction)
            )
            return {
                "ok": problem is None,
                "entries": transaction.head,
                "seal": None if entry else shortened(transaction.head, transaction.journal.head.seal),
                "matched": f"E{held[0]}:{held[1]}" if held and not problem else None,
                "first_bad": f"E{entry}" if entry else None,
                "problem": problem.message if problem else None,
                "hint": problem.hint if problem else None,
            }

    @reading("", who=FACILITATOR, document=False, alone=True)
    def rebuild(self) -> results.Rebuilt:
        """Make the working tables again from the history."""
        from campaign.store.rebuild import rebuild

        with self._view(write=True) as view:
            rebuild(view.transaction)
            rebuilt: results.Rebuilt = {"entries": view.transaction.head}
        self._store.kept.clear()
        return rebuilt


def _strike(context: CommandContext, reason: str | None) -> results.Strike:
    events = context.draft.events
    strike = events[0]
    assert isinstance(strike, Strike)
    ruled = isinstance(strike, Ruling) and (strike.struck_outright, strike.kept, strike.lowered)
    struck, kept, lowered = ruled or (strike.struck, (), ())
    return {
        "struck": [f"E{number}" for number in struck],
        "restored": [f"E{number}" for number in strike.restored],
        "kept": [f"E{number}" for number in kept],
        "lowered": [f"E{number}" for number in lowered],
        "reopened": [event.scenario for event in events if isinstance(event, ScenarioReopened)],
        **receipt(context.finish(limits.optional_text(reason, "reason"))),
    }
