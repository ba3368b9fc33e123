"""The rules `broken-call` and `api-break`, which read Python's signatures."""

import ast
from itertools import product

import pytest
from compared import compared, found

from sphinx_autokw.languages.python.checking.signatures import misfit, narrowings, signature_of
from sphinx_autokw.queries.compare.api import api_changes

LIBRARY = """
    from dataclasses import dataclass
    def price(item, tax=0): ...
    class Cart:
        def __init__(self, owner): ...
        def add(self, item): ...
        @classmethod
        def load(cls, path): ...
    class Big(Cart):
        def __init__(self):
            super().__init__("me")
    @dataclass
    class Item:
        name: str
    """
USER = """
    from lib import Cart, Item, price
    price(1, tax=2)
    cart = Cart("me")
    cart.add(1)
    Cart.load("p")
    Item("pen")
    price(*rest)
    with raises(TypeError):
        cart.add()
    """
FILES = {"lib.py": LIBRARY, "use.py": USER}
CALLS = {
    "renamed keyword": (("tax=0", "vat=0"), ["use.py:2"]),
    "a new default": (("tax=0", "tax=0, more=1"), []),
    "swallowed": (("tax=0", "**options"), []),
    "constructor": (("self, owner", "self, owner, shop"), ["lib.py:10", "use.py:3"]),
    "no constructor": (("    def __init__(self, owner): ...\n", ""), ["use.py:3"]),
    "method": (("add(self, item", "add(self, *, item"), ["use.py:4"]),
    "class method": (("cls, path", "cls"), ["use.py:5"]),
    "now static": (("@classmethod\n    def load(cls, ", "@staticmethod\n    def load("), []),
    "a new field": (("name: str", "name: str\n    size: int"), ["use.py:6"]),
    "a field with a default": (("name: str", "name: str\n    size: int = field(default=1)"), []),
    "a decorator": (("def price(item, tax=0", "@renamed(tax='vat')\ndef price(item, vat=0"), ["use.py:2?"]),
    "a subclass takes it": (
        ("add(self, item", "add(self", "(Cart):", "(Cart):\n    def add(self, item): ..."),
        ["use.py:4?"],
    ),
}


@pytest.mark.parametrize("case", CALLS)
def test_broken_calls(tmp_path, case):
    edit, expected = CALLS[case]
    assert found(tmp_path, FILES, {"lib.py": edit}, "broken-call") == expected


def test_a_call_that_the_change_wrote_counts_and_an_old_bad_one_does_not(tmp_path):
    files = {"lib.py": LIBRARY, "use.py": "from lib import price\nprice()\n"}
    edits = {"lib.py": ("tax=0", "vat=0"), "use.py": ("price()", "price()\nprice(1, 2, 3)")}
    assert found(tmp_path, files, edits, "broken-call") == ["use.py:3"]


PARAMETERS = [
    "",
    "a",
    "b",
    "a, b",
    "b, a",
    "a, b=1",
    "a=1, b=1",
    "a, /",
    "a, /, **k",
    "*, a",
    "a, *, b=1",
    "*r",
    "a, *r",
    "**k",
    "a, **k",
]
ARGUMENTS = ["", "1", "1, 2", "1, 2, 3", "a=1", "b=1", "1, a=1", "1, b=1", "a=1, b=1", "1, c=1"]


def ours(parameters):
    return signature_of(ast.parse(f"lambda {parameters}: 0").body[0].value.args)


def pythons(parameters, arguments):
    try:
        return eval(f"(lambda {parameters}: True)({arguments})")
    except TypeError:
        return False


def test_a_call_fits_exactly_where_python_takes_it():
    for parameters, arguments in product(PARAMETERS, ARGUMENTS):
        problem = misfit(ours(parameters), ast.parse(f"f({arguments})").body[0].value)
        assert bool(problem) != pythons(parameters, arguments), (parameters, arguments)


def test_a_signature_that_refuses_a_call_that_it_took_is_narrower():
    for old, new in product(PARAMETERS, repeat=2):
        refuses = any(pythons(old, each) and not pythons(new, each) for each in ARGUMENTS)
        takes_any = any(mark in old for mark in ("*r", "**k"))
        if refuses and not takes_any:
            assert list(narrowings(ours(old), ours(new))), (old, new)
        if old == new:
            assert not list(narrowings(ours(old), ours(new)))


