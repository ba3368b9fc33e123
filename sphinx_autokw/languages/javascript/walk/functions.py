"""Reads functions and methods: their parameters, `this` and results."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import ImportMark
from ...syntax import expressions
from ...syntax.expressions import (
    FUNCTION,
    UNKNOWN,
    Expression,
    Space,
    brief,
    built_in,
    defined,
    first,
    instance,
    parameter,
)
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import PROTOTYPE
from ..patterns import FUNCTION_VALUES, hoisted_names
from .destructuring import bind_pattern
from .jsdoc import RESULT, documented_types
from .state import ScriptWalk
from .types import bind_type_parameters, present

_MAX_RESULTS = 8

handles = Handlers[ScriptWalk]()


@handles("function_declaration", "generator_function_declaration", "function_signature")
def _on_function_declaration(walk: ScriptWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    function = visit_function(walk, node, name)
    if not walk.symbol_at(name):
        walk.bind(walk.tree.text_of(name), function)


@handles(
    "arrow_function",
    "function_expression",
    "generator_function",
    "function_type",
    "constructor_type",
    "call_signature",
    "construct_signature",
)
def _on_arrow_function(walk: ScriptWalk, node: Node) -> Expression:
    return visit_function(walk, node, None, walk.wanted_of(node))


@handles("method_definition", "method_signature", "abstract_method_signature")
def _on_method_definition(walk: ScriptWalk, node: Node) -> Expression:
    name = node.child_by_field_name("name")
    if name and name.type == "computed_property_name":
        walk.visit(name)
    return visit_function(walk, node, name)


def visit_function(
    walk: ScriptWalk, node: Node, name: Node | None, wanted: Expression = UNKNOWN
) -> Expression:
    """Visit a function. `name` is that of its symbol, and `wanted` the type its place asks for."""
    marks = walk.marks
    if ImportMark.LAZY not in marks and not _is_called_at_once(node):
        walk.marks = (*marks, ImportMark.LAZY)
    with walk.inside(name):
        if node.type in FUNCTION_VALUES and not walk.symbol_at(node.child_by_field_name("name")):
            walk.bind(walk.tree.field(node, "name"))
        if node.type != "arrow_function" and node.child_by_field_name("body"):
            walk.bind("this", _receiver(walk, node, name))
        variables = bind_type_parameters(walk, node)
        documented = documented_types(walk, node)
        written = parts(node.child_by_field_name("parameters")) or node.children_by_field_name("parameter")
        parameters = _visit_parameters(walk, written, wanted, documented)
        result = _visit_result(walk, node, documented.get(RESULT, UNKNOWN))
    walk.marks = marks
    walk.declare(
        name,
        type=result,
        type_parameters=variables,
        parameters=tuple(map(brief, parameters)),
        optional=sum(each.type == "optional_parameter" for each in written),
        variadic=bool(written) and walk.tree.text_of(written[-1]).startswith("..."),
        static=bool(children(node, "static")),
    )
    if children(node, "get"):
        return result
    return built_in(FUNCTION, result, *parameters)


def _receiver(walk: ScriptWalk, function: Node, name: Node | None) -> Expression:
    """What `this` is in a function that is no arrow."""
    options = function.parent if walk.receivers else None
    while options and options.type in ("object", "pair"):
        if options.id in walk.receivers:
            return walk.receivers[options.id]
        options = options.parent
    symbol = walk.symbol_at(name)
    is_in_class = function.parent is not None and function.parent.type == "class_body"
    if is_in_class and not children(function, "static"):
        return walk.local("this") or UNKNOWN
    if symbol is None:
        return UNKNOWN
    if not symbol.parent:
        # Before classes, a function in upper case made objects.
        is_maker = symbol.name[:1].isupper() and function.type == "function_declaration"
        return instance(defined(symbol.name, Space.TERM)) if is_maker else UNKNOWN
    if walk.open_class and symbol.parent == walk.open_class.name and not children(function, "static"):
        return walk.local("this") or UNKNOWN
    holder = expressions.name(symbol.parent, Space.TERM)
    if symbol.parent in walk.defined_names:
        holder = defined(symbol.parent, Space.TERM)
    is_on_prototype = walk.tree.text.endswith(f"{PROTOTYPE}.", 0, symbol.offset)
    return instance(holder) if is_on_prototype else holder


def _visit_parameters(
    walk: ScriptWalk, written: list[Node], wanted: Expression, documented: dict[str, Expression]
) -> list[Expression]:
    types: list[Expression] = []
    for node in written:
        pattern = node.child_by_field_name("pattern") or node.child_by_field_name("name") or node
        for decorator in children(node, "decorator"):
            walk.visit(decorator)
        meaning = walk.visit_field(node, "type")
        default = walk.visit_wanted(node.child_by_field_name("value"), meaning)
        if not node.child_by_field_name("type"):
            word = walk.tree.text_of(pattern.child_by_field_name("left") or pattern)
            meaning = first(documented.get(word, UNKNOWN), parameter(wanted, len(types)), default)
        bind_pattern(walk, pattern, meaning)
        if walk.symbol_at(pattern):
            # A parameter that is also a field.
            walk.bind(walk.tree.text_of(pattern), meaning)
        if pattern.type != "this":
            types.append(meaning)
    return types


def _visit_result(walk: ScriptWalk, node: Node, documented: Expression) -> Expression:
    """Visit a function's body. Its result is what it declares, else what it returns."""
    annotation = node.child_by_field_name("return_type") or node.child_by_field_name("type")
    declared = walk.visit(annotation) if annotation else documented
    body = node.child_by_field_name("body")
    returned: list[Expression] = []
    walk.results.append((declared, returned))
    if body and body.type == "statement_block":
        if walk.tree.text.find("var ", body.start_byte, body.end_byte) >= 0:
            for name in hoisted_names(body):
                if not walk.symbol_at(name):
                    walk.bind(walk.tree.text_of(name))
        walk.visit(body)
    elif body:
        returned.append(walk.visit_wanted(body, declared))
    walk.results.pop()
    if annotation or declared is not UNKNOWN:
        return declared
    if not returned or len(returned) > _MAX_RESULTS or children(node, "*"):
        return UNKNOWN
    if children(node, "async"):
        return built_in("Promise", present(returned))
    return present(returned)


@handles("return_statement")
def _on_return_statement(walk: ScriptWalk, node: Node) -> None:
    declared, returned = walk.results[-1] if walk.results else (UNKNOWN, [])
    returned.extend(walk.visit_wanted(value, declared) for value in parts(node))


def _is_called_at_once(function: Node) -> bool:
    if function.type not in FUNCTION_VALUES:
        return False
    holder = function.parent
    if holder and holder.type == "parenthesized_expression":
        function, holder = holder, holder.parent
    return holder is not None and holder.child_by_field_name("function") == function
