"""Where each mark of a picture goes.

Across is in per cent and down in pixels, so a picture narrows to a phone without shrinking its words.
However long the campaign, each has a bounded number of marks.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from reports.pictures import Debts, Party, Pools, Timeline, Tree

COLUMNS = 18
PARTIES = 10
BRANCHES = 40
_SCALES = ("fleet", "global", "regional", "local", "scene")
_LANE, _RUNG, _ROW = 50, 26, 34
_ROOM_FOR_A_YEAR = 9
_GUTTER, _INDENT, _DEEPEST = 6, 22, 5


def timeline(picture: Timeline) -> dict[str, Any]:
    """A lane for each scale. Past `COLUMNS` scenarios, each column stands for a run of them."""
    moments = picture.moments
    scales = dict.fromkeys(moment.scale for moment in moments)
    order = [scale for scale in scales if scale not in _SCALES] + [scale for scale in _SCALES if scale in scales]
    lanes = {scale: 60 + _LANE * place for place, scale in enumerate(order)}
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
            above = bool(marks) and not (marks[-1]["y"] == y and marks[-1]["above"])  # where its name goes
            marks.append({"x": round(x + width / 2, 1), "y": y, "count": count, "first": column[0], "above": above})
    ends = [x for x, _ in eras[1:]] + [100]
    return {
        "height": 42 + _LANE * len(lanes),
        "lanes": lanes,
        "eras": [
            (round(x, 1), round(end - x, 1), era if end - x >= _ROOM_FOR_A_YEAR else "")
            for (x, era), end in zip(eras, ends, strict=True)
        ],
        "marks": marks,
        "run": run,
        "most": max(mark["count"] for mark in marks),
        "letters": min(int(2.6 * width), 30),
    }


def pools(picture: Pools) -> dict[str, Any]:
    """Two columns, and the ladder standing on the preventing one. What lies below or above it is squeezed."""
    pursuing, preventing = (sum(points for _, points in pool) for pool in (picture.pursuing, picture.preventing))
    top = len(picture.rungs) - 1
    excess = max(pursuing - preventing - top, 0)
    foot = 14 + _RUNG * (top + bool(excess))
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
        "margin": pursuing - preventing,
        "rating": picture.rating,
        "rungs": [(rating, name, foot - _RUNG * rating) for rating, name in enumerate(picture.rungs)],
        "sides": [
            ("against", 0, preventing, list(stack(picture.preventing))),
            ("for", 21, pursuing, list(stack(picture.pursuing))),
        ],
    }


def debts(picture: Debts) -> dict[str, Any]:
    """Bearers on the left and those whom they owe on the right: the heaviest debts that fit."""
    bearers, creditors, lines = dict[Party, int](), dict[Party, int](), []
    heaviest = Counter(picture.owed).most_common(2 * PARTIES)
    for (bearer, creditor), count in heaviest:
        if len({*bearers, bearer}) <= PARTIES and len({*creditors, creditor}) <= PARTIES:
            start = bearers.setdefault(bearer, 44 + _ROW * len(bearers))
            end = creditors.setdefault(creditor, 44 + _ROW * len(creditors))
            lines.append((bearer, creditor, count, start, end, 2 * min(count, 5)))
    return {
        "height": 28 + _ROW * max(len(bearers), len(creditors)),
        "bearers": bearers,
        "creditors": creditors,
        "lines": lines,
        "omitted": sum(picture.owed.values()) - sum(line[2] for line in lines),
    }


def tree(picture: Tree) -> dict[str, Any]:
    """One branch a row, each joined to the nearest shallower one above it."""
    latest, nodes = dict[int, tuple[int, int]](), []
    for row, branch in enumerate(picture.branches[:BRANCHES]):
        latest[branch.depth] = 10 + _INDENT * min(branch.depth, _DEEPEST), 14 + (_ROW + 8) * row
        nodes.append((branch, *latest[branch.depth], latest.get(branch.depth - 1)))
    return {"height": (_ROW + 8) * len(nodes), "nodes": nodes, "omitted": len(picture.branches) - len(nodes)}