PACKAGE = {
    "shop/__init__.py": "from ._cart import Cart\n",
    "shop/_cart.py": """
        class _Base: ...
        class Cart(_Base):
            def add(self, item, count=1): ...
            def _sum(self): ...
        def helper(): ...
        """,
    "shop/prices.py": """
        import logging
        log = logging.getLogger()
        class Error(ValueError): ...
        def price(item): ...
        """,
    "tests/test_shop.py": "def test_it(): ...\n",
}
API = {
    "behind a re-export": (
        {"shop/_cart.py": ("count=1", "count")},
        [("changed", "shop.Cart.add", "`count` has no default any more")],
    ),
    "wider": ({"shop/_cart.py": ("count=1", "count=1, note=''")}, [("changed", "shop.Cart.add")]),
    "annotated": ({"shop/prices.py": ("(item)", "(item: str) -> int")}, []),
    "private": ({"shop/_cart.py": ("_sum", "_all", "helper", "other"), "tests/test_shop.py": None}, []),
    "a logger": ({"shop/prices.py": ("log =", "_log =")}, []),
    "no longer re-exported": ({"shop/__init__.py": ""}, [("removed", "shop.Cart", "it is gone")]),
    "a module": ({"shop/prices.py": None}, [("removed", "shop.prices", "it is gone")]),
    "moved to a base": (
        {
            "shop/_cart.py": (
                "def add",
                "def _put",
                "_Base: ...",
                "_Base:\n    def add(self, item, count=1): ...",
            )
        },
        [],
    ),
    "moved and imported back": (
        {
            "shop/prices.py": ("def price(item): ...", "from ._p import price"),
            "shop/_p.py": "def price(item): ...\n",
        },
        [],
    ),
    "moved, and narrower": (
        {
            "shop/prices.py": ("def price(item): ...", "from ._p import price"),
            "shop/_p.py": "def price(): ...\n",
        },
        [("changed", "shop.prices.price", "`item` is gone")],
    ),
    "a lost base": (
        {"shop/prices.py": ("(ValueError)", "(Exception)")},
        [("changed", "shop.prices.Error", "it no longer inherits from `ValueError`")],
    ),
    "now a property": (
        {"shop/_cart.py": ("def add(self, item, count=1", "@property\n    def add(self")},
        [("changed", "shop.Cart.add", "it was a function, and is a property")],
    ),
    "added": (
        {"shop/tax.py": "def rate(): ...\n", "shop/prices.py": ("def price", "def cost(): ...\ndef price")},
        [("added", "shop.prices.cost"), ("added", "shop.tax")],
    ),
}


@pytest.mark.parametrize("case", API)
def test_the_public_interface(tmp_path, case):
    edits, expected = API[case]
    comparison = compared(tmp_path, PACKAGE, edits)
    assert [(each.kind, each.name, *each.breaks) for each in api_changes(comparison)] == expected
    breaks = [each.name for each in api_changes(comparison, breaks_only=True)]
    assert breaks == [each[1] for each in expected if each[2:]]


def test_an_argument_that_the_change_only_removed(tmp_path):
    files = {"lib.py": LIBRARY, "use.py": "from lib import price\nprice(\n    1,\n    tax=2,\n)\n"}
    assert found(tmp_path, files, {"use.py": ("    1,\n", "")}, "broken-call") == ["use.py:2"]


def test_a_call_on_an_object_of_unknown_type_is_a_guess(tmp_path):
    user = "def f(x):\n    x.add_item(1)\n    x.add_item(1, 2)\n    x.add_item()\n"
    files = {"a.py": "class Cart:\n    def add_item(self, item): ...\n", "b.py": user}
    assert found(tmp_path, files, {"a.py": (", item", ", item, count")}, "broken-call") == ["b.py:2?"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("use.py", "price()  # type: ignore[call-arg]"),
        ("use.py", "def f():\n    def g():\n        price()\n    raises(TypeError, g)"),
        ("use.py", "class Base:\n    @classmethod\n    def make(cls):\n        return cls(1)"),
        ("tests/test_it.py", "fails(lambda: price())"),
    ],
)
def test_a_new_call_that_may_be_meant(tmp_path, path, code):
    assert (
        found(tmp_path, {"lib.py": LIBRARY}, {path: f"from lib import price\n{code}\n"}, "broken-call") == []
    )
