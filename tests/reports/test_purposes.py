"""What is said of code that has no docstring."""

import pytest
from helpers import index_tree

from sphinx_autokw.languages.effects import effects_of
from sphinx_autokw.model.markup import plain
from sphinx_autokw.paths import name_of
from sphinx_autokw.render.folder import overview
from sphinx_autokw.reports.actions import of_steps

BODY = "".join(f"\n        step_{number} = {number}" for number in range(14))
WORK = BODY.replace("\n    ", "\n")
MILL = {
    "README.rst": "Mill grinds grain. It is small. It offers:\n\n* fine flour\n* coarse\n  flour\n\nMore.\n",
    "docs/guide.md": "# Guide\n\nWords.\n\nThe `GrainStore` class keeps grain dry. It is large.\n",
    "mill/__init__.py": "",
    "mill/store.py": "class GrainStore: ...\n",
    "mill/errors.py": "class JamError(Exception): ...\nclass DampError(Exception): ...\n",
    "mill/order.py": "class Order:\n    grain: str\n    weight: int\n",
    "mill/odd.py": "def sift(): ...\n",
    "mill/shell/__init__.py": "",
    "mill/shell/panel.py": "def start():\n    from mill.works.run import Miller\n    Miller().run()\n",
    "mill/shell/faults.py": "class PanelError(Exception): ...\n",
    "mill/works/__init__.py": "",
    "mill/works/run.py": f"""
from mill.errors import JamError
from mill.shell.faults import PanelError
from .bag import fill
from .stone import Stone

class Miller:
    @property
    def speed(self): ...
    def is_on(self): ...
    def run(self):
        self._prepare()
        fill()
        raise JamError() from PanelError()
    def _prepare(self):{BODY}
        Stone().turn()
""",
    "mill/works/stone.py": f"class Stone:\n    def turn(self):{BODY}\n",
    "mill/works/bag.py": f"import subprocess\ndef fill():{WORK}\n    subprocess.run(['sew'])\n",
    "mill/testing/kit.py": "from mill.shell.panel import start\ndef try_out():\n    start()\n",
    "lab/clean.py": f"def clean_all():{WORK}\n    clean()\ndef clean():{WORK}{WORK}\n",
    "mill/film.gif": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
    "mill/ci.yml": "on: push\njobs:\n  lint: {}\n  ship: {}\n",
    "mill/look.css": ".grain-card { color: red; } /* The grain card. */",
    "art/a.png": b"\x89PNG\0",
    "art/b.png": b"\x89PNG\0",
    "art/c.svg": "<svg/>",
    "tests/test_odd.py": "from mill.odd import sift\ndef test_sift_drops_the_husks():\n    sift()\n",
}


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("mill"), MILL)


@pytest.mark.parametrize(
    ("path", "summary"),
    [
        ("works/run.py", "Defines Miller. run leads to Stone.turn and fill."),
        ("works/bag.py", "Defines fill. It starts processes."),
        ("store.py", "Defines GrainStore. The GrainStore class keeps grain dry. (guide.md)"),
        ("errors.py", "Defines JamError and DampError. They arise in run.py."),
        ("film.gif", "A pointer to a file of 9 bytes in Git LFS."),
        ("ci.yml", "A GitHub Actions workflow. Its jobs are lint and ship."),
        ("order.py", "Defines Order. It holds grain and weight."),
        ("odd.py", "Defines sift. Tests that use it include “sift drops the husks”."),
    ],
)
def test_a_file_says_what_it_does_from_the_best_evidence(mill, path, summary):
    assert plain(mill.files[f"mill/{path}"].summary) == summary


def test_main_definitions_do_the_work_and_are_no_accessors(mill):
    assert mill.files["mill/works/run.py"].explanation.main == ("Miller", "Miller.run")


def test_the_definition_that_a_file_is_named_after_leads_its_wrapper(mill):
    assert mill.files["lab/clean.py"].explanation.main[0] == "clean"


def test_tests_have_no_main_definitions_and_styles_no_topics(mill):
    assert not mill.files["tests/test_odd.py"].explanation.main
    assert mill.files["mill/look.css"].concepts and not mill.files["mill/look.css"].topics


def test_a_folder_leads_with_what_drives_it(mill):
    assert plain(mill.folders["mill/works"].summary) == "Centres on Miller. run leads to Stone.turn and fill."
    assert plain(mill.folders["art"].summary) == "Holds images; among them are a.png and b.png."


