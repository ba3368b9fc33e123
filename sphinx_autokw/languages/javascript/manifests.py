"""What a tree's `package.json` and `tsconfig.json` files say."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...model.facts import Facts
from ...paths import ancestors, join, name_of, parent
from ..syntax.linker import beside

MANIFEST = "package.json"
_STRING = r'"(?:[^"\\]|\\.)*+"'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_MAX_EXTENDS = 10


@dataclass(frozen=True)
class CompilerOptions:
    """Those that say where modules are. Folders are from the root of the tree."""

    base_url: str | None = None
    paths: Mapping[str, Any] | None = None
    #: The folder of the file that sets `paths`.
    paths_folder: str = ""
    root_dir: str | None = None
    out_dir: str | None = None
    custom_conditions: tuple[str, ...] = ()


def table(holder: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A value that should be an object. Anything else counts as an empty one."""
    found = holder.get(key)
    return found if isinstance(found, dict) else {}


def strings(value: object) -> list[str]:
    """A value that should be a string or a list of them."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


class Manifests:
    """Reads each file when it is first needed."""

    def __init__(self, files: Mapping[str, Facts]) -> None:
        self._files = files
        self._read: dict[str, dict[str, Any]] = {}
        self._options: dict[str, CompilerOptions] = {}

    def read(self, path: str) -> dict[str, Any]:
        """A JSON object, which may have comments. A file that is missing or damaged says nothing."""
        if path not in self._files:
            return {}
        if path not in self._read:
            self._read[path] = {}
            with suppress(ValueError, RecursionError):
                text = _LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", self._files[path].text))
                self._read[path] = table({"": json.loads(text)}, "")
        return self._read[path]

    def package(self, folder: str) -> dict[str, Any]:
        return self.read(join(folder, MANIFEST))

    def packages_around(self, path: str) -> Iterator[str]:
        """The folders above a file that have a manifest, the nearest first."""
        return (folder for folder in ancestors(path) if join(folder, MANIFEST) in self._files)

    def options_for(self, path: str) -> CompilerOptions:
        """Those of the nearest `tsconfig.json` or `jsconfig.json`."""
        for folder in ancestors(path):
            for name in ("tsconfig.json", "jsconfig.json"):
                config = join(folder, name)
                if config in self._files:
                    if config not in self._options:
                        self._options[config] = self._project_options(config)
                    return self._options[config]
        return CompilerOptions()

    def _project_options(self, config: str) -> CompilerOptions:
        options = self._extended(config, CompilerOptions(), [])
        references = self.read(config).get("references")
        if options.paths is None and isinstance(references, list):
            # A project's top file often only lists others beside it, such as `tsconfig.app.json`.
            for written in strings([each.get("path") for each in references if isinstance(each, dict)]):
                other = beside(parent(config), written)
                if parent(other) == parent(config):
                    options = self._extended(other, options, [])
        return options

    def _extended(self, config: str, options: CompilerOptions, seen: list[str]) -> CompilerOptions:
        if config in seen or len(seen) > _MAX_EXTENDS:
            return options
        seen.append(config)
        folder, content = parent(config), self.read(config)
        for written in strings(content.get("extends")):
            base = self._base_file(folder, written)
            if base:
                options = self._extended(base, options, seen)
        own = table(content, "compilerOptions")
        if "paths" in own:
            options = replace(options, paths=table(own, "paths"), paths_folder=folder)
        if "customConditions" in own:
            options = replace(options, custom_conditions=tuple(strings(own["customConditions"])))
        for written in strings(own.get("baseUrl")):
            options = replace(options, base_url=beside(folder, written))
        for written in strings(own.get("rootDir")):
            options = replace(options, root_dir=beside(folder, written))
        for written in strings(own.get("outDir")):
            options = replace(options, out_dir=beside(folder, written))
        return options

    def _base_file(self, folder: str, written: str) -> str | None:
        stems = [beside(folder, written)]
        if not written.startswith("."):
            package, rest = split_package(written)
            stems = [beside(each, rest or ".") for each in self.folders_by_name.get(package, ())]
        candidates = (each for stem in stems for each in (stem, f"{stem}.json", join(stem, "tsconfig.json")))
        return next((each for each in candidates if each in self._files), None)

    @cached_property
    def folders_by_name(self) -> dict[str, list[str]]:
        """The packages of the tree."""
        found: dict[str, list[str]] = {}
        for path in self._files:
            if name_of(path) == MANIFEST:
                for name in strings(self.read(path).get("name")):
                    found.setdefault(name, []).append(parent(path))
        return found


def split_package(specifier: str) -> tuple[str, str]:
    """A package's name, and the path in it."""
    words = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(words[:length]), "/".join(words[length:])
