"""A git revision as a tree, read without a checkout."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from ..paths import ancestors, join, name_of, parent
from ..settings import Settings, UserError
from ..store.database import Records
from .choice import Choice, in_order, printable
from .git import GitError, git, is_repository, work_tree
from .objects import BlobReader, StoredFile, commit_entries, index_entries
from .outputs import MANIFEST, is_made_by_tool, site_manifest
from .survey import NOT_FETCHED, Link, Stamps, Survey, survey

_MAX_LINKS_IN_A_ROW = 8
_FETCH_HISTORY = "Run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`."


class UnknownRevision(UserError):
    """Git has no such commit, or cannot be asked. The message says which, and how to fetch it."""


def resolve(root: Path, revision: str) -> str:
    """The hash of the commit that a revision names."""
    if not work_tree(root):
        raise UnknownRevision(f"{root} is in no git repository, so there are no revisions")
    try:
        if revision and not revision.startswith("-"):
            return git(root, "rev-parse", "--verify", f"{revision}^{{commit}}").decode().strip()
    except GitError:
        pass
    advice = ""
    if _is_shallow(root):
        advice = (
            ". This is a shallow clone: run `git fetch --unshallow --tags` (with `origin BRANCH` for a"
            " branch), or in GitHub Actions check out with `fetch-depth: 0`"
        )
    elif f"refs/remotes/origin/{revision}" in _asked(root, "for-each-ref", "--format=%(refname)").split():
        advice = f", but it knows origin/{revision}"
    raise UnknownRevision(f"git knows no such revision{advice}")


def merge_base(root: Path, one: str, other: str) -> str:
    """The hash of the newest commit that two revisions have in common."""
    commits = resolve(root, one), resolve(root, other)
    try:
        return git(root, "merge-base", *commits).decode().strip()
    except GitError:
        advice = f" in this shallow clone. {_FETCH_HISTORY}" if _is_shallow(root) else "."
        raise UserError(f"{one} and {other} have no commit in common{advice}") from None


def _is_shallow(root: Path) -> bool:
    return _asked(root, "rev-parse", "--is-shallow-repository").strip() == "true"


def _asked(root: Path, *command: str) -> str:
    """It fails if git is missing or refuses the repository, which is then the thing to say."""
    try:
        return git(root, *command).decode(errors="replace")
    except GitError as error:
        raise UnknownRevision(str(error)) from None


def survey_revision(settings: Settings, commit: str, store: Records[Stamps] | None = None) -> Survey:
    """The map's files at a commit that `resolve` gave. Equal files have the keys of the working tree's."""
    root = settings.root
    found = survey(in_order(Revision(settings, commit).mapped()), settings.max_file_size, store)
    lacking = {path for path, entry in found.entries.items() if entry.problem == NOT_FETCHED}
    if not lacking:
        return found
    # What lies outside a sparse checkout is not in the working tree's map either.
    outside = {path for path in lacking & index_entries(root).keys() if not (root / path).exists()}
    if lacking - outside:
        raise UserError(
            f"This partial clone lacks files of {commit[:10]}, such as {min(lacking - outside)}. "
            + _how_to_fetch(commit)
        )
    for path in outside:
        del found.entries[path]
    return found


class Revision:
    """The files of a commit under the root, with those of the submodules that are checked out."""

    def __init__(self, settings: Settings, commit: str) -> None:
        self._settings = settings
        #: By path, as git spells it. A link's blob holds its target.
        self.files: dict[str, StoredFile] = {}
        self.links: dict[str, StoredFile] = {}
        #: By path: the commit of each submodule, and those that cannot be read here.
        self.submodules: dict[str, str] = {}
        self.unread: set[str] = set()
        try:
            self._add(settings.root, commit, "")
        except GitError:
            raise UserError(
                f"This partial clone lacks the folders of {commit[:10]}. {_how_to_fetch(commit)}"
            ) from None

    def _add(self, folder: Path, commit: str, prefix: str) -> None:
        for inner, entry in commit_entries(folder, commit).items():
            path = prefix + inner
            if not entry.is_submodule:
                (self.links if entry.is_link else self.files)[path] = StoredFile(folder, entry.id)
                continue
            self.submodules[path] = entry.id
            try:
                if not is_repository(folder / inner):
                    raise GitError("it is not checked out")
                self._add(folder / inner, entry.id, f"{path}/")
            except GitError:
                self.unread.add(path)

    def mapped(self) -> dict[str, StoredFile | Link]:
        """The files that the map takes, by their paths and places."""
        blobs = BlobReader()
        taken = set(self._taken(blobs))
        files = {path: file for path, file in self.files.items() if path in taken}
        targets = {path: self._target(path, blobs) for path in self.links.keys() & taken}
        links = {path: Link(printable(target)) for path, target in targets.items() if target in files}
        return {**files, **links}

    def _target(self, path: str, blobs: BlobReader) -> str:
        for _ in range(_MAX_LINKS_IN_A_ROW):
            if path in self.links:
                target = (blobs.read(self.links[path]) or b"").decode(errors="surrogateescape")
                path = posixpath.normpath(posixpath.join(parent(path), target))
        return path

    def _taken(self, blobs: BlobReader) -> Iterator[str]:
        choice, names = Choice(self._settings), _names_by_folder(self.files | self.links)

        def visit(folder: str, outputs: Mapping[str, Callable[[str], bool]]) -> Iterator[str]:
            if folder:
                stored = self.files.get(join(folder, MANIFEST))
                manifest = site_manifest(blobs.read(stored) or b"") if stored else None
                if manifest:
                    outputs = {**outputs, f"{folder}/": manifest.wrote()}
                elif is_made_by_tool(
                    name_of(folder), names[folder], lambda at: join(folder, at) in self.files
                ):
                    return
            for name in names[folder]:
                path = join(folder, name)
                if outputs and any(wrote(path.removeprefix(top)) for top, wrote in outputs.items()):
                    continue
                if path in names:
                    if choice.enters(name, f"{path}/"):
                        yield from visit(path, outputs)
                elif choice.takes(name_of(folder) or self._settings.root.name, name, path):
                    yield path

        return visit("", {})


def _names_by_folder(paths: Mapping[str, object]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        for folder in ancestors(path):
            is_known = folder in names
            names[folder].add(name_of(path))
            if is_known:
                break
            path = folder
    return names


def _how_to_fetch(commit: str) -> str:
    return f"Run `git diff --shortstat {commit[:10]}`, which fetches them, and ask again."
