"""Paths in the tree: relative, with `/`, and empty for the root."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def ancestors(path: str) -> Iterator[str]:
    """The folders that hold a path, from its own up to the root."""
    while path:
        path = parent(path)
        yield path


def is_under(path: str, folder: str) -> bool:
    return not folder or path.startswith(folder + "/")


def shared_folder(path: str, other: str) -> str:
    """The deepest folder that holds both."""
    return next((folder for folder in ancestors(path) if is_under(other, folder)), "")


def relative(path: str, folder: str) -> str:
    """A path under a folder, from that folder."""
    if not folder:
        return path
    return path[len(folder) + 1 :]


def neighbours(paths: Sequence[str]) -> dict[str, tuple[str | None, str | None]]:
    """For each path, the one before and the one after it in its folder."""
    groups = defaultdict(list)
    for path in sorted(paths, key=str.casefold):
        groups[parent(path)].append(path)
    return {
        path: (before, after)
        for group in groups.values()
        for before, path, after in zip([None, *group], group, [*group[1:], None], strict=False)
    }
