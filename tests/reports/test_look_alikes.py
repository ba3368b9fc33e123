"""Code that only looks like a route, a call or a dependency, and names that stand for several things."""

import pytest
from helpers import WORK, index_tree

from sphinx_autokw.model.links import Target
from sphinx_autokw.model.markup import Node, Tag, plain
from sphinx_autokw.render.flows import _children, _crossings, flow_blocks
from sphinx_autokw.render.front import front_sections
from sphinx_autokw.render.parts import path_from
from sphinx_autokw.render.sections.users import Users
from sphinx_autokw.reports.conditions import When, conditions_in
from sphinx_autokw.reports.flows import flow_of
from sphinx_autokw.text.prose import read_prose

TREE = {
    "farm/__init__.py": "",
    "farm/tags.py": """
        import hashlib
        from django.contrib.staticfiles.storage import staticfiles_storage
        def address(path, salt):
            hashlib.md5(salt)
            return staticfiles_storage.url(path)
        """,
    "farm/urls.py": """
        from django.urls import path
        from django.views import View
        class Pen(View):
            def get(self): ...
            def post(self): ...
        """,
    "farm/routes.py": "from django.urls import path\nfrom farm.urls import Pen\n"
    "urlpatterns = [path('pen/', Pen.as_view())]\n",
    "farm/views.py": """
        from outside import Base
        class Animal(Base):
            def feed(self):
                super().feed()
        class Goat(Animal):
            def feed(self): ...
        """,
    "farm/day.py": "from farm import barn\ndef main():\n    barn.open_up()\n    barn.milk()\n",
    "farm/barn.py": f"from farm import cows, goats\ndef open_up():{WORK}\ndef milk():\n    cows.call()\n"
    "    cows.count()\n    goats.count()\n",
    "farm/cows.py": f"def call():{WORK}\ndef count(): ...\n",
    "farm/goats.py": "def count(): ...\n",
    "tests/test_day.py": "from unittest.mock import patch\n@patch('farm.cows.call')\ndef test_it(_): ...\n",
    "tests/files/gate.h": "int gate;\n",
    "tests/built/main.c": '#include "gate.h"\n',
    "farm/env.py": 'import os\nos.getenv("HOME")\ndef read(key):\n    os.getenv(key.upper())\n',
    "ruff.toml": 'ignore = ["FIX"]  # TODO, FIXME, etc.\n',
    "yarn.lock": "# yarn lockfile\n__metadata:\n  version: 8\nhay@1:\n  version: 1.0.0\n",
    "farm/hay.py": f"def cut():{WORK}\ntry:\n    import bales\nexcept ImportError:\n    def bale(): ...\n",
    "web/src/gate.js": """
        import { draw } from './well.js'
        export function make(gate) {
          gate.open = () => {
            draw()
          }
        }
        """,
    "web/src/pail.js": "export function fill() {}\nexport function pail() {\n  return use({\n"
    "    later: () => fill(),\n  })\n}\n",
    "web/test/pail.js": "import { pail } from '../src/pail.js'\nit('holds', () => { pail() })\n",
    "style.css": ".pen .goat {\n}\n.hay, .straw {\n}\n.bin :is(a, b) {\n}\n",
    "farm.8": ".Dt FARM 8\n.Sh NAME\n.Nd\nKeeps the goats\n",
    "web/package.json": '{"name": "web", "main": "dist/well.js", "devDependencies": {"mocha": "1"},'
    ' "scripts": {"test": "yarn build && mocha"}}',
    "web/test/whole.js": "import { draw } from 'web'\nit('is offered', () => { draw() })\n",
    "web/src/well.ts": "export function draw() {}\n",
    "web/test/well.js": "import { draw } from '../esm/well.js'\nit('draws', () => { draw() })\n",
    "web/test/own.js": "import { draw } from '../src/well.js'\nit('is there', () => { draw() })\n",
    "pump/index.js": "export class Pump { prime() {} }\n",
    "pump/index.d.ts": "export class Pump { prime(): void }\n",
    "pump/index.test.ts": "import { Pump } from './index.js'\ntest('primes', () => { new Pump().prime() })\n",
}


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("farm"), TREE)


def test_the_address_of_a_static_file_is_no_route(farm):
    assert {row.term for row in farm.pages["inventories/routes"].found.rows} == {"…/pen/"}


def test_a_salt_alone_is_no_secret(farm):
    assert [note for note in farm.files["farm/tags.py"].notes if note.section == "security"] == []


def test_super_never_leads_to_a_subclass(farm):
    assert farm.files["farm/views.py"].links.possible == ()


def test_a_sample_of_a_generated_header_is_not_what_an_include_means(farm):
    assert [each.path for each in farm.files["tests/built/main.c"].links.dependencies] == [None]


