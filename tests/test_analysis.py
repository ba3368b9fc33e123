"""Findings over the whole tree: the graph of imports, entry points, the reading list and the inventories."""

import pytest

from sphinx_autokw.model.links import Location


def rows(index, inventory):
    return index.pages[f"inventories/{inventory}"].found.rows


def places(index, inventory):
    return {row.term: [f"{site.path}:{site.line}" for site in row.sites] for row in rows(index, inventory)}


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
    roles = {path: report.standing for path, report in layers.files.items()}
    assert {path: (role.fan_in, role.fan_out, role.reach) for path, role in roles.items()} == {
        "README.md": (0, 0, 0),
        "base.py": (2, 0, 3),
        "left.py": (1, 1, 1),
        "right.py": (1, 1, 1),
        "top.py": (0, 2, 0),
    }
    assert (roles["left.py"].users, roles["left.py"].used) == (("top.py",), ("base.py",))


def test_only_imported_files_have_a_rank(layers):
    assert [layers.files[path].standing.rank for path in ("base.py", "left.py", "top.py")] == [1, 2, 0]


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
    assert (core.standing.fan_in, core.standing.fan_out, core.standing.reach) == (1, 0, 2)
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
    assert index.files["a.py"].standing.cycle == (Location("a.py", 2), Location("c.py", 3))
    assert index.files["b.py"].standing.cycle == (
        Location("b.py", 1),
        Location("c.py", 3),
        Location("a.py", 1),
    )
    assert index.files["outside.py"].standing.cycle == ()
    assert index.files["a.py"].standing.reach == 3
    assert [(len(row.sites), row.number) for row in rows(index, "cycles")] == [(2, 3)]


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
    role = index_of({"a.py": "import b\n", "b.py": back}).files["a.py"].standing
    assert (bool(role.cycle), role.fan_in) == (is_cycle, 1)


def test_stubs_make_no_cycle(index_of):
    assert index_of({"a.pyi": "import b\n", "b.pyi": "import a\n"}).files["a.pyi"].standing.cycle == ()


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


def test_environment(index_of):
    index = index_of(
        {
            "a.py": """
                import os
                from os import environ as env
                NAME = "BY_CONSTANT"
                os.getenv("HOME"), os.environ["HOME"]
                env.get(NAME)
                "TESTED" in os.environ
                os.environ["ONLY_SET"] = "1"
                {}.get("NO_VARIABLE")
                """,
            "b.c": 'void f() { getenv("HOME"); }\n',
            "run.sh": "export ALSO_ONLY_SET=1\n",
            "tests/test_a.py": 'import os\nos.getenv("FOR_TESTS")\n',
        }
    )
    assert places(index, "environment") == {
        "BY_CONSTANT": ["a.py:5"],
        "HOME": ["a.py:4", "b.c:1"],
        "TESTED": ["a.py:6"],
    }


def test_options(index_of):
    text = """
        import click
        parser.add_argument("-v", "--verbose", default="-x")
        parser.add_argument("path")
        @click.option("--debug", envvar="DEBUG")
        def main(): ...
        """
    index = index_of({"a.py": text})
    assert places(index, "options") == {"--debug": ["a.py:4"], "-v, --verbose": ["a.py:2"]}
    assert places(index, "environment") == {"DEBUG": ["a.py:4"]}


def test_a_flag_and_its_opposite(index_of):
    index = index_of({"a.py": 'import click\nclick.option("--debug/--no-debug")\n'})
    assert places(index, "options") == {"--debug, --no-debug": ["a.py:2"]}


def test_exceptions_defined_and_raised(index_of):
    index = index_of(
        {
            "errors.py": "class Base(Exception): ...\nclass Closed(Base): ...\n",
            "errors.pyi": "class Base(Exception): ...\nclass Closed(Base): ...\n",
            "checks.py": "class Error: ...\nclass Report(Error): ...\n",
            "till.py": "from errors import Closed\ndef f():\n    raise Closed\n    raise KeyError(1)\n",
        }
    )
    assert [(row.term, row.target and row.target.path, row.sites) for row in rows(index, "exceptions")] == [
        ("Base", "errors.py", ()),
        ("Closed", "errors.py", (Location("till.py", 3),)),
        ("KeyError", None, (Location("till.py", 4),)),
    ]


def test_packages_are_neither_ours_nor_the_standard_library(index_of):
    index = index_of(
        {
            "a.py": "import os\nimport b\nimport yaml.nodes\nimport yaml\n",
            "b.py": "",
            "web/a.js": 'import x from "@shop/ui/button";\n',
            "tests/test_a.py": "import pytest\ndef test():\n    import made_up\n",
        }
    )
    assert places(index, "packages") == {
        "@shop/ui": ["web/a.js:1"],
        "pytest": ["tests/test_a.py:1"],
        "yaml": ["a.py:3"],
    }


def test_todos_of_the_library_come_first(index_of):
    index = index_of(
        {
            "a_test.py": "# FIXME: flaky\n",
            "made.py": "# @generated\n\n# TODO: not ours\n",
            "till.py": "x = 1\n# TODO: round up\n",
            "vendor/six.py": "# TODO: not ours either\n",
        }
    )
    assert list(places(index, "todos").items()) == [
        ("TODO: round up", ["till.py:2"]),
        ("FIXME: flaky", ["a_test.py:1"]),
    ]


def test_the_most_complex_functions_of_the_library(index_of):
    index = index_of(
        {
            "a.py": """
                def plain(): ...
                def some(a):
                    return a or 1
                class Till:
                    def most(self, a):
                        return [x for x in a if x and a]
                """,
            "test_a.py": "def test(a):\n    return a or a or a or a or a\n",
        }
    )
    assert [(row.term, row.number) for row in rows(index, "complexity")] == [("Till.most", 4), ("some", 2)]


def test_security_notes(index_of):
    index = index_of(
        {
            "a.py": "import os\nos.system(command)\n",
            "b.c": "void f() { system(command); }\n",
            "test_a.py": "exec(code)\n",
        }
    )
    assert places(index, "security-notes") == {"Runs a command through the shell": ["a.py:2", "b.c:1"]}


def test_untested(index_of):
    index = index_of(
        {
            "shop/__init__.py": "from .till import total\n",
            "shop/till.py": "def total(): ...\n",
            "shop/direct.py": "def f(): ...\n",
            "shop/lonely.py": "def f(): ...\n",
            "shop/constants.py": "LIMIT = 4\n",
            "shop/fast.c": "void f() {}\n",
            "tests/test_shop.py": "import shop.direct\nimport shop\ndef test():\n    shop.total()\n",
        }
    )
    assert [row.term for row in rows(index, "untested")] == ["shop/lonely.py"]
