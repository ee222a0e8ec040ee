"""Say what a command did, for its receipt. A correction names battles by title, where the log lists its entries."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from campaign import results
from campaign.store.journal.entry import EntriesMoved, EntriesOverturned, EntriesRedone, EntriesUndone, Entry
from campaign.views.history import entries
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.events import ScenarioResolved, TalkCleared
from combat.refusal import listing

_RETOLD = 3
_DONE = {"lower": "lowered", "keep": "kept as it was", "strike": "struck out"}


def summary(view: ViewerFilter, written: Iterable[Entry], affected: Iterable[results.Dependant]) -> str:
    """Tell the entries that a command wrote, and count what was decided about those that it `affected`."""
    counts = Counter(each["decision"] for each in affected)
    decided = listing(f"{n:,} {'is' if n == 1 else 'are'} {done}" for key, done in _DONE.items() if (n := counts[key]))
    told = [*_sentences(view, written), *[f"Of what rested on it, {decided}."] * bool(decided)]
    return " ".join(told) or "It is recorded."


def _sentences(view: ViewerFilter, written: Iterable[Entry]) -> Iterator[str]:
    return filter(None, (_sentence(view, entry) for entry in written))


def _sentence(view: ViewerFilter, entry: Entry) -> str:
    match entry.events[0]:
        case EntriesUndone(struck=struck):
            return f"Taken back: {_retold(view, struck)}"
        case EntriesRedone(restored=restored):
            return f"Put back: {_retold(view, restored)}"
        case EntriesOverturned(overturned=number):
            if lost := view.transaction.entry(number).first(ScenarioResolved):
                return f"The outcome of “{view.name(lost.scenario)}” is overturned."
            return f"Overturned: {_retold(view, [number])}"
    if moved := entry.first(EntriesMoved):
        session = entries.session_words(view.timeline.session_at(moved.moves[0].place).number)
        standing = [move.entry for move in moved.moves if view.transaction.stands(move.entry)]
        return f"Moved to {session}: {_retold(view, standing or [moved.moves[0].entry])}"
    if (resolved := entry.first(ScenarioResolved)) and resolved.replaces:
        return f"The outcome of “{view.name(resolved.scenario)}” is corrected."
    only_prepares = entry.first(TalkCleared) and not entry.header.retrial  # the steps of an amendment
    return "" if entry.ruling or only_prepares else entries.summary(view, entry)


def _retold(view: ViewerFilter, numbers: Sequence[int]) -> str:
    """Tell the first few of some earlier entries, and then, in a terminal, give their numbers."""
    told = list(islice(_sentences(view, view.transaction.entries(numbers)), _RETOLD + 1))
    told[_RETOLD:] = ["…"] * (len(told) > _RETOLD)
    more = f" and {len(numbers) - 1:,} more" * (len(numbers) > 1)
    return " ".join([*told, f"(E{numbers[0]}{more})"] if view.terminal else told)
