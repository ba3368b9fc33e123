"""Where a document's names and links lead."""

from __future__ import annotations

from ...model.facts import Import
from ...model.links import Target
from ...paths import parent
from ..checking import Checker, Missing
from .linker import NAME_FORMS, DocumentLinker


class DocumentChecker(Checker):
    """Its dotted names are Python's. Its links may also lead to folders, and to files that have no page."""

    def resolve(self, name: str, asker: str) -> Target | None:
        return self.tree.checker("python").resolve(name, asker)

    def find(self, name: str, asker: str) -> Target | Missing | None:
        return self.tree.checker("python").find(name, asker)

    def destination(self, written: Import, path: str) -> str | None:
        assert isinstance(self.linker, DocumentLinker)
        if written.form in NAME_FORMS:
            return None
        places = self.linker.places(written, parent(path))
        if written.form == "doc":
            places = [f"{each}.txt" for each in places]
        return self.linker.follow(written, parent(path)) or next(filter(self.tree.has_path, places), None)
