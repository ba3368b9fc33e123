"""What tells one well-known file from the next."""

import pytest
from helpers import index_tree

from sphinx_autokw.model.kinds import FileKind
from sphinx_autokw.model.markup import plain

SUMMARIES = {
    "package.json": (
        '{\n  "name": "inn",\n  "scripts": {"ring": "a"},\n  "author": {"name": "x"}\n}',
        "The manifest of a JavaScript package. It is called inn. Its script is ring.",
    ),
    "Dockerfile": (
        'FROM python:3.12 AS base\nFROM base\nENV KEY=1\nENTRYPOINT ["./boot.sh"]\n',
        "How to build a container image. It builds on python:3.12. Its entry point is ./boot.sh.",
    ),
    "go.mod": (
        "module inn.test/hall\n\nrequire (\n\ta.test/b v1.0.0\n\tc.test/d v1.0.0 // indirect\n)\n",
        "The path and requirements of a Go module. It is called inn.test/hall. It requires a.test/b.",
    ),
    ".github/workflows/ci.yml": (
        "name: Checks\non: [push, pull_request]\njobs:\n  lint: 1\n  release:\n    a: 1\n",
        "A GitHub Actions workflow. It is called Checks. It runs on push and pull_request. "
        "Its jobs are lint and release.",
    ),
    ".github/ISSUE_TEMPLATE/ask.md": (
        "---\nname: Question\nabout: Ask about the inn.\n---\n\nWhich version do you use?\n",
        "Ask about the inn.",
    ),
    "requirements/dev.txt": ("-r base.txt\npytest>=8\nruff\n", "It requires pytest and ruff."),
    "uv.lock": ("[[package]]\na = 1\n[[package]]\n", "A lock file, which pins 2 package versions."),
    "static/app.js.map": ("{}", "The source map of app.js."),
    "inn.bash": ("complete -F _inn -o default inn\n", "Tab completion for inn."),
    "inn/hall.html": ("{% extends 'base.html' %}", "It extends base.html."),
    "inn/rooms/__init__.py": ("", "Empty; it makes inn.rooms a package."),
    "inn/__init__.py": (
        '"""\ninn.__init__\n~~~~~~~~~~~~\n:license: BSD\n"""\ndef ring(): ...\n',
        "Defines ring.",
    ),
    "LICENSE": ("\nMIT License\n\nWords.\n", "Begins with “MIT License”."),
    "inn/diary.txt": ("the key is under the mat\n", ""),
    "CONTRIBUTING.md": (
        "# Help\n\nThank you for helping!\n\nRun the tests first.\n",
        "Help: Run the tests first.",
    ),
    "web/pay.js": (
        "// This is the example for:\n//    Paying at the desk\n\nrun()\n",
        "This is the example for: Paying at the desk.",
    ),
    "web/README.md": (
        "# Till\n\n> Takes the guests' money\n\nIt needs Node 20.\n",
        "Till: Takes the guests' money.",
    ),
    "setup.py": (
        "from setuptools import setup\nsetup(name='inn')\n",
        "Builds the package inn with setuptools.",
    ),
    "src/lib.rs": ("//! The [`Bell`] rings loudly.\n", "The Bell rings loudly."),
}


@pytest.fixture(scope="module")
def inn(tmp_path_factory):
    files = {path: text for path, (text, _) in SUMMARIES.items()}
    files |= {"Readme.md": "# Inn\n\nAn inn for travellers.\n", "tasks.py": "def ship(): ...\n"}
    files |= {".github/dependabot.yml": "updates: []\n", "web/pay.test-d.ts": "let a = 1\n"}
    return index_tree(tmp_path_factory.mktemp("inn"), files)


@pytest.mark.parametrize("path", SUMMARIES)
def test_a_summary_would_not_fit_the_next_file_of_its_kind(inn, path):
    assert plain(inn.files[path].summary) == SUMMARIES[path][1]


def test_a_readme_introduces_its_folder_in_any_case(inn):
    assert inn.folders[""].introduction[0] == "Readme.md"


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("tasks.py", FileKind.BUILD),
        (".github/dependabot.yml", FileKind.CONFIG),
        (".github/workflows/ci.yml", FileKind.BUILD),
        ("web/pay.test-d.ts", FileKind.TEST),
    ],
)
def test_kinds_of_the_files_around_a_library(inn, path, kind):
    assert inn.files[path].kind is kind
