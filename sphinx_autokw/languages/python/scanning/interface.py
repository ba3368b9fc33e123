"""A file's interface: its definitions as other files see them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import msgpack
from msgspec.structs import replace

from ....model.kinds import SymbolKind
from .. import expressions as step
from ..expressions import EMPTY, NONE
from ..names import Declaration, Flows, PythonNames, Trait
from .findings import is_data_class
from .literals import keyword_of, last_name, text_of, texts_of
from .parsing import cst
from .records import PendingSymbol, WalkResult
from .scopes import Scope, any_of, as_declared, expression_of, is_informative, is_vague
from .testing import hides_tests

_PROPERTY = re.compile(r"(?i).*property|reify|setter|getter|deleter").fullmatch
_TRAITS = {
    "abstractmethod": Trait.ABSTRACT,
    "staticmethod": Trait.STATIC,
    "classmethod": Trait.CLASS_METHOD,
    "override": Trait.OVERRIDES,
}
_TYPE_NAMES = re.compile(r"\b_?[A-Z]\w*").findall
_MAX_VALUES = 16
#: Any other decorator may change what a call of its function gives.
_KEEP_RESULT = {
    *("classmethod", "staticmethod", "abstractmethod", "overload", "override", "final", "cache", "lru_cache"),
    *("contextmanager", "asynccontextmanager", "deprecated", "fixture"),
}


def is_autouse(definition: PendingSymbol) -> bool:
    """Whether it is a fixture that tests get without asking."""
    return definition.decorated("fixture") and _setting(definition, "autouse") == "True"


def is_property(definition: PendingSymbol) -> bool:
    """Whether reading a method's name runs it."""
    return definition.kind is SymbolKind.METHOD and any(
        _PROPERTY(written.rpartition(".")[2]) for written, _ in definition.decorators
    )


def values_of(found: WalkResult) -> dict[str, str]:
    """By definition: what a variable holds, what a call of a function gives, or a class's metaclass."""
    values: dict[str, str] = {}
    #: What each `__get__` gives through an instance, as its overloads say.
    through_instance: dict[str, str] = {}
    for definition in found.definitions:
        if not definition.decorated("overload", "setter", "deleter"):
            value = _value(definition)
            if values.setdefault(definition.name, value) != value:
                values[definition.name] = any_of([(value, ""), (values[definition.name], "")])
        elif definition.short_name == "__get__" and definition.generics[:1] != [(NONE, "")]:
            through_instance[definition.name] = _value(definition)
    return values | through_instance


def _value(definition: PendingSymbol) -> str:
    value = expression_of(definition.annotation)
    if not value:
        value = _given(definition)
    elif is_vague(value) and definition.kind is not SymbolKind.TYPE:
        value = as_declared(value, _given(definition))
    if value and definition.yields and definition.decorated("fixture"):
        return f"{value} {step.ITERATE}"
    return value


def _given(definition: PendingSymbol) -> str:
    """What the code gives a variable, or returns from a function."""
    if definition.yields:
        value = any_of(definition.yields)
        value = f"{value} {step.SEQUENCE}" if is_informative(value) else ""
    else:
        value = any_of(definition.values, _MAX_VALUES)
        # What has an `add` or `update` of its own is no container.
        if definition.added and (value in (NONE, EMPTY) or not value.endswith(")")):
            value = any_of([*definition.values, *definition.added], _MAX_VALUES)
    if (
        definition.kind is SymbolKind.METHOD
        and value == f"{step.SYMBOL}{definition.scope.name} {step.INSTANCE}"
    ):
        return step.RECEIVER
    if is_informative(value) and _may_change_result(definition):
        return (
            step.group(step.EITHER, ("", value)) if value[0] != step.EITHER else any_of([None, (value, "")])
        )
    return value


def _may_change_result(definition: PendingSymbol) -> bool:
    if definition.kind is SymbolKind.CLASS or is_property(definition):
        return False
    return any(written.rpartition(".")[2] not in _KEEP_RESULT for written, _ in definition.decorators)


