"""What the walk leaves for the linker in `Surface.details`."""

from __future__ import annotations

from enum import Enum, auto

from msgspec import json

from ...model.record import Record
from ..syntax.expressions import Expression
from ..syntax.surface import Surface

_KEY = "rust"


class ModuleDeclaration(Record):
    """A `mod name;`, whose body is another file."""

    #: The inline modules around it, as a qualified name and as the folders that stand for them.
    scope: str
    folders: tuple[str, ...]
    name: str
    #: From `#[path]`.
    path: str
    #: Each `cfg(...)` on it or around it.
    conditions: tuple[str, ...]


class PythonKind(Enum):
    """What PyO3 makes of an item."""

    MODULE = auto()
    CLASS = auto()
    FUNCTION = auto()
    MEMBER = auto()


class PythonItem(Record):
    """An item with one of PyO3's attributes."""

    kind: PythonKind
    symbol: str
    name: str
    #: A member's type.
    holder: Expression | None = None


class Registration(Record):
    """Code that puts a class, function or module into a Python module."""

    #: The function or inline module in which it stands.
    symbol: str
    #: The name of the module that it goes to, if that is made there by `PyModule::new`.
    submodule: str
    item: Expression


class FileDetails(Record):
    """All that is Rust's own in a file's surface."""

    modules: tuple[ModuleDeclaration, ...] = ()
    #: Each `#![cfg(...)]` of the file.
    conditions: tuple[str, ...] = ()
    #: Qualified names: the modules and crates under `#[macro_use]`, and the macros under `#[macro_export]`.
    macro_sources: tuple[str, ...] = ()
    exported_macros: tuple[str, ...] = ()
    python_items: tuple[PythonItem, ...] = ()
    registrations: tuple[Registration, ...] = ()

    def packed(self) -> dict[str, tuple[str, ...]]:
        """The same, as `Surface.details`."""
        return {_KEY: (json.encode(self).decode(),)}


def details_of(surface: Surface) -> FileDetails:
    """Unpack a file's details from its surface."""
    if _KEY not in surface.details:
        return FileDetails()
    return json.decode(surface.details[_KEY][0], type=FileDetails)
