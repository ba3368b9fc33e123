"""A file's interface: its definitions as other files see them."""

from __future__ import annotations

from msgspec.structs import replace

from ....model.kinds import SymbolKind
from .. import expressions as step
from ..names import PythonNames, Shape, Trait
from .findings import is_data_class
from .literals import keyword_of, last_name, text_of, texts_of
from .parsing import cst
from .records import PendingSymbol, WalkResult
from .scopes import NONE, Scope, any_of, expression_of
from .testing import hides_tests

PROPERTIES = (
    "property",
    "cached_property",
    "abstractproperty",
    "classproperty",
    "setter",
    "getter",
    "deleter",
)
#: Any other decorator may change what a call of its function gives.
_KEEP_RESULT = {
    *("classmethod", "staticmethod", "abstractmethod", "overload", "override", "final", "cache", "lru_cache"),
    *("contextmanager", "asynccontextmanager", "deprecated", "fixture"),
}


def values_of(found: WalkResult) -> dict[str, str]:
    """By definition: what a variable holds, what a call of a function gives, or a class's metaclass."""
    values: dict[str, str] = {}
    for definition in found.definitions:
        if not definition.decorated("overload", "setter", "deleter"):
            value = _value(definition)
            # Definitions in different branches must agree.
            if values.setdefault(definition.name, value) != value:
                values[definition.name] = ""
    return values


def _value(definition: PendingSymbol) -> str:
    if definition.annotation:
        value = expression_of(definition.annotation)
    elif definition.yields:
        value = any_of(definition.yields)
        value = value and f"{value} {step.SEQUENCE}"
    else:
        value = any_of(definition.values)
        own_class = step.SYMBOL + definition.scope.name
        if definition.kind is SymbolKind.METHOD and value == f"{own_class} {step.INSTANCE}":
            return step.RECEIVER
    if not definition.annotation and _may_change_result(definition):
        return ""
    if value and definition.yields and definition.decorated("fixture"):
        return f"{value} {step.ITERATE}"
    return value


def _may_change_result(definition: PendingSymbol) -> bool:
    if definition.kind is SymbolKind.CLASS or definition.decorated(*PROPERTIES):
        return False
    return any(written.rpartition(".")[2] not in _KEEP_RESULT for written, _ in definition.decorators)


def names_from(found: WalkResult, module: Scope, values: dict[str, str], file_name: str) -> PythonNames:
    """What the linker needs to follow a name into this file."""
    shapes: dict[str, Shape] = {}
    plugins: list[str] = []
    for definition in found.definitions:
        if definition.name not in shapes:
            value = values.get(definition.name, "")
            shapes[definition.name] = _shape(definition, value if _may_lead_somewhere(value, found) else "")
        if definition.name == "pytest_plugins":
            plugins += texts_of(definition.node)
    final = {name: module.final(name) for name in module.bindings}
    names = PythonNames(
        globals={name: expression_of(each.value) if each.direct else "" for name, each in final.items()},
        stars=tuple(found.stars),
        shapes=shapes,
        plugins=tuple(plugins),
        hides_tests=hides_tests(found),
        is_packaging=file_name == "setup.py",
    )
    # One that is partly computed counts as absent.
    if found.exports is None or "*" in found.exports:
        return names
    return replace(names, exports=tuple(found.exports))


def _may_lead_somewhere(value: str, found: WalkResult) -> bool:
    """Leaving out strings and what builtins give keeps most edits from changing the interface."""
    if value == NONE or value.startswith(step.STRING):
        return False
    return not value.startswith(step.UNBOUND) or " " not in value or bool(found.stars)


def _shape(definition: PendingSymbol, value: str) -> Shape:
    traits, alias = list(definition.traits), ""
    if definition.kind is SymbolKind.METHOD and definition.decorated(*PROPERTIES):
        traits.append(Trait.PROPERTY)
    if definition.decorated("abstractmethod"):
        traits.append(Trait.ABSTRACT)
    if definition.kind is SymbolKind.CLASS and is_data_class(definition):
        if _setting(definition, "init") != "False":
            traits.append(Trait.GENERATED_INIT)
    elif definition.decorated("fixture"):
        traits.append(Trait.FIXTURE)
        alias = _setting(definition, "name")
        if _setting(definition, "autouse") == "True":
            traits.append(Trait.AUTOUSE)
    elif definition.short_name == "__test__" and definition.node and last_name(definition.node) == "False":
        traits.append(Trait.FALSE)
    bases = tuple(expression_of(chain) for _, chain in definition.bases)
    parameters = tuple(definition.parameters)[1:] if definition.kind is SymbolKind.METHOD else ()
    return Shape(definition.kind, value, tuple(traits), bases, parameters, alias)


def _setting(definition: PendingSymbol, keyword: str) -> str:
    """The name or the string that a decorator is given for a keyword."""
    for decorator in getattr(definition.node, "decorators", ()):
        call = decorator.decorator
        if isinstance(call, cst.Call) and (value := keyword_of(call, keyword)):
            return last_name(value) or text_of(value)
    return ""
