"""Rows of entries, flows and inventories that a near miss would make misleading."""

import pytest
from helpers import WORK, index_tree

from sphinx_autokw.model.links import Location, Target
from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.definitions import definitions_of
from sphinx_autokw.render.front import front_sections
from sphinx_autokw.render.sections.calls import call_rows
from sphinx_autokw.render.sections.entries import Entries
from sphinx_autokw.render.sections.users import Users
from sphinx_autokw.reports.flows import flow_of
from sphinx_autokw.reports.namer_summaries import of_file_namers
from sphinx_autokw.reports.reasons import reason_of
from sphinx_autokw.reports.starts import starts_in
from sphinx_autokw.reports.work import effects_in, work_in

TREE = {
    "pyproject.toml": '[project]\nname = "mill"\n[project.scripts]\n'
    'mill = "mill.main:main"\ncheck-mill = "mill.check:main"\n',
    "src/__init__.py": "",
    "src/mill/__init__.py": "",
    "src/mill/main.py": "from mill.arguments import parse\ndef main():\n    parse()\n",
    "src/mill/check.py": "def main(): ...\n",
    "src/mill/arguments.py": """
        import argparse
        def parse():
            parser = argparse.ArgumentParser()
            parser.add_subparsers().add_parser("grind")
        """,
    "src/mill/bins.py": """
        import warnings
        class DampWarning(UserWarning): ...
        def checked(function):
            def inner(): ...
            return inner
        class Bin:
            @property
            def grain(self):
                return 1
            @grain.setter
            def grain(self, value):
                open("grain", "w")
            @checked
            def weigh(self):
                warnings.warn(
                    "damp",
                    DampWarning,
                )
                return self.grain
        """,
    "src/mill/stones.py": f"def dress():{WORK}\ndef turn(a, b):\n    if a:\n        dress()\n"
    "    if b:\n        dress()\ndef fit(): ...\ndef lift(): ...\n",
    "tests/test_stones.py": """
        import pytest
        from mill.stones import fit, lift
        @pytest.fixture
        def stone():
            fit()
        @pytest.fixture(autouse=True)
        def crane():
            lift()
        def test_turning(stone): ...
        """,
    "src/mill/sieves.py": f"def fine():{WORK}\ndef sift(a, b):\n    if a:\n        pass\n    elif b:\n"
    "        pass\n    else:\n        fine()\n",
    "src/mill/static/jquery-3.3.1.js": "// TODO: theirs\n",
    "web/store.js": "function Store() {}\nStore.prototype.read = function () {};\n"
    "Store.prototype.write = function () {};\n",
    "cpp/test_mill.cpp": 'TEST_CASE("grinds " "fine") {}\n',
    "go/fill.go": "package sacks\nfunc tie() {" + "\n\tprintln()" * 14 + "\n}\n"
    "func Fill(full bool) {\n\tif full {\n\t\ttie()\n\t}\n}\n",
    "web/bell.js": "function ring() {" + "\n  step();" * 14 + "\n}\n"
    "function hang(door) {\n  door.on('open', () => {\n    ring();\n  });\n}\n",
    "src/mill/wheels.py": f"class Wheel:\n    def spin(self):{WORK.replace('    ', '        ')}\n"
    "class Fast(Wheel):\n    def spin(self): ...\ndef drive(wheel: Wheel):\n    wheel.spin()\n",
    "src/mill/__main__.py": "from .main import main\nmain()\n",
    "src/mill/todo.py": "# TODO: this is slow, improve\n"
    "# if it fails, then give a more specific message than before\n",
    "c/lib.c": "int f(void) { return 1; }\n#ifdef TEST\nint main(void) { return f(); }\n#endif\n",
    "web/env.d.ts": "declare namespace NodeJS {\n  interface Process { mill: 1 }\n}\n",
    "README.md": "# Mill\n\n![](logo.svg)\n",
    "logo.svg": "<svg/>",
    "old.svg": "<svg/>",
    "fixtures/one/run.js": "/* v8 ignore start */\nfunction run() {}\n",
    "src/mill/sacks.py": "def label(n): ...\ndef empty(): ...\ndef tie(): ...\n"
    "@label(empty())\ndef fill(sack=empty()):\n    tie()\n",
    "src/mill/forms.py": "from typing import overload\nfrom .sacks import empty, tie\n"
    "@overload\ndef pour(a: int): ...\n@overload\ndef pour(a=empty()): ...\ndef pour(a):\n    tie()\n",
    "go/belt.go": "package sacks\ntype Logger struct{}\n",
    "go/hoist.go": "package sacks\n// Hoist lifts sacks to the loft.\ntype Hoist struct{ *Logger }\n",
    "rs/lib.rs": 'fn f() { std::env::var("RUN"); env!("BUILD"); let Some(a) = b else { return }; }\n',
    "web/vite.config.js": "export default make({ root: 1, base: 2 });\n",
    "deps/theft/a.c": "// TODO: theirs\n",
    "web/Door.jsx": "export const Door = React.forwardRef((props, ref) => (props.open ? 1 : 2));\n",
    "web/ui/package.json": '{\n  "description": "Parts of the mill\'s shop front"\n}\n',
    "tests/stub.py": "def get(): ...\n",
    "tests/test_stub.py": "from stub import get\ndef test_it():\n    get()\n    assert 'Old Report.txt'\n",
    "tests/Report.txt": "1\n",
    "BUILD.bazel": 'cc_library(name = "mill")\n',
    "tests/test_prefix.py": "from src.mill.stones import fit\n",
    "src/mill/errors.py": "class JamError(Exception): ...\nKINDS = [JamError]\n",
    "src/mill/up.py": "from . import down\n",
    "src/mill/down.py": "from . import up\n",
    ".github/workflows/old.yml": "on:\n  schedule:\n  - cron: '0 0 * * *'\njobs:\n  sweep: {}\n",
    "web/page.html": "<title>Bread &amp; butter</title>\n",
    "web/built.js": "function _interopRequireDefault(obj) { return obj && "
    "obj.__esModule ? obj : { default: obj }; }\n",
    "docs/about.md": "# Home page\n\n# Overview\n\nA mill for all grain.\n",
    "tests/test_live.py": "import unittest\nfrom mill.sieves import fine\n@unittest.skipUnless(0, '')\n"
    "class T(unittest.TestCase):\n    def test_fine(self):\n        fine()\n",
    "src/mill/stones.pyi": "def fit() -> None: ...\n",
    "tools/push.sh": "#!/bin/sh\n# Sends the flour out.\n\nrsync a b\n",
    "go/net.go": 'package sacks\nimport "os"\nconst home = "MILL_HOME"\nfunc Fetch() { os.Getenv(home) }\n',
    "go/net_test.go": 'package sacks\nimport "testing"\n'
    'func TestFetch(t *testing.T) {\n\tt.Skip("slow")\n\tFetch()\n}\n',
    "src/mill/lists/known.py": "import argparse\nfrom list_tools import mark\n"
    "argparse.ArgumentParser().epilog\n",
    "src/mill/lists/list_tools.py": f"def mark():{WORK}\ndef is_mark(a):\n    return a is mark\n",
    "go/go.mod": "module mill.test/sacks\n",
    "go/sacks.go": "package sacks\ntype Weight int\nfunc Of(n int) { _ = Weight(n) }\n",
    "go/testdata/a.go": "package samples\ntype string int\n// TODO: nothing\n",
    "go/testdata/a_test.go": 'package samples\nimport "testing"\nfunc TestA(t *testing.T) {}\n',
    ".gitignore": "# Generated by Cargo\ntarget/\n",
    "go/testdata/b.go": "package samples\nvar name string\n",
    "web/sack.test.js": "function tidy() {}\ndescribe('Sack', () => {\n"
    "  tidy();\n  it('is full', () => {});\n});\n",
    "web/sieve.test.js": "import t from 'tap';\nfor (const name of []) t.test(name, () => {});\n",
}


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("mill"), TREE)


