"""How often one of five named tests executes a function: at random, by shared words, and by `autokw impact`.

Usage: python benchmarks/reach/compare.py ROOT... [--sample N] [--methods random,words,ours] [--failures]

The truth is ROOT.json, which `record.py` writes.
"""

import argparse
import json
import random
from pathlib import Path
from statistics import mean

from baselines import SharedWords, at_random

from sphinx_autokw.model.links import Target
from sphinx_autokw.project import Project
from sphinx_autokw.reports.impact import impact_of
from sphinx_autokw.reports.impact_changes import Change, ChangeKind
from sphinx_autokw.settings import Settings

NAMED = 5
METHODS = "random", "words", "ours"


def index_of(root):
    return Project(Settings(root)).refresh()


def ours(index, function):
    """The first rows of `autokw impact PATH::NAME`, without a process for each function."""
    target = Target(function["path"], function["name"])
    tests = impact_of(index, [Change(target, function["line"], ChangeKind.ASKED)], {}).tests
    return [f"{test.target.path}::{test.target.symbol}" for test in tests[:NAMED]]


def print_failure(method, function, named):
    print(f"{method} misses {function['path']}::{function['name']} (line {function['line']})")
    for test in named:
        print(f"    named     {test}")
    for test in function["tests"][:NAMED]:
        print(f"    executes  {test}")
    if len(function["tests"]) > NAMED:
        print(f"    and {len(function['tests']) - NAMED} more")


def measure(root, options):
    """The size of the sample, and the share of it for which each method names a right test."""
    truth = json.loads(Path(f"{root}.json").read_text(encoding="utf-8"))
    functions = truth["functions"]
    sample = random.Random(options.seed).sample(functions, min(options.sample, len(functions)))
    sample.sort(key=lambda function: (function["path"], function["line"]))
    tests = sorted({defined for defined in truth["tests"].values() if defined})
    shared_words = SharedWords(root, tests)
    index = index_of(root) if "ours" in options.methods else None
    name_tests = {
        "random": lambda function: at_random(tests, function, NAMED),
        "words": lambda function: shared_words.best(function, NAMED),
        "ours": lambda function: ours(index, function),
    }
    shares = []
    for method in options.methods:
        hits = 0
        for function in sample:
            named = name_tests[method](function)
            if set(named).intersection(function["tests"]):
                hits += 1
            elif options.failures and method == options.methods[-1]:
                print_failure(method, function, named)
        shares.append(hits / len(sample))
    return len(sample), shares


def method_list(text):
    methods = text.split(",")
    if not set(methods).issubset(METHODS):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(METHODS)}")
    return methods


def print_row(label, size, shares):
    print(f"{label:<20}{size:>10}" + "".join(f"{share:>9.1%}" for share in shares))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("roots", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, default=200, help="functions for each library")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--methods", type=method_list, default=METHODS)
    parser.add_argument("--failures", action="store_true", help="print what the last method misses")
    options = parser.parse_args()

    roots = [root.resolve() for root in options.roots]
    sizes, shares = zip(*(measure(root, options) for root in roots), strict=True)
    print(f"{'library':<20}{'functions':>10}" + "".join(f"{method:>9}" for method in options.methods))
    for row in zip([root.name for root in roots], sizes, shares, strict=True):
        print_row(*row)
    print_row("mean", sum(sizes), map(mean, zip(*shares, strict=True)))


if __name__ == "__main__":
    main()
