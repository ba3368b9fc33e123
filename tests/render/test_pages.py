"""What the generated pages say, and where their links lead."""

import pytest
from helpers import SHOP, Project, links_of, text_of
from links import broken_links
from sphinx.util.inventory import InventoryFile

from sphinx_autokw.settings import SECTIONS


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("pages") / "repo").write(SHOP).build(nitpicky=True)


def sections(page):
    return [element["id"] for element in page.select("[id]") if element["id"] in SECTIONS]


def test_no_link_is_broken(site):
    assert broken_links(site.out) == []


def test_a_section_with_nothing_to_say_is_left_out(site):
    assert sections(site.file_page("shop/cart.py")) == [
        *("metadata", "overview", "analysis", "architecture", "dependencies"),
        *("testing", "related", "keywords", "source"),
    ]
    assert sections(site.file_page("pyproject.toml")) == ["metadata", "overview"]


def test_the_overview_is_the_docstring_or_else_names_what_is_defined(site):
    assert "Holds what a customer will buy." in text_of(site.file_page("shop/cart.py").find(id="overview"))
    derived = text_of(site.file_page("shop/prices.py").find(id="overview"))
    assert "Defines price_of and unused. Its code calls json.dumps. Used by cart.py." in derived


def test_a_name_leads_to_its_definition_and_that_to_its_uses(site):
    listing = site.file_page("shop/cart.py").find(id="L18")
    assert links_of(listing)["price_of"] == "prices.py.html#def-price_of"
    prices = site.file_page("shop/prices.py")
    assert prices.find(id="L4").find(id="def-price_of")["href"] == "#use-price_of"
    assert links_of(prices.find(id="use-price_of"))["Cart.total"] == "cart.py.html#L18"


def test_a_copy_of_the_listing_is_the_file(site):
    source = site.out.parents[2] / "repo/shop/cart.py"
    assert site.file_page("shop/cart.py").select_one(".autokw-listing").get_text() == source.read_text()


def test_each_keyword_leads_to_its_own_line(site):
    links = links_of(site.file_page("shop/cart.py").find(id="keywords"))
    assert [links[term] for term in ("Cart", "total", "SHOP_FREE")] == ["#L7", "#L14", "#L16"]


def test_testing_names_the_tests_and_the_command(site):
    testing = text_of(site.file_page("shop/cart.py").find(id="testing"))
    assert "test_total" in testing and "pytest tests/test_cart.py" in testing


def test_dependencies_go_both_ways_and_name_the_docs(site):
    links = links_of(site.file_page("shop/cart.py").find(id="dependencies"))
    assert links["shop.prices"] == "prices.py.html"
    assert links["__init__.py"].startswith("-__init__.py.html")
    assert links["README.md"].startswith("../README.md.html")


def test_a_folder_says_what_it_is_for_and_what_it_holds(site):
    page = site.file_page("shop/index")
    assert "The shop." in text_of(page.find(id="overview"))
    rows = [[text_of(cell) for cell in row.select("td")] for row in page.select("#contents tr")]
    assert ["cart.py", "Holds what a customer will buy.", "18 lines"] in rows


def test_the_front_page_leads_everywhere(site):
    page = site.page("autokw/index")
    assert "Sells things from a cart." in text_of(page)
    assert "shop/cart.py" in links_of(page.find(id="start-here"))
    assert {"inventories/environment.html", "keywords/index.html"} <= set(links_of(page).values())


def test_pages_have_breadcrumbs_and_siblings(site):
    links = links_of(site.file_page("shop/cart.py").select_one(".autokw-navigation"))
    assert (links["Repository map"], links["shop"]) == ("../../index.html", "index.html")
    assert any(url == "prices.py.html" for url in links.values())


def test_the_host_gains_one_entry_and_none_of_our_assets(site):
    page = site.page("index")
    assert links_of(page.select_one(".toctree-wrapper")) == {"Repository map": "autokw/index.html"}
    assert "_static/autokw" not in str(page)


