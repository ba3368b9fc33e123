"""What a file says that it is for, and what kind of file it is."""

import pytest

from sphinx_autokw.languages.conventions import is_vendored, kind_of
from sphinx_autokw.languages.table import language_of
from sphinx_autokw.model.facts import Facts
from sphinx_autokw.model.markup import plain
from sphinx_autokw.scan.file import scan_file

PURPOSE = "Adds up the bills."
#: By file name: how a comment starts, and a line of code.
LANGUAGES = {
    "a.py": ("#", "import os"),
    "a.cpp": ("//", "#include <vector>"),
    "a.js": ("//", "import x from 'x';"),
    "a.go": ("//", "package a"),
    "a.sh": ("#", "set -e"),
    "a.yaml": ("#", "key: 1"),
    "a.rb": ("#", "require 'x'"),
}
LICENCES = [
    "Copyright 2020 The Shop Authors. All rights reserved.",
    "SPDX-License-Identifier: MIT",
    "Copyright (c) Shop, Inc.\n\nThis source code is under the licence in the\nLICENSE file of this tree.",
    "Licensed under the Shop License, Version 2.0.\nYou may not use this file except in compliance.",
    "This file is part of Shop.\n\nYou can redistribute it as you like, with no warranty.",
    "The MIT License (MIT)\n\nCopyright 2020 Shop",
    "This program is free software: you can redistribute it.",
]


def purpose(name, text):
    doc = scan_file(name, text.encode()).doc
    return doc and plain(doc.summary)


def commented(name, *blocks):
    mark, code = LANGUAGES[name]
    comments = ["\n".join(f"{mark} {line}".rstrip() for line in block.split("\n")) for block in blocks]
    return "\n\n".join([*comments, code]) + "\n"


@pytest.mark.parametrize("licence", LICENCES)
@pytest.mark.parametrize("name", LANGUAGES)
def test_a_licence_is_never_the_purpose(name, licence):
    assert purpose(name, commented(name, licence)) is None
    assert purpose(name, commented(name, licence, PURPOSE)) == PURPOSE


@pytest.mark.parametrize("licence", LICENCES)
def test_nor_is_a_licence_in_a_docstring(licence):
    assert purpose("a.py", f'"""{licence}"""\nimport os\n') is None


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_purpose_in_one_comment_with_a_copyright_line(name):
    assert purpose(name, commented(name, f"Copyright 2020 Shop\n\n{PURPOSE}")) == PURPOSE


def test_the_docstring_comes_before_a_comment():
    assert purpose("a.py", f'# Says something else.\n\n"""{PURPOSE} And more."""\n') == PURPOSE


def test_a_docstring_may_be_about_licences():
    assert purpose("a.py", '"""Finds the LICENSE file of a package."""\n').startswith("Finds")


@pytest.mark.parametrize(
    "comment",
    [
        "#!/usr/bin/env python",
        "# -*- coding: utf-8 -*-",
        "# mypy: allow-untyped-defs",
        "# Author: Ann Other <ann@example.org>",
        "# TODO: split this file",
        "# Adapted from https://example.org/till.py",
        "# import sys",
        "# ----------------",
        "# Imports",
        '# /// script\n# dependencies = ["rich"]\n# ///',
    ],
)
def test_other_comments_at_the_top(comment):
    assert purpose("a.py", f"{comment}\n\nimport os\n") is None
    assert purpose("a.py", f"{comment}\n\n# {PURPOSE}\n\nimport os\n") == PURPOSE


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", f"# {PURPOSE}\ndef total(): ...\n"),
        ("a.py", f"import os\n\n# {PURPOSE}\n\nx = 1\n"),
        ("a.cpp", f"// {PURPOSE}\nint total();\n"),
    ],
)
def test_a_comment_on_a_definition_or_below_code_is_not_about_the_file(name, text):
    assert purpose(name, text) is None


def test_without_a_purpose_the_summary_names_the_definitions(index_of):
    index = index_of({"a.py": f"# {LICENCES[0]}\n\nclass Till: ...\n"})
    assert plain(index.files["a.py"].summary) == "Defines Till."


@pytest.mark.parametrize(
    ("kind", "paths"),
    [
        (
            "library",
            "shop/till.py shop/test/client.py shop/docs/views.py shop/tools/a.py src/a.cpp latest.py "
            "src/app.config.ts",
        ),
        ("test", "tests/data/a.json shop/tests/a.py shop/test_a.py conftest.py a_test.go web/a.spec.ts"),
        ("example", "examples/a.py benchmarks/a.cpp perf-testing/a.mjs benches/a.rs"),
        ("docs", "README.md LICENSE docs/conf.py website/a.js examples/README.md .github/CONTRIBUTING.md"),
        ("config", "pyproject.toml .gitignore requirements-dev.txt shop/py.typed vite.config.ts"),
        ("build", "setup.py Makefile CMakeLists.txt Dockerfile .github/workflows/ci.yml scripts/release.py"),
        ("test", "fuzzing/afl.c test.c"),
        ("build", ".meta/make_readme.py"),
    ],
)
def test_kinds(kind, paths):
    for path in paths.split():
        language = language_of(path.rpartition("/")[2])
        assert kind_of(path, Facts(language.id if language else "text"), {"shop"}) == kind, path


def test_scripts_with_no_package_beside_them_are_the_library():
    assert kind_of("scripts/backup.py", Facts("python"), set()) == "library"


def test_generated_files(index_of):
    index = index_of({"a.py": "# @generated\nx = 1\n", "uv.lock": "version = 1\n"})
    assert [report.kind for report in index.files.values()] == ["generated", "generated"]


def test_vendored_files():
    assert is_vendored("shop/_vendor/six.py")
    assert is_vendored("include/fmt/bundled/core.h")
    assert not is_vendored("shop/vendor.py")
