"""Careful writing and removing."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path


def write_if_changed(file: Path, content: bytes) -> None:
    with suppress(FileNotFoundError):
        if file.read_bytes() == content:
            return
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def remove(file: Path, top: Path) -> Path:
    """Remove a file, and the folders below `top` that this leaves empty. Gives the nearest that is left."""
    file.unlink(missing_ok=True)
    folder = file.parent
    with suppress(OSError):
        while folder != top:
            folder.rmdir()
            folder = folder.parent
    return folder
