"""What every stored record has in common."""

from collections.abc import Iterator
from functools import cache
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

# A field with one of these names holds the ids of things, or facts that do.
_THING_FIELDS = frozenset(
    {"actor", "asset", "bearer", "by", "character", "counterpart", "declarer", "effects", "giver"}
    | {"holder", "lien", "owed_to", "request", "scenario", "scene", "spent", "target", "targets"}
    | {"thing", "under", "wins", "world"}
)
# A field with one of these names holds the number of an entry that this one answers.
_ENTRY_FIELDS = frozenset({"claim", "declaration", "proposal", "resolution"})


class Fact(BaseModel):
    """An immutable record. Schemas are built on first use, since a command needs few of them."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def things(self) -> Iterator[str]:
        """The ids that must exist for this fact to make sense."""
        for field in _fields(type(self), _THING_FIELDS):
            value = getattr(self, field)
            for item in value if type(value) is tuple else (value,):
                if type(item) is str:
                    yield item
                elif item is not None:
                    yield from item.things()


class Event(Fact):
    """Something that happened. It changes at most one thing: its subject."""

    version: ClassVar[int] = 1
    subject_field: ClassVar[str | None] = None
    creates: ClassVar[bool] = False

    @property
    def subject(self) -> str | None:
        return getattr(self, self.subject_field) if self.subject_field else None

    def answers(self) -> list[int]:
        """The entries that must stand for this event to make sense."""
        return [getattr(self, field) for field in _fields(type(self), _ENTRY_FIELDS)]


@cache
def _fields(fact: type[Fact], wanted: frozenset[str]) -> tuple[str, ...]:
    return tuple(field for field in fact.model_fields if field in wanted)
