"""A commit is read as a tree, and compared with the working tree."""

import hashlib
import os
import shutil
import tracemalloc
from collections import namedtuple

import pytest
from helpers import commit, git, write

from sphinx_autokw.settings import Settings, UserError
from sphinx_autokw.tree import objects
from sphinx_autokw.tree.changes import changes_between, changes_since
from sphinx_autokw.tree.discover import discover
from sphinx_autokw.tree.outputs import MANIFEST, SIGNATURE
from sphinx_autokw.tree.revision import UnknownRevision, merge_base, resolve, survey_revision
from sphinx_autokw.tree.survey import survey

Compared = namedtuple("Compared", "base paths before unseen")

LOCAL_CLONES = ("-c", "protocol.file.allow=always")


class Store(dict):
    put = dict.__setitem__


@pytest.fixture
def root(tmp_path):
    commit(tmp_path / "repo", {"a.py": "a = 1\n", "lib/b.py": "b = 1\n"})
    return tmp_path / "repo"


@pytest.fixture
def submodule(root, tmp_path):
    commit(tmp_path / "other", {"s.py": "s = 1\n"})
    git(root, *LOCAL_CLONES, "submodule", "add", "-q", str(tmp_path / "other"), "sub")
    commit(root)
    return root / "sub"


def since(root, revision="HEAD"):
    return with_contents(root, changes_since(Settings(root), revision))


def with_contents(root, changes):
    """Also what the files that differ held at the base."""
    old = survey_revision(Settings(root), changes.base)
    before = {path: old.content(path) for path in changes.paths if path in old.entries}
    return Compared(changes.base, changes.paths, before, changes.unseen)


def touch(file):
    os.utime(file, (1e9, 1e9))


def clone(root, *options):
    git(root, "config", "uploadpack.allowFilter", "true")
    git(root, "config", "uploadpack.allowAnySHA1InWant", "true")
    git(root.parent, "clone", "-q", *options, root.as_uri(), "clone")
    return root.parent / "clone"


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_commit_has_the_entries_of_its_checkout(root, submodule):
    hidden = [".env", "private/p.py", "env/pyvenv.cfg", "env/x.py", "node_modules/m.js", "site/index.html"]
    write(root, dict.fromkeys(hidden, "") | {"out.md": SIGNATURE, "site/own.md": "Mine", "a\tb.txt": "tab"})
    write(
        root, {f"site/{MANIFEST}": '{"digests":{}}', "big.txt": "x" * 300, "a.bin": b"\0\1", "w.py": b"w\r\n"}
    )
    write(root, {"token.py": f"t = 'ghp_{'aB3' * 12}'\n"})
    for name, target in {
        "lib/same.py": "../a.py",
        "secret.txt": ".env",
        "out.py": "../x",
        "me": "me",
    }.items():
        (root / name).symlink_to(target)
    commit(root)
    settings = Settings(root, exclude=("private",), max_file_size=200)
    stored, on_disk = survey_revision(settings, resolve(root, "HEAD")), survey(discover(settings, []), 200)
    assert list(stored.entries.items()) == list(on_disk.entries.items())
    assert {"lib/same.py", "sub/s.py", "site/own.md", r"a\tb.txt"} < stored.entries.keys()
    assert all(stored.content(path) == on_disk.content(path) for path in stored.entries)
    assert stored.content("token.py") == b"t = 'REDACTED'\n"


def test_an_old_commit_under_a_root_below_the_top(root):
    commit(root, {"lib/b.py": "b = 2\n", "lib/c.py": ""})
    old = survey_revision(Settings(root / "lib"), resolve(root, "HEAD~"))
    assert {path: old.content(path) for path in old.entries} == {"b.py": b"b = 1\n"}
    write(root, {"a.py": "", "lib/c.py": "c = 1"})
    assert since(root / "lib", "HEAD~")[1:] == (["b.py", "c.py"], {"b.py": b"b = 1\n"}, ())


def test_each_blob_is_read_once_and_through_one_process(root, monkeypatch):
    commit(root, {"a.py": "a = 2\n"})
    store, read, started = Store(), [], []
    real_read, real_start = objects.BlobReader.read, objects.start_git
    monkeypatch.setattr(objects.BlobReader, "read", lambda *given: read.append(given) or real_read(*given))
    monkeypatch.setattr(objects, "start_git", lambda *given: started.append(given) or real_start(*given))
    for revision, total in (("HEAD", (2, 1)), ("HEAD~", (3, 2)), ("HEAD", (3, 2))):
        survey_revision(Settings(root), resolve(root, revision), store)
        assert (len(read), len(started)) == total


