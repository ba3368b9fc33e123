"""All that we use of Sphinx beyond its public interface. Look here first when a new Sphinx breaks us.

A patch that only saves work says how much, and is skipped where Sphinx lacks its target. A percentage is what
Sphinx's part of a cold build would add without it, in instructions, on Django's `django/core` in furo.
"""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from docutils import nodes
from sphinx import builders, events
from sphinx.jinja2glue import BuiltinTemplateLoader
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
    """Read a document that has no markup. This spares it the set-up of docutils, and all transforms: 20%."""
    _forget(app, docname)
    env = app.env
    if not (hasattr(env, "prepare_settings") and _takes(app.builder, "write_doctree", "_cache")):
        app.builder.read_doc(docname)
        return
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


def _takes(owner: object, method: str, parameter: str) -> bool:
    code = getattr(getattr(owner, method, None), "__code__", None)
    return code is not None and parameter in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


@contextmanager
def _wrapped(owner: object, name: str, wrapper: Callable[[Any], object]) -> Iterator[None]:
    """For the time of a block, replace an attribute with what `wrapper` makes of it, if there is one."""
    if not hasattr(owner, name):
        yield
        return
    was_own, old = name in vars(owner), getattr(owner, name)
    setattr(owner, name, wrapper(old))
    try:
        yield
    finally:
        if was_own:
            setattr(owner, name, old)
        else:
            delattr(owner, name)


def _patch(builder: Builder, method: str, patch: Callable[..., None]) -> None:
    """Replace a method, if there is one, with a patch that is given that method first."""
    # An application may build more than once, and must not get a patch on top of the last.
    vars(builder).pop(method, None)
    if hasattr(builder, method):
        setattr(builder, method, partial(patch, getattr(builder, method)))


def around_writing(builder: Builder, context: Callable[[Set[str]], AbstractContextManager[Set[str]]]) -> None:
    """Have a builder write inside a context, which is given the docnames and says which of them to write."""

    def write_documents(write: Callable[[Set[str]], None], wanted: Set[str]) -> None:
        with context(wanted) as docnames:
            if docnames:
                write(docnames)

    _patch(builder, "write_documents", write_documents)


def on_all_cores(builder: Builder, jobs: int) -> AbstractContextManager[None]:
    """Sphinx keeps one job for the main process, which has only a sixth of the work of writing our pages.

    With `-j2`, all the rest would be left to one process.
    """
    if not _takes(builder, "_write_parallel", "nproc"):
        return nullcontext()
    return _wrapped(builder, "_write_parallel", lambda write: lambda docnames, nproc: write(docnames, jobs))


