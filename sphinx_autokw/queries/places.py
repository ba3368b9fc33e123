"""Paths as people type them."""

from __future__ import annotations

import os
from pathlib import Path


def spellings_in_tree(root: Path, given: str, folder: Path) -> list[str]:
    """What a path may mean, from the root: as seen from `folder`, and then from the root."""
    if not given:
        return [""]
    places = (Path(os.path.normpath(start / given)) for start in (folder, root))
    inside = (place.relative_to(root).as_posix() for place in places if place.is_relative_to(root))
    return list(dict.fromkeys("" if path == "." else path for path in inside))
