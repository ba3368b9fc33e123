"""The walk over Java code. Each module reads one part of the language, and all share one `JavaWalk`."""

from ...syntax.walk import Handlers
from . import calls, classes, imports, statements, types, values

HANDLERS = Handlers(
    calls.handles, classes.handles, imports.handles, statements.handles, types.handles, values.handles
)
