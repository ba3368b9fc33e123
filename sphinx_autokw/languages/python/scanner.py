"""Parse a Python file with libcst, walk it once, and assemble its facts."""

from __future__ import annotations

from collections.abc import Iterator
from inspect import cleandoc

from msgspec import msgpack

from ...model.facts import Facts, Note, Prose, Source, Symbol
from ...model.kinds import FUNCTION_KINDS, SymbolKind
from ...text.comments import doc_comment
from ...text.prose import ProseSyntax, read_prose
from ..collect import Occurrence, group_keywords, group_references, with_wiring
from . import expressions as step
from .names import PythonNames, is_standard
from .scanning.findings import RULES, findings
from .scanning.frameworks import Code, read_frameworks
from .scanning.interface import PROPERTIES, names_from, values_of
from .scanning.keywords import computed_variables, keywords
from .scanning.parsing import PARSE_ERRORS, parse
from .scanning.problems import syntax_problem
from .scanning.records import Mention, PendingSymbol
from .scanning.scopes import NONE, ScopeKind
from .scanning.see_also import see_also
from .scanning.testing import hidden_calls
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
    values = values_of(found)
    names = names_from(found, walker.module, values, source.name)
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
        references=group_references(_references(walker, source, names), lines, symbols),
        keywords=group_keywords(terms + declared.keywords),
        notes=tuple(sorted(notes, key=lambda note: (note.line, note.rule))),
        options=declared.options,
        computed_variables=tuple(sorted({lines.at(offset) for offset in computed_variables(found, values)})),
        linking=msgpack.encode(names),
    )
    return with_wiring(facts, declared.wiring, lines, unknown=step.STRING)


def _mentions(walker: Walker, source: Source) -> Iterator[Mention]:
    found = walker.found
    yield from found.mentions
    yield from hidden_calls(found, source.name)
    yield from see_also(source.text, found.docstring, "")
    for definition in found.definitions:
        yield from see_also(source.text, definition.docstring, definition.name)


def _references(walker: Walker, source: Source, names: PythonNames) -> Iterator[Occurrence]:
    defined_at = {definition.offset for definition in walker.found.definitions}
    leads_nowhere = step.STRING + step.RECEIVER
    if not names.stars:
        leads_nowhere += step.UNBOUND
    # Nothing runs unnamed in a call of one of the file's own functions, and most calls are such.
    plain_calls = set()
    for each in walker.found.definitions:
        if each.kind is SymbolKind.FUNCTION:
            plain_calls.add(f"{step.SYMBOL}{each.name} {step.RUN}")
        elif each.kind is SymbolKind.METHOD and not each.decorated(*PROPERTIES):
            plain_calls.add(f"{step.SYMBOL}{each.scope.name} {step.INSTANCE} {each.short_name} {step.RUN}")
    for mention in _mentions(walker, source):
        root, steps = mention.chain
        start, direct = (root, True) if isinstance(root, str) else root.meaning()
        if not (start and (steps or direct)) or start == NONE or start[0] in leads_nowhere:
            continue
        expression = start + steps
        if mention.length and mention.offset in defined_at:
            continue
        if not mention.length and (expression in plain_calls or _is_in_standard_library(start)):
            continue
        yield expression, mention.offset, mention.length, mention.role, mention.owner


def _is_in_standard_library(expression: str) -> bool:
    return expression[0] == step.MODULE and is_standard(expression[1:].partition(" ")[0])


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
    if definition.kind is SymbolKind.METHOD and definition.decorated(*PROPERTIES):
        return "property"
    for decorator, label in _LABELS.items():
        if definition.decorated(decorator):
            return label
    return f"async {definition.kind}" if definition.is_async else ""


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
        signature="" if definition.kind == SymbolKind.CLASS else definition.signature,
        doc=_prose(definition.docstring, walker) or _remark_on(line, remarks),
        complexity=definition.complexity if is_function else None,
        bases=tuple(written for written, _ in definition.bases),
        decorators=tuple(written for written, _ in definition.decorators if written),
        private=hidden and definition.name not in (exports or ()),
        declaration=definition.decorated("overload"),
        local=definition.local,
    )
