"""What git's log says of each file. It holds no name, address or message of anyone.

Of the commits' subjects it keeps only how many of a file's have each stem.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from datetime import date, timedelta
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from ..model.record import Record
from ..text.stems import stems_of
from .git import GitError, git, work_tree

#: How much of the log is read, the newest commit first.
MAX_COMMITS = 3000
#: A commit to more files than this is a reformatting, an import or the like. It says nothing of any one.
MAX_FILES_PER_COMMIT = 30
_YEAR = timedelta(days=365)
_PARTNERS_KEPT = 8
#: Two files change together if they did so this often, and in this share of their commits.
#: The share is the geometric mean of the two files' own.
_LEAST_SHARED, _LEAST_SHARE = 2, 0.2
#: A commit ties two files by one over the number of its other files. Close partners have this much in all.
_CLOSE_TIE = 1.2
#: And they share this many commits that have at most this many other files.
_CLOSE_COMMITS, _FOCUSED_FILES = 3, 8
#: Only this many of a file's commits count for that, as what it is for may have changed.
_LATELY = 15
#: It changes with everything.
_IS_CHANGELOG = re.compile(
    r"(?:^|/)(?:change(?:s|log)|history|news)(?:\.(?:md|rst|txt))?$", re.IGNORECASE
).search
_MAX_SUBJECT = 200
_NEW_COMMIT = "\1"
_LOG = "log --root --relative --name-status -z"


class Partner(Record):
    """A file that changes with another."""

    path: str
    shared_commits: int
    #: Those commits were about the two, and no sweeps over many files.
    is_close: bool = False


class FileHistory(Record):
    """It holds nothing of HEAD itself, so a new commit leaves that of most files as it was."""

    #: The day and the short hash of its newest change.
    last_day: str
    last_commit: str
    #: Its commits in the year up to HEAD, and in all of the log that was read. Bulk commits do not count.
    recent_commits: int
    commits: int
    #: The closest first.
    partners: tuple[Partner, ...]


class SubjectWords(Record):
    """What the subjects of a file's commits say of it. Bulk commits do not count."""

    commits: int
    #: By stem: how many of them have it.
    counts: dict[str, int]


class History(Record):
    #: By the path that it has at HEAD. A file that did not change in the log that was read is missing.
    files: dict[str, FileHistory]
    subject_words: dict[str, SubjectWords] = field(default_factory=dict)

    def partners(self, path: str) -> tuple[Partner, ...]:
        """The files that change with this one, the closest first."""
        if path not in self.files:
            return ()
        return self.files[path].partners

    def of_only(self, paths: Container[str]) -> "History":
        """Without a word of any other file, which may be gone or unpublished."""
        files = {
            path: replace(file, partners=tuple(each for each in file.partners if each.path in paths))
            for path, file in self.files.items()
            if path in paths
        }
        return History(files)


class NoHistory(Exception):
    """Its message says why a tree has none."""


class _Commit(NamedTuple):
    hash: str
    day: str
    subject: str
    #: The files whose content it changed, by their paths at HEAD.
    changed: list[str]
    is_bulk: bool


def head_of(root: Path) -> str:
    """The hash of the commit that is checked out."""
    if not work_tree(root):
        raise NoHistory("the tree is in no git repository")
    shallow, _, head = _git(root, "rev-parse", "--is-shallow-repository", "--revs-only", "HEAD").partition(
        "\n"
    )
    if not head:
        raise NoHistory("the repository has no commit yet")
    if shallow == "true":
        raise NoHistory("this is a shallow clone")
    return head.strip()


def read_history(root: Path, head: str) -> History:
    commits = list(_commits(_git(root, *_LOG.split(), *_log_options(root), head, "--")))
    year_start = (date.fromisoformat(commits[0].day) - _YEAR).isoformat()
    newest: dict[str, _Commit] = {}
    recent: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    words: dict[str, Counter[str]] = defaultdict(Counter)
    own: dict[str, list[list[str]]] = defaultdict(list)
    for commit in commits:
        stems = sorted(set(stems_of(commit.subject[:_MAX_SUBJECT])))
        for path in commit.changed:
            newest.setdefault(path, commit)
            if not commit.is_bulk:
                together[path].update(commit.changed)
                own[path].append(commit.changed)
                words[path].update(stems)
        if commit.day > year_start and not commit.is_bulk:
            recent.update(commit.changed)
    files = {
        path: FileHistory(
            commit.day,
            commit.hash[:10],
            recent[path],
            together[path][path],
            _partners(path, together, own[path]),
        )
        for path, commit in sorted(newest.items())
    }
    return History(files, {path: SubjectWords(together[path][path], words[path]) for path in sorted(words)})


def _log_options(root: Path) -> list[str]:
    filters = _git(root, "config", "--default", "", "--get", "remote.origin.partialclonefilter")
    if "tree:" in filters:
        raise NoHistory("this is a treeless clone")
    # To compare contents, a partial clone would have to download them.
    renames = "-M100%" if filters.strip() else "-M"
    return [renames, "-l1000", f"--max-count={MAX_COMMITS}", "--format=%x01%H %cs %s"]


def _commits(log: str) -> Iterator[_Commit]:
    #: By an earlier path: what that file is called at HEAD. None where the path was then another file's.
    renamed: dict[str, str | None] = {}
    for record in ("\0" + log).split("\0" + _NEW_COMMIT)[1:]:
        heading, *fields = record.removesuffix("\0").split("\0")
        changes = list(_changes(fields))
        changed = [renamed.get(path, path) for path, _, is_edited in changes if is_edited]
        moves = {earlier: renamed.get(path, path) for path, earlier, _ in changes if earlier != path}
        renamed.update({path: None for path, earlier, _ in changes if earlier != path})
        renamed.update(moves)
        commit, day, subject = heading.split(" ", 2)
        yield _Commit(commit, day, subject, list(filter(None, changed)), len(changes) > MAX_FILES_PER_COMMIT)


def _changes(fields: list[str]) -> Iterator[tuple[str, str, bool]]:
    """Each file's path after a commit, its path before, and whether its content is new."""
    rest = iter(fields)
    for first in rest:
        status, path = first.strip(), next(rest)
        if status.startswith("R"):
            yield next(rest), path, status != "R100"
        else:
            yield path, path, status != "D"


def _partners(
    path: str, together: Mapping[str, Counter[str]], commits: list[list[str]]
) -> tuple[Partner, ...]:
    shared = together[path]
    shares = {
        other: count / sqrt(shared[path] * together[other][other])
        for other, count in shared.items()
        if other != path and count >= _LEAST_SHARED
    }
    closest = sorted(shares, key=lambda other: (-shares[other], other))[:_PARTNERS_KEPT]

    def is_close(other: str) -> bool:
        ties = [1 / (len(changed) - 1) for changed in commits[:_LATELY] if other in changed]
        is_log = _IS_CHANGELOG(path) or _IS_CHANGELOG(other)
        focused = sum(tie >= 1 / _FOCUSED_FILES for tie in ties)
        return not is_log and focused >= _CLOSE_COMMITS and sum(ties) >= _CLOSE_TIE

    return tuple(
        Partner(each, shared[each], is_close(each)) for each in closest if shares[each] >= _LEAST_SHARE
    )


def _git(root: Path, *arguments: str) -> str:
    try:
        return git(root, *arguments).decode(errors="backslashreplace")
    except GitError as error:
        raise NoHistory(str(error)) from None