def rows_of(mill, inventory):
    return mill.pages[f"inventories/{inventory}"].found.rows


def test_a_source_folder_with_an_init_file_is_no_package(mill):
    assert mill.files["src/mill/bins.py"].links.module == "mill.bins"
    assert "mill" not in [row.term for row in rows_of(mill, "packages")]


def test_of_several_programs_a_parser_belongs_to_the_one_of_its_packages_name(mill):
    assert [row.term for row in rows_of(mill, "commands")][:2] == ["mill", "mill grind"]


def test_an_exception_is_listed_where_it_is_issued_or_else_used(mill):
    rows = [(row.term, row.sites, row.uses) for row in rows_of(mill, "exceptions")]
    assert rows == [
        ("DampWarning", (Location("src/mill/bins.py", 17),), ()),
        ("JamError", (), (Location("src/mill/errors.py", 2),)),
    ]


def test_an_import_by_way_of_the_source_folder_is_followed_too(mill):
    assert [each.path for each in mill.files["tests/test_prefix.py"].links.dependencies] == [
        "src/mill/stones.py"
    ]


def test_a_file_of_bazel_is_no_module(mill):
    assert (mill.facts["BUILD.bazel"].language_name, mill.files["BUILD.bazel"].links.module) == (
        "Starlark",
        None,
    )


