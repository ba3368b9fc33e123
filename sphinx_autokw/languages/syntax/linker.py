"""What the linkers of this package share."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable

from ...paths import shared_folder


def beside(folder: str, relative: str) -> str:
    """A relative path, followed from a folder."""
    path = posixpath.normpath(posixpath.join(folder, relative))
    return "" if path == "." else path


def nearest(path: str, candidates: Iterable[str]) -> str | None:
    """The one candidate that shares the deepest folder with a file. Nothing if two are as near."""
    ranked = sorted((-len(shared_folder(path, f"{each}/")), each) for each in candidates)
    return ranked[0][1] if ranked and (len(ranked) == 1 or ranked[0][0] < ranked[1][0]) else None
