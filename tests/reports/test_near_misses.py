"""Ordinary files of which a plausible rule would say something that is not so."""

import pytest
from helpers import WORK, index_tree

from sphinx_autokw.model.kinds import FileKind, ImportMark
from sphinx_autokw.model.links import Target
from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.definitions import usage_of
from sphinx_autokw.render.flows import flow_blocks
from sphinx_autokw.render.front import front_sections
from sphinx_autokw.reports.conditions import When, conditions_in
from sphinx_autokw.reports.flows import flow_of

MIGRATION = (
    "from django.db import migrations\nclass Migration(migrations.Migration):\n    operations = [{}]\n"
)
TREE = {
    "pyproject.toml": '[project]\nname = "kiln"\ndescription = "A small oven for firing clay"\n',
    "README.md": "Please see the site.\n\n### Chatting\n",
    "CHANGELOG.md": "# Changelog\n## 3.0\n## 2.1\n# 2.0\n## 1.0\n",
    "CREDITS": "Clay\n====\nPermission is hereby granted\n",
    ".gitignore": "# Tells Git to ignore these.\n\nash/\n",
    "requirements.txt": "# pip-compile requirements.in\nash==1\n    # via coal\ncoal==2\n"
    "    # via -r requirements.in\nfire==1\n    # via\n    #   -r requirements.in\n    #   coal\n",
    "releasenotes/notes/lid.yaml": "fixes:\n  - |\n    The ``lid`` is given up in\n"
    "    favour of a door. Use it.\n",
    "docs/api.rst": "API\n===\n\n.. autofunction:: kiln.core.glaze\n",
    "kiln/__init__.py": "from .fire import Flame\ndef fire(): ...\ndef load():\n"
    '    return __import__("core", globals(), locals(), ["."], 1)\n',
    "kiln/fire.py": "class Flame: ...\n",
    "kiln/core.py": '"""Small oven for firing clay."""\ndef glaze(): ...\n',
    "kiln/meter.py": "try:\n    import gauge\n    def read():\n        import dial\n"
    "except ImportError:\n    gauge = None\n",
    "kiln/options.py": "import argparse\ndef make():\n    parser = argparse.ArgumentParser()\n"
    '    parser.add_argument("--heat")\n',
    "kiln/tune.py": "import argparse\ndef optimize():\n    argparse.ArgumentParser().parse_args()\n"
    'if __name__ == "__main__":\n    optimize()\n',
    "kiln/web.py": "from flask import Blueprint\nclass Own(Blueprint):\n    def add(self, rule, func):\n"
    '        self.add_url_rule(rule, "x", func)\n',
    "kiln/migrations/0001_a.py": MIGRATION.format(""),
    "kiln/migrations/0002_b.py": MIGRATION.format('migrations.RemoveField(model_name="pot", name="lid")'),
    "kiln/guard.py": f"def check():{WORK}\ndef check_or_403():\n    check()\n",
    "kiln/_soot/store.py": "class Ash: ...\n",
    "kiln/coal/store.py": "class Coal: ...\n",
    "tests/soot/test_store.py": "from kiln.coal.store import Coal\ndef test_it():\n    Coal()\n",
    "tests/test_web.py": "def test_type(headers):\n    headers.get('content-type')\n",
    "tests/content-type/a.txt": "",
    "tests/pots/inner/lid.txt": "",
    "tests/pots/top.txt": "",
    "docs/about.rst": "About\n=====\n\nIt checks rst__ for faults.\n\n__ https://example.org\n",
    "docs/quick.md": "# Quick\n\n> Fires clay in a day\n>\n> And more.\n\nRead or make a pot\n",
    "web/package.json": '{"name": "pots", "main": "pots.ts"}',
    "web/examples/old/package.json": '{"dependencies": {"pots": "^1"}}',
    "web/examples/old/a.js": 'require("pots");\n',
    "web/test/pots.js": 'await t.mockImport("../pots.js", {});\n',
    "web/bench/run-test.js": 'import "../pots.js";\n',
    "kiln/door.py": """
        def shut(): ...
        def lock(): ...
        def always(hot):
            shut()
            if hot:
                shut()
        def at_times(hot, late, cold):
            if cold:
                return shut()
            if hot:
                lock()
            if late:
                lock()
        """,
    "kiln/threads.py": f"""
class Thread:
    def start(self):{WORK.replace(chr(10), chr(10) + "    ")}
class Fan(Thread): ...
class Watcher(Thread):
    def start(self):{WORK.replace(chr(10), chr(10) + "    ")}
    def add(self, other: Fan):
        other.start()
""",
    "kiln/cones.py": "def bend(): ...\ndef melt(): ...\ndef heat(cold):\n    bend()\n    if cold:\n"
    "        return\n    melt()\n",
    "tests/test_cones.py": "from kiln.cones import heat\ndef test_heat():\n    heat(True)\n",
    "tox.ini": "[testenv]\nsetenv =\n  DJANGO_SETTINGS_MODULE = tests.settings\ncommands = pytest\n",
    "locale/ar/LC_MESSAGES/a.po": 'msgid "a"\nmsgstr ""\n "b"\n',
    "docs/lid.svg": "<svg/>",
    "docs/notes.txt": ".. image:: lid.svg\n",
    "ruff.toml": 'ignore = [\n  "TD", # TODO format\n]\n',
    "java/test/ShelfTest.java": "import okio.Buffer;\n@Test\nclass ShelfTest {\n"
    "    public void holds() {}\n    void helper() {}\n}\n",
    "kiln/templates/own/admin/list.html": "<p>",
    "kiln/pages.py": 'PAGE = "admin/list.html"\n',
    "web/lid.ts": "export function lift() {}\n",
    "web/test/lid.test.ts": 'import { lift } from "../lid";\nvi.mock("../lid", () => ({}));\n'
    'it("goes up", () => { lift(); });\n',
    "kiln/locks.py": """
        class Lock:
            def free(self): ...
            def close(self):
                self.free()
            def drop(self):
                self.free()
        class Bolt(Lock):
            def free(self): ...
            def close(self): ...
        """,
    "tools/stoke.pl": "#!/usr/bin/perl\n",
    "docs/install.md": "# Install\n\nAdd the app to your list:\n\n    kiln\n\nThe fan has settings too.\n",
    "docs/ways.md": "# Wood\n\nIt burns for long.\n\n# Gas\n\n# Coal\n",
    "kiln/steps.py": f"""
from wizards import Wizard
class Base(Wizard):
    def post(self):
        self.forms()
    def forms(self): ...
class Phone(Base): ...
class Setup(Base):
    def forms(self):{WORK.replace(chr(10), chr(10) + "    ")}
""",
    "web/deno.ts": 'import { join } from "https://deno.land/std@0.1/path/mod.ts";\n',
    "web/glaze.ts": "export default function glaze() {}\nexport function dip() {}\n",
    "web/glaze.test-d.ts": 'import glaze, { dip } from "./glaze";\n',
    "docs/tongs.md": "# Tongs\n\nA small, BSD licensed tool to lift pots.\n",
    "docs/rake.md": "# Rake\n\n⌘R is a rake that can also lift pots.\n",
    "shop/urls.py": "from django.urls import path\nfrom shop.views import Till\n"
    'urlpatterns = [path("till/", Till.as_view())]\n',
    "shop/views.py": "from django.views import View\nclass Till(View):\n    def get(self): ...\n"
    "    def post(self): ...\n",
    "kiln/shelves.py": "from kiln.fire import Flame\nclass Shelf(Flame):\n"
    f'    """Holds the pots."""\n    def load(self):{WORK.replace(chr(10), chr(10) + "    ")}\n'
    "def level(): ...\ndef _dust(): ...\n",
    "docs/mypy.ini": "[mypy]\nstrict = False\nuser = potter\n",
    "e2e_glaze/__init__.py": "",
    "site/a/x/1.txt": "",
    "site/a/y/2.txt": "",
    "tests/test_fire.py": "from kiln import fire\ndef test_one():\n    read('cases/cold')\n"
    "def test_two(): ...\nglobals()['x'] = 1\n",
    "tests/cases/cold": "1\n",
    "tests/fixtures/one/src/mould.py": "",
    "tests/fixtures/two/use.py": "import mould\n",
    "web/pots.ts": """
        /** Puts a pot in. */
        export function put(a: string): void;
        export function put(a: number): void;
        export function put(a: unknown) {}
        /* @__NO_SIDE_EFFECTS__ */
        export function take() {}
        export function make(kind) {
          function later(pot) {
            if (pot) {
              take();
            }
          }
          switch (kind) {
            case "cup":
              if (kind.length) {
                put(1);
              }
          }
        }
        """,
    "java/Shelf.java": f"""
        class Shelf {{
            void put(String name) {{}}
            void put(Shelf other) {{{"int a = 1;" * 3}}}
            void fill() {{
                put(this);
            }}
        }}
        """,
    "kiln/stores.py": f"""
class Store:
    def empty(self):{WORK.replace(chr(10), chr(10) + "    ")}
class Shed(Store):
    def empty(self): ...
class Proxy(Store):
    def inner(self) -> Store: ...
    def empty(self):
        return self.inner().empty()
""",
}


