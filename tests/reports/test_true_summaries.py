"""Summaries and rows that would be true to the letter, or nearly, and still leave a wrong idea."""

import pytest
from helpers import WORK, index_tree

from sphinx_autokw.model.links import Target
from sphinx_autokw.model.markup import plain
from sphinx_autokw.reports.flows import flow_of
from sphinx_autokw.reports.namer_summaries import of_file_namers

TREE = {
    "pyproject.toml": '[project]\nname = "inn"\n[project.scripts]\ninn = "inn.main:main"\n',
    "requirements.txt": "",
    "docs/requirements.txt": "",
    "tox.ini": "[testenv]\ndeps = -r docs/requirements.txt\n",
    "README.md": "### Soap is a cleaner.\n\nSoap is a good cleaner.\n\n# Inn\n\nInn rents out rooms.\n",
    "docs/index.rst": "Manual\n======\n\n.. toctree::\n\n   rooms\n   cellar\n",
    "docs/Makefile": "help:\n\ttrue\n",
    "CHANGES.md": "## v2.0\n\nThis release adds beds.\n\n## v1.0\n",
    "docs/rooms.rst": "Rooms\n=====\n",
    "docs/cellar.rst": "Cellar\n======\n",
    "inn/__init__.py": '"""inn.__init__"""\nfrom .rooms import air\nair()\n',
    "inn/rooms.py": "import os\ndef air():\n    open(os.devnull, 'w')\ndef book():\n    air()\n",
    "inn/main.py": """
        import argparse
        from .cellar import add_commands
        def main():
            parser = argparse.ArgumentParser()
            cellar = parser.add_subparsers().add_parser("cellar")
            add_commands(cellar)
            parser.parse_args()
        """,
    "inn/cellar.py": "def add_commands(parser):\n    parser.add_subparsers().add_parser('fill')\n",
    "inn/dinner.py": f"def soup():{WORK}\ndef serve():\n    return [soup]\n",
    "inn/beds.py": '"""Inn beds module."""\nclass Bed: ...\n',
    "inn/tea.py": '"""泡茶。"""\nclass Tea: ...\n',
    "inn/compat.py": "try:\n    import c\n    has_c = True\nexcept ImportError:\n    has_c = False\n",
    "inn/locale/de.po": 'msgid ""\nmsgstr ""\n"Language: de\\n"\n\nmsgid "a"\nmsgstr "b"\n\n'
    '#, fuzzy\n#| msgid ""\n#| "old"\nmsgid "c"\nmsgstr "d"\n',
    "inn/static/vendor/icons/svg/bed.svg": "<svg/>",
    "tests/test_rooms.py": """
        from unittest.mock import patch
        from inn.rooms import book

        @patch("inn.rooms.air")
        def test_booking_is_quiet(air):
            book()

        def test_keys(tmp_path):
            (tmp_path / "keys.txt").write_text("")

            assert "data/guests"
        """,
    "tests/test_meals.py": 'def test_meal():\n    assert ("menus", "cold_soup")\n',
    "tests/menus/cold_soup.out": "1\n",
    "web/bell.js": "// web/bell.js\n// Rings for the porter.\n\nring();\n",
    "tools/tag.sh": '#!/bin/sh\nGIT_DATE="a b" git commit\npython -m build\n',
    "tools/Makefile": "help:\n\ttrue\n%:\n\ttrue\n",
    "tests/keys.txt": "1\n",
    "tests/data/guests/a.list": "1\n",
    "tests/snapshots/test_keys[one].out": "1\n",
    ".github/workflows/ci.yml": "on:\n  workflow_dispatch: # By hand.\n  pull_request:\n    types: [opened]\n"
    "    paths: [a]\njobs:\n  lint: {}\n",
    ".github/actions/air/action.yml": "description: Opens all windows.\nruns:\n  using: composite\n",
    "web/eslint.config.js": "import vue from 'eslint-plugin-vue';\nexport default {\n  rules: {},\n};\n",
    "web/site.js": "const { SITE_NAME, PORT: port } = process.env;\n",
    "web/bed.view.ts": "export function draw() {}\n",
    "web/bed.store.ts": "export function keep() {}\n",
    "web/bed.view.spec.ts": "import { draw } from './bed.view';\nimport { keep } from './bed.store';\n"
    "it('draws', () => { draw(); keep(); });\n",
    "web/kinds.ts": "// ----------\n// Room API\n// ----------\n\nexport type A = 1;\n\n"
    "// ----------\n// Guests\n// ----------\n\nexport type B = 2;\n",
    "docs/api/a.md": "# A\n\nThese are all in the package.\n\n## Beds\n",
    "docs/api/b.md": "# B\n\nThese are all in the package.\n\n## Baths\n",
    "AUTHORS": "Ann Apple\nS. Baker\n",
    "setup.py": "import setuptools\nsetuptools.setup()\n",
    "tests/data/guests/b.js": "// This is the file b.js.\n",
    "docs/recipes.md": "# Recipes\n\n## Making a bed from the command line\n\nQuickly make a bed.\n",
    "docs/setup.md": "# Setup\n\nInstall it in development mode:\n\n    pip install -e .\n\n## Tests\n",
    "docs/news.rst": ".. include:: ../CHANGES.md\n",
    "tests/test_bills.py": 'def test_bill(kind):\n    assert glob(f"bills/{kind}*.txt")\n',
    "tests/bills/long.txt": "1\n",
    "tests/test_views.py": 'def test_view():\n    assert ("tests/views", "sea.view")\n',
    **{f"tests/views/{name}.view": "1\n" for name in ("sea", "yard", "wall")},
    "tests/settings.py": 'INSTALLED_APPS = ["django.contrib.auth", "inn"]\n',
    "MANIFEST.in": "graft docs\ninclude README.md LICENSE\n",
    "completion/_inn": "#compdef inn\n",
    "java/Bed.java": "/**\n * @author A. Writer\n */\nclass Bed {}\n",
}


