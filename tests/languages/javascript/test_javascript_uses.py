"""What the names of JavaScript and TypeScript lead to."""

import pytest
from linked import Linked

from sphinx_autokw.model.kinds import ImportMark, Role
from sphinx_autokw.model.links import Target

SHOP = """
export interface Priced { price(): number }
export class Item implements Priced { price() { return 1 } static make() { return new Item() } }
export class Gift extends Item { price() { return 0 } wrap(): this { return this } }
export class Box<T> { constructor(public content: T) {} get label(): Item { return new Item() } open(): T {} }
export class Bill { price() {} pay() {} }
export function isGift(item: unknown): item is Gift {}
export function each<T>(all: T[], visit: (one: T) => void) {}
export function pick<T extends Item>(name: string): T {}
export async function load(): Promise<Item> {}
"""
IMPORT = 'import { Priced, Item, Gift, Box, Bill, isGift, each, pick, load } from "./shop";\n'


def called(text):
    return Linked({"shop.ts": SHOP, "a.ts": IMPORT + text}).called("a.ts")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("function f(a: Priced) { a.price() }", "Priced.price"),
        ("const a = new Gift(); a.wrap().price()", "Gift.wrap Gift.price"),
        ("Item.make().price()", "Item.make Item.price"),
        (
            "function f(a?: Box<Gift> | null) { a?.open().wrap(); a!.content.price() }",
            "Box.open Gift.wrap Gift.price",
        ),
        ("function f(a: Box<Bill>) { a.label.price() }", "Item.price"),
        (
            "function f(all: Item[]) { for (const a of all) a.price(); all[0].price() }",
            "Item.price Item.price",
        ),
        ("function f(all: Map<string, Bill>) { all.forEach(a => a.pay()) }", "Bill.pay"),
        ("function f(all: Bill[]) { each(all, a => a.pay()) }", "each Bill.pay"),
        ("async function f() { (await load()).price() }", "load Item.price"),
        ("function f({ content }: Box<Bill>) { content.pay() }", "Bill.pay"),
        ("function f(a: Item) { if (isGift(a)) a.price(); a.price() }", "isGift Gift.price Item.price"),
        ("function f(a: any) { if (!(a instanceof Bill)) return; a.pay() }", "Bill.pay"),
        ("function f(a: Item | Bill) { a.pay() }", "Bill.pay"),
        (
            "class A extends Gift { f() { super.price(); [1].map(() => this.wrap()) } }",
            "Gift.price Gift.wrap",
        ),
        ("class A extends Bill { *[Symbol.iterator]() { this.pay() } }", "Bill.pay"),
        ("const all = { inner: { bill: new Bill() } }; all.inner.bill.pay()", "Bill.pay"),
        ("function f<T>(a: T extends 1 ? Bill : Bill | null) { a.pay() }", "Bill.pay"),
        ("function f(a: import('./shop').Bill) { a.pay() }", "Bill.pay"),
        ("interface A<out T> { catch(): T }\nfunction f(a: A<Bill>) { a.catch().pay() }", "A.catch Bill.pay"),
    ],
)
def test_members_are_followed_through_types(text, expected):
    assert called(text) == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        "function f(load) { load() }",
        "function f(b) { let a; a = new Item(); a = b.wrap(a); a.price() }",
        "function f(b) { let a; if (b) a = new Item(); else a = new Bill(); a.price() }",
        "function f() { load(); if (1) { var load } }",
        "function f() { load(); function load() {} }",
        "try {} catch ({ load }) { load() }",
        "function f(a) { a.price() }",
        "function f(a: Item | Bill) { a.price() }",
        "class A extends Bill { f() { return function () { this.pay() } } }",
        "const text = 'load()' // load()",
    ],
)
def test_what_is_hidden_or_uncertain_has_no_link(text):
    assert called(text) == []


def test_a_type_argument_that_is_not_known_is_not_taken_for_its_bound():
    assert called("pick('a').price(); pick<Gift>('a').price()") == ["pick", "pick", "Gift.price"]


def test_roles_and_owners():
    tree = Linked(
        {
            "a.tsx": """
            function mark() {}
            let count = 0;
            class Base {}
            const Row = () => <p />;
            @mark
            class Page extends Base {
              draw(base: Base) { count += 1; mark(); return [new Base(), <Row a={count} />] }
            }
            """
        }
    )
    assert [(owner, role, target.symbol) for owner, role, target in tree.sites("a.tsx")] == [
        ("Page", Role.DECORATE, "mark"),
        ("Page", Role.INHERIT, "Base"),
        ("Page.draw", Role.ANNOTATE, "Base"),
        ("Page.draw", Role.WRITE, "count"),
        ("Page.draw", Role.CALL, "mark"),
        ("Page.draw", Role.CONSTRUCT, "Base"),
        ("Page.draw", Role.CALL, "Row"),
        ("Page.draw", Role.READ, "count"),
    ]


