"""Spreadsheets in and out. `kinds` describes each kind's fields, and `records` gives a thing's values for them.

In: `grids` reads a file, `tables` chooses its sheets, `columns` says which is what, `rows` reads the `cells`,
`matches` finds the things that rows mean, and `plan` puts the `commands` for them in order. Out: `exports`.
"""
