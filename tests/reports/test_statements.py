"""Statements that a reader of real projects found false or misleading, one test for each kind."""

import pytest

from sphinx_autokw.model.markup import Node, plain
from sphinx_autokw.render import folder
from sphinx_autokw.render.inventories import inventory
from sphinx_autokw.render.sections.analysis import analysis
from sphinx_autokw.render.sections.architecture import architecture
from sphinx_autokw.render.sections.dependencies import dependencies
from sphinx_autokw.render.sections.keywords import keywords
from sphinx_autokw.render.sections.metadata import metadata
from sphinx_autokw.render.sections.overview import overview
from sphinx_autokw.tree.secrets import is_secret


def shown(section, reports, path):
    return plain(section(reports.files[path], reports.facts[path]))


def rows(reports, inventory):
    return reports.pages[f"inventories/{inventory}"].found.rows


def test_includes_that_exclude_each_other_make_no_cycle(index_of):
    reports = index_of(
        {
            "a.h": '#pragma once\n#ifdef HEADER_ONLY\n#include "a-inl.h"\n#endif\n',
            "a-inl.h": '#pragma once\n#ifndef HEADER_ONLY\n#include "a.h"\n#endif\n',
            "b.h": '#ifndef B_H\n#define B_H\n#include "c.h"\n#endif\n',
            "c.h": '#pragma once\n#include "b.h"\n',
        }
    )
    assert [[site.path for site in cycle] for cycle in reports.folders[""].cycles] == [["b.h", "c.h"]]
    assert "each depends on the other" not in [plain(each.reason) for each in reports.files["a.h"].related]


def test_a_cycle_among_examples_stays_off_the_front_page(index_of):
    folders = index_of({"oven.py": "x = 1", "examples/a.py": "import b", "examples/b.py": "import a"}).folders
    assert (len(folders[""].cycles), len(folders["examples"].cycles)) == (0, 1)


def test_a_diagram_leaves_out_no_lone_neighbour(index_of):
    def drawn(count):
        files = {f"user{number}.py": "import core" for number in range(count)}
        return len(index_of(files | {"core.py": ""}).files["core.py"].standing.users)

    assert (drawn(7), drawn(8)) == (7, 6)


def test_a_file_is_used_by_those_behind_a_module_that_re_exports_it(index_of):
    reports = index_of(
        {
            "core.ts": "export function bake() {}",
            "all.ts": 'export * from "./core"',
            "shop.ts": 'import {bake} from "./all"\nbake()',
        }
    )
    assert "Defines bake. Used by shop.ts." in shown(overview, reports, "core.ts")


def test_the_tour_does_not_take_an_inner_package_for_the_way_in(index_of):
    reports = index_of(
        {
            "app/main.py": "from .parts import fit\ndef run():\n    fit()\n",
            "app/parts/__init__.py": "from .one import fit\n",
            "app/parts/one.py": "def fit():\n    return 1\n",
        }
    )
    reasons = [plain(reading.reason) for reading in reports.folders[""].key_files]
    assert len(reasons) == 2
    assert not any("come in through" in reason for reason in reasons)


def test_an_exception_raised_under_another_name_counts_for_its_class(index_of):
    reports = index_of(
        {"a.py": "class Burnt(Exception): ...", "b.py": "from a import Burnt as Black\nraise Black()"}
    )
    assert [(row.term, row.target.path, len(row.sites)) for row in rows(reports, "exceptions")] == [
        ("Burnt", "a.py", 1)
    ]


def test_a_build_option_has_its_help(index_of):
    reports = index_of({"CMakeLists.txt": 'option(GAS "Heat with gas" OFF)'})
    assert [(row.term, row.remark) for row in rows(reports, "options")] == [("GAS", "Heat with gas")]


