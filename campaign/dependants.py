"""An impact's dependants as a tree, for the terminal, the table and the reports alike."""

from __future__ import annotations

from collections.abc import Iterator

from campaign import results


def in_reading_order(impact: results.Impact) -> Iterator[results.Dependant]:
    """Each dependant, followed by those that it reaches."""
    children: dict[str, list[results.Dependant]] = {}
    for each in reversed(impact["affected"]):
        children.setdefault(each["parent"], []).append(each)
    waiting = children.pop(impact["id"], [])
    while waiting:
        yield (each := waiting.pop())
        waiting += children.pop(each["id"], [])
