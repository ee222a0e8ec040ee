"""What a win condition or a deal would do, and the rung that it needs."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, get_args

from combat.facts import Fact
from combat.refusal import named
from combat.rulebook import Condition, Ladder, WorldCondition

EffectKind = Literal[
    "hurt", "maim", "critical", "capture", "kill", "take", "destroy", "lien", "fief", "rout",
    "end_war", "world_fate", "world", "yield", "owe", "discharge",
]  # fmt: skip
AssetTags = Mapping[str, Collection[str]]

HARMS: dict[EffectKind, Condition] = {
    "hurt": "hurt",
    "maim": "maimed",
    "critical": "critical",
    "capture": "captured",
    "kill": "dead",
}
ON_ASSETS = ("take", "destroy", "yield")
CONCESSIONS = ("yield", "owe", "discharge")
FATES = ("destroyed", "occupied", "depopulated")

_WORDS = {
    "hurt": "hurt {target}",
    "maim": "maim {target}",
    "critical": "leave {target} dying",
    "capture": "capture {target}",
    "kill": "kill {target}",
    "take": "take {target}",
    "destroy": "destroy {target}",
    "lien": "impose the Lien “{title}”",
    "fief": "make the loser a Fief",
    "rout": "rout the other side",
    "end_war": "end the war",
    "world_fate": "leave the world {fate}",
    "world": "leave the world {fate}",
    "yield": "give up {target}",
    "owe": "take on the Lien “{title}”",
    "discharge": "discharge {target}",
}
# Whoever is offered terms must not have to work out which way these run.
_WORDS_BETWEEN = {
    "take": "pass {target} to {actor}",
    "yield": "pass {target} to {counterpart}",
    "lien": "have {counterpart} owe {actor} the Lien “{title}”",
    "owe": "have {actor} owe {counterpart} the Lien “{title}”",
    "fief": "make {counterpart} a Fief of {actor}",
    "rout": "rout the side of {counterpart}",
}
_ONCE: tuple[EffectKind, ...] = ("fief", "rout", "end_war", "world_fate")


class Effect(Fact):
    """One consequence. `world` is what a rung does to a world; `world_fate` is a winner's choice."""

    kind: EffectKind
    target: str | None = None
    title: str | None = None
    significant: bool | None = None
    fate: WorldCondition | None = None

    @property
    def words(self) -> str:
        if self.kind == "lien" and self.title is None:
            return "impose a Lien"
        return _WORDS[self.kind].format(target=named(self.target or ""), title=self.title, fate=self.fate)

    def words_between(self, actor: str | None, counterpart: str | None) -> str:
        if not (actor and counterpart and (words := _WORDS_BETWEEN.get(self.kind))):
            return self.words
        target = named(self.target or "")
        return words.format(target=target, title=self.title, actor=named(actor), counterpart=named(counterpart))


def prices(ladder: Ladder, effects: Sequence[Effect], tags: AssetTags) -> list[int | None]:
    """The lowest rating that allows each effect among the others; None where the ladder never does."""
    kinds = [effect.kind for effect in effects]
    one_asset = kinds.count("take") + kinds.count("destroy") == 1
    alone = {kind for kind in set(kinds) if kinds.count(kind) == 1}

    def price(effect: Effect) -> int | None:
        kind, marks = effect.kind, tags.get(effect.target or "", ())
        keys = {
            kind: True,
            f"{kind}_any": True,
            f"{kind}_one": one_asset if kind in ON_ASSETS else kind in alone,
            f"{kind}_one_unsecured": one_asset and "unsecured" in marks,
            f"{kind}_not_capital": "capital" not in marks,
        }
        return min((ladder.allows[k] for k, met in keys.items() if met and k in ladder.allows), default=None)

    return [price(effect) for effect in effects]


def still_allowed(ladder: Ladder, rating: int, done: Sequence[Effect]) -> list[EffectKind]:
    """The kinds of effect that a win of this rating could add to what it has done, on the easiest target."""

    def allowed(kind: EffectKind) -> bool:
        price = prices(ladder, [*done, Effect(kind=kind, target="any")], {"any": ("unsecured",)})[-1]
        return price is not None and price <= rating

    spent = {effect.kind for effect in done if effect.kind in _ONCE}
    return [kind for kind in get_args(EffectKind) if kind not in spent and allowed(kind)]


def fitting_ratings(ladder: Ladder, effects: Sequence[Effect], tags: AssetTags) -> list[int]:
    """The rungs that allow all the effects. One Lien also fits a rung that gives one: it names it."""
    priced = list(zip(effects, prices(ladder, effects, tags), strict=True))
    one_lien = sum(effect.kind == "lien" for effect in effects) == 1
    return [
        rung.rating
        for rung in ladder.rungs
        if all(
            (price is not None and price <= rung.rating) or (effect.kind == "lien" and one_lien and rung.gives_lien)
            for effect, price in priced
        )
    ]


def listed_rating(ladder: Ladder, given: int | None, effects: Sequence[Effect], tags: AssetTags) -> int | None:
    """The ladder's rating for a declaration, or None if it is off the list."""
    if given is None and not effects:
        return None
    return next((r for r in fitting_ratings(ladder, effects, tags) if r >= (given or 0)), None)


def with_gifts(ladder: Ladder, rating: int, effects: Sequence[Effect], has_world: bool) -> tuple[Effect, ...]:
    """The declared effects and whatever the rung gives by itself."""
    rung, result = ladder.rungs[rating], list(effects)
    if rung.gives_lien:
        first = next((effect for effect in result if effect.kind == "lien"), None)
        if first:
            result.remove(first)
        result.append(Effect(kind="lien", title=first.title if first else None, significant=rung.significant))
    if rung.leaves_world and has_world:
        result.insert(0, Effect(kind="world", fate=rung.leaves_world))
    return tuple(result)
