"""Look a C or C++ name up as a compiler would, among the definitions that one file can see."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model.facts import Facts, Symbol
from ...model.kinds import SymbolKind

# The forms of a reference.
USE = "u"
#: `struct name`, which no function or variable of that name hides.
TAG = "s"
#: `this->name`.
MEMBER = "t"
#: A name in a directive, which is a macro or nothing.
MACRO = "m"
#: `using a::name;`
USING = "d"
#: `using namespace a;`
USING_NAMESPACE = "n"

_ARGUMENTS = re.compile(r"<[^<>]*>")
_WORD = re.compile(r"\w+")
_TYPES = ("class", "enum", "type", "namespace")
_LONGEST_CHAIN = 24


class Definition(NamedTuple):
    #: The number of its file.
    file: int
    symbol: Symbol


class _Using(NamedTuple):
    file: int
    name: str


#: No definitions: the search goes on. None: the name is taken, by something that we cannot point to.
Found = Sequence[Definition] | None


class Names:
    """Every definition of a tree, by qualified name."""

    def __init__(self, files: Sequence[Facts]) -> None:
        self.definitions: dict[str, list[Definition]] = defaultdict(list)
        self.macros: dict[str, list[Definition]] = defaultdict(list)
        #: Members of specializations share their names with the template's, and count in their own file only.
        self.specialized: dict[tuple[int, str], list[Definition]] = defaultdict(list)
        self.usings: dict[str, list[_Using]] = defaultdict(list)
        self.used_namespaces: dict[str, list[_Using]] = defaultdict(list)
        self.short_names: set[str] = set()
        for file, facts in enumerate(files):
            self._add_symbols(file, facts.symbols)
            for reference in facts.references:
                if reference.expression[0] in (USING, USING_NAMESPACE):
                    form, scope, name = reference.expression.split(" ")
                    owner, _, member = name.rpartition("::")
                    if form == USING_NAMESPACE:
                        self.used_namespaces[scope].append(_Using(file, name))
                    elif owner.rpartition("::")[2] != member:  # `using Base::Base` brings no name.
                        self.usings[_join(scope, member)].append(_Using(file, name))
        # A namespace has no one place, and may be opened by a macro: it is whatever else encloses a name.
        for parent in dict.fromkeys(symbol.parent for facts in files for symbol in facts.symbols):
            for name in _outwards(parent):
                if name and name not in self.definitions:
                    self.definitions[name].append(
                        Definition(-1, Symbol(name, SymbolKind.NAMESPACE, 0, 0, "", ""))
                    )

    def _add_symbols(self, file: int, symbols: Sequence[Symbol]) -> None:
        specialized_to = 0
        for symbol in symbols:
            definition = Definition(file, symbol)
            self.short_names.add(symbol.short_name)
            if symbol.kind == SymbolKind.MACRO:
                self.macros[symbol.name].append(definition)
            elif symbol.label.endswith("specialization"):
                specialized_to = max(specialized_to, symbol.end_line)
            elif symbol.label == "constructor" or (symbol.kind == SymbolKind.NAMESPACE and not symbol.label):
                continue
            elif symbol.line <= specialized_to:
                self.specialized[file, symbol.name].append(definition)
            else:
                self.definitions[symbol.name].append(definition)
                if symbol.label == "enumerator" and not symbol.name.startswith(symbol.parent + "::"):
                    self.definitions[_join(symbol.parent, symbol.short_name)].append(definition)


class View:
    """The names of one file and of all that it includes."""

    def __init__(self, names: Names, file: int, closure: int) -> None:
        self._names, self._file = names, file
        #: A character for each file. The last is a 1, which also serves file -1: everyone sees namespaces.
        self._sees = f"{closure:b}"[::-1]
        self._members: dict[tuple[str, str], Found] = {}
        self._parents: dict[str, list[str | None]] = {}
        self._depth = 0

    def resolve(self, expression: str) -> Definition | None:
        form, scope, name = expression.split(" ")
        if name.rpartition("::")[2] not in self._names.short_names or form == USING_NAMESPACE:
            return None
        macros = self._visible(self._names.macros.get(name, ())) if form != MEMBER else []
        if form == MACRO or (macros and name.isupper()):
            return self._one(macros)
        found = self._member(scope, name) if form == MEMBER else self._find(scope, name, is_type=form == TAG)
        return None if macros and found else self._one(found or macros)

    def base(self, symbol: Symbol, written: str) -> Definition | None:
        found = self._one(self._base(symbol, written))
        is_base = (
            found
            and found.symbol.kind in (SymbolKind.CLASS, SymbolKind.TYPE)
            and found.symbol.name != symbol.name
        )
        return found if is_base else None

    def _base(self, symbol: Symbol, written: str) -> Found:
        name = _without_arguments(written)
        is_parameter = name.partition("::")[0] in _WORD.findall(symbol.signature)
        return None if is_parameter else self._find(symbol.parent, name, is_type=True)

    def _visible(self, definitions: Sequence[Definition]) -> list[Definition]:
        sees = self._sees
        return [one for one in definitions if one.file < len(sees) and sees[one.file] == "1"]

    def _used(self, usings: Sequence[_Using]) -> list[str]:
        sees = self._sees
        return list(
            dict.fromkeys(one.name for one in usings if one.file < len(sees) and sees[one.file] == "1")
        )

    def _one(self, found: Found) -> Definition | None:
        """The definition to link to. Overloads, and a declaration with its definition, are one."""
        if not found or any(one.file < 0 or one.symbol.name != found[0].symbol.name for one in found):
            return None
        own = [one for one in found if one.file == self._file]
        defined = [one for one in own or found if not one.symbol.declaration] or own or found
        first = defined[0]
        overloads = all(one.symbol.kind in (SymbolKind.FUNCTION, SymbolKind.METHOD) for one in defined)
        return first if overloads or all(one.file == first.file for one in defined) else None

    def _find(self, scope: str, name: str, is_type: bool = False) -> Found:
        """Look a name up from a scope outwards, then each further part inside the one before."""
        first, *rest = name.split("::")
        if not first and rest:
            scope, first = "", rest.pop(0)
        found: Found = ()
        unsure = False
        for outer in _outwards(scope):
            found = self._member(outer, first)
            if found and (rest or is_type):
                found = [one for one in found if one.symbol.kind in _TYPES]
            if found is None or found:
                break
            unsure = unsure or None in self._parents_of(outer)
        # A base class that we cannot see may have a member of this name.
        if unsure and found and found[0].symbol.kind not in _TYPES:
            return None
        for part in rest:
            inside = self._scope_of(found)
            found = self._member(inside, part) if inside else None
        return found

    def _scope_of(self, found: Found) -> str | None:
        """The class or namespace that a name stands for, through aliases."""
        for _ in range(_LONGEST_CHAIN):
            if not found or any(one.symbol.name != found[0].symbol.name for one in found):
                return None
            symbol = found[0].symbol
            if not symbol.signature.startswith(" = "):
                return symbol.name
            if self._depth > _LONGEST_CHAIN or any(one.symbol.signature != symbol.signature for one in found):
                return None
            self._depth += 1
            found = self._find(symbol.parent, _without_arguments(symbol.signature[3:]))
            self._depth -= 1
        return None

    def _member(self, scope: str, name: str) -> Found:
        """What a name means in one class or namespace, with its bases and what it is `using`."""
        if (scope, name) in self._members:
            return self._members[scope, name]
        names, qualified = self._names, _join(scope, name)
        found: Found = self._visible(names.definitions.get(qualified, ()))
        found = names.specialized.get((self._file, qualified)) or found
        # Stored first, so that namespaces which use each other do not loop.
        self._members[scope, name] = found
        if found:
            return found
        if self._depth > _LONGEST_CHAIN:
            self._members[scope, name] = None
            return None
        self._depth += 1
        if used := self._used(names.usings.get(qualified, ())):
            meanings = [self._find(scope, one) for one in used]
            found = [one for some in meanings for one in some or ()] if all(meanings) else None
        else:
            inherited = [self._member(parent, name) for parent in self._parents_of(scope) if parent]
            found = None if None in inherited else [one for some in inherited for one in some or ()]
        self._depth -= 1
        self._members[scope, name] = found
        return found

    def _parents_of(self, scope: str) -> list[str | None]:
        """A class's bases, or the namespaces that a namespace uses. None is a base that we cannot see."""
        if scope not in self._parents:
            if self._depth > _LONGEST_CHAIN:
                return [None]
            self._depth += 1
            self._parents[scope] = []
            used = self._used(self._names.used_namespaces.get(scope, ()))
            parents: list[str | None] = [self._namespace(scope, name) for name in used]
            for _, symbol in self._visible(self._names.definitions.get(scope, ())):
                for base in symbol.bases:
                    parent = self._scope_of(self._base(symbol, base))
                    parents += [parent, None] if parent and None in self._parents_of(parent) else [parent]
            self._parents[scope] = list(dict.fromkeys(parents))
            self._depth -= 1
        return self._parents[scope]

    def _namespace(self, scope: str, name: str) -> str:
        candidates = (_join(outer, name) for outer in _outwards(scope))
        return next((one for one in candidates if one in self._names.definitions), name.removeprefix("::"))


def _join(scope: str, name: str) -> str:
    return f"{scope}::{name}" if scope else name


def _outwards(scope: str) -> Iterator[str]:
    while scope:
        yield scope
        scope = scope.rpartition("::")[0]
    yield ""


def _without_arguments(written: str) -> str:
    count = 1
    while count:
        written, count = _ARGUMENTS.subn("", written)
    return written.strip()
