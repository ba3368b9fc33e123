"""The library files for which nothing speaks of a test."""

import re
from collections import defaultdict

from ...index.index import Index
from ...languages.project_name import MANIFESTS
from ...model.kinds import FUNCTION_KINDS, FileKind
from ...model.links import Location
from ...paths import ancestors, join, name_of, parent
from ...store.results import for_each, stored
from ..named_files import namers_of_file
from ..starts import StartKind, starts_in
from .rows import Findings, InventoryRows, Row, TreeFindings, is_library

#: Such a file goes by the name of its folder.
_STANDS_FOR_FOLDER = ("__init__", "index", "mod", "tests", "test")
_WORDS = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])").findall
#: A tool runs these once, or a template loads them.
_IS_RUN_UNSEEN = re.compile(r"(?:^|/)(?:migrations|alembic|templatetags)/").search
_STARTS_OWN_PROGRAM = re.compile(
    r"cargo_bin|CARGO_BIN_EXE|escargot|trycmd|testscript|child_process|\bexeca\b|exec\.Command|Command::new"
    r"|\bimport (?:subprocess|pexpect)|\bfrom (?:subprocess|pexpect) "
).search
#: Only one of a set of such files is linked, and tests run each on its own platform.
_FOR_A_PLATFORM = re.compile(
    r"(?:^|[/_])(?:windows|win32|linux|unix|posix|macos|darwin|(?:free|open|net)?bsd|android|wasm)[/_.]"
).search
_IS_SCRIPT_OR_CONSTRAINED = re.compile(r"\A#!/|^// ?(?:go:|\+)build |^package main$", re.MULTILINE).search
_LOADED_BY_A_FRAMEWORK = re.compile(
    r"(?:apps|admin|[aw]sgi|settings|signals|urls|tasks|__main__)\.py"
).fullmatch
_TYPESCRIPT = re.compile(r"\.([cm]?)ts$")
_FEWEST_PLUGINS = 3
_TEST_WORDS = ("test", "tests", "spec")


def findings_in(index: Index, path: str) -> Findings:
    """A library file that has code to test, with its length."""
    if not is_library(index, path) or not _has_code_to_test(index, path):
        return {}
    return {"code": [Row(path, (Location(path),), number=index.facts[path].line_count)]}


def untested(index: Index, found: TreeFindings) -> InventoryRows:
    """Only in languages whose code some test here can be followed into."""
    code = {row.term: row for row in found["code"]}
    test_files = list(index.reach.suite.by_file)
    testing = set(map(index.files.family, test_files))
    if not testing:
        return InventoryRows(())
    followed = {
        path for path in code if index.files.family(path) in testing and index.language(path).follows_uses
    }
    named = _named_by_tests(list(code), [path for path in test_files if index.kinds[path] is FileKind.TEST])
    named |= _within_reach(index) | _loaded_by_name(index, followed)
    rows = (
        code[path]
        for path in code
        if path in followed and path not in named and not _may_be_tested(index, path)
    )
    left_out = {index.facts.types()[path].language_name for path in code if path not in followed}
    return InventoryRows(tuple(rows), tuple(sorted(left_out)))


def _has_code_to_test(index: Index, path: str) -> bool:
    if index.is_stub(path) or _IS_RUN_UNSEEN(path) or _FOR_A_PLATFORM(path):
        return False
    is_program = any(start.kind is StartKind.PROGRAM for start in starts_in(index, path))
    if is_program or _IS_SCRIPT_OR_CONSTRAINED(index.facts[path].text):
        return False
    if not index.imports.importers[path] and not _is_offered(index, path):
        return False
    # The uses of an operator are not all seen.
    symbols = (each for each in index.facts[path].symbols if not each.short_name.startswith("operator"))
    functions = (each for each in symbols if each.kind in FUNCTION_KINDS)
    return any(not each.declaration and not each.test_only for each in functions)


def _is_offered(index: Index, path: str) -> bool:
    """Whether a file that nothing imports is for users to import, and is not run or loaded by name."""
    is_module = index.language(path).qualifies_by_module or index.language(path).imports_implicitly
    return is_module and not starts_in(index, path) and not _LOADED_BY_A_FRAMEWORK(name_of(path))


