"""Lists over the whole tree. A new one is a function here, and a line in `render.inventories`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest

from ..model import Note
from .graph import Graph
from .keywords import sort_key
from .kinds import is_test_name, is_vendored
from .links import THIRD_PARTY, Target
from .paths import name_of
from .reports import Row, Site
from .web import Web

_MOST_COMPLEX = 50
#: Their `env` keywords are variables that they set.
_SET_ENVIRONMENT = ("shell", "dockerfile")
_EXCEPTION_NAME = re.compile(r"(?:Error|Exception|Warning|Exit|Interrupt|::exception|_error)$").search


def notes_of(web: Web, path: str) -> tuple[Note, ...]:
    """A file's notes, by line. Tests do odd things on purpose, and nobody edits generated code."""
    kind = web.kinds[path]
    unwanted = ("patterns", "security", "performance") if kind == "test" else ()
    notes = () if kind == "generated" else web.files[path].notes
    return tuple(sorted((note for note in notes if note.section not in unwanted), key=lambda note: note.line))


def _written(web: Web, tests: bool = False) -> list[str]:
    """The files that this project's people wrote, library first."""
    left_out = ("generated",) if tests else ("generated", "test")
    paths = (path for path, kind in web.kinds.items() if kind not in left_out and not is_vendored(path))
    return sorted(paths, key=lambda path: web.kinds[path] != "library")


def _library(web: Web) -> list[str]:
    return [path for path in _written(web) if web.kinds[path] == "library"]


def _grouped(found: Iterable[tuple[str, Site]]) -> list[Row]:
    sites = defaultdict(list)
    for term, site in found:
        sites[term].append(site)
    return [Row(term, tuple(sites[term])) for term in sorted(sites, key=sort_key)]


def _keywords(web: Web, kind: str, but_languages: tuple[str, ...] = ()) -> list[Row]:
    return _grouped(
        (keyword.term, Site(path, line))
        for path in _written(web)
        if web.files[path].language not in but_languages
        for keyword in web.files[path].keywords
        if keyword.kind == kind
        for line in keyword.lines
    )


def _exceptions(web: Web, graph: Graph) -> list[Row]:
    raised = {row.term: row.sites for row in _keywords(web, "exception")}
    classes: dict[str, dict[Target, bool]] = defaultdict(dict)
    for path in _written(web):
        # A stub only repeats the classes of its module.
        if path.endswith(".pyi") and path[:-1] in web.files:
            continue
        for symbol in web.files[path].symbols:
            if symbol.kind == "class" and symbol.bases:
                target = Target(path, symbol.name)
                by_descent = any(map(_EXCEPTION_NAME, _outside_bases(web, target, symbol.bases)))
                if by_descent or symbol.short_name in raised:
                    classes[symbol.short_name][target] = by_descent
    rows = []
    for name in sorted(classes.keys() | raised.keys(), key=sort_key):
        sites = raised.get(name, ())
        for target, by_descent in sorted(classes[name].items(), key=lambda found: not found[1]):
            # A name may stand for several classes, so a raise counts for the one that its file uses.
            users = {target.path, *(use.path for use in web.uses[target.path].get(target.symbol, ()))}
            own = tuple(site for site in sites if site.path in users)
            rows += [Row(name, own, target)] if own or by_descent else []
            sites = tuple(site for site in sites if site.path not in users)
        rows += [Row(name, sites)] if sites else []
    return rows


def _outside_bases(web: Web, cls: Target, written: tuple[str, ...]) -> Iterator[str]:
    """Where its descent leaves the tree. The tree's own `Error` may be no exception."""
    evaluator = web.python.evaluator
    if cls.path not in evaluator.symbols:
        yield from written
        return
    for ancestor in filter(None, evaluator.ancestry(cls) or (cls,)):
        names = evaluator.symbols[ancestor.path][ancestor.symbol].bases
        inside = web.links[ancestor.path].bases.get(ancestor.symbol, ())
        yield from (name for name, base in zip_longest(names, inside) if name and not base)


def _packages(web: Web, graph: Graph) -> list[Row]:
    first: dict[tuple[str, str], int] = {}
    # Tests and docs put their own folders on the path, and then import from those as if from outside.
    nearby = {
        (path.partition("/")[0], name.removesuffix(".py"))
        for path, facts in web.files.items()
        if facts.python and web.kinds[path] != "library"
        for name in path.split("/")[1:]
    }
    for path in _written(web, tests=True):
        kind = web.kinds[path]
        # A test's data, and what a test imports as it runs, are often made up.
        if kind == "test" and not is_test_name(name_of(path)):
            continue
        for found in web.links[path].dependencies:
            if found.origin == THIRD_PARTY and not (kind == "test" and "lazy" in found.written.marks):
                package = _package(found.name, web.files[path].language)
                if kind == "library" or (path.partition("/")[0], package) not in nearby:
                    first.setdefault((package, path), found.written.line)
    return _grouped((package, Site(path, line)) for (package, path), line in first.items())


def _package(name: str, language: str) -> str:
    if language in ("python", "java"):
        return ".".join(name.split(".")[: 1 if language == "python" else 2])
    parts = 3 if language == "go" else 2 if name.startswith("@") else 1
    return "/".join(name.partition("::")[0].split("/")[:parts])


def _todos(web: Web, graph: Graph) -> list[Row]:
    notes = ((path, note) for path in _written(web, tests=True) for note in web.files[path].notes)
    return [Row(note.message, (Site(path, note.line),)) for path, note in notes if note.section == "analysis"]


def _complexity(web: Web, graph: Graph) -> list[Row]:
    rows = (
        Row(symbol.name, (Site(path, symbol.line),), Target(path, symbol.name), symbol.complexity)
        for path in _library(web)
        for symbol in web.files[path].symbols
        if symbol.complexity and symbol.complexity > 1
    )
    return sorted(rows, key=lambda row: -row.number)[:_MOST_COMPLEX]


def _cycles(web: Web, graph: Graph) -> list[Row]:
    rows = (
        Row("", min(map(graph.cycles.__getitem__, tangle), key=len), number=len(tangle))
        for tangle in graph.tangles
    )
    return sorted(rows, key=lambda row: -row.number)


def _security(web: Web, graph: Graph) -> list[Row]:
    notes = ((path, note) for path in _written(web) for note in web.files[path].notes)
    return _grouped(
        (note.message, Site(path, note.line)) for path, note in notes if note.section == "security"
    )


def _untested(web: Web, graph: Graph) -> list[Row]:
    """Only languages that have tests here: no Python test could import a header."""
    tests = [path for path, kind in web.kinds.items() if kind == "test" and graph.imports[path]]
    languages = {web.files[path].language for path in tests}
    reached = {other for path in tests for other in (*graph.imports[path], *web.strengths[path])}
    return [
        Row(path, (Site(path),), number=facts.line_count)
        for path in _library(web)
        if (facts := web.files[path]).language in languages and path not in reached
        if not path.endswith(".pyi") and any(symbol.kind in ("class", "function") for symbol in facts.symbols)
    ]


INVENTORIES: dict[str, Callable[[Web, Graph], list[Row]]] = {
    "environment": lambda web, _: _keywords(web, "env", _SET_ENVIRONMENT),
    "options": lambda web, _: _keywords(web, "option"),
    "exceptions": _exceptions,
    "packages": _packages,
    "todos": _todos,
    "complexity": _complexity,
    "cycles": _cycles,
    "security-notes": _security,
    "untested": _untested,
}
