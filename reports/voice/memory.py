"""What the Directorate can remember in a dispatch."""

from typing import NamedTuple

from reports.english import counted, number, ordinal, times
from reports.voice.choice import Speaker


class Memory(NamedTuple):
    """A memory as it is stored, with names in place of ids. `slots.py` says what each kind recalls.

    `cites` is the id of the earlier scenario, or of the Lien if no scenario lies behind it.
    """

    kind: str
    cites: str
    names: tuple[str, ...]
    numbers: tuple[int, ...] = ()


def line(memory: Memory, say: Speaker) -> str:
    return f"{say(f'memory.{memory.kind}', **_placeholders(memory))} (See {memory.cites}.)"


def _placeholders(memory: Memory) -> dict[str, str]:
    """Word a memory's names and numbers. Only the counts of a war and a rivalry include this battle."""
    match memory.kind, memory.names, memory.numbers:
        case "turned_asset", [asset, loser], []:
            return {"asset": asset, "loser": loser}
        case "first_defeat", [loser], [wins]:
            return {"loser": loser, "wins": counted(wins, "win")}
        case "reversal", [winner, loser], []:
            return {"winner": winner, "loser": loser}
        case "broken_lien", [winner, loser, lien], []:
            return {"winner": winner, "loser": loser, "lien": lien}
        case "bombarded", [world], [before]:
            return {"world": world, "times": times(before)}
        case "war", [war, one, other], [battles, wins, losses]:
            return {"war": war, "nth": ordinal(battles), "score": _score(one, other, wins, losses)}
        case "in_flight", [world], [year]:
            return {"world": world, "year": str(year)}
        case "debts", [winner, loser], [liens]:
            return {"winner": winner, "loser": loser, "liens": counted(liens, "Lien")}
        case "rivalry", [one, other], [meetings, wins, losses]:
            score = _score(one, other, wins, losses)
            return {"one": one, "other": other, "times": times(meetings - 1), "nth": ordinal(meetings), "score": score}
    raise AssertionError(memory)


def _score(one: str, other: str, wins: int, losses: int) -> str:
    fewer, more = sorted((wins, losses))
    if fewer == more:
        return f"level at {number(more)} each" if more else "at no wins on either side"
    return f"at {number(more)} to {number(fewer) if fewer else 'none'} for {one if wins > losses else other}"
