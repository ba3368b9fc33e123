"""Flows, and the way from one definition to another."""

import pytest
from helpers import WORK, Project, index_tree, links_of, text_of

from sphinx_autokw.model.links import Target
from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.flows import flow_blocks
from sphinx_autokw.reports.call_paths import find_path
from sphinx_autokw.reports.conditions import conditions_in
from sphinx_autokw.reports.flows import flow_of

BAKERY = {
    "pyproject.toml": '[project]\nname = "bakery"\n[project.scripts]\nbakery = "bakery.cli:main"\n',
    "bakery/__init__.py": "",
    "bakery/cli.py": '''
        import click
        from .ovens import GasOven
        from .dough import knead, weigh

        @click.group()
        def main(): ...

        @main.command()
        def bake():
            """Bake the bread."""
            weigh()
            knead()
            GasOven().bake()
        ''',
    "bakery/dough.py": f"def weigh(): ...\ndef knead():{WORK}\ndef serve(tray):\n    tray.light()\n"
    "def tidy(tray, how):\n    getattr(tray, how)()\n",
    "bakery/ovens.py": """
        from .log import note

        class Oven:
            def bake(self):
                self.light()
            def light(self): ...

        class GasOven(Oven):
            def light(self):
                note()

        class WoodOven(Oven):
            def light(self):
                super().light()
        """,
    "bakery/log.py": "def note():\n    open('log', 'a')\n",
}
BAKE, NOTE = Target("bakery/cli.py", "bake"), Target("bakery/log.py", "note")


@pytest.fixture(scope="module")
def bakery(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("bakery"), BAKERY)


def test_a_flow_has_the_main_steps_in_order_and_arrives_at_the_effect(bakery):
    steps = flow_of(bakery.index, BAKE).steps
    assert [(step.depth, step.target.symbol) for step in steps] == [
        (0, "bake"),
        (1, "knead"),
        (1, "Oven.bake"),
        (2, "GasOven.light"),
        (3, "note"),
    ]
    assert [helper.symbol for helper in steps[0].helpers] == ["weigh"]
    assert (steps[1].site.line, steps[-1].effects[0].kind) == (12, "writes files")


def test_a_method_runs_the_overrides_of_the_class_that_it_is_started_on(bakery):
    start, gas = Target("bakery/ovens.py", "Oven.bake"), Target("bakery/ovens.py", "GasOven")
    names = [step.target.symbol for step in flow_of(bakery.index, start, gas).steps]
    assert names == ["Oven.bake", "GasOven.light", "note"]


def test_a_path_gives_each_step_with_its_reason(bakery):
    steps = find_path(bakery.index, BAKE, NOTE).steps
    assert [(step.name, step.reason, step.site and step.site.line) for step in steps] == [
        ("bake", "the start", None),
        ("Oven.bake", "called by bake", 13),
        ("Oven.light", "called by Oven.bake", 5),
        ("GasOven.light", "overrides Oven.light", 9),
        ("note", "called by GasOven.light", 10),
    ]


def test_a_call_of_super_does_not_lead_to_a_sibling(bakery):
    assert not find_path(bakery.index, Target("bakery/ovens.py", "WoodOven.light"), NOTE).steps


def test_a_step_by_name_alone_is_marked_as_a_guess(bakery):
    assert "a guess" in find_path(bakery.index, Target("bakery/dough.py", "serve"), NOTE).steps[1].reason


def test_a_lost_trail_names_the_call_that_could_not_be_followed(bakery):
    found = find_path(bakery.index, Target("bakery/dough.py", "tidy"), NOTE)
    assert not found.steps
    assert found.lost[0].site.line == 20 and "known at run time" in found.lost[0].reason


def test_a_commands_file_says_what_it_runs(bakery):
    assert "bakery bake" in plain(bakery.files["bakery/cli.py"].summary)


def test_the_front_page_bears_the_projects_name_and_leads_to_a_commands_flow(tmp_path):
    more = {
        "bakery/cli.py": BAKERY["bakery/cli.py"]
        + "@main.command()\n        def mix():\n            knead()\n"
    }
    build = Project(tmp_path / "repo").write(BAKERY | more).build()
    front = build.page("autokw/index")
    assert text_of(front.h1).startswith("Shop: repository map")
    assert links_of(front.select_one("#flows"))["bakery bake"] == "files/bakery/cli.py.html#flow-bake"
    flow = build.file_page("bakery/cli.py").select_one("#flow-bake")
    assert links_of(flow)["writes files"] == "log.py.html#L2"
    assert [text_of(box) for box in flow.select("svg a")] == ["bake", "knead", "Oven.bake", "note"]


