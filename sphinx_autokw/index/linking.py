"""Have each file linked by its language, unless the cache shows that its links still hold.

A file's links depend on its own content, on which files there are, and on the interfaces of the files that
its linker reads. An interface has no line numbers, so most edits leave every other file's links as they were.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from ..languages.protocol import Linker, Workspace
from ..model.links import ForeignName, Links, Target
from ..model.record import Record, digest
from ..scan.cache import Cache
from ..scan.forks import map_in_forks
from ..tree.survey import FileEntry


class _StoredFile(Record):
    #: Its `FileEntry.key`.
    key: str
    #: Without their references.
    links: Links
    #: The references, as packed positions in `StoredLinks.targets`.
    references: bytes


class StoredLinks(Record):
    """The links of one linker's files. Each target stands once, as millions of references share a few."""

    targets: list[Target | None]
    files: dict[str, _StoredFile]
    #: With these at hand, an edit to a Python file leaves the linkers of its extensions idle.
    foreign_names: list[ForeignName]


def link_all(
    workspace: Workspace,
    entries: Mapping[str, FileEntry],
    cache_for: Callable[[str], Cache[StoredLinks]],
    jobs: int = 1,
) -> dict[str, Links]:
    """The links of every file, by path. `cache_for` gives the cache that holds under a version."""
    paths_by_linker: dict[Linker, list[str]] = defaultdict(list)
    for path, facts in workspace.files.items():
        paths_by_linker[workspace.linker(facts.language)].append(path)
    caches = {linker: cache_for(_surroundings(linker, entries)) for linker in paths_by_linker}
    stored = {linker: cache.get(type(linker).__name__) for linker, cache in caches.items()}
    workspace.known_foreign_names |= {
        type(linker): own.foreign_names for linker, own in stored.items() if own
    }
    # Before any fork, as each would work them out again.
    foreign_names = {linker: workspace.foreign_names(linker) for linker in paths_by_linker}
    links: dict[str, Links] = {}
    for linker, paths in paths_by_linker.items():
        own = stored[linker] or StoredLinks([None], {}, foreign_names[linker])
        if _update(own, linker, {path: entries[path].key for path in paths}, jobs):
            caches[linker].put(type(linker).__name__, own)
        links |= _unpacked(own)
    workspace.forget_linkers()
    return {path: links[path] for path in workspace.files}


def _surroundings(linker: Linker, entries: Mapping[str, FileEntry]) -> str:
    """A hash of all that a linker may read of the files that it is not linking."""
    workspace = linker.workspace
    seen = []
    for path, facts in workspace.files.items():
        if workspace.linker(facts.language) is linker or linker.reads(facts.language):
            seen.append((path, facts.language, facts.interface or entries[path].key))
        else:
            seen.append((path, facts.language, ""))
    return digest(workspace.root_name, seen)


def _update(stored: StoredLinks, linker: Linker, keys: Mapping[str, str], jobs: int) -> bool:
    """Link the files whose key is new. Tells whether there were any."""
    stale = [path for path, key in keys.items() if path not in stored.files or stored.files[path].key != key]
    if not stale:
        return False
    positions = {target: position for position, target in enumerate(stored.targets)}
    linked = map_in_forks(partial(_stamped_links, linker), stale, Links, jobs)
    for path, links in zip(stale, linked, strict=True):
        packed = array("I", [positions.setdefault(target, len(positions)) for target in links.references])
        stored.files[path] = _StoredFile(keys[path], replace(links, references=()), packed.tobytes())
    stored.targets[:] = positions
    return True


def _stamped_links(linker: Linker, path: str) -> Links:
    links = linker.link(path)
    imported = [(each.name, each.origin, each.path) for each in links.dependencies]
    return replace(links, stamp=digest(replace(links, dependencies=()), imported))


def _unpacked(stored: StoredLinks) -> dict[str, Links]:
    target_at = stored.targets.__getitem__
    return {
        path: replace(file.links, references=tuple(map(target_at, memoryview(file.references).cast("I"))))
        for path, file in stored.files.items()
    }
