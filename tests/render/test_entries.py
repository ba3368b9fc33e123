"""What a file's sections say of its definitions. They are written without Sphinx."""

import pytest
from bs4 import BeautifulSoup
from helpers import index_tree, links_of, text_of

from sphinx_autokw.render import html, size_limit
from sphinx_autokw.render.pages import file_sections
from sphinx_autokw.render.site_data import tree_scripts
from sphinx_autokw.settings import SECTIONS

TREE = {
    "shop/__init__.py": "",
    "shop/till.py": """
        import logging
        from typing import TypeVar

        logger = logging.getLogger(__name__)
        T = TypeVar(
            "T", bound=int
        )

        class _Slot:
            def fill(self): ...

        def round_up(cents): ...

        class Till:
            def __init__(self):
                self.cash = 0
                self.owner = None

            def ring(self):
                return round_up(1)

            def _jam(self): ...
        """,
    "shop/desk.py": """
        from .till import Till

        Till()

        class QuietTill(Till):
            def ring(self): ...

        def sell(till: Till):
            till.ring()
            return till.owner
        """,
    "shop/crowd.py": "from . import till\n" + "".join(f"def f{n}(): till.Till()\n" for n in range(20)),
    "tests/test_till.py": "from shop.till import Till\nclass FakeTill(Till): ...\n",
    "Cargo.toml": '[package]\nname = "bell"\nedition = "2021"\n',
    "src/lib.rs": """
        pub trait Ring { fn ring(&self); }
        #[derive(Clone)] pub struct Bell;
        pub struct Gong;
        impl Bell { pub fn polish(&self) {} }
        impl Ring for Gong { fn ring(&self) {} }
        """,
    "native/bell.cpp": """
        namespace detail {
        struct Bell { void ring(); };
        struct Gong { void strike(); };
        void Bell::ring() {}
        template <> struct caster<Gong> { void load(); };
        }
        int cost() { return 1; }
        PYBIND11_MODULE(_fast, m) { m.def("price_of", &cost); }
        """,
    "shop/_fast.pyi": "def price_of(): ...\n",
    "web/view.ts": "export interface View { draw(): void }\n"
    "export class Chart implements View { draw() {} }\n",
}


@pytest.fixture(scope="module")
def page_of(tmp_path_factory):
    reports = index_tree(tmp_path_factory.mktemp("entries"), TREE)

    def page_of(path):
        writer = html.HtmlWriter(reports, lambda place: f"{place.name}#{place.anchor}", "")
        sections = file_sections(reports.files[path], reports.facts[path], SECTIONS)
        return BeautifulSoup(writer.page(sections), "html.parser")

    return page_of


def row(page, name, label):
    return page.find(id=f"use-{name}").find("div", string=label).find_next_sibling()


def owner(page, name):
    members = page.find(id=f"use-{name}").find_parent(class_="autokw-members")
    return members.find_previous_sibling(class_="autokw-entry")["id"].removeprefix("use-")


def test_what_is_used_leads_and_what_is_private_or_slight_is_folded(page_of):
    page = page_of("shop/till.py")
    in_sight = [entry["id"] for entry in page.select(".autokw-entry") if not entry.find_parent("details")]
    assert in_sight == ["use-Till", "use-Till.__init__", "use-Till.ring", "use-Till.owner", "use-round_up"]
    assert "T" not in links_of(page.select_one(".autokw-main"))
    assert "Users are a lower bound" in text_of(page.find(id="analysis"))


def test_a_subclass_that_only_tests_have_is_folded(page_of):
    heirs = row(page_of("shop/till.py"), "Till", "Subclasses")
    assert list(links_of(heirs)) == ["QuietTill", "FakeTill"]
    assert list(links_of(heirs.details)) == ["FakeTill"]


@pytest.mark.parametrize(
    ("path", "member", "expected"),
    [
        ("shop/till.py", "_Slot.fill", "_Slot"),
        ("shop/till.py", "Till._jam", "Till"),
        ("src/lib.rs", "Bell::polish", "Bell"),
        ("src/lib.rs", "Gong::ring", "Gong"),
        ("native/bell.cpp", "detail::Bell::ring", "detail::Bell"),
    ],
)
def test_a_member_stands_under_its_owner(page_of, path, member, expected):
    assert owner(page_of(path), member) == expected


def test_a_specialization_answers_to_its_plain_name_too(page_of):
    page = page_of("native/bell.cpp")
    assert page.find(id="def-detail::caster::load").parent["id"] == "L5"
    assert text_of(page.find(id="use-detail::caster").parent).startswith("detail::caster<Gong>")


def test_a_rust_attribute_is_written_as_in_rust(page_of):
    assert text_of(row(page_of("src/lib.rs"), "Bell", "Decorated")) == "#[derive(Clone)]"


def test_a_first_use_at_top_level_is_listed(page_of):
    assert links_of(row(page_of("shop/till.py"), "Till", "Used by"))["line 3"] == "shop/desk.py#L3"


def test_a_cut_list_counts_all_the_rest_and_leads_to_it(page_of):
    more = row(page_of("shop/till.py"), "Till", "Used by").select_one(".autokw-more")
    assert text_of(more.label) == "17 more"
    assert links_of(more)["from line 14 on"] == "shop/crowd.py#L14"


def test_an_entry_has_its_calls_and_the_callers_of_what_it_overrides(page_of):
    assert links_of(row(page_of("shop/till.py"), "Till.ring", "Calls")) == {
        "round_up": "shop/till.py#def-round_up"
    }
    assert text_of(row(page_of("shop/desk.py"), "QuietTill.ring", "Called via")) == (
        "Till.ring, which it overrides, by sell"
    )


@pytest.mark.parametrize(
    ("path", "name", "heir"), [("src/lib.rs", "Ring", "Gong"), ("web/view.ts", "View", "Chart")]
)
def test_a_trait_or_interface_names_its_implementers(page_of, path, name, heir):
    assert links_of(row(page_of(path), name, "Implemented or extended by")) == {heir: f"{path}#def-{heir}"}


def test_a_stub_and_its_native_definition_lead_to_each_other(page_of):
    assert (
        links_of(row(page_of("shop/_fast.pyi"), "price_of", "Implemented in"))["cost"]
        == "native/bell.cpp#def-cost"
    )
    assert (
        links_of(row(page_of("native/bell.cpp"), "cost", "Declared in"))["price_of"]
        == "shop/_fast.pyi#def-price_of"
    )


def test_a_page_past_the_limit_says_so_and_keeps_its_anchors_and_listing(page_of, monkeypatch):
    whole = page_of("shop/crowd.py")
    for module in (html, size_limit):
        monkeypatch.setattr(module, "PAGE_LIMIT", 9000)
    cut = page_of("shop/crowd.py")
    assert "This section is cut here" in text_of(cut.find(id="analysis"))
    assert {each["id"] for each in cut.select("[id]")} == {each["id"] for each in whole.select("[id]")}
    assert cut.find(id="source").extract() == whole.find(id="source")
    assert len(str(cut)) < 10_500


def test_the_tree_of_a_large_repository_comes_in_small_scripts_and_a_new_file_changes_one():
    folders = {path: f"{path}/index.html" for path in ("", *(f"d{number}" for number in range(40)))}
    files = {f"{folder}/f{number}.py": "page.html" for folder in folders if folder for number in range(500)}
    before, after = tree_scripts(files, folders), tree_scripts(files | {"d7/new.py": "page.html"}, folders)
    assert max(map(len, before.values())) < 20_000
    assert len(after.items() - before.items()) == 1
