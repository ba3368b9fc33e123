"""A file's keywords by kind, each leading to its lines and to the section that treats it."""

from __future__ import annotations

from ...index.views import is_document
from ...model.facts import Facts, Term
from ...model.kinds import ACCESSORS, FileKind, KeywordKind, SymbolKind
from ...model.markup import Look, Node, Part, Place, PlaceKind, Tag, plain
from ...paths import name_of
from ...reports.addresses import anchor
from ...reports.files import FileReport
from ...reports.keywords import NO_CLASSES, FileKeyword, keywords_of, sort_key
from ...reports.wording import is_boilerplate
from ..definitions import OUTLINED, has_entry
from ..parts import in_line, labelled, link, node, run_of, to_line

_LINES_SHOWN = 6
_FEWEST_TERMS = 3
_FEWEST_PHRASES, _FEWEST_LINES = 3, 3
_KINDS: dict[str, str] = {
    SymbolKind.NAMESPACE: "Namespaces",
    SymbolKind.CLASS: "Classes",
    SymbolKind.ENUM: "Enumerations",
    SymbolKind.TYPE: "Types",
    SymbolKind.FUNCTION: "Functions",
    SymbolKind.METHOD: "Methods",
    SymbolKind.MACRO: "Macros",
    SymbolKind.CONSTANT: "Constants",
    SymbolKind.VARIABLE: "Variables",
    SymbolKind.TARGET: "Targets",
    SymbolKind.HEADING: "Headings",
    SymbolKind.BINDING: "Python names",
    KeywordKind.IMPORT: "Imports",
    KeywordKind.EXCEPTION: "Raises",
    KeywordKind.ENV: "Environment",
    KeywordKind.OPTION: "Options",
    SymbolKind.KEY: "Keys",
    KeywordKind.CODE: "Code",
    KeywordKind.CONCEPT: "Concepts",
}
_INVENTORIES: dict[str, str] = {
    KeywordKind.ENV: "environment",
    KeywordKind.OPTION: "options",
    KeywordKind.EXCEPTION: "exceptions",
}
_SECTIONS: dict[str, str] = {KeywordKind.IMPORT: "dependencies"}


def keywords(report: FileReport, facts: Facts, stands_alone: bool = False) -> list[Node]:
    """On a file's page, it leaves out what the outline and the dependencies above it list."""
    if not facts.text or (not stands_alone and plain(report.summary).startswith("A migration")):
        return []
    path = report.path
    entries: dict[tuple[str, str], str] = {
        (s.short_name, s.kind): s.name for s in reversed(facts.symbols) if has_entry(s)
    }
    topics = report.topics if stands_alone else _phrases(report.topics)
    repeated = _repeated_kinds(report, facts, stands_alone)
    no_classes = {each.short_name for each in facts.symbols if each.label in NO_CLASSES}
    boilerplate = {each.short_name for each in facts.symbols if is_boilerplate(each)}
    groups: dict[str, list[Part]] = {kind: [] for kind in _KINDS}
    for keyword in sorted(keywords_of(facts, report.links, topics), key=lambda found: sort_key(found.term)):
        is_special = keyword.kind is SymbolKind.METHOD and keyword.term.startswith(("__", "constructor"))
        is_special = is_special or name_of(path) == f"{keyword.term}.java"
        if (is_special or keyword.term in boilerplate) and not stands_alone:
            continue
        kind = (
            SymbolKind.TYPE
            if keyword.kind is SymbolKind.CLASS and keyword.term in no_classes
            else keyword.kind
        )
        if kind not in repeated:
            groups[kind].append(_keyword(path, keyword, entries.get((keyword.term, keyword.kind))))
    # An index of a term or two repeats the entries above it.
    if not stands_alone and sum(map(len, groups.values())) < _FEWEST_TERMS:
        return []
    labels = {kind: _label(kind, path) for kind in groups}
    if any(each.label == "variant" for each in facts.symbols):
        labels[SymbolKind.CONSTANT] = "Constants and variants"
    variables = [each for each in facts.symbols if each.kind is SymbolKind.VARIABLE]
    if any(each.parent for each in variables):
        labels[SymbolKind.VARIABLE] = (
            "Fields" if all(each.parent for each in variables) else "Variables and fields"
        )
    if any(each.label == "test" for each in facts.symbols):
        labels[SymbolKind.FUNCTION] = "Functions and tests"
    if any(each.label in ACCESSORS for each in facts.symbols):
        labels[SymbolKind.METHOD] = "Methods and properties"
    return labelled(
        *((labels[kind], run_of(found, 60)) for kind, found in groups.items()), style="facts keywords"
    )


def _phrases(topics: tuple[Term, ...]) -> tuple[Term, ...]:
    """A single word is a piece of a name that is listed here anyway."""
    phrases = tuple(term for term in topics if " " in term.form and len(term.lines) >= _FEWEST_LINES)
    return phrases if len(phrases) >= _FEWEST_PHRASES else ()


def _repeated_kinds(report: FileReport, facts: Facts, stands_alone: bool) -> set[str]:
    if stands_alone:
        return {KeywordKind.IMPORT} if is_document(facts) else set()
    kinds: set[str] = {*OUTLINED, SymbolKind.NAMESPACE, KeywordKind.IMPORT}
    if report.kind is not FileKind.LIBRARY:
        kinds |= {SymbolKind.CONSTANT, SymbolKind.VARIABLE, KeywordKind.CONCEPT}
    return kinds


def _label(kind: str, path: str) -> Part:
    if kind in _INVENTORIES:
        return link(Place(PlaceKind.PAGE, f"inventories/{_INVENTORIES[kind]}"), _KINDS[kind])
    if kind in _SECTIONS:
        return link(Place(PlaceKind.FILE, path, _SECTIONS[kind]), _KINDS[kind])
    return _KINDS[kind]


def _keyword(path: str, keyword: FileKeyword, entry: str | None) -> Part:
    if not keyword.lines:
        return keyword.term
    term = to_line(path, keyword.lines[0], keyword.term)
    further: list[Part] = []
    lines = [to_line(path, line, str(line), style="line") for line in keyword.lines[1:]]
    if lines:
        further += [" ", *in_line(lines, _LINES_SHOWN, separator=" ")]
    if entry:
        further.append(link(Place(PlaceKind.FILE, path, anchor("use", entry)), "§", style=Look.EXTRA))
    if further:
        return node(Tag.SPAN, term, *further)
    return term
