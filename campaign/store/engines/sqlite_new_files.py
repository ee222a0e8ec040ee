"""Make a new campaign file, or a safety copy: whole or not at all, and for its owner alone.

SQLite gives a journal the permissions of its file.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from campaign.files import claiming
from campaign.store.engines import sqlite_files as files
from campaign.store.engines.sqlite_leftovers import set_all_aside
from combat.refusal import Refusal
from combat.spelling import flag

_OWNER_ALONE = 0o600


@contextmanager
def drafting(path: Path, name: str) -> Iterator[Path]:
    """Yield an empty file, which takes the path if nothing goes wrong."""
    exists = Refusal(
        f"{name} already exists, and is never overwritten.",
        f"Choose another with {flag('campaign')}.",
        code="already_exists",
    )
    if os.path.lexists(path):
        raise exists
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.new")
    try:
        draft.touch(_OWNER_ALONE, exist_ok=False)
        yield draft
        _put_in_place(draft, path)
    except FileExistsError:
        raise exists from None
    except OSError as error:
        raise Refusal(
            f"{name} can't be created: {error.strerror}.",
            "Choose a folder that you can write to, with some space free.",
            code="unavailable",
        ) from error
    finally:
        files.remove(draft)


def _put_in_place(draft: Path, path: Path) -> None:
    with claiming(path):
        set_all_aside(path)
        draft.replace(path)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def safety_copy(path: Path, name: str, revision: str, connect: Callable[[], sqlite3.Connection]) -> Path:
    """Copy a campaign to a file beside it that is named after its schema."""
    suffix = f".schema-{revision}.bak"
    if path.name.endswith(suffix):
        raise Refusal(
            f"{name} is a safety copy, and opening it would upgrade it.",
            "Copy it under another name first.",
            code="invalid_argument",
        )
    partial = path.with_name(f"{path.name}.bak.partial")
    try:
        files.remove(partial)
        partial.touch(_OWNER_ALONE, exist_ok=False)
        with closing(connect()) as source, closing(sqlite3.connect(partial)) as target:
            target.execute("PRAGMA fullfsync=ON")
            source.backup(target)
        return partial.replace(path.with_name(path.name + suffix))
    except (OSError, sqlite3.Error) as error:
        raise Refusal(
            f"{name} needs upgrading, and its safety copy can't be written: {error}.",
            "The campaign has not been changed. Free some space, or move it to a folder that you can write to.",
            code="unavailable",
        ) from error
    finally:
        files.remove(partial)
