"""The languages that have a scanner. A new one is a module and a line in `LANGUAGES`."""

from __future__ import annotations

from ..model import Record


class Language(Record):
    """One row of the table."""

    #: Its name in the JSON output, and the name of its Pygments lexer.
    id: str
    name: str
    #: File names and `.suffixes`, in lower case.
    files: str
    #: The module under `scan` whose `scan(Source) -> Facts` reads it. Only workers import it.
    scanner: str
    #: The class under `index` that follows its imports and references.
    linker: str = ""
    #: The kind of such a file, unless its place in the tree says otherwise.
    kind: str = "library"


_C = ("cfamily.scanner", "cfamily.CFamilyLinker")
_DOCUMENTS = "documents.DocumentLinker"

LANGUAGES = (
    Language("python", "Python", ".py .pyi .pyw", "python.scanner", "python.linker.PythonLinker"),
    Language("c", "C", ".c", *_C),
    Language("cpp", "C++", ".h .hh .hpp .hxx .h++ .cc .cpp .cxx .c++ .inl .ipp .tpp", *_C),
    Language("cuda", "CUDA", ".cu .cuh", *_C),
    Language("markdown", "Markdown", ".md .markdown", "documents.markdown", _DOCUMENTS, "docs"),
    Language("rst", "reStructuredText", ".rst", "documents.rst", _DOCUMENTS, "docs"),
    Language("notebook", "Jupyter notebook", ".ipynb", "documents.notebook", _DOCUMENTS, "docs"),
)

BY_ID = {language.id: language for language in LANGUAGES}
_BY_FILE = {file: language for language in LANGUAGES for file in language.files.split()}


def language_of(name: str) -> Language | None:
    """The language of a file name: by the whole name, else by its suffix."""
    name = name.lower()
    return _BY_FILE.get(name) or _BY_FILE.get(name[max(name.rfind("."), 0) :])
