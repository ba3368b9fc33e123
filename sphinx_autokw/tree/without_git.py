"""What a repository ignores, tracks and filters, as far as that can be told when git cannot be asked."""

import os
import re
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..paths import ancestors, is_under, relative
from ..settings import UserError
from .git import GitError
from .ignores import PlainIgnores, spec_of

_INCLUDED_CONFIG = re.compile(r'(?i)\bpath\s*=\s*"?([^"\n#;]*[^"\s#;])')
_MAX_INCLUDE_DEPTH = 10
_ATTRIBUTE_LINE = re.compile(r'(?m)^[ \t]*(?:"([^"\n]+)"|([^#\s]\S*))[ \t]+(.*)')
#: Of an entry in git's index: the bytes before its id, and the bits of its two words of flags.
_STAT_SIZE = 40
_ASSUME_UNCHANGED, _HAS_MORE_FLAGS, _SKIP_WORKTREE = 0x8000, 0x4000, 0x4000


def standard_ignores(top: Path, root: Path, error: GitError, warn: Callable[[str], None]) -> PlainIgnores:
    """The ignore files at their standard places. If git's configuration names another, we cannot go on."""
    own, shared, personal = _git_folders(top)
    ignores = PlainIgnores()
    if own != top / ".git" or (shared / "config").exists():
        config = _configuration(top, personal / "config", shared / "config", own / "config.worktree")
        if re.search(r"(?im)^[^#;\n]*excludesfile", config):
            raise UserError(
                f"Only git can tell what it ignores in {top}, as its configuration sets core.excludesFile. "
                f"But it failed: {error}. Put that right, or map a clone that git can read."
            )
        ignores = replace(ignores, ignore_case=bool(re.search(r"(?i)ignorecase(?!\s*=\s*false)", config)))
        warn(f"Git could not be asked ({error}), so ignored files are left out even if they are tracked.")
    ignores = ignores.with_file(personal / "ignore", "").with_file(shared / "info/exclude", "")
    prefix = ""
    for name in root.relative_to(top).parts:
        ignores = ignores.with_file(top / prefix / ".gitignore", prefix)
        prefix += name + "/"
        if not ignores.admits(prefix):
            return PlainIgnores()
    return replace(ignores, prefix=prefix)


def index_tags(top: Path, root: Path, error: GitError) -> dict[str, str]:
    """For each tracked file under `root`, its letter in `git ls-files -v`, read from git's index file."""
    own, shared, _ = _git_folders(top)
    if not (own / "index").exists():
        return {}
    prefix = _prefix(top, root)
    try:
        id_size = 32 if re.search(rb"(?i)objectformat\s*=\s*sha256", (shared / "config").read_bytes()) else 20
        tags = dict(_index_entries((own / "index").read_bytes(), id_size))
    except (OSError, ValueError, IndexError, struct.error):
        tags = None
    if tags is None or any(own.glob("sharedindex.*")):
        raise UserError(
            f"Only git can tell which files it tracks in {top}. But it failed: {error}. "
            "Put that right, or map a clone that git can read."
        )
    return {path.removeprefix(prefix): tag for path, tag in tags.items() if path.startswith(prefix)}


def _index_entries(index: bytes, id_size: int) -> Iterator[tuple[str, str]]:
    """The format is in git's manual page gitformat-index."""
    signature, version, count = struct.unpack_from(">4sII", index)
    if signature != b"DIRC" or version not in (2, 3, 4):
        raise ValueError("not an index")
    at, path = 12, b""
    for _ in range(count):
        start, at = at, at + _STAT_SIZE + id_size
        flags, more_flags = struct.unpack_from(">HH", index, at)
        at += 4 if flags & _HAS_MORE_FLAGS else 2
        kept = b""
        if version == 4:
            # A number in base 128 says how much of the last path's end to drop.
            dropped, goes_on = -1, True
            while goes_on:
                dropped, goes_on, at = (dropped + 1) * 128 + index[at] % 128, index[at] >= 128, at + 1
            kept = path[: len(path) - dropped]
        end = index.index(0, at)
        path = kept + index[at:end]
        at = end + 1 if version == 4 else start + (end - start + 8) // 8 * 8
        hides_edits = flags & _ASSUME_UNCHANGED or (flags & _HAS_MORE_FLAGS and more_flags & _SKIP_WORKTREE)
        yield os.fsdecode(path), "S" if hides_edits else "H"


def filters_of(top: Path, root: Path, paths: Sequence[str]) -> dict[str, str]:
    """The filter of each file under `root` that has one, by the attribute files at their standard places."""
    _, shared, personal = _git_folders(top)
    prefix = _prefix(top, root)
    folders = sorted({folder for path in paths for folder in ancestors(prefix + path)})
    files = [(folder, top / folder / ".gitattributes") for folder in folders]
    found: dict[str, str] = {}
    # The last line to match decides.
    macros: dict[str, str] = {}
    for folder, file in [("", personal / "attributes"), *files, ("", shared / "info/attributes")]:
        for pattern, name in _filter_lines(file, macros):
            spec = spec_of([pattern])
            inside = (path for path in paths if is_under(prefix + path, folder))
            found |= {path: name for path in inside if spec.match_file(relative(prefix + path, folder))}
    return {path: name for path, name in found.items() if name}


def _filter_lines(file: Path, macros: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each pattern that sets a filter, with its name, which is empty where it unsets one."""
    text = file.read_text("utf-8-sig", "surrogateescape") if file.is_file() else ""
    for quoted, pattern, attributes in _ATTRIBUTE_LINE.findall(text):
        for attribute in attributes.split():
            key, _, name = macros.get(attribute, attribute).partition("=")
            if key.lstrip("-!") == "filter" and pattern.startswith("[attr]"):
                macros[pattern.removeprefix("[attr]")] = attribute
            elif key.lstrip("-!") == "filter":
                yield quoted or pattern, name


def _prefix(top: Path, root: Path) -> str:
    return "".join(f"{name}/" for name in root.relative_to(top).parts)


def _git_folders(top: Path) -> tuple[Path, Path, Path]:
    """Those of this work tree, of all the repository's work trees, and of the user."""
    own = _follow(top / ".git", top, "gitdir: ") or top / ".git"
    personal = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git")  # noqa: PTH111
    return own, _follow(own / "commondir", own) or own, personal


def _configuration(top: Path, *files: Path) -> str:
    """The text of every file that git might read its settings from."""
    names = [
        os.environ.get("GIT_CONFIG_SYSTEM", "/etc/gitconfig"),
        os.environ.get("GIT_CONFIG_GLOBAL", ""),
        "~/.gitconfig",
        *map(str, files),
    ]
    return "\n".join(text for name in names for text in _config_texts(top, name, _MAX_INCLUDE_DEPTH))


def _follow(pointer: Path, folder: Path, label: str = "") -> Path | None:
    """Where one of git's one-line files points."""
    if not pointer.is_file():
        return None
    return folder / os.fsdecode(pointer.read_bytes()).removeprefix(label).strip()


def _config_texts(folder: Path, name: str, depth: int) -> Iterator[str]:
    """A configuration file, and each that it might include."""
    file = folder / os.path.expanduser(name)  # noqa: PTH111 - Path's may raise.
    if depth and os.path.isfile(file):  # noqa: PTH113 - So may this.
        text = os.fsdecode(file.read_bytes())
        yield text
        for included in _INCLUDED_CONFIG.findall(text):
            yield from _config_texts(file.parent, included, depth - 1)
