"""`autokw impact`, on real repositories."""

import json
import shutil
from argparse import Namespace
from textwrap import dedent

import pytest
from helpers import commit, git, write

from sphinx_autokw.cli.ask import main
from sphinx_autokw.cli.impact import run
from sphinx_autokw.project import Project
from sphinx_autokw.settings import Settings, UserError

PRICES = dedent("""\
    import functools


    def price_of(item):
        return len(item)


    @functools.lru_cache(
        maxsize=1,
    )
    def rates():
        return open("data/rates.json").read()
    """)
CART = dedent("""\
    from .prices import price_of


    class Cart:
        def __init__(self):
            self.items = []

        def total(self):
            return sum(price_of(item) for item in self.items)


    def checkout(cart: Cart):
        return cart.total()
    """)
TESTS = dedent("""\
    from shop.cart import Cart, checkout
    from shop.prices import rates


    class TestBuying:
        def test_pays(self):
            checkout(Cart())


    def test_exchange():
        rates()
    """)
SHOP = {
    "shop/__init__.py": "",
    "shop/prices.py": PRICES,
    "shop/cart.py": CART,
    "data/rates.json": '{"eur": 1}\n',
    "other/rates.json": "{}\n",
    "tests/test_shop.py": TESTS,
}


@pytest.fixture
def root(tmp_path):
    commit(tmp_path / "tree", SHOP)
    return tmp_path / "tree"


@pytest.fixture
def impact(tmp_path, capsys):
    """Gives each list as a dict from `path::name` to the reason, or else the text."""

    def ask(root, subject="HEAD", *, text=False, **settings):
        project = Project(Settings(root, **settings), tmp_path / "cache", jobs=0)
        assert (
            run(Namespace(subjects=[subject], format=None, json=not text, all=False, shell=None), project)
            == 0
        )
        printed = capsys.readouterr().out
        if text:
            return printed
        answer = json.loads(printed)
        lists = (answer[key] for key in ("changed", "affected", "tests"))
        return [{f"{row['path']}::{row['name']}": row["reason"] for row in rows} for rows in lists]

    return ask


def test_an_edit_leads_to_callers_by_distance_and_ends_with_the_command(root, impact):
    write(root, {"shop/prices.py": PRICES.replace("len(item)", "1")})
    text = impact(root, text=True)
    assert text.startswith(
        dedent("""\
            Changed
              shop/prices.py:4  price_of  modified

            Affected directly
              shop/cart.py:8  Cart.total  calls price_of

            Two steps away
              shop/cart.py:12  checkout  calls Cart.total

            Tests to run first
              tests/test_shop.py:6  TestBuying.test_pays  calls checkout → Cart.total → price_of
            """)
    )
    command = text.split("\n\n")[-1]
    assert "pytest" in command and "tests/test_shop.py" in command


def test_changed_holds_the_innermost_definitions(root, impact):
    cart = "\n\n" + CART.replace("items = []", "items = [1]").replace(
        "    def total", "    def new(self): ...\n\n    def total"
    )
    tests = TESTS.replace("    rates()", "    assert rates()")
    prices = "import os\n" + PRICES.replace("maxsize=1", "maxsize=2")
    write(root, {"shop/cart.py": cart, "shop/prices.py": prices, "tests/test_shop.py": tests})
    changed, affected, tests = impact(root)
    assert changed == {
        "shop/cart.py::Cart.__init__": "modified",
        "shop/cart.py::Cart.new": "added",
        "shop/prices.py::": "imports or comments modified",
        "shop/prices.py::rates": "modified",
        "tests/test_shop.py::test_exchange": "modified",
    }
    assert affected == {}
    assert list(tests) == ["tests/test_shop.py::test_exchange", "tests/test_shop.py::TestBuying.test_pays"]


def test_the_callers_of_a_deleted_function_are_named(root, impact):
    write(root, {"shop/prices.py": PRICES.replace("price_of", "cost_of")})
    changed, affected, tests = impact(root)
    assert changed == {"shop/prices.py::cost_of": "added", "shop/prices.py::price_of": "deleted"}
    assert affected["shop/cart.py::Cart.total"] == "used price_of, which is gone"
    assert list(affected)[-1] == "shop/cart.py::checkout"
    assert next(iter(tests)) == "tests/test_shop.py::TestBuying.test_pays"


def test_a_reason_spells_a_name_as_the_code_does(root, impact):
    commit(root, {"shop/a.py": "class Imports: ...\n", "shop/b.py": "from shop.a import Imports\n"})
    write(root, {"shop/a.py": ""})
    assert impact(root)[1]["shop/b.py::"] == "used Imports, which is gone"


def test_deleted_renamed_and_untracked_files(root, impact):
    (root / "shop/cart.py").rename(root / "shop/basket.py")
    (root / "shop/prices.py").unlink()
    write(root, {"shop/tax.py": "def vat(): ...\n"})
    changed, affected, tests = impact(root)
    assert changed == {
        "shop/basket.py::": "renamed from shop/cart.py",
        **dict.fromkeys(["shop/prices.py::", "shop/prices.py::price_of", "shop/prices.py::rates"], "deleted"),
        **dict.fromkeys(["shop/tax.py::", "shop/tax.py::vat"], "added"),
    }
    assert affected["shop/basket.py::Cart.total"] == "used price_of, which is gone"
    assert affected["tests/test_shop.py::"].endswith("which is now shop/basket.py")
    assert tests.keys() == {"tests/test_shop.py::test_exchange", "tests/test_shop.py::TestBuying.test_pays"}


