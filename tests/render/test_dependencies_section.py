"""What a file's page says that it imports and is imported by."""

from functools import partial

from sections import shown

from sphinx_autokw.render.sections.architecture import architecture
from sphinx_autokw.render.sections.dependencies import dependencies
from sphinx_autokw.render.sections.keywords import keywords

ALL_KEYWORDS = partial(keywords, stands_alone=True)


def test_a_use_within_a_package_is_not_called_an_import(index_of):
    reports = index_of(
        {"A.java": "package p; class A { B b; C c; }"}
        | {f"{n}.java": f"package p; class {n} {{}}" for n in "BC"}
    )
    assert "depends on at least 2 files" in shown(architecture, reports, "A.java")
    assert shown(dependencies, reports, "B.java") == "Imported or used byA.java"


def test_an_importers_mark_stands_close_to_its_comma(index_of):
    reports = index_of({"a.py": "def f():\n    import c", "b.py": "import c", "c.py": ""})
    assert "a.py (lazy), b.py" in shown(dependencies, reports, "c.py")


def test_a_file_of_the_same_package_is_shown_with_the_first_name_used(index_of):
    reports = index_of(
        {
            "oven.go": "package a\ntype Oven struct{}",
            "warm.go": "package a\nfunc (o Oven) Warm() {}",
            "bake.go": "package a\nfunc Bake(o Oven) {\no.Warm()\n}",
        }
    )
    assert "oven.go, first used for Oven line 2warm.go, first used for Oven.Warm line 3" in shown(
        dependencies, reports, "bake.go"
    )


def test_an_imported_name_is_a_keyword(index_of):
    reports = index_of({"a.py": "from fractions import Fraction\nFraction(1)"})
    assert "Fraction" in shown(ALL_KEYWORDS, reports, "a.py")


def test_an_import_of_several_files_is_one_row_that_names_them(index_of):
    reports = index_of(
        {
            "go.mod": "module shop",
            "oven/a.go": "package oven\nfunc A() {}",
            "oven/b.go": "package oven\nfunc B() {}",
            "main.go": 'package main\nimport "shop/oven"\nfunc main() { oven.A(); oven.B() }',
        }
    )
    assert shown(dependencies, reports, "main.go") == "Projectshop/oven A, B in oven/a.go, oven/b.go line 2"


def test_a_name_from_the_same_package_is_no_import(index_of):
    reports = index_of(
        {"oven.go": "package a\nfunc Warm() {}", "bake.go": 'package a\nimport "os"\nfunc Bake() { Warm() }'}
    )
    assert "ImportsosConcepts" in shown(ALL_KEYWORDS, reports, "bake.go")


def test_a_script_that_another_uses_without_an_import_is_shown_as_a_file(index_of):
    reports = index_of({"oven.js": "function warm() {}", "bake.js": "warm()"})
    assert "oven.js, first used for warm line 1" in shown(dependencies, reports, "bake.js")
