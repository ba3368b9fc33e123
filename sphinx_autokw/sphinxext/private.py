"""All that we use of Sphinx beyond its public interface. Look here first when a new Sphinx breaks us."""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cache
from logging import DEBUG, WARNING, Handler, LogRecord, getLogger
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from docutils import nodes
from sphinx import builders, events
from sphinx.jinja2glue import BuiltinTemplateLoader
from sphinx.locale import __
from sphinx.util import logging
from sphinx.util.docutils import new_document

from ..tree.outputs import MANIFEST, STUB_SUFFIX

if TYPE_CHECKING:
    from jinja2 import Environment
    from sphinx.application import Sphinx
    from sphinx.builders import Builder
    from sphinx.builders.html import StandaloneHTMLBuilder
    from sphinx.config import Config
    from sphinx.environment import BuildEnvironment
    from sphinx.search import IndexBuilder

#: How many documents a writing process is given at most, as their doctrees wait in memory.
_MAX_CHUNK = 500


def given_values(config: Config) -> tuple[dict[str, Any], dict[str, Any]]:
    """What conf.py and what `-D` set, known to Sphinx or not, before it merged and converted them."""
    return config._raw_config, config._overrides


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


def around_writing(builder: Builder, context: Callable[[Set[str]], AbstractContextManager[Set[str]]]) -> None:
    """Have a builder write inside a context, which is given the docnames and says which of them to write."""

    def write_documents(wanted: Set[str]) -> None:
        with context(wanted) as docnames:
            if docnames:
                type(builder).write_documents(builder, docnames)

    builder.write_documents = write_documents  # type: ignore[assignment, method-assign]


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    was_own, old = name in vars(owner), getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if was_own:
            setattr(owner, name, old)
        else:
            delattr(owner, name)


@contextmanager
def on_all_cores(builder: Builder, jobs: int) -> Iterator[None]:
    """Sphinx keeps one job for the main process, which has little to do for our pages.

    It also forks for each of many chunks, and after each fork both processes copy all that they touch.
    """
    write = builder._write_parallel

    def few_chunks(docnames: Sequence[str], nproc: int) -> list[Sequence[str]]:
        count = max(2 * nproc, len(docnames) // _MAX_CHUNK)
        return [docnames[first::count] for first in range(min(count, len(docnames)))]

    with (
        _replaced(builder, "_write_parallel", lambda docnames, nproc: write(docnames, jobs)),
        _replaced(builders, "make_chunks", few_chunks),
    ):
        yield


def remembered_stems(builder: StandaloneHTMLBuilder) -> AbstractContextManager[None]:
    """Sphinx's search would stem each word again for each page that has it."""
    if not builder.indexer:
        return nullcontext()
    language = builder.indexer.lang
    return _replaced(language, "stem", cache(language.stem))


@contextmanager
def without_debug_records(verbosity: int) -> Iterator[None]:
    """Without `-vv`, Sphinx drops the log record that it makes of each event, with a `repr` of the page."""
    logger = getLogger(logging.NAMESPACE)
    level = logger.level
    if verbosity < 2:
        logger.setLevel(max(level, DEBUG + 1))
        vars(events)["repr"] = lambda arguments: ""
    try:
        yield
    finally:
        logger.setLevel(level)
        vars(events).pop("repr", None)


@contextmanager
def lean_translators(builder: StandaloneHTMLBuilder) -> Iterator[None]:
    """Each translator, four to a page, would search the disk for docutils' style sheet, which is not used."""
    with ExitStack() as stack:
        for settings in (builder.docsettings, getattr(builder, "_settings", None)):
            if hasattr(settings, "stylesheet_path"):
                stack.enter_context(_replaced(settings, "stylesheet_path", []))
        yield


def jinja_environment(builder: Builder) -> Environment | None:
    """None if the project has a template bridge of its own."""
    if type(getattr(builder, "templates", None)) is BuiltinTemplateLoader:
        return cast("BuiltinTemplateLoader", builder.templates).environment
    return None


def fixed_templates(builder: Builder) -> AbstractContextManager[None]:
    """Jinja would look at each template's file again for each page."""
    templates = jinja_environment(builder)
    if templates:
        return _replaced(templates, "auto_reload", False)
    return nullcontext()


@contextmanager
def without_local_tocs(builder: StandaloneHTMLBuilder, docnames: Collection[str]) -> Iterator[None]:
    """Spare some documents the rendering of a table of contents that holds only their title."""
    env, render = builder.env, builder.render_partial
    empty = render(nodes.bullet_list())

    def render_partial(node: nodes.Node | None) -> dict[str, str]:
        if isinstance(node, nodes.bullet_list) and not node.children:
            return empty
        return render(node)

    with (
        _replaced(env, "tocs", env.tocs | dict.fromkeys(docnames, nodes.bullet_list())),
        _replaced(builder, "render_partial", render_partial),
    ):
        yield


def drop_pickled_doctree(env: BuildEnvironment, docname: str) -> None:
    """Sphinx keeps the bytes of each document that it has loaded, in case it is wanted again."""
    env._pickled_doctree_cache.pop(docname, None)


def remembered_addresses(builder: Builder) -> AbstractContextManager[None]:
    """Sphinx would quote a document's name again for each link to it."""
    return _replaced(builder, "get_target_uri", cache(builder.get_target_uri))


def shared_toctrees(
    builder: StandaloneHTMLBuilder, docnames: Collection[str]
) -> AbstractContextManager[None]:
    """Render the site's navigation once for all of these documents that lie equally deep.

    No toctree may list them, or any other document in a folder of theirs but the topmost.
    """
    render = builder._get_local_toctree
    rendered: dict[tuple[int, str], str] = {}

    def local_toctree(docname: str, *arguments: Any, **options: Any) -> str:
        if docname not in docnames:
            return render(docname, *arguments, **options)
        key = builder.get_target_uri(docname).count("/"), repr((arguments, options))
        if key not in rendered:
            rendered[key] = render(docname, *arguments, **options)
        return rendered[key]

    return _replaced(builder, "_get_local_toctree", local_toctree)


def keep_indexes(builder: StandaloneHTMLBuilder, *, search: bool, inventory: bool) -> None:
    """Say which of the search index and objects.inv need not be written again, if they are there."""

    def dump_inventory() -> None:
        if not (inventory and _is_whole_inventory(Path(builder.outdir, "objects.inv"))):
            with remembered_addresses(builder):
                type(builder).dump_inventory(builder)

    def dump_search_index() -> None:
        if not builder.indexer or (search and builder.indexer._titles):
            return
        _prune_search_index(builder.indexer)
        # Sphinx would sort all of our objects, and then leave each out for its priority.
        with _replaced(builder.env.domains["autokw"], "get_objects", tuple):
            type(builder).dump_search_index(builder)

    vars(builder).update(dump_inventory=dump_inventory, dump_search_index=dump_search_index)


def _is_whole_inventory(file: Path) -> bool:
    try:
        zlib.decompress(file.read_bytes().split(b"\n", 4)[-1])
    except (OSError, zlib.error):
        return False
    return True


def _prune_search_index(indexer: IndexBuilder) -> None:
    """Sphinx keeps the words of removed pages, and goes through all documents for each word."""
    vars(indexer)["prune"] = lambda docnames: type(indexer).prune(indexer, set(docnames))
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
