"""Which file an import names, by the rules of Node.js, TypeScript and the package managers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...model.facts import Import
from ...model.kinds import Origin
from ...paths import ancestors, is_under, join, parent, relative
from ..files import Files
from ..syntax.linker import beside, nearest
from .aliases import AliasTable
from .globs import CONTEXT, context_filter, matches, split_glob
from .manifests import MANIFEST, Manifests, split_package, strings, table
from .tsconfig import Projects

_BUILT_IN = re.compile(
    r"(?:node|bun):.*|(?:assert|async_hooks|buffer|child_process|cluster|console|constants|crypto|dgram"
    r"|diagnostics_channel|dns|domain|events|fs|https?|http2|inspector|module|net|os|path|perf_hooks|process"
    r"|punycode|querystring|readline|repl|stream|string_decoder|timers|tls|tty|url|util|v8|vm|wasi"
    r"|worker_threads|zlib)(?:/(?:promises|strict|posix|win32|web|consumers|types))?"
)
_RELATIVE = re.compile(r"\.\.?(?:/|$)")
#: No package's name starts so.
_ALIASES = ("@/", "~/", "@@/", "~~/", "#", "$", "/")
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
    """Finds the files that imports name."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self.manifests = Manifests(files)
        self.aliases = AliasTable(files, self.manifests)
        self._projects = Projects(files, self.manifests)

    def find(self, asker: Asker, name: str) -> str | Origin:
        """The file, or else why there is none."""
        if _RELATIVE.match(name):
            target = beside(parent(asker.path), name.partition("?")[0])
            if name.rpartition("/")[2] in ("", ".", ".."):
                return self._folder(asker, target) or Origin.MISSING
            return self._module(asker, target) or self._source(asker, target) or Origin.MISSING
        aliased = self._aliased(asker, name.partition("?")[0])
        if aliased:
            return aliased
        if _BUILT_IN.fullmatch(name):
            return Origin.STANDARD
        if name.startswith("#"):
            return self._private(asker, name)
        if name.startswith(_ALIASES):
            return Origin.MISSING
        return self._package(asker, name)

    def is_output(self, asker: Asker, name: str) -> bool:
        """Whether an import names what a build writes, for which `find` gives the source."""
        found = self.find(asker, name)
        if isinstance(found, Origin) or name.startswith(_ALIASES):
            return False
        if _RELATIVE.match(name):
            return not found.startswith(beside(parent(asker.path), parent(name)))
        package = next(self.manifests.packages_around(found), "")
        is_offered = relative(found, package) in str(self.manifests.package(package))
        return parent(found) != package and not is_offered and not self._aliased(asker, name)

    def program(self, manifest: str, written: str) -> str | None:
        """The file that a `bin` names. For one that a build writes, its source."""
        package, asker = parent(manifest), Asker(manifest, is_typed=True, is_require=False)
        built = beside(package, written)
        is_output = _USUAL_OUTPUT.match(relative(built, package))
        if built in self._files and not (is_output and is_output[0].startswith("dist")):
            return built
        inner = _BUILT_SUFFIX.sub("", relative(built, package)[is_output.end() :]) if is_output else ""
        guesses = (self._file(asker, join(package, each + inner)) for each in ("source/", "") if inner)
        return self._source(asker, built) or next(filter(None, guesses), self._file(asker, built))

    def find_all(self, path: str, written: Import) -> list[str]:
        """The files that a glob of imports loads."""
        form, *details = written.form.split("\n")
        found = self._matching(path, written.name)
        if form != CONTEXT:
            left_out = {each for pattern in details for each in self._matching(path, pattern)}
            return [each for each in found if each not in left_out]
        passes = context_filter("".join(details))
        return [each for each, inner in found.items() if passes(f"./{inner}")]

    def _matching(self, path: str, pattern: str) -> dict[str, str]:
        """The files that fit a pattern, each with its path from the folder before the first wildcard."""
        start, rest = split_glob(pattern)
        if _RELATIVE.match(pattern):
            folders = [beside(parent(path), start)]
        elif pattern.startswith(("/", "**")):
            folders = [beside(next(self.manifests.packages_around(path), ""), f"./{start}")]
        else:
            folders = [parent(each) for group in self._alias_targets(path, f"{start}/_") for each in group]
        for folder in folders:
            inside = {each: relative(each, folder) for each in self._files if is_under(each, folder)}
            if inside:
                return {each: inner for each, inner in inside.items() if matches(rest, inner)}
        return {}

    def _aliased(self, asker: Asker, name: str) -> str | None:
        for group in self._alias_targets(asker.path, name):
            found = set(filter(None, (self._module(asker, each) for each in group)))
            if found:
                # Two builds may give one alias two meanings, and nothing says which of them has the asker.
                return found.pop() if len(found) == 1 else None
        return None

    def _alias_targets(self, path: str, name: str) -> Iterator[list[str]]:
        """Where a name may lead, in the order to try. The paths of one list have equal rights."""
        options = self._projects.options_for(path)
        yield from ([each] for each in _targets(options.paths or {}, name))
        if _BUILT_IN.fullmatch(name):
            return
        if options.base_url is not None:
            yield [beside(options.base_url, name)]
        for group in self.aliases.around(path):
            usable = [each for each in group if not (each.is_for_tests and name in each.paths)]
            targets = [target for each in usable for target in _targets(each.paths, name)]
            if targets:
                yield targets
                return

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
        custom = self._projects.options_for(asker.path).custom_conditions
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
        is_wanted_from_registry, own = False, next(self.manifests.packages_around(path), "")
        for folder in ancestors(path):
            manifest = self.manifests.package(folder)
            for group in ("dependencies", "devDependencies"):
                for version in strings(table(manifest, group).get(name)):
                    if version.startswith(("workspace:", "file:", "link:", "portal:")):
                        return True
                    is_wanted_from_registry = True
            is_workspace = "workspaces" in manifest or any(
                join(folder, each) in self._files for each in _WORKSPACE_FILES
            )
            # An example with a manifest of its own may ask for a release.
            if folder == package:
                return is_workspace or not is_wanted_from_registry or own == folder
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
        stem, options = _BUILT_SUFFIX.sub("", built), self._projects.options_for(built)
        usual = _USUAL_OUTPUT.match(relative(stem, package))
        top, _, below_top = relative(stem, package).partition("/")
        if options.out_dir and is_under(stem, options.out_dir):
            inner = relative(stem, options.out_dir)
        elif usual:
            inner = relative(stem, package)[usual.end() :]
        # A folder that the tree lacks is a build's, whatever its name.
        elif (
            below_top
            and top not in ("..", "node_modules")
            and join(package, top) not in self._files.folders()
        ):
            inner = below_top
        else:
            return None
        # A bundler may write the output, whatever root the compiler has.
        roots = (each for each in (options.root_dir, join(package, "src")) if each is not None)
        return next(filter(None, (self._module(asker, join(root, inner)) for root in roots)), None)

    def _module(self, asker: Asker, target: str) -> str | None:
        return self._file(asker, target) or self._folder(asker, target)

    def _file(self, asker: Asker, target: str) -> str | None:
        # TypeScript names a source by the file that it compiles to.
        sources = [_COMPILED.sub(suffix, target) for suffix in (r".\1ts", ".tsx", r".d.\1ts")]
        if asker.is_typed:
            candidates = [*sources, target, *(target + each for each in (*_TYPESCRIPT, *_JAVASCRIPT))]
        else:
            candidates = [target, *sources, *(target + each for each in (*_JAVASCRIPT, *_TYPESCRIPT))]
        candidates += [f"{target}.json", f"{target}.vue"]
        return next((each for each in candidates if each in self._files), None)

    def _folder(self, asker: Asker, folder: str) -> str | None:
        mains = [beside(folder, each) for each in strings(self.manifests.package(folder).get("main"))]
        candidates = [*mains, *(join(each, "index") for each in (*mains, folder))]
        found = next(filter(None, (self._file(asker, each) for each in candidates)), None)
        # Its `main` may be built. One that names a folder is not sought, as that could lead back here.
        built = (each for each in mains if _BUILT_SUFFIX.search(each))
        return found or next(filter(None, (self._source(asker, each) for each in built)), None)


def declaration_file_of(script: str) -> str:
    """Where the types of a JavaScript file would be. Nothing for any other file."""
    path, count = _COMPILED.subn(r".d.\1ts", script)
    return path if count else ""


def _targets(patterns: Mapping[str, list[str]], name: str) -> list[str]:
    targets, star = _match(patterns, name)
    return [beside("", each.replace("*", star)) for each in strings(targets)]


def _match(patterns: Mapping[str, Any], name: str) -> tuple[Any, str]:
    """The value of the key that fits a name best, and what its `*` stands for."""
    if name in patterns:
        return patterns[name], ""
    for key in sorted(patterns, key=lambda key: (-key.find("*"), -len(key))):
        before, star, after = key.partition("*")
        if star and len(name) >= len(key) - 1 and name.startswith(before) and name.endswith(after):
            return patterns[key], name[len(before) : len(name) - len(after)]
    return None, ""