def test_no_test_is_named_for_a_header_that_nothing_includes(index_of):
    reports = index_of(
        {
            "sink.h": "struct Sink { virtual void put() {} };",
            "tcp.h": '#include "sink.h"\nstruct Tcp : Sink { void put() override {} };',
            "tests/a.cpp": '#include "../sink.h"\nTEST(Sink, Put) { Sink sink; sink.put(); }',
        }
    )
    assert [len(reports.files[path].testing.files) for path in ("sink.h", "tcp.h")] == [1, 0]


def test_only_code_is_called_library(index_of):
    reports = index_of({"a.fish": "complete -c a", "a.py": "x = 1"})
    assert ["library" in shown(metadata, reports, path) for path in ("a.fish", "a.py")] == [False, True]


def test_the_file_of_a_coverage_services_token_is_a_secret():
    assert is_secret("", ".coveralls.yml")


def summary(reports, folder):
    return plain(reports.folders[folder].summary)


def links_in(parts):
    for part in parts:
        if isinstance(part, Node):
            if part.place:
                yield plain(part.children), part.place.anchor
            yield from links_in(part.children)


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.go", "package a\nfunc F() {}\ntype Heat int\nfunc (h Heat) Up() {}", "Defines F and Heat."),
        ("a.go", "package a\nfunc F() {}\n// Max is a bound.\nvar Max = 1", "Defines F and Max."),
        ("a.py", "log = 1\ndef f(): ...", "Defines f."),
        ("a.py", "log = 1\n" + "".join(f"def {c}(): ...\n" for c in "abcde"), "Defines a, b, c and 3 more."),
        ("a.rs", "/// all have two methods: `a`, `b`\npub trait Input {}", "Defines Input."),
        (
            "a.go",
            "package a\n// oven bakes the bread.\ntype oven struct{}",
            "Defines oven. oven bakes the bread.",
        ),
        ("a.md", "# Ovens\n\nOvens bake bread.\n", "Ovens bake bread."),
        ("a.md", "# Bakers\n\nFirst baker:\n- Ann\n", "A page titled Bakers."),
        ("a.json", '{"oven": {"heat": NaN, "cold": -Infinity}, "gas": 1}', "Has oven and gas."),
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


def test_folders_count_the_files_that_depend_on_each_other(index_of):
    files = {
        "core/a.py": "",
        "core/b.py": "",
        "web/x.py": "import core.a, core.b",
        "web/y.py": "import core.a",
    }
    folders = index_of(files).folders
    assert (folders["web"].uses, folders["core"].used_by) == ((("core", 2),), (("web", 2),))


def test_a_use_within_a_package_is_not_called_an_import(index_of):
    reports = index_of({"A.java": "package p; class A { B b; }", "B.java": "package p; class B {}"})
    assert "depends on 1 file" in shown(architecture, reports, "A.java")
    assert shown(dependencies, reports, "B.java") == "Imported or used byA.java"


def test_an_importers_mark_stands_close_to_its_comma(index_of):
    reports = index_of({"a.py": "def f():\n    import c", "b.py": "import c", "c.py": ""})
    assert "a.py (lazy), b.py" in shown(dependencies, reports, "c.py")


def test_a_constructor_stands_for_its_class_among_the_calls(index_of):
    reports = index_of({"a.cc": "struct Oven { Oven(int heat) {} };\nvoid bake() { auto o = Oven(1); }"})
    assert [call.target.symbol for call in reports.files["a.cc"].calls["bake"].calls] == ["Oven::Oven"]


def test_a_call_and_a_complexity_lead_to_their_own_overload(index_of):
    text = "class A {\nvoid f() {}\nvoid f(int x) { if (x > 0) {} }\nvoid g() { f(1); }\n}"
    reports = index_of({"A.java": text})
    assert ("A.f", "def-2-A.f") in links_in(analysis(reports.files["A.java"], reports.facts["A.java"]))
    assert ("A.f", "L3") in links_in(inventory(reports.pages["inventories/complexity"]))


