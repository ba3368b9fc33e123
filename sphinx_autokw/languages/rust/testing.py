"""Rust's tests: which they are, and how Cargo runs them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ...model.commands import Command
from ...model.facts import Facts, Symbol
from ...model.kinds import SymbolKind
from ...model.links import Target
from ...paths import ancestors, join, relative
from .attributes import conditions_in, features_for, is_test_attribute
from .cargo import Crate, TargetKind
from .names import RustNames

#: Cargo looks for these from its working folder upwards, wherever the manifest is.
_FOLDER_SETTINGS = (".cargo/config.toml", ".cargo/config", "rust-toolchain.toml", "rust-toolchain")
_IGNORE = re.compile(r"ignore\b|cfg_attr\(.*,\s*ignore\b", re.DOTALL)


def tests_in(facts: Facts) -> tuple[str, ...]:
    """The names of a file's test functions."""
    return tuple(dict.fromkeys(symbol.name for symbol in facts.symbols if _is_test(symbol)))


def _is_test(symbol: Symbol) -> bool:
    return symbol.kind is SymbolKind.FUNCTION and any(map(is_test_attribute, symbol.decorators))


def commands_for(tests: Sequence[Target], changed: Collection[str], linker: RustNames) -> list[Command]:
    """One for each crate. A file that belongs to no target of Cargo has none."""
    by_crate: dict[Crate, list[Target]] = defaultdict(list)
    for test in tests:
        place = linker.tree.places[test.path]
        if place.crate.package is not None and place.crate.kind is not TargetKind.BUILD:
            by_crate[place.crate].append(test)
    return [
        _cargo_test(crate.package or "", list(_arguments(crate, own, changed, linker)), linker)
        for crate, own in by_crate.items()
    ]


def suite_commands(test_files: Collection[str], linker: RustNames) -> list[Command]:
    """One for each package."""
    packages = dict.fromkeys(linker.tree.places[path].crate.package for path in test_files)
    return [_cargo_test(package, [], linker) for package in packages if package is not None]


def _cargo_test(package: str, arguments: list[str], linker: RustNames) -> Command:
    manifest = join(package, "Cargo.toml")
    with_settings = (
        folder
        for folder in ancestors(manifest)
        if any(join(folder, name) in linker.files for name in _FOLDER_SETTINGS)
    )
    folder = next(with_settings, "")
    if folder != package:
        arguments = ["--manifest-path", relative(manifest, folder), *arguments]
    return Command(("cargo", "test", *arguments), folder)


def _arguments(
    crate: Crate, tests: list[Target], changed: Collection[str], linker: RustNames
) -> Iterator[str]:
    yield f"--{crate.kind}"
    if crate.kind is not TargetKind.LIB:
        yield crate.name
    places = linker.tree.places
    conditions = [each for test in tests for each in _conditions(test, linker)]
    for path in changed:
        if path in places and places[path].crate.package == crate.package:
            conditions += places[path].conditions
    features = sorted({*crate.required_features, *features_for(conditions)})
    if features:
        yield from ("--features", ",".join(features))
    options = []
    if any(_is_ignored(test, linker.files[test.path]) for test in tests):
        options.append("--include-ignored")
    filters = ["::".join((*places[test.path].names, test.symbol)) for test in tests]
    if all(filters):
        if all(_is_plain(test, linker.files[test.path]) for test in tests):
            options.append("--exact")
        options += dict.fromkeys(filters)
    if options:
        yield from ("--", *options)


def _is_ignored(test: Target, facts: Facts) -> bool:
    """A whole file runs without its ignored tests, as its authors meant."""
    meant = (symbol for symbol in facts.symbols if symbol.name == test.symbol)
    return any(_IGNORE.match(attribute) for symbol in meant for attribute in symbol.decorators)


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
