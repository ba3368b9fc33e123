"""The pages as people read them: in a browser, from `file://`, in our theme and in others."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsers import IS_FIREFOX, launch, needs_browser
from helpers import SHOP, Project
from playwright.sync_api import expect, sync_playwright

pytestmark = needs_browser

THEMES = ("autokw", "alabaster", "furo", "pydata_sphinx_theme", "sphinx_rtd_theme")
# It pins an older pydata theme, so it is not among the tests' requirements.
if find_spec("sphinx_book_theme"):
    THEMES += ("sphinx_book_theme",)
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}
TILL = "files/shop/till.py"
STEPS = "".join(f"\n    def step_{number}(self):\n        return {number}\n" for number in range(16))
SOURCE = f'''"""Takes the money."""
import logging

from .prices import price_of

logger = logging.getLogger(__name__)


class _Drawer: ...


def open_till(cash: int = 0) -> bool:
    """Open it with <b>cash</b> inside."""
    return price_of(cash) < 1 and "&amp;\t{"wide " * 60}"


class Till:
    """Rings up a sale."""

    def __init__(self, cash=0):
        self._count(cash)

    def _count(self, cash):
        """Counts it.

        Twice.
        """
        return Till, cash
{STEPS}'''
FILES = {
    "shop/till.py": SOURCE.encode(),
    "shop/desk.py": "from .till import Till, open_till\nTill(), open_till()\n",
    "bell.h": "namespace detail {\nstruct Bell {};\n}\n",
    "shop/door.py": "from .till import Till\nTill()\n",
    "docs/index.rst": "Home\n====\n\n.. autokw:source:: shop/till.py\n\n"
    ".. toctree::\n   :glob:\n\n   guide*\n",
    # Enough of them for a theme's header to wrap, and for its sidebar to scroll.
    **{
        f"docs/guide{number}.rst": f"Guide to the shop {number}\n====================\n"
        for number in range(24)
    },
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Gives that of a page. Each theme is built once, when it is first asked for."""
    project = Project(tmp_path_factory.mktemp("browser") / "repo").write(SHOP | FILES)
    project.configure(autokw_exclude=["docs"])

    @cache
    def site(theme):
        return project.build(name=theme, html_theme=theme).out

    return lambda name, theme="autokw": (site(theme) / f"autokw/{name}.html").as_uri()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_context(offline=True).new_page()


@pytest.fixture
def page(tab):
    errors = []
    tab.on("pageerror", note := lambda error: errors.append(error))
    tab.goto("about:blank")
    tab.set_viewport_size(DESK)
    tab.emulate_media(color_scheme="light")
    yield tab
    tab.remove_listener("pageerror", note)
    assert not errors


def row(page, pane, name):
    return page.locator(f"nav[aria-label={pane}] a:text-is('{name}')")


def number(page, line):
    return page.locator(f"#L{line} > .autokw-number")


def marked_lines(page):
    return page.eval_on_selector_all(".autokw-chosen", "lines => lines.map((line) => line.id)")


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def serious_faults(page, within):
    found = Axe().run(page, context=within).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"][:120]) for fault in serious for node in fault["nodes"]]


def check_first_screen(page):
    expect(page.locator("#overview").get_by_text("Takes the money.")).to_be_in_viewport()
    main = page.locator(".autokw-main td:first-child a")
    expect(main).to_have_text(["Till", "open_till"])
    expect(main.last).to_be_in_viewport()
    sections = page.eval_on_selector_all("#autokw > section", "all => all.map((each) => `#${each.id}`)")
    assert page.eval_on_selector_all(".autokw-bar div a", "all => all.map((a) => a.hash)") == sections
    expect(page.locator(".autokw-bar div a").last).to_be_in_viewport(ratio=0.99)
    expect(row(page, "Files", "till.py")).to_be_in_viewport()
    boxes = page.locator("input[type=search], input[name=q], .search-button-field")
    expect(boxes.filter(visible=True)).to_have_count(1)


def check_frame_in_the_source(page):
    page.locator("#L60").evaluate("line => line.scrollIntoView({ behavior: 'instant' })")
    expect(row(page, "Files", "till.py")).to_have_attribute("aria-current", "page")
    for pane, name in (("Files", "till.py"), ("Outline", "Till"), ("Sections", "Analysis")):
        expect(row(page, pane, name)).to_be_in_viewport()
    expect(row(page, "Outline", "Till")).to_have_attribute("href", "#def-Till")
    assert page.locator(".autokw-listing").bounding_box()["width"] > 850
    assert overflow(page) == 0


