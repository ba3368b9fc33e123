"""Nothing is lost, and nothing leaks."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import differing, text_of
from sphinx.errors import ConfigError
from sphinx.util.parallel import ParallelTasks

from sphinx_autokw.reports.addresses import page_names


def test_hand_written_files_in_our_folder_are_kept(shop):
    mine = {"docs/autokw/notes.rst": ":orphan:\n\nNotes\n=====\n", "docs/autokw/.gitignore": "mine\n"}
    shop.write(mine).build()
    build = shop.configure(autokw_generate=False).build()
    assert {name: (shop.root / name).read_text() for name in mine} == mine
    assert (build.out / "autokw/notes.html").exists()


@pytest.mark.parametrize("name", ["autokw/index.rst", "autokw/index.autokw", "autokw/files"])
def test_a_clash_is_an_error_that_names_the_file(shop, name):
    with pytest.raises(ConfigError, match=Path(name).name):
        shop.write({f"docs/{name}": "Mine\n====\n"}).build()
    assert (shop.docs / name).read_text() == "Mine\n====\n"


@pytest.mark.parametrize(
    ("builder", "name"),
    [("autokw-markdown", "index.md"), ("autokw-json", "files.jsonl"), ("html", "autokw/index.html")],
)
def test_a_clash_in_the_output_is_an_error_too(shop, builder, name):
    shop.write({f"../builds/kept/{builder}/{name}": "mine\n"})
    with pytest.raises(ConfigError, match=Path(name).name):
        shop.build(builder)
    assert (shop.builds / "kept" / builder / name).read_text() == "mine\n"


def test_a_read_only_source_folder_names_the_way_out(shop, monkeypatch):
    make = Path.mkdir

    def refuse(path, *arguments, **options):
        if path.is_relative_to(shop.docs):
            raise PermissionError(13, "Permission denied", str(path))
        make(path, *arguments, **options)

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(ConfigError, match=r"Permission denied.*autokw_generate = False"):
        shop.build()
    assert shop.build(autokw_generate=False).page("index")


DYING = """
import os
def setup(app):
    if "DIE_AT" in os.environ:
        app.connect(os.environ["DIE_AT"], lambda *_: os._exit(9))
