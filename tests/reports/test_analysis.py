"""Findings over the whole tree: the graph of imports, entry points, the reading list and the inventories."""

import pytest

from sphinx_autokw.model.links import Location
from sphinx_autokw.model.markup import plain


@pytest.fixture
def layers(index_of):
    return index_of(
        {
            "README.md": "See [the base](base.py).\n",
            "base.py": "",
            "left.py": "import base\nimport os\n",
            "right.py": "import base\n",
            "top.py": "import left\nimport right\nimport left\n",
        }
    )


def test_fan_in_fan_out_and_reach_count_files_and_no_document(layers):
    roles = {path: report.coupling for path, report in layers.files.items()}
    assert {path: (role.fan_in, role.fan_out, role.reach) for path, role in roles.items()} == {
        "README.md": (0, 0, 0),
        "base.py": (2, 0, 3),
        "left.py": (1, 1, 1),
        "right.py": (1, 1, 1),
        "top.py": (0, 2, 0),
    }
    assert (roles["left.py"].users, roles["left.py"].used) == (("top.py",), ("base.py",))


def test_only_imported_files_have_a_rank(layers):
    assert [layers.files[path].coupling.rank for path in ("base.py", "left.py", "top.py")] == [1, 2, 0]


def test_an_inventory_with_no_rows_has_no_page(layers):
    assert [name for name in layers.pages if name.startswith("inventories/")] == []


def test_a_folder_counts_only_what_is_outside_it(index_of):
    index = index_of(
        {
            "core/a.py": "import core.b\n",
            "core/b.py": "",
            "web/c.py": "import core.a\n",
            "main.py": "import web.c\n",
        }
    )
    core = index.folders["core"]
    assert (core.coupling.fan_in, core.coupling.fan_out, core.coupling.reach) == (1, 0, 2)
    assert (core.used_by, index.folders["web"].uses) == ((("web", 1),), (("core", 1),))


def test_the_shortest_cycle_is_shown_with_its_lines(index_of):
    index = index_of(
        {
            "a.py": "import b\nimport c\n",
            "b.py": "import c\n",
            "c.py": "x = 1\n\nimport a\n",
            "outside.py": "import a\n",
        }
    )
    assert index.files["a.py"].coupling.cycle == (Location("a.py", 2), Location("c.py", 3))
    assert index.files["b.py"].coupling.cycle == (
        Location("b.py", 1),
        Location("c.py", 3),
        Location("a.py", 1),
    )
    assert index.files["outside.py"].coupling.cycle == ()
    assert index.files["a.py"].coupling.reach == 3
    assert [(len(row.sites), row.number) for row in index.pages["inventories/cycles"].found.rows] == [(2, 3)]


@pytest.mark.parametrize(
    ("back", "is_cycle"),
    [
        ("def f():\n    import a\n", False),
        ("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import a\n", False),
        ("try:\n    import a\nexcept ImportError:\n    pass\n", True),
        ("def f():\n    import a\nimport a\n", True),
    ],
)
def test_only_imports_that_run_on_loading_make_a_cycle(index_of, back, is_cycle):
    role = index_of({"a.py": "import b\n", "b.py": back}).files["a.py"].coupling
    assert (bool(role.cycle), role.fan_in) == (is_cycle, 1)


def test_stubs_make_no_cycle(index_of):
    assert index_of({"a.pyi": "import b\n", "b.pyi": "import a\n"}).files["a.pyi"].coupling.cycle == ()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[project.scripts]\ntill = "shop.cli:main"\n[tool.x]\nno = "shop.cli:main"\n'),
        ("pyproject.toml", '[tool.poetry.scripts]\ntill = "shop.cli:main"\n# old = "shop.cli:main"\n'),
        ("setup.cfg", "[options.entry_points]\nconsole_scripts = till = shop.cli:main\n"),
        ("setup.py", 'setup(entry_points={"console_scripts": [\n"till=shop.cli:main", "gone=shop.x:y"]})\n'),
    ],
)
def test_console_scripts(index_of, name, text):
    index = index_of({name: text, "shop/__init__.py": "", "shop/cli.py": "def main(): ...\n"})
    scripts = index.files["shop/cli.py"].scripts
    assert [(each.name, each.target.symbol, each.declared) for each in scripts] == [
        ("till", "main", Location(name, 2))
    ]
    assert index.folders[""].scripts == scripts


def test_files_that_run_as_programs(index_of):
    index = index_of(
        {
            "a.py": 'import os\nif __name__ == "__main__":\n    pass\n',
            "b.py": 'if __name__ != "__main__":\n    pass\n',
            "c.c": "int main(void) { return 0; }\n",
        }
    )
    found = [(path, note.section, note.line) for path, report in index.files.items() for note in report.notes]
    assert found == [("a.py", "architecture", 2), ("c.c", "architecture", 1)]


def test_includes_that_exclude_each_other_make_no_cycle(index_of):
    reports = index_of(
        {
            "a.h": '#pragma once\n#ifdef HEADER_ONLY\n#include "a-inl.h"\n#endif\n',
            "a-inl.h": '#pragma once\n#ifndef HEADER_ONLY\n#include "a.h"\n#endif\n',
            "b.h": '#ifndef B_H\n#define B_H\n#include "c.h"\n#endif\n',
            "c.h": '#pragma once\n#include "b.h"\n',
        }
    )
    assert [[site.path for site in cycle] for cycle in reports.folders[""].cycles] == [["b.h", "c.h"]]
    assert "each depends on the other" not in [plain(each.reason) for each in reports.files["a.h"].related]


def test_a_cycle_among_examples_stays_off_the_front_page(index_of):
    folders = index_of({"oven.py": "x = 1", "examples/a.py": "import b", "examples/b.py": "import a"}).folders
    assert (len(folders[""].cycles), len(folders["examples"].cycles)) == (0, 1)


def test_folders_count_the_files_that_depend_on_each_other(index_of):
    files = {
        "core/a.py": "",
        "core/b.py": "",
        "web/x.py": "import core.a, core.b",
        "web/y.py": "import core.a",
    }
    folders = index_of(files).folders
    assert (folders["web"].uses, folders["core"].used_by) == ((("core", 2),), (("web", 2),))


def test_a_module_that_rust_only_declares_is_no_dependency(index_of):
    files = {"src/lib.rs": "mod a;\nmod b;", "src/a.rs": "pub fn f() {}", "src/b.rs": "use crate::a::f;"}
    reports = index_of(files | {"Cargo.toml": '[package]\nname = "shop"\nedition = "2021"'})
    assert [reports.files[path].coupling.reach for path in ("src/a.rs", "src/b.rs")] == [1, 0]


@pytest.mark.parametrize(
    ("text", "cycles"), [("require('./b')", 1), ("exports.f = function () { return require('./b') }", 0)]
)
def test_a_require_in_a_function_makes_no_cycle(index_of, text, cycles):
    assert len(index_of({"a.js": text, "b.js": "require('./a')"}).folders[""].cycles) == cycles


def test_a_command_may_be_declared_by_a_table(index_of):
    settings = '[tool.poetry.scripts]\ntill = { reference = "shop:main", type = "console" }'
    reports = index_of({"pyproject.toml": settings, "shop/__init__.py": "def main(): ..."})
    assert [script.name for script in reports.folders[""].scripts] == ["till"]
