"""A pytest plugin that records which functions of a package call which, under `sys.setprofile`.

    cd ROOT; PYTHONPATH=.../benchmarks/calls:src pytest -p calls_plugin \\
        --calls-package=src/flask --calls-output=../ROOT.json

The output is a list of `[caller's path, caller, line of the call, callee's path, callee]`, a row for each
pair. A lambda or a comprehension counts as the function that it is written in. Generators and special
methods are left out as callees, since it is mostly not a call that runs them.
"""

import inspect
import json
import random
import sys
import threading
import time
from pathlib import Path

import pytest

RESUMABLE = inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR


def pytest_addoption(parser):
    parser.addoption("--calls-package", type=Path, help="the code to record, relative to the root folder")
    parser.addoption("--calls-output", type=Path)
    parser.addoption("--calls-seconds", type=float, default=40, help="processor time after which to stop")


def pytest_configure(config):
    config.pluginmanager.register(Recorder(config))


def name_of(code):
    """As the map spells it, or the empty string for the top level of a file or a class."""
    if not code.co_flags & inspect.CO_OPTIMIZED:
        return ""
    named, is_nameless = code.co_qualname, code.co_name.startswith("<")
    if is_nameless:
        named = named.rpartition(".<locals>.")[0]
    return ".".join(part for part in named.split(".") if not part.startswith("<"))


class Recorder:
    def __init__(self, config):
        self.config, self.root = config, config.invocation_params.dir
        self.package = str(self.root / config.option.calls_package)
        self.lines = {}

    def profile(self, frame, event, _):
        if event == "call" and frame.f_code.co_filename.startswith(self.package):
            caller = frame.f_back
            if caller and caller.f_code.co_filename.startswith(self.package):
                self.lines.setdefault((caller.f_code, frame.f_code), caller.f_lineno)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        """The tests take turns by class or file, so a run that is cut short has seen all of the suite."""
        groups = {}
        for item in items:
            groups.setdefault(item.parent.nodeid, []).append(item)
        batches = [
            (start, group[start : start + 5])
            for group in groups.values()
            for start in range(0, len(group), 5)
        ]
        random.Random(0).shuffle(batches)
        items[:] = [item for _, batch in sorted(batches, key=lambda each: each[0]) for item in batch]
        self.deadline = time.process_time() + self.config.option.calls_seconds

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item):
        threading.setprofile(self.profile)
        sys.setprofile(self.profile)
        yield
        sys.setprofile(None)
        if time.process_time() > self.deadline:
            item.session.shouldstop = "the time for recording calls is over"

    def pytest_sessionfinish(self):
        rows = {}
        for (caller, callee), line in self.lines.items():
            is_special = callee.co_name.startswith("__") and callee.co_name.endswith("__")
            if callee.co_flags & RESUMABLE or is_special or callee.co_name.startswith("<"):
                continue
            paths = [Path(code.co_filename).relative_to(self.root).as_posix() for code in (caller, callee)]
            names = name_of(caller), name_of(callee)
            if all(names):
                rows.setdefault((*paths, *names), [paths[0], names[0], line, paths[1], names[1]])
        self.config.option.calls_output.write_text(json.dumps(sorted(rows.values()), indent=0))
