"""What the arguments of a file's calls stand for: definitions, strings, and the values of variables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .....model.kinds import CODE_KINDS
from .....model.wiring import Computed, Template
from .....text.lines import Lines, one_line
from ... import expressions as step
from ..literals import dotted_name, keyword_of, last_name, positional, text_of
from ..parsing import cst
from ..records import Access, PendingSymbol, WalkResult
from ..scopes import Name, Scope, ScopeKind, expression_of

#: Variables may be defined by each other.
_MAX_HOPS = 4
_FORMAT_FIELD = re.compile(r"\{[^{}]*\}").split
_PERCENT_FIELD = re.compile(r"%(?:\(\w+\))?[sdir]").split
#: They leave a text as it is, but for its language or its indentation.
_TEXT_WRAPPERS = ("_", "__", "gettext", "gettext_lazy", "dedent", "cleandoc")


class Place(NamedTuple):
    """Where a name is looked up."""

    scope: Scope
    offset: int


class Call(NamedTuple):
    """A call that has arguments, or that makes or runs a parser."""

    node: cst.Call
    access: Access
    place: Place

    @property
    def action(self) -> str:
        """The last name of what is called."""
        return self.access.action

    @property
    def receiver(self) -> cst.BaseExpression | None:
        """What it is a method of."""
        return self.node.func.value if isinstance(self.node.func, cst.Attribute) else None

    @property
    def callee(self) -> str:
        """The dotted name of what is called, if that is imported."""
        return step.dotted(expression_of(self.access.target))


def argument(call: cst.Call, position: int, *keywords: str) -> cst.BaseExpression | None:
    """What a call passes at a position, or else by one of these keywords."""
    given = positional(call)
    if position < len(given):
        return given[position]
    return keyword(call, *keywords)


def keyword(call: cst.Call, *keywords: str) -> cst.BaseExpression | None:
    """What a call passes by the first of these keywords that it has."""
    return next(filter(None, (keyword_of(call, name) for name in keywords)), None)


def statements(body: cst.CSTNode) -> Iterator[cst.CSTNode]:
    """The simple statements of a module or a function, also those in its branches and loops."""
    pending = [body]
    while pending:
        node = pending.pop()
        if not hasattr(node, "body"):
            yield node
        elif not isinstance(node, (cst.FunctionDef, cst.ClassDef)):
            for name in ("finalbody", "orelse", "handlers", "body"):
                inner = getattr(node, name, None) or ()
                pending += reversed(inner) if isinstance(inner, (list, tuple)) else (inner,)


def assignment(statement: cst.CSTNode) -> tuple[str, cst.BaseExpression] | None:
    """The name and the value of `name = value`."""
    target = getattr(statement, "target", None) if isinstance(statement, cst.AnnAssign) else None
    if isinstance(statement, cst.Assign):
        target = statement.targets[0].target
    value = getattr(statement, "value", None)
    return (target.value, value) if isinstance(target, cst.Name) and value else None


class Code:
    """One walked file, as the readers of frameworks ask about it."""

    def __init__(self, module: cst.Module, scope: Scope, found: WalkResult, text: str, lines: Lines) -> None:
        self.module, self.scope, self.found, self.text, self.lines = module, scope, found, text, lines
        #: The top-level packages that it imports.
        self.packages = {each.name.partition(".")[0] for each in found.imports}
        self._assigned: dict[str, dict[str, list[cst.BaseExpression]]] = {}
        self._by_action: dict[str, list[Access]] = {}
        for access in found.accesses:
            if access.call:
                self._by_action.setdefault(access.action, []).append(access)

    @cached_property
    def definitions(self) -> dict[str, PendingSymbol]:
        """By qualified name: the first of that name."""
        return {each.name: each for each in reversed(self.found.definitions)}

    @cached_property
    def _by_node(self) -> dict[int, Access]:
        return {id(access.call): access for access in self.found.accesses if access.call}

    @property
    def actions(self) -> list[str]:
        """The last names of all that it calls with arguments."""
        return list(self._by_action)

    def calls(self, *actions: str) -> list[Call]:
        """The calls of these names, in the order of the text."""
        found = [access for action in actions for access in self._by_action.get(action, ())]
        found.sort(key=lambda access: access.offset)
        return [Call(access.call, access, self._place(access)) for access in found if access.call]

    def call_at(self, node: cst.CSTNode | None) -> Call | None:
        """The call that a node is."""
        access = self._by_node.get(id(node))
        return Call(access.call, access, self._place(access)) if access and access.call else None

    def _place(self, access: Access) -> Place:
        return Place(access.scope or self.scope, access.offset)

    def line(self, call: Call) -> int:
        """The line of the name that is called."""
        return self.lines.at(call.access.offset)

    def function_around(self, call: Call) -> PendingSymbol | None:
        """The class or function that a call stands in or decorates."""
        owner = self.definitions.get(call.access.within)
        return owner if owner and owner.kind in CODE_KINDS else None

    def decorators(self) -> Iterator[tuple[PendingSymbol, cst.BaseExpression]]:
        """Each decorator of the file, with what it decorates."""
        for definition in self.found.definitions:
            if definition.decorators:
                for decorator in getattr(definition.node, "decorators", ()):
                    yield definition, decorator.decorator

    def expression(self, node: cst.CSTNode | None, place: Place) -> str:
        """The expression of a name, and of its attributes and calls. Empty for anything else."""
        steps = ""
        while isinstance(node, (cst.Attribute, cst.Call)):
            if isinstance(node, cst.Attribute):
                steps, node = f" {node.attr.value}{steps}", node.value
            else:
                node, steps = node.func, f" {step.CALL}{steps}"
        if not isinstance(node, cst.Name):
            return ""
        return expression_of((Name(node.value, place.scope, place.offset, (), False), steps))

    def own_name(self, node: cst.CSTNode | None, place: Place) -> str:
        """The qualified name of a variable or a definition of this file, be it a local one."""
        scope = _function_with(node.value, place.scope) if isinstance(node, cst.Name) else None
        if scope and node and not scope.bindings[last_name(node)][0].direct:
            return scope.qualify(last_name(node))
        expression = self.expression(node, place)
        name = expression[1:].replace(f" {step.INSTANCE} ", ".").replace(" ", ".")
        return name if expression.startswith(step.SYMBOL) and name in self.definitions else ""

    def value(self, node: cst.CSTNode | None, place: Place) -> tuple[cst.CSTNode | None, Place]:
        """What a variable of this file was given, and where. Anything else stands for itself."""
        for _ in range(_MAX_HOPS):
            given = self._given(node, place) if isinstance(node, (cst.Name, cst.Attribute)) else None
            if given is None:
                break
            node, place = given
        return node, place

    def _given(self, node: cst.CSTNode, place: Place) -> tuple[cst.CSTNode, Place] | None:
        variable = self.definitions.get(self.own_name(node, place))
        if variable and variable.kind not in CODE_KINDS and variable.node and len(variable.values) == 1:
            return variable.node, Place(variable.scope, variable.offset)
        name = node.value if isinstance(node, cst.Name) else ""
        scope = _function_with(name, place.scope)
        if not scope:
            return None
        values = self._assigned_in(scope.name).get(name, [])
        earlier = [binding for binding in scope.bindings[name] if binding.offset <= place.offset]
        # A parameter, a loop or an unpacking binds it too, if these differ.
        if not earlier or len(values) != len(scope.bindings[name]):
            return None
        return values[len(earlier) - 1], Place(scope, earlier[-1].offset - 1)

    def _assigned_in(self, function: str) -> dict[str, list[cst.BaseExpression]]:
        """By local variable: the values that it is given, in order."""
        if function not in self._assigned:
            values = self._assigned[function] = {}
            body = getattr(getattr(self.definitions.get(function), "node", None), "body", None)
            for name, value in filter(None, map(assignment, statements(body) if body else ())):
                values.setdefault(name, []).append(value)
        return self._assigned[function]

    def string(self, node: cst.CSTNode | None, place: Place) -> str:
        """A string that is known in full from this file."""
        parts = self.template(node, place)
        return parts[0] if len(parts) == 1 and isinstance(parts[0], str) else ""

    def prose(self, node: cst.CSTNode | None, place: Place) -> str:
        """A help text on one line, with an ellipsis for each part that is computed."""
        while isinstance(node, cst.Call) and last_name(node.func) in _TEXT_WRAPPERS:
            node = argument(node, 0)
        parts = self.template(node, place)
        if not any(isinstance(part, str) for part in parts):
            return ""
        return one_line(
            " ".join("".join(part if isinstance(part, str) else "…" for part in parts).split()), 300
        )

    def template(self, node: cst.CSTNode | None, place: Place) -> Template:
        """A string in the parts that the code joins."""
        parts: list[str | Computed] = []
        for part in self._parts(node, place, _MAX_HOPS) if node else ():
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            elif part:
                parts.append(part)
        return tuple(parts)

    def _parts(self, node: cst.CSTNode, place: Place, hops: int) -> Iterator[str | Computed]:
        pending = [node]
        while pending:
            match node := pending.pop():
                case cst.SimpleString():
                    yield text_of(node)
                case cst.FormattedStringText():
                    yield node.value.replace("{{", "{").replace("}}", "}").replace("\\\n", "")
                case cst.FormattedStringExpression():
                    pending.append(node.expression)
                case cst.FormattedString():
                    pending += reversed(node.parts)
                case cst.ConcatenatedString() | cst.BinaryOperation(operator=cst.Add()):
                    pending += node.right, node.left
                case cst.BinaryOperation(operator=cst.Modulo()) if text_of(node.left):
                    yield from _with_fields(_PERCENT_FIELD(text_of(node.left)))
                case cst.Call(func=cst.Attribute(attr=cst.Name(value="format"), value=text)) if text_of(text):
                    yield from _with_fields(_FORMAT_FIELD(text_of(text)))
                case _:
                    yield from self._named_part(node, place, hops)

    def _named_part(self, node: cst.CSTNode, place: Place, hops: int) -> Iterator[str | Computed]:
        value, there = self.value(node, place)
        if hops and value and value is not node:
            parts = list(self._parts(value, there, hops - 1))
            if any(isinstance(part, str) for part in parts):
                yield from parts
                return
        is_name = isinstance(node, (cst.Name, cst.Attribute))
        yield Computed(dotted_name(node) or "…", self.expression(node, place) if is_name else "")


def _with_fields(texts: list[str]) -> Iterator[str | Computed]:
    yield texts[0]
    for text in texts[1:]:
        yield from (Computed("…"), text)


def _function_with(name: str, start: Scope) -> Scope | None:
    """The scope of the nearest function that binds a name."""
    scope: Scope | None = start
    while scope and not (scope.kind is ScopeKind.FUNCTION and name in scope.bindings):
        scope = scope.parent
    return scope
