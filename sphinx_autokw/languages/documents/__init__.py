"""Markdown, rst and notebooks."""

from importlib import import_module

from ...model.facts import Facts, Source
from ...model.kinds import FileKind
from ..protocol import Feature, ImportStyle, Language, Linker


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


class Notebook(Document):
    """Its cells are its text. They are prose, and Python unless the notebook names another language."""

    import_style = ImportStyle.IMPORT
    follows_uses = True
    features = frozenset(Feature) - {Feature.SECURITY}

    def linker_class(self) -> type[Linker]:
        from .notebook_linker import NotebookLinker

        return NotebookLinker

    def package_of(self, imported: str) -> str:
        return imported.partition(".")[0]


LANGUAGES = (
    Document("markdown", "Markdown", ".md .markdown .mkd", FileKind.DOCS),
    Document("rst", "reStructuredText", ".rst", FileKind.DOCS),
    Notebook("notebook", "Jupyter notebook", ".ipynb", FileKind.DOCS),
)
