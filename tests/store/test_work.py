"""An edit costs what it changes. These count the results that are made, not the time."""

from collections import defaultdict

import pytest
from helpers import commit, open_tree, write
from mixed import MIXED

from sphinx_autokw.reports.cataloguing import catalog_of
from sphinx_autokw.scan import workers
from sphinx_autokw.store.snapshot import Snapshot

TREE = {
    "lib/__init__.py": "from .money import *\n",
    "lib/money.py": "def cents(amount):\n    return amount\n\ndef round_up(amount):\n    return amount\n",
    "lib/cart.py": "from lib import cents\nclass Cart:\n    def total(self):\n        return cents(1)\n",
    "lib/later.py": "from lib import money\ndef convert():\n    return money.euros()\n",
    "lib/other.py": "def idle(): ...\n",
    "tests/test_cart.py": "from lib.cart import Cart\ndef test_total():\n    assert Cart().total()\n",
    "lib/web.py": "from flask import Flask\napp = Flask('a')\n@app.get('/pay')\ndef pay():\n    return 1\n",
    "tests/test_web.py": "def test_pay(client):\n    client.get('/pay')\n",
    "native/a.h": "int twice(int n);\n",
    "native/a.c": '#include "a.h"\nint twice(int n) { return n * 2; }\n',
    "README.md": "# Money\n\nSee `lib.money.cents`.\n",
} | {path: text for path, text in MIXED.items() if path.endswith((".ts", ".go", "go.mod", ".java"))}
MONEY = TREE["lib/money.py"]


@pytest.fixture
def made_after(tmp_path, monkeypatch):
    """Builds all pages, edits, and asks again in a new process's way. By function: what it made again."""

    def edit(files, ask=lambda project: catalog_of(project.refresh())):
        project = open_tree(tmp_path, TREE)
        with project.asking():
            catalog_of(project.refresh())
            project.show("Cart.total")
        made, make = defaultdict(list), Snapshot._make

        def noting(self, function, arguments, node):
            made[function.function.__name__].append(" ".join(arguments))
            return make(self, function, arguments, node)

        monkeypatch.setattr(Snapshot, "_make", noting)
        ask(open_tree(tmp_path, files))
        return {name: sorted(arguments) for name, arguments in made.items()}

    return edit


def test_nothing_is_made_where_nothing_has_changed(made_after):
    assert made_after({}) == {}


@pytest.mark.parametrize(
    ("files", "linked"),
    [
        ({"lib/money.py": MONEY.replace("return amount", "return round_up(amount) + 1", 1)}, []),
        ({"lib/money.py": "# Money.\n" + MONEY}, []),
        ({"lib/money.py": MONEY + "def unused(): ...\n"}, ["lib/__init__.py"]),
        ({"lib/money.py": MONEY + "def _unused(): ...\n"}, ["lib/__init__.py"]),
        # A look-up that found nothing counts as a read.
        ({"lib/money.py": MONEY + "def euros(): ...\n"}, ["lib/__init__.py", "lib/later.py"]),
        ({"native/a.c": TREE["native/a.c"].replace("n * 2", "n + n")}, []),
        ({"lib/web.py": "#\n" + TREE["lib/web.py"].replace("return 1", "return len('')")}, []),
        ({"lib/web.py": TREE["lib/web.py"].replace("/pay", "/buy")}, ["tests/test_web.py"]),
        ({"lib/new.py": "def fresh(): ...\n"}, []),
        ({"notes.txt": "Words.\n"}, []),
    ],
)
def test_an_edit_links_its_file_and_only_those_whose_look_ups_it_changes(made_after, files, linked):
    assert made_after(files)["links_of"] == sorted([*files, *linked])


def test_moved_lines_rank_no_test_again(made_after):
    made = made_after({"lib/money.py": "#\n" + MONEY})
    assert made["call_reports"] == ["lib/money.py"]
    assert "tests_by_goal" not in made


def test_an_edit_makes_only_its_own_findings_for_the_inventories(made_after):
    made = made_after({"lib/money.py": "# TODO: tax\n" + MONEY})
    assert made["_findings"] == ["", "lib/money.py"]
    assert made["_inventory"] == ["todos", "untested"]


def test_show_makes_one_entry_and_no_page(made_after):
    made = made_after({"lib/money.py": "#\n" + MONEY}, lambda project: project.show("cents"))
    assert made["_definition_entry"] == ["lib/money.py 0 source"]
    assert made.keys().isdisjoint(["_file_entry", "lean_report", "call_reports", "folder_report"])


def test_an_entry_that_an_edit_does_not_touch_is_not_made_again(made_after):
    made = made_after({"lib/other.py": "def idle(): print()\n"}, lambda project: project.show("Cart.total"))
    assert made["links_of"] == ["lib/other.py"]
    assert "_definition_entry" not in made


def test_a_revision_shares_the_facts_of_equal_files(tmp_path, monkeypatch):
    commit(tmp_path / "tree", TREE)
    write(tmp_path / "tree", {"lib/money.py": "def pence(): ...\n"})
    project = open_tree(tmp_path, {})
    project.refresh()
    scanned, scan = [], workers._scan_here
    monkeypatch.setattr(workers, "_scan_here", lambda name, text: scanned.append(name) or scan(name, text))
    assert [use.path for use in project.at("HEAD").views.uses("lib/money.py")["cents"]][-1] == "lib/cart.py"
    assert scanned == ["money.py"]
