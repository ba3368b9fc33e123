"""The tests that pytest or unittest would collect."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ....model.kinds import FUNCTION_KINDS, SymbolKind
from ....model.links import Target
from ....paths import ancestors, join, name_of
from ....store.memo import memoized
from ....store.results import stored, stored_by_key
from ....store.snapshot import Snapshot
from ....store.tables import table
from .. import expressions as step
from ..names import Trait
from .evaluator import Evaluator
from .pytest_settings import PytestConfiguration, PytestSettings
from .values import ValueKind

#: Names that other runners, or pytest with other settings, take.
_LIKE_TEST_FILE = re.compile(r"tests?\.py|.*_tests\.py").fullmatch
_COLLECTION_HOOKS = ("pytest_pycollect_makeitem", "pytest_pycollect_makemodule", "pytest_collect_file")
#: A `setattr` makes a test if the name that it sets is one, and not where it only acts on a test.
_MAKES_TESTS = re.compile(
    r"^ {0,12}(?:setattr\((?!self\b)[^,]*,.*\btest|(?:globals|locals|vars)\(\)[.\[]|def load_tests\()",
    re.M | re.I,
)
_NO_TESTS = (Trait.FIXTURE, Trait.PROPERTY, Trait.LOCAL)


class Collected(NamedTuple):
    """A test as its runner knows it."""

    path: str
    #: Its classes and its own name in that file. They are empty where it may turn out not to be there.
    names: tuple[str, ...]
    #: The function that runs, which may be inherited or imported.
    definition: Target
    #: It is a method of a `TestCase`, which unittest runs too.
    is_case: bool = False


class Collection:
    """Works out each file's tests when they are asked for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._evaluator, self._configuration = snapshot.part(Evaluator), snapshot.part(PytestConfiguration)
        self._names, self._classes = self._evaluator.names, self._evaluator.classes

    def of_file(self, path: str) -> list[Collected]:
        """What a run of one file collects."""
        return self._collected(path) if path in self._test_files() else []

    @stored_by_key
    def _test_files(self) -> dict[str, bool]:
        """Those that a run would load, each with whether pytest takes it by its name."""
        found = {}
        for path in self._evaluator.modules.paths:
            name, settings = name_of(path), self._configuration.of_file(path)
            if name.endswith(".py") and name != "conftest.py":
                by_pytest = settings.names_file(path) or settings.lists(path)
                by_pytest |= not settings.is_written and bool(_LIKE_TEST_FILE(name))
                # unittest has a pattern of its own, and pytest runs any file that it is given.
                if (by_pytest or name.startswith("test") or _LIKE_TEST_FILE(name)) and settings.reaches(path):
                    found[path] = by_pytest
        return found

    @stored
    def _collected(self, path: str) -> list[Collected]:
        return list(self._collect(path))

    def tests_in(self, path: str, text: str) -> tuple[str, ...]:
        """Those of `defined_in`. The file is one more if it has doctests, or makes tests as it loads."""
        has_doctests = ">>> " in text and self._configuration.of_file(path).has_doctests_in(path)
        if has_doctests or (path in self._test_files() and _MAKES_TESTS.search(text)):
            return *self.defined_in(path), ""
        return self.defined_in(path)

    def has_test_case(self, path: str) -> bool:
        """Whether a file has a class that unittest would run."""
        declarations = self._names[path].declarations if path in self._test_files() else {}
        return any(
            declarations[name].kind is SymbolKind.CLASS and self.is_test_case(Target(path, name))
            for name in declarations
        )

    @memoized
    def defined_in(self, path: str) -> tuple[str, ...]:
        """A file's functions that are run as tests, also those that only another file's class inherits."""
        own = {test.definition.symbol for test in self.of_file(path) if test.definition.path == path}
        settings = self._configuration.of_file(path)
        found = []
        for name, declaration in self._names[path].declarations.items():
            if name in own:
                found.append(name)
            elif declaration.kind in FUNCTION_KINDS and Trait.LOCAL not in declaration.traits:
                short_name = name.rpartition(".")[2]
                may_be_test = short_name.startswith("test") or settings.names_function(short_name)
                if may_be_test and name in self._borrowed(path):
                    found.append(name)
        return tuple(found)

    def runs_of(self, test: Target) -> list[Collected]:
        """Where a test, or all the tests of a class or a file, are collected. Its own file is preferred."""
        own = list(self._by_whole(test.path).get(test.symbol, ()))
        if test.symbol and any(each.definition == test for each in own):
            return own
        runs = {each.definition for each in own}
        for name in self.defined_in(test.path):
            definition = Target(test.path, name)
            if definition not in runs and _is_within(name, test.symbol):
                own += self._borrowed(test.path).get(name, ())
        return own

    @memoized
    def _by_whole(self, path: str) -> dict[str, list[Collected]]:
        """The tests that a file collects, under each name that they are a part of."""
        found: dict[str, list[Collected]] = {}
        for test in self.of_file(path):
            names = _outer_names(".".join(test.names))
            if test.definition.path == path:
                names |= _outer_names(test.definition.symbol)
            for name in names:
                found.setdefault(name, []).append(test)
        return found

    @table(over=lambda collection: collection._test_files())
    def _borrowers(self, path: str) -> dict[str, list[Collected]]:
        """The tests that a file collects of other files, under the file that defines each."""
        borrowed = defaultdict(list)
        for test in self.of_file(path):
            if test.definition.path != path:
                borrowed[test.definition.path].append(test)
        return borrowed

    @memoized
    def _borrowed(self, path: str) -> dict[str, list[Collected]]:
        """By function of a file: where other files collect it."""
        borrowed = defaultdict(list)
        for test in chain.from_iterable(self._borrowers()[path].values()):
            borrowed[test.definition.symbol].append(test)
        return dict(borrowed)

    def _collect(self, path: str) -> Iterator[Collected]:
        settings, by_pytest = self._configuration.of_file(path), self._test_files()[path]
        names = self._names[path]
        if self._is_switched_off(Target(path, "__test__")):
            return
        starred = self._evaluator.stars.gathered(path)
        for bound in dict.fromkeys((*names.globals, *starred)):
            value = self._evaluator.exported(path, bound)
            if value is None or value.kind not in (ValueKind.CLASS, ValueKind.FUNCTION):
                continue
            is_class = value.kind is ValueKind.CLASS
            is_case = is_class and self.is_test_case(value.of)
            if not by_pytest and not is_case:
                continue
            if is_class and not is_case and not settings.names_class(bound):
                yield from (
                    Collected(path, (), each) for each in self._likely_tests(path, value.of, settings)
                )
                continue
            declaration = names.declarations.get(bound)
            is_sure = not names.header.hides_tests and not (
                declaration and Trait.CONDITIONAL in declaration.traits
            )
            for inner, definition in self._tests(bound, value.of, settings, ()):
                is_there = is_sure and Trait.CONDITIONAL not in self._names.declaration(definition).traits
                yield Collected(path, inner if is_there else (), definition, is_case)

    def _likely_tests(self, path: str, cls: Target, settings: PytestSettings) -> list[Target]:
        """The methods that look like tests, in a class that an unseen base or a plugin may have collected."""
        has_unseen_base = any(isinstance(each, str) for each in self._classes.lineage(cls))
        # A class that is imported from the library may well have a method such as `test_connection`.
        if not (cls.path == path or name_of(cls.path).startswith("test_")):
            return []
        if not (has_unseen_base or self._has_collector(path)):
            return []
        members = self._classes.members(cls)
        if self._is_switched_off(members.get("__test__")):
            return []
        return [
            each for name, each in members.items() if settings.names_function(name) and self._is_plain(each)
        ]

    def _has_collector(self, path: str) -> bool:
        """Whether a `conftest.py` above a file decides what is a test, or may import such a hook."""
        conftests = (join(folder, "conftest.py") for folder in ancestors(path))
        return any(
            names.header.stars or any(hook in names.globals for hook in _COLLECTION_HOOKS)
            for names in (self._names[each] for each in conftests if each in self._evaluator.modules.names)
        )

    def _tests(
        self, name: str, target: Target, settings: PytestSettings, above: tuple[Target, ...]
    ) -> Iterator[tuple[tuple[str, ...], Target]]:
        """The tests in a function or class that is bound to a name, inside the classes `above`."""
        declaration = self._names.declaration(target)
        if declaration.kind in FUNCTION_KINDS and settings.names_function(name) and self._is_plain(target):
            yield (name,), target
        if declaration.kind is not SymbolKind.CLASS or target in above:
            return
        is_case = self.is_test_case(target)
        if not is_case and not settings.names_class(name):
            return
        members = self._classes.members(target)
        if self._is_switched_off(members.get("__test__")) or self._is_abstract(members):
            return
        if is_case:
            for inner, member in members.items():
                if inner.startswith("test") and self._is_plain(member):
                    yield (name, inner), member
        elif "__init__" not in members and "__new__" not in members:
            for inner, member in members.items():
                for names, definition in self._tests(inner, member, settings, (*above, target)):
                    yield (name, *names), definition

    def is_test_case(self, cls: Target) -> bool:
        """Whether a class derives from unittest's, as far as the names of bases outside the tree tell."""
        for ancestor in self._classes.lineage(cls):
            if isinstance(ancestor, str):
                if ancestor.endswith("TestCase"):
                    return True
                continue
            bases = zip(self._names.declaration(ancestor).bases, self._classes.bases(ancestor), strict=True)
            if any(value is None and step.dotted(base).endswith("TestCase") for base, value in bases):
                return True
        return False

    def _is_plain(self, function: Target) -> bool:
        declaration = self._names.declaration(function)
        return declaration.kind in FUNCTION_KINDS and not any(
            trait in declaration.traits for trait in _NO_TESTS
        )

    def _is_switched_off(self, switch: Target | None) -> bool:
        declaration = switch and self._names[switch.path].declarations.get(switch.symbol)
        return bool(declaration and Trait.FALSE in declaration.traits)

    def _is_abstract(self, members: dict[str, Target]) -> bool:
        return any(Trait.ABSTRACT in self._names.declaration(member).traits for member in members.values())


def _outer_names(name: str) -> set[str]:
    """The name itself, those that it stands in, and the empty one of its file."""
    parts = name.split(".")
    return {".".join(parts[:length]) for length in range(len(parts) + 1)}


def _is_within(name: str, outer: str) -> bool:
    return not outer or name == outer or name.startswith(outer + ".")
