"""An impact's dependants as a tree, for the terminal, the table and the reports alike."""

from collections.abc import Iterator, Mapping
from typing import Any

from campaign import results

AS_IF_STRUCK = "What is broken and has no decision is shown as if it were struck."


def in_reading_order(impact: Mapping[str, Any]) -> Iterator[results.Dependant]:
    """Each dependant of an impact or a receipt, followed by those that it reaches."""
    children: dict[str, list[results.Dependant]] = {}
    for each in reversed(impact["affected"]):
        children.setdefault(each["parent"], []).append(each)
    waiting = children.pop(impact["affected"][0]["parent"]) if children else []
    while waiting:
        yield (each := waiting.pop())
        waiting += children.pop(each["id"], [])
