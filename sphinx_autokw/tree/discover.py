"""Which files of the working tree are in the map, and where each is to be read."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from ..settings import PREFIX, Settings, UserError
from .choice import Choice, in_order, printable
from .git import GitError, is_repository
from .objects import LFS
from .outputs import MANIFEST, is_made_by_tool, site_manifest
from .repository import Ignores, Repository
from .survey import Link, Location, Withheld

_NAMED = 3


def discover(
    settings: Settings, outputs: Collection[Path], warn: Callable[[str], None] = lambda message: None
) -> dict[str, Location | Link]:
    """Where each file to map is, by path and in path order.

    `outputs` are folders that this build writes to.
    """
    walk = _Walk(settings, {str(folder.resolve()) for folder in outputs}, warn)
    try:
        walk.start()
        locations: dict[str, Location | Link] = {**walk.files, **walk.not_from_disk()}
    except GitError as error:
        raise UserError(f"Cannot tell which files may be published, as git failed: {error}.") from None
    if walk.untracked:
        warn(_untracked_notice(sorted(map(printable, walk.untracked))))
    if walk.links:
        # A link may only show what is published anyway, and so nothing outside, ignored or secret.
        by_place = {file: path for path, file in walk.files.items()}
        targets = {path: os.path.realpath(link) for path, link in walk.links.items()}
        locations |= {
            path: Link(printable(by_place[target])) for path, target in targets.items() if target in by_place
        }
    return in_order(locations)


def _untracked_notice(paths: list[str]) -> str:
    named = ", ".join(paths[:_NAMED]) + (", ..." if len(paths) > _NAMED else "")
    counted = "1 untracked file is" if len(paths) == 1 else f"{len(paths):,} untracked files are"
    return f"{counted} left out ({named}). Use `git add`, or set {PREFIX}untracked."


class _Place(NamedTuple):
    """Where a walk stands. Its paths are empty or end with a slash."""

    #: From the root, and from where the paths of `ignores` and of the repository start.
    path: str
    inner: str
    ignores: Ignores
    repository: Repository
    #: In a repository that the one around it does not track.
    is_untracked: bool = False
    #: For each output folder around it: that folder's path, and the test for what a build wrote there.
    outputs: tuple[tuple[str, Callable[[str], bool]], ...] = ()
    #: In a folder that has a Markdown or JSON edition.
    has_edition: bool = False

    def tracks(self, name: str) -> bool:
        return not self.is_untracked and self.repository.tracks(self.inner + name)

    def is_users_own(self, name: str) -> bool:
        """In an output folder, only git can tell the user's files from what some extension has left."""
        path = self.path + name
        return not self.outputs or (
            self.tracks(name) and not any(wrote(path[len(top) :]) for top, wrote in self.outputs)
        )


class _Walk:
    def __init__(self, settings: Settings, outputs: set[str], warn: Callable[[str], None]) -> None:
        self._settings, self._choice, self._outputs, self._warn = settings, Choice(settings), outputs, warn
        self._only_tracked = settings.publishes and not settings.untracked
        #: By path: the place on the disk.
        self.files: dict[str, str] = {}
        self.links: dict[str, str] = {}
        self.untracked: list[str] = []
        #: For each repository, the files found in it: by the path that it knows, the path from the root.
        self._found: dict[Repository, dict[str, str]] = {}

    def start(self) -> None:
        repository = self._open(self._settings.root)
        root = self._settings.root
        self._visit(str(root), root.name, _Place("", "", repository.ignores, repository))

    def _open(self, folder: Path) -> Repository:
        repository = Repository(folder, self._warn)
        self._found[repository] = {}
        return repository

    def _visit(self, folder: str, folder_name: str, outer: _Place) -> None:
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
            place = self._entered(folder, folder_name, entries, outer) if outer.path else outer
            if not place:
                return
            ignores = place.ignores.inside(folder, place.inner, entries)
        except OSError:
            return
        # Every question pays for this loop, once for each file of the tree.
        prefix, inner_prefix, found = place.path, place.inner, self._found[place.repository]
        admits, takes, takes_all = (
            ignores.admits,
            self._choice.takes,
            not (place.outputs or self._only_tracked),
        )
        for name, entry in entries.items():
            path, inner = prefix + name, inner_prefix + name
            if entry.is_dir(follow_symlinks=False):
                path, inner = f"{path}/", f"{inner}/"
                if self._choice.enters(name, path) and admits(inner) and place.is_users_own(name):
                    self._visit(entry.path, name, _Place(path, inner, ignores, *place[3:]))
            elif (
                admits(inner)
                and takes(folder_name, name, path)
                and (takes_all or self._may_take(name, place))
            ):
                if entry.is_file(follow_symlinks=False):
                    self.files[path], found[inner] = entry.path, path
                elif entry.is_symlink():
                    self.links[path] = entry.path

    def _entered(self, folder: str, name: str, names: Collection[str], place: _Place) -> _Place | None:
        """The place as it is inside a folder below the root, or None if a tool made that folder."""
        manifest = site_manifest(Path(folder, MANIFEST).read_bytes()) if MANIFEST in names else None
        if not manifest and is_made_by_tool(name, names, lambda path: Path(folder, path).exists()):
            return None
        if ".git" in names and is_repository(Path(folder)):
            is_untracked = place.is_untracked or (
                self._only_tracked and place.repository.tracks_anything and not place.tracks("")
            )
            repository = self._open(Path(folder))
            place = place._replace(
                inner="", ignores=repository.ignores, repository=repository, is_untracked=is_untracked
            )
        if manifest or folder in self._outputs:
            wrote = manifest.wrote() if manifest else lambda path: False
            return place._replace(outputs=(*place.outputs, (place.path, wrote)))
        return place._replace(has_edition=True) if MANIFEST in names else place

    def _may_take(self, name: str, place: _Place) -> bool:
        """Whether a file is neither a build's output nor kept back as untracked."""
        if not place.is_users_own(name):
            return False
        is_strict = self._only_tracked and (place.is_untracked or place.repository.tracks_anything)
        if not is_strict or place.tracks(name):
            return True
        if not (place.has_edition and name.endswith((".md", ".jsonl"))):
            self.untracked.append(place.path + name)
        return False

    def not_from_disk(self) -> dict[str, Location]:
        """The files of which the disk may hold more than the repository's other readers can see."""
        return {
            found[inner]: location
            for repository, found in self._found.items()
            for inner, location in _private_versions(repository, found, self._settings.publishes).items()
        }


def _private_versions(
    repository: Repository, paths: Mapping[str, str], publishes: bool
) -> dict[str, Location]:
    """What stands for each encrypted file and, in a build, for each that has a filter or hidden edits."""
    filters = repository.filters(list(paths)) if publishes or repository.may_encrypt() else {}
    versions: dict[str, Location] = {}
    if publishes:
        for path in paths:
            if filters.get(path, LFS) != LFS or repository.hides_edits(path):
                versions[path] = repository.stored(path) or Withheld.UNKNOWN
    return versions | {path: Withheld.ENCRYPTED for path, name in filters.items() if "crypt" in name}
