"""The statements that open no scope: functions, variables, tests, aliases and `using` lines."""

from __future__ import annotations

from dataclasses import replace

from .....model.kinds import SymbolKind
from ...records import UNKNOWN, CFamilyLabel, TypeInfo, UsingLine
from ...spelling import joined, last_name
from ...vocabulary import CLASS_KEYS, is_name
from ..regions import Region, RegionKind
from ..type_reader import read_name, read_type
from ..words import CodeWords
from .classes import holds_statements, is_forward
from .declarators import Declarator, declarators
from .definitions import Enclosure, SymbolMaker
from .functions import complexity, test_case
from .statements import (
    Statement,
    parameters_opening,
)

#: By keyword: what `keyword name = ...;` defines.
_ALIASES = {
    "using": (SymbolKind.TYPE, ""),
    "concept": (SymbolKind.TYPE, "concept"),
    "namespace": (SymbolKind.NAMESPACE, CFamilyLabel.NAMESPACE_ALIAS.value),
}


class PlainStatements:
    """Reads the statements of one file that open no namespace or class."""

    def __init__(self, code: CodeWords, symbols: SymbolMaker) -> None:
        self._code, self._words, self._symbols = code, code.words, symbols
        self.usings: list[UsingLine] = []
        #: The classes that are declared without a body.
        self.forwards: list[str] = []

    def read(self, statement: Statement, heading: list[str], scope: Enclosure, region: Region) -> None:
        """Take in a statement that opens no scope, and tell its region what it is."""
        code = self._code
        for keyword in _ALIASES:
            if keyword in heading:
                self._alias(statement, heading, keyword, scope, region)
                return
        has_body = self._words[statement.last] == "{"
        if has_body and self._test(statement, scope, region):
            return
        is_typedef = "typedef" in statement.specifiers
        if "friend" in statement.specifiers:
            if not has_body:
                region.kind = RegionKind.FRIEND
                return
            scope = replace(scope, name=scope.namespace, private=False)
        if is_forward(heading) and not is_typedef:
            self.forwards.append(joined(scope.name, heading[-1]))
            return
        if is_typedef and len(heading) > 2 and heading[0] in CLASS_KEYS:
            self.forwards.append(joined(scope.namespace, heading[1]))
        for one in declarators(code, statement, last_name(scope.name) if scope.is_class else ""):
            if one.is_function and not is_typedef:
                self._symbols.function(statement, one, scope)
            elif has_body and holds_statements(code, statement.last):
                continue
            else:
                self._symbols.variable(statement, one, scope)
            self._claim(region, statement, one)

    def _claim(self, region: Region, statement: Statement, one: Declarator) -> None:
        """Give a region to the symbol that was just made."""
        symbol, _, type_info = self._symbols.defined[-1]
        if region.kind is not RegionKind.UNREAD:
            region.inner_owners.append((range(one.names[0], region.stop), symbol))
            return
        region.kind, region.owner, region.types_stop = RegionKind.VARIABLE, symbol, one.names[-1]
        region.types_start = one.type_start if one.type_start >= 0 else one.names[0]
        if "friend" not in statement.specifiers:
            region.scope = symbol.parent
        if symbol.kind is SymbolKind.TYPE:
            region.kind, region.types_stop = RegionKind.ALIAS, region.stop
        elif one.is_function:
            region.kind = RegionKind.FUNCTION
            region.parameters = parameters_opening(self._code, one.names[-1])
            region.initialisers, region.is_const = statement.colon, type_info.is_const

    def _test(self, statement: Statement, scope: Enclosure, region: Region) -> bool:
        test = test_case(self._code, statement)
        if not test:
            return False
        branches = complexity(self._code, statement.last)
        region.owner = self._symbols.add(
            statement,
            scope,
            [test.at],
            SymbolKind.FUNCTION,
            test.name,
            label=CFamilyLabel.TEST.value,
            complexity=branches,
        )
        region.kind, region.scope = RegionKind.TEST, joined(scope.name, test.fixture)
        return True

    def _alias(
        self, statement: Statement, heading: list[str], keyword: str, scope: Enclosure, region: Region
    ) -> None:
        code, head, index = self._code, statement.head, heading.index(keyword)
        if "=" in heading[index:] and is_name(heading[index + 1]):
            kind, label = _ALIASES[keyword]
            equals = head[heading.index("=", index)]
            meaning, stop = read_type(code, equals + 1, scope.hidden.get)
            if stop != statement.last or keyword == "concept":
                meaning = UNKNOWN
            type_info = TypeInfo(meaning, is_template=bool(statement.template))
            value = code.spell(equals, statement.last)
            region.owner = self._symbols.add(
                statement,
                scope,
                [head[index + 1]],
                kind,
                type_info=type_info,
                label=label,
                signature=f" {value}",
            )
            region.kind, region.types_stop = RegionKind.ALIAS, region.stop
        elif keyword == "using":
            region.kind = RegionKind.USING
            at = head[index] + 1
            is_namespace = self._words[at] in ("namespace", "enum")
            if is_namespace or self._words[at] == "typename":
                at += 1
            name = read_name(code, at, scope.hidden.get)
            if name.stop == statement.last:
                self.usings.append(UsingLine(scope.name, name.text, is_namespace))
