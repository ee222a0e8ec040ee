"""Publish files into a folder that also holds people's own.

Each file ends with a fingerprint of its own path and text, so the file itself says whether it is ours and
unedited. Losing the manifest, or leaving it out of step after a crash, does no harm.
Line ends and a byte-order mark are no part of the text, since git and sync tools change them.
"""

import codecs
import errno
import hashlib
import os
import re
import shutil
import stat
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from reports.archive.letterheads import letterhead_of
from reports.archive.site import FOLDERS
from reports.documents.document import PUBLIC_COPY, Letterhead

Why = Literal["edited", "foreign"]

_MARK = b"myriad-chronicle fingerprint"
_COMMENTS = {
    ".md": b"\n\n%%%% %s %s %%%%\n",
    ".html": b"\n<!-- %s %s -->\n",
    ".css": b"\n/* %s %s */\n",
    ".js": b"\n/* %s %s */\n",
    ".manifest": b"\n# %s %s\n",
}
_SUFFIXES = tuple(_COMMENTS)
_SNIFFED = 1_024  # bytes, in which a picture or a recording has a zero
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
    """A folder to publish into. After `publish`, the counts say what it did, and `left` names what it would not touch.

    What it creates is for its owner alone, unless it is `public`.
    """

    def __init__(self, root: Path, *, public: bool = False) -> None:
        self.root, self._public = root, public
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
            if path.endswith(_SUFFIXES):
                self._sweep(path)
            elif self._is_stale_copy(path, due):
                self.left[path] = "edited"

    def letterheads(self) -> set[Letterhead]:
        """Read whose copies the pages are. A publication in a folder further down is not this one."""
        pages = (path for path in self._others() if path.rpartition("/")[0] in ("", *FOLDERS.values()))
        found = (self._content(path) for path in pages if path.endswith((".md", ".html")))
        return {head for content in found if _MARK in content and (head := letterhead_of(content))}

    def leftovers(self) -> list[str]:
        """List what `clear` would leave that may hold a reader's secrets: edited or moved pages, and copies."""
        found = sorted(self._others())
        ours = {path for path in found if path.endswith(_SUFFIXES) and _is_intact(path, self._content(path))}

        def stays(path: str) -> bool:
            page, content = path if path.endswith(_SUFFIXES) else _page_of(path), self._content(path)
            return page in ours or _was_ours(page, content) or _is_secret(content)

        return [path for path in found if path not in ours and stays(path)]

    def secret_pages(self, public: Container[str]) -> list[str]:
        """List the files, other than those known to be `public`, whose letterhead names a reader."""
        return sorted(path for path in self._others() if path not in public and _is_secret(self._content(path)))

    def clear(self) -> None:
        """Remove every unedited page, the manifest last. Folders that this empties stop being their owner's alone."""
        self._prepare()
        for path in sorted(self._others(), key=lambda path: path.endswith(".manifest")):
            if path.endswith(_SUFFIXES):
                self._sweep(path)
        folders = [self.root / name for name in FOLDERS.values()]
        for folder in folders:
            if not any(folder.iterdir()):
                folder.rmdir()
        if not any(self.root.iterdir()) and stat.S_IMODE(self.root.stat().st_mode) == 0o700:
            self._prepare()
            shutil.copymode(folders[0], self.root)

    def _content(self, path: str) -> bytes:
        return _read(self.root / path) or b""

    def text_of(self, path: str) -> bytes:
        """Read what was published at a path, or nothing if it is missing or edited."""
        found = self._content(path)
        return _plain(found)[: -len(_comment(path, b""))] if _is_intact(path, found) else b""

    def keep(self, digests: Mapping[str, str]) -> bool:
        """During `publish`, make these files part of it, if each is still there with that digest."""
        for path, digest in digests.items():
            found = _read(f"{self.root}/{path}") or b""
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
        folders = [self.root / name for name in FOLDERS.values()]
        for folder in (self.root, *folders):
            if folder is not self.root and folder.is_symlink():
                raise OSError(errno.ELOOP, "It is a link, which publishing does not follow", str(folder))
            if folder.exists() and not folder.is_dir():
                raise OSError(errno.ENOTDIR, "It is a file, where a folder is needed", str(folder))
        for folder in (self.root, *folders):
            folder.mkdir(0o777 if self._public else 0o700, parents=True, exist_ok=True)
        for name in filter(_PARTIAL.fullmatch, (file.name for file in self.root.iterdir())):  # from a crash
            (self.root / name).unlink()

    def _put(self, path: str, content: bytes) -> None:
        self._want(path, _digest(content))
        target = self.root / path
        found = _read(target)
        if found is not None and _plain(found) == content:
            if not self._public and target.stat().st_mode & 0o077:
                with suppress(PermissionError):  # a memory stick may have no modes
                    target.chmod(0o600)
            self.unchanged += 1
        elif found is None or _is_intact(path, found):
            mode = 0o666 if self._public else 0o600
            with open(self._partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
            self._partial.replace(target)
            self.written += 1
        else:
            self.left[path] = "edited" if _was_ours(path, found) else "foreign"

    def _others(self) -> Iterator[str]:
        """Every file outside this publication that could be a page or a copy of one. Links are not followed."""
        for folder, _, names in os.walk(self.root):
            within = "".join(f"{part}/" for part in Path(folder).relative_to(self.root).parts)
            for path in (within + name for name in names if _may_be_a_page(folder, name)):
                wanted = self._wanted.get(_folded(path))
                # After a change of letter case, the old name and the new are one file on some systems.
                if wanted is None or (wanted != path and not self._same_file(wanted, path)):
                    yield path

    def _same_file(self, *paths: str) -> bool:
        return os.path.samestat(*((self.root / path).lstat() for path in paths))

    def _sweep(self, path: str) -> None:
        found = self._content(path)
        if _is_intact(path, found):
            (self.root / path).unlink()
            self.removed += 1
        elif _was_ours(path, found):
            self.left[path] = "edited"

    def _is_stale_copy(self, path: str, due: set[str]) -> bool:
        """Tell whether a file is a copy of one of our pages, and differs from what every page holds now."""
        page, found = _page_of(path), self._content(path)
        published = _folded(page) in self._wanted and self.left.get(page) != "foreign"
        return (published or _was_ours(page, found)) and _digest(_plain(found)) not in due


def _may_be_a_page(folder: str, name: str) -> bool:
    """Tell whether a file is named like a page or a copy of one, or else is text, which may be a renamed page."""
    return name.endswith(_SUFFIXES) or bool(_COPY.fullmatch(name)) or _is_text(Path(folder, name))


def _is_text(file: Path) -> bool:
    return b"\0" not in (_read(file, _SNIFFED) or b"\0")


def _is_secret(content: bytes) -> bool:
    head = letterhead_of(content)
    return head is not None and head.audience != PUBLIC_COPY


def _page_of(copy: str) -> str:
    """The page that an editor's or a sync tool's copy is named after."""
    folder, slash, name = copy.rpartition("/")
    found = _COPY.fullmatch(name)
    return folder + slash + (found["page"] if found and found["page"] else name)


def _plain(content: bytes) -> bytes:
    """Normalise a page: no byte-order mark, Unix line ends, and one of them at the end."""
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
    """Tell whether a page is unedited. One of release 0.1 may have been signed with a carriage return in it."""
    return any(form == _signed(path, form[: -len(_comment(path, b""))]) for form in (_plain(content), content))


def _was_ours(path: str, content: bytes) -> bool:
    return _MARK in content or bool(_OUR_NAME.fullmatch(path))


def _read(file: Path | str, most: int = -1) -> bytes | None:
    """Read a file, or give None if there is none.

    A link, a folder or what may not be read is nobody's to replace: it reads as empty.
    """
    try:
        if not stat.S_ISREG(os.lstat(file).st_mode):
            return b""
        with open(file, "rb", buffering=0) as opened:  # noqa: PTH123 (making a Path costs more than reading a page)
            return opened.read(most)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except PermissionError:
        return b""
