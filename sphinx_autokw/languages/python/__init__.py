"""Python: one walk over a libcst tree, and an evaluator that follows names from file to file."""

from collections.abc import Mapping

from ...model.facts import Facts, Note, Source, Symbol
from ..protocol import Feature, Language, Linker

_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__attrs_post_init__", "model_post_init")


class Python(Language):
    minds_cycles = True
    runs_class_bodies = True
    qualifies_by_module = True
    follows_uses = True
    features = frozenset(Feature)

    def scan(self, source: Source) -> Facts:
        from .scanner import scan

        return scan(source)

    def review(self, texts: Mapping[str, str]) -> Mapping[str, tuple[Note, ...]]:
        from .lint import lint

        return lint(texts)

    def linker_class(self) -> type[Linker]:
        from .linker import PythonLinker

        return PythonLinker

    def loads_by_name(self, facts: Facts, *, is_test: bool) -> bool:
        from .dynamic import loads_by_name

        return loads_by_name(facts, is_test=is_test)

    def parameters_given(self, text: str, offset: int, signature: str) -> tuple[str, ...] | None:
        from .arguments import parameters_given

        return parameters_given(text, offset, signature)

    def is_stub(self, path: str) -> bool:
        return path.endswith(".pyi")

    def is_constructor(self, method: Symbol) -> bool:
        return method.short_name in _CONSTRUCTORS

    def package_of(self, imported: str) -> str:
        return imported.partition(".")[0]


LANGUAGES = (Python("python", "Python", ".py .pyi .pyw", interpreters="python pypy"),)
