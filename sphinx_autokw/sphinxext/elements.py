"""Our docutils nodes."""

from docutils import nodes

#: It starts the source text of our titles, by which `documents` knows them again.
TITLE_MARK = "autokw section "


class Placeholder(nodes.General, nodes.Element):
    """Stands for the generated `page`, or for one `section` of it whose ids start with `prefix`."""


class OriginLine(nodes.General, nodes.Element):
    """Stands for the line that says which file or folder a directive shows. `name` is its argument."""


class Blocks(nodes.General, nodes.Element):
    """Stands for the markup that a directive has made, which is `packed`."""


class Html(nodes.General, nodes.Element):
    """Finished `html`."""


class WebPage(nodes.General, nodes.Element):
    """The sections of the generated `page`. Its children are only for Sphinx's search to index."""


def titled_section(identity: str, *title: nodes.Node, docname: str = "") -> nodes.section:
    """A section whose title is neither translated nor typeset, and meets no other under autosectionlabel."""
    heading = nodes.title(f"{TITLE_MARK}{docname} {identity}", "", *title)
    heading["support_smartquotes"] = heading["translatable"] = False
    return nodes.section("", heading, ids=[identity])
