"""What the search is given of a tree."""

from collections.abc import Callable, Iterator

from ..index.index import Index
from ..index.search.data import SearchData
from ..index.search.details import SearchFile
from ..index.search.rules import FOLDER
from ..index.search.tables import Tables
from ..languages.conventions import is_vendored
from ..languages.table import BY_ID
from ..model.kinds import FileKind
from ..model.record import digest
from ..paths import ancestors
from ..store.database import Records
from .addresses import anchor

_WEIGHTS = {
    FileKind.LIBRARY: 24,
    FileKind.CONFIG: 16,
    FileKind.BUILD: 14,
    FileKind.EXAMPLE: 12,
    FileKind.DOCS: 10,
    FileKind.TEST: 5,
    FileKind.GENERATED: 0,
}
#: Of a library's file that is a copy, or in no language that we read: a translation, a template.
_MINOR_WEIGHT = 13

#: From the path of a file or a folder to its address and its summary.
About = Callable[[str], tuple[str, str]]


def search_files(index: Index, about: About) -> Iterator[SearchFile]:
    """Every file and folder. A folder weighs as much as the weightiest file in it."""
    folders: dict[str, int] = {}
    for path, facts in index.facts.items():
        key, weight = digest(index.entries[path].key, facts.problem), _weight(index, path)
        yield SearchFile(path, _kind(index, path), weight, key, facts, index.concepts(path), *about(path))
        for folder in filter(None, ancestors(path)):
            folders[folder] = max(weight, folders.get(folder, 0))
    for folder, weight in folders.items():
        url, summary = about(folder)
        yield SearchFile(folder, FOLDER, weight, url=url, summary=summary)


def search_data(files: Iterator[SearchFile], index: Index, with_source: bool) -> SearchData:
    """The store keeps the tables, so only the files that changed are gone through."""
    cache = Records(index.snapshot.database, Tables)
    tables = cache.get("search") or Tables()
    data = SearchData(files, tables, lambda name: anchor("def", name), with_source)
    if data.tables_changed:
        cache.put("search", tables)
    return data


def _kind(index: Index, path: str) -> FileKind:
    """Plain text among the code, such as a package's metadata, ranks as docs do."""
    if index.kinds[path] is FileKind.LIBRARY and index.facts[path].language == "text":
        return FileKind.DOCS
    return index.kinds[path]


def _weight(index: Index, path: str) -> int:
    kind = _kind(index, path)
    if kind is not FileKind.LIBRARY:
        return _WEIGHTS[kind]
    if is_vendored(path) or index.facts[path].language not in BY_ID:
        return _MINOR_WEIGHT
    return _WEIGHTS[kind] + 3 * min(len(index.imports.importers[path]).bit_length(), 7) // 2
