"""Which files may be built into one program with a test."""

from collections.abc import Mapping

from ..digraphs import closures
from ..languages.table import language_by_id
from ..model.facts import Facts
from ..model.kinds import FileKind
from ..model.links import Links
from ..paths import parent
from .graph import files_named


class Programs:
    """A file brings in what it names, the bodies of what it declares, and the rest of its package."""

    def __init__(
        self, facts: Mapping[str, Facts], links: Mapping[str, Links], kinds: Mapping[str, FileKind]
    ) -> None:
        brings: dict[str, list[str]] = {path: [] for path in facts}
        for path, own in links.items():
            language = language_by_id(facts[path].language)
            if not language.is_linked_statically:
                continue
            brings[path] += [*files_named(own), *own.companions]
            if language.imports_implicitly:
                package = parent(path) + "/"
                brings[path].append(package)
                members = brings.setdefault(package, [])
                if kinds[path] is not FileKind.TEST:
                    members.append(path)
        self._positions = {name: position for position, name in enumerate(brings)}
        self._closures = closures(brings)

    def may_hold(self, test: str, path: str) -> bool:
        """Whether the program of a test's file may have another file in it."""
        return test == path or bool(self._closures[test] >> self._positions[path] & 1)
