"""Names outside plain code: in strings, settings, docstrings, stubs and native modules."""

import libcst
import pytest
from python_trees import check_marks, linked, scanned

from sphinx_autokw.model.kinds import ImportMark, KeywordKind
from sphinx_autokw.model.links import Target

SHOP = {
    "shop/__init__.py": "from .ext import Closer, close",
    "shop/ext.py": "class Closer:\n    def run(self): ...\ndef close(): ...\ndef reopen(): ...",
    "shop/json.py": "",
}


def check(main, others=SHOP, path="main.py"):
    check_marks({path: main, **others}, path, written=True)


def facts_of(text, name="main.py"):
    return scanned({name: text})[name]


def test_dotted_paths_in_strings():
    check("""
        PLUGINS = {"shop.ext.Closer": 0}  # -> Closer
        patch("shop.Closer.run")  # -> Closer.run
        load("shop.ext:close", "shop.ext")  # -> close, shop/ext.py
        load("shop.ext.Gone", "os.path", "see shop.ext.Closer")  # ->
        """)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[project.entry-points.plugins]\nend = "shop.ext:Closer"  # -> Closer'),
        ("a.toml", '[shop.ext]  # ->\nshop.ext = "shop.json"  # ->\n# shop.ext.Closer  # ->'),
        ("setup.cfg", "[options.entry_points]\nconsole_scripts =\n  end = shop.ext:close  # -> close"),
        ("log.yaml", "class: shop.ext.Closer  # -> Closer\nurl: https://shop.ext/shop.ext  # ->"),
        ("Dockerfile", "CMD gunicorn shop.ext:close  # -> close\nCOPY x/shop.ext .  # ->"),
    ],
)
def test_dotted_paths_in_configuration(name, text):
    check(text, path=name)


def test_fields_by_keyword():
    check("""
        from dataclasses import dataclass
        @dataclass
        class Fare:
            cents: int
        class Pen:
            ink = 0
            def __init__(self, ink): ...
        Fare(cents=0)  # -> Fare, Fare.cents
        Pen(ink=1)  # -> Pen
        match 1:
            case Fare(cents=0):  # -> Fare, Fare.cents
                pass
        """)


def test_see_also():
    text = '''
        def pay():
            """Pays.

            See Also
            --------
            close, shop.ext.reopen : The rest of
                Closer
            gone
            """
        '''
    facts, links = linked(SHOP | {"shop/pay.py": text}, "shop/pay.py")
    found = zip(facts.references, links.references, strict=True)
    assert [(each.lines, target.symbol) for each, target in found if target] == [
        ((7,), "close"),
        ((7,), "reopen"),
    ]


def test_a_lazy_package_offers_what_its_stub_imports():
    others = {
        "img/__init__.py": "import lazy_loader as lazy\n__getattr__, _, __all__ = lazy.attach_stub(__name__)",
        "img/__init__.pyi": "from ._impl import blur",
        "img/_impl.py": "def blur(): ...",
    }
    check("from img import blur  # -> blur", others)


@pytest.mark.parametrize(
    ("exports", "offered"),
    [
        ('__all__ = ["a"]\n__all__ = ["b"]', "b"),
        ('__all__ = ["a"]\n__all__ = __all__ + ["_c"]', "a, _c"),
        ('__all__ = ["a", "b"]\n__all__.remove("a")\n__all__ += ["_c"]', "b, _c"),
        ('__all__ = ["a"]\n__all__ = make()', "a, b"),
    ],
)
def test_all_may_be_assigned_again(exports, offered):
    check(f"from lib import *\na, b, _c  # -> {offered}", {"lib.py": f"a = b = _c = 1\n{exports}"})


def test_a_stub_and_its_users_lead_to_native_code():
    others = {
        "shop/__init__.py": "",
        "shop/_core.pyi": "class Cart:\n    def total(self) -> int: ...\ndef only_here(): ...",
        "core.cpp": """
            struct Cart { int total() { return 0; } };
            int tax() { return 1; }
            PYBIND11_MODULE(_core, m) {
              py::class_<Cart>(m, "Cart").def("total", &Cart::total);
              m.def("tax", &tax);
            }
            """,
    }
    counterparts = linked(others, "shop/_core.pyi")[1].counterparts
    assert counterparts == {
        "Cart": Target("core.cpp", "Cart"),
        "Cart.total": Target("core.cpp", "Cart::total"),
    }
    del others["shop/_core.pyi"]
    check("from shop._core import Cart, tax\nCart().total(), tax()  # -> Cart, Cart::total, tax", others)


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("from typing import TYPE_CHECKING as CHECK\nif CHECK:\n    import b", ImportMark.TYPING_ONLY),
        (
            "import typing as t\nif not t.TYPE_CHECKING:\n    pass\nelse:\n    import b",
            ImportMark.TYPING_ONLY,
        ),
        ("if False:\n    import b", ImportMark.TYPING_ONLY),
        ("if __name__ == '__main__':\n    import b", ImportMark.LAZY),
        ("__lazy_modules__ = ['b']\nimport b", ImportMark.LAZY),
    ],
)
def test_imports_that_do_not_run_on_loading(text, mark):
    assert facts_of(text).imports[-1].marks == (mark,)


def test_options_belong_to_their_parsers():
    facts = facts_of("""
        import argparse, click
        parser = argparse.ArgumentParser(prog="shop")
        parser.add_argument_group("Output").add_argument("-v", "--verbose", help="Say " "more.")
        buy = parser.add_subparsers().add_parser("buy")
        buy.add_argument("--count")
        @click.command("serve")
        @click.option("--port", help=_("Where."))
        def main(port): ...
        """)
    assert [(each.parser, each.flags, each.help) for each in facts.options] == [
        ("shop", ("-v", "--verbose"), "Say more."),
        ("shop buy", ("--count",), ""),
        ("serve", ("--port",), "Where."),
    ]


def test_settings_and_computed_variables():
    facts = facts_of("""
        import os
        def read(settings, name):
            settings.getint("RETRY_TIMES"), os.getenv("HOME")
            os.environ.get(f"SHOP_{name}")
            os.environ[name] = "1"
            return os.environ[name.upper()]
        """)
    assert {(each.term, each.kind) for each in facts.keywords} == {
        ("RETRY_TIMES", KeywordKind.KEY),
        ("HOME", KeywordKind.ENV),
    }
    assert facts.computed_variables == (5, 7)


@pytest.mark.parametrize(
    ("name", "before", "after", "is_same"),
    [
        ("a.toml", "[a]\nb = 1\n", "# Note\n\n[a]\nb = 1\n", True),
        ("a.toml", "[a]\nb = 1\n", "[a]\nb = 2\n", False),
        ("a.md", "# A", "\n# B", True),
    ],
)
def test_an_interface_holds_only_what_other_files_depend_on(name, before, after, is_same):
    assert (facts_of(before, name).interface == facts_of(after, name).interface) == is_same


def test_the_parser_is_left_as_it_was():
    assert facts_of("def f(:").problem
    assert libcst.parse_module("x = 1").code == "x = 1"
