"""Parts of a Java declaration that both its symbol and its walk need."""

from tree_sitter import Node

from ..syntax.tree import children, parts


def has_modifier(node: Node, word: str) -> bool:
    """Whether a declaration has a modifier such as `static`."""
    return any(children(modifiers, word) for modifiers in children(node, "modifiers"))


def base_nodes(node: Node) -> list[Node]:
    """The types that a class extends or implements."""
    clauses = children(node, "superclass", "super_interfaces", "extends_interfaces")
    return [each for clause in clauses for each in parts(next(iter(children(clause, "type_list")), clause))]
