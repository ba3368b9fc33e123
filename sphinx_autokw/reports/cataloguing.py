"""Make the catalog of a tree's reports."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from ..index.files import LINKS_PASS
from ..index.index import Index
from ..model.kinds import GROUPING_KINDS, FileKind
from ..model.links import Target
from ..model.markup import Place, PlaceKind
from ..model.record import Record, digest
from ..store.results import for_each, hashes_of, stored
from .addresses import anchor
from .catalog import Catalog, Page
from .contents import file_pages, folder_pages
from .files import lean_report
from .keywords import LETTERS, Posting, letter_pages
from .pages import flawed_files, other_report, page_subjects, title_of


class _FileNames(Record):
    """What one file adds to the names of the tree. It holds no line."""

    module: str | None
    symbols: tuple[str, ...]
    offered: tuple[tuple[str, Target], ...]
    ancestors: dict[str, tuple[Target, ...]]
    #: Where definitions go by their own names alone: whether the file has a body for each.
    claims: dict[str, bool]
    #: Where they go by their module's too: the members of its classes.
    members: list[str]


def catalog_of(index: Index) -> Catalog:
    """Its parts are stored apart, as few edits change more than the pages' hashes."""
    # The names are large, and would take up room in every fork that makes the pages.
    pages, keywords = _pages(index), _keyword_places(index)
    return replace(
        _names(index),
        pages=pages,
        files=dict(file_pages(index).whole()),
        folders=dict(folder_pages(index).whole()),
        keywords=keywords,
        flawed=len(flawed_files(index)),
    )


@stored
def _pages(index: Index) -> dict[str, Page]:
    files, subjects = hashes_of(lean_report, index, index.facts), page_subjects(index).whole()
    others = for_each(_other_page, index, [name for name, path in subjects.items() if path not in files])
    return {name: others.get(name) or Page(path, str(files[path])) for name, path in subjects.items()}


@stored
def _other_page(index: Index, name: str) -> Page:
    report = other_report(index, name)
    return Page(title_of(report), digest(report))


@LINKS_PASS.includes
@stored
def _names_in(index: Index, path: str) -> _FileNames:
    links, symbols = index.links[path], index.facts[path].symbols
    names = tuple({each.name: None for each in symbols})
    if index.language(path).qualifies_by_module:
        members = [symbol.name for symbol in symbols if symbol.parent and not symbol.local]
        return _FileNames(links.module, names, links.names, links.ancestors, {}, members)
    claims: dict[str, bool] = {}
    for symbol in symbols:
        if symbol.kind not in GROUPING_KINDS and not symbol.local:
            claims[symbol.name] = claims.get(symbol.name, False) or not symbol.declaration
    return _FileNames(None, names, links.names, links.ancestors, claims, [])


@stored
def _names(index: Index) -> Catalog:
    """A catalog of the names alone."""
    files, kinds = for_each(_names_in, index, index.facts), dict(index.kinds.items())
    # Of several files that claim a module's name, the last gets it: library code, and not a stub.
    best_first = sorted(
        (path for path, own in files.items() if own.module is not None),
        key=lambda path: (kinds[path] is not FileKind.LIBRARY, index.is_stub(path)),
    )
    modules = {path: files[path].module or "" for path in reversed(best_first)}
    names = _tree_wide(files, kinds)
    published = names | {
        f"{module}.{name}": Target(path, name)
        for path, module in modules.items()
        for name in files[path].members
    }
    hidden = (FileKind.GENERATED, FileKind.TEST)
    return Catalog(
        modules={module: path for path, module in modules.items()},
        symbols={path: own.symbols for path, own in files.items()},
        names=names,
        ancestors={
            f"{path}::{name}": above for path in files for name, above in files[path].ancestors.items()
        },
        published=tuple(item for item in published.items() if kinds[item[1].path] not in hidden),
    )


def _tree_wide(files: Mapping[str, _FileNames], kinds: Mapping[str, FileKind]) -> dict[str, Target]:
    offered = [named for own in files.values() for named in own.offered]
    offered.sort(key=lambda named: kinds[named[1].path] is FileKind.LIBRARY)
    names = dict(offered)
    claims: dict[str, dict[str, bool]] = defaultdict(dict)
    for path, own in files.items():
        for name, has_body in own.claims.items():
            claims[name][path] = has_body
    for name, defines in claims.items():
        paths = [path for path in defines if defines[path]] or list(defines)
        if len(paths) == 1:
            names.setdefault(name, Target(paths[0], name))
    return names


def _keyword_places(index: Index) -> dict[str, tuple[Place, str]]:
    letters = for_each(_places_under, index, LETTERS).values()
    return {term: place for places in letters for term, place in places.items()}


@stored
def _places_under(index: Index, letter: str) -> dict[str, tuple[Place, str]]:
    places = {}
    for number, part in enumerate(letter_pages(index, letter), 1):
        name = f"keywords/{letter}-{number}".removesuffix("-1")
        for heading in part:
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
