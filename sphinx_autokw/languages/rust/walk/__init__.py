"""The walk over Rust code. Each module reads one part of the language, and all share one `RustWalk`."""

from ...syntax.walk import Handlers
from . import blocks, imports, items, macro_calls, patterns, types, values

HANDLERS = Handlers(
    blocks.handles,
    imports.handles,
    items.handles,
    macro_calls.handles,
    patterns.handles,
    types.handles,
    values.handles,
)
