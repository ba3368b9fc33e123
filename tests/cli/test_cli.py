"""The `sphinx-autokw` command."""

import errno
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import SHOP, Build, differing, write
from links import broken_links

from sphinx_autokw.cli.site import main


@pytest.fixture
def root(tmp_path, monkeypatch):
    write(tmp_path / "repo", SHOP)
    monkeypatch.chdir(tmp_path / "repo")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "repo"


@pytest.fixture
def run(root, capsys):
    def run(*arguments):
        try:
            status = main(["-j1", *arguments])
        except SystemExit as stop:
            status = stop.code
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run


def test_it_maps_the_current_folder_and_writes_only_a_site_to_deploy(run, root):
    before = set(root.rglob("*"))
    done = subprocess.run([sys.executable, "-P", "-m", "sphinx_autokw.cli"], capture_output=True, text=True)
    out = root / "autokw-site"
    assert (done.returncode, done.stderr) == (0, "")
    assert all(file.is_relative_to(out) for file in set(root.rglob("*")) - before)
    assert "url=autokw/index.html" in (out / "index.html").read_text()
    assert broken_links(out) == []
    assert "scanning" in done.stdout
    assert "scanning" not in run("-D", "autokw_sections=overview").stdout
    output = Build(out).contents()
    assert [name for name in sorted(output) if name[0] == "."] == [
        ".autokw-manifest",
        ".buildinfo",
        ".nojekyll",
    ]
    assert not [name for name, data in output.items() if b"len(item)" in data or bytes(root) in data]
    assert not (out / "autokw/files/autokw-site").exists()


def test_a_theme_and_settings_that_add_up(run, root):
    excluded = ["-D", "autokw_exclude=./prices.py", "-D", "autokw_exclude=__init__.py"]
    assert run("shop", "-o", "out", "--theme", "furo", *excluded, "-W").returncode == 0
    assert "furo" in (root / "out/autokw/files/cart.py.html").read_text("utf-8")
    assert [file.name for file in root.glob("out/autokw/files/*")] == ["cart.py.html"]


def test_theme_options_without_a_theme_are_alabasters(run, root):
    assert run("shop", "-o", "out", "-D", "html_theme_options.description=Fresh daily", "-W").returncode == 0
    assert "Fresh daily" in (root / "out/autokw/index.html").read_text("utf-8")


def test_sites_stay_right_when_the_cache_is_shared_deleted_or_unwritable(run, root, tmp_path):
    one, two = Build(tmp_path / "one"), Build(tmp_path / "two")
    assert run("-o", "../one").returncode == 0
    (root / "shop/prices.py").rename(root / "shop/costs.py")
    assert "scanning" in run("-o", "../two").stdout and "scanning" not in run("-o", "../one").stdout
    assert differing(one, two) == []
    (root / "README.md").unlink()
    shutil.rmtree(tmp_path / "cache")
    assert run("-o", "../one").returncode == 0
    shutil.rmtree(tmp_path / "cache")
    shutil.rmtree(two.out)
    (tmp_path / "cache").touch()
    assert run("-o", "../two", "-W").stdout.count("The cache cannot be written") == 1
    assert differing(one, two) == []


@pytest.mark.parametrize("book", ["latex", "epub"])
def test_a_book_stays_beside_other_editions_until_it_shows_an_excluded_file(run, root, book):
    def has_book(*arguments):
        assert run("shop", "-o", "out", *arguments).returncode == 0
        return any(root.glob("out/shop.*"))

    assert has_book("-b", book) and has_book("-b", "autokw-json")
    assert not has_book("-b", "autokw-json", "-D", "autokw_exclude=prices.py")


def test_a_site_of_the_first_release_loses_its_doctrees(run, root):
    manifest = {"digests": {}, "files": {"autokw/files/gone.py": "autokw/files/gone.py.html"}, "lookup": "0"}
    old = {".autokw-manifest": json.dumps(manifest), "autokw/files/gone.py.html": "", "search.html": "old"}
    old |= {"_static/alabaster.css": "/* -- page layout -- */", "_static/custom.css": "a { color: red }"}
    write(root / "out", old | {".doctrees/source/autokw/index.autokw": "", ".buildinfo": ""})
    assert run("-o", "out").returncode == 0
    assert not (root / "out/.doctrees").exists() and not (root / "out/autokw/files/gone.py.html").exists()
    assert not (root / "out/_static/alabaster.css").exists() and (root / "out/_static/custom.css").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing"], "missing is not a folder"),
        (["-o", "."], "holds the tree"),
        (["-D", "autokw_book"], "name=value"),
        (["-D", "autokw_exclude=../up"], "would match nothing"),
        (["--theme", "fruo", "-o", "shop"], "fruo"),
        (["-b", "hmtl", "-o", "shop"], "hmtl"),
        (["-o", "README.md"], "cannot write"),
        (["-o", "README.md/site"], "cannot write"),
    ],
)
def test_a_mistake_gets_a_message_and_leaves_nothing_behind(run, root, arguments, words):
    done = run(*arguments)
    assert done.returncode == 2 and words in done.stderr
    assert Build(root).contents().keys() == SHOP.keys()


def test_a_full_disk_gets_a_message(run, root, monkeypatch):
    def fill_up(file, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        done = run("-b", "autokw-markdown")
    assert done.returncode == 2 and "No space left" in done.stderr
    assert run("-b", "autokw-markdown").returncode == 0


def test_a_page_that_cannot_be_written_fails_the_command(run, root):
    assert run("-o", "out").returncode == 0
    page = root / "out/autokw/files/shop/cart.py.html"
    page.unlink()
    page.mkdir()
    write(root, {"shop/cart.py": "changed = 1"})
    done = run("-o", "out")
    assert done.returncode == 2 and "could not be written" in done.stderr and "Open" not in done.stdout


@pytest.mark.parametrize("name", ["index.html", "search.html", "_static/logo.svg"])
def test_it_does_not_write_over_a_users_file(run, root, name):
    write(root, {f"docs/{name}": "mine"})
    if name == "search.html":
        assert run("-o", "docs", "-b", "autokw-markdown").returncode == 0
        assert list(root.glob("docs/docs/search*"))
    assert f"{name.partition('/')[0]} would be overwritten" in run("-o", "docs").stderr
    assert (root / "docs" / name).read_text() == "mine"
