"""Careful writing and removing."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from sphinx.errors import ConfigError


def write_if_changed(file: Path, content: bytes) -> None:
    """A full disk leaves the file as it was, and is no fault of ours."""
    with suppress(OSError):
        if file.read_bytes() == content:
            return
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        _write_atomically(file, content)
    except OSError as error:
        raise ConfigError(f"Cannot write {file}: {error.strerror}.") from None


def _write_atomically(file: Path, content: bytes) -> None:
    """A reader sees the old content or the new, whatever becomes of this process or the disk."""
    unfinished = file.with_name(f".autokw-{os.urandom(6).hex()}.part")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(file)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise OSError(error.errno, error.strerror, str(file)) from None


def nearest_existing(path: Path) -> Path:
    """What stands at a path, or else at the deepest of its folders: that may be a file in the way."""
    return next(place for place in (path, *path.parents) if os.path.lexists(place))


def remove(file: Path, top: Path) -> Path:
    """Remove a file, and the folders below `top` that this leaves empty. Gives the nearest that is left."""
    file.unlink(missing_ok=True)
    folder = file.parent
    with suppress(OSError):
        while folder != top:
            folder.rmdir()
            folder = folder.parent
    return folder
