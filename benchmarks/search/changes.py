"""Cases whose answer is a real change: bug reports, and commit messages asked of an earlier revision."""

import ast
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from cases import CodeCase

#: The other projects of SWE-bench Lite are kept for judging. Their rows are never parsed.
OPEN_ROW = re.compile(
    r'\{"instance_id": "(pytest-dev__pytest|sphinx-doc__sphinx|pallets__flask|psf__requests)-'
)
TESTS = re.compile(r"(^|/)(tests?|testing|t)/|(^|/)(test_|conftest)")
DOCS = re.compile(r"(^|/)(docs?|examples?)/|\.(rst|md|txt)$")
HUNK = re.compile(r"(?m)^--- a/(.*)|^@@ -(\d+)(?:,(\d+))? ")
#: Such a commit is about no one part of the code.
CHORE = re.compile(
    r"(?i)\b(typos?|lint\w*|flake8|pylint|ruff|black|isort|pep ?8|pre-commit|typing|type hints?|annotations"
    r"|bump|release|version|revert|merge|review|cleanup|clean up|docstrings?|comments?|whitespace|unused)\b"
)
TRAILER = re.compile(r"(?im)^[a-z-]+-(by|id): .*$")
MAX_FILES, LEAST_SUBJECT_WORDS, LEAST_MESSAGE_WORDS = 2, 4, 50


def git(repository: Path, *arguments: str) -> str:
    command = ["git", "-C", repository, *arguments]
    return subprocess.run(command, check=True, capture_output=True).stdout.decode(errors="replace")


def checked_out(name: str, commit: str, corpus: Path) -> Path:
    """The clone `OWNER/NAME` in the corpus folder, at a commit. A missing one comes from GitHub."""
    clone = corpus / name
    if not clone.exists():
        subprocess.run(["git", "clone", "-q", f"https://github.com/{name}", clone], check=True)
    git(clone, "checkout", "-q", commit)
    return clone


def bug_reports(file: Path) -> Iterator[tuple[str, str, CodeCase]]:
    """The repository, the commit and the case of each open row of LocAgent's `loc_outputs.jsonl`."""
    for line in filter(OPEN_ROW.match, file.read_text(encoding="utf-8").split("\n")):
        row = json.loads(line)["meta_data"]
        changes = {each["file"]: each["changes"] for each in row["gt_file_changes"]}
        edited = [name for each in changes.values() for name in each.get("edited_entities") or ()]
        definitions = tuple(tuple(name.split(":")) for name in edited)
        case = CodeCase("report", row["problem_statement"], tuple(changes), definitions)
        yield row["repo"], row["base_commit"], case


def commits_after(repository: Path, base: str, end: str, count: int) -> Iterator[CodeCase]:
    """The first commits that edit one or two modules of `base`: `count` subjects and long messages."""
    known = set(git(repository, "ls-tree", "-r", "--name-only", base).split("\n"))
    log = git(
        repository,
        "log",
        "--no-merges",
        "--reverse",
        "--name-only",
        "--format=%x01%H%n%B%x02",
        f"{base}..{end}",
    )
    room = {"subject": count, "message": count}
    for record in log.split("\1")[1:]:
        text, _, paths = record.partition("\2")
        commit, _, message = TRAILER.sub("", text).strip().partition("\n")
        subject = message.partition("\n")[0]
        modules = [path for path in paths.split() if is_module(path)]
        if CHORE.search(subject) or not 0 < len(modules) <= MAX_FILES or not known.issuperset(modules):
            continue
        queries = {}
        if room["subject"] and len(subject.split()) >= LEAST_SUBJECT_WORDS:
            queries["subject"] = subject
        if room["message"] and len(message.split()) >= LEAST_MESSAGE_WORDS:
            queries["message"] = message
        definitions = tuple(edited_functions(repository, commit, modules)) if queries else ()
        if definitions:
            for style, query in queries.items():
                room[style] -= 1
                yield CodeCase(style, query, tuple(modules), definitions)


def is_module(path: str) -> bool:
    return path.endswith(".py") and "/" in path and not TESTS.search(path) and not DOCS.search(path)


def edited_functions(repository: Path, commit: str, modules: list[str]) -> Iterator[tuple[str, str]]:
    """The path and the qualified name of each function that was there before the commit changed it."""
    hunks: dict[str, list[tuple[int, int]]] = {}
    for path, first, length in HUNK.findall(
        git(repository, "diff", "-U0", f"{commit}^", commit, "--", *modules)
    ):
        if path:
            changed = hunks[path] = []
        elif hunks:
            changed.append((int(first), int(first) + max(int(length or 1) - 1, 0)))
    for path, changed in hunks.items():
        try:
            module = ast.parse(git(repository, "show", f"{commit}^:{path}"))
        except SyntaxError:
            continue
        for name, node in definitions_in(module):
            is_edited = any(first <= node.end_lineno and last >= node.lineno for first, last in changed)
            if is_edited and not isinstance(node, ast.ClassDef):
                yield path, name


def definitions_in(parent: ast.AST, prefix: str = "") -> Iterator[tuple[str, ast.stmt]]:
    """Classes and functions by their qualified names, but for those inside a function."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield prefix + node.name, node
            yield from definitions_in(node, f"{prefix}{node.name}.")
        elif isinstance(node, ast.stmt | ast.ExceptHandler):
            yield from definitions_in(node, prefix)
