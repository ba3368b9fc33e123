"""The docs project that adds the extension is unharmed."""

import re
import subprocess
import sys

import pytest
from helpers import Build, commit, differing, links_of, text_of
from links import broken_links

HOST = {
    "docs/index.rst": """
        Home
        ====

        See :ref:`Overview` and `price_of` -- "both".

        .. toctree::
           :glob:

           */*

        .. autofunction:: shop.prices.price_of
        """,
    "docs/guide/overview.rst": "Overview\n========\n\n.. autosummary::\n\n   shop.prices.price_of\n",
}
EXTENSIONS = [f"sphinx.ext.{name}" for name in ("autodoc", "autosummary", "viewcode", "napoleon")]
EXTENSIONS += ["sphinx.ext.autosectionlabel", "sphinx.ext.intersphinx"]


def test_beside_other_extensions_only_the_entry_is_new(shop, monkeypatch):
    monkeypatch.syspath_prepend(shop.root)
    shop.write(HOST).configure(
        EXTENSIONS,
        autokw_api_links=False,
        nitpicky=True,
        default_role="any",
        rst_prolog=".. |x| replace:: y\n\nProlog.\n",
    )
    conf = shop.docs / "conf.py"
    shop.write({"docs/guide/overview.rst": HOST["docs/guide/overview.rst"] + "\n.. autokw:: shop.cart\n"})
    assert "Prolog" not in text_of(shop.build().file_page("shop/cart.py"))
    ours = shop.write(HOST).build()
    conf.write_text(conf.read_text().replace(", 'sphinx_autokw'", ""))
    plain = shop.build_clean()
    for name in ("index", "guide/overview"):
        body = ours.page(name).select_one("div.body")
        for entry in body.select('li:has(> a[href="autokw/index.html"])'):
            entry.decompose()
        assert str(body).split() == str(plain.page(name).select_one("div.body")).split()


POPULAR = [
    *("myst_parser", "sphinx_copybutton", "sphinx_design", "sphinx_autodoc_typehints", "sphinxext.opengraph"),
    *("notfound.extension", "sphinx_tabs.tabs", "sphinxcontrib.mermaid", "sphinx_sitemap"),
    *("sphinx_last_updated_by_git", "sphinx.ext.todo", "sphinx.ext.githubpages"),
]
EVENTS = """
def setup(app):
    for event in ("env-purge-doc", "source-read", "doctree-read"):
        def note(app, *_, event=event):
            if event == "env-purge-doc":
                app.env.events_seen = vars(app.env).get("events_seen", {}) | {_[1]: []}
            else:
                app.env.events_seen[app.env.docname].append(event)
        app.connect(event, note)
    def check(app, docname, template, context, doctree):
        assert not doctree or app.env.events_seen[docname] == ["source-read", "doctree-read"]
    app.connect("html-page-context", check)
"""


