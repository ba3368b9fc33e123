"""The walk over classes, functions and docstrings."""

from __future__ import annotations

from collections.abc import Sequence

from ....model.kinds import Role, SymbolKind
from ....text.lines import one_line
from ....text.tokens import Style
from .. import expressions as step
from .annotations import returns_its_receiver, walk_annotation
from .literals import dotted_name, last_name, text_of
from .parsing import cst
from .scopes import Block, Chain, NameBinding, Scope, ScopeKind, extend
from .sightings import PendingSymbol
from .testing import parametrized, request
from .walk_assignments import AssignmentWalker

_IMPLICIT_CLASS_METHODS = {"__new__", "__init_subclass__", "__class_getitem__"}


class Walker(AssignmentWalker):
    """The whole walk. Call `walk` with a module, then read `found`."""

    def visit_Module(self, node: cst.Module) -> None:
        self.found.docstring = self._docstring(node)
        self.suite(node)
        self.cursor.finish()

    def _docstring(self, body: cst.BaseSuite | cst.Module) -> tuple[str, int] | None:
        first = next(iter(body.body), None)
        if isinstance(first, cst.SimpleStatementLine):
            first = first.body[0]
        if not isinstance(first, cst.Expr) or not isinstance(
            first.value, (cst.SimpleString, cst.ConcatenatedString)
        ):
            return None
        opening = first.value.left if isinstance(first.value, cst.ConcatenatedString) else first.value
        offset = self.cursor.text.find(getattr(opening, "value", ""), self.cursor.at)
        return text_of(first.value), offset

    def _open(
        self, node: cst.ClassDef | cst.FunctionDef, kind: SymbolKind, style: Style
    ) -> tuple[PendingSymbol, Scope]:
        """Walk a definition up to its name. Return it, and the scope of its signature."""
        self.owner = self.scope.qualify(node.name.value)
        decorators = [self._decorator(decorator.decorator) for decorator in node.decorators]
        definition = self._define(kind, node.name.value, self.cursor.word(node.name.value, style), self.scope)
        definition.decorators, definition.node = decorators, node
        definition.parametrized = parametrized(decorator.decorator for decorator in node.decorators)
        if self.scope.kind is ScopeKind.CLASS:
            definition.parametrized += self._defined[self.scope.name].parametrized
        return definition, self._type_parameters(node.type_parameters)

    def _decorator(self, node: cst.BaseExpression) -> tuple[str, Chain | None]:
        target = node.func if isinstance(node, cst.Call) else node
        if isinstance(target, cst.Name):
            chain = self.visit_Name(target, Style.DECORATOR)
        elif isinstance(target, cst.Attribute):
            chain = self.visit_Attribute(target, Style.DECORATOR)
        else:
            chain = self.walk(target)
        self.assign_role(chain, Role.DECORATE)
        if isinstance(node, cst.Call):
            self.call(node, chain)
        else:
            self.run(chain, last_name(node))
        return dotted_name(target), chain

    def _body(self, definition: PendingSymbol, body: cst.BaseSuite, scope: Scope) -> None:
        start = definition.offset + len(definition.short_name)
        definition.signature = one_line(self.cursor.code(start, self.cursor.next_colon()).strip())
        definition.docstring = self._docstring(body)
        outer = self.branches, self.loops, self.block, self._body_block
        self.branches, self.loops, self.block = 0, (), Block(self.cursor.at)
        self._body_block = self.block
        with self.inside(scope):
            self.suite(body)
        definition.complexity += self.branches
        definition.end = self.cursor.statement_end()
        if scope.kind is ScopeKind.FUNCTION:
            # What it binds through `global` or `nonlocal` is not sure to have run.
            self.block.end = self.cursor.at
        self.branches, self.loops, self.block, self._body_block = outer
        self._assigned = None
        self.owner = self.scope.name
        self.bind(definition.short_name, (step.SYMBOL + definition.name, ""), direct=True)

    def visit_ClassDef(self, node: cst.ClassDef) -> None:
        definition, signature_scope = self._open(node, SymbolKind.CLASS, Style.CLASS)
        with self.inside(signature_scope):
            for argument in (*node.bases, *node.keywords):
                if argument.keyword:
                    self._class_keyword(definition, argument.keyword.value, argument.value)
                else:
                    self._base(definition, argument.value)
        self._body(definition, node.body, Scope(ScopeKind.CLASS, signature_scope, definition.name))

    def _class_keyword(self, cls: PendingSymbol, keyword: str, value: cst.BaseExpression) -> None:
        self.cursor.word(keyword)
        chain = self.walk(value)
        if last_name(value) == "ABCMeta":
            self.found.findings.append(("abstract-class", cls.offset))
        elif keyword == "metaclass":
            cls.values.append(chain)

    def _base(self, cls: PendingSymbol, base: cst.BaseExpression) -> None:
        type_arguments: Sequence[cst.SubscriptElement] = ()
        if isinstance(base, cst.Subscript):
            type_arguments, base = base.slice, base.value
        chain = self.walk(base)
        self.assign_role(chain, Role.INHERIT)
        for element in type_arguments:
            walk_annotation(self, getattr(element.slice, "value", element.slice))
        written = dotted_name(base) or "…"
        if isinstance(base, cst.Call):
            written += "(…)"
        cls.bases.append((written, chain))

    def visit_FunctionDef(self, node: cst.FunctionDef) -> None:
        branches, owner = self.branches, self.scope
        is_method = owner.kind is ScopeKind.CLASS
        kind = SymbolKind.METHOD if is_method else SymbolKind.FUNCTION
        definition, signature_scope = self._open(node, kind, Style.FUNCTION)
        definition.is_async = node.asynchronous is not None
        scope = Scope(ScopeKind.FUNCTION, signature_scope, definition.name)
        with self.inside(signature_scope):
            for parameter in self.parameters(node.params):
                self._parameter(definition, parameter, scope)
            if node.returns:
                definition.annotation = walk_annotation(self, node.returns.annotation) or ("", "")
                if (
                    is_method
                    and returns_its_receiver(node, owner.name)
                    and not definition.decorated("staticmethod")
                ):
                    definition.annotation = step.RECEIVER, ""
        outer = self.function, self._receiver
        self.function, self.branches = definition, branches
        if is_method:
            self._receiver = None
            if definition.parameters and not definition.decorated("staticmethod", "classmethod"):
                self._receiver = next(iter(definition.parameters)), owner
        self._body(definition, node.body, scope)
        self.function, self._receiver = outer

    def _parameter(self, function: PendingSymbol, parameter: cst.Param, scope: Scope) -> None:
        name = parameter.name.value
        offset = self.cursor.word(name)
        declared = None
        if parameter.annotation:
            declared = walk_annotation(self, parameter.annotation.annotation)
        self.walk(parameter.default)
        value: Chain | None = None
        if parameter.star == "*":
            value = extend(declared, step.SEQUENCE)
        elif parameter.star:
            value = extend(declared, step.MAPPING)
        elif (
            function.kind == SymbolKind.METHOD
            and not function.parameters
            and not function.decorated("staticmethod")
        ):
            value = step.SYMBOL + function.scope.name, ""
            if not function.decorated("classmethod") and function.short_name not in _IMPLICIT_CLASS_METHODS:
                value = extend(value, step.INSTANCE)
        else:
            if declared:
                scope.annotations[name] = declared
            if not parameter.default and not function.local and name not in function.parametrized:
                function.requests.append((name, offset))
                if function.short_name.startswith("test") or function.decorated("fixture"):
                    value = request(function, name), ""
        function.parameters[name] = offset
        scope.bind(name, NameBinding(self.cursor.at, Block(self.cursor.at), value))
