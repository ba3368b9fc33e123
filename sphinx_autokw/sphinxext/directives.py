"""Directives that put parts of the map on a user's page. They build nodes, so rst and MyST are alike."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import TYPE_CHECKING, Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from ..model.markup import Place, PlaceKind
from ..reports.addresses import FRONT, LOOKUP
from ..reports.catalog import Catalog
from ..settings import INVENTORIES, PREFIX, SECTIONS, check_sections, nearest
from .answers import is_outdated
from .checks import ChangesDirective, LayersDirective
from .definitions import DefinitionDirective, FlowDirective
from .domain import warn_unknown
from .elements import OriginLine, Placeholder, titled_section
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
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = _AnyOption(heading=directives.unchanged)

    def embed(
        self, page: str, names: tuple[str, ...] | None, argument: str | None = None
    ) -> list[nodes.Node]:
        """Placeholders for some sections of a page, or else for its usual ones."""
        from ..render.pages import embedded_sections

        site = site_of(self.env)
        titles = {}
        if page in site.catalog.pages:
            report, usual = site.reports.pages[page], site.settings.sections
            titles = {
                each.name: each.title for each in embedded_sections(report, site.reports.facts, names, usual)
            }
        prefix = self._free_prefix(argument, (*titles, "all"))
        embed = Embed(page, _digest(site.catalog, page), argument, prefix, tuple(titles))
        embeds_of(self.env).setdefault(self.env.docname, []).append(embed)
        if not titles:
            return []
        heading = self.options.get("heading")
        if argument is None or heading == "":
            titles = dict.fromkeys(titles, "")
        if heading and len(titles) == 1:
            titles = dict.fromkeys(titles, str(heading))
        holders = [self._holder(prefix + name, title) for name, title in titles.items()]
        outermost = holders
        if heading and len(titles) > 1:
            outermost = [self._holder(prefix + "all", heading)]
        if argument is not None:
            outermost[0] += OriginLine(name=argument, docname=self.env.docname)
        for name, holder in zip(titles, holders, strict=True):
            holder += Placeholder(page=page, section=name, prefix=prefix, docname=self.env.docname)
        if outermost is not holders:
            outermost[0] += holders
        return list(outermost)

    def _holder(self, identity: str, title: str) -> nodes.Element:
        holder: nodes.Element = nodes.container(ids=[identity])
        # A heading cannot stand in a list, a table or a note.
        if title and isinstance(self.state_machine.node, (nodes.section, nodes.document)):
            holder = titled_section(identity, nodes.Text(title), docname=self.env.docname)
        elif title:
            holder += nodes.rubric("", title, translatable=False)
        self.state.document.ids[identity] = holder
        return holder

    def _free_prefix(self, argument: str | None, sections: tuple[str, ...]) -> str:
        stem = nodes.make_id(f"autokw {argument or ''}")
        prefixes = chain([f"{stem}-"], (f"{stem}-{number}-" for number in count(2)))
        taken = self.state.document.ids
        return next(prefix for prefix in prefixes if not any(prefix + name in taken for name in sections))

    def check_options(self, *valid: str) -> None:
        for option in self.options:
            if option not in valid:
                self.warn(f"{self.name} has no option {option!r}. {nearest(option, valid)}", "option")

    def warn(self, message: str, subtype: str) -> None:
        logger.warning("autokw: %s", message, location=self.get_location(), type="autokw", subtype=subtype)


class PathDirective(_Embedding):
    """`autokw` for a whole file or folder, and `autokw:overview` and its like for one section."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        catalog, argument = site_of(self.env).catalog, self.arguments[0]
        if "::" in argument and self.name.lower() == "autokw" and not catalog.place(argument):
            return self._definition()
        place, sections = catalog.place(argument), self._sections()
        if place:
            self._check_fit(place, sections or ())
        else:
            warn_unknown(site_of(self.env), "file", argument, self.get_location())
        return self.embed(catalog.page(argument), sections, argument)

    def _definition(self) -> list[nodes.Node]:
        """An entry has no sections, and its signature is its heading."""
        for option in self.options:
            self.warn(f"a definition takes no option {option!r}.", "option")
        where = (
            self.content,
            self.lineno,
            self.content_offset,
            self.block_text,
            self.state,
            self.state_machine,
        )
        return DefinitionDirective("autokw:symbol", self.arguments, {}, *where).run()

    def _sections(self) -> tuple[str, ...] | None:
        section = self.name.lower().partition(":")[2]
        if section:
            self.check_options("heading")
            return (section,)
        self.check_options("sections", "heading")
        # MyST hands over a YAML list as its text.
        names = re.sub(r"""[][\"']|(?<!\S)-""", " ", self.options.get("sections") or "")
        try:
            return check_sections(names, _ALL_SECTIONS) or None
        except ValueError as error:
            self.warn(str(error), "section")
            return None

    def _check_fit(self, place: Place, sections: tuple[str, ...]) -> None:
        """A section that is merely empty for now is no mistake."""
        from ..render.folder import FOLDER_SECTIONS

        kind, valid = "file", list(SECTIONS)
        if place.kind is PlaceKind.FOLDER:
            kind, valid = "folder", [*FOLDER_SECTIONS, "analysis"]
        for name in sections:
            if name not in valid:
                message = f"{self.arguments[0]!r} is a {kind}, which has no section {name!r}."
                self.warn(f"{message} It can have {', '.join(valid)}.", "section")


class TreeDirective(_Embedding):
    """An inventory, the reading list or the look-up."""

    def run(self) -> list[nodes.Node]:
        name = self.name.lower().rpartition(":")[2]
        self.check_options("heading")
        if name == "lookup" and not site_of(self.env).settings.generate:
            self.warn(f"the look-up leads to generated pages, so it needs {PREFIX}generate = True.", "config")
        return self.embed(_WHOLE_TREE[name], (name,))


DOMAIN_DIRECTIVES: dict[str, type[SphinxDirective]] = {
    **dict.fromkeys(_ALL_SECTIONS, PathDirective),
    **dict.fromkeys(_WHOLE_TREE, TreeDirective),
    "flow": FlowDirective,
    "layers": LayersDirective,
    "changes": ChangesDirective,
}


def outdated_hosts(env: BuildEnvironment) -> Iterator[str]:
    """The documents whose directives would now show something else."""
    catalog = site_of(env).catalog
    for docname, embeds in embeds_of(env).items():
        for embed in embeds:
            if embed.question:
                yield from [docname] if is_outdated(site_of(env), embed) else ()
                continue
            page = embed.page
            if embed.argument is not None:
                page = catalog.page(embed.argument)
            if (page, _digest(catalog, page)) != (embed.page, embed.digest):
                yield docname


def _digest(catalog: Catalog, page: str) -> str:
    if page not in catalog.pages:
        return ""
    return catalog.pages[page].digest
