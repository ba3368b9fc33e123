"""Java."""

from itertools import takewhile

from msgspec.structs import replace

from ...model.facts import Facts, Source
from ..protocol import Linker
from ..syntax.language import SyntaxLanguage

_PUBLISHERS = ("com.google", "org.apache", "org.eclipse", "com.github", "io.github")


class Java(SyntaxLanguage):
    """The Java language. The classes of a package see each other without imports."""

    imports_implicitly = True

    def scan(self, source: Source) -> Facts:
        from ..syntax.scanner import scan
        from .grammar import GRAMMAR

        facts = scan(source, GRAMMAR)
        # A Java file is its class, whose comment stands below the imports.
        namesake = source.name.removesuffix(".java")
        return replace(facts, doc=next((each.doc for each in facts.symbols if each.name == namesake), None))

    def linker_class(self) -> type[Linker]:
        from .linker import JavaLinker

        return JavaLinker

    def package_of(self, imported: str) -> str:
        """Its first two parts, or three under a publisher of many. A class is no part of it."""
        first, *rest = imported.split(".")
        count = 2 if f"{first}.{''.join(rest[:1])}" in _PUBLISHERS else 1
        return ".".join([first, *takewhile(str.islower, rest[:count])])


LANGUAGES = (Java("java", "Java", ".java"),)
