"""The `sphinx-autokw` command."""

import subprocess
import sys

import pytest
from helpers import SHOP, write
from links import broken_links


@pytest.fixture
def run(tmp_path):
    write(tmp_path, SHOP)

    def run(*arguments):
        command = [sys.executable, "-P", "-m", "sphinx_autokw.cli", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_it_maps_the_current_folder_and_writes_only_its_output(run, tmp_path):
    before = set(tmp_path.rglob("*"))
    done, out = run(), tmp_path / "autokw-site"
    assert (done.returncode, done.stderr) == (0, "")
    assert all(file.is_relative_to(out) for file in set(tmp_path.rglob("*")) - before)
    assert "url=autokw/index.html" in (out / "index.html").read_text()
    assert broken_links(out) == []
    assert "scanning" in done.stdout and "scanning" not in run().stdout
    assert not (out / "autokw/files/autokw-site").exists()


def test_a_theme_and_a_setting(run, tmp_path):
    assert run("shop", "-o", "out", "--theme", "furo", "-D", "autokw_exclude=prices.py", "-W").returncode == 0
    assert "furo" in (tmp_path / "out/autokw/files/cart.py.html").read_text("utf-8")
    assert not (tmp_path / "out/autokw/files/prices.py.html").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing"], "missing is not a folder"),
        (["-o", "."], "holds the tree"),
        (["-D", "autokw_book"], "name=value"),
        (["--theme", "fruo"], "fruo"),
        (["-b", "hmtl"], "hmtl"),
        (["-o", "README.md"], "cannot write"),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(run, arguments, words):
    done = run(*arguments)
    assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr


def test_it_does_not_write_over_another_site(run, tmp_path):
    write(tmp_path, {"site/index.html": "mine"})
    assert "index.html would be overwritten" in run("-o", "site").stderr
    assert (tmp_path / "site/index.html").read_text() == "mine"
