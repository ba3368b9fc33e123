"""What the `Cargo.toml` files of a tree say: packages, their targets and their dependencies."""

from __future__ import annotations

import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from ...paths import ancestors, join, name_of, parent
from ..syntax.linker import beside, nearest

_DEPENDENCY_TABLES = ("build-dependencies", "dev-dependencies", "dependencies")


class TargetKind(StrEnum):
    """A kind of crate, spelled as in a manifest and in Cargo's options."""

    LIB = auto()
    BIN = auto()
    TEST = auto()
    EXAMPLE = auto()
    BENCH = auto()
    BUILD = auto()


_FOLDERS = {
    TargetKind.BIN: "src/bin",
    TargetKind.TEST: "tests",
    TargetKind.EXAMPLE: "examples",
    TargetKind.BENCH: "benches",
}


@dataclass(frozen=True)
class Crate:
    """One target of a package."""

    kind: TargetKind
    name: str
    root: str
    #: The folder of its manifest, if it has one.
    package: str | None = None
    required_features: tuple[str, ...] = ()


def table(holder: Any, *keys: str) -> dict[str, Any]:
    """A table within tables. It is empty if anything else stands there."""
    for key in keys:
        holder = holder.get(key) if isinstance(holder, dict) else None
    return holder if isinstance(holder, dict) else {}


def text(holder: Mapping[str, Any], key: str) -> str:
    """A value that should be a string. Anything else counts as an empty one."""
    value = holder.get(key)
    return value if isinstance(value, str) else ""


def _array(holder: Mapping[str, Any], key: str) -> list[Any]:
    value = holder.get(key)
    return value if isinstance(value, list) else []


def parse_manifest(content: str) -> dict[str, Any]:
    """The tables of a `Cargo.toml`. A broken one has none."""
    try:
        return tomllib.loads(content)
    except (ValueError, RecursionError):
        return {}


class Cargo:
    """The packages and crates that a tree's `Cargo.toml` files declare."""

    def __init__(self, manifests: Mapping[str, str], paths: Collection[str]) -> None:
        """`manifests` are by folder, and `paths` are those of the Rust files."""
        self._manifests = {folder: parse_manifest(content) for folder, content in manifests.items()}
        self._paths = set(paths)
        #: By folder, then by name: the files that would be crates if that folder held targets.
        self._candidates: dict[str, dict[str, str]] = defaultdict(dict)
        for path in paths:
            self._candidates[parent(path)][name_of(path).removesuffix(".rs")] = path
            if name_of(path) == "main.rs":
                self._candidates[parent(parent(path))][name_of(parent(path))] = path
        crates = (crate for folder in self._manifests for crate in self._targets(folder))
        #: The libraries come first.
        self.crates = sorted(crates, key=lambda crate: crate.kind is not TargetKind.LIB)
        self._libraries = {crate.package: crate for crate in self.crates if crate.kind is TargetKind.LIB}
        self._roots_by_name: dict[str, list[str]] = defaultdict(list)
        for library in self._libraries.values():
            self._roots_by_name[library.name].append(library.root)
        self._dependencies = {folder: dict(self._dependencies_of(folder)) for folder in self._manifests}

    def _targets(self, folder: str) -> Iterator[Crate]:
        manifest = self._manifests[folder]
        package, library = table(manifest, "package"), table(manifest, "lib")
        name = text(package, "name")
        if not name:
            return
        library_name = (text(library, "name") or name).replace("-", "_")
        crates = [
            Crate(
                TargetKind.LIB, library_name, beside(folder, text(library, "path") or "src/lib.rs"), folder
            ),
            Crate(TargetKind.BUILD, name, beside(folder, text(package, "build") or "build.rs"), folder),
        ]
        for kind, place in _FOLDERS.items():
            found = dict(self._candidates.get(join(folder, place), {}))
            if kind is TargetKind.BIN and join(folder, "src/main.rs") in self._paths:
                found[name] = join(folder, "src/main.rs")
            for written in map(table, _array(manifest, kind)):
                root = found.get(text(written, "name"), "")
                if text(written, "path"):
                    root = beside(folder, text(written, "path"))
                features = tuple(map(str, _array(written, "required-features")))
                crates.append(Crate(kind, text(written, "name"), root, folder, features))
            if package.get(f"auto{place.replace('src/bin', 'bins')}") is not False:
                crates += [Crate(kind, own, root, folder) for own, root in found.items()]
        yield from (crate for crate in crates if crate.root in self._paths)

    def _workspace_of(self, folder: str) -> str:
        named = text(table(self._manifests[folder], "package"), "workspace")
        if named:
            return beside(folder, named)
        holders = (folder, *ancestors(folder))
        return next((each for each in holders if "workspace" in self._manifests.get(each, ())), folder)

    def _dependencies_of(self, folder: str) -> Iterator[tuple[str, str | None]]:
        """Each name for another crate, with that crate's root if it is in the tree."""
        manifest = self._manifests[folder]
        holders = [*table(manifest, "target").values(), manifest]
        for written in (table(holder, key) for holder in holders for key in _DEPENDENCY_TABLES):
            for key in written:
                entry, base = self._source(folder, key, table(written, key))
                library = None
                if text(entry, "path"):
                    library = self._libraries.get(beside(base, text(entry, "path")))
                if library and not text(entry, "package"):
                    yield library.name, library.root
                else:
                    yield key.replace("-", "_"), library.root if library else None

    def _source(self, folder: str, key: str, entry: dict[str, Any]) -> tuple[dict[str, Any], str]:
        """A dependency after inheritance and patches, and the folder from which its path counts."""
        workspace = self._workspace_of(folder)
        top = self._manifests.get(workspace, {})
        if entry.get("workspace"):
            entry, folder = table(top, "workspace", "dependencies", key), workspace
        for patches in table(top, "patch").values():
            patched = text(table(patches, text(entry, "package") or key), "path")
            if patched and "path" not in entry:
                return {**entry, "path": patched}, workspace
        return entry, folder

    def outside_crates(self, asker: Crate) -> set[str]:
        """The names of a crate's dependencies that are not in this tree."""
        return {name for name, root in self._dependencies.get(asker.package or "", {}).items() if not root}

    def library_root(self, asker: Crate, name: str) -> str | None:
        """The root of the crate that another calls by this name."""
        dependencies = self._dependencies.get(asker.package or "", {})
        if name in dependencies:
            return dependencies[name]
        return nearest(asker.root, self._roots_by_name.get(name, ()))

    def has_root_relative_imports(self, crate: Crate) -> bool:
        """Whether a `use` starts at the crate's root, as in the 2015 edition."""
        if crate.package is None:
            return False
        return table(self._manifests[crate.package], "package").get("edition") in (None, "2015")
