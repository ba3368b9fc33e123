"""For real commits: does `autokw impact` name the tests that the commit changed, with that change held back?

Usage: python benchmarks/reach/commits.py CLONE PACKAGE [--commits N] [--tests FOLDER] [--failures]

It works in a temporary clone. A commit counts if it edits both the package and a test that was there before.
"""

import argparse
import ast
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from definitions import functions_under

CUTS = 5, 10, 200
#: A commit that edits more tests than this is a sweep, and any answer would hit.
MAX_EDITED = 15


def git(root, *arguments):
    return subprocess.run(["git", "-C", root, *arguments], capture_output=True, text=True, check=True).stdout


def tests_in(root, commit, path):
    functions = functions_under(ast.parse(git(root, "show", f"{commit}:{path}")), "")
    return {name: ast.dump(node) for name, node in functions if node.name.startswith("test")}


def edited_tests(root, commit, folder):
    edited = set()
    for path in git(
        root, "diff", "--name-only", "--diff-filter=M", f"{commit}~", commit, "--", folder
    ).split():
        if path.endswith(".py"):
            old, new = tests_in(root, f"{commit}~", path), tests_in(root, commit, path)
            edited |= {(path, name) for name in old if name in new and old[name] != new[name]}
    return edited


def named_tests(root, commit, package):
    git(root, "checkout", "--force", "--quiet", f"{commit}~")
    git(root, "restore", f"--source={commit}", "--staged", "--worktree", "--", package)
    answer = subprocess.run(
        ["autokw", "impact", "HEAD", "--json", "-C", root], stdout=subprocess.PIPE, check=True
    )
    return [(test["path"], test["name"]) for test in json.loads(answer.stdout)["tests"]]


def cases(root, options):
    """Each commit, the newest first, with the tests that it edited and those that are named."""
    found = []
    for commit in git(root, "log", "--no-merges", "--format=%h", "--", options.package).split():
        edited = edited_tests(root, commit, options.tests)
        if 0 < len(edited) <= MAX_EDITED:
            found.append((commit, edited, named_tests(root, commit, options.package)))
        if len(found) == options.commits:
            break
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clone", type=Path)
    parser.add_argument("package", help="the folder of the code under test")
    parser.add_argument("--tests", default="tests", metavar="FOLDER")
    parser.add_argument("--commits", type=int, default=28)
    parser.add_argument("--failures", action="store_true", help="print the commits that the first ten miss")
    options = parser.parse_args()

    with TemporaryDirectory() as root:
        git(root, "clone", "--quiet", options.clone.resolve(), ".")
        found = cases(root, options)
    for commit, edited, named in found:
        if options.failures and edited.isdisjoint(named[:10]):
            print(f"{commit} edits {sorted(edited)[:3]}\n    named {named[:3]} of {len(named)}")
    for cut in CUTS:
        tests = sum(not edited.isdisjoint(named[:cut]) for _, edited, named in found)
        files = sum(not dict(edited).keys().isdisjoint(dict(named[:cut])) for _, edited, named in found)
        print(
            f"The first {cut}: an edited test for {tests} of {len(found)} commits, and its file for {files}"
        )


if __name__ == "__main__":
    main()
