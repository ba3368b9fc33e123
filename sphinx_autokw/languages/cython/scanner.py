"""Cython's definitions, imports and uses, in the notation of Python's linker."""

from __future__ import annotations

import re
from collections.abc import Iterator
from inspect import cleandoc
from typing import NamedTuple

from msgspec import msgpack

from ...model.facts import Facts, Prose, Source, Symbol
from ...model.kinds import FUNCTION_KINDS, VALUE_KINDS, Role, SymbolKind
from ...text.lines import Lines, one_line
from ...text.prose import ProseSyntax, read_prose
from ..collect import Occurrence, group_references
from ..gaps import UNREADABLE, Fault, gap_of
from ..python import expressions as step
from ..python.names import Declaration, PythonNames, Trait
from .declarations import Declared, declared_by, enum_members, opens_c_block
from .imports import ImportReader
from .statements import LogicalLine, statements_of
from .uses import bound_in_expression, local_names, uses_in

_STRING = re.compile(r"""[rRuU]?("{3}|'{3}|"|')(.*)\1""", re.DOTALL).fullmatch
_BASES = re.compile(r"\s*\(([^()]*)\)").match
_DOTTED = re.compile(r"(?:^|,)\s*([^\W\d][\w.]*+)(?!\s*=)")
_DECORATOR = re.compile(r"@\s*([\w.]+)").match
_COMMENT = re.compile(r"\s#[^\n\"']*$", re.MULTILINE)
_DEFINES = re.compile(r"(?:c?p?def|ctypedef|class)\s").match
_C_TYPES = ("cppclass", "struct", "union")


class _Surroundings(NamedTuple):
    """Where a statement stands."""

    parent: str = ""
    in_c_block: bool = False
    #: It describes what a C header defines.
    is_extern: bool = False
    in_enum: bool = False