def test_bases_and_overrides():
    links = Linked({"shop.ts": SHOP}).links("shop.ts")
    assert links.bases["Item"] == (Target("shop.ts", "Priced"),)
    assert [each.symbol for each in links.overrides["Gift.price"]] == ["Item.price", "Priced.price"]


def test_complexity_counts_branches():
    text = "function f(a) { if (a && a.b) {} else { for (;;) {} } return a ? 1 : 2 }"
    assert Linked({"a.js": text}).files["a.js"].symbols[0].complexity == 5


def test_re_exports_aliases_and_globs():
    tree = Linked(
        {
            "lib/a.ts": "export function one() {} export default function two() {} function hidden() {}",
            "lib/index.ts": 'export * from "./a"; export * from "."; export * as a from "./a";'
            'export { default as second } from "./a"',
            "b.ts": 'import * as lib from "./lib"; import main, { one as first, hidden } from "./lib";'
            "first(); lib.second(); lib.a.one(); hidden(); main()",
        }
    )
    assert tree.used("b.ts") == ["one", "two", "one"]
    assert tree.links("lib/index.ts").reexports == {"second": Target("lib/a.ts", "two")}


def test_a_default_export_without_a_name():
    tree = Linked(
        {
            "a.js": "export default { start() {} }",
            "b.js": "function View() {}\nexport default wrap(View)",
            "c.js": 'import a from "./a"; import b from "./b"; a.start(); b()',
        }
    )
    assert tree.used("c.js") == ["default", "start", "default"]
    assert tree.sites("b.js") == [("default", Role.READ, Target("b.js", "View"))]


def test_a_type_and_a_value_of_one_name_are_told_apart():
    tree = Linked({"a.ts": "interface Id {}\nconst Id = 1;\nlet a: Id = Id"})
    assert list(tree.links("a.ts").overloads.values()) == [0, 1]


def test_a_namespace_adds_members_to_the_definition_of_its_name():
    text = """
    export namespace Doc { export interface Parsed {} }
    export class Doc {}
    export interface Id {}
    export namespace Id { export const NONE = 0; export function make() { return NONE } }
    """
    tree = Linked({"a.ts": text, "b.ts": 'import { Doc, Id } from "./a"; let a: Doc.Parsed = Id.make()'})
    assert [each.kind for each in tree.files["a.ts"].symbols if each.name == "Doc"] == ["class"]
    assert (tree.used("a.ts"), tree.used("b.ts")) == (["Id.NONE"], ["Doc", "Doc.Parsed", "Id.make"])


def test_commonjs():
    tree = Linked(
        {
            "bell.js": "function Bell() {}\nBell.prototype.ring = function () { this.stop() };\n"
            "Bell.prototype.stop = function () {};\nmodule.exports = Bell",
            "util.js": "function one() {}\nmodule.exports = { one, two() {} };\nexports.three = () => 3",
            "a.js": 'const Bell = require("./bell"), { one: first } = require("./util");\n'
            'new Bell().ring(); first(); require("./util").two(); require("./util").three()',
        }
    )
    assert tree.used("a.js") == ["Bell", "Bell.ring", "one", "two", "three"]
    assert tree.called("bell.js") == ["Bell.stop"]


def test_a_variable_that_is_exported_where_it_is_made_keeps_its_type():
    linked = Linked(
        {
            "till.js": "class Till { open() {} }\nconst till = module.exports = exports = new Till();",
            "app.js": "var app = exports = module.exports = {};\napp.start = function () {};",
            "a.js": "const till = require('./till'), app = require('./app');\ntill.open(); app.start()",
        }
    )
    assert linked.called("a.js") == ["Till.open", "app.start"]


def test_a_file_uses_its_own_exports_and_passes_on_those_of_others():
    linked = Linked(
        {
            "tax.js": "exports.add = () => 1;\nexports.twice = () => module.exports.add(exports.add())",
            "all.js": "const tax = require('./tax');\nexports.add = tax.add;",
            "a.js": "require('./all').add();\nfunction f(exports) { exports.g() }\nexports.g = () => 1",
        }
    )
    assert linked.called("tax.js") == ["add", "add"]
    assert [target for *_, target in linked.sites("a.js")] == [Target("tax.js", "add")]


@pytest.mark.parametrize(
    "text",
    [
        "function A() {}\nA.prototype.get = function () {};\nA.get = function () {};",
        "class A {\n  get() {}\n  static get() {}\n}",
    ],
)
@pytest.mark.parametrize(("use", "overload"), [("new A().get()", 0), ("A.get()", 1)])
def test_a_static_method_is_told_from_that_of_the_objects(text, use, overload):
    linked = Linked({"a.js": f"{text}\n{use}"})
    links = linked.links("a.js")
    assert links.overloads[links.references.index(Target("a.js", "A.get"))] == overload