def test_a_step_that_others_call_too_says_so_beside_its_condition(tmp_path):
    code = f"def oil():{WORK}\ndef stop():\n    oil()\ndef run(a):\n    if a:\n        oil()\n    stop()\n"
    steps = flow_of(index_tree(tmp_path, {"a.py": code}).index, Target("a.py", "run")).steps
    assert [(step.target.symbol, step.is_shared) for step in steps[1:]] == [("oil", True)]


def test_to_read_a_property_is_not_to_run_its_setter(mill):
    assert [effect.owner for effect in effects_in(mill.index, "src/mill/bins.py")] == ["Bin.grain"]
    assert not work_in(mill.index, "src/mill/bins.py")["Bin.grain"].effects
    assert "writes" not in plain(mill.files["src/mill/bins.py"].explanation.purposes.get("Bin.weigh", ()))


def test_a_function_that_is_applied_with_an_at_sign_is_a_decorator(mill):
    notes = mill.files["src/mill/bins.py"].notes
    assert [note.line for note in notes if note.rule == "decorator"] == [3]


@pytest.mark.parametrize(
    ("path", "function", "when"),
    [
        ("src/mill/stones.py", "turn", "called in several branches"),
        ("src/mill/sieves.py", "sift", "only in an else or default branch"),
        ("go/fill.go", "Fill", "only if"),
        ("web/bell.js", "hang", "from an inner function, when that is called"),
    ],
)
def test_a_step_does_not_seem_to_run_always(mill, path, function, when):
    _, step = flow_of(mill.index, Target(path, function)).steps
    assert step.condition.when == when


def test_a_step_says_that_an_override_may_take_its_place(mill):
    _, step = flow_of(mill.index, Target("src/mill/wheels.py", "drive")).steps
    assert (step.target.symbol, step.is_overridden) == ("Wheel.spin", True)


def test_a_test_does_not_call_its_fixture_and_is_not_named_for_one_that_all_get(mill):
    calls = mill.files["src/mill/stones.py"].calls
    assert [plain(reason_of(each)) for each in calls["fit"].tests] == ["is set up by stone → fit"]
    assert "lift" not in calls or not calls["lift"].tests


def test_a_conversion_makes_a_value(mill):
    assert [str(each.hop) for each in mill.files["go/sacks.go"].calls["Of"].calls] == ["constructs"]


def test_samples_in_testdata_share_no_names_and_have_nothing_to_do(mill):
    sample = mill.files["go/testdata/a.go"]
    assert (sample.importers, sample.notes) == ((), ())


def test_a_test_with_a_computed_title_is_a_test(mill):
    assert mill.files["web/sieve.test.js"].links.tests == ("name",)


def test_a_copy_of_a_library_has_nothing_to_do(mill):
    assert mill.files["src/mill/static/jquery-3.3.1.js"].notes == mill.files["deps/theft/a.c"].notes == ()


@pytest.mark.parametrize(
    ("path", "summary"),
    [
        ("web/store.js", "Defines Store. It offers read and write."),
        ("src/mill/__main__.py", "python -m mill starts here. It calls mill.main."),
        ("web/env.d.ts", "Adds to NodeJS.Process, declared elsewhere."),
        ("go/hoist.go", "Defines Hoist. Hoist lifts sacks to the loft."),
        ("tests/Report.txt", ""),
        ("tests/test_stub.py", "Has 1 test. It is “test_it”."),
        (".github/workflows/old.yml", "A GitHub Actions workflow. It starts on schedule. Its job is sweep."),
        ("web/page.html", "Its title is Bread & butter."),
        ("docs/about.md", "A mill for all grain."),
        ("logo.svg", "An image. Named in README.md, for instance."),
        ("old.svg", "An image. No file was seen to name it, though a tool may find it by its place."),
    ],
)
def test_a_summary(mill, path, summary):
    assert plain(mill.files[path].summary) == summary


