"""The lists over the whole tree, and what each says of its own gaps."""

from sphinx_autokw.model.links import Location
from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.inventories import inventory


def rows(index, inventory):
    return index.pages[f"inventories/{inventory}"].found.rows


def places(index, inventory):
    return {row.term: [f"{site.path}:{site.line}" for site in row.sites] for row in rows(index, inventory)}


def words(index, name):
    return plain(inventory(index.pages[f"inventories/{name}"]))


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
    assert places(index, "security-notes") == {
        "Runs a command through the shell": ["b.c:1"],
        "Runs a computed command through the shell": ["a.py:2"],
    }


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


def test_a_file_that_a_test_runs_through_others_is_not_untested(index_of):
    index = index_of(
        {
            "shop/client.py": """
                from .decoders import DECODERS
                EXTENSIONS = ["shop.closer.Closer"]
                def get(kind):
                    return DECODERS[kind]().decode(EXTENSIONS)
                """,
            "shop/decoders.py": "class Gzip:\n    def decode(self, data): ...\nDECODERS = {'gzip': Gzip}\n",
            "shop/closer.py": "class Closer:\n    def close(self): ...\n",
            "shop/lonely.py": "def f(): ...\n",
            "shop/__init__.py": "",
            "src/lib.rs": "pub fn fast() {}\n",
            "tests/test_get.py": "from shop.client import get\ndef test():\n    get('gzip')\n",
        }
    )
    assert [row.term for row in rows(index, "untested")] == ["shop/lonely.py"]
    assert "This is not coverage" in words(index, "untested")
    assert "It does not cover Rust." in words(index, "untested")


def test_computed_variables_and_unread_languages_are_told(index_of):
    index = index_of(
        {"a.py": "import os\nos.getenv(f'{scheme}_PROXY')\n", "a.rb": "def a\n  ENV['A']\nend\n"}
    )
    assert "Variables whose names are not written out are read at a.py:2" in words(index, "environment")
    assert "It does not cover Ruby." in words(index, "environment")


def test_options_stand_under_their_parser_with_their_help(index_of):
    text = """
        import argparse
        own = argparse.ArgumentParser()
        curl = argparse.ArgumentParser(prog="curl")
        curl.add_argument("-H", help="A header.")
        own.add_argument("--quiet", help="Say less.")
        """
    found = rows(index_of({"a.py": text}), "options")
    assert [(row.group[1].line, row.term, row.remark) for row in found] == [
        (2, "--quiet", "Say less."),
        (3, "-H", "A header."),
    ]


def test_a_file_that_a_test_is_named_after_is_not_untested(index_of):
    code = ("env/list.py", "cache/list.py", "cache/clear.py", "self/show/__init__.py", "lonely.py")
    tests = ("env/test_list.py", "test_cache_clear.py", "self/test_show.py")
    files = {f"shop/{name}": "def f(): ...\n" for name in code}
    index = index_of(files | {f"tests/{name}": "def test(): ...\n" for name in tests})
    assert [row.term for row in rows(index, "untested")] == ["shop/cache/list.py", "shop/lonely.py"]


def test_libraries_that_are_not_read_are_told(index_of):
    index = index_of({"a.py": "import fire\nfrom absl import flags\nimport dynaconf\n"})
    assert "also uses absl.flags and fire, whose declarations are not read" in words(index, "options")
    assert "also uses dynaconf," in words(index, "environment")


def test_variables_that_a_library_reads(index_of):
    text = """
        import environ
        from decouple import config
        env = environ.Env()
        env.read_env("settings.env")
        env("SECRET"), env.bool("DEBUG", False), config("PORT")
        """
    assert list(places(index_of({"a.py": text}), "environment")) == ["DEBUG", "PORT", "SECRET"]


def test_options_in_a_table_and_behind_a_wrapper(index_of):
    text = """
        import argparse
        TABLE = {
            "message": ("-m", "--message", dict(help="Say this.")),
            "auto": (["--autogenerate"], {"action": "store_true"}),
            "other": ("-x", "no option"),
        }
        POOL = Arg(("-p", "--pool"), help="Its name.")
        run(["-c", "pass"], check=True)
        """
    found = rows(index_of({"a.py": text}), "options")
    assert [(row.term, row.sites[0].line, row.remark) for row in found] == [
        ("-m, --message", 3, "Say this."),
        ("--autogenerate", 4, ""),
        ("-p, --pool", 7, "Its name."),
    ]


