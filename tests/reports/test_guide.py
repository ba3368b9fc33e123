"""What leads a newcomer in: summaries, the tour and the diagrams."""

import re
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinx_autokw.model.markup import plain
from sphinx_autokw.paths import name_of
from sphinx_autokw.render.folder import architecture
from sphinx_autokw.render.layers import lay_out
from sphinx_autokw.reports.maps import MAX_BOXES


def functions(prefix, count, body="return 1"):
    return "".join(f"def {prefix}{number}():\n    {body}\n" for number in range(count))


def test_start_here_opens_with_the_core_and_not_with_a_hub_or_a_helper(index_of):
    user = "from shop import run0, tiny\nfrom shop.util import tiny\ndef use():\n    run0(tiny())\n"
    index = index_of(
        {
            "shop/__init__.py": "from .core import run0\nfrom .util import tiny\n",
            "shop/core.py": "from .util import tiny\n" + functions("run", 40, "return tiny()"),
            "shop/core.pyi": functions("run", 40, "..."),
            "shop/util.py": "def tiny():\n    return 1\n",
            **{f"shop/user{number}.py": user for number in range(12)},
            "tests/test_big.py": functions("test_", 300),
            "examples/big.py": functions("show", 300),
        }
    )
    start = index.folders[""].key_files
    assert (start[0].path, start[0].users, start[0].best_known) == ("shop/core.py", 13, "run0")
    assert "shop/util.py" not in [reading.path for reading in start]
    assert {reading.path for reading in index.readings}.isdisjoint(
        {"shop/__init__.py", "shop/core.pyi", "tests/test_big.py", "examples/big.py"}
    )


def test_start_here_leaves_other_projects_code_for_last(index_of):
    index = index_of(
        {
            "shop/__init__.py": "",
            "shop/_vendor/six.py": functions("old", 200),
            "shop/till.py": "from ._vendor.six import old0\n" + functions("add", 5, "old0()"),
        }
    )
    assert [reading.path for reading in index.readings] == ["shop/till.py", "shop/_vendor/six.py"]


def test_tiny_files_do_not_outvote_a_folders_core(index_of):
    files = {f"net/old{number}.py": '"""Legacy shim."""' for number in range(5)}
    files["net/core.py"] = '"""Convolution."""\n' + "pass\n" * 400
    concepts = index_of(files).folders["net"].concepts
    assert concepts.index("convolution") < next(at for at, each in enumerate(concepts) if "legacy" in each)


def test_the_tour_leads_from_the_command_to_the_core_with_reasons(index_of):
    reports = index_of(
        {
            "pyproject.toml": '[project.scripts]\nbake = "oven.cli:main"\n',
            "oven/__init__.py": "",
            "oven/cli.py": "from . import engine, utils\ndef main():\n    engine.run0(utils.aid0())\n",
            "oven/engine.py": "from .heat import warm0\nfrom .utils import aid0\n"
            + functions("run", 20, "warm0(aid0())"),
            "oven/heat.py": "from .utils import aid0\n" + functions("warm", 20, "aid0()"),
            "oven/utils.py": functions("aid", 60),
        }
    )
    assert [(reading.path, plain(reading.reason)) for reading in reports.folders[""].key_files] == [
        ("oven/cli.py", ""),
        ("oven/engine.py", "cli.py uses run0, which is defined here."),
        ("oven/heat.py", "engine.py uses warm0, which is defined here."),
    ]
    assert plain(reports.folders[""].key_files[0].summary).startswith("The program bake starts here.")


@pytest.mark.parametrize(
    ("path", "text", "summary"),
    [
        ("a.py", '"""Bakes bread"""', "Bakes bread."),
        ("a.py", '"""Use it like this::\n\n    bake()\n"""\ndef bake(): ...', "Defines bake."),
        ("a.py", '"""from oven import bake"""\ndef bake(): ...', "Defines bake."),
        ("a.py", '"""``bake(bread)``"""\ndef bake(): ...', "Defines bake."),
        (
            "a.py",
            'class X:\n    """Warms a given oven::\n\n        X(oven)\n    """',
            "Defines X. Warms a given oven.",
        ),
        ("a.py", f'"""Bakes{" bread and" * 40}"""', f"Bakes{' bread and' * 29}…"),
        (
            "a.py",
            'class X:\n    """Warms an oven."""\n    a = 1\ndef f(): ...',
            "Defines X and f. X: Warms an oven.",
        ),
        ("a.ts", 'import {make} from "tool"\nexport default make()', "Its code calls make."),
        (
            "a.ts",
            '// types only!\nimport {T} from "tool"\nexport function f() {}',
            "Defines f. The file's imports include tool.",
        ),
        ("a.h", "// Sink for ovens\n// Building needs gas.\n\nint f();", "Sink for ovens."),
        ("a.h", "// Sends loaves to\n// Paris by rail.\n\nint f();", "Sends loaves to Paris by rail."),
        ("a.h", "template <> struct B<int> {};\ntemplate <> struct B<char> {};", "Defines B."),
        ("a.go", "package a\nfunc (o Oven) Warm() {}\nfunc Bake() {}", "Defines Bake and Oven.Warm."),
        ("a.md", "# Next\n## Fixes\n# 1.0\n", "Has the sections “Next” and “1.0”."),
        ("a.md", "# Policy\n## Versions\nLatest only.\n", "Policy has the section “Versions”."),
        ("a.md", "# Ovens\n## Overview\nThey bake.\n", "Ovens: They bake."),
        ("a.rst", "Ovens\n=====\n\nRelease v\\ |version|. See more.\n\nThey bake.\n", "Ovens: They bake."),
        ("a.md", "# Ovens\n", "A page titled Ovens."),
        ("a.md", "# Ovens\n## Gas\n## Wood\n", "Ovens has the sections “Gas” and “Wood”."),
    ],
)
def test_a_summary_is_a_sentence(index_of, path, text, summary):
    assert plain(index_of({path: text}).files[path].summary) == summary