@pytest.fixture(scope="module")
def kiln(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("kiln"), TREE)


@pytest.mark.parametrize(
    ("path", "summary"),
    [
        ("CHANGELOG.md", "Notes on at least 4 versions, such as “3.0”."),
        ("CREDITS", ""),
        (".gitignore", "It leaves out ash/."),
        ("requirements.txt", "It is compiled from requirements.in. It requires coal and fire."),
        ("releasenotes/notes/lid.yaml", "Its first release note: The lid is given up in favour of a door."),
        ("kiln/core.py", "Defines glaze."),
        ("docs/mypy.ini", "Settings for the mypy type checker. Its options include strict = False and user."),
        ("docs/rake.md", "Rake: ⌘R is a rake that can also lift pots."),
        ("shop/views.py", "Answers GET, POST …/till/."),
        ("kiln/shelves.py", "Defines Shelf (a kind of Flame), level and others. Shelf: Holds the pots."),
        ("web/glaze.test-d.ts", "A test of types, for the compiler to check. It imports glaze and dip."),
        ("docs/tongs.md", "Tongs: A small, BSD licensed tool to lift pots."),
        ("docs/install.md", "A page titled Install."),
        ("docs/ways.md", "Has the sections “Wood”, “Gas” and “Coal”."),
        ("kiln/templates/own/admin/list.html", ""),
        ("locale/ar/LC_MESSAGES/a.po", "Translates 1 message into ar."),
        ("docs/lid.svg", "An image."),
        ("docs/about.rst", "About: It checks rst for faults."),
        ("docs/quick.md", "Quick: Fires clay in a day."),
        ("kiln/migrations/0002_b.py", "A migration: RemoveField pot.lid."),
        ("tests/cases/cold", "Named in test_fire.py, for instance."),
    ],
)
def test_a_summary(kiln, path, summary):
    assert plain(kiln.files[path].summary) == summary


