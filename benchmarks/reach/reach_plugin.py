"""The pytest plugin that `record.py` loads: it notes which test executes which line of a package."""

import inspect
import json
from pathlib import Path

import coverage
import pytest


def pytest_addoption(parser):
    parser.addoption("--reach-package", help="the folder to measure")
    parser.addoption("--reach-output", help="the JSON file to write")


def pytest_configure(config):
    config.pluginmanager.register(LineRecorder(config))


def collected_name(item):
    """A test's node id as `path::Class.test`, without its parameters."""
    path, _, name = item.nodeid.partition("::")
    return path + "::" + name.partition("[")[0].replace("::", ".")


def defined_name(item, root):
    """Where a test's `def` stands, which is in a base class if it is inherited. None for a generated test."""
    function = inspect.unwrap(getattr(item, "function", None))
    if not inspect.isfunction(function) or "<locals>" in function.__code__.co_qualname:
        return None
    path = Path(function.__code__.co_filename)
    if not path.is_relative_to(root):
        return None
    return f"{path.relative_to(root).as_posix()}::{function.__code__.co_qualname}"


class LineRecorder:
    def __init__(self, config):
        self.root = config.rootpath
        self.output = Path(config.getoption("--reach-output"))
        package = self.root / config.getoption("--reach-package")
        self.coverage = coverage.Coverage(data_file=None, config_file=False, source=[str(package)])
        self.tests = {}
        self.coverage.start()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        """The protocol spans setup, call and teardown, so a fixture's work counts for the test."""
        name = collected_name(item)
        self.tests[name] = defined_name(item, self.root)
        self.coverage.switch_context(name)
        try:
            return (yield)
        finally:
            self.coverage.switch_context("")

    def pytest_sessionfinish(self):
        self.coverage.stop()
        data = self.coverage.get_data()
        lines = {
            Path(file).relative_to(self.root).as_posix(): data.contexts_by_lineno(file)
            for file in data.measured_files()
        }
        self.output.write_text(json.dumps({"tests": self.tests, "lines": lines}), encoding="utf-8")
