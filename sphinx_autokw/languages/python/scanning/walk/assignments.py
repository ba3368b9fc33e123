"""The walk over assignments, and the variables that they define."""

from __future__ import annotations

import re

from .....model.kinds import Role, SymbolKind
from .....text.lines import one_line
from .....text.tokens import Style
from ... import expressions as step
from ...expressions import NONE
from ...names import Trait
from .. import implicit
from ..literals import last_name, text_of, texts_of
from ..parsing import cst
from ..records import PendingSymbol
from ..scopes import Chain, NameBinding, Scope, ScopeKind, extend
from .annotations import TYPE_MAKERS, is_alias, type_variable, walk_annotation
from .exports import assign_exports, change_exports
from .expressions import walk_target
from .walker import Walker, unpack, visits

_MAX_VALUE = 90
_SECRET = re.compile("secret|passw|token|credential|api_?key|private_?key", re.IGNORECASE).search
_CONSTRUCTORS = {"__init__", "__post_init__", "__attrs_post_init__", "setUp", "asyncSetUp", "setup_method"}


@visits("Expr")
def visit_expr(walker: Walker, node: cst.Expr) -> None:
    variable, walker.assigned = walker.assigned, None
    if not isinstance(node.value, cst.SimpleString):
        walker.walk(node.value)
        if isinstance(node.value, cst.Call) and isinstance(node.value.func, cst.Attribute):
            change_exports(walker, node.value.func, [argument.value for argument in node.value.args])
        return
    follows = variable is not None and variable.end >= walker.cursor.at
    offset = walker.cursor.literal(node.value.value, Style.DOCSTRING)
    if variable and follows and walker.lines.at(offset) <= walker.lines.at(variable.end) + 2:
        variable.docstring = text_of(node.value), offset


@visits("Assign")
def visit_assign(walker: Walker, node: cst.Assign) -> None:
    targets = [found for target in node.targets for found in walk_target(walker, target.target)]
    values = _assigned_values(walker, [target.target for target in node.targets], node.value)
    for target, offset in targets:
        variable = _assign(walker, target, offset, values.get(id(target)))
        if variable and walker.scope.kind is ScopeKind.CLASS:
            variable.traits.append(Trait.CLASS_LEVEL)
        if variable and len(targets) == 1:
            variable.node = node.value
            _describe(walker, variable)
            is_made = isinstance(node.value, cst.Call) and last_name(node.value.func) in TYPE_MAKERS
            if is_made or (isinstance(target, cst.Name) and is_alias(target.value, node.value)):
                variable.kind = SymbolKind.TYPE
    first = node.targets[0].target
    assign_exports(walker, first, node.value)
    if isinstance(node.value, cst.Call):
        walker.found.assigned[id(node.value)] = first
    elif last_name(node.value) == "TYPE_CHECKING":
        walker.checking_aliases.add(last_name(first))
    elif last_name(first) == "__lazy_modules__":
        walker.lazy_modules = texts_of(node.value)
    stored = node.value.value if isinstance(node.value, cst.Name) else ""
    if walker.function and stored in walker.function.parameters and isinstance(first, cst.Subscript):
        walker.function.registers_at = walker.cursor.at - 1


def _assigned_values(
    walker: Walker, targets: list[cst.BaseAssignTargetExpression], value: cst.BaseExpression
) -> dict[int, Chain | None]:
    """Walk the right side of an assignment. Return what each target gets, by its node's id."""
    first = targets[0]
    values: dict[int, Chain | None] = {}
    if len(targets) == 1 and (pairs := _pairs(first, value)):
        for target, part in pairs:
            _set_owner(walker, target)
            _distribute(walker, target, walker.walk(part), values)
    else:
        _set_owner(walker, first)
        if isinstance(first, cst.Name) and is_alias(first.value, value):
            given = extend(walk_annotation(walker, value), step.CLASS)
        else:
            given = walker.walk(value)
        for target in targets:
            _distribute(walker, target, given, values)
    walker.owner = walker.scope.name
    return values


def _distribute(
    walker: Walker, target: cst.CSTNode, value: Chain | None, values: dict[int, Chain | None]
) -> None:
    """Add to `values` what each name and attribute of a target gets, and note what a container gets."""
    if isinstance(target, (cst.Tuple, cst.List)):
        for element, part in unpack(target, value):
            _distribute(walker, element, part, values)
    elif not isinstance(target, cst.Subscript):
        values[id(target)] = value
    elif container := walker.targets.get(id(target)):
        walker.found.additions.append((container, extend(value, step.MAPPING)))


def _set_owner(walker: Walker, target: cst.CSTNode) -> None:
    """Make a variable of a module or a class the owner of what is walked next."""
    walker.owner = walker.scope.name
    while isinstance(target, (cst.Tuple, cst.List)) and target.elements:
        target = target.elements[0].value
    if isinstance(target, cst.Name) and walker.scope.kind is not ScopeKind.FUNCTION:
        walker.owner = walker.scope.qualify(target.value)


