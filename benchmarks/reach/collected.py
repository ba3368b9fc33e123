"""How many of the tests that a project's runner collects do we know?

Usage: python benchmarks/reach/collected.py TREE LIST.json [--runner pytest|mocha|vitest] [-- ARGUMENT...]

Unless LIST.json exists, the runner on the path writes it, so the project's requirements must be installed.
A test counts once, however many cases it has. It is known if one of ours is the definition at its line,
or if it is made at run time and its file is listed as one test.
"""

import argparse
import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx_autokw.project import Project
from sphinx_autokw.scan.spans import spans_of
from sphinx_autokw.settings import Settings

HERE = Path(__file__).resolve().parent


def record(tree, out, runner, arguments):
    commands = {
        "pytest": ["pytest", "--collect-only", "-qq", "-p", "collected_plugin", "-p", "no:cacheprovider"],
        "mocha": ["npx", "mocha", "--dry-run", "-R", "dot", "--exit", "-r", HERE / "collected_mocha.cjs"],
        "vitest": ["npx", "vitest", "list", "--includeTaskLocation", f"--json={out}"],
    }
    path = os.pathsep.join(map(str, (tree / "src", tree, HERE)))
    environment = os.environ | {"COLLECTED": str(out), "PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run([*commands[runner], *arguments], cwd=tree, env=environment, stdout=subprocess.DEVNULL)


def is_known(index, path, line, name, collected_in):
    if path not in index.facts:
        return False
    facts, tests = index.facts[path], index.links[path].tests
    for symbol, span in zip(facts.symbols, spans_of(facts.symbols, facts.text.split("\n")), strict=True):
        # `it.each([...])(` starts above its title, and a runner may give either line.
        is_meant = symbol.short_name == name if name else span.start - 1 <= line <= symbol.end_line
        if is_meant and symbol.name in tests:
            return True
    return collected_in in index.facts and "" in index.links[collected_in].tests


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tree", type=Path)
    parser.add_argument("list", type=Path)
    parser.add_argument("--runner", default="pytest", choices=("pytest", "mocha", "vitest"))
    parser.add_argument("arguments", nargs="*")
    options = parser.parse_intermixed_args()
    tree = options.tree.resolve()
    if not options.list.exists():
        record(tree, options.list.resolve(), options.runner, options.arguments)
    truth = {
        (
            os.path.relpath(each["file"], tree),
            each.get("location", each).get("line", 0),
            "" if "location" in each else each.get("name", ""),
        ): os.path.relpath(each.get("collected_in", each["file"]), tree)
        for each in json.loads(options.list.read_text("utf-8"))
    }
    with TemporaryDirectory() as cache:
        index = Project(Settings(tree), Path(cache), jobs=0).refresh()
        missed = [test for test, collected_in in truth.items() if not is_known(index, *test, collected_in)]
        ours = sum(len(links.tests) for links in index.links.values())
    known = len(truth) - len(missed)
    print(f"{tree.name}: {known} of {len(truth)} ({known / len(truth):.1%}). We list {ours}.")
    for test in missed[:: len(missed) // 8 + 1]:
        print("  missed:", *test)


if __name__ == "__main__":
    main()
