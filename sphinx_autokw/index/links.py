"""What a language's linker finds out about one file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from msgspec import field

from ..model import Facts, Import, Record

PROJECT = "project"
STANDARD = "standard library"
THIRD_PARTY = "third party"
#: It points into the project, where there is no such file.
MISSING = "not in this tree"


class Target(Record, order=True):
    """A file, or a definition in it by its qualified name."""

    path: str
    symbol: str = ""


class Dependency(Record):
    """An import, followed. One import may give several."""

    written: Import
    #: The name to show: absolute, where it was written relative.
    name: str
    origin: str
    #: The file that it leads to, when `origin` is `PROJECT`.
    path: str | None = None


class Links(Record):
    """Where one file's imports, references and bases lead."""

    dependencies: tuple[Dependency, ...] = ()
    #: In step with `Facts.references`, or empty. None where the answer is not certain.
    references: tuple[Target | None, ...] = ()
    #: By class, in step with `Symbol.bases`.
    bases: dict[str, tuple[Target | None, ...]] = field(default_factory=dict)
    #: Files that are its other half, each with the reason: `its header`, `its type stub`.
    companions: dict[str, str] = field(default_factory=dict)


class Linker(Protocol):
    """Follows the names of one family of languages. It is made once for each build."""

    def __init__(self, files: Mapping[str, Facts]) -> None:
        """Take every file that has a page, by path, in path order."""

    def link(self, path: str) -> Links: ...
