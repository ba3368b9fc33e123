"""Which projects each measure is tuned on and which are kept aside, and their trees and cases."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import changes
import projects
from cases import Case
from messages import messages
from typos import typos, with_typos

FLASK, HTTPX, SCRAPY, DJANGO = "flask-3.1.2", "httpx-0.28.1", "scrapy-2.13.3", "django-5.2.7"
CELERY, WERKZEUG = "celery-5.5.3", "werkzeug-3.1.3"
ASKED = [FLASK, HTTPX, SCRAPY, "pybind11-2.13.6", "pytest-8.4.1", "rich-14.1.0", "aiohttp-3.12.15"]
ASKED += ["jinja2-3.1.6", "click-8.2.1", "starlette-0.47.3", "poetry-2.1.4"]
ASKED_ASIDE = [CELERY, WERKZEUG, "tornado-6.5.2", "urllib3-2.5.0", "mkdocs-1.6.1", "paramiko-3.5.1"]
ASKED_ASIDE += ["alembic-1.16.5"]
#: By repository: the revision that is asked, and the last of the commits after it that give cases.
REVISIONS = {
    "scrapy/scrapy": ("14d4428e70", "b2d8b06be6"),
    "celery/celery": ("3546059338", "a38b52b26a"),
    "python/mypy": ("9183b28401", "8150b513f2"),
    "python-poetry/poetry": ("7105971f6c", "f467023368"),
    "sqlalchemy/sqlalchemy": ("d9d0ffd96c", "1f27a0deef"),
    "sqlalchemy/alembic": ("038445c9f7", "20e58db01c"),
    "networkx/networkx": ("36d446bae7", "845733e8af"),
    "tornadoweb/tornado": ("b399a9d19c", "e530031405"),
    "pallets/werkzeug": ("e6c908f36c", "1b00618e78"),
}
#: By measure: the projects that are tuned on, and those that are kept aside.
PROJECTS = {
    "reports": (["pytest-dev/pytest", "pallets/flask", "psf/requests"], ["sphinx-doc/sphinx"]),
    "commits": (list(REVISIONS)[:5], list(REVISIONS)[5:]),
    "questions": (ASKED, ASKED_ASIDE),
    "misspelt": (ASKED, ASKED_ASIDE),
    "descriptions": ([SCRAPY, DJANGO], [CELERY]),
    "messages": ([FLASK, HTTPX, SCRAPY, DJANGO], [CELERY, WERKZEUG]),
    "typos": ([FLASK, HTTPX, SCRAPY], [CELERY, WERKZEUG]),
}
SAMPLE_SIZE, COMMITS = 60, 50
#: They would take most of the scan's time, and hold no answer.
LEFT_OUT = ("locale/", "*.po", "*.svg", "typeshed/", "test-data/")


class Suite(NamedTuple):
    """A tree, and what to ask of it. A clone stays at its commit only until the next suite is taken."""

    project: str
    root: Path
    cases: list[Case]


def suites(measure: str, project: str, corpus: Path) -> Iterator[Suite]:
    """A project has one tree, but each bug report has its own."""
    if measure == "reports":
        for name, commit, case in changes.bug_reports(corpus / "loc_outputs.jsonl"):
            if name == project:
                yield Suite(project, changes.checked_out(name, commit, corpus), [case])
    elif measure == "commits":
        root = changes.checked_out(project, REVISIONS[project][0], corpus)
        yield Suite(project, root, list(changes.commits_after(root, *REVISIONS[project], COMMITS)))
    else:
        yield Suite(project, *_of_release(measure, project, corpus))


def _of_release(measure: str, project: str, corpus: Path) -> tuple[Path, list[Case]]:
    root = projects.unpacked(project, corpus)
    if measure == "questions":
        return root, projects.questions(root)
    if measure == "misspelt":
        return root, with_typos(projects.questions(root))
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
