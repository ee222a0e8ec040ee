"""An entry: one act by one person. Its header and the events that strike other entries."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from combat.events import ResolutionDisputed, ResolutionUpheld
from combat.facts import (
    EntryNumber,
    Event,
    Number,
    Text,
)

Kind = Literal["founding", "play", "undo", "redo", "overturn"]
E = TypeVar("E", bound=Event)


class EntryBegun(Event):
    """The header. `nonce` keeps a seal from confirming a guess at a secret, and is never shown.

    `request_key` is a caller's name for the command, by which a repeat of it is recognised.
    """

    entry: EntryNumber
    command: Number
    author: Text
    time: Text
    session: Number | None = None
    reason: Text | None = None
    because: EntryNumber | None = None
    request_key: Text | None = None
    nonce: Text


class Strike(Event):
    """Changes which entries stand. The latest mention of an entry wins."""

    struck: tuple[EntryNumber, ...]
    restored: tuple[EntryNumber, ...]


class EntriesUndone(Strike):
    """`restored` is what an undone overturn had struck."""


class EntriesRedone(Strike):
    """If an overturn is restored, `struck` is what it strikes once more."""

    overturn: EntryNumber | None = None


class EntriesOverturned(Strike):
    """`kept` entries stand by ruling, although they were broken."""

    overturned: EntryNumber
    kept: tuple[EntryNumber, ...]


@dataclass(slots=True)
class Entry:
    header: EntryBegun
    events: tuple[Event, ...]
    seal: str
    _firsts: dict[type, Any] = field(default_factory=dict)

    @property
    def number(self) -> int:
        return self.header.entry

    @property
    def kind(self) -> Kind:
        return "founding" if self.number == 1 else _KINDS.get(type(self.events[0]), "play")

    def first(self, kind: type[E]) -> E | None:
        """Remembered, since an overturn has an event for each battle that it reopens, and each of those asks."""
        if kind not in self._firsts:
            self._firsts[kind] = next((event for event in self.events if isinstance(event, kind)), None)
        found: E | None = self._firsts[kind]
        return found

    @property
    def lapses_with(self) -> int | None:
        """The resolution, if this is a dispute or an upholding of one."""
        event = self.events[0]
        return event.resolution if isinstance(event, ResolutionDisputed | ResolutionUpheld) else None


_KINDS: dict[type[Event], Kind] = {EntriesUndone: "undo", EntriesRedone: "redo", EntriesOverturned: "overturn"}


def standing_changes(strike: Strike, entry: int) -> dict[int, int | None]:
    """For each entry that a strike mentions, who now holds it struck."""
    striker = strike.overturn if isinstance(strike, EntriesRedone) and strike.overturn else entry
    return dict.fromkeys(strike.restored) | dict.fromkeys(strike.struck, striker)
