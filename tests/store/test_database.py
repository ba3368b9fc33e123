"""The store's file is shared, damaged, full or given up, and the answers stay right."""

import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from helpers import SHOP, open_tree, write

from sphinx_autokw.project import Project
from sphinx_autokw.settings import Settings
from sphinx_autokw.store import forks
from sphinx_autokw.store.database import Database, Rows
from sphinx_autokw.store.location import user_cache_folder
from sphinx_autokw.store.version import code_version


def answers(project):
    with closing(project):
        return project.show("price_of"), project.show("shop/cart.py"), project.outline()


def stored_bytes(folder):
    """What is on the disk, and what its rows unpack to."""
    with closing(Database(folder, code_version())) as database:
        rows = [database.get(table, row) or b"" for table in Rows for row in database.days(table)]
    return b"".join([*rows, *(file.read_bytes() for file in folder.iterdir())])


def scrambled(content, seed):
    chance, changed = random.Random(seed), bytearray(content)
    for position in chance.sample([at for at, byte in enumerate(content) if byte], 60):
        changed[position] = chance.randrange(256)
    return bytes(changed)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"no database" * 500,
        lambda content: content[: len(content) // 2],
        *(lambda content, seed=seed: scrambled(content, seed) for seed in range(6)),
    ],
)
def test_a_damaged_store_is_rebuilt_in_place(tmp_path, damage):
    expected, file = answers(open_tree(tmp_path, SHOP)), tmp_path / "cache/store.sqlite"
    file.write_bytes(damage(file.read_bytes()))
    identity = file.stat().st_ino
    assert answers(open_tree(tmp_path, {})) == expected
    assert answers(open_tree(tmp_path, {})) == expected
    assert file.stat().st_ino == identity


@pytest.mark.parametrize("table", ["facts", "traces", "results", "records"])
def test_rows_may_vanish_under_an_open_project(tmp_path, table):
    expected = answers(open_tree(tmp_path, SHOP))
    project = open_tree(tmp_path, {})
    project.show("unused")
    with closing(sqlite3.connect(tmp_path / "cache/store.sqlite")) as store, store:
        store.execute(f"DELETE FROM {table}")
    assert answers(project) == expected


def test_a_store_that_cannot_be_made_or_is_full_costs_one_line(tmp_path):
    expected, said = answers(open_tree(tmp_path, SHOP)), []
    write(tmp_path, {"taken": ""})
    assert (
        answers(Project(Settings(tmp_path / "tree"), tmp_path / "taken/a", jobs=0, warn=said.append))
        == expected
    )
    full = Project(Settings(tmp_path / "tree"), tmp_path / "full", jobs=0, warn=said.append)
    full.database.select("PRAGMA max_page_count = 1")
    assert answers(full) == expected
    assert [line.partition(" (")[0] for line in said] == ["The cache cannot be written"] * 2
    assert "full" in said[1]


def test_threads_share_a_project_while_its_files_change(tmp_path):
    project = open_tree(tmp_path, SHOP)

    def ask(number):
        write(tmp_path, {f"draft{number}": f"def made{number}(): ...\n"})
        (tmp_path / f"draft{number}").rename(tmp_path / f"tree/shop/new{number}.py")
        return project.show(f"made{number}").path

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, range(8))) == [f"shop/new{number}.py" for number in range(8)]


def test_commands_with_other_settings_may_run_at_once(tmp_path):
    write(tmp_path, SHOP)
    ask = [sys.executable, "-c", "from sphinx_autokw.cli.ask import main; main()", "show", "Cart.total"]
    commands = [ask, [*ask, "-D", "exclude=tests"]] * 2
    running = [subprocess.Popen(each, cwd=tmp_path, stdout=subprocess.PIPE, text=True) for each in commands]
    printed = [each.communicate()[0] for each in running]
    assert ["test_total" in text for text in printed] == [True, False] * 2
    assert printed[:2] == printed[2:] and "price_of" in printed[1]


def test_a_file_that_leaves_the_tree_leaves_a_sites_store(tmp_path):
    project = open_tree(tmp_path, SHOP | {"shop/plan.py": '"""A confidential takeover."""\n'})
    project.show("shop/plan.py")
    project.close()
    assert b"confidential takeover" in stored_bytes(tmp_path / "cache")
    (tmp_path / "tree/shop/plan.py").unlink()
    answers(open_tree(tmp_path, {}))
    assert b"confidential takeover" not in stored_bytes(tmp_path / "cache")


def test_the_store_of_a_deleted_tree_is_removed_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    home = tmp_path / "home/sphinx-autokw"
    write(home, {"earlier-0123456789ab/files/a.msgpack": "source", "mine/files/notes.txt": "kept"})
    for name in ("gone", "kept"):
        write(tmp_path / name, SHOP)
        answers(Project(Settings(tmp_path / name), jobs=0))
    shutil.rmtree(tmp_path / "gone")
    kept = user_cache_folder(tmp_path / "kept")
    assert sorted(each.name for each in home.iterdir()) == ["CACHEDIR.TAG", kept.name, "mine"]


def test_what_an_earlier_release_cached_is_removed(tmp_path):
    write(tmp_path / "cache", {"files/a.msgpack": "", "stamps.msgpack": "", "search.sqlite": "", "mine": ""})
    answers(open_tree(tmp_path, SHOP))
    assert sorted(each.name for each in (tmp_path / "cache").iterdir()) == ["mine", "store.sqlite"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_forks_share_slow_work_and_one_that_is_killed_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setattr(forks, "WORTH_FORKING_SECONDS", 0)
    monkeypatch.setattr(forks, "may_fork", lambda: True)
    parent, makers, began = os.getpid(), {}, tmp_path / "began"

    def make(node):
        if node == 19 and os.getpid() != parent:
            began.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        # Or else one fork might take all the work before the other starts.
        while node == 1 and not began.exists():
            time.sleep(0.01)
        makers[node] = os.getpid()

    forks.Forks(2, makers, lambda: None).run(range(30), make)
    assert sorted(makers) == list(range(30))
    assert makers[0] == makers[18] == makers[19] == parent != makers[1] == makers[2]
