"""Compare two judgements of one entry, and put the difference into words."""

from collections.abc import Callable
from typing import Literal

from campaign.play.rejudging import Judgement, substance
from campaign.store.entry import Entry
from combat.counts import Line
from combat.events import PoolsCounted, ScenarioResolved
from combat.refusal import listing, named

Verdict = Literal["broken", "review", "holds"]


def verdict(
    entry: Entry,
    today: Judgement,
    changed: Judgement,
    kept: Callable[[], bool],
    formerly: Callable[[], Judgement | None],
) -> Verdict | None:
    """Only differences count: a flaw that the entry has today, or had when it last stood, marks nothing."""
    resolved = entry.first(ScenarioResolved)

    def shares_the_flaw(other: Judgement | None) -> bool:
        if other is None or (other.refusal, substance(other.resolved)) != (
            changed.refusal,
            substance(changed.resolved),
        ):
            return False
        return other.totals == changed.totals or (changed.refusal is None and not kept())

    sound = changed.refusal is None and substance(changed.resolved) == substance(resolved)
    if changed.missing or not (sound or shares_the_flaw(today) or shares_the_flaw(formerly())):
        return "broken"
    if resolved is None:
        return None
    if resolved.request.method == "mechanical":
        return "holds" if today.margins != changed.margins else None
    return "review" if today.totals != changed.totals else None


def reason(entry: Entry, today: Judgement, changed: Judgement, finding: Verdict) -> str:
    resolved = entry.first(ScenarioResolved)
    mechanical = resolved is not None and resolved.request.method == "mechanical"
    sums = _arithmetic(today, changed, mechanical)
    if finding != "broken":
        return sums or "its pools would be made up otherwise"
    if changed.refusal:
        counts = changed.pools.counts if changed.pools else ()
        fell_short = mechanical and sums and changed.refusal.startswith("“") and not any(c.met for c in counts)
        return sums if fell_short else changed.refusal.removesuffix(".")
    return "; ".join(filter(None, (sums, _other_outcome(resolved, changed.resolved))))


def _arithmetic(today: Judgement, changed: Judgement, mechanical: bool) -> str:
    if today.balance != changed.balance:
        return f"balance {today.balance} → {changed.balance}"
    if not today.pools or not changed.pools:
        return ""
    old, parts, causes = ({count.by: count for count in today.pools.counts}, [], _causes(today.pools, changed.pools))
    for new in changed.pools.counts:
        was = old.get(new.by)
        whose = f"{named(new.by)}'s " if len(old) > 1 else ""
        if was and mechanical and was.margin != new.margin:
            needed = "it is unrated" if new.rating is None else f"needed {new.rating}"
            parts.append(f"{whose}margin {was.margin} → {new.margin}{causes}; {needed}")
        elif was and not mechanical and (was.pursuing, was.preventing) != (new.pursuing, new.preventing):
            pools = f"{was.pursuing} against {was.preventing} → {new.pursuing} against {new.preventing}"
            parts.append(f"{whose}pools {pools}{causes}")
    return "; ".join(parts)


def _causes(today: PoolsCounted, changed: PoolsCounted) -> str:
    """What would no longer count, and what newly would."""

    def counted(pools: PoolsCounted) -> dict[tuple[str, Line], str]:
        return {
            (tally.character, line): named(line.asset) if line.asset else f"“{line.reason}”"
            for tally in pools.tallies
            for line in tally.lines
            if tally.admitted and line.points and not line.excluded
        }

    old, new = counted(today), counted(changed)
    gained = {
        label: f"{label} ({line.points:+} to {named(who)})"
        for (who, line), label in new.items()
        if (who, line) not in old
    }
    lost = [label for key, label in old.items() if key not in new and label not in gained]
    clauses = [
        f" {word} {listing(labels)}" for word, labels in (("without", lost), ("with", gained.values())) if labels
    ]
    return " and".join(clauses)


def _other_outcome(recorded: ScenarioResolved | None, judged: ScenarioResolved | None) -> str:
    if recorded is None or judged is None:
        return ""
    if set(recorded.spent) != set(judged.spent):
        return f"it would spend {listing(map(named, judged.spent)) or 'nothing'}"
    return f"it would achieve {achievements(judged)}"


def achievements(resolved: ScenarioResolved) -> str:
    wins = [
        f"“{win.text}” at {win.rating}" + (f" ({listing(e.words for e in win.effects)})" if win.effects else "")
        for win in resolved.wins
    ]
    return listing([*wins, *(effect.words for effect in resolved.effects)]) or "nothing"
