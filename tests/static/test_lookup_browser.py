"""The look-up as people use it: in a browser, from `file://`."""

import random
import re
import shutil
from itertools import islice

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsers import IS_FIREFOX, launch, needs_browser
from helpers import Project, commit, open_tree
from lookup_tree import APP, FIRST_HITS, MARKUP, REPORT, TREE
from playwright.sync_api import expect, sync_playwright

from sphinx_autokw.queries.find import find

pytestmark = needs_browser

#: More files than are read for their passages, and more names of one word than a shard holds.
CROWD = {f"lib/m{number}.py": f"# redirect {'answer ' * number}\n" for number in range(12)}
CROWD["lib/widgets.py"] = "".join(f"widget_{'x' * 20}{number} = 1\n" for number in range(900))
EMBEDDING = {"docs/index.rst": "Home\n====\n\n.. autokw:lookup::\n"}
ASK = """async (queries) => {
  const box = document.querySelector(".autokw-lookup"), answers = [];
  const [input, kind, folder] = box.querySelectorAll("input, select");
  for (const fields of queries) {
    [input.value, kind.value, folder.value] = fields.map((field) => field.replaceAll("\\n", "↵"));
    input.dispatchEvent(new Event("input"));
    while (box.ariaBusy === "true") await new Promise((done) => setTimeout(done));
    answers.push([...box.querySelectorAll("[role=option]")].map((hit) =>
      [hit.children[0].textContent, hit.children[1].firstChild.textContent, hit.children[2].textContent]));
  }
  return answers;
}"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("lookup") / "tree").write(TREE | EMBEDDING)
    commit(project.root)
    commit(project.root, CROWD)
    return project


@pytest.fixture(scope="module")
def site(repository):
    return repository.build().out


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        yield launch(playwright).new_page()


def visit(page, site, name="autokw/lookup.html", query=""):
    page.goto((site / name).as_uri() + query)
    return page.locator(".autokw-lookup input[role=combobox]")


def hits(page):
    page.wait_for_selector(".autokw-lookup[aria-busy=false]", state="attached")
    links = page.eval_on_selector_all("a[role=option]", "all => all.map((a) => decodeURI(a.href))")
    return [link.rpartition("/files/")[2].replace(".html", "") for link in links]


def random_queries():
    chance = random.Random(0)
    text = " ".join([*TREE, *TREE.values()])
    words = re.findall(r"\w+", text)
    for _ in range(50):
        start, word = chance.randrange(len(text)), chance.choice(words)
        at = chance.randrange(len(word))
        yield " ".join(text[start : start + chance.randrange(2, 60)].split())
        yield " ".join(chance.sample(words, chance.randrange(1, 6)))
        yield word[:at] + word[at + 1 :]


def test_the_browser_and_the_command_give_one_order(page, site, repository):
    index = open_tree(repository.root.parent, {}).refresh()
    texts = (
        *FIRST_HITS,
        *random_queries(),
        REPORT,
        "widget",
        "redirect answer",
        "签名",
        "says the change, example",
        *TREE.values(),
    )
    queries = [(text, "", "") for text in texts]
    for kind, folder in (("function", ""), ("class", ""), ("file", ""), ("", "src/web"), ("", "json")):
        queries += [(text, kind, folder) for text in islice(FIRST_HITS, 0, None, 4)]
    visit(page, site, query="?query=a")
    hits(page)
    for query, shown in zip(queries, page.evaluate(ASK, queries), strict=True):
        found = find(index, *query).hits
        assert [row[:2] for row in shown] == [[hit.kind, hit.name] for hit in found], query
        for (_, _, place), hit in zip(shown, found, strict=True):
            assert place in (hit.path, f"{hit.path}:{hit.line}"), query


def test_a_pasted_report_keeps_its_lines(page, site):
    box = visit(page, site)
    # By the real clipboard, since Firefox gives a made-up paste event no data.
    page.evaluate("document.body.prepend(document.createElement('textarea'))")
    page.locator("textarea").fill(REPORT + "And so on. " * 200)
    for key in ("ControlOrMeta+A", "ControlOrMeta+C"):
        page.locator("textarea").press(key)
    box.press("ControlOrMeta+V")
    assert hits(page)[0] == "src/web/locker.py#def-Locker.is_fresh"
    assert "lookup.html#query=KeyError" in page.url
    page.evaluate("history.replaceState(null, '')")
    page.reload()
    assert hits(page)[0] == "src/web/locker.py#def-Locker.is_fresh"


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("App.run", f"{APP}#def-App.run"),
        ("SECRET_KEY_FALLBACKS", f"{APP}#L5"),
        ("where are redirects followed", "src/web/client.py#L6"),
        ("net::runHTTP2Loop", "src/native/a.h#def-net::runHTTP2Loop"),
        ("src/web/json", "src/web/json/index"),
    ],
)
def test_a_hit_leads_to_its_place(page, site, query, address):
    visit(page, site).fill(query)
    assert hits(page)[0] == address


def test_a_hit_shows_kind_name_file_and_summary(page, site):
    visit(page, site, query="?q=App.run")
    parts = page.locator("a[role=option]").first.locator("> span")
    expect(parts).to_have_text(["method", "App.run", APP, "Start the server."])


def test_scanned_text_and_the_query_stay_text(page, site):
    visit(page, site).fill(f"markup {MARKUP}")
    hits(page)
    assert page.locator(".autokw-lookup-line").first.text_content() == f"# markup {MARKUP}"
    assert page.locator(".autokw-lookup img").count() == 0


def test_filters_are_kept_in_the_url(page, site):
    visit(page, site, query="?q=run&folder=src/web")
    assert hits(page)[:2] == [f"{APP}#def-App.run", "src/web/cli.py#def-run_command"]
    page.get_by_label("Kind").select_option("env")
    page.reload()
    assert page.url.endswith("?query=run&kind=env&folder=src%2Fweb")
    assert hits(page) == [f"{APP}#L17"]


def test_back_keeps_the_query_and_all_the_hits_that_were_shown(page, site):
    visit(page, site, "index.html").fill("widget")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".autokw-lookup [role=status]")).to_have_text("The first 60 hits")
    page.locator("a[role=option]").last.click()
    page.wait_for_url("**/widgets.py.html*")
    page.go_back()
    expect(page.locator(".autokw-lookup input[role=combobox]")).to_have_value("widget")
    expect(page.locator("a[role=option]")).to_have_count(60)


@pytest.mark.skipif(IS_FIREFOX, reason="its driver reports no requests for files")
def test_a_page_loads_only_the_shards_that_a_query_needs(page, site):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url.partition("/autokw/lookup/")[2][:5]))
    box = visit(page, site, f"autokw/files/{APP}.html")
    assert not any(loaded)
    box.fill("flash")
    assert hits(page)[0] == "src/web/helpers.py#def-flash"
    assert 0 < loaded.count("keys-") <= 4


def test_the_keyboard_alone_reaches_a_hit(page, site):
    box = visit(page, site, "autokw/files/src/web/cli.py.html")
    page.keyboard.press(".")
    page.keyboard.type("secret_key")
    second = hits(page)[1]
    page.keyboard.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", "autokw-lookup-0-1")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/files/{second.replace('#', '.html#')}")


def test_the_compact_box_leads_to_all_hits_and_to_the_docs(page, site):
    visit(page, site, f"autokw/files/{APP}.html").fill("run")
    top = hits(page)
    assert (
        page.get_by_role("link", name="Search the docs").get_attribute("href").endswith("search.html?q=run")
    )
    page.get_by_role("link", name="All hits").click()
    page.wait_for_url("**/lookup.html?query=run")
    assert hits(page)[: len(top)] == top


def test_an_embedded_box_leaves_the_focus_the_address_and_the_themes_box_alone(page, site):
    box = visit(page, site, "index.html")
    expect(box).not_to_be_focused()
    page.locator("#searchbox input[name=q]").press(".")
    expect(page.locator("#searchbox input[name=q]")).to_have_value(".")
    box.fill("App.run")
    assert hits(page)[0] == f"{APP}#def-App.run"
    assert page.url.endswith("index.html")
    expect(visit(page, site)).to_be_focused()


@pytest.mark.parametrize("name", ["autokw/lookup.html", f"autokw/files/{APP}.html"])
def test_axe_finds_no_fault_in_the_box_and_its_hits(page, site, name):
    visit(page, site, name).fill("redirects followed")
    assert hits(page)
    faults = Axe().run(page, ".autokw-lookup").response["violations"]
    assert [fault["id"] for fault in faults] == []


def test_a_missing_shard_is_reported(page, site, tmp_path):
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("keys-*"))
    visit(page, tmp_path / "site", query="?q=run")
    expect(page.locator(".autokw-lookup [role=status]")).to_contain_text("Could not load")


@pytest.mark.parametrize("theme", ["alabaster", "furo", "pydata_sphinx_theme", "sphinx_rtd_theme"])
def test_one_box_and_the_themes_search_leads_to_it(page, project, theme):
    out = project.write({"cart.py": "def total(): ...\n"}).configure(html_theme=theme).build().out
    for name in ("autokw/files/cart.py.html", "autokw/lookup.html"):
        expect(visit(page, out, name)).to_be_visible()
        expect(page.locator("input[name=q]:visible, [class*=search-button]:visible")).to_have_count(0)
    visit(page, out, "search.html", "?q=total+%3Cb%3E")
    page.get_by_role("link", name="Search the code for “total <b>”").click()
    assert hits(page)[0] == "cart.py#def-total"


def test_a_site_of_folders_leads_from_a_query_to_its_line(page, project):
    out = project.write({"cart.py": "x = 1\ndef total(): ...\n"}).build("dirhtml").out
    visit(page, out, "autokw/lookup/index.html").fill("total")
    address = page.locator("a[role=option]").first.evaluate("a => a.href")
    # Only a server takes a folder for its index.
    page.goto(address.replace("/#", "/index.html#"))
    assert "def total" in page.locator(":target").evaluate("e => e.closest('[id^=L]').textContent")
