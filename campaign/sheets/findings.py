"""What an import has to say: the bad rows, and the warnings."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.sheets.columns import Table
from campaign.sheets.remarks import Remark
from combat.refusal import Refusal, listing
from combat.spelling import flag

_ADVICE = 6


class Spot(NamedTuple):
    """One row of one table."""

    table: Table
    number: int

    def __str__(self) -> str:
        return f"row {self.number}{self.table.of}"


class Fault(NamedTuple):
    spot: Spot
    columns: Sequence[str]
    cause: str
    advice: str

    def __str__(self) -> str:
        columns = f", column{'s' * (len(self.columns) > 1)} {listing(self.columns)}" if self.columns else ""
        return f"{self.spot}{columns}: {self.cause}"


def in_order(faults: Sequence[Fault]) -> list[Fault]:
    return sorted(faults, key=lambda fault: (fault.spot.table.of, fault.spot.number))


class Findings:
    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.bad: set[Spot] = set()
        self.warnings: list[Remark] = []

    def warn(self, cause: str, advice: str = "") -> None:
        self.warnings.append(Remark(cause, advice))

    def fault(self, spot: Spot, columns: Sequence[str], cause: str, advice: str) -> None:
        self.faults.append(Fault(spot, columns, cause, advice))
        self.bad.add(spot)

    def refusal(self) -> Refusal:
        faults = in_order(self.faults)
        advice = list(dict.fromkeys(fault.advice for fault in faults if fault.advice))[:_ADVICE]
        skip = f"{flag('skip_row', 'N')} leaves a row out, and {flag('skip_bad')} leaves out every bad one."
        return Refusal("\n".join(f"In {fault}" for fault in faults), " ".join([*advice, skip]), code="bad_file")
