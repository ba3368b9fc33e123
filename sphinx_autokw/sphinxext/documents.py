"""A generated page as Sphinx reads it: a title, and a placeholder that is filled when it is written."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from docutils import nodes
from sphinx.parsers import Parser
from sphinx.util.display import progress_message

from ..reports.addresses import FRONT
from .editions import CHECKERS, writes_web_pages
from .elements import TITLE_MARK, Blocks, Html, OriginLine, Placeholder, WebPage, titled_section
from .private import add_document, read_directly, without_debug_records
from .site import site_of
from .stubs import STUB, check_stub

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.environment import BuildEnvironment
    from sphinx.writers.html5 import HTML5Translator


def visit_html(translator: HTML5Translator, node: Html) -> None:
    translator.body.append(node["html"])
    raise nodes.SkipNode


def visit_web_page(translator: HTML5Translator, node: WebPage) -> None:
    from .fill import WebFiller

    WebFiller(translator.builder, node).render(node)
    translator.body.append(node.attributes.pop("html"))
    raise nodes.SkipNode


def fill_placeholders(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Put the content in, or nothing for a builder that only checks."""
    waiting = [node for node in doctree.findall() if isinstance(node, (Blocks, OriginLine, Placeholder))]
    for node in waiting:
        from . import fill  # An unchanged build needs no renderer.

        if app.builder.name in CHECKERS:
            node.parent.remove(node)
        elif isinstance(node, OriginLine):
            node.parent.replace(node, fill.origin_line(app.builder, node))
        elif isinstance(node, Blocks):
            node.parent.replace(node, fill.written_blocks(app.builder, node))
        elif writes_web_pages(app.builder):
            fill.WebFiller(app.builder, node).fill()
        else:
            fill.NodeFiller(app.builder, node).fill()


def page_title(title: str) -> list[nodes.Node]:
    """The page itself hides the folders of a path, since its breadcrumbs show them."""
    folders, slash, _ = title.rstrip("/").rpartition("/")
    if not slash or title.startswith("Keywords: "):
        return [nodes.Text(title)]
    return [
        nodes.inline("", folders + "/", classes=["autokw-folders"]),
        nodes.Text(title[len(folders) + 1 :]),
    ]


class StubParser(Parser):
    """With a parser of its own, a stub is spared `rst_prolog` and the cost of reading rst."""

    supported = ("autokw",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        site, docname = site_of(env), env.docname
        env.metadata[docname]["orphan"] = ""
        page = site.pages.get(docname)
        if page:
            # `inputstring` is what other extensions have made of it.
            check_stub(env.doc2path(docname))
            title = page_title(site.catalog.pages[page].title)
            # That is Sphinx's name for a project without one.
            if page == FRONT and env.config.project != "Project name not set":
                title = [nodes.Text(f"{env.config.project}: repository map")]
            section = titled_section("autokw", *title, docname=docname)
            section += Placeholder(page=page, section="", prefix="", docname=docname)
            document += section


def outdated_stubs(env: BuildEnvironment, added: set[str], removed: set[str]) -> Iterator[str]:
    """Those whose title has changed. It also brings back stubs that the project's patterns hide."""
    site = site_of(env)
    for docname, page in site.pages.items():
        if docname not in env.found_docs:
            add_document(env, docname)
            removed.discard(docname)
        if docname not in env.all_docs:
            added.add(docname)
        elif page.startswith("keywords/") and env.titles[docname].astext() != site.catalog.pages[page].title:
            yield docname


def put_off_stubs(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """With `-j`, Sphinx pickles all that it has read for each chunk, which is quadratic in our pages."""
    site = site_of(env)
    # Sphinx insists on having read the root document itself.
    site.unread = (site.pages.keys() & docnames) - {env.config.root_doc}
    docnames[:] = [docname for docname in docnames if docname not in site.unread]


def read_stubs(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Read the stubs that `put_off_stubs` took from Sphinx, and those that a toctree has come to list."""
    site = site_of(env)
    listed = env.files_to_rebuild.keys() | {site.docname(FRONT)}
    lacking = {docname for docname in listed & site.pages.keys() if not len(env.tocs.get(docname, ()))}
    docnames = sorted(site.unread | lacking)
    if docnames:
        # A table of contents is most of what Sphinx keeps of a page, and only a toctree needs it.
        no_toc = nodes.bullet_list()
        with progress_message("autokw: reading stubs"), without_debug_records(site.verbosity):
            for docname in docnames:
                read_directly(app, docname, STUB.decode(), StubParser().parse)
                if docname not in listed:
                    env.tocs[docname] = no_toc
    return docnames


def drop_section_labels(app: Sphinx, doctree: nodes.document) -> None:
    """Take back what autosectionlabel made of our titles."""
    if "sphinx.ext.autosectionlabel" in app.extensions:
        domain = app.env.domains.standard_domain
        for title in doctree.findall(nodes.title):
            if title.rawsource.startswith(TITLE_MARK):
                for name in (title.rawsource, f"{app.env.docname}:{title.rawsource}"):
                    domain.labels.pop(nodes.fully_normalize_name(name), None)
                    domain.anonlabels.pop(nodes.fully_normalize_name(name), None)
