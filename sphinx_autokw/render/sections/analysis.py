"""A file's definitions, those that matter first, and its TODOs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...index.views import is_document
from ...model.facts import Facts, Symbol
from ...model.kinds import FileKind, NoteKind, SymbolKind
from ...model.markup import Node, Tag
from ...reports.addresses import anchor, form_anchor
from ...reports.files import FileReport
from ...reports.wording import counted
from ..definitions import (
    OUTLINED,
    Definition,
    by_importance,
    definitions_of,
    follows_uses,
    has_entries,
    has_entry,
    is_hidden,
    is_slight,
    plain_names,
    usage_of,
)
from ..parts import (
    code,
    folded,
    joined,
    labelled,
    line_number,
    lines_of,
    list_of,
    muted,
    node,
    paragraph,
    to_line,
)
from .entries import Entries

_OUTLINE_SHOWN = 40
_ONE_SCREEN, _FEW_KEYS = 30, 4
_TODOS_SHOWN = 8
_DEEPEST_INDENT = 3
_LOWER_BOUND = (
    "Users are a lower bound, as are calls: "
    "a use through a value of unknown type or a computed name is not seen."
)


def entry_anchor(facts: Facts, at: str) -> str:
    """For a definition's anchor in the listing, that of its entry here. Nothing if it has none."""
    symbol = _defined_at(facts, at)
    if symbol and has_entry(symbol) and has_entries(facts):
        return anchor("use", symbol.name)
    return ""


def line_of(facts: Facts, at: str) -> int:
    """The line that an anchor in the listing stands on."""
    if at.startswith("L"):
        return int(at[1:])
    if symbol := _defined_at(facts, at):
        return symbol.line
    return 1


def _defined_at(facts: Facts, at: str) -> Symbol | None:
    if not at.startswith("def-"):
        return None
    found = [symbol for symbol in facts.symbols if anchor("def", symbol.name) == at]
    if found:
        return min(found, key=lambda symbol: symbol.declaration)
    for name, definition in definitions_of(facts).items():
        for position, form in enumerate(definition.forms):
            if form_anchor("def", name, position) == at:
                return form
    return None


def analysis(report: FileReport, facts: Facts) -> list[Node]:
    if not has_entries(facts):
        return []
    outlined = [symbol for symbol in facts.symbols if symbol.kind in OUTLINED]
    # Every file of a well-known kind has the same few keys at its top.
    if facts.title and not is_document(facts) and any(each.parent for each in outlined):
        parents = {each.parent for each in outlined}
        outlined = [each for each in outlined if each.parent or each.doc or each.name in parents]
        # The overview names the jobs or scripts, so only what is said of them is news.
        outlined = outlined if any(each.doc for each in outlined) or len(outlined) > _FEW_KEYS + 1 else []
    # The overview has a document's title.
    is_titled = [each.short_name for each in outlined if not each.parent] == [facts.title]
    blocks: list[Node] = []
    if _is_worth_an_outline(facts, outlined):
        blocks += _outline(report.path, [each for each in outlined if each.parent or not is_titled])
    if entries := _Arrangement(report, facts).blocks():
        blocks += [*_what_is_known(report, facts), *entries]
    return blocks + todos(report)


def _is_worth_an_outline(facts: Facts, symbols: list[Symbol]) -> bool:
    """A few bare keys are those of any such file, and a short one shows them on the first screen."""
    if any(each.kind is SymbolKind.HEADING or each.doc for each in symbols):
        return True
    return facts.line_count > _ONE_SCREEN and (
        len(symbols) > _FEW_KEYS or any(each.parent for each in symbols)
    )


def todos(report: FileReport) -> list[Node]:
    """The file's TODO comments, each with its line."""
    rows = [
        (note.message, " ", line_number(report.path, note.line))
        for note in report.notes
        if note.section == NoteKind.ANALYSIS
    ]
    return labelled(("To do", lines_of(rows, _TODOS_SHOWN, "comments")))


def _what_is_known(report: FileReport, facts: Facts) -> list[Node]:
    if follows_uses(facts) or report.uses:
        return [paragraph(_LOWER_BOUND, style="muted")]
    return [paragraph(f"The uses of {facts.language_name} names are not followed.", style="muted")]


