"""Shapes of the tree that both the symbols and the walk need: patterns, declarations and aliases."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from ..syntax.tree import Tree, children, first_part, parts

FUNCTION_VALUES = ("arrow_function", "function_expression", "generator_function")
PATTERNS = ("object_pattern", "array_pattern")
_WRAPPERS = ("lexical_declaration", "variable_declaration", "ambient_declaration", "export_statement")
_NAMED = (
    *("variable_declarator", "function_declaration", "generator_function_declaration", "function_signature"),
    *("class_declaration", "abstract_class_declaration", "interface_declaration", "type_alias_declaration"),
    *("enum_declaration", "internal_module", "module"),
)
_CASTS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
_HOLD_STATEMENTS = ("_statement", "_block", "_clause", "switch_body", "switch_case", "switch_default")


def pattern_names(pattern: Node | None) -> Iterator[Node]:
    """The names that a pattern binds."""
    pending = [pattern]
    while pending:
        node = pending.pop()
        if node is None:
            continue
        if node.type in ("identifier", "type_identifier", "shorthand_property_identifier_pattern"):
            yield node
        elif node.type in (*PATTERNS, "rest_pattern"):
            pending.extend(reversed(parts(node)))
        elif node.type.endswith("_pattern"):
            pending.append(node.child_by_field_name("value") or node.child_by_field_name("left"))


def declared_names(statement: Node) -> Iterator[Node]:
    """The names that a statement declares."""
    if statement.type in _NAMED:
        yield from pattern_names(statement.child_by_field_name("name"))
    elif statement.type in _WRAPPERS:
        for each in statement.named_children:
            yield from declared_names(each)


def hoisted_names(body: Node) -> Iterator[Node]:
    """The names of all `var` declarations in a function, but not in the functions inside it."""
    pending = [body]
    while pending:
        node = pending.pop()
        if node.type == "variable_declaration":
            yield from declared_names(node)
        elif node.type.endswith(_HOLD_STATEMENTS) and node.type != "expression_statement":
            pending.extend(node.named_children)


def is_import(tree: Tree, value: Node | None) -> bool:
    """Whether an expression is `require(...)` or `await import(...)`, or a member of one."""
    while value and value.type in ("member_expression", "await_expression", "parenthesized_expression"):
        value = first_part(value)
    return value is not None and tree.field(value, "function") in ("require", "import")


def unwrapped(node: Node | None) -> Node | None:
    """An expression without the parentheses and casts around it."""
    while node and node.type in _CASTS:
        node = first_part(node)
    return node


def assigned_value(value: Node) -> Node:
    """The value at the end of a chain of assignments: `c` in `a = b = c`."""
    while value.type == "assignment_expression":
        value = value.children[-1]
    return value


def component_in(tree: Tree, value: Node) -> Node:
    """The function in React's `forwardRef(() => …)` or `memo(() => …)`, or else the value itself."""
    inner = value
    while inner.type == "call_expression" and called_word(tree, inner) in ("forwardRef", "memo"):
        inner = next(iter(arguments_of(inner)), inner.children[0])
    return inner if inner.type in FUNCTION_VALUES else value


def operands_of(node: Node) -> list[Node]:
    """The parts of a union or an intersection, which the parser nests."""
    found, pending = [], [node]
    while pending:
        each = pending.pop()
        if each.type == node.type:
            pending.extend(reversed(parts(each)))
        else:
            found.append(each)
    return found


def object_type_of(aliased: Node | None) -> Node | None:
    """The braces that give an alias members of its own: in `{...}`, or in `A & {...}`."""
    if aliased is None or aliased.type not in ("object_type", "intersection_type"):
        return None
    operands = operands_of(aliased) if aliased.type == "intersection_type" else [aliased]
    found = [each for each in operands if each.type == "object_type"]
    if len(found) == 1 and not children(found[0], "index_signature", "call_signature"):
        return found[0]
    return None


def string_of(tree: Tree, node: Node | None) -> str | None:
    """The text between the quotes of a string that has no computed part."""
    if node is None or node.type not in ("string", "template_string"):
        return None
    return None if children(node, "template_substitution") else tree.text_of(node)[1:-1]


def arguments_of(call: Node | None) -> list[Node]:
    """The arguments of a call or of `new`."""
    return parts(call.child_by_field_name("arguments")) if call else []


def called_word(tree: Tree, call: Node) -> str:
    """The last word of what is called or constructed: `c` in `a.b.c()`."""
    callee = call.child_by_field_name("function") or call.child_by_field_name("constructor")
    if callee and callee.type == "member_expression":
        return tree.field(callee, "property")
    return tree.text_of(callee) if callee and callee.type == "identifier" else ""


def parameters_of(function: Node) -> list[Node]:
    """The name or pattern of each of a function's parameters."""
    written = parts(function.child_by_field_name("parameters")) or function.children_by_field_name(
        "parameter"
    )
    return [each.child_by_field_name("pattern") or each for each in written]


def returned_by(function: Node) -> Node | None:
    """The body of an arrow, or else what the last statement of a function returns."""
    body = function.child_by_field_name("body")
    if body is None or body.type != "statement_block":
        return unwrapped(body)
    return next(
        (unwrapped(first_part(each)) for each in parts(body)[-1:] if each.type == "return_statement"), None
    )


def entries_of(tree: Tree, literal: Node | None) -> Iterator[tuple[str, Node]]:
    """Each key of an object literal, with its value. Any other node has none."""
    for each in parts(literal) if literal and literal.type == "object" else ():
        key, value = each.child_by_field_name("key"), each.child_by_field_name("value")
        if key and value:
            yield tree.text_of(key).strip("'\""), value
        elif each.type == "shorthand_property_identifier":
            yield tree.text_of(each), each
