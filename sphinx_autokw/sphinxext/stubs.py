"""Sphinx wants a file for each document, so each generated page has a stub in the source folder.

All stubs hold the same bytes. So none is ever rewritten, and a watcher of the folder settles.
"""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from sphinx.errors import ConfigError

from ..settings import PREFIX
from ..tree.outputs import STUB_SUFFIX
from .files import nearest_existing, remove

STUB = b".. sphinx-autokw makes a page in place of this file.\n"
_IGNORE = f"# Written by sphinx-autokw.\n*{STUB_SUFFIX}\n/.gitignore\n".encode()


def sync_stubs(
    source: Path, prefix: str, docnames: Collection[str], suffixes: Collection[str], earlier: Iterable[str]
) -> None:
    """Leave a stub for just these documents. `earlier` are stubs that may lie outside the prefix."""
    present = set(_files_under(source, prefix))
    wanted = {docname + STUB_SUFFIX for docname in docnames}
    rivals = {docname + suffix for docname in docnames for suffix in suffixes} - wanted
    clashes = present & rivals
    if clashes:
        raise _clash(source / min(clashes))
    try:
        for name in {name for name in (*present, *earlier) if name.endswith(STUB_SUFFIX)} - wanted:
            _remove_stub(source, name)
        ignore = source / prefix / ".gitignore"
        if ignore.is_file() and _is_ours(ignore, _IGNORE[:-1]):
            # A full disk or a killed build cut it short.
            ignore.unlink()
        if wanted and not ignore.exists():
            _create(ignore, _IGNORE)
        for name in wanted - present:
            _create(source / name, STUB)
    except (FileExistsError, NotADirectoryError) as error:
        raise _clash(nearest_existing(Path(error.filename))) from None
    except OSError as error:
        raise ConfigError(
            f"Cannot write {error.filename or source / prefix}: {error.strerror}. "
            "Each generated page needs a stub in the source folder. "
            f"Make {source / prefix} writable, build from a copy, "
            f"or set {PREFIX}generate = False."
        ) from None


def check_stub(file: Path) -> None:
    """A file with our suffix and other words in it was written by someone else."""
    if not _is_ours(file, STUB):
        raise _clash(file)


def _files_under(source: Path, prefix: str) -> Iterator[str]:
    for folder, _, names in os.walk(source / prefix):
        base = Path(folder).relative_to(source).as_posix()
        yield from (f"{base}/{name}" for name in names)


def _create(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("xb") as stream:
        stream.write(content)


def _is_ours(file: Path, content: bytes) -> bool:
    """A build that was killed may have written only its start."""
    return file.is_file() and content.startswith(file.read_bytes().replace(b"\r", b""))


def _remove_stub(source: Path, name: str) -> None:
    if _is_ours(source / name, STUB):
        left = remove(source / name, source)
        ignore = left / ".gitignore"
        if ignore.is_file() and ignore.read_bytes() == _IGNORE and len(list(left.iterdir())) == 1:
            remove(ignore, source)


def _clash(file: Path) -> ConfigError:
    return ConfigError(
        f"{file} stands where a generated page belongs, and sphinx-autokw did not write it. "
        f"Move it, or set {PREFIX}output to another folder."
    )
