"""Work out where each part of a picture goes.

No picture shrinks its words on a phone. The timeline is in per cent across and pixels down. The pools and the debts
are stretched beside lists whose rows are all as tall as the longest name needs.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from reports.documents.document import Debts, Pools, Ref, Timeline, Tree

COLUMNS = 18
PARTIES = 10
BRANCHES = 40
_SCALES = ("fleet", "global", "regional", "local", "scene")
_LANE, _RUNG, _ROW = 62, 26, 34
_ROOM_FOR_A_YEAR = 11
_GUTTER, _DEEPEST = 6, 4
_NO_WINNER = "–", "no winner"
_SIGNS = {
    "mediated": ("A", "an agreement"),
    "ruling": ("R", "a ruling"),
    "scene": ("S", "a scene"),
    "recorded": ("H", "recorded history"),
    "stalemate": ("=", "a stalemate"),
    "abandoned": ("×", "abandoned"),
    None: ("?", "undecided"),
}


def timeline(picture: Timeline) -> dict[str, Any]:
    """Lay out a lane for each scale. Past `COLUMNS` scenarios, each column stands for a run of them."""
    moments = picture.moments
    scales = dict.fromkeys(moment.scale for moment in moments)
    order = [scale for scale in scales if scale not in _SCALES] + [scale for scale in _SCALES if scale in scales]
    lanes = {scale: 64 + _LANE * place for place, scale in enumerate(order)}
    run = -(-len(moments) // COLUMNS)
    columns = [moments[start : start + run] for start in range(0, len(moments), run)]
    width = (100 - 2 * _GUTTER) / len(columns)
    eras, marks = list[tuple[float, str]](), list[dict[str, Any]]()
    for place, column in enumerate(columns):
        x, era = _GUTTER + place * width, column[0].era
        if not eras or (era != eras[-1][1] and (run == 1 or x - eras[-1][0] >= 16)):
            eras.append((x if eras else 0, era))
        for scale, count in Counter(moment.scale for moment in column).items():
            y = lanes[scale]
            above = bool(marks) and not (marks[-1]["y"] == y and marks[-1]["above"])  # where its id goes
            marks.append({"x": round(x + width / 2, 1), "y": y, "count": count, "first": column[0], "above": above})
    signs = dict[str, str]()
    for mark in marks:
        first = mark["first"]
        sign, meaning = _SIGNS.get(first.method, _NO_WINNER) if first.rating is None else (str(first.rating), "")
        mark["sign"], signs[sign] = sign, meaning
    ends = [x for x, _ in eras[1:]] + [100]
    return {
        "height": 32 + _LANE * len(lanes),
        "lanes": lanes,
        "eras": [
            (round(x, 1), round(end - x, 1), era if end - x >= _ROOM_FOR_A_YEAR else "")
            for (x, era), end in zip(eras, ends, strict=True)
        ],
        "marks": marks,
        "run": run,
        "most": max(mark["count"] for mark in marks),
        "signs": [(sign, meaning) for sign, meaning in signs.items() if meaning],
    }


def pools(picture: Pools) -> dict[str, Any]:
    """Lay out two columns, and the ladder standing on the preventing one. What lies below or above it is squeezed."""
    pursuing, preventing = (sum(points for _, points in pool) for pool in (picture.pursuing, picture.preventing))
    top = len(picture.rungs) - 1
    excess = max(pursuing - preventing - top, 0)
    foot = _RUNG // 2 + _RUNG * (top + bool(excess))
    ground = foot + _RUNG * min(preventing, 3)

    def level(points: int) -> int:
        if points < preventing:
            return ground - (ground - foot) * points // preventing
        margin = points - preventing
        return foot - _RUNG * min(margin, top) - _RUNG * max(margin - top, 0) // (excess or 1)

    def stack(pool: Sequence[tuple[str, int]]) -> Iterator[tuple[str, int, int, int]]:
        for (name, points), reached in zip(pool, accumulate(points for _, points in pool), strict=True):
            if points:
                yield name, points, level(reached), level(reached - points) - level(reached)

    return {
        "ground": ground,
        "height": ground + _RUNG // 2,
        "rows_above": int(bool(excess)),
        "rows_below": min(preventing, 3),
        "margin": pursuing - preventing,
        "rating": picture.rating,
        "rungs": [(rating, name, foot - _RUNG * rating) for rating, name in enumerate(picture.rungs)],
        "sides": [
            ("against", 0, preventing, list(stack(picture.preventing))),
            ("for", 21, pursuing, list(stack(picture.pursuing))),
        ],
    }


def debts(picture: Debts) -> dict[str, Any]:
    """Lay out bearers on the left and those whom they owe on the right: the heaviest debts that fit."""
    bearers, creditors, lines = dict[Ref, int](), dict[Ref, int](), []
    heaviest = Counter(picture.owed).most_common(2 * PARTIES)
    for (bearer, creditor), count in heaviest:
        if len({*bearers, bearer}) <= PARTIES and len({*creditors, creditor}) <= PARTIES:
            start = bearers.setdefault(bearer, _ROW // 2 + _ROW * len(bearers))
            end = creditors.setdefault(creditor, _ROW // 2 + _ROW * len(creditors))
            lines.append((bearer, creditor, count, start, end, 2 * min(count, 5)))
    rows = max(len(bearers), len(creditors))
    return {
        "rows": rows,
        "height": _ROW * rows,
        "bearers": bearers,
        "creditors": creditors,
        "lines": lines,
        "omitted": sum(picture.owed.values()) - sum(line[2] for line in lines),
    }


def tree(picture: Tree) -> dict[str, Any]:
    """Lay out one branch a row, each joined to the nearest shallower one above it."""
    latest, nodes = dict[int, Ref](), []
    for branch in picture.branches[: None if picture.alone else BRANCHES]:
        latest[branch.depth] = branch.thing
        nodes.append((branch, min(branch.depth, _DEEPEST), latest.get(branch.depth - 1)))
    return {"nodes": nodes, "ids": picture.ids, "omitted": len(picture.branches) - len(nodes)}