def _may_be_tested(index: Index, path: str) -> bool:
    """Whether a test leads to a file, or a file of tests changes with it."""
    partners = index.history.partners(path) if index.history else ()
    is_reached = any(map(index.reach.reaches, (path, *index.links[path].companions)))
    # Code that names a file may run it as a script.
    is_reached = is_reached or any(namers_of_file(index, path, needs_folder=False, only_code=True))
    return is_reached or any(each.path in index.reach.suite.by_file for each in partners)


def _within_reach(index: Index) -> set[str]:
    """The files that tests use or start as programs, and all that those load or use in turn."""
    tests = [path for path in index.files.code() if index.kinds[path] is FileKind.TEST]
    starting = any(for_each(_starts_a_program, index, tests).values())
    starting = starting or any(
        index.kinds[path] is FileKind.TEST for path in index.facts.of_languages(["shell"])
    )
    programs = [script.target.path for script in index.entry_points if starting]
    # A framework loads what the project's manifest names as a plugin.
    manifests = (path for path in index.files.linked() if name_of(path) in MANIFESTS)
    plugins = {each.path for path in manifests for each in index.links[path].references if each}
    plugins -= {script.target.path for script in index.entry_points}
    workers = (path for path in index.imports.scores if _is_started_by_name(index, path))
    return _closure(index, {*tests, *programs, *plugins, *workers})


def _is_started_by_name(index: Index, path: str) -> bool:
    """Code that names a file may run it as a script or a worker. It names TypeScript by what is built."""
    names = () if index.imports.importers[path] else {path, _TYPESCRIPT.sub(r".\1js", path)}
    return any(any(namers_of_file(index, each, needs_folder=False, only_code=True)) for each in sorted(names))


def _closure(index: Index, found: set[str]) -> set[str]:
    waiting = sorted(found)
    while waiting:
        path = waiting.pop()
        # To import a module is to load the packages around it.
        packages = (join(each, "__init__.py") for each in ancestors(path) if path.endswith(".py"))
        used = {*index.imports.imports.get(path, ()), *index.graph.strengths(path), *packages}
        new = sorted(each for each in used - found if each in index.imports.imports)
        found.update(new)
        waiting += new
    return found


def _loaded_by_name(index: Index, paths: set[str]) -> set[str]:
    """Several files of a subpackage that nothing imports are plugins, and no path to those could be seen."""
    unused = defaultdict(list)
    for path in sorted(paths):
        if not index.imports.importers[path] and not starts_in(index, path):
            unused[parent(path)].append(path)
    folders = set(map(parent, paths)) - {""}
    groups = (group for folder, group in unused.items() if parent(folder) in folders)
    return {path for group in groups if len(group) >= _FEWEST_PLUGINS for path in group}


@stored
def _starts_a_program(index: Index, test_file: str) -> bool:
    return bool(_STARTS_OWN_PROGRAM(index.facts[test_file].text))


def _named_by_tests(code: list[str], tests: list[str]) -> set[str]:
    """The files that tests are named after: `env/list.py` for `env/test_list.py` or `test_env_list.py`.

    Of several files of one name, it means those whose folder it names, if it names any.
    """
    by_subject = defaultdict(list)
    for path in code:
        by_subject[_subject(path)].append(path)
    named = set()
    for test in tests:
        words = _subject(test)
        around = {*words, *_words(parent(test))}
        for start in range(len(words)):
            namesakes = [each for each in by_subject.get(words[start:], []) if _are_kin(each, test)]
            in_folder = [path for path in namesakes if around.issuperset(_words(name_of(parent(path))))]
            named.update(in_folder if in_folder or (start and namesakes[1:]) else namesakes)
    return named


def _are_kin(path: str, test: str) -> bool:
    """A test of JavaScript is not named after a file of Python."""
    return not (path.endswith(".py") and test.endswith((".js", ".ts")))


def _subject(path: str) -> tuple[str, ...]:
    stem = name_of(path).partition(".")[0]
    return _words(name_of(parent(path)) if stem in _STANDS_FOR_FOLDER else stem)


def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in map(str.lower, _WORDS(name)) if word not in _TEST_WORDS)
