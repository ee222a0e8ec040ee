"""What is closed to a winner who settles, although the rating allows it."""

from collections.abc import Iterable

from campaign.views.visibility.viewer_filter import ViewerFilter
from combat.effects import ON_ASSETS, Effect
from combat.events import ScenarioResolved

# An effect's kind, and its target if it has one.
Choice = tuple[str, str | None]


def ruled_out(view: ViewerFilter, scenario: str, by: str) -> set[Choice]:
    """List what an amendment or a retrial took from a win. A player can't choose it again, but a facilitator can."""
    outcome = view.ledger.scenario(scenario).outcome
    if view.viewer is None or not (outcome and outcome.replaces):
        return set()
    entries = view.transaction.entries([outcome.entry, *outcome.replaces])
    now, *earlier = filter(None, (entry.first(ScenarioResolved) for entry in entries))
    if now.request.lowered:  # it lost only what was out of reach, and its winner chooses afresh
        return set()
    dropped = _choices(e for old in earlier for win in old.wins if win.by == by for e in win.effects)
    return dropped - _choices(e for win in now.wins if win.by == by for e in win.effects)


def closed_choices(view: ViewerFilter, scenario: str, by: str) -> set[Choice]:
    """List what a form must not offer: whatever is ruled out, and what the win has done to someone or something."""
    outcome = view.ledger.scenario(scenario).outcome
    done = [e for win in outcome.wins if win.by == by for e in outcome.done_by(win)] if outcome else []
    return ruled_out(view, scenario, by) | {(e.kind, e.target) for e in done if e.target}


def _choices(effects: Iterable[Effect]) -> set[Choice]:
    """To take an Asset and to destroy it go together."""
    return {(kind, e.target) for e in effects for kind in (ON_ASSETS if e.kind in ON_ASSETS else [e.kind])}
