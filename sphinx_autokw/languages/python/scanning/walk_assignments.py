"""The walk over assignments, and the variables that they define."""

from __future__ import annotations

import re

from ....model.kinds import Role, SymbolKind
from ....text.lines import one_line
from ....text.tokens import Style
from .. import expressions as step
from ..names import Trait
from . import implicit
from .annotations import walk_annotation
from .literals import last_name, text_of, texts_of
from .parsing import cst
from .scopes import NONE, Chain, NameBinding, Scope, ScopeKind
from .sightings import PendingSymbol
from .walk_exports import ExportWalker

_MAX_VALUE = 90
_SECRET = re.compile("secret|passw|token|credential|api_?key|private_?key", re.IGNORECASE).search
_TYPE_MAKERS = {"TypeVar", "ParamSpec", "TypeVarTuple", "NewType"}
_CONSTRUCTORS = {"__init__", "__post_init__", "__attrs_post_init__", "setUp", "asyncSetUp", "setup_method"}


class AssignmentWalker(ExportWalker):
    """The visits of statements that give a name a value."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        #: The first definition of each qualified name.
        self._defined: dict[str, PendingSymbol] = {}
        #: What methods give to attributes that are not defined yet.
        self._early_values: dict[str, list[Chain | None]] = {}
        #: Inside a method: what it calls `self`, and its class.
        self._receiver: tuple[str, Scope] | None = None
        #: The whole body of the module, class or function that is being walked.
        self._body_block = self.block
        #: The variable that a string in the next statement would document.
        self._assigned: PendingSymbol | None = None

    def visit_Expr(self, node: cst.Expr) -> None:
        variable, self._assigned = self._assigned, None
        if not isinstance(node.value, cst.SimpleString):
            self.walk(node.value)
            if isinstance(node.value, cst.Call) and isinstance(node.value.func, cst.Attribute):
                self.change_exports(node.value.func, [argument.value for argument in node.value.args])
            return
        follows = variable is not None and variable.end >= self.cursor.at
        offset = self.cursor.literal(node.value.value, Style.DOCSTRING)
        if variable and follows and self.lines.at(offset) <= self.lines.at(variable.end) + 2:
            variable.docstring = text_of(node.value), offset

    def _define(self, kind: SymbolKind, name: str, offset: int, scope: Scope) -> PendingSymbol:
        definition = PendingSymbol(kind, scope.qualify(name), name, scope, offset)
        owner = self._defined.get(scope.name)
        definition.local = bool(owner and (owner.local or owner.kind != SymbolKind.CLASS))
        if definition.local:
            definition.traits.append(Trait.LOCAL)
        if self.block is not self._body_block:
            definition.traits.append(Trait.CONDITIONAL)
        self.found.definitions.append(definition)
        self._defined.setdefault(definition.name, definition)
        return definition

    def visit_Assign(self, node: cst.Assign) -> None:
        targets = [found for target in node.targets for found in self.pass_target(target.target)]
        values = self._assigned_values([target.target for target in node.targets], node.value)
        for target, offset in targets:
            variable = self._assign(target, offset, values.get(id(target)))
            if variable and self.scope.kind is ScopeKind.CLASS:
                variable.traits.append(Trait.CLASS_LEVEL)
            if variable and len(targets) == 1:
                variable.node = node.value
                self._describe(variable)
                if isinstance(node.value, cst.Call) and last_name(node.value.func) in _TYPE_MAKERS:
                    variable.kind = SymbolKind.TYPE
        first = node.targets[0].target
        self.export(first, node.value)
        if isinstance(node.value, cst.Call):
            self.found.assigned[id(node.value)] = first
        elif last_name(node.value) == "TYPE_CHECKING":
            self.checking_aliases.add(last_name(first))
        elif last_name(first) == "__lazy_modules__":
            self.lazy_modules = texts_of(node.value)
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
        if isinstance(target, cst.Name) and self.scope.kind is not ScopeKind.FUNCTION:
            self.owner = self.scope.qualify(target.value)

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
            if isinstance(target, cst.Name) and self.scope.kind is ScopeKind.FUNCTION and declared:
                self.scope.annotations[target.value] = declared
            variable = self._assign(target, offset, value, declared)
            if variable:
                self._describe(variable)
                variable.node = node.value
                if is_alias:
                    variable.kind = SymbolKind.TYPE
        self.export(node.target, node.value)
        if isinstance(node.value, cst.Call):
            self.found.assigned[id(node.value)] = node.target

    def visit_AugAssign(self, node: cst.AugAssign) -> None:
        target = self.walk(node.target)
        self.assign_role(target, Role.WRITE)
        self.imply(target, implicit.IN_PLACE[type(node.operator)])
        self._own(node.target)
        self.walk(node.value)
        self.owner = self.scope.name
        if self.scope.kind is ScopeKind.FUNCTION and last_name(node.target) not in self.scope.borrowed:
            self.bind_target(node.target)
        self.export(node.target, node.value, adds=True)

    def _type_parameters(self, parameters: cst.TypeParameters | None) -> Scope:
        if parameters is None:
            return self.scope
        scope = Scope(ScopeKind.TYPE_PARAMETERS, self.scope, self.scope.name)
        with self.inside(scope):
            for parameter in parameters.params:
                self.pass_target(parameter.param.name)
                self.bind_target(parameter.param.name)
                for annotation in (getattr(parameter.param, "bound", None), parameter.default):
                    if annotation:
                        walk_annotation(self, annotation)
        return scope

    def visit_TypeAlias(self, node: cst.TypeAlias) -> None:
        self.cursor.word("type", Style.KEYWORD)
        offset = self.cursor.word(node.name.value)
        self._own(node.name)
        with self.inside(self._type_parameters(node.type_parameters)):
            declared = walk_annotation(self, node.value)
        self.owner = self.scope.name
        variable = self._assign(node.name, offset, None, declared)
        if variable:
            self._describe(variable)
            variable.kind = SymbolKind.TYPE

    def _assign(
        self, target: cst.CSTNode, offset: int, value: Chain | None, declared: Chain | None = None
    ) -> PendingSymbol | None:
        """Bind one name or attribute. Return the variable, if this is what defines it."""
        name, scope = last_name(target), self.scope
        if isinstance(target, cst.Attribute):
            if not (self._receiver and self.function and last_name(target.value) == self._receiver[0]):
                return None
            scope = self._receiver[1]
            if self.function.short_name not in _CONSTRUCTORS and f"{scope.name}.{name}" not in self._defined:
                self._early_values.setdefault(f"{scope.name}.{name}", []).append(value)
                return None
        elif scope.kind is ScopeKind.FUNCTION:
            owner = scope.borrowed.get(name)
            if owner is not self.module or name not in self._defined:
                self.bind(name, value)
                return None
            scope = self.module
        known = self._defined.get(scope.qualify(name))
        variable = known or self._define(
            SymbolKind.CONSTANT if name.isupper() else SymbolKind.VARIABLE, name, offset, scope
        )
        if variable.kind in (SymbolKind.CONSTANT, SymbolKind.VARIABLE, SymbolKind.TYPE):
            variable.values += (value, *self._early_values.pop(variable.name, ()))
            variable.annotation = variable.annotation or declared
        if isinstance(target, cst.Name) and scope is self.scope:
            binding = NameBinding(
                self.cursor.at, self.block, (step.SYMBOL + variable.name, ""), True, value == (NONE, "")
            )
            scope.bind(name, binding)
        if known:
            if isinstance(target, cst.Name):
                self.mention((step.SYMBOL + known.name, ""), offset, len(name), Role.WRITE)
            return None
        if isinstance(target, cst.Attribute):
            variable.traits.append(Trait.INSTANCE_LEVEL)
        variable.end = self.cursor.statement_end()
        return variable

    def _describe(self, variable: PendingSymbol) -> None:
        self._assigned = variable
        written = self.cursor.code(variable.offset + len(variable.short_name), variable.end)
        if not (_SECRET(variable.short_name) and re.search("[\"']", written)):
            signature = one_line(written.strip(), _MAX_VALUE)
            variable.signature = " " + signature if signature.startswith("=") else signature


def _pairs(target: cst.CSTNode, value: cst.CSTNode) -> list[tuple[cst.CSTNode, cst.CSTNode]]:
    """Each target of `a, b = x, y` with its value."""
    if not isinstance(target, (cst.Tuple, cst.List)) or not isinstance(value, (cst.Tuple, cst.List)):
        return []
    if len(target.elements) != len(value.elements):
        return []
    if any(isinstance(element, cst.StarredElement) for element in (*target.elements, *value.elements)):
        return []
    return [(left.value, right.value) for left, right in zip(target.elements, value.elements, strict=True)]
