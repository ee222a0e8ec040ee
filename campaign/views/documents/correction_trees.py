"""What a correction struck and kept, each under what it rested on."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.history.decisions import Decisions
from campaign.history.impact import trace
from campaign.store.journal.entry import Entry
from campaign.store.story.order import END, Story
from campaign.store.transaction import Transaction
from campaign.views.documents.sources import ReportSources
from campaign.views.history import entries
from combat.events import ScenarioResolved
from reports.documents.document import Branch, Ref, Tree


def correction_tree(sources: ReportSources, entry: Entry) -> Tree:
    """Arrange what a correction struck and kept as a tree.

    What rested on something undisclosed hangs from whatever that rested on. With no dependants, it is empty.
    """
    view, ruling = sources.view, entry.ruling
    assert ruling
    verdicts = dict.fromkeys(ruling.struck, "struck") | dict.fromkeys(ruling.kept, "kept")
    verdicts |= dict.fromkeys(ruling.lowered, "lowered")
    root = ruling.about
    seen = view.transaction.entries([number for number in verdicts if number != root and view.knows_act(number)])
    matters = {each.number: _matter(sources, each) for each in seen if not each.lapses_with}
    if not matters:
        return Tree([])
    parents = _parents(sources.transaction, entry) if len(matters) > 1 else {}
    children: dict[int, list[int]] = {}
    for number in sorted(matters, key=sources.place, reverse=True):
        parent = next((each for each in _ancestors(parents, number) if each in matters), root)
        children.setdefault(parent, []).append(number)
    matters[root] = _matter(sources, view.transaction.entry(root))
    branches, waiting = [], [(0, root)]
    while waiting:
        depth, number = waiting.pop()
        branches.append(Branch(depth, matters[number], verdicts.get(number, "corrected")))
        waiting += [(depth + 1, child) for child in children.get(number, ())]
    return Tree(branches, alone=True, ids="S")


def _matter(sources: ReportSources, entry: Entry) -> Ref:
    resolved = entry.first(ScenarioResolved)
    if resolved and sources.view.sees_whole(entry):
        return sources.ref(resolved.scenario)
    return Ref(entries.summary(sources.view, entry), f"E{entry.number}")


def _ancestors(parents: dict[int, int], number: int) -> Iterator[int]:
    while parents.get(number, number) != number:
        number = parents[number]
        yield number


def _parents(transaction: Transaction, entry: Entry) -> dict[int, int]:
    """Find what each struck or kept entry rested on.

    That is not stored, so the change is traced again, in the story as it was told then.
    """
    ruling, number = entry.ruling, entry.number
    assert ruling
    command = transaction.entries_of_command(entry.header.command)
    first, dependants = min([number, *command]), set(ruling.struck) - {ruling.about}
    # A lowering is two entries, and the trace works them out again.
    outcomes = (new for old in ruling.lowered for new in transaction.replacements(old) if first < new < number)
    lowerings = {each for outcome in outcomes for each in (outcome - 1, outcome)}

    def story(last: int, restored: set[int]) -> Story:
        """Give the story as told at an entry, but open-ended, since a trace stops at the story's latest entry."""
        told = transaction.story_as_of(last)
        unwritten = {n: n for n in (*told.places, *range(first, number + 1)) if n > last or n in lowerings}
        struck = {each: by for each, by in told.struck.items() if each not in restored}
        return replace(told, struck=struck | unwritten, last=END[0])

    before, after = story(first - 1, set()), story(number, dependants)
    until = max(map(after.place, (*ruling.struck, *ruling.kept)))
    decisions = Decisions(ruling.kept, ruling.lowered, dependants.difference(ruling.lowered))
    impact = trace(transaction, before, after, decisions, until=until)
    return {each.entry: each.parent for each in impact.affected}
