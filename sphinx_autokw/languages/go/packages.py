"""Go's rules for names: packages, imports, and files that are built in each other's place."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cache, cached_property

from ...paths import parent
from ..syntax.names import NameResolver, Resolver
from ..syntax.values import Meaning, Sort, definition
from .constraints import USUAL_TAGS, Constraint
from .library import CONSTRAINT, PACKAGE, PLAIN_IMPORTS, UNNAMED
from .modules import GoModules, likely_name

#: A folder and a name.
Package = tuple[str, str]


class GoPackages(NameResolver):
    """Looks up names in packages. A `Sort.PACKAGE` has the package's folder as its path, and its name."""

    def __init__(self, linker: Resolver) -> None:
        super().__init__(linker)
        self.constraint = cache(self._constraint)
        self.files_of = cache(self._files_of)
        self.definitions = cache(self._definitions)
        self.importable = cache(self._importable)
        self._imported_names = cache(self._names_of_imports)

    @cached_property
    def modules(self) -> GoModules:
        """What the `go.mod` and `go.work` files say."""
        return GoModules(self.named("go.mod"), self.named("go.work"))

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        folders = defaultdict(list)
        for path in self.paths:
            folders[parent(path)].append(path)
        return dict(folders)

    def _detail(self, path: str, key: str) -> str:
        return "".join(self.names(path).surface.details.get(key, ()))

    def package_of(self, path: str) -> Package:
        """The folder and name of a file's package."""
        return parent(path), self._detail(path, PACKAGE)

    def _constraint(self, path: str) -> Constraint:
        return Constraint.of(path, self._detail(path, CONSTRAINT))

    def _files_of(self, package: Package) -> list[str]:
        """Those of the usual build come first, and tests last."""
        files = (each for each in self._by_folder.get(package[0], ()) if self.package_of(each) == package)
        return sorted(
            files, key=lambda each: (is_test_file(each), not self.constraint(each).holds(USUAL_TAGS))
        )

    def _definitions(self, package: Package) -> dict[str, list[Meaning]]:
        """By qualified name, in the order of `files_of`."""
        found = defaultdict(list)
        for path in self.files_of(package):
            for declaration in self.names(path).surface.declarations:
                if not declaration.name.startswith(UNNAMED):
                    found[declaration.name].append(definition(path, declaration))
        return dict(found)

    def _importable(self, folder: str) -> Package | None:
        """A folder may also hold tests, and programs that the build ignores."""
        files = (each for each in self._by_folder.get(folder, ()) if not is_test_file(each))
        counts = Counter(map(self.package_of, files))
        return max(counts, key=lambda each: (each[1] not in ("main", ""), counts[each]), default=None)

    def imported_package(self, path: str, import_path: str) -> Package | None:
        """The package that an import path names, if it is in the tree."""
        folder = self.modules.folder_of(path, import_path)
        return None if folder is None else self.importable(folder)

    def imported(self, path: str, specifier: str) -> Meaning | None:
        package = self.imported_package(path, specifier)
        if package is None:
            return Meaning(Sort.OUTSIDE, name=likely_name(specifier))
        return Meaning(Sort.PACKAGE, *package)

    def package_member(self, package: Meaning, name: str, space: int) -> Meaning | None:
        """A package's exported definition of a name."""
        if not name[:1].isupper():
            return None
        return next(iter(self.definitions((package.path, package.name)).get(name, ())), None)

    def _names_of_imports(self, path: str) -> dict[str, Meaning]:
        written = self.names(path).surface.details.get(PLAIN_IMPORTS, ())
        return {each.name: each for each in (self.imported(path, one) for one in written) if each}

    def unbound(self, path: str, name: str, space: int) -> Meaning | None:
        """An imported package, or a definition in another file of the same package."""
        if name in self._imported_names(path):
            return self._imported_names(path)[name]
        # Each file there is mostly a sample of its own.
        is_sample = is_test_data(path)
        for found in self.definitions(self.package_of(path)).get(name, ()):
            if found.path == path if is_sample else is_test_file(path) or not is_test_file(found.path):
                return found
        return Meaning(Sort.OUTSIDE, name=name)


def is_test_file(path: str) -> bool:
    """Whether `go test` alone builds a file."""
    return path.endswith("_test.go")


def is_test_data(path: str) -> bool:
    """Whether Go's tools pass over a file, as `go test ./...` does."""
    return "testdata" in path.split("/")