def in_few_chunks() -> AbstractContextManager[None]:
    """Sphinx forks for each of many chunks, and both processes then copy all that they touch.

    With `-j2`, that is half as many page faults again, and 8% more processor time for the writing.
    """

    def few_chunks(docnames: Sequence[str], nproc: int, *_: object) -> list[Sequence[str]]:
        count = max(nproc if len(docnames) < _MAX_CHUNK else 2 * nproc, len(docnames) // _MAX_CHUNK)
        return [docnames[first::count] for first in range(min(count, len(docnames)))]

    return _wrapped(builders, "make_chunks", lambda _: few_chunks)


def remembered_stems(builder: StandaloneHTMLBuilder) -> AbstractContextManager[None]:
    """Sphinx's search would stem each word again for each page that has it: 8%."""
    return _wrapped(getattr(builder.indexer, "lang", None), "stem", cache)


@contextmanager
def without_debug_records(verbosity: int) -> Iterator[None]:
    """Sphinx takes a `repr` of the whole page at each event, for a log record that only `-vv` shows: 6%."""
    if verbosity < 2:
        vars(events)["repr"] = lambda arguments: ""
    try:
        yield
    finally:
        vars(events).pop("repr", None)


@contextmanager
def lean_translators(builder: StandaloneHTMLBuilder) -> Iterator[None]:
    """Each translator, four to a page, would search the disk for docutils' unused style sheet: 2%."""
    with ExitStack() as stack:
        for name in ("docsettings", "_settings"):
            stack.enter_context(_wrapped(getattr(builder, name, None), "stylesheet_path", lambda _: []))
        yield


def jinja_environment(builder: Builder) -> Environment | None:
    """None if the project has a template bridge of its own."""
    if type(getattr(builder, "templates", None)) is BuiltinTemplateLoader:
        return cast("BuiltinTemplateLoader", builder.templates).environment
    return None


@contextmanager
def without_local_tocs(builder: StandaloneHTMLBuilder, docnames: Collection[str]) -> Iterator[None]:
    """Spare some documents the rendering of a table of contents that holds only their title: 3%."""

    def rendering_once(
        render: Callable[[nodes.Node | None], object],
    ) -> Callable[[nodes.Node | None], object]:
        empty = render(nodes.bullet_list())
        return lambda node: (
            empty if isinstance(node, nodes.bullet_list) and not node.children else render(node)
        )

    with (
        _wrapped(builder.env, "tocs", lambda tocs: tocs | dict.fromkeys(docnames, nodes.bullet_list())),
        _wrapped(builder, "render_partial", rendering_once),
    ):
        yield


def drop_pickled_doctree(env: BuildEnvironment, docname: str) -> None:
    """Sphinx keeps the bytes of each document that it has loaded, in case it is wanted again: 3 kB a page."""
    getattr(env, "_pickled_doctree_cache", {}).pop(docname, None)


def remembered_addresses(builder: Builder) -> AbstractContextManager[None]:
    """Sphinx would quote a document's name again for each link to it: 3%."""
    return _wrapped(builder, "get_target_uri", cache)


def shared_toctrees(
    builder: StandaloneHTMLBuilder, docnames: Collection[str]
) -> AbstractContextManager[None]:
    """Render the site's navigation once for all of these documents that lie equally deep: 35%.

    No toctree may list them, or any other document in a folder of theirs but the topmost.
    """
    rendered: dict[tuple[int, str], str] = {}

    def local_toctree(render: Callable[..., str], docname: str, *arguments: Any, **options: Any) -> str:
        if docname not in docnames:
            return render(docname, *arguments, **options)
        key = builder.get_target_uri(docname).count("/"), repr((arguments, options))
        if key not in rendered:
            rendered[key] = render(docname, *arguments, **options)
        return rendered[key]

    return _wrapped(builder, "_get_local_toctree", lambda render: partial(local_toctree, render))


def without_titles(env: BuildEnvironment, docnames: Collection[str]) -> AbstractContextManager[None]:
    """Keep some documents out of the standard domain's objects. It copies each title: 3% of a rebuild."""
    return _wrapped(env, "all_docs", lambda times: {name: times[name] for name in times.keys() - docnames})


def keep_indexes(builder: StandaloneHTMLBuilder, *, search: bool, inventory: bool) -> None:
    """Say which of the search index and objects.inv need not be written again, if they are there.

    Writing them would add 0.1 s to the 0.2 s of Sphinx's part of an unchanged build of 320 pages.
    """

    def dump_inventory(dump: Callable[[], None]) -> None:
        if not (inventory and _is_whole_inventory(Path(builder.outdir, "objects.inv"))):
            with remembered_addresses(builder):
                dump()

    def dump_search_index(dump: Callable[[], None]) -> None:
        if not builder.indexer or (search and getattr(builder.indexer, "_titles", None)):
            return
        _drop_unused_words(builder.indexer)
        # Given a dict, Sphinx goes through all documents for each word: 0.5 s for 7,000 and 5,000 words.
        by_set = _wrapped(builder.indexer, "prune", lambda prune: lambda docnames: prune(set(docnames)))
        # It would also sort all of our objects, and then leave each out for its priority: 2%.
        with by_set, _wrapped(builder.env.domains["autokw"], "get_objects", lambda _: tuple):
            dump()

    _patch(builder, "dump_inventory", dump_inventory)
    _patch(builder, "dump_search_index", dump_search_index)


def _is_whole_inventory(file: Path) -> bool:
    try:
        zlib.decompress(file.read_bytes().split(b"\n", 4)[-1])
    except (OSError, zlib.error):
        return False
    return True


def _drop_unused_words(indexer: IndexBuilder) -> None:
    """Sphinx keeps the words of removed pages, which would publish them, and differ from a clean build."""
    for name in ("_mapping", "_title_mapping"):
        mapping = getattr(indexer, name, {})
        for term in [term for term, docnames in mapping.items() if not docnames]:
            del mapping[term]


def drop_cut_build_info(folder: Path) -> None:
    """Sphinx cannot read a `.buildinfo` that a full disk has cut short, and would fail for good."""
    file = folder / ".buildinfo"
    if (folder / MANIFEST).exists() and file.is_file() and file.read_bytes().count(b"\n") < 4:
        file.unlink()


def outside_objects(env: BuildEnvironment) -> dict[str, dict[str, Any]]:
    """What intersphinx knows of other Python projects, by type and name."""
    inventory = getattr(env, "intersphinx_inventory", {})
    return {kind: objects for kind, objects in sorted(inventory.items()) if kind.startswith("py:")}
