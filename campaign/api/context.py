"""Carry out one command: place its draft, append it, and weigh what that changed in the past."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from campaign.api.acting import Acting, WouldStore
from campaign.api.declarations import RUNNING
from campaign.api.names import NameLookup
from campaign.api.receipts import Stored
from campaign.api.stranded_links import warning_of_stranded_links
from campaign.dependants import AS_IF_STRUCK
from campaign.history import places
from campaign.history.decisions import Decisions
from campaign.history.places import Destination
from campaign.play import ledger, policy, versions
from campaign.play.draft import Draft
from campaign.store.journal.entry import Entry
from campaign.store.story.order import AT_THE_END, Gap
from campaign.views.dispatches.wording_choice import with_turn_and_memory
from campaign.views.history import difference
from campaign.views.visibility import lookup
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.events import ScenarioResolved
from combat.facts import Event
from combat.refusal import Refusal, named
from combat.spelling import action, flag

if TYPE_CHECKING:
    from campaign.history.impact import Impact


class CommandContext(NameLookup):
    """The `draft` reads the ledger at the place where its entry will go."""

    def __init__(self, view: ViewerFilter, acting: Acting, in_a_batch: bool = False) -> None:
        self.view, self.transaction, self.acting = view, view.transaction, acting
        self.impact: Impact | None = None
        self._in_a_batch = in_a_batch
        self._because = lookup.find_cause(view, acting.because) if acting.because else None
        self._written: list[Entry] = []
        self._warnings: list[str] = []
        self._first_entry = view.transaction.head + 1
        if acting.is_placed or any(acting.decided):
            policy.check_facilitator(view.viewer, "change the past")
        if acting.is_placed and RUNNING.get().past == "today":
            raise Refusal(
                f"{action(RUNNING.get().name)} works from today, and can't be placed in the past.",
                f"Run it without {flag('session')} and {flag('after')}.",
                code="invalid_argument",
            )
        gap = AT_THE_END
        if acting.after is not None:
            gap = places.after_entry(self.transaction, lookup.find_act(view, acting.after))
        elif acting.session is not None:
            gap = places.end_of_session(self.transaction.today, acting.session)
        self.go(Destination(gap))

    def go(self, destination: Destination) -> None:
        """Start a draft there."""
        self.destination, self.draft = destination, places.draft_at(self.transaction, destination)
        self.draft.may_resolve = self.view.viewer is None or not destination.gap

    def go_to_its_own_place(self, destination: Destination) -> None:
        """For a command that can go nowhere else. A batch's place is for those of its lines that take one."""
        if self.acting.is_placed and not self._in_a_batch:
            raise Refusal(
                f"This {action(RUNNING.get().name)} has its own place in the story, and can't be given another.",
                f"Run it without {flag('session')} and {flag('after')}.",
                code="invalid_argument",
            )
        self.go(destination)

    def default_cause(self, entry: int | None) -> None:
        self._because = self._because or entry

    def scenario(self, name: str) -> str:
        """The scenario that the command acts on, if the caller may, and if it is still as they saw it.

        The draft moves to wherever that scenario's next step goes.
        """
        state, declared = self.transaction.scenario(lookup.find(self.view, name, "S")), RUNNING.get()
        state = state if declared.retrial == "step" else state._replace(retrial=None)
        if state.retrial or not self.acting.is_placed:
            self.go_to_its_own_place(places.next_step(self.transaction, self.transaction.today, state))
        state = self.draft.scenario(self._existing(state.id))
        policy.check_scenario(declared.who, state, self.view.viewer)
        policy.check_belongs(state.id, self.view.sees_first_hand(state.id))
        if self.acting.seen is not None:
            versions.check_seen(self.draft, state, declared.stale, self.acting.seen)
        return state.id

    def go_all_along(self, thing: str) -> None:
        self.go_to_its_own_place(Destination(places.all_along(self.transaction.today, thing)))

    def edit(self, change: Event, all_along: bool) -> str:
        if all_along:
            timeline, thing = self.transaction.today, change.subject or ""
            self.go_all_along(thing)
            later = (
                each for each in timeline.events(thing) if timeline.counts(each[0]) and not self.draft.stands(each[0])
            )
            ledger.warn_of_later_edits(self.draft, change, later)
        return ledger.edit(self.draft, change)

    def commit(self, reason: str | None = None) -> None:
        """Append the draft as an entry, and start the next. A resolution that replaces another strikes it."""
        draft, destination = self.draft, self.destination
        for thing in {thing for event in draft.events for thing in event.things()} if destination.gap else ():
            self._existing(thing)
        if self._because and self.transaction.story.on_trial.get(self._because) not in (None, destination.retrial):
            raise Refusal(
                f"E{self._because} is a step of an unresolved retrial, so it can't be the cause.",
                "Resolve the retrial first.",
                code="wrong_state",
            )
        if self._because and not draft.stands(self._because):
            raise Refusal(
                f"E{self._because} comes later in the story, so it can't be the cause.",
                "Choose a later place.",
                code="wrong_state",
            )
        resolved = next((event for event in draft.events if isinstance(event, ScenarioResolved)), None)
        if resolved:
            draft.warnings += [
                f"The Lien {named(old.lien)} ({old.lien}) goes with the old outcome." for old in draft.old_liens
            ]
        self._append(reason, self._because, None if resolved else destination.retrial)
        if resolved and destination.replaces:
            from campaign.history import corrections

            retrial = self.transaction.scenario(resolved.scenario).retrial
            self.go(Destination())
            before = replace(self.transaction.story, last=self._first_entry - 1)
            corrections.replace(self.transaction, self.draft, resolved.scenario, destination, before)
            self._append(retrial.reason if retrial else reason)

    def carry_out(self, impact: "Impact") -> Draft:
        """Append the entries that lower a battle or restate an estate, and start the draft that follows them.

        They have no reason: the command's may be a secret from those who know of them.
        """
        self.impact = impact
        for entry in impact.imagined:
            self._store(entry.events, (entry.header.place or ())[:-1], None, entry.header.because)
        self.go(Destination())
        return self.draft

    def _append(self, reason: str | None, because: int | None = None, retrial: int | None = None) -> None:
        draft = self.draft
        with warning_of_stranded_links(self.transaction, draft.events, draft.warnings):
            entry = self._store(draft.events, self.destination.gap, reason or self.acting.reason, because, retrial)
        self._written.append(entry)
        self._warnings += draft.warnings
        self.go(self.destination)

    def _store(
        self, events: Sequence[Event], gap: Gap, reason: str | None, because: int | None, retrial: int | None = None
    ) -> Entry:
        acting, place = self.acting, (*gap, self.transaction.head + 1)
        if acting.trial:
            raise WouldStore
        return self.transaction.append(
            with_turn_and_memory(self.view.public(), events, place, remembers=not acting.imported),
            acting.author,
            reason=reason,
            because=because,
            request_key=acting.request_key,
            gap=gap,
            retrial=retrial,
            imported=acting.imported,
        )

    def finish(self, reason: str | None = None) -> Stored:
        """Append the draft. Unless it is part of a batch, weigh whatever the command has changed in the past."""
        if self.draft.events:
            self.commit(reason)
        stored = Stored(self.view, self._written, self._warnings, self.acting.is_placed)
        if self._in_a_batch:
            return stored
        transaction = self.transaction
        if transaction.story_before and self.impact is None:  # an undo, a redo or an overturn has weighed itself
            from campaign.history import corrections

            decisions = find_decisions(self.view, self.acting.decided)
            self.impact = corrections.conclude(transaction, self.carry_out, transaction.story_before, decisions)
            if self.draft.events:
                self._append(reason)
        before = transaction.end_command()
        if self.impact is None:
            return stored._replace(before=before, difference=difference.between(self.view, before, transaction.story))
        from campaign.views.scenarios.impacts import dependant_results, difference_of

        self._warnings += self.impact.warnings
        if self.impact.undecided:
            self._warnings.append(AS_IF_STRUCK)
        return stored._replace(
            before=before,
            difference=difference_of(self.view, self.impact),
            affected=dependant_results(self.view, self.impact, f"E{transaction.head}"),
            corrects=True,
        )


def find_decisions(view: ViewerFilter, named: Decisions[str | int]) -> Decisions[int]:
    keep, lower, strike = ({lookup.find_act(view, act) for act in acts} for acts in named.given().values())
    return Decisions(keep, lower, strike, named.lower_rest, named.keep_rest, named.cascade)
