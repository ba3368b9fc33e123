"""Go."""

from ...model.facts import Facts, Source
from ..protocol import Language, Linker


class Go(Language):
    def scan(self, source: Source) -> Facts:
        from ..syntax.scanner import scan
        from .grammar import GRAMMAR

        return scan(source, GRAMMAR)

    def linker_class(self) -> type[Linker]:
        from .linker import GoLinker

        return GoLinker

    def package_of(self, imported: str) -> str:
        return "/".join(imported.split("/")[:3])


LANGUAGES = (Go("go", "Go", ".go"),)
