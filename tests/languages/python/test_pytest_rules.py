"""The tests that we list are those that pytest runs when it is given our commands."""

import os
import re
import subprocess
import sys

import pytest
from helpers import write
from linked import command_lines
from python_trees import scanned

from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.links import Target


def case(signature):
    """A function that prints where it stands."""
    return f"def {signature}: print('\\nran', __file__, sys._getframe().f_code.co_qualname)"


PLAIN = f"import sys\n{case('test_it()')}\n"
DEFAULTS = {
    "a/test_same.py": PLAIN,
    "b/test_same.py": PLAIN,
    "c/tests/__init__.py": "",
    "c/tests/test_one.py": PLAIN,
    "d/tests/__init__.py": "",
    "d/tests/test_two.py": PLAIN,
    "odd name/sums_test.py": PLAIN,
    "build/test_copy.py": PLAIN,
    **{f"many/test_{number}.py": PLAIN for number in range(12)},
    "kinds/mixins.py": f"import sys\nclass Shared:\n    {case('test_shared(self)')}",
    "kinds/test_kinds.py": f"""
        import sys, unittest, pytest
        from mixins import Shared
        class Sums(unittest.TestCase, Shared):
            {case("test_add(self)")}
        class TestOuter:
            class TestInner:
                {case("test_deep(self)")}
        class TestOff:
            __test__ = False
            {case("test_off(self)")}
        class Helper:
            {case("test_not(self)")}
        @pytest.fixture
        {case("test_data()")}
        @pytest.mark.parametrize("count", [1, 2])
        {case("test_counts(count)")}
        """,
}
IN_DEFAULTS = {
    *(f"{path}::test_it" for path, text in DEFAULTS.items() if text == PLAIN and "build" not in path),
    "kinds/mixins.py::Shared.test_shared",
    "kinds/test_kinds.py::Sums.test_add",
    "kinds/test_kinds.py::TestOuter.TestInner.test_deep",
    "kinds/test_kinds.py::test_counts",
}
CONFIGURED = {
    "pyproject.toml": """
        [tool.pytest.ini_options]
        python_files = ["check_*.py", "suite/*.py"]
        python_classes = "*Spec"
        python_functions = "should"
        """,
    "check_tax.py": f"import sys\n{case('test_not()')}\nclass TaxSpec:\n    {case('should_round(self)')}",
    "suite/any.py": f"import sys\n{case('should_work()')}",
    "inner/pytest.ini": "[pytest]\n",
    "inner/test_own.py": PLAIN,
}
IN_CONFIGURED = {
    "check_tax.py::TaxSpec.should_round",
    "suite/any.py::should_work",
    "inner/test_own.py::test_it",
}


def run(commands, folder):
    """The functions that the commands run."""
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "-qs"}
    script = f'set -e\npytest() {{ "{sys.executable}" -m pytest "$@"; }}\n' + "\n".join(commands)
    result = subprocess.run(["sh", "-c", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return {
        f"{path}::{name}"
        for path, name in re.findall(rf"ran {re.escape(str(folder))}/(.*) (\S+)", result.stdout)
    }


@pytest.mark.skipif(os.name == "nt", reason="The commands are for a POSIX shell.")
@pytest.mark.parametrize(("texts", "expected"), [(DEFAULTS, IN_DEFAULTS), (CONFIGURED, IN_CONFIGURED)])
def test_the_commands_run_every_test_that_is_listed(tmp_path, texts, expected):
    write(tmp_path, texts)
    files = scanned(texts)
    linker = workspace_of(files).linker("python")
    tests = [Target(path, name) for path in files if path.endswith(".py") for name in linker.link(path).tests]
    assert {f"{test.path}::{test.symbol}" for test in tests} == expected
    assert run(command_lines(linker, tests), tmp_path) == expected


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("def test_it(): ...\ndef test_other(): ...", "pytest test_a.py::test_it"),
        ("import pytest\npytest.importorskip('x')\ndef test_it(): ...", "pytest test_a.py"),
        ("if flag:\n    def test_it(): ...", "pytest test_a.py"),
    ],
)
def test_a_test_that_may_not_be_there_is_run_with_its_file(text, command):
    linker = workspace_of(scanned({"test_a.py": text})).linker("python")
    assert command_lines(linker, [Target("test_a.py", "test_it")]) == [f"python -m {command}"]
