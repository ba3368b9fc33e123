"""One pass over a libcst tree. Each module holds the visitors of one kind of syntax, as plain functions."""

from ..parsing import cst

# Importing a module registers its visitors.
from . import assignments, calls, definitions, displays, expressions, imports, statements  # noqa: F401
from .walker import Walker

__all__ = ["Walker", "walk_module"]


def walk_module(module: cst.Module, text: str) -> Walker:
    """Walk a parsed file. The result's `found` has all that was seen."""
    walker = Walker(text)
    walker.walk(module)
    return walker
