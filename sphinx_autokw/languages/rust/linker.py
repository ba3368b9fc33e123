"""Follows Rust's `mod` and `use` by Cargo's layout.

A module is known by the folder that would hold its children: `src/a` for `src/a.rs` and `src/a/mod.rs`.
"""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from ...model.facts import Import
from ...model.kinds import Origin
from ...model.links import Dependency
from ...paths import ancestors, join, name_of, parent
from ..protocol import Workspace
from ..syntax.linker import ImportLinker, beside, nearest

_STANDARD = ("std", "core", "alloc", "proc_macro", "test")
_ROOT_NAMES = ("lib.rs", "main.rs")
#: Beside a manifest, each file in these folders is a crate.
_CRATE_FOLDERS = ("src/bin", "tests", "examples", "benches")
_MOD = re.compile(r"^[ \t]*(?:#\[.*\] *)?(?:pub(?:\([^()\n]*\))? +)?mod +(?:r#)?(\w+)", re.MULTILINE)


class RustLinker(ImportLinker):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        files = workspace.files
        manifests = self.named("Cargo.toml")
        self._crate_folders = {join(folder, each) for folder in manifests for each in _CRATE_FOLDERS}
        self._roots = {join(folder, "build.rs") for folder in manifests}
        self._libraries = defaultdict(list)
        for folder, text in manifests.items():
            with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
                manifest = tomllib.loads(text)
                library = manifest.get("lib", {})
                root = beside(folder, library.get("path", "src/lib.rs"))
                if root in files:
                    self._roots.add(root)
                    self._libraries[
                        library.get("name", manifest["package"]["name"]).replace("-", "_")
                    ].append(root)
        # From the text, since macros such as `cfg_if!` hide declarations from the parser.
        self._declared = cache(lambda path: set(_MOD.findall(files[path].text)))

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        form, *inline = written.form.split()
        here = "/".join(filter(None, (self._module_of(path), *inline)))
        if form == "use":
            yield from self._use(path, written, here)
            return
        if form == "mod":
            found = self._file_of(join(here, written.name.removeprefix("r#")))
        else:
            target = beside(here if inline else parent(path), written.name)
            found = target if target in self.files else None
        yield Dependency(written, written.name, Origin.PROJECT if found else Origin.MISSING, found)

    def _use(self, path: str, written: Import, module: str) -> Iterator[Dependency]:
        name = written.name
        first, *rest = name.removeprefix("::").replace("r#", "").split("::")
        root = self._root_of(path)
        if first == "crate":
            module = parent(root or "")
        elif first in ("self", "super") or (first in self._declared(path) and not name.startswith("::")):
            rest.insert(0, first)
        elif first in _STANDARD:
            yield Dependency(written, name, Origin.STANDARD)
            return
        elif root := nearest(path, self._libraries.get(first, ())):
            module = parent(root)
        else:
            if not self._is_in_scope(path, written, first):
                yield Dependency(written, name, Origin.THIRD_PARTY)
            return
        for part in rest:
            module = parent(module) if part == "super" else module if part == "self" else join(module, part)
        known = root or first != "crate"
        members = written.members or ("self",)
        found = [self._holder(join(module, each), root) if known else None for each in members]
        for file in dict.fromkeys(found):
            yield Dependency(written, name, Origin.PROJECT if file else Origin.MISSING, file)

    def _is_in_scope(self, path: str, written: Import, name: str) -> bool:
        """Whether a path starts at a name that the file defines or imports, as `use Shape::*` does."""
        facts = self.files[path]
        imported = (
            each for each in facts.imports if each is not written and each.name.split("::")[0] != name
        )
        return (
            name[:1].isupper()
            or any(name in each.members or each.name.endswith(f"::{name}") for each in imported)
            or (not written.members and any(symbol.short_name == name for symbol in facts.symbols))
        )

    def _holder(self, item: str, root: str | None) -> str | None:
        """The file of the innermost module around an item."""
        holder = None
        for module in reversed((item, *ancestors(item))):
            if root and module == parent(root):
                holder = root
            # A file is no module by being there: it may belong to a crate next door.
            elif not holder or name_of(module) in self._declared(holder):
                holder = self._file_of(module) or holder
        return holder

    def _file_of(self, module: str) -> str | None:
        return next((each for each in (f"{module}.rs", join(module, "mod.rs")) if each in self.files), None)

    def _is_root(self, path: str) -> bool:
        return name_of(path) in _ROOT_NAMES or path in self._roots or parent(path) in self._crate_folders

    def _module_of(self, path: str) -> str:
        return parent(path) if name_of(path) == "mod.rs" or self._is_root(path) else path.removesuffix(".rs")

    def _root_of(self, path: str) -> str | None:
        """The file at the top of this one's crate."""
        if self._is_root(path):
            return path
        module = self._module_of(path)
        for folder in ancestors(module):
            own = [each for each in sorted(self._roots) if parent(each) == folder]
            for root in (*(join(folder, name) for name in _ROOT_NAMES), *own):
                if root in self.files and name_of(module) in self._declared(root):
                    return root
            module = folder
        return None
