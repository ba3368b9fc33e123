"""What a tree's `tsconfig.json` and `jsconfig.json` files say about where modules are."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...paths import ancestors, is_under, join, parent, relative
from ..files import Files
from ..syntax.linker import beside
from .globs import matches, split_glob
from .manifests import Manifests, split_package, strings, table

_CONFIG_DIR = "${configDir}"
_MAX_EXTENDS = 10
#: By key: its value, and the folder of the file that sets it.
_Settings = dict[str, tuple[Any, str]]


@dataclass(frozen=True)
class CompilerOptions:
    """The settings of one TypeScript project. Paths are from the root of the tree."""

    base_url: str | None = None
    #: By pattern of imports: the paths that it may lead to.
    paths: Mapping[str, list[str]] | None = None
    root_dir: str | None = None
    out_dir: str | None = None
    custom_conditions: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    def covers(self, path: str) -> bool:
        """Whether a file belongs to the project."""
        return any(_names(each, path) for each in self.include) and not any(
            _names(each, path) for each in self.exclude
        )


def _names(pattern: str, path: str) -> bool:
    """Whether a pattern names a file or a folder above it."""
    folder, rest = split_glob(pattern)
    if pattern == path or is_under(path, pattern):
        return True
    inner = relative(path, folder)
    return "*" in rest and is_under(path, folder) and (matches(rest, inner) or matches(f"{rest}/**", inner))


class Projects:
    """The TypeScript projects of a tree. Each is read when it is first needed."""

    def __init__(self, files: Files, manifests: Manifests) -> None:
        self._files, self._manifests = files, manifests
        self._options: dict[str, list[CompilerOptions]] = {}
        self._by_file: dict[str, CompilerOptions] = {}

    def options_for(self, path: str) -> CompilerOptions:
        """Those of the nearest configuration, or of the project among its `references` that has the file."""
        if path not in self._by_file:
            self._by_file[path] = self._choose(path)
        return self._by_file[path]

    def _choose(self, path: str) -> CompilerOptions:
        configs = (
            join(folder, name) for folder in ancestors(path) for name in ("tsconfig.json", "jsconfig.json")
        )
        config = next((each for each in configs if each in self._files), None)
        if config is None:
            return CompilerOptions()
        if config not in self._options:
            self._options[config] = list(map(self._read, self._with_references(config)))
        own, *others = self._options[config]
        if not others:
            return own
        # The compiler gives a file to a referenced project before the one that refers to it.
        holders = [each for each in (*others, own) if each.covers(path)] or [own]
        with_paths = [each for each in (*holders, own) if each.paths is not None]
        if not with_paths and len({str(each.paths) for each in others if each.paths}) == 1:
            # A test outside every project is still bundled with the only aliases that there are.
            with_paths = [each for each in others if each.paths]
        return next(iter(with_paths), holders[0])

    def _with_references(self, config: str) -> list[str]:
        found = [config]
        for each in found:
            references = self._manifests.read(each).get("references")
            for reference in references if isinstance(references, list) else ():
                written = strings(reference.get("path")) if isinstance(reference, dict) else []
                other = self._config_at([beside(parent(each), path) for path in written])
                if other and other not in found and is_under(other, parent(config)):
                    found.append(other)
        return found

    def _read(self, config: str) -> CompilerOptions:
        settings: _Settings = {}
        for each in self._with_bases(config, []):
            content = self._manifests.read(each)
            own = {**table(content, "compilerOptions"), **content}
            settings.update({key: (value, parent(each)) for key, value in own.items()})

        def places(written: object, folder: str) -> list[str]:
            starts = ((parent(config) if _CONFIG_DIR in each else folder, each) for each in strings(written))
            return [beside(start, each.replace(_CONFIG_DIR, ".")) for start, each in starts]

        def setting(key: str) -> list[str]:
            return places(*settings.get(key, (None, "")))

        base_url, root_dir, out_dir = (
            next(iter(setting(key)), None) for key in ("baseUrl", "rootDir", "outDir")
        )
        written, folder = settings.get("paths", (None, ""))
        paths = None
        if isinstance(written, dict):
            paths = {
                key: places(each, folder if base_url is None else base_url) for key, each in written.items()
            }
        is_listed = "files" in settings or "include" in settings
        include = (*setting("files"), *setting("include")) if is_listed else (parent(config),)
        conditions = tuple(strings(settings.get("customConditions", (None, ""))[0]))
        return CompilerOptions(
            base_url, paths, root_dir, out_dir, conditions, include, tuple(setting("exclude"))
        )

    def _with_bases(self, config: str, seen: list[str]) -> Iterator[str]:
        """All that a configuration extends, each before what overrules it, and then itself."""
        if config in seen or len(seen) > _MAX_EXTENDS:
            return
        seen.append(config)
        for written in strings(self._manifests.read(config).get("extends")):
            stems = [beside(parent(config), written)]
            if not written.startswith("."):
                package, rest = split_package(written)
                stems = [
                    beside(each, rest or ".") for each in self._manifests.folders_by_name.get(package, ())
                ]
            base = self._config_at(stems)
            if base:
                yield from self._with_bases(base, seen)
        yield config

    def _config_at(self, stems: list[str]) -> str | None:
        candidates = (each for stem in stems for each in (stem, f"{stem}.json", join(stem, "tsconfig.json")))
        return next((each for each in candidates if each in self._files), None)
