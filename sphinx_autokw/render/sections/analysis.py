"""A file's definitions, each with who uses it, and its TODOs."""

from __future__ import annotations

import builtins
from collections.abc import Sequence

from ...index.views import Inheritance, Use
from ...model.facts import Facts, Symbol
from ...model.kinds import NoteKind, SymbolKind
from ...model.links import Target
from ...model.markup import Look, Node, Part, Place, PlaceKind, Tag
from ...reports.addresses import anchor
from ...reports.files import FileReport
from ..parts import (
    code,
    in_line,
    labelled,
    line_number,
    lines_of,
    link,
    list_of,
    muted,
    node,
    paragraph,
    path_from,
    run_of,
    to_definition,
    to_line,
)
from ..prose import Mentions, mentions_of, with_links

_FILES_SHOWN = 3
_CALLERS_SHOWN = 4
_SIGNATURES_SHOWN = 4
_OUTLINED = ("heading", "key")


def by_name(facts: Facts) -> dict[str, list[Symbol]]:
    """Overloads and conditional definitions together, one with a body first."""
    groups: dict[str, list[Symbol]] = {}
    for symbol in facts.symbols:
        groups.setdefault(symbol.name, []).append(symbol)
    return {name: sorted(group, key=lambda symbol: symbol.declaration) for name, group in groups.items()}


def has_entry(symbol: Symbol) -> bool:
    return symbol.kind not in _OUTLINED and symbol.kind != SymbolKind.NAMESPACE


def entry_anchor(facts: Facts, at: str) -> str:
    """For a definition's anchor in the listing, that of its entry here. Nothing if it has none."""
    symbol = _defined_at(facts, at)
    return anchor("use", symbol.name) if symbol and has_entry(symbol) and not facts.machine_made else ""


def line_of(facts: Facts, at: str) -> int:
    """The line that an anchor in the listing stands on."""
    symbol = _defined_at(facts, at)
    return symbol.line if symbol else int(at[1:]) if at.startswith("L") else 1


def _defined_at(facts: Facts, at: str) -> Symbol | None:
    found = [symbol for symbol in facts.symbols if anchor("def", symbol.name) == at] if at[:1] == "d" else []
    return min(found, key=lambda symbol: symbol.declaration, default=None)


def analysis(report: FileReport, facts: Facts) -> list[Node]:
    groups, mentions = by_name(facts), mentions_of(report, facts)
    depths: dict[str, int] = {}
    entries: list[Node] = []
    for name, group in groups.items():
        symbol = group[0]
        if has_entry(symbol):
            depths[name] = depths.get(symbol.parent, -1) + 1
            style = f"entry depth-{min(depths[name], 3)}" + " private" * (symbol.private or symbol.local)
            body = _body(report, group, mentions.get(name))
            head = node(Tag.DT, *_head(report.path, symbol, nested=depths[name] > 0))
            entries.append(Node(Tag.DL, (head, node(Tag.DD, *body)), style=style, id=anchor("use", name)))
    private = sum("private" in entry.style for entry in entries)
    blocks = [node(Tag.SWITCH, f"Hide {private} private names")] if 4 < private < len(entries) else []
    blocks += (
        _outline(report.path, [symbol for symbol in facts.symbols if symbol.kind in _OUTLINED]) + entries
    )
    todos = [
        (note.message, " ", line_number(report.path, note.line))
        for note in report.notes
        if note.section == NoteKind.ANALYSIS
    ]
    return blocks + labelled(("To do", lines_of(todos, 8, "comments")))


def _outline(path: str, symbols: list[Symbol]) -> list[Node]:
    depths: dict[str, int] = {}
    rows = []
    for symbol in symbols:
        depth = depths.get(symbol.parent, -1) + 1
        depths[symbol.name] = depth
        label = symbol.short_name if symbol.kind == SymbolKind.HEADING else code(symbol.short_name)
        rows.append(node(Tag.LI, to_line(path, symbol.line, label), style=f"depth-{min(depth, 3)}"))
    return list_of(rows, 40, "entries")


