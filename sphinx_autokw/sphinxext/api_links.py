"""A link to the map beside each Python object of the host's API pages."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from docutils import nodes
from sphinx import addnodes

from ..model.links import Target
from .domain import domain_of
from .editions import Edition, writes_web_pages
from .links import Resolver, python_target
from .site import site_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.environment import BuildEnvironment

_CLASS = "autokw-api-link"
_MARK = "autokw_api_links"


def note_api_names(app: Sphinx, doctree: nodes.document) -> None:
    """Remember what a document describes, so that it is written again when one of its links changes."""
    if site_of(app.env).settings.api_links:
        names = [name for name, _ in _signatures(doctree)]
        if names:
            domain_of(app.env).data["api_names"][app.env.docname] = names


def api_targets(env: BuildEnvironment, docname: str) -> list[Target | None]:
    """Where the links of a document lead."""
    catalog = site_of(env).catalog
    return [python_target(catalog, name) for name in domain_of(env).data["api_names"].get(docname, ())]


def add_api_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """They are added when a document is written, so no other builder sees them."""
    site = site_of(app.env)
    if not site.settings.api_links or site.edition is Edition.NONE or not writes_web_pages(app.builder):
        return
    if site.edition is Edition.WEB and docname not in domain_of(app.env).data["api_names"]:
        return
    resolver = Resolver(app.builder, docname)
    for name, signature in _signatures(doctree):
        target = python_target(site.catalog, name)
        url = target and resolver.definition_in_map(target)
        if url:
            label = nodes.inline("", "[map]", classes=[_CLASS])
            title = f"{name} in the repository map"
            signature += nodes.reference("", "", label, refuri=url, internal=True, reftitle=title)
            doctree[_MARK] = True


def add_api_style(
    app: Sphinx, docname: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is not None and doctree.get(_MARK):
        app.add_css_file("autokw/api-links.css")


def _signatures(doctree: nodes.document) -> Iterator[tuple[str, addnodes.desc_signature]]:
    """Each Python object's dotted name, with its first signature: the others are overloads."""
    for description in doctree.findall(addnodes.desc):
        if description.get("domain") != "py":
            continue
        first: dict[str, addnodes.desc_signature] = {}
        for child in description.children:
            if isinstance(child, addnodes.desc_signature) and child.get("fullname"):
                first.setdefault(".".join(filter(None, (child.get("module"), child["fullname"]))), child)
        yield from first.items()
