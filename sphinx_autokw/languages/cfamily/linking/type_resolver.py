"""Find the type that a type text stands for in a scope."""

from __future__ import annotations

from ....model.kinds import SymbolKind
from ..records import CONST, TEMPLATE_PARAMETER, UNKNOWN, CFamilyLabel
from ..spelling import bare, name_parts, template_arguments
from ..vocabulary import STANDARD_TYPES, TYPES
from . import standard_library
from .lookup import FileView, Found
from .name_table import PlacedSymbol
from .value_types import TypeFamily, ValueType, inside

_LONGEST_ALIASING = 8

Arguments = tuple[ValueType | None, ...]


class TypeResolver:
    """Turns written types into `ValueType`s, with the names that one file can see."""

    def __init__(self, view: FileView) -> None:
        self._view, self._table = view, view.table
        self._known: dict[tuple[str, str, Arguments, int], ValueType | None] = {}

    def resolve(self, scope: str, text: str, given: Arguments = (), depth: int = 0) -> ValueType | None:
        """The type that a text names. `given` are the arguments of the template that it stands in."""
        key = scope, text, given, depth
        if key not in self._known:
            self._known[key] = self._resolve(scope, text, given, depth)
        return self._known[key]

    def declared(self, candidate: PlacedSymbol, holder: ValueType | None, text: str = "") -> ValueType | None:
        """The type of a variable, a function's result or another `text` of it, as a member of `holder`."""
        symbol = candidate.symbol
        if symbol.label == CFamilyLabel.ENUMERATOR:
            return self.of_definition(self._view.visible(self._table.definitions.get(symbol.parent, ())))
        given = holder.arguments if holder and holder.name == symbol.parent else ()
        return self.resolve(symbol.parent, text or self._table.type_info(candidate).type, given)

    def of_definition(self, found: Found) -> ValueType | None:
        """The type of a value of a class or enum."""
        if not found or any(one.symbol.name != found[0].symbol.name for one in found):
            return None
        symbol = found[0].symbol
        if symbol.kind is SymbolKind.CLASS:
            return ValueType(TypeFamily.CLASS, symbol.name)
        if symbol.kind is SymbolKind.ENUM:
            return ValueType(TypeFamily.ENUM, symbol.name)
        return None

    def _resolve(self, scope: str, text: str, given: Arguments, depth: int) -> ValueType | None:
        text = text.rstrip("&")
        name = text.lstrip(CONST).rstrip("*")
        if depth > _LONGEST_ALIASING or not name or name.startswith(UNKNOWN):
            return None
        found = inside(text.startswith(CONST), self._named(scope, name, given, depth + 1))
        pointers = len(text) - len(text.rstrip("*"))
        return found and found._replace(pointers=found.pointers + pointers)

    def _named(self, scope: str, name: str, given: Arguments, depth: int) -> ValueType | None:
        if name.startswith(TEMPLATE_PARAMETER):
            number = name[1:]
            return given[int(number)] if number.isdecimal() and int(number) < len(given) else None
        if name.partition("-")[0] in TYPES:
            return None if name == "auto" else ValueType(TypeFamily.BUILT_IN, name)
        parts = name_parts(name.removeprefix("::"))
        if parts[-1] in STANDARD_TYPES:
            return ValueType(TypeFamily.NUMBER, parts[-1])
        if parts[0] == "std" and len(parts) > 1:
            return self._standard(scope, parts[1:], given, depth)
        found = self._view.find(scope, name, True)
        if not found:
            # Boost's classes work like their standard namesakes. `using namespace std;` leaves no qualifier.
            if parts[0] == "boost" and len(parts) > 1:
                parts = parts[1:]
            return self._standard(scope, parts, given, depth)
        arguments = self._arguments(scope, parts[-1], given, depth)
        if found[0].symbol.kind is not SymbolKind.TYPE:
            defined = self.of_definition(found)
            if defined and not arguments and defined.name == scope:
                arguments = given
            return defined and defined._replace(arguments=arguments)
        type_infos = {self._table.type_info(one) for one in found}
        if len(type_infos) > 1:
            return None
        type_info, parent = type_infos.pop(), found[0].symbol.parent
        if not type_info.is_template:
            arguments = given if parent == scope else ()
            if len(parts) > 1:
                holder = self.resolve(scope, "::".join(parts[:-1]), given, depth)
                arguments = holder.arguments if holder and holder.name == parent else ()
        return self.resolve(parent, type_info.type, arguments, depth)

    def _standard(self, scope: str, parts: tuple[str, ...], given: Arguments, depth: int) -> ValueType | None:
        if not standard_library.is_known(bare(parts[0])) or len(parts) > 2:
            return None
        found = ValueType(TypeFamily.STANDARD, bare(parts[0]), self._arguments(scope, parts[0], given, depth))
        return standard_library.nested_type(found, parts[1]) if len(parts) == 2 else found

    def _arguments(self, scope: str, part: str, given: Arguments, depth: int) -> Arguments:
        return tuple(self.resolve(scope, text, given, depth) for text in template_arguments(part))
