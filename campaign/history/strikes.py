"""Undo, redo and overturn. Each is a new entry that lists the entries whose standing it changes."""

from collections.abc import Collection, Sequence

from campaign.history.impact import Dependant, Impact, label
from campaign.play.draft import Draft
from campaign.play.effects import issue_dispatch
from campaign.store.entry import EntriesOverturned, EntriesRedone, EntriesUndone, Entry
from campaign.store.transaction import Transaction
from combat.events import PoolsCounted, ScenarioOpened, ScenarioReopened
from combat.refusal import Refusal, listing

_LISTED = 20
_IN_THE_WAY = "First undo or redo what is in the way: `myriad log --all` shows what has changed since."


def strikeable(transaction: Transaction, number: int) -> Entry:
    entry = transaction.journal.entry(number)
    if entry.kind == "founding":
        raise Refusal("E1 created the campaign, and is never struck.", "`myriad log` lists the entries.")
    if entry.kind in ("undo", "redo"):
        opposite = "redo" if entry.kind == "undo" else "undo"
        raise Refusal(
            f"E{number} is the {entry.kind} of other entries, and is never struck.", f"`myriad {opposite}` reverses it."
        )
    if striker := transaction.standing.struck.get(number):
        raise Refusal(f"E{number} is already struck, by E{striker}.", f"`myriad show E{striker}` says why.")
    return entry


def undo(transaction: Transaction, draft: Draft, number: int | None) -> None:
    if number is None:
        latest = transaction.standing.latest(1)
        if not latest:
            raise Refusal("There is nothing to undo.", "Only the campaign's creation stands.")
        entry = transaction.journal.entry(latest[0])
        targets = transaction.standing.of_command(entry.header.command)
    else:
        entry, targets = strikeable(transaction, number), [number]
    restored = transaction.standing.struck_by(entry.number) if entry.kind == "overturn" else []
    impact = Impact(transaction, targets, restore=restored, striker=entry.number if restored else 0)
    if broken := impact.broken:
        name = label(entry)
        if entry.kind == "overturn":
            raise Refusal(f"The overturn E{entry.number} can't be taken back:{_lines(broken)}", _IN_THE_WAY)
        raise Refusal(
            f"Undoing E{entry.number} would break later play:{_lines(broken)}",
            f"`myriad impact {name}` shows the whole tree, and `myriad overturn {name}` strikes it all the same.",
        )
    draft.add(EntriesUndone(struck=tuple(impact.left_out), restored=tuple(restored)))
    _reopen(transaction, draft, impact.left_out, walking_back=True)


def redo(transaction: Transaction, draft: Draft, number: int | None) -> None:
    struck = transaction.standing.struck
    if number is None:
        strikers = (transaction.journal.entry(by) for by in sorted(set(struck.values()), reverse=True))
        undone = next((entry.number for entry in strikers if entry.kind == "undo"), None)
        if undone is None:
            raise Refusal("There is nothing to redo.", "`myriad log --all` shows what has been undone.")
        restored = transaction.standing.struck_by(undone)
    else:
        undone = _undone_by(transaction, number)
        companions = transaction.journal.entries(transaction.standing.struck_by(undone))
        restored = [entry.number for entry in companions if number in (entry.number, entry.lapses_with)]
    overturn = transaction.journal.entry(restored[0]).first(EntriesOverturned)
    if overturn:
        strikeable(transaction, overturn.overturned)
    again = [entry for entry in overturn.struck if entry not in struck] if overturn else []
    keep = overturn.kept if overturn else ()
    impact = Impact(transaction, again, keep=keep, restore=restored, striker=undone)
    if broken := [each for each in impact.broken if each.entry not in keep or not each.keepable]:
        alone = len(restored) < len(transaction.standing.struck_by(undone))
        together = f" E{undone} undid it along with other entries, and plain `myriad redo` restores those together."
        raise Refusal(f"E{restored[0]} can't be restored:{_lines(broken)}", _IN_THE_WAY + together * alone)
    draft.add(
        EntriesRedone(
            restored=tuple(restored), struck=tuple(impact.left_out), overturn=restored[0] if overturn else None
        )
    )
    _reopen(transaction, draft, impact.left_out, walking_back=False, redoing=undone)


