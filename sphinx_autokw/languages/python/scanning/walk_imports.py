"""The walk over imports."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....model.facts import Import
from ....model.kinds import ImportMark, Role
from ....text.lines import Lines
from ....text.tokens import Style
from .. import expressions as step
from .literals import dotted_name, last_name
from .parsing import cst
from .walk_calls import CallWalker


class ImportWalker(CallWalker):
    """The visits of import statements."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.lines = Lines(text)
        #: The other names that are given to `TYPE_CHECKING`.
        self.checking_aliases: set[str] = set()
        #: The modules that `__lazy_modules__` names.
        self.lazy_modules: list[str] = []
        #: What the enclosing statements make of an import here.
        self.import_marks: tuple[ImportMark, ...] = ()

    def visit_Import(self, node: Any) -> None:
        marks = self._start_import(node, "import")
        for alias in node.names:
            name, offset = self._module_name(alias.name)
            length = self.cursor.at - offset
            self.found.imports.append(
                Import(name, self.lines.at(offset), (), self._marked(marks, name), offset, length)
            )
            bound = self._alias(alias)
            if not bound:
                bound = name = name.partition(".")[0]
            self.bind(bound, (step.MODULE + name, ""), direct=True)

    def visit_ImportFrom(self, node: Any) -> None:
        marks = self._start_import(node, "from")
        line = self.lines.at(self.cursor.at - 1)
        name, offset, length = "", -1, 0
        if node.module:
            name, offset = self._module_name(node.module)
            length = self.cursor.at - offset
        name = "." * len(node.relative) + name
        self.cursor.word("import", Style.KEYWORD)
        members = []
        if isinstance(node.names, Sequence):
            for alias in node.names:
                member = alias.name.value
                members.append(member)
                chain = step.MODULE + name, " " + member
                self.mention(chain, self.cursor.word(member), len(member), Role.IMPORT)
                bound = self._alias(alias) or member
                self.bind(bound, chain, direct=True)
                if member == "TYPE_CHECKING":
                    self.checking_aliases.add(bound)
        else:
            members.append("*")
            self.found.stars.append(name)
        self.found.imports.append(
            Import(name, line, tuple(members), self._marked(marks, name), offset, length)
        )

    visit_LazyImport = visit_Import

    visit_LazyImportFrom = visit_ImportFrom

    def _start_import(self, node: cst.CSTNode, keyword: str) -> tuple[ImportMark, ...]:
        offset = self.cursor.word(keyword, Style.KEYWORD)
        if ImportMark.OPTIONAL in self.import_marks:
            self.found.findings.append(("optional-import", offset))
        if self.function or type(node).__name__.startswith("Lazy"):
            return _lazy(self.import_marks)
        return self.import_marks

    def _marked(self, marks: tuple[ImportMark, ...], module: str) -> tuple[ImportMark, ...]:
        if module in self.lazy_modules:
            return _lazy(marks)
        return marks

    def _module_name(self, node: cst.CSTNode) -> tuple[str, int]:
        name = dotted_name(node)
        offsets = [self.cursor.word(part) for part in name.split(".")]
        return name, offsets[0]

    def _alias(self, alias: cst.ImportAlias) -> str:
        if alias.asname is None:
            return ""
        name = last_name(alias.asname.name)
        self.cursor.word(name)
        return name


def _lazy(marks: tuple[ImportMark, ...]) -> tuple[ImportMark, ...]:
    if ImportMark.LAZY in marks:
        return marks
    return *marks, ImportMark.LAZY
