"""One scan worker for all builds. Starting one, with its parsers, is most of what a small build costs."""

import atexit
from functools import cache
from threading import Lock

import pytest

from sphinx_autokw.scan import workers

_WORKER, _TURN = workers._Worker(), Lock()
atexit.register(_WORKER.stop)


@cache
def _outcome(name, content):
    with _TURN:
        return _WORKER.scan(name, content)


class _SharedWorker:
    scan = staticmethod(_outcome)

    def stop(self):
        """It lives on for the next build."""


@pytest.fixture(autouse=True, scope="module")
def shared_worker(request):
    """A module that tests the workers themselves sets `OWN_WORKERS`."""
    with pytest.MonkeyPatch.context() as patch:
        if not hasattr(request.module, "OWN_WORKERS"):
            patch.setattr(workers, "_Worker", _SharedWorker)
        yield
