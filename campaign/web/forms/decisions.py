"""A form's decisions to lower, keep or strike whatever a change to the past would break."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from itertools import takewhile
from typing import Any, NamedTuple

from campaign import Refusal
from campaign.web.server.consequences import Consequences
from campaign.web.server.form import Form
from combat.refusal import listing

_DECISIONS = ("lower", "keep", "strike")
# Tries a change, given decisions as the keywords that `acting` and `impact` take.
Weigh = Callable[[dict[str, Any]], Mapping[str, Any]]


class Weighing(NamedTuple):
    """A change as it is before any decision, and `now` under the form's."""

    at_first: Mapping[str, Any]
    now: Consequences

    @property
    def version(self) -> str:
        """Name all that the page shows. What is broken is shown as struck until it is decided otherwise."""
        now = self.now
        fates = [
            (each["entry"], now.state(each).replace("broken", "struck"), each["lowers_to"]) for each in now.affected
        ]
        shown = (self.at_first.get("summary"), self.at_first.get("changes"), now.receipt.get("difference"), fates)
        return sha256(ascii(shown).encode()).hexdigest()[:16]


def weighed(form: Form, weigh: Weigh, act: str) -> Weighing:
    """Weigh a change under those of the form's decisions that it calls for, and any that it gives to the rest."""
    marked = form.decisions
    rest = {"lower_rest": form.has("rest", "lower"), "keep_rest": form.has("rest", "keep")}
    at_first = weigh({})
    now, chosen = Consequences(weigh(rest) if any(rest.values()) else at_first, act), dict[str, str]()
    while wanted := [
        each["entry"]
        for each in now.affected
        if each["entry"] not in chosen and marked.get(each["entry"]) in now.choices(each)
    ]:
        try:
            chosen |= {entry: marked[entry] for entry in wanted}
            now = Consequences(weigh(_keywords(chosen) | rest), act)
        except Refusal:  # one decision has left no call for a later one, so go on from the earliest
            earlier = takewhile(wanted[0].__ne__, (each["entry"] for each in now.affected))
            chosen = {entry: chosen[entry] for entry in (*earlier, wanted[0]) if entry in chosen}
            now = Consequences(weigh(_keywords(chosen) | rest), act)
    if form.has("rest", "strike"):
        doomed = {each["entry"]: "strike" for each in now.undecided if "strike" in now.choices(each)}
        now = Consequences(weigh(_keywords(chosen | doomed) | rest), act)
    unmended = {each["entry"] for each in now.affected if each["verdict"] == "broken" or each["decision"] == "strike"}
    saved = [now.title(each) for each in Consequences(at_first, act).broken if each["entry"] not in unmended]
    return Weighing(at_first, now._replace(saved=saved))


def asks_to_see(form: Form) -> bool:
    """Whether a form was sent only to see what its decisions would do."""
    return form.flag("preview") or form.flag("rest")


def confirmed(form: Form, weighing: Weighing) -> dict[str, Any]:
    """Give the decisions to store with, if the page showed just what they do.

    Each names its entry, so that whatever breaks after this is refused and not decided unseen.
    """
    now = weighing.now
    if form.text("previewed") != weighing.version:
        raise Refusal(
            "That is not what you were shown, since your choices or the record have changed.",
            f"Read what it would do now, then press “{now.act}” again.",
            code="stale",
        )
    if waiting := now.undecided:
        first, others = waiting[0], len(waiting) - 1
        choices = listing((decision.capitalize() for decision in now.choices(first)), "or")
        raise Refusal(
            f"“{now.title(first)}” needs a decision" + (f", and so do {others:,} more." if others > 1 else "."),
            f"Choose {choices} for it." if choices else "Go back, and choose another place.",
            code="has_dependants",
        )
    decided = ((each, each["decision"]) for each in now.affected)
    return _keywords({each["entry"]: decision for each, decision in decided if decision in now.choices(each)})


def _keywords(chosen: Mapping[str, str | None]) -> dict[str, Any]:
    return {decision: [entry for entry in chosen if chosen[entry] == decision] for decision in _DECISIONS}
