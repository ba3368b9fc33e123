"""The walk over control flow."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .....model.kinds import ImportMark, KeywordKind, Role
from .....text.tokens import Style
from ... import expressions as step
from ..guards import asks_for_main, forgives_import, is_never, suppresses_import
from ..literals import last_name, names_a_class
from ..parsing import cst
from ..platforms import outcome_on_linux
from ..scopes import Block, Chain, NameBinding, extend
from .calls import note_call, walk_keyword
from .expressions import walk_target
from .walker import Walker, visits

_DEEP_LOOPS = 4


def walk_suite(walker: Walker, suite: cst.BaseSuite | cst.Module) -> None:
    """Walk the statements of a block."""
    for line in suite.body:
        if isinstance(line, cst.SimpleStatementLine):
            for statement in line.body:
                walker.walk(statement)
        else:
            walker.walk(line)


@contextmanager
def _branch(
    walker: Walker, import_mark: ImportMark | None = None, is_foreign: bool = False
) -> Iterator[None]:
    """Walk statements that may or may not run."""
    outer = walker.block, walker.import_marks
    walker.block = Block(walker.cursor.at, is_foreign=is_foreign or walker.block.is_foreign)
    if import_mark and import_mark not in walker.import_marks:
        walker.import_marks += (import_mark,)
    yield
    walker.block.end = walker.cursor.at
    walker.block, walker.import_marks = outer


@contextmanager
def _loop(walker: Walker) -> Iterator[None]:
    with _branch(walker):
        walker.branches += 1
        walker.loops += (walker.block,)
        if len(walker.loops) == _DEEP_LOOPS:
            walker.found.findings.append(("deep-loops", walker.cursor.at - 1))
        yield
        walker.loops = walker.loops[:-1]


def _else(walker: Walker, clause: cst.Else | None) -> None:
    if clause:
        walker.branches += 1
        with _branch(walker):
            walk_suite(walker, clause.body)


def _condition(walker: Walker, test: cst.BaseExpression) -> list[tuple[str, Chain | None]]:
    """Walk a condition, and return what it shows of types if it holds."""
    if isinstance(test, cst.BooleanOperation) and isinstance(test.operator, cst.And):
        walker.branches += 1
        return _condition(walker, test.left) + _condition(walker, test.right)
    walker.narrowings = []
    walker.walk(test)
    if isinstance(test, cst.Call):
        return walker.narrowings
    return []


def _narrow(walker: Walker, narrowings: list[tuple[str, Chain | None]]) -> None:
    for name, value in narrowings:
        walker.scope.narrowings.setdefault(name, []).append(
            NameBinding(walker.cursor.at, walker.block, value)
        )


@visits("If")
def visit_if(walker: Walker, node: cst.If) -> None:
    walker.branches += 1
    narrowings = _condition(walker, node.test)
    mark = _mark_of(walker, node.test, True)
    if not walker.function and asks_for_main(node.test):
        walker.found.findings.append(("main", walker.cursor.at - 1))
        mark = ImportMark.LAZY
    on_linux = None if walker.function else outcome_on_linux(node.test)
    with _branch(walker, mark, is_foreign=on_linux is False):
        _narrow(walker, narrowings)
        walk_suite(walker, node.body)
    if node.orelse:
        with _branch(walker, _mark_of(walker, node.test, False), is_foreign=on_linux is True):
            if isinstance(node.orelse, cst.If):
                visit_if(walker, node.orelse)
            else:
                walk_suite(walker, node.orelse.body)


def _mark_of(walker: Walker, test: cst.BaseExpression, outcome: bool) -> ImportMark | None:
    if is_never(test, outcome, walker.checking_aliases):
        return ImportMark.TYPING_ONLY
    return None


@visits("For")
def visit_for(walker: Walker, node: cst.For) -> None:
    walk_target(walker, node.target)
    item = walker.iterate(walker.walk(node.iter), node.asynchronous is not None)
    with _loop(walker):
        walker.bind_target(node.target, item)
        walk_suite(walker, node.body)
    _else(walker, node.orelse)


@visits("While")
def visit_while(walker: Walker, node: cst.While) -> None:
    walker.cursor.word("while", Style.KEYWORD)
    with _loop(walker):
        walker.walk(node.test)
        walk_suite(walker, node.body)
    _else(walker, node.orelse)


@visits("Try", "TryStar")
def visit_try(walker: Walker, node: cst.Try | cst.TryStar) -> None:
    with _branch(walker, ImportMark.OPTIONAL if any(map(forgives_import, node.handlers)) else None):
        walk_suite(walker, node.body)
    for handler in node.handlers:
        walker.branches += 1
        with _branch(walker):
            caught = walker.walk(handler.type)
            if handler.name:
                walk_target(walker, handler.name.name)
                # `except*` gives a group of what it catches.
                error = extend(caught, step.INSTANCE) if isinstance(node, cst.Try) else None
                walker.bind_target(handler.name.name, error)
            walk_suite(walker, handler.body)
    _else(walker, node.orelse)
    if node.finalbody:
        walk_suite(walker, node.finalbody.body)


@visits("With")
def visit_with(walker: Walker, node: cst.With) -> None:
    marks = walker.import_marks
    for item in node.items:
        manager = walker.walk(item.item)
        if node.asynchronous:
            walker.imply(manager, "__aenter__", "__aexit__")
        else:
            walker.imply(manager, "__enter__", "__exit__")
        if item.asname:
            walk_target(walker, item.asname.name)
            walker.bind_target(item.asname.name, extend(manager, step.ENTER))
        if suppresses_import(item.item) and ImportMark.OPTIONAL not in walker.import_marks:
            walker.import_marks += (ImportMark.OPTIONAL,)
    walk_suite(walker, node.body)
    walker.import_marks = marks


@visits("Match")
def visit_match(walker: Walker, node: cst.Match) -> None:
    walker.cursor.word("match", Style.KEYWORD)
    walker.walk(node.subject)
    catch_all = any(isinstance(case.pattern, cst.MatchAs) and not case.pattern.pattern for case in node.cases)
    walker.branches += len(node.cases)
    if catch_all:
        walker.branches -= 1
    for case in node.cases:
        walker.cursor.word("case", Style.KEYWORD)
        with _branch(walker):
            walker.walk(case.pattern)
            walker.walk(case.guard)
            walk_suite(walker, case.body)


@visits("MatchAs", "MatchStar")
def visit_match_as(walker: Walker, node: cst.MatchAs | cst.MatchStar) -> None:
    walker.walk(getattr(node, "pattern", None))
    _capture(walker, last_name(node.name) if node.name else "_")


@visits("MatchMapping")
def visit_match_mapping(walker: Walker, node: cst.MatchMapping) -> None:
    for element in node.elements:
        walker.walk(element)
    if node.rest:
        _capture(walker, node.rest.value)


@visits("MatchClass")
def visit_match_class(walker: Walker, node: cst.MatchClass) -> None:
    cls = walker.walk(node.cls)
    for pattern in node.patterns:
        walker.walk(pattern)
    for element in node.kwds:
        walk_keyword(walker, extend(cls, step.INSTANCE), element.key.value, Role.READ)
        walker.walk(element.pattern)


def _capture(walker: Walker, name: str) -> None:
    walker.cursor.word(name)
    if name != "_":
        walker.bind(name, None)


@visits("Assert")
def visit_assert(walker: Walker, node: cst.Assert) -> None:
    branches = walker.branches
    narrowings = _condition(walker, node.test)
    walker.walk(node.msg)
    _narrow(walker, narrowings)
    walker.branches = branches + 1


@visits("Return")
def visit_return(walker: Walker, node: cst.Return) -> None:
    walker.cursor.word("return", Style.KEYWORD)
    value = walker.walk(node.value)
    if walker.function and node.value:
        walker.function.values.append(value)


@visits("Raise")
def visit_raise(walker: Walker, node: cst.Raise) -> None:
    offset = walker.cursor.word("raise", Style.KEYWORD)
    if node.exc:
        name = _raised_name(node.exc)
        if name.lstrip("_")[:1].isupper() and not name.isupper():
            walker.found.keywords.append((name, KeywordKind.EXCEPTION, offset))
    raised = walker.walk(node.exc)
    if isinstance(node.exc, (cst.Name, cst.Attribute)) and names_a_class(last_name(node.exc)):
        note_call(walker, raised, last_name(node.exc))
    walker.walk(node.cause and node.cause.item)


def _raised_name(raised: cst.BaseExpression) -> str:
    maker = raised.func if isinstance(raised, cst.Call) else raised
    if isinstance(maker, cst.Attribute) and maker.attr.value == "with_traceback":
        return _raised_name(maker.value)
    return last_name(maker)


@visits("Pass", "Break", "Continue")
def visit_pass(walker: Walker, node: cst.Pass | cst.Break | cst.Continue) -> None:
    walker.cursor.word(type(node).__name__.lower(), Style.KEYWORD)


@visits("Del")
def visit_del(walker: Walker, node: cst.Del) -> None:
    if walker.scope is walker.module and not isinstance(node.target, (cst.Subscript, cst.Attribute)):
        walker.found.deletes = True
    walk_target(walker, node.target, "__delitem__")


@visits("Global", "Nonlocal")
def visit_global(walker: Walker, node: cst.Global | cst.Nonlocal) -> None:
    for item in node.names:
        name = item.name.value
        walker.cursor.word(name)
        owner = walker.module if isinstance(node, cst.Global) else walker.scope.nonlocal_owner(name)
        if owner and owner is not walker.scope:
            walker.scope.borrowed[name] = owner