"""


def test_the_build_after_a_killed_one_is_right(shop):
    with (shop.docs / "conf.py").open("a") as conf:
        conf.write(DYING)
    expected = shop.build().contents()
    test, moved = shop.root / "tests/test_cart.py", shop.root / "shop/test_cart.py"
    kept = shop.builds / "kept"
    command = [sys.executable, "-m", "sphinx", "-q", "-d", kept / "doctrees", shop.docs, kept / "html"]
    for event in ("env-before-read-docs", "env-updated", "html-page-context", "build-finished"):
        test.rename(moved)
        assert subprocess.run(command, env=os.environ | {"DIE_AT": event}).returncode == 9
        moved.rename(test)
        assert shop.build().contents() == expected, event


def test_a_failure_in_a_writing_process_is_never_taken_for_success(shop, monkeypatch):
    shop.build()
    shop.write({"shop/prices.py": "def price_of(item): ...\n"})
    with monkeypatch.context() as patch:
        # So Sphinx treats a process that fails before it has handed out all work.
        patch.setattr(ParallelTasks, "add_task", lambda *_, **__: None)
        assert "could not be written" in shop.build(jobs=2, warns=True).warnings
    assert differing(shop.build(), shop.build_clean()) == []


def test_a_truncated_cache_and_manifest_are_rebuilt(shop):
    out = shop.build().out
    for file in [*shop.builds.rglob("*.msgpack"), out / ".autokw-manifest"]:
        file.write_bytes(file.read_bytes()[:-20])
    assert differing(shop.build(), shop.build_clean()) == []


@pytest.mark.parametrize("builder", ["html", "latex", "autokw-markdown", "autokw-json"])
def test_nothing_runs_and_nothing_private_is_published(shop, tmp_path, builder):
    (tmp_path / "outside.txt").write_text("classified")
    (shop.root / "link.txt").symlink_to(tmp_path / "outside.txt")
    runs = "open(__file__ + '.ran', 'w')\n"
    docstring = '''
        """See :download:`../../outside.txt`.

        .. include:: ../../outside.txt
        .. literalinclude:: ../.env
        .. image:: ../../outside.txt
        """
        '''
    files = {".env": "KEY=classified", ".gitignore": "draft/\n", "draft/plan.py": "classified = 1"}
    files |= {"shop/doc.py": docstring, "LINKS.md": "[a](draft/plan.py) ![b](../outside.txt)\n"}
    shop.write(files | dict.fromkeys(("setup.py", "conftest.py", "libcst.py"), runs))
    output = shop.configure(autokw_book=True).build(builder).contents()
    assert not [name for name, data in output.items() if b"classified" in data or bytes(tmp_path) in data]
    assert not list(tmp_path.rglob("*.ran"))


def test_scanned_text_stays_text(shop):
    name, markup = "<img src=x>$(boom)&", "<img src=x> \\input{x} [a](b) |"
    source = f"r'''{markup}'''\nimport os\nimport shop.prices\nos.getenv({markup!r})  # TODO {markup}\n"
    shop.write(
        {
            f"{name}/{name}.py": source,
            f"tests/test_{name}.py": "from shop.prices import *\ndef test_a(): unused()",
        }
    )
    build = shop.configure(autokw_book=True).build()
    # Sphinx's search index holds titles as JSON, and its script escapes them.
    assert [page for page, data in build.contents().items() if b"<img src=x" in data] == ["searchindex.js"]
    command = text_of(build.file_page("shop/prices.py").select_one("#testing pre"))
    assert f"'tests/test_{name}.py" in command
    assert b"\\input{x}" not in shop.build("latex").contents()["shop.tex"]


def test_an_excluded_file_goes_whichever_builder_comes_next(project):
    project.write({"a.py": "", "private.py": "classified = 1"})
    folder = project.builds / "kept"
    (folder / "html").mkdir(parents=True)
    for builder in ("dirhtml", "autokw-markdown", "autokw-json", "linkcheck"):
        (folder / builder).symlink_to(folder / "html")

    def leaks(builder, **settings):
        output = project.build(builder, autokw_exclude="private.py", **settings).contents()
        return [name for name, data in output.items() if b"classified" in data or "private" in name]

    for builder in ("html", "autokw-markdown", "autokw-json", "linkcheck"):
        build = project.build(builder)
    assert {"autokw/files/private.py.html", "files.jsonl", "index.md"} <= build.contents().keys()
    assert leaks("dirhtml") == []
    project.build()
    assert leaks("html", html_file_suffix=".htm") == []
    project.build()
    # The host's own search index is not ours to remove.
    assert set(leaks("autokw-markdown")) <= {"searchindex.js"}


def test_the_build_after_a_full_disk_is_right(shop, monkeypatch):
    write_text = Path.write_text

    def fill_up(file, text, **options):
        if file.name == "cart.py.html":
            write_text(file, text[:100], **options)
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_text(file, text, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_text", fill_up)
        assert "could not be written" in shop.build(warns=True).warnings
    assert differing(shop.build(), shop.build_clean()) == []


def test_no_page_has_a_name_that_windows_reserves():
    files, folders = page_names(
        *[["aux.py", "-aux.py", "con/NUL", "com1.tar.gz", "cön.py", "console.py"]] * 2
    )
    names = {name for page in (*files.values(), *folders.values()) for name in page.split("/")}
    assert not {name.partition(".")[0].lower() for name in names} & {"aux", "con", "nul", "com1"}
    assert len(set(files.values())) == 6 and files["console.py"] == "files/console.py"
