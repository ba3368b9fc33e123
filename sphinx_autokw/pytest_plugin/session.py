"""Asks the map about a change, and orders or deselects pytest's items by its answer."""

from __future__ import annotations

import inspect
import math
import os
from collections.abc import Generator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

import pytest

from .order import in_order

_KEY = "autokw"


class _Plan(TypedDict):
    """A `RunPlan` in the plain values that xdist can send to its workers."""

    root: str
    order: list[tuple[str, str]]
    out_of_reach: list[str]
    has_changes: bool
    doubt: str


class Session:
    """With xdist the controller asks, once, and each worker applies the answer to its own items."""

    def __init__(self, config: pytest.Config, revision: str, *, is_only: bool) -> None:
        self._config, self._revision, self._is_only = config, revision, is_only
        given = getattr(config, "workerinput", {})
        self._plan: _Plan = given.get(_KEY) or _ask(config, revision)
        self._ranks = {(path, name): rank for rank, (path, name) in enumerate(self._plan["order"])}
        self._path_of = cache(self._from_root)
        #: How many items were collected, went first, and were left out.
        self._counts = 0, 0, 0

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[_KEY] = self._plan

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._counts = getattr(node, "workeroutput", {}).get(_KEY, self._counts)

    # A wrapper comes after the plugins that choose or shuffle the items.
    @pytest.hookimpl(hookwrapper=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None, None, None]:
        yield
        ranks = {item: self._rank(item) for item in items}
        left_out = self._left_out(items) if self._is_only and not self._plan["doubt"] else []
        kept = set(items).difference(left_out)
        self._counts = len(items), sum(ranks[item] < math.inf for item in kept), len(left_out)
        if left_out:
            self._config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item in kept]
        if self._counts[1]:
            items[:] = in_order(items, ranks.__getitem__)
        getattr(self._config, "workeroutput", {})[_KEY] = self._counts

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and self._counts[2]:
            session.exitstatus = pytest.ExitCode.OK

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        total, first, left_out = self._counts
        change, doubt = f"the change since {self._revision}", self._plan["doubt"]
        if doubt and (self._is_only or not first):
            line = f"left no test out: {doubt}."
        elif self._is_only:
            line = f"left out {left_out:,} of {total:,} tests, which cannot reach {change}."
        else:
            line = f"{first:,} of {total:,} tests can reach {change}. The likeliest to fail went first."
        terminalreporter.write_line(f"autokw: {line}")

    def _left_out(self, items: list[pytest.Item]) -> list[pytest.Item]:
        """A doctest or another plugin's item may load anything, as may a file that the map lacks."""
        out_of_reach = set(self._plan["out_of_reach"])
        if not self._plan["has_changes"]:
            return [item for item in items if self._path_of(item.path)]
        return [
            item
            for item in items
            if isinstance(item, pytest.Function) and self._path_of(item.path) in out_of_reach
        ]

    def _rank(self, item: pytest.Item) -> float:
        """By its own name, by its function, which another file may define, or else by its file."""
        path = self._path_of(item.path)
        classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
        keys = [(path, ".".join((*classes, getattr(item, "originalname", "")))), (path, "")]
        function = inspect.unwrap(getattr(item, "function", None))  # type: ignore[arg-type]
        if code := getattr(function, "__code__", None):
            keys.insert(1, (self._path_of(code.co_filename), function.__qualname__))
        return next((self._ranks[key] for key in keys if key in self._ranks), math.inf)

    def _from_root(self, file: Path | str) -> str:
        """Empty for a file outside the tree."""
        path, root = Path(file).resolve(), self._plan["root"]
        return path.relative_to(root).as_posix() if path.is_relative_to(root) else ""


def _ask(config: pytest.Config, revision: str) -> _Plan:
    """Whatever goes wrong, the tests still run."""
    try:
        from ..config import command_settings
        from ..project import Project

        settings = command_settings(None if Path.cwd().is_relative_to(config.rootpath) else config.rootpath)
        with closing(Project(settings, jobs=os.cpu_count() or 1)) as project:
            plan = project.run_plan(revision, "python")
    except Exception as error:
        doubt = f"the map failed ({str(error).rstrip('.') or type(error).__name__})"
        return _Plan(root="", order=[], out_of_reach=[], has_changes=True, doubt=doubt)
    return _Plan(
        root=str(settings.root.resolve()),
        order=[(test.path, test.symbol) for test in plan.order],
        out_of_reach=plan.out_of_reach,
        has_changes=plan.has_changes,
        doubt=plan.doubt,
    )
