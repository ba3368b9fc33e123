"""The pages and names of the map, which every build needs whether or not it writes a page."""

from __future__ import annotations

import posixpath

from msgspec import field

from ..model.links import Target
from ..model.markup import Place, PlaceKind
from ..model.record import Record


class Page(Record):
    title: str
    digest: str


class Catalog(Record):
    #: By name under the prefix.
    pages: dict[str, Page] = field(default_factory=dict)
    #: The page name of each path.
    files: dict[str, str] = field(default_factory=dict)
    folders: dict[str, str] = field(default_factory=dict)
    #: By module name: its path.
    modules: dict[str, str] = field(default_factory=dict)
    #: By path: the names of all its definitions.
    symbols: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: Names that hold across the tree, such as `flask.Flask` and `torch::autograd::Node`.
    names: dict[str, Target] = field(default_factory=dict)
    #: By `path::Class`: the classes that it inherits from, in order.
    ancestors: dict[str, tuple[Target, ...]] = field(default_factory=dict)
    #: What goes into objects.inv: each a name and its definition.
    published: tuple[tuple[str, Target], ...] = ()
    #: By term: its first place, and the page of the index that lists it if it has several.
    keywords: dict[str, tuple[Place, str]] = field(default_factory=dict)
    flawed: int = 0

    def place(self, name: str) -> Place | None:
        """The file or folder that a user means by a path or a module's name."""
        path = posixpath.normpath(name.strip().lstrip("/") or ".")
        if path in self.files:
            return Place(PlaceKind.FILE, path)
        if path in self.folders or path == ".":
            return Place(PlaceKind.FOLDER, "" if path == "." else path)
        return Place(PlaceKind.FILE, self.modules[path]) if path in self.modules else None

    def page(self, name: str) -> str:
        """The page of the same, or nothing."""
        place = self.place(name)
        if not place:
            return ""
        if place.kind == PlaceKind.FILE:
            return self.files[place.name]
        return self.folders[place.name]

    def symbol(self, name: str, inherited: bool = True) -> Target | None:
        """The definition of a dotted name, of a C++ name, or of `path::name`."""
        if name in self.names:
            return self.names[name]
        path, _, own = name.partition("::")
        if own in self.symbols.get(path, ()):
            return Target(path, own)
        head, _, last = name.rpartition(".")
        owner = self.symbol(head, inherited) if head else None
        if owner is None:
            return None
        for cls in (owner, *(self.ancestors.get(f"{owner.path}::{owner.symbol}", ()) if inherited else ())):
            if f"{cls.symbol}.{last}" in self.symbols[cls.path]:
                return Target(cls.path, f"{cls.symbol}.{last}")
        return None
