"""Follows Go imports by the module paths in `go.mod` files."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from ...model.facts import Import
from ...model.kinds import Origin
from ...model.links import Dependency
from ...paths import ancestors, parent
from ..protocol import Workspace
from ..syntax.linker import ImportLinker, beside, nearest

_MODULE = re.compile(r'^module[ \t]+"?([^\s"]+)', re.MULTILINE)


class GoLinker(ImportLinker):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        files = workspace.files
        self._modules = defaultdict(list)
        for folder, text in self.named("go.mod").items():
            if module := _MODULE.search(text):
                self._modules[module[1]].append(folder)
        #: By folder: its files, tests aside, and the names that each gives the package.
        self._packages: dict[str, dict[str, set[str]]] = defaultdict(dict)
        for path, facts in files.items():
            if facts.language == "go" and not path.endswith("_test.go"):
                self._packages[parent(path)][path] = {each.name for each in facts.symbols if not each.parent}

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        name = written.name
        module = next((each for each in (name, *ancestors(name)) if each in self._modules), None)
        if module is None:
            # Only the standard library's paths start without a host name.
            yield Dependency(
                written, name, Origin.THIRD_PARTY if "." in name.partition("/")[0] else Origin.STANDARD
            )
            return
        root = nearest(path, self._modules[module])
        package = {} if root is None else self._packages.get(beside(root, f".{name[len(module) :]}"), {})
        used = [file for file, names in package.items() if not names.isdisjoint(written.members)]
        yield from (Dependency(written, name, Origin.PROJECT, file) for file in used or package)
        if not package:
            is_other_version = re.match(r"/v\d+(?:/|$)", name[len(module) :])
            yield Dependency(written, name, Origin.THIRD_PARTY if is_other_version else Origin.MISSING)

    def takes(self, written: Import, name: str) -> bool:
        return False

    def neighbours(self, path: str, name: str) -> list[str]:
        return [file for file, names in self._packages.get(parent(path), {}).items() if name in names]
