"""The calls, overloads and complexity that a definition's entry shows."""

import pytest
from sections import shown

from sphinx_autokw.model.markup import Node, plain
from sphinx_autokw.render.inventories import inventory
from sphinx_autokw.render.sections.analysis import analysis


def links_in(parts):
    for part in parts:
        if isinstance(part, Node):
            if part.place:
                yield plain(part.children), part.place.anchor
            yield from links_in(part.children)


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


def test_each_overload_keeps_its_comment(index_of):
    forms = "/** By name. */\nfunction f(a: string): void;\n/** By number. */\nfunction f(a: number): void;\n"
    text = shown(analysis, index_of({"a.ts": forms + "function f(a: any) {}"}), "a.ts")
    assert "By name." in text and "By number." in text


def test_a_macro_before_a_functions_name_is_no_call(index_of):
    reports = index_of({"a.c": "#define API(t) t\n#define LOG(x) x\nAPI(int) f(void) { return LOG(1); }"})
    assert [call.target.symbol for call in reports.files["a.c"].calls["f"].calls] == ["LOG"]


@pytest.mark.parametrize(
    "files", [{"a.ts": "const oven = 1\nexport default oven"}, {"a.rs": "struct Oven;\nimpl Oven {}\n"}]
)
def test_an_export_or_an_impl_block_is_no_user(index_of, files):
    text = shown(analysis, index_of(files), *files)
    assert "oven" in text.lower() and "Used by" not in text


def test_keys_that_hold_no_others_share_a_row_of_the_outline(index_of):
    workflow = "name: a\non: push\njobs:\n  lint:\n    a: 1\n  ship: 2\n"
    more = "  a: 3\n  b: 4\n  c: 5\n"
    files = {
        "long.yml": workflow + more + "\n" * 30,
        "short.yml": workflow + more,
        "few.yml": workflow + "\n" * 30,
    }
    reports = index_of(files)
    assert shown(analysis, reports, "short.yml") == shown(analysis, reports, "few.yml") == ""
    text = shown(analysis, reports, "long.yml")
    assert text == "jobs 7 lineslint, ship, a, b, c"


def test_a_constant_macro_is_no_function_that_is_passed_on(index_of):
    source = "#define HOT 9\nvoid warm(void) {}\nvoid bake(void) { run(warm, HOT); }"
    text = shown(analysis, index_of({"a.c": source}), "a.c")
    assert "Refers towarm" in text
    assert "warm, HOT" not in text
