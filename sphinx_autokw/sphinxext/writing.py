"""The writing of a build's output, without the work that Sphinx would repeat for each of our pages."""

from __future__ import annotations

from collections.abc import Iterator, Set
from contextlib import ExitStack, contextmanager, nullcontext
from typing import TYPE_CHECKING

import jinja2
from jinja2.bccache import Bucket, BytecodeCache
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.errors import ConfigError
from sphinx.util.parallel import ParallelTasks

from ..model.record import digest
from ..paths import is_under
from ..reports.addresses import FRONT
from ..store.database import Database, Records
from . import lookup, private, theme
from .editions import Edition, is_assembling
from .manifest import Manifest
from .site import site_of

if TYPE_CHECKING:
    from sphinx.builders import Builder


class Writing:
    """Made when all documents are read."""

    def __init__(self, builder: Builder) -> None:
        self.manifest = Manifest(builder)
        self._builder, self._site = builder, site_of(builder.env)
        self._background = ParallelTasks(1)
        self._lookup_complaint = ""

    def start(self) -> None:
        """Remove what is gone, and write the data that pages share."""
        builder, site = self._builder, self._site
        self.manifest.start()
        theme.copy_assets(builder)
        self._write_lookup()
        if site.edition is Edition.NONE and not is_assembling(builder):
            unlisted = site.pages.keys() - builder.env.files_to_rebuild.keys()
            private.around_writing(builder, lambda docnames: nullcontext(docnames - unlisted))
        elif site.edition is Edition.WEB and isinstance(builder, StandaloneHTMLBuilder):
            templates = private.jinja_environment(builder)
            if templates:
                version = digest(jinja2.__version__, sorted(templates.extensions))
                templates.bytecode_cache = _CompiledTemplates(site.project.database, version)
            private.around_writing(builder, self._quickly)

    def before_indexes(self) -> None:
        """Call it when the documents are written, and the search index and objects.inv are not yet."""
        if not isinstance(self._builder, StandaloneHTMLBuilder):
            return
        private.keep_indexes(
            self._builder,
            search=self.manifest.search_index_is_current,
            inventory=self.manifest.inventory_is_current,
        )

    def finish(self, has_failed: bool) -> str:
        """Wait for what is still being written, and record it. Gives a complaint if some of it is lost."""
        try:
            self._background.join()
        except BaseException:
            self.manifest.finish(has_failed=True)
            raise
        complaint = ""
        if not has_failed:
            complaint = self._lookup_complaint or self.manifest.complaint()
        self.manifest.finish(has_failed or bool(complaint))
        return complaint

    def _write_lookup(self) -> None:
        """With several jobs, it is written beside the pages."""
        builder, is_outdated = self._builder, self.manifest.lookup_is_outdated
        if not (is_outdated and builder.parallel_ok and self._site.edition is Edition.WEB):
            lookup.write_data(builder, is_outdated)
            return

        def write() -> str:
            try:
                lookup.write_data(builder, is_outdated)
            except ConfigError as error:
                return str(error)
            self._site.project.close()
            return ""

        def note(_: object, complaint: str) -> None:
            self._lookup_complaint = complaint

        self._background.add_task(write, result_func=note)

    @contextmanager
    def _quickly(self, docnames: Set[str]) -> Iterator[Set[str]]:
        builder, site = self._builder, self._site
        assert isinstance(builder, StandaloneHTMLBuilder)
        listed = builder.env.files_to_rebuild.keys() | {builder.config.root_doc}
        unlisted = site.pages.keys() - listed
        with ExitStack() as stack:
            stack.enter_context(private.without_debug_records(site.verbosity))
            stack.enter_context(private.lean_translators(builder))
            stack.enter_context(private.remembered_stems(builder))
            stack.enter_context(private.remembered_addresses(builder))
            stack.enter_context(private.on_all_cores(builder, site.jobs))
            stack.enter_context(private.in_few_chunks())
            stack.enter_context(private.without_local_tocs(builder, unlisted & docnames))
            if not any(is_under(name, site.settings.output) for name in listed - {site.docname(FRONT)}):
                stack.enter_context(private.shared_toctrees(builder, unlisted))
            yield docnames


class _CompiledTemplates(BytecodeCache):
    """Compiling the theme's templates would be a tenth of an unchanged build."""

    def __init__(self, database: Database, version: str) -> None:
        self._cache = Records(database, bytes, version)

    def load_bytecode(self, bucket: Bucket) -> None:
        compiled = self._cache.get(bucket.key)
        if compiled:
            bucket.bytecode_from_string(compiled)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.put(bucket.key, bucket.bytecode_to_string())
