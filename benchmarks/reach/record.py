"""Record which tests execute each function of a library, by running its pytest suite under coverage.py.

Usage: python benchmarks/reach/record.py ROOT PACKAGE --python PYTHON [-- PYTEST_ARGUMENT...]

PACKAGE is the library's code within ROOT, such as src/flask. PYTHON (3.11 or later) needs pytest 8, coverage
and whatever the suite imports. The suite runs in a temporary copy, and the result is written beside ROOT, as
ROOT.json, where `compare.py` looks for it:

    tests      {node id: where its `def` stands, or null for a generated test}, both as `path::Class.test`
    functions  [{path, name, line, tests}], with each test under both of those names

Setup and teardown count for a test, and its parameters are merged. A fixture that tests share counts only for
the test that sets it up, and subprocesses are not measured. Definitions of one name, such as a property and
its setter, are merged. Left out are the functions that no test executes, and those written on one line, where
coverage.py cannot tell a call from an import.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from definitions import body_lines, functions_in

# Pytest's exit codes for "all passed" and "some failed". A test that fails has still executed its lines.
SUITE_RAN = 0, 1


def run_suite(root, package, python, pytest_arguments):
    """What `reach_plugin.py` saw: the tests, and for each file the tests at each line."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / root.name
        shutil.copytree(root, copy, ignore=shutil.ignore_patterns(".git", "__pycache__"))
        output = Path(scratch, "lines.json")
        search_path = os.pathsep.join(map(str, [(copy / package).parent, Path(__file__).resolve().parent]))
        command = [python, "-m", "pytest", "-q", "--tb=line", "-p", "reach_plugin", f"--rootdir={copy}"]
        command += [f"--reach-package={package}", f"--reach-output={output}", *pytest_arguments]
        finished = subprocess.run(command, cwd=copy, env=os.environ | {"PYTHONPATH": search_path})
        if finished.returncode not in SUITE_RAN or not output.exists():
            sys.exit(f"The suite of {root} did not run: pytest's exit code is {finished.returncode}.")
        return json.loads(output.read_text(encoding="utf-8"))


def executed_functions(root, path, tests_at_line, defined_at):
    rows = {}
    for name, node in functions_in(root / path):
        tests = {test for line in body_lines(node) for test in tests_at_line.get(str(line), []) if test}
        if not tests:
            continue
        tests |= {defined_at[test] for test in tests if defined_at[test]}
        row = rows.setdefault(name, {"path": path, "name": name, "line": node.lineno, "tests": []})
        row["tests"] = sorted(tests.union(row["tests"]))
    return list(rows.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("root", type=Path)
    parser.add_argument("package")
    parser.add_argument("--python", type=Path, default=sys.executable)
    parser.add_argument("pytest_arguments", nargs="*")
    options = parser.parse_intermixed_args()
    root = options.root.resolve()

    seen = run_suite(root, options.package, options.python.absolute(), options.pytest_arguments)
    test_files = {test.partition("::")[0] for names in seen["tests"].items() for test in names if test}
    functions = []
    for path in sorted(seen["lines"].keys() - test_files):
        if path.endswith(".py") and (root / path).exists():
            functions += executed_functions(root, path, seen["lines"][path], seen["tests"])
    if not functions:
        sys.exit(f"No test executed a function in {options.package}.")
    truth = {"tests": seen["tests"], "functions": functions}
    Path(f"{root}.json").write_text(json.dumps(truth, indent=1, sort_keys=True), encoding="utf-8")
    print(f"{root}.json: {len(functions)} functions, {len(seen['tests'])} tests")


if __name__ == "__main__":
    main()
