"""What a file's classes inherit from, and what their methods override."""

from __future__ import annotations

from collections.abc import Iterator

from ....model.kinds import SymbolKind
from ..records import CFamilyLabel
from ..spelling import joined
from .lookup import FileView, one_of
from .name_table import PlacedSymbol
from .overloads import signature_key


def bases_of(view: FileView, heir: PlacedSymbol) -> Iterator[PlacedSymbol | None]:
    """The definition of each of a class's bases, in the order of `Symbol.bases`."""
    for text in view.table.type_info(heir).parts:
        base = one_of(view.find(heir.symbol.parent, text, True), view.file)
        is_class = base and base.symbol.kind in (SymbolKind.CLASS, SymbolKind.TYPE)
        yield base if base and is_class and base.symbol.name != heir.symbol.name else None


def ancestors_of(view: FileView, name: str) -> list[PlacedSymbol]:
    """The definitions of all the classes that a class inherits from, the nearest first."""
    found = (one_of(view.classes(ancestor), view.file) for ancestor in view.ancestors(name))
    return [one for one in found if one]


def overridden_by(view: FileView, method: PlacedSymbol, ancestors: list[PlacedSymbol]) -> list[PlacedSymbol]:
    """The virtual methods that a method overrides, the nearest first. Those it only hides are left out."""
    table, symbol = view.table, method.symbol
    if symbol.label in (CFamilyLabel.CONSTRUCTOR, CFamilyLabel.DESTRUCTOR):
        return []
    type_info = table.type_info(method)
    found: dict[str, PlacedSymbol] = {}
    for ancestor in ancestors:
        namesakes = table.definitions.get(joined(ancestor.symbol.name, symbol.short_name), ())
        namesakes = [one for one in namesakes if one.file == ancestor.file and one.symbol.kind is symbol.kind]
        same = [one for one in namesakes if signature_key(table.type_info(one)) == signature_key(type_info)]
        if not same and type_info.is_override:
            # An alias may spell a parameter differently.
            same = [one for one in namesakes if _may_be_overridden(view, one, method)]
            if len(same) > 1:
                continue
        if same:
            found[ancestor.symbol.name] = same[0]
    virtual = {name for name, one in found.items() if table.type_info(one).is_virtual}
    return [one for name, one in found.items() if not virtual.isdisjoint([name, *view.ancestors(name)])]


def _may_be_overridden(view: FileView, base: PlacedSymbol, method: PlacedSymbol) -> bool:
    theirs, ours = view.table.type_info(base), view.table.type_info(method)
    return theirs.is_const == ours.is_const and len(theirs.parts) == len(ours.parts)
