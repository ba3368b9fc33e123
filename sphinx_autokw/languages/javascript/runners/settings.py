"""What a runner's configuration says: which files are its tests, and what it loads before them.

Most configuration is a program. We read only the strings that stand right after a key.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from ....model.facts import Facts
from ....paths import is_under, join, parent, relative
from ...syntax.linker import beside
from ..globs import matches
from ..manifests import Manifests, table
from .scripts import Invocation

_CONFIG_SUFFIXES = (".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json", ".jsonc", ".yml", ".yaml", "")
_STRING = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`[^`]*`"""
#: These have keys such as `include` too, which mean something else.
_OTHER_SECTIONS = re.compile(
    r"\b(?:coverage|optimizeDeps|deps|typecheck|benchmark)['\"]?\s*:\s*\{(?:[^{}]|\{[^{}]*\})*"
)
_SETUP_KEYS = (
    *("setupFiles", "setupFilesAfterEnv", "globalSetup", "globalTeardown", "testEnvironment", "environment"),
    *("snapshotSerializers", "require", "file", "import", "supportFile"),
)
_SETUP_OPTIONS = (
    "-r",
    "--require",
    "--import",
    "--loader",
    "--file",
    "--helper",
    "--preload",
    "--setupFiles",
)
#: By runner: what it loads without being told.
_CONVENTIONAL = {
    "react-scripts": ("src/setupTests",),
    "cypress": ("cypress/support/e2e", "cypress/support/component"),
}


class RunnerSettings:
    """The configuration that applies to one invocation."""

    def __init__(self, invocation: Invocation, files: Mapping[str, Facts], manifests: Manifests) -> None:
        self._invocation, self._files = invocation, files
        folder, runner = invocation.folder, invocation.runner
        named = invocation.option("--config", "-c", "--config-file")
        stems = [beside(folder, named)] if named else [join(folder, name) for name in runner.configs]
        candidates = (stem + suffix for stem in stems for suffix in _CONFIG_SUFFIXES)
        #: The configuration file, if it has one apart from `package.json`.
        self.path = next((each for each in candidates if each in files), "")
        if self.path:
            self._text = _OTHER_SECTIONS.sub("", files[self.path].text)
            folder = parent(self.path) if runner.name not in ("mocha", "vitest") else folder
        else:
            self._text = json.dumps(table(manifests.package(folder), runner.name))
        roots = [*self._strings("rootDir"), *self._strings("testDir")]
        self._base = folder
        self._root = beside(folder, roots[0]) if len(roots) == 1 else folder

    def takes(self, path: str) -> bool | None:
        """Whether the invocation runs a test file. None where only the runner's defaults would say."""
        invocation = self._invocation
        if invocation.places:
            return any(_is_at(path, beside(invocation.folder, place)) for place in invocation.places)
        if not is_under(path, self._root):
            return False
        globs, patterns = self.globs, self._strings("testRegex")
        if not globs and not patterns:
            return None
        inner = relative(path, self._root)
        return any(_is_at(inner, each) for each in globs) or any(_matches(each, path) for each in patterns)

    @cached_property
    def globs(self) -> list[str]:
        """The patterns of its test files, from its root."""
        return [_from_root(each) for key in self._invocation.runner.glob_keys for each in self._strings(key)]

    @cached_property
    def setup_files(self) -> frozenset[str]:
        """The paths that the runner loads before every test. They may lack their suffix, or not exist."""
        return frozenset(filter(None, self._setup_files()))

    def _setup_files(self) -> Iterator[str]:
        invocation = self._invocation
        yield self.path
        for key in _SETUP_KEYS:
            for written in self._strings(key):
                yield from (beside(folder, _from_root(written)) for folder in (self._root, self._base))
        for word, following in zip(invocation.options, (*invocation.options[1:], ""), strict=False):
            flag, has_value, value = word.partition("=")
            if flag in _SETUP_OPTIONS:
                yield beside(invocation.folder, value if has_value else following)
        for name in _CONVENTIONAL.get(invocation.runner.name, ()):
            yield join(invocation.folder, name)

    def _strings(self, key: str) -> list[str]:
        if self.path.endswith((".yml", ".yaml")):
            values = re.findall(rf"(?m)^{key}:((?:.*\n\s*-)*.*)", self._text)
            return [word for value in values for word in re.findall(r"[^\s'\",\[\]-][^\s'\",\]]*", value)]
        value = rf"\[(?:{_STRING}|[^\]'\"`])*+\]|[\w.]+\([^)]*\)|{_STRING}"
        values = re.findall(rf"\b{key}['\"]?\s*:\s*({value})", self._text)
        return [
            re.sub(r"\\(.)", r"\1", each[1:-1]) for found in values for each in re.findall(_STRING, found)
        ]


def _from_root(written: str) -> str:
    return written.removeprefix("<rootDir>/").removeprefix("./")


def _is_at(path: str, place: str) -> bool:
    """Whether a file is the one named, lies in the folder named, or matches the glob."""
    return is_under(path, place) or place in (path, path.rpartition(".")[0]) or matches(place, path)


def _matches(pattern: str, path: str) -> bool:
    with suppress(re.error):
        return bool(re.search(pattern, "/" + path))
    return False
