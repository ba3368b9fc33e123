"""Git's log as an input of the index. It is read once for each commit."""

from __future__ import annotations

from pathlib import Path
from typing import cast

from ..languages.files import TreeFiles
from ..store.memo import memoized
from ..store.results import stored, stored_by_key
from ..store.snapshot import Snapshot
from ..tree.history import FileHistory, History, NoHistory, SubjectWords, read_history


class Log:
    """A reader of one file's history depends on that file's alone."""

    def __init__(self, snapshot: Snapshot, root: Path, head: str, why_none: str = "") -> None:
        """`head` is the commit that the log starts at. Without one, `why_none` says why."""
        self.snapshot, self._root = snapshot, root
        self._start = snapshot.keyed_input("log", {"head": head, "why none": why_none})
        snapshot.add_part(self)

    @stored
    def _read(self) -> History | str:
        if not self._start["head"]:
            return self._start["why none"]
        try:
            return read_history(self._root, self._start["head"])
        except NoHistory as reason:
            return str(reason)

    @stored
    def why_none(self) -> str:
        """Why the tree has no history. Empty if it has one."""
        found = self._read()
        return found if isinstance(found, str) else ""

    @stored_by_key
    def _files(self) -> dict[str, FileHistory]:
        found = self._read()
        return (
            {} if isinstance(found, str) else found.of_only(self.snapshot.part(TreeFiles).paths.whole()).files
        )

    @stored_by_key
    def subject_words(self) -> dict[str, SubjectWords]:
        """By path: the words of its commits' subjects."""
        found = self._read()
        return {} if isinstance(found, str) else found.subject_words

    @memoized
    def history(self) -> History | None:
        return None if self.why_none() else History(cast("dict[str, FileHistory]", self._files()))
