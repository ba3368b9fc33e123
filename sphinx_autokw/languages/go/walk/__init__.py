"""The walk over Go code. Each module reads one part of the language, and all share one `GoWalk`."""

from ...syntax.walk import Handlers
from . import declarations, statements, structs, types, values

HANDLERS = Handlers(declarations.handles, statements.handles, structs.handles, types.handles, values.handles)