def test_a_folders_summary(kiln):
    assert plain(kiln.folders["tests/pots"].summary) == "Holds inner/lid.txt and top.txt."
    assert "Named in" not in plain(kiln.folders["tests/content-type"].summary)
    assert plain(kiln.folders["site"].summary) == "a/: Holds the folders x/ and y/."
    assert (
        plain(kiln.folders["kiln/migrations"].summary) == "Holds 2 migrations, from 0001_a.py to 0002_b.py."
    )


def test_a_file_that_may_make_tests_is_not_counted_as_one(kiln):
    assert plain(kiln.files["tests/test_fire.py"].summary).startswith("Has at least 2 tests")


def imported(kiln, path):
    return [(each.path, each.written.marks) for each in kiln.index.links[path].dependencies]


def test_an_import_leads_to_what_python_would_give(kiln):
    assert imported(kiln, "tests/test_fire.py") == [("kiln/__init__.py", ())]
    assert imported(kiln, "kiln/__init__.py")[1] == ("kiln/core.py", (ImportMark.LAZY,))
    assert imported(kiln, "tests/fixtures/two/use.py") == [(None, ())]


def test_a_try_does_not_guard_the_functions_that_it_defines(kiln):
    assert imported(kiln, "kiln/meter.py") == [(None, (ImportMark.OPTIONAL,)), (None, (ImportMark.LAZY,))]
    assert kiln.files["kiln/meter.py"].explanation.provisos["gauge"].when is When.ON_ERROR


def test_a_module_with_a_parser_is_no_command(kiln):
    rows = kiln.pages["inventories/commands"].found.rows
    assert {row.term: row.target for row in rows} == {
        "…": None,
        "tune.py": Target("kiln/tune.py", "optimize"),
    }


def test_a_frameworks_own_registration_is_no_route(kiln):
    assert {row.sites[0].path for row in kiln.pages["inventories/routes"].found.rows} == {"shop/urls.py"}
    assert dict(kiln.pages["index"].inventories)["routes"] == 1


def test_a_heading_below_some_text_is_not_the_projects_description(kiln):
    sections = {name: plain(blocks) for name, _, blocks in front_sections(kiln.pages["index"])}
    assert sections["overview"].startswith("A small oven for firing clay")


def test_a_document_is_no_user(kiln):
    assert usage_of(kiln.files["kiln/core.py"], "glaze").files == 0


