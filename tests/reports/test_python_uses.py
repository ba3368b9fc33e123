"""What a file's report says of its users, heirs, tests and relatives."""

import pytest
from helpers import index_tree

from sphinx_autokw.model.links import Target
from sphinx_autokw.model.markup import plain

CART = "src/shop/cart.py"
FILES = {
    "src/shop/__init__.py": "from .cart import Cart, total",
    CART: """
        class Cart:
            def add(self, item): ...
            def pay(self):
                from . import till
        def total(cart, tax=0): ...
        def unused(): ...
    """,
    "src/shop/cart.pyi": "class Cart: ...",
    "src/shop/till.py": '''
        from .cart import Cart, total
        class Basket(Cart):
            """Leaves unused alone."""
            def add(self, item):
                super().add(item)
                return total(self)
    ''',
    "src/shop/gift.py": """
        from .till import Basket
        class Hamper(Basket):
            def add(self, item): ...
            def pay(self): ...
    """,
    "src/shop/mail.py": 'import os\nos.getenv("SHOP_HOST"), os.getenv("SHOP_PORT")',
    "src/shop/web.py": 'import os\nos.environ["SHOP_HOST"], os.environ["SHOP_PORT"]',
    "examples/demo.py": """
        import shop
        def main():
            price = shop.total(
                [],
                tax=")",
            )
            print(price)
    """,
    "tests/conftest.py": """
        import pytest, shop
        @pytest.fixture
        def cart():
            return shop.Cart()
    """,
    "tests/test_all.py": """
        import shop
        def test_one(): shop.total([])
        def test_other(): pass
        class TestMany:
            def test_two(self, cart):
                def inner(): cart.add(1)
    """,
    "tests/test_cart.py": "def test_pay(cart): cart.pay()",
    "tests/test_nothing.py": "def test_total(): total = 1",
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("uses"), FILES).files


def test_imported_by(files):
    assert [(found.path, found.line) for found in files[CART].importers] == [
        ("src/shop/__init__.py", 1),
        ("src/shop/till.py", 1),
    ]


def test_uses_are_grouped_by_file_with_tests_apart(files):
    def sites(use):
        return tuple((site.line, site.owner) for site in use.sites)

    assert [(use.path, use.test, sites(use)) for use in files[CART].uses["total"]] == [
        ("examples/demo.py", False, ((3, "main"),)),
        ("src/shop/__init__.py", False, ((1, ""),)),
        ("src/shop/till.py", False, ((1, ""), (6, "Basket.add"))),
        ("tests/test_all.py", True, ((2, "test_one"),)),
    ]
    assert "unused" not in files[CART].uses


def test_subclasses_and_overrides(files):
    till, gift = "src/shop/till.py", "src/shop/gift.py"
    assert {name: family.heirs for name, family in files[CART].inheritance.items()} == {
        "Cart": (Target(till, "Basket"),),
        "Cart.add": (Target(till, "Basket.add"),),
        "Cart.pay": (Target(gift, "Hamper.pay"),),
    }
    middle = files[till].inheritance["Basket.add"]
    assert (middle.overrides, middle.heirs) == (Target(CART, "Cart.add"), (Target(gift, "Hamper.add"),))


def test_the_tests_that_use_a_file_come_most_direct_first(files):
    assert [(test.path, test.functions) for test in files[CART].tests] == [
        ("tests/test_cart.py", ("test_pay",)),
        ("tests/test_all.py", ("test_one", "TestMany.test_two")),
        ("tests/conftest.py", ("cart",)),
    ]
    assert files["src/shop/gift.py"].tests == ()


def test_an_example_is_a_whole_real_call_from_the_examples_first(files):
    (example,) = (example for example in files[CART].examples if example.symbol == "total")
    assert (example.site.path, example.site.line) == ("examples/demo.py", 3)
    assert example.code == ("price = shop.", "total", '(\n    [],\n    tax=")",\n)')


def test_an_example_is_found_under_an_alias(index_of):
    index = index_of({"a.py": "def compute(): ...", "b.py": "from a import compute as go\ngo()\ngo(1)\n"})
    assert [example.code for example in index.files["a.py"].examples] == [("", "go", "(1)")]


def test_related_files_come_with_their_reasons(files):
    def related(path):
        return [(relative.path, plain(relative.reason)) for relative in files[path].related]

    assert related(CART)[:3] == [
        ("src/shop/cart.pyi", "its type stub"),
        ("tests/test_cart.py", "its test"),
        ("src/shop/till.py", "each depends on the other"),
    ]
    assert related("tests/test_cart.py")[0] == (CART, "what it tests")
    assert related("src/shop/mail.py") == [("src/shop/web.py", "shares SHOP_HOST and SHOP_PORT")]


@pytest.mark.parametrize(
    ("words", "is_related"), [("harbor lamp kettle", False), ("harbor_lamp tea_kettle", True)]
)
def test_shared_single_words_do_not_relate_files(index_of, words, is_related):
    names = "".join(f"def {word}(): ...\n" for word in words.split())
    files = index_of({"a.py": names, "b.py": names, "c.py": "def other(): ..."}).files
    assert bool(files["a.py"].related) == is_related
