"""Careful writing and removing."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from sphinx.errors import ConfigError

from ..scan.cache import write_atomically


def write_if_changed(file: Path, content: bytes) -> None:
    """A full disk leaves the file as it was, and is no fault of ours."""
    with suppress(OSError):
        if file.read_bytes() == content:
            return
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, content)
    except OSError as error:
        raise ConfigError(f"Cannot write {file}: {error.strerror}.") from None


def remove(file: Path, top: Path) -> Path:
    """Remove a file, and the folders below `top` that this leaves empty. Gives the nearest that is left."""
    file.unlink(missing_ok=True)
    folder = file.parent
    with suppress(OSError):
        while folder != top:
            folder.rmdir()
            folder = folder.parent
    return folder
