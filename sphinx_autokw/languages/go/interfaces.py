"""Which types implement which interfaces. Go has no word for it: the method sets decide."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from ...model.kinds import SymbolKind
from ...model.links import Target
from ...paths import parent
from ..syntax.library import Library
from ..syntax.members import TYPES
from ..syntax.values import Meaning, Sort, infer, substitute
from .evaluator import GoEvaluator
from .library import NAMES, STANDARD_INTERFACES, UNNAMED, GoLabel
from .packages import Package, is_test_file

_STANDARD = Library(STANDARD_INTERFACES)


@dataclass(frozen=True)
class Implementation:
    """A type that has every method of an interface."""

    type: Target
    interface: Target
    #: Each a method of the type or of what it embeds, and the interface's method that it stands for.
    methods: tuple[tuple[Target, Target], ...]


class Interfaces:
    """Finds the interfaces that each type implements, by comparing method sets."""

    def __init__(self, evaluator: GoEvaluator) -> None:
        self._evaluator, self._members, self._scopes = evaluator, evaluator.members, evaluator.scopes
        self._method_names = cache(self._method_names_in)
        self._required = cache(self._required_by)
        self.implemented_in = cache(lambda package: list(self._implementations(package)))

    def _types_in(self, path: str) -> Iterator[Meaning]:
        if self._scopes.constraint(path).is_ignored:
            return
        for each in self._scopes.names(path).surface.declarations:
            if each.kind in TYPES and each.label != GoLabel.ALIAS and not each.name.startswith(UNNAMED):
                yield Meaning(Sort.INSTANCE, path, each.name, each)

    def _method_names_in(self, package: Package) -> dict[str, list[str]]:
        """By type."""
        names = defaultdict(list)
        for namesakes in self._scopes.definitions(package).values():
            method = namesakes[0].declaration
            if method and method.kind is SymbolKind.METHOD:
                names[method.parent].append(method.short_name)
        return dict(names)

    def _method_set(self, value: Meaning) -> dict[str, Meaning | None]:
        """That of a pointer to it. Of embedded types outside the tree, only standard interfaces count."""
        methods: dict[str, Meaning | None] = {}
        for holder in self._members.lineage(value):
            if holder.sort is Sort.INSTANCE:
                for name in self._method_names(self._scopes.package_of(holder.path)).get(holder.name, ()):
                    methods.setdefault(name, next(self._members.own_members(holder, name, NAMES), None))
            else:
                for name in STANDARD_INTERFACES.get(holder.name, ()):
                    methods.setdefault(name, _STANDARD.member(holder, name))
        return methods

    def _required_by(self, interface: Meaning) -> dict[str, Meaning | None]:
        """Nothing, if not all that it embeds is known."""
        for holder in self._members.lineage(interface):
            if holder.declaration is None:
                if holder.name not in STANDARD_INTERFACES:
                    return {}
            elif not _is_interface(holder) or len(holder.declaration.bases) > len(
                list(self._members.bases(holder.path, holder.declaration))
            ):
                return {}
        return self._method_set(interface)

    @cached_property
    def _by_method(self) -> dict[str, list[Meaning]]:
        """Each interface stands under its longest method name, which few types are likely to have."""
        found = defaultdict(list)
        for path in self._scopes.paths:
            for interface in filter(_is_interface, self._types_in(path)):
                if self._required(interface):
                    found[max(self._required(interface), key=len)].append(interface)
        return dict(found)

    def _implementations(self, package: Package) -> Iterator[Implementation]:
        types = (each for path in self._scopes.files_of(package) for each in self._types_in(path))
        for value in types:
            methods = {} if _is_interface(value) else self._method_set(value)
            for interface in (each for name in methods for each in self._by_method.get(name, ())):
                required = self._required(interface)
                if self._can_meet(value, interface) and self._has_all(methods, interface):
                    pairs = ((methods[name], wanted) for name, wanted in required.items())
                    defined = tuple(
                        (own.target, one.target) for own, one in pairs if own and one and one.path
                    )
                    yield Implementation(value.target, interface.target, defined)

    def _can_meet(self, value: Meaning, interface: Meaning) -> bool:
        """An interface of a test is known in its folder only."""
        return not is_test_file(interface.path) or parent(interface.path) == parent(value.path)

    def _has_all(self, methods: dict[str, Meaning | None], interface: Meaning) -> bool:
        required, package_of = self._required(interface), self._scopes.package_of
        if not required.keys() <= methods.keys():
            return False
        bindings: dict[str, Meaning | None] = {}
        for name, wanted in required.items():
            own = methods[name]
            if own is None or wanted is None or _is_variadic(own) != _is_variadic(wanted):
                return False
            if not name[:1].isupper() and package_of(own.path) != package_of(wanted.path):
                return False
            pattern, signature = self._evaluator.signature(wanted), self._evaluator.signature(own)
            if interface.declaration and interface.declaration.type_parameters:
                infer(pattern, signature, bindings)
            if not _is_identical(substitute(pattern, bindings), signature):
                return False
        return True


def _is_interface(value: Meaning) -> bool:
    return bool(value.declaration and value.declaration.label == GoLabel.INTERFACE)


def _is_variadic(method: Meaning) -> bool:
    return bool(method.declaration and method.declaration.variadic)


def _is_identical(one: Meaning | None, other: Meaning | None) -> bool:
    if one is None or other is None or (one.sort, one.target) != (other.sort, other.target):
        return False
    if one is other or one.sort is Sort.VARIABLE:
        return True
    return len(one.arguments) == len(other.arguments) and all(
        map(_is_identical, one.arguments, other.arguments)
    )
