"""The documents of a tree, by the names of code and of files that they spell."""

from __future__ import annotations

import re

from ..languages.table import language_by_id
from ..model.facts import Facts, Source
from ..model.kinds import CitationKind
from ..paths import is_under, name_of, parent
from ..store.results import stored
from ..store.tables import table
from ..text.identifiers import parts_of
from .index import Index

_HAS_RST = re.compile(r"^\.\. [\w:-]+::|:\w+:`", re.MULTILINE).search


def citing(index: Index, word: str) -> list[str]:
    """The documents that have a word in a name of code."""
    return _words(index).paths(word)


def linking(index: Index, path: str) -> list[str]:
    """The documents with a link that may lead to a file or a folder, to judge by the last part of each."""
    return _words(index).paths(_file_key(path))


def document_of(index: Index, path: str) -> Facts:
    """A document's headings, links and citations. Sphinx may also read `.txt` files as rst."""
    return _as_rst(index, path) if path.endswith(".txt") else index.facts[path]


@stored
def _as_rst(index: Index, path: str) -> Facts:
    text = index.facts[path].text
    if not _HAS_RST(text):
        return Facts()
    facts = language_by_id("rst").scan(Source(name_of(path), "rst", text))
    return Facts(symbols=facts.symbols, imports=facts.imports, citations=facts.citations)


def _documents(index: Index) -> list[str]:
    sources = [parent(path) for path in index.facts.named("conf.py")]
    texts = [
        path
        for path in index.facts.by_suffix().get("txt", ())
        if any(is_under(path, each) for each in sources)
    ]
    return sorted([*index.facts.of_languages(("markdown", "notebook", "rst")), *texts])


@table(over=_documents)
def _words(index: Index, path: str) -> dict[str, None]:
    document = document_of(index, path)
    names = (each.name for each in document.citations if each.kind is not CitationKind.MARKER)
    files = (_file_key(each.name.partition("#")[0].partition("?")[0]) for each in document.imports)
    return dict.fromkeys([*(word for name in names for word in parts_of(name)), *files])


def _file_key(path: str) -> str:
    """A link may leave out the suffix, and encode a space."""
    return "/" + name_of(path.rstrip("/")).replace("%20", " ").lstrip(".").partition(".")[0]
