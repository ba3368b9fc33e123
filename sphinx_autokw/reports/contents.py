"""Which files and folders each folder holds, and the page of each."""

from __future__ import annotations

from collections import defaultdict

from ..index.index import Index
from ..model.record import Record
from ..paths import ancestors, name_of, parent
from ..store.results import stored, stored_by_key
from .addresses import page_names


class FolderContents(Record):
    """What stands right in a folder."""

    #: In path order, binary ones too.
    files: list[str]
    #: From A to Z.
    folders: list[str]


@stored_by_key
def folder_contents(index: Index) -> dict[str, FolderContents]:
    """By folder, in path order. The root is there even if it is empty."""
    folders = sorted({"", *(folder for path in index.entries for folder in ancestors(path))})
    contents = {folder: FolderContents([], []) for folder in folders}
    for path in index.entries:
        contents[parent(path)].files.append(path)
    for folder in sorted(folders[1:], key=str.casefold):
        contents[parent(folder)].folders.append(folder)
    return contents


@stored_by_key
def shared_names(index: Index) -> dict[str, list[str]]:
    """The names that several files or folders have, each with those."""
    bearers = defaultdict(list)
    for path in (*index.entries, *folder_contents(index)):
        bearers[name_of(path)].append(path)
    return {name: paths for name, paths in bearers.items() if len(paths) > 1}


@stored
def paths_under(index: Index, folder: str) -> list[str]:
    """All the files under a folder, at any depth, in path order."""
    contents = folder_contents(index)
    paths, waiting = [], [folder]
    while waiting:
        found = contents[waiting.pop()]
        paths += found.files
        waiting += found.folders
    return sorted(paths)


@stored
def files_under(index: Index, folder: str) -> list[str]:
    """Those of them that have a page."""
    return [path for path in paths_under(index, folder) if path in index.facts]


@stored
def _page_names(index: Index) -> tuple[dict[str, str], dict[str, str]]:
    return page_names(index.entries, index.facts)


@stored_by_key
def file_pages(index: Index) -> dict[str, str]:
    """By path: the name of its page."""
    return _page_names(index)[0]


@stored_by_key
def folder_pages(index: Index) -> dict[str, str]:
    """The same by folder."""
    return _page_names(index)[1]
