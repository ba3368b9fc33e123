"""What `impact` and `check` share: the choice of a format, and the addresses of lines."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from ..render.originals import original_url
from ..settings import Settings, UserError
from ..tree.git import GitError, git
from .terminal import inert, inform

if TYPE_CHECKING:
    from ..render.comment import Addresses


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=("text", "json", "markdown", "github"),
        help="markdown is a comment for a pull request, and github gives workflow annotations",
    )


def format_of(options: Namespace) -> str:
    if options.json and options.format not in (None, "json"):
        raise UserError(f"--json and --format {options.format} ask for two formats.")
    return "json" if options.json else str(options.format or "text")


def tell_of_unseen(sentences: Iterable[str]) -> None:
    """Say on standard error what could not be compared."""
    for sentence in sentences:
        inform(inert(sentence))


def prefix_of(root: Path) -> str:
    """The way from the top of the repository to the root, with its last slash."""
    return _asked(root, "rev-parse", "--show-prefix")


def addresses(settings: Settings, commit: str) -> "Addresses":
    """In a GitHub workflow, lines lead to their commit. Elsewhere `source_url` says where, if it is set."""
    server, repository = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
    commit = commit or _asked(settings.root, "rev-parse", "--verify", "HEAD")
    template = settings.source_url
    if server and repository and commit:
        template = f"{server}/{repository}/blob/{commit}/{quote(prefix_of(settings.root))}{{path}}#L{{line}}"
    return lambda path, line: original_url(template, path, line)


def _asked(root: Path, *command: str) -> str:
    try:
        return git(root, *command).decode(errors="replace").removesuffix("\n")
    except GitError:
        return ""
