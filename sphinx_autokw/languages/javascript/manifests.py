"""What a tree's `package.json` files say."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from ...paths import ancestors, join, parent
from ..files import Files

MANIFEST = "package.json"
_STRING = r'"(?:[^"\\]|\\.)*+"'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")


def table(holder: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A value that should be an object. Anything else counts as an empty one."""
    found = holder.get(key)
    return found if isinstance(found, dict) else {}


def strings(value: object) -> list[str]:
    """A value that should be a string or a list of them."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


class Manifests:
    """Reads a tree's `package.json` and other JSON files, each when it is first needed."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._read: dict[str, dict[str, Any]] = {}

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
        """The `package.json` of a folder."""
        return self.read(join(folder, MANIFEST))

    def packages_around(self, path: str) -> Iterator[str]:
        """The folders above a file that have a manifest, the nearest first."""
        return (folder for folder in ancestors(path) if join(folder, MANIFEST) in self._files)

    def depends_on(self, folder: str, name: str) -> bool:
        """Whether the package in a folder lists another among its dependencies."""
        return any(name in table(self.package(folder), each) for each in ("dependencies", "devDependencies"))

    @cached_property
    def folders_by_name(self) -> dict[str, list[str]]:
        """The packages of the tree."""
        found: dict[str, list[str]] = {}
        for path in self._files.named(MANIFEST):
            for name in strings(self.read(path).get("name")):
                found.setdefault(name, []).append(parent(path))
        return found


def split_package(specifier: str) -> tuple[str, str]:
    """A package's name, and the path in it."""
    words = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(words[:length]), "/".join(words[length:])
