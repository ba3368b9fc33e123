"""The pytest plugin. Every run of pytest loads this module, so it imports the rest only when asked."""

from __future__ import annotations

from pathlib import Path

import pytest

_OPTIONS = {
    "--autokw": "run every test, those likeliest to fail after the change since REV (HEAD) first",
    "--autokw-only": "run only the tests that can reach the change since REV (HEAD)",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("autokw", "tests for a change")
    for option, purpose in _OPTIONS.items():
        group.addoption(option, nargs="?", const="HEAD", metavar="REV", help=purpose)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> None:
    """In `pytest --autokw tests`, the path is no revision."""
    for position, word in enumerate(args[1:]):
        if args[position] in _OPTIONS and not word.startswith("-") and Path(word.partition("::")[0]).exists():
            args[position] += "=HEAD"
            early_config.known_args_namespace.file_or_dir.append(word)


def pytest_configure(config: pytest.Config) -> None:
    only = config.getoption("--autokw-only")
    revision = only or config.getoption("--autokw")
    if revision:
        from .session import Session

        config.pluginmanager.register(Session(config, revision, is_only=bool(only)), "autokw-session")
