"""One browser, kept across a rebuild of a site that it may cache."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")


class CachedForAWeek(SimpleHTTPRequestHandler):
    """A browser assumes as much of files with old dates. Back-dating them would make Sphinx rewrite all."""

    def send_header(self, name, value):
        if name == "Last-Modified":
            name, value = "Cache-Control", "max-age=604800"
        super().send_header(name, value)


def test_a_reader_gets_the_new_tree_and_search_data_on_a_page_that_was_not_rewritten(shop):
    out = shop.write({"shop/old_tax.py": "def old_rate(): ..."}).build().out
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(CachedForAWeek, directory=out))
    Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"

    def sees(page, word):
        page.goto(f"{address}/autokw/files/shop/-__init__.py.html")
        expect(page.locator(f"nav a[href$='{word}_tax.py.html']")).to_be_attached(timeout=20_000)
        page.goto(f"{address}/autokw/lookup.html?q={word}_rate")
        expect(page.locator("a[role=option]").first).to_contain_text(f"{word}_rate", timeout=20_000)
        page.goto(f"{address}/search.html")
        page.reload()
        assert f"autokw/files/shop/{word}_tax.py" in page.evaluate("Search._index.docnames")

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        sees(page, "old")
        (shop.root / "shop/old_tax.py").unlink()
        rebuild = shop.write({"shop/new_tax.py": "def new_rate(): ..."}).build()
        assert "autokw/files/shop/-__init__.py" not in rebuild.written
        sees(page, "new")
    server.shutdown()
    server.server_close()
