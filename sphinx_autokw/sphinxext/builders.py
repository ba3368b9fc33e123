"""The `autokw-json` and `autokw-markdown` builders."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sphinx.builders import Builder
from sphinx.errors import ConfigError
from sphinx.util.display import progress_message

from ..tree.outputs import SIGNATURE, is_signed
from .files import remove, write_if_changed
from .ledger import WrittenEdition, read_ledger, save_ledger, withdraw_editions, withdraw_pages
from .site import Site, site_of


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
            for name in files:
                self._check(folder, name)
            ledger = read_ledger(folder)
            ledger.editions.pop(self.name, None)
            withdraw_editions(folder, ledger, site)
            withdraw_pages(folder, ledger, site)
            names = [os.fsencode(name).decode() for name in files]
            ledger.editions[self.name] = WrittenEdition(names, list(site.catalog.files), site.has_source)
            save_ledger(folder, ledger)
            for file in self.earlier_files():
                if file.relative_to(folder).as_posix() not in files and self.wrote(file.read_bytes()):
                    remove(file, folder)
            for name, content in files.items():
                write_if_changed(folder / name, content)

    def _check(self, folder: Path, name: str) -> None:
        file = next(place for place in (folder / name, *(folder / name).parents) if os.path.lexists(place))
        if file == folder / name:
            # A build that was killed may leave an empty file.
            is_ours = file.is_file() and (not file.stat().st_size or self.wrote(file.read_bytes()))
        else:
            is_ours = file.is_dir()
        if not is_ours:
            raise ConfigError(
                f"{file} stands where the map belongs, and sphinx-autokw did not write it. Move it."
            )

    def files(self, site: Site) -> Iterator[tuple[str, bytes]]:
        """Each file's path and content."""
        raise NotImplementedError

    def wrote(self, content: bytes) -> bool:
        """Whether a file with this content is of this edition."""
        raise NotImplementedError

    def earlier_files(self) -> Iterable[Path]:
        """Those that an earlier build may have written."""
        return ()


class JsonBuilder(MapBuilder):
    name = "autokw-json"

    def files(self, site: Site) -> Iterator[tuple[str, bytes]]:
        from ..render.json_edition import json_lines

        yield "files.jsonl", "".join(json_lines(site.reports, site.settings.output)).encode()

    def wrote(self, content: bytes) -> bool:
        return content.startswith(b'{"format": ')


class MarkdownBuilder(MapBuilder):
    name = "autokw-markdown"

    def files(self, site: Site) -> Iterator[tuple[str, bytes]]:
        from ..render.markdown_edition import MarkdownEdition

        for name, text in MarkdownEdition(site.reports, site.settings, self.config.project).files():
            # The same bytes in any locale.
            yield os.fsdecode(name.encode()), b"%s\n%s\n" % (text.encode(), SIGNATURE)

    def wrote(self, content: bytes) -> bool:
        return is_signed(content)

    def earlier_files(self) -> Iterable[Path]:
        return [file for file in Path(self.outdir).rglob("*.md") if file.is_file()]