def check_bar_below_the_header(page):
    """Nothing of the theme covers the bar, and none of our text shows above it."""
    page.locator("#L40").evaluate("line => line.scrollIntoView({ behavior: 'instant' })")
    page.wait_for_function(
        """() => {
      const bar = document.querySelector(".autokw-bar"), { top, left, width } = bar.getBoundingClientRect();
      const at = (y) => document.elementFromPoint(left + width / 2, y);
      return bar.contains(at(top + 2)) && (top < 2 || !at(top - 2).closest("#autokw"));
    }""",
        timeout=5000,
    )


def check_drawer_on_a_phone(page):
    page.set_viewport_size(PHONE)
    check_bar_below_the_header(page)
    page.locator(".autokw-bar > button").click()
    expect(row(page, "Files", "till.py")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(row(page, "Files", "till.py")).to_be_hidden()
    assert overflow(page) == 0


@pytest.mark.parametrize("theme", THEMES)
def test_a_long_page_leads_with_what_matters_and_keeps_its_ways_out_in_reach(page, address, theme):
    page.goto(address(TILL, theme))
    check_first_screen(page)
    check_frame_in_the_source(page)
    check_bar_below_the_header(page)
    check_drawer_on_a_phone(page)


def test_a_tree_that_is_too_long_for_its_pane_is_scrolled_to_the_open_file(page, address):
    page.set_viewport_size({"width": 1280, "height": 320})
    page.goto(address(TILL))
    expect(row(page, "Files", "till.py")).to_be_in_viewport()
    row(page, "Files", "prices.py").click()
    expect(page).to_have_url(address("files/shop/prices.py"))


def test_without_javascript_the_ways_out_remain(browser, address):
    page = browser.new_page(java_script_enabled=False)
    page.goto(address(TILL))
    page.get_by_text("2 minor or private names").click()
    expect(page.locator("#use-logger")).to_be_visible()
    page.get_by_role("link", name="← prices.py").click()
    page.locator(".autokw-trail").get_by_role("link", name="shop").click()
    expect(page).to_have_url(address("files/shop/index"))
    page.close()


def test_a_link_to_a_folded_entry_opens_the_fold(page, address):
    page.goto(address(TILL) + "#use-_Drawer")
    expect(page.locator("#use-_Drawer")).to_be_in_viewport()


def test_the_outline_has_private_methods_and_leads_into_their_fold(page, address):
    page.goto(address(TILL))
    expect(row(page, "Outline", "logger")).to_have_count(0)
    row(page, "Outline", "_count").click()
    expect(page.locator("[id='use-Till._count']")).to_be_in_viewport()


@pytest.mark.parametrize("link", ["#L14 a[href*=prices]", "#L12 a[id]", "#L21 a[href*=_count]"])
def test_back_returns_to_the_place_after_a_fold_was_opened(page, address, link):
    page.goto(address(TILL) + "#L3-L4")
    page.get_by_text("2 minor or private names").click()
    page.locator(link).evaluate("link => link.scrollIntoView({ behavior: 'instant', block: 'center' })")
    before = page.locator(link).bounding_box()["y"]
    page.locator(link).click()
    page.wait_for_url(lambda url: not url.endswith("L4"))
    page.locator("#analysis").evaluate("all => all.querySelectorAll('details').forEach((d) => d.open = true)")
    page.evaluate("setTimeout(() => history.back())")
    page.wait_for_url(address(TILL) + "#L3-L4")
    expect(page.locator("#use-logger")).to_be_visible()
    expect(page.locator("[id='use-Till._count']")).to_be_hidden()
    page.wait_for_function(
        "([link, top]) => Math.abs(document.querySelector(link).getBoundingClientRect().top - top) <= 2",
        arg=[link, before],
        timeout=5000,
    )


def test_embedded_source_has_cards_for_its_own_names_and_a_class_shows_its_constructor(page, address):
    page.goto(address("../index"))
    page.locator("[id$=-L28]").get_by_text("Till").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("class Till__init__(self, cash=0)Rings up a sale.")


def test_a_command_can_be_copied(page, address):
    page.goto(address("files/shop/cart.py"))
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.evaluate("document.body.prepend(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+V")
    expect(page.locator("textarea")).to_have_value(page.locator(".autokw-command pre").text_content())


def test_the_hosts_search_quotes_a_pages_overview(page, address):
    page.goto(address("../search", "alabaster"))
    html = Path(url2pathname(urlsplit(address("files/shop/prices.py", "alabaster")).path)).read_text("utf-8")
    excerpt = page.evaluate("html => Search.htmlToText(html)", html)
    assert "price_of" in excerpt and "Repository map" not in excerpt and "Analysis" not in excerpt


def test_on_a_phone_an_inventorys_path_takes_one_line(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address("inventories/complexity"))
    cell = page.locator(".autokw-inventory td:last-child").first
    assert cell.bounding_box()["width"] > 300 and cell.bounding_box()["height"] < 30


def test_a_link_may_leave_out_a_namespace(page, address):
    page.goto(address("files/bell.h") + "#def-Bell")
    expect(page).to_have_url(address("files/bell.h") + "#def-detail::Bell")


def test_a_line_number_is_a_link_and_shift_takes_a_range(page, address):
    page.goto(address(TILL))
    number(page, 14).click()
    expect(page).to_have_url(address(TILL) + "#L14")
    number(page, 12).click(modifiers=["Shift"])
    expect(page).to_have_url(address(TILL) + "#L12-L14")
    page.goto("about:blank")
    page.goto(address(TILL) + "#L12-L14")
    assert marked_lines(page) == ["L12", "L13", "L14"]
    expect(page.locator("#L12")).to_be_in_viewport()


def test_a_copy_is_clean_code(page, address):
    page.goto(address(TILL))
    page.evaluate("getSelection().selectAllChildren(document.querySelector('.autokw-listing pre'))")
    page.keyboard.press("ControlOrMeta+C")
    page.evaluate("document.body.prepend(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+V")
    assert page.locator("textarea").input_value().rstrip("\n") == SOURCE.rstrip("\n")


def test_a_card_is_loaded_on_hover_and_its_text_stays_text(page, address):
    page.goto(address("files/shop/desk.py"))
    assert page.locator("script[src*='/cards/']").count() == 0
    page.locator("#L2").get_by_text("open_till").hover()
    card = page.get_by_role("tooltip")
    expect(card).to_contain_text("function open_till(cash: int = 0) -> bool")
    expect(card).to_contain_text("Open it with <b>cash</b> inside.")
    expect(card).to_contain_text("Used by at least 1 other file")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()


def test_a_card_comes_with_the_tab_key_but_does_not_hide_a_definition_on_arrival(page, address):
    page.goto(address(TILL) + "#def-open_till")
    expect(row(page, "Files", "till.py")).to_be_visible()
    assert page.locator("script[src*='/cards/']").count() == 0
    page.keyboard.press("Tab")
    expect(page.get_by_role("tooltip")).to_contain_text("price_of(item)")


def test_lines_and_the_tree_work_by_keyboard(page, address):
    page.goto(address(TILL))
    number(page, 1).focus()
    for key in ("ArrowDown", "Enter", "ArrowDown", "ArrowDown", "Shift+Enter"):
        page.keyboard.press(key)
    assert marked_lines(page) == ["L2", "L3", "L4"]
    row(page, "Files", "till.py").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(row(page, "Files", "test_cart.py")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(address("files/tests/test_cart.py"))


@pytest.mark.skipif(IS_FIREFOX, reason="its driver cannot ask for dark colours")
def test_our_theme_has_a_dark_mode_and_a_tree_on_the_front_page(page, address):
    page.emulate_media(color_scheme="dark")
    page.goto(address("index"))
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 28)")
    expect(row(page, "Files", "README.md")).to_be_in_viewport()


@pytest.mark.parametrize(("name", "scheme"), [("index", "light"), ("files/shop/cart.py", "dark")])
def test_axe_finds_no_serious_fault_in_our_theme(page, address, name, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(address(name))
    expect(row(page, "Files", "README.md")).to_be_visible()
    assert serious_faults(page, "html") == []


@pytest.mark.parametrize("theme", THEMES)
def test_axe_finds_no_serious_fault_of_ours_in_a_file_page(page, address, theme):
    page.goto(address("files/shop/cart.py", theme))
    expect(row(page, "Files", "README.md")).to_be_attached()
    # The colours of highlighted code are the host's choice.
    ours = {"include": [[".autokw"], [".autokw-bar"], [".autokw-side"]], "exclude": [["pre span[class]"]]}
    assert serious_faults(page, ours) == []
