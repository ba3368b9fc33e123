"""`autokw show` and `outline`, and what all the questions share."""

import json
import subprocess
import sys
import time

import pytest
from helpers import SHOP, commit, open_tree, write

from sphinx_autokw.cli.ask import main

TREE = SHOP | {
    "shop/gift.py": '''
        from .cart import Cart


        class GiftCart(Cart):
            """Wraps \x1b[31meverything."""

            def wrap(self, paper: str = "red") -> None:
                self.total([])


        class Order:
            def total(self): ...
        ''',
    "shop/prices.pyi": "def price_of(item: str) -> int: ...\n",
    "native/bell.h": "namespace till {\nstruct Bell { void ring(); };\n}\n",
    "native/bell.cpp": '#include "bell.h"\nvoid till::Bell::ring() {}\n',
    "bin/deploy": "#!/usr/bin/env python3\ndef deploy(): ...\n",
}
COMMAND = [sys.executable, "-c", "import sys; from sphinx_autokw.cli.ask import main; sys.exit(main())"]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("asked").resolve()
    commit(folder, TREE)
    return folder


@pytest.fixture
def ask(root, capsys, monkeypatch):
    monkeypatch.chdir(root)

    def run(*arguments, status=0):
        assert main(arguments) == status
        printed = capsys.readouterr()
        if "--json" in arguments and not status:
            return json.loads(printed.out)
        return printed.err if status else printed.out

    return run


@pytest.mark.parametrize(
    ("subject", "path", "name"),
    [
        ("Cart", "shop/cart.py", "Cart"),
        ("Cart.total", "shop/cart.py", "Cart.total"),
        ("shop.cart.Cart.total", "shop/cart.py", "Cart.total"),
        ("shop.Cart.total", "shop/cart.py", "Cart.total"),
        ("GiftCart.total", "shop/cart.py", "Cart.total"),
        ("price_of()", "shop/prices.py", "price_of"),
        ("shop/cart.py::total", "shop/cart.py", "Cart.total"),
        ("./shop/cart.py:17", "shop/cart.py", "Cart.total"),
        ("shop/cart.py:2", "shop/cart.py", None),
        ("shop.cart", "shop/cart.py", None),
        ("gift.py", "shop/gift.py", None),
        ("Bell::ring", "native/bell.cpp", "till::Bell::ring"),
        ("deploy()", "bin/deploy", "deploy"),
    ],
)
def test_show_finds_what_is_meant(ask, subject, path, name):
    entry = ask("show", subject, "--json")
    assert (entry["path"], entry.get("name")) == (path, name)


def test_a_definitions_record(ask):
    entry = ask("show", "--json", "Cart.total")
    assert entry["signature"] == "total(self, items)"
    assert {"path": "shop/gift.py", "line": 8, "role": "call", "owner": "GiftCart.wrap"}.items() <= entry[
        "used_by"
    ][0].items()
    assert [call["name"] for call in entry["calls"]] == ["price_of"]
    assert entry["tests"][0]["name"] == "test_total"
    cls = ask("show", "GiftCart", "--json")
    assert (cls["bases"], [each["name"] for each in cls["members"]]) == (["Cart"], ["GiftCart.wrap"])


def test_the_text_gives_places_and_no_control_character(ask):
    text = ask("show", "Cart.total")
    assert text.startswith("shop/cart.py:14  method Cart.total(self, items)\n")
    assert "  shop/gift.py:8  call in GiftCart.wrap\n" in text
    assert "  shop/prices.py:4  price_of\n" in text
    assert "pytest tests/test_cart.py" in text
    assert "\x1b" not in ask("show", "GiftCart") + ask("outline")
    assert "Imported by (2):\n  shop/__init__.py:2\n" in ask("show", "shop/cart.py")


def test_the_text_leaves_out_what_goes_without_saying(ask):
    assert "No use was found" not in ask("show", "test_total")
    assert "  shop/gift.py:4  base in GiftCart\n" in ask("show", "Cart")


@pytest.mark.parametrize(
    ("subject", "told"),
    [
        ("total", ["shop/cart.py:14  Cart.total", "shop/gift.py:12  Order.total"]),
        ("GiftCrat", ["shop/gift.py:4  GiftCart"]),
        ("shop/cart.py:900", ["has no line 900"]),
        ("native", ["is a folder"]),
        ("." * 5000, ["no definition or file"]),
    ],
    ids=["ambiguous", "misspelt", "line", "folder", "long"],
)
def test_show_refuses_with_the_nearest(ask, subject, told):
    message = ask("show", subject, status=1)
    assert [each for each in told if each not in message] == []


