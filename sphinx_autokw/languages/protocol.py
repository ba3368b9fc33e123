"""What a language must provide. Nothing above this package knows one language from another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from ..model.facts import Facts, Note, Source, Symbol
from ..model.kinds import FileKind
from ..model.links import ForeignName, Links, Script, Target
from ..model.wiring import Wiring


class ImportStyle(Enum):
    """How one file takes from another."""

    IMPORT = auto()
    INCLUDE = auto()
    #: It only points there, as a document does. That is no dependency.
    LINK = auto()


class Feature(Enum):
    """Something that a scanner may look for. An inventory names the languages that it does not cover."""

    IMPORTS = auto()
    ENVIRONMENT = auto()
    OPTIONS = auto()
    ROUTES = auto()
    COMMANDS = auto()
    RAISES = auto()
    COMPLEXITY = auto()
    SECURITY = auto()


@dataclass(frozen=True)
class Language:
    """A kind of file. A subclass imports its parser inside `scan`, which only workers call."""

    #: Its name in the JSON output, and the name of its Pygments lexer.
    id: str
    name: str
    #: File names, `.suffixes` and `stems.*`, in lower case.
    files: str
    #: The kind of such a file, unless its place in the tree says otherwise.
    kind: FileKind = FileKind.LIBRARY
    #: The programs that a `#!` line names to run such a file.
    interpreters: str = ""
    #: Its `env` keywords are variables that it sets, not ones that it reads.
    sets_environment: bool = False

    import_style: ClassVar[ImportStyle] = ImportStyle.IMPORT
    #: A file can depend on another that no import of its own names, such as one of its package.
    imports_implicitly: ClassVar[bool] = False
    #: A program holds only the files that its own lead to. None is loaded by a computed name.
    is_linked_statically: ClassVar[bool] = False
    #: Its classes are made by running code, so even a file without functions has something to test.
    runs_class_bodies: ClassVar[bool] = False
    #: Files that import each other in a circle are a flaw, and not a matter of course.
    minds_cycles: ClassVar[bool] = False
    #: A definition is known across the tree by its module's name and its own, not by its own alone.
    qualifies_by_module: ClassVar[bool] = False
    #: Its linker follows names, so a definition without users says something.
    follows_uses: ClassVar[bool] = False
    features: ClassVar[frozenset[Feature]] = frozenset()

    def name_for(self, file_name: str) -> str:
        """What a page calls the language of one file."""
        return self.name

    def scan(self, source: Source) -> Facts:
        """All that one file shows. The result depends on nothing but `source`."""
        return Facts()

    def review(self, texts: Mapping[str, str]) -> Mapping[str, tuple[Note, ...]]:
        """Further notes by key, from a tool that is best given many files at once."""
        return {}

    def interface(self, facts: Facts) -> object:
        """All that linking another file may read of this one, as plain values and records.

        An edit that leaves it the same has only this file linked again, so it should hold no line or offset.
        """
        return facts.text

    def linker_class(self) -> type[Linker]:
        """Languages that give the same class share one linker."""
        return Linker

    def runs_only_if_imported(self, path: str) -> bool:
        """Whether nothing but an import in the tree can bring a file's code to run, as with a header."""
        return False

    def is_stub(self, path: str) -> bool:
        """Whether a file only declares what is defined elsewhere, and never runs."""
        return False

    def is_constructor(self, method: Symbol) -> bool:
        """Whether making an instance runs this method. Its callers never get an override instead."""
        class_name = re.split(r"\W", method.parent)[-1]
        return method.label == "constructor" or method.short_name in ("constructor", class_name)

    def package_of(self, imported: str) -> str:
        """The third-party package that an imported name belongs to."""
        return imported.partition("/")[0]


class Linker:
    """Follows the names of one family of languages. It works nothing out until it is asked.

    No answer may depend on what was asked before.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.files = workspace.files

    def link(self, path: str) -> Links:
        """Where the names of one file lead."""
        return Links()

    def reads(self, language_id: str) -> bool:
        """Whether linking looks into the files of another language, or asks their linker."""
        return True

    def resolve(self, name: str, asker: str) -> Target | None:
        """What the file `asker`, of any language, means by a qualified name of this one."""
        return None

    def wiring(self, path: str) -> Wiring:
        """A file's routes and commands, with whatever its scanner could not tell from that file alone."""
        return self.files[path].wiring

    def definition_of(self, path: str, expression: str) -> Target | None:
        """The definition, or the whole file, that an expression of a file's `Wiring` names."""
        return None

    def entry_points(self) -> Iterable[Script]:
        """The commands that the project's packaging declares."""
        return ()

    def foreign_names(self) -> Iterable[ForeignName]:
        """The names that this language's code offers to Python."""
        return ()

    def test_commands(self, tests: Sequence[Target]) -> Sequence[str]:
        """Shell commands that run all of these tests, from the root. A test may be a whole file."""
        return ()


class Workspace:
    """The files of a tree as its linkers see them, and the way from one linker to another."""

    def __init__(self, files: Mapping[str, Facts], languages: Mapping[str, Language], root_name: str) -> None:
        #: Every file that has a page, by path, in path order.
        self.files = files
        #: The name of the root folder.
        self.root_name = root_name
        #: By linker: its `foreign_names`, where the cache has them.
        self.known_foreign_names: dict[type[Linker], list[ForeignName]] = {}
        self._languages = languages
        self._linkers: dict[type[Linker], Linker] = {}

    def linker(self, language_id: str) -> Linker:
        """The linker of a language. One that has no scanner gets a linker that finds nothing."""
        linker_class = Linker
        if language_id in self._languages:
            linker_class = self._languages[language_id].linker_class()
        if linker_class not in self._linkers:
            self._linkers[linker_class] = linker_class(self)
        return self._linkers[linker_class]

    def linkers(self) -> list[Linker]:
        """Those of the languages that the tree has."""
        present = dict.fromkeys(facts.language for facts in self.files.values())
        return list(dict.fromkeys(map(self.linker, present)))

    def foreign_names(self, linker: Linker) -> list[ForeignName]:
        """The names that one family of languages offers to Python."""
        if type(linker) not in self.known_foreign_names:
            self.known_foreign_names[type(linker)] = list(linker.foreign_names())
        return self.known_foreign_names[type(linker)]

    def forget_linkers(self) -> None:
        """Free all that they have worked out. New ones take their place when they are asked for."""
        self._linkers.clear()
