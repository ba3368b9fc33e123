"""What git stores: the entries of a commit and of the index, and the content of their files."""

from __future__ import annotations

import os
import weakref
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import Popen
from threading import Lock
from typing import NamedTuple

from .git import GitError, fields, git, start_git

#: The filter of Git LFS, which stores a file whole, only elsewhere.
LFS = "lfs"


class StoredFile(NamedTuple):
    """A file's content in a repository."""

    repository: Path
    blob: str


class GitEntry(NamedTuple):
    """A file, a link or a submodule, in a commit or in the index."""

    mode: str
    #: Of its blob, or of a submodule's commit. Empty in a merge conflict.
    id: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")

    @property
    def is_link(self) -> bool:
        return self.mode == "120000"

    @property
    def is_submodule(self) -> bool:
        return self.mode == "160000"


def commit_entries(folder: Path, commit: str) -> dict[str, GitEntry]:
    """By path from `folder`, what a commit holds under it."""
    entries = {}
    for line in fields(git(folder, "ls-tree", "-r", "-z", commit)):
        head, _, path = line.partition("\t")
        mode, _, object_id = head.split()
        entries[path] = GitEntry(mode, object_id)
    return entries


def index_entries(folder: Path) -> dict[str, GitEntry]:
    """By path from `folder`, what is staged under it."""
    entries = {}
    for line in fields(git(folder, "ls-files", "--stage", "-z")):
        head, _, path = line.partition("\t")
        mode, object_id, stage = head.split()
        entries[path] = GitEntry(mode, object_id if stage == "0" else "")
    return entries


def filters_of_files(folder: Path, paths: Sequence[str]) -> dict[str, str]:
    """For each of these files that has a filter, the filter's name."""
    asked = os.fsencode("\0".join(paths))
    answer = os.fsdecode(git(folder, "check-attr", "-z", "--stdin", "filter", stdin=asked)).split("\0")
    names = zip(answer[::3], answer[2::3], strict=False)
    return {path: name for path, name in names if name not in ("unspecified", "unset", "set", "")}


def sizes_of(files: Iterable[StoredFile]) -> dict[StoredFile, int]:
    """The size of each, without reading it. One that the clone lacks is left out."""
    blobs: dict[Path, set[str]] = defaultdict(set)
    for file in files:
        blobs[file.repository].add(file.blob)
    sizes: dict[StoredFile, int] = {}
    for repository, wanted in blobs.items():
        try:
            lines = _described(repository, wanted)
        except GitError:
            # In a partial clone, git gives up at the first blob that it may not fetch.
            present = git(repository, "cat-file", "--batch-all-objects", "--batch-check=%(objectname)")
            lines = _described(repository, wanted.intersection(present.decode().split()))
        sizes |= {StoredFile(repository, line[0]): int(line[2]) for line in lines if line[1] == "blob"}
    return sizes


def _described(repository: Path, blobs: Iterable[str]) -> list[list[str]]:
    answer = git(repository, "cat-file", "--batch-check", "--buffer", stdin="\n".join(blobs).encode())
    return [line.split() for line in answer.decode().splitlines()]


class BlobReader:
    """Reads stored files through one git process for each repository. Threads may share it.

    A process starts when it is first needed, and ends when the reader is closed or freed.
    """

    def __init__(self) -> None:
        self._processes: dict[Path, Popen[bytes]] = {}
        self._lock = Lock()
        weakref.finalize(self, _stop, self._processes)

    def read(self, file: StoredFile) -> bytes | None:
        """The whole content, or None if git does not have it."""
        with self._lock:
            with suppress(GitError, OSError, ValueError):
                return self._read(file)
            _stop(self._processes)
            return None

    def _read(self, file: StoredFile) -> bytes:
        if file.repository not in self._processes:
            self._processes[file.repository] = start_git(file.repository, "cat-file", "--batch")
        process = self._processes[file.repository]
        assert process.stdin and process.stdout
        process.stdin.write(f"{file.blob}\n".encode())
        process.stdin.flush()
        _, _, size = process.stdout.readline().split()
        content = process.stdout.read(int(size))
        if process.stdout.read(1) != b"\n":
            raise GitError("git stopped in the middle of a file")
        return content

    def close(self) -> None:
        """End the processes. A later read starts them again."""
        with self._lock:
            _stop(self._processes)


def _stop(processes: dict[Path, Popen[bytes]]) -> None:
    while processes:
        # Closing its input would not end it while a fork of ours holds that open too.
        with suppress(OSError), processes.popitem()[1] as process:
            process.kill()
