"""The calls that a project's own tests make, against the calls that the map knows.

Usage: python benchmarks/calls/compare.py [--verbose] ROOT...

`calls_plugin.py` records the calls of each ROOT once, as ROOT.json beside it. The map has a call if the
callee, or a method that it overrides, is among what the caller uses or may call. Calls from and to test code
are left out. The baseline links each name in a function to every function and method that is called so.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from sphinx_autokw.index.hops import NOT_RUN, Hop
from sphinx_autokw.model.kinds import FUNCTION_KINDS
from sphinx_autokw.model.links import Target
from sphinx_autokw.project import Project
from sphinx_autokw.settings import Settings

COLUMNS = ("sure", "with may", "with guesses", "may seen", "guesses seen", "baseline", "baseline seen")


def recorded(root, index):
    """By caller: each callee, as the set of itself and all that it overrides."""
    calls = defaultdict(list)
    for path, caller, _, other, callee in json.loads(Path(f"{root}.json").read_text(encoding="utf-8")):
        ends = Target(path, caller), Target(other, callee)
        if all(index.facts.get(end.path) and end.path.endswith(".py") for end in ends) and not any(
            map(index.views.is_test_code, ends)
        ):
            calls[ends[0]].append((ends[1], {ends[1], *index.calls.overridden(ends[1])}))
    return calls


def known(index, caller):
    """What a function is sure to use, what it may call, and what it is guessed to call."""
    edges = index.graph.edges_from(caller.path)
    sure = {edge.target for edge in edges if edge.source == caller and edge.role and edge.role not in NOT_RUN}
    steps = index.calls.indirect.steps(caller.path).get(caller.symbol, ())
    guesses = {step.target for step in steps if step.hop is Hop.MAY_CALL}
    return sure, {step.target for step in steps} - guesses, guesses


def by_name(index, caller, functions):
    symbol = index.calls.symbol(caller)
    lines = index.facts[caller.path].text.split("\n")[symbol.line : symbol.end_line] if symbol else ()
    return {each for name in re.findall(r"\w+", "\n".join(lines)) for each in functions.get(name, ())}


def measure(root, index, verbose):
    """The number of calls, and the figure of each column.

    A step is "seen" if that call was recorded. Only the steps between two functions that ran are counted.
    """
    calls = recorded(root, index)
    ran = {each for callees in calls.values() for _, same in callees for each in same}
    functions = defaultdict(list)
    for target in ran:
        symbol = index.calls.definition(target)
        if symbol and symbol.kind in FUNCTION_KINDS:
            functions[symbol.short_name].append(target)
    marks = defaultdict(list)
    for caller, callees in calls.items():
        sure, may, guesses = known(index, caller)
        named = by_name(index, caller, functions)
        for callee, same in callees:
            marks["sure"].append(bool(same & sure))
            marks["with may"].append(bool(same & (sure | may)))
            marks["with guesses"].append(bool(same & (sure | may | guesses)))
            marks["baseline"].append(bool(same & named))
            if verbose and not marks["with guesses"][-1]:
                print(f"  missed: {caller.path} {caller.symbol} -> {callee.symbol}")
        seen = {each for _, same in callees for each in same}
        for column, steps in (("may seen", may), ("guesses seen", guesses), ("baseline seen", named - sure)):
            marks[column] += [step in seen for step in steps & ran]
    return len(marks["sure"]), marks


def cell(column, marks):
    return f"{sum(marks)} of {len(marks)}" if "seen" in column else f"{mean(marks):.1%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("roots", nargs="+", type=Path, metavar="ROOT")
    parser.add_argument("--verbose", action="store_true", help="list each call that is missed")
    options = parser.parse_args()
    print(f"{'':20}{'calls':>6}", *(f"{column:>14}" for column in COLUMNS))
    for root in map(Path.resolve, options.roots):
        with TemporaryDirectory() as cache:
            project = Project(Settings(root), Path(cache))
            with project.asking():
                count, marks = measure(root, project.refresh(), options.verbose)
        cells = (cell(column, marks[column]) for column in COLUMNS)
        print(f"{root.name:20}{count:6}", *(f"{cell:>14}" for cell in cells))


if __name__ == "__main__":
    main()
