"""The walk over classes, functions, assignments and docstrings."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence

import libcst as cst
from libcst.helpers import get_full_name_for_node

from ...model.kinds import Role, SymbolKind
from ...text.lines import one_line
from ...text.tokens import Style
from . import expressions as step
from . import implicit
from .annotations import last_name, walk_annotation
from .scopes import NONE, Binding, Block, Chain, Scope, extend
from .sightings import Definition
from .walk_statements import StatementWalker

_MAX_VALUE = 90
_SECRET = re.compile("secret|passw|token|credential|api_?key|private_?key", re.IGNORECASE).search
_TYPE_MAKERS = {"TypeVar", "ParamSpec", "TypeVarTuple", "NewType"}
_IMPLICIT_CLASS_METHODS = {"__new__", "__init_subclass__", "__class_getitem__"}
_CONSTRUCTORS = {"__init__", "__post_init__", "__attrs_post_init__", "setUp", "asyncSetUp", "setup_method"}


class Walker(StatementWalker):
    """The whole walk. Call `walk` with a module, then read `found`."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        #: The first definition of each qualified name.
        self._defined: dict[str, Definition] = {}
        #: What methods give to attributes that are not defined yet.
        self._early_values: dict[str, list[Chain | None]] = {}
        #: Inside a method: what it calls `self`, and its class.
        self._receiver: tuple[str, Scope] | None = None
        #: The variable that a string in the next statement would document.
        self._assigned: Definition | None = None

    def visit_Module(self, node: cst.Module) -> None:
        self.found.docstring = self._docstring(node)
        self.suite(node)
        self.cursor.finish()

    def visit_Expr(self, node: cst.Expr) -> None:
        variable, self._assigned = self._assigned, None
        if not isinstance(node.value, cst.SimpleString):
            self.walk(node.value)
            if isinstance(node.value, cst.Call) and isinstance(node.value.func, cst.Attribute):
                self._change_exports(node.value.func, [argument.value for argument in node.value.args])
            return
        follows = variable is not None and variable.end >= self.cursor.at
        offset = self.cursor.literal(node.value.value, Style.DOCSTRING)
        if variable and follows and self.lines.at(offset) <= self.lines.at(variable.end) + 2:
            variable.docstring = _string_value(node.value), offset

    def _docstring(self, body: cst.BaseSuite | cst.Module) -> tuple[str, int] | None:
        first = body.body[0] if body.body else None
        if isinstance(first, cst.SimpleStatementLine):
            first = first.body[0]
        if not isinstance(first, cst.Expr) or not isinstance(
            first.value, (cst.SimpleString, cst.ConcatenatedString)
        ):
            return None
        opening = first.value.left if isinstance(first.value, cst.ConcatenatedString) else first.value
        offset = self.cursor.text.find(getattr(opening, "value", ""), self.cursor.at)
        return _string_value(first.value), offset

    def _define(self, kind: str, name: str, offset: int, scope: Scope) -> Definition:
        definition = Definition(kind, f"{scope.name}.{name}".removeprefix("."), name, scope, offset)
        owner = self._defined.get(scope.name)
        definition.local = bool(owner and (owner.local or owner.kind != SymbolKind.CLASS))
        self.found.definitions.append(definition)
        self._defined.setdefault(definition.name, definition)
        return definition

    def _open(
        self, node: cst.ClassDef | cst.FunctionDef, kind: str, style: Style
    ) -> tuple[Definition, Scope]:
        """Walk a definition up to its name. Return it, and the scope of its signature."""
        self.owner = f"{self.scope.name}.{node.name.value}".removeprefix(".")
        decorators = [self._decorator(decorator.decorator) for decorator in node.decorators]
        definition = self._define(kind, node.name.value, self.cursor.word(node.name.value, style), self.scope)
        definition.decorators = decorators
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
        return get_full_name_for_node(target) or "", chain

    def _type_parameters(self, parameters: cst.TypeParameters | None) -> Scope:
        if parameters is None:
            return self.scope
        with self.inside(scope := Scope("types", self.scope, self.scope.name)):
            for parameter in parameters.params:
                self.pass_target(parameter.param.name)
                self.bind_target(parameter.param.name)
                for annotation in (getattr(parameter.param, "bound", None), parameter.default):
                    if annotation:
                        walk_annotation(self, annotation)
        return scope

    def _body(self, definition: Definition, body: cst.BaseSuite, scope: Scope) -> None:
        start = definition.offset + len(definition.short_name)
        definition.signature = one_line(self.cursor.code(start, self.cursor.next_colon()).strip())
        definition.docstring = self._docstring(body)
        outer = self.branches, self.loops, self.block
        self.branches, self.loops, self.block = 0, (), Block(self.cursor.at)
        with self.inside(scope):
            self.suite(body)
        definition.complexity += self.branches
        definition.end = self.cursor.statement_end()
        if scope.kind == "function":
            # What it binds through `global` or `nonlocal` is not sure to have run.
            self.block.end = self.cursor.at
        self.branches, self.loops, self.block = outer
        self._assigned = None
        self.owner = self.scope.name
        self.bind(definition.short_name, (step.SYMBOL + definition.name, ""), direct=True)

    def visit_ClassDef(self, node: cst.ClassDef) -> None:
        definition, signature_scope = self._open(node, "class", Style.CLASS)
        with self.inside(signature_scope):
            for argument in (*node.bases, *node.keywords):
                if argument.keyword:
                    self.cursor.word(argument.keyword.value)
                base = argument.value
                generic = base if isinstance(base, cst.Subscript) else None
                chain = self.walk(generic.value if generic else base)
                if not argument.keyword:
                    self.assign_role(chain, Role.INHERIT)
                for element in generic.slice if generic else ():
                    walk_annotation(self, getattr(element.slice, "value", element.slice))
                if not argument.keyword:
                    written = (get_full_name_for_node(base) or "…") + "(…)" * isinstance(base, cst.Call)
                    definition.bases.append((written, chain))
                elif last_name(base) == "ABCMeta":
                    self.found.findings.append(("abstract-class", definition.offset))
                elif argument.keyword.value == "metaclass":
                    definition.values.append(chain)
        self._body(definition, node.body, Scope("class", signature_scope, definition.name))

    def visit_FunctionDef(self, node: cst.FunctionDef) -> None:
        branches, owner = self.branches, self.scope
        is_method = owner.kind == "class"
        definition, signature_scope = self._open(node, "method" if is_method else "function", Style.FUNCTION)
        definition.is_async = node.asynchronous is not None
        scope = Scope("function", signature_scope, definition.name)
        with self.inside(signature_scope):
            for parameter in self.parameters(node.params):
                self._parameter(definition, parameter, scope)
            if node.returns:
                definition.annotation = walk_annotation(self, node.returns.annotation) or ("", "")
        outer = self.function, self._receiver
        self.function, self.branches = definition, branches
        if is_method:
            has_self = definition.parameters and not definition.decorated("staticmethod", "classmethod")
            self._receiver = (definition.parameters[0], owner) if has_self else None
        self._body(definition, node.body, scope)
        self.function, self._receiver = outer

    def _parameter(self, function: Definition, parameter: cst.Param, scope: Scope) -> None:
        name = parameter.name.value
        self.cursor.word(name)
        declared = walk_annotation(self, parameter.annotation.annotation) if parameter.annotation else None
        self.walk(parameter.default)
        value: Chain | None = None
        if parameter.star:
            value = extend(declared, step.SEQUENCE if parameter.star == "*" else step.MAPPING)
        elif (
            function.kind == SymbolKind.METHOD
            and not function.parameters
            and not function.decorated("staticmethod")
        ):
            value = step.SYMBOL + function.scope.name, ""
            if not function.decorated("classmethod") and function.short_name not in _IMPLICIT_CLASS_METHODS:
                value = extend(value, step.INSTANCE)
        elif declared:
            scope.annotations[name] = declared
        elif not parameter.default and (
            function.short_name.startswith("test") or function.decorated("fixture")
        ):
            given = function.decorated("parametrize") and name in self._parametrized(function)
            if not given and name != function.short_name:
                value = step.FIXTURE + f"{function.scope.name}.{name}", ""
        function.parameters.append(name)
        scope.bind(name, Binding(self.cursor.at, Block(self.cursor.at), value))

    def _parametrized(self, function: Definition) -> list[str]:
        """The words that open the `parametrize` decorators just above a test."""
        text = self.cursor.text
        start = max(text.rfind("def ", 0, text.rfind("def ", 0, function.offset)), 0)
        opening = re.findall(
            r"""parametrize\(\s*([\[(]?(?:\s*["'][\w, ]+["'],?)+)""", text[start : function.offset]
        )
        return re.findall(r"\w+", " ".join(opening))

    def visit_Assign(self, node: cst.Assign) -> None:
        targets = [found for target in node.targets for found in self.pass_target(target.target)]
        values = self._assigned_values([target.target for target in node.targets], node.value)
        for target, offset in targets:
            variable = self._assign(target, offset, values.get(id(target)))
            if variable and len(targets) == 1:
                self._describe(variable)
                if isinstance(node.value, cst.Call) and last_name(node.value.func) in _TYPE_MAKERS:
                    variable.kind = "type"
        first = node.targets[0].target
        self._export(first, [node.value])
        stored = node.value.value if isinstance(node.value, cst.Name) else ""
        if self.function and stored in self.function.parameters and isinstance(first, cst.Subscript):
            self.function.registers_at = self.cursor.at - 1

    def _assigned_values(
        self, targets: list[cst.BaseAssignTargetExpression], value: cst.BaseExpression
    ) -> dict[int, Chain | None]:
        """Walk the right side of an assignment. Return what each target gets, by its node's id."""
        first = targets[0]
        if len(targets) == 1 and (pairs := _pairs(first, value)):
            values = {}
            for target, part in pairs:
                self._own(target)
                values[id(target)] = self.walk(part)
        else:
            self._own(first)
            values = dict.fromkeys(map(id, targets), self.walk(value))
        self.owner = self.scope.name
        return values

    def _own(self, target: cst.CSTNode) -> None:
        """Make a variable of a module or a class the owner of what is walked next."""
        self.owner = self.scope.name
        while isinstance(target, (cst.Tuple, cst.List)) and target.elements:
            target = target.elements[0].value
        if isinstance(target, cst.Name) and self.scope.kind != "function":
            self.owner = f"{self.scope.name}.{target.value}".removeprefix(".")

    def visit_AnnAssign(self, node: cst.AnnAssign) -> None:
        targets = self.pass_target(node.target)
        self._own(node.target)
        declared = walk_annotation(self, node.annotation.annotation)
        is_alias = last_name(node.annotation.annotation) == "TypeAlias"
        if is_alias and node.value:
            declared, value = walk_annotation(self, node.value), None
        else:
            value = self.walk(node.value)
        self.owner = self.scope.name
        for target, offset in targets:
            if isinstance(target, cst.Name) and self.scope.kind == "function" and declared:
                self.scope.annotations[target.value] = declared
            if variable := self._assign(target, offset, value, declared):
                self._describe(variable)
                variable.kind = "type" if is_alias else variable.kind
        self._export(node.target, [node.value])

    def visit_AugAssign(self, node: cst.AugAssign) -> None:
        target = self.walk(node.target)
        self.assign_role(target, Role.WRITE)
        self.imply(target, implicit.IN_PLACE[type(node.operator)])
        self._own(node.target)
        self.walk(node.value)
        self.owner = self.scope.name
        if self.scope.kind == "function" and last_name(node.target) not in self.scope.borrowed:
            self.bind_target(node.target)
        self._export(node.target, [node.value])

    def visit_TypeAlias(self, node: cst.TypeAlias) -> None:
        self.cursor.word("type", Style.KEYWORD)
        offset = self.cursor.word(node.name.value)
        self._own(node.name)
        with self.inside(self._type_parameters(node.type_parameters)):
            declared = walk_annotation(self, node.value)
        self.owner = self.scope.name
        if variable := self._assign(node.name, offset, None, declared):
            self._describe(variable)
            variable.kind = "type"

    def _assign(
        self, target: cst.CSTNode, offset: int, value: Chain | None, declared: Chain | None = None
    ) -> Definition | None:
        """Bind one name or attribute. Return the variable, if this is what defines it."""
        name, scope = last_name(target), self.scope
        if isinstance(target, cst.Attribute):
            if not (self._receiver and self.function and last_name(target.value) == self._receiver[0]):
                return None
            scope = self._receiver[1]
            if self.function.short_name not in _CONSTRUCTORS and f"{scope.name}.{name}" not in self._defined:
                self._early_values.setdefault(f"{scope.name}.{name}", []).append(value)
                return None
        elif scope.kind == "function":
            owner = scope.borrowed.get(name)
            if owner is not self.module or name not in self._defined:
                self.bind(name, value)
                return None
            scope = self.module
        known = self._defined.get(f"{scope.name}.{name}".removeprefix("."))
        variable = known or self._define("constant" if name.isupper() else "variable", name, offset, scope)
        if variable.kind in (SymbolKind.CONSTANT, SymbolKind.VARIABLE, SymbolKind.TYPE):
            variable.values += (value, *self._early_values.pop(variable.name, ()))
            variable.annotation = variable.annotation or declared
        if isinstance(target, cst.Name) and scope is self.scope:
            binding = Binding(
                self.cursor.at, self.block, (step.SYMBOL + variable.name, ""), True, value == (NONE, "")
            )
            scope.bind(name, binding)
        if known:
            if isinstance(target, cst.Name):
                self.mention((step.SYMBOL + known.name, ""), offset, len(name), Role.WRITE)
            return None
        variable.end = self.cursor.statement_end()
        return variable

    def _describe(self, variable: Definition) -> None:
        self._assigned = variable
        written = self.cursor.code(variable.offset + len(variable.short_name), variable.end)
        if not (_SECRET(variable.short_name) and re.search("[\"']", written)):
            signature = one_line(written.strip(), _MAX_VALUE)
            variable.signature = " " + signature if signature.startswith("=") else signature

    def _change_exports(self, method: cst.Attribute, values: Sequence[cst.CSTNode]) -> None:
        if method.attr.value in ("append", "extend"):
            self._export(method.value, values)
        elif method.attr.value == "remove" and last_name(method.value) == "__all__" and self.found.exports:
            removed = [_string_value(value) for value in values if isinstance(value, cst.SimpleString)]
            self.found.exports = [name for name in self.found.exports if name not in removed]

    def _export(self, target: cst.CSTNode, values: Sequence[cst.CSTNode | None]) -> None:
        """Follow `__all__`. One that is partly computed counts as absent."""
        if (
            last_name(target) != "__all__"
            or self.scope is not self.module
            or not isinstance(target, cst.Name)
        ):
            return
        exports = self.found.exports = self.found.exports or []
        for value in values:
            if isinstance(value, (cst.List, cst.Tuple)):
                self._export(target, [element.value for element in value.elements])
                exports = self.found.exports
            elif isinstance(value, cst.BinaryOperation):
                self._export(target, [value.left, value.right])
                exports = self.found.exports
            elif value is not None:
                exports.append(_string_value(value) if isinstance(value, cst.SimpleString) else "*")


def _pairs(target: cst.CSTNode, value: cst.CSTNode) -> list[tuple[cst.CSTNode, cst.CSTNode]]:
    """Each target of `a, b = x, y` with its value."""
    if not isinstance(target, (cst.Tuple, cst.List)) or not isinstance(value, (cst.Tuple, cst.List)):
        return []
    if len(target.elements) != len(value.elements):
        return []
    if any(isinstance(element, cst.StarredElement) for element in (*target.elements, *value.elements)):
        return []
    return [(left.value, right.value) for left, right in zip(target.elements, value.elements, strict=True)]


def _string_value(node: cst.SimpleString | cst.ConcatenatedString) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            value = node.evaluated_value
    except (SyntaxError, ValueError, TypeError, cst.CSTLogicError):
        return ""
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""
