"""The exceptions that a tree defines and raises."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from msgspec.structs import replace

from ...index.index import Index
from ...languages.protocol import Feature
from ...model.kinds import FileKind, KeywordKind, Role, SymbolKind
from ...model.links import Location, Target
from ...store.results import stored_by_key
from ..keywords import sort_key
from .rows import Findings, InventoryRows, Row, TreeFindings, grouped, keyword_rows, languages_without

_EXCEPTION_NAME = re.compile(
    r"(?:Error|Exception|Warning|Exit|Interrupt|Throwable|::exception|_error|ErrorWith[A-Z]\w+)$"
).search
#: For a language whose scanner lists no raises. An error is often made on one line and thrown on another.
_THROWS = r"(?:\bthrow(?!s\b)\w*|\bnew)[ <(]+[\w.:]*?\b{}\b"
_ANY_USE = re.compile(r"^(?!\s*(?:except|class|super)\b|.*\b(?:catch|extends|instanceof)\b)")
#: A constructor of C++ does so after a colon.
_STARTS_A_BASE = re.compile(r"(?:^|\))\s*: +[\w:]+[({].*(?<!;)$").search
_RAISES_BY_A_HELPER = re.compile(r"^\s*raise [\w.]+\(")
_MAKES = (Role.CALL, Role.CONSTRUCT)
_WARNS, _LINES_OF_A_CALL = re.compile(r"\bwarn\("), 8


def findings_in(index: Index, path: str) -> Findings:
    """A file's raises, and its classes that have a base. Those whose descent shows an exception are apart."""
    if index.kinds[path] is FileKind.EXAMPLE:
        return {}
    # One letter is a parameter of a template, or a variable.
    raises = [row for row in keyword_rows(index, path, KeywordKind.EXCEPTION) if row.term[1:]]
    aliases = _aliases(index, path) if raises else {}
    found: Findings = {
        "raises": [replace(row, term=aliases.get((row.term, row.sites[0].line), row.term)) for row in raises]
    }
    # A stub only repeats the classes of its module.
    if index.is_stub(path) and (index.links[path].companions or index.facts.language(path) != "python"):
        return found
    for symbol in index.facts[path].symbols:
        if symbol.kind is SymbolKind.CLASS and symbol.bases and symbol.label != "interface":
            target = Target(path, symbol.name)
            by_descent = any(map(_EXCEPTION_NAME, _outside_bases(index, target, symbol.bases)))
            key = "exceptions" if by_descent else "other classes"
            found.setdefault(key, []).append(Row(symbol.short_name, (), target))
    return found


def exceptions(index: Index, found: TreeFindings) -> InventoryRows:
    """From A to Z. A class counts if its descent shows an exception, or if its name is raised."""
    raised = {row.term: row.sites for row in grouped(found["raises"])}
    classes: dict[str, dict[Target, bool]] = defaultdict(dict)
    for key, by_descent in (("exceptions", True), ("other classes", False)):
        for row in found[key]:
            if row.target and (by_descent or row.term in raised):
                classes[row.term].setdefault(row.target, by_descent)
    rows: list[Row] = []
    for name in sorted(classes.keys() | raised.keys(), key=sort_key):
        rows += _rows(index, name, classes.get(name, {}), raised.get(name, ()))
    return InventoryRows(tuple(rows), languages_without(index, Feature.RAISES))


def _aliases(index: Index, path: str) -> dict[tuple[str, int], str]:
    """By spelling and line: the own name of a class that goes by another, as after `import Error as Bad`."""
    facts = index.facts[path]
    aliases: dict[tuple[str, int], str] = {}
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        symbol = index.calls.definition(target) if target else None
        if symbol and symbol.kind is SymbolKind.CLASS:
            offset, _, _ = next(reference.spots)
            written = facts.text[offset : offset + reference.length]
            if written != symbol.short_name:
                aliases |= {(written, line): symbol.short_name for line in reference.lines}
    return aliases


def _rows(
    index: Index, name: str, classes: Mapping[Target, bool], sites: tuple[Location, ...]
) -> Iterator[Row]:
    """A name may stand for several classes, so a raise counts for the one that its file uses."""
    for target in classes:
        uses = index.views.uses(target.path).get(target.symbol, ()) if sites else ()
        users = {target.path, *(use.path for use in uses)}
        own = tuple(site for site in sites if site.path in users)
        if Feature.RAISES not in index.language(target.path).features:
            own = tuple(_uses_after(index, target, re.compile(_THROWS.format(re.escape(name))), 0))
        else:
            issued = _uses_after(index, target, _WARNS, _LINES_OF_A_CALL) if name.endswith("Warning") else ()
            # A `raise` and its call may stand on two lines.
            made = (each for each in _makers(index, target) if Location(each.path, each.line - 1) not in own)
            own = tuple(dict.fromkeys((*own, *sorted({*issued, *made}))))
        # It may be handed to a helper that makes it.
        own = own or tuple(_uses_after(index, target, _RAISES_BY_A_HELPER, 0))
        if own:
            yield Row(name, own, target)
        elif classes[target]:
            # A helper or a table may raise it.
            used = _uses_after(index, target, _ANY_USE, 0)
            yield Row(name, (), target, uses=tuple(used))
        sites = tuple(site for site in sites if site.path not in users)
    if sites:
        yield Row(name, sites)


def _makers(index: Index, cls: Target) -> Iterator[Location]:
    for use in index.views.uses(cls.path).get(cls.symbol, ()):
        if not use.test and index.kinds[use.path] is FileKind.LIBRARY:
            lines = index.facts[use.path].text.split("\n")
            making = (each.line for each in use.sites if each.role in _MAKES)
            yield from (Location(use.path, each) for each in making if not _STARTS_A_BASE(lines[each - 1]))


def _uses_after(index: Index, cls: Target, word: re.Pattern[str], above: int) -> Iterator[Location]:
    """The uses of a class that have a word on their line, or on so many lines above it."""
    for use in index.views.uses(cls.path).get(cls.symbol, ()):
        if use.test or index.kinds[use.path] in (FileKind.EXAMPLE, FileKind.DOCS):
            continue
        lines = index.facts[use.path].text.split("\n")
        for site in (each for each in use.sites if each.role is not Role.IMPORT):
            if word.search("\n".join(lines[max(0, site.line - 1 - above) : site.line])):
                yield Location(use.path, site.line)


def _outside_bases(index: Index, cls: Target, written: tuple[str, ...]) -> Iterator[str]:
    """Where its descent leaves the tree. The tree's own `Error` may be no exception."""
    ancestors = index.links[cls.path].ancestors.get(cls.symbol)
    if ancestors is None:
        yield from written
        return
    for ancestor in (cls, *ancestors):
        yield from _own_outside_bases(index, ancestor.path).get(ancestor.symbol, ())


@stored_by_key
def _own_outside_bases(index: Index, path: str) -> dict[str, list[str]]:
    """By class. It holds no line, so an edit to a base's file leaves its heirs' findings alone."""
    inside = index.links[path].bases
    return {
        symbol.name: [
            name for name, base in zip_longest(symbol.bases, inside.get(symbol.name, ())) if name and not base
        ]
        for symbol in reversed(index.facts[path].symbols)
        if symbol.bases
    }
