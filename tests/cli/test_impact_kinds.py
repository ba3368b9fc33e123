"""Changes whose users no call leads to, in several languages."""

from itertools import count

import pytest
from compared import compared

from sphinx_autokw.queries.impact import review_of_change

SINKS = """\
class Sink:
    def write(self): ...
class Disk(Sink):
    size: int = 3
    def write(self): return 1
def drain(sink: Sink):
    sink.write()
def mount():
    return Disk()
"""
PYTHON = {
    "kit/__init__.py": "from .sinks import drain, mount\n",
    "kit/sinks.py": SINKS,
    "app.py": "import kit\ndef main():\n    kit.mount()\n",
    "tests/unit/conftest.py": "print(1)\n",
    "tests/unit/cases/one.txt": "1\n",
    "tests/unit/test_a.py": "from kit.sinks import drain\ndef test_1(): drain(0)\n",
    "tests/test_b.py": "from app import main\ndef test_2(): main()\n",
}
SUITE = """\
import { open } from './door'
describe('Hall', () => {
  beforeEach(() => { open() })
  it('is airy', () => {})
})
"""


@pytest.fixture
def after(tmp_path):
    """The impact of one edit: each list as a dict from `path::name` to the row."""
    numbers = count()

    def edit(files, path, old, new):
        review = review_of_change(compared(tmp_path / str(next(numbers)), files, {path: (old, new)}))
        lists = review.changed, review.impact.affected, review.impact.tests
        return [{f"{row.target.path}::{row.target.symbol}": row for row in rows} for rows in lists]

    return edit


def test_a_deleted_override_affects_the_callers_of_the_inherited_method(after):
    _, affected, tests = after(PYTHON, "kit/sinks.py", "    def write(self): return 1\n", "")
    assert affected["kit/sinks.py::drain"].reason == "uses Sink.write, whose override Disk.write is gone"
    assert "tests/unit/test_a.py::test_1" in tests


def test_a_deleted_function_affects_the_script_that_names_it(after):
    files = PYTHON | {"pyproject.toml": '[project]\nname = "kit"\n[project.scripts]\nkit = "app:main"\n'}
    _, affected, _ = after(files, "app.py", "def main", "def start")
    row = affected["pyproject.toml::"]
    assert (row.line, row.reason) == (4, "used main, which is gone")


def test_a_field_affects_whatever_makes_an_instance(after):
    _, affected, tests = after(PYTHON, "kit/sinks.py", "= 3", "= 4")
    assert affected["kit/sinks.py::mount"].reason == "constructs Disk, which has Disk.size"
    assert not tests["tests/test_b.py::test_2"].is_guess


def test_a_dropped_reexport_strands_its_users(after):
    _, affected, tests = after(PYTHON, "kit/__init__.py", ", mount", "")
    assert affected["app.py::main"].reason == "used mount, which kit/__init__.py no longer offers"
    assert next(iter(tests)) == "tests/test_b.py::test_2"


@pytest.mark.parametrize(
    ("path", "is_guess"), [("tests/unit/conftest.py", False), ("tests/unit/cases/one.txt", True)]
)
def test_what_nothing_names_leads_to_the_tests_near_it(after, path, is_guess):
    _, _, tests = after(PYTHON, path, "1", "2")
    assert {name: row.is_guess for name, row in tests.items()} == {"tests/unit/test_a.py::test_1": is_guess}


def test_a_suite_sets_up_its_tests(after):
    files = {"door.ts": "export function open() { return 1 }\n", "a.test.ts": SUITE}
    _, _, tests = after(files, "door.ts", "1", "2")
    assert tests["a.test.ts::Hall > is airy"].reason == "stands in Hall, which calls open"


def test_the_overload_that_changed_gives_the_line(after):
    code = "class A {\n  int of(String s) { return 0; }\n  int of(int n) { return 1; }\n}\n"
    changed, _, _ = after({"A.java": code}, "A.java", "1", "2")
    assert changed["A.java::A.of"].line == 3


def test_a_deleted_body_affects_the_callers_of_its_prototype(after):
    files = {
        "a.h": "int twice(int n);\n",
        "a.c": '#include "a.h"\nint twice(int n) { return n; }\n',
        "main.c": '#include "a.h"\nint main() { return twice(1); }\n',
    }
    _, affected, _ = after(files, "a.c", "int twice(int n) { return n; }\n", "")
    assert list(affected) == ["a.h::twice", "main.c::main"]
    _, affected, _ = after(files, "a.c", "return n", "return 2")
    assert affected["a.h::twice"].reason == "is implemented by twice in a.c"


def test_test_data_that_a_test_names_leaves_its_neighbours_alone(after):
    files = PYTHON | {"tests/unit/test_c.py": "def test_3(): open('cases/one.txt')\n"}
    _, _, tests = after(files, "tests/unit/cases/one.txt", "1", "2")
    assert list(tests) == ["tests/unit/test_c.py::test_3"]


def test_a_test_calls_the_decorators_in_it_and_its_inner_functions_have_short_names(after):
    files = {
        "kit.py": "def route(f): return 1\ndef render(): return 2\n",
        "test_a.py": "import kit\ndef test_1():\n @kit.route\n def a():\n  def b(): kit.render()\n",
    }
    assert after(files, "kit.py", "1", "0")[2]["test_a.py::test_1"].reason == "calls route"
    assert after(files, "kit.py", "2", "0")[2]["test_a.py::test_1"].reason == "defines a.b → render"
