"""`autokw:layers` and `autokw:changes`."""

import shutil

from helpers import Project, commit, git, links_of, text_of

LAYERS = """
    Home
    ====

    .. autokw:layers::
       :ignore: typing-only

       shop/web shop/cli.py
       shop/core
    """
FILES = {
    "shop/__init__.py": "",
    "shop/cli.py": "from .core import money\n",
    "shop/web/page.ts": "import { rate } from '../core/rates'\nexport const title = rate\n",
    "shop/core/rates.ts": "export const rate = 1\n",
    "shop/core/rates.test.ts": "import { title } from '../web/page'\n",
    "shop/core/money.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from .. import cli\n",
}


def test_layers_warn_at_an_import_that_points_up_in_every_build(tmp_path):
    project = Project(tmp_path / "shop").write({**FILES, "docs/index.rst": LAYERS})
    page = project.build().page("index")
    assert [text_of(label) for label in page.select(".autokw-diagram text")] == ["web/", "cli.py", "core/"]
    assert "Of 2 imports between them, none points up." in text_of(page)
    assert "index" not in project.build().written
    project.write({"shop/core/rates.ts": "export const rate = 1\nimport '../web/page'\n"})
    for _ in range(2):
        build = project.build(warns=True)
        (warning,) = build.warnings.splitlines()
        assert "shop/core/rates.ts:2: WARNING: autokw: shop/core/rates.ts imports shop/web/page.ts" in warning
    assert links_of(build.page("index"))["shop/core/rates.ts:2"].endswith("rates.ts.html#L2")
    assert build.page("index").select(".autokw-cycle")
    project.write({"docs/index.rst": LAYERS.replace("shop/core", "shop/cor")})
    build = project.build("text", warns=True)
    assert "Did you mean 'shop/core'?" in build.warnings
    assert "1. web/; cli.py" in (build.out / "index.txt").read_text()


def test_changes_between_two_releases_and_in_a_clone_that_lacks_one(tmp_path):
    project = Project(tmp_path / "shop").write(
        {"docs/index.rst": "Home\n====\n\n.. autokw:changes:: v1..v2\n"}
    )
    for tag, text in (
        ("v1", "def pay(sum): ...\ndef old(): ...\n"),
        ("v2", "def pay(sum, tip): ...\ndef new(): ...\n"),
    ):
        commit(project.root, {"shop/__init__.py": text})
        git(project.root, "tag", tag)
    page = project.build().page("index")
    assert [text_of(row) for row in page.select(".autokw li")] == [
        "shop.new()",
        "shop.pay(sum, tip), was (sum). Breaking: tip is new and required.",
        "shop.old",
    ]
    assert links_of(page)["shop.new()"].endswith("#def-new")
    git(tmp_path, "clone", "-q", "--depth=1", project.root.as_uri(), tmp_path / "clone")
    shutil.rmtree(project.root)
    (tmp_path / "clone").rename(project.root)
    warnings = project.build(warns=True).warnings
    assert "git fetch --unshallow --tags" in warnings
    assert "v1" in warnings
