"""A build publishes no more than git shares, and loses none of the user's files."""

import os

import pytest
from helpers import commit, git, write
from sphinx.errors import ConfigError

from sphinx_autokw.cli import site
from sphinx_autokw.settings import Settings, UserError
from sphinx_autokw.tree.discover import discover
from sphinx_autokw.tree.outputs import MANIFEST
from sphinx_autokw.tree.survey import survey

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, sed and tr")


@pytest.fixture
def root(tmp_path):
    commit(tmp_path / "repo", {"a.py": "a = 1\n"})
    return tmp_path / "repo"


def published(root, warn=lambda message: None, publishes=True, **values):
    """By path: the text, or why there is none."""
    files = discover(Settings(root, publishes=publishes, **values), [], warn)
    found = survey(files, 100_000)
    return {
        path: entry.problem.message if entry.problem else found.content(path).decode()
        for path, entry in found.entries.items()
        if ".git" not in path
    }


@posix_only
def test_untracked_files_are_counted_and_left_out(root):
    write(root, {"staged.py": "", "link.txt": ""})
    (root / "link.txt").unlink()
    (root / "link.txt").symlink_to("passwords.txt")
    git(root, "add", "-A")
    write(root, {"passwords.txt": "", "new/dump.sql": ""})
    commit(root / "nested", {"n.py": ""})
    said = []
    assert list(published(root, said.append)) == ["a.py", "staged.py"]
    assert len(said) == 1 and said[0].startswith("3 untracked files are left out (nested/n.py, new/dump.sql")
    assert len(published(root, untracked=True)) == len(published(root, publishes=False)) == 6
    assert list(published(root / "new")) == ["dump.sql"]


def test_a_submodule_publishes_what_it_tracks(root, tmp_path):
    commit(tmp_path / "other", {"s.py": ""})
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", str(tmp_path / "other"), "sub")
    write(root, {"sub/notes.txt": ""})
    assert list(published(root)) == ["a.py", "sub/s.py"]


def test_a_directive_or_a_role_says_to_add_an_untracked_file(shop):
    commit(
        shop.root, {"docs/index.rst": "Home\n====\n\n.. autokw:: shop/new.py\n\n:autokw:file:`shop.new`\n"}
    )
    build = shop.write({"shop/new.py": "classified = 1"}).build(warns=True)
    assert build.warnings.count("add it with `git add shop/new.py`") == 2
    assert "1 untracked file is left out" in build.log
    assert not any(b"classified" in content for content in build.contents().values())
    assert "autokw/files/shop/new.py.html" in shop.build(autokw_untracked="1").contents()


@posix_only
@pytest.mark.parametrize("flag", ["--skip-worktree", "--assume-unchanged"])
def test_hidden_edits_are_not_published(root, flag):
    (root / "same.py").symlink_to("a.py")
    commit(root)
    git(root, "update-index", flag, "a.py")
    write(root, {"a.py": "a = 'mine'\n"})
    assert published(root) == published(root, untracked=True) == dict.fromkeys(["a.py", "same.py"], "a = 1\n")
    assert "mine" in published(root, publishes=False)["a.py"]


@posix_only
def test_a_filtered_file_shows_no_more_than_git_stores(root):
    git(root, "config", "filter.strip.clean", "sed /mine/d")
    git(root, "config", "filter.git-crypt.clean", "tr a-z n-za-m")
    attributes = "*.cfg filter=strip\nvault* filter=git-crypt\n*.csv filter=lfs\n"
    files = dict.fromkeys(["a.cfg", "vault.py", "vault.txt", "a.csv"], "ours\nmine\n")
    commit(root, files | {".gitattributes": attributes})
    write(root, {"new.cfg": "mine"})
    expected = {"a.py": "a = 1\n", "a.cfg": "ours\n", "a.csv": "ours\nmine\n"}
    expected["vault.py"] = "Git stores it encrypted, so nothing of it is shown."
    assert published(root) == published(root, untracked=True) == expected
    assert published(root, publishes=False)["vault.py"] == expected["vault.py"]


@pytest.mark.parametrize("version", ["2", "4"])
def test_without_git_its_index_says_what_is_tracked(root, tmp_path, monkeypatch, version):
    attributes = {
        ".gitattributes": "[attr]secret filter=crypt\n*.txt secret\n",
        "lib/.gitattributes": "b.txt !filter",
    }
    commit(
        root, dict.fromkeys(["lib/a.txt", "lib/b.txt", "lib/c.cfg", f"lib/{'d' * 200}", "z"], "") | attributes
    )
    git(root, "update-index", "--skip-worktree", "lib/c.cfg")
    git(root, "update-index", "--index-version", version)
    write(root, {"lib/passwords": ""})
    monkeypatch.setenv("PATH", str(tmp_path))
    assert list(published(root)) == ["a.py", "lib/b.txt", f"lib/{'d' * 200}", "z"]
    assert list(published(root / "lib")) == ["b.txt", "d" * 200]
    write(root, {".git/index": "damaged"})
    with pytest.raises(UserError, match="Only git can tell which files it tracks"):
        published(root)


def test_the_users_files_beside_a_site_stay_in_the_map(root):
    commit(root, {"docs/guide.md": "# Guide", "docs/about.html": "<p>Us"})
    for _ in range(2):
        assert site.main([str(root), "-q", "-j1", "-o", str(root / "docs")]) == 0
        assert (root / "docs/autokw/files/docs/guide.md.html").exists()
        commit(root)
        for publishes in (True, False):
            assert list(published(root, publishes=publishes)) == ["a.py", "docs/about.html", "docs/guide.md"]


@pytest.mark.parametrize("manifest", ["kept", "lost"])
def test_a_copy_of_a_markdown_page_is_not_ours(shop, manifest):
    build = shop.build("autokw-markdown")
    page = build.contents()["shop/prices.py_docs.md"]
    copies = {"handbook/guide.md": b"Mine.\n" + page, "v1.0/index.md": build.contents()["index.md"]}
    copies["v1.0/shop/prices.py_docs.md"] = page
    write(build.out, copies)
    if manifest == "lost":
        write(build.out, {MANIFEST: "{}"})
    (shop.root / "shop/prices.py").unlink()
    assert shop.build("autokw-markdown").contents() == shop.build_clean("autokw-markdown").contents() | copies
    write(build.out, {"shop/tax.py_docs.md": b"Mine.\n" + page})
    with pytest.raises(ConfigError, match="did not write it"):
        shop.write({"shop/tax.py": ""}).build("autokw-markdown")
