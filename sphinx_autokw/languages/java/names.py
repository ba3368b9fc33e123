"""Java's rules for names: packages, static imports and inherited scopes."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from msgspec.structs import replace

from ..syntax.expressions import Space
from ..syntax.linker import nearest
from ..syntax.names import NameResolver
from ..syntax.values import Meaning, Sort
from .library import LIBRARY, PACKAGE

OBJECT = Meaning(Sort.BUILT_IN, name="Object")


class JavaNames(NameResolver):
    """Looks up names. A `Sort.PACKAGE` has the package's name, and the path of the file that asks."""

    @cached_property
    def packages(self) -> dict[str, dict[str, list[str]]]:
        """By package, then by class: its files. Source sets and modules may each have one."""
        packages: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for path in self.paths:
            package = self.package_of(path)
            for declaration in self.names(path).surface.declarations:
                if not declaration.parent and not declaration.overload:
                    packages[package].setdefault(declaration.name, []).append(path)
            while "." in package:
                package = package.rpartition(".")[0]
                packages.setdefault(package, {})
        return dict(packages)

    def package_of(self, path: str) -> str:
        """The name of a file's package."""
        return "".join(self.names(path).surface.details.get(PACKAGE, ()))

    def file_of(self, asker: str, package: str, name: str) -> str | None:
        """The file of a package's class. Of several, it is the one nearest to the asker."""
        return nearest(asker, self.packages.get(package, {}).get(name, ()))

    def imported(self, path: str, specifier: str) -> Meaning | None:
        return Meaning(Sort.PACKAGE, path, specifier)

    def package_member(self, package: Meaning, name: str, space: int) -> Meaning | None:
        """A class of a package, or a package inside it."""
        if not space & Space.TYPE:
            return None
        file = self.file_of(package.path, package.name, name)
        if file:
            return self.child(file, "", name, space)
        inner = f"{package.name}.{name}".lstrip(".")
        if inner in self.packages:
            return replace(package, name=inner)
        return Meaning(Sort.OUTSIDE, name=name)

    def in_scope(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        """A name in a class, with what that inherits, or at the top of a file, with its package's classes."""
        names = self.names(path)
        if scope:
            this = Meaning(Sort.INSTANCE, path, scope, names.by_name[scope][0])
            return self.linker.type_member(this, name, space, is_static=False)
        # The file's own package hides what is imported on demand.
        if space & Space.TYPE and ("", name) not in names.bindings and ("", name) not in names.children:
            file = self.file_of(path, self.package_of(path), name)
            if file:
                return self.child(file, "", name, space)
        return super().in_scope(path, scope, name, space)

    def unbound(self, path: str, name: str, space: int) -> Meaning | None:
        """The first word of a package's name, or something from outside the tree."""
        if space & Space.TYPE and name in self.packages:
            return Meaning(Sort.PACKAGE, path, name)
        return LIBRARY.member(OBJECT, name) or Meaning(Sort.OUTSIDE, name=name)
