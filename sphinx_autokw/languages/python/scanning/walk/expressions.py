"""The walk over expressions."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator
from typing import Any

from .....model.kinds import Role
from .....text.tokens import Style
from ... import expressions as step
from ...expressions import NONE
from .. import implicit
from ..compounds import Choice, Display, Group, Lookup, Text, namespace_of
from ..literals import last_name, names_a_class, names_a_type
from ..parsing import cst
from ..records import Access, Mention
from ..scopes import Chain, Name, NameBinding, Scope, ScopeKind, extend, string_of
from .walker import Walker, visits

_NAME_STYLES = {name: Style.BUILTIN for name in dir(builtins) if name[0] != "_"}
_CONSTANTS = {"None": (NONE, ""), "True": None, "False": None}
_LAMBDA = step.UNBOUND + "callable", f" {step.INSTANCE}"
_PLAIN_STRING = re.compile(r"""(["'])([\w.:-]{1,200}|-[\w-]{1,40}/-[\w-]{1,40})\1""").fullmatch
#: `app.db` is likelier to be a file's name.
_DOTTED_PATH = re.compile(
    r"(?!\w+\.(?:db|log|json|ya?ml|toml|ini|cfg|conf|txt|csv|html|xml|py|js|css|sql|lock|pid)$)"
    r"[A-Za-z_]\w*(?:[.:][A-Za-z_]\w*)+"
).fullmatch


def walk_target(
    walker: Walker, target: cst.CSTNode, item_method: str = "__setitem__"
) -> list[tuple[cst.CSTNode, int]]:
    """Go over the left side of an assignment. Return its names and attributes, with their offsets."""
    if isinstance(target, cst.Name):
        return [(target, walker.cursor.word(target.value))]
    if isinstance(target, (cst.Tuple, cst.List)):
        return [
            found for element in target.elements for found in walk_target(walker, element.value, item_method)
        ]
    if isinstance(target, cst.Subscript):
        _subscript(walker, target, item_method)
        return []
    chain = walker.targets[id(target)] = walker.walk(target)
    walker.assign_role(chain, Role.WRITE)
    return [(target, walker.cursor.at - len(last_name(target)))]


def parameters_of(parameters: cst.Parameters) -> Iterator[cst.Param]:
    """All the parameters of a signature, in source order."""
    for group in (parameters.posonly_params, parameters.params, [parameters.star_arg]):
        yield from (parameter for parameter in group if isinstance(parameter, cst.Param))
    yield from parameters.kwonly_params
    if parameters.star_kwarg:
        yield parameters.star_kwarg


@visits("Name")
def visit_name(walker: Walker, node: cst.Name, style: Style | None = None) -> Chain | None:
    name = node.value
    if name in _CONSTANTS:
        walker.cursor.word(name, Style.CONSTANT)
        return _CONSTANTS[name]
    offset = walker.cursor.word(name, style or _NAME_STYLES.get(name))
    chain = Name(name, walker.scope, offset, walker.loops, walker.deferred), ""
    walker.found.mentions.append(Mention(chain, offset, len(name), walker.role, walker.owner))
    return chain


def _private_name(walker: Walker, name: str) -> str:
    """The step for a name with two leading underscores. In a class, Python prefixes the class's name."""
    if name == "__class__":
        return step.CLASS
    if name.endswith("__") or not walker.cls:
        return name
    return f"_{walker.cls.short_name.lstrip('_')}{name}"


@visits("Attribute")
def visit_attribute(walker: Walker, node: cst.Attribute, style: Style | None = None) -> Chain | None:
    name = node.attr.value
    root, steps = walker.walk(node.value) or (step.ANYTHING, "")
    offset = walker.cursor.word(name, style)
    chain = root, f"{steps} {_private_name(walker, name) if name[:2] == '__' else name}"
    walker.found.mentions.append(Mention(chain, offset, len(name), walker.role, walker.owner))
    return chain


@visits("Subscript")
def _subscript(walker: Walker, node: cst.Subscript, method: str = "__getitem__") -> Chain | None:
    target = walker.walk(node.value)
    if method == "__setitem__":
        walker.targets[id(node)] = target
    walker.imply(target, method)
    first = node.slice[0].slice
    if len(node.slice) > 1 or not isinstance(first, cst.Index):
        for element in node.slice:
            walker.walk(element.slice)
        if len(node.slice) > 1:
            return extend(target, step.ITEM)
        return extend(target, step.SLICE)
    key = walker.walk(first.value)
    if key or last_name(node.value) == "environ":
        argument = "", key, walker.cursor.at - 1
        walker.found.accesses.append(Access(target, last_name(node.value), method, [argument]))
    if target and (holder := namespace_of(*target)):
        return Lookup(holder, key), ""
    if target and target[1] == " modules" and last_name(first.value) == "__name__":
        return step.OWN_MODULE, ""
    if target and key and names_a_type(last_name(node.value)) and names_a_type(last_name(first.value)):
        return Group(step.GENERIC, [target, extend(key, step.INSTANCE)]), f" {step.CLASS}"
    if isinstance(first.value, cst.Integer) and len(first.value.value) == 1:
        return extend(target, f"[{first.value.value}]")
    return extend(target, step.ITEM)


@visits("Comparison")
def visit_comparison(walker: Walker, node: cst.Comparison) -> None:
    left = walker.walk(node.left)
    for comparison in node.comparisons:
        offset = walker.cursor.at - 1
        right = walker.walk(comparison.comparator)
        operator = type(comparison.operator)
        if operator in implicit.COMPARISONS:
            walker.imply(left, implicit.COMPARISONS[operator])
        elif operator in (cst.In, cst.NotIn):
            walker.imply(right, implicit.CONTAINS)
            if left or last_name(comparison.comparator) == "environ":
                owner = last_name(comparison.comparator)
                walker.found.accesses.append(Access(right, owner, "in", [("", left, offset)]))
        left = right


@visits("BinaryOperation")
def visit_binary_operation(walker: Walker, node: cst.BinaryOperation) -> Chain | None:
    operator = type(node.operator)
    left = walker.walk(node.left)
    walker.imply(left, implicit.BINARY[operator])
    right = walker.walk(node.right)
    # A number leaves the work to the other operand.
    if type(node.left) in (cst.Integer, cst.Float):
        walker.imply(right, implicit.REFLECTED[operator])
    if operator in (cst.Add, cst.Modulo) and (_is_text(left) or (operator is cst.Add and _is_text(right))):
        return Text(node), ""
    if operator is cst.Modulo and type(node.left) is cst.SimpleString:
        return Text(node), ""
    if operator is cst.Add and cst.List in (type(node.left), type(node.right)):
        return Display(step.SEQUENCE, [extend(left, step.ITERATE), extend(right, step.ITERATE)]), ""
    return None


def _is_text(chain: Chain | None) -> bool:
    return bool(string_of(chain)) or (chain is not None and type(chain[0]) is Text)


@visits("UnaryOperation")
def visit_unary_operation(walker: Walker, node: cst.UnaryOperation) -> None:
    operand = walker.walk(node.expression)
    if type(node.operator) in implicit.UNARY:
        walker.imply(operand, implicit.UNARY[type(node.operator)])


@visits("SimpleString")
def visit_simple_string(walker: Walker, node: cst.SimpleString) -> Chain | None:
    offset = walker.cursor.literal(node.value, Style.STRING)
    plain = _PLAIN_STRING(node.value)
    if not plain:
        return None
    if not walker.deferred and _DOTTED_PATH(plain[2]):
        walker.mention((step.PATH + plain[2], ""), offset + 1, len(plain[2]), Role.MENTION)
    return step.STRING + plain[2], ""


@visits("FormattedString", "TemplatedString")
def visit_formatted_string(walker: Walker, node: cst.FormattedString) -> Chain:
    walker.cursor.literal(node.start, Style.STRING)
    _string_parts(walker, node.parts)
    walker.cursor.string_part(node.end)
    return Text(node), ""


def _string_parts(walker: Walker, parts: Any) -> None:
    for part in parts:
        if not hasattr(part, "expression"):
            walker.cursor.string_part(part.value)
            continue
        walker.walk(part.expression)
        if part.format_spec:
            walker.cursor.literal(":")
            _string_parts(walker, part.format_spec)
        walker.cursor.literal("}")


@visits("Integer", "Float", "Imaginary")
def visit_number(walker: Walker, node: cst.Integer) -> None:
    walker.cursor.literal(node.value, Style.NUMBER)


@visits("Ellipsis")
def visit_ellipsis(walker: Walker, node: cst.Ellipsis) -> None:
    walker.cursor.literal("...")


@visits("BooleanOperation")
def visit_boolean_operation(walker: Walker, node: cst.BooleanOperation) -> Chain | None:
    walker.branches += 1
    left, right = walker.walk(node.left), walker.walk(node.right)
    if (left or right) and type(node.operator) is cst.Or:
        return Choice([left, right]), ""
    return None


@visits("IfExp")
def visit_if_exp(walker: Walker, node: cst.IfExp) -> Chain | None:
    walker.branches += 1
    body, _, orelse = walker.walk(node.body), walker.walk(node.test), walker.walk(node.orelse)
    if body or orelse:
        return Choice([body, orelse]), ""
    return None


@visits("Await")
def visit_await(walker: Walker, node: cst.Await) -> Chain | None:
    awaited = node.expression
    value = walker.walk(awaited)
    # The chain of a coroutine's call stands for its result already.
    if not isinstance(awaited, cst.Call) or names_a_class(last_name(awaited.func)):
        walker.imply(value, "__await__")
    return value


@visits("Yield")
def visit_yield(walker: Walker, node: cst.Yield) -> None:
    walker.cursor.word("yield", Style.KEYWORD)
    if isinstance(node.value, cst.From):
        value = extend(walker.walk(node.value.item), step.ITERATE)
    else:
        value = walker.walk(node.value)
    if walker.function:
        walker.function.yields.append(value)


@visits("NamedExpr")
def visit_named_expr(walker: Walker, node: cst.NamedExpr) -> Chain | None:
    walk_target(walker, node.target)
    value = walker.walk(node.value)
    scope = walker.scope
    while scope.kind is ScopeKind.COMPREHENSION and scope.parent:
        scope = scope.parent
    with walker.inside(scope):
        walker.bind_target(node.target, value)
    return value


@visits("Lambda")
def visit_lambda(walker: Walker, node: cst.Lambda) -> Chain | None:
    scope = Scope(ScopeKind.FUNCTION, walker.scope, walker.scope.name)
    walker.cursor.word("lambda", Style.KEYWORD)
    for parameter in parameters_of(node.params):
        walker.cursor.word(parameter.name.value)
        walker.walk(parameter.default)
        scope.bind(parameter.name.value, NameBinding(walker.cursor.at, walker.block, None))
    walker.cursor.literal(":")
    with walker.inside(scope):
        return extend(walker.walk(node.body), step.CALLABLE) or _LAMBDA
