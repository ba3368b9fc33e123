"""How well does the search answer plain questions, module descriptions, pasted messages and typos?

    python benchmarks/search/run.py CORPUS [--aside] [--failures]

CORPUS is a folder for the projects' source distributions, which are downloaded if they are missing.
Tune on the default projects only. Those of --aside are for reporting, and their failures are not shown.

questions     NDCG@10 of the right file, in the whole distribution. They are model-labelled.
descriptions  NDCG@10 of the module, in the package's code alone. A description is the :synopsis: in the
              project's manual or, for Celery, the first line of a docstring that is taken out of the code.
messages      The share with the message's statement in the first three hits.
typos         The share with the right name in the first five hits.
"""

import argparse
from collections import defaultdict
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import mean

import baselines
import projects
from cases import Case, Hits, Ranker, Search
from messages import messages
from typos import typos

from sphinx_autokw.cli.find import finder_of
from sphinx_autokw.pipeline import Pipeline
from sphinx_autokw.scan.cache import user_cache_folder
from sphinx_autokw.settings import Settings

FLASK, HTTPX, SCRAPY = "flask-3.1.2", "httpx-0.28.1", "scrapy-2.13.3"
PYBIND11, DJANGO = "pybind11-2.13.6", "django-5.2.7"
CELERY, WERKZEUG = "celery-5.5.3", "werkzeug-3.1.3"
PYTEST, RICH, AIOHTTP = "pytest-8.4.1", "rich-14.1.0", "aiohttp-3.12.15"
JINJA, CLICK, STARLETTE = "jinja2-3.1.6", "click-8.2.1", "starlette-0.47.3"
TORNADO, URLLIB3, MKDOCS, PARAMIKO = "tornado-6.5.2", "urllib3-2.5.0", "mkdocs-1.6.1", "paramiko-3.5.1"
TUNING = {
    "questions": [FLASK, HTTPX, SCRAPY, PYBIND11, PYTEST, RICH, AIOHTTP, JINJA, CLICK, STARLETTE],
    "descriptions": [SCRAPY, DJANGO],
    "messages": [FLASK, HTTPX, SCRAPY, DJANGO],
    "typos": [FLASK, HTTPX, SCRAPY],
}
ASIDE = {
    "questions": [CELERY, WERKZEUG, TORNADO, URLLIB3, MKDOCS, PARAMIKO],
    "descriptions": [CELERY],
    "messages": [CELERY, WERKZEUG],
    "typos": [CELERY, WERKZEUG],
}
BASELINES = {
    "questions": [baselines.tuned_bm25, baselines.plain_bm25],
    "descriptions": [baselines.tuned_bm25, baselines.plain_bm25],
    "messages": [baselines.line_bm25],
    "typos": [baselines.close_names],
}
SAMPLE_SIZE = 60
#: By its label: the tree to search, and what to ask.
Suites = dict[str, tuple[Path, list[Case]]]


@cache
def autokw(root: Path) -> Search:
    """What `autokw find` answers, without a process for each query."""
    finder = finder_of(Pipeline(Settings(root), user_cache_folder(root), jobs=1))
    return lambda query: [hit._asdict() for hit in islice(finder.find(query), 20)]


def suite(measure: str, project: str, corpus: Path) -> tuple[Path, list[Case]]:
    """The tree to search for this measure, and what to ask."""
    root = projects.unpacked(project, corpus)
    if measure == "questions":
        return root, projects.questions(root)
    package = "src" if (root / "src").is_dir() else project.partition("-")[0]
    sources = projects.python_sources(root, package)
    if measure == "messages" and project == DJANGO:
        # Its tests and docs would make the run several times as long.
        root = projects.written(sources, corpus / "code-only" / project)
    if measure == "messages":
        return root, messages(sources, SAMPLE_SIZE)
    if measure == "typos":
        return root, typos(sources, SAMPLE_SIZE)
    if project == CELERY:
        cases = projects.take_out_docstrings(sources)
    else:
        cases = list(projects.synopses(root / "docs", sources))
    return projects.written(sources, corpus / "code-only" / project), cases


def manual_suite(docs: Path, code: Path, corpus: Path) -> tuple[Path, list[Case]]:
    sources = projects.python_sources(code, ".")
    return projects.written(sources, corpus / "code-only" / code.name), list(projects.synopses(docs, sources))


def print_failure(label: str, case: Case, hits: Hits) -> None:
    places = [f"{hit['path']}:{hit['line']} {hit['name'] or ''}".strip() for hit in hits[:3]]
    print(f"    {case.score(hits):.2f} {label} [{case.style}] {case.query}")
    print(f"         wanted {case.right}")
    print(f"         got    {', '.join(places)}")


def report(ranker: Ranker, suites: Suites, show_failures: bool) -> None:
    """Print a ranker's mean score: over all cases, by project and by the style of the query."""
    by_project, by_style, failures = defaultdict(list), defaultdict(list), []
    for label, (root, cases) in suites.items():
        search = ranker(root)
        for case in cases:
            hits = search(case.query)
            score = case.score(hits)
            by_project[label].append(score)
            by_style[case.style].append(score)
            if score < 1:
                failures.append((label, case, hits))
    overall = mean(score for scores in by_project.values() for score in scores)
    print(f"  {ranker.__name__:12} {overall:.3f}   {means(by_project)}")
    if len(by_style) > 1:
        print(f"  {'':20} {means(by_style)}")
    if show_failures:
        for failure in failures:
            print_failure(*failure)


def means(groups: dict[str, list[float]]) -> str:
    return "; ".join(f"{name} {mean(scores):.2f} ({len(scores)})" for name, scores in sorted(groups.items()))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--measure", nargs="+", choices=list(TUNING), default=list(TUNING))
    parser.add_argument("--project", nargs="+", metavar="NAME", help="only these, such as flask")
    parser.add_argument("--only", choices=["ours", "baselines"])
    use = parser.add_mutually_exclusive_group()
    use.add_argument("--aside", action="store_true", help="the projects that nothing is tuned on")
    use.add_argument("--failures", action="store_true", help="print each case that lost a point")
    parser.add_argument(
        "--manual",
        nargs=2,
        type=Path,
        metavar=("DOCS", "CODE"),
        help="more descriptions, such as CPython's Doc and Lib folders",
    )
    return parser.parse_args()


def main() -> None:
    options = arguments()
    corpus = options.corpus.resolve()
    for measure in options.measure:
        chosen = (ASIDE if options.aside else TUNING)[measure]
        if options.project:
            chosen = [project for project in chosen if project.partition("-")[0] in options.project]
        suites = {project: suite(measure, project, corpus) for project in chosen}
        if options.manual and measure == "descriptions":
            docs, code = (folder.resolve() for folder in options.manual)
            suites[code.name] = manual_suite(docs, code, corpus)
        if not suites:
            continue
        print(measure)
        if options.only != "baselines":
            report(autokw, suites, options.failures)
        if options.only != "ours":
            for baseline in BASELINES[measure]:
                report(baseline, suites, options.failures and options.only == "baselines")


if __name__ == "__main__":
    main()
