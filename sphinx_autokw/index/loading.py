"""Which files can load a file: by imports, by names in strings, or by a runner's conventions."""

from collections.abc import Iterable, Iterator

from ..languages.protocol import Workspace
from ..model.kinds import Companion, FileKind, ImportMark, Role
from ..store.memo import memoized
from ..store.results import stored
from ..store.snapshot import Snapshot
from ..store.tables import table
from .files import LINKS_PASS, LinkedFiles
from .suite import Suite


class Loading:
    """In doubt a file is loaded: an import inside a function or under a condition counts."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(LinkedFiles)

    def loaders_of(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Some files, and then all that can load one of them, the nearest first.

        Each comes with the next file on its way there. For the given files that is empty.
        """
        waiting = [(path, "") for path in dict.fromkeys(paths)]
        seen = {path for path, _ in waiting}
        for path, onward in waiting:
            yield path, onward
            for loader in self._loaders(path):
                if loader not in seen:
                    seen.add(loader)
                    waiting.append((loader, path))

    @LINKS_PASS.includes
    @table(over=lambda loading: loading._files.code())
    def _loads(self, path: str) -> dict[str, bool]:
        """The files that one file's own code loads, each with whether it has an import of that."""
        facts, links = self._files.facts[path], self._files.links[path]
        uses = zip(facts.references, links.references, strict=False)
        named = [
            target.path for each, target in uses if target and each.role not in (Role.ANNOTATE, Role.IMPORT)
        ]
        named += [target.path for target in links.counterparts.values()]
        named += [other for other, half in links.companions.items() if half is Companion.IMPLEMENTATION]
        imports = (each for each in links.dependencies if ImportMark.TYPING_ONLY not in each.written.marks)
        found = dict.fromkeys(named, False) | {each.path: True for each in imports if each.path}
        found.pop(path, None)
        return found

    @memoized
    def direct_loaders(self, path: str) -> dict[str, bool]:
        """The files whose own code loads a file, each with whether it has an import of it."""
        return self._loads()[path]

    @stored
    def loaders_by_name(self, language_id: str) -> dict[str, str]:
        """As `loaders_of`, for the files that load code of a language by a name that we cannot follow."""
        return dict(self.loaders_of(self._computed().paths(language_id)))

    @table(over=lambda loading: loading._files.code())
    def _computed(self, path: str) -> dict[str, None]:
        is_test = self._files.kinds[path] is FileKind.TEST
        if self._files.language(path).loads_by_name(self._files.facts[path], is_test=is_test):
            return {self._files.facts.language(path): None}
        return {}

    @memoized
    def _loaders(self, path: str) -> list[str]:
        workspace, found = self.snapshot.part(Workspace).exact, self._loads().paths(path)
        for language_id, test_files in self.snapshot.part(Suite).by_language().items():
            found += workspace.linker(language_id).implicit_loaders(path, test_files)
        return found