def test_a_stranded_import_leads_to_the_tests_of_its_file(root, impact):
    (root / "shop/prices.py").rename(root / "shop/costs.py")
    _, affected, tests = impact(root)
    assert affected["shop/cart.py::"] == "imports shop/prices.py, which is now shop/costs.py"
    assert affected["shop/cart.py::Cart.total"] == "used price_of, which is now in shop/costs.py"
    assert tests["tests/test_shop.py::TestBuying.test_pays"].startswith(("calls", "constructs"))


def test_a_name_that_several_modules_have_needs_its_folder(root, impact):
    code = "def any_package(): return '__init__.py'\ndef ours(): return 'shop/__init__.py'\n"
    write(root, {"other/__init__.py": "", "tools/check.py": code})
    assert list(impact(root, "shop/__init__.py")[1]) == ["tools/check.py::ours"]


def test_a_bare_name_is_refused_with_the_way_to_give_it(root, impact):
    with pytest.raises(UserError, match=r"no such revision.*give shop/cart\.py::Cart\.total"):
        impact(root, "total")


def test_a_data_file_leads_to_the_code_that_names_it(root, impact):
    _, affected, tests = impact(root, "data/rates.json")
    assert affected == {"shop/prices.py::rates": "names data/rates.json"}
    assert next(iter(tests)) == "tests/test_shop.py::test_exchange"
    assert impact(root, "other/rates.json")[1:] == [{}, {}]


def test_a_branch_is_compared_with_its_merge_base_below_the_top(tmp_path, impact):
    top = tmp_path / "top"
    commit(top, {f"inner/{path}": text for path, text in SHOP.items()})
    git(top, "branch", "work")
    commit(top, {"inner/shop/cart.py": CART + "def later(): ...\n"})
    git(top, "checkout", "-q", "work")
    commit(top, {"inner/data/rates.json": '{"eur": 2}\n', "outside.py": "x = 1\n"})
    changed, affected, _ = impact(top / "inner", "main")
    assert [name.partition("::")[0] for name in changed] == ["data/rates.json"]
    assert list(affected) == ["shop/prices.py::rates"]
    assert impact(top / "inner", text=True) == "Nothing has changed.\n"


def test_excluded_and_secret_files_stay_out(root, impact):
    commit(root, {".env": "A=1\n", "private/a.py": "def a(): ...\n", "private/b.py": "def b(): ...\n"})
    (root / "private/a.py").unlink()
    write(root, {".env": "A=2\n", "private/b.py": "", "server.key": "new\n"})
    assert impact(root, exclude=("private/",)) == [{}, {}, {}]


def test_a_file_that_no_longer_parses_is_not_taken_for_deleted(root, impact):
    write(root, {"shop/prices.py": PRICES + "def (\n"})
    changed, affected, tests = impact(root)
    assert changed == {"shop/prices.py::": "modified"}
    assert "shop/cart.py::" in affected and tests


def test_without_a_commit_everything_is_added(tmp_path, impact):
    write(tmp_path / "new", SHOP)
    git(tmp_path / "new", "init", "-q")
    assert set(impact(tmp_path / "new")[0].values()) == {"added"}


def test_paths_and_definitions_need_no_git(root, impact, monkeypatch):
    shutil.rmtree(root / ".git")
    monkeypatch.chdir(root / "shop")
    changed, affected, _ = impact(root, "cart.py::total")
    assert (list(changed), list(affected)) == (["shop/cart.py::Cart.total"], ["shop/cart.py::checkout"])
    assert impact(root, "cart.py:9")[0] == changed
    assert "shop/cart.py::Cart.total" in impact(root, "shop/prices.py")[1]
    assert len(impact(root, ".")[0]) == 3
    with pytest.raises(UserError, match="in no git repository"):
        impact(root)


@pytest.mark.parametrize(
    ("subject", "message"),
    [
        ("nowhere", r"git knows no such revision\.$"),
        ("v1...HEAD", "git knows no revision v1"),
        ("shop/cart.py:99", "has no line 99"),
        ("shop/carts.py", "Did you mean 'shop/cart.py'"),
        ("shop/cart.py::Cart.totl", "Did you mean 'Cart.total'"),
    ],
)
def test_a_wrong_subject_gets_a_clear_error(root, impact, subject, message):
    with pytest.raises(UserError, match=message):
        impact(root, subject)


def test_the_command_itself(root, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user-cache"))
    assert main(["impact", "--json", "shop/prices.py::rates", "-C", str(root)]) == 0
    test = json.loads(capsys.readouterr().out)["tests"][0]
    assert (test["name"], test["line"], test["reason"]) == ("test_exchange", 10, "calls rates")
    assert git(root, "status", "--porcelain", "--ignored") == ""
