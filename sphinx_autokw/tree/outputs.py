"""How to know what a tool has made, and what we have written ourselves."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from fnmatch import fnmatchcase

import msgspec

#: The last line of each file of the Markdown edition.
SIGNATURE = b"<!-- Written by sphinx-autokw. -->"
STUB_SUFFIX = ".autokw"
#: It stands in every folder that a build writes to.
MANIFEST = ".autokw-manifest"

_HTML = ("objects.inv", "_static", "_sources", ".buildinfo")
#: By builder: what Sphinx writes at the top of an output folder without asking.
SPHINX_WRITES = {
    "html": (*_HTML, "searchindex.js", "search.html", "genindex.html"),
    "dirhtml": (*_HTML, "searchindex.js", "search/index.html", "genindex/index.html"),
    "singlehtml": _HTML,
    "epub": (*_HTML, "*.epub", "*.xhtml", "*.opf", "*.ncx", "mimetype", "META-INF"),
    "latex": ("Makefile", "make.bat", "latexmk*", "*.tex", "*.sty", "*.cls", "*.xdy", "*.ist"),
    "texinfo": ("Makefile", "*.texi"),
    "man": ("*.1",),
    "text": (),
    "xml": (),
}
#: What a web site may hold besides: the command's own files, and the folders of Sphinx and its extensions.
_BESIDE_PAGES = (
    "index.html",
    ".nojekyll",
    ".buildinfo.bak",
    "_images",
    "_downloads",
    "_modules",
    "_*_static",
)
_PAGE_ENDINGS = ("/index.html", ".html", ".xhtml", ".txt", ".xml")
_TOOL_MARKERS = {
    "pyvenv.cfg",
    "conda-meta",
    "CACHEDIR.TAG",
    "CMakeCache.txt",
    "environment.pickle",
    ".buildinfo",
}


class SiteManifest(msgspec.Struct):
    """The part of a manifest that says which files of an output folder a build of pages wrote."""

    #: By docname: a hash of all that its output depends on. None until Sphinx has written documents here.
    #: The Markdown and JSON editions have none, and are known by their content.
    digests: dict[str, str] | None = None
    #: By generated document: its file in the output folder.
    files: dict[str, str] = {}
    #: Each builder that has written documents here.
    builders: list[str] = []

    def wrote(self) -> Callable[[str], bool]:
        """A test of whether a path from the output folder is the build's."""
        pages = set(self.files.values())
        documents = {document.removesuffix("/index") for document in self.digests or ()}
        patterns = {each for name in self.builders or ["html"] for each in SPHINX_WRITES.get(name, ("*",))}
        if ".buildinfo" in patterns:
            patterns.update(_BESIDE_PAGES)

        def is_ours(path: str) -> bool:
            stems = (path.removesuffix(ending) for ending in _PAGE_ENDINGS if path.endswith(ending))
            if path in pages or not documents.isdisjoint(stems):
                return True
            return any(path == each or fnmatchcase(path.partition("/")[0], each) for each in patterns)

        return is_ours


def site_manifest(content: bytes) -> SiteManifest | None:
    """A manifest that a build of pages left, or None for any other, and for a damaged one."""
    with suppress(msgspec.MsgspecError):
        manifest = msgspec.json.decode(content, type=SiteManifest)
        if manifest.digests is not None:
            return manifest
    return None


def is_made_by_tool(name: str, names: Collection[str], holds: Callable[[str], bool]) -> bool:
    """Whether a tool made the folder that has these names. Its own does not tell: `build` may be a package.

    `holds` says whether it has a file at a deeper path. Ask only of a folder that is no site of ours.
    """
    if not _TOOL_MARKERS.isdisjoint(names):
        return True
    if name in ("build", "_build") and "__init__.py" not in names:
        return holds("doctrees/environment.pickle") or any(each.startswith("bdist.") for each in names)
    return False


def is_edition(name: str, content: bytes) -> bool:
    """Whether this is a file of the Markdown or the JSON edition."""
    return is_signed(content) or (name == "files.jsonl" and content.startswith(b'{"format": 1, "path": '))


def is_signed(content: bytes) -> bool:
    """Whether this is a file of the Markdown edition."""
    return content.rstrip().endswith(SIGNATURE)
