"""Importing spreadsheets."""

import os
from typing import TYPE_CHECKING

from campaign import results
from campaign.api.base import CampaignBase, Location
from campaign.play.checks import record
from campaign.store.transaction import Transaction

if TYPE_CHECKING:
    from campaign.sheets.plan import Plan
    from campaign.sheets.tables import Table


class ImportCommands(CampaignBase):
    def import_roster(self, path: Location, *, dry_run: bool = False, encoding: str | None = None) -> results.Imported:
        """Add and update characters and Assets from a CSV, xlsx or ods file, as one command.

        `encoding` is needed only for a CSV file that is not in Unicode or Windows-1252.
        """
        from campaign.sheets.tables import read_table

        table = read_table(os.fspath(path), encoding)
        entry = None
        dry_run = dry_run or self._acting.dry_run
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


def _plan(transaction: Transaction, table: "Table") -> "Plan":
    from campaign.sheets.plan import Plan
    from campaign.sheets.rows import read_rows

    return Plan(transaction, read_rows(table.rows, transaction.rulebook_in_force))
