"""What a language must provide. Nothing above this package knows one language from another."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from ..model.commands import Command
from ..model.facts import Facts, Note, Source, Symbol
from ..model.kinds import FileKind
from ..model.links import ForeignName, Links, Script, Target
from ..model.wiring import Wiring
from ..store.reads import RECORDER, GrowingReads
from ..store.results import stored
from .files import Files, SharedFiles, TreeFiles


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
    #: Without it, a method can only implement that of an interface or a trait.
    has_inheritance: ClassVar[bool] = True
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
        """All that a linker which `keeps_tables` reads of this file for another, as plain values and records.

        An edit that leaves it the same has only this file linked again, so it should hold no line or offset.
        """
        return facts.text

    def linker_class(self) -> type[Linker]:
        """The class of its linker. Languages that give the same class share one linker."""
        return Linker

    def runs_only_if_imported(self, path: str) -> bool:
        """Whether nothing but an import in the tree can bring a file's code to run, as with a header."""
        return False

    def loads_by_name(self, facts: Facts, *, is_test: bool) -> bool:
        """Whether a file may load others of its language by a computed name, or in another process."""
        return False

    def parameters_given(self, text: str, offset: int, signature: str) -> tuple[str, ...] | None:
        """Those of a signature that the call at an offset has arguments for, if its text shows that."""
        return None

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


@dataclass(frozen=True)
class RunContext:
    """What the command for some tests may depend on, beside those tests."""

    #: The files that they are run for, which the build must include.
    changed: Collection[str] = ()
    #: Given a class: those that inherit from it, at any depth.
    subclasses: Callable[[Target], Iterable[Target]] = lambda cls: ()


class Linker:
    """Follows the names of one family of languages. It works nothing out until it is asked.

    No answer may depend on what was asked before.
    """

    #: It keeps what it has read in plain caches, and reads no more of other files than `Language.interface`.
    #: So each of its answers depends on all that it has read. Otherwise it may cache only by `store.memo`.
    keeps_tables: ClassVar[bool] = True

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.shared_reads = workspace, GrowingReads()
        self.files = workspace.files_for(self)

    def link(self, path: str) -> Links:
        """Where the names of one file lead."""
        return Links()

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

    def document_tests(self) -> Iterable[str]:
        """The documents whose examples this language's runner runs. Each is one test."""
        return ()

    def test_commands(self, tests: Sequence[Target], context: RunContext) -> Iterable[Command]:
        """The commands that run all of these tests. A test may be a whole file."""
        return ()

    def suite_commands(self, test_files: Collection[str]) -> Iterable[Command]:
        """The commands that run the whole suites which these files are in."""
        return ()

    def implicit_loaders(self, path: str, test_files: Collection[str]) -> Iterable[str]:
        """The files of this language that load a file of any language by convention, as a runner's set-up."""
        return ()


class Workspace:
    """The files of a tree as its linkers see them, and the way from one linker to another."""

    def __init__(
        self, files: TreeFiles, languages: Mapping[str, Language], root_name: str, *, is_exact: bool = False
    ) -> None:
        self.snapshot, self.files = files.snapshot, files
        self._languages, self._is_exact = languages, is_exact
        self._root = files.snapshot.keyed_input("root", {"name": root_name})
        self._linker_classes: dict[str, type[Linker]] = {}
        self._linkers: dict[type[Linker], Linker] = {}
        #: The linkers that were asked for since memory last ran short.
        self._in_use: set[type[Linker]] = set()
        self.snapshot.memory.releases.append(self._release_idle_linkers)
        if not is_exact:
            self.snapshot.add_part(self)
            #: For answers that need more of other files than their interfaces, such as their lines.
            self.exact = Workspace(files, languages, root_name, is_exact=True)

    @property
    def root_name(self) -> str:
        """The name of the root folder, where that is a package."""
        return self._root["name"]

    def linker_class(self, language_id: str) -> type[Linker]:
        """A language that has no scanner gets a linker that finds nothing."""
        if language_id not in self._linker_classes:
            language = self._languages.get(language_id)
            self._linker_classes[language_id] = language.linker_class() if language else Linker
        return self._linker_classes[language_id]

    def linker(self, language_id: str) -> Linker:
        """The linker of a language. Ask for it again in each stored result, which records what it reads."""
        linker_class = self.linker_class(language_id)
        if self._is_exact and not linker_class.keeps_tables:
            return self.snapshot.part(Workspace).linker(language_id)
        if linker_class not in self._linkers:
            self._linkers[linker_class] = linker_class(self)
        linker = self._linkers[linker_class]
        self._in_use.add(linker_class)
        RECORDER.reads.add(linker.shared_reads.shared)
        return linker

    def _release_idle_linkers(self) -> bool:
        idle = [each for each in self._linkers if each.keeps_tables and each not in self._in_use]
        for linker_class in idle:
            del self._linkers[linker_class]
        self._in_use.clear()
        return bool(idle)

    def files_for(self, linker: Linker) -> Files:
        """The view of the files that records what a linker reads."""
        if linker.keeps_tables:
            return SharedFiles(self.files, linker.shared_reads, is_exact=self._is_exact)
        return self.files

    def link(self, path: str) -> Links:
        """Where the names of one file lead."""
        return self.linker(self.files[path].language).link(path)

    def languages_of(self, linker_class: type[Linker]) -> list[str]:
        """The ids of the languages that a class of linker serves, whether or not the tree has them."""
        package = linker_class.__module__.rpartition(".")[0]
        own = (each for each in self._languages.values() if type(each).__module__ == package)
        return [each.id for each in own if each.linker_class() is linker_class]

    def families(self) -> list[str]:
        """For each linker that the tree needs, the id of one of its languages."""
        by_linker: dict[type[Linker], str] = {}
        for language_id in self.files.languages():
            by_linker.setdefault(self.linker_class(language_id), language_id)
        return list(by_linker.values())

    @stored
    def foreign_names(self, language_id: str) -> list[ForeignName]:
        """The names that one family of languages offers to Python."""
        return list(self.linker(language_id).foreign_names())

    @stored
    def entry_points(self, language_id: str) -> list[Script]:
        """The commands that one family's packaging declares."""
        return list(self.exact.linker(language_id).entry_points())
