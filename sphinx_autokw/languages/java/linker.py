"""Follows Java imports by package and class name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from ...model.facts import Import
from ...model.kinds import Origin
from ...model.links import Dependency
from ...paths import name_of
from ..protocol import Workspace
from ..syntax.linker import ImportLinker, nearest

_PACKAGE = re.compile(r"^[ \t]*package\s+([\w.]+)\s*;", re.MULTILINE)
# Other `javax` packages come with Java EE and other libraries.
_STANDARD = re.compile(
    r"(?:java|jdk|sun|org\.w3c\.dom|org\.xml\.sax|org\.ietf\.jgss|javax\.(?:accessibility|annotation\.processing"
    r"|crypto|imageio|lang|management|naming|net|print|rmi|script|security|smartcardio|sound|sql|swing|tools"
    r"|xml(?!\.(?:bind|ws|soap))))(?:\.|$)"
)
_WORD = re.compile(r"\w+")


class JavaLinker(ImportLinker):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        files = workspace.files
        #: By package, then by class: its files. Source sets and modules may each have one.
        self._packages: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self._package_of = {}
        for path, facts in files.items():
            if facts.language == "java" and (package := _PACKAGE.search(facts.text)):
                self._package_of[path] = package[1]
                self._packages[package[1]].setdefault(name_of(path).rpartition(".")[0], []).append(path)

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        name = written.name
        if written.members and name in self._packages:
            words = set(_WORD.findall(self.files[path].text))
            used = (nearest(path, files) for each, files in self._packages[name].items() if each in words)
            yield from (Dependency(written, name, Origin.PROJECT, file) for file in used if file)
            return
        # What follows the file's class is a nested class or a static member.
        parts = name.split(".")
        origin = Origin.STANDARD if _STANDARD.match(name) else Origin.THIRD_PARTY
        for cut in range(1, len(parts)):
            classes = self._packages.get(".".join(parts[:cut]), {})
            if file := nearest(path, classes.get(parts[cut], ())):
                yield Dependency(written, name, Origin.PROJECT, file)
                return
            if classes and origin != Origin.STANDARD and parts[cut][:1].isupper():
                origin = Origin.MISSING
        yield Dependency(written, name, origin)

    def takes(self, written: Import, name: str) -> bool:
        return written.name.endswith(f".{name}")

    def neighbours(self, path: str, name: str) -> list[str]:
        file = nearest(path, self._packages.get(self._package_of.get(path, ""), {}).get(name, ()))
        return [file] if file else []