@visits("AnnAssign")
def visit_ann_assign(walker: Walker, node: cst.AnnAssign) -> None:
    targets = walk_target(walker, node.target)
    _set_owner(walker, node.target)
    declared = walk_annotation(walker, node.annotation.annotation)
    names_type = last_name(node.annotation.annotation) == "TypeAlias"
    if names_type and node.value:
        declared, value = extend(walk_annotation(walker, node.value), step.CLASS), None
    else:
        value = walker.walk(node.value)
    walker.owner = walker.scope.name
    for target, offset in targets:
        if isinstance(target, cst.Name) and walker.scope.kind is ScopeKind.FUNCTION and declared:
            walker.scope.annotations[target.value] = declared
        variable = _assign(walker, target, offset, value, declared)
        if variable:
            _describe(walker, variable)
            variable.node = node.value
            if names_type:
                variable.kind = SymbolKind.TYPE
    assign_exports(walker, node.target, node.value)
    if isinstance(node.value, cst.Call):
        walker.found.assigned[id(node.value)] = node.target


@visits("AugAssign")
def visit_aug_assign(walker: Walker, node: cst.AugAssign) -> None:
    target = walker.walk(node.target)
    walker.assign_role(target, Role.WRITE)
    walker.imply(target, implicit.IN_PLACE[type(node.operator)])
    _set_owner(walker, node.target)
    value = walker.walk(node.value)
    walker.owner = walker.scope.name
    if target and isinstance(node.value, (cst.List, cst.ListComp, cst.Dict, cst.Set)):
        walker.found.additions.append((target, value))
    elif walker.scope.kind is ScopeKind.FUNCTION and last_name(node.target) not in walker.scope.borrowed:
        walker.bind_target(node.target)
    assign_exports(walker, node.target, node.value, adds=True)


def walk_type_parameters(walker: Walker, parameters: cst.TypeParameters | None) -> Scope:
    """Walk the `[T, U]` of a definition, and return the scope in which its signature is read."""
    if parameters is None:
        return walker.scope
    scope = Scope(ScopeKind.TYPE_PARAMETERS, walker.scope, walker.scope.name)
    with walker.inside(scope):
        for parameter in parameters.params:
            walk_target(walker, parameter.param.name)
            bound = getattr(parameter.param, "bound", None)
            name = f"{walker.owner}.{parameter.param.name.value}"
            walker.bind_target(
                parameter.param.name, type_variable(name, bound and walk_annotation(walker, bound))
            )
            if parameter.default:
                walk_annotation(walker, parameter.default)
    return scope


@visits("TypeAlias")
def visit_type_alias(walker: Walker, node: cst.TypeAlias) -> None:
    walker.cursor.word("type", Style.KEYWORD)
    offset = walker.cursor.word(node.name.value)
    _set_owner(walker, node.name)
    with walker.inside(walk_type_parameters(walker, node.type_parameters)):
        declared = extend(walk_annotation(walker, node.value), step.CLASS)
    walker.owner = walker.scope.name
    variable = _assign(walker, node.name, offset, None, declared)
    if variable:
        _describe(walker, variable)
        variable.kind = SymbolKind.TYPE


def _assign(
    walker: Walker, target: cst.CSTNode, offset: int, value: Chain | None, declared: Chain | None = None
) -> PendingSymbol | None:
    """Bind one name or attribute. Return the variable, if this is what defines it."""
    name, scope = last_name(target), walker.scope
    if isinstance(target, cst.Attribute):
        chain = walker.targets.get(id(target))
        if not (walker.receiver and walker.function and last_name(target.value) == walker.receiver[0]):
            if chain:
                walker.found.assignments.append((chain, value))
            return None
        scope = walker.receiver[1]
        if walker.function.short_name not in _CONSTRUCTORS and f"{scope.name}.{name}" not in walker.defined:
            walker.early_values.setdefault(f"{scope.name}.{name}", []).append(value)
            if chain:
                walker.found.assignments.append((chain, declared or value))
            return None
    elif scope.kind is ScopeKind.FUNCTION:
        owner = scope.borrowed.get(name)
        if owner is not walker.module or name not in walker.defined:
            walker.bind(name, value)
            return None
        scope = walker.module
    known = walker.defined.get(scope.qualify(name))
    variable = known or walker.define(
        SymbolKind.CONSTANT if name.isupper() else SymbolKind.VARIABLE, name, offset, scope
    )
    if variable.kind in (SymbolKind.CONSTANT, SymbolKind.VARIABLE, SymbolKind.TYPE):
        variable.values += (value, *walker.early_values.pop(variable.name, ()))
        variable.annotation = variable.annotation or declared
    if isinstance(target, cst.Name) and scope is walker.scope:
        binding = NameBinding(
            walker.cursor.at, walker.block, (step.SYMBOL + variable.name, ""), True, value == (NONE, "")
        )
        scope.bind(name, binding)
    if known:
        if isinstance(target, cst.Name):
            walker.mention((step.SYMBOL + known.name, ""), offset, len(name), Role.WRITE)
        return None
    if isinstance(target, cst.Attribute):
        variable.traits.append(Trait.INSTANCE_LEVEL)
        if walker.cls and walker.cls.bases:
            inherited = f" {step.SUPER} {step.SET}{name}"
            walker.mention((step.SYMBOL + scope.name, inherited), offset, 0, Role.CALL)
    variable.end = walker.cursor.statement_end()
    return variable


def _describe(walker: Walker, variable: PendingSymbol) -> None:
    walker.assigned = variable
    written = walker.cursor.code(variable.offset + len(variable.short_name), variable.end)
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
