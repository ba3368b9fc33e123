"""Follows JavaScript and TypeScript imports as Node.js and bundlers do."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ...model.facts import Import
from ...model.kinds import Origin
from ...model.links import Dependency
from ...paths import ancestors, join, parent
from ..protocol import Workspace
from ..syntax.linker import ImportLinker, beside, nearest

_BUILT_IN = re.compile(
    r"node:.*|(?:assert|async_hooks|buffer|child_process|cluster|console|constants|crypto|dgram"
    r"|diagnostics_channel|dns|domain|events|fs|https?|http2|inspector|module|net|os|path|perf_hooks|process"
    r"|punycode|querystring|readline|repl|stream|string_decoder|timers|tls|tty|url|util|v8|vm|wasi"
    r"|worker_threads|zlib)(?:/(?:promises|strict|posix|win32|web|consumers|types))?"
)
_RELATIVE = re.compile(r"\.\.?(?:/|$)")
#: No package's name starts so. Where it leads is set in a bundler's configuration.
_ALIASES = ("@/", "~/", "#", "$", "/")
_JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")
_TYPESCRIPT = (".ts", ".tsx", ".d.ts")
_COMPILED = re.compile(r"\.([cm]?)jsx?$")


class JavaScriptLinker(ImportLinker):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._manifests = {folder: _manifest(text) for folder, text in self.named("package.json").items()}
        self._packages = defaultdict(list)
        for folder, manifest in self._manifests.items():
            self._packages[str(manifest.get("name"))].append(folder)

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        name = written.name
        typed = self.files[path].language in ("typescript", "tsx")
        found, origin = None, Origin.MISSING
        if _RELATIVE.match(name):
            target = beside(parent(path), name.partition("?")[0])
            is_folder = name.rpartition("/")[2] in ("", ".", "..")
            found = (None if is_folder else self._file(target, typed)) or self._folder(target, typed)
        elif _BUILT_IN.fullmatch(name):
            origin = Origin.STANDARD
        elif not name.startswith(_ALIASES):
            package = "/".join(name.split("/")[: 1 + name.startswith("@")])
            folder = nearest(path, self._packages.get(package, ()))
            if folder is None or not self._is_workspace(path, folder):
                origin = Origin.THIRD_PARTY
            else:
                # Its entry point is often built, and then the manifest is all that the tree has.
                entry = self._folder(folder, typed) if name == package else None
                found = entry or join(folder, "package.json")
        yield Dependency(written, name, Origin.PROJECT if found else origin, found)

    def _is_workspace(self, path: str, package: str) -> bool:
        """Whether the package's name leads to this copy of it, and not to a published one."""
        name = self._manifests[package]["name"]
        for folder in ancestors(path):
            manifest = self._manifests.get(folder, {})
            for group in ("dependencies", "devDependencies"):
                wanted = manifest.get(group)
                if isinstance(wanted, dict) and str(wanted.get(name)).startswith(
                    ("workspace:", "file:", "link:")
                ):
                    return True
            if folder == package or "workspaces" in manifest:
                return True
        return False

    def _file(self, target: str, typed: bool) -> str | None:
        suffixes = (*_TYPESCRIPT, *_JAVASCRIPT) if typed else (*_JAVASCRIPT, *_TYPESCRIPT)
        # TypeScript names a source by the file that it compiles to.
        sources = [_COMPILED.sub(suffix, target) for suffix in (r".\1ts", ".tsx", r".d.\1ts")]
        written = [*sources, target] if typed else [target, *sources]
        candidates = [*written, *(target + suffix for suffix in (*suffixes, ".json"))]
        return next((each for each in candidates if each in self.files), None)

    def _folder(self, folder: str, typed: bool) -> str | None:
        main = self._manifests.get(folder, {}).get("main")
        entry = beside(folder, main) if isinstance(main, str) else join(folder, "index")
        return self._file(entry, typed) or self._file(join(entry, "index"), typed)


def _manifest(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(manifest := json.loads(text), dict):
            return {"name": "", **manifest}
    return {"name": ""}
