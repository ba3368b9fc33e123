"""`autokw:flow`, `autokw` for one definition, and short names in roles."""

import subprocess
import sys

from helpers import links_of, text_of

GUIDE = """
Guide
=====

.. autokw:: shop/cart.py::total

.. autokw:flow:: checkout

.. autokw:flow:: checkout
   :to: price_of

See :autokw:symbol:`Cart.total` in :autokw:file:`cart.py`.
"""
TILL = "from .cart import Cart\ndef checkout():\n    return {}\n"


def test_a_page_shows_a_definition_and_its_flows_and_warns_once_the_way_is_gone(shop):
    shop.configure(autokw_exclude=["docs"])
    shop.write({"docs/index.rst": GUIDE, "shop/till.py": TILL.format("Cart().total([])")})
    page = shop.build().page("index")
    assert "total(self, items)" in text_of(page.select_one(".autokw-entry"))
    assert "Cart.total" in text_of(page.select_one(".autokw-flow"))
    assert [text_of(step) for step in page.select(".autokw ol li")] == [
        "checkout in shop/till.py",
        "Cart.total in shop/cart.py, called by checkout",
        "price_of in shop/prices.py, called by Cart.total",
    ]
    roles = links_of(page.select("section > p")[-1])
    assert roles == {
        "Cart.total": "autokw/files/shop/cart.py.html#def-Cart.total",
        "cart.py": "autokw/files/shop/cart.py.html",
    }
    assert "called by checkout" in (shop.build("text").out / "index.txt").read_text("utf-8")

    shop.write({"shop/till.py": TILL.format("0"), "shop/old.py": "class Cart:\n    def total(self): ...\n"})
    warnings = shop.build(warns=True).warnings
    assert "no chain of calls leads from checkout to price_of" in warnings
    assert "'Cart.total' has 2 meanings" in warnings and "shop/old.py::Cart.total" in warnings


def test_a_new_process_can_ask_each_directive_again(shop):
    shop.configure(autokw_exclude=["docs"])
    guide = GUIDE + "\n.. autokw:layers::\n\n   shop/till.py\n   shop/cart.py\n"
    shop.write({"docs/index.rst": guide, "shop/till.py": TILL.format("Cart().total([])")})
    build = shop.build("text")
    shop.write({"shop/till.py": TILL.format("Cart().total([])").replace("from", "'The till.'\nfrom", 1)})
    doctrees = build.out.parent / "doctrees"
    command = [sys.executable, "-m", "sphinx", "-W", "-b", "text", "-d", doctrees, shop.docs, build.out]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "called by checkout" in (build.out / "index.txt").read_text("utf-8")


def test_a_wrong_name_warns(shop):
    guide = "Guide\n=====\n\n.. autokw:: shop/cart.py::Crat\n\n.. autokw:flow:: Cart\n"
    warnings = shop.write({"docs/index.rst": guide}).build("dummy", warns=True).warnings
    assert "no definition 'shop/cart.py::Crat'" in warnings and "'Cart'" in warnings
    assert "Cart is no function" in warnings
