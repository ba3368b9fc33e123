"""Parse a Python file with libcst, walk it once, and assemble its facts."""

from __future__ import annotations

from inspect import cleandoc

from msgspec import msgpack

from ...model.facts import Facts, Note, Prose, Source, Symbol
from ...model.kinds import FUNCTION_KINDS, VALUE_KINDS, SymbolKind
from ...text.comments import doc_comment
from ...text.prose import ProseSyntax, read_prose
from ..collect import group_keywords, group_references, with_wiring
from . import expressions as step
from .names import Trait
from .scanning.findings import RULES, findings
from .scanning.flows import collect_flows, fill_local_containers
from .scanning.frameworks import Code, read_frameworks
from .scanning.interface import is_autouse, is_property, names_from, values_of
from .scanning.keywords import computed_variables, keywords
from .scanning.parsing import PARSE_ERRORS, parse
from .scanning.problems import syntax_problem
from .scanning.records import PendingSymbol
from .scanning.references import references
from .scanning.scopes import ScopeKind
from .scanning.walk import Walker, walk_module

_LABELS = {"classmethod": "class method", "staticmethod": "static method", "fixture": "fixture"}


def scan(source: Source) -> Facts:
    """The facts of one Python file."""
    try:
        module = parse(source.text)
    except PARSE_ERRORS as error:
        return Facts(problem=syntax_problem(error, source.text))
    walker = walk_module(module, source.text)
    found, lines = walker.found, walker.lines
    fill_local_containers(found)
    flows = collect_flows(found)
    values = values_of(found)
    names = names_from(found, walker.module, values, source.name, flows)
    notes = {Note(RULES[rule][0], rule, lines.at(offset), RULES[rule][1]) for rule, offset in findings(found)}
    remarks = _remarks(walker)
    symbols = tuple(_symbol(definition, walker, remarks, names.exports) for definition in found.definitions)
    declared = read_frameworks(Code(module, walker.module, found, source.text, lines))
    terms = [(term, kind, lines.at(offset)) for term, kind, offset in keywords(found, values)]
    facts = Facts(
        tokens=walker.cursor.tokens.pack(),
        doc=_prose(found.docstring, walker),
        symbols=symbols,
        imports=tuple(found.imports),
        references=group_references(references(found, source), lines, symbols),
        keywords=group_keywords(terms + declared.keywords),
        notes=tuple(sorted(notes, key=lambda note: (note.line, note.rule))),
        options=declared.options,
        computed_variables=tuple(sorted({lines.at(offset) for offset in computed_variables(found, values)})),
        linking=msgpack.encode(names),
    )
    return with_wiring(facts, declared.wiring, lines, unknown=step.STRING)


def _remarks(walker: Walker) -> dict[int, tuple[str, bool]]:
    """By line: each `#:` comment, and whether it stands alone on its line."""
    text, lines = walker.cursor.text, walker.lines
    return {
        lines.at(start): (text[start:end], not text[lines.start(lines.at(start)) : start].strip())
        for start, end in walker.cursor.comments
        if text.startswith("#:", start)
    }


def _remark_on(line: int, remarks: dict[int, tuple[str, bool]]) -> Prose | None:
    if line in remarks:
        return doc_comment(remarks[line][0], line, ProseSyntax.DOCSTRING)
    first = line
    while remarks.get(first - 1, ("", False))[1]:
        first -= 1
    if first == line:
        return None
    return doc_comment(
        "\n".join(remarks[above][0] for above in range(first, line)), first, ProseSyntax.DOCSTRING
    )


def _prose(docstring: tuple[str, int] | None, walker: Walker) -> Prose | None:
    return docstring and read_prose(
        cleandoc(docstring[0]), ProseSyntax.DOCSTRING, walker.lines.at(docstring[1])
    )


def _label(definition: PendingSymbol) -> str:
    if definition.kind is SymbolKind.VARIABLE and definition.scope.kind is ScopeKind.CLASS:
        return "attribute"
    if is_property(definition):
        return "property"
    for decorator, label in _LABELS.items():
        if definition.decorated(decorator):
            return label
    return f"async {definition.kind}" if definition.is_async else ""


def _signature(definition: PendingSymbol) -> str:
    """A variable that each branch gives another value has no one value to show."""
    if definition.kind in VALUE_KINDS and Trait.CONDITIONAL in definition.traits and definition.values[1:]:
        return definition.signature.partition(" =")[0]
    return "" if definition.kind is SymbolKind.CLASS else definition.signature


def _symbol(
    definition: PendingSymbol,
    walker: Walker,
    remarks: dict[int, tuple[str, bool]],
    exports: tuple[str, ...] | None,
) -> Symbol:
    name, line = definition.short_name, walker.lines.at(definition.offset)
    is_function = definition.kind in FUNCTION_KINDS
    hidden = name.startswith("_") and not name.endswith("__")
    return Symbol(
        name=definition.name,
        kind=definition.kind,
        line=line,
        end_line=walker.lines.at(definition.end - 1),
        parent=definition.scope.name,
        short_name=name,
        offset=definition.offset,
        label=_label(definition),
        signature=_signature(definition),
        doc=_prose(definition.docstring, walker) or _remark_on(line, remarks),
        complexity=definition.complexity if is_function else None,
        bases=tuple(written for written, _ in definition.bases),
        decorators=tuple(written for written, _ in definition.decorators if written),
        private=hidden and definition.name not in (exports or ()),
        declaration=definition.decorated("overload"),
        local=definition.local,
        autouse=is_autouse(definition),
    )