def test_a_todo_does_not_run_on_into_the_next_comment(mill):
    assert [note.message for note in mill.files["src/mill/todo.py"].notes] == ["TODO: this is slow, improve"]


def test_a_main_that_is_switched_off_starts_no_program(mill):
    assert starts_in(mill.index, "c/lib.c") == ()


def test_fixtures_at_the_top_are_for_tests_and_a_pragma_describes_nothing(mill):
    assert mill.files["fixtures/one/run.js"].kind == "test"
    assert [each.doc for each in mill.facts["fixtures/one/run.js"].symbols] == [None]


def test_a_title_in_several_strings_is_whole(mill):
    assert mill.files["cpp/test_mill.cpp"].links.tests == ("grinds fine",)


def test_a_function_does_not_call_its_defaults_or_its_decorators_arguments(mill):
    assert [each.target.symbol for each in mill.files["src/mill/sacks.py"].calls["fill"].calls] == ["tie"]


def test_a_variable_that_only_the_compiler_reads_is_no_setting(mill):
    assert [row.term for row in rows_of(mill, "environment")] == ["MILL_HOME", "RUN"]


def test_a_default_export_shows_what_it_sets(mill):
    assert [each.signature for each in mill.facts["web/vite.config.js"].symbols] == [" = make({root, base})"]


@pytest.mark.parametrize(
    ("tool", "text", "command"),
    [
        ("noxfile.py", 'run("-m", "twisted.trial")\n', "python -m twisted.trial mill.test_it"),
        (
            "tox.ini",
            "deps = pytest-django\nsetenv = DJANGO_SETTINGS_MODULE=mill.settings\n",
            "python -m pytest --ds=mill.settings mill/test_it.py",
        ),
        (
            "run.sh",
            "DJANGO_SETTINGS_MODULE=test_settings django-admin test\n",
            "python -m django test --settings=test_settings mill.test_it",
        ),
    ],
)
def test_a_project_gets_the_runner_that_its_tools_call(tmp_path, tool, text, command):
    test = "import unittest\nclass T(unittest.TestCase):\n    def test_it(self): ...\n"
    index = index_tree(tmp_path, {tool: text, "mill/__init__.py": "", "mill/test_it.py": test}).index
    assert index.test_commands([Target("mill/test_it.py")]) == [command]


def test_a_component_that_react_wraps_is_a_function(mill):
    assert [(each.name, each.kind, each.complexity) for each in mill.facts["web/Door.jsx"].symbols] == [
        ("Door", "function", 2)
    ]


def test_a_package_in_a_folder_is_what_its_manifest_says(mill):
    assert plain(mill.folders["web/ui"].summary) == "Parts of the mill's shop front."


def test_a_pointer_to_the_docs_does_not_introduce_a_project(tmp_path):
    files = {
        "README.md": "# Mill\n\nThe manual is available elsewhere.\n",
        "Cargo.toml": '[package]\ndescription = """\nGrinds grain to flour.\n"""\n',
    }
    assert plain(index_tree(tmp_path, files).folders[""].summary) == "Grinds grain to flour."


def test_the_front_page_gives_the_size_of_a_cycle(mill):
    sections = {name: plain(blocks) for name, _, blocks in front_sections(mill.pages["index"])}
    assert "1 group of files that import each other, of 2 files" in sections["inventories"]


def test_what_babel_compiled_is_generated(mill):
    assert mill.files["web/built.js"].kind == "generated"


def test_a_test_that_may_be_skipped_is_not_said_to_run_a_function(mill):
    calls = mill.files["src/mill/sieves.py"].calls
    assert "fine" not in calls or not calls["fine"].tests


def test_a_let_with_an_else_is_a_branch(mill):
    assert [each.complexity for each in mill.facts["rs/lib.rs"].symbols] == [2]