def test_cobras_commands_have_their_whole_names_and_their_flows(tmp_path):
    head = 'package cmd\nimport "github.com/spf13/cobra"\n'
    reports = index_tree(
        tmp_path,
        {
            "go.mod": "module example.org/bakery\n",
            "cmd/root.go": head + 'var rootCmd = &cobra.Command{Use: "bakery [flags]"}\n'
            "func init() { rootCmd.AddCommand(bakeCmd, newOven()) }\n",
            "cmd/bake.go": head
            + 'var bakeCmd = &cobra.Command{Use: "bake", Short: "Bake bread", Run: bake}\n'
            "func bake(c *cobra.Command, a []string) { knead() }\nfunc knead() {}\n",
            "cmd/oven.go": head + 'func newOven() *cobra.Command {\n oven := &cobra.Command{Use: "oven"}\n'
            ' heat := &cobra.Command{Use: "heat", Run: func(c *cobra.Command, a []string) { knead() }}\n'
            " oven.AddCommand(heat)\n return oven\n}\n",
        },
    )
    rows = reports.pages["inventories/commands"].found.rows
    assert [(row.term, row.target and row.target.symbol) for row in rows] == [
        ("bakery", None),
        ("bakery bake", "bake"),
        ("bakery oven", None),
        ("bakery oven heat", "newOven"),
    ]
    assert plain(reports.files["cmd/bake.go"].summary) == "Runs bakery bake. Bake bread."
    assert reports.files["cmd/bake.go"].explanation.started.flows[0].flow.steps[0].helpers == (
        Target("cmd/bake.go", "knead"),
    )


def test_a_flow_goes_on_from_the_parser_that_clap_derives(tmp_path):
    source = (
        "#[derive(Parser)]\nstruct Cli;\nimpl Cli { fn run(&self) {} }\nfn main() { Cli::parse().run() }\n"
    )
    index = index_tree(tmp_path, {"Cargo.toml": '[package]\nname = "a"\n', "src/main.rs": source}).index
    assert (
        find_path(index, Target("src/main.rs", "main"), Target("src/main.rs", "Cli::run")).steps[-1].reason
        == "called by main"
    )


CONDITIONS = {
    "a.py": f"""
def mix():{WORK}
def heat():{WORK}
def cool():{WORK}
def tidy():{WORK}
def rest():{WORK}
def main(dough):
    if (
        dough.is_wet  # A comment.
        and mix()
    ):
        heat()
        rest()
    else:
        cool()
        rest()
    try:
        pass
    except OSError:
        if dough:
            tidy()
""",
    "b.py": """
from a import cool, heat, mix
def switched(plain=True):
    if plain:
        return 1
    heat()
def either(wet):
    if wet:
        return heat()
    cool()
def checked(dough):
    if not dough:
        return None
    heat()
def nested(wet, ready):
    if wet:
        if ready:
            heat()
        heat()
    if not ready:
        cool()
def table():
    return {
        "a": heat(),
    }
def found(path=None, *, quick=False):
    if path is None:
        heat()
    if quick:
        cool()
def defaulted(tray=None):
    tray = tray or 1
    if tray:
        heat()
def plainly():
    defaulted()
def bracketed(a, b):
    if (a) and b:
        heat()
def given():
    found("a")
def hurried():
    found(quick=True)
def unknown(*more):
    found(*more)
def chosen():
    return heat() if mix() else 0
""",
    "b.js": """
function mix() {}
function heat() {}
function cool() {}
function short() {
  if (mix()) return heat();
  cool();
}
function chosen() {
  return mix() ? heat() : 0;
}
""",
    "src/b.rs": "fn heat() {}\nfn run(wet: bool) {\n    Ok(if wet {\n        heat();\n    })\n}\n",
    "b.go": "package b\nfunc mix() int { return 1 }\nfunc heat() {}\n"
    "func main() {\n\tswitch mix() {\n\tcase 0:\n\tcase 1:\n\t\theat()\n\t}\n}\n",
    "a.js": """
function mix() {}
function heat() {}
function cool() {}
function tidy() {}
function main(dough) {
  switch (mix()) {
    case "wet":
      heat();
      break;
    default:
      if (dough.is("if")) {
        return;
      } else {
        cool();
      }
  }
  try {
  } catch (error) {
    tidy();
  }
}
""",
    "src/main.rs": """
fn mix() {}
fn heat() {}
fn tidy() {}
fn main() {
    match mix() {
        Ok(Dough::Wet) => heat(),
        Err(_) => {
            tidy();
        }
    }
}
""",
}


@pytest.fixture(scope="module")
def conditional(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("conditional"), CONDITIONS).index


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (
            "a.py",
            {
                "heat": "only if dough.is_wet and mix()",
                "cool": "unless dough.is_wet and mix()",
                "tidy": "only after an error OSError",
            },
        ),
        ("a.js", {"heat": 'only in the case mix(): "wet"', "cool": 'unless dough.is("if")'}),
        ("src/main.rs", {"heat": "only in the case mix(): Ok(Dough::Wet)"}),
    ],
)
def test_a_call_has_the_condition_that_encloses_all_its_places(conditional, path, expected):
    found = {
        each.target.symbol: f"{each.when} {each.test}".strip()
        for each in conditions_in(conditional, path)["main"]
    }
    assert found == {"tidy": "only after an error"} | expected


