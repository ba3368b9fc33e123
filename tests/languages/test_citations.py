"""The names of code that documents spell."""

from textwrap import dedent

from sphinx_autokw.scan.file import scan_file


def cited(name, text):
    found = scan_file(name, dedent(text).lstrip("\n").encode()).citations
    return [
        (each.line, str(each.kind), "|".join(filter(None, (each.scope, each.cls, each.name))))
        for each in found
    ]


def test_roles_and_directives_know_their_module_and_class():
    text = """
        .. currentmodule:: shop

        .. autoclass:: Cart
           :members: total,
              add

           .. method:: clear(now=True)

              See :meth:`~total` and :func:`the price <.price_of>`.

        Then :class:`!Basket` and ``cart.empty()``.

        .. autosummary::
           :toctree: api

           ~prices.price_of
        """
    assert cited("a.rst", text) == [
        (1, "directive", "shop"),
        (3, "directive", "shop|Cart"),
        (4, "directive", "shop|Cart.total"),
        (5, "directive", "shop|Cart.add"),
        (7, "directive", "shop|Cart|clear"),
        (9, "role", "shop|Cart|total"),
        (9, "role", "shop|Cart|.price_of"),
        (11, "span", "shop|Basket"),
        (11, "span", "shop|cart.empty"),
        (16, "directive", "shop|prices.price_of"),
    ]


def test_a_code_block_follows_its_imports_and_leaves_out_its_own_names():
    text = """
        ```python
        import shop as s
        from shop.cart import Cart
        def my_price(): ...
        cart = s.new_cart(max_items=my_price())
        cart.add_item(Cart.EMPTY)
        ```
        """
    found = cited("a.md", text)
    assert {
        (3, "imported", "shop.cart.Cart"),
        (5, "imported", "shop.new_cart"),
        (6, "block", "cart.add_item"),
        (6, "imported", "shop.cart.Cart.EMPTY"),
    } <= set(found)
    assert not [each for each in found if "my_price" in each[2] or "max_items" in each[2]]


def test_myst_and_mkdocstrings():
    text = """
        ```{literalinclude} ../shop/cart.py
        :pyobject: Cart.total
        :start-after: begin
        ```

        {py:func}`shop.pay` and [the cart][shop.Cart].

        ::: shop.prices
        """
    assert cited("a.md", text) == [
        (2, "included", "../shop/cart.py|Cart.total"),
        (3, "marker", "../shop/cart.py|begin"),
        (6, "role", "shop.pay"),
        (6, "role", "shop.Cart"),
        (8, "directive", "shop.prices"),
    ]


def test_a_note_on_an_earlier_version_is_history():
    facts = scan_file("a.rst", b".. versionchanged:: 2\n   Was :func:`old`.\n\nNow :func:`new`.\n")
    assert [(each.name, each.is_historical) for each in facts.citations] == [("old", True), ("new", False)]


def test_our_own_roles_and_directives():
    text = """
        :autokw:symbol:`~Cart.total`

        .. autokw:: shop/cart.py::Cart.add

        .. autokw:flow:: checkout
           :to: price_of
        """
    assert [each[2] for each in cited("a.rst", text)] == [
        ".Cart.total",
        ".Cart.add",
        ".checkout",
        ".price_of",
    ]
