"""JavaScript and TypeScript, with or without JSX."""

import re

from msgspec.structs import replace

from ...model.facts import Facts, Source
from ..protocol import Linker
from ..syntax.language import SyntaxLanguage

_SCRIPT = re.compile(r"""^<script\b(?:[^<>"]|"[^"\n]*")*+>(.*?)(?:</script>|\Z)""", re.MULTILINE | re.DOTALL)


class JavaScript(SyntaxLanguage):
    minds_cycles = True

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
        if imported.startswith("@"):
            return "/".join(parts[:2])
        return parts[0]


class Component(JavaScript):
    """Markup with scripts in it. Only the scripts are read, so what the markup uses is not seen."""

    follows_uses = False

    def scan(self, source: Source) -> Facts:
        pieces, end = [], 0
        for script in _SCRIPT.finditer(source.text):
            pieces += [_blanked(source.text[end : script.start(1)]), script[1]]
            end = script.end(1)
        facts = super().scan(replace(source, text="".join(pieces)))
        if self.id == "vue":
            # Pygments knows its markup too.
            return replace(facts, tokens=b"")
        return facts


def _blanked(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


LANGUAGES = (
    JavaScript("javascript", "JavaScript", ".js .mjs .cjs .es6 .jsm", interpreters="node nodejs bun zx"),
    JavaScript("jsx", "JSX", ".jsx"),
    JavaScript("typescript", "TypeScript", ".ts .mts .cts", interpreters="tsx deno"),
    JavaScript("tsx", "TSX", ".tsx"),
    Component("vue", "Vue", ".vue"),
    Component("svelte", "Svelte", ".svelte"),
)
