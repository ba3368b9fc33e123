"""Which files may be built into one program with a test."""

from ..digraphs import closures
from ..model.kinds import FileKind
from ..paths import parent
from ..store.memo import memoized
from ..store.results import for_each, stored
from ..store.snapshot import Snapshot
from .files import LinkedFiles
from .graph import files_named


class Programs:
    """A file brings in what it names, the bodies of what it declares, and the rest of its package."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(LinkedFiles)

    @stored
    def _brought_by(self, path: str) -> list[str]:
        links = self._files.links[path]
        return sorted({*files_named(links), *links.companions})

    @stored
    def _brings(self) -> dict[str, list[str]]:
        """By file, and by package with a slash after its folder."""
        files = self._files
        brings: dict[str, list[str]] = {path: [] for path in files.facts}
        static = [path for path in files.code() if files.language(path).is_linked_statically]
        for path, brought in for_each(Programs._brought_by, self, static).items():
            brings[path] += brought
            if files.language(path).imports_implicitly:
                package = parent(path) + "/"
                brings[path].append(package)
                members = brings.setdefault(package, [])
                if files.kinds[path] is not FileKind.TEST:
                    members.append(path)
        return brings

    @memoized
    def _closures(self) -> tuple[dict[str, int], dict[str, int]]:
        brings = self._brings()
        return {name: position for position, name in enumerate(brings)}, closures(brings)

    def may_hold(self, test: str, path: str) -> bool:
        """Whether the program of a test's file may have another file in it."""
        positions, reached = self._closures()
        return test == path or bool(reached[test] >> positions[path] & 1)