def test_a_path_is_read_from_the_current_folder(ask, root, monkeypatch):
    monkeypatch.chdir(root / "shop")
    assert ask("show", "cart.py:14", "--json")["name"] == "Cart.total"
    assert {row["path"] for row in ask("outline", "gift.py", "--json")} == {"shop/gift.py"}


def test_the_outline_keeps_to_its_budget_and_leads_with_the_core(ask):
    small, whole = ask("outline", "--tokens", "60"), ask("outline")
    assert len(small) <= 60 * 4
    assert small.startswith("shop/cart.py:7 class Cart  # A basket of items.")
    assert "more definitions" in small
    assert "more definitions" not in whole
    assert '  :7 wrap(self, paper: str = "red") -> None\n' in whole
    assert "Did you mean 'shop'" in ask("outline", "shp", status=2)


def test_settings_apply(ask):
    assert "no definition or file" in ask("show", "GiftCart", "-D", "autokw_exclude=shop/gift.py", status=1)
    assert "is not a setting" in ask("show", "Cart", "-D", "autokw_exclued=x", status=2)


@pytest.mark.parametrize(
    "question", ["find cart", "show Cart", "outline", "path wrap Cart.total", "impact shop/cart.py"]
)
def test_no_question_imports_sphinx_or_writes_in_the_tree(root, question):
    script = "import sys; from sphinx_autokw.cli.ask import main; main(); print(*sys.modules)"
    before = sorted(root.rglob("*"))
    run = subprocess.run([sys.executable, "-c", script, *question.split()], cwd=root, capture_output=True)
    assert b"shop/cart.py:" in run.stdout
    assert not {b"sphinx", b"docutils"} & set(run.stdout.split())
    assert sorted(root.rglob("*")) == before


def test_rival_and_killed_commands_leave_a_sound_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    write(tmp_path / "tree", SHOP)
    command = [*COMMAND, "show", "Cart", "-C", tmp_path / "tree"]
    killed, *rivals = (subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3))
    while killed.poll() is None and not any((tmp_path / "cache").rglob("*.msgpack")):
        time.sleep(0.01)
    killed.kill()
    killed.communicate()
    answers = {rival.communicate()[0] for rival in rivals}
    for file in (tmp_path / "cache").rglob("*.*"):
        file.write_bytes(file.read_bytes()[:-9])
    answers.add(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [answer.splitlines()[0] for answer in answers] == [b"shop/cart.py:7  class Cart"]


def test_a_subclass_in_a_test_is_listed_once(ask, tmp_path):
    write(tmp_path, {"a.py": "class Base: ...", "test_a.py": "import a\nclass Fake(a.Base): ..."})
    assert [heir["name"] for heir in ask("show", "Base", "-C", str(tmp_path), "--json")["heirs"]] == ["Fake"]


def test_known_users_are_shown_in_a_language_whose_own_uses_are_not_followed(ask, tmp_path):
    write(tmp_path, {"fast.pyx": "def spin(): pass", "a.py": "from fast import spin\nspin()"})
    assert "a.py:2" in ask("show", "fast.pyx::spin", "-C", str(tmp_path))


@pytest.mark.parametrize("subject", ["settle", "pay.py::settle", "Till.settle"])
def test_show_says_that_a_names_file_does_not_parse(tmp_path, capsys, subject):
    conflict = "class Till:\n<<<<<<< ours\n    def settle(self): ...\n=======\n>>>>>>> theirs\n"
    write(tmp_path, {"pay.py": conflict, "other.py": "def broken(:\n"})
    assert main(["show", subject, "-C", str(tmp_path)]) == 1
    said = capsys.readouterr().err
    assert "could not be read" in said and "pay.py:2" in said and "other.py" not in said


def chain_of(length):
    classes = (f"class C{n + 1}(C{n}):\n    def run(self): super().run()\n" for n in range(length))
    return {"a.py": "class C0:\n    def run(self): ...\ndef go(c: C0): c.run()\n" + "".join(classes)}


def test_the_work_for_an_entry_grows_with_the_length_of_a_chain_and_no_faster(tmp_path):
    def calls_made(length):
        project, events = open_tree(tmp_path / str(length), chain_of(length)), []
        project.show("go")
        sys.setprofile(lambda frame, event, argument: events.append(event))
        try:
            entry = project.show(f"C{length}.run")
        finally:
            sys.setprofile(None)
        assert [(each.name, each.via) for each in entry.called_via] == [("go", "C0.run")]
        return len(events)

    assert calls_made(160) < 2.3 * calls_made(80)


def test_a_file_with_a_very_long_chain_is_refused_and_its_definitions_are_not(tmp_path, capsys):
    write(tmp_path, chain_of(320))
    assert main(["show", "a.py", "-C", str(tmp_path)]) == 1
    assert "50,000 ancestors" in capsys.readouterr().err
    assert main(["show", "C320.run", "-C", str(tmp_path)]) == 0