def scan(source: Source) -> Facts:
    """The facts of a Cython file."""
    return _Scanner(source.text).facts()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text, self._lines = text, Lines(text)
        self._imports = ImportReader(text, self._lines)
        self._symbols: list[Symbol] = []
        self._faults: list[Fault] = []
        self._kinds: dict[str, SymbolKind] = {}
        self._globals: dict[str, str] = {}
        #: The statements outside functions, each with its class and what it defines.
        self._code: list[tuple[LogicalLine, str, Symbol | None]] = []

    def facts(self) -> Facts:
        module = statements_of(self._text, self._faults)
        self._block(module, _Surroundings())
        defined_at = {symbol.offset for symbol in self._symbols}
        uses = [use for code in self._code for use in self._uses(*code) if use[1] not in defined_at]
        uses = sorted(uses + self._imports.occurrences, key=lambda use: use[1])
        declarations = {symbol.name: self._declaration(symbol) for symbol in reversed(self._symbols)}
        names = PythonNames(
            self._globals, tuple(self._imports.stars), declarations=dict(sorted(declarations.items()))
        )
        return Facts(
            gap=gap_of(self._text, self._faults),
            doc=self._docstring(module),
            symbols=tuple(self._symbols),
            imports=tuple(sorted(self._imports.imports, key=lambda each: each.offset)),
            references=group_references(uses, self._lines, self._symbols),
            linking=msgpack.encode(names),
        )

    def _block(self, block: LogicalLine, place: _Surroundings) -> None:
        decorators: list[str] = []
        for statement in block.body:
            bound, decorator = self._imports.read(statement), _DECORATOR(statement.code)
            if bound is not None:
                self._globals = bound | self._globals
            elif decorator:
                decorators.append(decorator[1])
                self._code.append((statement, place.parent, None))
            elif opens_c_block(statement.outline):
                is_extern = place.is_extern or "extern" in statement.outline
                self._block(
                    statement, _Surroundings(place.parent, True, is_extern, "enum" in statement.outline)
                )
            else:
                self._statement(statement, place, tuple(decorators))
                decorators = []

    def _statement(self, statement: LogicalLine, place: _Surroundings, decorators: tuple[str, ...]) -> None:
        declared = enum_members(statement) if place.in_enum else declared_by(statement, place.in_c_block)
        symbols = [self._define(each, statement, place, decorators) for each in declared]
        first = next(iter(symbols), None)
        self._code.append((statement, place.parent, first))
        if first is None:
            if _DEFINES(statement.code):
                self._faults.append((statement.start, UNREADABLE))
            self._block(statement, place)
        elif first.kind in (SymbolKind.CLASS, SymbolKind.ENUM):
            in_enum = first.kind is SymbolKind.ENUM
            self._block(
                statement, _Surroundings(first.name, first.label in _C_TYPES, place.is_extern, in_enum)
            )
            if in_enum:
                # As in C, the members of an enumeration are also names of the module.
                members = (each for each in self._symbols if each.parent == first.name)
                self._globals = {each.short_name: step.SYMBOL + each.name for each in members} | self._globals

    def _define(
        self, declared: Declared, statement: LogicalLine, place: _Surroundings, decorators: tuple[str, ...]
    ) -> Symbol:
        kind, short_name, at, label = declared
        name = f"{place.parent}.{short_name}".removeprefix(".")
        if kind is SymbolKind.FUNCTION and place.parent:
            kind, label = SymbolKind.METHOD, label.replace("function", "method")
            if any(each == "property" or each.endswith((".setter", ".deleter")) for each in decorators):
                label = "property"
        elif kind is SymbolKind.VARIABLE and short_name.isupper():
            kind = SymbolKind.CONSTANT
        elif kind is SymbolKind.VARIABLE and place.parent:
            label = "attribute"
        after = at + len(short_name)
        has_body = ":" in statement.outline[after:]
        symbol = Symbol(
            name=name,
            kind=kind,
            line=self._lines.at(statement.start + at),
            end_line=self._lines.at(statement.end - 1),
            parent=place.parent,
            short_name=short_name,
            offset=statement.start + at,
            label=label,
            signature=self._signature(statement, after) if kind in FUNCTION_KINDS else "",
            doc=self._docstring(statement),
            bases=tuple(base for base, _ in _bases(statement, after)) if kind is SymbolKind.CLASS else (),
            decorators=decorators,
            private=short_name.startswith("_") and not short_name.endswith("__"),
            declaration=place.is_extern or (kind in (*FUNCTION_KINDS, SymbolKind.CLASS) and not has_body),
        )
        # A variable is defined where it is first given a value.
        if name not in self._kinds or kind not in VALUE_KINDS:
            self._symbols.append(symbol)
        self._kinds.setdefault(name, kind)
        if not place.parent:
            self._globals.setdefault(name, step.SYMBOL + name)
        return symbol

    def _signature(self, statement: LogicalLine, start: int) -> str:
        end = start + len(statement.outline[start:].partition(":")[0])
        return one_line(_COMMENT.sub("", self._text[statement.start + start : statement.start + end]).strip())

    def _docstring(self, block: LogicalLine) -> Prose | None:
        if not block.body or not re.fullmatch('" *"', block.body[0].code):
            return None
        first = block.body[0]
        string = _STRING(self._text[first.start : first.start + len(first.code)])
        if string is None:
            return None
        return read_prose(cleandoc(string[2]), ProseSyntax.DOCSTRING, self._lines.at(first.start))

    def _declaration(self, symbol: Symbol) -> Declaration:
        bases = []
        for base in symbol.bases:
            first, *attributes = base.split(".")
            bases.append(" ".join((self._global(first), *attributes)))
        traits = (Trait.PROPERTY,) if symbol.label == "property" else ()
        return Declaration(symbol.kind, traits=traits, bases=tuple(bases))

    def _global(self, name: str) -> str:
        """An unbound name may come from the module's `.pxd` file, or from an included one."""
        return self._globals.get(name, step.UNBOUND + name)

    def _uses(self, statement: LogicalLine, cls: str, symbol: Symbol | None) -> Iterator[Occurrence]:
        hidden = dict.fromkeys(bound_in_expression(statement), "")
        body: list[LogicalLine] = []
        if symbol and symbol.kind in FUNCTION_KINDS:
            hidden = dict.fromkeys(local_names(statement), "")
            if cls and "self" in hidden and "staticmethod" not in symbol.decorators:
                hidden["self"] = f"{step.SYMBOL}{cls} {step.INSTANCE}"
            for inner in statement.descendants():
                bound = self._imports.read(inner, symbol.name)
                hidden |= bound or {}
                if bound is None:
                    body.append(inner)

        def meaning_of(name: str) -> str:
            if not body and f"{cls}.{name}" in self._kinds:
                return ""
            return hidden.get(name, self._global(name))

        inherited = set()
        if symbol and symbol.kind is SymbolKind.CLASS:
            after = symbol.offset - statement.start + len(symbol.short_name)
            inherited = {end for _, end in _bases(statement, after)}
        for each in (statement, *body):
            for expression, offset, length, role, owner in uses_in(
                each, meaning_of, symbol.name if symbol else cls
            ):
                is_base = offset + length in inherited
                yield expression, offset, length, Role.INHERIT if is_base else role, owner


def _bases(statement: LogicalLine, after_name: int) -> list[tuple[str, int]]:
    """Each base of a class as written, and where it ends in the text."""
    brackets = _BASES(statement.code, after_name)
    if brackets is None:
        return []
    start = statement.start + brackets.start(1)
    return [(found[1], start + found.end(1)) for found in _DOTTED.finditer(brackets[1])]
