"""Follow what a module does to its `__all__`."""

from __future__ import annotations

from collections.abc import Sequence

from ..literals import text_of
from ..parsing import cst
from .walker import Walker


def change_exports(walker: Walker, method: cst.Attribute, values: Sequence[cst.CSTNode]) -> None:
    """Follow a call such as `__all__.extend(...)`."""
    if not _is_all(walker, method.value) or walker.found.exports is None:
        return
    names = [name for value in values for name in _exported(walker, value)]
    if method.attr.value in ("append", "extend"):
        walker.found.exports += names
    elif method.attr.value == "remove":
        walker.found.exports = [name for name in walker.found.exports if name not in names]


def assign_exports(
    walker: Walker, target: cst.CSTNode, value: cst.CSTNode | None, adds: bool = False
) -> None:
    """Follow `__all__`. What a branch assigns is added, since the other value may stand as well."""
    if value is None or not _is_all(walker, target):
        return
    names = _exported(walker, value)
    if adds or walker.block.start:
        names = [*(walker.found.exports or ()), *names]
    walker.found.exports = list(dict.fromkeys(names))


def _is_all(walker: Walker, node: cst.CSTNode) -> bool:
    return isinstance(node, cst.Name) and node.value == "__all__" and walker.scope is walker.module


def _exported(walker: Walker, value: cst.CSTNode) -> list[str]:
    """The names in a value, with `*` for a part that is computed."""
    if isinstance(value, (cst.List, cst.Tuple)):
        return [name for element in value.elements for name in _exported(walker, element.value)]
    if isinstance(value, cst.BinaryOperation) and isinstance(value.operator, cst.Add):
        return _exported(walker, value.left) + _exported(walker, value.right)
    if _is_all(walker, value) and walker.found.exports is not None:
        return list(walker.found.exports)
    return [text_of(value) or "*"]