def test_files_and_symbols_are_in_objects_inv(site):
    inventory = InventoryFile.loads((site.out / "objects.inv").read_bytes(), uri="")
    assert inventory["autokw:file", "shop/cart.py"].uri == "autokw/files/shop/cart.py.html"
    assert inventory["autokw:symbol", "shop.cart.Cart.total"].uri.endswith("cart.py.html#def-Cart.total")


def test_a_definition_links_to_the_hosts_docs_under_its_exported_name(shop):
    shop.write({"docs/index.rst": "Home\n====\n\n.. py:class:: shop.Cart\n"})
    entry = shop.build().file_page("shop/cart.py").find(id="use-Cart")
    assert "../../../index.html#shop.Cart" in links_of(entry).values()


def test_outside_names_link_through_intersphinx(shop, tmp_path):
    other = Project(tmp_path / "other/repo").write({"docs/index.rst": "Std\n===\n\n.. py:module:: json\n"})
    mapping = {"std": ("https://std.example/", str(other.build().out / "objects.inv"))}
    page = shop.configure(["sphinx.ext.intersphinx"], intersphinx_mapping=mapping).build()
    links = links_of(page.file_page("shop/prices.py").find(id="dependencies"))
    assert links["json"] == "https://std.example/index.html#module-json"


def test_a_long_list_of_users_is_folded_on_the_page_and_whole_in_json(shop):
    shop.write({f"user{n}.py": "from shop.prices import unused\nunused()\n" for n in range(30)})
    entry = shop.build().file_page("shop/prices.py").find(id="use-unused")
    assert "more" in text_of(entry.find("summary")) and "user29.py" in text_of(entry)
    (symbol,) = [each for each in shop.records()["shop/prices.py"]["symbols"] if each["name"] == "unused"]
    assert len({use["path"] for use in symbol["used_by"]}) == 30


def test_the_json_record(shop):
    records = shop.records()
    assert list(records) == sorted(records)
    record = records["shop/cart.py"]
    assert {name: record[name] for name in ("format", "page", "language", "module", "summary", "error")} == {
        "format": 1,
        "page": "autokw/files/shop/cart.py",
        "language": "python",
        "module": "shop.cart",
        "summary": "Holds what a customer will buy.",
        "error": None,
    }
    total = {"name": "Cart.total", "kind": "method", "line": 14, "end_line": 18, "complexity": 3}
    assert total.items() <= record["symbols"][1].items()
    use = {"path": "tests/test_cart.py", "line": 5, "role": "call", "owner": "test_total"}
    assert record["symbols"][1]["used_by"] == [use]
    assert [(each["line"], each["path"]) for each in record["imports"]] == [(2, None), (4, "shop/prices.py")]
    assert {"term": "SHOP_FREE", "kind": "env", "lines": [16]} in record["keywords"]
    assert record["tests"] == ["tests/test_cart.py"] and "shop/__init__.py" in record["imported_by"]
    assert "cart" in record["concepts"] and "tests/test_cart.py" in record["related"]


def test_a_file_from_further_up_does_not_pass_for_a_sibling(project):
    uses = "from web.routing.rules import Rule"
    files = {"src/web/__init__.py": uses, "src/web/routing/__init__.py": uses}
    page = project.write({**files, "src/web/routing/rules.py": "class Rule: ..."}).build()
    links = links_of(page.file_page("src/web/routing/rules.py").select_one("#analysis"))
    assert links["web/__init__.py"].startswith("../-__init__.py")
    assert links["__init__.py"].startswith("-__init__.py")


def test_without_styles_a_user_is_one_line_with_its_callers_apart(shop):
    text = (shop.build("text").out / "autokw/files/shop/prices.py.txt").read_text("utf-8")
    assert "*Used by*: cart.py (Cart.total)" in text