@pytest.mark.parametrize(
    "text", ["function A() {}\nA.prototype.get = function () {};", "class A { get() {} }"]
)
def test_a_class_lacks_the_methods_of_its_objects(text):
    assert Linked({"a.js": f"{text}\nA.get()"}).called("a.js") == []


def test_a_class_on_a_prototype_gives_its_type():
    text = """
        class Cart { add() {} }
        function Shop() {}
        Shop.prototype.Cart = Cart;
        Shop.prototype.tax = require("./tax");
        const shop = new Shop();
        new shop.Cart().add(shop.tax.rate());
    """
    linked = Linked({"a.js": text, "tax.js": "exports.rate = () => 1"})
    assert linked.called("a.js") == ["Cart.add", "rate"]


DECLARED = {
    "types/index.d.ts": """
        declare module "shop" {
          import events = require("events");
          class Cart { first(): Item }
          export default function open(): Cart;
        }
    """,
    "types/item.d.ts": "declare module 'shop' { interface Item { price(): number } }",
    "types/more.d.ts": """
        import "other";
        declare module "shop" { namespace Cart { function empty(): Cart } }
        declare module "other" { function added(): void }
    """,
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("import { Cart } from 'shop'; Cart.empty().first().price()", "Cart.empty Cart.first Item.price"),
        ("import open from 'shop'; open().first()", "open Cart.first"),
        ("import * as shop from 'shop'; new shop.Cart().first()", "Cart.first"),
        ("import { added } from 'other'; added(); open()", ""),
    ],
)
def test_the_blocks_that_declare_a_module_are_one(text, expected):
    linked = Linked({**DECLARED, "a.ts": text})
    assert linked.called("a.ts") == [f'"shop".{name}' for name in expected.split()]


def test_a_script_runs_the_package_that_is_also_declared():
    package = {
        "package.json": {"name": "shop", "exports": "./index.js"},
        "index.js": "exports.open = () => 1",
    }
    linked = Linked({**DECLARED, **package, "a.js": "require('shop').open()"})
    assert linked.called("a.js") == ["open"]


def test_a_name_that_only_the_exports_have_is_not_in_scope():
    tree = Linked(
        {
            "a.js": "exports.fetch = function () { fetch() }; exports.LIMIT = 3",
            "b.js": 'const a = require("./a"); a.fetch(a.LIMIT)',
        }
    )
    assert (tree.used("a.js"), tree.used("b.js")) == ([], ["fetch", "LIMIT"])


def test_generic_call_signatures_need_no_semicolons():
    text = "type A = 1\ninterface F {\n  <T>(a: T): A\n\n  // Two.\n  <T extends A>(a: T): A\n}"
    assert Linked({"a.ts": text}).used("a.ts") == ["A", "A", "A"]


def test_plain_javascript_gets_types_from_constructors_jsdoc_and_declaration_files():
    tree = Linked(
        {
            "bell.js": "export class Bell { ring() {} }\nexport function make(kind) { return kinds[kind] }",
            "bell.d.ts": "export interface Made { stop(): void }\nexport function make(kind: string): Made",
            "a.js": """
            import * as bell from "./bell.js";
            /** @typedef {import("./bell.js").Bell} Chime */
            class Door {
              constructor() { this.bell = new bell.Bell() }
              /** @param {Chime} other */
              open(other) { this.bell.ring(); other.ring(); bell.make().stop() }
            }
            """,
        }
    )
    calls = [target for _, role, target in tree.sites("a.js") if role is Role.CALL]
    ring = Target("bell.js", "Bell.ring")
    assert calls == [ring, ring, Target("bell.js", "make"), Target("bell.d.ts", "Made.stop")]


def test_scripts_and_declaration_files_give_global_names():
    tree = Linked(
        {
            "env.d.ts": "declare function track(): void; interface Window { a: 1 }",
            "util.js": "function helper() {}",
            "wrapped.js": "(function () { function inner() {} })()",
            "page.js": "helper(); inner()",
            "app.ts": "export let a: Window; track(); helper()",
        }
    )
    assert (tree.used("page.js"), tree.leads("page.js")) == (["helper"], ["util.js"])
    assert tree.used("app.ts") == ["track"]


def test_imports_that_do_not_run_at_the_start_are_marked():
    text = """
    import { A } from "./a"; import { b } from "./b";
    let a: A = b;
    function f() { require("./c") }
    """
    marks = [each.marks for each in Linked({"x.ts": text}).files["x.ts"].imports]
    assert marks == [(ImportMark.TYPING_ONLY,), (), (ImportMark.LAZY,)]
