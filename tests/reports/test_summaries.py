"""The sentence that sums up a file or a folder."""

import pytest
from sections import shown

from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.sections.overview import overview


def summary(reports, folder):
    return plain(reports.folders[folder].summary)


def test_a_file_is_used_by_those_behind_a_module_that_re_exports_it(index_of):
    reports = index_of(
        {
            "core.ts": "export function bake() {}",
            "all.ts": 'export * from "./core"',
            "shop.ts": 'import {bake} from "./all"\nbake()',
        }
    )
    assert "Defines bake. Used by shop.ts." in shown(overview, reports, "core.ts")


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.go", "package a\nfunc F() {}\ntype Heat int\nfunc (h Heat) Up() {}", "Defines Heat and F."),
        (
            "a.go",
            "package a\nfunc F() {}\n// Max is a bound.\nvar Max = 1",
            "Defines F and Max. Max is a bound.",
        ),
        ("a.py", "log = 1\ndef f(): ...", "Defines f."),
        ("a.py", "log = 1\n" + "".join(f"def {c}(): ...\n" for c in "abcde"), "Defines a, b, c and others."),
        ("a.rs", "/// all have two methods: `a`, `b`\npub trait Input {}", "Defines Input."),
        (
            "a.go",
            "package a\n// oven bakes the bread.\ntype oven struct{}",
            "Defines oven. oven bakes the bread.",
        ),
        ("a.md", "# Ovens\n\nOvens bake bread.\n", "Ovens bake bread."),
        ("a.md", "# Bakers\n\nFirst baker:\n- Ann\n", "A page titled Bakers."),
        ("a.json", '{"oven": {"heat": NaN, "cold": -Infinity}, "gas": 1}', ""),
        ("a.md", "# Ovens\n\n_Ann Other, Bo Else_\n\nThey bake bread.\n", "Ovens: They bake bread."),
    ],
)
def test_a_summary_leaves_out_nothing_that_matters_and_quotes_no_fragment(index_of, path, text, expected):
    assert plain(index_of({path: text}).files[path].summary) == expected


def test_a_folder_is_summed_up_by_its_code_before_its_tests(index_of):
    reports = index_of(
        {
            "oven/a.go": "package oven\nfunc Bake() {}",
            "oven/a_test.go": 'package oven\nimport "testing"\nfunc TestBake(t *testing.T) {}',
            "till/a.go": "// Package till counts money.\npackage till\nfunc Count() {}",
            "mill/a.h": "int grind();",
            "mill/a.cc": '#include "a.h"\nint grind() { return 1; }',
            "shop/a.py": "def a(): ...\ndef b(): ...\ndef _c(): ...\ndef d(): ...",
        }
    )
    assert [summary(reports, folder) for folder in ("oven", "till", "mill", "shop")] == [
        "Defines Bake.",
        "Package till counts money.",
        "Defines grind.",
        "Defines a, b and d, among others.",
    ]


def test_a_test_file_is_about_classes_and_not_their_members(index_of):
    reports = index_of(
        {
            "oven.h": "namespace n { struct Oven { int heat; void warm(); }; }",
            "oven_test.cc": '#include "oven.h"\nTEST(Oven, Warm) { n::Oven o; o.warm(); o.heat = 1; }',
        }
    )
    assert plain(reports.files["oven_test.cc"].summary) == "Has at least 1 test of oven.h, using n::Oven."


def test_a_prototype_is_not_said_to_be_defined(index_of):
    reports = index_of({"a.h": "struct Oven { int heat; };\nint bake(void);"})
    assert plain(reports.files["a.h"].summary) == "Declares Oven and bake."


def test_a_script_without_a_suffix_is_known_by_its_first_line(index_of):
    facts = index_of({"bake": "#!/bin/sh\n# Bake the bread.\nwarm() { :; }\n"}).facts["bake"]
    assert (plain(facts.doc.summary), facts.symbols[0].name) == ("Bake the bread.", "warm")


def test_a_value_that_only_tests_use_is_named_in_the_summary(index_of):
    reports = index_of(
        {
            "a.ts": "const make = () => 1\nconst oven = make()\nexport default oven",
            "a.test.ts": 'import oven from "./a"\nconsole.log(oven)',
        }
    )
    assert plain(reports.files["a.ts"].summary) == "Defines oven and make."


def test_a_summary_of_imports_has_the_folder_above_too(index_of):
    reports = index_of({"index.ts": "", "oven.ts": "", "a/b.ts": 'import "../oven"\nimport ".."'})
    assert "Imports ../oven and the folder above." in shown(overview, reports, "a/b.ts")


@pytest.mark.parametrize(
    ("other", "summary"),
    [
        ({"shop/options.ts": "export type Options = {};"}, "Defines Cart, among others."),
        ({"shop/data.json": '{"a": 1}', "shop/notes.md": "# Notes"}, "Defines Cart."),
    ],
)
def test_a_folder_that_defines_more_than_it_names_says_so(index_of, other, summary):
    reports = index_of({"shop/cart.ts": "export class Cart { total() { return 1; } }"} | other)
    assert plain(reports.folders["shop"].summary) == summary


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("lib.rs", "macro_rules! bake { () => {} }\npub fn bake() {\n    bake!();\n}\n"),
        ("oven.py", "bake = None\ndef bake():\n    pass\n"),
        ("oven.c", "#define bake() 1\n#undef bake\nint bake() { return 1; }\n"),
        ("oven.ts", "export type bake = 1\nexport function bake() {}\n"),
    ],
)
def test_a_function_may_share_its_name_with_another_kind_of_definition(index_of, path, text):
    assert "bake" in plain(index_of({path: text}).files[path].summary)
