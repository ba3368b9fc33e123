"""Rust's tests: which they are, and how Cargo runs them."""

from __future__ import annotations

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...model.facts import Facts, Symbol
from ...model.kinds import SymbolKind
from ...model.links import Target
from ...paths import join
from .attributes import conditions_in, features_for, is_test_attribute
from .cargo import Crate, TargetKind
from .names import RustNames


def tests_in(facts: Facts) -> tuple[str, ...]:
    return tuple(dict.fromkeys(symbol.name for symbol in facts.symbols if _is_test(symbol)))


def _is_test(symbol: Symbol) -> bool:
    return symbol.kind is SymbolKind.FUNCTION and any(map(is_test_attribute, symbol.decorators))


def commands_for(tests: Sequence[Target], linker: RustNames) -> list[str]:
    """One for each crate. A file that belongs to no target of Cargo has none."""
    by_crate: dict[Crate, list[Target]] = defaultdict(list)
    for test in tests:
        place = linker.tree.places[test.path]
        if place.crate.package is not None and place.crate.kind is not TargetKind.BUILD:
            by_crate[place.crate].append(test)
    return [shlex.join(_command(crate, own, linker)) for crate, own in by_crate.items()]


def _command(crate: Crate, tests: list[Target], linker: RustNames) -> Iterator[str]:
    yield from ("cargo", "test")
    if crate.package:
        yield from ("--manifest-path", join(crate.package, "Cargo.toml"))
    yield f"--{crate.kind}"
    if crate.kind is not TargetKind.LIB:
        yield crate.name
    conditions = (each for test in tests for each in _conditions(test, linker))
    features = sorted({*crate.required_features, *features_for(conditions)})
    if features:
        yield from ("--features", ",".join(features))
    filters = ["::".join((*linker.tree.places[test.path].names, test.symbol)) for test in tests]
    if all(filters):
        yield "--"
        if all(_is_plain(test, linker.files[test.path]) for test in tests):
            yield "--exact"
        yield from dict.fromkeys(filters)


def _conditions(test: Target, linker: RustNames) -> Iterator[str]:
    yield from linker.tree.places[test.path].conditions
    yield from linker.details(test.path).conditions
    for symbol in linker.files[test.path].symbols:
        if f"{test.symbol}::".startswith(f"{symbol.name}::") or (not test.symbol and symbol.test_only):
            yield from conditions_in(symbol.decorators)


def _is_plain(test: Target, facts: Facts) -> bool:
    """Whether a test runs under its own name. One with parameters becomes a module of cases."""
    namesakes = (symbol for symbol in facts.symbols if symbol.name == test.symbol)
    return any(_is_test(symbol) and symbol.signature.startswith("()") for symbol in namesakes)
