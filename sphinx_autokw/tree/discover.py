"""Which files of the tree may be published."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterator
from fnmatch import translate
from pathlib import Path

from pathspec import GitIgnoreSpec

from ..settings import Settings
from .ignores import Ignores, ignores_above
from .secrets import holds_private_key

#: The last line of each file of the Markdown edition.
SIGNATURE = b"<!-- Written by sphinx-autokw. -->"
STUB_SUFFIX = ".autokw"
#: It stands in every folder that a build writes to.
MANIFEST = ".autokw-manifest"

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_FOLDER_MARKERS = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", ".buildinfo", "environment.pickle", MANIFEST}


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns.split())), re.IGNORECASE)


_NEVER_SOURCE = _any_of(
    ".git .hg .svn .bzr .jj _darcs __pycache__ *.pyc .DS_Store node_modules .tox .nox .eggs *.egg-info"
    f" .*_cache .cache .hypothesis .ipynb_checkpoints .doctrees *{STUB_SUFFIX}"
)
_SECRET_FOLDERS = _any_of(".ssh .aws .gnupg .kube .secrets")
_SECRET_FILES = _any_of(
    ".env .env.* .env-* .envrc *.env .flaskenv *.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx"
    " id_rsa* id_dsa* id_ecdsa* id_ed25519* .pypirc .netrc _netrc .npmrc .pgpass .my.cnf .htpasswd .dockercfg"
    " .git-credentials credentials credentials.json client_secret*.json .secrets secrets.json secrets.toml"
    " secrets.y*ml .secrets.* *.tfvars *.tfstate *.tfstate.backup"
)


def discover(
    settings: Settings, outputs: Collection[Path], warn: Callable[[str], None] = lambda message: None
) -> dict[str, str]:
    """The files to map, by path, in path order. `outputs` are folders that this build writes to."""
    ignores, prefix = ignores_above(settings.root)
    walk = _Walk(settings, {str(folder.resolve()) for folder in outputs}, prefix)
    found = dict(walk.files(settings.root, "", ignores))
    # A link may only show what is published anyway, and so nothing outside, ignored or secret.
    real = {entry.path for entry in found.values() if not entry.is_symlink()}
    return {
        _printable(path): entry.path
        for path, entry in sorted(found.items())
        if entry.path in real or os.path.realpath(entry.path) in real
    }


def is_signed(content: bytes) -> bool:
    """Whether this is a file of the Markdown edition."""
    return content.rstrip().endswith(SIGNATURE)


def _printable(path: str) -> str:
    """The same path in any locale, with stray bytes and control characters spelled out."""
    path = os.fsencode(path).decode("utf-8", "backslashreplace")
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], path)


class _Walk:
    def __init__(self, settings: Settings, outputs: set[str], prefix: str) -> None:
        self._include = GitIgnoreSpec.from_lines(settings.include) if settings.include else None
        self._exclude = GitIgnoreSpec.from_lines(settings.exclude)
        self._may_prune = not any(pattern.startswith("!") for pattern in settings.exclude)
        self._outputs = outputs
        self._prefix = prefix

    def files(self, folder: Path, path: str, ignores: Ignores) -> Iterator[tuple[str, os.DirEntry[str]]]:
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
            if path and _is_output(folder, entries):
                return
            if ".gitignore" in entries:
                ignores = ignores.with_file(folder / ".gitignore", self._prefix + path)
        except OSError:
            return
        for name, entry in entries.items():
            if _NEVER_SOURCE.match(name):
                continue
            if entry.is_dir(follow_symlinks=False):
                if self._enters(entry, f"{path}{name}/", ignores):
                    yield from self.files(folder / name, f"{path}{name}/", ignores)
            elif (entry.is_symlink() or entry.is_file()) and self._takes(name, path + name, ignores):
                yield path + name, entry

    def _enters(self, entry: os.DirEntry[str], path: str, ignores: Ignores) -> bool:
        return not (
            entry.path in self._outputs
            or _SECRET_FOLDERS.match(entry.name)
            or ignores.ignore(self._prefix + path)
            or (self._may_prune and self._exclude.match_file(path))
        )

    def _takes(self, name: str, path: str, ignores: Ignores) -> bool:
        if _SECRET_FILES.match(name) or ignores.ignore(self._prefix + path) or self._exclude.match_file(path):
            return False
        return self._include is None or self._include.match_file(path)


def _is_output(folder: Path, names: Collection[str]) -> bool:
    """Whether a tool made this folder. Its name alone does not tell: `build` is also a package."""
    if not _FOLDER_MARKERS.isdisjoint(names) or "CMakeCache.txt" in names:
        return True
    if folder.name in ("build", "_build") and "__init__.py" not in names:
        return (folder / "doctrees/environment.pickle").exists() or any(n.startswith("bdist.") for n in names)
    return False


def would_map(settings: Settings, path: str, content: bytes) -> bool:
    """Whether a file that is only in git's history would be shown, if it were in the tree."""
    *folders, name = path.split("/")
    if any(_NEVER_SOURCE.match(part) for part in (*folders, name)) or any(
        map(_SECRET_FOLDERS.match, folders)
    ):
        return False
    return _Walk(settings, set(), "")._takes(name, path, Ignores()) and not holds_private_key(content)