def names_from(
    found: WalkResult, module: Scope, values: dict[str, str], file_name: str, flows: Flows
) -> PythonNames:
    """What the linker needs to follow a name into this file."""
    declarations: dict[str, Declaration] = {}
    plugins: list[str] = []
    scopes: dict[str, Scope] = {}
    for definition in found.definitions:
        if definition.name not in declarations:
            value = values.get(definition.name, "")
            declarations[definition.name] = _declaration(
                definition, value if _may_lead_somewhere(value, found) else ""
            )
        elif definition.decorated("setter"):
            _add_trait(declarations, definition.name, Trait.SETTABLE)
        elif definition.scope.name and definition.scope is not scopes[definition.scope.name]:
            _add_trait(declarations, definition.name, Trait.REDEFINED)
        scopes.setdefault(definition.scope.name, definition.scope)
        if definition.name == "pytest_plugins":
            plugins += texts_of(definition.node)
    for name in _extending(found):
        _add_trait(declarations, name, Trait.OVERRIDES)
    final = {name: module.final(name) for name in module.bindings}
    names = PythonNames(
        globals={name: expression_of(each.value) if each.direct else "" for name, each in final.items()},
        stars=tuple(found.stars),
        declarations=declarations,
        plugins=tuple(plugins),
        hides_tests=hides_tests(found),
        is_packaging=file_name == "setup.py",
        extends_path=found.extends_path,
        flows=msgpack.encode(flows),
    )
    # One that is partly computed counts as absent.
    if found.exports is None or "*" in found.exports:
        return names
    return replace(names, exports=tuple(found.exports))


def _may_lead_somewhere(value: str, found: WalkResult) -> bool:
    """Leaving out strings and what builtins give keeps most edits from changing the interface."""
    if value.startswith(step.UNBOUND) and (" " not in value or found.stars):
        return True
    # Other files may fill these in.
    return value in (NONE, EMPTY) or is_informative(value)


def _add_trait(declarations: dict[str, Declaration], name: str, trait: Trait) -> None:
    if name in declarations and trait not in declarations[name].traits:
        declarations[name] = replace(declarations[name], traits=(*declarations[name].traits, trait))


def _extending(found: WalkResult) -> Iterator[str]:
    """The methods that call the method of their own name through `super()`."""
    for (root, steps), _ in found.calls:
        if isinstance(root, str) and steps.startswith(f" {step.SUPER} "):
            yield f"{root[1:]}.{steps[3:]}"


def _declaration(definition: PendingSymbol, value: str) -> Declaration:
    traits, alias = list(definition.traits), ""
    if is_property(definition):
        traits.append(Trait.PROPERTY)
    traits += [trait for name, trait in _TRAITS.items() if definition.decorated(name)]
    if definition.kind is SymbolKind.CLASS and is_data_class(definition):
        if _setting(definition, "init") != "False":
            traits.append(Trait.GENERATED_INIT)
    elif definition.decorated("fixture"):
        traits.append(Trait.FIXTURE)
        alias = _setting(definition, "name")
        if is_autouse(definition):
            traits.append(Trait.AUTOUSE)
    elif definition.short_name == "__test__" and definition.node and last_name(definition.node) == "False":
        traits.append(Trait.FALSE)
    bases = tuple(expression_of(chain) for _, chain in definition.bases)
    parameters = tuple(definition.parameters)[definition.kind is SymbolKind.METHOD :]
    decorators = tuple(map(expression_of, definition.applied)) if _may_change_result(definition) else ()
    generics = _generics(definition, value)
    return Declaration(definition.kind, value, tuple(traits), bases, parameters, alias, generics, decorators)


def _generics(definition: PendingSymbol, value: str) -> tuple[str, ...]:
    if definition.kind is SymbolKind.CLASS:
        return tuple(filter(None, map(expression_of, definition.generics)))
    if not any(definition.generics[:2]):
        return ()
    # Only a name that a parameter's type shares with the result's can be a type variable that matters.
    types = tuple(map(expression_of, definition.generics[:2]))
    if definition.short_name == "__init__":
        return types if any(map(is_vague, types)) else ()
    return types if set(_TYPE_NAMES(value)).intersection(_TYPE_NAMES(" ".join(types))) else ()


def _setting(definition: PendingSymbol, keyword: str) -> str:
    """The name or the string that a decorator is given for a keyword."""
    for decorator in getattr(definition.node, "decorators", ()):
        call = decorator.decorator
        if isinstance(call, cst.Call) and (value := keyword_of(call, keyword)):
            return last_name(value) or text_of(value)
    return ""
