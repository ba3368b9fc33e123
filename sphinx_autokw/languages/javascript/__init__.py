"""JavaScript and TypeScript, with or without JSX."""

import re

from ...model.facts import Facts, Source
from ..protocol import Feature, Linker
from ..syntax.language import SyntaxLanguage


class JavaScript(SyntaxLanguage):
    """A dialect of JavaScript or TypeScript. All of them share one linker."""

    minds_cycles = True
    features = SyntaxLanguage.features | {Feature.ROUTES}

    def scan(self, source: Source) -> Facts:
        from ..syntax.scanner import scan
        from .grammar import GRAMMAR

        return scan(source, GRAMMAR)

    def linker_class(self) -> type[Linker]:
        from .linker import JavaScriptLinker

        return JavaScriptLinker

    def is_stub(self, path: str) -> bool:
        from .library import is_declaration_file

        return is_declaration_file(path)

    def package_of(self, imported: str) -> str:
        parts = imported.split("/")
        # An address has its host, and then a name with its version.
        if "://" in imported:
            return re.sub(r"(?<=\w)@[^/]*$", "", "/".join(parts[2 : 5 if parts[3:4] == ["x"] else 4]))
        if imported.removeprefix("npm:").removeprefix("jsr:").startswith("@"):
            return "/".join(parts[:2])
        return parts[0]


class Component(JavaScript):
    """A Vue or Svelte file: markup with scripts in it."""

    def scan(self, source: Source) -> Facts:
        from .components import scan_component

        return scan_component(source)


LANGUAGES = (
    JavaScript("javascript", "JavaScript", ".js .mjs .cjs .es6 .jsm", interpreters="node nodejs bun zx"),
    JavaScript("jsx", "JSX", ".jsx"),
    JavaScript("typescript", "TypeScript", ".ts .mts .cts", interpreters="tsx deno"),
    JavaScript("tsx", "TSX", ".tsx"),
    Component("vue", "Vue", ".vue"),
    Component("svelte", "Svelte", ".svelte"),
)