def test_the_diagram_follows_calls_and_not_exceptions_or_helpers_for_tests(mill):
    diagram = mill.folders["mill"].diagram
    assert [name_of(box.path) for box in diagram.boxes] == ["shell", "run.py", "stone.py", "bag.py"]
    assert not diagram.omitted_cycles and not any(arrow.up for arrow in diagram.arrows)


def test_an_introduction_does_not_end_in_a_colon(mill, index_of):
    assert plain(overview(mill.folders[""])[:1]).endswith("It offers:fine flourcoarse flour")
    doc = index_of({"README.md": "Mill grinds. It is small. Run it so:\n\n    mill\n"}).facts["README.md"].doc
    assert plain(doc.rest) == "It is small."


def test_the_tour_covers_a_small_part_beside_a_large_one(index_of):
    widget = "export function draw() {\n" + "  paint()\n" * 90 + "}\n"
    files = {f"web/widget{number}.ts": widget for number in range(14)}
    reports = index_of(files | {"server/api.py": "def answer():\n" + "    think()\n" * 70})
    assert "server/api.py" in [reading.path for reading in reports.folders[""].key_files]


EFFECTS = {
    "a.py": ("from subprocess import run\nrun(x)\nopen(p, 'w')\nopen(p)\n'run(x)'\nthing.run(x)", "run open"),
    "b.py": (
        "import requests, os\nrequests.get(u)\nd.get(k)\nos.path.join(a)\nos.remove(p)",
        "requests.get os.remove",
    ),
    "c.py": ("def open(p, mode): ...\nopen(p, 'w')\nrun(x)", ""),
    "a.ts": (
        'import fs from "node:fs"\nfs.writeFileSync(p)\nfetch(u)\napi.fetch(u)',
        "fs.writeFileSync fetch",
    ),
    "a.rs": ('use std::process::Command;\nfn f() { Command::new("x").spawn(); }', "Command::new"),
    "c.rs": ('use std::process::Command;\nfn f() -> Command { Command::new("x") }', ""),
    "b.rs": ('use clap::Command;\nfn f() { Command::new("x"); }', ""),
    "a.go": ('package a\nimport "os/exec"\nfunc F() { exec.Command("x") }', "exec.Command"),
    "A.java": ("import java.nio.file.Files;\nclass A { void f() { Files.write(p); } }", "Files.write"),
    "a.c": ('void f() { fopen(p, "rb"); fopen(p, "wb"); }', "fopen"),
}


def test_effects_are_known_by_the_library_that_is_called(index_of):
    facts = index_of({path: text for path, (text, _) in EFFECTS.items()}).facts
    found = {path: " ".join(effect.call for effect in effects_of(facts[path])) for path in EFFECTS}
    assert found == {path: calls for path, (_, calls) in EFFECTS.items()}


def test_a_packages_bin_is_a_program_and_a_typedef_describes_nothing_below_it(index_of):
    reports = index_of(
        {
            "package.json": '{"name": "@farm/mill", "bin": "./bin/mill.js"}',
            "bin/mill.js": "import { grind } from '../grind.js'\nconst args = process.argv\ngrind(args)",
            "grind.js": "import 'x'\n/** @typedef {string} Grain */\n\nexport function grind() {\n"
            + "  turn()\n" * 9
            + "}",
        }
    )
    assert plain(reports.folders["bin"].summary) == "The program mill starts here. It leads to grind."
    assert reports.files["bin/mill.js"].explanation.started.flows[0].starts[0].label == "mill"
    assert not reports.facts["grind.js"].symbols[-1].doc


def test_steps_of_one_name_are_told_apart(index_of):
    body = "    def detect(cls, text):\n" + "        if text.startswith('a'):\n            print(text)\n" * 6
    reports = index_of(
        {
            "mill/__init__.py": "",
            "mill/grains.py": f"class Rye:\n    @classmethod\n{body}class Oat:\n    @classmethod\n{body}"
            "def sort(text):\n    Rye.detect(text)\n    Oat.detect(text)\n",
        }
    )
    sentence = of_steps(reports.index, "mill/grains.py", ["sort"], "It")
    assert plain(sentence) == "It leads to Rye.detect and Oat.detect."
