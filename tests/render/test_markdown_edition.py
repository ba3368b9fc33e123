"""The `autokw-markdown` builder."""

import subprocess
import sys

from links import broken_links
from markdown_it import MarkdownIt


def test_the_layout(shop):
    build = shop.build("autokw-markdown")
    files = {name: content.decode() for name, content in build.contents().items()}
    assert {"shop/cart.py_docs.md", "shop/cart.py_kw.md", "keywords.md", "comprehensive_book.md"} < set(files)
    assert {folder + name for folder in ("", "shop/") for name in ("index.md", "doc.md", "sub.md")} < set(
        files
    )
    assert "- [shop/cart.py](shop/cart.py_docs.md): Holds what a customer will buy." in files["llms.txt"]
    book = files["comprehensive_book.md"]
    assert book.index("## [shop/]") < book.index("Holds what a customer") < book.index("## [tests/]")
    assert "SHOP_FREE" in files["keywords.md"]
    assert "- Imports: os:2" in files["shop/cart.py_kw.md"]
    assert broken_links(build.out, "*.md") == broken_links(build.out, "llms.txt") == []


def test_source_stays_inside_its_listing_and_text_stays_text(shop):
    source = '"""Has <b>tags</b>, ![a](b.png) and | bars."""\nx = """\n`````\n# Out\n"""\n'
    page = shop.write({"fence.py": source}).build("autokw-markdown").contents()["fence.py_docs.md"].decode()
    assert [token.content for token in MarkdownIt().parse(page) if token.type == "fence"] == [source]
    html = MarkdownIt().render(page)
    assert "<b>" not in html and "<img" not in html


def test_its_output_is_not_scanned_when_it_lies_in_the_tree(shop):
    command = [sys.executable, "-m", "sphinx", "-qWb", "autokw-markdown", "-d", shop.builds, shop.docs]
    subprocess.run([*command, shop.root / "map"], check=True)
    assert (shop.root / "map/shop/cart.py_docs.md").exists()
    assert not [path for path in shop.records() if path.startswith("map/")]
    # A commit or a copy may leave dot files behind.
    (shop.root / "map/.autokw-manifest").unlink()
    assert not [path for path in shop.records() if path.startswith("map/")]


def test_definitions_uses_and_long_listings_have_line_numbers(shop):
    source = "from shop.prices import unused\n" + "".join(f"\ndef f{n}():\n    unused()\n" for n in range(30))
    files = shop.write({"long.py": source}).build("autokw-markdown").contents()
    page, prices = files["long.py_docs.md"].decode(), files["shop/prices.py_docs.md"].decode()
    assert "- `f29` function, line 90." in page
    assert "`unused` function, line 8. Used by [long.py:4](../long.py_docs.md#source)." in prices
    assert '<a id="L63"></a>Lines 63 to 91:\n\n```python\ndef f20():' in page
    passages = [token.content for token in MarkdownIt().parse(page) if token.info == "python"]
    assert "".join(passages) == source


def test_a_much_used_file_has_a_short_page_and_a_large_tree_a_short_llms_txt(shop):
    core = "".join(
        f"def step_{n}(order):\n    total = order.price * {n}\n    return round(total, 2)\n"
        for n in range(90)
    )
    user = f'"""{"Keeps the books " * 9}."""\nimport core\ndef run():\n    core.step_1(0)\n'
    users = {f"shop/user_{n}.py": user.replace("Keeps", f"Clerk {n} keeps", 1) for n in range(100)}
    files = shop.write({"core.py": core, **users}).build("autokw-markdown").contents()
    assert len(files["core.py_docs.md"]) < 2 * len(core)
    assert b"97 more files" in files["core.py_docs.md"]
    assert len(files["llms.txt"]) < 20_000 and b" more](index.md)" in files["llms.txt"]
