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
