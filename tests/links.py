"""Finds the broken links and anchors of a site, or of the Markdown edition."""

import os
import re
import sys
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

_TAG = re.compile(r"<[a-z][^<>]*>")
_ADDRESS = re.compile(r'\s(?:href|src|data-page)="([^"]*)"')
_ID = re.compile(r'\sid="([^"]*)"')
_HEADING = re.compile(r"<h\d>(.*?)</h\d>")


def _html_of(file):
    text = file.read_text("utf-8")
    return text if file.suffix == ".html" else MarkdownIt("commonmark").enable("table").render(text)


def _slug(heading):
    return re.sub(r"[^\w\- ]", "", unescape(re.sub("<[^>]*>", "", heading)).lower()).replace(" ", "-")


def broken_links(folder, pattern="*.html"):
    """Each as `page: address`. An id that stands twice on a page counts too."""

    @cache
    def read(file):
        html = _html_of(file)
        tags = "".join(_TAG.findall(html))
        slugs = {_slug(heading) for heading in _HEADING.findall(html)} if file.suffix == ".md" else set()
        return set(_ADDRESS.findall(tags)), [unescape(name) for name in _ID.findall(tags)], slugs

    @cache
    def anchors(file):
        _, ids, slugs = read(file)
        return {*ids, *slugs}

    @cache
    def target_of(base, path):
        target = Path(os.path.normpath(base / unquote(path)))
        target = target / "index.html" if target.is_dir() else target
        return target if target.is_relative_to(folder) and target.is_file() else None

    broken = []
    pages = [file for file in sorted(folder.rglob(pattern)) if file.is_file() and "_static" not in file.parts]
    assert pages
    for file in pages:
        addresses, ids, _ = read(file)
        name = file.relative_to(folder).as_posix()
        if len(ids) != len(set(ids)):
            broken.append(f"{name}: ids twice: {sorted({each for each in ids if ids.count(each) > 1})}")
        for address in sorted(addresses):
            url = urlsplit(unescape(address))
            if not url.scheme and not url.netloc:
                target = target_of(file.parent, url.path) if url.path else file
                if not target or (url.fragment and unquote(url.fragment) not in anchors(target)):
                    broken.append(f"{name}: {address}")
    return broken


if __name__ == "__main__":
    found = broken_links(Path(sys.argv[1]).resolve(), *sys.argv[2:])
    print(*found[:20], f"{len(found)} broken", sep="\n")
    sys.exit(bool(found))
