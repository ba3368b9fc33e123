"""Java."""

from msgspec.structs import replace

from ...model.facts import Facts, Source
from ..protocol import Linker
from ..syntax.language import SyntaxLanguage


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
        """Its first two parts, unless the second is a class."""
        first, *rest = imported.split(".")
        return f"{first}.{rest[0]}" if rest and rest[0][:1].islower() else first


LANGUAGES = (Java("java", "Java", ".java"),)
