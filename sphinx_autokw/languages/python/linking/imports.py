"""The files that one import statement depends on."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from ....model.facts import Import
from ....model.kinds import ImportMark, Origin
from ....model.links import Dependency
from ..expressions import CIMPORT
from ..names import is_standard
from .modules import Module, Modules

#: The declarations that come with Cython.
_CYTHONS_OWN = ("libc", "libcpp", "cpython", "posix")


def follow(written: Import, path: str, modules: Modules) -> Iterator[Dependency]:
    """`from package import module, name` leads both to the module and to the package."""
    if ImportMark.LINK in written.marks:
        return
    name = modules.absolute(written.name, path)
    module = modules.find(written.name, path)
    if module is None:
        yield Dependency(written, name, _origin(written, path, modules))
        return
    taken = []
    for member in written.members:
        child = modules.child(module, member)
        if child is None or modules.hides(module, member):
            taken.append(member)
        elif child.path:
            bare = Import(written.name, written.line, (), written.marks)
            child_name = f"{name.rstrip('.')}.{member}".lstrip(".")
            yield Dependency(bare, child_name, Origin.PROJECT, _file(child, written, modules))
    if module.path and (taken or not written.members):
        rest = replace(written, members=tuple(taken))
        yield Dependency(rest, name, Origin.PROJECT, _file(module, written, modules))
    elif taken:
        yield Dependency(written, name, Origin.MISSING)


def _origin(written: Import, path: str, modules: Modules) -> Origin:
    if written.name[0] in "./" or modules.start(written.name, path)[0]:
        return Origin.MISSING
    if is_standard(written.name):
        return Origin.STANDARD
    if written.form == CIMPORT and written.name.partition(".")[0] in _CYTHONS_OWN:
        return Origin.STANDARD
    return Origin.THIRD_PARTY


def _file(module: Module, written: Import, modules: Modules) -> str | None:
    if module.path and written.form == CIMPORT:
        return next((each for each in modules.siblings(module.path) if each.endswith(".pxd")), module.path)
    return module.path
