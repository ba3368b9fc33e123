"""The public interface of a Python module, and the ways in which a definition may break it."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator, Mapping

from ....model.facts import Facts, Symbol
from ....model.kinds import FUNCTION_KINDS, SymbolKind
from ....model.links import Links, Target
from ..linking.evaluator import Evaluator
from ..linking.values import ValueKind, target_of
from .callables import Callables, Callee
from .signatures import narrowings

#: A module makes these for itself, though their names look public.
_HELPER = re.compile(r" = (?:\w+\.)?(?:getLogger|get_logger|TypeVar|ParamSpec|TypeVarTuple)\(").search
#: Only these special methods are called with keywords.
_CALLED_BY_NAME = ("__init__", "__new__", "__call__", "__init_subclass__")
_NOT_INTERFACE = {"__slots__", "__all__", "__module__", "__doc__", "__new__", "__init__", "__post_init__"}
_MAX_NESTING = 3


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


class Api:
    """The public names of one tree."""

    def __init__(self, evaluator: Evaluator, files: Mapping[str, Facts]) -> None:
        self._evaluator, self._callables = evaluator, Callables(evaluator, files)

    def of_module(self, path: str, links: Links) -> Iterator[tuple[str, Target]]:
        """Those in `__all__`, or else what it defines, and what a package imports from the tree."""
        module, names = links.module, self._evaluator.names[path]
        if not module or any(part.startswith("_") or not part.isidentifier() for part in module.split(".")):
            return
        yield module, Target(path)
        offered = [name.rpartition(".")[2] for name, _ in links.names]
        for name in dict.fromkeys(offered if names.header.exports is None else names.header.exports):
            value = self._evaluator.exported(path, name)
            target = target_of(value)
            if not target or not target.symbol:
                continue
            is_helper = any(_HELPER(each.signature) for each in self._callables.symbols(target))
            if names.header.exports or not (is_helper or (name.startswith("_") and name != "__version__")):
                yield f"{module}.{name}", target
                if value and value.kind is ValueKind.CLASS and value.of == target:
                    yield from self._members(f"{module}.{name}", target, 1)

    def _members(self, prefix: str, cls: Target, depth: int) -> Iterator[tuple[str, Target]]:
        for name, member in self._evaluator.classes.members(cls).items():
            if not is_private(name) and name not in _NOT_INTERFACE:
                yield f"{prefix}.{name}", member
                if (
                    depth < _MAX_NESTING
                    and self._evaluator.names.declaration(member).kind is SymbolKind.CLASS
                ):
                    yield from self._members(f"{prefix}.{name}", member, depth + 1)

    def signature(self, target: Target) -> str:
        """As its callers see it: without annotations and `self`, and for a class that of its constructor."""
        symbols = self._callables.symbols(target)
        callee = self._callee(target, symbols[-1]) if symbols else None
        return " | ".join(dict.fromkeys(each.text for each in callee.signatures)) if callee else ""

    def narrowings(self, old: Target, after: Api, new: Target) -> Iterator[str]:
        was, now = self._callables.symbols(old), after._callables.symbols(new)
        if not was or not now:
            return
        kinds = _kind(was[-1]), _kind(now[-1])
        # A variable may hold anything, and a class is called as a function is.
        if kinds[0] != kinds[1] and "variable" not in kinds and kinds != ("function", "class"):
            yield f"it was a {kinds[0]}, and is a {kinds[1]}"
            return
        if kinds == ("class", "class"):
            yield from (f"it no longer inherits from `{base}`" for base in self._lost_bases(old, after, new))
        name = was[-1].short_name
        before, later = self._callee(old, was[-1]), after._callee(new, now[-1])
        if before and later and len(before.signatures) == len(later.signatures) == 1:
            one, other = before.signatures[0], later.signatures[0]
            if name.startswith("__") and name not in _CALLED_BY_NAME:
                one, other = one._replace(keywords=()), other._replace(keywords=())
            # A new decorator is how a renamed parameter is kept working.
            if not later.doubt or later.doubt == before.doubt:
                yield from narrowings(one, other)

    def _callee(self, target: Target, symbol: Symbol) -> Callee | None:
        if symbol.kind is SymbolKind.CLASS:
            return self._callables.constructor(target)
        return self._callables.function(target, on_instance=symbol.kind is SymbolKind.METHOD)

    def _lost_bases(self, old: Target, after: Api, new: Target) -> list[str]:
        """`except` and `isinstance` depend on them. An outside base may inherit from any other."""
        was, now = self._evaluator.classes.lineage(old)[1:], after._evaluator.classes.lineage(new)
        fresh = [getattr(builtins, each, None) for each in now if isinstance(each, str) and each not in was]
        if not all(isinstance(each, type) for each in fresh):
            was = tuple(each for each in was if isinstance(each, Target))
        now += tuple(base.__name__ for each in fresh for base in getattr(each, "__mro__", ()))
        kept = {_short(each) for each in now}
        names = (_short(each) for each in was if " " not in _short(each))
        return [name for name in names if name not in kept and not is_private(name)]


def _short(ancestor: Target | str) -> str:
    if isinstance(ancestor, str) and " " in ancestor:
        return ancestor
    return (ancestor if isinstance(ancestor, str) else ancestor.symbol).rpartition(".")[2]


def _kind(symbol: Symbol) -> str:
    if symbol.kind is SymbolKind.CLASS:
        return "class"
    if symbol.kind not in FUNCTION_KINDS:
        return "variable"
    if symbol.label == "property" or any("property" in each for each in symbol.decorators):
        return "property"
    return "coroutine function" if symbol.label.startswith("async") else "function"
