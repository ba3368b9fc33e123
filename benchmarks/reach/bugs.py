"""Where does `autokw impact` list the test that catches a real bug, and does `--autokw-only` keep it?

Usage: python benchmarks/reach/bugs.py BUGSINPY PROJECT=CLONE... [--newest N] [--each]

BUGSINPY is a clone of soarsmu/BugsInPy. It works in a temporary copy of each CLONE, and runs no test.
"""

import argparse
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bugsinpy import bugs_of, catches, git, put_back

from sphinx_autokw.config import command_settings
from sphinx_autokw.project import Project

CUTS = 1, 10, 200


class Result(NamedTuple):
    #: From 1. None if it is not among the rows of `--json`.
    rank: int | None
    is_kept: bool
    #: Of the known tests, those that `--autokw-only` runs.
    share: float


def result_of(bug, root, cache):
    put_back(bug, root)
    is_catching = catches(bug, root)
    project = Project(command_settings(root), cache, jobs=0)
    with project.asking():
        review, plan = project.impact(), project.run_plan("HEAD", "python")
        sizes = {path: len(tests) for path, tests in review.index.files.tests().items()}
    project.close()
    rows = enumerate(review.impact.tests, 1)
    rank = next((rank for rank, row in rows if is_catching(row.target.path, row.target.symbol)), None)
    left_out = set() if plan.doubt else set(plan.out_of_reach)
    share = 1 - sum(map(sizes.get, left_out)) / sum(sizes.values())
    return Result(rank, all(path not in left_out for path, _ in bug.tests), share)


def summary(name, results):
    hits = (sum(each.rank is not None and each.rank <= cut for each in results) for cut in CUTS)
    places = ", ".join(f"first {cut}: {count}" for cut, count in zip(CUTS, hits, strict=True))
    kept, share = sum(each.is_kept for each in results), mean(each.share for each in results)
    return f"{name}, {len(results)} bugs. {places}. --autokw-only keeps {kept}, and runs {share:.0%}."


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("projects", nargs="+", metavar="PROJECT=CLONE")
    parser.add_argument("--newest", type=int, default=0, metavar="N", help="take only a project's last bugs")
    parser.add_argument("--each", action="store_true", help="print each bug's result")
    options = parser.parse_args()
    everything = []
    for name, _, clone in (each.partition("=") for each in options.projects):
        results = []
        with TemporaryDirectory() as work:
            root = Path(work, name)
            git(work, "clone", "--quiet", "--shared", "--no-checkout", Path(clone).resolve(), root)
            for bug in bugs_of(options.dataset, name, root)[-options.newest :]:
                results.append(result_of(bug, root, Path(work, "cache")))
                if options.each:
                    print(" ", bug.name, *results[-1], flush=True)
        print(summary(name, results), flush=True)
        everything += results
    print(summary("All", everything))


if __name__ == "__main__":
    main()