@pytest.fixture(scope="module")
def inn(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("inn"), TREE)


@pytest.mark.parametrize(
    ("path", "summary"),
    [
        ("README.md", "Inn rents out rooms."),
        ("docs/index.rst", "Manual leads to rooms.rst and cellar.rst."),
        ("inn/__init__.py", "Its code calls air."),
        ("inn/locale/de.po", "Translates 1 of 2 messages into de."),
        ("inn/static/vendor/icons/svg/bed.svg", "An image. Part of the vendored icons/."),
        ("inn/beds.py", "Defines Bed."),
        ("inn/tea.py", "泡茶。"),
        ("tests/keys.txt", ""),
        ("CHANGES.md", "Has the sections “v2.0” and “v1.0”."),
        ("tools/tag.sh", "Its commands include git commit and python -m build."),
        ("tools/Makefile", "The rules that make runs in this folder. Beside its pattern rules it has help."),
        ("tests/menus/cold_soup.out", "Its name, without the suffix, stands in test_meals.py."),
        ("web/bell.js", "Rings for the porter."),
        ("tests/data/guests/a.list", "Its folder guests/ is named in test_rooms.py."),
        ("tests/snapshots/test_keys[one].out", "Named after the test test_keys in test_rooms.py."),
        (
            ".github/workflows/ci.yml",
            "A GitHub Actions workflow. It starts on workflow_dispatch. "
            "Subject to its filters, it starts on pull_request. Its job is lint.",
        ),
        (".github/actions/air/action.yml", "The definition of a GitHub action. It says: Opens all windows."),
        ("web/eslint.config.js", "Settings for eslint, with eslint-plugin-vue. It sets rules."),
        ("java/Bed.java", "Defines Bed."),
        ("docs/recipes.md", "Recipes has the section “Making a bed from the command line”."),
        ("docs/setup.md", "Setup has the section “Tests”."),
        ("docs/news.rst", "It includes CHANGES.md."),
        ("tests/bills/long.txt", "It fits bills/{kind}*.txt in test_bills.py."),
        ("tests/views/yard.view", ""),
        ("tests/settings.py", "Settings of Django for the tests. Beside Django's own apps it installs inn."),
        ("MANIFEST.in", "What it asks to ship includes docs and README.md."),
        ("completion/_inn", "Tab completion for inn."),
        ("web/kinds.ts", "Defines A and B."),
        ("docs/api/a.md", "A has the section “Beds”."),
        ("AUTHORS", "Credits those who have worked on the project."),
        ("setup.py", "Builds this folder's package with setuptools. Its metadata is in pyproject.toml."),
        ("tests/data/guests/b.js", "A sample for tests. Its folder guests/ is named in test_rooms.py."),
    ],
)
def test_a_summary(inn, path, summary):
    assert plain(inn.files[path].summary) == summary


