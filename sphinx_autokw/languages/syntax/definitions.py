"""The symbols, with their signatures and comments, of any language that has a `Grammar`."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from ...model.facts import Prose, Symbol
from ...model.kinds import FUNCTION_KINDS, VALUE_KINDS, SymbolKind
from ...text.comments import doc_comment
from ...text.lines import MAX_SIGNATURE, one_line
from .grammar import DefinitionNode, Grammar
from .tree import Tree

_HAVE_MEMBERS = (SymbolKind.CLASS, SymbolKind.ENUM, SymbolKind.NAMESPACE)
_ANNOTATIONS = ("attribute_item", "decorator")
_MAX_DEPTH = 40


class Definitions:
    """Finds the symbols of a file. It visits containers and the bodies of types, and nothing else."""

    def __init__(self, tree: Tree, grammar: Grammar) -> None:
        self.tree = tree
        self.grammar = grammar
        self.containers = {*grammar.containers.split(), "ERROR"}
        self.reserved = set(grammar.reserved.split())
        #: By `Symbol.offset`: where the definition ends.
        self.ends: dict[int, int] = {}

    def symbols(
        self, holder: Node, outer: DefinitionNode | None, lead: list[Node], depth: int
    ) -> Iterator[Symbol]:
        """The symbols in a node.

        `lead` is the comments and annotations above, which pass through wrappers such as `export`.
        """
        if depth > _MAX_DEPTH:
            return
        for node in holder.children:
            node_type = node.type
            if node_type.endswith("comment") or node_type in _ANNOTATIONS:
                lead = [*lead[-200:], node]
                continue
            if not node.is_named:
                lead = [] if node_type in ("{", "(") else lead
                continue
            if node_type in self.grammar.definitions:
                kind, label = self.grammar.definitions[node_type], self.grammar.labels.get(node_type, "")
                name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
                for found in self.grammar.refine(
                    self.tree, DefinitionNode(node, name, kind, label, outer, body)
                ):
                    yield from self._define(found, lead, depth)
            elif node_type in self.containers:
                yield from self.symbols(node, outer, lead, depth + 1)
            lead = []

    def _define(self, found: DefinitionNode, lead: list[Node], depth: int) -> Iterator[Symbol]:
        tree, outer = self.tree, found.outer
        name = found.title or tree.text_of(found.name)
        members = found.members or (found.body if found.kind in _HAVE_MEMBERS else None)
        if members and not found.name and not found.listed:
            yield from self.symbols(members, outer, [], depth + 1)
        if not found.name or name in ("", self.grammar.blank):
            return
        if tree.root.has_error and not self._is_certain(found, name):
            return
        parent = self.grammar.separator.join(filter(None, (outer.qualified if outer else "", found.owner)))
        found.qualified = f"{parent}{self.grammar.separator}{name}" if parent else name
        found.test_only = found.test_only or bool(outer and outer.test_only)
        if found.listed:
            annotations = (tree.text_of(node) for node in lead if node.type in _ANNOTATIONS)
            decorators = (text[2:-1] if text[0] == "#" else text[1:] for text in annotations)
            self.ends[found.name.start_byte] = found.node.end_byte
            yield Symbol(
                found.qualified,
                found.kind,
                tree.line(found.name),
                tree.lines.at(min(found.node.end_byte, len(tree.text)) - 1),
                parent,
                name,
                found.name.start_byte,
                found.label,
                self._signature(found, found.name),
                self._doc(found.node, lead) or (self.inner_doc(members) if members else None),
                bases=tuple(map(one_line, found.bases)),
                decorators=tuple(one_line(text, 120) for text in (*decorators, *found.decorators)),
                private=found.private,
                declaration=found.kind in FUNCTION_KINDS and not found.body,
                local=found.local,
                test_only=found.test_only,
            )
        if members:
            yield from self.symbols(members, found, [], depth + 1)

    def _is_certain(self, found: DefinitionNode, name: str) -> bool:
        """After a lost brace the parser nests things wrongly, so the indentation must agree with it."""
        if name in self.reserved:
            return False
        if found.name and (before := found.name.prev_sibling) and before.is_error:
            return False
        if found.node.has_error and found.kind in VALUE_KINDS:
            return False
        if found.outer:
            same_line = self.tree.line(found.node) == self.tree.line(found.outer.node)
            return same_line or self._indent(found.node) > self._indent(found.outer.node)
        # A group, such as Go's `const (...)`, indents what it holds.
        group = found.node
        while group.parent and not group.parent.has_error:
            group = group.parent
        return not self._indent(group)

    def _indent(self, node: Node) -> int:
        before = self.tree.before(node)
        return len(before) - len(before.lstrip())

    def _signature(self, found: DefinitionNode, name: Node) -> str:
        if found.signature is not None:
            text = found.signature
        elif found.kind in _HAVE_MEMBERS:
            parameters = found.node.child_by_field_name("type_parameters")
            text = one_line(self.tree.code(parameters), 100) if parameters else ""
        else:
            text = self.tree.code(found.node, name.end_byte, found.body and found.body.start_byte)
        text = text.rstrip(";, \t\n")
        is_callable = found.kind in FUNCTION_KINDS
        if not is_callable and "\n" in text.strip():
            # Line breaks may be what separates its parts.
            text = text[: text.index("\n", len(text) - len(text.lstrip()))].rstrip() + " …"
        signature = one_line(text.lstrip(), MAX_SIGNATURE if is_callable else 100)
        if text[:1].isspace():
            return f" {signature}"
        return signature

    def _doc(self, node: Node, lead: list[Node]) -> Prose | None:
        """The doc comment that ends just above a definition or its annotations."""
        tree = self.tree
        block: list[Node] = []
        below = node.start_byte
        for above in reversed(lead):
            text = tree.text_of(above)
            is_doc = self.grammar.doc.match(text) and not tree.before(above).strip()
            # JSDoc and Javadoc may stand a line apart, but at the very top that describes the file.
            reach = 2 if text.startswith("/**") and above.start_byte and not block else 1
            if tree.lines.at(below) - tree.lines.at(above.end_byte - 1) > reach or (block and not is_doc):
                break
            # Such a JSDoc comment declares a type of its own, and says nothing of what follows it.
            if text.lstrip("/* \n").startswith(("@typedef", "@callback", "@import")):
                break
            below = above.start_byte
            if is_doc:
                block.insert(0, above)
                if text.startswith("/*"):
                    break
        return self._prose(block)

    def inner_doc(self, holder: Node) -> Prose | None:
        """The comments in a file or module that describe it, such as Rust's `//!`."""
        pattern = self.grammar.inner_doc
        comments = (node for node in holder.children if node.type.endswith("comment")) if pattern else ()
        return self._prose([node for node in comments if pattern and pattern.match(self.tree.text_of(node))])

    def _prose(self, block: list[Node]) -> Prose | None:
        text = "\n".join(self.tree.text_of(node).rstrip("\n") for node in block)
        return doc_comment(text, self.tree.line(block[0]), self.grammar.doc_syntax) if block else None
