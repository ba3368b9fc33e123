"""Look a name up as a compiler would, among the definitions that one file can see."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....model.kinds import SymbolKind
from ....store.memo import Memo
from ..records import ALSO_USING, CONST, TEMPLATE_PARAMETER, UNKNOWN
from ..spelling import bare, joined, last_name, name_parts, outwards
from .name_table import EVERYWHERE, TYPE_KINDS, NameTable, PlacedSymbol, UsedName, namespace_candidate
from .standard_library import may_inherit

#: No definitions: the search goes on. None: the name is taken, by something that we cannot point to.
Found = Sequence[PlacedSymbol] | None


class Parents(NamedTuple):
    """The bases and `using` directives from which a class or namespace gets further names."""

    #: Its bases, or the namespaces that it uses.
    known: tuple[str, ...] = ()
    #: The bases that we cannot see, however far up, as they are written.
    unseen: tuple[str, ...] = ()


class FileView:
    """The names of one file and of all that it includes."""

    def __init__(self, table: NameTable, file: int, closure: int) -> None:
        self.table, self.file = table, file
        #: A character for each file.
        self._sees = f"{closure:b}"[::-1].ljust(len(table.files), "0")
        self._ask = Memo().ask

    def visible(self, candidates: Iterable[PlacedSymbol]) -> list[PlacedSymbol]:
        """The candidates that stand in this file or in one that it includes."""
        sees = self._sees
        return [one for one in candidates if sees[one.file] == "1"]

    def find(self, scope: str, name: str, is_type: bool = False) -> Found:
        """Look a name up from a scope outwards, then each further part inside the one before."""
        return self._ask(self._find, scope, name, is_type)

    def member(self, scope: str, name: str) -> Found:
        """What a name means in one class or namespace, with its bases and what it is `using`."""
        return self._ask(self._member, scope, name)

    def parents(self, scope: str) -> Parents:
        """The bases of a class, and the namespaces that a scope is `using`."""
        return self._ask(self._parents, scope) or Parents(unseen=(UNKNOWN,))

    def enclosing(self, scope: str) -> Sequence[str]:
        """The classes and namespaces whose names hold in a scope, the innermost first."""
        return self._ask(self._enclosing, scope) or ()

    def classes(self, name: str) -> list[PlacedSymbol]:
        """The visible definitions of a class, by its qualified name."""
        found = self.visible(self.table.definitions.get(name, ()))
        return [one for one in found if one.symbol.kind is SymbolKind.CLASS]

    def is_specialized(self, template: str) -> bool:
        """Whether a class template has specialisations, so that its members depend on its arguments."""
        return bool(self.visible(self.table.specializations.get(template, ())))

    def ancestors(self, name: str) -> list[str]:
        """All that a class inherits from, the nearest first."""
        found = [name]
        for each in found:
            found += [parent for parent in self.parents(each).known if parent not in found]
        return found[1:]

    def scope_of(self, found: Found) -> str | None:
        """The class or namespace that a name stands for, through aliases."""
        if not found or any(one.symbol.name != found[0].symbol.name for one in found):
            return None
        meanings = {self.table.type_info(one).type for one in found}
        if "" in meanings:
            return found[0].symbol.name
        meaning = meanings.pop().lstrip(CONST)
        if meanings or meaning.endswith(("*", "&")):
            return None
        return self._ask(self._scope_named, found[0].symbol.parent, meaning)

    def _scope_named(self, scope: str, name: str) -> str | None:
        found = self.scope_of(self.find(scope, name, True))
        if found and name.endswith(">") and self.is_specialized(found):
            return None
        return found

    def _find(self, scope: str, name: str, is_type: bool) -> Found:
        if name.startswith((UNKNOWN, TEMPLATE_PARAMETER)):
            return None
        *qualifiers, last = name_parts(name)
        if not qualifiers:
            return self._find_outwards(scope, bare(last), is_type)
        inside: str | None = ""
        if qualifiers != [""]:
            inside = self._ask(self._scope_named, scope, "::".join(qualifiers))
        if inside is None:
            return None
        return _narrowed(self.member(inside, bare(last)), is_type)

    def _find_outwards(self, scope: str, name: str, is_type: bool) -> Found:
        unsure = False
        for outer in self.enclosing(scope):
            found = _narrowed(self.member(outer, name), is_type)
            if found is None:
                return None
            if found:
                # A base class that we cannot see may have a member of this name.
                return None if unsure and found[0].symbol.kind not in TYPE_KINDS else found
            unsure = unsure or any(may_inherit(base, name) for base in self.parents(outer).unseen)
        return ()

    def _enclosing(self, scope: str) -> Sequence[str]:
        scope, *used = scope.split(ALSO_USING)
        if used:
            return (*self.enclosing(scope), *filter(None, (self._namespace(scope, name) for name in used)))
        if not scope or scope in self.table.namespaces:
            return outwards(scope)
        outer = outwards(scope)[1]
        if not self.classes(scope):
            # `void Box::open() {}` after `using namespace shop;` belongs to `shop::Box`.
            meant = self.scope_of(self.find(outer, name_parts(scope)[-1], True))
            if meant:
                return tuple(dict.fromkeys((*outwards(meant)[:-1], *self.enclosing(outer))))
        return (scope, *self.enclosing(outer))

    def _member(self, scope: str, name: str) -> Found:
        found = self._declared(scope, name)
        if found is None or found:
            return found
        inherited: list[PlacedSymbol] = []
        is_class = bool(scope) and scope not in self.table.namespaces
        for parent in self.parents(scope).known:
            if is_class and last_name(parent) == name:
                return self.classes(parent)
            further = self.member(parent, name) if is_class else self._declared(parent, name)
            if further is None:
                return None
            inherited += further
        return list(dict.fromkeys(inherited))

    def _declared(self, scope: str, name: str) -> Found:
        """What a scope itself says that a name is."""
        table, qualified = self.table, joined(scope, name)
        found = self.visible(table.definitions.get(qualified, ()))
        if scope in table.macro_namespaces and name not in table.macro_namespaces:
            inner = self._declared("", name) or ()
            found += [one for one in inner if one.file == EVERYWHERE or one.file in table.in_macro_namespace]
        if qualified in table.forwards and not any(one.symbol.kind is SymbolKind.CLASS for one in found):
            promised = self._promised(qualified)
            if promised is None and not found:
                return None
            found += promised or ()
        for used in self._used(table.usings.get(qualified, ())):
            meaning = self.find(self._beyond(scope, used), used)
            if not meaning and not found:
                return None
            found += meaning or ()
        if not found and qualified in table.namespaces:
            return [namespace_candidate(qualified)]
        return list(dict.fromkeys(found))

    @staticmethod
    def _beyond(scope: str, used: str) -> str:
        """Where to seek what `using log::log;` names, which is not the name that it gives."""
        parts = name_parts(used)
        if scope and parts[0] == parts[-1]:
            return outwards(scope)[1]
        return scope

    def _promised(self, name: str) -> Found:
        """The class behind `class Name;`, if only one header, or else only one file, defines it."""
        if not any(self._sees[file] == "1" for file in self.table.forwards[name]):
            return ()
        defined = self.table.definitions.get(name, ())
        classes = [one for one in defined if one.symbol.kind in (SymbolKind.CLASS, SymbolKind.ENUM)]
        classes = [one for one in classes if one.file in self.table.included] or classes
        return classes if len({one.file for one in classes}) == 1 else None

    def _used(self, usings: Sequence[UsedName]) -> list[str]:
        return list(dict.fromkeys(one.name for one in usings if self._sees[one.file] == "1"))

    def _parents(self, scope: str) -> Parents:
        if not scope or scope in self.table.namespaces:
            return Parents(self._used_namespaces(scope))
        known: list[str] = []
        unseen: list[str] = []
        for one in self.classes(scope):
            for base in self.table.type_info(one).parts:
                parent = self._ask(self._scope_named, one.symbol.parent, base)
                if parent and parent != scope and self.classes(parent):
                    known.append(parent)
                    unseen += self.parents(parent).unseen
                else:
                    unseen.append(base)
        return Parents(tuple(dict.fromkeys(known)), tuple(dict.fromkeys(unseen)))

    def _used_namespaces(self, scope: str) -> tuple[str, ...]:
        """Those that a namespace uses, and those that they use in turn."""
        found = [scope]
        for each in found:
            for name in self._used(self.table.used_namespaces.get(each, ())):
                # A namespace may also be named from one that is already in use.
                meanings = (self._namespace(start, name) for start in (each, *found))
                used = next(filter(None, meanings), "")
                if used and used not in found:
                    found.append(used)
        return tuple(found[1:])

    def _namespace(self, scope: str, name: str) -> str:
        if name.startswith("::"):
            scope, name = "", name[2:]
        candidates = (joined(outer, name) for outer in outwards(scope))
        return next((one for one in candidates if one in self.table.namespaces), "")


def _narrowed(found: Found, is_type: bool) -> Found:
    """Of a class and a function or `typedef` of one name, those that are meant."""
    if not found:
        return found
    if is_type:
        found = [one for one in found if one.symbol.kind in TYPE_KINDS]
    tagged = [one for one in found if one.symbol.kind in (SymbolKind.CLASS, SymbolKind.ENUM)]
    if not tagged or len(tagged) == len(found):
        return found
    if is_type:
        return tagged
    return [one for one in found if one not in tagged]


def one_of(found: Found, file: int) -> PlacedSymbol | None:
    """Choose, among the declarations and definitions of one thing, the one that a file links to."""
    if not found or any(one.file == EVERYWHERE or one.symbol.name != found[0].symbol.name for one in found):
        return None
    found = [one for one in found if one.file == file] or found
    defined = [one for one in found if not one.symbol.declaration]
    if not defined:
        return found[0]
    return defined[0] if all(one.file == defined[0].file for one in defined) else None
