"""How much room text takes on a terminal."""

from unicodedata import combining, east_asian_width


def width(cell: str) -> int:
    return len(cell) if cell.isascii() else sum((east_asian_width(c) in "WF") + (not combining(c)) for c in cell)
