"""What an output folder holds of ours. It lies in that folder, as several builders may share one `env`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct, field

from ..model.record import digest
from ..tree.outputs import MANIFEST, SiteManifest, is_edition
from .files import remove, write_if_changed

if TYPE_CHECKING:
    from .site import Site

_BOOK_SUFFIXES = (".tex", ".texi", ".1", ".epub", ".opf")


class WrittenEdition(Struct):
    """The Markdown or the JSON edition, or a book that the command made."""

    files: list[str]
    #: The paths of the tree that it shows, and whether with their source.
    paths: list[str]
    has_source: bool
    #: A book's files bear no signature, so they are known by their hashes.
    hashes: list[str] = field(default_factory=list)


class Ledger(SiteManifest, omit_defaults=True):
    """The content of the manifest."""

    finished: bool = True
    has_source: bool = True
    #: Hashes of what the look-up's data and objects.inv were made from.
    lookup: str = ""
    inventory: str = ""
    #: By builder.
    editions: dict[str, WrittenEdition] = field(default_factory=dict)


def read_ledger(folder: Path) -> Ledger:
    """One that is missing or damaged is empty."""
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Ledger)
    return Ledger()


def save_ledger(folder: Path, ledger: Ledger) -> None:
    write_if_changed(folder / MANIFEST, msgspec.json.encode(ledger, order="sorted") + b"\n")


def book_files(folder: Path) -> set[tuple[str, int]]:
    """The files here that a book's builder may have written, each with its time."""
    files = (file for file in folder.glob("*") if file.suffix in _BOOK_SUFFIXES and file.is_file())
    return {(file.name, file.stat().st_mtime_ns) for file in files}


def written_book(folder: Path, names: list[str], site: Site) -> WrittenEdition:
    hashes = [digest((folder / name).read_bytes()) for name in names]
    spelled = [os.fsencode(name).decode() for name in names]
    return WrittenEdition(spelled, list(site.catalog.files), site.has_source, hashes)


def withdraw_editions(folder: Path, ledger: Ledger, site: Site) -> None:
    """Remove each edition that shows what the map no longer does."""
    for builder, edition in list(ledger.editions.items()):
        if (edition.has_source and not site.has_source) or set(edition.paths) - site.catalog.files.keys():
            for file in inside(folder, edition.files):
                content = file.read_bytes()
                if is_edition(file.name, content) or digest(content) in edition.hashes:
                    remove(file, folder)
            del ledger.editions[builder]


def withdraw_pages(folder: Path, ledger: Ledger, site: Site) -> None:
    """Remove another builder's pages, if they show what the map no longer does."""
    current = {site.docname(page) for page in site.catalog.pages}
    is_gone = any("/files/" in docname and docname not in current for docname in ledger.files)
    if ledger.files and (is_gone or (ledger.has_source and not site.has_source)):
        remove_pages(folder, ledger.files.values())
        remove_web_data(folder, site)
        ledger.finished, ledger.digests, ledger.files, ledger.lookup = False, {}, {}, ""


def remove_pages(folder: Path, names: Iterable[str]) -> None:
    for file in inside(folder, names):
        remove(file, folder)


def remove_web_data(folder: Path, site: Site) -> None:
    """Remove what an HTML build wrote of the tree beside its pages."""
    for file in list(folder.glob("_static/autokw/*/**/*.js")):
        if file.read_bytes().startswith(b"autokw"):
            remove(file, folder)
    if site.is_whole_site:
        remove_pages(folder, ("searchindex.js", "objects.inv"))


def inside(folder: Path, names: Iterable[str]) -> list[Path]:
    """Those of the files that are there. A manifest may come from anywhere, so it reaches nothing outside."""
    files = (folder / os.fsdecode(name.encode()) for name in names)
    return [file for file in files if file.is_file() and file.resolve().is_relative_to(folder.resolve())]
