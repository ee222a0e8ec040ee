"""Reading and writing the files that a user names."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from combat.refusal import Refusal

MAX_BYTES = 20_000_000

# In order of preference. A few names are too little text to tell one code page from another, so the
# others are read only when asked for.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    try:
        file = Path(name).open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise Refusal(f"{name} can't be read: {_cause(error)}.", "Check the file's name.") from None
    with file:
        yield file


def read(name: str | None, what: str) -> bytes:
    """Without a name, standard input."""
    with nullcontext(sys.stdin.buffer) if name is None else opened(name) as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Refusal(f"The {what} is over the limit of {MAX_BYTES // 10**6} MB.", "Split it into several files.")
    return content


def decode(content: bytes, name: str, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding had to be assumed."""
    from charset_normalizer import from_bytes

    hint = "Save it as UTF-8, or name its encoding, as in --encoding cp1251."
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff"), []
        except (LookupError, ValueError):
            raise Refusal(f"{name} can't be read in the encoding “{encoding}”.", hint) from None
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    reading = min(readings, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if reading is None or "\0" in (text := str(reading)):
        raise Refusal(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.", hint)
    if reading.encoding == "cp1252" and (word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)):
        return text, [f"{name} was read as Windows-1252, giving “{word[0]}”. If that is wrong, use --encoding."]
    return text.lstrip("\ufeff"), []


def write_new(name: str, lines: Iterable[bytes]) -> None:
    """The file appears whole or not at all, and replaces nothing."""
    path = Path(name)
    partial = path.parent / f".myriad-{os.urandom(4).hex()}.partial"
    try:
        if os.path.lexists(path):
            raise FileExistsError
        with partial.open("xb") as file:
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
        path.touch(exist_ok=False)
        partial.replace(path)
    except FileExistsError:
        raise Refusal(f"{name} already exists, and is never overwritten.", "Choose another name.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"{name} can't be written: {_cause(error)}.", "Choose another place.") from None
    finally:
        with suppress(OSError, ValueError):
            partial.unlink()


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error
