"""The walk over imports."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .....model.facts import Import
from .....model.kinds import ImportMark, Role
from .....text.tokens import Style
from ... import expressions as step
from ..literals import dotted_name, last_name
from ..parsing import cst
from .walker import Walker, visits


@visits("Import", "LazyImport")
def visit_import(walker: Walker, node: Any) -> None:
    marks = _start_import(walker, node, "import")
    for alias in node.names:
        name, offset = _module_name(walker, alias.name)
        length = walker.cursor.at - offset
        walker.found.imports.append(
            Import(name, walker.lines.at(offset), (), _marked(walker, marks, name), offset, length)
        )
        bound = _alias(walker, alias)
        if not bound:
            bound = name = name.partition(".")[0]
        walker.bind(bound, (step.MODULE + name, ""), direct=True)


@visits("ImportFrom", "LazyImportFrom")
def visit_import_from(walker: Walker, node: Any) -> None:
    marks = _start_import(walker, node, "from")
    line = walker.lines.at(walker.cursor.at - 1)
    name, offset, length = "", -1, 0
    if node.module:
        name, offset = _module_name(walker, node.module)
        length = walker.cursor.at - offset
    name = "." * len(node.relative) + name
    walker.cursor.word("import", Style.KEYWORD)
    members = []
    if isinstance(node.names, Sequence):
        for alias in node.names:
            member = alias.name.value
            members.append(member)
            chain = step.MODULE + name, " " + member
            walker.mention(chain, walker.cursor.word(member), len(member), Role.IMPORT)
            bound = _alias(walker, alias) or member
            walker.bind(bound, chain, direct=True)
            if member == "TYPE_CHECKING":
                walker.checking_aliases.add(bound)
    else:
        members.append("*")
        walker.found.stars.append(name)
    walker.found.imports.append(
        Import(name, line, tuple(members), _marked(walker, marks, name), offset, length)
    )


def _start_import(walker: Walker, node: cst.CSTNode, keyword: str) -> tuple[ImportMark, ...]:
    offset = walker.cursor.word(keyword, Style.KEYWORD)
    if ImportMark.OPTIONAL in walker.import_marks:
        walker.found.findings.append(("optional-import", offset))
    if type(node).__name__.startswith("Lazy"):
        return _lazy(walker.import_marks)
    return marks_here(walker)


def marks_here(walker: Walker) -> tuple[ImportMark, ...]:
    """Why an import at this point may not run when its file is loaded."""
    return _lazy(walker.import_marks) if walker.function else walker.import_marks


def _marked(walker: Walker, marks: tuple[ImportMark, ...], module: str) -> tuple[ImportMark, ...]:
    if module in walker.lazy_modules:
        return _lazy(marks)
    return marks


def _module_name(walker: Walker, node: cst.CSTNode) -> tuple[str, int]:
    name = dotted_name(node)
    offsets = [walker.cursor.word(part) for part in name.split(".")]
    return name, offsets[0]


def _alias(walker: Walker, alias: cst.ImportAlias) -> str:
    if alias.asname is None:
        return ""
    name = last_name(alias.asname.name)
    walker.cursor.word(name)
    return name


def _lazy(marks: tuple[ImportMark, ...]) -> tuple[ImportMark, ...]:
    if ImportMark.LAZY in marks:
        return marks
    return *marks, ImportMark.LAZY
