"""What the front page leads with: the library's own program or function, and who drives whom."""

import pytest
from helpers import WORK, index_tree

from sphinx_autokw.model.markup import plain


def chain(name):
    """A public function with five steps of its own."""
    steps = [f"_{name}_{number}" for number in range(5)]
    calls = "".join(f"\n    {step}()" for step in steps)
    return "".join(f"def {step}():{WORK}\n" for step in steps) + f"def {name}():{calls}\n"


@pytest.fixture(scope="module")
def bakery(tmp_path_factory):
    files = {
        "bakery/__init__.py": "",
        "bakery/oven.py": chain("clean") + chain("bake") + "class Oven: ...\n",
        "bakery/stone.py": f"from .oven import Oven\nclass Stone(Oven):\n  def heat(self):{WORK}\n",
        "livetest.py": "from bakery.oven import clean\n"
        + chain("probe")
        + "def main():\n    probe()\n    clean()\nif __name__ == '__main__':\n    main()\n",
        "examples/bread.py": "from bakery.oven import bake\nbake()\n",
    }
    return index_tree(tmp_path_factory.mktemp("bakery"), files).pages["index"]


def test_a_library_shows_the_function_that_its_examples_call_and_no_script_beside_it(bakery):
    assert bakery.flows.shown.starts[0].label == "bake"
    assert "livetest.py" not in [each.path for each in bakery.folder.key_files]


def test_a_later_stop_of_the_tour_says_what_it_builds_on(bakery):
    assert plain(bakery.folder.key_files[1].reason) == "Stone builds on Oven of oven.py."


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    body = "{" + "\n  count++;" * 20 + "\n}\n"
    files = {
        "include/parts.h": "struct state { int count; };\nvoid parse(void);\nvoid serve(void);\n",
        "main.c": '#include "include/parts.h"\nvoid reload(void) '
        + body
        + "int main(void) {\n  parse();\n  serve();\n}\n",
        "parser.c": '#include "include/parts.h"\nvoid parse(void) ' + body,
        "server.c": '#include "include/parts.h"\nvoid serve(void) ' + body,
    }
    return index_tree(tmp_path_factory.mktemp("daemon"), files)


def test_the_diagram_of_c_leads_to_the_bodies_behind_a_header(daemon):
    diagram = daemon.folders[""].diagram
    arrows = {(diagram.boxes[each.upper].path, diagram.boxes[each.lower].path) for each in diagram.arrows}
    assert arrows == {("main.c", "parser.c"), ("main.c", "server.c")}


def test_a_programs_file_says_once_that_it_starts_there(daemon):
    first = daemon.folders[""].key_files[0]
    assert plain(first.summary) == "A program starts at its main. It leads to parse and serve."
    assert (first.path, first.reason) == ("main.c", ())


@pytest.mark.parametrize(
    ("readme", "expected"),
    [
        (
            "Chat with us if there is a bug.\n\n## About\n\n`inn` is a place\nto sleep.\n",
            "inn is a place to sleep.",
        ),
        ("Guest rooms are great.\n", "Guest rooms for the night"),
        ("Inn is a hostel.\n", "Inn is a hostel."),
    ],
)
def test_the_introduction_says_what_the_project_is(index_of, readme, expected):
    manifest = '[project]\nname = "inn"\ndescription = "Guest rooms for the night"\n'
    reports = index_of({"README.md": f"# Inn\n\n{readme}", "pyproject.toml": manifest})
    assert plain(reports.folders[""].introduction[1].summary) == expected


def test_a_program_under_bin_may_bear_its_packages_name(index_of):
    files = {"Cargo.toml": '[package]\nname = "inn"\n', "src/bin/inn.rs": "fn main() {}\n"}
    assert [each.name for each in index_of(files).index.entry_points] == ["inn"]


def test_a_description_may_have_several_lines(index_of):
    manifest = '[package]\ndescription = """\nRenames files that\nmatch a pattern.\n"""\n'
    _, doc = index_of({"Cargo.toml": manifest}).folders[""].introduction
    assert plain(doc.summary) == "Renames files that match a pattern."


def test_a_program_starts_at_the_main_that_calls_its_parser(index_of):
    code = (
        "import argparse\ndef parse_args(a):\n    parser = argparse.ArgumentParser()\n"
        "    return parser.parse_args(a)\ndef main(a):\n    parse_args(a)\n"
    )
    (row,) = index_of({"serve.py": code}).pages["inventories/commands"].found.rows
    assert row.target.symbol == "main"
