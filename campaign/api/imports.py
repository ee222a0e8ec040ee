"""The group's data in and out: rosters, backups and restoring."""

import os
from typing import TYPE_CHECKING, Self

from campaign import files, results
from campaign.api.base import DEFAULT_LOCATION, CampaignBase, Location
from campaign.play.checks import record
from campaign.store.seals import shortened
from campaign.store.store import Store
from campaign.store.transaction import Progress, Transaction
from combat.refusal import Refusal

if TYPE_CHECKING:
    from campaign.sheets.plan import Plan
    from campaign.sheets.tables import Table


class ImportCommands(CampaignBase):
    def import_roster(self, path: Location, *, dry_run: bool = False, encoding: str | None = None) -> results.Imported:
        """Add and update characters and Assets from a CSV, xlsx or ods file, as one command.

        `encoding` is needed only for a CSV file that is not in Unicode or Windows-1252.
        """
        from campaign.sheets.tables import read_table

        with self._view(players=False):  # refuses a player before any file is opened
            table = read_table(os.fspath(path), encoding)
        entry = None
        if dry_run:
            with self._view() as view:
                plan = _plan(view.transaction, table)
        else:
            with self.batch(), self._command() as context:
                plan = _plan(context.transaction, table)
                for done, step in enumerate(plan.steps, 1):
                    record(context.draft, step.event)
                    context.commit()
                    context.transaction.progress("Importing the roster", done, len(plan.steps))
                    entry = f"E{context.transaction.head}"
        return {
            "entry": entry,
            "dry_run": dry_run,
            "rows": len(table.rows),
            "changes": [step.change for step in plan.steps],
            "warnings": table.warnings + plan.warnings,
        }

    def backup(self, path: Location) -> results.BackedUp:
        """Write the whole history, secrets included, to a new JSON Lines file."""
        from campaign.history.verify import first_bad_entry
        from campaign.store.backup import lines

        self._outside_a_batch("backup")
        name = os.fspath(path)
        if name == "-":
            raise Refusal("A backup is written to a file.", "Name one, such as campaign.jsonl.")
        with self._view(players=False) as view:
            transaction = view.transaction
            if bad := first_bad_entry(transaction):
                raise Refusal(f"The history is damaged, so no backup was written. {bad[1].message}", bad[1].hint)
            files.write_new(name, lines(transaction))
            return {
                "file": name,
                "entries": transaction.head,
                "seal": shortened(transaction.head, transaction.journal.head.seal),
            }

    @classmethod
    def restore(
        cls, backup: Location, location: Location = DEFAULT_LOCATION, *, progress: Progress | None = None
    ) -> Self:
        """Make a new campaign from a backup, with the same entries and seals. Nothing is ever overwritten."""
        from campaign.store.backup import Backup

        with files.opened(name := os.fspath(backup)) as file:
            source = Backup(file, name)
            with Store.creating(os.fspath(location), progress) as transaction:
                source.fill(transaction)
        return cls(location, progress=progress)


def _plan(transaction: Transaction, table: "Table") -> "Plan":
    from campaign.sheets.plan import Plan
    from campaign.sheets.rows import read_rows

    return Plan(transaction, read_rows(table.rows, transaction.rulebook_in_force))
