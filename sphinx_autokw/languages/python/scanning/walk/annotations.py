"""The walk over type annotations, also those written as strings."""

from __future__ import annotations

from .....model.kinds import Role
from ... import expressions as step
from ...expressions import NONE
from ...libraries import WRAPPERS
from ..compounds import Choice, Group
from ..cursor import Cursor
from ..literals import inside_quotes, last_name, names_a_class, names_a_type
from ..parsing import PARSE_ERRORS, cst, parse
from ..scopes import Chain, extend
from .walker import Walker

TYPE_MAKERS = {"TypeVar", "ParamSpec", "TypeVarTuple", "NewType"}
_SEQUENCES = {
    *("list", "List", "set", "Set", "frozenset", "FrozenSet", "deque", "Deque"),
    *("Sequence", "MutableSequence", "AbstractSet", "MutableSet", "tuple", "Tuple", "ValuesView", "KeysView"),
    *("ContextManager", "AsyncContextManager", "AbstractContextManager", "AbstractAsyncContextManager"),
    *("Collection", "Iterable", "Iterator", "Generator", "AsyncIterable", "AsyncIterator", "AsyncGenerator"),
}
_MAPPINGS = {"dict", "Dict", "defaultdict", "DefaultDict", "OrderedDict", "Mapping", "MutableMapping"}
_TYPING_FORMS = {*WRAPPERS, *_SEQUENCES, *_MAPPINGS, "Union", "Callable", "Type", "type", "Literal"}
_ELLIPSIS: Chain = step.ANYTHING, ""


def walk_annotation(walker: Walker, node: cst.CSTNode) -> Chain | None:
    """Walk a type, and return the chain of a value that has it."""
    outer = walker.deferred, walker.role
    walker.deferred, walker.role = True, Role.ANNOTATE
    value = _value(walker, node)
    walker.deferred, walker.role = outer
    return value


def walk_type_arguments(walker: Walker, node: cst.Subscript) -> list[Chain | None]:
    """Walk what stands in the brackets of a generic base class."""
    outer = walker.deferred, walker.role
    walker.deferred, walker.role = True, Role.ANNOTATE
    arguments = _type_arguments(walker, node)
    walker.deferred, walker.role = outer
    return arguments


def _value(walker: Walker, node: cst.CSTNode) -> Chain | None:
    if isinstance(node, cst.SimpleString):
        return _quoted(walker, node)
    if isinstance(node, cst.Subscript):
        origin = walker.walk(node.value)
        return instance_of(last_name(node.value), origin, _type_arguments(walker, node))
    if isinstance(node, cst.BinaryOperation):
        return _union([_value(walker, node.left), _value(walker, node.right)])
    if isinstance(node, (cst.List, cst.Tuple)):
        for element in node.elements:
            _value(walker, element.value)
        return None
    chain = walker.walk(node)
    if isinstance(node, cst.Ellipsis):
        return _ELLIPSIS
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


def _type_arguments(walker: Walker, node: cst.Subscript) -> list[Chain | None]:
    name = last_name(node.value)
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
    return arguments


def instance_of(name: str, origin: Chain | None, arguments: list[Chain | None]) -> Chain | None:
    """The chain of a value of a generic type, whose last name is `name`."""
    first, last = arguments[0], arguments[-1]
    if name in WRAPPERS:
        return first
    if name == "Union":
        return _union(arguments)
    if name in ("type", "Type"):
        return extend(first, step.CLASS)
    if name == "Callable":
        return extend(last, step.CALLABLE)
    if name == "Coroutine":
        return last
    if name in ("tuple", "Tuple") and last is not _ELLIPSIS:
        return Group(step.TUPLE, arguments), ""
    if name in _SEQUENCES:
        return extend(first, step.SEQUENCE)
    if name in _MAPPINGS and first and names_a_class(getattr(first[0], "name", "")):
        return Group(step.GENERIC, [(step.UNBOUND + "dict", ""), first, last]), ""
    if name in _MAPPINGS:
        return extend(last, step.MAPPING)
    if name == "Literal" or not any(arguments):
        return extend(origin, step.INSTANCE)
    return Group(step.GENERIC, [origin, *arguments]), ""


def _union(members: list[Chain | None]) -> Chain | None:
    others = [member for member in members if member != (NONE, "")]
    if len(others) > 1:
        return Choice(others), ""
    return others[0] if others else None


def is_alias(name: str, value: cst.CSTNode) -> bool:
    """Whether a plain assignment gives a type another name, as `Maybe = Optional[Cart]` does."""
    if not names_a_class(name):
        return False
    if isinstance(value, cst.BinaryOperation) and isinstance(value.operator, cst.BitOr):
        sides = value.left, value.right
        return all(is_alias(name, side) or names_a_type(last_name(side)) for side in sides)
    if not isinstance(value, cst.Subscript):
        return False
    origin = last_name(value.value)
    if origin in _TYPING_FORMS:
        return True
    first = getattr(value.slice[0].slice, "value", value)
    return names_a_type(name) and names_a_type(origin) and names_a_type(last_name(first))


def walk_type_maker(walker: Walker, node: cst.Call) -> Chain | None:
    """Walk the arguments of `TypeVar`, `NewType` or the like, and return the type that it makes."""
    walker.walk(node.args[0].value)
    bounds = []
    for argument in node.args[1:]:
        if argument.keyword:
            walker.cursor.word(argument.keyword.value)
        instance = walk_annotation(walker, argument.value)
        if not argument.keyword or argument.keyword.value == "bound":
            bounds.append(instance)
    if last_name(node.func) == "NewType":
        return extend(_union(bounds), step.CLASS)
    return type_variable(walker.owner, _union(bounds))


def type_variable(name: str, bound: Chain | None) -> Chain:
    """The chain of a type variable itself, and not of a value that has that type."""
    return Group(step.TYPE_VARIABLE, [(name or "T", ""), bound]), f" {step.CLASS}"
