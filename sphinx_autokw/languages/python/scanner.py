"""Parse a Python file with libcst, walk it once, and assemble its facts."""

from __future__ import annotations

from collections.abc import Iterator
from inspect import cleandoc

import libcst as cst
from msgspec import msgpack

from ...model.facts import Facts, Note, Prose, Source, Symbol
from ...model.kinds import KeywordKind, SymbolKind
from ...text.comments import doc_comment
from ...text.prose import read_prose
from ..collect import Occurrence, group_keywords, group_references
from . import expressions as step
from .findings import RULES, findings, keywords
from .names import PythonNames
from .problems import syntax_problem
from .scopes import NONE, any_of, expression_of
from .sightings import Definition
from .walk_definitions import Walker

_PROPERTIES = (
    "property",
    "cached_property",
    "abstractproperty",
    "classproperty",
    "setter",
    "getter",
    "deleter",
)


def scan(source: Source) -> Facts:
    try:
        module = cst.parse_module(source.text)
    except (cst.ParserSyntaxError, cst.CSTValidationError, cst.CSTLogicError, SyntaxError) as error:
        return Facts(problem=syntax_problem(error, source.text))
    walker = Walker(source.text)
    walker.walk(module)
    found, lines = walker.found, walker.lines
    names = _names(walker)
    notes = {Note(RULES[rule][0], rule, lines.at(offset), RULES[rule][1]) for rule, offset in findings(found)}
    remarks = _remarks(walker)
    symbols = tuple(_symbol(definition, walker, remarks, names.exports) for definition in found.definitions)
    return Facts(
        tokens=walker.cursor.tokens.pack(),
        doc=_prose(found.docstring, walker),
        symbols=symbols,
        imports=tuple(found.imports),
        references=group_references(_references(walker), lines, symbols),
        keywords=group_keywords(
            (term, KeywordKind(kind), lines.at(at)) for term, kind, at in keywords(found, names.values)
        ),
        notes=tuple(sorted(notes, key=lambda note: (note.line, note.rule))),
        linking=msgpack.encode(names),
    )


def _references(walker: Walker) -> Iterator[Occurrence]:
    defined_at = {definition.offset for definition in walker.found.definitions}
    has_stars = bool(walker.found.stars)
    for mention in walker.found.mentions:
        root, steps = mention.chain
        start, direct = (root, True) if isinstance(root, str) else root.meaning()
        if not start or start == NONE or start[0] in (step.STRING, step.RECEIVER):
            continue
        if mention.length and mention.offset in defined_at:
            continue
        if (steps or direct) and (has_stars or start[0] != step.UNBOUND):
            yield start + steps, mention.offset, mention.length, mention.role, mention.owner


def _names(walker: Walker) -> PythonNames:
    found, module = walker.found, walker.module
    final = {name: module.final(name) for name in module.bindings}
    values: dict[str, str] = {}
    for definition in found.definitions:
        if not definition.decorated("overload", "setter", "deleter"):
            # Definitions in different branches must agree.
            value = _value(definition)
            values[definition.name] = value if values.get(definition.name, value) == value else ""
    return PythonNames(
        globals={
            name: expression_of(binding.value) if binding.direct else "" for name, binding in final.items()
        },
        stars=tuple(found.stars),
        exports=None if found.exports is None or "*" in found.exports else tuple(found.exports),
        values={name: value for name, value in values.items() if value and value != NONE},
        bases={
            definition.name: tuple(expression_of(chain) for _, chain in definition.bases)
            for definition in reversed(found.definitions)
            if definition.kind == SymbolKind.CLASS
        },
    )


def _value(definition: Definition) -> str:
    """What a variable holds, what a call of a function gives, or a class's metaclass."""
    if definition.annotation:
        value = expression_of(definition.annotation)
    elif definition.yields:
        value = any_of(definition.yields)
        value = value and f"{value} {step.SEQUENCE}"
    else:
        value = any_of(definition.values)
        own_class = step.SYMBOL + definition.scope.name
        if definition.kind == SymbolKind.METHOD and value == f"{own_class} {step.INSTANCE}":
            return step.RECEIVER
    if value and definition.yields and definition.decorated("fixture"):
        return f"{value} {step.ITERATE}"
    return value


def _remarks(walker: Walker) -> dict[int, tuple[str, bool]]:
    """By line: each `#:` comment, and whether it stands alone on its line."""
    text, lines = walker.cursor.text, walker.lines
    return {
        (line := lines.at(start)): (text[start:end], not text[lines.start(line) : start].strip())
        for start, end in walker.cursor.comments
        if text.startswith("#:", start)
    }


def _remark_on(line: int, remarks: dict[int, tuple[str, bool]]) -> Prose | None:
    if line in remarks:
        return doc_comment(remarks[line][0], line, "docstring")
    first = line
    while remarks.get(first - 1, ("", False))[1]:
        first -= 1
    if first == line:
        return None
    return doc_comment("\n".join(remarks[above][0] for above in range(first, line)), first, "docstring")


def _prose(docstring: tuple[str, int] | None, walker: Walker) -> Prose | None:
    return docstring and read_prose(cleandoc(docstring[0]), "docstring", walker.lines.at(docstring[1]))


def _label(definition: Definition) -> str:
    if definition.kind == SymbolKind.VARIABLE and definition.scope.kind == "class":
        return "attribute"
    if definition.kind == SymbolKind.METHOD and definition.decorated(*_PROPERTIES):
        return "property"
    for decorator, label in (
        ("classmethod", "class method"),
        ("staticmethod", "static method"),
        ("fixture",) * 2,
    ):
        if definition.decorated(decorator):
            return label
    return f"async {definition.kind}" if definition.is_async else ""


def _symbol(
    definition: Definition,
    walker: Walker,
    remarks: dict[int, tuple[str, bool]],
    exports: tuple[str, ...] | None,
) -> Symbol:
    name, line = definition.short_name, walker.lines.at(definition.offset)
    is_function = definition.kind in (SymbolKind.FUNCTION, SymbolKind.METHOD)
    hidden = name.startswith("_") and not name.endswith("__")
    return Symbol(
        name=definition.name,
        kind=SymbolKind(definition.kind),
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
