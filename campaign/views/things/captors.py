"""Find who holds a prisoner, or did any other harm. It is read from the entry, so harms of any age have an author."""

from collections.abc import Collection

from campaign.ledger.events import CharacterHarmed
from campaign.ledger.things import Character
from campaign.store.journal.entry import Entry
from campaign.views.visibility.known_things import SOMETHING
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.consent import opponents_of
from combat.effects import Effect
from combat.events import ScenarioResolved, WinSettled
from combat.scenario import Scenario


def captor(view: ViewerFilter, prisoner: Character) -> str | None:
    if "captured" not in prisoner.conditions or prisoner.captured_in is None:
        return None
    entry = view.transaction.entry(prisoner.captured_in)
    if isinstance(entry.act, CharacterHarmed):
        return entry.act.captor if view.sees_whole(entry) else None
    return author(view, entry, ["capture"], prisoner.id, prisoner.id)


def author(
    view: ViewerFilter, entry: Entry, kinds: Collection[str], target: str | None, victim: str | None
) -> str | None:
    """Find who brought about an effect of these kinds: the winner who declared it, or else the other party."""

    def fits(effect: Effect) -> bool:
        return effect.kind in kinds and target in (effect.target, SOMETHING)

    if not view.sees_whole(entry):
        return None
    if (resolved := entry.first(ScenarioResolved)) is None:
        return settled.by if (settled := entry.first(WinSettled)) else None
    if winner := next((win.by for win in resolved.wins if any(map(fits, win.effects))), None):
        return winner
    scenario, effect = view.state(resolved.scenario), next(filter(fits, resolved.effects), None)
    stated = resolved.request.actor, resolved.request.counterpart
    parties = [who for who in (effect.parties(*stated) if effect else ()) if who and who != victim]
    opponents = opponents_of(scenario, victim) if victim and isinstance(scenario, Scenario) else ()
    return next((who for who in parties if who in opponents), next(iter(parties), None))