@pytest.mark.parametrize(
    ("path", "summary"),
    [
        ("farm/routes.py", "Declares GET …/pen/."),
        ("yarn.lock", "A lock file, which lists at least 1 package."),
        ("style.css", "Its rules include .pen .goat and .hay."),
        ("farm.8", "The manual page of FARM. It says: Keeps the goats."),
    ],
)
def test_a_summary(farm, path, summary):
    assert plain(farm.files[path].summary) == summary


def test_a_flows_arrow_starts_at_the_step_that_makes_the_call(farm):
    steps = flow_of(farm.index, Target("farm/day.py", "main")).steps
    boxes, arrows = _crossings(steps, _children(steps))
    assert [(boxes[upper].symbol, boxes[lower].symbol) for upper, lower in arrows] == [
        ("main", "open_up"),
        ("main", "milk"),
        ("milk", "call"),
    ]


def test_a_flow_tells_helpers_of_one_name_apart(farm):
    assert "cows.count, goats.count" in plain(flow_blocks(flow_of(farm.index, Target("farm/day.py", "main"))))


def test_a_test_that_only_mocks_a_function_is_marked(farm):
    report, facts = farm.files["farm/cows.py"], farm.facts["farm/cows.py"]
    rows = dict(Users(report, facts).rows(facts.symbols[0], report.uses["call"]))
    assert plain(rows["Used in tests"]).endswith("(only by its name in a string)")
    assert "string" not in plain(rows["Used by"])


def test_a_script_has_the_tests_that_import_its_declaration_file(farm):
    tests = farm.files["pump/index.js"].calls["Pump.prime"].tests
    assert [each.test for each in tests] == [Target("pump/index.test.ts", "primes")]


def test_a_test_of_a_builds_output_is_run_by_the_script_that_builds(farm):
    assert farm.files["web/test/well.js"].links.dependencies[0].path == "web/src/well.ts"
    commands = [
        [*farm.index.test_commands([Target(f"web/test/{name}.js")])] for name in ("well", "whole", "own")
    ]
    assert commands == [*[["(cd web && yarn test)"]] * 2, ["(cd web && npx mocha test/own.js)"]]


@pytest.mark.parametrize(
    ("syntax", "text", "parts"),
    [
        ("rst", "See :ref:`the barn<barn>` now.", ("See the barn now.",)),
        ("rst", "See :ref:`doors` now.", ("See ", Node(Tag.CODE, ("doors",)), " now.")),
        ("markdown", "Comes from [Cli].", ("Comes from ", Node(Tag.CODE, ("Cli",)), ".")),
        ("comment", "Comes from [Cli].", ("Comes from ", Node(Tag.CODE, ("Cli",)), ".")),
        ("markdown", "Has [WIP] and a[Index].", ("Has [WIP] and a[Index].",)),
    ],
)
def test_a_link_whose_target_is_not_known_shows_no_markup(syntax, text, parts):
    assert read_prose(text, syntax, 1).summary == parts


def test_a_list_of_the_marks_is_nothing_to_do(farm):
    assert farm.files["ruff.toml"].notes == ()


def test_a_fallback_for_an_import_is_no_main_definition(farm):
    assert farm.files["farm/hay.py"].explanation.main == ("cut",)


def test_a_function_that_is_kept_for_later_does_not_seem_to_run_now(farm):
    [condition] = conditions_in(farm.index, "web/src/gate.js")["make"]
    assert condition.when is When.LATER
    calls = farm.files["web/src/pail.js"].calls
    assert calls["pail"].tests and not ("fill" in calls and calls["fill"].tests)


def test_the_front_page_says_that_more_variables_have_computed_names(farm):
    sections = {name: plain(blocks) for name, _, blocks in front_sections(farm.pages["index"])}
    assert "at least 1: HOME (the main code has others, whose names are not" in sections["inventories"]


def test_a_namesake_at_the_root_does_not_pass_for_a_sibling():
    assert [path_from(each, "pump/index.js") for each in ("index.d.ts", "README.md")] == [
        "/index.d.ts",
        "README.md",
    ]


def test_a_symbolic_link_adds_nothing_to_an_inventory(tmp_path):
    (tmp_path / "tree").mkdir()
    (tmp_path / "tree/twin.py").symlink_to("farm.py")
    [row] = (
        index_tree(tmp_path, {"farm.py": "# TODO: mend the fence\n"}).pages["inventories/todos"].found.rows
    )
    assert [each.path for each in row.sites] == ["farm.py"]


def test_a_script_in_a_package_runs_djangos_tests_from_above_it(tmp_path):
    files = {
        "checks/__init__.py": "",
        "checks/run_tests.py": 'call_command("test", sys.argv[1:])\n',
        "checks/test_pen.py": "from django.test import TestCase\n"
        "class Pen(TestCase):\n    def test_it(self): ...\n",
    }
    commands = index_tree(tmp_path, files).index.test_commands([Target("checks/test_pen.py")])
    assert [*commands] == ["python checks/run_tests.py checks.test_pen"]