def test_no_test_is_named_for_a_stub(mill):
    assert mill.files["src/mill/stones.pyi"].testing.files == ()


def test_a_comment_below_the_first_line_of_a_script_has_its_own_line(mill):
    assert mill.facts["tools/push.sh"].doc.line == 2


def test_a_function_does_not_call_the_defaults_of_its_overloads(mill):
    callees = work_in(mill.index, "src/mill/forms.py")["pour"].callees
    assert [target.symbol for _, target in callees] == ["tie"]


def test_a_sample_under_testdata_has_no_tests(mill):
    assert mill.files["go/testdata/a_test.go"].links.tests == ()


def test_an_ignore_file_that_a_tool_started_is_not_generated(mill):
    assert mill.files[".gitignore"].kind == "config"


@pytest.fixture(scope="module")
def stall(tmp_path_factory):
    files = {
        "pyproject.toml": '[project.entry-points."flask.commands"]\nstall = "stall.cli:cli"\n',
        "stall/__init__.py": "",
        "stall/cli.py": "import click\n@click.group()\ndef cli(): ...\n@cli.command()\ndef sweep(): ...\n",
        "stall/goods.py": "def weigh(): ...\ndef sell():\n    weigh()\nSTOCK = weigh()\n",
        "stall/pies/__init__.py": "from .apple import bake\n",
        "stall/pies/apple.py": "def bake(): ...\n",
        "stall/pies/plum.py": "def bake(): ...\n",
        "stall/version.py": '__version__ = "1.0"\n',
        "tests/pies/test_plum.py": "def test_it(oven):\n    oven('plum')\n",
        "tests/test_pies.py": "from stall import pies\nfrom stall.pies import plum\n"
        "def test_it():\n    pies.bake()\n    plum.bake()\n",
        "examples/app.py": "from flask import Flask\napp = Flask('a')\n@app.get('/pies')\ndef pies(): ...\n",
        "tests/test_day.py": "from click.testing import CliRunner\nfrom stall.cli import cli\n"
        "from stall.goods import sell\ndef test_morning():\n    sell()\n"
        "def test_evening():\n    CliRunner().invoke(cli, ['sweep'])\n",
    }
    return index_tree(tmp_path_factory.mktemp("stall"), files)


@pytest.mark.parametrize(
    ("path", "name", "label", "text"),
    [
        ("stall/goods.py", "sell", "Run first", "test_morning calls it"),
        ("stall/goods.py", "weigh", "Run in passing by", "test_morning calls sell → weigh"),
        ("stall/goods.py", "STOCK", "Set by calling", "weigh"),
        ("stall/cli.py", "sweep", "Run first", "test_evening makes a request or gives a command for it"),
        ("tests/test_day.py", "test_evening", "Reaches by a request or a command", "sweep"),
    ],
)
def test_a_row_says_how_a_call_comes_about(stall, path, name, label, text):
    rows = dict(call_rows(stall.files[path], stall.index.calls.symbol(Target(path, name))))
    assert plain(rows[label]) == text


def test_a_plugin_of_flask_has_the_command_that_users_type(stall):
    assert [row.term for row in rows_of(stall, "commands")] == ["flask stall", "flask stall sweep"]


def test_the_front_page_does_not_give_an_examples_routes_as_the_projects(stall):
    (section,) = (each for each in front_sections(stall.pages["index"]) if each.name == "inventories")
    assert "Routes at least 1, none of them found in the main code: /pies" in plain(section.blocks)


def test_a_package_that_imports_itself_gets_the_source_of_its_bundle(tmp_path):
    files = {
        "package.json": '{"name": "mill", "main": "./dist/index.js"}',
        "tsconfig.json": '{"compilerOptions": {"outDir": "dist", "rootDir": "./"}}',
        "src/index.ts": "export function turn() {}\n",
        "test/a.test.ts": "import { turn } from 'mill';\nimport all from '..';\n",
    }
    found = index_tree(tmp_path, files).index.links["test/a.test.ts"].dependencies
    assert [each.path for each in found] == ["src/index.ts"] * 2


def test_a_suite_is_not_taken_for_the_class_of_its_title(mill):
    report, facts = mill.files["web/sack.test.js"], mill.facts["web/sack.test.js"]
    ((_, users),) = Users(report, facts).rows(facts.symbols[0], report.uses["tidy"])
    assert plain(users) == "this file the suite “Sack”"


