"""Scenarios: opening, declaring, the pools, and the mechanical resolution."""

from typing import Unpack

from campaign import results
from campaign.api.base import Base
from campaign.api.context import Desk, Names, several
from campaign.api.effects import read_effects
from campaign.ledger import limits
from campaign.play import advantages, checks, declarations, fights, mediation, outcomes, pool_counts, resolutions
from campaign.views.lookup import find_entry
from combat.counts import Request
from combat.effects import Effects
from combat.refusal import Refusal


class Fighting(Base):
    def open(
        self,
        scale: str,
        title: str | None = None,
        *,
        world: str | None = None,
        under: str | None = None,
        secret: bool = False,
    ) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            return desk.scenario_receipt(_open(desk, scale, title, world, under, secret))

    def declare(
        self,
        scenario: str,
        text: str,
        *,
        by: Names,
        against: Names,
        rating: int | None = None,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        """The first of `by` is the declarer, and the first of `against` the target."""
        with self._writing(players=True) as desk:
            s, pursuers, targets = desk.scenario(scenario), _pursuers(desk, by), desk.group(against)
            wanted = read_effects(desk, effects, None, targets)
            declarations.declare(desk.draft, s, limits.text(text, "win condition"), pursuers, targets, rating, wanted)
            return desk.scenario_receipt(s)

    def fight(
        self,
        scale: str,
        text: str,
        *,
        by: Names,
        against: Names,
        rating: int | None = None,
        agreed: bool = False,
        use: Names = (),
        title: str | None = None,
        world: str | None = None,
        under: str | None = None,
        secret: bool = False,
        **effects: Unpack[Effects],
    ) -> results.ScenarioReceipt:
        """Open, declare and resolve at once. If the margin falls short, the scenario stays open."""
        with self._writing() as desk:
            text, pursuers, targets = (limits.text(text, "win condition"), _pursuers(desk, by), desk.group(against))
            wanted = read_effects(desk, effects, next(iter(pursuers), None), targets)
            s = _open(desk, scale, title, world, under, secret)
            for asset in several(use):
                advantages.use(
                    desk.draft, s, desk.find(asset, "A", lambda a: getattr(a, "holder", None) in pursuers + targets)
                )
            (fights.declare_deal if agreed else declarations.declare)(
                desk.draft, s, text, pursuers, targets, rating, wanted
            )
            desk.commit()
            if agreed:
                fights.accept_deal(desk.draft, s, pursuers[0])
            else:
                fights.resolve_if_met(desk.draft, s)
            return desk.scenario_receipt(s)

    def join(
        self, scenario: str, who: str, *, for_: str | None = None, against: str | None = None
    ) -> results.ScenarioReceipt:
        """`for_` or `against` names the declarer of the win condition."""
        with self._writing(players=True) as desk:
            if bool(for_) == bool(against):
                raise Refusal(
                    "A character joins one pool at a time.", "Give either --for DECLARER or --against DECLARER."
                )
            s, declarer = desk.scenario(scenario), desk.who(for_ or against or "")
            declarations.join(desk.draft, s, desk.own(who), declarer, "for" if for_ else "against")
            return desk.scenario_receipt(s)

    def leave(self, scenario: str, who: str) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            declarations.leave(desk.draft, s := desk.scenario(scenario), desk.own(who))
            return desk.scenario_receipt(s)

    def advantage(self, scenario: str, who: str, reason: str, *, points: int = 1) -> results.ScenarioReceipt:
        with self._writing() as desk:
            s = desk.scenario(scenario)
            advantages.advantage(desk.draft, s, desk.who(who), limits.text(reason, "reason"), limits.points(points))
            return desk.scenario_receipt(s)

    def claim(self, scenario: str, who: str, reason: str, *, points: int = 1) -> results.ScenarioReceipt:
        """An advantage that counts once an opponent or a facilitator confirms it."""
        with self._writing(players=True) as desk:
            s = desk.scenario(scenario)
            advantages.claim(desk.draft, s, desk.own(who), limits.text(reason, "reason"), limits.points(points))
            return desk.scenario_receipt(s)

    def confirm(self, scenario: str, claim: str | int, *, by: str | None = None) -> results.ScenarioReceipt:
        return self._answer_claim(scenario, claim, by, confirmed=True)

    def decline(self, scenario: str, claim: str | int, *, by: str | None = None) -> results.ScenarioReceipt:
        return self._answer_claim(scenario, claim, by, confirmed=False)

    def _answer_claim(
        self, scenario: str, claim: str | int, by: str | None, confirmed: bool
    ) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            s = desk.scenario(scenario)
            advantages.answer_claim(desk.draft, s, find_entry(desk.lens, claim), desk.speaker(by, s), confirmed)
            return desk.scenario_receipt(s)

    def use(self, scenario: str, asset: str) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            advantages.use(desk.draft, s := desk.scenario(scenario), _own_asset(desk, s, asset))
            return desk.scenario_receipt(s)

    def withhold(self, scenario: str, asset: str) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            advantages.withhold(desk.draft, s := desk.scenario(scenario), _own_asset(desk, s, asset))
            return desk.scenario_receipt(s)

    def resolve(self, scenario: str, *, only: Names = (), stalemate: bool = False) -> results.ScenarioReceipt:
        with self._writing() as desk:
            s, picked = checks.in_play(desk.books, desk.scenario(scenario)).id, tuple(desk.group(only))
            if picked and stalemate:
                raise Refusal("A stalemate achieves nobody's win condition.", "Give either --only or --stalemate.")
            resolutions.resolve(desk.draft, s, Request(method="stalemate" if stalemate else "mechanical", only=picked))
            return desk.scenario_receipt(s)

    def go_ahead(self, scenario: str, *, by: str, seen: str | None = None) -> results.ScenarioReceipt:
        """Consent to the mechanical resolution, which follows once each pool has. For `seen`, see `accept`."""
        with self._writing(players=True) as desk:
            mediation.go_ahead(desk.draft, s := desk.scenario(scenario), desk.own(by), seen)
            return desk.scenario_receipt(s)

    def settle(self, scenario: str, *, by: str | None = None, **effects: Unpack[Effects]) -> results.ScenarioReceipt:
        with self._writing(players=True) as desk:
            s = desk.scenario(scenario)
            win = outcomes.winner(desk.books.scenario(s), desk.who(by) if by else None)
            outcomes.settle(desk.draft, s, desk.own(win.by), read_effects(desk, effects, win.by, win.preventers))
            return desk.scenario_receipt(s)


def _open(desk: Desk, scale: str, title: str | None, world: str | None, under: str | None, secret: bool) -> str:
    scale = limits.word(scale, "scale")
    desk.books.rulebook_in_force.ladder(scale)
    if desk.lens.viewer == frozenset():
        raise Refusal("Only a player with a character can open a scenario.", "Ask a facilitator.")
    name = limits.name(title, "title") if title and title.strip() else None
    opener = min(desk.lens.viewer) if desk.lens.viewer else None
    return declarations.open_scenario(
        desk.draft, scale, name, desk.maybe(world, "W"), desk.maybe(under, "L"), secret, opener
    )


def _pursuers(desk: Desk, by: Names) -> list[str]:
    return list(dict.fromkeys(map(desk.own, several(by))))


def _own_asset(desk: Desk, scenario: str, name: str) -> str:
    state = desk.books.scenario(scenario)
    asset = desk.find(name, "A", lambda a: getattr(a, "holder", None) in state.participants)
    then = pool_counts.judging_ledger(desk.books, state)
    desk.own((then if then.get(asset) else desk.books).asset(asset).holder)
    return asset
