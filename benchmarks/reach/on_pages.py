"""How often the first test that a function's entry names executes that function.

Usage: python benchmarks/reach/on_pages.py ROOT...

The truth is ROOT.json, which `record.py` writes. "Any" is the first test that has a path, sure or not.
"""

import json
import sys
from pathlib import Path

from compare import index_of

from sphinx_autokw.model.kinds import FUNCTION_KINDS
from sphinx_autokw.reports.testing import is_in_passing, is_sure, vetted

#: By label: whether a test may be named, and whether it gives way to the others that may.
RULES = {"any": (lambda ranked: ranked.steps, lambda _: False), "on pages": (is_sure, is_in_passing)}


def verdicts(root):
    """For each function and rule: whether the first test executes it, or None if no test is named."""
    truth = json.loads(Path(f"{root}.json").read_text(encoding="utf-8"))
    executing = {(each["path"], each["name"]): each["tests"] for each in truth["functions"]}
    collected, index = set(truth["tests"].values()), index_of(root)
    for path in sorted({path for path, _ in executing}):
        for name, found in index.reach.tests_by_goal(path).items():
            symbol = index.calls.symbols(path)[name]
            if symbol.kind not in FUNCTION_KINDS or symbol.end_line == symbol.line:
                continue
            tests = {
                f"{ranked.test.path}::{ranked.test.symbol}": vetted(index, ranked) for _, ranked in found
            }
            right = {test: test in executing.get((path, name), ()) for test in tests if test in collected}
            named = {
                label: sorted(
                    (test for test in right if may(tests[test])), key=lambda test: last(tests[test])
                )
                for label, (may, last) in RULES.items()
            }
            yield {label: right[own[0]] if own else None for label, own in named.items()}


def report(title, rows):
    figures = []
    for label in RULES:
        named = [row[label] for row in rows if row[label] is not None]
        figures.append(f"{label}: {len(named) / len(rows):.0%} named, {sum(named) / len(named):.0%} right")
    print(f"{title}, {len(rows)} functions.", "; ".join(figures))


if __name__ == "__main__":
    by_root = {root: list(verdicts(Path(root).resolve())) for root in sys.argv[1:]}
    for root, rows in by_root.items():
        report(root, rows)
    report("All", [row for rows in by_root.values() for row in rows])
