"""Every C and C++ definition of a tree, by qualified name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ....model.facts import Facts, Symbol
from ....model.kinds import SymbolKind
from ..records import CFamilyLabel, FileSummary, TypeInfo, unpack_summary, unpack_type_infos
from ..spelling import joined, last_name, name_parts

TYPE_KINDS = (SymbolKind.CLASS, SymbolKind.ENUM, SymbolKind.TYPE, SymbolKind.NAMESPACE)
#: The file of a namespace, which has no one place, and which every file sees.
EVERYWHERE = -1


class PlacedSymbol(NamedTuple):
    """A definition that a name may mean."""

    #: The number of its file, and its position among that file's symbols.
    file: int
    position: int
    symbol: Symbol


class UsedName(NamedTuple):
    """What a `using` line names, and the number of the file that has the line."""

    file: int
    name: str


class NameTable:
    """All definitions of a tree by name. It reads only what `CFamily.interface` covers."""

    def __init__(self, files: Sequence[Facts], included: set[int]) -> None:
        self.files = files
        #: The numbers of the files that another includes.
        self.included = included
        self.summaries = [unpack_summary(one.linking) if one.linking else FileSummary() for one in files]
        self.definitions: dict[str, list[PlacedSymbol]] = defaultdict(list)
        self.macros: dict[str, list[PlacedSymbol]] = defaultdict(list)
        #: By class.
        self.constructors: dict[str, list[PlacedSymbol]] = defaultdict(list)
        #: By template.
        self.specializations: dict[str, list[PlacedSymbol]] = defaultdict(list)
        #: The classes that have a conversion operator.
        self.convertible: set[str] = set()
        #: The classes in which a macro may declare further members.
        self.with_macros: set[str] = set()
        #: The namespaces that macros stand for, and the files that use such a macro. Their symbols lack it.
        self.macro_namespaces: set[str] = set()
        self.in_macro_namespace: set[int] = set()
        #: By class: the files that declare it without defining it.
        self.forwards: dict[str, list[int]] = defaultdict(list)
        #: By the qualified name that each gives, and by the scope that uses a namespace.
        self.usings: dict[str, list[UsedName]] = defaultdict(list)
        self.used_namespaces: dict[str, list[UsedName]] = defaultdict(list)
        self.namespaces: set[str] = set()
        self.short_names: set[str] = set()
        self._type_infos: dict[int, tuple[TypeInfo, ...]] = {}
        self._positions: dict[int, dict[str, list[int]]] = {}
        for file, facts in enumerate(files):
            self._add_summary(file, self.summaries[file])
            for position, symbol in enumerate(facts.symbols):
                self._add_symbol(PlacedSymbol(file, position, symbol))

    def type_info(self, candidate: PlacedSymbol) -> TypeInfo:
        """The declared types of a definition."""
        if candidate.file == EVERYWHERE:
            return TypeInfo()
        if candidate.file not in self._type_infos:
            self._type_infos[candidate.file] = unpack_type_infos(self.summaries[candidate.file].type_infos)
        return self._type_infos[candidate.file][candidate.position]

    def namesakes(self, candidate: PlacedSymbol) -> list[int]:
        """The positions of all the symbols of its name in its file."""
        if candidate.file not in self._positions:
            positions = self._positions[candidate.file] = defaultdict(list)
            for position, symbol in enumerate(self.files[candidate.file].symbols):
                positions[symbol.name].append(position)
        return self._positions[candidate.file][candidate.symbol.name]

    def _add_summary(self, file: int, summary: FileSummary) -> None:
        self.namespaces.update(summary.namespaces, summary.macro_namespaces)
        self.macro_namespaces.update(summary.macro_namespaces)
        self.with_macros.update(summary.with_macros)
        if summary.is_in_macro_namespace:
            self.in_macro_namespace.add(file)
        for name in summary.forwards:
            self.forwards[name].append(file)
        for using in summary.usings:
            *owners, member = name_parts(using.name)
            if using.is_namespace:
                self.used_namespaces[using.scope].append(UsedName(file, using.name))
            elif owners and last_name(owners[-1]) != member:  # `using Base::Base` brings no name.
                self.usings[joined(using.scope, member)].append(UsedName(file, using.name))

    def _add_symbol(self, candidate: PlacedSymbol) -> None:
        symbol = candidate.symbol
        if symbol.kind is SymbolKind.BINDING or symbol.label == CFamilyLabel.TEST:
            return
        self.short_names.add(symbol.short_name)
        if symbol.kind is SymbolKind.MACRO:
            self.macros[symbol.name].append(candidate)
        elif symbol.label == CFamilyLabel.CONSTRUCTOR:
            self.constructors[symbol.parent].append(candidate)
        elif symbol.kind is not SymbolKind.NAMESPACE or symbol.label == CFamilyLabel.NAMESPACE_ALIAS:
            self.definitions[symbol.name].append(candidate)
        as_member = joined(symbol.parent, symbol.short_name)
        if symbol.label == CFamilyLabel.ENUMERATOR and as_member != symbol.name:
            self.definitions[as_member].append(candidate)
        elif symbol.kind is SymbolKind.CLASS and as_member != symbol.name:
            self.specializations[as_member].append(candidate)
        elif symbol.short_name.startswith("operator ") and symbol.short_name != "operator bool":
            self.convertible.add(symbol.parent)


def namespace_candidate(name: str) -> PlacedSymbol:
    """A stand-in definition for a namespace, which belongs to no single file."""
    return PlacedSymbol(EVERYWHERE, 0, Symbol(name, SymbolKind.NAMESPACE, 0, 0, "", ""))
