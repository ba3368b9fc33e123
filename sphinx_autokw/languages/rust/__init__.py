"""Rust."""

from ...model.facts import Facts, Source, Symbol
from ..protocol import Linker
from ..syntax.language import SyntaxLanguage


class Rust(SyntaxLanguage):
    """The Rust language."""

    imports_implicitly = True
    has_inheritance = False

    def scan(self, source: Source) -> Facts:
        from ..syntax.scanner import scan
        from .grammar import GRAMMAR

        return scan(source, GRAMMAR)

    def linker_class(self) -> type[Linker]:
        from .linker import RustLinker

        return RustLinker

    def is_constructor(self, method: Symbol) -> bool:
        return False

    def package_of(self, imported: str) -> str:
        return imported.removeprefix("::").partition("::")[0]


LANGUAGES = (Rust("rust", "Rust", ".rs"),)