def test_a_stub_has_no_complexity(index_of):
    reports = index_of({"a.pyi": "def f() -> int: ...", "b.py": "def f():\n    return 1"})
    assert ["complexity" in shown(analysis, reports, path) for path in ("a.pyi", "b.py")] == [False, True]


def test_a_test_file_is_about_classes_and_not_their_members(index_of):
    reports = index_of(
        {
            "oven.h": "namespace n { struct Oven { int heat; void warm(); }; }",
            "oven_test.cc": '#include "oven.h"\nTEST(Oven, Warm) { n::Oven o; o.warm(); o.heat = 1; }',
        }
    )
    assert plain(reports.files["oven_test.cc"].summary) == "Has 1 test, using n::Oven."


def test_the_tour_starts_at_no_command_that_uses_nothing_of_the_library(index_of):
    files = {f"{name}.go": f"package shop\nfunc {name.upper()}() {{}}" for name in "abcdef"}
    reports = index_of(files | {"go.mod": "module shop", "cmd/lint/lint.go": "package main\nfunc main() {}"})
    assert not any("The command" in plain(each.reason) for each in reports.folders[""].key_files)


def test_a_file_of_the_same_package_is_shown_with_the_first_name_used(index_of):
    reports = index_of(
        {
            "oven.go": "package a\ntype Oven struct{}",
            "warm.go": "package a\nfunc (o Oven) Warm() {}",
            "bake.go": "package a\nfunc Bake(o Oven) {\no.Warm()\n}",
        }
    )
    assert "oven.go first for Oven line 2warm.go first for Oven.Warm line 3" in shown(
        dependencies, reports, "bake.go"
    )


def test_a_header_is_not_said_to_be_cpp(index_of):
    languages = index_of({"a.h": "int f(void);", "b.hpp": "int g();"}).folders[""].languages
    assert [name for name, _, _ in languages] == ["C/C++ header", "C++"]


def test_a_function_that_is_handed_to_a_runner_is_a_test(index_of):
    text = "static void adds(void) {}\nstatic void helps(void) {}\nint main(void) { RUN_TEST(adds); }"
    assert index_of({"tests/a.c": text}).files["tests/a.c"].links.tests == ("adds",)


def test_a_prototype_is_not_said_to_be_defined(index_of):
    reports = index_of({"a.h": "struct Oven { int heat; };\nint bake(void);"})
    assert plain(reports.files["a.h"].summary) == "Declares Oven and bake."


def test_a_module_that_rust_only_declares_is_no_dependency(index_of):
    files = {"src/lib.rs": "mod a;\nmod b;", "src/a.rs": "pub fn f() {}", "src/b.rs": "use crate::a::f;"}
    reports = index_of(files | {"Cargo.toml": '[package]\nname = "shop"\nedition = "2021"'})
    assert [reports.files[path].standing.reach for path in ("src/a.rs", "src/b.rs")] == [1, 0]


@pytest.mark.parametrize(
    ("text", "cycles"), [("require('./b')", 1), ("exports.f = function () { return require('./b') }", 0)]
)
def test_a_require_in_a_function_makes_no_cycle(index_of, text, cycles):
    assert len(index_of({"a.js": text, "b.js": "require('./a')"}).folders[""].cycles) == cycles


def test_the_folders_of_a_java_package_say_nothing_of_a_files_kind(index_of):
    path = "src/main/java/org/example/Oven.java"
    assert index_of({path: "package org.example;\nclass Oven {}"}).files[path].kind == "library"


def test_a_package_has_the_name_that_its_packaging_gives_it(index_of):
    settings = '[tool.setuptools]\npackage-dir = {"oven" = "code"}'
    reports = index_of({"pyproject.toml": settings, "code/__init__.py": "", "code/heat.py": ""})
    assert reports.files["code/heat.py"].links.module == "oven.heat"


def test_a_command_may_be_declared_by_a_table(index_of):
    settings = '[tool.poetry.scripts]\ntill = { reference = "shop:main", type = "console" }'
    reports = index_of({"pyproject.toml": settings, "shop/__init__.py": "def main(): ..."})
    assert [script.name for script in reports.folders[""].scripts] == ["till"]


