"""Say what would happen to one character if a fight ended now: by the numbers, or on the terms that are offered."""

from collections.abc import Iterable, Iterator, Sequence

from campaign.ledger.things import WARS, Asset, Lien
from campaign.play import pool_counts
from campaign.views.scenarios.pools import may_settle
from campaign.views.table import at_next_step
from campaign.views.visibility.viewer_filter import ViewerFilter
from combat import consent, mechanics
from combat.counts import Win
from combat.effects import EFFECTS, HARMS, Effect
from combat.refusal import listing
from combat.scenario import Scenario

_THIRD_PERSON = {"are": "is"}


def stakes_for(view: ViewerFilter, scenario: str, who: str, *, you: bool, terms: bool = False) -> list[str]:
    """Say what would happen to someone if a scenario ended by the numbers, or else on its `terms`."""
    stakes = _Stakes(view, scenario, who, you)
    return stakes.on_the_terms() if terms else stakes.by_the_numbers()


class _Stakes:
    """The consequences for `who`, each as a sentence. They are called by their name, unless they are `you`."""

    def __init__(self, view: ViewerFilter, scenario: str, who: str, you: bool) -> None:
        self._view, self._who, self._you = at_next_step(view, scenario), who, you
        self._ledger = self._view.ledger
        self._s: Scenario = self._ledger.scenario(scenario)

    def by_the_numbers(self) -> list[str]:
        s, ladder = self._s, self._ledger.ladder(self._s)
        counts, lines = pool_counts.count(self._ledger, s, self._view.at).counts, []
        for count in counts:
            if not count.met:
                lines.append(f"{self._does(count.by, 'fail')} at “{count.text}”.")
                continue
            (win,) = mechanics.impose(s.id, ladder, counts, [count.by], s.world is not None)
            lines.append(f"{self._does(win.by, 'win')} “{win.text}”.")
            lines += self._effects(win.effects, win.by, win.target, win.preventers)
            lines += self._information(win)
            if self._who in win.preventers and (kinds := may_settle(self._view, s, ladder, win)):
                lines += self._left_to_choose(win, kinds)
        return list(dict.fromkeys([*lines, *self._spent()]))

    def on_the_terms(self) -> list[str]:
        terms, lines = self._s.proposal, list[str]()
        assert terms
        for effect in terms.effects:
            actor, counterpart = effect.parties(terms.by, terms.counterpart)
            losers = consent.opponents_of(self._s, actor or "") or [counterpart or ""]
            lines += self._effects([effect], actor, counterpart, losers)
        unchanged = f"The ledger changes nothing for {self._object(self._who)}."
        return list(dict.fromkeys([*lines, *self._spent()])) or [unchanged]

    def _does(self, who: str | None, verb: str) -> str:
        if self._you and who == self._who:
            return f"You {verb}"
        return f"{self._object(who)} {_THIRD_PERSON.get(verb, verb + 's')}"

    def _object(self, who: str | None) -> str:
        return "you" if self._you and who == self._who else self._view.name(who) if who else "the other side"

    def _effects(
        self, effects: Iterable[Effect], actor: str | None, counterpart: str | None, losers: Sequence[str]
    ) -> Iterator[str]:
        me, view = self._who, self._view
        for effect in view.effects(self._s.id, effects):
            kind, target = effect.kind, effect.target or ""
            state = self._ledger.get(target) if target and view.knows(target) else None
            debtor, creditor = (actor, counterpart) if kind == "owe" else (counterpart, actor)
            if kind in HARMS and target == me:
                yield f"{self._does(me, 'are')} {EFFECTS[kind].label.lower()}."
            elif kind == "capture" and actor == me:
                yield f"{self._does(me, 'take')} {view.name(target)} prisoner."
            elif isinstance(state, Asset) and state.holder == me:
                yield f"{self._does(me, 'lose')} {view.name(target)}."
            elif (kind, me) in (("take", actor), ("yield", counterpart)):
                yield f"{self._does(me, 'gain')} {view.name(target)}."
            elif kind in ("lien", "owe") and me in (debtor, creditor):
                lien = f"the Lien “{effect.title}”" if effect.title else "a Lien"
                yield f"{self._does(debtor, 'owe')} {self._object(creditor)} {lien}."
            elif kind == "fief" and me in (debtor, creditor):
                yield f"{self._does(debtor, 'become')} a Fief, ruled by {self._object(creditor)}."
            elif kind == "rout" and me in losers:
                yield f"{self._does(me, 'are')} routed."
            elif kind == "end_war" and self._s.under:
                yield f"The war “{view.name(self._s.under)}” ends."
            elif isinstance(state, Lien) and me in state.parties:
                tie = "at war in" if state.kind in WARS else "bound by" if state.is_borne_by(me) else "owed"
                yield f"{self._does(me, 'are')} no longer {tie} “{view.name(target)}”."
            elif effect.fate and self._s.world:
                yield f"{view.name(self._s.world)} is left {effect.fate}."

    def _information(self, win: Win) -> Iterator[str]:
        debts = [(win.target, win.by)] * bool(win.informs) + [(win.by, win.target)] * (win.informs == "both")
        for debtor, creditor in debts:
            if self._who in (debtor, creditor):
                yield f"{self._does(debtor, 'owe')} {self._object(creditor)} information."

    def _left_to_choose(self, win: Win, kinds: Sequence[str]) -> Iterator[str]:
        me, harmable = self._object(self._who), not self._ledger.character(self._who).is_faction
        suffered = {effect.kind for effect in win.effects if effect.target == self._who}
        own = {"world_fate": "choose the world's fate", "lien": "impose a Lien"}
        choices = [
            own.get(kind) or EFFECTS[kind].words.format(target=me if kind in HARMS else "an Asset")
            for kind in kinds
            if kind != "world" and (kind not in HARMS or (harmable and suffered.isdisjoint((kind, "kill"))))
        ]
        if choices:
            yield f"{self._view.name(win.by)} may then {listing(choices, 'or')}."

    def _spent(self) -> Iterator[str]:
        for thing, user in self._s.used:
            asset = self._ledger.get(thing) if user == self._who else None
            if isinstance(asset, Asset) and asset.single_use and (asset.holder, asset.status) == (user, "held"):
                yield f"{self._does(user, 'spend')} {self._view.name(thing)}."
