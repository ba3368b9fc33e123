"""Cython's `import`, `cimport` and `include`."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ...model.facts import Import
from ...model.kinds import ImportMark, Role
from ...text.lines import Lines
from ..collect import Occurrence
from ..python import expressions as step
from .statements import LogicalLine

_FROM = re.compile(r"from\s+([\w.]+?)\s*\b(c?import)\b").match
_PLAIN = re.compile(r"(c?import)\s").match
_INCLUDE = re.compile(r'include\s+"( +)"').fullmatch
_ALIAS = re.compile(r"([^\W\d][\w.]*|\*)(?:\s+as\s+(\w+))?")


@dataclass
class ImportReader:
    """Collects the imports of one file."""

    text: str
    lines: Lines
    imports: list[Import] = field(default_factory=list)
    #: The modules and files whose every name is taken.
    stars: list[str] = field(default_factory=list)
    occurrences: list[Occurrence] = field(default_factory=list)

    def read(self, statement: LogicalLine, function: str = "") -> dict[str, str] | None:
        """By name: the expression that a statement binds it to. None if it is no import."""
        marks = (ImportMark.LAZY,) if function else ()
        line = self.lines.at(statement.start)
        found = _FROM(statement.code)
        if found:
            members, bound = self._members(statement, found, function)
            self._add(found[1], line, members, marks, statement.start + found.start(1), found[2])
            return bound
        found = _PLAIN(statement.code)
        if found:
            bound = {}
            for alias in _ALIAS.finditer(statement.code.partition(";")[0], found.end()):
                self._add(alias[1], line, (), marks, statement.start + alias.start(), found[1])
                module = alias[1] if alias[2] else alias[1].partition(".")[0]
                bound[alias[2] or module] = step.MODULE + module
            return bound
        found = _INCLUDE(statement.code)
        if found:
            offset = statement.start + found.start(1)
            name = self.text[offset : offset + len(found[1])]
            self.imports.append(Import(f"/{name}", line, ("*",), marks, offset, len(name)))
            self.stars.append(f"/{name}")
            return {}
        return None

    def _members(
        self, statement: LogicalLine, opening: re.Match[str], owner: str
    ) -> tuple[tuple[str, ...], dict[str, str]]:
        members, bound = [], {}
        for alias in _ALIAS.finditer(statement.code.partition(";")[0], opening.end()):
            members.append(alias[1])
            if alias[1] == "*":
                self.stars.append(opening[1])
                continue
            expression = bound[alias[2] or alias[1]] = f"{step.MODULE}{opening[1]} {alias[1]}"
            offset = statement.start + alias.start()
            self.occurrences.append((expression, offset, len(alias[1]), Role.IMPORT, owner))
        return tuple(members), bound

    def _add(
        self,
        name: str,
        line: int,
        members: tuple[str, ...],
        marks: tuple[ImportMark, ...],
        offset: int,
        word: str,
    ) -> None:
        form = step.CIMPORT if word == step.CIMPORT else ""
        self.imports.append(Import(name, line, members, marks, offset, len(name), form))
