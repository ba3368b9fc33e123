"""The walk over classes, functions and docstrings."""

from __future__ import annotations

from .....model.kinds import ImportMark, Role, SymbolKind
from .....text.lines import one_line
from .....text.tokens import Style
from ... import expressions as step
from ...expressions import NONE
from ...names import Trait
from ..compounds import Choice
from ..literals import dotted_name, last_name, text_of
from ..parsing import cst
from ..records import Call, PendingSymbol
from ..scopes import Block, Chain, NameBinding, Scope, ScopeKind, extend
from ..testing import parametrized, request
from .annotations import instance_of, returns_its_receiver, walk_annotation, walk_type_arguments
from .assignments import walk_type_parameters
from .calls import note_call, walk_arguments
from .expressions import parameters_of, visit_attribute, visit_name
from .statements import walk_suite
from .walker import Walker, visits

_IMPLICIT_CLASS_METHODS = {"__new__", "__init_subclass__", "__class_getitem__"}


@visits("Module")
def visit_module(walker: Walker, node: cst.Module) -> None:
    walker.found.docstring = _docstring(walker, node)
    walk_suite(walker, node)
    walker.cursor.finish()


def _docstring(walker: Walker, body: cst.BaseSuite | cst.Module) -> tuple[str, int] | None:
    first = next(iter(body.body), None)
    if isinstance(first, cst.SimpleStatementLine):
        first = first.body[0]
    if not isinstance(first, cst.Expr) or not isinstance(
        first.value, (cst.SimpleString, cst.ConcatenatedString)
    ):
        return None
    opening = first.value.left if isinstance(first.value, cst.ConcatenatedString) else first.value
    offset = walker.cursor.text.find(getattr(opening, "value", ""), walker.cursor.at)
    return text_of(first.value), offset


def _walk_header(
    walker: Walker, node: cst.ClassDef | cst.FunctionDef, kind: SymbolKind, style: Style
) -> tuple[PendingSymbol, Scope]:
    """Walk a definition up to its name. Return it, and the scope of its signature."""
    walker.owner = walker.scope.qualify(node.name.value)
    decorators = [_decorator(walker, decorator.decorator) for decorator in node.decorators]
    definition = walker.define(
        kind, node.name.value, walker.cursor.word(node.name.value, style), walker.scope
    )
    definition.decorators, definition.node = [(written, chain) for written, chain, _ in decorators], node
    itself = step.SYMBOL + definition.name, ""
    for _, _, applied in decorators:
        definition.applied.append(applied)
        if applied:
            walker.found.passed.append(Call(applied, [itself]))
    if definition.decorated("singledispatch", "singledispatchmethod"):
        end = definition.offset + len(definition.short_name)
        walker.mention((itself[0], f" {step.REGISTERED}"), end, 0, Role.CALL)
    definition.parametrized = parametrized(decorator.decorator for decorator in node.decorators)
    if walker.scope.kind is ScopeKind.CLASS:
        definition.parametrized += walker.defined[walker.scope.name].parametrized
    return definition, walk_type_parameters(walker, node.type_parameters)


def _decorator(walker: Walker, node: cst.BaseExpression) -> tuple[str, Chain | None, Chain | None]:
    """Walk a decorator. Return its name as written, the chain of that, and the chain of what is applied."""
    target = node.func if isinstance(node, cst.Call) else node
    if isinstance(target, cst.Name):
        chain = visit_name(walker, target, Style.DECORATOR)
    elif isinstance(target, cst.Attribute):
        chain = visit_attribute(walker, target, Style.DECORATOR)
    else:
        chain = walker.walk(target)
    walker.assign_role(chain, Role.DECORATE)
    if isinstance(node, cst.Call):
        walk_arguments(walker, node, chain)
        return dotted_name(target), chain, extend(chain, step.CALL)
    note_call(walker, chain, last_name(node))
    return dotted_name(target), chain, chain


def _body(walker: Walker, definition: PendingSymbol, body: cst.BaseSuite, scope: Scope) -> None:
    start = definition.offset + len(definition.short_name)
    definition.signature = one_line(walker.cursor.code(start, walker.cursor.next_colon()).strip())
    definition.docstring = _docstring(walker, body)
    outer = walker.branches, walker.loops, walker.block, walker.body_block
    walker.branches, walker.loops, walker.block = 0, (), Block(walker.cursor.at)
    walker.body_block = walker.block
    with walker.inside(scope):
        walk_suite(walker, body)
    definition.complexity += walker.branches
    definition.end = walker.cursor.statement_end()
    if scope.kind is ScopeKind.FUNCTION:
        # What it binds through `global` or `nonlocal` is not sure to have run.
        walker.block.end = walker.cursor.at
    walker.branches, walker.loops, walker.block, walker.body_block = outer
    walker.assigned = None
    walker.owner = walker.scope.name
    walker.bind(definition.short_name, (step.SYMBOL + definition.name, ""), direct=True)