def _head(path: str, symbol: Symbol, nested: bool) -> list[Part]:
    owner = symbol.name.removesuffix(symbol.short_name) if symbol.name.endswith(symbol.short_name) else ""
    name = to_line(path, symbol.line, node(Tag.STRONG, symbol.short_name))
    qualifier = [node(Tag.SPAN, owner, style="owner" if nested else "muted")] if owner else []
    about = [symbol.label or symbol.kind] + [f"complexity {symbol.complexity}"] * bool(symbol.complexity)
    docs = link(Place(PlaceKind.DOCS, path, symbol.name), " · docs", style=Look.EXTRA)
    return [
        node(
            Tag.SPAN,
            *qualifier,
            name,
            *([muted(symbol.signature)] if symbol.signature else []),
            style="signature",
        ),
        " ",
        node(Tag.SPAN, " · ".join(about), docs, style=Look.ABOUT),
    ]


def _body(report: FileReport, group: list[Symbol], mentions: Mentions | None) -> list[Node]:
    symbol, path = group[0], report.path
    blocks = []
    if doc := next((each.doc for each in group if each.doc), None):
        summary, rest = with_links(doc.summary, mentions), with_links(doc.rest, mentions)
        if rest:
            blocks.append(
                Node(Tag.DETAILS, (Node(Tag.SUMMARY, summary or ("Details",)), *rest), style=Look.PROSE)
            )
        elif summary:
            blocks.append(paragraph(*summary))
    inheritance = report.inheritance.get(symbol.name, Inheritance())
    uses = report.uses.get(symbol.name, ())
    others = [
        (code(each.short_name + each.signature), " ", line_number(path, each.line)) for each in group[1:]
    ]
    decorators = [code("@" + name) for name in symbol.decorators if not _says_no_more(name, symbol)]
    return blocks + labelled(
        ("Also as", lines_of(others, _SIGNATURES_SHOWN, "forms")),
        ("Decorated", run_of(decorators, 6)),
        ("Bases", run_of(_bases(report, symbol), 8)),
        ("Overrides", run_of([to_definition(inheritance.overrides)] if inheritance.overrides else [], 1)),
        (
            "Subclasses" if symbol.kind == SymbolKind.CLASS else "Overridden",
            run_of(_heirs(inheritance, symbol), 6),
        ),
        ("Used by", _users([use for use in uses if not use.test], path)),
        ("Tests", _users([use for use in uses if use.test], path)),
    )


def _says_no_more(decorator: str, symbol: Symbol) -> bool:
    return decorator.rpartition(".")[2] in (symbol.label.replace(" ", ""), "overload")


def _bases(report: FileReport, symbol: Symbol) -> list[Part]:
    targets = report.links.bases.get(symbol.name, ())
    if len(targets) != len(symbol.bases):
        return [code(base) for base in symbol.bases]
    return [
        to_definition(target, code(base))
        if target
        else link(Place(PlaceKind.OUTSIDE, _imported(report, base)), code(base))
        for base, target in zip(symbol.bases, targets, strict=True)
    ]


def _imported(report: FileReport, name: str) -> str:
    """The full name of something that the file imports by name."""
    first = name.partition(".")[0]
    unimported = name if first != name or hasattr(builtins, name) else ""
    return next(
        (f"{found.name}.{name}" for found in report.links.dependencies if first in found.written.members),
        unimported,
    )


def _heirs(inheritance: Inheritance, symbol: Symbol) -> list[Part]:
    suffix = "" if symbol.kind == SymbolKind.CLASS else "." + symbol.short_name
    return [to_definition(heir, code(heir.symbol.removesuffix(suffix))) for heir in inheritance.heirs]


def _users(uses: Sequence[Use], here: str) -> list[Node]:
    """Other files first, those that use it most first."""
    ordered = sorted(uses, key=lambda use: (use.path == here, -len(use.sites)))
    return lines_of([_user(use, here) for use in ordered], _FILES_SHOWN, "files")


def _user(use: Use, here: str) -> list[Part]:
    callers: dict[str, int] = {}
    for site in use.sites:
        if site.owner:
            callers.setdefault(site.owner, site.line)
    sites = [(f"line {site.line}", site.line) for site in use.sites if not site.owner]
    # The line that imports it is no news beside one that calls it.
    sites = [*callers.items(), *sites[bool(use.path != here and (callers or sites[1:])) :]]
    links = [to_line(use.path, line, label) for label, line in sites]
    file = "this file" if use.path == here else to_definition(Target(use.path), path_from(use.path, here))
    return [file, " ", node(Tag.SPAN, *in_line(links, _CALLERS_SHOWN), style=Look.SITES)]
