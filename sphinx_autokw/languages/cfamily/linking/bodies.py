"""From a function's prototype to its body in another file."""

from __future__ import annotations

from collections.abc import Mapping

from ....model.kinds import FUNCTION_KINDS, SymbolKind
from ..records import CFamilyLabel
from .name_table import NameTable, PlacedSymbol
from .overloads import signature_key


class FunctionBodies:
    """Finds the definition that belongs to a prototype.

    A body counts only if no other file has one for the same prototype, as each platform's file may.
    """

    def __init__(self, table: NameTable, closures: Mapping[int, int]) -> None:
        self._table, self._closures = table, closures
        self._known: dict[tuple[int, int], PlacedSymbol | None] = {}
        self._counterparts: dict[int, dict[str, PlacedSymbol]] = {}

    def counterparts(self, file: int) -> dict[str, PlacedSymbol]:
        """By function that a file only declares: its body. Overloads must stand in the same order there."""
        if file not in self._counterparts:
            found = self._counterparts[file] = {}
            for position, symbol in enumerate(self._table.files[file].symbols):
                prototype = PlacedSymbol(file, position, symbol)
                if (
                    symbol.name not in found
                    and (body := self._body(prototype))
                    and self._agree(prototype, body)
                ):
                    found[symbol.name] = body
        return self._counterparts[file]

    def to_link(self, found: PlacedSymbol) -> PlacedSymbol:
        """The definition that a use links to.

        A prototype shares its users with its counterpart. If it has none, the use goes to the body.
        """
        if not found.symbol.declaration or found.symbol.name in self.counterparts(found.file):
            return found
        return self._body(found) or found

    def _agree(self, prototype: PlacedSymbol, body: PlacedSymbol) -> bool:
        """Whether the position of an overload among its namesakes says the same in both files."""
        table = self._table
        symbols = table.files[prototype.file].symbols
        bodies = [
            self._body(PlacedSymbol(prototype.file, at, symbols[at])) for at in table.namesakes(prototype)
        ]
        return [one and (one.file, one.position) for one in bodies] == [
            (body.file, at) for at in table.namesakes(body)
        ]

    def _body(self, prototype: PlacedSymbol) -> PlacedSymbol | None:
        table, symbol = self._table, prototype.symbol
        if not symbol.declaration or symbol.kind not in FUNCTION_KINDS:
            return None
        key = prototype.file, prototype.position
        if key not in self._known:
            namesakes = table.definitions.get(symbol.name, ())
            if symbol.label == CFamilyLabel.CONSTRUCTOR:
                namesakes = table.constructors[symbol.parent]
            bodies = [one for one in namesakes if self._implements(one, prototype)]
            is_sure = len(bodies) == 1 and bodies[0].file != prototype.file
            self._known[key] = bodies[0] if is_sure else None
        return self._known[key]

    def _implements(self, body: PlacedSymbol, prototype: PlacedSymbol) -> bool:
        table = self._table
        if body.symbol.declaration or body.symbol.kind not in FUNCTION_KINDS:
            return False
        if self._closures[body.file] >> prototype.file & 1:
            if table.files[body.file].language == "c":
                return True
        elif body.symbol.private or prototype.symbol.private or prototype.symbol.kind is SymbolKind.METHOD:
            return False
        return signature_key(table.type_info(body)) == signature_key(table.type_info(prototype))
