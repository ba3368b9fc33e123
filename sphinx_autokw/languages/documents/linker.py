"""From a document's links to the files of the tree. What is not certain is left out.

A link's `Import.form` says how it is followed:

- `link`: a hyperlink. It may have a fragment, be percent-encoded, lack its suffix or name a folder.
- `include`: a directive's path, which starts at Sphinx's source folder if it starts with a slash.
- `doc`: the same, but a Sphinx document name, with no suffix.
- `mention`: a code span. A bare name counts only beside the document: elsewhere it is as likely
  to mean a file of the reader's own project.
- `module`: a dotted module name. `object`: that, or the name of a definition, which is also a reference.
"""

from __future__ import annotations

import posixpath
import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import unquote

from msgspec.structs import replace

from ...model.facts import Import
from ...model.kinds import Origin
from ...model.links import Dependency, Links
from ..dotted_paths import DottedPathLinker

#: The forms that give the name of code, and no path.
NAME_FORMS = ("module", "object")
_SUFFIXES = (".rst", ".md", ".ipynb")
_FRONT_PAGES = ("README.md", "README.rst", "readme.md", "README.txt", "README", "index.md", "index.rst")


class DocumentLinker(DottedPathLinker):
    """Follows the links of Markdown, rst and notebooks."""

    def link(self, path: str) -> Links:
        folder = posixpath.dirname(path)
        facts, targets = self.files[path], self.targets(path)
        definitions = {
            reference.expression: target
            for reference, target in zip(facts.references, targets, strict=True)
            if target and target.symbol
        }
        dependencies = []
        for written in facts.imports:
            if written.form == "object" and written.name in definitions:
                # Its text links to the definition, and not just to the file.
                to = definitions[written.name].path
                dependencies.append(Dependency(replace(written, offset=-1, length=0), to, Origin.PROJECT, to))
            elif (file := self.follow(written, folder)) and file != path:
                dependencies.append(Dependency(written, file, Origin.PROJECT, file))
        references = tuple(definitions.get(reference.expression) for reference in facts.references)
        return Links(tuple(dependencies), references)

    def follow(self, written: Import, folder: str) -> str | None:
        """The file that a link leads to from a document in `folder`."""
        if written.form in NAME_FORMS:
            return self._module(written.name)
        return _only(self._file(path, written.form) for path in self.places(written, folder))

    def places(self, written: Import, folder: str) -> list[str]:
        """The paths that a link may spell. One that climbs out of the root keeps its `..`."""
        name = written.name
        if written.form == "link":
            name = unquote(name.partition("#")[0].partition("?")[0])
        # `../../` is mostly an address on the built site.
        bases = (
            self._bases(name, written.form, folder)
            if name and not (name.endswith("../../") and not name.strip("./"))
            else []
        )
        return [posixpath.normpath(posixpath.join(base, name.lstrip("/"))) for base in bases]

    def _bases(self, name: str, form: str, folder: str) -> list[str]:
        """The folders that a path may start from."""
        if form == "mention":
            # With a slash in front, it is a route or a path on the reader's machine.
            # A bare `.toolrc` is the reader's own, though the project may have one too.
            if name[0] == "/" or (name[0] == "." and "/" not in name):
                return []
            if "/" in name and name not in self._inner_paths:
                return [folder, ""]
        elif name[0] == "/":
            if form == "link":
                return [*self._source_folder(folder), ""]
            return self._source_folder(folder)
        return [folder]

    def _file(self, path: str, form: str) -> str | None:
        if form in ("doc", "link") and (form == "doc" or path not in self.files):
            named = [path + suffix for suffix in _SUFFIXES if path + suffix in self.files]
            if named:
                return _only(named)
        if path in self.files:
            return path
        pages = (posixpath.normpath(f"{path}/{page}") for page in _FRONT_PAGES if form == "link")
        return next((page for page in pages if page in self.files), None)

    def _source_folder(self, folder: str) -> list[str]:
        """The nearest folder with a `conf.py`, if there is one."""
        while posixpath.join(folder, "conf.py") not in self.files:
            if not folder:
                return []
            folder = posixpath.dirname(folder)
        return [folder]

    def _module(self, name: str) -> str | None:
        if name.partition(".")[0] in sys.stdlib_module_names:
            return None
        return _only(self._modules.get(name, ()))

    @cached_property
    def _inner_paths(self) -> set[str]:
        """Paths as they are spelled from a folder below the root, such as an example project's."""
        split = (path.split("/") for path in self.files)
        return {"/".join(parts[start:]) for parts in split for start in range(1, len(parts) - 1)}

    @cached_property
    def _modules(self) -> dict[str, list[str]]:
        """The files that a dotted name may mean. A name never starts inside a package."""
        modules = defaultdict(list)
        for path in self.files:
            if path.endswith(".py"):
                parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
                for start in range(len(parts)):
                    if start and "/".join([*parts[:start], "__init__.py"]) in self.files:
                        break
                    modules[".".join(parts[start:])].append(path)
        return modules


def _only(paths: Iterable[str | None]) -> str | None:
    found = {path for path in paths if path}
    return found.pop() if len(found) == 1 else None
