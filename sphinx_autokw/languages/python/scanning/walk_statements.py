"""The walk over control flow."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ....model.kinds import ImportMark, KeywordKind, Role
from ....text.tokens import Style
from .. import expressions as step
from .guards import asks_for_main, forgives_import, is_never, suppresses_import
from .literals import last_name
from .parsing import cst
from .scopes import Block, Chain, NameBinding, extend
from .walk_expressions import names_a_class
from .walk_imports import ImportWalker

_DEEP_LOOPS = 4


class StatementWalker(ImportWalker):
    """The visits of statements that define no symbol."""

    def suite(self, suite: cst.BaseSuite | cst.Module) -> None:
        for line in suite.body:
            if isinstance(line, cst.SimpleStatementLine):
                for statement in line.body:
                    self.walk(statement)
            else:
                self.walk(line)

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
        if isinstance(test, cst.Call):
            return self.narrowings
        return []

    def _narrow(self, narrowings: list[tuple[str, Chain | None]]) -> None:
        for name, value in narrowings:
            self.scope.narrowings.setdefault(name, []).append(NameBinding(self.cursor.at, self.block, value))

    def visit_If(self, node: cst.If) -> None:
        self.branches += 1
        narrowings = self._condition(node.test)
        mark = self._mark_of(node.test, True)
        if not self.function and asks_for_main(node.test):
            self.found.findings.append(("main", self.cursor.at - 1))
            mark = ImportMark.LAZY
        with self.branch(mark):
            self._narrow(narrowings)
            self.suite(node.body)
        if node.orelse:
            with self.branch(self._mark_of(node.test, False)):
                if isinstance(node.orelse, cst.If):
                    self.visit_If(node.orelse)
                else:
                    self.suite(node.orelse.body)

    def _mark_of(self, test: cst.BaseExpression, outcome: bool) -> ImportMark | None:
        if is_never(test, outcome, self.checking_aliases):
            return ImportMark.TYPING_ONLY
        return None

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
        with self.branch(ImportMark.OPTIONAL if any(map(forgives_import, node.handlers)) else None):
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
            if suppresses_import(item.item) and ImportMark.OPTIONAL not in self.import_marks:
                self.import_marks += (ImportMark.OPTIONAL,)
        self.suite(node.body)
        self.import_marks = marks

    def visit_Match(self, node: cst.Match) -> None:
        self.cursor.word("match", Style.KEYWORD)
        self.walk(node.subject)
        catch_all = any(
            isinstance(case.pattern, cst.MatchAs) and not case.pattern.pattern for case in node.cases
        )
        self.branches += len(node.cases)
        if catch_all:
            self.branches -= 1
        for case in node.cases:
            self.cursor.word("case", Style.KEYWORD)
            with self.branch():
                self.walk(case.pattern)
                self.walk(case.guard)
                self.suite(case.body)

    def visit_MatchAs(self, node: cst.MatchAs | cst.MatchStar) -> None:
        self.walk(getattr(node, "pattern", None))
        self._capture(last_name(node.name) if node.name else "_")

    visit_MatchStar = visit_MatchAs

    def visit_MatchMapping(self, node: cst.MatchMapping) -> None:
        for element in node.elements:
            self.walk(element)
        if node.rest:
            self._capture(node.rest.value)

    def visit_MatchClass(self, node: cst.MatchClass) -> None:
        cls = self.walk(node.cls)
        for pattern in node.patterns:
            self.walk(pattern)
        for element in node.kwds:
            self.field(extend(cls, step.INSTANCE), element.key.value, Role.READ)
            self.walk(element.pattern)

    def _capture(self, name: str) -> None:
        self.cursor.word(name)
        if name != "_":
            self.bind(name, None)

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
                self.found.keywords.append((name, KeywordKind.EXCEPTION, offset))
        raised = self.walk(node.exc)
        if isinstance(node.exc, (cst.Name, cst.Attribute)) and names_a_class(last_name(node.exc)):
            self.run(raised, last_name(node.exc))
        self.walk(node.cause and node.cause.item)

    def visit_Pass(self, node: cst.Pass | cst.Break | cst.Continue) -> None:
        self.cursor.word(type(node).__name__.lower(), Style.KEYWORD)

    visit_Break = visit_Continue = visit_Pass

    def visit_Del(self, node: cst.Del) -> None:
        if self.scope is self.module and not isinstance(node.target, (cst.Subscript, cst.Attribute)):
            self.found.deletes = True
        self.pass_target(node.target, "__delitem__")

    def visit_Global(self, node: cst.Global | cst.Nonlocal) -> None:
        for item in node.names:
            name = item.name.value
            self.cursor.word(name)
            owner = self.module if isinstance(node, cst.Global) else self.scope.nonlocal_owner(name)
            if owner and owner is not self.scope:
                self.scope.borrowed[name] = owner

    visit_Nonlocal = visit_Global
