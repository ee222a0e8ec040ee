"""A correction as the recap, the digest and the book tell it: what was ruled, why, and what it changed."""

from collections.abc import Iterable

from campaign import results
from campaign.store.journal.entry import EntriesMoved, Entry
from campaign.views.dispatches.deeds import name_as_fought
from campaign.views.documents.acts import acts_of
from campaign.views.history import difference, entries
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.events import PoolsCounted, ScenarioResolved
from reports.documents.evening import Ruling


def ruling_of(view: ViewerFilter, entry: Entry) -> Ruling | None:
    """Tell an overturn or a correction, by those of the entries concerned whose act the viewer knows.

    An amendment that reaches later play writes two rulings. The second tells both, and the first is None.
    """
    strike, transaction = entry.ruling, view.transaction
    assert strike

    def known(numbers: Iterable[int]) -> list[Entry]:
        return [each for each in transaction.entries(list(numbers)) if view.sees_whole(each)]

    written = transaction.entries(transaction.entries_of_command(entry.header.command, rulings_only=True))
    parts = {each.number: each.ruling for each in written if each.ruling and each.ruling.about == strike.about}
    if any(number > entry.number and view.sees_entry(number) for number in parts):
        return None
    about, struck = known([strike.about]), known(number for part in parts.values() for number in part.struck)
    main, lowered = _battles(view, about), _battles(view, known(strike.lowered))
    told = Ruling(
        _verb(transaction.entries(sorted({*parts, entry.number})), about[0]) if about else "corrected",
        next(iter(main.values()), ""),
        entries.reason(view, entry) or "",
        struck=tuple(title for s, title in _battles(view, struck).items() if s not in main and s not in lowered),
        lowered=tuple(lowered.values()),
        kept=tuple(_battles(view, known(strike.kept)).values()),
    )
    if strike.difference is not None:
        changes = difference.of_ruling(view, entry)
        return told._replace(changes=tuple(each["text"] for each in changes if _is_news(each, told)))
    undid = dict.fromkeys(act for each in struck for act in acts_of(view, each))
    instead = [act for each in about if told.verb not in ("overturned", "moved") for act in acts_of(view, each)]
    return told._replace(
        undid=tuple(act for act in undid if act not in instead),
        instead=tuple(act for act in instead if act not in undid),
    )


def _is_news(change: results.Change, ruling: Ruling) -> bool:
    """Tell whether a change says more than that a battle lost its outcome, which the ruling's own words do."""
    lost = change["after"] in (None, [], "open") and (ruling.verb == "overturned" or ruling.struck)
    return not (change["id"][0] == "S" and lost)


def _battles(view: ViewerFilter, among: Iterable[Entry]) -> dict[str, str]:
    """Name the scenarios that these entries resolve."""
    resolutions = ((pools.scenario, each) for each in among if (pools := each.first(PoolsCounted)))
    return {scenario: name_as_fought(view, scenario, [entry]) for scenario, entry in resolutions}


def _verb(rulings: Iterable[Entry], about: Entry) -> str:
    resolved = about.first(ScenarioResolved)
    for entry in rulings:
        if entry.kind == "overturn":
            return "overturned"
        if entry.reorders:
            return "moved" if entry.first(EntriesMoved) else "retried"
    return "amended" if resolved and resolved.replaces else "backdated"