@pytest.mark.parametrize(
    ("path", "name", "expected"),
    [
        ("b.py", "switched", {"heat": "unless plain"}),
        ("b.py", "either", {"heat": "only if wet", "cool": "unless wet"}),
        ("b.py", "checked", {}),
        ("b.py", "nested", {"heat": "only if wet", "cool": "unless ready"}),
        ("b.py", "chosen", {"heat": "on one side of a conditional expression"}),
        ("b.py", "table", {}),
        ("b.py", "bracketed", {"heat": "only if (a) and b"}),
        ("src/b.rs", "run", {"heat": "only if wet"}),
        ("b.js", "short", {"heat": "only if mix()", "cool": "unless mix()"}),
        ("b.js", "chosen", {"heat": "on one side of a conditional expression"}),
        ("b.go", "main", {"heat": "only in the case mix(): 1"}),
    ],
)
def test_a_condition_may_be_an_earlier_return_or_stand_on_the_line(conditional, path, name, expected):
    found = conditions_in(conditional, path).get(name, ())
    assert {each.target.symbol: f"{each.when} {each.test}".strip() for each in found} == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [("given", []), ("plainly", ["heat"]), ("hurried", ["heat", "cool"]), ("unknown", ["heat", "cool"])],
)
def test_a_flow_has_no_step_that_the_arguments_rule_out(conditional, name, expected):
    steps = flow_of(conditional, Target("b.py", name)).steps
    assert [step.target.symbol for step in steps[2:]] == expected


def test_a_flow_says_under_which_condition_a_step_is_taken(conditional):
    (listing,) = flow_blocks(flow_of(conditional, Target("a.py", "main")))
    assert "→ heat (only if dough.is_wet and mix())" in plain([listing])
    assert "→ rest→" in plain([listing])
    (listing,) = flow_blocks(flow_of(conditional, Target("b.py", "nested")))
    assert "heat (only if wet, among other conditions)" in plain([listing])


def test_a_program_that_a_build_writes_starts_in_its_source(tmp_path):
    files = {
        "package.json": '{"name": "oven", "bin": {"oven": "./build/main.js", "mixer": "dist/mix.js"}}',
        "source/main.ts": "console.log(1);\n",
        "src/mix.ts": "console.log(2);\n",
    }
    scripts = index_tree(tmp_path, files).index.entry_points
    assert {each.name: each.target.path for each in scripts} == {
        "oven": "source/main.ts",
        "mixer": "src/mix.ts",
    }


def test_the_front_page_draws_the_program_that_bears_the_packages_name(tmp_path):
    scripts = 'bakery-import = "bakery.importer:main"\n'
    steps = "".join(f"def step_{number}():{WORK}\n" for number in range(9))
    calls = "".join(f"\n    step_{number}()" for number in range(9))
    files = BAKERY | {
        "pyproject.toml": BAKERY["pyproject.toml"] + scripts,
        "bakery/importer.py": f"{steps}def main():{calls}\n",
    }
    flows = index_tree(tmp_path, files).pages["index"].flows
    assert flows.starts[0][1].label == "bakery-import"
    assert flows.shown.starts[0].label == "bakery bake"


def test_an_inherited_method_runs_on_the_subclass_that_the_caller_made(tmp_path):
    files = BAKERY | {"bakery/shift.py": "from .ovens import GasOven\ndef work():\n    GasOven().bake()\n"}
    steps = flow_of(index_tree(tmp_path, files).index, Target("bakery/shift.py", "work")).steps
    assert [step.target.symbol for step in steps] == ["work", "Oven.bake", "GasOven.light", "note"]
    assert (steps[2].site.line, steps[1].helpers) == (5, ())


def test_a_flow_follows_a_launcher_into_the_file_that_it_loads(tmp_path):
    files = {
        "bin/oven": "#!/usr/bin/env node\nimport('../src/cli.js');\n",
        "src/cli.js": "import fs from 'fs';\nfunction bake() {\n  fs.writeFileSync('a', '');\n}\nbake();\n",
    }
    steps = flow_of(index_tree(tmp_path, files).index, Target("bin/oven")).steps
    assert [step.target for step in steps] == [
        Target("bin/oven"),
        Target("src/cli.js"),
        Target("src/cli.js", "bake"),
    ]


def test_a_flow_passes_over_a_prototype_and_marks_the_calls_of_overloads(tmp_path):
    files = {
        "oven.h": "void bake(int heat);\n",
        "oven.cc": '#include "oven.h"\nvoid log_it() { fopen("a", "w"); }\nvoid warm() {}\n'
        "void warm(int heat) { log_it(); }\nvoid bake(int heat) { warm(heat); }\n",
        "main.cc": '#include "oven.h"\nint main() { bake(1); }\n',
    }
    steps = flow_of(index_tree(tmp_path, files).index, Target("main.cc", "main")).steps
    assert [(step.depth, step.target, step.has_variants) for step in steps[1:]] == [
        (1, Target("oven.cc", "bake"), False),
        (2, Target("oven.cc", "warm"), True),
        (3, Target("oven.cc", "log_it"), False),
    ]
