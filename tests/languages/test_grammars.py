"""Definitions, imports and environment variables of JavaScript, TypeScript, Rust, Go and Java."""

from textwrap import dedent

import pytest

from sphinx_autokw.model.kinds import ImportMark
from sphinx_autokw.model.markup import plain
from sphinx_autokw.scan.file import scan_file


def scan(name, text):
    facts = scan_file(name, dedent(text).lstrip("\n").encode())
    assert all(facts.text.startswith(each.short_name, each.offset) for each in facts.symbols)
    return facts


def outline(facts):
    return [f"{each.line} {each.kind} {each.name}{each.signature}" for each in facts.symbols]


def docs(facts):
    return {each.name: plain(each.doc.summary) for each in facts.symbols if each.doc}


def private(facts):
    return [each.name for each in facts.symbols if each.private]


def bases(facts):
    return {each.name: each.bases for each in facts.symbols if each.bases}


def imports(facts):
    return [(each.name, *each.members, *each.marks) for each in facts.imports]


def variables(facts):
    return {each.term: each.lines for each in facts.keywords if each.kind == "env"}


def test_javascript():
    facts = scan(
        "a.js",
        """
        import fs, { read as load } from "node:fs"; // 😀 not a doc comment
        const { join } = require("path"), café = 1;
        /** Adds up. */
        export const add = (a, /* second */ b) => { const inner = process.env.DEBUG; };
        class Box extends Base {
          #size = 0;
          // How big it is.
          get size() { return import("./big.js"); }
        }
        Box.prototype.open = function (lid) {};
        exports.twice = x => x * 2;
        const tools = { run() {}, size: 1 };
        (function () { function hidden() {} })();
        // require("commented"), process.env.NO
        log("require('quoted')", require(name), other.require("member"));
        """,
    )
    assert outline(facts) == [
        "2 constant café = 1",
        "4 function add(a, b)",
        "5 class Box",
        "6 variable Box.#size = 0",
        "8 method Box.size()",
        "10 method Box.open(lid)",
        "11 function twice(x)",
        "12 constant tools = { run() {}, size: 1 }",
        "12 method tools.run()",
        "13 function hidden()",
    ]
    assert docs(facts) == {"add": "Adds up.", "Box.size": "How big it is."}
    assert imports(facts) == [("node:fs", "default", "read"), ("path", "join"), ("./big.js", "lazy")]
    assert (private(facts), bases(facts)) == (["Box.#size"], {"Box": ("Base",)})
    assert variables(facts) == {"DEBUG": (4,)}


def test_typescript():
    facts = scan(
        "a.tsx",
        """
        import type { A } from "./a";
        export * from "./b";
        export interface Shape<T> extends A, B<T> { area(): number; }
        /** A view. */
        @sealed
        export abstract class View extends Base<string> implements Shape<1> {
          /** Draws it. */
          @bound
          private draw(): void {}
        }
        namespace Util { export function f(a: string): void; }
        type Id = string | number;
        enum Colour { Red }
        export const App = ({ a }: Props) => <p>import("text")</p>;
        """,
    )
    assert outline(facts) == [
        "3 class Shape<T>",
        "3 method Shape.area(): number",
        "6 class View",
        "9 method View.draw(): void",
        "11 namespace Util",
        "11 function Util.f(a: string): void",
        "12 type Id = string | number",
        "13 enum Colour",
        "13 constant Colour.Red",
        "14 function App({ a }: Props)",
    ]
    assert docs(facts) == {"View": "A view.", "View.draw": "Draws it."}
    assert bases(facts) == {"Shape": ("A", "B<T>"), "View": ("Base", "Shape<1>")}
    assert [each.decorators for each in facts.symbols if each.decorators] == [("sealed",), ("bound",)]
    assert imports(facts) == [("./a", "A", ImportMark.TYPING_ONLY), ("./b",)]
    assert private(facts) == ["View.draw"]