def test_beside_the_most_used_extensions(shop):
    shop.write(HOST).configure(
        [*EXTENSIONS, *POPULAR], html_baseurl="https://shop.example/", sitemap_show_lastmod=True
    )
    with (shop.docs / "conf.py").open("a") as conf:
        conf.write(f"import sys\nsys.path.insert(0, {str(shop.root)!r})\n{EVENTS}")
    commit(shop.root)
    # Some of them change Sphinx for good, so they get a process of their own.
    command = [sys.executable, "-m", "sphinx", "-q", shop.docs, shop.builds]
    command += ["-D", "autokw_exclude=README.md", "-Dautokw_exclude=./tests"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "WARNING" not in done.stderr, done.stderr
    sitemap = (shop.builds / "sitemap.xml").read_text()
    assert "autokw/files/shop/cart.py.html" in sitemap and "<lastmod>2024-06-01" in sitemap
    assert not re.findall("README|test_cart", sitemap)
    assert links_of(Build(shop.builds).page("index").select_one("dl.py dt")).keys() >= {"[source]", "[map]"}


API = """
    Home
    ====

    .. py:function:: price_of(item)

    .. py:module:: shop

    .. py:class:: Cart()
                  Cart(items)

       .. py:method:: total(items)
          :no-index:

       .. py:method:: later()
    """


def test_api_links_follow_the_map(shop):
    def links(build):
        return [label.parent["href"] for label in build.page("index").select("dt .autokw-api-link")]

    shop.write({"docs/index.rst": API, "price.c": "int price_of(int item) { return 1; }"})
    build = shop.build(nitpicky=True)
    assert links(build) == [f"autokw/files/shop/cart.py.html#def-{name}" for name in ("Cart", "Cart.total")]
    assert build.page("index").select('link[href*="api-links.css"]') and broken_links(build.out) == []
    assert b"[map]" not in shop.build("man", nitpicky=True).contents()["shop.1"]
    shop.write({"shop/__init__.py": "class Cart:\n    def later(self): ...\n"})
    expected = [f"autokw/files/shop/__init__.py.html#def-{name}" for name in ("Cart", "Cart.later")]
    assert [url.replace("/-", "/") for url in links(shop.build(nitpicky=True))] == expected


@pytest.mark.parametrize(
    ("builder", "settings", "expected"),
    [
        ("dirhtml", {}, ["autokw/files/shop/cart.py/#def-Cart"]),
        ("html", {"autokw_api_links": False}, []),
        ("html", {"autokw_generate": False}, []),
        ("singlehtml", {}, []),
    ],
)
def test_an_api_link_stands_only_where_it_has_a_page_to_lead_to(project, builder, settings, expected):
    project.write({"docs/index.rst": API, "shop/__init__.py": "from .cart import Cart"})
    page = project.write({"shop/cart.py": "class Cart: ..."}).build(builder, **settings).page("index")
    assert [label.parent["href"] for label in page.select(".autokw-api-link")] == expected


def test_beside_autoapi(shop):
    shop.configure(["autoapi.extension"], autoapi_dirs=["../shop"], autoapi_options=["members"])
    build = shop.write({"docs/index.rst": "Home\n====\n\n.. toctree::\n"}).build()
    assert any("autoapi/" in url for url in links_of(build.file_page("shop/cart.py")).values())
    assert not (build.out / "autokw/files/docs/autoapi").exists()
    links = links_of(build.page("autoapi/shop/cart/index").find(id="shop.cart.Cart"))
    assert links["[map]"] == "../../../autokw/files/shop/cart.py.html#def-Cart"


@pytest.mark.parametrize(
    ("name", "text", "suffixes"),
    [("index.md", "# Home\n", {".md": "markdown"}), ("index.txt", "Home\n====\n", ".txt")],
)
def test_a_project_with_another_suffix(shop, name, text, suffixes):
    (shop.docs / "index.rst").unlink()
    shop.write({f"docs/{name}": text}).configure(["myst_parser"] * (".md" in name), source_suffix=suffixes)
    assert links_of(shop.build().page("index"))["Repository map"] == "autokw/index.html"


def test_a_separate_configuration_folder(shop):
    shop.write({"settings/deep/conf.py": "extensions = ['sphinx_autokw']\nautokw_root = '../../shop'\n"})
    assert shop.build(conf=shop.root / "settings/deep").file_page("cart.py").find(id="def-Cart")


def test_patterns_that_hide_unknown_files_do_not_hide_our_pages(shop):
    assert broken_links(shop.configure(include_patterns=["*.rst"]).build().out) == []


def test_smart_quotes_leave_scanned_text_alone(shop):
    shop.write({"a--b.py": '"""Pass --force or "yes"."""\n'})
    page = shop.build().file_page("a--b.py")
    assert "a--b.py" in text_of(page.find("h1")) and 'Pass --force or "yes".' in text_of(page)


THEMES = {
    "alabaster": {},
    "furo": {"source_repository": "https://github.com/o/r", "source_branch": "b", "source_directory": "docs"},
    "pydata_sphinx_theme": {"use_edit_page_button": True},
    "sphinx_rtd_theme": {},
}
FORGE = {"display_github": True, "github_user": "o", "github_repo": "r", "github_version": "b"}


@pytest.mark.parametrize("theme", THEMES)
def test_no_theme_offers_to_edit_a_stub(shop, theme):
    context = FORGE | {"conf_py_path": "/docs/", "doc_path": "docs"}
    build = shop.configure(html_theme=theme, html_theme_options=THEMES[theme], html_context=context).build()
    assert "index.rst" in str(build.page("index"))
    page = build.file_page("shop/cart.py")
    assert not [link for link in page.select("a[href]") if re.search("github.com/o|_sources", link["href"])]
    assert not [name for name in build.contents() if name.startswith("_sources/autokw")]
    assert not page.select('script[src^="http"], link[href^="http"]')


BUILDERS = ["html", "dirhtml", "singlehtml", "latex", "epub", "text", "man", "gettext", "linkcheck"]


@pytest.mark.parametrize(("book", "order"), [(False, 1), (True, -1)])
def test_every_builder_over_shared_doctrees(shop, book, order):
    shop.write({"shop/dead.py": '"""See http://dead.invalid/."""\n'}).configure(autokw_book=book)
    for builder in BUILDERS[::order]:
        # Sphinx itself refuses to share gettext's doctrees.
        build = shop.build(builder, name=builder if builder == "gettext" else "kept")
        output = b"".join(build.contents().values())
        has_pages = builder in ("html", "dirhtml", "text") or (book and builder not in BUILDERS[-2:])
        assert (b"Holds what a customer will buy." in output) == has_pages, builder
    assert differing(shop.build(), shop.build_clean()) == []


def test_sphinxs_search_learns_summaries_and_no_source(shop):
    index = (shop.build().out / "searchindex.js").read_text()
    assert (
        "custom" in index and "environ" not in index.replace("environment", "").partition('"titleterms"')[0]
    )


def test_the_indexes_are_written_only_when_they_would_change(shop):
    def stamps():
        out = shop.build(jobs=2).out
        return [(out / name).stat().st_mtime_ns for name in ("objects.inv", "searchindex.js")]

    shop.configure(autokw_exclude=["docs"])
    inventory, search = stamps()
    assert stamps() == [inventory, search]
    shop.write({"docs/index.rst": "Home\n====\n\nOther words.\n"})
    assert [new == old for new, old in zip(stamps(), (inventory, search), strict=True)] == [True, False]
    shop.write({"docs/index.rst": ".. _label:\n\nHome\n====\n"})
    assert differing(shop.build(), shop.build_clean()) == []
