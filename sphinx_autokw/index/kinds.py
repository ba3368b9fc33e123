"""What a file is for, from its place and its name."""

from __future__ import annotations

import re

from ..model import Facts
from ..scan.languages import BY_ID

_TEST_FOLDERS = {"tests", "test", "testing", "__tests__", "unittests", "testsuite", "testdata", "js_tests"}
_EXAMPLE_FOLDERS = {"examples", "example", "samples", "demo", "demos", "tutorials", "benchmarks", "bench"}
_DOCS_FOLDERS = {"docs", "doc", "documentation"}
_BUILD_FOLDERS = {".github", ".circleci", ".ci", "ci"}
_TEST_NAME = re.compile(
    r"test_.*\.(py|c|cc|cpp|cu)|(conftest|tests)\.py|.*(_test|\.test|\.spec)\.\w+"
).fullmatch
_BUILD_NAMES = {"setup.py", "noxfile.py", "build.rs", "MANIFEST.in", "SConstruct", "meson.build", "make.bat"}
_DOCS_NAME = re.compile(
    r"(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(S|LOG)|CONTRIBUTING|NEWS|INSTALL|HISTORY)\b"
).match
_CONFIG_NAME = re.compile(r"\..*|.*requirements.*\.(txt|in)|py\.typed|.*\.(cfg|conf|properties)").fullmatch


def kind_of(path: str, facts: Facts, packages: set[str]) -> str:
    """library, test, example, docs, config, build or generated. `packages` have an `__init__.py`."""
    if facts.machine_made:
        return "generated"
    *folders, name = path.split("/")
    language = BY_ID.get(facts.language)
    by_language = language.kind if language else "library"
    if _TEST_NAME(name):
        return "test"
    for depth, folder in enumerate(folders):
        # In a package, `test` and `testing` are helpers that it ships, as `django.test` is.
        in_package = "/".join(folders[:depth]) in packages
        if folder in _TEST_FOLDERS and not (in_package and folder in ("test", "testing")):
            return "test"
        if folder in _EXAMPLE_FOLDERS and by_language == "library":
            return "example"
        if folder in _DOCS_FOLDERS and not in_package:
            return "docs"
        if folder in _BUILD_FOLDERS and by_language != "docs" and not in_package:
            return "build"
    if name in _BUILD_NAMES:
        return "build"
    if not language and _DOCS_NAME(name):
        return "docs"
    return "config" if not language and _CONFIG_NAME(name) else by_language
