"""Rust."""

from ...model.facts import Facts, Source
from ..protocol import Language, Linker


class Rust(Language):
    def scan(self, source: Source) -> Facts:
        from ..syntax.scanner import scan
        from .grammar import GRAMMAR

        return scan(source, GRAMMAR)

    def linker_class(self) -> type[Linker]:
        from .linker import RustLinker

        return RustLinker

    def package_of(self, imported: str) -> str:
        return imported.partition("::")[0]


LANGUAGES = (Rust("rust", "Rust", ".rs"),)