def test_each_overload_keeps_its_comment(index_of):
    forms = "/** By name. */\nfunction f(a: string): void;\n/** By number. */\nfunction f(a: number): void;\n"
    text = shown(analysis, index_of({"a.ts": forms + "function f(a: any) {}"}), "a.ts")
    assert "By name." in text and "By number." in text


def test_an_imported_name_is_a_keyword(index_of):
    reports = index_of({"a.py": "from fractions import Fraction\nFraction(1)"})
    assert "Fraction" in shown(keywords, reports, "a.py")


def test_a_script_without_a_suffix_is_known_by_its_first_line(index_of):
    facts = index_of({"bake": "#!/bin/sh\n# Bake the bread.\nwarm() { :; }\n"}).facts["bake"]
    assert (plain(facts.doc.summary), facts.symbols[0].name) == ("Bake the bread.", "warm")


def test_a_macro_before_a_functions_name_is_no_call(index_of):
    reports = index_of({"a.c": "#define API(t) t\n#define LOG(x) x\nAPI(int) f(void) { return LOG(1); }"})
    assert [call.target.symbol for call in reports.files["a.c"].calls["f"].calls] == ["LOG"]


def test_an_export_is_not_called_an_import(index_of):
    text = shown(analysis, index_of({"a.ts": "const oven = 1\nexport default oven"}), "a.ts")
    assert "this file line 2" in text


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


def test_a_value_that_only_tests_use_is_named_in_the_summary(index_of):
    reports = index_of(
        {
            "a.ts": "const make = () => 1\nconst oven = make()\nexport default oven",
            "a.test.ts": 'import oven from "./a"\nconsole.log(oven)',
        }
    )
    assert plain(reports.files["a.ts"].summary) == "Defines make and oven."


def test_the_most_complex_functions_take_in_rust(index_of):
    reports = index_of({"src/lib.rs": "pub fn heat(gas: bool) -> u8 { if gas { 1 } else { 2 } }"})
    assert [(row.term, row.number) for row in rows(reports, "complexity")] == [("heat", 2)]


def test_no_test_is_guessed_for_code_that_its_program_cannot_hold(index_of):
    test = 'import "testing"\nfunc TestFlushJournal(t *testing.T) {}\n'
    reports = index_of(
        {
            "go.mod": "module shop\n",
            "journal/journal.go": "package journal\nfunc flushJournal() {}\n",
            "journal/journal_test.go": f"package journal\n{test}",
            "other/other_test.go": f"package other\n{test}",
            "flush.h": "void flush_cache();",
            "flush.c": '#include "flush.h"\nstatic void flush_page() {}\nvoid flush_cache() {}',
            "tool.c": "static void flush_page() {}\nint main() {}",
            "tests/a.cpp": '#include "../flush.h"\nTEST(Flush, Page) {}',
        }
    )
    listed = {path: [each.path for each in report.testing.files] for path, report in reports.files.items()}
    assert listed["journal/journal.go"] == ["journal/journal_test.go"]
    assert (listed["flush.c"], listed["tool.c"]) == (["tests/a.cpp"], [])


def test_no_test_is_guessed_for_a_file_that_has_nothing_to_run(index_of):
    reports = index_of(
        {
            "src/retry-types.ts": "export interface RetryOptions { limit: number; delay(n: number): number }",
            "src/retry.ts": "export function retryOptions() {}",
            "test/retry.test.ts": "test('retry options', () => {});",
        }
    )
    counts = [len(reports.files[path].testing.files) for path in ("src/retry-types.ts", "src/retry.ts")]
    assert counts == [0, 1]


