"""All that we use of Sphinx beyond its public interface. Look here first when a new Sphinx breaks us."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Set
from logging import WARNING, Handler, LogRecord, getLogger
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sphinx.locale import __
from sphinx.util import logging
from sphinx.util.docutils import new_document

from ..tree.discover import MANIFEST, STUB_SUFFIX

if TYPE_CHECKING:
    from docutils import nodes
    from sphinx.application import Sphinx
    from sphinx.builders import Builder
    from sphinx.config import Config
    from sphinx.environment import BuildEnvironment


def given_names(config: Config) -> set[str]:
    """The names that conf.py and `-D` set, known or not."""
    return {*config._raw_config, *config._overrides}


def override(config: Config, name: str) -> object:
    """The value that `-D` gave, before Sphinx converted it."""
    return config._overrides.get(name)


def known_stubs(env: BuildEnvironment) -> list[str]:
    """The stubs that Sphinx last found, by their paths in the source folder."""
    paths = env.project._docname_to_path.items()
    return [docname + STUB_SUFFIX for docname, path in paths if path.name.endswith(STUB_SUFFIX)]


def add_document(env: BuildEnvironment, docname: str) -> None:
    """Make a stub a document, although `exclude_patterns` or `include_patterns` hide it."""
    path = Path(docname + STUB_SUFFIX)
    env.project.docnames.add(docname)
    env.project._docname_to_path[docname] = path
    env.project._path_to_docname[path] = docname


def _forget(app: Sphinx, docname: str) -> None:
    app.events.emit("env-purge-doc", app.env, docname)
    app.env.clear_doc(docname)


def read_again(app: Sphinx, docname: str) -> None:
    """Read a document after the reading phase. Its warnings have been shown already."""
    _forget(app, docname)
    with logging.suppress_logging():
        app.builder.read_doc(docname)


def read_directly(app: Sphinx, docname: str, text: str, parse: Callable[[str, nodes.document], None]) -> None:
    """Read a document that has no markup. This spares it the set-up of docutils, and all transforms."""
    _forget(app, docname)
    env = app.env
    idle = env.current_document
    env.prepare_settings(docname)
    document = new_document(str(env.doc2path(docname)))
    vars(document.settings).update(env.settings)
    app.events.emit("source-read", docname, [text])
    parse(text, document)
    app.events.emit("doctree-read", document)
    env.all_docs[docname] = time.time_ns() // 1000
    env.current_document = idle
    env.ref_context.clear()
    app.builder.write_doctree(docname, document, _cache=False)


def skip_documents(builder: Builder, docnames: Collection[str]) -> None:
    """Keep a builder from writing some documents. Out of `env`, the next builder would have to read them."""

    def write_documents(wanted: Set[str]) -> None:
        if rest := {docname for docname in wanted if docname not in docnames}:
            type(builder).write_documents(builder, rest)

    builder.write_documents = write_documents  # type: ignore[assignment, method-assign]


def prune_search_index(builder: Builder) -> None:
    """Sphinx keeps the words of removed pages, and goes through all documents for each word."""
    if indexer := getattr(builder, "indexer", None):
        indexer.prune = lambda docnames: type(indexer).prune(indexer, set(docnames))
        for mapping in (indexer._mapping, indexer._title_mapping):
            for term in [term for term, docnames in mapping.items() if not docnames]:
                del mapping[term]


def drop_cut_build_info(folder: Path) -> None:
    """Sphinx cannot read a `.buildinfo` that a full disk has cut short, and would fail for good."""
    file = folder / ".buildinfo"
    if (folder / MANIFEST).exists() and file.is_file() and file.read_bytes().count(b"\n") < 4:
        file.unlink()


class WriteFailures(Handler):
    """Sphinx only warns of a page that it could not write, and next time takes what is there for complete."""

    def __init__(self) -> None:
        super().__init__(WARNING)
        self.happened = False
        self._words = str(__("error writing file %s: %s")).partition("%")[0]
        getLogger(logging.NAMESPACE).addHandler(self)

    def emit(self, record: LogRecord) -> None:
        if str(record.msg).startswith(self._words):
            self.happened = True

    def stop(self) -> None:
        getLogger(logging.NAMESPACE).removeHandler(self)


def outside_objects(env: BuildEnvironment) -> dict[str, dict[str, Any]]:
    """What intersphinx knows of other Python projects, by type and name."""
    inventory = getattr(env, "intersphinx_inventory", {})
    return {kind: objects for kind, objects in sorted(inventory.items()) if kind.startswith("py:")}
