"""Publish files into a folder that also holds people's own.

Each file ends with a fingerprint of its own path and text, so the file itself says whether it is ours and
unedited. The manifest only saves work: losing it, or leaving it out of step after a crash, does no harm.
Line ends and a byte-order mark are no part of the text, since git and sync tools change them.
"""

import codecs
import errno
import hashlib
import os
import re
import stat
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal

from reports.archive import FOLDERS

Why = Literal["edited", "foreign"]

_MARK = b"myriad-chronicle fingerprint"
_COMMENTS = {
    ".md": b"\n\n%%%% %s %s %%%%\n",
    ".html": b"\n<!-- %s %s -->\n",
    ".css": b"\n/* %s %s */\n",
    ".js": b"\n/* %s %s */\n",
    ".manifest": b"\n# %s %s\n",
}
_PARTIAL = re.compile(r"\.myriad-[0-9]+\.partial")
# A file that has lost its fingerprint in an edit may still tell a secret by its name.
_OUR_NAME = re.compile(
    rf"({'|'.join(FOLDERS.values())})/"
    r"(([^/]*\([A-Z][0-9]+\)|Index of \w+)( page [0-9]+)?\.md|([A-Z][0-9]+|index)(-[0-9]+)?\.html)",
    re.IGNORECASE,
)
# How editors and sync tools name a copy: page.md~, page.md.orig, .page.md.swp, #page.md#, page.bak.
_COPY = re.compile(r"[.#~]?(?P<page>.*\.(md|html|css|js|manifest))[\W_].*|.*\.(bak|old|orig|tmp)", re.IGNORECASE)


class Folder:
    """After `publish`, the counts say what it did, and `left` names what it would not touch."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._wanted: dict[str, str] = {}
        self.digests: dict[str, str] = {}
        self._partial = root / f".myriad-{os.getpid()}.partial"
        self.written = self.unchanged = self.removed = 0
        self.left: dict[str, Why] = {}

    def publish(self, files: Iterable[tuple[str, str]]) -> None:
        self._prepare()
        try:
            for path, text in files:
                self._put(path, _signed(path, text.replace("\r\n", "\n").replace("\r", "\n").encode()))
        finally:
            self._partial.unlink(missing_ok=True)
        due = set(self.digests.values())
        for path in sorted(self._others()):
            if path.endswith(tuple(_COMMENTS)):
                self._sweep(path)
            elif self._is_stale_copy(path, due):
                self.left[path] = "edited"

    def text_of(self, path: str) -> bytes:
        """What was published there, or nothing if it is missing or edited."""
        found = _read(self._root / path) or b""
        return _plain(found)[: -len(_comment(path, b""))] if _is_intact(path, found) else b""

    def keep(self, digests: Mapping[str, str]) -> bool:
        """During `publish`, make these files part of it, if each is still there with that digest."""
        for path, digest in digests.items():
            found = _read(f"{self._root}/{path}") or b""
            if _digest(found) != digest and _digest(_plain(found)) != digest:
                return False
        for path, digest in digests.items():
            self._want(path, digest)
        self.unchanged += len(digests)
        return True

    def _want(self, path: str, digest: str) -> None:
        self._wanted[_folded(path)] = path
        self.digests[path] = digest

    def _prepare(self) -> None:
        folders = [self._root / name for name in FOLDERS.values()]
        for folder in (self._root, *folders):
            if folder is not self._root and folder.is_symlink():
                raise OSError(errno.ELOOP, "It is a link, which publishing does not follow", str(folder))
            if folder.exists() and not folder.is_dir():
                raise OSError(errno.ENOTDIR, "It is a file, where a folder is needed", str(folder))
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
        for name in filter(_PARTIAL.fullmatch, (file.name for file in self._root.iterdir())):  # from a crash
            (self._root / name).unlink()

    def _put(self, path: str, content: bytes) -> None:
        self._want(path, _digest(content))
        target = self._root / path
        found = _read(target)
        if found is not None and _plain(found) == content:
            self.unchanged += 1
        elif found is None or _is_intact(path, found):
            with self._partial.open("xb") as file:
                file.write(content)
            self._partial.replace(target)
            self.written += 1
        else:
            self.left[path] = "edited" if _was_ours(path, found) else "foreign"

    def _others(self) -> Iterator[str]:
        """Every page, or copy of one, that is not part of this publication. Links are not followed."""
        for folder, _, names in os.walk(self._root):
            within = "".join(f"{part}/" for part in Path(folder).relative_to(self._root).parts)
            for path in (within + name for name in names if name.endswith(tuple(_COMMENTS)) or _COPY.fullmatch(name)):
                wanted = self._wanted.get(_folded(path))
                # After a change of letter case, the old name and the new are one file on some systems.
                if wanted is None or (wanted != path and not self._same_file(wanted, path)):
                    yield path

    def _same_file(self, *paths: str) -> bool:
        return os.path.samestat(*((self._root / path).lstat() for path in paths))

    def _sweep(self, path: str) -> None:
        found = _read(self._root / path) or b""
        if _is_intact(path, found):
            (self._root / path).unlink()
            self.removed += 1
        elif _was_ours(path, found):
            self.left[path] = "edited"

    def _is_stale_copy(self, path: str, due: set[str]) -> bool:
        """A copy of a page of ours, unless it holds just what a page holds now."""
        folder, slash, name = path.rpartition("/")
        copy = _COPY.fullmatch(name)
        page = folder + slash + (copy["page"] if copy and copy["page"] else name)
        found = _read(self._root / path) or b""
        published = _folded(page) in self._wanted and self.left.get(page) != "foreign"
        return (published or _was_ours(page, found)) and _digest(_plain(found)) not in due


def _plain(content: bytes) -> bytes:
    """With no byte-order mark, Unix line ends, and one of them at the end."""
    return b"\n".join(content.removeprefix(codecs.BOM_UTF8).splitlines()).rstrip(b"\n") + b"\n"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def _comment(path: str, body: bytes) -> bytes:
    digest = hashlib.sha256(_folded(path).encode(errors="replace") + b"\0" + body).hexdigest()[:24]
    return _COMMENTS[path[path.rindex(".") :]] % (_MARK, digest.encode())


def _signed(path: str, body: bytes) -> bytes:
    return body + _comment(path, body)


def _is_intact(path: str, content: bytes) -> bool:
    """A page of release 0.1 may have been signed with a carriage return in it."""
    return any(form == _signed(path, form[: -len(_comment(path, b""))]) for form in (_plain(content), content))


def _was_ours(path: str, content: bytes) -> bool:
    return _MARK in content or bool(_OUR_NAME.fullmatch(path))


def _read(file: Path | str) -> bytes | None:
    """None if nothing is there. A link, a folder or what may not be read is nobody's to replace: it reads as empty."""
    try:
        if not stat.S_ISREG(os.lstat(file).st_mode):
            return b""
        with open(file, "rb", buffering=0) as opened:  # noqa: PTH123 (making a Path costs more than reading a page)
            return opened.read()
    except FileNotFoundError:
        return None
    except PermissionError:
        return b""
