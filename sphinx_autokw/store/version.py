"""The version of our code, under which the store's rows hold."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from ..model.record import digest

_PACKAGE = Path(__file__).parent.parent
#: The facts of a file depend on these alone.
_SCANNING_FOLDERS = ("model", "text", "languages", "scan")


@cache
def code_version() -> str:
    """A hash of all our own files, and of the libraries that we run on."""
    return digest(_hashes(), _library_versions(), sys.version_info[:2], sys.byteorder)


@cache
def scan_version() -> str:
    """The same, for the code that scans a file."""
    hashes = [_hashes().get(folder) for folder in _SCANNING_FOLDERS]
    return digest(hashes, _library_versions(), sys.version_info[:2], sys.byteorder)


@cache
def _hashes() -> dict[str, bytes]:
    """By the name of each file or folder at the top of the package."""
    with os.scandir(_PACKAGE) as entries:
        return {entry.name: _hash(entry) for entry in sorted(entries, key=_name) if _is_source(entry)}


def _hash(entry: os.DirEntry[str]) -> bytes:
    if not entry.is_dir():
        with open(entry, "rb", buffering=0) as file:  # noqa: PTH123 - Every command reads hundreds.
            return sha256(file.readall()).digest()
    with os.scandir(entry) as entries:
        return sha256(b"".join(map(_hash, sorted(filter(_is_source, entries), key=_name)))).digest()


def _name(entry: os.DirEntry[str]) -> str:
    return entry.name


def _is_source(entry: os.DirEntry[str]) -> bool:
    return entry.name != "__pycache__" and not entry.name.startswith(".")


@cache
def _library_versions() -> list[str]:
    """From the names of the `.dist-info` folders: `importlib.metadata` would take a tenth of a second."""
    installed: dict[str, Path] = {}
    for folder in sys.path:
        with suppress(OSError):
            for name in os.listdir(folder or "."):  # noqa: PTH208 - Most names need no Path.
                if name.endswith(".dist-info"):
                    installed.setdefault(_normal(name.partition("-")[0]), Path(folder, name))
    if "sphinx_autokw" not in installed:
        return sorted(folder.name for folder in installed.values())
    metadata = (installed["sphinx_autokw"] / "METADATA").read_text("utf-8")
    needed = map(_normal, re.findall(r"(?m)^Requires-Dist: ([\w.-]+)(?!.*extra ==)", metadata))
    return [installed[name].name for name in needed if name in installed]


def _normal(distribution: str) -> str:
    return distribution.lower().replace("-", "_").replace(".", "_")
