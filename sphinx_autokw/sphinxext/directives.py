"""Directives that put parts of the map on a user's page. They build nodes, so rst and MyST are alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from ..reports.addresses import FRONT, LOOKUP
from ..reports.catalog import Catalog
from ..settings import INVENTORIES, PREFIX, SECTIONS, check_sections, nearest
from .domain import warn_unknown
from .elements import Placeholder, titled_section
from .embeds import Embed, embeds_of
from .site import site_of

if TYPE_CHECKING:
    from sphinx.environment import BuildEnvironment

logger = logging.getLogger(__name__)

_ALL_SECTIONS = (*SECTIONS, "contents")
#: The directives that take no argument, each with the page that has its section.
_WHOLE_TREE = {"start-here": FRONT, "lookup": LOOKUP} | {name: f"inventories/{name}" for name in INVENTORIES}


class _AnyOption(dict[str, Callable[[str], Any]]):
    """Takes every option, so that we can name the nearest to a wrong one."""

    def __missing__(self, _: str) -> Callable[[str], Any]:
        return directives.unchanged


class _Embedding(SphinxDirective):
    def embed(
        self, page: str, names: tuple[str, ...] | None, argument: str | None = None
    ) -> list[nodes.Node]:
        from ..render.pages import embedded_sections

        site = site_of(self.env)
        sections = []
        if page in site.catalog.pages:
            sections = embedded_sections(
                site.reports.pages[page], site.reports.facts, names, site.settings.sections
            )
        shown = tuple(section.name for section in sections)
        prefix = self._free_prefix(argument, shown)
        embed = Embed(page, _digest(site.catalog, page), argument, prefix, shown)
        embeds_of(self.env).setdefault(self.env.docname, []).append(embed)
        # A heading cannot stand in a list, a table or a note.
        may_have_headings = isinstance(self.state_machine.node, (nodes.section, nodes.document))
        made: list[nodes.Node] = []
        for name, title, _ in sections:
            holder: nodes.Element = nodes.container(ids=[prefix + name])
            if title and argument is not None and may_have_headings:
                holder = titled_section(prefix + name, nodes.Text(title), docname=self.env.docname)
            elif title and argument is not None:
                holder += nodes.rubric("", title, translatable=False)
            holder += Placeholder(page=page, section=name, prefix=prefix, docname=self.env.docname)
            self.state.document.ids[prefix + name] = holder
            made.append(holder)
        return made

    def _free_prefix(self, argument: str | None, sections: tuple[str, ...]) -> str:
        stem = nodes.make_id(f"autokw {argument or ''}")
        prefixes = (f"{stem}-{number}-" if number > 1 else f"{stem}-" for number in count(1))
        taken = self.state.document.ids
        return next(prefix for prefix in prefixes if not any(prefix + name in taken for name in sections))

    def warn(self, message: str, subtype: str) -> None:
        logger.warning("autokw: %s", message, location=self.get_location(), type="autokw", subtype=subtype)


class PathDirective(_Embedding):
    """`autokw` for a whole file or folder, and `autokw:overview` and its like for one section."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = _AnyOption(sections=directives.unchanged)

    def run(self) -> list[nodes.Node]:
        catalog, argument = site_of(self.env).catalog, self.arguments[0]
        if not (page := catalog.page(argument)):
            warn_unknown(catalog, "file", argument, self.get_location())
        return self.embed(page, self._sections(), argument)

    def _sections(self) -> tuple[str, ...] | None:
        section = self.name.lower().partition(":")[2]
        valid = () if section else ("sections",)
        for option in self.options:
            if option not in valid:
                self.warn(f"{self.name} has no option {option!r}. {nearest(option, valid)}".strip(), "option")
        if section:
            return (section,)
        try:
            return check_sections(self.options.get("sections"), _ALL_SECTIONS) or None
        except ValueError as error:
            self.warn(str(error), "section")
            return None


class TreeDirective(_Embedding):
    """An inventory, the reading list or the look-up."""

    def run(self) -> list[nodes.Node]:
        name = self.name.lower().rpartition(":")[2]
        if name == "lookup" and not site_of(self.env).settings.generate:
            self.warn(f"the look-up leads to generated pages, so it needs {PREFIX}generate = True.", "config")
        return self.embed(_WHOLE_TREE[name], (name,))


DOMAIN_DIRECTIVES = dict.fromkeys(_ALL_SECTIONS, PathDirective) | dict.fromkeys(_WHOLE_TREE, TreeDirective)


def outdated_hosts(env: BuildEnvironment) -> Iterator[str]:
    """The documents whose directives would now show something else."""
    catalog = site_of(env).catalog
    for docname, embeds in embeds_of(env).items():
        for embed in embeds:
            page = embed.page if embed.argument is None else catalog.page(embed.argument)
            if (page, _digest(catalog, page)) != (embed.page, embed.digest):
                yield docname


def _digest(catalog: Catalog, page: str) -> str:
    return catalog.pages[page].digest if page in catalog.pages else ""
