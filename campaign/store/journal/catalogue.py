"""The closed table of stored events. Nothing is ever imported because a campaign file names it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import msgspec

import campaign.ledger.events
import campaign.store.journal.entry  # noqa: F401
import combat.events  # noqa: F401
from combat.facts import Event
from combat.refusal import Refusal
from combat.spelling import action


def _declared(base: type[Event]) -> Iterator[type[Event]]:
    """Yield every event class below a base. One that others extend is only their common part, and is left out."""
    for kind in base.__subclasses__():
        yield from _declared(kind) if kind.__subclasses__() else [kind]


EVENTS = tuple(_declared(Event))

# To change a stored shape, raise the class's `version`. The stored bytes, and so the seals, stay as they are.
# A new field with a default needs no upcaster. Otherwise:
# (name, version) → a function that turns that version's JSON into the next version's.
UPCASTERS: dict[tuple[str, int], Callable[[dict[str, Any]], dict[str, Any]]] = {}


def topic_of(kind: type[Event]) -> str:
    return f"{kind.__name__}.{kind.version}"


def topics_of(*kinds: type[Event]) -> list[str]:
    """Every version under which these events may be stored."""
    return [f"{kind.__name__}.{version}" for kind in kinds for version in range(1, kind.version + 1)]


_BY_NAME = {kind.__name__: kind for kind in EVENTS}


class UnreadableEvent(Refusal):
    pass


def kind_of(topic: str) -> type[Event]:
    kind = _BY_NAME.get(topic.partition(".")[0])
    if kind is None or topic not in topics_of(kind):
        raise UnreadableEvent(
            f"This campaign holds an event, {topic[:60]!r}, that was made by a newer release.",
            "Upgrade myriad-chronicle. The campaign has not been changed.",
            code="newer_release",
        )
    return kind


encode = msgspec.json.Encoder().encode


@cache
def _decoder(topic: str) -> Callable[[bytes], Event]:
    kind = kind_of(topic)
    steps = [(kind.__name__, version) for version in range(int(topic.partition(".")[2]), kind.version)]
    upcasters = [UPCASTERS[step] for step in steps if step in UPCASTERS]

    def upcast(state: bytes) -> Event:
        shape = msgspec.json.decode(state)
        for upcaster in upcasters:
            shape = upcaster(shape)
        return msgspec.convert(shape, kind)

    return upcast if upcasters else msgspec.json.Decoder(kind).decode


def decode(topic: str, state: bytes) -> Event:
    try:
        return _decoder(topic)(state)
    except (ValueError, RecursionError):
        raise UnreadableEvent(
            f"A stored {topic.partition('.')[0]} event is damaged.",
            f"{action('verify')} names the first bad entry. Restore a backup or a copy of the campaign.",
            code="damaged",
        ) from None
