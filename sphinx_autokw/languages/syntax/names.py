"""Looks up names in files, namespaces and modules, through imports and globs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from functools import cached_property
from operator import itemgetter
from typing import Protocol

from msgspec.structs import replace

from ...model.kinds import SymbolKind
from ...paths import parent
from ...store.memo import Memo
from ..files import Files
from ..protocol import Workspace
from .expressions import Expression, Operation
from .surface import GLOB, Binding, Declaration, Surface, unpack_surface
from .values import Meaning, Sort, definition


class FileNames:
    """A file's surface, arranged for looking names up."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.by_name: dict[str, list[Declaration]] = defaultdict(list)
        #: Both by scope and short name.
        self.children: dict[tuple[str, str], list[Declaration]] = defaultdict(list)
        self.bindings: dict[tuple[str, str], list[Binding]] = defaultdict(list)
        for declaration in surface.declarations:
            self.by_name[declaration.name].append(declaration)
            self.children[declaration.parent, declaration.short_name].append(declaration)
        for binding in surface.bindings:
            self.bindings[binding.scope, binding.name].append(binding)

    @cached_property
    def words(self) -> dict[str, set[str]]:
        """By scope: the names that are defined or bound in it."""
        words = defaultdict(set)
        for scope, word in (*self.children, *self.bindings):
            words[scope].add(word)
        return words


class _Globs:
    """What one scope's globs lead to. A file may pass on a thousand others, so they are kept by name."""

    def __init__(self) -> None:
        #: Each a position, a source and whether it is exported. Those under `GLOB` may give any name.
        self.by_word: dict[str, list[tuple[int, Meaning, bool]]] = defaultdict(list)

    def that_may_give(self, name: str) -> list[tuple[Meaning, bool]]:
        found = sorted((*self.by_word.get(name, ()), *self.by_word.get(GLOB, ())), key=itemgetter(0))
        return [(source, is_exported) for _, source, is_exported in found]


class Resolver(Protocol):
    """What looking up a name needs of the rest of its linker. An import may bind it to any expression."""

    files: Files
    workspace: Workspace

    def languages(self) -> list[str]:
        """The ids of the languages that it links."""

    def evaluate(self, path: str, expression: Expression) -> Meaning | None:
        """What an expression of a file's surface stands for."""

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        """A member of a module, a type or a value."""

    def type_member(self, value: Meaning, name: str, space: int, *, is_static: bool) -> Meaning | None:
        """A member that a type defines or inherits."""


