"""How well does the search answer bug reports, commit messages, plain questions, pasted messages and typos?

    python benchmarks/search/run.py CORPUS [--aside] [--measure NAME...] [--failures]

CORPUS is a folder for the projects, which are downloaded if they are missing. For the reports, put there
evaluation/loc_output/locagent/claude_3-5/loc_outputs.jsonl of github.com/gersteinlab/LocAgent.
Tune on the default projects only. Those of --aside are for reporting, and their failures are not shown.

reports       SWE-bench Lite's bug reports, each asked whole of the revision that it was filed against.
commits       Commits' subjects, and their whole messages where those are long, asked of an earlier revision.
questions     Model-labelled plain questions, asked of a whole source distribution.
misspelt      The same, each with one slip in its longest word.
descriptions  A module's :synopsis: in the manual or, for Celery, a docstring that is taken out of the code.
messages      Messages that the code raises or logs, filled in.
typos         Names with one slip.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import mean

import baselines
from cases import Case, Hits, Search
from msgspec.structs import asdict
from suites import LEFT_OUT, PROJECTS, suites

from sphinx_autokw.project import Project
from sphinx_autokw.queries.find import find
from sphinx_autokw.settings import Settings

BASELINES = {"messages": baselines.line_bm25, "typos": baselines.close_names}


def autokw(root: Path) -> Search:
    """What `autokw find` answers, without a process for each query."""
    project = Project(Settings(root, exclude=LEFT_OUT), jobs=0)
    with project.asking():
        index = project.refresh()

    def search(query: str) -> Hits:
        with project.asking():
            return list(map(asdict, find(index, query).hits))

    return search


def print_failure(project: str, case: Case, hits: Hits) -> None:
    places = [f"{hit['path']}:{hit['line']} {hit['name']}".strip() for hit in hits[:3]]
    print(f"    {project} [{case.style}] {case.query.splitlines()[0]}")
    print(f"         wanted {getattr(case, 'definitions', ())[:2] or case.right}")
    print(f"         got    {', '.join(places)}")


def report(measure: str, chosen: list[str], options: argparse.Namespace) -> None:
    """Print each ranker's shares: over all cases, by the style of the query and by project."""
    rankers = {"ours": autokw, "baseline": BASELINES.get(measure, baselines.tuned_bm25)}
    scores = defaultdict(lambda: defaultdict(list))
    for project, root, cases in (each for name in chosen for each in suites(measure, name, options.corpus)):
        for ranker in [options.only] if options.only else rankers:
            search = rankers[ranker](root)
            for case in cases:
                hits = search(case.query)
                found = case.scores(hits)
                for group in ((0, "all"), (1, case.style), (2, project)):
                    for name, score in found.items():
                        scores[ranker, group][name].append(score)
                if options.failures and not all(each for name, each in found.items() if name != "file first"):
                    print_failure(project, case, hits)
    print(measure)
    for (ranker, (_, group)), by_name in sorted(scores.items()):
        shares = "  ".join(f"{name} {100 * mean(each):5.1f} ({len(each)})" for name, each in by_name.items())
        print(f"  {ranker:8} {group:24} {shares}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=lambda text: Path(text).resolve())
    parser.add_argument("--measure", nargs="+", choices=list(PROJECTS), default=list(PROJECTS))
    parser.add_argument(
        "--project", nargs="+", default=[""], metavar="NAME", help="only these, such as flask"
    )
    parser.add_argument("--only", choices=["ours", "baseline"])
    use = parser.add_mutually_exclusive_group()
    use.add_argument("--aside", action="store_true", help="the projects that nothing is tuned on")
    use.add_argument("--failures", action="store_true", help="print each case that is missed")
    options = parser.parse_args()
    for measure in options.measure:
        projects = PROJECTS[measure][options.aside]
        report(measure, [each for each in projects if any(name in each for name in options.project)], options)


if __name__ == "__main__":
    main()
