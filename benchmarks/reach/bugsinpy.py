"""The bugs of BugsInPy, each put back into the commit that fixed it."""

import ast
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Bug:
    name: str
    buggy: str
    fixed: str
    #: The source files that the fix changed.
    sources: tuple[str, ...]
    #: The tests that catch it, each a file and a dotted name.
    tests: tuple[tuple[str, str], ...]


def git(root, *arguments, check=True):
    command = ["git", "-C", root, "-c", "user.name=a", "-c", "user.email=a@example.org", *arguments]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=check).stdout


def bugs_of(dataset, project, clone):
    """The oldest first, so that neighbours share most files. It needs both commits in the clone."""
    dated = []
    for folder in git(dataset, "ls-tree", "--name-only", "HEAD", f"projects/{project}/bugs/").split():
        info, script, patch = (
            git(dataset, "show", f"HEAD:{folder}/{name}", check=False)
            for name in ("bug.info", "run_test.sh", "bug_patch.txt")
        )
        fields = dict(re.findall(r'(\w+) *= *"(.*?)"', info))
        commits = fields["buggy_commit_id"], fields["fixed_commit_id"]
        dates = [git(clone, "log", "-1", "--format=%ct", each, "--", check=False).strip() for each in commits]
        sources = tuple(re.findall(r"(?m)^diff --git a/(\S+)", patch))
        tests = tuple(tests_named(script, fields["test_file"].split(";")))
        if all(dates) and sources and tests:
            dated.append((dates[1], Bug(f"{project}-{Path(folder).name}", *commits, sources, tests)))
    return [bug for _, bug in sorted(dated, key=lambda each: (int(each[0]), each[1].name))]


def tests_named(script, test_files):
    for line in script.splitlines():
        if found := re.search(r"(\S+\.py)::([\w:]+)", line):
            yield found[1], found[2].replace("::", ".")
        for path in test_files:
            if found := re.search(
                re.escape(path.removesuffix(".py").replace("/", ".")) + r"\.([\w.]+)", line
            ):
                yield path, found[1]


def put_back(bug, root):
    """HEAD has no parent: a history would give away that the test came with the fix."""
    head = git(root, "commit-tree", "-m", "Fixed", f"{bug.fixed}^{{tree}}").strip()
    git(root, "checkout", "--force", "--quiet", "--detach", head)
    git(root, "clean", "-fdq")
    git(root, "restore", f"--source={bug.buggy}", "--staged", "--worktree", "--", *bug.sources)


def catches(bug, root):
    """Gives a function of a row's path and name. An inherited test is listed under its base."""
    exact, inherited = set(), set()
    for path, name in bug.tests:
        exact.add((path, name))
        holder, _, method = name.rpartition(".")
        tree = ast.parse((root / path).read_bytes())
        classes = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
        waiting = [holder] if holder else []
        for each in waiting:
            if each not in classes:
                inherited.add(f"{each}.{method}")
            elif any(getattr(node, "name", "") == method for node in classes[each].body):
                exact.add((path, f"{each}.{method}"))
                break
            else:
                waiting += {ast.unparse(base).rpartition(".")[2] for base in classes[each].bases} - {*waiting}
    return lambda path, name: (
        (path, name) in exact or (path, name.rpartition(".")[0]) in bug.tests or name in inherited
    )
