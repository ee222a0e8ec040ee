"""What would change if some entries were struck or restored.

The answer is defined by judging every later standing entry twice: in today's history, and in the
changed one. This gets the same answer while judging only the entries that touch a thing which
differs between the two.
"""

from collections.abc import Collection, Iterator
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from campaign.history import differences, verdicts
from campaign.ledger.ledger import Ledger
from campaign.play.judgements import Judgement, rejudge
from campaign.store.entry import Entry
from campaign.store.timeline import Timeline
from campaign.store.transaction import Transaction
from combat.events import PoolsCounted, ScenarioResolved


class Dependant(NamedTuple):
    """`id` is a resolution's scenario, or else the entry. `parent` is the change that reached it."""

    entry: int
    id: str
    verdict: verdicts.Verdict
    reason: str
    parent: int
    keepable: bool


def label(entry: Entry) -> str:
    resolved = entry.first(ScenarioResolved)
    return resolved.scenario if resolved else f"E{entry.number}"


class Impact:
    """A broken entry is left out as the replay goes on, unless it is in `keep`.

    Entries in `drop` are left out whatever their verdict. `restore` takes back what `striker` did.
    Afterwards, `affected` lists the dependants and `timeline` is the changed history.
    """

    def __init__(
        self,
        transaction: Transaction,
        strike: Collection[int],
        *,
        keep: Collection[int] = (),
        drop: Collection[int] = (),
        restore: Collection[int] = (),
        striker: int = 0,
        until: int | None = None,
    ) -> None:
        self._transaction, self._striker = transaction, striker
        self._keep, self._drop, self._restore = set(keep), set(drop), set(restore)
        self._struck = (transaction.standing.struck.keys() - self._restore) | set(strike)
        self._seeds = {*strike, *restore}
        self._queue = sorted(self._seeds)
        self._reasons: dict[int, list[str]] = {entry: [] for entry in self._seeds}
        self._causes: dict[str, int] = {}  # a differing thing → the change that made it differ
        self._keys: dict[str, set[str]] = {}  # a differing thing → its keys
        self._marks: dict[str, set[str]] = {}  # a key → the differing things that mark it
        self._spans: dict[str, list[int]] = {}  # a key → when it was first marked, and last unmarked
        self.timeline = transaction.timeline(self._struck)
        self.affected: list[Dependant] = []
        self.left_out: list[int] = sorted(strike)
        while self._queue and self._queue[0] <= (transaction.head if until is None else until):
            number = heappop(self._queue)
            self._visit(number, self._reasons.pop(number))
            transaction.progress("Tracing what rests on it", number, transaction.head)
        self.left_out.sort()

    @property
    def broken(self) -> list[Dependant]:
        return [dependant for dependant in self.affected if dependant.verdict == "broken"]

    def _visit(self, number: int, keys: list[str]) -> None:
        seed = number in self._seeds
        if not seed and (number in self._struck or not any(self._marks[k] or k.startswith("then:") for k in keys)):
            return
        entry = self._transaction.journal.entry(number)
        causes = list(self._causes_reaching(entry, keys))
        if not seed and not causes:
            return
        if entry.kind == "play" and number not in self._struck:
            self._judge(entry, max(causes, default=number))
        changed = seed or number in self._struck
        if changed:
            self._causes[f"E{number}"] = number
            self._mark(f"E{number}", {f"rests:{number}"}, number)
        for thing in {subject for event in entry.events if (subject := event.subject) and subject[0] != "D"}:
            if changed or thing in self._causes:
                self._causes[thing] = number if changed else self._causes[thing]
                today, otherwise = (line.state(thing, number) for line in (self._transaction.today, self.timeline))
                self._mark(thing, differences.keys(thing, today, otherwise, self._transaction.rulebook), number)

    def _causes_reaching(self, entry: Entry, keys: list[str]) -> Iterator[int]:
        for key in keys:
            yield from (self._causes[thing] for thing in self._marks[key])
            if key.startswith("then:") and (pools := entry.first(PoolsCounted)):
                first, last = self._spans[key]
                if first <= pools.judged_at < last:
                    yield first

    def _mark(self, thing: str, keys: set[str], now: int) -> None:
        for key in self._keys.get(thing, set()) - keys:
            self._marks[key].remove(thing)
            self._spans[key][1] = now
        self._keys[thing] = keys
        for key in keys:
            if key not in self._marks:
                self._marks[key], self._spans[key] = set(), [now, now]
                self._schedule(key, now)
            self._marks[key].add(thing)

    def _schedule(self, key: str, now: int) -> None:
        if now >= self._last_that_matters:
            return
        for later in self._transaction.index.touching(key, now):
            if later not in self._reasons:
                heappush(self._queue, later)
            self._reasons.setdefault(later, []).append(key)

    @cached_property
    def _last_that_matters(self) -> int:
        """Nothing after this entry needs judging, which spares a plain undo every look-up."""
        latest = self._transaction.standing.latest(len(self._seeds) + 1)
        return (
            max((entry for entry in latest if entry not in self._seeds), default=0)
            if not self._restore
            else self._transaction.head
        )

    def _judge(self, entry: Entry, cause: int) -> None:
        number, restored = entry.number, entry.number in self._restore
        if entry.lapses_with in self._struck and not restored:
            self._leave_out(number)
            return
        changed = _judged(self.timeline.at(number), entry)
        today = _judged(self._transaction, entry) if not restored else Judgement()
        finding = verdicts.verdict(entry, today, changed, self._precedents(entry))
        if finding is None or (restored and finding != "broken"):
            return
        parent = changed.gone or self._causes.get(changed.missing or "", cause)
        reason = verdicts.reason(entry, today, changed, finding)
        self.affected.append(Dependant(number, label(entry), finding, reason, parent, not changed.missing))
        if number in self._drop or (finding == "broken" and (number not in self._keep or changed.missing)):
            self._leave_out(number)

    def _precedents(self, entry: Entry) -> Iterator[tuple[Judgement, bool]]:
        """How it is judged today, and was before `striker`. A keep that is being cancelled is no precedent."""
        keepers = self._transaction.keepers(entry.number)
        still_kept = any(keeper not in self._struck for keeper in keepers)
        histories = [self._transaction.today.at(self._transaction.head)]
        if entry.number < self._striker:
            histories.append(self._formerly.at(self._striker - 1))
        for history in histories:
            kept = any(map(history.stands, keepers))
            if history.stands(entry.number) and (still_kept or not kept):
                yield _judged(history, entry), kept

    def _leave_out(self, number: int) -> None:
        self._struck.add(number)
        self.left_out.append(number)

    @cached_property
    def _formerly(self) -> Timeline:
        return self._transaction.timeline(self._transaction.journal.struck_as_of(self._striker - 1))


def _judged(history: Ledger, entry: Entry) -> Judgement:
    return rejudge(history.as_of(entry.number - 1), entry.number, entry.header.because, entry.events)
