"""Reading and writing the files that a user names."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from combat.refusal import Refusal
from combat.spelling import flag

MAX_BYTES = 20_000_000

_FOREIGN_WORD = re.compile(r"\b\w{0,20}[^\0-\x7f]\w{0,20}|[^\0-\x7f]\w{0,20}")
# How a campaign's file, its journal, its write-ahead log and a backup begin.
_CAMPAIGN_DATA = re.compile(
    rb'SQLite format 3\0|\xd9\xd5\x05\xf9|\x37\x7f\x06[\x82\x83]|.{0,4}"format":"myriad-chronicle backup"'
)


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    try:
        file = path_of(name).open("rb")
    except (OSError, ValueError) as error:
        raise Refusal(f"{name} can't be read: {_cause(error)}.", "Check the file's name.", code="bad_file") from None
    with file:
        yield file


def read(name: str | None, what: str) -> bytes:
    """Read a named file, or standard input if there is no name."""
    if name is None and sys.stdin is None:
        raise Refusal(f"The {what} can't be read: standard input is closed.", "Name a file instead.", code="bad_file")
    with nullcontext(sys.stdin.buffer) if name is None else opened(name) as file:
        try:
            content = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise Refusal(
                f"The {what} can't be read: {_cause(error)}.", "Name another file.", code="bad_file"
            ) from None
    if len(content) > MAX_BYTES:
        raise Refusal(
            f"The {what} is over the limit of {MAX_BYTES // 10**6} MB.",
            "Split it into several files.",
            code="over_limit",
        )
    return content


def text_of(content: bytes, name: str, encoding: str | None) -> tuple[str, list[tuple[str, str]]]:
    """Decode a file. If its encoding was guessed, a warning gives a sample, as a cause and its advice."""
    import chardet

    hint = f"Save it as UTF-8, or name its encoding, as in {flag('encoding', 'cp1251')}."
    used = encoding or chardet.detect(content, max_bytes=MAX_BYTES, prefer_superset=True)["encoding"]
    if used is None:
        raise Refusal(f"{name} is not text.", hint, code="bad_file")
    try:
        text = content.decode(used).lstrip("\ufeff")
    except (LookupError, ValueError):
        raise Refusal(f"{name} can't be read in the encoding “{used}”.", hint, code="bad_file") from None
    if "\0" in text:
        raise Refusal(f"{name} is not text.", hint, code="bad_file")
    if not encoding and not used.lower().startswith("utf") and (word := _FOREIGN_WORD.search(text)):
        return text, [(f"{name} was read as {used}, giving “{word[0]}”.", f"If that is wrong, use {flag('encoding')}.")]
    return text, []


def write_new(name: str, lines: Iterable[bytes], *, public: bool = False) -> None:
    """Create a file, for its owner alone unless it is `public`. It appears whole, and replaces nothing."""
    path = path_of(name)
    with _write_refusals(name):
        if os.path.lexists(path):
            raise FileExistsError
        with _partial(path, public) as partial:
            _fill(partial, lines)
            with claiming(path):
                partial.replace(path)


@contextmanager
def claiming(path: Path) -> Iterator[None]:
    """Take a name with an empty file, for the block to replace. If that fails, the name is given up again."""
    try:
        path.touch(mode=0o600, exist_ok=False)
        yield
    except FileExistsError:
        raise
    except BaseException:
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()
        raise


def write_document(
    name: str, text: str, campaign: str, sources: Iterable[str] = (), *, public: bool = False, force: bool = False
) -> None:
    """Save a document as `write_new` does. `force` replaces a file, but no campaign, backup or source of its own."""
    with _write_refusals(name):
        path = Path(os.path.realpath(path_of(name)))
        if kept := _why_kept(path, campaign, sources):
            raise Refusal(
                f"{name} is {kept}, so it was not replaced.",
                f"Give {flag('output')} another name.",
                code="already_exists",
            )
        if not os.path.lexists(path_of(name)):
            write_new(name, [text.encode()], public=public)
            return
        if not force:
            raise Refusal(
                f"{name} already exists.",
                f"Give {flag('output')} another name, or add {flag('force')} to replace it.",
                code="already_exists",
            )
        with _partial(path, public) as partial:
            if public and path.exists():
                shutil.copymode(path, partial)
            _fill(partial, [text.encode()])
            partial.replace(path)


def _why_kept(path: Path, campaign: str, sources: Iterable[str]) -> str | None:
    own = os.path.realpath(path_of(campaign))
    if str(path) in (own + suffix for suffix in ("", "-journal", "-wal", "-shm")):
        return "the campaign's own file"
    if not path.exists():
        return None
    if not path.is_file():
        return "not an ordinary file"
    if any(source.exists() and path.samefile(source) for source in map(path_of, sources)):
        return "a file that this command reads"
    with path.open("rb") as file:
        if _CAMPAIGN_DATA.match(file.read(100)):
            return "a campaign, a backup or a database"
    return None if os.access(path, os.W_OK) else "read-only"


@contextmanager
def _write_refusals(name: str) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise Refusal(
            f"{name} already exists, and is never overwritten.", "Choose another name.", code="already_exists"
        ) from None
    except (OSError, ValueError) as error:
        raise Refusal(
            f"{name} can't be written: {_cause(error)}.", "Choose another place.", code="unavailable"
        ) from None


@contextmanager
def _partial(path: Path, public: bool) -> Iterator[Path]:
    """An empty file beside `path`, which is gone afterwards."""
    partial = path.parent / f".myriad-{os.urandom(4).hex()}.partial"
    try:
        partial.touch(mode=0o666 if public else 0o600, exist_ok=False)
        yield partial
    finally:
        with suppress(OSError, ValueError):
            partial.unlink()


def _fill(path: Path, lines: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(lines)
        file.flush()
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
            import fcntl

            with suppress(OSError):  # not every file system can
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def path_of(name: str) -> Path:
    """Make a path of a name that was typed. Windows' shells leave a leading ~ to the program."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises for an unknown ~user)


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error
