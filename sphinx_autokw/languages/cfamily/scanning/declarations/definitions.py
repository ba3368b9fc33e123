"""Make a symbol of each definition that `outline` comes upon."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .....model.facts import Prose, Symbol
from .....model.kinds import SymbolKind
from .....text.lines import Lines
from ...records import CFamilyLabel, TypeInfo
from ...spelling import joined, name_parts
from ..comments import FileComments
from ..words import CodeWords
from .declarators import Declarator
from .functions import complexity, function_label, function_name, signature
from .statements import Statement
from .type_info import ParameterReader, function_type_info, variable_type_info
from .variables import is_constant, type_and_value

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_NO_TYPE_INFO = TypeInfo()
_USUAL_NAMESPACES = ("std", "detail", "details", "internal", "util", "utils")


@dataclass(frozen=True, slots=True)
class Enclosure:
    """The namespace or class that a statement stands in."""

    name: str = ""
    #: The namespace that it is, or is in.
    namespace: str = ""
    private: bool = False
    #: Template parameters, which hide other names, with the type text of each.
    hidden: Mapping[str, str] = field(default_factory=dict)
    depth: int = 0
    #: The symbol of the class.
    owner: Symbol | None = None

    @property
    def is_class(self) -> bool:
        """Whether it is a class, and not a namespace."""
        return self.name != self.namespace


class DefinedSymbol(NamedTuple):
    """A symbol, the statement that defines it, and its types."""

    symbol: Symbol
    statement: Statement
    type_info: TypeInfo


class SymbolMaker:
    """Collects the symbols of one file."""

    def __init__(self, code: CodeWords, lines: Lines, comments: FileComments) -> None:
        self._code, self._words, self._lines, self._comments = code, code.words, lines, comments
        self.defined: list[DefinedSymbol] = []
        #: The positions of their names.
        self.positions: set[int] = set()
        self.parameters = ParameterReader(code)
        #: The last parts of the namespaces that the file has named so far.
        self.namespaces = set(_USUAL_NAMESPACES)
        self._classes: set[str] = set()

    def add(
        self,
        statement: Statement,
        scope: Enclosure,
        names: list[int],
        kind: SymbolKind,
        short_name: str = "",
        type_info: TypeInfo = _NO_TYPE_INFO,
        **facts: Any,
    ) -> Symbol:
        """Add a symbol. `names` are the positions of its name's parts, and `facts` overrule its fields."""
        code, at = self._code, names[-1]
        short_name = short_name or self._words[at]
        parent = self.parent_of(scope, names, kind)
        offset = code.starts[at]
        if short_name.startswith("~"):
            offset -= 1
        if not code.text.startswith(short_name, offset):
            offset = -1
        if "doc" not in facts:
            facts["doc"] = self._comment(statement, at)
        derived: dict[str, Any] = {
            "name": joined(parent, short_name),
            "parent": parent,
            "line": self._lines.at(code.starts[at]),
            "end_line": self._lines.at(code.starts[code.after(statement.last) - 1]),
            "private": scope.private or _is_file_local(scope, statement),
        }
        symbol = Symbol(kind=kind, short_name=short_name, offset=offset, **derived | facts)
        self.defined.append(DefinedSymbol(symbol, statement, type_info))
        self.positions.add(at)
        if kind is SymbolKind.CLASS:
            self._classes.add(symbol.name)
        return symbol

    def parent_of(self, scope: Enclosure, names: list[int], kind: SymbolKind) -> str:
        """The qualified name of what a definition belongs to."""
        if len(names) == 1:
            return scope.name
        outer = name_parts(scope.name)
        first = self._words[names[0]]
        if first in outer and not scope.is_class and kind is not SymbolKind.NAMESPACE:
            # `a::B::f` is written in full although it stands inside `a`.
            outer = outer[: outer.index(first)]
        parent = joined(*outer)
        for at in names[:-1]:
            parent = joined(parent, self._words[at])
            specialization = parent + self._code.spell_angles(at + 1)
            if specialization in self._classes:
                parent = specialization
        return parent

    def _comment(self, statement: Statement, name: int) -> Prose | None:
        code = self._code
        last = code.after(statement.last) - 1
        doc = self._comments.above(self._starts_of_head(statement, name), code.end(last))
        if doc or self._words[last] != ";":
            return doc
        if any(self._words[at] == "," for at in statement.head):
            return self._comments.ending_line(code.starts[name])
        return self._comments.beside(code.end(last))

    def _starts_of_head(self, statement: Statement, name: int) -> Iterator[int]:
        """Where its comment may end, the nearest first. A macro's call above a blank line has its own."""
        code = self._code
        for at in reversed(statement.openings):
            if at > name:
                continue
            yield code.starts[at]
            if self._words[at - 1] == ")" and _BLANK_LINE.search(
                code.text, code.end(at - 1), code.starts[at]
            ):
                return

    def function(self, statement: Statement, one: Declarator, scope: Enclosure) -> None:
        """Add the symbol of a function or method."""
        code, words = self._code, self._words
        has_body = words[statement.last] == "{"
        is_method = self._is_method(statement, one, scope)
        self.add(
            statement,
            scope,
            one.names,
            SymbolKind.METHOD if is_method else SymbolKind.FUNCTION,
            function_name(code, one.names[-1]),
            function_type_info(code, statement, one, scope.hidden, self.parameters),
            label=function_label(code, statement, one, is_method),
            signature=signature(code, statement, one),
            complexity=complexity(code, statement.last) if has_body else None,
            declaration=not has_body and words[statement.last - 1] not in ("default", "delete"),
        )

    def _is_method(self, statement: Statement, one: Declarator, scope: Enclosure) -> bool:
        if len(one.names) == 1:
            return scope.is_class
        # Only the class's header says whether a qualifier is a class; these signs say so too.
        words, owner = self._words, one.names[-2]
        return (
            self.parent_of(scope, one.names, SymbolKind.METHOD) in self._classes
            or one.type_start < 0
            or not words[owner].islower()
            or (bool(scope.name) and words[owner] not in self.namespaces)
            or "<" in words[owner + 1]
            or words[statement.last - 1] == "const"
        )

    def variable(
        self, statement: Statement, one: Declarator, scope: Enclosure, key: str = "", class_name: str = ""
    ) -> None:
        """Add the symbol of a variable, field or `typedef`.

        `key` and `class_name` are those of a class that the same statement defines.
        """
        spot_type = key and f"{key} {class_name or '{…}'}"
        written, value = type_and_value(self._code, statement, one, spot_type)
        type_info = variable_type_info(self._code, one, scope.hidden.get, class_name)
        if "typedef" in statement.specifiers:
            self.add(
                statement,
                scope,
                one.names,
                SymbolKind.TYPE,
                "",
                type_info,
                signature=written and f" = {written}",
            )
            return
        is_field = scope.is_class and "static" not in statement.specifiers
        kind = SymbolKind.VARIABLE
        if not is_field and is_constant(self._code, statement, one):
            kind = SymbolKind.CONSTANT
        self.add(
            statement,
            scope,
            one.names,
            kind,
            type_info=type_info,
            label=CFamilyLabel.FIELD.value if is_field else "",
            signature=(written and f": {written}") + (value and f" {value}"),
            declaration=not value and ("extern" in statement.specifiers or (scope.is_class and not is_field)),
        )


def _is_file_local(scope: Enclosure, statement: Statement) -> bool:
    """Whether it is `static`. Headers offer their `static inline` functions and constants to others."""
    if scope.is_class or "static" not in statement.specifiers:
        return False
    return not any("inline" in word or word == "constexpr" for word in statement.specifiers)
