"""Walk namespaces and classes, and make a symbol of each definition."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...model.facts import Symbol
from ...model.kinds import SymbolKind
from ...text.lines import Lines
from .classes import bases_of, class_names, holds_statements, is_forward
from .declarators import Declarator, declarators
from .functions import complexity, function_label, function_name, signature, test_name
from .references import Region, declared_in
from .remarks import Remarks
from .statements import Statement, read_statement
from .variables import is_constant, type_and_value
from .vocabulary import CLASS_KEYS, is_name, may_be_macro
from .words import Words

_DEEPEST = 64
_NAMESPACE_MACRO = re.compile(r"[A-Z\d_]*(?:NAMESPACE_(?:BEGIN|END)|(?:BEGIN|END)_NAMESPACE)")


@dataclass(frozen=True, slots=True)
class _Scope:
    name: str = ""
    #: The namespace that it is, or is in.
    namespace: str = ""
    private: bool = False
    #: Template parameters, which hide other names.
    hidden: frozenset[str] = frozenset()
    depth: int = 0

    @property
    def is_class(self) -> bool:
        return self.name != self.namespace


class Entry(NamedTuple):
    """A symbol, and the statement that defines it."""

    symbol: Symbol
    statement: Statement


def _join(*names: str) -> str:
    return "::".join(filter(None, names))


class Outline:
    """A file's definitions, and the stretches of code between its scopes' braces."""

    def __init__(self, code: Words, lines: Lines, remarks: Remarks) -> None:
        self._code, self._words, self._lines, self._remarks = code, code.words, lines, remarks
        self.entries: list[Entry] = []
        self.regions: list[Region] = []
        self._classes: set[str] = set()
        self._walk(0, code.count, _Scope())

    def _walk(self, at: int, stop: int, scope: _Scope, private: bool = False) -> None:
        if scope.depth > _DEEPEST:
            return
        outer = replace(scope, depth=scope.depth + 1)
        scope = replace(outer, private=outer.private or private)
        enclosing: list[_Scope] = []
        while at < stop:
            if self._words[at + 1] == "(" and (macro := _NAMESPACE_MACRO.fullmatch(self._words[at])):
                scope = self._macro_namespace(at + 1, scope, enclosing, opens="BEGIN" in macro[0])
                at = self._code.after(at + 1)
                continue
            statement = read_statement(self._code, at, stop)
            if statement.access:
                scope = replace(outer, private=outer.private or statement.access == "private")
                at = statement.last + 1
            else:
                at = self._statement(statement, scope, stop)

    def _macro_namespace(self, opening: int, scope: _Scope, enclosing: list[_Scope], opens: bool) -> _Scope:
        """The scope after `LIB_NAMESPACE_BEGIN(detail)` or `LIB_NAMESPACE_END(detail)`."""
        if not opens or len(enclosing) > _DEEPEST:
            return enclosing.pop() if enclosing else scope
        enclosing.append(scope)
        names = self._words[opening : self._code.closer[opening]]
        name = _join(scope.name, *(word for word in names if is_name(word) and not may_be_macro(word)))
        return replace(scope, name=name, namespace=name)

    def _statement(self, statement: Statement, scope: _Scope, stop: int) -> int:
        """Take one statement in, and say where the next begins."""
        code, last = self._code, statement.last
        heading = [self._words[at] for at in statement.head]
        following = code.after(last)
        braced = self._words[last] == "{"
        if braced and "namespace" in heading:
            self._namespace(statement, statement.head[heading.index("namespace") + 1 :], scope)
        elif braced and "extern" in statement.specifiers and self._words[last - 1].endswith('"'):
            self._walk(last + 1, following - 1, scope)
        elif braced and (names := class_names(code, statement, heading)) is not None:
            return self._class(statement, names, scope, stop)
        else:
            count = len(self.entries)
            if self._words[last] in (";", "{"):
                self._declaration(statement, heading, scope)
            symbol = self.entries[-1].symbol if len(self.entries) > count else None
            inside = symbol.parent if symbol and "friend" not in statement.specifiers else scope.name
            self.regions.append(Region(statement.first, last, following, inside, scope.hidden, bool(symbol)))
        return following

    def _add(
        self, statement: Statement, scope: _Scope, names: list[int], kind: str, name: str = "", **facts: Any
    ) -> Symbol:
        code, at = self._code, names[-1]
        last = code.after(statement.last) - 1
        if "doc" not in facts:
            facts["doc"] = self._remarks.above(
                code.starts[first] for first in statement.openings if first <= at
            )
            if not facts["doc"] and self._words[last] == ";":
                facts["doc"] = self._remarks.beside(code.end(last))
        name = name or self._words[at]
        qualifiers = [self._words[part] for part in names[:-1]]
        outer = scope.name.split("::")
        if qualifiers and qualifiers[0] in outer and not scope.is_class and kind != "namespace":
            # `a::B::f` is written in full although it stands inside `a`.
            outer = outer[: outer.index(qualifiers[0])]
        parent = _join(*outer, *qualifiers)
        offset = code.starts[at] - name.startswith("~")
        derived: dict[str, Any] = {
            "name": _join(parent, name),
            "parent": parent,
            "end_line": self._lines.at(code.starts[last]),
            "offset": offset if code.text.startswith(name, offset) else -1,
            "private": scope.private
            or ("static" in statement.specifiers and self._hides_static(scope, statement)),
        }
        symbol = Symbol(
            kind=SymbolKind(kind), line=self._lines.at(code.starts[at]), short_name=name, **derived | facts
        )
        self.entries.append(Entry(symbol, statement))
        return symbol

    @staticmethod
    def _hides_static(scope: _Scope, statement: Statement) -> bool:
        """Headers offer their `static inline` functions and `static constexpr` values to others."""
        return not scope.is_class and not any(
            "inline" in word or word == "constexpr" for word in statement.specifiers
        )

    def _namespace(self, statement: Statement, after_keyword: list[int], scope: _Scope) -> None:
        words = self._words
        names = [at for at in after_keyword if is_name(words[at]) and words[at + 1] != "("]
        # Code names neither an inline namespace nor one that a macro stands for.
        shown = [at for at in names if not may_be_macro(words[at]) or "_" not in words[at]]
        shown = [at for at in shown if "inline" not in (words[at - 1], words[at - 2])]
        name = self._add(statement, scope, shown, "namespace", doc=None).name if shown else scope.name
        inner = replace(scope, name=name, namespace=name, private=scope.private or not after_keyword)
        self._walk(statement.last + 1, self._code.closer[statement.last], inner)

    def _class(self, statement: Statement, names: list[int], scope: _Scope, stop: int) -> int:
        code, words, brace = self._code, self._words, statement.last
        keys = [words[at] for at in statement.head if words[at] in CLASS_KEYS]
        kind = "enum" if "enum" in keys else "class"
        # What follows the closing brace declares variables of this type, or other names for it.
        tail = read_statement(code, min(code.after(brace), stop), stop)
        tail.specifiers, tail.openings = statement.specifiers, statement.openings
        declared = declarators(code, tail, "", typed=True) if words[tail.last] == ";" else []
        declared = [one for one in declared if not one.is_function]
        if (
            "typedef" not in statement.specifiers
            and len(tail.head) == 1
            and may_be_macro(words[tail.head[0]])
        ):
            declared = []
        if not names and "typedef" in statement.specifiers:
            names = next((one.names for one in declared if words[one.names[0] - 1] != "*"), [])
        inner = replace(scope, hidden=scope.hidden | declared_in(code, statement.template))
        if names:
            label = " ".join(keys) if kind == "enum" else keys[-1]
            angles = statement.template
            if words[names[-1] + 1] == "<":
                label += " specialization"
                angles = range(names[-1] + 1, code.after_angles(names[-1] + 1))
            bases = bases_of(code, statement) if kind == "class" and statement.colon else ()
            facts = {
                "label": "" if label == kind else label,
                "signature": code.spell(angles.start, angles.stop),
            }
            inner = replace(inner, name=self._add(statement, scope, names, kind, bases=bases, **facts).name)
            self._classes.add(inner.name)
        self.regions.append(Region(statement.first, brace, brace, scope.name, scope.hidden, True))
        if kind == "enum":
            self._enumerators(brace, inner, inner.name if len(keys) > 1 else scope.name)
        elif names or (scope.is_class and not declared and words[brace - 1] != ")"):
            self._walk(brace + 1, code.closer[brace], inner, private=keys[-1] == "class")
        for one in declared:
            if not names or words[one.names[-1]] != words[names[-1]]:
                self._variable(tail, one, scope, f"{keys[0]} {words[names[-1]] if names else '{…}'}")
        return tail.last + 1 if declared else code.after(brace)

    def _enumerators(self, brace: int, enum: _Scope, named_in: str) -> None:
        code, words = self._code, self._words
        close = code.closer[brace]
        self.regions.append(Region(brace, brace, close, enum.name, enum.hidden, True))
        for piece in code.split(brace + 1, close):
            at = piece.start
            while at < piece.stop and words[at + 1] == "(":
                at = code.after(at + 1)
            if at < piece.stop and is_name(words[at]):
                statement = Statement(at, openings=[at], last=piece.stop - 1)
                value = code.spell(at + 2, piece.stop) if words[at + 1] == "=" else ""
                doc = self._remarks.above([code.starts[at]]) or self._remarks.beside(code.end(piece.stop - 1))
                facts = {"label": "enumerator", "signature": value and f" = {value}", "parent": enum.name}
                self._add(statement, replace(enum, name=named_in), [at], "constant", "", doc=doc, **facts)

    def _declaration(self, statement: Statement, heading: list[str], scope: _Scope) -> None:
        code, head = self._code, statement.head
        for keyword, kind, label in ("using", "type", ""), ("concept", "type", "concept"), ("namespace",) * 3:
            if keyword in heading:
                index = heading.index(keyword)
                if "=" in heading[index:] and is_name(heading[index + 1]):
                    value = code.spell(head[heading.index("=", index)], statement.last)
                    label = label.replace("namespace", "namespace alias")
                    self._add(statement, scope, [head[index + 1]], kind, label=label, signature=f" {value}")
                return
        has_body = self._words[statement.last] == "{"
        if has_body and (test := test_name(code, statement)):
            self._add(
                statement,
                scope,
                [test[1]],
                "function",
                test[0],
                label="test",
                complexity=complexity(code, statement.last),
            )
            return
        if "friend" in statement.specifiers:
            if not has_body:
                return
            scope = replace(scope, name=scope.namespace, private=False)
        if is_forward(heading) and "typedef" not in statement.specifiers:
            return
        for one in declarators(code, statement, scope.name.rpartition("::")[2] if scope.is_class else ""):
            if one.is_function and "typedef" not in statement.specifiers:
                self._function(statement, one, scope)
            elif not has_body or not holds_statements(code, statement.last):
                self._variable(statement, one, scope)

    def _function(self, statement: Statement, one: Declarator, scope: _Scope) -> None:
        code, words = self._code, self._words
        has_body = words[statement.last] == "{"
        is_method = scope.is_class
        if len(one.names) > 1:
            # Only the class's header says whether a qualifier is a class; these signs say so too.
            owner = one.names[-2]
            is_method = (
                _join(scope.name, *(words[at] for at in one.names[:-1])) in self._classes
                or one.type_start < 0
                or not words[owner].islower()
                or "<" in words[owner + 1]
                or words[statement.last - 1] == "const"
            )
        self._add(
            statement,
            scope,
            one.names,
            "method" if is_method else "function",
            function_name(code, one.names[-1]),
            label=function_label(code, statement, one, is_method),
            signature=signature(code, statement, one),
            complexity=complexity(code, statement.last) if has_body else None,
            declaration=not has_body and words[statement.last - 1] not in ("default", "delete"),
        )

    def _variable(self, statement: Statement, one: Declarator, scope: _Scope, type_name: str = "") -> None:
        written, value = type_and_value(self._code, statement, one, type_name)
        if "typedef" in statement.specifiers:
            self._add(statement, scope, one.names, "type", signature=written and f" = {written}")
            return
        is_field = scope.is_class and "static" not in statement.specifiers
        self._add(
            statement,
            scope,
            one.names,
            "constant" if not is_field and is_constant(self._code, statement, one) else "variable",
            label="field" if is_field else "",
            signature=(written and f": {written}") + (value and f" {value}"),
            declaration=not value and ("extern" in statement.specifiers or (scope.is_class and not is_field)),
        )
