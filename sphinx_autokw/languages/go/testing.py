"""Go's tests: which they are, and how `go test` runs them."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...model.facts import Facts, Symbol
from ...model.kinds import SymbolKind
from ...model.links import Target
from ...paths import parent, relative
from .packages import GoPackages, is_test_file

_TEST_NAME = re.compile(r"(Test|Fuzz|Example)(?![a-z])")
_OUTPUT = re.compile(r"(?://|/\*)\s*(?:unordered )?output:", re.IGNORECASE)


def tests_in(path: str, facts: Facts) -> tuple[str, ...]:
    """With the methods of suites, as testify and gocheck run them."""
    if not is_test_file(path):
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


def commands_for(tests: Sequence[Target], linker: GoPackages) -> list[str]:
    """One for each folder. A file in no module has none."""
    by_folder: dict[tuple[str, str], list[Target]] = defaultdict(list)
    for test in tests:
        root = linker.modules.root_of(test.path)
        if root is not None and is_test_file(test.path):
            by_folder[root, relative(parent(test.path), root)].append(test)
    return [shlex.join(_command(root, folder, own, linker)) for (root, folder), own in by_folder.items()]


def _command(root: str, folder: str, tests: list[Target], linker: GoPackages) -> Iterator[str]:
    yield from ("go", "-C", root, "test") if root else ("go", "test")
    tags = sorted({tag for test in tests for tag in linker.constraint(test.path).tags_to_set()})
    if tags:
        yield from ("-tags", ",".join(tags))
    yield f"./{folder}" if folder else "."
    names: dict[str, None] = {}
    for test in tests:
        own = (test.symbol,) if test.symbol else tests_in(test.path, linker.files[test.path])
        names.update(dict.fromkeys(own or [""]))
    # A suite's method has no name of its own for `-run`.
    if all(name.isidentifier() for name in names):
        yield from ("-run", f"^({'|'.join(names)})$")
