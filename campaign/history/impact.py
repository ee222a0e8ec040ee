"""Find what would change if the story were told otherwise: with entries struck, restored, added or moved.

The answer is defined by judging every later entry twice, in today's story and in the changed one. This gets the
same answer while judging only the entries that touch a thing which differs between the two. It goes along in story
order. At each entry that it visits, it judges the entry, compares the things that the entry changes, and queues the
later entries that could notice any difference.

Where a battle is lowered or an estate passes otherwise, it imagines the entries that say so and goes on from those.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from msgspec.structs import replace

from campaign.history import estates, lowerings, verdicts
from campaign.history.decisions import NO_DECISIONS, Decision, Decisions
from campaign.history.difference import between
from campaign.history.divergence import Divergence
from campaign.ledger.changes import Change
from campaign.ledger.events import CharacterSucceeded
from campaign.play.judgements import Judgement, rejudge
from campaign.store.derived import dependants
from campaign.store.journal.entry import Entry, EstateRestated
from campaign.store.story.order import END, Place, Story, gap_before
from campaign.store.story.timeline import Timeline
from campaign.store.transaction import Transaction
from combat.events import ScenarioEvent, ScenarioResolved
from combat.refusal import Refusal
from combat.scenario import Scenario


class Dependant(NamedTuple):
    """A later entry that a change affects.

    `id` is a resolution's scenario, or else the entry. `parent` is the change that reached it.
    `not_lowerable` says why it can't be lowered. If it can, `lowers_to` is its new rating, or None for a stalemate.
    """

    entry: int
    id: str
    verdict: verdicts.Verdict
    reason: str
    parent: int
    keepable: bool
    not_lowerable: str | None
    lowers_to: int | None
    decision: Decision | None


@dataclass
class Impact:
    """The entries that a change affects, and the `timeline` that results from the one `before` it.

    `left_out` are broken and neither kept nor lowered, or lapse with those. `warnings` come from the lowerings.
    """

    transaction: Transaction
    before: Timeline
    timeline: Timeline
    affected: list[Dependant] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def difference(self) -> tuple[Change, ...]:
        return tuple(between(self.transaction, self.before, self.timeline))

    @property
    def broken(self) -> list[Dependant]:
        return [dependant for dependant in self.affected if dependant.verdict == "broken"]

    @property
    def undecided(self) -> list[Dependant]:
        return [dependant for dependant in self.broken if dependant.decision is None]

    def decided(self, decision: Decision) -> tuple[int, ...]:
        return tuple(dependant.entry for dependant in self.broken if dependant.decision == decision)

    @property
    def imagined(self) -> Sequence[Entry]:
        """The entries that are still to be written, to lower battles and to restate estates."""
        return self.timeline.imagined


def label(entry: Entry) -> str:
    resolved = entry.first(ScenarioResolved)
    return resolved.scenario if resolved else f"E{entry.number}"


def trace(
    transaction: Transaction,
    today: Story,
    changed: Story,
    decisions: Decisions[int] = NO_DECISIONS,
    *,
    formerly: Callable[[], Story] | None = None,
    until: Place = END,
) -> Impact:
    """Find the entries that a changed story affects. A broken one is left out unless it is kept or lowered.

    When a change is taken back, `formerly` gives the story before it was made: a flaw that an entry had then is
    no news. It reads every strike, so it is called only if some entry has a flaw.
    """
    return _Replay(transaction, today, changed, decisions, formerly).run(until)


class _Replay:
    def __init__(
        self,
        transaction: Transaction,
        today: Story,
        changed: Story,
        decisions: Decisions[int],
        formerly: Callable[[], Story] | None,
    ) -> None:
        self._transaction, self._decisions = transaction, decisions
        self._events = transaction.imagining()
        # What the command goes on to write is no part of the story before it.
        self._today = transaction.timeline(replace(today.copy(), last=min(today.last, transaction.head)))
        self._changed = Timeline(self._events, changed.copy())
        self._story_before = formerly
        self._seeds = today.differences(changed, transaction.head)
        self._divergence = Divergence()
        self._queue: list[tuple[Place, int]] = []
        self._reached_by: dict[Place, list[str]] = {}
        self._impact = Impact(transaction, self._today, self._changed)
        self._wills: dict[int, estates.Will] = {}
        # The scenarios that have lost a step because it names something that would not exist.
        self._unfounded: set[str | None] = set()
        # An entry can lie later than its number says only if it was moved there.
        self._earliest_moved_on = min((n for n, place in changed.places.items() if place[0] > n), default=END[0])

    @cached_property
    def _formerly(self) -> Timeline | None:
        return self._transaction.timeline(self._story_before()) if self._story_before else None

    def run(self, until: Place) -> Impact:
        for number in self._seeds:
            for story in (self._today.story, self._changed.story):
                if story.counts(number):
                    self._enqueue(story.place(number), number)
        until = min(until, self._last_to_judge())
        while self._queue and self._queue[0][0] <= until:
            place, number = heappop(self._queue)
            self._visit(place, number, self._reached_by.pop(place))
            self._transaction.progress("Tracing what rests on it", place[0], self._transaction.head)
        self._impact.left_out.sort()
        return self._impact

    def _last_to_judge(self) -> Place:
        """Find the last place that needs judging, so that undoing the latest command needs no look-up."""
        story, latest = self._changed.story, self._transaction.latest_in_story(len(self._seeds) + 1)
        return max(map(story.place, filter(story.counts, {*latest, *self._seeds})), default=())

    def _enqueue(self, place: Place, number: int) -> list[str]:
        if place not in self._reached_by:
            heappush(self._queue, (place, number))
        return self._reached_by.setdefault(place, [])

    def _visit(self, place: Place, number: int, keys: list[str]) -> None:
        reads_from = self._reads_from(number, place) if any(map(dependants.reads_earlier, keys)) else place
        cause, story = self._divergence.latest_cause(keys, reads_from), self._changed.story
        if cause is None and number not in self._seeds:
            return
        entry, already = self._transaction.entry(number), len(self._events.imagined)
        versions = {story.version(number), self._today.story.version(number)} - {number}
        if entry.kind == "play" and story.counts(number) and story.place(number) == place:
            self._judge(entry, cause or number)
        imagined = self._events.imagined[already:]
        is_change = number in self._seeds or not story.counts(number) or bool(imagined)
        self._compare(entry, [*self._transaction.entries(sorted(versions)), *imagined], place, is_change)

    def _reads_from(self, outcome: int, place: Place) -> Place:
        """The earliest place at which a resolution or a settlement may read the ledger, in either story.

        Terms read it as it was when they were proposed, and a settlement or a reopened battle as it was on the day.
        """
        act = self._transaction.entry(outcome).act
        assert isinstance(act, ScenarioEvent)
        for timeline in (self._today, self._changed):
            scenario = timeline.before(outcome).get(act.scenario)
            if isinstance(scenario, Scenario):
                day = scenario.opened if scenario.judged_at is None else scenario.judged_at + 1
                place = min(place, *map(timeline.story.place, (scenario.opened, day)))
        return place

    def _judge(self, entry: Entry, cause: int) -> None:
        number = entry.number
        is_new = not self._today.counts(number)
        if entry.lapses_with in self._changed.story.struck and not is_new:
            self._leave_out(number)
            return
        changed = self._judged(self._changed, entry)
        today = Judgement() if is_new else self._judged(self._today, entry)
        finding = verdicts.verdict(entry, today, changed, self._precedents(entry))
        if finding == "broken" or (finding and not is_new):
            parent = changed.gone or self._divergence.causes.get(changed.missing or "", cause)
            self._decide(entry, finding, verdicts.reason(entry, today, changed, finding), parent, changed)
        if changed.handover != today.handover and self._changed.counts(number):
            self._restate(entry, changed)

    def _decide(self, entry: Entry, finding: verdicts.Verdict, reason: str, parent: int, changed: Judgement) -> None:
        """List an entry as a dependant, and go on as was decided for it."""
        number, name, keepable, broken = entry.number, label(entry), not changed.missing, finding == "broken"
        lowering, obstacle = self._lowering(entry, changed) if broken else (None, "It is not broken.")
        decision = self._decisions.on(number)
        if decision is None and broken and number not in self._seeds:
            decision = self._decisions.on_the_rest(lowering is not None, keepable)
        lowers_to = lowering.outcome.scenario(name).rating if lowering else None
        dependant = Dependant(number, name, finding, reason, parent, keepable, obstacle, lowers_to, decision)
        self._impact.affected.append(dependant)
        if lowering and decision == "lower":
            self._lower(entry, lowering)
        elif decision == "strike" or (broken and not (decision == "keep" and keepable)):
            self._leave_out(number)
            self._unfounded.update(event.subject for event in entry.events if not keepable)

    def _lowering(self, entry: Entry, changed: Judgement) -> tuple[lowerings.Lowering | None, str | None]:
        """Give a broken entry's lowering, or else the reason why it has none."""
        if changed.missing or changed.gone:
            return None, changed.refusals[0]
        if label(entry) in self._unfounded:
            return None, "One of its steps names something that would not exist."
        try:
            return lowerings.lower(self._transaction, self._events, self._changed.before(entry.number), entry), None
        except Refusal as refusal:
            return None, refusal.cause

    def _lower(self, old: Entry, lowering: lowerings.Lowering) -> None:
        story = self._changed.story
        for draft, because in ((lowering.steps, None), (lowering.outcome, old.header.because)):
            gap = gap_before(story.place(old.number))
            story.places[draft.entry] = (*gap, draft.entry)
            self._events.imagine(draft.events, gap, because)
            self._impact.warnings += draft.warnings
        story.struck[old.number] = old.number

    def _restate(self, succession: Entry, changed: Judgement) -> None:
        if changed.handover != self._transaction.stated(succession, self._changed.story):
            restatement = self._events.imagine([EstateRestated(succession=succession.number), *changed.handover])
            self._changed.story.restate(succession.number, restatement.number)

    def _judged(self, timeline: Timeline, entry: Entry) -> Judgement:
        number, before = entry.number, timeline.before(entry.number)
        if not isinstance(entry.act, CharacterSucceeded):
            return rejudge(before, number, entry.header.because, entry.events)
        if number not in self._wills:
            self._wills[number] = estates.will_of(self._transaction, entry, entry.act)
        return estates.judge(before, self._wills[number])

    def _precedents(self, entry: Entry) -> Iterator[tuple[Judgement, bool]]:
        """Judge an entry in each story where it has stood, and say whether it was kept there.

        A cancelled keep is no precedent.
        """
        keepers = self._transaction.keepers(entry.number)
        still_kept = any(map(self._changed.counts, keepers))
        for timeline in filter(None, (self._today, self._formerly)):
            kept = any(map(timeline.counts, keepers))
            if timeline.counts(entry.number) and (still_kept or not kept):
                yield self._judged(timeline, entry), kept

    def _leave_out(self, number: int) -> None:
        self._changed.story.struck[number] = number
        self._impact.left_out.append(number)

    def _compare(self, entry: Entry, versions: Iterable[Entry], place: Place, is_change: bool) -> None:
        """Note how the things that an entry changes, in any of its versions, now differ between the two stories."""
        number, causes = entry.number, self._divergence.causes
        if is_change:
            resolved = entry.first(ScenarioResolved)
            answered = (number, *(resolved.replaces if resolved else ()))
            self._note(f"entry {number}", number, set(map(dependants.resting_on, answered)), place)
        for thing in {event.subject for each in (entry, *versions) for event in each.events if event.subject}:
            if thing[0] != "D" and (is_change or thing in causes):
                today, otherwise = self._today.state(thing, place), self._changed.state(thing, place)
                keys = dependants.keys(thing, today, otherwise, self._transaction.rulebook)
                self._note(thing, number if is_change else causes[thing], keys, place)

    def _note(self, thing: str, cause: int, keys: set[str], now: Place) -> None:
        story = self._changed.story
        for key in self._divergence.note(thing, cause, keys, now):
            for found in self._transaction.possible_dependants(key, after=min(now[0], self._earliest_moved_on) - 1):
                later = story.restatements.get(found, found)
                if story.counts(later) and story.place(later) > now:
                    self._enqueue(story.place(later), later).append(key)
