"""The look-up as people use it: in Chromium, from `file://`."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from helpers import Project
from playwright.sync_api import Locator, Page, expect, sync_playwright

import sphinx_autokw
from sphinx_autokw.render.lookup import LookupEntry, LookupFile, shards

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")

MARKUP = '<img src=x onerror="document.title=1"></script>\u2028'


def file(path: str, weight: float, *entries: LookupEntry) -> LookupFile:
    return LookupFile(path, f"map/{path}.html", f"About {path}.", weight, entries)


def defined(kind: str, name: str, summary: str = "") -> LookupEntry:
    context, _, term = name.rpartition("::" if "::" in name else ".")
    return LookupEntry(term, kind, name, context, summary)


FILES = [
    file(
        "src/web/app.py",
        1,
        defined("class", "App"),
        defined("method", "App.run", "Start the server."),
        defined("constant", "App.secret_key"),
        LookupEntry("SECRET_KEY_FALLBACKS", "key", "L12"),
        LookupEntry("SECRET_KEY", "key", "L11"),
        LookupEntry("FLASK_RUN_FROM_CLI", "env", "L40"),
    ),
    file(
        "src/web/sessions.py",
        0.9,
        defined("class", "SessionMixin"),
        defined("method", "CookieSessionInterface.get_signing_serializer"),
        defined("method", "CookieSessionInterface.open_session"),
    ),
    file("src/web/signals.py", 0.9, defined("variable", "message_flashed"), defined("function", "design")),
    file(
        "src/web/helpers.py", 0.9, defined("function", "get_flashed_messages"), defined("function", "flash")
    ),
    file(
        "src/web/cli.py", 0.9, defined("function", "run_command"), LookupEntry("--no-reload", "option", "L3")
    ),
    file("src/webhooks/a.h", 0.5, defined("function", "net::http::runHTTP2Loop")),
    file(
        "docs/api.rst",
        1,
        LookupEntry("get_flashed_messages", "code", "L7"),
        LookupEntry("session", "code", "L8"),
    ),
    file(
        "docs/😀 é.md", 0.2, LookupEntry("Größe", "heading", "L1"), LookupEntry("会话签名", "heading", "L2")
    ),
    file("docs/😀 ü.md", 0.2, LookupEntry(f"markup {MARKUP}", "heading", "L1", "", MARKUP)),
    file(
        "tests/test_app.py",
        0.2,
        defined("function", "test_secret_key_fallbacks"),
        defined("method", "Job.run"),
    ),
    *(
        file(f"gen/m{n}.py", 0, *(defined("function", f"get_{n}_widget{m}") for m in range(100)))
        for n in range(200)
    ),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    root = tmp_path_factory.mktemp("site")
    shutil.copytree(Path(sphinx_autokw.__file__).with_name("static"), root / "_static")
    pages = {f"_static/autokw/lookup/{name}": script for name, script in shards(FILES).items()}
    for name, up, more in (("lookup", "../", 'data-full="1"'), ("src/web/app.py", "../../../", "")):
        pages[f"map/{name}.html"] = f"""<!doctype html><meta charset="utf-8"><title>Map</title>
            <link rel="stylesheet" href="{up}_static/lookup.css">
            <script defer src="{up}_static/lookup.js"></script>
            <div class="autokw-lookup" data-root="{up}" data-page="{up}map/lookup.html" {more}>
            <a>Plain</a></div><textarea></textarea>"""
    for name, content in pages.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content, "utf-8")
    return root


@pytest.fixture(scope="module")
def page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM).new_page()


def visit(page: Page, site: Path, name: str = "lookup.html", query: str = "") -> Locator:
    page.goto((site / "map" / name).as_uri() + query)
    return page.locator("input[role=combobox]")


def hits(page: Page) -> list[str]:
    page.wait_for_selector("[aria-busy=false]")
    links = page.eval_on_selector_all("a[role=option]", "all => all.map((a) => decodeURI(a.href))")
    return [link.rpartition("/map/")[2].replace(".html", "") for link in links]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("SECRET_KEY_FALLBACKS", "src/web/app.py#L12"),
        ("FLASK_RUN_FROM_CLI", "src/web/app.py#L40"),
        ("session sign", "src/web/sessions.py#CookieSessionInterface.get_signing_serializer"),
        ("getflashed", "src/web/helpers.py#get_flashed_messages"),
        ("messages get", "src/web/helpers.py#get_flashed_messages"),
        ("run", "src/web/app.py#App.run"),
        ("Job.run", "tests/test_app.py#Job.run"),
        ("--no-reload", "src/web/cli.py#L3"),
        ("http2 loop", "src/webhooks/a.h#net::http::runHTTP2Loop"),
        ("web/sessions.py", "src/web/sessions.py"),
        ("session", "src/web/sessions.py#SessionMixin"),
        ("signals", "src/web/signals.py"),
        ("web.cli.run_command", "src/web/cli.py#run_command"),
        ("a", "src/webhooks/a.h"),
        ("GRÖ", "docs/😀 é.md#L1"),
        ("签名", "docs/😀 é.md#L2"),
        ("get_177_widget42", "gen/m177.py#get_177_widget42"),
    ],
)
def test_the_first_hit(page: Page, site: Path, query: str, first: str) -> None:
    visit(page, site).fill(query)
    assert hits(page)[0] == first


def test_a_word_matches_from_its_start_only(page: Page, site: Path) -> None:
    visit(page, site).fill("esign")
    assert hits(page) == []
    expect(page.get_by_role("status")).to_have_text("No hits")


def test_a_hit_shows_kind_name_file_and_summary(page: Page, site: Path) -> None:
    visit(page, site, query="?q=App.run")
    expect(page.locator("a[role=option]").first.locator("> span")).to_have_text(
        ["method", "App.run", "src/web/app.py", "Start the server."]
    )


def test_scanned_text_stays_text(page: Page, site: Path) -> None:
    visit(page, site, query="?q=markup")
    assert hits(page) == ["docs/😀 ü.md#L1"]
    assert page.locator(".autokw-lookup-summary").text_content() == MARKUP
    assert page.locator(".autokw-lookup-path").text_content() == "docs/😀 ü.md"
    assert page.locator("img").count() == 0


def test_filters_are_kept_in_the_url(page: Page, site: Path) -> None:
    visit(page, site, query="?q=run&folder=src/web")
    assert hits(page) == ["src/web/app.py#App.run", "src/web/cli.py#run_command", "src/web/app.py#L40"]
    page.get_by_label("Kind").select_option("env")
    page.reload()
    assert page.url.endswith("?q=run&kind=env&folder=src%2Fweb")
    assert hits(page) == ["src/web/app.py#L40"]


def test_a_common_word_loads_a_part_and_the_rest_on_request(page: Page, site: Path) -> None:
    visit(page, site, query="?q=widget")
    expect(page.get_by_role("status")).to_contain_text("so far")
    page.get_by_role("button", name="Search further").click()
    expect(page.get_by_role("status")).to_have_text("20000 hits")


def test_a_page_loads_only_the_shards_that_a_query_needs(page: Page, site: Path) -> None:
    loaded: list[str] = []
    page.on("request", lambda request: loaded.append(request.url.partition("/autokw/lookup/")[2][:5]))
    box = visit(page, site, "src/web/app.py.html")
    assert not any(loaded)
    box.fill("flashed")
    assert len(hits(page)) == 3
    assert loaded.count("names") == 1


def test_the_keyboard_alone_reaches_a_hit(page: Page, site: Path) -> None:
    box = visit(page, site, "src/web/app.py.html")
    page.keyboard.press(".")
    page.keyboard.type("secret_key")
    second = hits(page)[1]
    page.keyboard.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", "autokw-lookup-0-1")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/map/{second.replace('#', '.html#')}")
    expect(page.get_by_role("listbox")).to_be_hidden()


def test_the_shortcut_leaves_typing_alone(page: Page, site: Path) -> None:
    visit(page, site, "src/web/app.py.html")
    page.locator("textarea").press(".")
    expect(page.locator("textarea")).to_have_value(".")


def test_the_compact_box_leads_to_all_hits(page: Page, site: Path) -> None:
    visit(page, site, "src/web/app.py.html").fill("run")
    top = hits(page)
    page.get_by_role("link", name="All hits").click()
    page.wait_for_url("**/map/lookup.html?q=run")
    assert hits(page)[: len(top)] == top


def test_a_missing_shard_is_reported(page: Page, site: Path, tmp_path: Path) -> None:
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("names-*"))
    visit(page, tmp_path / "site", query="?q=run")
    expect(page.get_by_role("status")).to_contain_text("Could not load")


WEB = {
    "src/web/__init__.py": "",
    "src/web/app.py": """
        import os

        DEFAULTS = {"SECRET_KEY": None, "SECRET_KEY_FALLBACKS": None}

        def run():
            return os.environ.get("FLASK_RUN_FROM_CLI")
    """,
    "src/web/helpers.py": "def flash(): ...\ndef get_flashed_messages(): ...",
    "src/web/sessions.py": """
        class SessionInterface:
            def open_session(self): ...
            def get_signing_serializer(self): ...
    """,
}


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_a_built_site_leads_from_a_query_to_its_line(page: Page, tmp_path: Path, builder: str) -> None:
    out = Project(tmp_path / "repo").write(WEB).build(builder).out
    start = next(file for file in out.rglob("*.html") if "__init__.py" in file.as_posix())
    for query, line in {
        "SECRET_KEY_FALLBACKS": "DEFAULTS = ",
        "FLASK_RUN_FROM_CLI": "os.environ.get",
        "session sign": "def get_signing_serializer",
        "getflashed": "def get_flashed_messages",
    }.items():
        page.goto(start.as_uri())
        page.locator("input[role=combobox]").fill(query)
        address = page.locator("a[role=option]").first.evaluate("a => a.href")
        # Only a server takes a folder for its index.
        page.goto(address.replace("/#", "/index.html#"))
        assert line in page.locator(":target").evaluate("e => e.closest('[id^=L]').textContent")
