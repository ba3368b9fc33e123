"""Which tests `autokw impact` lists for a change, in which order, and with which reason."""

import json

import pytest
from compared import compared

from sphinx_autokw.queries.impact import review_of_change
from sphinx_autokw.queries.run_plan import plan_of
from sphinx_autokw.render.impact import impact_json, impact_text
from sphinx_autokw.text.shell import Prompt

TILL = "def ring(n):\n    return 1\n"
RING = {"till.py": ("return 1", "return 2")}
JEST = {"scripts": {"test": "jest"}, "jest": {"setupFilesAfterEnv": ["<rootDir>/set-up"]}}
SCRIPTS = {
    "package.json": json.dumps(JEST),
    "set-up.js": "require('./rates')\n",
    "rates.js": "global.RATE = 1\n",
    "__mocks__/fs.js": "exports.a = 1\n",
    "src/db.js": "exports.a = 0\n",
    "src/__mocks__/db.js": "exports.a = 1\n",
    "src/__snapshots__/a.test.js.snap": "exports[`a 1`] = `1`;\n",
    "src/a.test.js": "jest.mock('./db')\ntest('a', () => {})\n",
    "src/b.test.js": "test('b', () => {})\n",
}


@pytest.fixture
def answer(tmp_path):
    def ask(files, edits, **options):
        return impact_json(review_of_change(compared(tmp_path, files, edits), **options), Prompt())

    return ask


def reasons(answer):
    return {row["name"] or row["path"]: row["reason"] for row in answer["tests"]}


def test_paths_come_first_then_whatever_can_load_the_file_and_words_are_no_reason(answer):
    files = {
        "till.py": TILL,
        "desk.py": "import till\ndef pay(): till.ring(1)\n",
        "shop.py": "import desk\n",
        "test_a.py": "import shop\ndef test_till_rings(): ...\n",
        "test_b.py": "import desk\ndef test_1(): desk.pay()\n",
        "test_till.py": "def test_ring(): 'till, ring'\n",
        "test_d.py": "import subprocess\ndef test_runs(): subprocess.run(['shop'])\n",
    }
    assert list(reasons(answer(files, RING)).items()) == [
        ("test_1", "calls pay → ring"),
        ("test_till_rings", "its file imports shop.py, which loads till.py"),
        ("test_runs", "a guess: test_d.py may load it by name or in another process"),
    ]


def test_every_user_comes_before_any_guess_and_all_lifts_the_cut(answer):
    users = "".join(f"def test_{number}():\n    if x: till.Till().ring()\n" for number in range(210))
    files = {
        "till.py": "class Till:\n    def ring(self):\n        return 1\n",
        "test_a.py": f"import till\n{users}",
        "test_till.py": "import till\ndef test_till_drawer(x): x.ring('drawer')\n",
    }
    found = answer(files, {"till.py": ("return 1", "return 'drawer'")}, is_whole=True)
    assert [row["guess"] for row in found["tests"]] == [False] * 210 + [True]


@pytest.mark.parametrize(
    ("line", "first"), [("return refund_limit", "test_refund_limit"), ("raise E('is not up yet')", "test_3")]
)
def test_the_changed_lines_order_the_tests_of_one_function(answer, line, first):
    bodies = {"1": "", "2": "'yet up not is'", "refund_limit": "", "3": "'it is not up yet'", "4": ""}
    tests = "".join(f"def test_{name}(): ring({body})\n" for name, body in bodies.items())
    files = {"till.py": TILL, "test_a.py": f"from till import ring\n{tests}"}
    assert next(iter(reasons(answer(files, {"till.py": ("return 1", line)})))) == first


@pytest.mark.parametrize("edit", ["a>=2\n", None])
def test_where_nothing_is_known_the_whole_suite_is_given(tmp_path, edit):
    files = {"requirements.txt": "a\n", "test_a.py": "def test_1(): ...\n"}
    review = review_of_change(compared(tmp_path, files, {"requirements.txt": edit}))
    assert impact_text(review, Prompt()).endswith("reach this. To run the whole suite:\n\npython -m pytest")
    assert impact_json(review, Prompt())["commands"] == ["python -m pytest"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("rates.js", {"a", "b"}),
        ("__mocks__/fs.js", {"a", "b"}),
        ("src/__mocks__/db.js", {"a"}),
        ("src/__snapshots__/a.test.js.snap", {"a"}),
    ],
)
def test_what_jest_loads_by_convention_leads_to_its_tests(answer, path, expected):
    assert reasons(answer(SCRIPTS, {path: ("1", "2")})).keys() == expected


@pytest.mark.parametrize(
    "wiring",
    [
        {"tests/conftest.py": "import till\ndef pytest_generate_tests(metafunc): till.ring(1)\n"},
        {"tests/conftest.py": "pytest_plugins = ['till']\n"},
        {"pytest.ini": "[pytest]\naddopts = -p till\n"},
        {"kit/__init__.py": "import till\n", "kit/a.py": "", "tests/conftest.py": "from kit.a import b\n"},
    ],
)
def test_what_pytest_loads_by_convention_leads_to_its_tests(answer, wiring):
    (row,) = answer({"till.py": TILL, "tests/test_a.py": "def test_1(): ...\n", **wiring}, RING)["tests"]
    assert (row["name"], row["guess"]) == ("test_1", False)


def test_a_file_that_only_acts_on_tests_makes_none(answer):
    cases = "import till\ndef wrap(testcase):\n    setattr(testcase, 'memo', till.ring)\n"
    assert answer({"till.py": TILL, "testcases.py": cases}, RING)["tests"] == []


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"test_a.py": "import till, a\nclass Rings(a.Base):\n    def test_1(self): ...\n"}, "test_a.py"),
        ({"a_tests.py": "import till\ndef test_1(): ...\n"}, "a_tests.py::test_1"),
        ({"test_a.py": "import till\nclass A: ...\nsetattr(A, 'test_1', till.ring)\n"}, "test_a.py"),
        (
            {
                "test_a.py": "import till\nclass Rings:\n    def test_1(self): ...\n",
                "conftest.py": "def pytest_pycollect_makeitem(): ...\n",
            },
            "test_a.py",
        ),
        (
            {
                "pytest.ini": "[pytest]\naddopts = --doctest-glob=*.rst --cov\n",
                "use.rst": ">>> import till\n",
            },
            "--no-cov use.rst",
        ),
    ],
)
def test_what_looks_like_a_test_is_run(answer, files, command):
    assert answer({"till.py": TILL, **files}, RING)["commands"] == [f"python -m pytest {command}"]


def test_a_deleted_module_may_have_been_loaded_by_name(tmp_path):
    files = {
        "kit/__init__.py": "import importlib\ndef load(name): importlib.import_module(name)\n",
        "kit/plugin.py": "A = 1\n",
        "test_a.py": "import kit\ndef test_1(): ...\n",
        "test_b.py": "def test_2(): ...\n",
    }
    plan = plan_of(compared(tmp_path, files, {"kit/plugin.py": None}), "python")
    assert (plan.out_of_reach, plan.doubt) == (["test_b.py"], "")
