"""The files in which the working tree, or a commit, differs from an earlier commit."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..paths import ancestors
from ..settings import Settings
from .choice import printable
from .git import GitError, fields, git, work_tree
from .revision import Revision, UnknownRevision, merge_base
from .working_copy import WorkingCopy

_NAMED = 3


class Changes(NamedTuple):
    """Paths are from the root. They include what the map leaves out."""

    #: The commit that is compared with. Empty where there is no commit yet.
    base: str
    #: Every file that was added, edited or deleted, untracked ones and those of submodules too.
    paths: list[str]
    #: Sentences on what has or may have changed, and could not be compared.
    unseen: tuple[str, ...] = ()


def changes_since(settings: Settings, revision: str) -> Changes:
    """The working tree against the merge base of `revision` and HEAD, so that others' work does not count."""
    root = settings.root
    try:
        if (
            revision == "HEAD"
            and work_tree(root)
            and not git(root, "rev-parse", "--revs-only", "HEAD").strip()
        ):
            listed = fields(git(root, "ls-files", "-z", "--exclude-standard", "--cached", "--others"))
            return Changes("", list(map(printable, listed)))
        base = merge_base(root, revision, "HEAD")
        old, new = Revision(settings, base), WorkingCopy(root)
    except GitError as error:
        raise UnknownRevision(str(error)) from None
    paths, unread = _differing(old, new.blobs, new.submodules, new.unread)
    unseen = (
        *unread,
        *_notice("Changed outside the sparse checkout, and so not read", paths & new.absent),
        *_notice(
            "Touched, but only git's filter can tell if changed (`git add` settles it)", new.unsure - paths
        ),
    )
    return Changes(base, sorted(map(printable, paths - new.absent)), unseen)


def changes_between(settings: Settings, base: str, head: str) -> Changes:
    """One commit against another. Both are hashes, as `resolve` gives them."""
    old, new = Revision(settings, base), Revision(settings, head)
    paths, unread = _differing(old, _blobs(new), new.submodules, new.unread)
    return Changes(base, sorted(map(printable, paths)), unread)


def _blobs(revision: Revision) -> dict[str, str]:
    return {path: file.blob for path, file in (revision.files | revision.links).items()}


def _differing(
    old: Revision, blobs: Mapping[str, str], submodules: Mapping[str, str], unread: set[str]
) -> tuple[set[str], tuple[str, ...]]:
    """The files whose blobs differ, and a notice of the submodules that differ and cannot be read."""
    unread = unread | old.unread
    paths = {path for path, _ in _blobs(old).items() ^ blobs.items() if unread.isdisjoint(ancestors(path))}
    moved = (path for path in unread if old.submodules.get(path) != submodules.get(path))
    return paths, _notice("Submodules that changed, and whose commits are not both here to compare", moved)


def _notice(heading: str, paths: Iterable[str]) -> tuple[str, ...]:
    names = sorted(map(printable, paths))
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return (f"{heading}: {', '.join(names[:_NAMED])}{more}.",) if names else ()