def test_a_folder_that_says_nothing_of_itself_gets_a_sentence(index_of):
    files = {
        "data/a.csv": "flour,salt",
        "data/b.csv": "yeast",
        "tests/test_a.py": "def test_a(): ...\ndef test_b(): ...",
    }
    folders = index_of(files).folders
    assert [plain(folders[name].summary) for name in ("data", "tests")] == [
        "Holds a.csv and b.csv.",
        "Holds at least 2 tests, in test_a.py.",
    ]


def package(imports):
    """A lone top package, with a folder for each name that imports those given."""
    files = {"src/app/__init__.py": ""}
    for name, others in imports.items():
        lines = "".join(f"import app.{other}.code\n" for other in others.split())
        files |= {f"src/app/{name}/__init__.py": "", f"src/app/{name}/code.py": f"{lines}def run(): ...\n"}
    return files


def arrows_of(diagram):
    names = [name_of(box.path) for box in diagram.boxes]
    return {(names[each.upper], names[each.lower], bool(each.up)) for each in diagram.arrows}


def legend_of(report):
    return plain([architecture(report)[1]])


def test_the_diagram_looks_inside_a_lone_package_and_leaves_nothing_out_unsaid(index_of):
    root = index_of(package({"web": "core", "core": "db", "db": ""})).folders[""]
    assert arrows_of(root.diagram) == {("web", "core", False), ("core", "db", False)}
    assert "Not drawn" not in legend_of(root)


def test_an_implied_arrow_is_left_out_and_a_cycle_is_marked(index_of):
    root = index_of(package({"web": "core db", "core": "db log", "db": "", "log": "core"})).folders[""]
    arrows = arrows_of(root.diagram)
    assert [{upper, lower} for upper, lower, is_cycle in arrows if is_cycle] == [{"core", "log"}]
    assert ("web", "db", False) not in arrows
    assert "Not drawn: 1 arrow" in legend_of(root) and "closes a cycle" in legend_of(root)


def test_a_lazy_import_closes_no_cycle_in_the_diagram(index_of):
    files = package({"web": "core", "core": ""}) | {
        "src/app/core/code.py": "def run():\n    import app.web.code\n"
    }
    assert arrows_of(index_of(files).folders[""].diagram) == {("web", "core", False)}


def test_many_parts_are_cut_and_a_large_one_stays_without_imports(index_of):
    files = package({f"part{number}": "core" for number in range(20)} | {"core": ""})
    root = index_of(files | {"src/app/include/a.h": "int count;\n" * 30}).folders[""]
    assert len(root.diagram.boxes) == MAX_BOXES
    assert "src/app/include" in [box.path for box in root.diagram.boxes]
    assert re.search(r"Not drawn: 8 lesser parts", legend_of(root))


@settings(max_examples=40)
@given(st.lists(st.integers(30, 200), min_size=2, max_size=14), st.data())
def test_lines_lead_down_and_nothing_overlaps(widths, data):
    pairs = list(combinations(range(len(widths)), 2))
    layout = lay_out(widths, data.draw(st.lists(st.sampled_from(pairs), unique=True, max_size=20)), 330)
    assert all(below.row == above.row + 1 for route in layout.routes for above, below in pairwise(route))
    slots = {*layout.boxes, *(slot for route in layout.routes for slot in route)}
    for one, other in combinations(slots, 2):
        assert one.row != other.row or abs(one.x - other.x) >= (one.width + other.width) / 2


def test_a_diagram_leaves_out_no_lone_neighbour(index_of):
    def drawn(count):
        files = {f"user{number}.py": "import core" for number in range(count)}
        return len(index_of(files | {"core.py": ""}).files["core.py"].coupling.users)

    assert (drawn(7), drawn(8)) == (7, 6)


def test_the_tour_does_not_take_an_inner_package_for_the_way_in(index_of):
    reports = index_of(
        {
            "app/main.py": "from .parts import fit\ndef run():\n    fit()\n",
            "app/parts/__init__.py": "from .one import fit\n",
            "app/parts/one.py": "def fit():\n    return 1\n",
        }
    )
    reasons = [plain(reading.reason) for reading in reports.folders[""].key_files]
    assert len(reasons) == 2
    assert not any("come in through" in reason for reason in reasons)


def test_the_tour_starts_at_no_command_that_uses_nothing_of_the_library(index_of):
    files = {f"{name}.go": f"package shop\nfunc {name.upper()}() {{}}" for name in "abcdef"}
    reports = index_of(files | {"go.mod": "module shop", "cmd/lint/lint.go": "package main\nfunc main() {}"})
    assert not any("The command" in plain(each.reason) for each in reports.folders[""].key_files)


def test_what_library_files_use_most_is_not_what_examples_do(index_of):
    files = {f"examples/use{number}.py": "from core import show\nshow()" for number in range(3)}
    files |= {"core.py": "def bake(): pass\ndef show(): pass", "shop.py": "from core import bake\nbake()"}
    reports = index_of(files)
    known_for = {each.path: each.best_known for each in reports.folders[""].key_files}
    assert known_for["core.py"] == "bake"