def test_no_test_leads_to_an_override_that_its_program_cannot_hold(index_of):
    test = 'import "testing"\nfunc TestOpen(t *testing.T) { var s %sStore; s.Open() }\n'
    reports = index_of(
        {
            "go.mod": "module shop\n",
            "store.go": "package shop\ntype Store interface { Open() }\n",
            "store_test.go": "package shop\n" + test % "",
            "disk/disk.go": 'package disk\nimport "shop"\ntype Disk struct{}\nfunc (Disk) Open() {}\n'
            "var _ shop.Store = Disk{}\n",
            "disk/disk_test.go": 'package disk\nimport "shop"\n' + test % "shop.",
        }
    )
    assert [each.path for each in reports.files["disk/disk.go"].testing.files] == ["disk/disk_test.go"]


def test_what_library_files_use_most_is_not_what_examples_do(index_of):
    files = {f"examples/use{number}.py": "from core import show\nshow()" for number in range(3)}
    files |= {"core.py": "def bake(): pass\ndef show(): pass", "shop.py": "from core import bake\nbake()"}
    reports = index_of(files)
    known_for = {each.path: each.best_known for each in reports.folders[""].key_files}
    assert known_for["core.py"] == "bake"


def test_a_summary_of_imports_has_the_folder_above_too(index_of):
    reports = index_of({"index.ts": "", "oven.ts": "", "a/b.ts": 'import "../oven"\nimport ".."'})
    assert "Imports ../oven and .." in shown(overview, reports, "a/b.ts")


def test_a_constant_macro_is_no_function_that_is_passed_on(index_of):
    source = "#define HOT 9\nvoid warm(void) {}\nvoid bake(void) { run(warm, HOT); }"
    text = shown(analysis, index_of({"a.c": source}), "a.c")
    assert "Refers towarm" in text
    assert "warm, HOT" not in text


def test_no_test_leads_to_an_override_in_an_example_that_it_does_not_import(index_of):
    test = "from oven import Oven\ndef test_it(): Oven().bake()"
    reports = index_of(
        {
            "oven.py": "class Oven:\n def bake(self): self.heat()\n def heat(self): pass",
            "examples/gas.py": "from oven import Oven\nclass Gas(Oven):\n def heat(self): pass",
            "tests/test_oven.py": test,
            "tests/test_gas.py": f"import examples.gas\n{test}",
        }
    )
    assert [each.path for each in reports.files["examples/gas.py"].testing.files] == ["tests/test_gas.py"]


def test_a_name_from_the_same_package_is_no_import(index_of):
    reports = index_of(
        {"oven.go": "package a\nfunc Warm() {}", "bake.go": 'package a\nimport "os"\nfunc Bake() { Warm() }'}
    )
    assert "ImportsosConcepts" in shown(keywords, reports, "bake.go")


def test_examples_behind_an_underscore_are_examples(index_of):
    reports = index_of({"_examples/a/main.go": "package main\nfunc main() {}"})
    assert "example" in shown(metadata, reports, "_examples/a/main.go").split(" · ")


def test_the_packages_of_a_helper_of_tests_count_and_those_of_their_data_do_not(index_of):
    reports = index_of(
        {
            "tests/test_a.py": "from . import helper\ndef test_it(): pass",
            "tests/__init__.py": "",
            "tests/helper.py": "import numpy",
            "tests/data/sample.py": "import made_up",
        }
    )
    assert [row.term for row in rows(reports, "packages")] == ["numpy"]


def test_a_total_of_lines_says_which_files_it_lacks(index_of):
    reports = index_of({"a.xml": b"<a>\xff</a>\n", "b.xml": "<b/>\n", "c.xml": ""})
    total = "3 text files · 1 line, without those of 1 file not shown"
    assert total in plain(folder.metadata(reports.folders[""]))


def test_a_script_that_another_uses_without_an_import_is_shown_as_a_file(index_of):
    reports = index_of({"oven.js": "function warm() {}", "bake.js": "warm()"})
    assert "oven.js first for warm line 1" in shown(dependencies, reports, "bake.js")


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
