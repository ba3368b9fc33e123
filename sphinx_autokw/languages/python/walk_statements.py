"""The walk over imports and control flow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import libcst as cst
from libcst.helpers import get_full_name_for_node

from ...model.facts import Import
from ...model.kinds import ImportMark, Role
from ...text.lines import Lines
from ...text.tokens import Style
from . import expressions as step
from .annotations import last_name
from .scopes import Binding, Block, Chain, extend
from .walk_expressions import ExpressionWalker, names_a_class

_DEEP_LOOPS = 4
_CATCH_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError", "Exception"}


class StatementWalker(ExpressionWalker):
    """The visits of statements that define no symbol."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.lines = Lines(text)
        #: What the enclosing statements make of an import here.
        self.import_marks: tuple[ImportMark, ...] = ()

    def suite(self, suite: cst.BaseSuite | cst.Module) -> None:
        for line in suite.body:
            for statement in line.body if isinstance(line, cst.SimpleStatementLine) else (line,):
                self.walk(statement)

    @contextmanager
    def branch(self, import_mark: ImportMark | None = None) -> Iterator[None]:
        """Walk statements that may or may not run."""
        outer = self.block, self.import_marks
        self.block = Block(self.cursor.at)
        if import_mark and import_mark not in self.import_marks:
            self.import_marks += (import_mark,)
        yield
        self.block.end = self.cursor.at
        self.block, self.import_marks = outer

    @contextmanager
    def _loop(self) -> Iterator[None]:
        with self.branch():
            self.branches += 1
            self.loops += (self.block,)
            if len(self.loops) == _DEEP_LOOPS:
                self.found.findings.append(("deep-loops", self.cursor.at - 1))
            yield
            self.loops = self.loops[:-1]

    def _else(self, clause: cst.Else | None) -> None:
        if clause:
            self.branches += 1
            with self.branch():
                self.suite(clause.body)

    def _condition(self, test: cst.BaseExpression) -> list[tuple[str, Chain | None]]:
        """Walk a condition, and return what it shows of types if it holds."""
        if isinstance(test, cst.BooleanOperation) and isinstance(test.operator, cst.And):
            self.branches += 1
            return self._condition(test.left) + self._condition(test.right)
        self.narrowings = []
        self.walk(test)
        return self.narrowings if isinstance(test, cst.Call) else []

    def _narrow(self, narrowings: list[tuple[str, Chain | None]]) -> None:
        for name, value in narrowings:
            self.scope.narrowings.setdefault(name, []).append(Binding(self.cursor.at, self.block, value))

    def visit_If(self, node: cst.If) -> None:
        self.branches += 1
        test = node.test
        narrowings = self._condition(test)
        if isinstance(test, cst.Comparison) and last_name(test.left) == "__name__" and not self.function:
            compared = test.comparisons[0]
            if isinstance(compared.operator, cst.Equal) and "__main__" in getattr(
                compared.comparator, "value", ""
            ):
                self.found.findings.append(("main", self.cursor.at - 1))
        with self.branch(ImportMark.TYPING_ONLY if _is_type_checking(test) else None):
            self._narrow(narrowings)
            self.suite(node.body)
        if node.orelse:
            negated = isinstance(test, cst.UnaryOperation) and _is_type_checking(test.expression)
            with self.branch(ImportMark.TYPING_ONLY if negated else None):
                if isinstance(node.orelse, cst.If):
                    self.visit_If(node.orelse)
                else:
                    self.suite(node.orelse.body)

    def visit_For(self, node: cst.For) -> None:
        self.pass_target(node.target)
        item = self.iterate(self.walk(node.iter), node.asynchronous is not None)
        with self._loop():
            self.bind_target(node.target, item)
            self.suite(node.body)
        self._else(node.orelse)

    def visit_While(self, node: cst.While) -> None:
        self.cursor.word("while", Style.KEYWORD)
        with self._loop():
            self.walk(node.test)
            self.suite(node.body)
        self._else(node.orelse)

    def visit_Try(self, node: cst.Try | cst.TryStar) -> None:
        with self.branch(ImportMark.OPTIONAL if any(map(_forgives_import, node.handlers)) else None):
            self.suite(node.body)
        for handler in node.handlers:
            self.branches += 1
            with self.branch():
                caught = self.walk(handler.type)
                if handler.name:
                    self.pass_target(handler.name.name)
                    # `except*` gives a group of what it catches.
                    error = extend(caught, step.INSTANCE) if isinstance(node, cst.Try) else None
                    self.bind_target(handler.name.name, error)
                self.suite(handler.body)
        self._else(node.orelse)
        if node.finalbody:
            self.suite(node.finalbody.body)

    visit_TryStar = visit_Try

    def visit_With(self, node: cst.With) -> None:
        marks = self.import_marks
        for item in node.items:
            manager = self.walk(item.item)
            if node.asynchronous:
                self.imply(manager, "__aenter__", "__aexit__")
            else:
                self.imply(manager, "__enter__", "__exit__")
            if item.asname:
                self.pass_target(item.asname.name)
                self.bind_target(item.asname.name, extend(manager, step.ENTER))
            if isinstance(item.item, cst.Call) and last_name(item.item.func) == "suppress":
                caught = {last_name(argument.value) for argument in item.item.args}
                if caught & _CATCH_IMPORT_ERRORS and ImportMark.OPTIONAL not in self.import_marks:
                    self.import_marks += (ImportMark.OPTIONAL,)
        self.suite(node.body)
        self.import_marks = marks

    def visit_Match(self, node: cst.Match) -> None:
        self.cursor.word("match", Style.KEYWORD)
        self.walk(node.subject)
        catch_all = any(
            isinstance(case.pattern, cst.MatchAs) and not case.pattern.pattern for case in node.cases
        )
        self.branches += len(node.cases) - catch_all
        for case in node.cases:
            self.cursor.word("case", Style.KEYWORD)
            with self.branch():
                self.walk(case.pattern)
                self.walk(case.guard)
                self.suite(case.body)

    def visit_MatchAs(self, node: cst.MatchAs | cst.MatchStar) -> None:
        self.walk(getattr(node, "pattern", None))
        self._capture(node.name or cst.Name("_"))

    visit_MatchStar = visit_MatchAs

    def visit_MatchMapping(self, node: cst.MatchMapping) -> None:
        for element in node.elements:
            self.walk(element)
        if node.rest:
            self._capture(node.rest)

    def visit_MatchClass(self, node: cst.MatchClass) -> None:
        cls = self.walk(node.cls)
        for pattern in node.patterns:
            self.walk(pattern)
        for element in node.kwds:
            self.field(extend(cls, step.INSTANCE), element.key.value, Role.READ)
            self.walk(element.pattern)

    def _capture(self, name: cst.Name) -> None:
        self.cursor.word(name.value)
        if name.value != "_":
            self.bind(name.value, None)

    def visit_Assert(self, node: cst.Assert) -> None:
        branches = self.branches
        narrowings = self._condition(node.test)
        self.walk(node.msg)
        self._narrow(narrowings)
        self.branches = branches + 1

    def visit_Return(self, node: cst.Return) -> None:
        self.cursor.word("return", Style.KEYWORD)
        value = self.walk(node.value)
        if self.function and node.value:
            self.function.values.append(value)

    def visit_Raise(self, node: cst.Raise) -> None:
        offset = self.cursor.word("raise", Style.KEYWORD)
        if node.exc:
            name = last_name(node.exc.func if isinstance(node.exc, cst.Call) else node.exc)
            if name.lstrip("_")[:1].isupper() and not name.isupper():
                self.found.keywords.append((name, "exception", offset))
        raised = self.walk(node.exc)
        if isinstance(node.exc, (cst.Name, cst.Attribute)) and names_a_class(last_name(node.exc)):
            self.run(raised, last_name(node.exc))
        self.walk(node.cause and node.cause.item)

    def visit_Pass(self, node: cst.Pass | cst.Break | cst.Continue) -> None:
        self.cursor.word(type(node).__name__.lower(), Style.KEYWORD)

    visit_Break = visit_Continue = visit_Pass

    def visit_Del(self, node: cst.Del) -> None:
        self.pass_target(node.target, "__delitem__")

    def visit_Global(self, node: cst.Global | cst.Nonlocal) -> None:
        for item in node.names:
            name = item.name.value
            self.cursor.word(name)
            owner = self.module if isinstance(node, cst.Global) else self.scope.nonlocal_owner(name)
            if owner and owner is not self.scope:
                self.scope.borrowed[name] = owner

    visit_Nonlocal = visit_Global

    def visit_Import(self, node: Any) -> None:
        marks = self._start_import(node, "import")
        for alias in node.names:
            name, offset = self._module_name(alias.name)
            length = self.cursor.at - offset
            self.found.imports.append(Import(name, self.lines.at(offset), (), marks, offset, length))
            bound = self._alias(alias)
            package = name.partition(".")[0]
            self.bind(bound or package, (step.MODULE + (name if bound else package), ""), direct=True)

    def visit_ImportFrom(self, node: Any) -> None:
        marks = self._start_import(node, "from")
        line = self.lines.at(self.cursor.at - 1)
        name, offset = self._module_name(node.module) if node.module else ("", -1)
        length = self.cursor.at - offset if node.module else 0
        name = "." * len(node.relative) + name
        self.cursor.word("import", Style.KEYWORD)
        members = []
        if isinstance(node.names, Sequence):
            for alias in node.names:
                member = alias.name.value
                members.append(member)
                chain = step.MODULE + name, " " + member
                self.mention(chain, self.cursor.word(member), len(member), Role.IMPORT)
                self.bind(self._alias(alias) or member, chain, direct=True)
        else:
            members.append("*")
            self.found.stars.append(name)
        self.found.imports.append(Import(name, line, tuple(members), marks, offset, length))

    visit_LazyImport = visit_Import
    visit_LazyImportFrom = visit_ImportFrom

    def _start_import(self, node: cst.CSTNode, keyword: str) -> tuple[ImportMark, ...]:
        offset = self.cursor.word(keyword, Style.KEYWORD)
        if ImportMark.OPTIONAL in self.import_marks:
            self.found.findings.append(("optional-import", offset))
        lazy = self.function is not None or type(node).__name__.startswith("Lazy")
        return (*self.import_marks, ImportMark.LAZY) if lazy else self.import_marks

    def _module_name(self, node: cst.CSTNode) -> tuple[str, int]:
        name = get_full_name_for_node(node) or ""
        offsets = [self.cursor.word(part) for part in name.split(".")]
        return name, offsets[0]

    def _alias(self, alias: cst.ImportAlias) -> str:
        name = last_name(alias.asname.name) if alias.asname else ""
        if name:
            self.cursor.word(name)
        return name


def _is_type_checking(test: cst.CSTNode) -> bool:
    if isinstance(test, cst.BooleanOperation) and isinstance(test.operator, cst.And):
        return _is_type_checking(test.left) or _is_type_checking(test.right)
    return last_name(test) == "TYPE_CHECKING"


def _forgives_import(handler: cst.ExceptHandler | cst.ExceptStarHandler) -> bool:
    """Whether the program goes on after an import fails."""
    caught = (
        [item.value for item in handler.type.elements]
        if isinstance(handler.type, cst.Tuple)
        else [handler.type]
    )
    if not any(kind is None or last_name(kind) in _CATCH_IMPORT_ERRORS for kind in caught):
        return False
    last = handler.body.body[-1]
    return not isinstance(last.body[-1] if isinstance(last, cst.SimpleStatementLine) else last, cst.Raise)
