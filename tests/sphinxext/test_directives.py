"""Directives and roles on hand-written pages, in rst and in MyST."""

import pytest
from helpers import links_of, text_of
from links import broken_links

from sphinx_autokw.settings import INVENTORIES, SECTIONS

RST = """
    :orphan:

    Guide
    =====

    :autokw:file:`shop/cart.py` :autokw:file:`shop` :autokw:symbol:`shop.Cart.total`
    :autokw:keyword:`SHOP_FREE` :autokw:symbol:`the price <shop.prices.price_of>`

    .. autokw:: shop.cart
       :sections: overview, keywords

    .. autokw:analysis:: shop/prices.py

    .. autokw:: shop/

    .. autokw:environment::
    """
MYST = """
    ---
    orphan: true
    ---
    # Guide

    {autokw:file}`shop/cart.py` {autokw:file}`shop` {autokw:symbol}`shop.Cart.total`
    {autokw:keyword}`SHOP_FREE` {autokw:symbol}`the price <shop.prices.price_of>`

    ```{autokw} shop.cart
    :sections: overview, keywords
    ```

    ```{autokw:analysis} shop/prices.py
    ```

    ```{autokw} shop/
    ```

    ```{autokw:environment}
    ```
    """


def home(project, body):
    return project.write({"docs/index.rst": f"Home\n====\n\n{body}\n"})


def test_rst_and_myst_give_the_same_page(shop):
    shop.configure(["myst_parser"], autokw_exclude=["docs/"])
    build = shop.write({"docs/one.rst": RST, "docs/two.md": MYST}).build(nitpicky=True)
    one, two = (build.page(name).select_one("div.body") for name in ("one", "two"))
    assert str(one) == str(two)
    titles = [text_of(title).removesuffix("¶") for title in one.select("h2")]
    assert titles[:3] == ["Overview", "Keywords", "Analysis"] and "Contents" in titles
    assert links_of(one.find("p")) == {
        "shop/cart.py": "autokw/files/shop/cart.py.html",
        "shop": "autokw/files/shop/index.html",
        "shop.Cart.total": "autokw/files/shop/cart.py.html#def-Cart.total",
        "SHOP_FREE": "autokw/files/shop/cart.py.html#L16",
        "the price": "autokw/files/shop/prices.py.html#def-price_of",
    }
    assert broken_links(build.out) == []


@pytest.mark.parametrize("builder", ["html", "dirhtml", "singlehtml", "latex", "text", "man", "epub"])
def test_every_directive_builds(shop, builder):
    directives = [f".. autokw:{name}:: shop/cart.py" for name in SECTIONS]
    directives += [f".. autokw:{name}::" for name in (*INVENTORIES, "start-here", "lookup")]
    build = home(shop, "\n\n".join([*directives, ".. autokw:contents:: ."])).build(builder)
    output = b"".join(content for name, content in build.contents().items() if "autokw/" not in name)
    assert b"Holds what a customer will buy." in output and b"add tax" in output
    if builder.endswith("html"):
        assert [each for each in broken_links(build.out) if "autokw" in each] == []


def test_without_generated_pages_links_lead_to_what_directives_show(shop):
    shop.configure(autokw_generate=False)
    roles = ":autokw:symbol:`shop.Cart` :autokw:symbol:`shop.prices.unused`"
    build = home(shop, f"{roles}\n\n.. autokw:: shop/cart.py\n\n.. autokw:metadata:: shop/prices.py").build()
    page = build.page("index")
    assert "shop.prices.unused" not in links_of(page)
    assert page.find(id=links_of(page)["shop.Cart"][1:]).get_text() == "Cart"
    assert not (shop.docs / "autokw").exists() and not (build.out / "autokw").exists()
    assert broken_links(build.out) == []
    page = shop.build(autokw_source_url="https://host.example/{path}#L{line}").page("index")
    assert links_of(page)["shop.prices.unused"] == "https://host.example/shop/prices.py#L8"