def test_a_longer_path_does_not_name_a_file_of_the_root(inn):
    assert of_file_namers(inn.index, "requirements.txt") == []
    assert plain(of_file_namers(inn.index, "docs/requirements.txt")) == "Named in tox.ini, for instance."


def test_a_test_is_not_said_to_run_what_it_mocks(inn):
    calls = inn.files["inn/rooms.py"].calls
    assert [each.test.symbol for each in calls["book"].tests] == ["test_booking_is_quiet"]
    assert "air" not in calls or not calls["air"].tests


def test_a_test_is_named_after_one_of_the_files_that_share_a_stem(inn):
    related = inn.files["web/bed.view.spec.ts"].related
    assert [each.path for each in related if each.reason == ("what it tests",)] == ["web/bed.view.ts"]


def test_writing_to_nowhere_is_no_effect(inn):
    assert inn.files["inn/rooms.py"].explanation.effects == ()


def test_a_function_that_is_only_stored_is_not_among_a_steps_calls(inn):
    steps = flow_of(inn.index, Target("inn/dinner.py", "serve")).steps
    assert [(step.target.symbol, str(step.hop), step.helpers) for step in steps[1:]] == [
        ("soup", "refers_to", ())
    ]


def test_commands_that_a_helper_adds_stand_under_the_parser_that_it_is_handed(inn):
    rows = inn.pages["inventories/commands"].found.rows
    assert [row.term for row in rows] == ["inn", "inn cellar", "inn cellar fill"]


def test_variables_that_are_taken_from_the_environment_by_a_pattern_are_listed(inn):
    assert [row.term for row in inn.pages["inventories/environment"].found.rows] == ["PORT", "SITE_NAME"]


def test_a_variable_with_a_value_in_each_branch_shows_neither(inn):
    assert [each.signature for each in inn.facts["inn/compat.py"].symbols] == [""]


def test_plugins_and_files_for_one_platform_are_not_called_untested(tmp_path):
    names = ("a", "os_linux", "plugins/b", "plugins/c", "plugins/d", "used")
    files = {f"inn/{name}.py": "def run(): ...\n" for name in names}
    files["tests/test_it.py"] = "from inn.used import run\ndef test_it():\n    run()\n"
    rows = index_tree(tmp_path, files).pages["inventories/untested"].found.rows
    assert [row.term for row in rows] == ["inn/a.py"]


def test_a_folder_of_documents_names_only_documents(inn):
    assert plain(inn.folders["docs"].summary) == "Holds documents such as “Recipes”, “Setup” and “A”."


def test_a_folder_of_launchers_names_their_programs(tmp_path):
    files = {f"bin/{name}.js": "function main() {}\nmain();\n" for name in "ab"}
    files["package.json"] = '{"bin": {"ring": "bin/a.js", "knock": "bin/b.js"}}'
    assert plain(index_tree(tmp_path, files).folders["bin"].summary) == "Starts the programs ring and knock."


def test_a_folder_of_tests_tells_namesakes_apart(tmp_path):
    files = dict.fromkeys(("tests/bar/test_args.py", "tests/hall/test_args.py"), "def test_it(): ...")
    summary = index_tree(tmp_path, files).folders["tests"].summary
    assert plain(summary) == "Holds at least 2 tests, in bar/test_args.py and hall/test_args.py."


def test_a_package_does_not_offer_what_it_imports_for_its_own_use(tmp_path):
    files = {
        "inn/__init__.py": "from .bells import Bell\nfrom .keys import cut\ndef open_up():\n    Bell()\n",
        "inn/bells.py": f"class Bell:\n  def ring(self):{WORK}{WORK}\n",
        "inn/keys.py": f"def cut():{WORK}\n",
    }
    reasons = [plain(each.reason) for each in index_tree(tmp_path, files).folders[""].key_files]
    assert [each for each in reasons if "offers" in each] == [
        "inn offers its users cut, which is defined here."
    ]


