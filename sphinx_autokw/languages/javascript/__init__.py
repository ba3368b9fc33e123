"""JavaScript and TypeScript, with or without JSX."""

from ...model.facts import Facts, Source
from ..protocol import Linker
from ..syntax.language import SyntaxLanguage


class JavaScript(SyntaxLanguage):
    minds_cycles = True

    def scan(self, source: Source) -> Facts:
        from ..syntax.scanner import scan
        from .grammar import GRAMMAR

        return scan(source, GRAMMAR)

    def linker_class(self) -> type[Linker]:
        from .linker import JavaScriptLinker

        return JavaScriptLinker

    def package_of(self, imported: str) -> str:
        parts = imported.split("/")
        if imported.startswith("@"):
            return "/".join(parts[:2])
        return parts[0]


LANGUAGES = (
    JavaScript("javascript", "JavaScript", ".js .mjs .cjs", interpreters="node"),
    JavaScript("jsx", "JSX", ".jsx"),
    JavaScript("typescript", "TypeScript", ".ts .mts .cts"),
    JavaScript("tsx", "TSX", ".tsx"),
)
