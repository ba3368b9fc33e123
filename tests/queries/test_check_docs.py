"""The rules `stale-doc` and `cycle`, and the docs that `impact` lists."""

import pytest
from compared import compared, found

from sphinx_autokw.queries.impact import review_of_change

CART = """
    class Base: ...
    class Cart(Base):
        def add_item(self):
            return 1  # begin
    """
GUIDE = """
    Guide
    =====
    .. currentmodule:: shop
    .. autoclass:: Cart
       :members: add_item

    Filling
    -------
    :meth:`Cart.add_item`
    :meth:`.Cart.add_item`
    ``Cart.add_item()``, but not ``Other.add_item``.

    .. code-block:: python

       cart.add_item()

    .. literalinclude:: ../shop/cart.py
       :pyobject: Cart.add_item
       :start-after: # begin
    """
FILES = {
    "shop/__init__.py": "from .cart import Cart\n",
    "shop/cart.py": CART,
    "docs/conf.py": "",
    "docs/guide.rst": GUIDE,
    "docs/old.txt": ":meth:`shop.Cart.add_item`\n",
    "docs/logo.png": "\0",
    "CHANGES.rst": "Added :meth:`shop.Cart.add_item`.\nThen fixed ``add_item()``.\n",
    "README.md": "[guide](docs/guide.rst)\n![logo](docs/logo.png)\n```python\nfrom shop import Cart\n```\n",
}
RENAMED = [
    "CHANGES.rst:1?",
    "docs/guide.rst:10",
    "docs/guide.rst:11?",
    "docs/guide.rst:15?",
    "docs/guide.rst:18",
]
RENAMED += ["docs/guide.rst:5", "docs/guide.rst:9", "docs/old.txt:1"]
CASES = {
    "a renamed method": ({"shop/cart.py": ("add_item", "add")}, RENAMED),
    "moved to the base": (
        {"shop/cart.py": ("add_item", "add", "Base: ...", "Base:\n    def add_item(self): ...")},
        ["docs/guide.rst:18"],
    ),
    "a body": ({"shop/cart.py": ("return 1", "return 2")}, []),
    "a marker": ({"shop/cart.py": ("# begin", "# start")}, ["docs/guide.rst:19"]),
    "a re-export": (
        {"shop/__init__.py": ""},
        [
            "CHANGES.rst:1?",
            "README.md:4?",
            "docs/guide.rst:4",
            "docs/guide.rst:5",
            "docs/guide.rst:9",
            "docs/old.txt:1",
        ],
    ),
    "files": ({"docs/guide.rst": None, "docs/logo.png": None}, ["README.md:1", "README.md:2"]),
    "a moved document": (
        {"docs/guide.rst": None, "docs/a/guide.rst": GUIDE},
        ["README.md:1", "docs/a/guide.rst:17"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_stale_docs(tmp_path, case):
    edits, expected = CASES[case]
    assert found(tmp_path, FILES, edits, "stale-doc") == expected


def test_a_name_of_any_language_in_a_code_span(tmp_path):
    files = {
        "go.mod": "module m\n",
        "a.go": "package m\nfunc NewCart() {}\n",
        "README.md": "Call `m.NewCart()`.\n",
    }
    edits = {"a.go": ("NewCart", "MakeCart"), "NOTES.md": "`NewCart` is now `MakeCart`.\n"}
    assert found(tmp_path, files, edits, "stale-doc") == ["README.md:1?"]


def test_impact_lists_the_sections_that_name_a_changed_body(tmp_path):
    docs = review_of_change(compared(tmp_path, FILES, {"shop/cart.py": ("return 1", "return 2")})).docs
    assert [(row.path, row.line, row.section, row.reason) for row in docs] == [
        ("docs/guide.rst", 5, "Guide", "documents Cart.add_item"),
        ("docs/guide.rst", 18, "Filling", "includes Cart.add_item"),
        *(("docs/guide.rst", line, "Filling", "names Cart.add_item") for line in (9, 10, 11)),
        ("docs/old.txt", 1, "", "names Cart.add_item"),
        ("docs/guide.rst", 15, "Filling", "shows Cart.add_item"),
    ]


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({"c.py": "import a\n"}, ["c.py:1"]),
        ({"c.py": "def f():\n    import a\n"}, []),
        ({"c.py": "import d\n", "d.py": "import c\n"}, ["c.py:1"]),
        ({"x.py": "import z\nimport y\n"}, []),
    ],
)
def test_only_a_new_cycle_counts(tmp_path, edits, expected):
    files = {
        "a.py": "import b\n",
        "b.py": "import c\n",
        "c.py": "",
        "x.py": "import y\n",
        "y.py": "import z\n",
        "z.py": "import x\n",
    }
    assert found(tmp_path, files, edits, "cycle") == expected