def test_a_summary_says_that_a_step_may_only_be_chosen_at_run_time(tmp_path):
    files = {
        "inn/desk.py": "from inn import rooms\nJOBS = {'a': rooms.air, 'b': rooms.sweep}\n"
        "def serve(job):\n    JOBS[job]()\n",
        "inn/rooms.py": f"def air():{WORK}\ndef sweep():{WORK}\n",
    }
    summary = index_tree(tmp_path, files).files["inn/desk.py"].summary
    assert plain(summary) == "Defines serve. It may lead to air and sweep."


def test_a_commands_help_in_lower_case_follows_a_colon(tmp_path):
    program = "import argparse\ndef main():\n    parser = argparse.ArgumentParser('inn', prog='inn', "
    files = {
        "inn/cli.py": program
        + "description='a place to sleep')\n    parser.parse_args()\n    open('log', 'w')\n"
    }
    assert plain(index_tree(tmp_path, files).files["inn/cli.py"].summary) == "Runs inn: a place to sleep."


def test_a_file_of_tests_says_whose_tests_it_inherits(tmp_path):
    files = {
        "tests/test_beds.py": "class TestBed:\n    def test_is_made_every_day(self): ...\n",
        "tests/test_cots.py": "from test_beds import TestBed\nclass TestCot(TestBed): ...\n",
    }
    summary = index_tree(tmp_path, files).files["tests/test_cots.py"].summary
    assert plain(summary) == "Inherits its tests from TestBed."


def test_a_notice_above_the_description_does_not_introduce_a_project(tmp_path):
    files = {
        "README.md": "# Unmaintained\n\nInn keeps rooms and guests in one slow table.\n\n# Inn\n\n"
        "Rents out rooms\nto guests.\n",
        "pyproject.toml": '[project]\nname = "inn"\ndescription = "Rents out rooms to guests."\n',
    }
    assert plain(index_tree(tmp_path, files).folders[""].summary) == "Rents out rooms to guests."


def test_a_symbolic_link_says_so_and_its_lines_count_once(tmp_path):
    (tmp_path / "tree/doc").mkdir(parents=True)
    (tmp_path / "tree/doc/rooms.py").symlink_to("../inn/rooms.py")
    reports = index_tree(tmp_path, {"inn/rooms.py": "def air():\n    pass\n"})
    assert plain(reports.files["doc/rooms.py"].summary) == "A symbolic link to inn/rooms.py. Defines air."
    assert reports.folders[""].languages == (("Python", 2, 2),)


def test_what_a_worker_imports_is_not_called_untested(tmp_path):
    files = {
        "package.json": '{"devDependencies": {"vitest": "1"}}',
        "src/inn.ts": "export function open() { new Worker('./night.js') }\n",
        "src/night.ts": "import { lock } from './doors'\nlock()\n",
        "src/doors.ts": "export function lock() {}\n",
        "src/attic.ts": "import { dust } from './rags'\ndust()\n",
        "src/rags.ts": "export function dust() {}\n",
        "test/inn.test.ts": "import { open } from '../src/inn'\ntest('opens', () => { open() })\n",
    }
    rows = index_tree(tmp_path, files).pages["inventories/untested"].found.rows
    assert [row.term for row in rows] == ["src/rags.ts"]


def test_a_file_for_the_forge_that_is_no_program_builds_nothing(tmp_path):
    files = index_tree(tmp_path, {".github/bot/roles.cedar": "permit();\n", ".github/bot/go.sh": ""}).files
    assert [each.kind for each in files.values()] == ["build", "config"]


@pytest.mark.parametrize(
    ("code", "handler"),
    [
        ("def serve():\n    PARSE\n", "serve"),
        ("def get_options():\n    PARSE\ndef main():\n    get_options()\n", "main"),
        ("def get_options():\n    PARSE\ndef main(): ...\n", None),
    ],
)
def test_a_command_is_handled_by_what_parses_it_unless_that_does_nothing_else(tmp_path, code, handler):
    parse = "parser = argparse.ArgumentParser(prog='inn'); parser.parse_args()"
    reports = index_tree(tmp_path, {"inn/cli.py": "import argparse\n" + code.replace("PARSE", parse)})
    [row] = reports.pages["inventories/commands"].found.rows
    assert (row.target and row.target.symbol) == handler
