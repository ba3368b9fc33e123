"""Java."""

from ...model.facts import Facts, Source
from ..protocol import Language, Linker


class Java(Language):
    def scan(self, source: Source) -> Facts:
        from ..syntax.scanner import scan
        from .grammar import GRAMMAR

        return scan(source, GRAMMAR)

    def linker_class(self) -> type[Linker]:
        from .linker import JavaLinker

        return JavaLinker

    def package_of(self, imported: str) -> str:
        return ".".join(imported.split(".")[:2])


LANGUAGES = (Java("java", "Java", ".java"),)
