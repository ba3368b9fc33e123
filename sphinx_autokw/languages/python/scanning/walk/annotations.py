"""The walk over type annotations, also those written as strings."""

from __future__ import annotations

from .....model.kinds import Role
from ... import expressions as step
from ..cursor import Cursor
from ..literals import inside_quotes, last_name
from ..parsing import PARSE_ERRORS, cst, parse
from ..scopes import NONE, Chain, extend
from .walker import Walker

_WRAPPERS = {"Annotated", "Awaitable", "ClassVar", "Final", "NotRequired", "Optional", "Required"}
_SEQUENCES = {
    *("list", "List", "set", "Set", "frozenset", "FrozenSet", "deque", "Deque"),
    *("Sequence", "MutableSequence"),
    *("Collection", "Iterable", "Iterator", "Generator", "AsyncIterable", "AsyncIterator", "AsyncGenerator"),
}
_MAPPINGS = {"dict", "Dict", "defaultdict", "DefaultDict", "OrderedDict", "Mapping", "MutableMapping"}


def walk_annotation(walker: Walker, node: cst.CSTNode) -> Chain | None:
    """Walk a type, and return the chain of a value that has it."""
    outer = walker.deferred, walker.role
    walker.deferred, walker.role = True, Role.ANNOTATE
    value = _value(walker, node)
    walker.deferred, walker.role = outer
    return value


def _value(walker: Walker, node: cst.CSTNode) -> Chain | None:
    if isinstance(node, cst.SimpleString):
        return _quoted(walker, node)
    if isinstance(node, cst.Subscript):
        return _generic(walker, node)
    if isinstance(node, cst.BinaryOperation):
        return _union([_value(walker, node.left), _value(walker, node.right)])
    if isinstance(node, (cst.List, cst.Tuple)):
        for element in node.elements:
            _value(walker, element.value)
        return None
    chain = walker.walk(node)
    if last_name(node) == "Self":
        return step.RECEIVER, ""
    if chain == (NONE, ""):
        return chain
    return extend(chain, step.INSTANCE)


def returns_its_receiver(method: cst.FunctionDef, class_name: str) -> bool:
    """`(self: T) -> T` and `(cls: type[T]) -> T` are the older ways to write `Self`."""
    parameters = [*method.params.posonly_params, *method.params.params]
    if not (parameters and parameters[0].annotation and method.returns):
        return False
    given = parameters[0].annotation.annotation
    if isinstance(given, cst.Subscript) and last_name(given.value) in ("type", "Type"):
        given = getattr(given.slice[0].slice, "value", given)
    returned = method.returns.annotation
    if not (isinstance(given, cst.Name) and isinstance(returned, cst.Name)):
        return False
    return given.value == returned.value != class_name.rpartition(".")[2]


def _quoted(walker: Walker, node: cst.SimpleString) -> Chain | None:
    walker.walk(node)
    start, end = inside_quotes(node)
    inner = _expression_in(node.value[start:end])
    if inner is None:
        return None
    outer = walker.cursor
    walker.cursor = Cursor(outer.text, outer.at - len(node.value) + start)
    value = _value(walker, inner)
    walker.cursor = outer
    return value


def _expression_in(text: str) -> cst.BaseExpression | None:
    """The brackets let a quoted type span lines."""
    try:
        lines = parse(f"({text}\n)").body
    except PARSE_ERRORS:
        return None
    if len(lines) == 1 and isinstance(lines[0], cst.SimpleStatementLine):
        statement = lines[0].body[0]
        if isinstance(statement, cst.Expr):
            return statement.value
    return None


def _generic(walker: Walker, node: cst.Subscript) -> Chain | None:
    origin, name = walker.walk(node.value), last_name(node.value)
    arguments: list[Chain | None] = []
    for element in node.slice:
        is_value = name == "Literal" or (name == "Annotated" and arguments)
        if is_value or not isinstance(element.slice, cst.Index):
            walker.role = Role.READ
            walker.walk(element.slice)
            walker.role = Role.ANNOTATE
            arguments.append(None)
        else:
            arguments.append(_value(walker, element.slice.value))
    first = arguments[0]
    if name in _WRAPPERS:
        return first
    if name == "Union":
        return _union(arguments)
    if name in ("type", "Type"):
        return (first[0], first[1][:-2]) if first and first[1].endswith(" " + step.INSTANCE) else None
    if name in _SEQUENCES:
        return extend(first, step.SEQUENCE)
    if name in _MAPPINGS:
        return extend(arguments[-1], step.MAPPING)
    return extend(origin, step.INSTANCE)


def _union(members: list[Chain | None]) -> Chain | None:
    others = [member for member in members if member != (NONE, "")]
    if len(others) != 1:
        return None
    return others[0]
