"""A file's definitions as its page arranges them: which have an entry, under which anchor, in what order."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..languages.table import language_by_id
from ..model.facts import Facts, Prose, Symbol
from ..model.kinds import CODE_KINDS, SymbolKind
from ..reports.files import FileReport

#: These are rows of an outline, not entries.
OUTLINED = (SymbolKind.HEADING, SymbolKind.KEY)
_WITHOUT_ENTRY = frozenset((*OUTLINED, SymbolKind.NAMESPACE))
_FEW_LINES = 3


class Definition(NamedTuple):
    """All the symbols of one name: overloads, prototypes and conditional definitions."""

    #: The first with a body. The name's own anchors stand for it.
    symbol: Symbol
    #: In the order of the file, by which `Links.overloads` counts them.
    forms: Sequence[Symbol]

    def doc_of(self, form: Symbol) -> Prose | None:
        """A function's comment may stand at its prototype, but never at another overload."""
        if form.doc or form.kind is SymbolKind.CLASS:
            return form.doc
        for other in self.forms:
            if other.doc and other.declaration and other.signature == form.signature:
                return other.doc
        return None


class Usage(NamedTuple):
    """How many other files use a definition."""

    files: int = 0
    test_files: int = 0


def has_entry(symbol: Symbol) -> bool:
    return symbol.kind not in _WITHOUT_ENTRY


def definitions_of(facts: Facts) -> dict[str, Definition]:
    """By name, in the order of the file."""
    groups: dict[str, list[Symbol]] = {}
    for symbol in facts.symbols:
        groups.setdefault(symbol.name, []).append(symbol)
    return {name: Definition(_first_with_body(forms), forms) for name, forms in groups.items()}


def _first_with_body(forms: list[Symbol]) -> Symbol:
    for form in forms:
        if not form.declaration:
            return form
    return forms[0]


def own_name(symbol: Symbol) -> str:
    """Its name without its owner's. A specialization keeps its arguments, which `short_name` lacks."""
    name = symbol.name.removeprefix(symbol.parent).lstrip(".:")
    if name.startswith(f"{symbol.short_name}<"):
        return name
    return symbol.short_name


def plain_names(definitions: Mapping[str, Definition]) -> dict[str, str]:
    """By specialization, or member of one: its name without template arguments, which is an anchor too.

    Of several that would share a name, the first gets it.
    """
    owners: dict[str, str] = {}
    for name, definition in definitions.items():
        if "<" not in name:
            continue
        scope, found = definition.symbol.parent, 1
        while found:
            scope, found = re.subn(r"<[^<>]*>", "", scope)
        plain = f"{scope}::{definition.symbol.short_name}".removeprefix("::")
        if "::" in name or not scope:
            owners.setdefault(plain, name)
    return {name: plain for plain, name in owners.items() if plain not in definitions}


def follows_uses(facts: Facts) -> bool:
    """Whether the number of a definition's users says anything."""
    return language_by_id(facts.language).follows_uses


def has_entries(facts: Facts) -> bool:
    """Whether a file's definitions are listed. Generated code has its own, but a dump of data does not."""
    return not facts.machine_made or (follows_uses(facts) and bool(facts.symbols))


def usage_of(report: FileReport, name: str) -> Usage:
    documents = {each.path for each in report.importers if each.document}
    others = [
        use for use in report.uses.get(name, ()) if use.path != report.path and use.path not in documents
    ]
    # A file of Rust may use it in its own tests too.
    files = len({use.path for use in others if not use.test})
    test_files = len({use.path for use in others}) - files
    return Usage(files, test_files)


def is_hidden(symbol: Symbol) -> bool:
    """Whether its author meant it for no reader of another file."""
    return symbol.private or symbol.local or symbol.test_only


def is_slight(symbol: Symbol) -> bool:
    """Whether it is a value or an alias that is neither documented nor long, such as a type variable."""
    if symbol.doc:
        return False
    if symbol.kind is SymbolKind.VARIABLE:
        return True
    return (
        symbol.kind in (SymbolKind.CONSTANT, SymbolKind.TYPE) and symbol.end_line - symbol.line < _FEW_LINES
    )


def by_importance(report: FileReport, definitions: Sequence[Definition]) -> list[Definition]:
    """The most used first. Among equals code leads values, and what is much larger leads the small."""

    def weight(definition: Definition) -> tuple[int, bool, int, int]:
        symbol = definition.symbol
        usage = usage_of(report, symbol.name)
        size = symbol.end_line - symbol.line + 1
        return usage.files, symbol.kind in CODE_KINDS, usage.test_files, size.bit_length() // 2

    return sorted(definitions, key=weight, reverse=True)
