"""The walk over expressions."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator
from typing import Any

from ....model.kinds import KeywordKind, Role
from ....text.tokens import Style
from .. import expressions as step
from . import implicit
from .keywords import UPPER_KEY
from .literals import last_name
from .parsing import cst
from .scopes import NONE, Chain, Choice, Name, NameBinding, Scope, ScopeKind, extend
from .sightings import Access, Mention
from .walk_base import BaseWalker

_NAME_STYLES = {name: Style.BUILTIN for name in dir(builtins) if name[0] != "_"}
_CONSTANTS = {"None": (NONE, ""), "True": None, "False": None}
_PLAIN_STRING = re.compile(r"""(["'])([\w.:-]{1,200}|-[\w-]{1,40}/-[\w-]{1,40})\1""").fullmatch
_DOTTED_PATH = re.compile(r"[A-Za-z_]\w*(?:[.:][A-Za-z_]\w*)+").fullmatch


def names_a_class(name: str) -> bool:
    """Whether a name is spelled as a class's is. It saves asking of every call what only a class has."""
    return name == "cls" or name.lstrip("_")[:1].isupper()


def string_of(chain: Chain | None) -> str:
    """The text of a chain that is a plain string literal."""
    if chain and isinstance(chain[0], str) and chain[0][0] == step.STRING and not chain[1]:
        return chain[0][1:]
    return ""


class ExpressionWalker(BaseWalker):
    """The visits of all expressions but calls."""

    def pass_target(
        self, target: cst.CSTNode, item_method: str = "__setitem__"
    ) -> list[tuple[cst.CSTNode, int]]:
        """Go over the left side of an assignment. Return its names and attributes, with their offsets."""
        if isinstance(target, cst.Name):
            return [(target, self.cursor.word(target.value))]
        if isinstance(target, (cst.Tuple, cst.List)):
            return [
                found for element in target.elements for found in self.pass_target(element.value, item_method)
            ]
        if isinstance(target, cst.Subscript):
            self.visit_Subscript(target, item_method)
            return []
        self.assign_role(self.walk(target), Role.WRITE)
        return [(target, self.cursor.at - len(last_name(target)))]

    def parameters(self, parameters: cst.Parameters) -> Iterator[cst.Param]:
        for group in (parameters.posonly_params, parameters.params, [parameters.star_arg]):
            yield from (parameter for parameter in group if isinstance(parameter, cst.Param))
        yield from parameters.kwonly_params
        if parameters.star_kwarg:
            yield parameters.star_kwarg

    def visit_Name(self, node: cst.Name, style: Style | None = None) -> Chain | None:
        name = node.value
        if name in _CONSTANTS:
            self.cursor.word(name, Style.CONSTANT)
            return _CONSTANTS[name]
        offset = self.cursor.word(name, style or _NAME_STYLES.get(name))
        chain = Name(name, self.scope, offset, self.loops, self.deferred), ""
        self.found.mentions.append(Mention(chain, offset, len(name), self.role, self.owner))
        return chain

    def visit_Attribute(self, node: cst.Attribute, style: Style | None = None) -> Chain | None:
        name = node.attr.value
        owner = self.walk(node.value)
        offset = self.cursor.word(name, style)
        if owner is None:
            return None
        chain = owner[0], f"{owner[1]} {name}"
        self.found.mentions.append(Mention(chain, offset, len(name), self.role, self.owner))
        return chain

    def visit_Subscript(self, node: cst.Subscript, method: str = "__getitem__") -> Chain | None:
        target = self.walk(node.value)
        self.imply(target, method)
        first = node.slice[0].slice
        if len(node.slice) > 1 or not isinstance(first, cst.Index):
            for element in node.slice:
                self.walk(element.slice)
            return None
        key = self.walk(first.value)
        if key or last_name(node.value) == "environ":
            argument = "", key, self.cursor.at - 1
            self.found.accesses.append(Access(target, last_name(node.value), method, [argument]))
        return extend(target, step.ITEM)

    def visit_Comparison(self, node: cst.Comparison) -> None:
        left = self.walk(node.left)
        for comparison in node.comparisons:
            offset = self.cursor.at - 1
            right = self.walk(comparison.comparator)
            operator = type(comparison.operator)
            if operator in implicit.COMPARISONS:
                self.imply(left, implicit.COMPARISONS[operator])
            elif operator in (cst.In, cst.NotIn):
                self.imply(right, implicit.CONTAINS)
                if left or last_name(comparison.comparator) == "environ":
                    owner = last_name(comparison.comparator)
                    self.found.accesses.append(Access(right, owner, "in", [("", left, offset)]))
            left = right

    def visit_BinaryOperation(self, node: cst.BinaryOperation) -> None:
        operator = type(node.operator)
        self.imply(self.walk(node.left), implicit.BINARY[operator])
        right = self.walk(node.right)
        # A number leaves the work to the other operand.
        if type(node.left) in (cst.Integer, cst.Float):
            self.imply(right, implicit.REFLECTED[operator])

    def visit_UnaryOperation(self, node: cst.UnaryOperation) -> None:
        operand = self.walk(node.expression)
        if type(node.operator) in implicit.UNARY:
            self.imply(operand, implicit.UNARY[type(node.operator)])

    def visit_SimpleString(self, node: cst.SimpleString) -> Chain | None:
        offset = self.cursor.literal(node.value, Style.STRING)
        plain = _PLAIN_STRING(node.value)
        if not plain:
            return None
        if not self.deferred and _DOTTED_PATH(plain[2]):
            self.mention((step.PATH + plain[2], ""), offset + 1, len(plain[2]), Role.MENTION)
        return step.STRING + plain[2], ""

    def visit_FormattedString(self, node: cst.FormattedString) -> None:
        self.cursor.literal(node.start, Style.STRING)
        self._string_parts(node.parts)
        self.cursor.string_part(node.end)

    visit_TemplatedString = visit_FormattedString

    def _string_parts(self, parts: Any) -> None:
        for part in parts:
            if not hasattr(part, "expression"):
                self.cursor.string_part(part.value)
                continue
            self.walk(part.expression)
            if part.format_spec:
                self.cursor.literal(":")
                self._string_parts(part.format_spec)
            self.cursor.literal("}")

    def visit_Integer(self, node: cst.Integer) -> None:
        self.cursor.literal(node.value, Style.NUMBER)

    visit_Float = visit_Imaginary = visit_Integer

    def visit_Ellipsis(self, node: cst.Ellipsis) -> None:
        self.cursor.literal("...")

    def visit_Dict(self, node: cst.Dict | cst.Set) -> None:
        for element in node.elements:
            key = string_of(self.walk(getattr(element, "key", None)))
            if UPPER_KEY(key):
                self.found.keywords.append((key, KeywordKind.KEY, self.cursor.at - 1))
            self.walk(element.value)
        # Inside an f-string, the next brace must be the one that ends the field.
        self.cursor.literal("}")

    visit_Set = visit_Dict

    def visit_BooleanOperation(self, node: cst.BooleanOperation) -> Chain | None:
        self.branches += 1
        left, right = self.walk(node.left), self.walk(node.right)
        if left and right and type(node.operator) is cst.Or:
            return Choice(left, right), ""
        return None

    def visit_IfExp(self, node: cst.IfExp) -> Chain | None:
        self.branches += 1
        body, _, orelse = self.walk(node.body), self.walk(node.test), self.walk(node.orelse)
        if body and orelse:
            return Choice(body, orelse), ""
        return None

    def visit_Await(self, node: cst.Await) -> Chain | None:
        awaited = node.expression
        value = self.walk(awaited)
        # The chain of a coroutine's call stands for its result already.
        if not isinstance(awaited, cst.Call) or names_a_class(last_name(awaited.func)):
            self.imply(value, "__await__")
        return value

    def visit_Yield(self, node: cst.Yield) -> None:
        self.cursor.word("yield", Style.KEYWORD)
        value = self.walk(node.value)
        if self.function:
            self.function.yields.append(value)

    def visit_NamedExpr(self, node: cst.NamedExpr) -> Chain | None:
        self.pass_target(node.target)
        value = self.walk(node.value)
        scope = self.scope
        while scope.kind is ScopeKind.COMPREHENSION and scope.parent:
            scope = scope.parent
        with self.inside(scope):
            self.bind_target(node.target, value)
        return value

    def visit_Lambda(self, node: cst.Lambda) -> None:
        scope = Scope(ScopeKind.FUNCTION, self.scope, self.scope.name)
        self.cursor.word("lambda", Style.KEYWORD)
        for parameter in self.parameters(node.params):
            self.cursor.word(parameter.name.value)
            self.walk(parameter.default)
            scope.bind(parameter.name.value, NameBinding(self.cursor.at, self.block, None))
        self.cursor.literal(":")
        with self.inside(scope):
            self.walk(node.body)

    def visit_ListComp(self, node: Any) -> None:
        outer = self.scope
        scope = Scope(ScopeKind.COMPREHENSION, outer, outer.name)
        with self.inside(scope):
            for name in ("elt", "key", "value"):
                self.walk(getattr(node, name, None))
            clause = node.for_in
            while clause:
                self.branches += 1 + len(clause.ifs)
                self.pass_target(clause.target)
                with self.inside(outer if clause is node.for_in else scope):
                    items = self.walk(clause.iter)
                self.bind_target(clause.target, self.iterate(items, clause.asynchronous is not None))
                for condition in clause.ifs:
                    self.walk(condition.test)
                clause = clause.inner_for_in
        if hasattr(node, "rbrace"):
            self.cursor.literal("}")

    visit_GeneratorExp = visit_SetComp = visit_DictComp = visit_StarredDictComp = visit_ListComp
