"""The kind, language and size that a page gives a file or a folder."""

from sections import shown

from sphinx_autokw.model.markup import plain
from sphinx_autokw.render import folder
from sphinx_autokw.render.sections.metadata import metadata


def test_only_code_is_called_main_code(index_of):
    reports = index_of({"a.fish": "complete -c a", "a.py": "x = 1"})
    assert ["main code" in shown(metadata, reports, path) for path in ("a.fish", "a.py")] == [False, True]


def test_a_header_is_not_said_to_be_cpp(index_of):
    languages = index_of({"a.h": "int f(void);", "b.hpp": "int g();"}).folders[""].languages
    assert [name for name, _, _ in languages] == ["C/C++ header", "C++"]


def test_the_folders_of_a_java_package_say_nothing_of_a_files_kind(index_of):
    path = "src/main/java/org/example/Oven.java"
    assert index_of({path: "package org.example;\nclass Oven {}"}).files[path].kind == "library"


def test_examples_behind_an_underscore_are_examples(index_of):
    reports = index_of({"_examples/a/main.go": "package main\nfunc main() {}"})
    assert "example" in shown(metadata, reports, "_examples/a/main.go").split(" · ")


def test_a_total_of_lines_says_which_files_it_lacks(index_of):
    reports = index_of({"a.xml": b"<a>\xff</a>\n", "b.xml": "<b/>\n", "c.xml": ""})
    total = "3 text files mapped · 1 line, without those of 1 file not shown"
    assert total in plain(folder.metadata(reports.folders[""]))