class NameResolver(ABC):
    """Finds what a name means in a scope. A `space` here is any sum of `Space` flags."""

    def __init__(self, linker: Resolver) -> None:
        self.linker, self.files = linker, linker.files
        #: The cache of all parts of the linker, whose look-ups may depend on each other in a circle.
        self.memo = Memo()
        self._names: dict[str, FileNames] = {}

    @cached_property
    def paths(self) -> list[str]:
        """The files that the linker is for."""
        return self.files.of_languages(self.linker.languages())

    def named(self, name: str) -> dict[str, str]:
        """The text of every file of this name, by its folder."""
        return {parent(path): self.files[path].text for path in self.files.named(name)}

    @abstractmethod
    def imported(self, path: str, specifier: str) -> Meaning | None:
        """The language's rule for `expressions.imported`."""

    def package_member(self, package: Meaning, name: str, space: int) -> Meaning | None:
        """The language's rule for a member of a `Sort.PACKAGE`."""
        return None

    def unbound(self, path: str, name: str, space: int) -> Meaning | None:
        """The language's rule for a name that its file neither defines nor imports."""
        return Meaning(Sort.OUTSIDE, name=name)

    def enclosing(self, path: str, scope: str) -> str | None:
        """The scope in which a name is sought next. The top of the file is the empty one."""
        declarations = self.names(path).by_name.get(scope)
        if declarations:
            return declarations[0].parent
        if scope:
            return ""
        return None

    def sees_hidden(self, asker: Meaning, module: Meaning) -> bool:
        """Whether a glob in the module `asker` also takes what `module` does not export."""
        return False

    def names(self, path: str) -> FileNames:
        """The declarations and bindings of a file, by name."""
        if path not in self._names:
            self._names[path] = FileNames(unpack_surface(self.files[path].linking))
        return self._names[path]

    def lookup(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        """A plain name, from the innermost scope outwards."""
        current: str | None = scope
        while current is not None:
            found = self.in_scope(path, current, name, space)
            if found:
                return found
            if (current, name) in self.names(path).bindings and not self._binds_otherwise(
                path, current, name
            ):
                # It is imported from somewhere unknown, and hides all that is further out.
                return None
            current = self.enclosing(path, current)
        return self.unbound(path, name, space)

    def _binds_otherwise(self, path: str, scope: str, name: str) -> bool:
        bindings = self.names(path).bindings[scope, name]
        return any(self.memo.ask(self.linker.evaluate, path, each.expression) for each in bindings)

    def in_scope(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        """A name that one scope defines, imports or has from a glob."""
        names = self.names(path)
        found = self._written_in(path, scope, name, space, with_hidden=True)
        if found or (scope, GLOB) not in names.bindings:
            return found
        if (scope, name) in names.bindings and not self._binds_otherwise(path, scope, name):
            return None
        return self._from_globs(Meaning(Sort.MODULE, path, scope), name, space)

    def module_member(self, module: Meaning, name: str, space: int) -> Meaning | None:
        """A name that a module offers."""
        return self.in_scope(module.path, module.name, name, space)

    def child(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        """A definition that stands directly in a scope."""
        for declaration in self.names(path).children.get((scope, name), ()):
            if declaration.space & space:
                return definition(path, declaration)
        return None

    def as_module(self, holder: Meaning) -> Meaning:
        """A namespace as the module that it is, and anything else as it is."""
        if holder.declaration and holder.declaration.kind is SymbolKind.NAMESPACE:
            return Meaning(Sort.MODULE, holder.path, holder.name)
        return holder

    def _written_in(
        self, path: str, scope: str, name: str, space: int, *, with_hidden: bool
    ) -> Meaning | None:
        found = self.child(path, scope, name, space)
        if found and found.declaration and (with_hidden or found.declaration.exported):
            return found
        for binding in self.names(path).bindings.get((scope, name), ()):
            if with_hidden or binding.exported:
                found = self.memo.ask(self._bound, path, binding.expression, space)
                if found:
                    return found
        return None

    def _bound(self, path: str, expression: Expression, space: int) -> Meaning | None:
        if expression.operation in (Operation.NAME, Operation.MEMBER, Operation.DEFINED):
            expression = replace(expression, space=int(space))
        return self.linker.evaluate(path, expression)

    def _from_globs(self, module: Meaning, name: str, space: int) -> Meaning | None:
        """Globs may lead in a circle, so they are searched as a graph, the nearest first."""
        seen = {module}
        waiting = deque([(module, True)])
        while waiting:
            asker, with_hidden = waiting.popleft()
            globs = self.memo.ask(self._globs, asker.path, asker.name) or _Globs()
            for source, is_exported in globs.that_may_give(name):
                if source in seen or not (with_hidden or is_exported):
                    continue
                seen.add(source)
                if source.sort is Sort.MODULE:
                    sees_hidden = self.sees_hidden(asker, source)
                    found = self._written_in(source.path, source.name, name, space, with_hidden=sees_hidden)
                    waiting.append((source, sees_hidden))
                else:
                    found = self.linker.member(source, name, space)
                if found and found.sort is not Sort.OUTSIDE:
                    return found
        return None

    def _words_for(self, asker: Meaning, source: Meaning) -> set[str]:
        """The names that a glob may find in a module, with `GLOB` if it may go on from there."""
        names = self.names(source.path)
        globs = names.bindings.get((source.name, GLOB), ())
        if globs and not any(each.exported for each in globs) and not self.sees_hidden(asker, source):
            return names.words[source.name] - {GLOB}
        return names.words[source.name]

    def _globs(self, path: str, scope: str) -> _Globs:
        globs = _Globs()
        for position, binding in enumerate(self.names(path).bindings.get((scope, GLOB), ())):
            source = self.linker.evaluate(path, binding.expression)
            if source and source.sort is not Sort.OUTSIDE:
                source = self.as_module(source)
                words = {GLOB}
                if source.sort is Sort.MODULE:
                    words = self._words_for(Meaning(Sort.MODULE, path, scope), source)
                for word in words:
                    globs.by_word[word].append((position, source, binding.exported))
        return globs
