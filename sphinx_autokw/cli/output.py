"""The command's output folder, which holds only what may be deployed, and Sphinx's own files beside it."""

from __future__ import annotations

import os
import re
import shutil
import time
from contextlib import suppress
from html import escape
from pathlib import Path

from ..model.record import digest
from ..sphinxext.files import write_if_changed
from ..sphinxext.ledger import Ledger, read_ledger
from ..tree.outputs import MANIFEST, SPHINX_WRITES

_ANY_WRITES = frozenset(pattern for patterns in SPHINX_WRITES.values() for pattern in patterns)
_REDIRECT = """<!DOCTYPE html>
<meta charset="utf-8">
<meta name="generator" content="sphinx-autokw">
<meta http-equiv="refresh" content="0; url={url}">
<title>Repository map</title>
<a href="{url}">Repository map</a>
"""
_SIGNATURE = b'content="sphinx-autokw"'
#: That theme's files, each with how it starts unless someone has replaced it.
_ALABASTER = {
    "alabaster.css": rb"(?s).{0,99}/\* -- page layout",
    "custom.css": rb"/\* This file intentionally left blank\. \*/\s*\Z",
    "github-banner.svg": rb"<svg ",
}
_MONTH = 30 * 24 * 3600


def foreign_file(out: Path, builder: str, pages: str, has_redirect: bool) -> Path | None:
    """Something in the output folder that is not ours, and that the build would write over."""
    if builder.startswith("autokw-"):
        # These builders look at each file themselves.
        return None
    index = out / "index.html"
    if has_redirect and index.is_file() and index.stat().st_size and _SIGNATURE not in index.read_bytes():
        return index
    earlier = _earlier_builders(out, read_ledger(out), builder)
    patterns = set(SPHINX_WRITES.get(builder, _ANY_WRITES))
    patterns.difference_update(*(SPHINX_WRITES.get(name, _ANY_WRITES) for name in earlier))
    if not earlier:
        patterns.add(pages)
    found = (file for pattern in sorted(patterns) for file in out.glob(pattern))
    return next((file for file in found if not file.is_dir() or any(file.iterdir())), None)


def _earlier_builders(out: Path, ledger: Ledger, builder: str) -> list[str]:
    """A manifest of the first release does not name them, and nor does a damaged one."""
    if ledger.builders:
        return ledger.builders
    if not (out / MANIFEST).is_file() or b'"digests"' not in (out / MANIFEST).read_bytes():
        return []
    if (out / ".buildinfo").exists():
        return [name for name, patterns in SPHINX_WRITES.items() if ".buildinfo" in patterns]
    if ".buildinfo" in SPHINX_WRITES.get(builder, ()) and ledger.finished:
        return ["text"]
    return [builder]


def remove_leftovers(out: Path) -> None:
    """The first release left its doctrees here, with all the source, and had another default theme."""
    if not (out / MANIFEST).exists():
        return
    if (out / ".doctrees/source").is_dir():
        shutil.rmtree(out / ".doctrees")
    if not read_ledger(out).builders and (out / ".buildinfo").exists():
        for name, start in _ALABASTER.items():
            file = out / "_static" / name
            if file.is_file() and re.match(start, file.read_bytes()):
                file.unlink()


def finish_site(out: Path, url: str) -> None:
    """Make an HTML site ready to deploy. `url` leads to its front page."""
    write_if_changed(out / "index.html", _REDIRECT.format(url=escape(url)).encode())
    # Without it, GitHub Pages hides `_static`.
    if not (out / ".nojekyll").exists():
        write_if_changed(out / ".nojekyll", b"")
    (out / ".buildinfo.bak").unlink(missing_ok=True)


def work_folder(cache: Path, out: Path) -> Path | None:
    """Where Sphinx's own files for one output folder are kept, unless the cache cannot be written."""
    folder = cache / "sites" / digest(os.fsencode(out))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    except OSError:
        return None
    # Nobody tells us when an output folder is given up.
    for other in folder.parent.iterdir():
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > _MONTH:
                shutil.rmtree(other)
    return folder