def test_a_revision_that_is_missing_says_how_to_get_it(root):
    git(root, "branch", "old")
    commit(root, {"a.py": ""})
    shallow = clone(root, "--depth=1", "--no-single-branch")
    for folder, revision, advice in ((root, "--all", "revision$"), (shallow, "HEAD~", "--unshallow")):
        with pytest.raises(UnknownRevision, match=advice):
            resolve(folder, revision)
    with pytest.raises(UserError, match=r"shallow clone\. Run `git fetch --unshallow`"):
        merge_base(shallow, "origin/old", "HEAD")


@pytest.mark.parametrize("lacking", ["blob:none", "tree:0"])
def test_a_partial_clone_names_the_command_that_fetches_what_it_lacks(root, lacking, monkeypatch):
    monkeypatch.delenv("GIT_NO_LAZY_FETCH", raising=False)
    commit(root, {"a.py": "a = 2\n"})
    partial = clone(root, f"--filter={lacking}")
    touch(partial / "a.py")
    assert since(partial).paths == []
    with pytest.raises(UserError, match="partial clone") as error:
        since(partial, "HEAD~")
    git(partial, *str(error.value).split("`")[1].split()[1:])
    assert since(partial, "HEAD~").before == {"a.py": b"a = 1\n"}


def test_an_edit_in_a_submodule_and_a_moved_pointer_are_changes(root, submodule):
    expected = (["sub/new.py", "sub/s.py"], {"sub/s.py": b"s = 1\n"}, ())
    assert since(root).paths == []
    write(submodule, {"s.py": "s = 2\n", "new.py": ""})
    assert since(root)[1:] == expected
    commit(submodule)
    assert since(root)[1:] == expected
    commit(root)
    assert (
        with_contents(root, changes_between(Settings(root), resolve(root, "HEAD~"), resolve(root, "HEAD")))[
            1:
        ]
        == expected
    )
    shutil.rmtree(submodule)
    submodule.mkdir()
    assert since(root)[1:] == ([], {}, ())
    assert since(root, "HEAD~").paths == [] and since(root, "HEAD~").unseen[0].endswith(": sub.")


def test_a_file_outside_a_sparse_checkout_is_not_deleted(root):
    commit(root, {"lib/b.py": "b = 2\n"})
    git(root, "sparse-checkout", "set", "/a.py", "--no-cone")
    assert not (root / "lib").exists() and since(root)[1:] == ([], {}, ())
    assert since(root, "HEAD~")[1:] == (
        [],
        {},
        ("Changed outside the sparse checkout, and so not read: lib/b.py.",),
    )


@pytest.mark.skipif(os.name != "posix", reason="needs tr")
def test_a_touched_file_under_a_filter_is_not_modified(root):
    git(root, "config", "filter.upper.clean", "tr a-z A-Z")
    commit(root, {".gitattributes": "c.py filter=upper\n", "c.py": "c = 1\n"})
    touch(root / "c.py")
    assert since(root).paths == [] and since(root).unseen[0].endswith(": c.py.")
    write(root, {"c.py": "c = 10\n"})
    assert since(root)[1:] == (["c.py"], {"c.py": b"C = 1\n"}, ())


def test_a_touched_file_with_converted_line_ends_or_in_lfs_is_not_modified(root):
    oid = hashlib.sha256(b"data").hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize 4\n"
    commit(root, {".gitattributes": "*.py text\n*.dat filter=lfs\n", "w.py": b"w\r\n", "a.dat": pointer})
    git(root, "config", "filter.lfs.required", "true")
    write(root, {"a.dat": "data"})
    touch(root / "w.py")
    assert since(root)[1:] == ([], {}, ())
    write(root, {"a.dat": "date"})
    assert since(root).paths == ["a.dat"]


def test_a_large_file_is_never_loaded(root):
    commit(root, {"big.bin": bytes(8_000_000)})
    write(root, {"big.bin": b"\1" + bytes(7_999_999)})
    tracemalloc.start()
    changes = since(root)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert changes[1:] == (["big.bin"], {"big.bin": None}, ()) and peak < 2_000_000
