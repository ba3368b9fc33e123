"""The definitions that a stub's declarations stand for."""

from __future__ import annotations

from ....model.kinds import SymbolKind
from ....model.links import Target
from .evaluator import Evaluator
from .values import ValueKind, target_of

STUBS = (".pyi", ".pxd")


def counterparts(path: str, evaluator: Evaluator) -> dict[str, Target]:
    """By declaration of a stub: what stands behind it, in Python, in Cython or in native code."""
    if not path.endswith(STUBS):
        return {}
    names, modules = evaluator.names, evaluator.modules
    sources = [other for other in modules.siblings(path) if not other.endswith(STUBS)]
    native = modules.behind_stub(path)
    found = {}
    for name in names[path].declarations:
        behind = [_in_source(Target(path, name), source, evaluator) for source in sources]
        if native:
            members = (modules.natives.member(native, spelling) for spelling in _spellings(name))
            behind += [member.target for member in members if member]
        if first := next((each for each in behind if each and each.symbol and each.path != path), None):
            found[name] = first
    return found


def _in_source(declared: Target, source: str, evaluator: Evaluator) -> Target | None:
    if declared.symbol in evaluator.names[source].declarations:
        return Target(source, declared.symbol)
    first, *rest = declared.symbol.split(".")
    value = evaluator.exported(source, first)
    if value is None and not rest:
        return _forwarded(declared, source, evaluator)
    # The module imports it, or the class inherits it.
    for name in rest:
        value = value and evaluator.attribute(value, name)
    return target_of(value)


def _forwarded(declared: Target, source: str, evaluator: Evaluator) -> Target | None:
    """The method behind a function that a module only makes when it runs, as a proxy for an object.

    It must be the only one of that name and those parameters in the classes that the module has.
    """
    function = evaluator.names.declaration(declared)
    if function.kind is not SymbolKind.FUNCTION:
        return None
    methods = set()
    for name in evaluator.names[source].globals:
        cls = evaluator.exported(source, name)
        if (
            cls
            and cls.kind is ValueKind.CLASS
            and (method := evaluator.classes.member(cls.of, declared.symbol))
        ):
            declaration = evaluator.names.declaration(method)
            if declaration.kind is SymbolKind.METHOD and declaration.parameters == function.parameters:
                methods.add(method)
    return methods.pop() if len(methods) == 1 else None


def _spellings(name: str) -> tuple[str, ...]:
    """A stub and its native code may not agree on which of the two constructors they have."""
    owner, _, short_name = name.rpartition(".")
    if short_name in ("__init__", "__new__"):
        return name, f"{owner}.__init__", f"{owner}.__new__"
    return (name,)
