"""The walk over a script. Each module reads one part of the language, and all share one `ScriptWalk`."""

from ...syntax.walk import Handlers
from . import (
    assignments,
    calls,
    classes,
    conditions,
    exports,
    functions,
    imports,
    jsx,
    program,
    statements,
    types,
    values,
)

HANDLERS = Handlers(
    assignments.handles,
    calls.handles,
    classes.handles,
    conditions.handles,
    exports.handles,
    functions.handles,
    imports.handles,
    jsx.handles,
    program.handles,
    statements.handles,
    types.handles,
    values.handles,
)
