"""A pytest plugin for collected.py: writes where each collected test is defined."""

import inspect
import json
import os


def pytest_collection_finish(session):
    with open(os.environ["COLLECTED"], "w", encoding="utf-8") as out:  # noqa: PTH123
        json.dump([place_of(item) for item in session.items], out)


def place_of(item):
    """The file and first line of the function that runs, or else of what was collected."""
    code = getattr(inspect.unwrap(getattr(item, "function", None)), "__code__", None)
    if code and code.co_name == getattr(item, "originalname", ""):
        return {"file": code.co_filename, "line": code.co_firstlineno, "collected_in": str(item.path)}
    name = getattr(item, "originalname", item.name)
    return {"file": str(item.path), "name": name.rpartition(".")[2], "collected_in": str(item.path)}