def _undone_by(transaction: Transaction, number: int) -> int:
    striker = transaction.standing.struck.get(number)
    if striker is None:
        raise Refusal(f"E{number} has not been undone.", "`myriad log --all` marks the entries that have.")
    if transaction.journal.entry(striker).kind != "undo":
        raise Refusal(
            f"E{number} was struck by E{striker}, and returns only if that is taken back.",
            f"Use `myriad undo E{striker}`.",
        )
    return striker


def weigh_overturn(transaction: Transaction, number: int, keep: Collection[int], drop: Collection[int] = ()) -> Impact:
    """The impact of overturning an entry, refusing any decision that does not belong to it."""
    if strikeable(transaction, number).kind == "overturn":
        raise Refusal(f"E{number} is an overturn, which can't itself be overturned.", f"Use `myriad undo E{number}`.")
    impact = Impact(transaction, [number], keep=keep, drop=drop)
    listed = {dependant.entry: dependant for dependant in impact.affected}
    for decided in (*keep, *drop):
        name = label(transaction.journal.entry(decided))
        if decided not in listed:
            raise Refusal(
                f"{name} is not in the impact, so there is nothing to decide about it.",
                "With these decisions it lists: "
                + (listing(d.id for d in impact.affected[:_LISTED]) or "nothing")
                + ".",
            )
        if decided in keep and decided in drop:
            raise Refusal(f"{name} can't be both kept and struck.", "Give it one decision.")
        if decided in keep and not listed[decided].keepable:
            raise Refusal(f"{name} can't be kept. {listed[decided].reason}.", "Strike it, or keep what it names.")
    return impact


def overturn(
    transaction: Transaction, draft: Draft, number: int, keep: Collection[int], strike: Collection[int], cascade: bool
) -> Impact:
    impact = weigh_overturn(transaction, number, keep, strike)
    undecided = [each for each in impact.broken if each.entry not in keep and each.entry not in strike]
    if undecided and not cascade:
        raise Refusal(
            f"What rests on it needs a decision:{_lines(undecided)}",
            "Add --keep ID or --strike ID for each, or --cascade to strike all that are not kept.",
        )
    kept = tuple(each.entry for each in impact.broken if each.entry in keep)
    draft.add(EntriesOverturned(overturned=number, struck=tuple(impact.left_out), restored=(), kept=kept))
    reopened = _reopen(transaction, draft, impact.left_out, walking_back=False)
    about = (getattr(event, "scenario", None) for event in transaction.journal.entry(number).events)
    scenario = next(filter(None, about), None)
    issue_dispatch(draft, "correction", transaction.scenario(scenario) if scenario else None, reopened)
    return impact


def _reopen(
    transaction: Transaction, draft: Draft, struck: Sequence[int], walking_back: bool, redoing: int = 0
) -> tuple[str, ...]:
    """Say on which ledger each scenario that loses its resolution will be judged.

    It is the ledger of its day if other entries stood after it. Its own disputes don't count as
    others, nor do the entries that an undo strikes along with it. When an overturn is redone with
    nothing played since the undo `redoing`, each is judged as it was to be before that undo.
    """
    entries = list(transaction.journal.entries(struck))
    removed = {opened.scenario for entry in entries if (opened := entry.first(ScenarioOpened))}
    latest = transaction.standing.latest(len(struck) + 1)[::-1]
    lapsing, gone = ({entry.number: entry.lapses_with for entry in entries}, set(struck if walking_back else ()))
    latest = [number for number in latest if number not in gone]
    scenarios = []
    formerly = transaction.timeline(transaction.journal.struck_as_of(redoing - 1)).at(redoing - 1) if redoing else None
    for entry in entries:
        if pools := entry.first(PoolsCounted):
            scenarios.append(pools.scenario)
            last = next((number for number in latest if lapsing.get(number) != entry.number), 0)
            then = last > entry.number or pools.judged_at < entry.number - 1
            day = pools.judged_at if then else None
            if formerly and last < redoing:
                day = getattr(formerly.get(pools.scenario), "judged_at", day)
            if pools.scenario not in removed:
                draft.add(ScenarioReopened(scenario=pools.scenario, judged_at=day))
    return tuple(scenarios)


def _lines(dependants: Sequence[Dependant]) -> str:
    more = [f"and {len(dependants) - _LISTED:,} more"] if len(dependants) > _LISTED else []
    return "".join(f"\n  {line}" for line in [*(f"{d.id}: {d.reason}" for d in dependants[:_LISTED]), *more])
