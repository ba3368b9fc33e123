"""The rule `broken-use`: what it reports, and above all what it does not."""

import pytest
from compared import compared, found

from sphinx_autokw.queries.check import check

CART = """
    class Base:
        pass
    class Cart(Base):
        def total(self):
            return 1
    def price():
        return 2
    """
PAY = """
    from shop import cart
    from shop.cart import Cart, price
    def pay(basket: Cart):
        return basket.total() + price() + cart.price()
    """
SHOP = {"shop/__init__.py": "", "shop/cart.py": CART, "shop/pay.py": PAY}
NO_TOTAL = ("def total", "def amount")
NO_PRICE = ("def price", "def cost")
IN_PAY = ["shop/pay.py:2", "shop/pay.py:4"]


def cart(*edit):
    return {"shop/cart.py": edit}


def with_user(text):
    return {**SHOP, "shop/pay.py": "", "user.py": text}


PYTHON = {
    "renamed method": (SHOP, cart(*NO_TOTAL), ["shop/pay.py:4"]),
    "renamed function": (SHOP, cart(*NO_PRICE), IN_PAY),
    "deleted module": (SHOP, {"shop/cart.py": None}, ["shop/pay.py:1", "shop/pay.py:2"]),
    "moved to the base": (SHOP, cart(*NO_TOTAL, "    pass", "    def total(self): ..."), []),
    "re-exported": (
        SHOP,
        {"shop/p.py": "def price(): ...\n", **cart("def price():\n    return 2", "from .p import price")},
        [],
    ),
    "taken from outside": (SHOP, cart("def price():\n    return 2", "from money import price"), []),
    "an alias stays": (SHOP, cart(*NO_PRICE, "return 2", "return 2\nprice = cost"), []),
    "a hook gives it": (SHOP, cart("def price():", "def __getattr__(name):\n  if name == 'price':"), []),
    "a hook gives others": (
        SHOP,
        cart("def price():", "def __getattr__(name):\n  if name == 'other':"),
        IN_PAY,
    ),
    "a hook may give it": (
        SHOP,
        cart("total(self):\n        return 1", "__getattr__(self, n):\n        return D[n]"),
        ["shop/pay.py:4?"],
    ),
    "an outside base": (
        SHOP,
        cart(*NO_TOTAL, "class Base:", "import orm\nclass Base(orm.Model):"),
        ["shop/pay.py:4?"],
    ),
    "a standard base lacks it": (
        SHOP,
        cart(*NO_TOTAL, "class Base:", "class Base(dict):"),
        ["shop/pay.py:4"],
    ),
    "a standard base has it": (
        SHOP,
        cart(*NO_TOTAL, "class Base:", "import collections\nclass Base(collections.Counter):"),
        [],
    ),
    "now an attribute": (
        SHOP,
        cart("total(self):\n        return 1", "load(self):\n        self.total = f"),
        [],
    ),
    "moved to a subclass": (
        SHOP,
        cart(*NO_TOTAL, "def price", "class Big(Cart):\n    def total(self): ...\ndef price"),
        ["shop/pay.py:4?"],
    ),
    "a lost base": (
        {
            **SHOP,
            "shop/cart.py": """
                class Base:
                    def total(self): ...
                class Cart(Base): ...
                def price(): ...
                """,
        },
        cart("Cart(Base)", "Cart"),
        ["shop/pay.py:4"],
    ),
    "a syntax error hides nothing": (SHOP, cart("def price():", "def price(:"), []),
    "in its own file": (
        {"a.py": "def f(): ...\ndef g():\n    f()\ndef h(f):\n    f()\n"},
        {"a.py": ("def f", "def e")},
        ["a.py:3"],
    ),
    "a dropped import": (
        {"a.py": "import os\ndef g():\n    os.sep\n"},
        {"a.py": ("import os", "pass")},
        ["a.py:3"],
    ),
    "a builtin takes over": ({"a.py": "def any(x): ...\nany([])\n"}, {"a.py": ("def any(x): ...", "")}, []),
    "still in __all__": (
        {"a.py": "__all__ = ['f']\ndef f(): ...\n"},
        {"a.py": ("def f", "def g")},
        ["a.py:1"],
    ),
    "a dropped re-export": (
        {**with_user("import shop\nshop.price()\n"), "shop/__init__.py": "from .cart import price\n"},
        {"shop/__init__.py": ""},
        ["user.py:2"],
    ),
    "a dropped star": (
        {**with_user("from shop import price\n"), "shop/__init__.py": "from .cart import *\n"},
        {"shop/__init__.py": ""},
        ["user.py:1"],
    ),
    "a use that the change wrote": (
        with_user(""),
        {**cart(*NO_PRICE), "new.py": "from shop.cart import price\n"},
        ["new.py:1"],
    ),
    "broken already": (with_user("from shop import price\n"), cart(*NO_PRICE), []),
    "an optional import": (
        with_user("try:\n    from shop.cart import price\nexcept ImportError:\n    pass\n"),
        cart(*NO_PRICE),
        [],
    ),
    "a test that it is gone": (
        with_user(""),
        {
            **cart(*NO_PRICE),
            "user.py": "from shop import cart\nwith raises(AttributeError):\n    cart.price\n",
        },
        [],
    ),
    "patched by name": (
        with_user("patch('shop.cart.price')\nlog('shop.cart.price')\n"),
        cart(*NO_PRICE),
        ["user.py:1", "user.py:2?"],
    ),
    "a namesake outside the tree": (
        {"a.py": "import sys\n"},
        {"a.py": None, "new.py": "patch('sys.stdout')\npatch('a2.sys')\n"},
        [],
    ),
    "an import that is patched": (
        {"a.py": "import sys\n", "b.py": "import a\npatch('a.sys.stdout')\n"},
        {"a.py": "pass\n"},
        ["b.py:2"],
    ),
    "an object of unknown type": (
        {
            "a.py": "class Cart:\n    def add_item(self): ...\n",
            "b.py": "def f(x):\n    x.add_item()  # x.add_item\n",
        },
        {"a.py": ("add_item", "add")},
        ["b.py:2?"],
    ),
    "its names are only read": (
        SHOP,
        cart(*NO_PRICE, "return 2", "return 2\nown = locals()\nown['Cart'].x = 1"),
        IN_PAY,
    ),
    "its names are written": (
        SHOP,
        cart(*NO_PRICE, "return 2", "return 2\nown = globals()\nown[name] = cost"),
        [f"{each}?" for each in IN_PAY],
    ),
    "an entry point": (
        {**with_user(""), "pyproject.toml": '[project.scripts]\nprice = "shop.cart:price"\n'},
        cart(*NO_PRICE),
        ["pyproject.toml:2"],
    ),
    "now generated": (
        SHOP,
        {"shop/cart.py": None, ".gitignore": "shop/cart.py\n"},
        ["shop/pay.py:1?", "shop/pay.py:2?"],
    ),
}

