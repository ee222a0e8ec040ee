"""Judge a recorded entry again, on the ledger just before it in some version of the history."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.ledger.events import SecretConcealed, SecretRevealed
from campaign.ledger.ledger import Ledger
from campaign.play.checks import check
from campaign.play.draft import Draft
from campaign.play.outcomes import check_settlement
from campaign.play.resolutions import judge, working
from combat.events import PoolsCounted, ScenarioResolved, WinSettled
from combat.facts import Event
from combat.refusal import Refusal, named


class Judgement(NamedTuple):
    """What judging an entry again found. `missing` is a thing that the entry names and that does not exist.

    `gone` is a struck entry that it rests on, and `cause` the entry that stands as its stated cause.
    `pools`, `balance` and `resolved` are for resolutions, and `handover` is what a succession would pass.
    """

    refusals: tuple[str, ...] = ()
    missing: str | None = None
    gone: int | None = None
    cause: int | None = None
    pools: PoolsCounted | None = None
    balance: int = 0
    resolved: ScenarioResolved | None = None
    handover: tuple[Event, ...] = ()

    def refused(self, why: str) -> "Judgement":
        return self._replace(refusals=(*self.refusals, why))

    @property
    def totals(self) -> object:
        return self.balance, {c.by: (c.pursuing, c.preventing) for c in (self.pools.counts if self.pools else ())}

    @property
    def margins(self) -> object:
        return {c.by: c.margin for c in (self.pools.counts if self.pools else ())}


def substance(resolved: ScenarioResolved | None) -> object:
    """What a resolution achieved, without how the pools were made up."""
    if resolved is None:
        return None
    wins = {win.by: (win.target, win.text, win.rating, win.effects) for win in resolved.wins}
    return wins, resolved.effects, set(resolved.spent)


def rejudge(before: Ledger, entry: int, because: int | None, events: Sequence[Event]) -> Judgement:
    draft, result = Draft(before, entry, lambda _: 0), Judgement()
    effects_follow = False
    if isinstance(events[0], SecretConcealed):
        return result
    if because:
        cause = before.successor(because)
        result = (
            Judgement(cause=cause)
            if cause
            else Judgement((f"Its stated cause, E{because}, no longer stands.",), gone=because)
        )
    # A scenario's Liens are revealed with it only as far as they are there.
    for event in events[:1] if isinstance(events[0], SecretRevealed) else events:
        needed = (thing for thing in event.things() if not (event.creates and thing == event.subject))
        if missing := next((thing for thing in needed if draft.get(thing) is None), None):
            return Judgement((f"It names {named(missing)} ({missing}), which would not exist.",), missing=missing)
        for answered in event.answers():
            if not (draft.successor(answered) if isinstance(event, WinSettled) else draft.stands(answered)):
                result = result.refused(f"It answers E{answered}, which no longer stands.")._replace(gone=answered)
        try:
            if isinstance(event, ScenarioResolved):
                scenario = draft.scenario(event.scenario)
                pools = working(draft, scenario, entry - 1, event.request)
                result = result._replace(pools=pools, balance=scenario.balance)
                if scenario.outcome:
                    raise Refusal(f"It was resolved again, in E{entry}: undo that first.", "", code="wrong_state")
                result = result._replace(resolved=judge(draft, scenario, pools, event.request))
            elif isinstance(event, WinSettled):
                check_settlement(event, draft)
            elif not effects_follow:
                check(event, draft)
        except Refusal as refusal:
            result = result.refused(refusal.message)
        effects_follow = effects_follow or isinstance(event, ScenarioResolved | WinSettled)
        draft.add(event)
    return result
