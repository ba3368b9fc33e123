"""The part of the walk that reads functions and test blocks."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from tree_sitter import Node

from ...model.facts import Symbol
from ...model.kinds import ImportMark, SymbolKind
from ..syntax.expressions import FUNCTION, UNKNOWN, Expression, brief, built_in, first, parameter
from ..syntax.tree import Tree, children, first_part, parts
from .jsdoc import RESULT, documented_types
from .library import SUITE, TEST, TITLE_SEPARATOR
from .patterns import FUNCTION_VALUES, hoisted_names
from .statements import ScriptStatementWalk
from .types import present

_TEST_BLOCK = re.compile(
    r"(?:(?P<suite>[xf]?describe|suite|context|test\.describe)|[xf]?it|x?test|specify)"
    r"(?:\.(?:only|skip|todo|concurrent|sequential|serial|parallel|failing|fails))*"
    r"(?:\.(?:each|for|skipIf|runIf)\s*[(`<].*)?",
    re.DOTALL,
)
_MAX_TITLE = 200
_MAX_RESULTS = 8


class ScriptFunctionWalk(ScriptStatementWalk, ABC):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        #: For each open function: the type that it declares for its result, and what it has returned.
        self._results: list[tuple[Expression, list[Expression]]] = []
        self._suite = ""
        self._functions = {symbol.name for symbol in symbols if symbol.kind is SymbolKind.FUNCTION}

    def on_function_declaration(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        function = self.visit_function(node, name)
        if not self.symbol_at(name):
            self.bind(self.tree.text_of(name), function)

    on_generator_function_declaration = on_function_signature = on_function_declaration

    def on_arrow_function(self, node: Node) -> Expression:
        return self.visit_function(node, None, self.wanted_of(node))

    on_function_expression = on_generator_function = on_arrow_function
    on_function_type = on_constructor_type = on_call_signature = on_construct_signature = on_arrow_function

    def visit_function(self, node: Node, name: Node | None, wanted: Expression = UNKNOWN) -> Expression:
        marks = self.marks
        if ImportMark.LAZY not in marks and not _is_called_at_once(node):
            self.marks = (*marks, ImportMark.LAZY)
        with self.inside(name):
            if node.type in FUNCTION_VALUES and not self.symbol_at(node.child_by_field_name("name")):
                self.bind(self.tree.field(node, "name"))
            if node.type != "arrow_function" and node.child_by_field_name("body"):
                self.bind("this", self.receiver(node, name))
            variables = self.bind_type_parameters(node)
            documented = documented_types(self, node)
            written = parts(node.child_by_field_name("parameters")) or node.children_by_field_name(
                "parameter"
            )
            parameters = self._visit_parameters(written, wanted, documented)
            result = self._visit_result(node, documented.get(RESULT, UNKNOWN))
        self.marks = marks
        self.declare(
            name,
            type=result,
            type_parameters=variables,
            parameters=tuple(map(brief, parameters)),
            optional=sum(each.type == "optional_parameter" for each in written),
            variadic=bool(written) and self.tree.text_of(written[-1]).startswith("..."),
            static=bool(children(node, "static")),
        )
        if children(node, "get"):
            return result
        return built_in(FUNCTION, result, *parameters)

    @abstractmethod
    def receiver(self, function: Node, name: Node | None) -> Expression:
        """What `this` is in a function that is no arrow."""

    def _visit_parameters(
        self, written: list[Node], wanted: Expression, documented: dict[str, Expression]
    ) -> list[Expression]:
        types: list[Expression] = []
        for node in written:
            pattern = node.child_by_field_name("pattern") or node.child_by_field_name("name") or node
            for decorator in children(node, "decorator"):
                self.visit(decorator)
            meaning = self.visit_field(node, "type")
            default = self.visit_wanted(node.child_by_field_name("value"), meaning)
            if not node.child_by_field_name("type"):
                word = self.tree.text_of(pattern.child_by_field_name("left") or pattern)
                meaning = first(documented.get(word, UNKNOWN), parameter(wanted, len(types)), default)
            self.bind_pattern(pattern, meaning)
            if self.symbol_at(pattern):
                # A parameter that is also a field.
                self.bind(self.tree.text_of(pattern), meaning)
            if pattern.type != "this":
                types.append(meaning)
        return types

    def _visit_result(self, node: Node, documented: Expression) -> Expression:
        """Visit a function's body. Its result is what it declares, else what it returns."""
        annotation = node.child_by_field_name("return_type") or node.child_by_field_name("type")
        declared = self.visit(annotation) if annotation else documented
        body = node.child_by_field_name("body")
        returned: list[Expression] = []
        self._results.append((declared, returned))
        if body and body.type == "statement_block":
            if self.tree.text.find("var ", body.start_byte, body.end_byte) >= 0:
                for name in hoisted_names(body):
                    if not self.symbol_at(name):
                        self.bind(self.tree.text_of(name))
            self.visit(body)
        elif body:
            returned.append(self.visit_wanted(body, declared))
        self._results.pop()
        if annotation or declared is not UNKNOWN:
            return declared
        if not returned or len(returned) > _MAX_RESULTS or children(node, "*"):
            return UNKNOWN
        if children(node, "async"):
            return built_in("Promise", present(returned))
        return present(returned)

    def on_return_statement(self, node: Node) -> None:
        declared, returned = self._results[-1] if self._results else (UNKNOWN, [])
        returned.extend(self.visit_wanted(value, declared) for value in parts(node))

    def _is_own_function(self, word: str) -> bool:
        """Whether a name such as `test` is the file's own, and not that of a test runner."""
        if word in self._functions:
            return True
        return self.local(word) is UNKNOWN and "import.meta.vitest" not in self.tree.text

    def visit_test_block(self, node: Node) -> bool:
        function = node.child_by_field_name("function")
        block = function and _TEST_BLOCK.fullmatch(self.tree.text, function.start_byte, function.end_byte)
        arguments = parts(node.child_by_field_name("arguments")) if block else []
        if not block or not any(each.type in FUNCTION_VALUES for each in arguments[1:]):
            return False
        title, name = self.tree.text_of(arguments[0])[1:-1], first_part(arguments[0])
        is_titled = arguments[0].type in ("string", "template_string") and "\n" not in title
        if name is None or not is_titled or len(title) > _MAX_TITLE or self.symbol_at(name):
            return False
        if self._is_own_function(re.split(r"\W", block[0])[0]):
            return False
        kind, label = (SymbolKind.NAMESPACE, SUITE) if block["suite"] else (SymbolKind.FUNCTION, TEST)
        suite, qualified = self._suite, TITLE_SEPARATOR.join(filter(None, (self._suite, title)))
        if qualified in self.defined_names:
            qualified = f"{qualified} ({label})"
        lines = self.tree.line(name), self.tree.lines.at(node.end_byte - 1)
        self.add_symbol(
            Symbol(qualified, kind, *lines, suite, title, name.start_byte, label, local=True, test_only=True)
        )
        self._suite = qualified
        with self.inside(name):
            for each in (function, *arguments):
                self.visit(each)
        self._suite = suite
        return True


def _is_called_at_once(function: Node) -> bool:
    if function.type not in FUNCTION_VALUES:
        return False
    holder = function.parent
    if holder and holder.type == "parenthesized_expression":
        function, holder = holder, holder.parent
    return holder is not None and holder.child_by_field_name("function") == function
