"""The shared resolver on input that is circular, deep or damaged, and in any order of asking."""

import random
import re

import pytest
from linked import Linked

from sphinx_autokw.languages.table import workspace_of

CIRCLES = {
    "a.ts": 'export * from "./b"; export { c } from "./c"; import { B, b } from "./b";'
    "export class A extends B { one() { return b.two() } } export const a = b; export type T = T | A[]",
    "b.ts": 'export * from "./a"; import { A, a } from "./a";'
    "export class B extends A { two() { return this.one() } } export const b = a || new B(); b.one().two()",
    "c.ts": 'export { c } from "./a"; import { a, A, T, none } from "./b"; a.two(); new A().two(); none();'
    "function f(t: T) { t[0].one() }",
    "d.js": 'module.exports = require("./e"); require("./e").x()',
    "e.js": 'module.exports = require("./d")',
    "A.java": "class A extends B { B one() { return two().one(); } class C<T extends T> extends C.D {} }",
    "B.java": "class B extends A { A two() { return one().two(); } }",
}


def test_links_do_not_depend_on_the_order_of_asking():
    tree = Linked(CIRCLES)
    expected = {path: tree.links(path) for path in CIRCLES}
    assert "B.two" in tree.called("c.ts")
    for seed in range(20):
        tree.workspace = workspace_of(tree.files)
        order = random.Random(seed).sample(list(CIRCLES), len(CIRCLES))
        assert {path: tree.links(path) for path in order} == expected


@pytest.mark.parametrize("path", ["a.ts", "d.js", "A.java"])
def test_an_interface_holds_no_lines(path):
    before, after = (Linked({path: lead + CIRCLES[path]}).files[path] for lead in ("", "\n// Moved.\n"))
    assert before.interface == after.interface


def test_a_long_chain_of_definitions_is_followed_to_its_end():
    chain = "".join(f"const a{n} = a{n + 1}{'.next' * 40};\n" for n in range(60))
    tree = Linked({"a.ts": f"a0.end();\n{chain}class A {{ next: A; end() {{}} }}\nconst a60 = new A()"})
    assert tree.called("a.ts") == ["A.end"]


@pytest.mark.parametrize(
    ("path", "opening", "closing"),
    [
        ("a.ts", "{a:", "}"),
        ("a.ts", "() => ", ""),
        ("a.ts", "function (a = ", ") {}"),
        ("a.ts", "", ".a()"),
        ("A.java", "g(x -> ", ")"),
        ("A.java", "new A() { int g() { return ", "; } }"),
    ],
)
def test_deep_nesting_costs_only_its_own_links(path, opening, closing):
    nested = f"{opening * 400}x{closing * 400}"
    texts = {
        "a.ts": f"const v = {nested};\nclass A {{ f() {{ this.f() }} }}",
        "A.java": f"class A {{ Object v = {nested};\nvoid f() {{ f(); }} }}",
    }
    assert Linked({path: texts[path]}).called(path) == ["A.f"]


@pytest.mark.parametrize("path", CIRCLES)
def test_a_damaged_file_links_only_to_what_exists(path):
    tree, words = Linked(CIRCLES), re.findall(r"\w+\s*|.", CIRCLES[path])
    for gone in range(0, len(words), 2):
        tree.files |= Linked({path: "".join(words[:gone] + words[gone + 1 :])}).files
        tree.workspace = workspace_of(tree.files)
        for _, _, target in tree.sites(path):
            assert target.symbol in {symbol.name for symbol in tree.files[target.path].symbols}


def test_aliases_that_double_at_each_step_end():
    aliases = "".join(f"type A{n + 1} = A{n} & (A{n} | B);" for n in range(60))
    tree = Linked({"a.ts": aliases + "class B { f() {} } function f(a: A60, b: B) { a.g(); b.f() }"})
    assert tree.called("a.ts") == ["B.f"]
