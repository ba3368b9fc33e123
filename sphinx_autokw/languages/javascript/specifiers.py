"""Which file an import names, by the rules of Node.js, TypeScript and the package managers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...model.facts import Facts
from ...model.kinds import Origin
from ...paths import ancestors, is_under, join, parent, relative
from ..syntax.linker import beside, nearest
from .manifests import MANIFEST, Manifests, split_package, strings, table

_BUILT_IN = re.compile(
    r"(?:node|bun):.*|(?:assert|async_hooks|buffer|child_process|cluster|console|constants|crypto|dgram"
    r"|diagnostics_channel|dns|domain|events|fs|https?|http2|inspector|module|net|os|path|perf_hooks|process"
    r"|punycode|querystring|readline|repl|stream|string_decoder|timers|tls|tty|url|util|v8|vm|wasi"
    r"|worker_threads|zlib)(?:/(?:promises|strict|posix|win32|web|consumers|types))?"
)
_RELATIVE = re.compile(r"\.\.?(?:/|$)")
#: No package's name starts so. Where it leads may be set in a bundler's configuration.
_ALIASES = ("@/", "~/", "#", "$", "/")
_JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")
_TYPESCRIPT = (".ts", ".tsx", ".d.ts")
_COMPILED = re.compile(r"\.([cm]?)jsx?$")
_BUILT_SUFFIX = re.compile(r"(?:\.d)?\.[cm]?[jt]s$")
_USUAL_OUTPUT = re.compile(r"(?:dist|lib|build|out)/(?:(?:esm|cjs|es|types)/)?")
_COPIES = re.compile(
    r"(?:^|/)_*(?:fixtures?|mocks?|tests?|testdata|vendor|third_party|node_modules)_*(?:/|$)"
)
_WORKSPACE_FILES = ("pnpm-workspace.yaml", "lerna.json", "rush.json")
_CONDITIONS = ("source", "development", "node", "default")


@dataclass(frozen=True)
class Asker:
    """The importing file, and how it imports."""

    path: str
    is_typed: bool
    is_require: bool


class Specifiers:
    def __init__(self, files: Mapping[str, Facts]) -> None:
        self._files = files
        self.manifests = Manifests(files)

    def find(self, asker: Asker, name: str) -> str | Origin:
        """The file, or else why there is none."""
        if _RELATIVE.match(name):
            target = beside(parent(asker.path), name.partition("?")[0])
            if name.rpartition("/")[2] in ("", ".", ".."):
                return self._folder(asker, target) or Origin.MISSING
            return self._module(asker, target) or self._source(asker, target) or Origin.MISSING
        aliased = self._by_options(asker, name)
        if aliased:
            return aliased
        if _BUILT_IN.fullmatch(name):
            return Origin.STANDARD
        if name.startswith("#"):
            return self._private(asker, name)
        if name.startswith(_ALIASES):
            return Origin.MISSING
        return self._package(asker, name)

    def _by_options(self, asker: Asker, name: str) -> str | None:
        options = self.manifests.options_for(asker.path)
        base = options.paths_folder if options.base_url is None else options.base_url
        targets, star = _match(options.paths or {}, name)
        candidates = [beside(base, each.replace("*", star)) for each in strings(targets)]
        if options.base_url is not None and not _BUILT_IN.fullmatch(name):
            candidates.append(beside(base, name))
        return next(filter(None, (self._module(asker, each) for each in candidates)), None)

    def _private(self, asker: Asker, name: str) -> str | Origin:
        """By the `imports` of the file's own package."""
        folder = next(self.manifests.packages_around(asker.path), "")
        target, star = _match(table(self.manifests.package(folder), "imports"), name)
        for written in self._offered(asker, target):
            if not written.startswith("./"):
                return self._package(asker, written.replace("*", star))
            found = self._entry(asker, beside(folder, written.replace("*", star)))
            if found:
                return found
        return Origin.MISSING

    def _package(self, asker: Asker, name: str) -> str | Origin:
        package, inner = split_package(name)
        folder = nearest(asker.path, self.manifests.folders_by_name.get(package, ()))
        if folder is None or not self._is_linked(asker.path, package, folder):
            return Origin.THIRD_PARTY
        manifest = self.manifests.package(folder)
        exports = manifest.get("exports")
        if exports is not None:
            if not isinstance(exports, dict) or not any(key.startswith(".") for key in exports):
                exports = {".": exports}
            target, star = _match(exports, f"./{inner}".rstrip("/"))
            if target is None:
                return Origin.MISSING
            entries = [each.replace("*", star) for each in self._offered(asker, target)]
        elif inner:
            entries = [inner]
        else:
            fields = ("source", "main", "module", "types")
            entries = [each for field in fields for each in strings(manifest.get(field))] or ["index"]
        found = (self._entry(asker, beside(folder, each)) for each in entries)
        # Its entry point may be built, and then the manifest is all that the tree has.
        return next(filter(None, found), join(folder, MANIFEST))

    def _offered(self, asker: Asker, target: object) -> Iterator[str]:
        """The paths that an entry of `exports` or `imports` gives this asker, the best first."""
        custom = self.manifests.options_for(asker.path).custom_conditions
        conditions = (*_CONDITIONS, *custom, "require" if asker.is_require else "import")
        pending, types = [target], []
        while pending:
            each = pending.pop()
            if isinstance(each, str):
                yield each
            elif isinstance(each, list):
                pending.extend(reversed(each))
            elif isinstance(each, dict):
                pending.extend(reversed([value for key, value in each.items() if key in conditions]))
                types += strings(each.get("types"))
        yield from types

    def _is_linked(self, path: str, name: str, package: str) -> bool:
        """Whether a package's name leads to this copy of it, and not to a published one."""
        is_wanted_from_registry = False
        for folder in ancestors(path):
            manifest = self.manifests.package(folder)
            for group in ("dependencies", "devDependencies"):
                for version in strings(table(manifest, group).get(name)):
                    if version.startswith(("workspace:", "file:", "link:", "portal:")):
                        return True
                    is_wanted_from_registry = True
            if folder == package:
                return True
            is_workspace = "workspaces" in manifest or any(
                join(folder, each) in self._files for each in _WORKSPACE_FILES
            )
            if is_workspace and is_under(package, folder):
                return not _COPIES.search(parent(relative(package, folder)))
        return not is_wanted_from_registry and not _COPIES.search(package)

    def _entry(self, asker: Asker, target: str) -> str | None:
        return self._module(asker, target) or self._source(asker, target)

    def _source(self, asker: Asker, built: str) -> str | None:
        """The source of a file that a build would write."""
        package = next(self.manifests.packages_around(built), None)
        if package is None:
            return None
        stem, options = _BUILT_SUFFIX.sub("", built), self.manifests.options_for(built)
        usual = _USUAL_OUTPUT.match(relative(stem, package))
        if options.out_dir and is_under(stem, options.out_dir):
            inner = relative(stem, options.out_dir)
        elif usual:
            inner = relative(stem, package)[usual.end() :]
        else:
            return None
        root = join(package, "src") if options.root_dir is None else options.root_dir
        return self._module(asker, join(root, inner))

    def _module(self, asker: Asker, target: str) -> str | None:
        return self._file(asker, target) or self._folder(asker, target)

    def _file(self, asker: Asker, target: str) -> str | None:
        # TypeScript names a source by the file that it compiles to.
        sources = [_COMPILED.sub(suffix, target) for suffix in (r".\1ts", ".tsx", r".d.\1ts")]
        if asker.is_typed:
            candidates = [*sources, target, *(target + each for each in (*_TYPESCRIPT, *_JAVASCRIPT))]
        else:
            candidates = [target, *sources, *(target + each for each in (*_JAVASCRIPT, *_TYPESCRIPT))]
        return next((each for each in (*candidates, f"{target}.json") if each in self._files), None)

    def _folder(self, asker: Asker, folder: str) -> str | None:
        mains = [beside(folder, each) for each in strings(self.manifests.package(folder).get("main"))]
        candidates = [*mains, *(join(each, "index") for each in (*mains, folder))]
        return next(filter(None, (self._file(asker, each) for each in candidates)), None)


def declaration_file_of(script: str) -> str:
    """Where the types of a JavaScript file would be. Nothing for any other file."""
    path, count = _COMPILED.subn(r".d.\1ts", script)
    return path if count else ""


def _match(patterns: Mapping[str, Any], name: str) -> tuple[Any, str]:
    """The value of the key that fits a name best, and what its `*` stands for."""
    if name in patterns:
        return patterns[name], ""
    for key in sorted(patterns, key=lambda key: (-key.find("*"), -len(key))):
        before, star, after = key.partition("*")
        if star and len(name) >= len(key) - 1 and name.startswith(before) and name.endswith(after):
            return patterns[key], name[len(before) : len(name) - len(after)]
    return None, ""
