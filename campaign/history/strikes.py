"""Undo, redo and overturn. Each is a new entry that lists the entries whose standing it changes."""

from collections.abc import Collection, Iterable
from functools import partial

from campaign.history.corrections import CarryOut, ruled, scenario_of
from campaign.history.decisions import Decisions
from campaign.history.impact import Impact, label, trace
from campaign.history.reopenings import reopen
from campaign.history.weighing import check_decided, lines, weigh
from campaign.ledger.events import SecretConcealed
from campaign.ledger.headings import name_key
from campaign.play.dispatches import issue_dispatch
from campaign.play.retrials import check_no_retrial
from campaign.store.journal.entry import EntriesOverturned, EntriesRedone, EntriesUndone, Entry, EstateRestated
from campaign.store.story.order import Story
from campaign.store.transaction import Transaction
from combat.events import ScenarioResolved
from combat.refusal import Refusal, named
from combat.spelling import action

_IN_THE_WAY = f"First undo or redo what is in the way: {action('log', all=True)} shows what has changed since."


def strikeable(transaction: Transaction, number: int) -> Entry:
    entry = transaction.entry(number)
    if entry.kind == "founding":
        raise Refusal(
            "E1 created the campaign, and is never struck.", f"{action('log')} lists the entries.", code="against_rules"
        )
    if isinstance(entry.act, EstateRestated):
        raise Refusal(
            f"E{number} only keeps the succession E{entry.act.succession} up to date, and is never struck.",
            "Name that, or take back the correction that changed the estate.",
            code="against_rules",
        )
    if entry.kind in ("undo", "redo"):
        opposite = "redo" if entry.kind == "undo" else "undo"
        raise Refusal(
            f"E{number} is the {entry.kind} of other entries, and is never struck.",
            f"{action(opposite)} reverses it.",
            code="against_rules",
        )
    if striker := transaction.struck.get(number):
        raise Refusal(
            f"E{number} is already struck, by E{striker}.",
            f"{action('show', f'E{striker}')} says why.",
            code="wrong_state",
        )
    return entry


def story_after(transaction: Transaction, struck: Iterable[int], restored: Collection[int] = ()) -> Story:
    back = set(restored)
    still = {entry: by for entry, by in transaction.struck.items() if entry not in back}
    return transaction.story_with(still | {entry: entry for entry in struck})


def _story_before(transaction: Transaction, number: int) -> Story:
    """Give what the record said before an entry's command, which may have begun by restating estates."""
    command = transaction.entry(number).header.command
    while transaction.entry(number - 1).header.command == command:
        number -= 1
    return transaction.story_as_of(number - 1)


def latest_command(transaction: Transaction, author: str | None, look_back: bool) -> int:
    """Find the last standing entry of the latest command.

    With an `author` it must be theirs, or is sought further back.
    """
    for entry in transaction.standing_backwards():
        if author is None or name_key(entry.header.author) == name_key(author):
            return entry.number
        if not look_back:
            raise Refusal(
                f"The latest command, E{entry.number}, is {entry.header.author}'s, and you are {author}.",
                f"{action('undo', mine=True)} takes back your own latest, and {action('undo', latest=True)} theirs.",
                code="not_permitted",
            )
    whose = f"No command of {author}'s stands." if look_back else "Only the campaign's creation stands."
    raise Refusal("There is nothing to undo.", whose, code="not_found")


def undo(transaction: Transaction, carry_out: CarryOut, number: int, *, whole: bool) -> Impact:
    """Strike an entry or its `whole` command. A command that struck, kept or moved others always goes whole."""
    entry = strikeable(transaction, number)
    rulings = transaction.entries_of_command(entry.header.command, rulings_only=True)
    targets = transaction.entries_of_command(entry.header.command) if rulings or whole else [entry.number]
    restored = transaction.struck_by(*rulings)
    formerly = partial(_story_before, transaction, targets[0])
    impact = trace(transaction, transaction.story, story_after(transaction, targets, restored), formerly=formerly)
    if impact.broken and not transaction.dry_run:
        name = label(entry)
        if rulings:
            what = "overturn" if entry.kind == "overturn" else "correction"
            raise Refusal(
                f"The {what} E{rulings[-1]} can't be taken back:{lines(transaction, impact.broken)}",
                _IN_THE_WAY,
                code="has_dependants",
            )
        raise Refusal(
            f"Undoing E{entry.number} would break later play:{lines(transaction, impact.broken)}",
            f"{action('impact', name)} shows the whole tree, and {action('overturn', name)} strikes it all the same.",
            code="has_dependants",
        )
    struck, draft = sorted([*targets, *impact.left_out]), carry_out(impact)
    draft.add(EntriesUndone(struck=tuple(struck), restored=tuple(restored)))
    reopen(transaction, draft, struck, impact.timeline, undoing=True)
    return impact


