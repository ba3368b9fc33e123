"""Go's tests: which they are, and how `go test` runs them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ...model.commands import Command
from ...model.facts import Facts, Symbol
from ...model.kinds import SymbolKind
from ...model.links import Target
from ...paths import parent, relative
from .constraints import USUAL_TAGS, settable_tags
from .packages import GoPackages, is_test_data, is_test_file

_TEST_NAME = re.compile(r"(Test|Fuzz|Example)(?![a-z])")
_OUTPUT = re.compile(r"(?://|/\*)\s*(?:unordered )?output:", re.IGNORECASE)


def tests_in(path: str, facts: Facts) -> tuple[str, ...]:
    """With the methods of suites, as testify and gocheck run them."""
    if not is_test_file(path) or is_test_data(path):
        return ()
    lines = facts.text.split("\n")
    return tuple(symbol.name for symbol in facts.symbols if _is_test(symbol, lines))


def _is_test(symbol: Symbol, lines: list[str]) -> bool:
    named = _TEST_NAME.match(symbol.short_name)
    if not named or symbol.declaration or symbol.signature.endswith(".M)"):
        return False
    if symbol.kind is SymbolKind.METHOD:
        return named[1] == "Test" and (symbol.signature == "()" or symbol.signature.endswith("C)"))
    if named[1] == "Example":
        # Without an expected output it is only compiled.
        return any(map(_OUTPUT.search, lines[symbol.line - 1 : symbol.end_line]))
    return symbol.kind is SymbolKind.FUNCTION


def commands_for(tests: Sequence[Target], changed: Collection[str], linker: GoPackages) -> list[Command]:
    """One for each folder and set of build tags. A file in no module has none."""
    sources = (path for path in changed if path.endswith(".go") and not is_test_file(path))
    constraints = (linker.constraint(path) for path in sources if path in linker.files)
    changed_builds = {each.fitting_tags() for each in constraints if not each.is_ignored}
    groups: dict[tuple[str, str, frozenset[str]], list[Target]] = defaultdict(list)
    for test in tests:
        root = linker.modules.root_of(test.path)
        if root is None or not is_test_file(test.path):
            continue
        constraint = linker.constraint(test.path)
        own = constraint.fitting_tags()
        # A test without tags runs a changed file only in a build that has that file.
        builds = [tags | (own - USUAL_TAGS) for tags in changed_builds]
        for tags in sorted(filter(constraint.holds, builds), key=sorted) or [own]:
            groups[root, relative(parent(test.path), root), settable_tags(tags)].append(test)
    return [
        Command((*_go_test(root), *_arguments(folder, tags, own, linker)), "", _variables(tags))
        for (root, folder, tags), own in groups.items()
    ]


def suite_commands(test_files: Collection[str], linker: GoPackages) -> list[Command]:
    """One for each module."""
    roots = dict.fromkeys(map(linker.modules.root_of, test_files))
    return [Command((*_go_test(root), "./...")) for root in roots if root is not None]


def _go_test(root: str) -> tuple[str, ...]:
    return ("go", "-C", root, "test") if root else ("go", "test")


def _variables(tags: frozenset[str]) -> tuple[tuple[str, str], ...]:
    return () if "cgo" in tags else (("CGO_ENABLED", "0"),)


def _arguments(folder: str, tags: frozenset[str], tests: list[Target], linker: GoPackages) -> Iterator[str]:
    if tags - {"cgo"}:
        yield from ("-tags", ",".join(sorted(tags - {"cgo"})))
    yield f"./{folder}" if folder else "."
    names: dict[str, None] = {}
    for test in tests:
        own = (test.symbol,) if test.symbol else tests_in(test.path, linker.files[test.path])
        names.update(dict.fromkeys(own or [""]))
    # A suite's method has no name of its own for `-run`.
    if all(name.isidentifier() for name in names):
        yield from ("-run", f"^({'|'.join(names)})$")
