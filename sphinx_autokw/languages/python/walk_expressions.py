"""The walk over expressions. Each visit returns the chain that its node stands for, if any.

libcst's own visitors rebuild every node and enter all whitespace. Going by the table of fields
below is several times faster.
"""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import libcst as cst

from ...model.kinds import Role
from ...text.tokens import Style
from . import expressions as step
from . import implicit
from .annotations import last_name, walk_annotation
from .cursor import Cursor
from .scopes import NONE, Binding, Block, Chain, Choice, Name, Scope, extend
from .sightings import Access, Definition, Mention, Sightings

#: The children of nodes that mean nothing of themselves, in source order. A node that is neither
#: here nor has a `visit_` method is walked by libcst's slower `children`.
_FIELDS: dict[type, tuple[str, ...]] = {
    cst.Arg: ("value",),
    cst.ConcatenatedString: ("left", "right"),
    cst.Element: ("value",),
    cst.Expr: ("value",),
    cst.Index: ("value",),
    cst.List: ("elements",),
    cst.Slice: ("lower", "upper", "step"),
    cst.StarredElement: ("value",),
    cst.SubscriptElement: ("slice",),
    cst.Tuple: ("elements",),
}
_NAME_STYLES = {name: Style.BUILTIN for name in dir(builtins) if name[0] != "_"}
_CONSTANTS = {"None": (NONE, ""), "True": None, "False": None}
_PLAIN_STRING = re.compile(r"""(["'])([\w.:-]{1,80}|-[\w-]{1,40}/-[\w-]{1,40})\1""").fullmatch
_SETTING = re.compile(r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+").fullmatch


def string_of(chain: Chain | None) -> str:
    """The text of a chain that is a plain string literal."""
    if chain and isinstance(chain[0], str) and chain[0][0] == step.STRING and not chain[1]:
        return chain[0][1:]
    return ""


def names_a_class(name: str) -> bool:
    """Whether a name is spelled as a class's is. It saves asking of every call what only a class has."""
    return name == "cls" or name.lstrip("_")[:1].isupper()


class ExpressionWalker:
    """The state of the walk, and the visits of all expressions."""

    def __init__(self, text: str) -> None:
        self.cursor = Cursor(text)
        self.found = Sightings()
        self.module = self.scope = Scope("module", None)
        self.block = Block(0)
        self.loops: tuple[Block, ...] = ()
        self.deferred = False
        #: The role of a name that is not called or assigned, and the definition that owns it.
        self.role = Role.READ
        self.owner = ""
        #: The function whose body is being walked, and the branches counted in it so far.
        self.function: Definition | None = None
        self.branches = 0
        #: The `isinstance` tests that must hold for the condition being walked to be true.
        self.narrowings: list[tuple[str, Chain | None]] = []
        self._visits: dict[type, Callable[[Any], Chain | None]] = {}

    def walk(self, node: cst.CSTNode | None) -> Chain | None:
        kind = type(node)
        visit = self._visits.get(kind)
        if visit is None:
            fallback = self._visit_fields if kind in _FIELDS else self._visit_children
            visit = self._visits[kind] = getattr(self, f"visit_{kind.__name__}", fallback)
        return visit(node)

    def _visit_fields(self, node: Any) -> None:
        for name in _FIELDS[type(node)]:
            child = getattr(node, name)
            if isinstance(child, (tuple, list)):
                for element in child:
                    self.walk(element)
            else:
                self.walk(child)

    def _visit_children(self, node: cst.CSTNode | None) -> None:
        if node is not None:
            for child in node.children:
                self.walk(child)

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def mention(self, chain: Chain, offset: int, length: int, role: Role) -> None:
        self.found.mentions.append(Mention(chain, offset, length, role, self.owner))

    def assign_role(self, chain: Chain | None, role: Role) -> None:
        """Say what is done with the name that has just been walked."""
        if self.found.mentions and self.found.mentions[-1].chain is chain:
            self.found.mentions[-1].role = role

    def imply(self, chain: Chain | None, *methods: str) -> None:
        """Note that the syntax here calls these special methods of a value."""
        if chain:
            for method in methods:
                special = chain[0], f"{chain[1]} {step.SPECIAL}{method}"
                self.mention(special, self.cursor.at - 1, 0, Role.CALL)

    def iterate(self, items: Chain | None, is_async: bool = False) -> Chain | None:
        """Note a loop over a value, and return an item of it."""
        start, advance = "__iter__", "__next__"
        if is_async:
            start, advance = "__aiter__", "__anext__"
        self.imply(items, start, f"{start} {step.CALL} {step.SPECIAL}{advance}")
        return extend(items, step.ITERATE)

    def bind(self, name: str, value: Chain | None, direct: bool = False) -> None:
        self.scope.bind(name, Binding(self.cursor.at, self.block, value, direct, value == (NONE, "")))

    def bind_target(self, target: cst.CSTNode, value: Chain | None = None) -> None:
        """Bind the names of a target that `pass_target` has gone over."""
        if isinstance(target, cst.Name):
            self.bind(target.value, value)
        elif isinstance(target, (cst.Tuple, cst.List)):
            for element in target.elements:
                self.bind_target(element.value)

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
        chain = extend(self.walk(node.value), name)
        offset = self.cursor.word(name, style)
        if chain:
            self.found.mentions.append(Mention(chain, offset, len(name), self.role, self.owner))
        return chain

    def visit_Call(self, node: cst.Call) -> Chain | None:
        target = self.walk(node.func)
        self.assign_role(target, Role.CALL)
        return self.call(node, target)

    def run(self, target: Chain | None, name: str) -> None:
        """Note the call of a value that has just been walked, and whose last name is `name`."""
        if not target:
            return
        offset = self.cursor.at - max(len(name), 1)
        self.found.calls.append((target, offset))
        self.mention((target[0], f"{target[1]} {step.RUN}"), offset, 0, Role.CALL)
        if names_a_class(name):
            self.mention((target[0], f"{target[1]} {step.NEW}"), offset, 0, Role.CALL)

    def call(self, node: cst.Call, target: Chain | None) -> Chain | None:
        """Walk the arguments of a call whose target has been walked."""
        action = last_name(node.func)
        self.run(target, action)
        if action == "cast" and len(node.args) == 2 and not node.args[0].keyword and self._is_typing(node):
            declared = walk_annotation(self, node.args[0].value)
            self._arguments(node.args[1:])
            return declared
        narrowings, self.narrowings = self.narrowings, []
        if names_a_class(action):
            arguments = self._arguments(node.args, target)
        else:
            arguments = self._arguments(node.args)
        self.narrowings = narrowings
        if arguments:
            owner = last_name(node.func.value) if isinstance(node.func, cst.Attribute) else ""
            if action == "getattr":
                owner, arguments = last_name(node.args[0].value), arguments[1:]
            self.found.accesses.append(Access(target, owner, action, arguments))
        if isinstance(node.func, cst.Name):
            if action in implicit.BUILTINS and arguments and action not in self.module.bindings:
                self.imply(arguments[0][1], implicit.BUILTINS[action])
            if action == "super":
                return extend(arguments[0][1] if arguments else self._enclosing_class(), step.SUPER)
            if action == "isinstance" and len(arguments) == 2 and isinstance(node.args[0].value, cst.Name):
                narrowings.append((node.args[0].value.value, extend(arguments[1][1], step.INSTANCE)))
        return extend(target, step.CALL)

    def _is_typing(self, node: cst.Call) -> bool:
        function = node.func
        root = last_name(function.value if isinstance(function, cst.Attribute) else function)
        bindings = self.module.bindings.get(root)
        return bool(bindings and bindings[0].value and str(bindings[0].value[0]).startswith("<typing"))

    def _arguments(self, arguments: Any, made: Chain | None = None) -> list[tuple[str, Chain | None, int]]:
        found = []
        for argument in arguments:
            keyword = ""
            if argument.keyword:
                keyword = argument.keyword.value
                self.field(made, keyword, Role.WRITE)
            value = argument.value
            # Options are often named in a list: `Option(["-e", "--env-file"])`.
            for item in value.elements if type(value) is cst.List else (argument,):
                chain = self.walk(item.value)
                found.append(
                    (keyword, chain if item is argument or string_of(chain) else None, self.cursor.at - 1)
                )
        return found

    def field(self, cls: Chain | None, keyword: str, role: Role) -> None:
        """Pass a keyword that may name a field of a class."""
        offset = self.cursor.word(keyword)
        if cls:
            self.mention((cls[0], f"{cls[1]} {step.FIELD}{keyword}"), offset, len(keyword), role)

    def _enclosing_class(self) -> Chain | None:
        scope: Scope | None = self.scope
        while scope and scope.kind != "class":
            scope = scope.parent
        return (step.SYMBOL + scope.name, "") if scope else None

    def visit_Subscript(self, node: cst.Subscript, method: str = "__getitem__") -> Chain | None:
        target = self.walk(node.value)
        self.imply(target, method)
        first = node.slice[0].slice
        if len(node.slice) > 1 or not isinstance(first, cst.Index):
            for element in node.slice:
                self.walk(element.slice)
            return None
        if key := self.walk(first.value):
            argument = "", key, self.cursor.at - 1
            self.found.accesses.append(Access(target, last_name(node.value), method, [argument]))
        return extend(target, step.ITEM)

    def visit_Comparison(self, node: cst.Comparison) -> None:
        left = self.walk(node.left)
        offset = self.cursor.at - 1
        for comparison in node.comparisons:
            right = self.walk(comparison.comparator)
            operator = type(comparison.operator)
            if operator in implicit.COMPARISONS:
                self.imply(left, implicit.COMPARISONS[operator])
            elif operator in (cst.In, cst.NotIn):
                self.imply(right, implicit.CONTAINS)
                if left:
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
        self.cursor.literal(node.value, Style.STRING)
        plain = _PLAIN_STRING(node.value)
        return (step.STRING + plain[2], "") if plain else None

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
            if isinstance(element, cst.DictElement) and _SETTING(key := string_of(self.walk(element.key))):
                self.found.keywords.append((key, "key", self.cursor.at - 1))
            self.walk(element.value)
        # Inside an f-string, the next brace must be the one that ends the field.
        self.cursor.literal("}")

    visit_Set = visit_Dict

    def visit_BooleanOperation(self, node: cst.BooleanOperation) -> Chain | None:
        self.branches += 1
        left, right = self.walk(node.left), self.walk(node.right)
        return (Choice(left, right), "") if left and right and type(node.operator) is cst.Or else None

    def visit_IfExp(self, node: cst.IfExp) -> Chain | None:
        self.branches += 1
        body, _, orelse = self.walk(node.body), self.walk(node.test), self.walk(node.orelse)
        return (Choice(body, orelse), "") if body and orelse else None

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
        while scope.kind == "comprehension" and scope.parent:
            scope = scope.parent
        with self.inside(scope):
            self.bind_target(node.target, value)
        return value

    def visit_Lambda(self, node: cst.Lambda) -> None:
        scope = Scope("function", self.scope, self.scope.name)
        self.cursor.word("lambda", Style.KEYWORD)
        for parameter in self.parameters(node.params):
            self.cursor.word(parameter.name.value)
            self.walk(parameter.default)
            scope.bind(parameter.name.value, Binding(self.cursor.at, self.block, None))
        self.cursor.literal(":")
        with self.inside(scope):
            self.walk(node.body)

    def visit_ListComp(self, node: Any) -> None:
        outer = self.scope
        scope = Scope("comprehension", outer, outer.name)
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