def redo(transaction: Transaction, carry_out: CarryOut, number: int | None) -> Impact:
    undone = undo_to_reverse(transaction, number)
    companions = list(transaction.entries(transaction.struck_by(undone)))
    rulings = {entry.number: entry.ruling for entry in companions if entry.ruling}
    whole = number is None or bool(rulings)
    restored = [entry.number for entry in companions if whole or number in (entry.number, entry.lapses_with)]
    for ruling in rulings.values():
        if isinstance(ruling, EntriesOverturned):
            strikeable(transaction, ruling.overturned)
    listed = transaction.entries([entry for ruling in rulings.values() for entry in ruling.struck])
    again = [each.number for each in listed if transaction.stands(each.number) and not each.first(SecretConcealed)]
    keep = {entry for ruling in rulings.values() for entry in ruling.kept}
    changed, formerly = story_after(transaction, again, restored), _story_before(transaction, undone)
    impact = trace(transaction, transaction.story, changed, Decisions(keep), formerly=lambda: formerly)
    broken = [each for each in impact.broken if each.entry not in keep or not each.keepable]
    if broken and not transaction.dry_run:
        together = f" E{undone} undid it along with other entries, and plain {action('redo')} restores those together."
        hint = _IN_THE_WAY + together * (len(restored) < len(companions))
        raise Refusal(f"E{restored[0]} can't be restored:{lines(transaction, broken)}", hint, code="has_dependants")
    struck, draft = sorted([*again, *impact.left_out]), carry_out(impact)
    draft.add(EntriesRedone(restored=tuple(restored), struck=tuple(struck), overturn=max(rulings, default=None)))
    played_since = transaction.latest_standing() > undone
    as_before = None if played_since else transaction.timeline(formerly)
    reopen(transaction, draft, struck, impact.timeline, as_before=as_before)
    return impact


def undo_to_reverse(transaction: Transaction, number: int | None) -> int:
    """Find the undo that struck an entry or, with no entry, the latest undo that still strikes any."""
    return _latest_undo(transaction) if number is None else _undone_by(transaction, number)


def _latest_undo(transaction: Transaction) -> int:
    for striker in sorted(set(transaction.struck.values()), reverse=True):
        if transaction.entry(striker).kind == "undo":
            return striker
    raise Refusal(
        "There is nothing to redo.", f"{action('log', all=True)} shows what has been undone.", code="not_found"
    )


def _undone_by(transaction: Transaction, number: int) -> int:
    striker = transaction.struck.get(number)
    if striker is None:
        raise Refusal(
            f"E{number} has not been undone.",
            f"{action('log', all=True)} marks the entries that have.",
            code="wrong_state",
        )
    if transaction.entry(striker).kind != "undo":
        raise Refusal(
            f"E{number} was struck by E{striker}, and returns only if that is taken back.",
            f"Use {action('undo', f'E{striker}')}.",
            code="wrong_state",
        )
    return striker


def weigh_overturn(transaction: Transaction, number: int, decisions: Decisions[int]) -> Impact:
    entry = strikeable(transaction, number)
    if entry.ruling:
        what = "an overturn" if entry.kind == "overturn" else "a correction"
        raise Refusal(
            f"E{number} is {what}, which can't itself be overturned.",
            f"Use {action('undo', f'E{number}')}.",
            code="against_rules",
        )
    if concealed := entry.first(SecretConcealed):
        raise Refusal(
            f"E{number} conceals {named(concealed.thing)}, and no correction makes a secret public.",
            f"Use {action('reveal', concealed.thing)}, or {action('undo', f'E{number}')}.",
            code="against_rules",
        )
    return weigh(transaction, transaction.story, story_after(transaction, [number]), decisions)


def overturn(transaction: Transaction, carry_out: CarryOut, number: int, decisions: Decisions[int]) -> Impact:
    impact, entry = weigh_overturn(transaction, number, decisions), transaction.entry(number)
    if resolved := entry.first(ScenarioResolved):
        check_no_retrial(transaction.scenario(resolved.scenario))
    if not transaction.dry_run:
        check_decided(transaction, impact)
    ruling = EntriesOverturned(overturned=number, **ruled(impact, number))
    draft = carry_out(impact)
    draft.add(ruling)
    reopened = reopen(transaction, draft, sorted([number, *impact.left_out]), impact.timeline)
    issue_dispatch(draft, "correction", scenario_of(transaction, entry), reopened)
    return impact
