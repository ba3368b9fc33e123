"""The `autokw` domain: its roles, its part of objects.inv, and what each document takes from the map."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import TYPE_CHECKING, Any, ClassVar, cast
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx import addnodes
from sphinx.domains import Domain, ObjType
from sphinx.roles import XRefRole
from sphinx.util import logging

from ..model.links import Target
from ..model.markup import Place, PlaceKind
from ..reports.addresses import anchor
from ..settings import nearest
from ..tree.notices import untracked_files, why_unpublished
from .editions import Edition
from .names import ambiguity, candidates
from .site import Site, site_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.builders import Builder
    from sphinx.environment import BuildEnvironment

logger = logging.getLogger(__name__)

_UNTRACKED: WeakKeyDictionary[Site, list[str]] = WeakKeyDictionary()

#: What the domain keeps of each document.
_BY_DOCNAME = ("embeds", "roles", "api_names")


def place_of(site: Site, role: str, target: str) -> Place | None:
    """What the target of a role names, if it is one thing."""
    catalog = site.catalog
    if role == "file" and (place := catalog.place(target)):
        return place
    if role == "symbol" and target in catalog.modules and not catalog.symbol(target):
        return Place(PlaceKind.FILE, catalog.modules[target])
    if role != "keyword":
        found = _meanings(site, role, target)
        if len(found) != 1:
            return None
        return Place(PlaceKind.FILE, found[0].path, found[0].symbol and anchor("def", found[0].symbol))
    first, page = catalog.keywords.get(target, (None, ""))
    if page:
        return Place(PlaceKind.PAGE, page, anchor("kw", target))
    return first


def _meanings(site: Site, role: str, target: str) -> list[Target]:
    return [each for each in candidates(site, target) if role == "symbol" or not each.symbol]


def warn_unknown(site: Site, role: str, target: str, location: nodes.Node | str | None) -> None:
    """Warn that the map lacks a role's target, and say why or offer the nearest that it has."""
    catalog = site.catalog
    what, names = role, list(catalog.keywords)
    if role == "file":
        what, names = "file, folder or module", [*catalog.files, *catalog.folders, *catalog.modules]
    elif role == "symbol":
        names = [*catalog.names, *(name for name, _ in catalog.published)]
    advice = why_unpublished(target, _untracked(site)) if role != "keyword" else ""
    message = f"autokw: the map has no {what} {target!r}. {advice or nearest(target, names)}"
    if role != "keyword" and len(found := _meanings(site, role, target)) > 1:
        message = f"autokw: {ambiguity(target, found)}"
    logger.warning("%s", message.strip(), location=location, type="autokw", subtype=role)


def _untracked(site: Site) -> list[str]:
    if site not in _UNTRACKED:
        _UNTRACKED[site] = untracked_files(site.settings)
    return _UNTRACKED[site]


class _Role(XRefRole):
    def process_link(
        self, env: BuildEnvironment, refnode: nodes.Element, has_explicit_title: bool, title: str, target: str
    ) -> tuple[str, str]:
        if self.reftype == "symbol":
            target = target.removesuffix("()")
            if target.startswith("~") and not has_explicit_title:
                title = title[1:].replace("::", ".").rpartition(".")[2]
            target = target.removeprefix("~")
        target = " ".join(target.split("\n"))
        domain_of(env).data["roles"].setdefault(env.docname, []).append((self.reftype, target))
        return title, target


class AutokwDomain(Domain):
    name = "autokw"
    label = "Repository map"
    object_types: ClassVar[dict[str, ObjType]] = {kind: ObjType(kind, kind) for kind in ("file", "symbol")}
    roles: ClassVar[dict[str, Any]] = {
        kind: _Role(warn_dangling=True) for kind in ("file", "symbol", "keyword")
    }
    #: `add_entry` says how the root document was read.
    initial_data: ClassVar[dict[str, Any]] = {kind: {} for kind in _BY_DOCNAME} | {"add_entry": False}

    def clear_doc(self, docname: str) -> None:
        for kind in _BY_DOCNAME:
            self.data[kind].pop(docname, None)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        for kind in _BY_DOCNAME:
            self.data[kind] |= {name: found for name, found in otherdata[kind].items() if name in docnames}

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: addnodes.pending_xref,
        contnode: nodes.Element,
    ) -> nodes.reference | None:
        from .links import Resolver

        site = site_of(env)
        place = place_of(site, typ, target)
        if not place:
            return None
        resolve = Resolver(builder, node.get("refdoc", fromdocname))
        url = resolve(place)
        if not url and typ == "keyword":
            first_place, _ = site.catalog.keywords[target]
            url = resolve(first_place)
        if not url:
            return contnode  # type: ignore[return-value]
        return nodes.reference("", "", contnode, refuri=url, internal="://" not in url)

    def resolve_any_xref(self, *_: Any, **__: Any) -> list[tuple[str, nodes.reference]]:
        """Nothing: an answer would make the user's own `:any:` and `[](#x)` links ambiguous."""
        return []

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        """With a priority below 0, which keeps them out of Sphinx's search index."""
        site = site_of(self.env)
        if site.edition is Edition.WEB:
            docnames = {path: site.docname(page) for path, page in site.catalog.files.items()}
            yield from ((path, path, "file", docname, "", -1) for path, docname in docnames.items())
            for name, target in site.catalog.published:
                at = ""
                if site.has_source:
                    at = anchor("def", target.symbol)
                yield name, name, "symbol", docnames[target.path], at, -1


def domain_of(env: BuildEnvironment) -> AutokwDomain:
    return cast("AutokwDomain", env.get_domain("autokw"))


def warn_missing(app: Sphinx, domain: Domain | None, node: addnodes.pending_xref) -> bool | None:
    if node.get("refdomain") != "autokw":
        return None
    warn_unknown(site_of(app.env), node["reftype"], node["reftarget"], node)
    return True
