"""What the log says of each file, and what the pages make of it."""

import pytest
from helpers import commit, git, index_tree, text_of

from sphinx_autokw.model.markup import plain
from sphinx_autokw.project import Project
from sphinx_autokw.reports.pages import Reports
from sphinx_autokw.settings import Settings
from sphinx_autokw.tree import history
from sphinx_autokw.tree.history import Partner

BRANCHING = "def price(n):\n" + "".join(f"    if n == {n}:\n        return {n}\n" for n in range(6))


def history_of(folder, **settings):
    return index_tree(folder, {}, **settings).index.history


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Prices change with their table. The file was renamed, and once reformatted with all the rest."""
    folder = tmp_path_factory.mktemp("history")
    root = folder / "tree"
    commit(root, {"old.py": BRANCHING, "table.csv": "0", "still.py": "x = 1\n"}, "2020-01-01")
    commit(root, {"old.py": BRANCHING + "# 1\n", "table.csv": "1"}, "2021-01-01")
    git(root, "mv", "old.py", "prices.py")
    commit(root, day="2024-01-01")
    commit(root, {"prices.py": BRANCHING + "# 2\n", "table.csv": "2", "old.py": "y = 2\n"}, "2024-02-01")
    commit(root, {"prices.py": BRANCHING + "# 3\n"}, "2024-03-01")
    bulk = {f"many/{number}.txt": "" for number in range(history.MAX_FILES_PER_COMMIT)}
    commit(root, bulk | {"table.csv": "3", "still.py": "x = 2\n"}, "2024-04-01")
    return folder


def test_commits_are_counted_across_a_rename_and_from_the_date_of_head(folder):
    prices = history_of(folder).files["prices.py"]
    assert (prices.last_day, prices.commits, prices.recent_commits) == ("2024-03-01", 4, 2)


def test_a_new_file_at_an_old_path_has_none_of_its_past(folder):
    assert history_of(folder).files["old.py"].commits == 1


def test_a_bulk_commit_is_a_last_change_but_is_not_counted(folder):
    still = history_of(folder).files["still.py"]
    assert (still.last_day, still.commits, still.partners) == ("2024-04-01", 1, ())


def test_files_that_change_together_are_related(folder):
    reports = index_tree(folder, {})
    assert reports.index.history.partners("prices.py") == (Partner("table.csv", 3, is_close=True),)
    (relative,) = reports.files["prices.py"].related
    assert (relative.path, plain(relative.reason)) == ("table.csv", "changed with it in at least 3 commits")


def test_an_excluded_file_is_nobodys_partner(folder):
    assert history_of(folder, exclude=("*.csv",)).partners("prices.py") == ()


def test_hotspots_are_complex_and_often_changed(folder, monkeypatch):
    monkeypatch.setattr("sphinx_autokw.reports.inventories.risks.HOTSPOT_COMMITS", 2)
    (row,) = index_tree(folder, {}).pages["inventories/hotspots"].found.rows
    assert (row.target.path, row.number, row.commits) == ("prices.py", 7, 2)


def test_only_the_newest_commits_are_read(folder, monkeypatch):
    monkeypatch.setattr(history, "MAX_COMMITS", 2)
    found = history.read_history(folder / "tree", "HEAD")
    assert (found.files["prices.py"].commits, "old.py" in found.files) == (1, False)


def test_a_root_below_the_top_has_its_own_paths(tmp_path):
    commit(tmp_path, {"tree/a.py": "", "b.py": ""})
    assert list(history_of(tmp_path).files) == ["a.py"]


@pytest.mark.parametrize(
    ("case", "reason"), [("plain", "no git repository"), ("unborn", "no commit yet"), ("shallow", "shallow")]
)
def test_a_tree_without_history_says_why_once(folder, tmp_path, case, reason):
    root = tmp_path / "tree"
    if case == "shallow":
        git(tmp_path, "clone", "-q", "--depth=1", (folder / "tree").as_uri(), root)
    else:
        root.mkdir()
    if case == "unborn":
        git(root, "init", "-q")
    index = Project(Settings(root), tmp_path / "cache", jobs=0).refresh()
    assert "inventories/hotspots" not in Reports(index).pages
    assert index.history is None
    assert reason in index.log.why_none()


def test_the_section_names_nobody_and_a_commit_rewrites_few_pages(shop):
    shop.write({"docs/index.rst": "Home\n====\n\n.. autokw:history:: shop/cart.py\n"})
    commit(shop.root, day="2024-05-06")
    build = shop.build()
    assert "2024-05-06" in text_of(build.file_page("shop/cart.py").find(id="history"))
    assert "2024-05-06" in text_of(build.page("index"))
    assert not [name for name, content in build.contents().items() if b"example.org" in content]
    commit(shop.root, {"README.md": (shop.root / "README.md").read_text().replace("Sells", "Vends")})
    written = shop.build().written
    assert "autokw/files/README.md" in written
    assert "autokw/files/shop/prices.py" not in written


def test_files_that_met_mostly_in_sweeps_are_not_close(tmp_path):
    for number, others in enumerate((0, 9, 9)):
        files = {f"{name}.txt": str(number) for name in ("a", "b", *range(others))}
        commit(tmp_path / "tree", files, f"2024-01-0{number + 1}")
    assert history_of(tmp_path).partners("a.txt")[0] == Partner("b.txt", 3, is_close=False)