def test_a_directive_may_repeat_and_stand_inside_a_note(shop):
    body = ".. autokw:: shop/cart.py\n\n.. autokw:: shop/cart.py\n\n.. note::\n\n   .. autokw:: shop/cart.py"
    build = home(shop, body).build()
    assert "Holds what a customer" in text_of(build.page("index").select_one(".note"))
    assert broken_links(build.out) == []


MISTAKES = [
    (".. autokw:: shop/crat.py", "'shop/cart.py'", "file"),
    (".. autokw:: ../../etc/passwd", "Did you mean", "file"),
    (".. autokw:: shop/cart.py\n   :sections: overveiw", "'overview'", "section"),
    (".. autokw:: shop/cart.py\n   :section: overview", "'sections'", "option"),
    (".. autokw:todos::\n   :haeding: Left to do", "'heading'", "option"),
    (".. autokw:source:: shop", "is a folder, which has no section 'source'", "section"),
    (".. autokw:: shop.cart\n   :sections: contents", "is a file, which has no section", "section"),
    (":autokw:file:`shop/car.py`", "'shop/cart.py'", "file"),
    (":autokw:symbol:`shop.cart.Crat`", "'shop.cart.Cart'", "symbol"),
    (":autokw:keyword:`SHOP_FRE`", "'SHOP_FREE'", "keyword"),
]


def test_a_mistake_warns_with_its_place_and_the_nearest_name(shop):
    shop.write({f"docs/p{number}.rst": f":orphan:\n\n\n{each[0]}\n" for number, each in enumerate(MISTAKES)})
    warnings = shop.build(warns=True).warnings.splitlines()
    assert len(warnings) == len(MISTAKES)
    for number, (_, advice, subtype) in enumerate(MISTAKES):
        (warning,) = (line for line in warnings if f"p{number}.rst:4" in line)
        assert advice in warning and f"[autokw.{subtype}]" in warning
    assert not shop.build(suppress_warnings=["autokw"], nitpicky=True).warnings


HEADINGS = """
    ---
    orphan: true
    ---
    # Guide

    ```{autokw} shop/cart.py
    ---
    heading: The cart
    sections:
      - overview
      - keywords
    ---
    ```

    ```{autokw} shop/prices.py
    :sections: ["analysis", keywords]
    :heading:
    ```

    ```{autokw:contents} shop
    :heading: The package
    ```

    ```{autokw:todos}
    :heading: Left to do
    ```
    """


def test_a_block_names_its_file_and_takes_a_heading(shop):
    build = shop.configure(["myst_parser"]).write({"docs/guide.md": HEADINGS}).build()
    body = build.page("guide").select_one("div.body")
    titles = [f"{title.name} {text_of(title)[:-1]}" for title in body.select("section > :is(h2, h3)")]
    assert titles == ["h2 The cart", "h3 Overview", "h3 Keywords", "h2 The package", "h2 Left to do"]
    assert [links_of(line) for line in body.select(".autokw-origin")] == [
        {"shop/cart.py": "autokw/files/shop/cart.py.html"},
        {"shop/prices.py": "autokw/files/shop/prices.py.html"},
        {"shop/": "autokw/files/shop/index.html"},
    ]
    assert body.select_one(".autokw-origin").parent["id"] == "autokw-shop-cart-py-all"
    assert body.find(id="autokw-shop-prices-py-analysis") and broken_links(build.out) == []


def test_a_page_follows_the_file_that_it_shows(shop):
    home(shop, ":autokw:keyword:`SHOP_FREE`\n\n.. autokw:overview:: shop/cart.py").build()
    shop.write({"shop/cart.py": '"""A trolley."""\nimport os\nos.getenv("SHOP_FREE")\n'})
    page = shop.build().page("index")
    assert "A trolley." in text_of(page) and links_of(page)["SHOP_FREE"].endswith("#L3")
    (shop.root / "shop/cart.py").unlink()
    assert "'shop/cart.py'" in shop.build(warns=True).warnings