class _Arrangement:
    """Members stand under their owners. At each level, what few readers want is folded."""

    def __init__(self, report: FileReport, facts: Facts) -> None:
        self._report = report
        self._follows_uses = follows_uses(facts)
        shown = {name: each for name, each in definitions_of(facts).items() if has_entry(each.symbol)}
        self._entries = Entries(report, facts, plain_names(shown))
        #: By owner. Those whose owner has no entry here are at the top, under the empty name.
        self._members: dict[str, list[Definition]] = defaultdict(list)
        for name, definition in shown.items():
            owner = definition.symbol.parent
            if owner not in shown or owner == name:
                owner = ""
            self._members[owner].append(definition)
        self._set_by_methods = {name for each in self._members.values() for name in _set_by_methods(each)}

    def blocks(self) -> list[Node]:
        top = self._members[""]
        if self._follows_uses and self._report.kind is not FileKind.TEST:
            top = by_importance(self._report, top)
        # A fold that held everything would leave the section looking empty.
        if all(self._is_minor(each.symbol, nested=False) for each in top):
            return self._with_members(top, nested=False)
        return self._level(top, nested=False)

    def _level(self, definitions: list[Definition], nested: bool) -> list[Node]:
        major, minor = [], []
        for definition in definitions:
            if self._is_minor(definition.symbol, nested):
                minor.append(definition)
            else:
                major.append(definition)
        major.sort(key=lambda each: each.symbol.name in self._set_by_methods)
        blocks = self._with_members(major, nested)
        if minor:
            label = _fold_label([each.symbol for each in minor])
            blocks.append(folded(label, *self._with_members(minor, nested), style="minor"))
        return blocks

    def _with_members(self, definitions: list[Definition], nested: bool) -> list[Node]:
        blocks = []
        for definition in definitions:
            blocks.append(self._entries.entry(definition, nested))
            if members := self._members.get(definition.symbol.name):
                blocks.append(node(Tag.DIV, *self._level(members, nested=True), style="members"))
        return blocks

    def _is_minor(self, symbol: Symbol, nested: bool) -> bool:
        """A private name or boilerplate, such as a logger or a type variable, that no other file uses."""
        if is_hidden(symbol):
            return nested or not usage_of(self._report, symbol.name).files
        if not is_slight(symbol):
            return False
        if nested and symbol.name not in self._set_by_methods:
            return symbol.short_name.startswith("__")
        return self._follows_uses and not usage_of(self._report, symbol.name).files


def _set_by_methods(members: Sequence[Definition]) -> Iterator[str]:
    """The attributes that stand inside a method, as those that a constructor sets do."""
    method_ends = 0
    for symbol in sorted([each.symbol for each in members], key=lambda symbol: symbol.line):
        if symbol.kind is SymbolKind.METHOD:
            method_ends = symbol.end_line
        elif symbol.kind is SymbolKind.VARIABLE and symbol.line <= method_ends:
            yield symbol.name


def _fold_label(symbols: list[Symbol]) -> str:
    sorts = set()
    for symbol in symbols:
        if symbol.test_only:
            sorts.add("test-only")
        elif symbol.local:
            sorts.add("local")
        elif symbol.private:
            sorts.add("private")
        else:
            sorts.add("minor")
    return counted(len(symbols), f"{' or '.join(sorted(sorts))} name")


def _outline(path: str, symbols: list[Symbol]) -> list[Node]:
    """A heading has a row, with its length. Neighbouring keys that hold no others share one."""
    depths: dict[str, int] = {}
    parents, rows = {symbol.parent for symbol in symbols}, []

    def row_of(symbol: Symbol) -> str:
        is_alone = symbol.kind is not SymbolKind.KEY or symbol.name in parents or symbol.doc
        return symbol.name + str(symbol.line) if is_alone else f"under {symbol.parent}"

    for _, (first, *others) in groupby(symbols, row_of):
        depth = depths[first.name] = depths.get(first.parent, -1) + 1
        row = joined(_outline_link(path, each) for each in (first, *others))
        if not others and first.end_line > first.line:
            row += " ", muted(counted(first.end_line - first.line + 1, "line"))
        if first.doc:
            row += " ", *first.doc.summary
        rows.append(node(Tag.LI, *row, style=f"depth-{min(depth, _DEEPEST_INDENT)}"))
    return list_of(rows, _OUTLINE_SHOWN, "entries")


def _outline_link(path: str, symbol: Symbol) -> Node:
    return to_line(
        path, symbol.line, code(symbol.short_name) if symbol.kind is SymbolKind.KEY else symbol.short_name
    )
