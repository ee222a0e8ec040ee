"""A battle's result, from the row's result or its winner."""

from collections.abc import Callable

from campaign.sheets.kinds import RESULTS
from campaign.sheets.records import Values
from combat.refusal import Refusal, listing

_SIDES = {"attacker": "won", "attackers": "won", "defender": "lost", "defenders": "lost"}


def stated_result(values: Values, find: Callable[[str], str | None]) -> str:
    """From the attackers' side, whose ids are in `values`. A winner is one of a side, the side's name, or a draw."""
    results = {values["result"]} if "result" in values else set()
    for name in values.get("winner", ()):
        who, word = find(name) or name, name.casefold()
        if who in values["by"] or who in values["against"]:
            results.add("won" if who in values["by"] else "lost")
        elif word in _SIDES or RESULTS.get(word) == "drawn":
            results.add(_SIDES.get(word, "drawn"))
        else:
            raise Refusal(
                f"The winner, {name}, is on neither side.", "Name one who fought, or write draw.", code="bad_file"
            )
    if len(results) > 1:
        raise Refusal(
            f"By these cells the attackers' result is both {listing(sorted(results))}.",
            "A result is the attackers', and winners are all of one side.",
            code="bad_file",
        )
    return str(results.pop())
