"""Where the commands keep the store of each tree, and when that is removed."""

from __future__ import annotations

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from ..model.record import digest

#: Backup tools pass over a folder with this tag, and so does our own walk.
_TAG = b"Signature: 8a477f597d28d172789f06886806bc55\n"
#: In a tree's folder: the file that says where the tree is.
_ROOT = "root"
_FOLDER_NAME = re.compile(r"[\w-]{0,30}-[0-9a-f]{12}", re.ASCII)
#: What the releases before the store kept in its folder. It holds source, with no secret masked.
_BEFORE_THE_STORE = ("files", "templates", "*.msgpack", "entries.sqlite", "search.sqlite")


def user_cache_folder(root: Path) -> Path:
    """The folder of a tree's store. It may not exist, or not be writable.

    The folders of trees that were deleted are removed, as they hold those trees' source.
    """
    home, root = _user_cache_home(), root.resolve()
    name = re.sub(r"[^\w-]", "", root.name, flags=re.ASCII)[:30]
    folder = home / f"{name}-{digest(os.fsencode(root))[:12]}"
    with suppress(OSError):
        if not (home / "CACHEDIR.TAG").exists():
            home.mkdir(0o700, parents=True, exist_ok=True)
            (home / "CACHEDIR.TAG").write_bytes(_TAG)
        if not (folder / _ROOT).exists():
            folder.mkdir(exist_ok=True)
            (folder / _ROOT).write_bytes(os.fsencode(root))
        for other in home.iterdir():
            if _FOLDER_NAME.fullmatch(other.name) and _has_no_tree(other):
                shutil.rmtree(other, ignore_errors=True)
    return folder


def _user_cache_home() -> Path:
    given = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return Path(os.path.expanduser(given), "sphinx-autokw").resolve()  # noqa: PTH111 - Path's may raise.


def _has_no_tree(folder: Path) -> bool:
    """An earlier release's folder does not name its tree, and nothing in it is of use."""
    try:
        root = os.fsdecode((folder / _ROOT).read_bytes())
    except OSError:
        return (folder / _BEFORE_THE_STORE[0]).is_dir()
    # It is empty while another process writes it.
    return bool(root) and not os.path.lexists(root)


def remove_earlier_caches(folder: Path) -> None:
    """Remove what earlier releases kept where the store now is."""
    if (folder / _BEFORE_THE_STORE[0]).is_dir():
        for found in [found for pattern in _BEFORE_THE_STORE for found in folder.glob(pattern)]:
            with suppress(OSError):
                shutil.rmtree(found) if found.is_dir() else found.unlink()
