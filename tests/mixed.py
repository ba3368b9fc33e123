"""A small project in every language whose uses we follow, and changes to make to it."""

from helpers import commit, write
from hypothesis import strategies as st

#: By path: the texts that the file may have. It starts with the first.
VARIANTS = {
    "pyproject.toml": ['[project]\nname = "shop"\n', '[project.scripts]\nshop = "shop.cart:main"\n'],
    "pytest.ini": ["[pytest]\n", "[pytest]\npython_files = check_*.py\n"],
    "README.md": [
        "# Shop\n\nSells things. See [the cart](shop/cart.py).\n",
        "# Shop\n\n::: shop.cart.Cart\n",
    ],
    "settings.yaml": ["plugin: shop.prices.price_of\n", "other: 1\n"],
    "shop/__init__.py": ["from .cart import Cart\n", "from .cart import *\nfrom .prices import *\n", ""],
    "shop/cart.py": [
        "from .prices import price_of\nclass Cart:\n    def total(self):\n"
        "        return price_of(1).cents()\n",
        "from .prices import Price\nclass Cart(Price):\n    def cents(self): ...\ndef main():\n"
        "    Cart().cents()\n",
        "def broken(:\n",
    ],
    "shop/prices.py": [
        "class Price:\n    def cents(self): ...\ndef price_of(item):\n    return Price()\n",
        "class Price:\n    def cents(self): ...\ndef price_of(item):\n    raise KeyError(item)  # TODO: no\n",
        "from ._fast import price_of\n",
    ],
    "shop/routes.py": [
        "from fastapi import APIRouter\nrouter = APIRouter()\n@router.get('/cart/{id}')\ndef read(id): ...\n",
        "import click\nROOT = '/v2'\n@click.command('buy')\n@click.option('--now')\ndef read(now): ...\n",
    ],
    "shop/app.py": [
        "from .routes import router\napp = FastAPI()\napp.include_router(router)\n",
        "from . import routes\napp = make()\napp.include_router(routes.router, prefix='/v2')\n",
    ],
    "tests/test_app.py": [
        "def test_read(client):\n    client.get('/cart/1')\n",
        "def test_read(client):\n    client.get('/v2/cart/1')\n    run_cli('buy')\n",
    ],
    "shop/till.py": [
        "STEPS = {}\ndef step(f):\n    STEPS[1] = f\n    return f\nclass Till:\n"
        "    def __init__(self, price):\n        self.price = price\n"
        "    def ring(self, name):\n        self.price.cents(), STEPS[1](), getattr(self, f'do_{name}')()\n",
        "def step(f): ...\nclass Till:\n    def ring(self, name):\n        name.cents()\n",
    ],
    "shop/desk.py": [
        "from .prices import Price\nfrom .till import Till, step\n@step\ndef open_up():\n    Till(Price())\n",
        "from .till import Till\nclass Desk(Till):\n    def do_sum(self): ...\n    def cents(self): ...\n",
    ],
    "shop/_fast.pyi": ["def price_of(item): ...\n", "def other(): ...\n"],
    "tests/conftest.py": ["import pytest, shop\n@pytest.fixture\ndef cart():\n    return shop.Cart()\n", ""],
    "tests/test_cart.py": [
        "def test_total(cart):\n    cart.total()\n",
        "from shop.prices import price_of\ndef test_price():\n    price_of(2)\n",
    ],
    "native/bell.h": ["struct Bell { void ring(); };\n", "struct Bell { void ring(int n); void ring(); };\n"],
    "native/bell.cpp": [
        '#include "bell.h"\nvoid Bell::ring() {}\nint price_of(Bell b) { b.ring(); return 1; }\n',
        '#include "bell.h"\nint cost() { return 1; }\n'
        'PYBIND11_MODULE(_fast, m) { m.def("price_of", &cost); }\n',
    ],
    "Cargo.toml": ['[package]\nname = "till"\nedition = "2021"\n', '[package]\nname = "other"\n'],
    "src/lib.rs": [
        "mod till;\npub fn open() { till::Till::new().ring(); }\n",
        "pub mod till;\npub use till::*;\n",
    ],
    "src/till.rs": [
        "pub struct Till;\nimpl Till {\n    pub fn new() -> Self { Till }\n    pub fn ring(&self) {}\n}\n",
        "pub struct Till;\nimpl Till {\n    pub fn new() -> u8 { 0 }\n}\n#[test]\n"
        "fn rings() { Till::new(); }\n",
    ],
    "go.mod": ["module example.com/shop\n", "module example.com/other\n"],
    "store/store.go": [
        "package store\ntype Store struct{}\nfunc New() *Store { return nil }\nfunc (s *Store) Open() {}\n",
        "package store\nfunc New() int { return 1 }\n",
    ],
    "store/store_test.go": ['package store\nimport "testing"\nfunc TestNew(t *testing.T) { New().Open() }\n'],
    "cmd/main.go": ['package main\nimport "example.com/shop/store"\nfunc main() { store.New() }\n'],
    "tsconfig.json": ["{}", '{"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["web/*"]}}}'],
    "web/view.ts": [
        "export class View { draw() {} }\n",
        "class Canvas { draw() {} }\nexport { Canvas as View };\n",
    ],
    "web/app.ts": [
        'import { View } from "./view";\nexport function start() { new View().draw(); }\n',
        'import * as view from "@/view";\nexport const shown = new view.View();\n',
    ],
    "web/vite.config.js": ["x = { alias: { '~': '/' } }\n", "x = { alias: { '~': '../other' } }\n"],
    "web/Page.vue": [
        "<script setup>\nimport { View } from '~/view'\n</script>\n<template><View/></template>\n",
        "<script setup>\nimport.meta.glob('./*.ts')\nfetch('/bill')\n</script>\n",
    ],
    "web/server.js": [
        "const app = require('express')()\napp.get('/bill', () => {})\n",
        "import { start } from './app'\nexport default (app) => app.get('/bill', start)\n",
    ],
    "src/main/java/shop/Scale.java": [
        "package shop;\npublic class Scale { public int weigh() { return 1; } }\n",
        "package shop;\npublic interface Scale { int weigh(); int weigh(int tare); }\n",
    ],
    "src/main/java/shop/Shelf.java": [
        "package shop;\nclass Shelf { int load(Scale s) { return s.weigh(); } }\n"
    ],
}
MIXED = {path: texts[0] for path, texts in VARIANTS.items()}

_PATHS = st.sampled_from(sorted(VARIANTS))
CHANGES = st.one_of(
    st.tuples(st.just("rewrite"), _PATHS, st.integers(0, 2)),
    st.tuples(st.just("shift"), _PATHS, st.none()),
    st.tuples(st.just("rename"), _PATHS, st.sampled_from(["moved", "check_cart", "Cart"])),
    st.tuples(st.just("delete"), _PATHS, st.none()),
    st.tuples(st.just("commit"), st.none(), st.none()),
)


def apply(root, action, path, argument):
    """Makes one of `CHANGES`."""
    if action == "commit":
        commit(root)
    elif action == "rewrite":
        write(root, {path: VARIANTS[path][argument % len(VARIANTS[path])]})
    elif not (root / path).exists():
        return
    elif action == "shift":
        (root / path).write_bytes(b"\n" + (root / path).read_bytes())
    elif action == "rename":
        (root / path).replace((root / path).with_stem(argument))
    else:
        (root / path).unlink()
