"""What the benchmarks of `autokw check` share: a clone to write commits in, and one open project on it."""

import os
import subprocess
from pathlib import Path

from sphinx_autokw.project import Project
from sphinx_autokw.queries.check import check
from sphinx_autokw.settings import Settings

CODE = ("*.py", "*.go", "*.rs", "*.ts", "*.tsx", "*.js", "*.java", "*.c", "*.h")
_IDENTITY = {
    f"GIT_{role}_{key}": "benchmark" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")
}


class Clone:
    """A copy under `work` that shares the objects of `source`, and has no checkout."""

    def __init__(self, source: Path | None, work: Path, name: str) -> None:
        self.name, self.root = name, work / name
        if not self.root.exists():
            command = ["clone", "-q", "--shared", "--no-checkout", source] if source else ["init", "-q"]
            subprocess.run(["git", *command, self.root], check=True)
        self.project = Project(Settings(self.root.resolve()), work / f"{name}-cache", jobs=0)

    def git(self, *arguments, stdin=None):
        done = subprocess.run(
            ["git", "-C", self.root, *arguments],
            input=stdin,
            capture_output=True,
            env=os.environ | _IDENTITY,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode and arguments[0] != "grep":
            raise RuntimeError(done.stderr)
        return done.stdout

    def check(self, base, head):
        with self.project.asking():
            return check(self.project.compare(f"{base}..{head}"))


def clones_of(arguments, work):
    """Each argument is `NAME=CLONE`."""
    work.mkdir(parents=True, exist_ok=True)
    for argument in arguments:
        name, _, source = argument.partition("=")
        clone = Clone(Path(source), work, name)
        yield clone
        clone.project.close()
