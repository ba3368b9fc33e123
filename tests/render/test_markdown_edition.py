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
    assert "*(function · line 90 · complexity 1)*" in page
    assert "[f0](../long.py_docs.md#source):4" in prices
    assert '<a id="L63"></a>Lines 63 to 91:\n\n```python\ndef f20():' in page
    assert "[**f29**](long.py_docs.md#L63)" in page
    passages = [token.content for token in MarkdownIt().parse(page) if token.info == "python"]
    assert "".join(passages) == source
