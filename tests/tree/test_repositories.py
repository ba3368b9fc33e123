"""In a repository git says what is ignored, and its failure publishes nothing more."""

import os

import pytest
from helpers import commit, git, write

from sphinx_autokw.settings import Settings, UserError
from sphinx_autokw.tree import git as safe
from sphinx_autokw.tree.changes import changes_since
from sphinx_autokw.tree.discover import discover


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return repository(tmp_path / "repo", {"a.py": "", "lib/b.py": ""})


def repository(folder, files):
    folder.mkdir(parents=True)
    git(folder, "init", "-q")
    commit(folder, files)
    return folder


def found(root, warn=pytest.fail):
    return " ".join(path for path in discover(Settings(root), [], warn) if "/.git" not in f"/{path}")


def test_tracked_files_stay_and_untracked_ones_follow_every_rule(root, tmp_path):
    write(tmp_path / "home", {".gitconfig": b"# caf\xe9\n[include]\npath = more\n", "mine": "*.tmp"})
    write(tmp_path / "home", {"more": "[core]\nexcludesFile = ~/mine ; why\nignorecase = true\n"})
    write(root, {".gitignore": "lib/\n*.log\nn[[:digit:]]", ".git/info/exclude": "local"})
    write(root, dict.fromkeys(["lib/c.py", "A.LOG", "n1", "local", "x.tmp", "new.py"], ""))
    assert found(root) == "a.py lib/b.py new.py"


def test_a_worktree_a_submodule_and_a_nested_repository_have_their_own_rules(root, tmp_path):
    other = repository(tmp_path / "other", {"s.py": ""})
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", str(other), "sub")
    git(root, "worktree", "add", "-q", str(tmp_path / "tree"))
    repository(root / "nested", {"n.py": ""})
    repository(root / "hidden", {"h.py": ""})
    write(root, {".git/info/exclude": "hidden\n*.log", ".git/modules/sub/info/exclude": "mine"})
    write(root, {"nested/.git/info/exclude": "mine", "nested/mine": "", "sub/mine": "", "../tree/a.log": ""})
    assert found(root) == "a.py lib/b.py nested/n.py sub/s.py"
    assert found(tmp_path / "tree") == "a.py lib/b.py"


def test_a_root_below_the_top_and_one_that_is_ignored(root):
    write(root, {".gitignore": "/lib/c.py\nvendor/\ndata/*", "vendor/.gitignore": "*.log"})
    write(root, dict.fromkeys(["lib/c.py", "lib/d.py", "vendor/v.py", "vendor/v.log", "data/x"], ""))
    assert (found(root / "lib"), found(root / "vendor"), found(root / "data")) == ("b.py d.py", "v.py", "")


@pytest.mark.parametrize("fault", ["missing", "refusing"])
def test_when_git_fails_no_more_is_published(root, tmp_path, monkeypatch, fault):
    git(root, "config", "core.ignorecase", "true")
    git(root, "config", "include.path", "more")
    git(root, "worktree", "add", "-q", str(tmp_path / "tree"))
    write(root, {".git/info/exclude": "local", "../tree/.gitignore": "*.log\nn[[:digit:]]"})
    write(tmp_path / "tree", dict.fromkeys(["local", "A.LOG", "n1", "new.py"], ""))
    if fault == "missing":
        monkeypatch.setenv("PATH", str(tmp_path))
    else:
        monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    warnings = []
    assert found(tmp_path / "tree", warnings.append) == "a.py lib/b.py new.py"
    assert len(warnings) == 1
    write(root, {".git/more": "[core]\nexcludesfile = elsewhere"})
    with pytest.raises(UserError, match="excludesFile"):
        found(tmp_path / "tree")


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
def test_the_repository_cannot_make_git_run_a_program(root, tmp_path):
    script = tmp_path / "script"
    script.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    script.chmod(0o755)
    for name in ("core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean", "filter.x.process"):
        git(root, "config", name, str(script))
    git(root, "config", "filter.x.required", "true")
    write(root, {".gitattributes": "* diff=x filter=x", "a.py": "changed = 1\n"})
    assert found(root) == "a.py lib/b.py"
    assert changes_since(Settings(root), "HEAD").paths == [".gitattributes", "a.py"]
    assert b"lib/b.py" in safe.git(root, "log", "-p")
    assert not (tmp_path / "ran").exists()
