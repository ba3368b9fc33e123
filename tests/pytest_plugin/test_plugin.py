"""Runs pytest with the plugin on a small repository."""

import os
import re
import subprocess
import sys

import pytest
from helpers import commit, write

COSTLY = """
    import pytest
    import till

    @pytest.fixture(scope="module")
    def server(): ...
    def test_idle(server): ...
    def test_served(server): till.ring()
    """
SHOP = {
    "README.md": "# Shop\n",
    "requirements.txt": "pytest\n",
    "till.py": "def ring():\n    return 1\n",
    "door.py": "def swing(): ...\n",
    "tests/test_a_door.py": "import door\ndef test_swings(): door.swing()\n",
    "tests/test_b_loaded.py": "import till\ndef test_loads(): ...\n",
    "tests/test_c_costly.py": COSTLY,
    "tests/test_d_till.py": """
        import pytest
        from till import ring

        def test_nothing(): ...
        class TestTill:
            @pytest.mark.parametrize("n", [1, 2])
            def test_rings(self, n): assert ring() != "empty drawer"
        """,
}
EDIT = {"till.py": "def ring():\n    return 'empty drawer'\n"}


@pytest.fixture
def shop(tmp_path):
    commit(tmp_path, SHOP)
    return tmp_path


def run(root, *arguments):
    """Gives the status, the tests in the order of their running, and the plugin's line."""
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-v", "-p", "sphinx_autokw.pytest_plugin", *arguments]
    result = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    ran = re.findall(r"(?m)^(?:tests/|\[gw).*::test_(\S+)", result.stdout)
    return result.returncode, ran, "".join(re.findall(r"(?m)^autokw: (.*)", result.stdout))


def test_every_test_runs_with_the_likely_failures_first_and_a_costly_module_together(shop):
    write(shop, EDIT)
    status, ran, line = run(shop, "--autokw", "tests")
    assert (status, ran) == (1, ["rings[1]", "rings[2]", "served", "idle", "loads", "nothing", "swings"])
    assert line == "6 of 7 tests can reach the change since HEAD. The likeliest to fail went first."


def test_only_leaves_out_what_cannot_load_a_committed_change_with_xdist(shop):
    commit(shop, EDIT)
    status, ran, line = run(shop, "--autokw-only=HEAD~", "-p", "xdist", "-n", "1")
    assert (status, set(ran)) == (1, {"rings[1]", "rings[2]", "served", "idle", "nothing", "loads"})
    assert line == "left out 1 of 7 tests, which cannot reach the change since HEAD~."


def test_nothing_to_run_is_no_failure(shop):
    write(shop, {"README.md": "# The shop\n"})
    assert run(shop, "--autokw-only")[:2] == (0, [])


@pytest.mark.parametrize(
    ("revision", "why"), [("HEAD", "requirements.txt changed, which any test"), ("nowhere", "the map failed")]
)
def test_all_run_where_the_map_cannot_tell(shop, revision, why):
    write(shop, {"requirements.txt": "pytest>=8\n"})
    status, ran, line = run(shop, f"--autokw-only={revision}")
    assert (status, len(ran)) == (0, 7)
    assert line.startswith(f"left no test out: {why}")


def test_unasked_it_imports_nothing_else_of_ours():
    code = "import sys, sphinx_autokw.pytest_plugin; print(*[m for m in sys.modules if 'sphinx' in m])"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert sorted(each for each in loaded if each != "sphinxcontrib") == [
        "sphinx_autokw",
        "sphinx_autokw.pytest_plugin",
    ]