def test_a_package_is_not_tests_for_its_prefix(kiln):
    assert kiln.index.kinds["e2e_glaze/__init__.py"] is FileKind.LIBRARY


def test_the_comment_of_a_function(kiln):
    symbols = kiln.index.calls.symbols("web/pots.ts")
    assert plain(symbols["put"].doc.summary) == "Puts a pot in."
    assert symbols["take"].doc is None


def test_the_condition_that_says_most_is_shown(kiln):
    found = {each.target.symbol: each.when for each in conditions_in(kiln.index, "web/pots.ts")["make"]}
    assert found == {"take": When.LATER, "put": When.CASE}


def test_a_flow_links_to_the_overload_that_is_called(kiln):
    first, *others = flow_of(kiln.index, Target("java/Shelf.java", "Shelf.fill")).steps
    assert [*first.helper_overloads, *(each.overload for each in others)] == [1]


def test_a_proxy_may_reach_any_override(kiln):
    flow = flow_of(kiln.index, Target("kiln/stores.py", "Proxy.empty"))
    assert "Store.empty (or an override of it)" in plain(flow_blocks(flow))


def test_a_wrapper_does_not_lead_its_file(kiln):
    assert kiln.files["kiln/guard.py"].explanation.main[0] == "check"


def test_a_test_is_not_of_a_namesake_in_another_folder(kiln):
    assert " of " not in plain(kiln.files["tests/soot/test_store.py"].summary)


def test_what_a_script_loads(kiln):
    assert imported(kiln, "web/examples/old/a.js") == [(None, ())]
    assert imported(kiln, "web/test/pots.js") == [("web/pots.ts", (ImportMark.LAZY,))]
    assert kiln.index.links["web/bench/run-test.js"].tests == ()


def test_the_condition_of_a_call_in_several_places(kiln):
    found = conditions_in(kiln.index, "kiln/door.py")
    assert "always" not in found
    assert [each.when for each in found["at_times"]] == [When.IF, When.SOMETIMES]


def test_a_call_on_another_object_does_not_get_the_callers_override(kiln):
    flow = flow_of(kiln.index, Target("kiln/threads.py", "Watcher.add"))
    assert [each.target.symbol for each in flow.steps] == ["Watcher.add", "Thread.start"]


def test_a_test_is_not_named_for_a_call_after_an_early_return(kiln):
    calls = kiln.files["kiln/cones.py"].calls
    assert {name for name in calls if calls[name].tests} == {"heat", "bend"}


def test_pytest_gets_the_settings_that_tox_gives_it(kiln):
    [command] = kiln.files["kiln/cones.py"].testing.commands
    assert "DJANGO_SETTINGS_MODULE=tests.settings python -m pytest" in command


def test_a_remark_on_a_linters_rule_is_nothing_to_do(kiln):
    assert kiln.files["ruff.toml"].notes == ()


def test_a_marked_class_runs_only_its_public_methods(kiln):
    assert kiln.index.links["java/test/ShelfTest.java"].tests == ("ShelfTest.holds",)


def test_neither_a_class_nor_a_scheme_is_a_package(kiln):
    assert {"okio", "deno.land/std"} <= {row.term for row in kiln.pages["inventories/packages"].found.rows}


def test_a_test_is_not_said_to_run_the_module_that_it_replaces(kiln):
    calls = kiln.files["web/lid.ts"].calls
    assert not any(each.tests for each in calls.values())


def test_a_caller_that_a_class_overrides_does_not_call_its_methods(kiln):
    [dispatch] = kiln.files["kiln/locks.py"].calls["Bolt.free"].dispatches
    assert [each.symbol for each in dispatch.callers] == ["Lock.drop"]


def test_a_flow_does_not_enter_another_subclass(kiln):
    def steps(cls):
        flow = flow_of(kiln.index, Target("kiln/steps.py", "Base.post"), Target("kiln/steps.py", cls))
        return [each.target.symbol for each in flow.steps]

    assert "Setup.forms" in steps("Setup") and "Setup.forms" not in steps("Phone")


def test_perl_is_not_taken_for_prolog(kiln):
    assert kiln.index.facts["tools/stoke.pl"].language_name == "Perl"


def test_a_readme_may_say_what_the_project_is_far_down(tmp_path):
    readme = "# Releases\n\nNote that main is unstable.\n\n## Old\n\n# Start\n\nThis is a small oven.\n"
    assert (
        plain(index_tree(tmp_path, {"README.md": readme + "\n"}).folders[""].summary)
        == "This is a small oven."
    )
