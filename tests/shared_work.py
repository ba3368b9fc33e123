"""All builds share one scan worker and the compiled templates, which are half of a small build's cost."""

import atexit
from functools import cache
from threading import Lock

import pytest

from sphinx_autokw.scan import workers
from sphinx_autokw.sphinxext import writing
from sphinx_autokw.store.database import Database

_WORKER, _TURN = workers._Worker(), Lock()
_TEMPLATES = Database(None)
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
def shared_work(request):
    """A module that tests the workers themselves sets `OWN_WORKERS`."""
    templates = writing._CompiledTemplates
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writing, "_CompiledTemplates", lambda _, version: templates(_TEMPLATES, version))
        if not hasattr(request.module, "OWN_WORKERS"):
            patch.setattr(workers, "_Worker", _SharedWorker)
        yield
