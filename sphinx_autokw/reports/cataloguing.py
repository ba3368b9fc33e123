"""Make the catalog of a tree's reports."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from ..index.index import Index
from ..model.kinds import GROUPING_KINDS, FileKind
from ..model.links import Links, Target
from ..model.markup import Place, PlaceKind
from ..model.record import digest
from .addresses import anchor
from .catalog import Catalog, Page
from .files import FileReport
from .keywords import KeywordReport, Posting
from .pages import Report, Reports, title_of


def catalog_of(reports: Reports) -> Catalog:
    index = reports.index
    modules = _modules(index)
    names = _names(index)
    return Catalog(
        pages={name: Page(title_of(report), _digest_of(report)) for name, report in reports.pages.items()},
        files=reports.file_pages,
        folders=reports.folder_pages,
        modules={module: path for path, module in modules.items()},
        symbols={
            path: tuple({each.name: None for each in facts.symbols}) for path, facts in index.facts.items()
        },
        names=names,
        ancestors={
            f"{path}::{name}": ancestors
            for path, links in index.links.items()
            for name, ancestors in links.ancestors.items()
        },
        published=tuple(_published(index, names, modules).items()),
        keywords=_keyword_places(reports),
        flawed=len([facts for facts in index.facts.values() if facts.problem]),
    )


def _digest_of(report: Report) -> str:
    if isinstance(report, FileReport):
        # Its links would be a quarter of all that is hashed.
        return digest(replace(report, links=Links(stamp=report.links.stamp)))
    return digest(report)


def _modules(index: Index) -> dict[str, str]:
    """By path. Of several files that claim a name, the last should get it: library code, and not a stub."""
    modules = {
        path: links.module
        for path, links in index.links.items()
        if links.module is not None and index.language(path).qualifies_by_module
    }
    best_first = sorted(
        modules, key=lambda path: (index.kinds[path] is not FileKind.LIBRARY, index.is_stub(path))
    )
    return {path: modules[path] for path in reversed(best_first)}


def _names(index: Index) -> dict[str, Target]:
    offered = [named for links in index.links.values() for named in links.names]
    offered.sort(key=lambda named: index.kinds[named[1].path] is FileKind.LIBRARY)
    names = dict(offered)
    #: By name and path: whether that file has a body for it.
    claims: dict[str, dict[str, bool]] = defaultdict(dict)
    for path, facts in index.facts.items():
        if index.language(path).qualifies_by_module:
            continue
        for symbol in facts.symbols:
            if symbol.kind not in GROUPING_KINDS and not symbol.local:
                claims[symbol.name][path] = claims[symbol.name].get(path, False) or not symbol.declaration
    for name, defines in claims.items():
        paths = [path for path in defines if defines[path]] or list(defines)
        if len(paths) == 1:
            names.setdefault(name, Target(paths[0], name))
    return names


def _published(index: Index, names: Mapping[str, Target], modules: Mapping[str, str]) -> dict[str, Target]:
    published = dict(names)
    for path, module in modules.items():
        for symbol in index.facts[path].symbols:
            if symbol.parent and not symbol.local:
                published[f"{module}.{symbol.name}"] = Target(path, symbol.name)
    hidden = (FileKind.GENERATED, FileKind.TEST)
    return {name: target for name, target in published.items() if index.kinds[target.path] not in hidden}


def _keyword_places(reports: Reports) -> dict[str, tuple[Place, str]]:
    places = {}
    for name, report in reports.pages.items():
        if not isinstance(report, KeywordReport):
            continue
        for heading in report.headings:
            first = heading.postings[0]
            page = name if len(heading.postings) > 1 else ""
            places[heading.term] = Place(PlaceKind.FILE, first.path, _anchor_of(first)), page
    return places


def _anchor_of(posting: Posting) -> str:
    if posting.symbol:
        return anchor("def", posting.symbol)
    if posting.line:
        return f"L{posting.line}"
    return ""