def test_the_tests_of_a_package_are_not_of_its_init_file_and_namesakes_are_told_apart(stall):
    assert plain(stall.files["tests/test_pies.py"].summary) == "Has 1 test, using plum.bake and apple.bake."


def test_a_test_in_the_same_place_is_listed_though_it_names_nothing(stall):
    first, *_ = stall.files["stall/pies/plum.py"].testing.files
    assert (first.path, first.is_a_user) == ("tests/pies/test_plum.py", False)


def test_a_file_with_only_a_version_says_which(stall):
    assert plain(stall.files["stall/version.py"].summary) == 'Sets __version__ = "1.0".'


def test_a_test_that_always_skips_itself_is_not_named(mill):
    assert "Fetch" not in mill.files["go/net.go"].calls


def test_a_neighbour_in_a_bare_folder_is_no_third_party_and_an_idle_parser_no_command(mill):
    _, neighbour = mill.files["src/mill/lists/known.py"].links.dependencies
    assert neighbour.path == "src/mill/lists/list_tools.py"
    assert "known.py" not in [row.term for row in rows_of(mill, "commands")]


def test_to_compare_with_a_function_is_no_step(mill):
    assert not work_in(mill.index, "src/mill/lists/list_tools.py")["is_mark"].callees


def test_a_manuals_made_up_path_names_no_file(tmp_path):
    files = {
        "a/static/page.html": "",
        "b/page.html": "",
        "docs/use.md": "# Use\n\nServe `/static/page.html`.\n",
    }
    assert not of_file_namers(index_tree(tmp_path, files).index, "a/static/page.html")


def entry_rows(reports, path, name):
    facts = reports.facts[path]
    definition = definitions_of(facts)[name]
    return plain([Entries(reports.files[path], facts, {}).entry(definition, nested=False)])


@pytest.fixture(scope="module")
def barn(tmp_path_factory):
    files = {
        "barn/doors.py": """
            import sys
            from http.client import HTTPConnection as Door
            if sys.platform == "win32":
                def bolt(): ...
                def latch(): ...
            else:
                def latch(): ...
            try:
                import hinges
            except ImportError:
                def swing(): ...
            class Gate(Door):
                if not hasattr(Door, "shut"):
                    def shut(self): ...
                def open(self): ...
            """,
        "barn/hay.py": f"def stack(wet):{WORK}\n    dry()\ndef dry():{WORK}\n",
        "examples/small.py": "from barn.hay import stack\nif __name__ == '__main__':\n    stack(0)\n",
        "go.mod": "module example.org/barn\n",
        "main.go": "package main\nfunc main() { lift() }\n",
        "lift_linux.go": "package main\nfunc lift() { winch() }\nfunc winch() {}\n",
        "lift_windows.go": "package main\nfunc lift() { winch() }\nfunc winch() {}\n",
    }
    return index_tree(tmp_path_factory.mktemp("barn"), files)


def test_a_definition_in_only_one_branch_has_its_condition(barn):
    provisos = barn.files["barn/doors.py"].explanation.provisos
    assert {name: (each.when, each.test, each.line) for name, each in provisos.items()} == {
        "bolt": ("only if", 'sys.platform == "win32"', 3),
        "swing": ("only after an error", "ImportError", 10),
        "Gate.shut": ("unless", 'hasattr(Door, "shut")', 13),
    }
    assert 'only if sys.platform == "win32"' in entry_rows(barn, "barn/doors.py", "bolt")


def test_a_base_under_an_alias_has_its_own_name(barn):
    assert "http.client.HTTPConnection" in entry_rows(barn, "barn/doors.py", "Gate")


def test_a_function_that_each_platform_defines_leads_to_the_others(barn):
    assert "lift (or another build's)" in entry_rows(barn, "main.go", "main")
    own = entry_rows(barn, "lift_linux.go", "lift")
    assert "lift_windows.go" in own and "or another" not in own


def test_an_examples_flow_ends_where_it_enters_the_library(barn):
    steps = flow_of(barn.index, Target("examples/small.py")).steps
    assert [(each.target.symbol, each.helpers) for each in steps[1:]] == [
        ("stack", (Target("barn/hay.py", "dry"),))
    ]
