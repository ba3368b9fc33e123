"""A file's keywords by kind, each leading to its lines and to the section that treats it."""

from __future__ import annotations

from ...model.facts import Facts
from ...model.markup import Look, Node, Part, Place, PlaceKind, Tag
from ...reports.addresses import anchor
from ...reports.files import FileReport
from ...reports.keywords import FileKeyword, keywords_of, sort_key
from ..definitions import has_entry
from ..parts import in_line, labelled, link, node, run_of, to_line

_LINES_SHOWN = 6
_KINDS = {
    "namespace": "Namespaces",
    "class": "Classes",
    "enum": "Enumerations",
    "type": "Types",
    "function": "Functions",
    "method": "Methods",
    "macro": "Macros",
    "constant": "Constants",
    "variable": "Variables",
    "target": "Targets",
    "heading": "Headings",
    "binding": "Python names",
    "import": "Imports",
    "exception": "Raises",
    "env": "Environment",
    "option": "Options",
    "key": "Keys",
    "code": "Code",
    "concept": "Concepts",
}
_INVENTORIES = {"env": "environment", "option": "options", "exception": "exceptions"}
_SECTIONS = {"import": "dependencies", "concept": "overview"}


def keywords(report: FileReport, facts: Facts) -> list[Node]:
    if not facts.text:
        return []
    path = report.path
    entries: dict[tuple[str, str], str] = {
        (s.short_name, s.kind): s.name for s in reversed(facts.symbols) if has_entry(s)
    }
    groups: dict[str, list[Part]] = {kind: [] for kind in _KINDS}
    for keyword in sorted(
        keywords_of(facts, report.links, report.concepts), key=lambda found: sort_key(found.term)
    ):
        groups[keyword.kind].append(_keyword(path, keyword, entries.get((keyword.term, keyword.kind))))
    return labelled(
        *((_label(kind, path), run_of(found, 60)) for kind, found in groups.items()), style="facts keywords"
    )


def _label(kind: str, path: str) -> Part:
    if kind in _INVENTORIES:
        return link(Place(PlaceKind.PAGE, f"inventories/{_INVENTORIES[kind]}"), _KINDS[kind])
    return (
        link(Place(PlaceKind.FILE, path, _SECTIONS[kind]), _KINDS[kind])
        if kind in _SECTIONS
        else _KINDS[kind]
    )


def _keyword(path: str, keyword: FileKeyword, entry: str | None) -> Part:
    if not keyword.lines:
        return keyword.term
    parts: list[Part] = [to_line(path, keyword.lines[0], keyword.term)]
    further: list[Part] = []
    if lines := [to_line(path, line, str(line), style="line") for line in keyword.lines[1:]]:
        further += [" ", *in_line(lines, _LINES_SHOWN, separator=" ")]
    if entry:
        further.append(link(Place(PlaceKind.FILE, path, anchor("use", entry)), "§", style=Look.EXTRA))
    return node(Tag.SPAN, *parts, *further) if further else parts[0]
