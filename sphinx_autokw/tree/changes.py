"""The files in which the working tree differs from a revision, as git tells it."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from ..settings import Settings, UserError
from .discover import would_map
from .git import GitError, fields, git, work_tree

_REGULAR_FILE = "100"


class UnknownRevision(UserError):
    """Git has no such commit, or cannot be asked. The message says which."""


class Changes(NamedTuple):
    """Paths are from the root. Only `before` is already free of what the map leaves out."""

    #: The commit that the tree is compared with. Empty where there is no commit yet.
    base: str
    #: Every file that was added, edited or deleted, untracked ones too.
    paths: list[str]
    #: What those held at the base that were there. None for one that is too large to analyse.
    before: dict[str, bytes | None]


def changes_since(settings: Settings, revision: str) -> Changes:
    """Against the merge base of `revision` and HEAD, so that others' work on it does not count."""
    root = settings.root
    if not work_tree(root):
        raise UnknownRevision(f"{root} is in no git repository, so there are no revisions")
    try:
        base = _merge_base(root, revision)
        if not base:
            return Changes("", _listed(root, "--cached", "--others"), {})
        blobs = dict(_differing(root, base))
        paths = sorted({*blobs, *_listed(root, "--others")})
        blobs = {path: blob for path, blob in blobs.items() if blob}
        contents = _contents(root, list(blobs.values()))
    except GitError as error:
        raise UnknownRevision(str(error)) from None
    before: dict[str, bytes | None] = {}
    for path, content in zip(blobs, contents, strict=True):
        if would_map(settings, path, content):
            before[path] = content if len(content) <= settings.max_file_size else None
    return Changes(base, paths, before)


def _merge_base(root: Path, revision: str) -> str:
    # This fails first if git is missing, or refuses the repository.
    has_commit = bool(git(root, "rev-parse", "--revs-only", "HEAD").strip())
    if revision == "HEAD" and not has_commit:
        return ""
    try:
        commit = git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except GitError:
        raise UnknownRevision("git knows no such revision") from None
    try:
        return git(root, "merge-base", commit.decode().strip(), "HEAD").decode().strip()
    except GitError:
        message = f"{revision} and HEAD have no commit in common. In a shallow clone, fetch more history."
        raise UserError(message) from None


def _listed(root: Path, *which: str) -> list[str]:
    return fields(git(root, "ls-files", "-z", "--exclude-standard", *which))


def _differing(root: Path, base: str) -> Iterator[tuple[str, str]]:
    """Each path, with its blob at the base if it was a regular file there."""
    found = fields(git(root, "diff", "--raw", "-z", "--no-renames", "--no-abbrev", "--relative", base, "--"))
    for head, path in zip(found[::2], found[1::2], strict=True):
        mode, _, blob, *_ = head.removeprefix(":").split()
        yield path, blob if mode.startswith(_REGULAR_FILE) else ""


def _contents(root: Path, blobs: Sequence[str]) -> list[bytes]:
    if not blobs:
        return []
    output = BytesIO(git(root, "cat-file", "--batch", stdin="\n".join(blobs).encode() + b"\n"))
    contents = []
    for blob in blobs:
        size = output.readline().split()[-1]
        if not size.isdigit():
            raise UserError(f"This clone lacks the object {blob[:10]}, as a partial clone may. Fetch it.")
        contents.append(output.read(int(size) + 1)[:-1])
    return contents
