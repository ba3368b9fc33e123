"""Whether a module may load others of the tree without an import that we can follow."""

import re

from ...model.facts import Facts

#: Whoever imports one of these does: they are given the names of modules, or start processes.
_LOADERS = re.compile(
    r"(?:django|pytest_django|rest_framework|alembic|scrapy|celery|airflow|hydra|stevedore|uvicorn|gunicorn|pluggy"
    r"|sphinx|runpy|imp|pexpect|sh|doctest|nbconvert|nbclient|streamlit)(?:\.|$)"
).match
#: A name that is one string, and no more, is followed like an import.
_BY_NAME = re.compile(
    r"""(?:import_module|__import__|import_string|resolve_name)\((?!\s*['"][\w]+(?:\.\w+)+['"]\s*\))"""
    r"|spec_from_file_location|SourceFileLoader|walk_packages|entry_points\(|(?<![\w.])exec\("
    r"|sys\.executable|\b(?:pytester|testdir|script_runner)\b"
).search
_STARTS_PROCESS = re.compile(r"subprocess\b|os\.(?:system|popen)\(").search


def loads_by_name(facts: Facts, *, is_test: bool) -> bool:
    """In doubt it does. A process that test code starts is likely to run the project's own command."""
    if any(_LOADERS(each.name) for each in facts.imports):
        return True
    return bool(_BY_NAME(facts.text) or (is_test and _STARTS_PROCESS(facts.text)))
