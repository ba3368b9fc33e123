"""Page names and anchors. People link to these, so they must not change."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from hashlib import sha256

from ..paths import ancestors, join, name_of, parent

FRONT = "index"
LOOKUP = "lookup"
KEYWORDS = "keywords/index"

_PLAIN_NAME = re.compile(r"[\w.][\w.-]{0,99}(?<!\.)", re.ASCII).fullmatch
_PLAIN_ANCHOR = re.compile(r"[\w.:-]{1,200}", re.ASCII).fullmatch
#: Windows takes these for devices, whatever their suffix.
_DEVICE_NAME = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]|conin\$|conout\$) *(?:\.|\Z)", re.I).match
#: A folder with such an ending could meet the output of a file beside it.
_OUTPUT_SUFFIXES = (".autokw", ".doctree", ".html", ".xhtml", ".txt", ".xml", ".fjson", ".pseudoxml")


def marked(spelling: str, original: str) -> str:
    """A spelling that has lost something, made distinct again."""
    return f"{spelling}-{sha256(original.encode()).hexdigest()[:6]}"


def _ascii(name: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.sub(r"[^\w.]+", "-", letters, flags=re.ASCII)[:60].strip("-")


@lru_cache(maxsize=100_000)
def anchor(kind: str, name: str) -> str:
    """`def` is a definition's line, `use` its entry in the analysis, and `kw` a term in the index."""
    if not _PLAIN_ANCHOR(name):
        name = marked(_ascii(name), name)
    return f"{kind}-{name}"


def form_anchor(kind: str, name: str, overload: int | None) -> str:
    """The anchor of one among several definitions of a name, such as `def-2-cast`, if it is known which."""
    return anchor(kind, name if overload is None else f"{overload + 1}-{name}")


def _page_spelling(name: str, is_folder: bool) -> str:
    reserved = name.lower() in ("index", "index.html") or (
        is_folder and name.lower().endswith(_OUTPUT_SUFFIXES)
    )
    if reserved or not _PLAIN_NAME(name):
        name = marked(_ascii(name), name)
    # GitHub Pages hides what starts with these.
    if name[0] in "._":
        return "-" + name
    return name


def _fit_for_windows(name: str) -> str:
    if _DEVICE_NAME(name):
        return "-" + name
    return name


def respell(paths: Iterable[str], spell: Callable[[str, bool], str]) -> dict[str, str]:
    """A new path for each file and folder: legal on Windows, and distinct where letter case is ignored."""
    files = set(paths)
    siblings, spellings = defaultdict(list), {}
    folders = {folder for file in files for folder in ancestors(file)} - {""}
    for path in sorted(files | folders):
        spellings[path] = _fit_for_windows(spell(name_of(path), path not in files))
        siblings[parent(path), spellings[path].casefold()].append(path)
    spelled = {"": ""}
    for (folder, folded), rivals in siblings.items():
        for path in rivals:
            name, spelling = name_of(path), spellings[path]
            if len(rivals) > 1 and name != folded:
                spelling = marked(spelling, name)
            spelled[path] = join(spelled[folder], spelling)
    return spelled


def page_names(paths: Iterable[str], with_pages: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
    """The pages of files and of folders, by path. `paths` has the binary files too."""
    paths = list(paths)
    spelled = respell(paths, _page_spelling)
    folders = {folder: f"files/{spelled[folder]}/index" for path in paths for folder in ancestors(path)}
    folders[""] = FRONT
    files = {path: f"files/{spelled[path]}" for path in with_pages}
    return files, dict(sorted(folders.items()))
