"""Effects as callers name them."""

from collections.abc import Collection, Iterator
from typing import Any, cast, get_args

from campaign.api.context import CommandContext
from campaign.api.names import several
from campaign.ledger import limits
from combat.counts import Result
from combat.effects import EFFECTS, FATES, KEYWORDS, Effect, Effects
from combat.refusal import Refusal, named
from combat.rulebook import WorldCondition
from combat.spelling import flag


def read_effects(context: CommandContext, given: Effects, actor: str | None, others: Collection[str]) -> list[Effect]:
    """Among Assets of one name, prefer the actor's to concede, and the `others`' to take or destroy."""
    effects: list[Effect] = []
    for keyword, rule in KEYWORDS.items():
        if value := given.get(keyword):
            effects += _read(context, keyword.rstrip("_"), value, [actor] if rule.concession else others)
    claimed: dict[str, str] = {}
    for effect in effects:
        if effect.target and effect.target[0] == "A" and claimed.setdefault(effect.target, effect.kind) != effect.kind:
            both = f"{flag(claimed[effect.target])} and {flag(effect.kind)}"
            raise Refusal(f"{named(effect.target)} is named by both {both}.", "Choose one.", code="invalid_argument")
    return list(limits.few(effects, "effects"))


def read_result(word: str | None) -> Result | None:
    results: tuple[Result, ...] = get_args(Result)
    return limits.one_of(word, results, "result") if word else None


def _read(context: CommandContext, kind: str, value: Any, holders: Collection[str | None]) -> Iterator[Effect]:
    match takes := EFFECTS[kind].takes:
        case "":
            yield Effect(kind=kind)
        case "fate":
            yield Effect(kind=kind, fate=cast(WorldCondition, limits.one_of(value, FATES, "fate")))
        case "title":
            yield from (Effect(kind=kind, title=limits.name(title, "title")) for title in several(value))
        case _:
            found = (
                context.find(name, takes, lambda each: getattr(each, "holder", None) in holders)
                for name in several(value)
            )
            yield from (Effect(kind=kind, target=target) for target in dict.fromkeys(found))
