"""A counter-offer that starts from the terms on the table."""

from collections.abc import Collection, Sequence

from campaign.ledger.headings import name_key
from combat.effects import EFFECTS, Effect
from combat.refusal import Refusal, named
from combat.scenario import Proposal
from combat.spelling import flag

# The same effect, as the other side would name it.
_MIRRORS = {"take": "yield", "yield": "take", "lien": "owe", "owe": "lien"}


def parties(old: Proposal, by: str, to: str | None) -> str | None:
    """The counterpart: by default the terms stay between the same two."""
    return to or (old.counterpart if by == old.by else old.by if by == old.counterpart else None)


def answers_to(effect: Effect) -> set[str]:
    """The words by which `drop` may name an effect."""
    return {name_key(word.replace("_", "-")) for word in (effect.kind, effect.title) if word}


def amended(
    old: Proposal, by: str, to: str | None, dropped: Collection[Effect], added: Sequence[Effect]
) -> list[Effect]:
    """Each old effect runs the way that it did. A new one replaces an old one that it would repeat or contradict."""
    replaced = {_subject(effect) for effect in added}
    kept = (effect for effect in old.effects if effect not in dropped and _subject(effect) not in replaced)
    return [*(_as_named_by(effect, old, by, to) for effect in kept), *added]


def _subject(effect: Effect) -> tuple[str | None, ...]:
    takes = EFFECTS[effect.kind].takes
    return takes, effect.target, effect.title, None if takes in ("A", "title") else effect.kind


def _as_named_by(effect: Effect, old: Proposal, by: str, to: str | None) -> Effect:
    if by == old.by or not EFFECTS[effect.kind].between:
        return effect
    if (by, to) == (old.counterpart, old.by) and effect.kind in _MIRRORS:
        return effect.replace(kind=_MIRRORS[effect.kind])
    raise Refusal(
        f"Terms from {named(by)} can't {effect.words_between(old.by, old.counterpart)}.",
        f"Leave that out with {flag('drop', effect.kind)}, or have {named(old.by)} amend them.",
        code="against_rules",
    )
