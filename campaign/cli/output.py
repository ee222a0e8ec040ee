"""Everything that reaches the terminal passes through here, so no stored text can act on it."""

import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

from combat.refusal import without_webhook_token
from reports.escapes import visible

_PATIENCE = 1.0
# An error may echo a database URL that was typed in the wrong place, such as where a name belongs.
_PASSWORD = r"(:/+[^:/\s]*:)(?!PASSWORD@)\S*(?=@)|((?i:password)=)\S+"
_finishers: list[Callable[[], None]] = []


def show(text: str) -> None:
    _end_progress()
    if text:
        print(visible(without_webhook_token(text)))


def complain(message: str, hint: str) -> None:
    aside(f"Error: {message}\nHint: {hint}")


def aside(text: str) -> None:
    """Print on standard error, if anything still reads it."""
    try:
        _end_progress()
        if text:
            print(visible(re.sub(_PASSWORD, "\\1\\2***", without_webhook_token(text))), file=sys.stderr)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Give up on a stream that can't be written. Exiting would flush it, and fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def notes(warnings: Sequence[str]) -> str:
    return "\n".join(f"Note: {line(warning)}" for warning in warnings)


def as_json(result: object) -> str:
    return json.dumps(result, indent=2, ensure_ascii=False)


def line(text: str) -> str:
    """A text on one line, so that it can't pass for the lines around it."""
    return " ".join(text.split())


def table(rows: Sequence[Sequence[object]], indent: str = "") -> str:
    """Columns as wide as their widest cell, within reason."""
    from rich.cells import cell_len

    cells = [[visible(line("" if cell is None else str(cell))) for cell in row] for row in rows]
    widths = [max((w for w in map(cell_len, column) if w <= 64), default=0) for column in zip(*cells, strict=True)]
    padded = ((cell + " " * (room - cell_len(cell)) for cell, room in zip(row, widths, strict=True)) for row in cells)
    return "\n".join((indent + "  ".join(row)).rstrip() for row in padded)


def section(heading: str, rows: Sequence[Sequence[object]]) -> str:
    """An indented table under a heading, or nothing if it has no rows."""
    return f"{heading}:\n{table(rows, '  ')}" if rows else ""


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def _end_progress() -> None:
    while _finishers:
        _finishers.pop()()


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """A progress bar on a terminal's standard error, once the work has taken a second."""
    started, bar, terminal = time.monotonic(), list[Any](), sys.stderr.isatty()
    with ExitStack() as stack:

        def report(what: str, done: int, total: int) -> None:
            if not terminal or time.monotonic() - started < _PATIENCE:
                return
            if not bar:
                from rich.console import Console
                from rich.progress import Progress

                display = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                bar.extend((display, display.add_task(what)))
                _finishers.append(stack.close)
            bar[0].update(bar[1], description=what, completed=done, total=total)

        yield report
