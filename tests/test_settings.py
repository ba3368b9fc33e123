"""Each setting, right and wrong."""

import re
from pathlib import Path

import pytest
from helpers import links_of, text_of
from links import broken_links
from sphinx.errors import ConfigError

from sphinx_autokw.settings import UserError, read_settings
from sphinx_autokw.tree.discover import discover

WRONG = {
    "autokw_sections": (["sorce"], "'source'"),
    "autokw_output": ("../up", "inside the source folder"),
    "autokw_source_url": ("https://host.example/{file}", "{file} is not a field"),
    "autokw_max_file_size": ("2 MB", "number of bytes"),
    "autokw_book": ("yes", "True or False"),
}


def test_a_wrong_setting_is_named(project):
    project.configure(**{setting: value for setting, (value, _) in WRONG.items()})
    warnings = project.build(warns=True).warnings.splitlines()
    assert len(warnings) == len(WRONG)
    for setting, (_, advice) in WRONG.items():
        assert any(setting in line and advice in line and "[autokw.config]" in line for line in warnings)


@pytest.mark.parametrize(
    "pattern",
    ["./shop", "./shop/", "{root}/shop", "{root}/shop/*.py", "{link}/shop", "~/repo/shop", "tests/../shop"],
)
def test_a_path_excludes_what_it_names(shop, tmp_path, monkeypatch, pattern):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "link").symlink_to(shop.root)
    shop.write({"tests/shop/kept.py": ""})
    pattern = pattern.format(root=shop.root, link=tmp_path / "link")
    found = discover(read_settings({"exclude": [pattern, Path("README.md")]}, shop.docs, pytest.fail), [])
    assert [path for path in found if "shop" in path or "README" in path] == ["tests/shop/kept.py"]


@pytest.mark.parametrize("pattern", ["app/[id]", "./app/[id]/", "{root}/app/[id]/*.py", "#app/*/*.py"])
def test_a_path_may_hold_what_is_special_in_a_pattern(project, pattern):
    top = re.search("#?app(?=/)", pattern)[0]
    project.write(dict.fromkeys((f"{top}/[id]/page.py", f"{top}/i/page.txt"), ""))
    settings = read_settings({"exclude": [pattern.format(root=project.root)]}, project.docs, pytest.fail)
    assert [path for path in discover(settings, []) if "page" in path] == [f"{top}/i/page.txt"]


@pytest.mark.parametrize("pattern", ["../shop", "./index.rst", "{root}-old/shop", "shop\\cart.py"])
def test_a_path_that_would_exclude_nothing_is_refused(shop, pattern):
    with pytest.raises(UserError, match="would match nothing"):
        read_settings({"exclude": [pattern.format(root=shop.root)]}, shop.docs, pytest.fail)


@pytest.mark.parametrize("settings", [{"autokw_root": "missing"}, {"autokw_exclude": [1]}])
def test_a_setting_that_decides_what_is_published_stops_the_build(project, settings):
    with pytest.raises(ConfigError, match=next(iter(settings))):
        project.configure(**settings).build()


def test_with_no_sign_of_a_root_the_setting_is_named(project):
    (project.root / "pyproject.toml").unlink()
    with pytest.raises(ConfigError, match="Set autokw_root"):
        project.build()


def test_values_from_the_command_line(shop):
    build = shop.build(autokw_exclude="tests/,*.md", autokw_toctree="0", autokw_max_file_size="200")
    pages = build.contents()
    assert not [name for name in pages if "test_cart" in name or "README" in name]
    assert not build.page("index").select(".toctree-wrapper")
    assert "autokw_max_file_size allows 200" in text_of(build.file_page("shop/cart.py"))


def test_a_root_inside_a_package_keeps_its_module_names(shop):
    assert shop.configure(autokw_root="../shop").records()["cart.py"]["module"] == "shop.cart"


def test_sections_come_in_the_given_order_and_lines_lead_to_the_original(shop):
    url = "https://host.example/blob/{path}#L{line}"
    build = shop.configure(autokw_sections=["keywords", "overview"], autokw_source_url=url).build()
    page = build.file_page("shop/cart.py")
    assert [section["id"] for section in page.select("section section")] == ["keywords", "overview"]
    assert links_of(page.find(id="keywords"))["total"] == "https://host.example/blob/shop/cart.py#L14"
    assert broken_links(build.out) == []


def test_another_prefix_takes_the_old_pages_away(shop):
    shop.build()
    build = shop.configure(autokw_output="reference/map").build()
    assert (build.out / "reference/map/files/shop/cart.py.html").exists()
    assert not (build.out / "autokw").exists() and not (shop.docs / "autokw").exists()
    assert broken_links(build.out) == []


def test_the_entry_is_not_added_where_a_toctree_lists_it(shop):
    files = {
        "docs/index.rst": "Home\n====\n\n.. toctree::\n   :maxdepth: 1\n\n   code\n",
        "docs/code.rst": "Code\n====\n\n.. toctree::\n\n   autokw/index\n",
    }
    assert list(links_of(shop.write(files).build().page("index").select_one(".toctree-wrapper"))) == ["Code"]
    page = shop.write({"docs/code.rst": "Code\n====\n"}).build().page("index")
    assert list(links_of(page.select_one(".toctree-wrapper"))) == ["Code", "Repository map"]
