"""Bring back the concealments that formats 1 and 2 struck as dependants.

Each stands again from the end of that part of the history, so it changes no battle that was resolved by then.
"""

from typing import NamedTuple

from campaign.ledger.events import SecretConcealed, SecretRevealed
from campaign.store.journal.entry import EntriesOverturned
from campaign.store.journal.journal import Journal


class Revived(NamedTuple):
    """The `entries` that stand again `after` the last entry of format 2."""

    after: int
    entries: frozenset[int]


def revived(journal: Journal) -> Revived:
    """Find the struck concealments that were the last word on their thing, unless undone or themselves overturned."""
    after = journal.last_with_header(versions=2)
    struck = journal.struck_as_of(after) if after else {}
    concealed: dict[str | None, int | None] = {}
    for number, event in journal.beginning_with(SecretConcealed, SecretRevealed) if struck else ():
        ruling = journal.entry(struck[number]).ruling if number in struck else None
        overturned = isinstance(ruling, EntriesOverturned) and ruling.overturned == number
        if number <= after and (number not in struck or (ruling and not overturned)):
            concealed[event.subject] = number if isinstance(event, SecretConcealed) else None
    return Revived(after, frozenset(struck.keys() & concealed.values()))
