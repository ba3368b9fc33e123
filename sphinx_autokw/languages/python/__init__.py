"""Python: one walk over a libcst tree, and an evaluator that follows names from file to file."""

from collections.abc import Mapping

from ...model.facts import Facts, Note, Source
from ..protocol import Language, Linker


class Python(Language):
    minds_cycles = True
    qualifies_by_module = True
    follows_uses = True

    def scan(self, source: Source) -> Facts:
        from .scanner import scan

        return scan(source)

    def review(self, texts: Mapping[str, str]) -> Mapping[str, tuple[Note, ...]]:
        from .lint import lint

        return lint(texts)

    def linker_class(self) -> type[Linker]:
        from .linker import PythonLinker

        return PythonLinker

    def is_stub(self, path: str) -> bool:
        return path.endswith(".pyi")

    def package_of(self, imported: str) -> str:
        return imported.partition(".")[0]


LANGUAGES = (Python("python", "Python", ".py .pyi .pyw", interpreters="python pypy"),)
