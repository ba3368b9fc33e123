"""The `autokw-json` and `autokw-markdown` builders."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sphinx.builders import Builder
from sphinx.errors import ConfigError
from sphinx.util.display import progress_message

from ..paths import parent
from ..tree.outputs import SIGNATURE, is_edition, is_signed
from .files import nearest_existing, remove, write_if_changed
from .ledger import WrittenEdition, inside, read_ledger, save_ledger, withdraw_editions, withdraw_pages
from .site import Site, site_of

_LINK = re.compile(r"(?<!\\)\]\(([^\s()#]+\.md)[#)]")


class MapBuilder(Builder):
    """It writes the map alone. So it reads no document, and autodoc imports nothing."""

    epilog = "The map is in %(outdir)s."

    def get_outdated_docs(self) -> str:
        return "the map"

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return ""

    def build(self, *_: Any, **__: Any) -> None:  # type: ignore[misc]
        site, folder = site_of(self.env), Path(self.outdir)
        if site.settings.root.is_relative_to(folder):
            raise ConfigError(
                f"The output folder {folder} holds the tree to map. Give it a folder of its own."
            )
        with progress_message("writing the map"):
            files = dict(self.files(site))
            ledger = read_ledger(folder)
            earlier = ledger.editions.pop(self.name, None)
            listed = inside(folder, earlier.files if earlier else self.unlisted())
            ours = {file for file in listed if is_edition(file.name, file.read_bytes())}
            for name, content in files.items():
                self._check(folder / name, content, ours)
            withdraw_editions(folder, ledger, site)
            withdraw_pages(folder, ledger, site)
            # In this order, a build that is killed leaves no file of ours that the manifest lacks.
            for file in ours - {folder / name for name in files}:
                remove(file, folder)
            names = [os.fsencode(name).decode() for name in files]
            ledger.editions[self.name] = WrittenEdition(names, list(site.catalog.files), site.has_source)
            save_ledger(folder, ledger)
            for name, content in files.items():
                write_if_changed(folder / name, content)

    def _check(self, wanted: Path, content: bytes, ours: Container[Path]) -> None:
        file = nearest_existing(wanted)
        if file == wanted:
            # A build that was killed may leave an empty file.
            is_ours = file in ours or (file.is_file() and file.read_bytes() in (b"", content))
        else:
            is_ours = file.is_dir()
        if not is_ours:
            raise ConfigError(
                f"{file} stands where the map belongs, and sphinx-autokw did not write it. Move it."
            )

    def files(self, site: Site) -> Iterator[tuple[str, bytes]]:
        """Each file's path and content."""
        raise NotImplementedError

    def unlisted(self) -> Iterable[str]:
        """The files of an earlier build whose manifest is lost, or lists none."""
        raise NotImplementedError


class JsonBuilder(MapBuilder):
    name = "autokw-json"

    def files(self, site: Site) -> Iterator[tuple[str, bytes]]:
        from ..render.json_edition import json_lines

        yield "files.jsonl", "".join(json_lines(site.reports, site.settings.output)).encode()

    def unlisted(self) -> Iterable[str]:
        return ["files.jsonl"]


class MarkdownBuilder(MapBuilder):
    name = "autokw-markdown"

    def files(self, site: Site) -> Iterator[tuple[str, bytes]]:
        from ..render.markdown_edition import MarkdownEdition

        for name, text in MarkdownEdition(site.reports, site.settings, self.config.project).files():
            # The same bytes in any locale.
            yield os.fsdecode(name.encode()), b"%s\n%s\n" % (text.encode(), SIGNATURE)

    def unlisted(self) -> Iterable[str]:
        """Those that the front page leads to. It leads to no copy that someone has made."""
        found, waiting = set(), ["index.md", "llms.txt", "comprehensive_book.md"]
        while waiting:
            name = waiting.pop()
            if name in found:
                continue
            found.add(name)
            for file in inside(Path(self.outdir), [name]):
                content = file.read_bytes()
                links = _LINK.findall(content.decode(errors="replace")) if is_signed(content) else []
                waiting += [posixpath.normpath(posixpath.join(parent(name), unquote(each))) for each in links]
        return found
