"""Which files on the disk still are as git has them. No filter is run, and no large file is loaded."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from .git import fields, git, is_repository
from .objects import LFS, GitEntry, filters_of_files, index_entries

_LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize {}\n"
#: Git loads a file whole to convert its line ends.
_LARGEST_CONVERTED = 20_000_000


class WorkingCopy:
    """The files under a folder, with those of its submodules, by their paths from it."""

    def __init__(self, root: Path) -> None:
        #: The blob of each. It may be empty for one that is untracked, or edited since it was staged.
        self.blobs: dict[str, str] = {}
        #: The commit of each submodule, and those that are not checked out.
        self.submodules: dict[str, str] = {}
        self.unread: set[str] = set()
        #: Tracked files that a sparse checkout leaves off the disk.
        self.absent: set[str] = set()
        #: Filtered files with a new time and their old size. They count as unchanged.
        self.unsure: set[str] = set()
        self._add(root, "")

    def _add(self, folder: Path, prefix: str) -> None:
        entries = index_entries(folder)
        for path, entry in entries.items():
            if entry.is_submodule:
                self._add_submodule(folder / path, prefix + path, entry.id)
            else:
                self.blobs[prefix + path] = entry.id
        for line in fields(git(folder, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")):
            tag, path = line[0], line[2:]
            if tag == "?":
                self.blobs[prefix + path] = ""
            elif tag == "S" and not os.path.lexists(folder / path):
                self.absent.add(prefix + path)
        touched = fields(git(folder, "diff-files", "-z", "--name-only", "--relative"))
        touched = [path for path in dict.fromkeys(touched) if prefix + path in self.blobs]
        filters = filters_of_files(folder, touched) if touched else {}
        self._check(folder, prefix, {path: entries[path] for path in touched}, filters)

    def _add_submodule(self, folder: Path, path: str, staged: str) -> None:
        self.submodules[path] = staged
        if is_repository(folder):
            self.submodules[path] = git(folder, "rev-parse", "--revs-only", "HEAD").decode().strip()
            self._add(folder, f"{path}/")
        else:
            self.unread.add(path)

    def _check(
        self, folder: Path, prefix: str, touched: dict[str, GitEntry], filters: dict[str, str]
    ) -> None:
        """Find out which of the files whose `stat` has changed have other content too."""
        convertible = []
        for path, entry in touched.items():
            file, filter_name = folder / path, filters.get(path)
            if not (file.is_symlink() or file.is_file()):
                del self.blobs[prefix + path]
            elif _has_blob(file, entry.id, filter_name == LFS):
                continue
            elif filter_name not in (None, LFS) and file.lstat().st_size == _staged_size(folder, path):
                self.unsure.add(prefix + path)
            else:
                self.blobs[prefix + path] = ""
                is_plain = not file.is_symlink() and os.access(file, os.R_OK) and path.isprintable()
                if is_plain and file.stat().st_size <= _LARGEST_CONVERTED:
                    convertible.append(path)
        if convertible:
            # It may differ only as git's own conversions make it, such as that of line ends.
            asked = os.fsencode("\n".join(str(folder / path) for path in convertible))
            blobs = git(folder, "hash-object", "--stdin-paths", stdin=asked).decode().split()
            self.blobs |= {prefix + path: blob for path, blob in zip(convertible, blobs, strict=True)}


def _has_blob(file: Path, blob: str, is_lfs: bool) -> bool:
    """Whether git would store this file or link, as it is, under that id."""
    algorithm = "sha256" if len(blob) == 64 else "sha1"
    with suppress(OSError):
        if file.is_symlink():
            return _blob_id(algorithm, os.fsencode(file.readlink())) == blob
        size = file.stat().st_size
        with file.open("rb") as stream:
            if is_lfs:
                pointer = _LFS_POINTER.format(hashlib.file_digest(stream, "sha256").hexdigest(), size)
                if _blob_id(algorithm, pointer.encode()) == blob:
                    return True
                stream.seek(0)
            started = hashlib.new(algorithm, b"blob %d\0" % size, usedforsecurity=False)
            return hashlib.file_digest(stream, lambda: started).hexdigest() == blob
    return False


def _blob_id(algorithm: str, content: bytes) -> str:
    return hashlib.new(algorithm, b"blob %d\0%s" % (len(content), content), usedforsecurity=False).hexdigest()


def _staged_size(folder: Path, path: str) -> int:
    """The size that a file had on the disk when it was staged or checked out."""
    sizes = re.findall(rb"size: (\d+)\tflags", git(folder, "ls-files", "--debug", "--", f":(literal){path}"))
    return int(sizes[-1]) if sizes else -1
