"""From an import path to a folder, by the tree's `go.mod` and `go.work` files."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ...paths import ancestors, relative
from ..syntax.linker import beside, nearest

_COMMENT = re.compile(r"//.*")
_WORD = re.compile(r'"([^"]*)"|`([^`]*)`|(=>|[()]|[^\s()]+)')
_MAJOR_VERSION = re.compile(r"[./]v\d+$")
_OTHER_VERSION = re.compile(r"/v\d+(?:/|$)")


def likely_name(import_path: str) -> str:
    """What a package is called, by convention."""
    return unversioned(import_path).rpartition("/")[2].removeprefix("go-")


def unversioned(import_path: str) -> str:
    """An import path without the major version at its end, such as `/v2`."""
    return _MAJOR_VERSION.sub("", import_path)


def _directives(text: str, verb: str) -> Iterator[list[str]]:
    """The words after each use of a verb, be it on its own line or before a block."""
    block: list[str] = []
    for line in text.split("\n"):
        words = block + ["".join(groups) for groups in _WORD.findall(_COMMENT.sub("", line))]
        if words[-1:] == ["("]:
            block = words[:1]
        elif words[-1:] == [")"]:
            block = []
        elif len(words) > 1 and words[0] == verb:
            yield words[1:]


def _replacements(folder: str, text: str) -> dict[str, str | None]:
    """By module: the folder that replaces it, or None for another published module."""
    found: dict[str, str | None] = {}
    for words in _directives(text, "replace"):
        if "=>" in words[:-1]:
            new = words[words.index("=>") + 1].replace("\\", "/")
            found[words[0]] = beside(folder, new) if new.startswith(".") else None
    return found


class GoModules:
    """The modules of a tree, and the folders that import paths lead to."""

    def __init__(self, modules: Mapping[str, str], workspaces: Mapping[str, str]) -> None:
        """Both are the files' texts by their folders."""
        self._paths = {
            folder: words[0] for folder, text in modules.items() for words in _directives(text, "module")
        }
        self._folders: dict[str, list[str]] = defaultdict(list)
        for folder, module in self._paths.items():
            self._folders[module].append(folder)
        #: By the folder of a module: where its settings put modules, itself among them.
        self._placed = {folder: _replacements(folder, modules[folder]) for folder in self._paths}
        for folder, text in workspaces.items():
            used = (beside(folder, words[0]) for words in _directives(text, "use"))
            members = {self._paths[each]: each for each in used if each in self._paths}
            shared = {module: new for each in members.values() for module, new in self._placed[each].items()}
            for each in members.values():
                self._placed[each] = {**shared, **_replacements(folder, text), **members}
        for folder, module in self._paths.items():
            self._placed[folder][module] = folder

    def root_of(self, path: str) -> str | None:
        """The folder of the module that a file belongs to."""
        return next((folder for folder in ancestors(path) if folder in self._paths), None)

    def import_path(self, path: str) -> str | None:
        """The import path of the package that a file belongs to."""
        root = self.root_of(path)
        if root is None:
            return None
        return "/".join((self._paths[root], *relative(path, root).split("/")[:-1]))

    def folder_of(self, asker: str, import_path: str) -> str | None:
        """Where a package would be, if its module is in the tree."""
        own = self.root_of(asker)
        placed = {} if own is None else self._placed[own]
        for module in (import_path, *ancestors(import_path)):
            if module in placed or module in self._folders:
                root = placed[module] if module in placed else nearest(asker, self._folders[module])
                return None if root is None else beside(root, f".{import_path[len(module) :]}")
        return None

    def is_other_version(self, import_path: str) -> bool:
        """Whether a path is that of a module in the tree, but for its major version."""
        modules = (each for each in ancestors(import_path) if each in self._folders)
        return any(_OTHER_VERSION.match(import_path, len(each)) for each in modules)
