"""Spreadsheets: `tables` finds the table, `rows` reads its cells, and `plan` compares it with the ledger."""
