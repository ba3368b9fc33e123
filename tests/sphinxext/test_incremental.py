"""A rebuild equals a clean build, and does no more work than it must."""

import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import SHOP, Project, commit, differing, links_of, text_of
from links import broken_links
from mixed import MIXED, apply

from sphinx_autokw.model.record import digest
from sphinx_autokw.reports.addresses import anchor
from sphinx_autokw.sphinxext import theme


def test_an_unchanged_build_scans_and_writes_nothing(shop):
    assert "shop/cart.py" in shop.build().scanned
    stamps = {file: file.stat().st_mtime_ns for file in shop.root.rglob("*")}
    again = shop.build()
    assert (again.scanned, again.written) == ([], set())
    assert stamps == {file: file.stat().st_mtime_ns for file in shop.root.rglob("*")}


def test_an_unchanged_build_loads_no_parser(shop):
    script = "import sys; from sphinx.cmd.build import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "-q", shop.docs, shop.builds]
    subprocess.run(command, check=True, capture_output=True)
    loaded = set(subprocess.run(command, check=True, capture_output=True, text=True).stdout.split())
    assert "sphinx_autokw" in loaded
    assert not loaded & {"libcst", "tree_sitter", "sphinx_autokw.languages.python.linker"}


def test_a_new_call_rewrites_only_the_pages_that_change(shop):
    before = shop.build().contents()
    cart = shop.root / "shop/cart.py"
    cart.write_text(cart.read_text().replace("import price_of", "import price_of, unused"))
    cart.write_text(cart.read_text().replace("return 0", "return unused()"))
    build = shop.build()
    assert build.scanned == ["shop/cart.py"]
    assert "Cart.total" in text_of(build.file_page("shop/prices.py").find(id="use-unused"))
    changed = {
        name.removesuffix(".html") for name, new in build.contents().items() if new != before.get(name)
    }
    assert build.written <= changed


def test_a_commit_rewrites_only_the_pages_whose_history_changes(shop):
    commit(shop.root)
    shop.build()
    commit(shop.root, {"README.md": SHOP["README.md"].replace("Sells", "Offers")}, day="2024-07-01")
    build = shop.build()
    assert [name for name in build.written if "/files/" in name] == ["autokw/files/README.md"]
    assert differing(build, shop.build_clean()) == []


def test_a_fresh_checkout_with_a_kept_cache_scans_nothing(shop, tmp_path):
    shop.build()
    other = Project(tmp_path / "elsewhere/repo").write(SHOP)
    shutil.copytree(shop.builds / "kept/doctrees/autokw-cache", other.builds / "kept/doctrees/autokw-cache")
    assert other.build().scanned == []


def test_parallel_and_repeated_builds_give_the_same_bytes(shop):
    shop.write({"docs/index.rst": "Home\n====\n\n.. autokw:: shop.cart\n\n:autokw:symbol:`shop.Cart`\n"})
    assert differing(shop.build(), shop.build_clean(jobs=2)) == []


@pytest.mark.parametrize("builder", ["html", "dirhtml", "text", "autokw-markdown"])
def test_a_removed_file_leaves_nothing_behind(shop, builder):
    shop.build(builder)
    shutil.rmtree(shop.root / "tests")
    build = shop.build(builder)
    assert not [name for name in build.contents() if "test" in name]
    assert differing(build, shop.build_clean(builder)) == []


def test_an_earlier_releases_script_is_removed_unless_it_was_edited(shop, monkeypatch):
    monkeypatch.setattr(theme, "_RETIRED", dict.fromkeys(("old.js", "edited.js"), digest(b"ours")))
    shop.build()
    (folder,) = shop.builds.rglob("_static/autokw")
    (folder / "old.js").write_bytes(b"ours")
    (folder / "edited.js").write_bytes(b"ours, and more")
    shop.build()
    assert not (folder / "old.js").exists()
    assert (folder / "edited.js").exists()


def test_documenting_a_definition_rewrites_its_page(shop):
    shop.configure(autokw_exclude=["docs/"]).build()
    shop.write({"docs/index.rst": "Home\n====\n\n.. py:function:: shop.prices.unused\n"})
    assert differing(shop.build(), shop.build_clean()) == []


def test_a_site_in_every_language_ends_in_a_clean_builds_output(project):
    """test_rebuilds.py tries hundreds of sequences without Sphinx. This one goes through Sphinx."""
    project.write(MIXED | {"docs/index.rst": "Home\n====\n\n.. autokw:: .\n\n.. autokw:todos::\n"})
    commit(project.root)
    first = project.build()
    for user, used, name in (
        ("web/app.ts", "web/view.ts", "View.draw"),
        ("src/lib.rs", "src/till.rs", "Till::ring"),
        ("cmd/main.go", "store/store.go", "New"),
        ("src/main/java/shop/Shelf.java", "src/main/java/shop/Scale.java", "Scale.weigh"),
    ):
        links = links_of(first.file_page(user).find(id="source"))
        assert links[re.split(r"\W", name)[-1]].endswith(f"{Path(used).name}.html#{anchor('def', name)}")
    assert list(broken_links(first.out)) == []
    chance = random.Random(1)
    for _ in range(3):
        for path in chance.sample(sorted(MIXED), 6):
            action = chance.choice(["rewrite", "rewrite", "shift", "rename", "delete", "commit"])
            apply(project.root, action, path, "moved" if action == "rename" else 1)
        rebuilt = project.build()
    assert differing(rebuilt, project.build_clean()) == []


def test_a_page_that_a_toctree_comes_to_list_is_shown_there(shop):
    shop.build()
    shop.write({"docs/index.rst": "Home\n====\n\n.. toctree::\n\n   autokw/files/shop/cart.py\n"})
    listed = links_of(shop.build().page("index").select_one(".toctree-wrapper"))
    assert listed["shop/cart.py"] == "autokw/files/shop/cart.py.html"
