"""A notebook's code leads where Python's does, and its prose where a document's does."""

from __future__ import annotations

from msgspec.structs import replace

from ...model.kinds import ImportMark
from ...model.links import Links, Target
from ..protocol import Linker


class NotebookLinker(Linker):
    """Asks the linkers of the two languages."""

    keeps_tables = False

    def link(self, path: str) -> Links:
        prose = self.workspace.linker("markdown").link(path)
        links = [each for each in prose.dependencies if ImportMark.LINK in each.written.marks]
        if not self.files[path].linking:
            return prose
        code = self.workspace.linker("python").link(path)
        dependencies = sorted((*code.dependencies, *links), key=lambda each: each.written.line)
        return replace(code, dependencies=tuple(dependencies))

    def definition_of(self, path: str, expression: str) -> Target | None:
        return self.workspace.linker("python").definition_of(path, expression)