def test_an_exception_raised_under_another_name_counts_for_its_class(index_of):
    reports = index_of(
        {"a.py": "class Burnt(Exception): ...", "b.py": "from a import Burnt as Black\nraise Black()"}
    )
    assert [(row.term, row.target.path, len(row.sites)) for row in rows(reports, "exceptions")] == [
        ("Burnt", "a.py", 1)
    ]


def test_an_exception_is_raised_through_with_traceback(index_of):
    reports = index_of({"a.py": "class Burnt(Exception): ...\nraise Burnt(1).with_traceback(None)\n"})
    assert places(reports, "exceptions") == {"Burnt": ["a.py:2"]}


def test_the_uses_of_an_exception_leave_out_tests_and_examples(index_of):
    use = "from a import Burnt\nKINDS = [Burnt]\n"
    files = dict.fromkeys(("b.py", "tests/test_a.py", "examples/bake.py"), use)
    reports = index_of({"a.py": "class Burnt(Exception): ...", **files})
    assert [row.uses for row in rows(reports, "exceptions")] == [(Location("b.py", 2),)]


def test_a_build_option_has_its_help(index_of):
    reports = index_of({"CMakeLists.txt": 'option(GAS "Heat with gas" OFF)'})
    assert [(row.term, row.remark) for row in rows(reports, "options")] == [("GAS", "Heat with gas")]


def test_the_most_complex_functions_take_in_rust(index_of):
    reports = index_of({"src/lib.rs": "pub fn heat(gas: bool) -> u8 { if gas { 1 } else { 2 } }"})
    assert [(row.term, row.number) for row in rows(reports, "complexity")] == [("heat", 2)]


def test_the_packages_of_a_helper_of_tests_count_and_those_of_their_data_do_not(index_of):
    reports = index_of(
        {
            "tests/test_a.py": "from . import helper\ndef test_it(): pass",
            "tests/__init__.py": "",
            "tests/helper.py": "import numpy",
            "tests/data/sample.py": "import made_up",
        }
    )
    assert [row.term for row in rows(reports, "packages")] == ["numpy"]


def test_what_a_plugin_or_a_package_loads_is_not_untested(index_of):
    reports = index_of(
        {
            "pyproject.toml": '[project.entry-points.pytest11]\nshop = "shop.plugin"\n',
            "shop/__init__.py": "from .cart import add\nfrom . import rules\n",
            "shop/cart.py": "def add(): ...\n",
            "shop/rules.py": "def check(): ...\n",
            "shop/plugin.py": "from .report import write\ndef pytest_configure(): ...\n",
            "shop/report.py": "def write(): ...\n",
            "shop/till.py": "def ring(): ...\n",
            "tests/test_it.py": "from shop.cart import add\ndef test_it():\n    add()\n",
        }
    )
    assert [row.term for row in reports.pages["inventories/untested"].found.rows] == ["shop/till.py"]


def test_a_name_that_a_helper_reads_as_it_is_given_is_a_variable(index_of):
    code = (
        "import os\ndef setting(name):\n    return os.environ.get(name)\n"
        "def own(name):\n    name = f'SHOP_{name}'\n    return os.environ.get(name)\n"
        "setting('PORT')\nown('HOST')\n"
    )
    rows = index_of({"shop.py": code}).pages["inventories/environment"].found.rows
    assert [(row.term, row.sites[0].line) for row in rows] == [("PORT", 7)]


def test_a_method_that_may_throw_raises_nothing_on_that_line(index_of):
    code = "class Jam extends Exception {}\nclass A {\n void a() throws Jam {\n  throw new Jam();\n }\n}\n"
    (row,) = index_of({"A.java": code}).pages["inventories/exceptions"].found.rows
    assert [site.line for site in row.sites] == [4]


def test_another_librarys_add_parser_declares_no_command(index_of):
    assert "inventories/commands" not in index_of({"a.py": "env.add_parser('url', parse)\n"}).pages


def test_an_exception_that_is_made_and_not_raised_has_that_line_too(index_of):
    code = "class Jam(Exception): ...\ndef a():\n    raise Jam()\ndef b(log):\n    log(Jam())\n"
    (row,) = index_of({"a.py": code}).pages["inventories/exceptions"].found.rows
    assert [site.line for site in row.sites] == [3, 5]


def test_a_todo_that_quotes_the_word_is_one(index_of):
    rows = index_of({"a.py": "# TODO: see the `TODO` above\n"}).pages["inventories/todos"].found.rows
    assert [row.term for row in rows] == ["TODO: see the `TODO` above"]