GO = {
    "go.mod": "module x.org/m\n",
    "a.go": """
        package m
        type Cart struct{ size int }
        func (c *Cart) Total() int { return 1 }
        func min(a, b int) int { return a }
        func Price() int { return 1 }
        """,
    "b.go": """
        package m
        func pay(c *Cart) int {
            return c.Total() +
                Price() +
                min(1, 2) +
                c.size
        }
        """,
    "cmd/main.go": 'package main\nimport "x.org/m"\nfunc main() { m.Price() }\n',
}
RUST = {
    "Cargo.toml": '[package]\nname = "m"\nversion = "0.1.0"\n',
    "src/job.rs": """
        pub struct Job;
        impl Job {
            pub fn label(&self) -> u8 { 1 }
            pub fn default() -> Job { Job }
        }
        pub fn make() -> Job { Job }
        """,
    "src/lib.rs": """
        mod job;
        use job::{make, Job};
        pub fn run(job: &Job) -> u8 {
            make();
            Job::default();
            job.label()
        }
        """,
}
SCRIPT = {
    "a.ts": """
        export class Cart {
          total() { return 1 }
        }
        export function price() {}
        function fetch() {}
        fetch()
        """,
    "b.ts": "import { Cart, price } from './a'\nnew Cart().total()\nprice()\n",
}
JAVA = {
    "m/Cart.java": """
        package m;
        public class Cart {
          int total() { return 1; }
          int twice() { return total(); }
        }
        """,
    "m/Pay.java": "package m;\nclass Pay {\n  int pay(Cart cart) { return cart.total(); }\n}\n",
}
C = {
    "a.h": "int price(void);\n",
    "a.c": '#include "a.h"\nint price(void) { return 1; }\n',
    "b.c": '#include "a.h"\nint main(void) {\n  return price();\n}\n',
}
OTHERS = {
    "go method": (GO, {"a.go": ("Total", "Sum")}, ["b.go:3"]),
    "go function": (GO, {"a.go": ("Price", "Cost")}, ["b.go:4", "cmd/main.go:3"]),
    "go field": (GO, {"a.go": ("size", "count")}, ["b.go:6"]),
    "go builtin": (GO, {"a.go": ("func min", "func least")}, []),
    "go move in a package": (
        GO,
        {"a.go": ("Price", "Cost"), "c.go": "package m\nfunc Price() int { return 1 }\n"},
        [],
    ),
    "go method to field": (GO, {"a.go": ("Total", "Sum", "size int", "size int; Total func() int")}, []),
    "rust method": (RUST, {"src/job.rs": ("label", "title")}, ["src/lib.rs:6"]),
    "rust standard method": (
        {**RUST, "src/lib.rs": "struct A;\nimpl A { fn as_str(&self) {} }\nfn f() { outside().as_str(); }\n"},
        {"src/lib.rs": ("fn as_str", "fn text")},
        [],
    ),
    "rust function": (RUST, {"src/job.rs": ("make", "build")}, ["src/lib.rs:2"]),
    "rust module": (RUST, {"src/job.rs": None}, ["src/lib.rs:1", "src/lib.rs:2"]),
    "rust method to function": (
        RUST,
        {
            "src/job.rs": ("label", "title", "pub fn make", "pub fn label(_: &Job) -> u8 { 1 }\npub fn make"),
            "src/lib.rs": ("job.label()", "job::label(job)"),
        },
        [],
    ),
    "rust derive": (
        RUST,
        {"src/job.rs": ("fn default", "fn empty", "pub struct", "#[derive(Default)]\npub struct")},
        [],
    ),
    "rust macro": (
        RUST,
        {"src/job.rs": ("pub fn make() -> Job { Job }", "maker!(make);")},
        ["src/job.rs:6?", "src/lib.rs:2?"],
    ),
    "rust module to crate": (
        {**RUST, "src/lib.rs": "mod job;\nfn run() {\n    job::make();\n}\n"},
        {
            "src/job.rs": None,
            "src/lib.rs": ("mod job;\n", ""),
            "Cargo.toml": ('0"\n', '0"\n[dependencies]\njob = "1"\n'),
        },
        [],
    ),
    "script import of a global": (
        {"a.js": "const { Worker } = require('threads')\nnew Worker()\n"},
        {"a.js": "new Worker()\n"},
        [],
    ),
    "script method": (SCRIPT, {"a.ts": ("total", "sum")}, ["b.ts:2"]),
    "script export": (SCRIPT, {"a.ts": ("export function price", "function price")}, ["b.ts:1"]),
    "script file": (SCRIPT, {"a.ts": None}, ["b.ts:1"]),
    "script global": (SCRIPT, {"a.ts": ("function fetch() {}", "")}, []),
    "script re-export": (
        SCRIPT,
        {"a.ts": ("export function price() {}", "export { price } from 'money'")},
        [],
    ),
    "java method": (JAVA, {"m/Cart.java": ("total", "sum")}, ["m/Cart.java:4", "m/Pay.java:3"]),
    "java class": (JAVA, {"m/Cart.java": None}, ["m/Pay.java:3"]),
    "java outside base": (
        JAVA,
        {"m/Cart.java": ("total", "sum", "Cart {", "Cart extends Model {")},
        ["m/Cart.java:4?", "m/Pay.java:3?"],
    ),
    "c function": (C, {"a.h": ("price", "cost"), "a.c": ("price", "cost")}, ["b.c:3"]),
    "c body": (C, {"a.c": ("price", "cost")}, ["b.c:3"]),
    "c header": (C, {"a.h": None}, ["a.c:1", "b.c:1"]),
    "c macro": (C, {"a.h": ("int price(void);", "#define price() 1"), "a.c": ("price", "cost")}, []),
}


@pytest.mark.parametrize("case", PYTHON | OTHERS)
def test_broken_uses(tmp_path, case):
    files, edits, expected = (PYTHON | OTHERS)[case]
    assert found(tmp_path, files, edits, "broken-use") == expected


def test_a_message_says_what_became_of_the_name(tmp_path):
    first, *_ = check(compared(tmp_path, SHOP, cart(*NO_TOTAL)))
    assert first.fails
    assert (
        first.message
        == "Uses `Cart.total`, which is gone from shop/cart.py. It seems to be `Cart.amount` now."
    )
