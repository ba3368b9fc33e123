"""A pytest plugin that writes down which handler answers each request of a project's tests.

    REQUESTS=seen.jsonl PYTHONPATH=benchmarks/requests pytest -p record_requests

Run it from the project's root, in the project's own environment. It knows Django, Flask and Starlette.
"""

import inspect
import json
import os
import sys
from contextlib import suppress
from functools import wraps
from pathlib import Path

ROOT = Path.cwd()
#: The call whose request is under way. A redirect that the client follows has none.
waiting = []


def _in_project(file):
    return Path(file).is_relative_to(ROOT) and "site-packages" not in file


def _before(owner, name, action):
    original = getattr(owner, name)

    @wraps(original)
    def wrapper(*arguments, **keywords):
        action(*arguments)
        return original(*arguments, **keywords)

    setattr(owner, name, wrapper)


def _asked(*_):
    frame = sys._getframe(2)
    while frame and not (_in_project(frame.f_code.co_filename) and frame.f_code.co_filename != __file__):
        if frame.f_code.co_name in ("_handle_redirects", "resolve_redirect"):
            waiting.clear()
            return
        frame = frame.f_back
    if frame:
        span = inspect.getframeinfo(frame, 0).positions
        waiting[:] = [
            (Path(frame.f_code.co_filename).relative_to(ROOT).as_posix(), span.lineno, span.end_lineno)
        ]


def _answered(view):
    if waiting:
        view = getattr(view, "view_class", None) or getattr(view, "cls", None) or inspect.unwrap(view)
        module = sys.modules.get(getattr(view, "__module__", ""))
        file = getattr(module, "__file__", None) or ""
        handler = [Path(file).relative_to(ROOT).as_posix(), view.__qualname__] if _in_project(file) else None
        with Path(os.environ["REQUESTS"]).open("a") as out:
            print(json.dumps({"site": waiting.pop(), "handler": handler}), file=out)


def pytest_collection_finish():
    with suppress(ImportError):
        from django.core.handlers.base import BaseHandler
        from django.test import Client

        _before(Client, "request", _asked)
        _before(BaseHandler, "make_view_atomic", lambda _, view: _answered(view))
    with suppress(ImportError):
        from flask import Flask, request
        from flask.testing import FlaskClient

        def dispatched(app):
            if request.url_rule:
                _answered(app.view_functions[request.url_rule.endpoint])

        _before(FlaskClient, "open", _asked)
        _before(Flask, "dispatch_request", dispatched)
    with suppress(ImportError, RuntimeError):
        from starlette.routing import Route
        from starlette.testclient import TestClient

        _before(TestClient, "request", _asked)
        _before(Route, "handle", lambda route, *_: _answered(route.endpoint))
