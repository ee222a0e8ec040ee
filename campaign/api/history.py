"""Checking the past, and changing it."""

from campaign import results
from campaign.api.base import Base, Location
from campaign.api.context import Acts, Desk
from campaign.api.rulebook_files import load_rulebook
from campaign.ledger import limits
from campaign.play import outcomes
from campaign.store.entry import EntriesOverturned, Strike
from campaign.store.seals import shortened
from campaign.views.lookup import find_act, find_undone
from campaign.views.viewer_filter import Lens
from combat.events import ScenarioReopened


class Revising(Base):
    def undo(self, entry: str | int | None = None, *, reason: str | None = None) -> results.Strike:
        """Strike the latest standing command, or an older entry if nothing would break."""
        from campaign.history import strikes

        self._outside_a_batch("undo")
        with self._writing() as desk:
            strikes.undo(desk.books, desk.draft, None if entry is None else find_act(desk.lens, entry))
            return _strike(desk, limits.optional_text(reason, "reason"))

    def redo(self, entry: str | int | None = None, *, reason: str | None = None) -> results.Strike:
        from campaign.history import strikes

        self._outside_a_batch("redo")
        with self._writing() as desk:
            strikes.redo(desk.books, desk.draft, None if entry is None else find_undone(desk.lens, entry))
            return _strike(desk, limits.optional_text(reason, "reason"))

    def dispute(self, scenario: str, *, reason: str, by: str | None = None) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            s, why = desk.scenario(scenario), limits.text(reason, "reason")
            outcomes.dispute(desk.draft, s, why, desk.speaker(by, s))
            return desk.scenario_receipt(s, why)

    def uphold(self, scenario: str, *, reason: str) -> results.ScenarioReceipt:
        with self._writing() as desk:
            s, why = desk.scenario(scenario), limits.text(reason, "reason")
            outcomes.uphold(desk.draft, s, why)
            return desk.scenario_receipt(s, why)

    def impact(self, target: str | int, *, keep: Acts = ()) -> results.Impact:
        """What rests on a scenario's resolution, or on an entry. It stores nothing."""
        from campaign.history.strikes import weigh_overturn
        from campaign.views.history import impact_result

        with self._looking(players=False) as lens:
            number, kept = find_act(lens, target), _acts(lens, keep)
            return impact_result(lens, number, weigh_overturn(lens.books, number, kept), kept)

    def overturn(
        self, target: str | int, *, reason: str, keep: Acts = (), strike: Acts = (), cascade: bool = False
    ) -> results.Strike:
        """Each broken dependant must be kept or struck. `cascade` strikes all that are not kept."""
        from campaign.history import strikes

        self._outside_a_batch("overturn")
        with self._writing() as desk:
            lens, why = desk.lens, limits.text(reason, "reason")
            strikes.overturn(
                desk.books, desk.draft, find_act(lens, target), _acts(lens, keep), _acts(lens, strike), cascade
            )
            return _strike(desk, why)

    def audit(self, *, rules: Location | None = None) -> results.Audit:
        """Judge every standing mechanical resolution and plain scene again, by its own rules or others."""
        from campaign.history.audit import audit

        rulebook = load_rulebook(rules) if rules else None
        with self._looking(players=False) as lens:
            judged, differences = 0, list[results.Difference]()
            for scenario, reason in audit(lens.books, rulebook):
                judged += 1
                if reason:
                    differences.append({"id": scenario, "name": lens.name(scenario), "reason": lens.spell(reason)})
            return {"rules": rulebook.name if rulebook else None, "judged": judged, "differences": differences}

    def verify(self, *, seal: str | None = None) -> results.Verification:
        """Damage is reported in the result, not raised. `seal` is one that somebody holds, from a dispatch."""
        from campaign.history import verify

        held = None if seal is None else verify.read_seal(seal)
        self._outside_a_batch("verify")
        with self._looking(players=False) as lens:
            books = lens.books
            entry, problem = verify.first_bad_entry(books) or verify.cut_short(books) or (None, None)
            problem = (
                problem or (verify.held_seal_problem(books, *held) if held else None) or verify.derived_problem(books)
            )
            return {
                "ok": problem is None,
                "entries": books.head,
                "seal": None if entry else shortened(books.head, books.journal.head.seal),
                "matched": f"E{held[0]}:{held[1]}" if held and not problem else None,
                "first_bad": f"E{entry}" if entry else None,
                "problem": problem.message if problem else None,
                "hint": problem.hint if problem else None,
            }

    def rebuild(self) -> results.Rebuilt:
        """Make the derived tables again from the events. It writes no entry."""
        from campaign.store.derived_tables import rebuild

        self._outside_a_batch("rebuild")
        with self._looking(write=True, players=False) as lens:
            rebuild(lens.books)
            return {"entries": lens.books.head}


def _acts(lens: Lens, names: Acts) -> set[int]:
    return {find_act(lens, name) for name in ([names] if isinstance(names, str) else names)}


def _strike(desk: Desk, reason: str | None) -> results.Strike:
    events = desk.draft.events
    strike = events[0]
    assert isinstance(strike, Strike)
    return {
        "struck": [f"E{number}" for number in strike.struck],
        "restored": [f"E{number}" for number in strike.restored],
        "kept": [f"E{number}" for number in strike.kept] if isinstance(strike, EntriesOverturned) else [],
        "reopened": [event.scenario for event in events if isinstance(event, ScenarioReopened)],
        **desk.receipt(reason),
    }
