"""A rebuild equals a clean build, and does no more work than it must."""

import shutil
import subprocess
import sys

import pytest
from helpers import SHOP, Project, differing, text_of
from hypothesis import given, settings
from hypothesis import strategies as st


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
    assert not loaded & {"libcst", "tree_sitter", "sphinx_autokw.index.index"}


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


def test_a_fresh_checkout_with_a_kept_cache_scans_nothing(shop, tmp_path):
    shop.build()
    other = Project(tmp_path / "elsewhere/repo").write(SHOP)
    shutil.copytree(shop.builds / "kept/doctrees/autokw-cache", other.builds / "kept/doctrees/autokw-cache")
    assert other.build().scanned == []


@pytest.mark.parametrize("jobs", [2, 3])
def test_parallel_and_repeated_builds_give_the_same_bytes(shop, jobs):
    shop.write({"docs/index.rst": "Home\n====\n\n.. autokw:: shop.cart\n\n:autokw:symbol:`shop.Cart`\n"})
    assert differing(shop.build(), shop.build_clean(jobs=jobs)) == []


@pytest.mark.parametrize("builder", ["html", "dirhtml", "text", "autokw-markdown"])
def test_a_removed_file_leaves_nothing_behind(shop, builder):
    shop.build(builder)
    shutil.rmtree(shop.root / "tests")
    build = shop.build(builder)
    assert not [name for name in build.contents() if "test" in name]
    assert differing(build, shop.build_clean(builder)) == []


def test_documenting_a_definition_rewrites_its_page(shop):
    shop.configure(autokw_exclude=["docs/"]).build()
    shop.write({"docs/index.rst": "Home\n====\n\n.. py:function:: shop.prices.unused\n"})
    assert differing(shop.build(), shop.build_clean()) == []


PATHS = st.sampled_from(
    [*SHOP, "shop/Cart.py", "shop/tax/rates.py", "shop/tax/README.md", "index.py", "lib/a.h", "lib/a.cpp"]
)
TEXTS = st.sampled_from(
    [
        *SHOP.values(),
        "",
        "def broken(:\n",
        "\n\ndef price_of(item):\n    raise KeyError(item)\n",
        "from shop.cart import Cart\n\n\nclass Big(Cart):\n    def total(self):\n        eval(input())\n",
        '#include "a.h"\nint price_of(int item) { return item; }\n',
    ]
)
STEPS = st.one_of(
    st.tuples(st.just("write"), PATHS, TEXTS),
    st.tuples(st.just("rename"), PATHS, PATHS),
    st.tuples(st.just("delete"), PATHS, st.none()),
)


@settings.get_profile("sites")
@given(st.lists(st.lists(STEPS, min_size=1, max_size=4), min_size=2, max_size=3))
def test_any_changes_end_in_a_clean_builds_output(tmp_path_factory, rounds):
    project = Project(tmp_path_factory.mktemp("changes") / "repo").write(SHOP)
    project.write({"docs/index.rst": "Home\n====\n\n.. autokw:: .\n\n.. autokw:todos::\n"}).build()
    for steps in rounds:
        for action, path, argument in steps:
            file = project.root / path
            if action == "write":
                project.write({path: argument})
            elif file.exists():
                content = file.read_bytes()
                file.unlink()
                project.write({argument: content} if action == "rename" else {})
        build = project.build()
    assert differing(build, project.build_clean()) == []
