"""Markdown, rst and notebooks."""

from importlib import import_module

from ...model.facts import Facts, Source
from ...model.kinds import FileKind
from ..protocol import ImportStyle, Language, Linker


class Document(Language):
    """A language of prose documents. Its scanner is the module named like its id."""

    import_style = ImportStyle.LINK

    def scan(self, source: Source) -> Facts:
        facts: Facts = import_module(f"{__name__}.{self.id}").scan(source)
        return facts

    def interface(self, facts: Facts) -> object:
        """Nothing, since no linker reads another document."""
        return None

    def linker_class(self) -> type[Linker]:
        from .linker import DocumentLinker

        return DocumentLinker


LANGUAGES = (
    Document("markdown", "Markdown", ".md .markdown", FileKind.DOCS),
    Document("rst", "reStructuredText", ".rst", FileKind.DOCS),
    Document("notebook", "Jupyter notebook", ".ipynb", FileKind.DOCS),
)
