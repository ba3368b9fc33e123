"""The aliases for imports that a bundler, a framework or a test runner sets."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ...paths import ancestors, is_under, join, name_of, parent
from ..files import Files
from ..syntax.linker import beside
from ..syntax.surface import unpack_surface
from .manifests import MANIFEST, Manifests, strings, table

#: The key in `Surface.details` of a configuration's aliases.
ALIASES = "aliases"
#: The names of the scripts whose aliases are read.
CONFIGURATION = re.compile(
    r"(?:(?:vite|vitest|electron\.vite|rspack|rsbuild|rollup|rolldown|vue|nuxt|svelte|next|astro|craco|quasar"
    r"|babel|jest)\.(?:[\w.-]+\.)?config|webpack|config-overrides|\.babelrc)(?:\.[\w.-]+)?\.[cm]?[jt]s"
)
#: The folders whose configurations are for the folder above.
_SETUP_FOLDERS = ("build", "config", "configs", "webpack", "scripts", ".config")
#: A regular expression that matches a fixed start, and maybe any rest.
_SIMPLE_REGEX = re.compile(r"\^((?:[\w@~#/-]|\\+[^\w\\])+)(\(\.[*+]\))?(\$)?")
#: By a package that a project depends on: the aliases that it sets. `{src}` is Nuxt's source folder.
_FRAMEWORKS = {
    "@sveltejs/kit": {"$lib": "src/lib"},
    "@vue/cli-service": {"@": "src"},
    "@docusaurus/core": {"@site": "."},
    "nuxt": {"~": "{src}", "@": "{src}", "~~": ".", "@@": ".", "#shared": "shared"},
}


@dataclass(frozen=True)
class Aliases:
    """What one configuration sets: by pattern of imports, the paths from the root that it may lead to."""

    paths: Mapping[str, list[str]]
    #: A test runner also puts mocks in the place of whole packages.
    is_for_tests: bool = False


def patterns_for(key: str, path: str) -> Iterator[tuple[str, str]]:
    """An alias as patterns with `*`. A key that starts with `^` is a regular expression."""
    path = path.replace("<rootDir>", "/").removesuffix("/*")
    regex = _SIMPLE_REGEX.fullmatch(key)
    if regex:
        start = regex[1].replace("\\", "")
        if regex[2]:
            yield f"{start}*", path.replace("$1", "*")
        else:
            yield (start, path) if regex[3] else (f"{start}*", f"{path}*")
    elif key.endswith("$"):
        yield key[:-1], path
    elif not key.startswith("^"):
        key = key.removesuffix("*").rstrip("/")
        yield from ((key, path), (f"{key}/*", f"{path}/*"))


class AliasTable:
    """Finds the configurations that hold for a file, and reads each when it is first needed."""

    def __init__(self, files: Files, manifests: Manifests) -> None:
        self._files, self._manifests = files, manifests
        self._read: dict[str, list[list[Aliases]]] = {}

    def around(self, path: str) -> Iterator[list[Aliases]]:
        """Groups of configurations, the first to try first. Those of one group may contradict each other."""
        for folder in ancestors(path):
            if folder not in self._read:
                scripts = [self._of_script(each, folder) for each in self._scripts.get(folder, ())]
                self._read[folder] = [scripts, list(self._of_package(folder))]
            yield from self._read[folder]

    def source_folder(self, package: str) -> str:
        """Where a Nuxt project has its components and pages."""
        for script in self._scripts.get(package, ()):
            if name_of(script).startswith("nuxt"):
                for folder in self._of_script(script, package).paths.get("srcDir", ()):
                    return folder
        app = join(package, "app")
        has_app = any(is_under(path, app) for path in self._files.of_languages(["vue"]))
        return app if has_app else package

    @cached_property
    def _scripts(self) -> dict[str, list[str]]:
        """By folder: the scripts that configure it."""
        found: dict[str, list[str]] = {}
        for path in self._files.of_languages(["javascript", "typescript"]):
            if CONFIGURATION.fullmatch(name_of(path)):
                folder = parent(path)
                while name_of(folder) in _SETUP_FOLDERS and join(folder, MANIFEST) not in self._files:
                    folder = parent(folder)
                found.setdefault(folder, []).append(path)
        return found

    def _of_script(self, script: str, folder: str) -> Aliases:
        written = unpack_surface(self._files[script].linking).details.get(ALIASES, ())
        paths: dict[str, list[str]] = {}
        for key, path in zip(written[::2], written[1::2], strict=True):
            start = parent(script) if path.startswith(".") else folder
            paths.setdefault(key, []).append(beside(start, path.lstrip("/") or "."))
        return Aliases(paths, name_of(script).startswith(("jest", "vitest")))

    def _of_package(self, folder: str) -> Iterator[Aliases]:
        manifest = self._manifests.package(folder)
        written = {**table(manifest, "alias"), **table(manifest, "_moduleAliases")}
        for framework, aliases in _FRAMEWORKS.items():
            if self._manifests.depends_on(folder, framework):
                source = self.source_folder(folder).removeprefix(folder) if framework == "nuxt" else ""
                written |= {key: path.format(src=f"./{source}") for key, path in aliases.items()}
        yield _from_json(folder, written, is_for_tests=False)
        yield _from_json(folder, table(table(manifest, "jest"), "moduleNameMapper"), is_for_tests=True)


def _from_json(folder: str, written: Mapping[str, object], *, is_for_tests: bool) -> Aliases:
    pairs = (pair for key in written for path in strings(written[key]) for pair in patterns_for(key, path))
    return Aliases({key: [beside(folder, path.lstrip("/") or ".")] for key, path in pairs}, is_for_tests)
