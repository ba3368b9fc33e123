"""Wires the parts to Sphinx's events, in the order in which a build meets them."""

from __future__ import annotations

import atexit
import gc
import sys
from copy import copy
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.errors import ConfigError
from sphinx.util import logging

from ..settings import UserError
from ..tree.notices import idle_patterns, masked_places
from ..tree.outputs import MANIFEST, STUB_SUFFIX
from . import api_links, configuration, documents, lookup, private, theme, toctree, versions
from .builders import JsonBuilder, MapBuilder, MarkdownBuilder
from .directives import DOMAIN_DIRECTIVES, PathDirective, outdated_hosts
from .domain import AutokwDomain, warn_missing
from .elements import Html, WebPage
from .site import CACHE_SETTING, Site, site_of
from .stubs import sync_stubs
from .writing import Writing

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.builders import Builder
    from sphinx.config import Config
    from sphinx.environment import BuildEnvironment
    from sphinx.util.typing import ExtensionMetadata

logger = logging.getLogger(__name__)

_OBJECTS_OF_AN_ENVIRONMENT = 2_000_000
_WRITINGS: WeakKeyDictionary[Sphinx, Writing] = WeakKeyDictionary()


def register(app: Sphinx) -> ExtensionMetadata:
    app.require_sphinx((8, 2))
    _skip_last_collection()
    configuration.register(app)
    app.add_config_value(CACHE_SETTING, "", "", str)
    app.add_source_suffix(STUB_SUFFIX, "autokw")
    app.add_source_parser(documents.StubParser)
    app.add_node(Html, html=(documents.visit_html, None))
    app.add_node(WebPage, html=(documents.visit_web_page, None))
    app.add_domain(AutokwDomain)
    app.add_directive("autokw", PathDirective)
    for name, directive in DOMAIN_DIRECTIVES.items():
        app.add_directive_to_domain("autokw", name, directive)
    app.add_builder(JsonBuilder)
    app.add_builder(MarkdownBuilder)
    theme.register(app)

    app.connect("config-inited", _own_suffixes, priority=100)
    app.connect("config-inited", _collect_seldom_while_loading, priority=900)
    # Late, so that the pages which other extensions generate are in the first scan too.
    app.connect("builder-inited", _scan, priority=900)
    app.connect("env-get-outdated", _to_read)
    app.connect("env-before-read-docs", documents.put_off_stubs, priority=900)
    app.connect("env-updated", documents.read_stubs, priority=1)
    # Before Sphinx collects toctrees, and after autosectionlabel.
    app.connect("doctree-read", toctree.edit_toctrees, priority=450)
    app.connect("doctree-read", documents.drop_section_labels, priority=900)
    app.connect("doctree-read", api_links.note_api_names, priority=900)
    app.connect("env-updated", _to_write, priority=900)
    app.connect("write-started", _start_writing)
    app.connect("warn-missing-reference", warn_missing)
    app.connect("doctree-resolved", _resolved, priority=100)
    # Before the themes, which read what we put there.
    app.connect("html-page-context", theme.add_to_context, priority=100)
    app.connect("html-page-context", lookup.add_to_search_page)
    app.connect("html-page-context", _version_search_index)
    app.connect("html-page-context", api_links.add_api_style)
    app.connect("html-collect-pages", _before_indexes)
    # Early, so that other extensions find the output complete.
    app.connect("build-finished", _finish, priority=100)
    return {"version": _version(), "env_version": 5, "parallel_read_safe": True, "parallel_write_safe": True}


def _version() -> str:
    try:
        return version("sphinx-autokw")
    except PackageNotFoundError:
        return "unknown version"


def _own_suffixes(app: Sphinx, config: Config) -> None:
    """Sphinx would add our suffix to its default, which every project in this process shares."""
    config.source_suffix = copy(config.source_suffix)


def _collect_seldom_while_loading(app: Sphinx, config: Config) -> None:
    """Two thirds of the time to load an environment with our pages in it would go to the collector."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_OF_AN_ENVIRONMENT)
    app.connect("builder-inited", lambda app: gc.set_threshold(*usual), priority=901)


def _scan(app: Sphinx) -> None:
    settings = configuration.settings_of(app)
    for line in idle_patterns(settings):
        # It is no warning, as the folder may exist only on some machines. Yet `-q` must not hide it.
        print(f"autokw: {line}", file=sys.stderr)
    try:
        site = Site(app, settings)
    except UserError as error:
        raise ConfigError(str(error)) from None
    for line in masked_places(site.project.survey.entries):
        logger.info("autokw: %s", line)
    if not isinstance(app.builder, MapBuilder):
        private.drop_cut_build_info(Path(app.outdir))
        earlier = private.known_stubs(app.env)
        sync_stubs(
            Path(app.srcdir), site.settings.output, site.pages, list(app.config.source_suffix), earlier
        )


def _to_read(
    app: Sphinx, env: BuildEnvironment, added: set[str], _: set[str], removed: set[str]
) -> list[str]:
    if site_of(env).spent:
        before = set(site_of(env).pages)
        _scan(app)
        for docname in before - site_of(env).pages.keys():
            env.found_docs.discard(docname)
            removed.add(docname)
    site_of(env).spent = True
    return [*documents.outdated_stubs(env, added, removed), *outdated_hosts(env), *toctree.expect_entry(env)]


def _to_write(app: Sphinx, env: BuildEnvironment) -> list[str]:
    root = toctree.settle_entry(app, env)
    writing = _WRITINGS[app] = Writing(app.builder)
    return root + writing.manifest.outdated()


def _start_writing(app: Sphinx, builder: Builder) -> None:
    _WRITINGS[app].start()
    if builder.name == "epub" and MANIFEST not in app.config.epub_exclude_files:
        app.config.epub_exclude_files = [*app.config.epub_exclude_files, MANIFEST]


def _resolved(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    documents.fill_placeholders(app, doctree, docname)
    api_links.add_api_links(app, doctree, docname)
    if docname in site_of(app.env).pages:
        private.drop_pickled_doctree(app.env, docname)
    if app in _WRITINGS:
        _WRITINGS[app].manifest.note_written(docname)


def _version_search_index(app: Sphinx, docname: str, _: str, context: dict[str, Any], __: object) -> None:
    if docname == "search" and site_of(app.env).pages:
        versions.version_search_index(context, _WRITINGS[app].manifest.data_version)


def _before_indexes(app: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
    """It adds no page. This is the last event before the search index is written."""
    _WRITINGS[app].before_indexes()
    return []


def _finish(app: Sphinx, error: Exception | None) -> None:
    site_of(app.env).finish()
    writing = _WRITINGS.pop(app, None)
    if not writing:
        return
    complaint = writing.finish(has_failed=error is not None)
    if complaint:
        # For an exception, Sphinx would show a traceback and ask for a bug report.
        logger.error("autokw: %s", complaint)
        app.statuscode = 2
    elif not error:
        versions.write_version(app.builder, writing.manifest.data_version)


@cache
def _skip_last_collection() -> None:
    """At exit, Python would go over all that Sphinx has loaded several times, to free what is about to go."""
    atexit.register(gc.freeze)
