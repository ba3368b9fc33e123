"""The one entry that we add to the host's toctree. More would slow every page of the site."""

from __future__ import annotations

from typing import TYPE_CHECKING

from docutils import nodes
from sphinx import addnodes

from ..reports.addresses import FRONT
from .domain import domain_of
from .editions import Edition
from .private import read_again
from .site import site_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.environment import BuildEnvironment


def expect_entry(env: BuildEnvironment) -> list[str]:
    """Decide by what was last read whether the root document gets the entry. Gives it if that is news."""
    site, data, root = site_of(env), domain_of(env).data, env.config.root_doc
    front = site.docname(FRONT)
    listed = any(front in entries for docname, entries in env.toctree_includes.items() if docname != root)
    wanted = site.settings.toctree and site.edition is not Edition.NONE and not listed and root != front
    if wanted == data["add_entry"]:
        return []
    data["add_entry"] = wanted
    return [root]


def settle_entry(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Only when all is read is it certain whether another toctree lists the front page."""
    docnames = expect_entry(env)
    for docname in docnames:
        read_again(app, docname)
    return docnames


def edit_toctrees(app: Sphinx, doctree: nodes.document) -> None:
    """Keep our pages out of a document's globs, and give the root document its entry."""
    env = app.env
    site = site_of(env)
    if env.docname in site.pages:
        return
    toctrees = list(doctree.findall(addnodes.toctree))
    for toctree in toctrees:
        if toctree["glob"]:
            _undo_glob(env, toctree)
    front = site.docname(FRONT)
    if env.docname != env.config.root_doc or not domain_of(env).data["add_entry"]:
        return
    if not any(front in toctree["includefiles"] for toctree in toctrees):
        toctree = max(reversed(toctrees or [_new_toctree(doctree, env.docname)]), key=_fitness)
        toctree["entries"].append((site.catalog.pages[FRONT].title, front))
        toctree["includefiles"].append(front)


def _undo_glob(env: BuildEnvironment, toctree: addnodes.toctree) -> None:
    """A `*/*` was not meant for thousands of our pages, unless its document names their folder."""
    site = site_of(env)
    ours = site.pages.keys() & toctree["includefiles"]
    name = site.settings.output.rpartition("/")[2] + "/"
    if ours and name not in env.doc2path(env.docname).read_text("utf-8", "replace"):
        toctree["entries"] = [entry for entry in toctree["entries"] if entry[1] not in ours]
        toctree["includefiles"] = [docname for docname in toctree["includefiles"] if docname not in ours]


def _fitness(toctree: addnodes.toctree) -> tuple[bool, bool]:
    """Best is one that every builder sees, and that every theme's sidebar shows."""
    above: nodes.Element | None = toctree
    while above is not None and above.tagname not in ("only", "ifconfig"):
        above = above.parent
    return above is None, not toctree["hidden"]


def _new_toctree(doctree: nodes.document, docname: str) -> addnodes.toctree:
    toctree = addnodes.toctree(parent=docname, entries=[], includefiles=[], maxdepth=1, caption=None)
    toctree.attributes |= dict.fromkeys(("glob", "hidden", "includehidden", "titlesonly", "numbered"), False)
    sections = [child for child in doctree.children if isinstance(child, nodes.section)]
    holder: nodes.Element = doctree
    if len(sections) == 1:
        holder = sections[0]
    holder.append(nodes.compound("", toctree, classes=["toctree-wrapper"]))
    return toctree
