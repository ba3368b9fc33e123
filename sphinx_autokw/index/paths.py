"""Paths in the tree: relative, with `/`, and empty for the root."""

from __future__ import annotations

from collections.abc import Iterator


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
    return path[len(folder) + bool(folder) :]