def test_rust():
    facts = scan(
        "lib.rs",
        """
        //! Shapes.
        use std::{fmt, io::{self, Read as R}};
        mod util;
        /// A point.
        #[derive(Debug)]
        pub struct Point<T>(T);
        impl<T> Point<T> {
            // Not a doc comment.
            fn new(
                x: T, // across
            ) -> Self { std::env::var("HOME"); }
        }
        pub trait Draw: Sized { fn draw(&self); }
        impl Draw for &Point<u8> { fn draw(&self) {} }
        pub mod inner { pub const MAX: u8 = 1; }
        macro_rules! square { () => { use fake::x; } }
        """,
    )
    assert outline(facts) == [
        "6 class Point<T>",
        "9 method Point::new(x: T) -> Self",
        "13 class Draw",
        "13 method Draw::draw(&self)",
        "14 method Point::draw(&self)",
        "15 namespace inner",
        "15 constant inner::MAX: u8 = 1",
        "16 macro square",
    ]
    assert (plain(facts.doc.summary), docs(facts)) == ("Shapes.", {"Point": "A point."})
    assert imports(facts) == [("std", "fmt"), ("std::io", "self", "Read"), ("util", "declaration")]
    assert (private(facts), bases(facts)) == (["Point::new"], {"Draw": ("Sized",)})
    assert variables(facts) == {"HOME": (11,)}


def test_go():
    facts = scan(
        "a.go",
        """
        // Package a stores things.
        package a

        import (
            "os"
            y "example.com/yaml/v3"
        )

        const (
            // Max is the limit.
            Max   = 10
            a, _ = 1, 2
        )

        // Store keeps them.
        type Store[T any] struct { Base; size int }
        type Getter interface { Get() int }

        // Get reads one.
        //go:noinline
        func (s *Store[T]) Get() int { y.Load(os.Getenv("STORE")) }
        """,
    )
    assert outline(facts) == [
        "11 constant Max = 10",
        "12 constant a",
        "16 class Store[T any]",
        "17 class Getter",
        "17 method Getter.Get() int",
        "21 method Store.Get() int",
    ]
    assert plain(facts.doc.summary) == "Package a stores things."
    assert docs(facts) == {
        "Max": "Max is the limit.",
        "Store": "Store keeps them.",
        "Store.Get": "Get reads one.",
    }
    assert imports(facts) == [("os", "Getenv"), ("example.com/yaml/v3", "Load")]
    assert (private(facts), bases(facts)) == (["a"], {"Store": ("Base",)})
    assert variables(facts) == {"STORE": (21,)}


def test_java():
    facts = scan(
        "Shop.java",
        """
        package a;
        import java.util.*;
        import static b.Maths.max;
        /** Sells things. */
        public class Shop extends Base implements Open, List<Item> {
            static final int MIN = 1, MAX = 2;
            Shop() { System.getenv("SHOP"); }
            /** Counts them. */
            @Override
            private int count(String kind) { return 0; }
            enum Size { BIG(1); void grow() {} }
        }
        """,
    )
    assert outline(facts) == [
        "5 class Shop",
        "6 constant Shop.MIN: int = 1",
        "6 constant Shop.MAX: int = 2",
        "7 method Shop.Shop()",
        "10 method Shop.count(String kind) -> int",
        "11 enum Shop.Size",
        "11 constant Shop.Size.BIG",
        "11 method Shop.Size.grow() -> void",
    ]
    assert plain(facts.doc.summary) == "Sells things."
    assert docs(facts) == {"Shop": "Sells things.", "Shop.count": "Counts them."}
    assert imports(facts) == [("java.util", "*"), ("b.Maths.max",)]
    assert (private(facts), bases(facts)) == (["Shop.count"], {"Shop": ("Base", "Open", "List<Item>")})
    assert variables(facts) == {"SHOP": (7,)}


@pytest.mark.parametrize(
    ("name", "text", "possible"),
    [
        ("a.js", "function ok() {}\nfunction cut() {\n  const local = 1;\n  if (a) {\n", {"cut"}),
        ("a.ts", "function ok() {}\nclass A {\n  m()\n    if (a) { b(); }\n  }\n}\n", {"A", "A.m"}),
        ("a.rs", "fn ok() {}\nimpl A {\n    fn m() {}\n    fn cut( {\n", {"A::m", "A::cut"}),
        ("a.go", "package a\nfunc ok() {}\nfunc cut() {\n\tvar local int\n\tif a {\n", {"cut"}),
        ("A.java", "class ok {}\nclass A {\n  void m() }\n  }\n  void n() {}\n}\n", {"A", "A.m", "A.n"}),
    ],
)
def test_a_damaged_file_lists_what_is_certain(name, text, possible):
    assert {each.name for each in scan(name, text).symbols} - possible == {"ok"}


def test_deep_nesting_keeps_the_outer_definitions():
    facts = scan("a.rs", "mod a {\n" * 1500 + "use x;" + "}" * 1500)
    assert [each.name for each in facts.symbols[:2]] == ["a", "a::a"]
