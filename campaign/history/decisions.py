"""A facilitator's decisions on what a change to the past would break."""

from collections.abc import Collection
from typing import Generic, Literal, NamedTuple, TypeVar

Decision = Literal["keep", "lower", "strike"]
T = TypeVar("T")


class Decisions(NamedTuple, Generic[T]):
    """The entries that have a decision of their own, and what is to be done with the rest of those that break.

    The entries are as a caller named them, until they are looked up and become numbers.
    """

    keep: Collection[T] = ()
    lower: Collection[T] = ()
    strike: Collection[T] = ()
    lower_rest: bool = False
    keep_rest: bool = False
    cascade: bool = False

    def plus(self, more: "Decisions[T]") -> "Decisions[T]":
        return Decisions(
            dict.fromkeys([*self.keep, *more.keep]),
            dict.fromkeys([*self.lower, *more.lower]),
            dict.fromkeys([*self.strike, *more.strike]),
            self.lower_rest or more.lower_rest,
            self.keep_rest or more.keep_rest,
            self.cascade or more.cascade,
        )

    def given(self) -> dict[Decision, Collection[T]]:
        return {"keep": self.keep, "lower": self.lower, "strike": self.strike}

    def on(self, entry: T) -> Decision | None:
        return next((decision for decision, entries in self.given().items() if entry in entries), None)

    def on_the_rest(self, lowerable: bool, keepable: bool) -> Decision | None:
        if self.lower_rest and lowerable:
            return "lower"
        if self.keep_rest and keepable:
            return "keep"
        return "strike" if self.cascade else None


NO_DECISIONS = Decisions[int]()