@visits("ClassDef")
def visit_class_def(walker: Walker, node: cst.ClassDef) -> None:
    definition, signature_scope = _walk_header(walker, node, SymbolKind.CLASS, Style.CLASS)
    with walker.inside(signature_scope):
        for argument in (*node.bases, *node.keywords):
            if argument.keyword:
                _class_keyword(walker, definition, argument.keyword.value, argument.value)
            else:
                _base(walker, definition, argument.value)
    if signature_scope is not walker.scope:
        variables = [extend(bound[0].value, step.INSTANCE) for bound in signature_scope.bindings.values()]
        definition.generics.insert(0, instance_of("Generic", (f"{step.MODULE}typing", " Generic"), variables))
    outer, walker.cls = walker.cls, definition
    _body(walker, definition, node.body, Scope(ScopeKind.CLASS, signature_scope, definition.name))
    walker.cls = outer


def _class_keyword(walker: Walker, cls: PendingSymbol, keyword: str, value: cst.BaseExpression) -> None:
    walker.cursor.word(keyword)
    chain = walker.walk(value)
    if last_name(value) == "ABCMeta":
        walker.found.findings.append(("abstract-class", cls.offset))
    elif keyword == "metaclass":
        cls.values.append(chain)


def _base(walker: Walker, cls: PendingSymbol, base: cst.BaseExpression) -> None:
    generic = base
    if isinstance(base, cst.Subscript):
        base = base.value
    chain = walker.walk(base)
    walker.assign_role(chain, Role.INHERIT)
    if isinstance(generic, cst.Subscript):
        cls.generics.append(instance_of(last_name(base), chain, walk_type_arguments(walker, generic)))
    written = dotted_name(base) or "…"
    if isinstance(base, cst.Call):
        written += "(…)"
    cls.bases.append((written, chain))


@visits("FunctionDef")
def visit_function_def(walker: Walker, node: cst.FunctionDef) -> None:
    branches, owner = walker.branches, walker.scope
    is_method = owner.kind is ScopeKind.CLASS
    kind = SymbolKind.METHOD if is_method else SymbolKind.FUNCTION
    definition, signature_scope = _walk_header(walker, node, kind, Style.FUNCTION)
    definition.is_async = node.asynchronous is not None
    scope = Scope(ScopeKind.FUNCTION, signature_scope, definition.name)
    with walker.inside(signature_scope):
        for parameter in parameters_of(node.params):
            by_position = any(
                parameter is each for each in (*node.params.posonly_params, *node.params.params)
            )
            _parameter(walker, definition, parameter, scope, by_position)
        if node.returns:
            definition.annotation = walk_annotation(walker, node.returns.annotation) or ("", "")
            if (
                is_method
                and returns_its_receiver(node, owner.name)
                and not definition.decorated("staticmethod")
            ):
                definition.annotation = step.RECEIVER, ""
    if definition.decorated("property"):
        _drop_attribute(walker, definition)
    outer = walker.function, walker.receiver, walker.import_marks
    # A function runs after the `try` around its definition has ended.
    walker.import_marks = tuple(each for each in walker.import_marks if each is not ImportMark.OPTIONAL)
    walker.function, walker.branches = definition, branches
    if is_method:
        walker.receiver = None
        if definition.parameters and not definition.decorated("staticmethod", "classmethod"):
            walker.receiver = next(iter(definition.parameters)), owner
    _body(walker, definition, node.body, scope)
    walker.function, walker.receiver, walker.import_marks = outer


def _drop_attribute(walker: Walker, accessor: PendingSymbol) -> None:
    """What a constructor above a property assigns to is that property, and no attribute of its own."""
    attribute = walker.defined[accessor.name]
    if Trait.INSTANCE_LEVEL in attribute.traits:
        walker.found.definitions.remove(attribute)
        walker.defined[accessor.name] = accessor


def _parameter(
    walker: Walker, function: PendingSymbol, parameter: cst.Param, scope: Scope, by_position: bool
) -> None:
    name = parameter.name.value
    offset = walker.cursor.word(name)
    declared = None
    if parameter.annotation:
        declared = walk_annotation(walker, parameter.annotation.annotation)
    default = walker.walk(parameter.default)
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
        if by_position:
            function.generics.append(declared)
        value = (
            f"{step.PARAMETER}{function.name}/{name}/{len(function.parameters) if by_position else ''}",
            "",
        )
        if parameter.default and default != (NONE, ""):
            value = Choice([value, default]), ""
        if not parameter.default and not function.local and name not in function.parametrized:
            function.requests.append((name, offset))
            if function.short_name.startswith("test") or function.decorated("fixture"):
                value = request(function, name), ""
    function.parameters[name] = offset
    scope.bind(name, NameBinding(walker.cursor.at, Block(walker.cursor.at), value))
